// How two convex shapes overlap, and the shortest way to part them.
#pragma once

#include "../kernel/body_pair.hpp"

namespace flatland {

/// The least overlap of two convex shapes, or nothing if they are more than `margin` apart. Shapes that only touch have
/// depth 0, and shapes that are apart a negative one. A Polygon may have any size and either winding; a concave one
/// breaks the precondition, as does a negative margin (release: 0).
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE std::optional<Manifold> collide(const A& a, const B& b, float margin = 0) {
    using detail::bothIf, detail::MayBe;
    FLATLAND_ASSERT(!(margin < 0), "collide was given a negative margin: give zero or more, and test the depth");
    margin = detail::maxOf(margin, 0.0F);
    if constexpr (MayBe<A, AABB> && MayBe<B, AABB>)
        if (const auto boxes = bothIf<AABB>(a, b)) return detail::boxContact(*boxes.a, *boxes.b, margin);
    if constexpr (MayBe<A, OBB> && MayBe<B, OBB>)
        if (const auto boxes = bothIf<OBB>(a, b)) return detail::boxContact(*boxes.a, *boxes.b, margin);

    if constexpr (detail::OpenForm<A> || detail::OpenForm<B>)
        return bodiesCollide(detail::Body(a), detail::Body(b), margin);
    else return detail::withForms(a, b, detail::Contact{}, margin);
}

}  // namespace flatland
