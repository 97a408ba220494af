// How two convex shapes overlap, and the shortest way to part them.
#pragma once

#include "../kernel/body_pair.hpp"

namespace flatland {
namespace detail {

template <class A, class B>
FLATLAND_INLINE std::optional<Manifold> shapesCollide(const A& a, const B& b, float margin) {
    if constexpr (MayBe<A, Circle> && MayBe<B, Circle>)
        if (const auto circles = bothIf<Circle>(a, b)) return contact(*circles.a, *circles.b, margin);
    if constexpr (MayBe<A, AABB> && MayBe<B, AABB>)
        if (const auto boxes = bothIf<AABB>(a, b)) return boxContact(*boxes.a, *boxes.b, margin);
    if constexpr (MayBe<A, OBB> && MayBe<B, OBB>)
        if (const auto boxes = bothIf<OBB>(a, b)) return boxContact(*boxes.a, *boxes.b, margin);
    if constexpr (MayBe<A, AABB> && MayBe<B, Circle>)
        if (const auto pair = bothIf<AABB, Circle>(a, b)) return boxContact(*pair.a, *pair.b, margin);
    if constexpr (MayBe<A, Circle> && MayBe<B, AABB>)
        if (const auto pair = bothIf<Circle, AABB>(a, b))
            return reversed([&]() FLATLAND_INLINE_LAMBDA { return boxContact(*pair.b, *pair.a, margin); });

    if constexpr (OpenForm<A> || OpenForm<B>) return bodiesCollide(Body(a), Body(b), margin);
    else return withForms(a, b, Contact{}, margin);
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
