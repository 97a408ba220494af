// Where two segments cross, accurately even when they are all but parallel.
#pragma once

#include "orientation.hpp"

namespace flatland::detail {

/// How wrong a crossingFraction can be, as a share of itself.
inline constexpr double crossingBlur = 0x1p-32;

/// How far `point` is to the left of the line ab, times the length of ab. Its error is under a quarter of crossingBlur.
inline double heightOf(Vec2 point, Vec2 a, Vec2 b) {
    const Vec2d along = widen(b) - widen(a), out = widen(point) - widen(a);
    const double left = along.x * out.y, right = along.y * out.x;
    if (std::abs(left - right) >= 0x1p-16 * (std::abs(left) + std::abs(right))) return left - right;
    return cancellingCross(widen(a), widen(b), widen(a), widen(point));
}

/// How far along a segment it meets a line, given its ends' heights on opposite sides.
inline double crossingFraction(double startHeight, double endHeight) { return startHeight / (startHeight - endHeight); }

/// Where ab crosses cd, which it must. Exact in any coordinate that either segment keeps constant.
inline Vec2d crossingPoint(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const double start = heightOf(a, c, d), end = heightOf(b, c, d);
    const Vec2d along = widen(b) - widen(a);
    // The error grows with the way gone, so set out from the nearer end.
    const Vec2d at = std::abs(start) < std::abs(end) ? widen(a) + along * crossingFraction(start, end)
                                                     : widen(b) - along * crossingFraction(end, start);
    const Vec2d low = widen(minOf(c, d)), high = widen(maxOf(c, d));
    return {clamped(at.x, low.x, high.x), clamped(at.y, low.y, high.y)};
}

}  // namespace flatland::detail
