// Axis-aligned bounds: tight, and rounded outward so that they hold every point of the shape.
#pragma once

#include "corners.hpp"

#include <initializer_list>
#include <span>

namespace flatland {
namespace detail {

/// Width plus height: how large a box is, and how likely a query is to meet it. Unlike area, it tells flat boxes apart.
constexpr float halfPerimeterOf(const AABB& box) { return (box.max.x - box.min.x) + (box.max.y - box.min.y); }

/// `box` is (min.x, min.y, max.x, max.y), and `by` is how far each of those sides moves out.
FLATLAND_INLINE AABB grownBox(Float4 box, Float4 by) {
    const Float4 outward(-1, -1, 1, 1);
    return bitCast<AABB>(flipSign(sumRoundedUp(flipSign(box, outward), by), outward).stored());
}
template <class = void>
FLATLAND_INLINE AABB grownBox(const AABB& box, float by) {
    return grownBox(Float4(box.min, box.max), by);
}
FLATLAND_COMPILED(AABB grownBox(const AABB&, float));

/// Bounds before they are rounded: the sides of a box, and how far each moves out.
struct PaddedBox {
    Float4 sides, padding;
};

FLATLAND_INLINE PaddedBox paddedBoxOf(const Circle& circle) { return {{circle.center, circle.center}, circle.radius}; }

FLATLAND_INLINE PaddedBox paddedBoxOf(const Capsule& capsule) {
    const Float4 ends(capsule.a, capsule.b), swapped = ends.permuted<2, 3, 0, 1>();
    return {shuffled<0, 1, 0, 1>(minOf(ends, swapped), maxOf(ends, swapped)), capsule.radius};
}

FLATLAND_INLINE PaddedBox paddedBoxOf(const ConvexPolygon& polygon) {
    return {extremesOf(ConvexAccess::corners(polygon)), polygon.radius()};
}

/// `errors` is how many times to allow for the error of its corners.
FLATLAND_INLINE PaddedBox paddedBoxOf(const OBB& box, float errors) {
    const Float4 axis = absOf(halfTurnAxes(box.angle, box.angle).axes);
    const Float4 reach = axis * box.half.x + axis.permuted<1, 0, 3, 2>() * box.half.y;
    return {{box.center, box.center}, reach + errors * boxCornerError * (box.half.x + box.half.y)};
}

FLATLAND_INLINE PaddedBox paddedBoxOf(const OBB& box) { return paddedBoxOf(box, box.angle == 0 ? 0.0F : 1.0F); }

template <class Kind>
FLATLAND_INLINE AABB roundedBoundsOf(const Kind& shape) {
    const PaddedBox box = paddedBoxOf(shape);
    return grownBox(box.sides, box.padding);
}
FLATLAND_COMPILED(AABB roundedBoundsOf(const Circle&));
FLATLAND_COMPILED(AABB roundedBoundsOf(const Capsule&));
FLATLAND_COMPILED(AABB roundedBoundsOf(const ConvexPolygon&));
FLATLAND_COMPILED(AABB roundedBoundsOf(const OBB&));

}  // namespace detail

/// The smallest box that holds both boxes. The bounds of an empty polygon, or of no points, change nothing.
constexpr AABB merged(const AABB& a, const AABB& b) {
    return {detail::minOf(a.min, b.min), detail::maxOf(a.max, b.max)};
}

/// The tight axis-aligned bounding box. It is rounded outward. No points, or an empty polygon, give a box that merged
/// ignores.
inline AABB boundsOf(std::span<const Vec2> points) { return detail::boxAround(points); }
inline AABB boundsOf(std::initializer_list<Vec2> points) { return detail::boxAround({points.begin(), points.size()}); }

constexpr AABB boundsOf(Vec2 point) { return {point, point}; }
constexpr AABB boundsOf(const Segment& segment) { return boxFromCorners(segment.a, segment.b); }
constexpr AABB boundsOf(const AABB& box) { return box; }
inline AABB boundsOf(const Polygon& polygon) { return detail::boxAround(polygon.points); }

FLATLAND_INLINE AABB boundsOf(const Circle& circle) { return detail::roundedBoundsOf(circle); }
FLATLAND_INLINE AABB boundsOf(const Capsule& capsule) { return detail::roundedBoundsOf(capsule); }
FLATLAND_INLINE AABB boundsOf(const ConvexPolygon& polygon) { return detail::roundedBoundsOf(polygon); }
FLATLAND_INLINE AABB boundsOf(const OBB& box) { return detail::roundedBoundsOf(box); }

template <std::same_as<Shape> S>
AABB boundsOf(const S& shape) {
    return detail::withKind(shape, [](const auto& kind) { return boundsOf(kind); });
}
FLATLAND_COMPILED(AABB boundsOf(const Shape&));

}  // namespace flatland
