// The penetration of two convex shapes, and their contact points. The geometry is in the overloads of `contact`, in
// convex/simd/manifold.hpp and, for two boxes or a box and a circle, convex/simd/boxes.hpp.
#pragma once

#include "../composite/any_pair.hpp"
#include "../convex/closed_forms.hpp"
#include "../shapes/preconditions.hpp"
#include "../shapes/results.hpp"

#include <optional>

namespace flatland {

/// The contact normal, penetration depth and points of two convex shapes, unless they are more than `margin` apart. The
/// depth is their least overlap. Shapes that only touch have depth 0, and shapes that are apart a negative one. A
/// Polygon may have any size and either winding; a concave one breaks the precondition, as does a negative margin
/// (release: 0). On the round side of a tilted shape, the second contact point is taken along the normal from its core,
/// so it may lie a little inside.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE std::optional<Manifold> collide(const A& a, const B& b, float margin = 0) {
    FLATLAND_ASSERT(!(margin < 0), "collide was given a negative margin: give zero or more, and test the depth");
    constexpr bool isTrivial = detail::isTrivialPair<A, B>;
    return detail::shapesCollide(detail::checkedConvex<isTrivial>(a), detail::checkedConvex<isTrivial>(b),
                                 detail::maxOf(margin, 0.0F));
}

}  // namespace flatland
