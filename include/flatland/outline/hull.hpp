// The convex hull of a cloud of points.
#pragma once

#include "../base/sort.hpp"
#include "../shapes/ring.hpp"
#include "winding.hpp"

#include <initializer_list>
#include <span>

namespace flatland {
namespace detail {

template <class = void>
Polygon hullOf(Ring points) {
    std::vector<Vec2> sorted(points.begin(), points.end());
    stableSort(sorted, [](Vec2 a, Vec2 b) { return comesBefore(a, b); });
    if (sorted.empty()) return {};
    if (sorted.front() == sorted.back()) return {{sorted.front()}};

    // Andrew's monotone chain: the lower side from left to right, then the upper side back.
    std::vector<Vec2> hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Vec2 point : sorted) {
            while (hull.size() >= start + 2 && orientation(hull[hull.size() - 2], hull.back(), point) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        reverseFrom(sorted, 0);
    }
    return {std::move(hull)};
}
FLATLAND_COMPILED(Polygon hullOf(Ring));

}  // namespace detail

/// The smallest convex polygon that holds the points. It is exact, in positive winding from its leftmost corner, with
/// no repeated or collinear points. Points on one line give its two ends, or one point, or none. O(n log n).
template <class = void>
Polygon convexHull(std::span<const Vec2> points) {
    return detail::hullOf(points);
}

template <class = void>
Polygon convexHull(std::initializer_list<Vec2> points) {
    return detail::hullOf({points.begin(), points.size()});
}

}  // namespace flatland
