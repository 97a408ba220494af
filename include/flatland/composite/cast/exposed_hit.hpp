// What a solid makes of a mover's hit on one of its parts.
#pragma once

#include "../../base/maybe.hpp"
#include "../exposed_corner.hpp"
#include "mover.hpp"

namespace flatland::detail {

enum class Exposure {
    exposed,  // the hit now has a normal of the solid's
    buried,   // other parts are in front of this one
    ghost,    // the mover only slides along a surface that this part is flush with
    late      // it had already passed an exposed face, and the hit is now there
};

/// Whether the hit is at a corner of the part, where other parts may meet it. Away from its ends, a face of the mover
/// leaves no room for them, unless they have no thickness or the mover `mayBeInside` them.
template <class Proxy>
bool isAtCorner(const Mover<Proxy>& mover, const Part& part, const PartCast& cast, bool mayBeInside) {
    if (manhattan(cast.hit.points[1] - cast.hit.points[0]) > 2 * cornerReach * cast.tolerance && cast.hit.count == 2)
        return false;
    const auto hasCornerThere = [&](const ConvexProxy& shape, double tolerances) {
        return shape.hasCornerWithin(widen(cast.hit.points[0]), shape.radius() + tolerances * widen(cast.tolerance));
    };
    const ConvexProxy convex = convexOf(part.shape);
    return hasCornerThere(convex, widen(cornerReach)) &&
           (mayBeInside || convex.size() <= 2 || hasCornerThere(mover.at(cast.hit.t), longestCrack));
}

/// Whether a hit could have a buried normal even if no other ties with it. Where the part is round, or is the corner of
/// an outline and the mover is round, whatever buries it is hit no later.
template <class Proxy>
bool mayBeGhostAlone(const Mover<Proxy>& mover, const Part& part, const PartCast& cast) {
    if (cast.hit.startedInside) return true;
    const double radius = part.isEdge() ? mover.convex().radius() : part.shape.radius();
    return radius <= widen(cast.tolerance) && isAtCorner(mover, part, cast, false);
}

/// A mover that has sunk a hair into one face of a concave corner slips past the end of the other, and meets the corner
/// when it is `depth` behind that face. This moves such a hit back to the face, and is false for any other.
template <class Proxy>
FLATLAND_COLD bool backUpTo(Vec2d normal, Vec2d corner, double depth, const Mover<Proxy>& mover, PartCast& cast) {
    const double approach = -dot(normal, mover.heading().vector), t = widen(cast.hit.t);
    if (!(depth > widen(cast.tolerance * touchingShare) / 2 && depth <= approach * t)) return false;
    const float atFace = narrow(t - depth / approach);
    if (!(separationOf(mover.at(atFace), ConvexProxy(corner)).gap <= widen(cast.tolerance))) return false;
    const double rounding = widen(mover.path().roundingAlong(narrow(normal), cast.hit.t));
    cast.exactT = atFace;
    cast.hit.t = roundedDown(maxOf(t - (depth + rounding) / approach, 0.0));
    cast.hit.normal = withoutNegativeZero(narrow(normal));
    return true;
}

/// The hit must not be one that started inside.
template <class Proxy>
FLATLAND_NOINLINE Exposure exposeHit(const Solid& solid, const Mover<Proxy>& mover, const Part& part, PartCast& cast,
                                     bool mayBeInside) {
    if (!isAtCorner(mover, part, cast, mayBeInside)) return Exposure::exposed;
    const ConvexProxy target = convexOf(part.shape), there = mover.at(cast.hit.t);
    const Heading& heading = mover.heading();
    const double tolerance = widen(cast.tolerance);
    const Vec2d own = widen(cast.hit.normal), touched = widen(cast.hit.points[0]);

    const Vec2d point = cornerNear(target, touched, touched, tolerance * widen(cornerReach));
    Vec2d toViewpoint = there.middle() - point;
    if (toViewpoint.length() <= clearOfCorner * tolerance)
        toViewpoint = viewpointOfPoint(solid, point, mover.convex().middle(), heading.way, tolerance);
    const ExposedCorner corner(solid, point, toViewpoint, tolerance);
    if (corner.admits(own)) return Exposure::exposed;

    // Of the faces that have the part behind them and the mover in front, the one that is most like its own.
    Maybe<Vec2d> best;
    for (const ExposedFace& face : corner.faces()) {
        const double depth = overlapAlong(target, there, face.normal);
        const bool isBehind = target.reach(point, face.normal) + target.radius() <= tolerance;
        if (corner.isConcave() && isBehind && !mayBeInside && backUpTo(face.normal, point, depth, mover, cast))
            return Exposure::late;
        const bool separates = std::abs(depth) <= widen(maxOf(cast.tolerance, mover.toleranceWith(face.member)));
        if (separates && (!best || dot(face.normal - *best, own) > 0)) best = face.normal;
    }
    if (!best) return isNormalAt(solid, point, own, tolerance) ? Exposure::exposed : Exposure::buried;
    if (!(dot(*best, heading.way) < 0)) {
        // A thin mover is on both sides of a face at once, so that proves nothing. So is a flat one that has come up to
        // the face from inside.
        const bool isFromInside = dot(*best, heading.vector) * widen(cast.hit.t) > tolerance &&
                                  overlapAlong(there, there, *best) <= tolerance;
        return isFromInside || mover.isThin(cast.tolerance) ? Exposure::buried : Exposure::ghost;
    }
    cast.hit.normal = withoutNegativeZero(narrow(*best));
    cast.hit.count = 1;
    return Exposure::exposed;
}

}  // namespace flatland::detail
