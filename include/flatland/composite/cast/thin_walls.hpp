// Keeps a ray's or a point's hit in front of every wall of a solid that has no thickness. In a corner, a place that is
// in front of the wall that was hit may round to one beyond the other.
#pragma once

#include "../../convex/exact/thin_wall.hpp"
#include "../interior.hpp"
#include "../nearest.hpp"

namespace flatland::detail {

/// Whether an outline's edge has the open on both sides near `place`, as a line that is drawn there and back has.
FLATLAND_COLD bool isThinEdge(const Part& edge, Vec2d place) {
    const double tolerance = widen(toleranceOf(edge.memberBounds()));
    const SolidSides sides(*edge.outline, {widen(edge.edge().a), widen(edge.edge().b)}, place, 2 * tolerance,
                           tolerance);
    return !sides.left && !sides.right;
}

/// The thin walls of a solid, as seen from where a ray or a point starts.
template <class = void>
class ThinWalls {
public:
    /// The solid is borrowed.
    ThinWalls(const Solid& solid, Vec2 start) : solid_(solid), start_(start) {}

    /// Whether a place is on one, or just beyond it.
    FLATLAND_NOINLINE bool isPast(Vec2 place) {
        bool isPastAny = false;
        forEachPartNear(solid_, boundsOf(place), 0, [&](const Part& part) {
            const ConvexProxy wall = convexOf(part.shape);
            if ((isPastAny && !(part.member < id_.member)) || !startsOffThinWall(start_, wall) ||
                !isPastWall(wall, start_, place, cornerReach * part.toleranceWith(boxFromCorners(start_, place))) ||
                (part.isEdge() && !isThinEdge(part, widen(place))))
                return;
            isPastAny = true;
            id_ = part.id();
            normal_ = withoutNegativeZero(narrow(normalToward(wall, widen(start_))));
        });
        return isPastAny;
    }

    /// Of the wall that a place was last found to be past. A path that hugs a wall may have to stop well short of what
    /// it would have hit, and then this wall is what it hits.
    PartId id() const { return id_; }
    Vec2 normal() const { return normal_; }

private:
    const Solid& solid_;
    Vec2 start_;
    PartId id_;
    Vec2 normal_{0, 0};
};

/// A moving point's contact, with both the place where it stops and its `point` in front of every wall.
template <class = void>
CastContact shortOfWalls(const Solid& solid, const PointPath& path, CastContact contact) {
    ThinWalls walls(solid, path.start);
    const auto isPast = [&walls](Vec2 place) { return walls.isPast(place); };
    const float t = path.timeShortOf(contact.t, isPast);
    const Vec2 place = path.placesAt(t)[0];
    if (path.isFarBetween(t, contact.t)) return {t, walls.id().target(), place, walls.normal(), false};
    return {t, contact.id, isPast(contact.point) ? place : contact.point, contact.normal, contact.startedInside};
}

/// Whether a moving point only clips the tip of a thin wall that is buried in the solid. Rounding may leave such a tip
/// a hair proud of the surface that the point slides along.
FLATLAND_COLD bool clipsBuriedTip(const Solid& solid, const Part& part, const ConvexProxy& point,
                                  const Heading& heading, Vec2d tip, double tolerance) {
    const ConvexProxy wall = convexOf(part.shape);
    if (!isThinWall(wall) || Breadth(point, wall, heading).least() > tolerance * widen(touchingShare)) return false;
    const Vec2d inward = (wall.middle() - tip).normalized() * tolerance;
    const Vec2d within = tip + inward * clearOfCorner, aside = inward.perp() * widen(cornerReach);
    return solid.holds(within + aside) && solid.holds(within - aside);
}

}  // namespace flatland::detail
