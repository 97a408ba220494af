// Whether two shapes share a point.
#pragma once

#include "../composite/any_pair.hpp"
#include "../convex/closed_forms.hpp"

namespace flatland {
namespace detail {

template <class A, class B>
FLATLAND_INLINE bool shapesTouch(const A& a, const B& b) {
    return inClosedForm<Touches>(a, b, [&]() FLATLAND_INLINE_LAMBDA {
        if constexpr (std::same_as<A, AABB> && std::same_as<B, Vec2>) return shapesTouch(a, AABB{b, b});
        else if constexpr (std::same_as<A, Vec2> && std::same_as<B, AABB>) return shapesTouch(AABB{a, a}, b);
        else if constexpr (OpenForm<A> || OpenForm<B>) return proxiesTouch(ShapeProxy(a), ShapeProxy(b));
        else return withForms(a, b, Touches{});
    });
}

/// Choosing by kind at run time takes too much code to repeat at every call.
template <class A, class B>
FLATLAND_NOINLINE bool anyShapesTouch(const A& a, const B& b) {
    return shapesTouch(a, b);
}

}  // namespace detail

/// Whether the two share a point. Touching counts, and so does lying inside. Either may be concave, or a Vec2.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE bool overlaps(const A& a, const B& b) {
    if constexpr (detail::OpenForm<A> || detail::OpenForm<B>) return detail::anyShapesTouch(a, b);
    else return detail::shapesTouch(a, b);
}

}  // namespace flatland
