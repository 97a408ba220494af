// Whether two convex forms touch. Every other query defers to these kernels on a close call, which is why they all
// agree.
//   1. In float, run the SAT (sat.hpp) on two polygons, or measure corners against edges (corner_to_edge.hpp) if a
//      shape is rounded.
//   2. If the result is beyond its error bound, either way, that is the answer.
//   3. Otherwise exactCloseCall tests again, exactly, on just the corners and edges that were within the bound.
#pragma once

#include "../../math/orientation.hpp"
#include "../../math/tolerance.hpp"
#include "../exact/separation.hpp"
#include "../forms.hpp"
#include "../lanes.hpp"
#include "corner_to_edge.hpp"
#include "sat.hpp"

namespace flatland::detail {

/// Each box is (min.x, min.y, max.x, max.y).
FLATLAND_INLINE bool boxesTouch(Float4 a, Float4 b) {
    return (shuffled<0, 1, 0, 1>(a, b) <= shuffled<2, 3, 2, 3>(b, a)).all();
}

/// The exact path, out of line so that a kernel pays nothing for it until it is needed.
template <class A, class B>
FLATLAND_NOINLINE bool exactTouch(A a, B b) {
    return touchesExactly(a, b);
}

FLATLAND_NOINLINE bool exactCloseCall(const Circle& a, const Circle& b) {
    const double radii = widen(a.radius) + widen(b.radius);
    return (widen(b.center) - widen(a.center)).lengthSq() <= radii * radii;
}

/// x * x + y * y, of the first two lanes.
FLATLAND_INLINE float lengthSqOfPair(Float4 pair) {
    const Float4 squares = pair * pair;
    return squares.lane<0>() + squares.lane<1>();
}

/// Whether one squared length exceeds another by more than rounding. Their errors must be relative, with no
/// cancellation.
FLATLAND_INLINE bool isSurelyMore(float aSq, float bSq) { return aSq > bSq * (1 + relativeErrorBound) + FLT_MIN; }

/// Numbers the floats from 0 up, in order. It must not be negative.
FLATLAND_INLINE std::uint32_t stepsFromZero(float value) { return bitCast<std::uint32_t>(value); }

/// The float test gives the same result in either order, so an overlap that it finds needs no second look. The only
/// branch is on a close call, so a loop that sums the answers has none to mispredict.
FLATLAND_INLINE bool touches(const Circle& a, const Circle& b) {
    const float apartSq = lengthSqOfPair(Float4::pairOf(a.center) - Float4::pairOf(b.center));
    const float radii = a.radius + b.radius;
    const std::uint32_t apart = stepsFromZero(apartSq);
    std::uint32_t firstClear = stepsFromZero(radii * radii);
    if (apart - firstClear <= errorBoundInSteps) [[unlikely]]
        firstClear = apart + std::uint32_t{exactCloseCall(a, b)};
    return apart < firstClear;
}

FLATLAND_NOINLINE bool exactCloseCall(const Capsule& capsule, const Circle& circle) {
    const double radii = widen(capsule.radius) + widen(circle.radius);
    if (!(radii > 0)) return isOnSegment(circle.center, capsule.a, capsule.b);
    return isWithinReach(widen(circle.center), widen(capsule.a), widen(capsule.b), radii);
}

inline bool touches(const Capsule& capsule, const Circle& circle) {
    const Vec2 spine = capsule.b - capsule.a;
    const RadiusSum radii(capsule.radius + circle.radius, manhattan(spine));
    const PointsToEdges<Float4> center(circle.center - capsule.a, spine);
    if (suitsLanes(capsule)) [[likely]] {
        if (!center.within(radii.maybe()).any()) return false;
        if (center.within(radii.surely()).any()) return true;
    }
    return exactCloseCall(capsule, circle);
}

FLATLAND_NOINLINE bool exactCloseCall(const Capsule& a, const Capsule& b, unsigned lanes) {
    const double radii = widen(a.radius) + widen(b.radius);
    const auto reached = [&](unsigned lane) {
        const Capsule &spine = lane < 2 ? a : b, &other = lane < 2 ? b : a;
        return isWithinReach(widen(lane % 2 == 0 ? other.a : other.b), widen(spine.a), widen(spine.b), radii);
    };
    return (radii > 0 && anyLane(lanes, reached)) || segmentsMeet(a.a, a.b, b.a, b.b);
}

FLATLAND_INLINE bool touches(const Capsule& a, const Capsule& b) {
    const SpinePair pair(a, b);
    if (!pair.suitsLanes()) [[unlikely]]
        return exactCloseCall(a, b, lanesBelow(4));
    const unsigned maybe = pair.ends.within(pair.radii.maybe()).bits();
    if ((maybe | pair.straddles().ifAll()) == 0) return false;
    if ((pair.ends.within(pair.radii.surely()).ifAny() | pair.surelyStraddles().ifAll()) != 0) [[likely]]
        return true;
    return exactCloseCall(a, b, maybe);
}

/// For cores that are apart: whether the point is within the radii of the edges in the given lanes.
FLATLAND_NOINLINE bool exactCloseCall(PolygonView polygon, const Circle& circle, unsigned edges) {
    const double radii = widen(polygon.radius()) + widen(circle.radius);
    return anyLane(edges & polygon.ownLanes(), [&](unsigned lane) {
        return isWithinReach(widen(circle.center), polygon.corner(lane), polygon.nextCorner(lane), radii);
    });
}

FLATLAND_NOINLINE bool exactCloseCall(PolygonView polygon, const Capsule& capsule, unsigned edges, unsigned corners) {
    const double radii = widen(polygon.radius()) + widen(capsule.radius);
    const Vec2d a = widen(capsule.a), b = widen(capsule.b);
    const auto reachesEdge = [&](unsigned lane) {
        const Vec2d from = polygon.corner(lane), to = polygon.nextCorner(lane);
        return isWithinReach(a, from, to, radii) || isWithinReach(b, from, to, radii);
    };
    return anyLane(edges & polygon.ownLanes(), reachesEdge) ||
           anyLane(corners & polygon.ownLanes(),
                   [&](unsigned lane) { return isWithinReach(polygon.corner(lane), a, b, radii); });
}

template <AnyPolygon P, OneOf<Circle, Capsule> Round>
FLATLAND_INLINE bool touches(P polygon, const Round& round) {
    if (!polygon.suitsLanes() || !suitsLanes(round)) [[unlikely]]
        return exactTouch<PolygonView, const Round&>(polygon, round);
    const auto pair = pairOf(polygon, round);
    const RadiusSum& radii = pair.radii;
    const unsigned crosses = pair.coresOverlap(0);
    if ((pair.anyWithin(radii.maybe()) | crosses) == 0) return false;
    if ((pair.anyWithin(radii.surely()) | pair.coresOverlap(radii.sideErrorBound())) != 0) [[likely]]
        return true;

    if (crosses != 0 || !(radii.length > radii.errorBound))
        return exactTouch<PolygonView, const Round&>(polygon, round);
    const unsigned edges = pair.edges.within(radii.maybe()).bits();
    if constexpr (std::same_as<Round, Circle>) return exactCloseCall(polygon, round, edges);
    else return exactCloseCall(polygon, round, edges, pair.corners.within(radii.maybe()).bits());
}

/// Whether one of the given edges has all of `other` strictly outside it, exactly.
FLATLAND_NOINLINE bool anyEdgeSeparates(PolygonView polygon, unsigned edges, PolygonView other) {
    const Points8 corners = ConvexAccess::corners(*other.local) + (other.anchor - polygon.anchor);
    const Float4 errorBound =
        RadiusSum(0, ConvexAccess::span(*polygon.local) + ConvexAccess::span(*other.local)).sideErrorBound();
    const bool anchored = polygon.anchor != other.anchor;
    return anyLane(edges & polygon.ownLanes(), [&](unsigned lane) {
        const Vec2d from = polygon.corner(lane), to = polygon.nextCorner(lane);
        const Float8 side = cross(Points8(ConvexAccess::edge(*polygon.local, lane)),
                                  corners - ConvexAccess::corner(*polygon.local, lane));
        return !anyLane((anchored ? ~0U : ~(side < -errorBound).bits()) & other.ownLanes(),
                        [&](unsigned corner) { return exactCross(from, to, from, other.corner(corner)) >= 0; });
    });
}

/// For two polygons with no radius, where only the faces in the given lanes could separate them.
template <AnyPolygon A, AnyPolygon B>
FLATLAND_NOINLINE bool exactCloseCall(A a, unsigned facesOfA, B b, unsigned facesOfB) {
    // A level or upright face is a side of the polygon's box, so between tiles the boxes decide.
    const auto slanted = [](auto polygon) FLATLAND_INLINE_LAMBDA {
        return (minOf(absOf(polygon.edges().x), absOf(polygon.edges().y)) > 0.0F).bits();
    };
    if (((slanted(a) & facesOfA) | (slanted(b) & facesOfB)) == 0 && a.anchor == b.anchor)
        return boxesTouch(extremesOf(a.corners()), extremesOf(b.corners()));
    return !anyEdgeSeparates(a, facesOfA, b) && !anyEdgeSeparates(b, facesOfB, a);
}

template <AnyPolygon A, AnyPolygon B>
FLATLAND_NOINLINE CoreGap coreGapOutOfLine(A a, B b) {
    return coreGap(a, b);
}

template <AnyPolygon A, AnyPolygon B>
FLATLAND_INLINE bool touches(A a, B b) {
    if (!a.suitsLanes() || !b.suitsLanes()) [[unlikely]]
        return exactTouch<PolygonView, PolygonView>(a, b);
    if (const float radii = a.radius() + b.radius(); radii > 0) [[unlikely]] {
        const auto [gap, errorBound] = coreGapOutOfLine(a, b);
        return std::abs(gap - radii) > errorBound ? gap < radii : exactTouch<PolygonView, PolygonView>(a, b);
    }
    // Only signs matter here, so two polygons are left where they are, and the error bound grows with their distance
    // from the origin instead.
    constexpr bool inPlace = !OneOf<Polygon4, A, B>;
    const Vec2 origin = inPlace ? Vec2{0, 0} : originNear(a);
    const auto lanesA = lanesOf(a, origin);
    const auto lanesB = lanesOf(b, origin);
    const float span = lanesA.span + lanesB.span;
    const Float4 errorBound = (inPlace ? manhattan(lowHalf(lanesA.corner)) + span : span) * errorBoundFor(span);

    const auto gapsA = scaledGaps(lanesA, lanesB);
    if ((gapsA > errorBound).any()) return false;
    const auto gapsB = scaledGaps(lanesB, lanesA);
    if ((gapsB > errorBound).any()) return false;
    if ((maxOf(greaterHalf(gapsA), greaterHalf(gapsB)) < -errorBound).all()) [[likely]]
        return true;
    return exactCloseCall(a, (gapsA >= -errorBound).bits(), b, (gapsB >= -errorBound).bits());
}

template <class A, class B>
FLATLAND_NOINLINE bool touchesOutOfLine(A a, B b) {
    return touches(a, b);
}

}  // namespace flatland::detail
