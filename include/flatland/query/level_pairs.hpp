// Overlap, distance and containment, where either side or both is a Compound or a TileGrid. Each means what it does for
// two shapes, and an empty level is as an empty polygon.
#pragma once

#include "../composite/closest_parts.hpp"
#include "../composite/covers.hpp"
#include "../level/as_solid.hpp"

namespace flatland {

/// Two shapes, points or levels, of which at least one is a level.
template <class A, class B>
concept PairWithLevel = ShapeOrLevel<A> && ShapeOrLevel<B> &&(AnyLevel<A> || AnyLevel<B>);

/// Whether the two overlap or touch.
template <class A = Vec2, class B = Vec2>
requires PairWithLevel<A, B>
bool overlaps(const A& a, const B& b) {
    if constexpr (AnyLevel<B>) return detail::touchesIndexed(detail::shapeOrLevel(a), detail::shapeOrLevel(b));
    else return overlaps(b, a);
}

/// The shortest distance between the two, or 0 if they overlap.
template <class A = Vec2, class B = Vec2>
requires PairWithLevel<A, B>
float distance(const A& a, const B& b) {
    if constexpr (AnyLevel<B>) return detail::gapToLevel(detail::shapeOrLevel(a), detail::shapeOrLevel(b));
    else return distance(b, a);
}

/// The nearest pair of points, one on each, and their distance.
template <class A = Vec2, class B = Vec2>
requires PairWithLevel<A, B> ClosestPoints closestPoints(const A& a, const B& b) {
    if constexpr (AnyLevel<B>) {
        return detail::closestToIndexed(detail::shapeOrLevel(a), detail::shapeOrLevel(b));
    } else {
        const ClosestPoints swapped = closestPoints(b, a);
        return {swapped.onB, swapped.onA, swapped.distance};
    }
}

/// The nearest point of the shape to `point`, or `point` itself if it is inside. An empty level also gives `point`.
template <AnyLevel L>
Vec2 closestPoint(const L& level, Vec2 point) {
    const ClosestPoints closest = closestPoints(point, level);
    return 0 < closest.distance && closest.distance <= FLT_MAX ? closest.onB : point;
}

/// Whether `b` lies wholly inside `a`. `b` may lie across many parts. It may stick out by the tolerance, and a crack as
/// narrow as that is no hole.
template <class A = Vec2, class B = Vec2>
requires PairWithLevel<A, B>
bool contains(const A& a, const B& b) {
    if constexpr (std::same_as<B, Vec2>) return overlaps(a, b);
    else return detail::levelCovers(detail::shapeOrLevel(a), detail::shapeOrLevel(b));
}

}  // namespace flatland
