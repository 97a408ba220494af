// Overlap, distance and closest points between a level and a shape, or another level.
#pragma once

#include "any_pair.hpp"
#include "union.hpp"

namespace flatland::detail {

/// Returns `use(solid)`.
template <class Use>
auto withOperandAsSolid(const Level& level, Use use) {
    return use(Solid(level));
}
template <class Use>
auto withOperandAsSolid(ShapeRef shape, Use use) {
    decltype(use(std::declval<const Solid&>())) result{};
    withShapeAsSolid(shape, [&](const Solid& solid) { result = use(solid); });
    return result;
}

/// Here and below, `b` is a Level, or an Outline that keeps its index.
template <OneOf<ShapeRef, Level> A, class B>
bool touchesIndexed(const A& a, const B& b) {
    if constexpr (std::same_as<A, Level>) return solidsTouch(Solid(a), Solid(b));
    else return touchesAnyShape(Solid(b), ShapeProxy(a));
}
FLATLAND_COMPILED(bool touchesIndexed(const ShapeRef&, const Level&));
FLATLAND_COMPILED(bool touchesIndexed(const Level&, const Level&));

/// A point of both solids, which must touch.
template <AnyProxy Proxy = ShapeProxy>
Vec2d sharedPoint(const Solid& a, const Solid& b) {
    Vec2d shared{0, 0};
    const auto sharesWithB = [&](const Part& own) {
        const ConvexProxy convex = convexOf(own.shape);
        shared = convex.corner(0);  // in case it is in an outline
        return reachesSolid<Proxy>(b, own.shape, 0, [&](const Part& part) {
            if (!proxiesTouch<Proxy>(own.shape, part.shape)) return false;
            shared = sharedPoint(convex, convexOf(part.shape));
            return true;
        });
    };
    if (!anyPartNear(a, b.bounds(), 0, sharesWithB))
        anyPartNear(b, a.bounds(), 0,
                    [&](const Part& part) { return a.holds(shared = convexOf(part.shape).corner(0)); });
    return shared;
}

/// For two that are apart. Each part of `a` looks for its nearest in the level, among those that could still be the
/// best. The distance is infinite if none is nearer than `limit`.
template <OneOf<ShapeRef, Level> A, class B>
ClosestPoints closestParts(const A& a, const B& b, double limit) {
    ClosestPoints closest{{0, 0}, {0, 0}, infinity};
    double least = limit;
    const auto distanceTo = [](const AABB& box) {
        return [box](const AABB& other) { return ieeeSqrt(distanceSqBetween(box, other)); };
    };
    const auto gapFrom = [&](const Part& own) {
        const ConvexProxy shape = convexOf(own.shape);
        const auto gapTo = [&](const Part& part) {
            const ConvexProxy other = convexOf(part.shape);
            const Separation apart = separationOf(shape, other);
            if (!(apart.gap < least)) return least;
            closest = {narrow(apart.coreA + apart.normal * shape.radius()),
                       narrow(apart.coreB - apart.normal * other.radius()), distanceApart(apart.gap)};
            return least = apart.gap;
        };
        const auto toOwn = distanceTo(own.bounds());
        BestFirst inB{toOwn, gapTo, least};
        b.findBest(inB);
        return least;
    };
    if (isInsideOut(b.bounds())) return closest;
    if constexpr (std::same_as<A, Level>) {
        const auto toB = distanceTo(b.bounds());
        BestFirst inA{toB, gapFrom, least};
        a.findBest(inA);
    } else {
        withShapeAsSolid(a, [&](const Solid& shape) { forEachPartNear(shape, shape.bounds(), 0, gapFrom); });
    }
    return closest;
}

template <OneOf<ShapeRef, Level> A>
float gapToLevel(const A& a, const Level& b) {
    return touchesIndexed(a, b) ? 0 : closestParts(a, b, doubleInfinity).distance;
}
FLATLAND_COMPILED(float gapToLevel(const ShapeRef&, const Level&));
FLATLAND_COMPILED(float gapToLevel(const Level&, const Level&));

template <OneOf<ShapeRef, Level> A, class B>
ClosestPoints closestToIndexed(const A& a, const B& b, double limit = doubleInfinity) {
    if (!touchesIndexed(a, b)) return closestParts(a, b, limit);
    const Vec2 shared = narrow(withOperandAsSolid(a, [&](const Solid& own) { return sharedPoint(own, Solid(b)); }));
    return {shared, shared, 0};
}
FLATLAND_COMPILED(ClosestPoints closestToIndexed(const ShapeRef&, const Level&, double));
FLATLAND_COMPILED(ClosestPoints closestToIndexed(const Level&, const Level&, double));

}  // namespace flatland::detail
