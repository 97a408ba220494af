// Whether two convex forms touch. Each kernel decides in float when the answer is clear, and settles a close call on
// just the corners and edges in doubt. Every other query defers to these, which is why they all agree.
#pragma once

#include "lanes.hpp"

namespace flatland::detail {

/// Whether `test(lane)` holds for any lane whose bit is set.
template <class Test>
FLATLAND_INLINE bool anyLane(unsigned bits, Test test) {
    for (; bits != 0; bits &= bits - 1)
        if (test(firstLane(bits))) return true;
    return false;
}

/// The careful path, out of line so that a kernel pays nothing for it until it is needed.
template <class A, class B>
FLATLAND_NOINLINE bool touchesAsCores(const A& a, const B& b) {
    return touchesCarefully(a, b);
}

FLATLAND_NOINLINE bool settleCircles(const Circle& a, const Circle& b) {
    const double reach = wide(a.radius) + wide(b.radius);
    return (wide(b.center) - wide(a.center)).lengthSq() <= reach * reach;
}

/// Whether two circles are surely apart, and whether they surely touch. Every step's error is relative here, so the
/// band is a share of the reach.
struct CirclePair {
    Vec2 offset;
    float distanceSq, reach;

    FLATLAND_INLINE CirclePair(const Circle& a, const Circle& b)
        : offset(b.center - a.center), distanceSq(offset.lengthSq()), reach(a.radius + b.radius) {}

    FLATLAND_INLINE bool isBeyond(float limit) const {
        return distanceSq > limit * limit * (1 + 16 * roundoff) + FLT_MIN;
    }
    FLATLAND_INLINE bool surelyTouches() const { return distanceSq + FLT_MIN < reach * reach * (1 - 16 * roundoff); }
};

FLATLAND_INLINE bool touches(const Circle& a, const Circle& b) {
    const CirclePair pair(a, b);
    if (pair.isBeyond(pair.reach)) return false;
    if (pair.surelyTouches()) [[likely]]
        return true;
    return settleCircles(a, b);
}

FLATLAND_NOINLINE bool settle(const Capsule& capsule, const Circle& circle) {
    const double reach = wide(capsule.radius) + wide(circle.radius);
    if (!(reach > 0)) return isOnSegment(circle.center, capsule.a, capsule.b);
    return isWithinReach(wide(circle.center), wide(capsule.a), wide(capsule.b), reach);
}

inline bool touches(const Capsule& capsule, const Circle& circle) {
    const Vec2 offset = circle.center - capsule.a, edge = capsule.b - capsule.a;
    const float reach = capsule.radius + circle.radius;
    const ReachBand band(reach, doubtWithin(manhattan(offset) + manhattan(edge) + reach));
    const PointsToEdges<Float4> toSpine(offset, edge);
    if (suitsLanes(capsule)) [[likely]] {
        if (!toSpine.within(band.maybeSq).any()) return false;
        if (toSpine.within(band.surelySq).any()) return true;
    }
    return settle(capsule, circle);
}

FLATLAND_NOINLINE bool settle(const Capsule& a, const Capsule& b, unsigned lanes) {
    const double reach = wide(a.radius) + wide(b.radius);
    const auto reached = [&](unsigned lane) {
        const Capsule &spine = lane < 2 ? a : b, &other = lane < 2 ? b : a;
        return isWithinReach(wide(lane % 2 == 0 ? other.a : other.b), wide(spine.a), wide(spine.b), reach);
    };
    return (reach > 0 && anyLane(lanes, reached)) || segmentsMeet(a.a, a.b, b.a, b.b);
}

FLATLAND_INLINE bool touches(const Capsule& a, const Capsule& b) {
    const SpinePair pair(a, b);
    const PointsToEdges<Float4> ends(pair.offset, pair.edge);
    if (!(ends.lengthSq > shortestLaneEdge * shortestLaneEdge).all()) [[unlikely]]
        return settle(a, b, 0xfU);

    const float doubt = doubtWithin(pair.span);
    const ReachBand band(a.radius + b.radius, doubt);
    // The low bits are ends within reach; the fifth is set when the spines cross.
    const Mask4 straddles = SpinePair::straddles(ends.side);
    const unsigned maybe = ends.within(band.maybeSq).bits();
    if ((maybe | ((straddles.bits() + 1) & 16U)) == 0) return false;
    const Mask4 crosses = straddles & (absOf(ends.side) > doubt * pair.span);
    if ((ends.within(band.surelySq).bits() | ((crosses.bits() + 1) & 16U)) != 0) [[likely]]
        return true;
    return settle(a, b, maybe);
}

/// Whether `point` is within reach of the hull's edges in the given lanes.
FLATLAND_NOINLINE bool reachesEdges(Hull hull, unsigned lanes, Vec2 point, double reach) {
    return anyLane(lanes & hull.ownLanes(), [&](unsigned lane) {
        return isWithinReach(wide(point), hull.corner(lane), hull.nextCorner(lane), reach);
    });
}

/// A point against every edge of a hull.
struct HullAndPoint {
    HullLanes lanes;  // as seen from the point
    PointsToEdges<Float8> edges;
    float reach, doubt;

    FLATLAND_INLINE HullAndPoint(Hull hull, const Circle& circle)
        : lanes(hull, circle.center), edges(Points8(Vec2{0, 0}) - lanes.corner, lanes.edge),
          reach(lanes.radius + circle.radius), doubt(doubtWithin(lanes.span + circle.radius)) {}

    FLATLAND_INLINE bool seemsInside() const { return (edges.side > 0.0F).all(); }
    FLATLAND_INLINE bool isSurelyInside() const { return (edges.side > doubt * lanes.span).all(); }
};

FLATLAND_INLINE bool touches(Hull hull, const Circle& circle) {
    if (!hull.suitsLanes()) [[unlikely]]
        return touchesAsCores(hull, circle);
    const HullAndPoint pair(hull, circle);
    const ReachBand band(pair.reach, pair.doubt);
    const Mask8 maybe = pair.edges.within(band.maybeSq);
    const bool inside = pair.seemsInside();
    if (!eitherOf(maybe.any(), inside)) return false;
    if (eitherOf(pair.edges.within(band.surelySq).any(), pair.isSurelyInside())) [[likely]]
        return true;
    if (inside || !(pair.reach > pair.doubt)) return touchesAsCores(hull, circle);
    return reachesEdges(hull, maybe.bits(), circle.center, wide(hull.radius()) + wide(circle.radius));
}

/// A spine's ends against every edge of a hull, and every corner of the hull against the spine.
struct HullAndSpine {
    HullLanes lanes;  // as seen from the spine's first end
    Vec2 spine;
    PointsToEdges<Float8> firstEnd, secondEnd, corners;
    float reach, span, doubt;

    FLATLAND_INLINE HullAndSpine(Hull hull, const Capsule& capsule)
        : lanes(hull, capsule.a), spine(capsule.b - capsule.a),
          firstEnd(Points8(Vec2{0, 0}) - lanes.corner, lanes.edge),
          secondEnd(Points8(spine) - lanes.corner, lanes.edge), corners(lanes.corner, spine),
          reach(lanes.radius + capsule.radius), span(lanes.span + manhattan(spine) + capsule.radius),
          doubt(doubtWithin(span)) {}

    /// The separating axis test on the cores: whether they overlap by more than `least` on every axis.
    FLATLAND_INLINE bool coresOverlap(float least) const {
        const bool behindEveryFace = (maxOf(firstEnd.side, secondEnd.side) > least).all();
        return bothOf(behindEveryFace, bothOf((corners.side > least).any(), (corners.side < -least).any()));
    }
    FLATLAND_INLINE bool anyWithin(float reachSq) const {
        const Float8 ofEnds = minOf(firstEnd.scaledDistanceSq, secondEnd.scaledDistanceSq);
        return ((ofEnds < firstEnd.lengthSq * reachSq) | corners.within(reachSq)).any();
    }
};

inline bool touches(Hull hull, const Capsule& capsule) {
    if (!bothOf(hull.suitsLanes(), suitsLanes(capsule))) [[unlikely]]
        return touchesAsCores(hull, capsule);
    const HullAndSpine pair(hull, capsule);
    const ReachBand band(pair.reach, pair.doubt);
    const bool crosses = pair.coresOverlap(0);
    if (!eitherOf(pair.anyWithin(band.maybeSq), crosses)) return false;
    if (eitherOf(pair.anyWithin(band.surelySq), pair.coresOverlap(pair.doubt * pair.span))) [[likely]]
        return true;
    if (crosses || !(pair.reach > pair.doubt)) return touchesAsCores(hull, capsule);

    const double reach = wide(hull.radius()) + wide(capsule.radius);
    const unsigned first = pair.firstEnd.within(band.maybeSq).bits();
    const unsigned second = pair.secondEnd.within(band.maybeSq).bits();
    const unsigned corners = pair.corners.within(band.maybeSq).bits() & hull.ownLanes();
    return (first != 0 && reachesEdges(hull, first, capsule.a, reach)) ||
           (second != 0 && reachesEdges(hull, second, capsule.b, reach)) || anyLane(corners, [&](unsigned lane) {
               return isWithinReach(hull.corner(lane), wide(capsule.a), wide(capsule.b), reach);
           });
}

/// Whether one of the given edges has all of `other` strictly outside it, exactly.
FLATLAND_NOINLINE bool anyEdgeSeparates(Hull hull, unsigned lanes, Hull other) {
    return anyLane(lanes & hull.ownLanes(), [&](unsigned lane) {
        const Wide from = hull.corner(lane), to = hull.nextCorner(lane);
        for (std::size_t i = 0; i < other.polygon->size(); ++i)
            if (exactCross(from, to, from, other.corner(i)) >= 0) return false;
        return true;
    });
}

/// The distance between the cores of two hulls, or minus their depth, and how far off that may be.
struct HullGap {
    float gap, doubt;
};

inline HullGap coreGap(Hull a, Hull b) {
    const Vec2 origin = originNear(a);
    const HullLanes lanesA(a, origin), lanesB(b, origin);
    const FaceGaps facesA(lanesA, lanesB), facesB(lanesB, lanesA);
    const float doubt = doubtWithin(lanesA.span + lanesB.span);
    const float best = greatestLane(maxOf(facesA.gap, facesB.gap)).lane<0>();
    if (best < -doubt) return {best, doubt};

    // The nearest point lies on the face that separates best, and the other's nearest point is a corner. Where faces
    // tie, as parallel ones do, each is tried.
    const std::array<Hull, 2> hulls{a, b};
    unsigned faces = ((facesA.gap >= best - doubt).bits() & a.ownLanes()) |
                     ((facesB.gap >= best - doubt).bits() & b.ownLanes()) << 8U;
    Float4 leastSq = infinity;
    for (; faces != 0; faces &= faces - 1) {
        const unsigned lane = firstLane(faces) % 8, which = firstLane(faces) / 8;
        const Hull &own = hulls[which], &other = hulls[1 - which];
        const Vec2 from = ConvexAccess::corner(*own.polygon, lane);
        const Vec2 to = ConvexAccess::corner(*own.polygon, after(lane, own.polygon->size()));
        const Vec2 start = from + own.anchor;
        const Points8 offset =
            ConvexAccess::corners(*other.polygon) - (start - other.anchor) - (from - (start - own.anchor));
        const PointsToEdges<Float8> corners(offset, to - from);
        leastSq = minOf(leastSq, leastLane(corners.scaledDistanceSq) / corners.lengthSq.low);
    }
    return {sqrtOf(leastSq).lane<0>(), doubt};
}

FLATLAND_NOINLINE bool touchesRounded(Hull a, Hull b) {
    const auto [gap, doubt] = coreGap(a, b);
    const float reach = a.radius() + b.radius();
    return std::abs(gap - reach) > doubt ? gap < reach : touchesAsCores(a, b);
}

inline bool touches(Hull a, Hull b) {
    if (!bothOf(a.suitsLanes(), b.suitsLanes())) [[unlikely]]
        return touchesAsCores(a, b);
    if (a.radius() + b.radius() > 0) [[unlikely]]
        return touchesRounded(a, b);
    const Vec2 origin = originNear(a);
    const HullLanes lanesA(a, origin), lanesB(b, origin);
    const float span = lanesA.span + lanesB.span, doubt = doubtWithin(span) * span;

    const Float8 behindA = scaledDepths(lanesA, lanesB);
    if ((behindA < -doubt).any()) return false;
    const Float8 behindB = scaledDepths(lanesB, lanesA);
    if ((behindB < -doubt).any()) return false;
    if ((minOf(behindA, behindB) > doubt).all()) [[likely]]
        return true;
    return !anyEdgeSeparates(a, ~(behindA > doubt).bits(), b) && !anyEdgeSeparates(b, ~(behindB > doubt).bits(), a);
}

}  // namespace flatland::detail
