// A ray and an outline: where it crosses an edge, and what it does if it starts on the surface or under it.
#pragma once

#include "../../convex/exact/raycast.hpp"
#include "../interior.hpp"
#include "../nearest.hpp"

namespace flatland::detail {

/// Whether a point is within `band` of an edge. Most are far from its line, which is quick to see.
FLATLAND_INLINE bool isOnEdge(Vec2d point, const Capsule& edge, double band) {
    const Vec2d from = widen(edge.a), along = widen(edge.b) - from;
    const double height = cross(along, point - from);
    return !(height * height > 2 * band * band * along.lengthSq()) && isWithinReach(point, from, widen(edge.b), band);
}

/// Where a ray's line crosses an edge. A corner is on the same side for both its edges, so no ray slips between.
inline Entry crossingOfEdge(const Ray& ray, const Capsule& edge) {
    const Vec2d origin = widen(ray.origin), dir = widen(ray.dir), from = widen(edge.a), to = widen(edge.b);
    const double sideFrom = cross(dir, from - origin), sideTo = cross(dir, to - origin);
    if (!(minOf(sideFrom, sideTo) <= 0 && maxOf(sideFrom, sideTo) >= 0) || dir == Vec2d{0, 0}) return {};
    const Vec2d way = dir.normalized();
    if (sideFrom == sideTo) {
        const Vec2d tip = dot(to - from, way) > 0 ? from : to;
        return {dot(tip - origin, way), -way, tip};
    }
    const Vec2d point = sideTo == 0 ? to : from + (to - from) * (sideFrom / (sideFrom - sideTo));
    return {dot(point - origin, way), outwardNormal(sideFrom > sideTo ? to - from : from - to), point};
}

/// For a ray that starts on the outline. From just under the surface, the first edge that it crosses may be the way
/// out. A spike with no thickness stops it, unless it starts right on that.
inline bool isWayIn(const Ray& ray, const Part& edge, const Entry& crossing, bool startsOnEdge) {
    const Vec2d origin = widen(ray.origin);
    if (!startsOnEdge) return !edge.outline->holds(origin + (crossing.coreB - origin) * (1 - widen(roundoff)));
    const SolidSides sides(edge, crossing.coreB, 2 * surfaceBand(ray, edge.memberBounds()));
    if (!sides.left && !sides.right) return orientation(edge.edge().a, edge.edge().b, ray.origin) != 0;
    return sides.left != sides.right && dot(sides.outward(widen(ray.dir)), widen(ray.dir)) < 0;
}

/// Only a ray with no direction needs to know the way out.
inline RayHit hitFromInside(const Ray& ray, const Solid& outline) {
    if (ray.dir != Vec2{0, 0}) return hitFromInside(ray, Vec2d{0, 0});
    return hitFromInside(ray, nearestPart(outline, ConvexProxy(widen(ray.origin)), boundsOf(ray.origin)).normal);
}

/// The hit of a ray that starts on an outline and runs along it, or sinks in deeper than `band` within `length`.
template <class = void>
FLATLAND_COLD std::optional<RayHit> hitFromSurface(const Ray& ray, const Solid& outline, double length, double band) {
    const Vec2d origin = widen(ray.origin), way = widen(ray.dir).normalized();
    const EdgesAt start(outline, origin, way, band);
    if (way == Vec2d{0, 0} ? outline.holds(origin) : start.runsAlong)
        return RayHit{0, ray.origin, narrow(start.normal), false};
    if (way == Vec2d{0, 0} || !start.found) return std::nullopt;

    // It may go in at once, or where the edge that it was just under ends.
    const double distance = distanceToInterior(outline, origin, way, length, band, false);
    if (!(distance <= length && distance < doubleInfinity)) return std::nullopt;
    if (distance == 0) return RayHit{0, ray.origin, narrow(start.entryNormal(way)), false};
    const Vec2d place = origin + way * distance;
    const EdgesAt edges(outline, place, way, 4 * band);
    const Vec2d toEdge = offsetToSegment(place, widen(edges.squarest.a), widen(edges.squarest.b));
    return RayHit{narrow(distance), narrow(edges.found ? place + toEdge : place), narrow(edges.entryNormal(way)),
                  false};
}

}  // namespace flatland::detail
