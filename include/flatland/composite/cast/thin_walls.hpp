// Keeps a ray's or a point's hit in front of every wall of a solid that has no thickness. In a corner, a place that is
// in front of the wall that was hit may round to one beyond the other.
#pragma once

#include "../../convex/exact/thin_wall.hpp"
#include "../interior.hpp"
#include "../nearest.hpp"

namespace flatland::detail {

/// Whether an outline's edge has the open on both sides near `place`, as a line that is drawn there and back has.
inline bool isThinEdge(const Part& edge, Vec2d place) {
    const double tolerance = widen(toleranceOf(edge.memberBounds()));
    const SolidSides sides(*edge.outline, {widen(edge.edge().a), widen(edge.edge().b)}, place, 2 * tolerance,
                           tolerance);
    return !sides.left && !sides.right;
}

/// Whether a place is on or just beyond some thin wall of the solid, as seen from `start`.
struct IsPastAnyWall {
    const Solid& solid;
    Vec2 start;

    FLATLAND_NOINLINE bool operator()(Vec2 place) const {
        return anyPartNear(solid, boundsOf(place), 0, [&](const Part& part) {
            const ConvexProxy wall = convexOf(part.shape);
            return startsOffThinWall(start, wall) &&
                   isPastWall(wall, start, place, part.toleranceWith(boxFromCorners(start, place))) &&
                   (!part.isEdge() || isThinEdge(part, widen(place)));
        });
    }
};

/// Whether a moving point only clips the tip of a thin wall that is buried in the solid. Rounding may leave such a tip
/// a hair proud of the surface that the point slides along.
inline bool clipsBuriedTip(const Solid& solid, const Part& part, const ConvexProxy& point, const Heading& heading,
                           Vec2d tip, double tolerance) {
    const ConvexProxy wall = convexOf(part.shape);
    const double touching = tolerance * widen(touchingShare);
    if (!isThinWall(wall) || Breadth(point, wall, heading).least() > touching) return false;
    return isDeeperThan(solid, tip + (wall.middle() - tip).normalized() * (clearOfCorner * tolerance), touching);
}

/// A moving point's contact, with both the place where it stops and its `point` in front of every wall.
inline CastContact shortOfWalls(const Solid& solid, const PointPath& path, CastContact contact) {
    const IsPastAnyWall isPast{solid, path.start};
    contact.t = path.timeShortOf(contact.t, isPast);
    if (isPast(contact.point)) contact.point = path.placesAt(contact.t)[0];
    return contact;
}

}  // namespace flatland::detail
