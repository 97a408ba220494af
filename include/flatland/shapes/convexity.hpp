// Whether a closed run of points goes once round a convex shape.
#pragma once

#include "../math/orientation.hpp"
#include "../math/tolerance.hpp"
#include "../simd/points.hpp"
#include "ring.hpp"

namespace flatland::detail {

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

enum class Convexity { strict, concave, unclear };

/// Takes the turns four at a time in float. The answer is unclear if a turn is within its error bound of straight, or
/// if there are fewer than four points.
FLATLAND_NOINLINE Convexity quickConvexity(Ring ring) {
    const std::size_t count = ring.size();
    if (count < 4) return Convexity::unclear;
    const auto twoFrom = [&](std::size_t i) FLATLAND_INLINE_LAMBDA {
        const auto wrapped = [count](std::size_t k) { return k - (k >= count ? count : 0); };
        return Float4(ring[wrapped(i)], ring[wrapped(i + 1)]);
    };
    unsigned left = 0, right = 0, slight = 0;
    std::size_t reversals = 0;
    for (std::size_t next = 0; next < count; next += 4) {
        const std::size_t i = minOf(next, count - 4);  // the last four may overlap those before
        const Float4 early = twoFrom(i), middle = twoFrom(i + 2), late = twoFrom(i + 4);
        const Points4 corner = unzipped(shuffled<2, 3, 0, 1>(early, middle), shuffled<2, 3, 0, 1>(middle, late));
        const Points4 in = corner - unzipped(early, middle), out = unzipped(middle, late) - corner;
        const Float4 forward = in.x * out.y, backward = in.y * out.x, turn = forward - backward;
        const Float4 errorBound = (absOf(forward) + absOf(backward)) * turnErrorShare + FLT_MIN;
        const unsigned surelyLeft = (turn > errorBound).bits(), surelyRight = (turn < -errorBound).bits();
        left |= surelyLeft;
        right |= surelyRight;
        slight |= (surelyLeft | surelyRight) ^ 0xfU;
        const unsigned flips = ((in.x > 0.0F).bits() ^ (out.x > 0.0F).bits()) >> (next - i);
        reversals += (flips & 1U) + (flips >> 1U & 1U) + (flips >> 2U & 1U) + (flips >> 3U);
        if (left != 0 && right != 0) return Convexity::concave;
    }
    return slight != 0 ? Convexity::unclear : reversals <= 2 ? Convexity::strict : Convexity::concave;
}

/// Exact. Repeated and collinear points do not count, and a ring that is all on one line is convex.
template <class = void>
bool isConvexRing(Ring ring) {
    if (ring.size() < 4) return true;
    const Convexity convexity = quickConvexity(ring);
    return convexity == Convexity::unclear ? isConvexExactly(ring) : convexity == Convexity::strict;
}
FLATLAND_COMPILED(bool isConvexRing(Ring));

/// Exact. Whether the ring goes once round in positive winding, and turns at every point.
inline bool isStrictlyConvex(Ring ring) {
    const std::size_t count = ring.size();
    const auto turnsLeft = [&](std::size_t i) {
        return orientation(ring[before(i, count)], ring[i], ring[after(i, count)]) > 0;
    };
    if (count < 3 || !turnsLeft(0)) return false;
    if (const Convexity convexity = quickConvexity(ring); convexity != Convexity::unclear)
        return convexity == Convexity::strict;
    for (std::size_t i = 1; i < count; ++i)
        if (!turnsLeft(i)) return false;
    return isConvexExactly(ring);
}

}  // namespace flatland::detail
