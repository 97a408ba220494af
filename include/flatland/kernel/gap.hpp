// The distance between two convex forms: 0 exactly when they touch.
#pragma once

#include "touch.hpp"

namespace flatland::detail {

template <class A, class B>
FLATLAND_NOINLINE float gapCarefully(const A& a, const B& b) {
    return touches(a, b) ? 0 : distanceApart(separationOf(a, b).gap);
}

/// The distance, from a gap between the surfaces that may be off by `doubt`. The usual case has no branch on its sign.
template <class A, class B>
FLATLAND_INLINE float settledGap(const A& a, const B& b, float gap, float doubt) {
    if (std::abs(gap) > doubt) [[likely]]
        return maxOf(Float4(gap), Float4(0.0F)).template lane<0>();
    return gapCarefully(a, b);
}

/// The gap from the least squared distance of corners to edges, which says nothing of cores that `cross`.
FLATLAND_INLINE float gapFrom(Float4 leastSq, bool cross, float reach, float span) {
    return sqrtOf(leastSq).lane<0>() - (reach + span * static_cast<float>(cross));
}

inline float gapBetween(const Circle& a, const Circle& b) {
    const CirclePair pair(a, b);
    const float apart = sqrtOf(pair.distanceSq);
    return settledGap(a, b, apart - pair.reach, doubtWithin(apart));
}

inline float gapBetween(const Capsule& capsule, const Circle& circle) {
    const double apartSq = distanceSqToSegment(wide(circle.center), wide(capsule.a), wide(capsule.b));
    const float span = manhattan(circle.center - capsule.a) + manhattan(capsule.b - capsule.a);
    const double gap = std::sqrt(apartSq) - wide(capsule.radius) - wide(circle.radius);
    return settledGap(capsule, circle, narrow(gap), doubtWithin(span));
}

inline float gapBetween(const Capsule& a, const Capsule& b) {
    const SpinePair pair(a, b);
    const PointsToEdges<Float4> ends(pair.offset, pair.edge);
    const float doubt = doubtWithin(pair.span);
    const Mask4 straddles = SpinePair::straddles(ends.side);
    const bool cross = (straddles & (absOf(ends.side) > doubt * pair.span)).all();
    if (cross != straddles.all() || !bothOf(suitsLanes(a), suitsLanes(b))) return gapCarefully(a, b);
    return settledGap(a, b, gapFrom(leastLane(ends.distanceSq()), cross, a.radius + b.radius, 2 * pair.span), doubt);
}

inline float gapBetween(Hull hull, const Circle& circle) {
    if (!hull.suitsLanes()) return gapCarefully(hull, circle);
    const HullAndPoint pair(hull, circle);
    const bool inside = pair.isSurelyInside();
    if (inside != pair.seemsInside()) return gapCarefully(hull, circle);
    const float gap = gapFrom(leastLane(pair.edges.distanceSq()), inside, pair.reach, 2 * pair.lanes.span);
    return settledGap(hull, circle, gap, pair.doubt);
}

inline float gapBetween(Hull hull, const Capsule& capsule) {
    if (!bothOf(hull.suitsLanes(), suitsLanes(capsule))) return gapCarefully(hull, capsule);
    const HullAndSpine pair(hull, capsule);
    const bool cross = pair.coresOverlap(pair.doubt * pair.span);
    if (cross != pair.coresOverlap(0)) return gapCarefully(hull, capsule);
    const Float8 ofEnds =
        minOf(pair.firstEnd.scaledDistanceSq, pair.secondEnd.scaledDistanceSq) / pair.firstEnd.lengthSq;
    const Float4 ofCorners =
        minOf(pair.corners.scaledDistanceSq.low, pair.corners.scaledDistanceSq.high) / pair.corners.lengthSq.low;
    const Float4 leastSq = leastLane(minOf(minOf(ofEnds.low, ofEnds.high), ofCorners));
    return settledGap(hull, capsule, gapFrom(leastSq, cross, pair.reach, 2 * pair.span), pair.doubt);
}

inline float gapBetween(Hull a, Hull b) {
    if (!bothOf(a.suitsLanes(), b.suitsLanes())) return gapCarefully(a, b);
    const auto [gap, doubt] = coreGap(a, b);
    return settledGap(a, b, gap - (a.radius() + b.radius()), doubt);
}

}  // namespace flatland::detail
