// The time of impact of two convex shapes that turn. This file holds the rules of such a cast.
//
//     gap
//      |`.           .--.  hit
//      |--*---------*----`--*------- touching
//      |   `-------'         `.
//      |----slides-------------*---- sunk
//
//  1. Advance until they touch (advance.hpp).
//  2. Follow the touch. A step ends wherever another corner arrives. Keep the last moment before the gap began to
//     close.
//  3. If they sink in by more than touching, that moment is the hit. If they part, go back to 1.
//  4. Clip the two faces there for the contact points.
// If the steps run out, as only a long graze makes them, the hit is where they got to.
#pragma once

#include "../exact/shape_cast.hpp"
#include "advance.hpp"

namespace flatland::detail {

using MomentTest = FunctionRef<bool(const Moment&)>;

struct TurningRules {
    float tolerance;
    float rounding;  // a hit stops this far short

    // What a solid says of a mover with no width that touches one of its parts.
    const MomentTest* isPinched = nullptr;  // the part's neighbours close the way
    const MomentTest* isBehind = nullptr;   // the part is an outline's edge, and the axis has the mover on its inside
    bool isSpeck = false;                   // the part is too small to be sunk into

    /// The widest gap that is a touch.
    float touching() const { return rounding + tolerance; }
};

template <class T = void>
class TurningCast {
public:
    /// Both are borrowed.
    TurningCast(TurningPair<T>& pair, const TurningRules& rules)
        : pair_(pair), rules_(rules),
          tolerance_(widen(rules.tolerance)), limits_{rules.touching(), rules.rounding + rules.tolerance * arrivalShare,
                                                      0, 0} {
        setSunkAt(-tolerance_ * widen(turningTouchingShare), tolerance_ * widen(sinkingShare));
    }

    /// A hit that is later than `limit` comes out as a miss.
    FLATLAND_NOINLINE CastOutcome find(float limit) {
        const Stretch inReach = pair_.timesInReach(2 * limits_.touching);
        const double earliest = maxOf(inReach.from, 0.0), last = minOf(inReach.to, widen(limit));
        if (!(earliest <= last)) return {};

        Moment now = pair_.firstMoment(earliest);
        if (now.axis.gap <= 0) takeSideAhead(now);
        keepOutsideEdge(now);
        if (now.axis.gap < sunk_) return startedInside(-now.axis.normal, surfacePoint(now.axis));
        if (now.axis.gap > 0 && allowsNoDepth()) {
            const double needed = minOf(now.axis.gap, widen(rules_.rounding));
            setSunkAt(needed * (1 - thinWallShare), needed * thinWallShare);
        }

        while (pair_.hasStepsLeft()) {
            if (touches(now)) {
                if (mustSink(now)) break;
                const CastOutcome outcome = followTouch(now, last);
                if (outcome.stops() || touches(now)) return outcome;
            }
            const Step step =
                pair_.stepFrom(now, {limits_.touching, limits_.arrival, limits_.arrival, limits_.leastDrop});
            if (!(now.t + step.time <= last)) return {};
            take(step, now);
        }
        return hitAt(now, now);
    }

private:
    bool touches(const Moment& moment) const { return moment.axis.gap <= widen(limits_.touching); }
    bool mustSink(const Moment& now) const { return pair_.mustClose(now, now.axis.gap - widen(limits_.floor)); }
    Vec2 surfacePoint(const SeparatingAxis& axis) const {
        return narrow(axis.nearest - axis.normal * pair_.target().radius());
    }

    /// A step may overshoot that gap by `beyond`, or it would never cross it.
    void setSunkAt(double gap, double beyond) {
        sunk_ = gap;
        limits_.floor = narrow(gap - beyond);
        limits_.leastDrop = narrow(beyond / 2);
    }

    void take(Step step, Moment& now) const {
        pair_.take(step, now);
        keepOutsideEdge(now);
    }

    /// With no hit, `now` is left where they have parted, or where it is too late for one. Past the end of the sweep it
    /// goes on only to see whether a touch before that is a push.
    FLATLAND_NOINLINE CastOutcome followTouch(Moment& now, double last) {
        Moment arrival = now;
        while (touches(now) && arrival.t <= last && now.t < latestMoment - 1) {
            if (mustSink(now)) return hitAt(arrival, now);
            if (!pair_.hasStepsLeft() || (rules_.isPinched != nullptr && (*rules_.isPinched)(now)))
                return hitAt(arrival, arrival);

            Step step = pair_.stepFrom(now, limits_);
            if (now.t < 1) step.time = minOf(step.time, 1 - now.t);  // where it ends up matters most
            // Sinking so slowly that it would still only touch after a whole sweep is sliding.
            const double sliding = now.axis.gap - tolerance_ * widen(touchingShare) * step.time;
            take(step, now);
            if (now.axis.gap < sunk_ && !slipsPastCorner(now)) return hitAt(arrival, now);
            if (now.axis.gap >= minOf(widen(rules_.rounding), sliding)) arrival = now;
        }
        return {};
    }

    /// Right on a wall with no thickness there is no near side, so the mover is on the side that it heads for.
    FLATLAND_COLD void takeSideAhead(Moment& first) const {
        const Vec2d velocity = first.pose.velocityAt(first.pose.point(pair_.mover().middle()));
        if (dot(velocity, first.axis.normal) > 0) turnToFarSide(first, sunk_);
    }

    /// A mover with no width may lie a hair behind an outline's edge. It is still on the outside.
    void keepOutsideEdge(Moment& moment) const {
        const double hair = -2 * widen(limits_.floor);
        if (rules_.isBehind != nullptr && moment.axis.gap <= hair && (*rules_.isBehind)(moment)) [[unlikely]]
            turnToFarSide(moment, -hair);
    }

    /// Flips the axis, unless the gap on that side is under `least`.
    FLATLAND_COLD void turnToFarSide(Moment& moment, double least) const {
        const Calipers<T> calipers = pair_.calipersAt(moment.pose);
        const SeparatingAxis other = calipers.along(-moment.axis.normal);
        if (other.gap >= least) moment.axis = calipers.bestNear(other);
    }

    /// To a speck, and to a point at a wall with no thickness, no depth is too small to count.
    bool allowsNoDepth() const {
        const bool isPoint = pair_.mover().size() == 1 && pair_.mover().radius() == 0;
        return rules_.isSpeck || (isPoint && rules_.isBehind == nullptr && isThinWall(pair_.target()));
    }

    /// A mover that has sunk a hair into a floor seems to run into the side of the next tile. It only slips past a
    /// corner if it would clear it by a move across its path of no more than touching. Then the axis is taken round
    /// that corner.
    FLATLAND_COLD bool slipsPastCorner(Moment& moment) const {
        const double reach = longestCrack * tolerance_;
        const Calipers<T> calipers = pair_.calipersAt(moment.pose);
        if (moment.axis.toCorner.lengthSq() > reach * reach || calipers.coresAreApart(moment.axis) || sunk_ > 0)
            return false;
        const Vec2d across = moment.pose.velocityAt(moment.axis.nearest).perp().normalized();
        // A mover that hardly moves has no path to speak of, so the axes along the face are tried too.
        for (const Vec2d normal : {across, -across, moment.axis.normal.perp(), -moment.axis.normal.perp()}) {
            if (normal == Vec2d{0, 0}) continue;
            const SeparatingAxis start = calipers.along(normal), best = calipers.bestNear(start);
            // The path curves, so it need clear only the corner, if what lies round that is not the back of a thin
            // wall.
            const bool isBack = (best.normal + moment.axis.normal).length() * sliverAspect < 1;
            const bool clears = start.gap >= sunk_ || (dot(normal, moment.axis.toCorner) >= sunk_ && !isBack);
            if (!clears || !(best.gap >= sunk_)) continue;
            moment.axis = best;
            keepOutsideEdge(moment);
            return moment.axis.gap >= sunk_;
        }
        return false;
    }

    /// Where sharp corners meet, the normal is that of the face which the mover has `sunk` into.
    SeparatingAxis axisOfHit(const Moment& arrival, const Moment& sunk) const {
        const Calipers<T> calipers = pair_.calipersAt(arrival.pose);
        const double reach = widen(cornerReach * limits_.touching);
        if (arrival.axis.toCorner.lengthSq() > reach * reach || calipers.coresAreApart(sunk.axis)) return arrival.axis;
        const SeparatingAxis face = calipers.along(sunk.normalAt(arrival.pose, sunk.axis.isMoversFace));
        return face.gap >= widen(limits_.floor) ? face : arrival.axis;
    }

    FLATLAND_NOINLINE CastOutcome hitAt(const Moment& arrival, const Moment& sunk) const {
        const SeparatingAxis axis = axisOfHit(arrival, sunk);
        const float t = roundedDown(arrival.t);
        const Vec2 point = surfacePoint(arrival.axis), normal = withoutNegativeZero(narrow(-axis.normal));
        CastOutcome outcome{CastOutcome::Kind::hit, {t, normal, 1, {point, point}, false}, t};

        const Calipers<T> calipers = pair_.calipersAt(arrival.pose);
        const ProxyEdge ofMover = calipers.moverFace(axis), ofTarget = calipers.targetFace(axis);
        const Vec2d a = ofMover.to - ofMover.from, b = ofTarget.to - ofTarget.from;
        if (!(std::abs(cross(a, b)) < -dot(a, b) * widen(flatContactSlope))) return outcome;
        const Clip clip = clipOf(pair_.mover(), ofMover, pair_.target(), ofTarget, axis.normal, 0, 0, 0);
        if (clip.bothEndsCount(-limits_.touching - rules_.tolerance, rules_.tolerance)) {
            const StoredPoints<4> ends = stored(clip.ends(0));
            outcome.hit.count = 2;
            outcome.hit.points = {ends[clip.deeperEnd()], ends[1 - clip.deeperEnd()]};
        }
        return outcome;
    }

    TurningPair<T>& pair_;
    const TurningRules& rules_;
    double tolerance_;
    StepLimits limits_;
    double sunk_ = 0;  // a gap under this is more than touching
};

}  // namespace flatland::detail
