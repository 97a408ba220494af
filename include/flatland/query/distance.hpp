// How far apart two shapes are, and where.
#pragma once

#include "../composite/ring/closest_points.hpp"
#include "collide.hpp"
#include "overlaps.hpp"

namespace flatland {

/// The shortest distance between the two, or 0 if they overlap. It is 0 only then, and infinite if one is an empty
/// polygon. Either may be concave, or a Vec2.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE float distance(const A& a, const B& b) {
    constexpr bool isTrivial = detail::isTrivialPair<A, B>;
    return detail::shapesGap(detail::checked<isTrivial>(a), detail::checked<isTrivial>(b));
}

/// The nearest pair of points, one on each, and their distance. For shapes that overlap, both are one point that lies
/// in both. With an empty polygon, both are the origin.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
ClosestPoints closestPoints(const A& a, const B& b) {
    return detail::closestPointsOf(a, b, distance(a, b));
}

/// The nearest point of the shape to `point`, or `point` itself if it is inside. An empty shape also gives `point`.
template <ShapeOrPoint S>
Vec2 closestPoint(const S& shape, Vec2 point) {
    return overlaps(shape, point) ? point : detail::closestPointOn(shape, point);
}

inline Vec2 closestPoint(const Ray& ray, Vec2 point) {
    using detail::widen;
    const double along = dot(widen(point) - widen(ray.origin), widen(ray.dir));
    if (!(along > 0)) return ray.origin;
    return detail::narrow(widen(ray.origin) + widen(ray.dir) * (along / widen(ray.dir).lengthSq()));
}

/// The distance from `point` to the shape's boundary, negative inside. It is infinite for an empty polygon.
template <ShapeOrPoint S>
float signedDistance(const S& shape, Vec2 point) {
    if (const Polygon* polygon = detail::kindIf<Polygon>(shape))
        return detail::signedDistanceToOutline(*polygon, point);
    const std::optional<Manifold> manifold = collide(shape, point, detail::infinity);
    return manifold ? 0 - manifold->depth : detail::infinity;
}

}  // namespace flatland
