// What is left of a velocity after a move.
#pragma once

#include "../base/separate_compilation.hpp"
#include "footing.hpp"

#include <cstddef>

namespace flatland {
namespace detail {

inline Span<const SlideContact> contactsOf(const Slide& slide) {
    const int count = clamped(slide.count, 0, static_cast<int>(slide.contacts.size()));
    return {slide.contacts.data(), static_cast<std::size_t>(count)};
}

template <class = void>
Vec2 clippedBy(const Slide& slide, Vec2 velocity) {
    return deflected(velocity, contactsOf(slide), 0, alongSurface);
}
FLATLAND_COMPILED(Vec2 clippedBy(const Slide&, Vec2));

/// Whether a wall or a steep slope stands in the way toward `side`. On the ground, a sloping ceiling does as well.
inline bool stopsRunToward(Vec2 side, Span<const SlideContact> contacts, const Footing& footing, bool hasLanded) {
    bool stops = false;
    for (const SlideContact& contact : contacts) {
        const bool blocks = !footing.isGround(contact.normal) && (hasLanded || !footing.isCeiling(contact.normal));
        stops = stops || (blocks && flatland::dot(side, contact.normal) < -relativeErrorBound);
    }
    return stops;
}

/// Whether there is no way up: it is wedged from above, or between the ground and a ceiling.
inline bool stopsRise(Span<const SlideContact> contacts, const Footing& footing, bool hasLanded) {
    bool stops = deflected(footing.up(), contacts, 0, alongSurface) == Vec2{0, 0};
    for (const SlideContact& contact : contacts) stops = stops || (hasLanded && footing.isCeiling(contact.normal));
    return stops;
}

/// The run and the rise are stopped each by itself. Turning one into the other, as a projection does, would let a game
/// that sets the run anew each step climb any cliff.
template <class = void>
Vec2 clippedBy(const Slide& slide, Vec2 velocity, const Footing& footing) {
    if (!footing.hasUp()) return clippedBy(slide, velocity);
    const Span<const SlideContact> contacts = contactsOf(slide);
    bool hasLanded = slide.ground.has_value();
    for (const SlideContact& contact : contacts) hasLanded = hasLanded || footing.isGround(contact.normal);
    for (const SlideContact& contact : contacts)
        if (!hasLanded && footing.isCeiling(contact.normal) && flatland::dot(velocity, contact.normal) < 0)
            velocity = alongSurface(velocity, contact.normal);

    const Vec2 up = footing.up(), side = footing.sideOf(velocity);
    const float run = flatland::dot(velocity, side), rise = flatland::dot(velocity, up);
    const bool stopsRun = stopsRunToward(side, contacts, footing, hasLanded);
    const bool stopsVertical = rise > 0 ? stopsRise(contacts, footing, hasLanded) : hasLanded;
    if (!stopsRun && !stopsVertical) return velocity;
    // A run that is only the rounding of a fall would have a character creep for ever.
    const bool keepsRun = !stopsRun && run > errorBoundFor(std::abs(rise));
    return withoutNegativeZero(side * (keepsRun ? run : 0) + up * (stopsVertical ? 0 : rise));
}
FLATLAND_COMPILED(Vec2 clippedBy(const Slide&, Vec2, const Footing&));

}  // namespace detail

/// The velocity without the part that pushes into the slide's contacts. It is the nearest one that pushes into none:
/// the same if it leaves them all, and zero in a corner. It knows no up, so on a slope it turns a fall into a slide and
/// a run into a climb.
inline Vec2 clipped(Vec2 velocity, const Slide& slide) { return detail::clippedBy(slide, velocity); }

/// The velocity after a slide, for a mover under gravity: no surface adds upward speed. Ground stops the fall and keeps
/// the run. A wall or a steep slope stops the run and keeps the rise or the fall. A ceiling keeps what runs along it.
inline Vec2 clipped(Vec2 velocity, const Slide& slide, const SlideOptions& options) {
    return detail::clippedBy(slide, velocity, detail::Footing(options));
}

}  // namespace flatland
