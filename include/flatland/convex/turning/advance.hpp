// The time of impact of two convex shapes that turn. This file holds the rules of such a cast.
//  1. Find the best separating axis (calipers.hpp).
//  2. Step on for as long as a line across it is sure to stay clear (safe_step.hpp), and go back to 1.
//  3. A step ends wherever a corner arrives within touching. Note the last such moment before the gap began to close.
//  4. If the shapes then sink in by more than touching, that moment is the hit. If they part or slide, go on.
// Finding roots on a separating feature is Catto's method ("Continuous Collision", GDC 2013). Here each root is one of
// a bound, so no turn is too fast for it.
#pragma once

#include "../../base/maybe.hpp"
#include "../exact/shape_cast.hpp"
#include "calipers.hpp"
#include "safe_step.hpp"

namespace flatland::detail {

struct Moment {
    double t;
    Pose pose;
    SeparatingAxis axis;
};

struct TurningRules {
    float tolerance;
    float rounding;  // a hit stops this far short
    /// For a mover with no width. If the target is an outline's edge with solid behind it, the way out; and whether the
    /// target's neighbours close the way at a moment when it touches.
    Vec2d outward{0, 0};
    const FunctionRef<bool(const Moment&)>* isPinched = nullptr;
};

template <class T = void>
class TurningCast {
public:
    /// All are borrowed. The mover is given in its own frame.
    TurningCast(const ConvexProxy& mover, const RelativeMotion& motion, const ConvexProxy& target,
                const TurningRules& rules)
        : mover_(mover), target_(target), motion_(motion), rules_(rules), tolerance_(widen(rules.tolerance)),
          moverBound_(motion.moverSpin(), motion.targetSpin(), motion.speed(), motion.furthestBy(latest)),
          targetBound_(motion.targetSpin(), motion.moverSpin(), motion.speed(), motion.furthestBy(latest)) {
        const float slack = rules.tolerance * arrivalShare;
        limits_ = {rules.rounding + 2 * slack, rules.rounding + slack, 0};
        setSunkAt(-tolerance_ * widen(turningTouchingShare));
    }

    /// A hit that is later than `limit` may come out as a miss.
    CastOutcome find(float limit) {
        Moment now = start();
        if (now.axis.gap < sunk_) return startedInside(-now.axis.normal, narrow(surfacePoint(now.axis)));
        if (holdsPoint(now)) setSunkAt(minOf(now.axis.gap, widen(rules_.rounding)) * thinWallShare);

        Moment arrival = now;
        for (int steps = 0; steps < mostSteps; ++steps) {
            const bool touches = now.axis.gap <= widen(limits_.touching);
            if (touches && rules_.isPinched != nullptr && (*rules_.isPinched)(now)) return hitAt(arrival, arrival);

            const Step step = stepFrom(now);
            // Past the end it goes on only to see whether a touch there is a push.
            const double t = now.t < 1 ? minOf(now.t + step.time, touches ? 1 : latest) : now.t + step.time;
            if (!(t <= (touches ? latest : widen(limit)))) return {};
            Moment next = momentAfter(now, t, step.lineIsMovers);
            if (next.axis.gap < sunk_ && !slipsPastCorner(next)) return hitAt(arrival, next);

            const double steady = now.axis.gap - tolerance_ * (t - now.t);
            if (next.axis.gap >= minOf(widen(rules_.rounding), steady)) arrival = next;
            if (!(arrival.t <= widen(limit))) return {};
            now = next;
        }
        return hitAt(arrival, arrival);
    }

    /// The gap along a unit vector, at the time of a hit.
    double gapAlong(Vec2d normal, double t) const { return calipersAt(motion_.at(t)).along(normal).gap; }

private:
    /// Enough for a corner that stays within touching, and is never known to, for the longest turn. It takes a few
    /// milliseconds. A graze that is still not settled then is a hit.
    static constexpr int mostSteps = 1 << 16;
    static constexpr double latest = 3;

    struct Step {
        double time;
        bool lineIsMovers;
    };

    Calipers<T> calipersAt(const Pose& pose) const { return {mover_, pose, target_}; }
    Vec2d surfacePoint(const SeparatingAxis& axis) const { return axis.nearest - axis.normal * target_.radius(); }

    void setSunkAt(double gap) {
        sunk_ = gap;
        limits_.floor = narrow(gap - tolerance_ * widen(sinkingShare));
    }

    Moment start() const {
        Moment first{0, motion_.at(0), {}};
        first.axis = calipersAt(first.pose).best();
        if (first.axis.gap <= widen(limits_.touching)) chooseSideAtStart(first);
        return first;
    }

    /// Right on a wall with no thickness there is no near side, so the mover is on the side that it heads for.
    FLATLAND_COLD void chooseSideAtStart(Moment& first) const {
        const Calipers<T> calipers = calipersAt(first.pose);
        const SeparatingAxis other = calipers.along(-first.axis.normal);
        const bool pushes = dot(first.pose.velocityAt(first.pose.point(mover_.middle())), first.axis.normal) > 0;
        if (first.axis.gap <= 0 && other.gap >= sunk_ && pushes) first.axis = calipers.bestNear(other);
        keepOutsideEdge(first);
    }

    /// A mover with no width may lie a hair behind an outline's edge. It is still on the outside.
    void keepOutsideEdge(Moment& moment) const {
        if (!(dot(moment.axis.normal, rules_.outward) > 0 && moment.axis.gap <= widen(limits_.touching))) return;
        const Calipers<T> calipers = calipersAt(moment.pose);
        const SeparatingAxis outside = calipers.along(-rules_.outward);
        if (outside.gap >= 2 * widen(limits_.floor)) moment.axis = calipers.bestNear(outside);
    }

    /// Whether the mover is a point that starts off a wall with no thickness. There, no depth is too small to count.
    bool holdsPoint(const Moment& first) const {
        return mover_.size() == 1 && mover_.radius() == 0 && first.axis.gap > 0 && rules_.outward == Vec2d{0, 0} &&
               isThinWall(target_);
    }

    /// The line may be fixed to either shape, and the one that lasts longer is taken. That is the owner of the face.
    FLATLAND_INLINE Step stepFrom(const Moment& now) const {
        const SeparatingAxis& axis = now.axis;
        const Pose& pose = now.pose;
        const auto rateAt = [&](Vec2d corner) { return narrow(-dot(axis.normal, pose.velocityAt(corner))); };
        const float height = narrow(axis.gap), spin = narrow(pose.spin);
        const SeparatingLine onTarget{
            narrow(rotatedBack(-axis.normal, pose.axis)),     axis.ofMover, height, rateAt(axis.moverCorner),
            narrow(rotatedBack(axis.moverCorner, pose.axis)), spin};
        const SeparatingLine onMover{narrow(axis.normal),
                                     axis.ofTarget,
                                     height,
                                     rateAt(axis.targetCorner),
                                     narrow(axis.targetCorner - pose.position),
                                     -spin};
        const auto timeOf = [this](const ConvexProxy& corners, const SeparatingLine& line,
                                   const AccelerationBound& bound) FLATLAND_INLINE_LAMBDA {
            return minOf(bound.horizon(), 1 / maxOf(widen(safePace(corners, line, bound, limits_)), 1.0));
        };
        const double byTarget = timeOf(mover_, onTarget, moverBound_), byMover = timeOf(target_, onMover, targetBound_);
        return {maxOf(byMover, byTarget), byMover > byTarget};
    }

    /// A normal that was `from`'s, at another pose.
    static Vec2d carried(const Moment& from, const Pose& to, bool withMover) {
        return withMover ? rotated(rotatedBack(from.axis.normal, from.pose.axis), to.axis) : from.axis.normal;
    }

    FLATLAND_INLINE Moment momentAfter(const Moment& now, double t, bool lineIsMovers) const {
        const Pose pose = motion_.at(t);
        const Calipers<T> calipers = calipersAt(pose);
        Moment next{t, pose, calipers.bestNear(calipers.along(carried(now, pose, lineIsMovers)))};
        if (rules_.outward != Vec2d{0, 0}) keepOutsideEdge(next);
        return next;
    }

    /// A mover that has sunk a hair into a floor seems to run into the side of the next tile. It only slips past a
    /// corner if it would clear it by a move across its path of no more than touching. Then the axis is taken round
    /// that corner.
    bool slipsPastCorner(Moment& moment) const {
        const double reach = longestCrack * tolerance_;
        const Calipers<T> calipers = calipersAt(moment.pose);
        if (moment.axis.toCornerSq > reach * reach || calipers.coresAreApart(moment.axis) || sunk_ > 0) return false;
        const Vec2d across = moment.pose.velocityAt(moment.axis.nearest).perp().normalized();
        // A mover that hardly moves has no path to speak of, so the axes across the face are tried too.
        for (const Vec2d normal : {across, -across, moment.axis.normal.perp(), -moment.axis.normal.perp()}) {
            if (normal == Vec2d{0, 0}) continue;
            const SeparatingAxis axis = calipers.along(normal);
            if (!(axis.gap >= sunk_)) continue;
            moment.axis = calipers.bestNear(axis);
            keepOutsideEdge(moment);
            return moment.axis.gap >= sunk_;
        }
        return false;
    }

    /// Where sharp corners meet, the normal is that of the face which the mover has `sunk` into.
    CastOutcome hitAt(const Moment& arrival, const Moment& sunk) const {
        const Calipers<T> calipers = calipersAt(arrival.pose);
        SeparatingAxis axis = arrival.axis;
        const Vec2d face = carried(sunk, arrival.pose, sunk.axis.isMoversFace);
        if (!calipers.coresAreApart(sunk.axis) && (face - axis.normal).length() > widen(errorBoundFor(1)))
            if (const SeparatingAxis along = calipers.along(face); along.gap >= widen(limits_.floor)) axis = along;

        const float t = roundedDown(arrival.t);
        const Vec2 point = narrow(surfacePoint(arrival.axis));
        CastOutcome outcome{
            CastOutcome::Kind::hit, {t, withoutNegativeZero(narrow(-axis.normal)), 1, {point, point}, false}, t};
        if (mover_.size() == 1 || target_.size() == 1) return outcome;

        const Clip clip =
            clipOf(mover_, calipers.moverFace(axis), target_, calipers.targetFace(axis), axis.normal, 0, 0, 0);
        if (clip.bothEndsCount(-limits_.touching - rules_.tolerance, rules_.tolerance)) {
            const StoredPoints<4> ends = stored(clip.ends(0));
            outcome.hit.count = 2;
            outcome.hit.points = {ends[clip.deeperEnd()], ends[1 - clip.deeperEnd()]};
        }
        return outcome;
    }

    const ConvexProxy &mover_, &target_;
    const RelativeMotion& motion_;
    const TurningRules& rules_;
    double tolerance_;
    AccelerationBound moverBound_, targetBound_;
    StepLimits limits_{};
    double sunk_ = 0;  // a gap under this is more than touching
};

}  // namespace flatland::detail
