// A shape cast of a circle and a circle, or of a circle and a polygon, whichever of them moves. The circle's centre is
// a ray, against the other core grown by the sum of the radii (Ericson, Real-Time Collision Detection, sections 5.5.5
// and 5.5.7).
//   1. In float, and with one branch, miss if the path passes beside the grown core or stops short of it.
//   2. A path that barely cuts into it may only graze, which is no hit.
//   3. Move each edge of a polygon out by the radii. The ray enters by the one whose line it crosses last.
//   4. In double, find when it crosses that line. If that is past an end of the edge, the corner there is hit instead,
//      as a circle is (corner_impact.hpp).
//
//                  |      |
//             _____v____  |       step 3: the edge, moved out
//                       `.v       step 4: its line is crossed past the end
//             =========*  :
//              polygon |  |
//
// A start inside, and any other close call, is Verdict::unsure.
#pragma once

#include "../../math/tolerance.hpp"
#include "../../shapes/bounds.hpp"
#include "../forms.hpp"
#include "../lanes.hpp"
#include "corner_impact.hpp"
#include "corner_to_edge.hpp"
#include "lane_cast.hpp"
#include "sat.hpp"

namespace flatland::detail {

/// (min.x, min.y, max.x, max.y), not rounded outward.
FLATLAND_INLINE Float4 roughBoxOf(const PaddedBox& box) { return box.sides + Float4(-1, -1, 1, 1) * box.padding; }

FLATLAND_INLINE float touchingDepthOf(const Circle& mover, const Circle& target, const LaneCast& cast) {
    return toleranceOfCast(roughBoxOf(paddedBoxOf(mover)), roughBoxOf(paddedBoxOf(target)), cast) * touchingShare;
}

/// Steps 2 and 4, for circles that may touch somewhere on the path. It is out of line, so that circles give the same
/// bits however they come here.
template <class = void>
FLATLAND_NOINLINE Verdict impactOfCircles(const Circle& mover, const Circle& target, float clearance, LaneCast& cast) {
    const float radii = mover.radius + target.radius;
    if (!(radii > clearance)) return Verdict::unsure;
    const CornerCast centers(widen(mover.center), cast.motion, widen(target.center), widen(target.radius),
                             widen(mover.radius) + widen(target.radius));
    const auto always = [](Vec2 /*normal*/) { return true; };
    if (!centers.cutsDeeperThan(clearance) || !centers.startsApartAndClosing()) [[unlikely]] {
        const float touching = touchingDepthOf(mover, target, cast);
        if (!centers.cutsDeeperThan(touching) && cast.motion != Vec2{0, 0})
            return cast.grazes ? Verdict::unsure : Verdict::miss;
        if (!centers.startsApartAndClosing()) return centers.impactAtStart(touching, cast, always);
    }
    return centers.impact(roundingOfMove(mover.center, 2 * radii, cast.motion), cast, always);
}

/// Fills `cast` in if it is a hit.
FLATLAND_INLINE Verdict sweptCircles(const Circle& mover, const Circle& target, LaneCast& cast) {
    // Step 1: the distance from the target's centre to the path, times the motion's length.
    const Vec2 offset = target.center - mover.center;
    const float radii = mover.radius + target.radius;
    const float clearance = clearanceFor(cast, 2 * radii + manhattan(cast.motion), mover.center);
    const PointsToEdges<Float4> center(offset, cast.motion);
    const float reach = radii + clearance;
    if ((center.scaledDistanceSq > maxOf(center.lengthSq, FLT_MIN) * (reach * reach) + FLT_MIN).any())
        return Verdict::miss;
    return impactOfCircles(mover, target, clearance, cast);
}

/// Step 4, for a polygon that is the first shape of the cast.
class PolygonAndCircle {
public:
    FLATLAND_INLINE PolygonAndCircle(PolygonView polygon, const Circle& circle, float clearance)
        : polygon_(polygon), circle_(circle), clearance_(clearance) {}

    /// The depth that is only touching.
    template <class = void>
    FLATLAND_NOINLINE float touching(const LaneCast& cast) const {
        const Float4 first = roughBoxOf(paddedBoxOf(*polygon_.local)) + Float4(polygon_.anchor, polygon_.anchor);
        const Float4 second = roughBoxOf(paddedBoxOf(circle_));
        return toleranceOfCast(cast.firstMoves ? first : second, cast.firstMoves ? second : first, cast) *
               touchingShare;
    }

    /// The hit on the edge in `lane`, at about the time `t`.
    template <class = void>
    FLATLAND_NOINLINE Verdict edgeImpact(unsigned lane, float t, LaneCast& cast) const {
        const unsigned endLane = (lane + 1) % lanesPerShape;
        const Vec2d start = polygon_.corner(lane), edge = polygon_.corner(endLane) - start;
        const Vec2d offset = widen(circle_.center) - start, motion = widen(cast.motion);
        const Vec2d step = cast.firstMoves ? -motion : motion;
        // Lengths across the edge and along it are times its own length.
        const double lengthSq = edge.lengthSq(), length = sqrtOf(lengthSq), closes = cross(edge, step);
        if (!(closes > 0)) return Verdict::unsure;
        const double gap = cross(offset, edge) - radii() * length;
        const ImpactTime time = timeToClose(gap, closes, marginAlong(edge.perp(), roundingOf(cast.motion * t, cast)));
        if (time.early > 1) return Verdict::miss;

        const double along = dot(edge, offset) + dot(edge, step) * widen(time.early);
        // Where a point meets a sharp corner there is a choice of normal, which the exact path makes.
        const double clearOfEnds = radii() == 0 ? widen(clearance_) * length : 0;
        if (!(minOf(along, lengthSq - along) >= clearOfEnds))
            return cornerImpact(chosen(2 * along > lengthSq, endLane, lane), cast);

        const Vec2d outward = Vec2d{edge.y, -edge.x} * (1 / length);
        if (cast.firstMoves)
            return recordImpact(cast, time, narrow(-outward),
                                narrow(widen(circle_.center) - outward * widen(circle_.radius)));
        return recordImpact(cast, time, narrow(outward),
                            narrow(start + edge * (along / lengthSq) + outward * widen(polygon_.radius())));
    }

    /// The hit on the corner in `lane`.
    template <class = void>
    FLATLAND_NOINLINE Verdict cornerImpact(unsigned lane, LaneCast& cast) const {
        if (!(radii() > widen(clearance_))) return Verdict::unsure;
        const auto isNormal = [&](Vec2 normal) FLATLAND_INLINE_LAMBDA {
            const Points8 others = ConvexAccess::corners(*polygon_.local) - ConvexAccess::corner(*polygon_.local, lane);
            return (dot(others, Points8(cast.firstMoves ? -normal : normal)) <= slackWithin(span())).all();
        };
        const Vec2d corner = polygon_.corner(lane), center = widen(circle_.center);
        const CornerCast corners(cast.firstMoves ? corner : center, cast.motion, cast.firstMoves ? center : corner,
                                 widen(cast.firstMoves ? circle_.radius : polygon_.radius()), radii());
        if (!corners.startsApartAndClosing()) return corners.impactAtStart(touching(cast), cast, isNormal);
        return corners.impact(roundingOf(cast.motion, cast), cast, isNormal);
    }

private:
    FLATLAND_INLINE double radii() const { return widen(polygon_.radius()) + widen(circle_.radius); }
    FLATLAND_INLINE float span() const { return ConvexAccess::span(*polygon_.local); }

    FLATLAND_INLINE Vec2d roundingOf(Vec2 travel, const LaneCast& cast) const {
        const float round = 2 * (polygon_.radius() + circle_.radius);
        if (!cast.firstMoves) return roundingOfMove(circle_.center, round, travel);
        return roundingOfMove(ConvexAccess::corner(*polygon_.local, 0) + polygon_.anchor, span() + round, travel);
    }

    PolygonView polygon_;
    const Circle& circle_;
    float clearance_;  // at least the cast's tolerance
};

/// `cast.firstMoves` says whether the polygon moves. Fills `cast` in if it is a hit.
template <AnyPolygon P>
FLATLAND_INLINE Verdict sweptCircle(P polygon, const Circle& circle, LaneCast& cast) {
    using Floats = typename P::Floats;
    const Vec2 step = cast.firstMoves ? -cast.motion : cast.motion;  // of the circle, as the polygon sees it
    const auto lanes = lanesOf(polygon, circle.center);
    const float radii = lanes.radius + circle.radius, length = lengthOfMotion(step);
    const float clearance = clearanceFor(cast, lanes.span + (2 * radii + manhattan(step)), circle.center);

    // Step 1. What is measured from an edge or from the path is times that one's length.
    const Floats edgeLength = sqrtOf(lanes.edge.lengthSq());
    const Floats height = cross(lanes.edge, lanes.corner), closes = cross(lanes.edge, Points<Floats>(step));
    const Floats aside = cross(Points<Floats>(step), lanes.corner);
    const Float4 left = greaterHalf(aside), right = -lesserHalf(aside);
    const Float4 pairs = maxOf(shuffled<0, 1, 0, 1>(left, right), shuffled<2, 3, 2, 3>(left, right));
    const Float4 across = maxOf(pairs, pairs.permuted<1, 0, 3, 2>());  // how far the core reaches left, then right
    const float reach = radii + clearance;
    const Float4 gapsAtEnd = greaterHalf(height - maxOf(closes, 0.0F) - edgeLength * reach);
    if (!polygon.suitsLanes() || !(length > shortestLaneEdge)) [[unlikely]]
        return (across < -reach * length).any() ? Verdict::miss : Verdict::unsure;
    if (((across < -reach * length) | (gapsAtEnd > 0.0F)).any()) return Verdict::miss;

    const PolygonAndCircle pair(polygon, circle, clearance);
    const Floats gap = height - edgeLength * radii;
    Floats scores = gap / maxOf(closes, leastClosing);
    if (!(across > (clearance - radii) * length).all() || !(gap > edgeLength * clearance).any()) [[unlikely]] {
        // Step 2, and a close start, are judged as in the swept SAT.
        const float touching = pair.touching(cast);
        if (const Mask4 pushes = across > (touching - radii) * length; !pushes.all())
            return verdictOnGraze(pushes, cast);
        const CloseStart<Floats> start(gap / edgeLength, closes, scores);
        if (!(start.behind < -touching).all())
            return verdictOnLeaving(greaterHalf(start.behind), greaterHalf(start.ahead));
        if (!(start.ahead >= -touching).any()) {
            // Behind every moved edge, the centre can be outside only beside a corner.
            const Floats apartSq = lanes.corner.lengthSq();
            return pair.cornerImpact(firstLaneOf(apartSq <= leastLane(apartSq), polygon.count()), cast);
        }
        scores = start.scores;
    }

    // Step 3.
    const Float4 last = greatestLane(scores);
    const unsigned lane = firstLaneOf(scores >= last, polygon.count());
    const float t = minOf(maxOf(last, 0.0F), 1.0F).lane<0>();

    // Step 4.
    const Vec2 edge = ConvexAccess::edge(*polygon.local, lane);
    const Vec2 fromStart = lanes.origin - ConvexAccess::corner(*polygon.local, lane) + step * t;
    const float halfLengthSq = edge.lengthSq() / 2, pastMiddle = dot(edge, fromStart) - halfLengthSq;
    if (std::abs(pastMiddle) > halfLengthSq)
        return pair.cornerImpact((lane + unsigned{pastMiddle > 0}) % lanesPerShape, cast);
    return pair.edgeImpact(lane, t, cast);
}

}  // namespace flatland::detail
