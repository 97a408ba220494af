// Rays against convex forms, in float, for the usual case: a ray that starts clear of the target.
//   1. Measure the core in the ray's frame: how far `ahead` of the origin it is, and how far `aside` of the line.
//   2. Miss if the whole shape is to one side.
//   3. Find where the line enters: half a chord before a circle's centre, or on the edge that crosses the line.
//   4. If the origin is not clearly outside that surface, take the exact path.
// A hit's point is worked out from the target and not from the ray, so it is on the surface however far the ray has
// come.
#pragma once

#include "../../math/tolerance.hpp"
#include "../../shapes/results.hpp"
#include "../exact/raycast.hpp"
#include "../forms.hpp"
#include "../lanes.hpp"

#include <optional>

namespace flatland::detail {

/// An origin this far out from the surface is surely not on it.
FLATLAND_INLINE float clearanceFor(const Ray& ray, float span) {
    return toleranceBound(span, manhattan(ray.origin) + span);
}

FLATLAND_INLINE std::optional<RayHit> rayAgainst(const Ray& ray, const Circle& circle, float maxDistance) {
    const Vec2 toCenter = circle.center - ray.origin;
    const float ahead = dot(ray.dir, toCenter), aside = cross(ray.dir, toCenter), radius = circle.radius;
    if (std::abs(aside) > radius) return std::nullopt;
    const float halfChord = sqrtOf((radius - aside) * (radius + aside));
    const float clearance = clearanceFor(ray, manhattan(toCenter) + 2 * radius);
    if (ahead + radius < -clearance) return std::nullopt;
    if (!((ahead - halfChord) * halfChord > clearance * radius && radius > shortestLaneEdge)) [[unlikely]]
        return raycastFormExactly(ray, circle, maxDistance);
    const Vec2 normal = (ray.dir * halfChord + ray.dir.perp() * aside) / -radius + Vec2{0, 0};
    return hitWithin(maxDistance, ahead - halfChord, circle.center + normal * radius, normal);
}

/// Whether the capsule may be a wall with no thickness, as a Segment is.
FLATLAND_INLINE bool mayBeThinWall(const Capsule& capsule) {
    const float span = manhattan(capsule.b - capsule.a);
    return 2 * capsule.radius <= toleranceBound(span, manhattan(capsule.a) + span);
}

/// It decides only where the ray's origin and end, and the wall's ends, are all clear of the crossing.
FLATLAND_INLINE std::optional<RayHit> rayAgainstThin(const Ray& ray, const Capsule& wall, float maxDistance) {
    const Vec2 toA = wall.a - ray.origin, toB = wall.b - ray.origin, along = wall.b - wall.a;
    const float asideA = cross(ray.dir, toA), asideB = cross(ray.dir, toB);
    const float clearance = clearanceFor(ray, manhattan(toA) + manhattan(toB)) + wall.radius;
    const float beside = maxOf(minOf(asideA, asideB), -maxOf(asideA, asideB));
    if (beside > clearance) return std::nullopt;

    const float length = sqrtOf(along.lengthSq());
    const bool crossesClearOfEnds = -beside > clearance && wall.radius == 0 && length > shortestLaneEdge;
    if (!crossesClearOfEnds) return raycastFormExactly(ray, wall, maxDistance);

    const float fraction = asideA / (asideA - asideB);
    const float t = dot(ray.dir, toA + along * fraction), sine = std::abs(asideA - asideB) / length;
    const float startsAbove = t * sine, endsBelow = (maxDistance - t) * sine;
    const bool isClear = minOf(std::abs(startsAbove), std::abs(endsBelow)) > clearance;
    if (!isClear) return raycastFormExactly(ray, wall, maxDistance);
    if (minOf(startsAbove, endsBelow) < 0) return std::nullopt;

    const Vec2 normal = withoutNegativeZero(along.perp() / (asideA > asideB ? -length : length));
    const Vec2d onWall = widen(wall.a) + (widen(wall.b) - widen(wall.a)) * widen(fraction);
    return RayHit{t, inFrontOf(onWall, widen(normal), widen(length)), normal, false};
}

/// A vector takes a pair of lanes. The first pair is for the end `a`, and the second for `b`.
FLATLAND_INLINE std::optional<RayHit> rayAgainst(const Ray& ray, const Capsule& capsule, float maxDistance) {
    if (mayBeThinWall(capsule)) return rayAgainstThin(ray, capsule, maxDistance);
    const auto perpOf = [](Float4 pairs) { return flipSign(pairs.permuted<1, 0, 3, 2>(), Float4(-1, 1, -1, 1)); };
    const auto ofOtherEnd = [](Float4 pairs) { return pairs.permuted<2, 3, 0, 1>(); };
    const Float4 ends(capsule.a, capsule.b), toEnds = ends - Float4(ray.origin, ray.origin);
    const Float4 dir(ray.dir, ray.dir), left = perpOf(dir), radius = capsule.radius;
    const Float4 ahead = sumsOfPairs(dir * toEnds), aside = sumsOfPairs(left * toEnds);
    const Float4 beside = maxOf(minOf(aside, ofOtherEnd(aside)), -maxOf(aside, ofOtherEnd(aside)));
    const Float4 beyond = minOf(ahead, ofOtherEnd(ahead)) * (1 - relativeErrorBound) - maxDistance;
    if ((maxOf(beyond, beside) > radius).any()) return std::nullopt;

    // The ray meets the line of the capsule's nearer side, which cuts the spine into two parts. If the part at an end
    // is negative, it meets that end's circle instead.
    const Float4 spine = ends.permuted<2, 3, 2, 3>() - ends.permuted<0, 1, 0, 1>();
    const Float4 length = sqrtOf(sumsOfPairs(spine * spine)), drop = aside.spread<0>() - aside.spread<2>();
    const Float4 parts =
        flipSign(flipSign(aside, drop) * length - radius * sumsOfPairs(dir * spine), Float4(1, 1, -1, -1));
    const Float4 fraction = minOf(maxOf(parts.spread<0>() / (absOf(drop) * length), 0.0F), 1.0F);

    const Float4 halfChords = sqrtOf(maxOf((radius - aside) * (radius + aside), 0.0F));
    const Float4 intoCaps = keep(parts < 0.0F, (dir * halfChords + left * aside) / radius);
    const Float4 intoSide = keep(minOf(parts, ofOtherEnd(parts)) >= 0.0F, flipSign(perpOf(spine), drop) / length);
    const Float4 normal = (Float4(0.0F) - intoSide) - (intoCaps + ofOtherEnd(intoCaps));
    const Float4 fromA = spine * fraction + normal * radius;
    const float t = sumsOfPairs(dir * (toEnds + fromA)).lane<0>();

    const float span = (greatestLane(sumsOfPairs(absOf(toEnds))) + radius + radius).lane<0>();
    const float clearance = clearanceFor(ray, 2 * span);
    const Float4 facing = sumsOfPairs(normal * shuffled<0, 1, 0, 1>(dir, spine * (Float4(0.5F) - fraction)));
    const float towardRay = facing.lane<0>(), towardMiddle = facing.lane<2>();
    if (!(t * towardRay < -clearance && towardMiddle <= slackWithin(span) / 2 && length.lane<0>() > shortestLaneEdge))
        [[unlikely]] {
        if ((ahead + radius < -clearance).all()) return std::nullopt;
        return raycastFormExactly(ray, capsule, maxDistance);
    }
    return hitWithin(maxDistance, t, (ends + fromA).lowPair(), normal.lowPair());
}

/// For a ray whose line meets the polygon, but not clearly between the ray's origin and its end.
FLATLAND_NOINLINE std::optional<RayHit> rayFromNear(const Ray& ray, PolygonView polygon, float maxDistance) {
    const Points8 edge = ConvexAccess::edges(*polygon.local);
    const Points8 toCorner = ConvexAccess::corners(*polygon.local) - (ray.origin - polygon.anchor);
    const float span = ConvexAccess::span(*polygon.local) + manhattan(firstOf(lowHalf(toCorner)));
    const Float8 height = cross(edge, toCorner), clearance = manhattan(edge) * clearanceFor(ray, span);
    if ((height < -clearance).all()) return hitFromInside(ray, {0, 0});
    if (((height > clearance) & (cross(Points8(ray.dir), edge) >= 0.0F)).any()) return std::nullopt;
    return raycastFormExactly(ray, polygon, maxDistance);
}

template <AnyPolygon P>
FLATLAND_INLINE std::optional<RayHit> rayAgainst(const Ray& ray, P polygon, float maxDistance) {
    using Floats = typename P::Floats;
    if (!polygon.suitsLanes() || polygon.radius() > 0) [[unlikely]]
        return raycastFormExactly<PolygonView>(ray, polygon, maxDistance);

    // The ray enters by the edge that runs from its left to its right. A corner gets the same side from both its edges,
    // and from any neighbour that shares it, so no ray slips between.
    const Vec2 origin = polygon.fromWorld(ray.origin);
    const Points<Floats> toCorner = polygon.corners() - origin;
    const Floats leftward = toCorner.y * ray.dir.x, rightward = toCorner.x * ray.dir.y, side = leftward - rightward;
    constexpr unsigned laneCount = sizeof(Floats) / sizeof(float);
    const unsigned left = (leftward > rightward).bits();
    if (noneOrAllLanes(left, laneCount)) {
        // The ray's line passes by, unless a corner is exactly on it. With no direction, every corner seems to be.
        const bool brushes = isEqual(greaterHalf(side), 0.0F).any();
        return brushes ? raycastFormExactly<PolygonView>(ray, polygon, maxDistance) : std::nullopt;
    }

    const unsigned lane = firstLane(endsOfRuns(left) | 1U << laneCount);
    const Vec2 start = ConvexAccess::corner(*polygon.local, lane), edge = ConvexAccess::edge(*polygon.local, lane);
    const Vec2 toStart = start - origin;
    const float height = cross(edge, toStart), length = sqrtOf(edge.lengthSq());
    const float clearance =
        clearanceFor(ray, polygon.span() + manhattan(lowHalf(toCorner)).template lane<0>()) * polygon.span();
    const float heightAtEnd = height - cross(edge, ray.dir) * maxDistance;
    if (heightAtEnd > clearance) return std::nullopt;
    if (!(height > clearance) || heightAtEnd > -clearance) [[unlikely]]
        return rayFromNear(ray, polygon, maxDistance);
    const auto sides = side.stored();
    const Vec2 along = edge * (sides[lane] / (sides[lane] - sides[(lane + 1) % sides.size()]));
    return hitWithin(maxDistance, dot(ray.dir, toStart + along), polygon.toWorld(start + along),
                     Vec2{edge.y, 0 - edge.x} / length);
}

}  // namespace flatland::detail
