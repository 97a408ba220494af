// The earliest of a cast's hits so far, and whether any other ties with it.
#pragma once

#include "mover.hpp"

namespace flatland::detail {

class FirstHit {
public:
    /// `length` is that of the motion.
    explicit FirstHit(double length) : length_(length) {}

    bool found() const { return first_.stops(); }
    const PartCast& cast() const { return first_; }
    PartId id() const { return id_; }

    /// The fraction of the motion up to which a part could still tie.
    float horizon() const { return found() ? minOf(first_.exactT + tie_, 1.0F) : 1; }

    /// Within the tolerance along the path, as the mover stops or as it would with no margin for rounding.
    bool tiesWith(const PartCast& other) const {
        return stopsWith(other.hit.t) || other.exactT <= first_.exactT + tie_;
    }
    /// Whether a hit on another part is only the first one again.
    bool isRepeatedBy(PartId id, const PartCast& other) const {
        return id != id_ && id.member == id_.member && other.isAtEndOf(first_);
    }
    bool stopsWith(float t) const { return t <= first_.hit.t + tie_; }
    bool isTied() const { return stopsWith(secondT_) || secondExactT_ <= first_.exactT + tie_; }

    void forget() {
        first_.kind = CastOutcome::Kind::miss;
        secondT_ = secondExactT_ = infinity;
    }

    /// True if this hit is now the first.
    bool note(PartId id, const PartCast& cast) {
        const bool leads = !found() || cast.hit.t < first_.hit.t || (cast.hit.t == first_.hit.t && id < id_);
        const PartCast &earlier = leads ? cast : first_, &later = leads ? first_ : cast;
        if (found() && !(id.member == id_.member && (isSameContact(cast) || later.isAtEndOf(earlier)))) {
            secondT_ = minOf(secondT_, later.hit.t);
            secondExactT_ = minOf(secondExactT_, later.exactT);
        }
        if (!leads) return false;
        first_ = cast;
        id_ = id;
        tie_ = narrow(minOf(widen(cast.tolerance) / length_, 1.0));
        return true;
    }

private:
    /// Both edges at a corner of an outline report it.
    bool isSameContact(const PartCast& other) const {
        return other.hit.count == 1 && first_.hit.count == 1 &&
               manhattan(other.hit.points[0] - first_.hit.points[0]) <= other.tolerance &&
               manhattan(other.hit.normal - first_.hit.normal) <= errorBoundFor(1);
    }

    double length_;
    PartCast first_;
    PartId id_;
    float tie_ = 0;  // the tolerance, as a fraction of the motion
    float secondT_ = infinity, secondExactT_ = infinity;
};

}  // namespace flatland::detail
