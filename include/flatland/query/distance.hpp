// How far apart two shapes are, and where.
#pragma once

#include "../composite/ring/closest_points.hpp"
#include "collide.hpp"
#include "overlaps.hpp"

namespace flatland {

/// The shortest way between two shapes: 0 exactly when they overlap, and infinite if one is an empty polygon. Either
/// may be concave, or a Vec2.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE float distance(const A& a, const B& b) {
    if constexpr (detail::MayBe<A, AABB> && detail::MayBe<B, AABB>) {
        if (const auto boxes = detail::bothIf<AABB>(a, b))
            return detail::narrow(std::sqrt(detail::distanceSqBetween(*boxes.a, *boxes.b)));
    }
    if constexpr (detail::MayBe<A, OBB> && detail::MayBe<B, OBB>) {
        if (const auto boxes = detail::bothIf<OBB>(a, b))
            return overlaps(*boxes.a, *boxes.b)
                       ? 0
                       : detail::maxOf(detail::withForms(*boxes.a, *boxes.b, detail::GapBetween{}), FLT_MIN);
    }
    if constexpr (detail::OpenForm<A> || detail::OpenForm<B>)
        return detail::proxiesGap(detail::ShapeProxy(a), detail::ShapeProxy(b));
    else return detail::withForms(a, b, detail::GapBetween{});
}

/// The nearest point of each, and their distance. For shapes that overlap, both are one point that lies in both. With
/// an empty polygon, both are the origin.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
ClosestPoints closestPoints(const A& a, const B& b) {
    const detail::ShapeProxy first(a), second(b);
    if (isEmpty(first) || isEmpty(second)) return {{0, 0}, {0, 0}, detail::infinity};
    if (second.ring() == nullptr) return detail::closestOf(first, second, distance(a, b));
    const ClosestPoints swapped = detail::closestOf(second, first, distance(a, b));
    return {swapped.onB, swapped.onA, swapped.distance};
}

/// The point of the shape that is nearest to `point`: the point itself if it is inside, or if the shape is empty.
template <ShapeOrPoint S>
Vec2 closestPoint(const S& shape, Vec2 point) {
    const detail::ShapeProxy proxy(shape);
    if (isEmpty(proxy) || overlaps(shape, point)) return point;
    return detail::closestOf(proxy, detail::ShapeProxy(point), detail::infinity).onA;
}

inline Vec2 closestPoint(const Ray& ray, Vec2 point) {
    using detail::widen;
    const double along = dot(widen(point) - widen(ray.origin), widen(ray.dir));
    if (!(along > 0)) return ray.origin;
    return detail::narrow(widen(ray.origin) + widen(ray.dir) * (along / widen(ray.dir).lengthSq()));
}

/// The distance from `point` to the shape's boundary: negative inside, and infinite for an empty polygon.
template <ShapeOrPoint S>
float signedDistance(const S& shape, Vec2 point) {
    if (const Polygon* polygon = detail::kindIf<Polygon>(shape)) {
        if (polygon->points.empty()) return detail::infinity;
        const double toBoundary = detail::offsetToBoundary(polygon->points, detail::widen(point)).length();
        return detail::encloses(polygon->points, detail::widen(point)) ? 0 - detail::narrow(toBoundary)
                                                                       : detail::distanceApart(toBoundary);
    }
    const std::optional<Manifold> manifold = collide(shape, point, detail::infinity);
    return manifold ? 0 - manifold->depth : detail::infinity;
}

}  // namespace flatland
