// Whether a closed run of points goes once round a convex shape.
#pragma once

#include "../math/orientation.hpp"
#include "../math/tolerance.hpp"
#include "../simd/points.hpp"
#include "ring.hpp"

namespace flatland::detail {

/// The same as orientation(a, b, c) > 0, for inner loops.
FLATLAND_INLINE bool turnsLeft(Vec2 a, Vec2 b, Vec2 c) {
    return exactCross(widen(a), widen(b), widen(a), widen(c)) > 0;
}

/// Follows a closed path corner by corner, and says whether it went round a convex shape exactly once.
class TurnRecord {
public:
    void add(Vec2 from, Vec2 corner, Vec2 to) {
        const int turn = orientation(from, corner, to);
        const bool reverses = comesBefore(from, corner) != comesBefore(corner, to);
        left_ |= turn > 0;
        right_ |= turn < 0;
        spike_ |= turn == 0 && reverses;
        reversals_ += reverses ? 1 : 0;
    }

    /// A star also turns one way only, but it reverses its direction along x more than twice.
    bool isConvex() const { return isStraight() || (left_ != right_ && !spike_ && reversals_ <= 2); }
    bool isStraight() const { return !left_ && !right_; }
    bool turnsBothWays() const { return left_ && right_; }

private:
    bool left_ = false, right_ = false, spike_ = false;
    std::size_t reversals_ = 0;
};

FLATLAND_NOINLINE bool isConvexExactly(Ring ring) {
    Vec2 corner = ring.back();
    std::size_t earlier = ring.size() - 1;
    while (earlier > 0 && ring[earlier] == corner) --earlier;

    Vec2 from = ring[earlier];
    TurnRecord turns;
    for (const Vec2 to : ring) {
        if (to == corner) continue;
        turns.add(from, corner, to);
        if (turns.turnsBothWays()) return false;
        from = corner;
        corner = to;
    }
    return turns.isConvex();
}

/// Four corners in a row, with the points before and after each.
struct Corners4 {
    Points4 from, at, to;
};

/// The four that follow point `i`, going round. The ring has at least three points, and `i` is 0 if it has under five.
FLATLAND_INLINE Corners4 cornersAfter(Ring ring, std::size_t i) {
    const auto twoFrom = [ring](std::size_t k) FLATLAND_INLINE_LAMBDA {
        const std::size_t count = ring.size();
        if (k + 1 < count) return Float4(ring[k], ring[k + 1]);
        return Float4(ring[k < count ? k : k - count], ring[k + 1 - count]);
    };
    const Float4 early = twoFrom(i), middle = twoFrom(i + 2), late = twoFrom(i + 4);
    return {unzipped(early, middle), unzipped(shuffled<2, 3, 0, 1>(early, middle), shuffled<2, 3, 0, 1>(middle, late)),
            unzipped(middle, late)};
}

enum class Convexity { strict, concave, unclear };

struct QuickTurns {
    Convexity convexity;
    int winding;  // 0 unless it is strictly convex
};

/// Takes the turns four at a time in float. The answer is unclear if a turn is within its error bound of straight, or
/// if there are fewer than four points.
FLATLAND_NOINLINE QuickTurns quickTurns(Ring ring) {
    const std::size_t count = ring.size();
    if (count < 4) return {Convexity::unclear, 0};
    unsigned left = 0, right = 0, slight = 0;
    std::size_t reversals = 0;
    for (std::size_t next = 0; next < count; next += 4) {
        const std::size_t i = minOf(next, count - 4);  // the last four may overlap those before
        const Corners4 corners = cornersAfter(ring, i);
        const Points4 in = corners.at - corners.from, out = corners.to - corners.at;
        const Float4 forward = in.x * out.y, backward = in.y * out.x, turn = forward - backward;
        const Float4 errorBound = (absOf(forward) + absOf(backward)) * turnErrorShare + FLT_MIN;
        const unsigned surelyLeft = (turn > errorBound).bits(), surelyRight = (turn < -errorBound).bits();
        left |= surelyLeft;
        right |= surelyRight;
        slight |= (surelyLeft | surelyRight) ^ 0xfU;
        const unsigned flips = ((in.x > 0.0F).bits() ^ (out.x > 0.0F).bits()) >> (next - i);
        reversals += (flips & 1U) + (flips >> 1U & 1U) + (flips >> 2U & 1U) + (flips >> 3U);
        if (left != 0 && right != 0) return {Convexity::concave, 0};
    }
    if (slight != 0) return {Convexity::unclear, 0};
    if (reversals > 2) return {Convexity::concave, 0};
    return {Convexity::strict, left != 0 ? 1 : -1};
}

FLATLAND_INLINE Convexity quickConvexity(Ring ring) { return quickTurns(ring).convexity; }

/// Exact. Repeated and collinear points do not count, and a ring that is all on one line is convex.
template <class = void>
bool isConvexRing(Ring ring) {
    if (ring.size() < 4) return true;
    const Convexity convexity = quickConvexity(ring);
    return convexity == Convexity::unclear ? isConvexExactly(ring) : convexity == Convexity::strict;
}
FLATLAND_COMPILED(bool isConvexRing(Ring));

/// Exact. The winding of a ring that goes once round and turns the same way at every point, and 0 for any other.
inline int strictWinding(Ring ring) {
    const std::size_t count = ring.size();
    if (count <= 3) return count == 3 ? orientation(ring[0], ring[1], ring[2]) : 0;
    if (const QuickTurns turns = quickTurns(ring); turns.convexity != Convexity::unclear) return turns.winding;
    const int winding = orientation(ring.back(), ring[0], ring[1]);
    for (std::size_t i = 1; i < count; ++i)
        if (orientation(ring[i - 1], ring[i], ring[after(i, count)]) != winding) return 0;
    return isConvexExactly(ring) ? winding : 0;
}

}  // namespace flatland::detail
