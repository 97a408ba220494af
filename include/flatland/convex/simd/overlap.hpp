// Whether two convex forms touch. Each kernel decides in float when the answer is clear, and settles a close call on
// just the corners and edges in doubt. Every other query defers to these, which is why they all agree.
#pragma once

#include "corner_to_edge.hpp"

namespace flatland::detail {

/// Whether `test(lane)` holds for any lane whose bit is set.
template <class Test>
FLATLAND_INLINE bool anyLane(unsigned bits, Test test) {
    for (; bits != 0; bits &= bits - 1)
        if (test(firstLane(bits))) return true;
    return false;
}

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
    const double reach = widen(a.radius) + widen(b.radius);
    return (widen(b.center) - widen(a.center)).lengthSq() <= reach * reach;
}

/// x * x + y * y, of the first two lanes.
FLATLAND_INLINE float lengthSqOfPair(Float4 pair) {
    const Float4 squares = pair * pair;
    return squares.lane<0>() + squares.lane<1>();
}

/// For squares of lengths whose errors are all relative.
FLATLAND_INLINE bool isSurelyMore(float aSq, float bSq) { return aSq > bSq * (1 + 16 * roundoff) + FLT_MIN; }

/// The float test is the same either way round, so where it says "inside" that can stand as the answer.
FLATLAND_INLINE bool touches(const Circle& a, const Circle& b) {
    const float apartSq = lengthSqOfPair(Float4::pairOf(b.center) - Float4::pairOf(a.center));
    const float reach = a.radius + b.radius;
    if (apartSq < reach * reach) return true;
    if (isSurelyMore(apartSq, reach * reach)) [[likely]]
        return false;
    return exactCloseCall(a, b);
}

FLATLAND_NOINLINE bool exactCloseCall(const Capsule& capsule, const Circle& circle) {
    const double reach = widen(capsule.radius) + widen(circle.radius);
    if (!(reach > 0)) return isOnSegment(circle.center, capsule.a, capsule.b);
    return isWithinReach(widen(circle.center), widen(capsule.a), widen(capsule.b), reach);
}

inline bool touches(const Capsule& capsule, const Circle& circle) {
    const Vec2 spine = capsule.b - capsule.a;
    const RadiusSum reach(capsule.radius + circle.radius, manhattan(spine));
    const PointsToEdges<Float4> center(circle.center - capsule.a, spine);
    if (suitsLanes(capsule)) [[likely]] {
        if (!center.within(reach.maybe()).any()) return false;
        if (center.within(reach.surely()).any()) return true;
    }
    return exactCloseCall(capsule, circle);
}

FLATLAND_NOINLINE bool exactCloseCall(const Capsule& a, const Capsule& b, unsigned lanes) {
    const double reach = widen(a.radius) + widen(b.radius);
    const auto reached = [&](unsigned lane) {
        const Capsule &spine = lane < 2 ? a : b, &other = lane < 2 ? b : a;
        return isWithinReach(widen(lane % 2 == 0 ? other.a : other.b), widen(spine.a), widen(spine.b), reach);
    };
    return (reach > 0 && anyLane(lanes, reached)) || segmentsMeet(a.a, a.b, b.a, b.b);
}

FLATLAND_INLINE bool touches(const Capsule& a, const Capsule& b) {
    const SpinePair pair(a, b);
    if (!pair.suitsLanes()) [[unlikely]]
        return exactCloseCall(a, b, 0xfU);
    const unsigned maybe = pair.ends.within(pair.reach.maybe()).bits();
    if ((maybe | pair.straddles().ifAll()) == 0) return false;
    if ((pair.ends.within(pair.reach.surely()).ifAny() | pair.surelyStraddles().ifAll()) != 0) [[likely]]
        return true;
    return exactCloseCall(a, b, maybe);
}

/// For cores that are apart: whether the point is within reach of the edges in the given lanes.
FLATLAND_NOINLINE bool exactCloseCall(PolygonView hull, const Circle& circle, unsigned edges) {
    const double reach = widen(hull.radius()) + widen(circle.radius);
    return anyLane(edges & hull.ownLanes(), [&](unsigned lane) {
        return isWithinReach(widen(circle.center), hull.corner(lane), hull.nextCorner(lane), reach);
    });
}

FLATLAND_NOINLINE bool exactCloseCall(PolygonView hull, const Capsule& capsule, unsigned edges, unsigned corners) {
    const double reach = widen(hull.radius()) + widen(capsule.radius);
    const Vec2d a = widen(capsule.a), b = widen(capsule.b);
    const auto reachesEdge = [&](unsigned lane) {
        const Vec2d from = hull.corner(lane), to = hull.nextCorner(lane);
        return isWithinReach(a, from, to, reach) || isWithinReach(b, from, to, reach);
    };
    return anyLane(edges & hull.ownLanes(), reachesEdge) || anyLane(corners & hull.ownLanes(), [&](unsigned lane) {
               return isWithinReach(hull.corner(lane), a, b, reach);
           });
}

template <AnyPolygon H, OneOf<Circle, Capsule> Round>
FLATLAND_INLINE bool touches(H hull, const Round& round) {
    if (!hull.suitsLanes() || !suitsLanes(round)) [[unlikely]]
        return exactTouch<PolygonView, const Round&>(hull, round);
    const auto pair = pairOf(hull, round);
    const RadiusSum& reach = pair.reach;
    const unsigned crosses = pair.coresOverlap(0);
    if ((pair.anyWithin(reach.maybe()) | crosses) == 0) return false;
    if ((pair.anyWithin(reach.surely()) | pair.coresOverlap(reach.sideErrorBound())) != 0) [[likely]]
        return true;

    if (crosses != 0 || !(reach.length > reach.errorBound)) return exactTouch<PolygonView, const Round&>(hull, round);
    const unsigned edges = pair.edges.within(reach.maybe()).bits();
    if constexpr (std::same_as<Round, Circle>) return exactCloseCall(hull, round, edges);
    else return exactCloseCall(hull, round, edges, pair.corners.within(reach.maybe()).bits());
}

/// Whether one of the given edges has all of `other` strictly outside it, exactly.
FLATLAND_NOINLINE bool anyEdgeSeparates(PolygonView hull, unsigned edges, PolygonView other) {
    const Points8 corners = ConvexAccess::corners(*other.polygon) + (other.anchor - hull.anchor);
    const Float4 errorBound =
        RadiusSum(0, ConvexAccess::span(*hull.polygon) + ConvexAccess::span(*other.polygon)).sideErrorBound();
    const bool anchored = hull.anchor != other.anchor;
    return anyLane(edges & hull.ownLanes(), [&](unsigned lane) {
        const Vec2d from = hull.corner(lane), to = hull.nextCorner(lane);
        const Float8 side = cross(Points8(ConvexAccess::edge(*hull.polygon, lane)),
                                  corners - ConvexAccess::corner(*hull.polygon, lane));
        return !anyLane((anchored ? ~0U : ~(side < -errorBound).bits()) & other.ownLanes(),
                        [&](unsigned corner) { return exactCross(from, to, from, other.corner(corner)) >= 0; });
    });
}

/// For two unrounded hulls, where only the faces in the given lanes could separate them.
template <AnyPolygon A, AnyPolygon B>
FLATLAND_NOINLINE bool exactCloseCall(A a, unsigned facesOfA, B b, unsigned facesOfB) {
    // A level or upright face is a side of the hull's box, so between tiles the boxes decide.
    const auto slanted = [](auto hull) FLATLAND_INLINE_LAMBDA {
        return (minOf(absOf(hull.edges().x), absOf(hull.edges().y)) > 0.0F).bits();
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
    if (const float reach = a.radius() + b.radius(); reach > 0) [[unlikely]] {
        const auto [gap, errorBound] = coreGapOutOfLine(a, b);
        return std::abs(gap - reach) > errorBound ? gap < reach : exactTouch<PolygonView, PolygonView>(a, b);
    }
    // Only signs matter here, so two polygons are left where they are, and the doubt grows with their distance instead.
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

}  // namespace flatland::detail
