// The penetration of two convex shapes, and their contact points. The geometry is in the overloads of `contact`, in
// convex/simd/manifold.hpp and, for two boxes or a box and a circle, convex/simd/boxes.hpp.
#pragma once

#include "../composite/any_pair.hpp"
#include "../convex/closed_forms.hpp"
#include "../convex/dispatch.hpp"
#include "../convex/forms.hpp"
#include "../convex/results.hpp"
#include "../convex/shape_proxy.hpp"

#include <optional>

namespace flatland {

/// The least overlap of two convex shapes, or nothing if they are more than `margin` apart. Shapes that only touch have
/// depth 0, and shapes that are apart a negative one. A Polygon may have any size and either winding; a concave one
/// breaks the precondition, as does a negative margin (release: 0). On the round side of a tilted shape, the second
/// contact point is taken along the normal from its core, so it may lie a little inside.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE std::optional<Manifold> collide(const A& a, const B& b, float margin = 0) {
    FLATLAND_ASSERT(!(margin < 0), "collide was given a negative margin: give zero or more, and test the depth");
    margin = detail::maxOf(margin, 0.0F);
    if constexpr (detail::OpenForm<A> || detail::OpenForm<B>) {
        return detail::anyShapesCollide(a, b, margin);
    } else {
        const auto lowered = [&]()
                                 FLATLAND_INLINE_LAMBDA { return detail::withForms(a, b, detail::Contact{}, margin); };
        return detail::inClosedForm<detail::Contact>(a, b, lowered, margin);
    }
}

}  // namespace flatland
