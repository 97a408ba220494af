// Turning a motion or a velocity aside at the surfaces that it meets.
#pragma once

#include "../base/separate_compilation.hpp"
#include "../base/span.hpp"
#include "../math/tolerance.hpp"
#include "slide.hpp"

#include <cstddef>

namespace flatland {
namespace detail {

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

template <class = void>
Vec2 clippedBy(const Slide& slide, Vec2 velocity) {
    const int count = clamped(slide.count, 0, static_cast<int>(slide.contacts.size()));
    return deflected(velocity, {slide.contacts.data(), static_cast<std::size_t>(count)}, 0, alongSurface);
}
FLATLAND_COMPILED(Vec2 clippedBy(const Slide&, Vec2));

}  // namespace detail

/// The nearest velocity that pushes into none of the slide's contacts: the same one if it leaves them all, and zero in
/// a corner. On a slope that turns a fall into a slide, so a character that has `ground` should drop its fall first.
inline Vec2 clipped(Vec2 velocity, const Slide& slide) { return detail::clippedBy(slide, velocity); }

}  // namespace flatland
