// Any one shape, and the concepts that the queries take shapes by.
#pragma once

#include "convex_polygon.hpp"
#include "primitives.hpp"

#include <concepts>
#include <utility>
#include <variant>

namespace flatland {

/// A shape whose kind is chosen at run time.
using Shape = std::variant<Segment, Circle, AABB, OBB, Capsule, ConvexPolygon, Polygon>;

namespace detail {
template <class T, class... Choices>
concept OneOf = (std::same_as<T, Choices> || ...);

/// Of a contiguous range.
template <class Range>
using ItemOf = std::remove_cvref_t<decltype(*std::data(std::declval<const Range&>()))>;
/// Of any range, such as a list or a view.
template <class Range>
using ElementOf = std::remove_cvref_t<decltype(*std::begin(std::declval<Range&>()))>;
}  // namespace detail

/// A Segment, Circle, AABB, OBB, Capsule, ConvexPolygon, Polygon or Shape.
template <class T>
concept AnyShape = detail::OneOf<T, Segment, Circle, AABB, OBB, Capsule, ConvexPolygon, Polygon, Shape>;

/// Any shape, or a Vec2.
template <class T>
concept ShapeOrPoint = AnyShape<T> || std::same_as<T, Vec2>;

/// A vector, array or span of shapes.
template <class R>
concept ShapeRange = requires(const R& range) {
    std::size(range);
    requires ShapeOrPoint<detail::ItemOf<R>>;
};

/// Any shape, a Vec2 or a ShapeRange.
template <class T>
concept ShapeOrRange = ShapeOrPoint<T> || ShapeRange<T>;

}  // namespace flatland
