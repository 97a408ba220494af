// A cast that does not catch on slivers. Where a corner meets the very end of a face, as at a seam or at the tip of a
// ramp, rounding decides which face is hit. A step aside of about the tolerance shows the one that is really in the
// way.
#pragma once

#include "obstacles.hpp"

namespace flatland::detail {

/// Whether `other` is past one of the contacts, and not just a little further round the same curve.
inline bool isPastAny(const Impact& other, const Impact& impact) {
    bool pastAny = false;
    for (const SlideContact& contact : impact.contacts.all()) {
        bool past = true;
        for (const SlideContact& next : other.contacts.all())
            past = past && flatland::dot(next.normal, contact.normal) < 0.97F;
        pastAny = pastAny || past;
    }
    return pastAny && !other.startedInside;
}

/// The length of a step along the surface that could clear the contact. Zero if it is at neither an edge of the mover
/// nor a corner of the target.
inline float sidestepFor(const ShapeProxy& mover, Vec2 motion, float t, const SlideContact& contact,
                         const ShapeProxy& target) {
    const double step = 2 * widen(Path{mover.bounds(), motion}.toleranceWith(target.bounds()));
    const ConvexProxy core = convexOf(mover).shifted(widen(motion * t)), other = convexOf(target);
    const Vec2d point = widen(contact.point), along = widen(contact.normal.perp());
    const bool atEnd = minOf(core.reach(point, along), core.reach(point, -along)) + core.radius() < step;
    return atEnd || other.hasCornerWithin(point, step) ? narrow(step) : 0;
}

/// Obstacles::cast of `place(from)`, after a sidestep if one helps.
template <class Place>
Impact castPastSlivers(const Obstacles<>& obstacles, const Place& place, Vec2 from, Vec2 motion, bool leaving = false) {
    const Impact impact = obstacles.cast(place(from), motion, leaving);
    if (impact.startedInside) return impact;
    for (const SlideContact& contact : impact.contacts.all()) {
        if (obstacles.footing().isGround(contact.normal)) continue;
        float step = 0;
        obstacles.withProxy(contact.id, [&](const ShapeProxy& target) {
            step = sidestepFor(ShapeProxy(place(from)), motion, impact.t, contact, target);
        });
        if (step == 0) continue;

        // How far the mover gets, up to an impact and sliding on. Zero if the slide is stopped at once, as in a wedge.
        const auto headway = [&](const Impact& first) {
            const Vec2 rest = deflected(motion * (1 - first.t), first.contacts.all(), 0, alongSurface);
            const Impact second = obstacles.cast(place(from + first.sidestep + motion * first.t), rest, leaving);
            bool stopped = rest == Vec2{0, 0} && !first.contacts.empty();
            for (const SlideContact& next : second.contacts.all())
                stopped = stopped || -flatland::dot(rest, next.normal) * second.t < 2 * step;
            return stopped ? 0 : flatland::dot(motion * first.t + rest, motion.normalized());
        };
        for (const Vec2 aside : {contact.normal.perp() * step, contact.normal.perp() * -step}) {
            Impact other = obstacles.cast(place(from + aside), motion, leaving);
            other.sidestep = aside;
            if (isPastAny(other, impact) && headway(other) > 1.01F * headway(impact) &&
                obstacles.cast(place(from), aside, leaving).contacts.empty())
                return other;
        }
    }
    return impact;
}

}  // namespace flatland::detail
