// An outline without the points that add nothing to it.
#pragma once

#include "hull.hpp"
#include "winding.hpp"

namespace flatland {
namespace detail {

/// The points of the ring that remain when none for which `isIdle(before, point, after)` holds is left.
template <class Test>
std::vector<Vec2> withoutIdlePoints(Ring ring, Test isIdle) {
    std::vector<Vec2> kept;
    kept.reserve(ring.size());
    for (const Vec2 point : ring) {
        while (kept.size() >= 2 && isIdle(kept[kept.size() - 2], kept.back(), point)) kept.pop_back();
        if (kept.empty() || kept.back() != point) kept.push_back(point);
    }
    std::size_t first = 0;
    while (kept.size() - first >= 3) {
        if (isIdle(kept[kept.size() - 2], kept.back(), kept[first])) kept.pop_back();
        else if (isIdle(kept.back(), kept[first], kept[first + 1])) ++first;
        else break;
    }
    kept.erase(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(first));
    return kept;
}

/// A closing point is the usual reason for a convex outline not to be strictly so.
inline Ring withoutClosingPoint(Ring ring) {
    return ring.size() > 1 && ring.back() == ring[0] ? ring.first(ring.size() - 1) : ring;
}

/// Whether a path goes through `point` with no turn at all, not even back on itself.
FLATLAND_INLINE bool goesStraight(Vec2 from, Vec2 point, Vec2 to) {
    // The rare condition comes first, so that the branch is easy to predict.
    return exactCross(widen(from), widen(to), widen(from), widen(point)) == 0 && isBetween(point, from, to);
}

template <class = void>
std::vector<Vec2> withoutStraightPoints(Ring ring) {
    return withoutIdlePoints(ring, [](Vec2 a, Vec2 b, Vec2 c) { return goesStraight(a, b, c); });
}

}  // namespace detail

/// The polygon in positive winding, without repeated or collinear points. It keeps the same first corner. The tip of a
/// spike with no width is a collinear point, so spikes go too. Points all on one line give its two ends, or one point.
template <class = void>
Polygon cleaned(const Polygon& polygon) {
    if (detail::isOnOneLine(polygon.points)) return detail::hullOf(polygon.points);
    const auto isCollinear = [](Vec2 a, Vec2 b, Vec2 c) { return detail::orientation(a, b, c) == 0; };
    Polygon clean{detail::withoutIdlePoints(polygon.points, isCollinear)};
    if (detail::windingOf(clean.points) < 0) detail::reverseFrom(clean.points, 1);
    return clean;
}
FLATLAND_COMPILED(Polygon cleaned(const Polygon&));

}  // namespace flatland
