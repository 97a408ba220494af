// Two ways in which a mover with no width gets into a solid while it runs into no one part.
//
//          |  down a seam                from an outline's surface
//     #####v#####                              \   /
//     ##### #####   it only grazes        ######\ /######   it starts on both edges,
//     ##### #####   each tile             #######*-->####   and crosses neither
#pragma once

#include "mover.hpp"

namespace flatland::detail {

/// Whether another part closes the way on the mover's other side, where it comes to a part that it grazes.
template <class Proxy>
FLATLAND_COLD bool isPinched(const Mover<Proxy>& mover, const PartCast& cast, const Solid& solid) {
    const Graze& graze = *cast.graze;
    const double tolerance = widen(cast.tolerance), touching = tolerance * widen(touchingShare);
    const double arrival = maxOf(graze.stretch.from, 0.0), reach = tolerance * widen(cornerReach);
    const float t = narrow(minOf(arrival / mover.heading().length, 1.0));
    const auto pinches = [&](const Part& part) {
        const PartCast other = mover.castAt(part, true);
        if (other.kind == CastOutcome::Kind::hit) {
            // The path may cross the seam at so fine an angle that it runs into the other part only further on.
            return graze.overlap > 0 && graze.stretch.from > 0 &&
                   separationOf(mover.at(t), convexOf(part.shape)).gap <= touching;
        }
        if (!other.graze) return false;
        const Stretch& beside = other.graze->stretch;
        const bool opposite = other.graze->side == -graze.side && !(other.graze->flat && graze.flat);
        const bool there = beside.from <= arrival + reach && arrival <= beside.to + reach;
        const bool ahead = minOf(graze.stretch.to, beside.to) > touching || graze.stretch.from > 0;
        return opposite && there && ahead;
    };
    const Search there{grownBox(mover.path().at(t), narrow(2 * reach))};
    return graze.side != 0 && solid.forEachPart(there, [&](const Part& part) { return stopIf(pinches(part)); }) < 0;
}

/// The hit of a mover that is pinched where its graze of `part` begins.
template <class Proxy>
FLATLAND_COLD PartCast pinchedHit(const Mover<Proxy>& mover, const ConvexProxy& part, const PartCast& cast) {
    const Graze& graze = *cast.graze;
    const Heading& heading = mover.heading();
    const double reach = mover.convex().radius() + part.radius(), tolerance = widen(cast.tolerance);
    const float arrival = narrow(maxOf(graze.stretch.from, 0.0) / heading.length);
    const double rounding = widen(mover.path().roundingAt(clamped(arrival, 0.0F, 1.0F))).length();
    const double travel =
        minOf(entryOf(mover.convex(), part, heading, reach + rounding).distance, graze.stretch.from - rounding);
    // The normal is that of the face which a path just inside the part would meet.
    const Entry front = entryOf(mover.convex(), part, heading, reach, graze.side * (tolerance - graze.overlap));
    const bool meetsFront = front.found() && !graze.flat && graze.stretch.from >= -tolerance;

    const float t = roundedDown(clamped(travel / heading.length, 0.0, 1.0));
    const Vec2 point = nearestOnTarget(part, separationOf(mover.at(t), part));
    const CastHit hit{t, narrow(meetsFront ? front.normal : -heading.way), 1, {point, point}, false};
    return {{CastOutcome::Kind::hit, hit, arrival}, cast.tolerance};
}

/// The hit of a mover that starts on an outline, if it sinks in before `limit`, a fraction of its motion.
template <class Proxy>
FLATLAND_COLD CastOutcome sinkingHit(const Mover<Proxy>& mover, const Solid& outline, float limit, float tolerance) {
    const ConvexProxy& convex = mover.convex();
    const Heading& heading = mover.heading();
    const double touching = widen(tolerance * touchingShare), rounding = widen(mover.path().roundingAt(1)).length();
    const Vec2d middle = convex.middle();
    const Vec2d tip = middle + heading.way * (convex.reach(middle, heading.way) + convex.radius());
    const double length = limit < 1 ? heading.length * widen(limit) - 2 * touching : heading.length + rounding;
    const double distance = distanceToInterior(outline, tip, heading.way, length, touching, false);
    if (!(distance <= length)) return {};

    const Vec2d place = tip + heading.way * distance;
    const EdgesAt edges(outline, place, heading.way, 2 * touching);
    const Capsule front = edges.found ? edges.squarest : Capsule{narrow(place), narrow(place), 0};
    const double travel =
        minOf(distance - rounding, entryOf(convex, front, heading, convex.radius() + rounding).distance);
    return hitAfter(convex, front, heading, travel, distance, edges.entryNormal(heading.way), tolerance);
}

}  // namespace flatland::detail
