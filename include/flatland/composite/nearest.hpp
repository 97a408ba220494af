// Overlap and distance between a solid and another shape.
#pragma once

#include "../convex/dispatch.hpp"
#include "solid.hpp"

namespace flatland::detail {

/// The square of the distance between two boxes.
inline double distanceSqBetween(const AABB& a, const AABB& b) {
    const Vec2d right = widen(b.min) - widen(a.max), left = widen(a.min) - widen(b.max);
    return Vec2d{maxOf(maxOf(right.x, left.x), 0.0), maxOf(maxOf(right.y, left.y), 0.0)}.lengthSq();
}

/// The separation from a convex shape, whose bounds are `box`, of the nearest part. Its gap is infinite if there is
/// none within `within`.
FLATLAND_NOINLINE Separation nearestPart(const Solid& solid, const ConvexProxy& shape, const AABB& box,
                                         double within = doubleInfinity) {
    // Widen the search until it finds a part. The one whose box is nearest lets most of the others be skipped.
    const AABB all = merged(solid.bounds(), box);
    const double widest = minOf((widen(all.max) - widen(all.min)).length(), within);
    std::optional<ConvexProxy> likeliest;
    double leastSq = doubleInfinity;
    const double least = std::sqrt(distanceSqBetween(solid.bounds(), box)) + widen(halfPerimeterOf(box));
    for (double reach = minOf(maxOf(least, widest / 1024), widest);; reach *= 4) {
        forEachPartNear(solid, box, reach, [&](const Part& part) {
            const double gapSq = distanceSqBetween(part.bounds(), box);
            if (gapSq < leastSq) likeliest = convexOf(part.shape);
            leastSq = minOf(gapSq, leastSq);
        });
        if (likeliest || !(0 < reach && reach < widest)) break;
    }
    if (!likeliest) return {doubleInfinity, {1, 0}, shape.corner(0), shape.corner(0)};

    Separation best = separationOf(shape, *likeliest);
    forEachPartNear(solid, box, clamped(best.gap, 0.0, within), [&](const Part& part) {
        const double reach = maxOf(best.gap, 0.0);
        if (!(distanceSqBetween(part.bounds(), box) <= reach * reach)) return;
        if (const Separation apart = separationOf(shape, convexOf(part.shape)); apart.gap < best.gap) best = apart;
    });
    return best;
}

/// Whether `test` holds for any part that may be within `distance` of the box.
inline bool anyPartNear(const Solid& solid, const AABB& box, float distance, FunctionRef<bool(const Part&)> test) {
    return solid.forEachPart({grownBox(box, distance)},
                             [test](const Part& part) { return test(part) ? stopSearch : searchOn; }) < 0;
}

}  // namespace flatland::detail
