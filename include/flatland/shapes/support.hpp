// How far a shape reaches in a direction.
#pragma once

#include "../math/interval.hpp"
#include "corners.hpp"

namespace flatland {
namespace detail {

/// The earliest of the points that lie furthest along `direction`. The ring must not be empty.
inline Wide furthestAlong(Ring ring, Wide direction) {
    Wide best = wide(ring[0]);
    for (const Vec2 point : ring)
        if (dot(wide(point) - best, direction) > 0) best = wide(point);
    return best;
}

template <class Kind>
Wide wideSupport(const Kind& shape, Wide direction) {
    if constexpr (std::same_as<Kind, Polygon>) {
        return shape.points.empty() ? Wide{0, 0} : furthestAlong(shape.points, direction);
    } else if constexpr (OneOf<Kind, AABB, OBB>) {
        return furthestAlong(corners(shape), direction);
    } else {
        const CornerList list = cornerListOf(shape);
        return furthestAlong(list.ring(), direction) + direction.normalized() * wide(list.radius);
    }
}

}  // namespace detail

/// A point of the shape that lies furthest along `direction`, which may have any length. A zero direction gives some
/// point of the shape, and an empty polygon gives the origin.
template <AnyShape S>
Vec2 support(const S& shape, Vec2 direction) {
    return detail::withKind(
        shape, [&](const auto& kind) { return detail::narrow(detail::wideSupport(kind, detail::wide(direction))); });
}

/// The least and greatest dot(point, axis) over the shape: lengths, if `axis` is a unit vector. An empty polygon's
/// interval overlaps no other.
template <AnyShape S>
Interval project(const S& shape, Vec2 axis) {
    return detail::withKind(shape, [along = detail::wide(axis)]<class Kind>(const Kind& kind) -> Interval {
        if constexpr (std::same_as<Kind, Polygon>)
            if (kind.points.empty()) return {detail::infinity, -detail::infinity};
        return {detail::narrow(dot(detail::wideSupport(kind, -along), along)),
                detail::narrow(dot(detail::wideSupport(kind, along), along))};
    });
}

}  // namespace flatland
