// Moving, turning, scaling and mirroring shapes. Each function returns a new shape.
#pragma once

#include "preconditions.hpp"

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
    for (std::size_t i = 0; i < polygon.size(); ++i) points[i] = move(ConvexAccess::corner(polygon, i));
    return ConvexAccess::hullOf({points.data(), polygon.size()}, polygon.radius() * scale);
}

/// `angle` plus the axis's own, brought back to within half a turn so that repeated turns lose no precision.
inline float turnedAngle(float angle, Vec2 axis) {
    if (axis == Vec2{1, 0}) return angle;
    const auto [cos, sin] = cosSin(angle);
    const Vec2d turned = widen(axis) * cos + widen(axis).perp() * sin;
    return narrow(arctangent(turned.y, turned.x));
}

/// In lanes, so that both corners round alike. If only one sum were fused with the caller's `motion * t`, a box with no
/// height could come out inside out. An unoptimised build fuses nothing, and lanes are slow there.
FLATLAND_INLINE AABB translatedBox(const AABB& box, Vec2 by) {
    if constexpr (isOptimised) return bitCast<AABB>((Float4(box.min, box.max) + Float4(by, by)).stored());
    else return {box.min + by, box.max + by};
}

template <class Kind>
FLATLAND_INLINE Kind translatedKind(const Kind& shape, Vec2 by) {
    if constexpr (std::same_as<Kind, ConvexPolygon>) return ConvexAccess::translated(shape, by);
    else if constexpr (std::same_as<Kind, AABB>) return translatedBox(shape, by);
    else {
        const auto move = [by](Vec2 point) { return point + by; };
        return mapped(shape, move, 1);
    }
}
FLATLAND_COMPILED(ConvexPolygon translatedKind(const ConvexPolygon&, Vec2));
FLATLAND_COMPILED(Polygon translatedKind(const Polygon&, Vec2));

/// Inline, so that its choice of kind merges with the next one: a World is often set to what it returns.
template <std::same_as<Shape> S>
FLATLAND_INLINE S translatedShape(const S& shape, Vec2 by) {
    return withKind(shape, [by](const auto& kind) {
        return shapeMadeBy([&]() FLATLAND_INLINE_LAMBDA { return translatedKind(kind, by); });
    });
}
FLATLAND_COMPILED(Shape translatedShape(const Shape&, Vec2));

template <class Kind>
using Transformed = std::conditional_t<std::same_as<Kind, AABB>, OBB, Kind>;

template <class Kind>
FLATLAND_INLINE Transformed<Kind> transformedKind(const Kind& shape, Transform transform) {
    const auto move = [transform](Vec2 point) { return transformed(point, transform); };
    if constexpr (std::same_as<Kind, ConvexPolygon>) return ConvexAccess::transformed(shape, transform);
    else if constexpr (std::same_as<Kind, OBB>)
        return {move(shape.center), shape.half, turnedAngle(shape.angle, transform.axis)};
    else if constexpr (std::same_as<Kind, AABB>)
        return {move(lerp(shape.min, shape.max, 0.5F)), halfSize(shape), turnedAngle(0, transform.axis)};
    else return mapped(shape, move, 1);
}
FLATLAND_COMPILED(OBB transformedKind(const AABB&, Transform));
FLATLAND_COMPILED(OBB transformedKind(const OBB&, Transform));
FLATLAND_COMPILED(ConvexPolygon transformedKind(const ConvexPolygon&, Transform));
FLATLAND_COMPILED(Polygon transformedKind(const Polygon&, Transform));

template <std::same_as<Shape> S>
S transformedShape(const S& shape, Transform transform) {
    return withKind(shape, [transform](const auto& kind) { return S(transformedKind(kind, transform)); });
}
FLATLAND_COMPILED(Shape transformedShape(const Shape&, Transform));

}  // namespace detail

/// A copy moved by the vector `by`.
constexpr Vec2 translated(Vec2 point, Vec2 by) { return point + by; }
template <std::same_as<Ray> R>
constexpr Ray translated(const R& ray, Vec2 by) {
    return {ray.origin + by, ray.dir};
}

/// A copy moved by the vector `by`. Far from the origin, rounding can merge a ConvexPolygon's corners. It stays convex.
template <AnyShape S>
FLATLAND_INLINE S translated(const S& shape, Vec2 by) {
    if constexpr (std::same_as<S, Shape>) return detail::translatedShape(shape, by);
    else return detail::translatedKind(shape, by);
}

/// A copy scaled about the origin. A negative factor also turns the shape half round; sizes stay positive.
template <AnyShape S>
S scaled(const S& shape, float factor) {
    const auto move = [factor](Vec2 point) { return point * factor; };
    return detail::withKind(shape, [&](const auto& kind) { return S(detail::mapped(kind, move, std::abs(factor))); });
}
FLATLAND_COMPILED(ConvexPolygon scaled(const ConvexPolygon&, float));
FLATLAND_COMPILED(Polygon scaled(const Polygon&, float));
FLATLAND_COMPILED(Shape scaled(const Shape&, float));

/// A copy with x negated, as for a sprite that faces the other way. A Polygon keeps its points' order, so its winding
/// flips.
template <AnyShape S>
S mirroredX(const S& shape) {
    const auto move = [](Vec2 point) { return Vec2{-point.x, point.y}; };
    return detail::withKind(shape, [&]<class Kind>(const Kind& kind) {
        Kind mirrored = detail::mapped(kind, move, 1);
        if constexpr (std::same_as<Kind, OBB>) mirrored.angle = -mirrored.angle;
        return S(std::move(mirrored));
    });
}
FLATLAND_COMPILED(ConvexPolygon mirroredX(const ConvexPolygon&));
FLATLAND_COMPILED(Polygon mirroredX(const Polygon&));
FLATLAND_COMPILED(Shape mirroredX(const Shape&));

/// A copy rotated about the origin, then moved.
template <std::same_as<Ray> R>
Ray transformed(const R& ray, Transform transform) {
    detail::expectUnitAxis(transform);
    return {transformed(ray.origin, transform), detail::rotated(ray.dir, transform.axis).normalized()};
}

template <detail::OneOf<AABB, OBB> Box>
OBB transformed(const Box& box, Transform transform) {
    detail::expectUnitAxis(transform);
    return detail::transformedKind(box, transform);
}

FLATLAND_INLINE ConvexPolygon transformed(const ConvexPolygon& polygon, Transform transform) {
    detail::expectUnitAxis(transform);
    return detail::transformedKind(polygon, transform);
}

/// A copy rotated about the origin, then moved. The type stays the same, except that an AABB becomes an OBB.
template <detail::OneOf<Segment, Circle, Capsule, Polygon, Shape> S>
S transformed(const S& shape, Transform transform) {
    detail::expectUnitAxis(transform);
    if constexpr (std::same_as<S, Shape>) return detail::transformedShape(shape, transform);
    else return detail::transformedKind(shape, transform);
}

}  // namespace flatland
