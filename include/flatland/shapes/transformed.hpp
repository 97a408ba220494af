// Moving, turning, scaling and mirroring shapes. Each function returns a new shape.
#pragma once

#include "validate.hpp"

namespace flatland {
namespace detail {

// Each shape with `move` applied to its points, and its lengths multiplied by `scale`.

template <class Move>
constexpr Segment mapped(const Segment& segment, Move move, float /*scale*/) {
    return {move(segment.a), move(segment.b)};
}
template <class Move>
constexpr Circle mapped(const Circle& circle, Move move, float scale) {
    return {move(circle.center), circle.radius * scale};
}
template <class Move>
constexpr AABB mapped(const AABB& box, Move move, float /*scale*/) {
    return boxFromCorners(move(box.min), move(box.max));
}
template <class Move>
constexpr OBB mapped(const OBB& box, Move move, float scale) {
    return {move(box.center), box.half * scale, box.angle};
}
template <class Move>
constexpr Capsule mapped(const Capsule& capsule, Move move, float scale) {
    return {move(capsule.a), move(capsule.b), capsule.radius * scale};
}
template <class Move>
Polygon mapped(Polygon polygon, Move move, float /*scale*/) {
    for (Vec2& point : polygon.points) point = move(point);
    return polygon;
}
template <class Move>
ConvexPolygon mapped(const ConvexPolygon& polygon, Move move, float scale) {
    std::array<Vec2, ConvexPolygon::maxCorners> points{};
    for (std::size_t i = 0; i < polygon.size(); ++i) points[i] = move(polygon[i]);
    return ConvexAccess::hullOf({points.data(), polygon.size()}, polygon.radius() * scale);
}

/// `angle` plus the axis's own, brought back to within half a turn so that repeated turns lose no precision.
inline float turnedAngle(float angle, Vec2 axis) {
    if (axis == Vec2{1, 0}) return angle;
    const auto [cos, sin] = cosSin(angle);
    const Vec2d turned = widen(axis) * cos + widen(axis).perp() * sin;
    return narrow(arctangent(turned.y, turned.x));
}

inline void expectUnitAxis([[maybe_unused]] Transform transform) {
    FLATLAND_ASSERT(isUnitOrZero(transform.axis) && transform.axis != (Vec2{0, 0}),
                    "the Transform's axis does not have length 1: use Transform::fromAngle, and scaled() for size");
}

}  // namespace detail

constexpr Vec2 translated(Vec2 point, Vec2 by) { return point + by; }
template <std::same_as<Ray> R>
constexpr Ray translated(const R& ray, Vec2 by) {
    return {ray.origin + by, ray.dir};
}

/// Far from the origin, rounding can merge a ConvexPolygon's corners. It stays convex.
template <AnyShape S>
FLATLAND_INLINE S translated(const S& shape, Vec2 by) {
    if constexpr (std::same_as<S, Shape>)
        return detail::withKind(shape, [by](const auto& kind) {
            return detail::shapeMadeBy([&]() FLATLAND_INLINE_LAMBDA { return translated(kind, by); });
        });
    else if constexpr (std::same_as<S, ConvexPolygon>) return detail::ConvexAccess::translated(shape, by);
    else if constexpr (std::same_as<S, AABB>) return {shape.min + by, shape.max + by};
    else {
        const auto move = [by](Vec2 point) { return point + by; };
        return detail::mapped(shape, move, 1);
    }
}

/// Scaled about the origin. A negative factor also turns the shape half round; sizes stay positive.
template <AnyShape S>
S scaled(const S& shape, float factor) {
    const auto move = [factor](Vec2 point) { return point * factor; };
    return detail::withKind(shape, [&](const auto& kind) { return S(detail::mapped(kind, move, std::abs(factor))); });
}

/// With x negated, as for a sprite that faces the other way. A Polygon keeps its points' order, so its winding flips.
template <AnyShape S>
S mirroredX(const S& shape) {
    const auto move = [](Vec2 point) { return Vec2{-point.x, point.y}; };
    return detail::withKind(shape, [&]<class Kind>(const Kind& kind) {
        Kind mirrored = detail::mapped(kind, move, 1);
        if constexpr (std::same_as<Kind, OBB>) mirrored.angle = -mirrored.angle;
        return S(std::move(mirrored));
    });
}

template <std::same_as<Ray> R>
Ray transformed(const R& ray, Transform transform) {
    detail::expectUnitAxis(transform);
    return {transformed(ray.origin, transform), detail::rotated(ray.dir, transform.axis).normalized()};
}

template <std::same_as<OBB> Box>
OBB transformed(const Box& box, Transform transform) {
    detail::expectUnitAxis(transform);
    return {transformed(box.center, transform), box.half, detail::turnedAngle(box.angle, transform.axis)};
}

template <std::same_as<AABB> Box>
OBB transformed(const Box& box, Transform transform) {
    return transformed(OBB{lerp(box.min, box.max, 0.5F), halfSize(box), 0}, transform);
}

FLATLAND_INLINE ConvexPolygon transformed(const ConvexPolygon& polygon, Transform transform) {
    detail::expectUnitAxis(transform);
    return detail::ConvexAccess::transformed(polygon, transform);
}

/// Turned about the origin, then moved. The type stays the same, except that an AABB becomes an OBB.
template <detail::OneOf<Segment, Circle, Capsule, Polygon, Shape> S>
S transformed(const S& shape, Transform transform) {
    if constexpr (std::same_as<S, Shape>) {
        return detail::withKind(shape, [transform](const auto& kind) { return Shape(transformed(kind, transform)); });
    } else {
        detail::expectUnitAxis(transform);
        const auto move = [transform](Vec2 point) { return transformed(point, transform); };
        return detail::mapped(shape, move, 1);
    }
}

}  // namespace flatland
