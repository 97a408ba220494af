// What can be read from a closed run of points, in one pass and with no copy.
#pragma once

#include "../math/orientation.hpp"
#include "../math/tolerance.hpp"
#include "../simd/points.hpp"
#include "primitives.hpp"

#include <cstddef>
#include <span>

namespace flatland::detail {

/// An outline as it was given: the last point joins the first.
using Ring = std::span<const Vec2>;

constexpr std::size_t after(std::size_t i, std::size_t count) { return i + 1 == count ? 0 : i + 1; }
constexpr std::size_t before(std::size_t i, std::size_t count) { return (i == 0 ? count : i) - 1; }

/// The bounds of nothing. Merging with it changes nothing.
inline constexpr AABB emptyBox{{infinity, infinity}, {-infinity, -infinity}};

FLATLAND_NOINLINE AABB boxAround(Ring points) {
    Float4 low = infinity, high = -infinity;
    for (std::size_t i = 0; i < points.size(); i += 2) {
        const Float4 pair(points[i], points[minOf(i + 1, points.size() - 1)]);
        low = minOf(pair, low);
        high = maxOf(pair, high);
    }
    return {minOf(low.lowPair(), low.highPair()), maxOf(high.lowPair(), high.highPair())};
}

inline float toleranceOf(const AABB& box) { return toleranceOf(box.min, box.max); }

/// The index of the first point that is not finite, or the ring's size.
inline std::size_t firstNotFinite(Ring ring) {
    std::size_t i = 0;
    while (i < ring.size() && isFinite(ring[i])) ++i;
    return i;
}

inline double twiceSignedArea(Ring ring) {
    double sum = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        sum += cross(wide(ring[i - 1]) - wide(ring[0]), wide(ring[i]) - wide(ring[0]));
    return sum;
}

/// The index of the point that comes before all others, which is always a corner of the hull.
inline std::size_t leftmost(Ring ring) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < ring.size(); ++i)
        if (comesBefore(ring[i], ring[best])) best = i;
    return best;
}

/// Whether all the points are exactly on one line. True of an empty ring.
inline bool isOnOneLine(Ring ring) {
    std::size_t other = 1;
    while (other < ring.size() && ring[other] == ring[0]) ++other;
    for (std::size_t i = other + 1; i < ring.size(); ++i)
        if (orientation(ring[0], ring[other], ring[i]) != 0) return false;
    return true;
}

/// The point that is furthest from `from`. The ring must not be empty.
inline Vec2 furthestFrom(Ring ring, Vec2 from) {
    Vec2 best = ring[0];
    for (const Vec2 point : ring)
        if ((wide(point) - wide(from)).lengthSq() > (wide(best) - wide(from)).lengthSq()) best = point;
    return best;
}

/// A chord that is at least half as long as any other, and for a thin ring runs from end to end.
inline Segment longChord(Ring ring) {
    const Vec2 end = furthestFrom(ring, ring[0]);
    return {end, furthestFrom(ring, end)};
}

/// Whether all the points are within the tolerance of one line, as those on a line are after rounding.
inline bool isNearlyOnOneLine(Ring ring) {
    const Segment chord = longChord(ring);
    const double tolerance = wide(toleranceOf(boxAround(ring)));
    for (const Vec2 point : ring)
        if (distanceSqToSegment(wide(point), wide(chord.a), wide(chord.b)) > tolerance * tolerance) return false;
    return true;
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

    /// A star turns one way only too, but it goes to and fro more than once.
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

/// Exact. Repeated and collinear points do not count, and a ring that is all on one line is convex. The turns are taken
/// four at a time in float, which decides unless one is too slight to be sure of.
inline bool isConvexRing(Ring ring) {
    const std::size_t count = ring.size();
    if (count < 4) return true;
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
        const Float4 doubt = (absOf(forward) + absOf(backward)) * (4 * roundoff) + FLT_MIN;
        const unsigned surelyLeft = (turn > doubt).bits(), surelyRight = (turn < -doubt).bits();
        left |= surelyLeft;
        right |= surelyRight;
        slight |= (surelyLeft | surelyRight) ^ 0xfU;
        const unsigned flips = ((in.x > 0.0F).bits() ^ (out.x > 0.0F).bits()) >> (next - i);
        reversals += (flips & 1U) + (flips >> 1U & 1U) + (flips >> 2U & 1U) + (flips >> 3U);
        if (left != 0 && right != 0) return false;
    }
    return slight == 0 ? reversals <= 2 : isConvexExactly(ring);
}

}  // namespace flatland::detail
