// How two convex shapes overlap, and the shortest way to part them.
#pragma once

#include "../kernel/ring_pair.hpp"

namespace flatland {
namespace detail {

/// The manifold of A and B, from the kernel for B and A.
template <class A, class B>
FLATLAND_INLINE std::optional<Manifold> contactInReverse(const A& a, const B& b, float margin) {
    std::optional<Manifold> manifold = contact(b, a, margin);
    if (manifold) {
        manifold->normal = Vec2{0, 0} - manifold->normal;
        for (ContactPoint& end : manifold->points) end.feature = std::rotl(end.feature, 16);
    }
    return manifold;
}

template <class A, class B>
FLATLAND_INLINE std::optional<Manifold> formsCollide(const A& a, const B& b, float margin) {
    return withForms(
        a, b, [margin]<class First, class Second>(const First& first, const Second& second) FLATLAND_INLINE_LAMBDA {
            if constexpr (rankOf<First> >= rankOf<Second>) return contact(first, second, margin);
            else return contactInReverse(first, second, margin);
        });
}

FLATLAND_NOINLINE std::optional<Manifold> bodiesCollide(const Body& a, const Body& b, float margin) {
    return formsCollide(a, b, margin);
}

}  // namespace detail

/// The least overlap of two convex shapes, or nothing if they are more than `margin` apart. Shapes that only touch have
/// depth 0, and shapes that are apart a negative one. A Polygon may have any size and either winding; a concave one
/// breaks the precondition, as does a negative margin (release: 0).
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE std::optional<Manifold> collide(const A& a, const B& b, float margin = 0) {
    using namespace detail;
    FLATLAND_ASSERT(!(margin < 0), "collide was given a negative margin: give zero or more, and test the depth");
    margin = maxOf(margin, 0.0F);
    if constexpr (MayBe<A, AABB> && MayBe<B, AABB>)
        if (const auto boxes = bothIf<AABB>(a, b)) return boxContact(*boxes.a, *boxes.b, margin);
    if constexpr (MayBe<A, OBB> && MayBe<B, OBB>)
        if (const auto boxes = bothIf<OBB>(a, b)) return boxContact(*boxes.a, *boxes.b, margin);

    if constexpr (OpenForm<A> || OpenForm<B>) return bodiesCollide(Body(a), Body(b), margin);
    else return formsCollide(a, b, margin);
}

}  // namespace flatland
