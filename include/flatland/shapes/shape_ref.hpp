// A shape whose kind is known only at run time, and the ways to ask for its kind.
#pragma once

#include "../base/separate_compilation.hpp"
#include "shape.hpp"

#include <cstdint>
#include <utility>

namespace flatland::detail {

/// Each alternative of Shape has its index there, and Vec2 comes after them.
inline constexpr std::uint32_t kindCount = std::variant_size_v<Shape>;
template <class Kind>
inline constexpr std::uint32_t kindIndex = std::same_as<Kind, Segment>         ? 0
                                           : std::same_as<Kind, Circle>        ? 1
                                           : std::same_as<Kind, AABB>          ? 2
                                           : std::same_as<Kind, OBB>           ? 3
                                           : std::same_as<Kind, Capsule>       ? 4
                                           : std::same_as<Kind, ConvexPolygon> ? 5
                                           : std::same_as<Kind, Polygon>       ? 6
                                                                               : kindCount;

/// What a Shape counts as if it has lost its value to an exception.
template <class = void>
FLATLAND_COLD const Polygon& noPolygon() {
    static const Polygon empty;
    return empty;
}

/// Any shape or point, borrowed, so that a query is compiled once for them all.
struct ShapeRef {
    const void* address = nullptr;
    std::uint32_t kind = 0;

    template <ShapeOrPoint S>
    FLATLAND_INLINE ShapeRef(const S& shape) {
        if constexpr (std::same_as<S, Shape>) {
            // The same tree of branches as in withAlternative, so that a compiler can merge the two.
            const std::size_t index = shape.index();
            if (index <= 3) {
                if (index <= 1) *this = index == 1 ? ShapeRef(*std::get_if<1>(&shape)) : *std::get_if<0>(&shape);
                else *this = index == 3 ? ShapeRef(*std::get_if<3>(&shape)) : *std::get_if<2>(&shape);
            } else if (index == 4) *this = *std::get_if<4>(&shape);
            else if (index == 5) *this = *std::get_if<5>(&shape);
            else *this = index == 6 ? *std::get_if<6>(&shape) : noPolygon<S>();
        } else {
            address = &shape;
            kind = kindIndex<S>;
        }
    }

    template <class Kind>
    FLATLAND_INLINE const Kind& as() const {
        return *static_cast<const Kind*>(address);
    }
};
FLATLAND_COMPILED(ShapeRef::ShapeRef(const Shape&));

/// Whether its form is known only at run time. A query on one goes through a ShapeRef.
template <class S>
concept OpenForm = OneOf<S, Shape, Polygon, ShapeRef>;

template <class S, class Kind>
concept MayBe = OneOf<S, Kind, Shape, ShapeRef>;

/// Whether a query is compiled for this very type, in the caller's file. With separate compilation only a trivial one
/// is.
template <class S, bool IsTrivial = false>
concept KeepsItsType = !OpenForm<S> && (isHeaderOnly || (IsTrivial && isOptimised));

/// The shape as a public function hands it on: as itself, or as a ShapeRef.
template <bool IsTrivial = false, class S>
FLATLAND_INLINE decltype(auto) operand(const S& shape) {
    if constexpr (KeepsItsType<S, IsTrivial>) return shape;
    else return ShapeRef(shape);
}

/// The shape if it is a `Kind`, or holds one; else null.
template <class Kind, class S>
FLATLAND_INLINE const Kind* kindIf([[maybe_unused]] const S& shape) {
    if constexpr (std::same_as<S, ShapeRef>)
        return shape.kind == kindIndex<Kind> ? static_cast<const Kind*>(shape.address) : nullptr;
    else if constexpr (std::same_as<S, Shape>) return std::get_if<Kind>(&shape);
    else if constexpr (std::same_as<S, Kind>) return &shape;
    else return nullptr;
}

/// Calls `use` with an alternative of Shape. Among mixed kinds, a tree of branches is quicker than a switch's jump.
template <class Use>
FLATLAND_INLINE auto withAlternative(ShapeRef shape, Use&& use) {
    if (shape.kind <= kindIndex<OBB>) {
        if (shape.kind <= kindIndex<Circle>)
            return shape.kind == kindIndex<Circle> ? use(shape.as<Circle>()) : use(shape.as<Segment>());
        return shape.kind == kindIndex<OBB> ? use(shape.as<OBB>()) : use(shape.as<AABB>());
    }
    if (shape.kind == kindIndex<Capsule>) return use(shape.as<Capsule>());
    return shape.kind == kindIndex<ConvexPolygon> ? use(shape.as<ConvexPolygon>()) : use(shape.as<Polygon>());
}

/// Calls `use` with the shape as its own type. Unlike std::visit it inlines, never throws, and also takes a shape that
/// is not in a variant. A ShapeRef must not be of a Vec2.
template <class S, class Use>
FLATLAND_INLINE auto withKind(const S& shape, Use&& use) {
    if constexpr (OneOf<S, Shape, ShapeRef>) return withAlternative(shape, use);
    else return use(shape);
}

/// The same for a shape or a point.
template <class S, class Use>
FLATLAND_INLINE auto withKindOrPoint(const S& shape, Use&& use) {
    if constexpr (std::same_as<S, ShapeRef>)
        if (shape.kind == kindIndex<Vec2>) return use(shape.template as<Vec2>());
    return withKind(shape, use);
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

}  // namespace flatland::detail
