// An outline with fewer points.
#pragma once

#include "clean.hpp"
#include "hull.hpp"
#include "thinning.hpp"
#include "validate.hpp"

#include <utility>
#include <vector>

namespace flatland {
namespace detail {

/// Unlike cleaned, this keeps spikes, which may reach further than the tolerance.
template <class = void>
Polygon withCornersOnly(Ring ring, int winding) {
    Polygon corners{withoutStraightPoints(ring)};
    if (windingOf(corners.points) == -winding) reverseFrom(corners.points, 1);
    return corners;
}

/// The outline, and then any holes that are left. None if the rings cannot be simplified, and are to stay as they are.
template <class T = void>
std::vector<Polygon> simplifiedRings(const Rings& rings, float tolerance) {
    if (rings.pointCount() > noIndex / 2 || finiteProblem(rings)) return {};
    if (isOnOneLine(rings.outline)) return {hullOf(rings.outline)};
    std::vector<Polygon> thinned;
    for (std::size_t i = 0; i < rings.size(); ++i)
        if (!isOnOneLine(rings[i])) thinned.push_back(withCornersOnly(rings[i], i == 0 ? 1 : -1));
    if (!(tolerance > 0)) return thinned;
    Thinning<T>::apply(thinned, widen(tolerance));
    for (Polygon& ring : thinned) ring.points = withoutStraightPoints(ring.points);
    return thinned;
}

template <class T = void>
Polygon simplifiedOutline(const Polygon& polygon, float tolerance) {
    std::vector<Polygon> thinned = simplifiedRings<T>({polygon.points, {}}, tolerance);
    if (thinned.empty()) return polygon;
    return std::move(thinned[0]);
}
FLATLAND_COMPILED(Polygon simplifiedOutline(const Polygon&, float));

}  // namespace detail

/// The polygon with fewer points, within `tolerance` of the original. It keeps some of the given points, in positive
/// winding, and neither outline strays further than that from the other. A simple outline stays simple, and so keeps at
/// least three. A negative tolerance breaks the precondition (release: as for zero, which only cleans).
template <class = void>
Polygon simplified(const Polygon& polygon, float tolerance) {
    FLATLAND_ASSERT(!(tolerance < 0), "simplified was given a negative tolerance: give zero or more");
    return detail::simplifiedOutline(polygon, tolerance);
}

}  // namespace flatland
