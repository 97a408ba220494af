// Turning a motion aside at the surfaces that it meets.
#pragma once

#include "../base/span.hpp"
#include "../math/tolerance.hpp"
#include "slide.hpp"

namespace flatland::detail {

/// The part of `v` that runs along a surface.
constexpr Vec2 alongSurface(Vec2 v, Vec2 normal) { return normal.perp() * flatland::dot(v, normal.perp()); }

/// `wish` if it pushes into none of the contacts. Otherwise the first `turn(wish, normal)`, at a contact that it does
/// push into, that goes no deeper than `slack` into any. If there is none it is wedged, and the answer is zero.
template <class Turn>
Vec2 deflected(Vec2 wish, Span<const SlideContact> contacts, float slack, Turn turn) {
    bool blocked = false;
    for (const SlideContact& contact : contacts) {
        if (!(flatland::dot(wish, contact.normal) < 0)) continue;
        blocked = true;
        const Vec2 turned = turn(wish, contact.normal);
        const float least = -slack - 4 * roundoff * manhattan(turned);
        bool fits = turned != Vec2{0, 0};
        for (const SlideContact& other : contacts) fits = fits && flatland::dot(turned, other.normal) >= least;
        if (fits) return turned;
    }
    return blocked ? Vec2{0, 0} : wish;
}

}  // namespace flatland::detail
