// Any one shape, and the concepts that the queries take shapes by.
#pragma once

#include "convex_polygon.hpp"
#include "primitives.hpp"

#include <concepts>
#include <variant>

namespace flatland {

using Shape = std::variant<Segment, Circle, AABB, OBB, Capsule, ConvexPolygon, Polygon>;

namespace detail {
template <class T, class... Choices>
concept OneOf = (std::same_as<T, Choices> || ...);
}

/// An alternative of Shape, or Shape itself.
template <class T>
concept AnyShape = detail::OneOf<T, Segment, Circle, AABB, OBB, Capsule, ConvexPolygon, Polygon, Shape>;

template <class T>
concept ShapeOrPoint = AnyShape<T> || std::same_as<T, Vec2>;

/// A vector, array or span of shapes.
template <class R>
concept ShapeRange = requires(const R& range) {
    std::size(range);
    requires ShapeOrPoint<std::remove_cvref_t<decltype(*std::data(range))>>;
};

template <class T>
concept ShapeOrRange = ShapeOrPoint<T> || ShapeRange<T>;

namespace detail {

/// Calls `use` with the shape as its own type. Unlike std::visit it inlines, never throws, and also takes a shape that
/// is not in a variant.
template <class S, class Use>
FLATLAND_INLINE auto withKind(const S& shape, Use&& use) {
    if constexpr (std::same_as<S, Shape>) {
        switch (shape.index()) {
        case 0: return use(*std::get_if<0>(&shape));
        case 1: return use(*std::get_if<1>(&shape));
        case 2: return use(*std::get_if<2>(&shape));
        case 3: return use(*std::get_if<3>(&shape));
        case 4: return use(*std::get_if<4>(&shape));
        case 5: return use(*std::get_if<5>(&shape));
        default: break;
        }
        // A variant that lost its value to an exception is an empty polygon.
        const Polygon* polygon = std::get_if<6>(&shape);
        const Polygon nothing;
        return use(polygon != nullptr ? *polygon : nothing);
    } else {
        return use(shape);
    }
}

/// A Shape that holds `make()`, built where it will lie. Copying a ConvexPolygon that was just written would stall.
template <class Make>
FLATLAND_INLINE auto shapeMadeBy(Make make) {
    using Kind = decltype(make());
    struct InPlace {
        Make& make;
        FLATLAND_INLINE operator Kind() const { return make(); }
    };
    return Shape(std::in_place_type<Kind>, InPlace{make});
}

}  // namespace detail
}  // namespace flatland
