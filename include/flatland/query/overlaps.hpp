// Whether two shapes share a point.
#pragma once

#include "../composite/any_pair.hpp"
#include "../convex/closed_forms.hpp"
#include "../shapes/preconditions.hpp"

namespace flatland {

/// Whether the two overlap or touch. One that lies inside the other overlaps it. Either may be concave, or a Vec2.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE bool overlaps(const A& a, const B& b) {
    constexpr bool isTrivial = detail::isTrivialOverlap<A, B>;
    return detail::shapesTouch(detail::checked<isTrivial>(a), detail::checked<isTrivial>(b));
}

}  // namespace flatland
