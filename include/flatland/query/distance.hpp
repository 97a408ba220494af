// How far apart two shapes are, and where.
#pragma once

#include "collide.hpp"
#include "overlaps.hpp"

namespace flatland {
namespace detail {

/// A point that a ring shares with a body that it touches.
template <AnyBody B>
Wide sharedPoint(Ring ring, const B& body) {
    const Ring* other = body.ring();
    const Wide ofBody = other != nullptr ? wide((*other)[0]) : coreOf(body).corner(0);
    if (encloses(ring, ofBody)) return ofBody;
    if (other == nullptr) {
        const Core core = coreOf(body);
        for (std::size_t i = 0; i < ring.size(); ++i)
            if (bodiesTouch(B(edgeOf(ring, i)), body)) return sharedPoint(Core(edgeOf(ring, i)), core);
        return ofBody;
    }
    Wide shared = wide(ring[0]);  // if no edges meet, the ring is inside
    NearEdges::forEach(ring, *other, 0, [&shared](const Capsule& first, const Capsule& second) {
        if (!segmentsMeet(first.a, first.b, second.a, second.b)) return 0.0;
        shared = sharedPoint(Core(first), Core(second));
        return -1.0;
    });
    return shared;
}

/// Neither may be empty. If either is a ring, the first must be.
template <AnyBody B>
ClosestPoints closestOf(const B& a, const B& b, float distance) {
    const Ring* ring = a.ring();
    if (distance == 0) {
        const Vec2 shared = narrow(ring != nullptr ? sharedPoint(*ring, b) : sharedPoint(coreOf(a), coreOf(b)));
        return {shared, shared, 0};
    }
    const Separation separation = ring != nullptr ? nearestEdge(*ring, b) : separationOf(coreOf(a), coreOf(b));
    return {narrow(separation.coreA + separation.normal * a.radius()),
            narrow(separation.coreB - separation.normal * b.radius()), distance};
}

}  // namespace detail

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
        return detail::bodiesGap(detail::Body(a), detail::Body(b));
    else return detail::withForms(a, b, detail::GapBetween{});
}

/// The nearest point of each, and their distance. For shapes that overlap, both are one point that lies in both. With
/// an empty polygon, both are the origin.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
ClosestPoints closestPoints(const A& a, const B& b) {
    const detail::Body first(a), second(b);
    if (isEmpty(first) || isEmpty(second)) return {{0, 0}, {0, 0}, detail::infinity};
    if (second.ring() == nullptr) return detail::closestOf(first, second, distance(a, b));
    const ClosestPoints swapped = detail::closestOf(second, first, distance(a, b));
    return {swapped.onB, swapped.onA, swapped.distance};
}

/// The point of the shape that is nearest to `point`: the point itself if it is inside, or if the shape is empty.
template <ShapeOrPoint S>
Vec2 closestPoint(const S& shape, Vec2 point) {
    const detail::Body body(shape);
    if (isEmpty(body) || overlaps(shape, point)) return point;
    return detail::closestOf(body, detail::Body(point), detail::infinity).onA;
}

inline Vec2 closestPoint(const Ray& ray, Vec2 point) {
    using detail::wide;
    const double along = dot(wide(point) - wide(ray.origin), wide(ray.dir));
    if (!(along > 0)) return ray.origin;
    return detail::narrow(wide(ray.origin) + wide(ray.dir) * (along / wide(ray.dir).lengthSq()));
}

/// The distance from `point` to the shape's boundary: negative inside, and infinite for an empty polygon.
template <ShapeOrPoint S>
float signedDistance(const S& shape, Vec2 point) {
    if (const Polygon* polygon = detail::kindIf<Polygon>(shape)) {
        if (polygon->points.empty()) return detail::infinity;
        const double toBoundary = detail::offsetToBoundary(polygon->points, detail::wide(point)).length();
        return detail::encloses(polygon->points, detail::wide(point)) ? 0 - detail::narrow(toBoundary)
                                                                      : detail::distanceApart(toBoundary);
    }
    const std::optional<Manifold> manifold = collide(shape, point, detail::infinity);
    return manifold ? 0 - manifold->depth : detail::infinity;
}

}  // namespace flatland
