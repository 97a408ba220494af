// Rays.
#pragma once

#include "../convex/simd/raycast.hpp"
#include "locate.hpp"

namespace flatland::detail {

/// What a ray finds among an outline's edges.
struct RingCrossings {
    Entry first;  // further on than `past`, leaving out the edges that the ray starts on
    bool onSurface = false, alongSurface = false;
    Vec2d startNormal{1, 0};  // of the edge that it starts on and meets most squarely

    RingCrossings(const Ray& ray, Ring ring, const Heading& heading, double band, double past) {
        const Vec2d origin = widen(ray.origin);
        Entry endOn;  // the tip of a spike that lies along the ray
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2d from = widen(ring[i]), to = widen(ring[after(i, ring.size())]);
            const double sideFrom = cross(heading.vector, from - origin), sideTo = cross(heading.vector, to - origin);
            if (from == to || minOf(sideFrom, sideTo) > band || maxOf(sideFrom, sideTo) < -band) continue;
            if (isWithinReach(origin, from, to, band)) {
                const Vec2d normal = SolidSides(ring, from, to, origin, 2 * band).outward(heading.way);
                if (!onSurface || dot(normal - startNormal, heading.way) < 0) startNormal = normal;
                onSurface = true;
                alongSurface =
                    alongSurface || (std::abs(dot(normal, heading.way)) <= widen(errorBoundFor(1)) &&
                                     maxOf(dot(from - origin, heading.way), dot(to - origin, heading.way)) > band);
            } else if (sideFrom != sideTo && minOf(sideFrom, sideTo) <= 0 && maxOf(sideFrom, sideTo) >= 0) {
                const Vec2d point = sideTo == 0 ? to : from + (to - from) * (sideFrom / (sideFrom - sideTo));
                const Vec2d normal = outwardNormal(sideFrom > sideTo ? to - from : from - to);
                if (const double distance = dot(point - origin, heading.way); distance > past)
                    consider({distance, normal, point}, heading);
            } else if (sideFrom == 0 && sideTo == 0 && heading.length > 0) {
                const Vec2d end = dot(to - from, heading.way) > 0 ? from : to;
                const double distance = dot(end - origin, heading.way);
                if (distance > past && distance < endOn.distance) endOn = {distance, -heading.way, end};
            }
        }
        if (endOn.distance < first.distance) first = endOn;
    }

private:
    void consider(const Entry& entry, const Heading& heading) {
        const bool squarer = entry.distance == first.distance && dot(entry.normal - first.normal, heading.way) < 0;
        if (entry.distance < first.distance || squarer) first = entry;
    }
};

/// For a ray that starts on an outline's surface or just under it, and crosses no other edge until it comes out at the
/// distance `exit`.
inline Entry entryFromSurface(const Ray& ray, Ring ring, const Heading& heading, double band, double exit) {
    const Entry next = RingCrossings(ray, ring, heading, band, exit).first;
    const double limit = next.found() ? maxOf(next.distance - band, exit) : exit;
    const double distance = distanceToSolid(ring, widen(ray.origin), heading.way, limit, band, false);
    if (!(distance <= limit)) return next;  // it only clipped a corner
    // It goes in at once, or where the edge that it was just under ends.
    const Vec2d place = widen(ray.origin) + heading.way * distance;
    const RingCrossings there({narrow(place), ray.dir}, ring, heading, distance > 0 ? 4 * band : band, doubleInfinity);
    const Vec2d normal = dot(there.startNormal, heading.way) > 0 ? -heading.way : there.startNormal;
    return {distance, normal, distance > 0 ? place + offsetToBoundary(ring, place) : place};
}

FLATLAND_NOINLINE std::optional<RayHit> rayAgainst(const Ray& ray, Ring ring, float maxDistance) {
    if (ring.empty()) return std::nullopt;
    if (isConvexRing(ring)) return raycastFormExactly(ray, ring, maxDistance);

    const Vec2d origin = widen(ray.origin);
    const Heading heading(ray.dir);
    const double band = surfaceBand(ray, boxAround(ring));
    const RingCrossings crossings(ray, ring, heading, band, -DBL_MIN);
    const RayHit atStart{0, ray.origin, narrow(crossings.startNormal), false};
    // The edge that it starts on may be a slit, deep in the solid.
    if (crossings.onSurface ? isDeeperThan(ring, origin, band) : encloses(ring, origin))
        return hitFromInside(ray, offsetToBoundary(ring, origin).normalized());
    if (heading.length == 0 && encloses(ring, origin)) return atStart;

    Entry first = crossings.first;
    if (first.found() && crossings.onSurface) {
        const auto isInAt = [&](double share) { return encloses(ring, origin + (first.coreB - origin) * share); };
        const bool firstIsExit = isInAt(1 - widen(roundoff));
        if (crossings.alongSurface && (firstIsExit || isInAt(0.5))) return atStart;
        if (firstIsExit && !encloses(ring, origin)) return atStart;
        if (firstIsExit) first = entryFromSurface(ray, ring, heading, band, first.distance);
    }
    if (!first.found()) return std::nullopt;
    return hitWithin(maxDistance, narrow(first.distance), narrow(first.coreB), narrow(first.normal));
}

}  // namespace flatland::detail
