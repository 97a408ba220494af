// Rays on the exact path: for collapsed targets, and rays that start at or under the surface.
//   1. Find the gap from the ray's origin to the target. Deeper than the surface band, the ray starts inside.
//   2. Within the band, a ray that heads out of the target misses it.
//   3. Otherwise the ray is a moving point, and entryOf finds the hit.
// A wall with no thickness has no band: a ray that starts off it, however near, has a side to stay on (thin_wall.hpp).
#pragma once

#include "../../math/tolerance.hpp"
#include "../../shapes/bounds.hpp"
#include "../../shapes/results.hpp"
#include "../forms.hpp"
#include "convex_proxy.hpp"
#include "entry.hpp"
#include "minkowski_difference.hpp"
#include "separation.hpp"
#include "thin_wall.hpp"

#include <optional>

namespace flatland::detail {

/// A ray that starts this near to the target's surface starts on it. The ray's length plays no part, so that a generous
/// maxDistance does not blur what is at hand.
inline double surfaceBand(const Ray& ray, const AABB& target) {
    return widen(touchingShare * toleranceOf(merged(target, boundsOf(ray.origin))));
}

/// The hit, unless it is past the end. One at the very end counts, even if rounding has put it a hair beyond.
FLATLAND_INLINE std::optional<RayHit> hitWithin(float maxDistance, float t, Vec2 point, Vec2 normal) {
    std::optional<RayHit> hit;
    if (t * (1 - rayEndSlack) <= maxDistance) {
        hit.emplace();
        hit->t = minOf(t, maxDistance);
        hit->point = point;
        hit->normal = normal;
    }
    return hit;
}

/// The normal is the ray's direction reversed, or `outward` if it has none.
inline RayHit hitFromInside(const Ray& ray, Vec2d outward) {
    return {0, ray.origin, ray.dir == Vec2{0, 0} ? narrow(outward) : Vec2{0, 0} - ray.dir, true};
}

/// For a ray that starts on the surface: whether it parts from the target at once.
inline bool leavesSurface(const ConvexProxy& origin, const ConvexProxy& target, const Heading& heading, Vec2d normal,
                          double band) {
    const auto headsOut = [&](Vec2d outward) { return dot(outward, heading.way) > widen(relativeErrorBound); };
    bool leaves = headsOut(normal);
    // Another face may be as near: at a corner, or on the far side of a thin wall that the ray starts right on.
    forEachDifferenceEdge(origin, target, [&](const DifferenceEdge& edge) {
        const Vec2d outward = edge.normal();
        leaves = leaves || (headsOut(outward) && dot(outward, edge.from()) + target.radius() <= band);
    });
    return leaves || (Breadth(origin, target, heading).least() <= band &&
                      stretchBeside(origin, target, heading, band).to <= band);
}

/// The hit, with a point that is past nothing: a hair off the surface if that will do, and else back along the ray.
FLATLAND_COLD RayHit shortOfWalls(const Ray& ray, RayHit hit, PointPath::IsPast isPast) {
    if (!isPast(hit.point)) return hit;
    hit.point = inFrontOf(widen(hit.point), widen(hit.normal), widen(hit.t));
    if (!isPast(hit.point)) return hit;

    const PointPath path{ray.origin, ray.dir};
    const float t = path.timeShortOf(hit.t, isPast);
    hit.point = path.placesAt(t)[0];
    if (path.isFarBetween(t, hit.t)) hit.t = t;
    return hit;
}

/// For a ray that starts off the wall. The hit's point is a hair in front of it, so that a ray from there is off it
/// too.
FLATLAND_COLD std::optional<RayHit> raycastThinWall(const Ray& ray, const ConvexProxy& wall, const AABB& bounds,
                                                    float maxDistance) {
    const PointPath path{ray.origin, ray.dir};
    const float tolerance = toleranceOf(merged(bounds, boundsOf(ray.origin)));
    const auto isPast = [&](Vec2 place) { return isPastWall(wall, ray.origin, place, tolerance); };
    const Entry entry = entryAhead(ConvexProxy(widen(ray.origin)), wall, Heading(ray.dir));
    const Vec2d onWall = entry.coreB + entry.normal * wall.radius();

    std::optional<RayHit> hit;
    if (entry.found())
        hit = hitWithin(maxDistance, narrow(entry.distance),
                        inFrontOf(onWall, entry.normal, widen(halfPerimeterOf(bounds))), narrow(entry.normal));
    if (!hit && isFinite(maxDistance) && path.endsPast(maxDistance, isPast)) {
        const float t = minOf(narrow(travelToRoundedEnd(path, maxDistance, wall)), maxDistance);
        hit = {t, path.placesAt(t)[0], narrow(normalToward(wall, widen(ray.origin))), false};
    }
    if (!hit) return hit;

    const double room = roomAtCorner(wall, widen(hit->point), tolerance);
    if (room > 0) hit->point = path.placesAt(narrow(maxOf(widen(hit->t) - room, 0.0)))[0];
    return shortOfWalls(ray, *hit, isPast);
}

FLATLAND_NOINLINE std::optional<RayHit> raycastExactly(const Ray& ray, const ConvexProxy& target, const AABB& bounds,
                                                       float maxDistance) {
    if (startsOffThinWall(ray.origin, target)) return raycastThinWall(ray, target, bounds, maxDistance);
    const ConvexProxy origin(widen(ray.origin));
    const Heading heading(ray.dir);
    const double band = surfaceBand(ray, bounds);
    const Separation start = separationOf(origin, target);
    if (start.gap < -band) return hitFromInside(ray, -start.normal);
    if (heading.length == 0) {
        if (start.gap > 0) return std::nullopt;
        return RayHit{0, ray.origin, narrow(-start.normal), false};
    }
    if (start.gap <= band) {
        if (leavesSurface(origin, target, heading, -start.normal, band)) return std::nullopt;
        if (start.gap <= 0) return RayHit{0, ray.origin, narrow(-start.normal), false};
    }
    const Entry entry = entryOf(origin, target, heading, target.radius());
    if (!entry.found() || entry.distance < -band) return std::nullopt;
    return hitWithin(maxDistance, narrow(maxOf(entry.distance, 0.0)),
                     narrow(entry.coreB + entry.normal * target.radius()), narrow(entry.normal));
}

template <class Form>
FLATLAND_NOINLINE std::optional<RayHit> raycastFormExactly(const Ray& ray, const Form& form, float maxDistance) {
    return raycastExactly(ray, form, boxAround(form), maxDistance);
}

inline bool isOnRay(Vec2 point, const Ray& ray) {
    const Vec2d offset = widen(point) - widen(ray.origin);
    if (ray.dir == Vec2{0, 0}) return point == ray.origin;
    return exactCross({0, 0}, widen(ray.dir), widen(ray.origin), widen(point)) == 0 && dot(widen(ray.dir), offset) >= 0;
}

}  // namespace flatland::detail
