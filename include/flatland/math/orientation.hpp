// Exact signs of cross products: in double where rounding cannot change the sign, and otherwise as an expansion. The
// product of two floats is exact in double, so fused multiply-add changes nothing.
#pragma once

#include "../base/config.hpp"
#include "expansion.hpp"
#include "vec2d.hpp"

namespace flatland::detail {

/// Whether `to - from` is a float, with no rounding: true on any grid.
inline bool differsByFloat(Vec2d from, Vec2d to) {
    const Vec2d step = widen(narrow(to - from));
    return from + step == to && to - step == from;
}

/// cross(b - a, d - c) where the two products nearly cancel.
FLATLAND_NOINLINE double cancellingCross(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
    if (differsByFloat(a, b) && differsByFloat(c, d)) return cross(b - a, d - c);
    return expandedCross(a, b, c, d).rounded();
}

/// cross(b - a, d - c), with the exact sign when the coordinates are floats.
inline double exactCross(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
    const double left = (b.x - a.x) * (d.y - c.y), right = (b.y - a.y) * (d.x - c.x);
    const double estimate = left - right;
    if (std::abs(estimate) >= 0x1p-50 * (std::abs(left) + std::abs(right))) return estimate;
    return cancellingCross(a, b, c, d);
}

/// +1 when a, b, c wind positively (c is on the +y side of a line along +x), -1 when negatively, 0 on one line.
inline int orientation(Vec2d a, Vec2d b, Vec2d c) { return signOf(exactCross(a, b, a, c)); }
inline int orientation(Vec2 a, Vec2 b, Vec2 c) { return orientation(widen(a), widen(b), widen(c)); }

/// Whether `point` is in the box that has `a` and `b` as corners: for a point on their line, whether it is between.
constexpr bool isBetween(Vec2 point, Vec2 a, Vec2 b) {
    return minOf(a.x, b.x) <= point.x && point.x <= maxOf(a.x, b.x) && minOf(a.y, b.y) <= point.y &&
           point.y <= maxOf(a.y, b.y);
}

inline bool isOnSegment(Vec2 point, Vec2 a, Vec2 b) { return isBetween(point, a, b) && orientation(a, b, point) == 0; }

/// Whether the closed segments ab and cd share a point, exactly.
FLATLAND_NOINLINE bool segmentsMeet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const int sideOfC = orientation(a, b, c), sideOfD = orientation(a, b, d);
    if (sideOfC * sideOfD > 0) return false;
    const int sideOfA = orientation(c, d, a), sideOfB = orientation(c, d, b);
    if (sideOfA * sideOfB > 0) return false;
    if (sideOfA != sideOfB || sideOfC != sideOfD) return true;
    return isBetween(a, c, d) || isBetween(b, c, d) || isBetween(c, a, b);
}

}  // namespace flatland::detail
