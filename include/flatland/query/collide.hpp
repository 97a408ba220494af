// How two convex shapes overlap, and the shortest way to part them.
#pragma once

#include "../composite/any_pair.hpp"
#include "../convex/closed_forms.hpp"

namespace flatland {
namespace detail {

template <class A, class B>
FLATLAND_INLINE std::optional<Manifold> shapesCollide(const A& a, const B& b, float margin) {
    const auto lowered = [&]() FLATLAND_INLINE_LAMBDA {
        if constexpr (OpenForm<A> || OpenForm<B>) return proxiesCollide(ShapeProxy(a), ShapeProxy(b), margin);
        else return withForms(a, b, Contact{}, margin);
    };
    return inClosedForm<Contact>(a, b, lowered, margin);
}

/// Choosing by kind at run time takes too much code to repeat at every call.
template <class A, class B>
FLATLAND_NOINLINE std::optional<Manifold> anyShapesCollide(const A& a, const B& b, float margin) {
    return shapesCollide(a, b, margin);
}

}  // namespace detail

/// The least overlap of two convex shapes, or nothing if they are more than `margin` apart. Shapes that only touch have
/// depth 0, and shapes that are apart a negative one. A Polygon may have any size and either winding; a concave one
/// breaks the precondition, as does a negative margin (release: 0). On the round side of a tilted shape, the second
/// contact point is taken along the normal from its core, so it may lie a little inside.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE std::optional<Manifold> collide(const A& a, const B& b, float margin = 0) {
    FLATLAND_ASSERT(!(margin < 0), "collide was given a negative margin: give zero or more, and test the depth");
    margin = detail::maxOf(margin, 0.0F);
    if constexpr (detail::OpenForm<A> || detail::OpenForm<B>) return detail::anyShapesCollide(a, b, margin);
    else return detail::shapesCollide(a, b, margin);
}

}  // namespace flatland
