// The functions on an outline, for a Region.
#pragma once

#include "../outline/decompose.hpp"
#include "../outline/simplify.hpp"
#include "../outline/triangulate.hpp"
#include "../shapes/bounds.hpp"
#include "../shapes/transformed.hpp"

#include <utility>
#include <vector>

namespace flatland {
namespace detail {

template <class Move>
Region withRingsMoved(const Region& region, Move move) {
    Region moved{move(region.outline), {}};
    moved.holes.reserve(region.holes.size());
    for (const Polygon& hole : region.holes) moved.holes.push_back(move(hole));
    return moved;
}

template <class T = void>
Region simplifiedRegion(const Region& region, float tolerance) {
    std::vector<Polygon> thinned = simplifiedRings<T>(ringsOf(region), tolerance);
    if (thinned.empty()) return region;
    Polygon outline = std::move(thinned[0]);
    thinned.erase(thinned.begin());
    return {std::move(outline), std::move(thinned)};
}
FLATLAND_COMPILED(Region simplifiedRegion(const Region&, float));

}  // namespace detail

/// The area of the outline, less that of the holes. Each may be in either winding. It is right for any Region that
/// triangulate takes.
template <std::same_as<Region> R>
float area(const R& region) {
    double twice = std::abs(detail::twiceSignedArea(region.outline.points));
    for (const Polygon& hole : region.holes) twice -= std::abs(detail::twiceSignedArea(hole.points));
    return detail::narrow(detail::maxOf(twice / 2, 0.0));
}

/// The sum of the Regions' areas. For the result of a region operation, that is the area that they cover.
template <std::same_as<std::vector<Region>> R>
float area(const R& regions) {
    double sum = 0;
    for (const Region& region : regions) sum += detail::widen(area(region));
    return detail::narrow(sum);
}

/// The Region's bounding box.
template <std::same_as<Region> R>
AABB boundsOf(const R& region) {
    return boundsOf(region.outline);
}

/// Splits the Region into triangles.
template <std::same_as<Region> R>
Result<std::vector<Triangle>> triangulate(const R& region) {
    return triangulate(region.outline, region.holes);
}

/// Splits the Region into convex pieces.
template <std::same_as<Region> R>
Result<std::vector<ConvexPolygon>> decompose(const R& region) {
    return decompose(region.outline, region.holes);
}

/// The Region with fewer points, within `tolerance` of the original. Each ring is simplified as a Polygon is, with the
/// holes in negative winding, and with as many more points as keep the rings from crossing or passing over each other.
/// So if triangulate takes the Region, it takes the result. A hole with no area goes.
template <std::same_as<Region> R>
R simplified(const R& region, float tolerance) {
    FLATLAND_ASSERT(!(tolerance < 0), "simplified was given a negative tolerance: give zero or more");
    return detail::simplifiedRegion(region, tolerance);
}

// These round each point by itself, which can make rings that touched cross. united mends that.

/// The Region moved by the vector `by`.
template <std::same_as<Region> R>
R translated(const R& region, Vec2 by) {
    return detail::withRingsMoved(region, [by](const Polygon& ring) { return translated(ring, by); });
}

/// The Region rotated about the origin, then moved.
template <std::same_as<Region> R>
R transformed(const R& region, Transform transform) {
    return detail::withRingsMoved(region, [transform](const Polygon& ring) { return transformed(ring, transform); });
}

/// The Region scaled about the origin.
template <std::same_as<Region> R>
R scaled(const R& region, float factor) {
    return detail::withRingsMoved(region, [factor](const Polygon& ring) { return scaled(ring, factor); });
}

/// The Region with x negated.
template <std::same_as<Region> R>
R mirroredX(const R& region) {
    return detail::withRingsMoved(region, [](const Polygon& ring) { return mirroredX(ring); });
}

}  // namespace flatland
