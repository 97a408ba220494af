// Whether one shape lies wholly in another.
#pragma once

#include "../composite/ring/containment.hpp"
#include "overlaps.hpp"

namespace flatland {

/// Whether `b` lies wholly inside `a`. It may reach the boundary. Either may be concave, or a Vec2. Nothing contains an
/// empty polygon, as nothing touches it.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
bool contains(const A& a, const B& b) {
    if constexpr (std::same_as<B, Vec2>) {
        return overlaps(a, b);
    } else {
        if (const AABB* box = detail::kindIf<AABB>(a)) {
            const AABB bounds = boundsOf(b);
            return box->min.x <= bounds.min.x && box->min.y <= bounds.min.y && bounds.max.x <= box->max.x &&
                   bounds.max.y <= box->max.y && bounds.min.x <= bounds.max.x;
        }
        return detail::shapeHolds(detail::checked(a), detail::checked(b));
    }
}

}  // namespace flatland
