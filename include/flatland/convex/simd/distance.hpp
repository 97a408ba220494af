// The distance between two convex forms, which is 0 exactly when they touch.
//   1. Find the least distance from a corner of one core to an edge of the other (corner_to_edge.hpp).
//   2. Take off the radii. Cores that cross count as a negative gap.
//   3. If the gap is within its error bound of 0, take the exact path.
#pragma once

#include "../../math/tolerance.hpp"
#include "../exact/separation.hpp"
#include "../forms.hpp"
#include "corner_to_edge.hpp"
#include "overlap.hpp"

namespace flatland::detail {

template <class A, class B>
FLATLAND_NOINLINE float gapExactly(A a, B b) {
    return touchesOutOfLine(a, b) ? 0 : distanceApart(separationOf(a, b).gap);
}
FLATLAND_COMPILED(float gapExactly(Circle, Circle));

/// The distance, from a gap between the surfaces that may be off by `errorBound`. The usual case has no branch on its
/// sign.
template <class A, class B>
FLATLAND_INLINE float gapWithExactSign(const A& a, const B& b, float gap, float errorBound) {
    if (std::abs(gap) > errorBound && gap < FLT_MAX) [[likely]]
        return maxOf(Float4(gap), Float4(0.0F)).template lane<0>();
    return gapExactly(a, b);
}

/// The gap, from the least squared distance of corners to edges. If the cores cross, `crosses` is not 0, and a multiple
/// of the span is taken off to make the gap negative with no branch.
FLATLAND_INLINE float gapFrom(Float4 leastSq, unsigned crosses, const RadiusSum& radii) {
    return sqrtOf(leastSq).lane<0>() - (radii.length + radii.span * static_cast<float>(static_cast<int>(crosses)));
}

inline float gapBetween(const Circle& a, const Circle& b) {
    const float apart = sqrtOf((b.center - a.center).lengthSq());
    return gapWithExactSign(a, b, apart - (a.radius + b.radius), errorBoundFor(apart + shortestLaneEdge));
}

inline float gapBetween(const Capsule& capsule, const Circle& circle) {
    const double apartSq = distanceSqToSegment(widen(circle.center), widen(capsule.a), widen(capsule.b));
    const float span = manhattan(circle.center - capsule.a) + manhattan(capsule.b - capsule.a);
    const double gap = ieeeSqrt(apartSq) - widen(capsule.radius) - widen(circle.radius);
    return gapWithExactSign(capsule, circle, narrow(gap), errorBoundFor(span));
}

inline float gapBetween(const Capsule& a, const Capsule& b) {
    const SpinePair pair(a, b);
    const unsigned crosses = pair.surelyStraddles().ifAll();
    if (crosses != pair.straddles().ifAll() || !pair.suitsLanes()) [[unlikely]]
        return gapExactly(a, b);
    return gapWithExactSign(a, b, gapFrom(leastLane(pair.ends.distanceSq()), crosses, pair.radii),
                            pair.radii.errorBound);
}

template <AnyPolygon P, OneOf<Circle, Capsule> Round>
float gapBetween(P polygon, const Round& round) {
    if (!polygon.suitsLanes() || !suitsLanes(round)) [[unlikely]]
        return gapExactly(polygon, round);
    const auto pair = pairOf(polygon, round);
    const unsigned crosses = pair.coresOverlap(pair.radii.sideErrorBound());
    if ((crosses == 0) != (pair.coresOverlap(0) == 0)) [[unlikely]]
        return gapExactly(polygon, round);
    return gapWithExactSign(polygon, round, gapFrom(pair.leastDistanceSq(), crosses, pair.radii),
                            pair.radii.errorBound);
}

template <AnyPolygon A, AnyPolygon B>
float gapBetween(A a, B b) {
    if (!a.suitsLanes() || !b.suitsLanes()) [[unlikely]]
        return gapExactly(a, b);
    const auto [gap, errorBound] = coreGap(a, b);
    return gapWithExactSign(a, b, gap - (a.radius() + b.radius()), errorBound);
}

}  // namespace flatland::detail
