// Overlap and distance between a solid and another shape.
#pragma once

#include "../base/maybe.hpp"
#include "../convex/dispatch.hpp"
#include "solid.hpp"

namespace flatland::detail {

struct NearestPart : Separation {
    PartId id;
};

/// The separation from a convex shape, whose bounds are `box`, of the nearest part. Its gap is infinite if there is
/// none.
template <class = void>
FLATLAND_NOINLINE NearestPart nearestPart(const Solid& solid, const ConvexProxy& shape, const AABB& box) {
    // Widen the search until it finds a part. The one whose box is nearest lets most of the others be skipped.
    constexpr double growth = 4, mostGrowth = 1024;
    const AABB all = merged(solid.bounds(), box);
    const double widest = (widen(all.max) - widen(all.min)).length();
    Maybe<ConvexProxy> likeliest;
    PartId likeliestId;
    double leastSq = doubleInfinity;
    const double least = ieeeSqrt(distanceSqBetween(solid.bounds(), box)) + widen(halfPerimeterOf(box));
    double reach = minOf(maxOf(least, widest / mostGrowth), widest);
    while (true) {
        forEachPartNear(solid, box, reach, [&](const Part& part) {
            const double gapSq = distanceSqBetween(part.bounds(), box);
            if (!(gapSq < leastSq)) return;
            likeliest = convexOf(part.shape);
            likeliestId = part.id();
            leastSq = gapSq;
        });
        if (likeliest || !(0 < reach && reach < widest)) break;
        reach *= growth;
    }
    if (!likeliest) return {{doubleInfinity, {1, 0}, shape.corner(0), shape.corner(0)}, {}};

    NearestPart best{separationOf(shape, *likeliest), likeliestId};
    forEachPartNear(solid, box, maxOf(best.gap, 0.0), [&](const Part& part) {
        const double gap = maxOf(best.gap, 0.0);
        if (!(distanceSqBetween(part.bounds(), box) <= gap * gap)) return;
        if (const Separation apart = separationOf(shape, convexOf(part.shape)); apart.gap < best.gap)
            best = {apart, part.id()};
    });
    return best;
}

/// Whether `test` holds for any part that may be within `distance` of the box.
template <class = void>
FLATLAND_NOINLINE bool anyPartNear(const Solid& solid, const AABB& box, float distance,
                                   FunctionRef<bool(const Part&)> test) {
    return solid.forEachPart({grownBox(box, distance)}, [test](const Part& part) { return stopIf(test(part)); }) < 0;
}

/// Where to look for what is within `distance` of a shape. A long, slanting line fills little of its bounds, so the
/// search runs along it.
inline Search searchAround(const ShapeProxy& shape, float distance) {
    if (shape.rank() == rankOf<Capsule>) {
        const Capsule& line = shape.as<Capsule>();
        const Vec2 along = line.b - line.a;
        const float reach = line.radius + distance;
        if (isFinite(along) && minOf(std::abs(along.x), std::abs(along.y)) > 4 * reach)
            return {grownBox(boundsOf(line.a), reach + errorBoundFor(manhattan(along))), along};
    }
    return {grownBox(shape.bounds(), distance)};
}

}  // namespace flatland::detail
