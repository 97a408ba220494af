// Whether two shapes share a point.
#pragma once

#include "../composite/any_pair.hpp"
#include "../convex/closed_forms.hpp"
#include "../shapes/preconditions.hpp"

namespace flatland {

/// Whether the two share a point. Touching counts, and so does lying inside. Either may be concave, or a Vec2.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE bool overlaps(const A& a, const B& b) {
    constexpr bool isTrivial = detail::isTrivialOverlap<A, B>;
    return detail::shapesTouch(detail::checked<isTrivial>(a), detail::checked<isTrivial>(b));
}

}  // namespace flatland
