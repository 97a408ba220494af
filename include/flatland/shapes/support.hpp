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

}  // namespace detail

/// A point of the shape that lies furthest along `direction`, which may have any length. A zero direction gives some
/// point of the shape, and an empty polygon gives the origin.
template <AnyShape S>
Vec2 support(const S& shape, Vec2 direction) {
    return detail::withKind(shape, [&](const auto& kind) {
        return detail::narrow(detail::supportInDouble(kind, detail::widen(direction)));
    });
}

/// The least and greatest dot(point, axis) over the shape: lengths, if `axis` is a unit vector. An empty polygon's
/// interval overlaps no other.
template <AnyShape S>
Interval project(const S& shape, Vec2 axis) {
    return detail::withKind(shape, [along = detail::widen(axis)]<class Kind>(const Kind& kind) -> Interval {
        if constexpr (std::same_as<Kind, Polygon>)
            if (kind.points.empty()) return {detail::infinity, -detail::infinity};
        return {detail::narrow(dot(detail::supportInDouble(kind, -along), along)),
                detail::narrow(dot(detail::supportInDouble(kind, along), along))};
    });
}

}  // namespace flatland
