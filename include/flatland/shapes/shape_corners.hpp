// The corners and edges of a Shape, whose kind is known only at run time.
#pragma once

#include "corners.hpp"

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

namespace flatland {
namespace detail {

/// Either a few corners that were worked out, or a Polygon's points: a Ring borrows those, and a vector owns them.
template <class Points>
struct ShapeCorners {
    CornerList few{};
    Points many{};

    std::size_t size() const { return few.count + many.size(); }
    Vec2 operator[](std::size_t i) const { return few.count > 0 ? few.points[i] : many[i]; }
};

struct OwnedCorners : ShapeCorners<std::vector<Vec2>> {
    operator ShapeCorners<Ring>() const { return {few, many}; }
};

template <class Item>
using BorrowingRange = OutlineRange<Item, ShapeCorners<Ring>>;
template <class Item>
using OwningRange = OutlineRange<Item, OwnedCorners, ShapeCorners<Ring>>;

template <class = void>
ShapeCorners<Ring> borrowedCorners(const Shape& shape) {
    return withKind(shape, []<class Kind>(const Kind& kind) -> ShapeCorners<Ring> {
        if constexpr (std::same_as<Kind, Polygon>) {
            return {.many = kind.points};
        } else if constexpr (OneOf<Kind, AABB, OBB>) {
            const std::array<Vec2, 4> p = corners(kind);
            return {.few = {.points = {p[0], p[1], p[2], p[3]}, .count = 4, .radius = 0}};
        } else if constexpr (OneOf<Kind, Segment, ConvexPolygon>) {
            return {.few = cornerListOf(kind)};
        } else {
            return {};
        }
    });
}
FLATLAND_COMPILED(ShapeCorners<Ring> borrowedCorners(const Shape&));

template <std::same_as<Shape> S>
OwnedCorners ownedCorners(S shape) {
    if (Polygon* polygon = std::get_if<Polygon>(&shape)) return {{.many = std::move(polygon->points)}};
    return {{.few = borrowedCorners(shape).few}};
}

}  // namespace detail

/// The shape's corners. They are those of whatever the Shape holds: a Circle and a Capsule have none, and a Segment's
/// are its ends. As with a Polygon's, the range refers to the Shape unless that is a temporary.
template <std::same_as<Shape> S>
detail::BorrowingRange<Vec2> corners(const S& shape) {
    return detail::BorrowingRange<Vec2>(detail::borrowedCorners(shape));
}
/// The shape's edges, where edge i runs from corner i to the next. A Circle and a Capsule have none, and a Segment's
/// run there and back. The range refers to the Shape unless that is a temporary.
template <std::same_as<Shape> S>
detail::BorrowingRange<Segment> edges(const S& shape) {
    return detail::BorrowingRange<Segment>(detail::borrowedCorners(shape));
}
template <detail::OneOf<Shape, const Shape> S>
detail::OwningRange<Vec2> corners(S&& shape) {
    return detail::OwningRange<Vec2>(detail::ownedCorners(std::forward<S>(shape)));
}
template <detail::OneOf<Shape, const Shape> S>
detail::OwningRange<Segment> edges(S&& shape) {
    return detail::OwningRange<Segment>(detail::ownedCorners(std::forward<S>(shape)));
}

}  // namespace flatland
