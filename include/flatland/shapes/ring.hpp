// What can be read from a closed run of points, in one pass and with no copy.
#pragma once

#include "../math/orientation.hpp"
#include "../math/tolerance.hpp"
#include "../simd/float4.hpp"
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

inline AABB boxAround(Ring points) {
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

/// Exact. Repeated and collinear points do not count, and a ring that is all on one line is convex.
inline bool isConvexRing(Ring ring) {
    if (ring.size() < 4) return true;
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

}  // namespace flatland::detail
