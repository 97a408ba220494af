// Every tolerance in the library. Each is a share of the lengths at hand, so none depends on the unit.
#pragma once

#include "vec2.hpp"

namespace flatland::detail {

/// The most that one rounding changes a float, as a share of it.
inline constexpr float roundoff = 0x1p-24F;

/// The promised accuracy `tol` of a query whose shapes, and path if any, fill the box from `low` to `high`. Its first
/// part pays for arithmetic on differences, and its second for storing a coordinate as a float.
inline float toleranceOf(Vec2 low, Vec2 high) {
    const float size = maxOf(high.x - low.x, high.y - low.y);
    const float magnitude = maxOf(maxOf(-low.x, -low.y), maxOf(high.x, high.y));
    return 2e-6F * size + 2.5e-7F * magnitude;
}

/// A cast must call a depth of tol/4 touching and one of tol inside. Dividing at this share of tol leaves room for
/// rounding on both sides.
inline constexpr float touchingShare = 0.5F;

/// How far a gap worked out in float may be from the truth, for shapes that fit within `span`. Closer calls than this
/// are settled in double. The constant term sends there too all lengths so small that their squares could underflow.
constexpr float doubtWithin(float span) { return 16 * roundoff * span + 0x1p-30F; }

/// How far an OBB's corner may be from where an exact sine and cosine would put it, as a share of half.x + half.y.
inline constexpr float boxCornerError = 6 * roundoff;

/// A direction counts as a unit vector when its squared length is this near to 1: loose enough for one that was typed
/// with four digits.
inline constexpr float unitLengthSlack = 1e-3F;

}  // namespace flatland::detail
