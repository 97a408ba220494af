// A convex shape on its sweep, as a target that may have a sweep of its own sees it. All is in that target's frame.
#pragma once

#include "../../convex/turning/advance.hpp"
#include "../../convex/turning/swept_bounds.hpp"
#include "../solid.hpp"

namespace flatland::detail {

/// Rule 8: a NaN must not send a search through the whole of a level.
constexpr bool isFinite(const Sweep& sweep) {
    return isFinite(sweep.from.position) && isFinite(sweep.from.axis) && isFinite(sweep.motion) && isFinite(sweep.turn);
}

template <class T = void>
class TurningMover {
public:
    /// The shape is borrowed, and must not be empty. `targetBounds` matter only for a target that is not `atRest`.
    TurningMover(const ShapeProxy& local, const Sweep& sweep, const Sweep& targetSweep, const AABB& targetBounds)
        : convex_(convexOf(local)), motion_(sweep, targetSweep), swept_(convex_, motion_),
          rounding_(swept_.rounding()) {
        if (targetSweep != atRest) judgeInWorld(sweep, targetSweep, targetBounds);
    }

    const ConvexProxy& convex() const { return convex_; }
    Pose poseAt(float t) const { return motion_.at(widen(t)); }

    TurningRules rulesFor(const AABB& target) const {
        return {inWorld_ ? *inWorld_ : swept_.toleranceWith(target), rounding_};
    }
    AABB paddedStart() const { return padded(swept_.start); }
    Search search() const { return {padded(swept_.moving), swept_.motion}; }
    bool mayMeet(const AABB& target, const TurningRules& rules) const {
        return overlapOf(swept_.whole, target) >= -2 * (rules.rounding + rules.tolerance);
    }

    /// Both are borrowed.
    TurningCast<T> castAt(const ConvexProxy& target, const TurningRules& rules) const {
        return {convex_, motion_, target, rules};
    }

private:
    /// Both shapes are placed in the world, so that is where they round.
    FLATLAND_NOINLINE void judgeInWorld(const Sweep& sweep, const Sweep& targetSweep, const AABB& targetBounds) {
        const SweptBounds<T> own(convex_, RelativeMotion(sweep, atRest));
        const SweptBounds<T> other(convexOf(ShapeProxy(targetBounds)), RelativeMotion(targetSweep, atRest));
        const float tolerance = maxOf(own.toleranceWith(other.whole), other.toleranceWith(own.whole));
        // With no turn the rules are a plain cast's, which are finer.
        inWorld_ =
            sweep.turn == 0 && targetSweep.turn == 0 ? tolerance * touchingShare / turningTouchingShare : tolerance;
        rounding_ = own.rounding() + other.rounding();
    }

    AABB padded(const AABB& box) const { return grownBox(box, 2 * (rounding_ + rulesFor(box).tolerance)); }

    ConvexProxy convex_;
    RelativeMotion motion_;
    SweptBounds<T> swept_;
    float rounding_;
    Maybe<float> inWorld_;  // the tolerance, if the target moves
};

}  // namespace flatland::detail
