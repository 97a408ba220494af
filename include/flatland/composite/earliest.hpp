// The first contacts of a mover among many pieces. Two things cannot be seen from one piece alone, and are settled
// here: a mover with no width that would slip between two flush pieces, and a false normal from a buried corner.
#pragma once

#include "pieces.hpp"

namespace flatland::detail {

/// Is given a target, and returns the fraction of the motion that is still of interest.
using TargetVisit = FunctionRef<float(std::uint32_t, const ShapeProxy&)>;
/// Visits at least every target whose bounds the box touches as it moves.
using TargetSearch = FunctionRef<void(const AABB&, Vec2, TargetVisit)>;

template <AnyProxy B>
class EarliestContacts {
public:
    using Emit = FunctionRef<void(const CastContact&)>;

    /// The contacts are with `targets`. `all` may hold more, which can only pinch the mover against those.
    EarliestContacts(const Mover<B>& mover, TargetSearch targets, TargetSearch all)
        : mover_(mover), targets_(targets), all_(all), pad_(toleranceOf(mover.path().whole())) {}

    /// Emits each contact at the first time, in no set order. One point may come twice, from two edges of an outline.
    void find(Emit emit, bool othersMayPinch = false) {
        findFirst();
        const bool pinched = (grazedLeft_ && grazedRight_) || (sankIn_ && hits_ > 0) || sankDeep_;
        if (pinched || (othersMayPinch && (grazedLeft_ || grazedRight_))) {
            pinches_ = true;
            hits_ = 0;
            findFirst();
        }
        if (hits_ == 0) return;
        if (!isTied(second_, secondExact_) && !first_.mayBeAtCorner)
            return emitHit(firstId_, first_.hit, first_.hit.normal, emit);

        bool emitted = false;
        search(targets_, first_.hit.t, horizon(), pad_, false, [&](const Meeting& meeting) {
            CastOutcome sweep = resolved(meeting);
            if (!sweep.stops() || !isTied(sweep.hit.t, sweep.exactT) || !bringBack(sweep.hit, meeting)) return;
            const bool plain = meeting.sweep.outcome != CastOutcome::Outcome::hit || sweep.hit.count == 2;
            std::optional<Vec2> normal = plain ? sweep.hit.normal : exposedNormal(meeting);
            if (!normal) normal = surfaceNormal(meeting);
            if (normal) emitHit(meeting.id, sweep.hit, *normal, emit);
            emitted = emitted || normal.has_value();
        });
        // On an outline hardly bigger than the tolerance, every corner can seem buried by another.
        if (!emitted) emitHit(firstId_, first_.hit, first_.hit.normal, emit);
    }

private:
    using Visit = FunctionRef<void(const Meeting&)>;

    void search(TargetSearch among, float from, float to, float pad, bool allGrazes, Visit visit) const {
        const Path& path = mover_.path();
        among(grownBox(path.at(from), pad), path.motion * (to - from), [&](std::uint32_t id, const ShapeProxy& target) {
            mover_.meet(id, target, allGrazes, visit);
            return 1.0F;
        });
    }

    void findFirst() {
        second_ = secondExact_ = infinity;
        const Path& path = mover_.path();
        targets_(grownBox(path.start, pad_), path.motion, [&](std::uint32_t id, const ShapeProxy& target) {
            mover_.meet(id, target, false, [&](const Meeting& meeting) { note(meeting); });
            return horizon();
        });
    }

    void note(const Meeting& meeting) {
        if (meeting.sweep.outcome == CastOutcome::Outcome::graze) {
            grazedLeft_ |= meeting.sweep.side > 0;
            grazedRight_ |= meeting.sweep.side < 0;
            sankIn_ |= meeting.sweep.overlap > 0;
            sankDeep_ |= meeting.sweep.overlap > widen(pad_ * touchingShare);
        }
        const CastOutcome sweep = resolved(meeting);
        if (!sweep.stops()) return;
        const bool leads =
            hits_ == 0 || sweep.hit.t < first_.hit.t || (sweep.hit.t == first_.hit.t && meeting.id < firstId_);
        if (hits_++ > 0) {
            const CastOutcome& other = leads ? first_ : sweep;
            second_ = minOf(second_, other.hit.t);
            secondExact_ = minOf(secondExact_, other.exactT);
        }
        if (!leads) return;
        first_ = sweep;
        firstId_ = meeting.id;
        tie_ = narrow(minOf(widen(meeting.tolerance) / mover_.heading().length, 1.0));
    }

    float horizon() const { return hits_ == 0 ? 1 : minOf(first_.exactT + tie_, 1.0F); }
    bool isTied(float t, float exactT) const { return t <= first_.hit.t + tie_ || exactT <= first_.exactT + tie_; }

    /// At a shallow angle the first hit stops well short. A tie counts only if the mover is at its piece by then.
    bool bringBack(CastHit& hit, const Meeting& meeting) const {
        if (hit.t <= first_.hit.t + tie_) return true;
        const ConvexProxy piece = convexOf(meeting.piece);
        const Separation there = separationOf(mover_.coreAt(first_.hit.t), piece);
        hit.count = 1;
        hit.points[0] = nearestOnTarget(piece, there);
        return there.gap <= widen(meeting.tolerance);
    }

    void emitHit(std::uint32_t id, const CastHit& hit, Vec2 normal, Emit emit) const {
        emit({first_.hit.t, id, hit.points[0], normal, hit.startedInside});
        if (hit.count == 2) emit({first_.hit.t, id, hit.points[1], normal, hit.startedInside});
    }

    /// A graze becomes a hit if the mover is pinched as it arrives.
    CastOutcome resolved(const Meeting& meeting) const {
        const CastOutcome& graze = meeting.sweep;
        if (graze.outcome != CastOutcome::Outcome::graze) return graze;
        const double touching = widen(meeting.tolerance * touchingShare), length = mover_.heading().length;
        const double arrival = maxOf(graze.stretch.from, 0.0);
        const float t = narrow(minOf(arrival / length, 1.0));
        if (!pinches_ || graze.side == 0) return {};

        bool pinched = false;
        const auto untilPinched = [&](const AABB& box, Vec2 motion, TargetVisit visit) {
            all_(box, motion,
                 [&](std::uint32_t id, const ShapeProxy& target) { return pinched ? 1 : visit(id, target); });
        };
        search(untilPinched, t, t, 4 * meeting.tolerance, true, [&](const Meeting& other) {
            const Stretch& beside = other.sweep.stretch;
            if (other.sweep.outcome == CastOutcome::Outcome::graze) {
                const bool opposite = other.sweep.side == -graze.side && !(other.sweep.flat && graze.flat);
                const bool there = beside.from <= arrival + 4 * touching && arrival <= beside.to + 4 * touching;
                const bool ahead = minOf(graze.stretch.to, beside.to) > touching || graze.stretch.from > 0;
                pinched = pinched || (opposite && there && ahead);
            } else if (other.sweep.outcome == CastOutcome::Outcome::hit && graze.overlap > 0 &&
                       graze.stretch.from > 0) {
                // The path crosses the seam at so fine an angle that it runs into the other piece only further on.
                pinched = pinched || separationOf(mover_.coreAt(t), convexOf(other.piece)).gap <= touching;
            }
        });
        return pinched ? pinchedHit(mover_.core(), convexOf(meeting.piece), mover_.path(), graze, meeting.tolerance)
                       : CastOutcome{};
    }

    /// The gentlest of the faces at a sharp corner that no other target buries; nothing if there is none.
    std::optional<Vec2> exposedNormal(const Meeting& meeting) const {
        if (!meeting.sweep.mayBeAtCorner) return std::nullopt;
        const Heading& heading = mover_.heading();
        const double touching = widen(meeting.tolerance * touchingShare),
                     travel = widen(meeting.sweep.exactT) * heading.length;
        const ConvexProxy there = mover_.coreAt(meeting.sweep.exactT), piece = convexOf(meeting.piece);
        std::optional<Vec2d> exposed;
        forEachFaceMet(
            mover_.core(), piece, heading, travel, touching, [&](Vec2d normal, Vec2d toMiddle, double halfLength) {
                if (exposed && dot(normal - *exposed, heading.way) <= 0) return;
                // Try the mover a short way along the face, and just off it. Away from its ends, a face is
                // always exposed.
                const Vec2d along = normal.perp() * (cross(normal, toMiddle) > 0 ? 1 : -1);
                const Vec2d step = along * minOf(toMiddle.length(), 256 * touching) + normal * (3 * touching);
                const bool atEnd = std::abs(cross(normal, toMiddle)) > halfLength - 4 * touching;
                if (!atEnd || !isInAnother(there, there.shifted(step), meeting)) exposed = normal;
            });
        return exposed ? std::optional(narrow(*exposed)) : std::nullopt;
    }

    /// Whether `probe` is inside a target that the mover touches when it is `there`.
    bool isInAnother(const ConvexProxy& there, const ConvexProxy& probe, const Meeting& meeting) const {
        const AABB box = grownBox(mover_.path().at(meeting.sweep.exactT), meeting.tolerance);
        bool inside = false;
        targets_(box, {0, 0}, [&](std::uint32_t /*id*/, const ShapeProxy& target) {
            if (inside || !boxesTouch(box, target.bounds())) return 1.0F;
            if (isConcave(target)) {
                inside = OutlineEscape(probe, grownBox(box, 256 * meeting.tolerance), *target.ring(), 0).isInside();
            } else {
                const ConvexProxy other = convexOf(target);
                inside =
                    separationOf(there, other).gap <= widen(meeting.tolerance) && separationOf(probe, other).gap < 0;
            }
            return 1.0F;
        });
        return inside;
    }

    /// The normal of the surface at any other one-point hit. Where the piece's corner is flush with another
    /// piece's face, that face is the surface; and if both belong to one outline, the corner is no contact at all.
    std::optional<Vec2> surfaceNormal(const Meeting& meeting) const {
        const float t = first_.hit.t;
        const ConvexProxy mover = mover_.coreAt(t), piece = convexOf(meeting.piece);
        const Vec2 own = meeting.sweep.hit.normal;
        const double touching = widen(meeting.tolerance * touchingShare);
        Vec2 normal = own;
        bool buried = false;
        search(targets_, t, horizon(), pad_, false, [&](const Meeting& other) {
            const CastOutcome theirSweep = resolved(other);
            if (theirSweep.outcome != CastOutcome::Outcome::hit || !isTied(theirSweep.hit.t, theirSweep.exactT)) return;
            const Vec2 theirs = theirSweep.mayBeAtCorner ? exposedNormal(other).value_or(own) : theirSweep.hit.normal;
            if (theirs == own || overlapAlong(piece, mover, widen(theirs)) > touching ||
                overlapAlong(convexOf(other.piece), mover, widen(own)) <= touching)
                return;
            buried = buried || other.id == meeting.id;
            if (normal == own || comesBefore(theirs, normal)) normal = theirs;
        });
        return buried ? std::nullopt : std::optional(normal);
    }

    const Mover<B>& mover_;
    TargetSearch targets_, all_;
    float pad_;

    std::size_t hits_ = 0;
    CastOutcome first_;
    std::uint32_t firstId_ = 0;
    float tie_ = 0;  // the tolerance, as a fraction of the motion
    float second_ = infinity, secondExact_ = infinity;

    // Pinches take a search of their own, so they are looked for only once a first pass has shown that there may be
    // any.
    bool pinches_ = false;
    bool grazedLeft_ = false, grazedRight_ = false, sankIn_ = false, sankDeep_ = false;
};

}  // namespace flatland::detail
