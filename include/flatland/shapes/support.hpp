// How far a shape reaches in a direction.
#pragma once

#include "../math/interval.hpp"
#include "corners.hpp"

namespace flatland {
namespace detail {

/// The earliest of the points that lie furthest along `direction`. The ring must not be empty.
inline Vec2d furthestAlong(Ring ring, Vec2d direction) {
    Vec2d best = widen(ring[0]);
    for (const Vec2 point : ring)
        if (dot(widen(point) - best, direction) > 0) best = widen(point);
    return best;
}

template <class Kind>
Vec2d supportInDouble(const Kind& shape, Vec2d direction) {
    if constexpr (std::same_as<Kind, Polygon>) {
        return shape.points.empty() ? Vec2d{0, 0} : furthestAlong(shape.points, direction);
    } else if constexpr (OneOf<Kind, AABB, OBB>) {
        return furthestAlong(corners(shape), direction);
    } else {
        const CornerList list = cornerListOf(shape);
        return furthestAlong(list.ring(), direction) + direction.normalized() * widen(list.radius);
    }
}

template <class S>
Vec2 supportOfShape(const S& shape, Vec2 direction) {
    return withKind(shape, [&](const auto& kind) { return narrow(supportInDouble(kind, widen(direction))); });
}
FLATLAND_COMPILED(Vec2 supportOfShape(const ShapeRef&, Vec2));

template <class S>
Interval projectionOfShape(const S& shape, Vec2 axis) {
    return withKind(shape, [along = widen(axis)]<class Kind>(const Kind& kind) -> Interval {
        if constexpr (std::same_as<Kind, Polygon>)
            if (kind.points.empty()) return {infinity, -infinity};
        return {narrow(dot(supportInDouble(kind, -along), along)), narrow(dot(supportInDouble(kind, along), along))};
    });
}
FLATLAND_COMPILED(Interval projectionOfShape(const ShapeRef&, Vec2));

}  // namespace detail

/// The point of the shape that is furthest along `direction`. That may have any length, and a tie gives any one of the
/// points. A zero direction gives some point of the shape, and an empty polygon gives the origin.
template <AnyShape S>
Vec2 support(const S& shape, Vec2 direction) {
    return detail::supportOfShape(detail::operand(shape), direction);
}

/// The shape's projection onto `axis`: the least and greatest `dot(point, axis)`. These are lengths if `axis` is a unit
/// vector. An empty polygon's interval overlaps no other.
template <AnyShape S>
Interval project(const S& shape, Vec2 axis) {
    return detail::projectionOfShape(detail::operand(shape), axis);
}

}  // namespace flatland
