// The convex hull of an outline that is convex but for rounding, corner by corner, with no memory of its own.
#pragma once

#include "../base/function_ref.hpp"
#include "convexity.hpp"

namespace flatland::detail {

/// Gift wrapping (Jarvis), cut short: on a nearly convex ring the next corner is found before the ring has strayed
/// far from the edge to it, so a whole lap takes about linear time. Any other ring gives some walk or other.
class HullWalk {
public:
    HullWalk() = default;
    /// The ring must not be empty.
    FLATLAND_NOINLINE explicit HullWalk(Ring ring)
        : ring_(ring), start_(leftmost(ring)), tolerance_(widen(toleranceOf(boxAround(ring)))),
          forward_(twiceSignedArea(ring) >= 0), strict_(quickConvexity(ring) == Convexity::strict) {}

    /// For points in any order. It looks at them all for each corner.
    static HullWalk ofCloud(Ring points) {
        HullWalk walk(points);
        walk.tolerance_ = widen(FLT_MAX);
        return walk;
    }

    Ring ring() const { return ring_; }
    std::size_t start() const { return start_; }

    /// The index of the hull's next corner in positive winding; `from` itself if all the points are the same.
    std::size_t next(std::size_t from) const { return strict_ ? step(from, forward_) : wrapFrom(from, true); }
    std::size_t previous(std::size_t from) const { return strict_ ? step(from, !forward_) : wrapFrom(from, false); }

    /// Whether the ring follows its hull once round, never further from it than the tolerance.
    bool staysNearHull() const {
        std::size_t corner = start_;
        return firstNotFinite(ring_) == ring_.size() && walksRoundConvexShape() &&
               follows([&] { return ring_[corner = next(corner)]; });
    }

    /// The same in linear time, given the hull in positive winding from its leftmost corner. Walking it can take
    /// quadratic time on a long, rough ring.
    bool staysNearHull(Ring hull) const {
        std::size_t corner = 0;
        return follows([&] { return hull[corner = after(corner, hull.size())]; });
    }

private:
    std::size_t step(std::size_t i, bool up) const { return up ? after(i, ring_.size()) : before(i, ring_.size()); }

    FLATLAND_NOINLINE std::size_t wrapFrom(std::size_t from, bool onward) const {
        std::size_t best = from;
        const std::size_t seen = wrap(from, onward, forward_ == onward, ring_.size() - 1, best);
        // At a sharp tip, rounding can push a point of the other side across.
        wrap(from, onward, forward_ != onward, ring_.size() - 1 - seen, best);
        return ring_[best] == ring_[start_] ? start_ : best;
    }

    /// Improves `best` with up to `limit` points on one side of `from`, and returns how many it looked at.
    std::size_t wrap(std::size_t from, bool onward, bool up, std::size_t limit, std::size_t& best) const {
        const Vec2d origin = widen(ring_[from]);
        const double strayed = 4 * tolerance_;
        std::size_t seen = 0;
        for (std::size_t i = step(from, up); seen < limit; i = step(i, up)) {
            ++seen;
            const Vec2d tip = widen(ring_[best]), point = widen(ring_[i]);
            const double inward = exactCross(origin, tip, origin, point) * (onward ? 1 : -1);
            const bool reachesFurther = tip != point && isBetween(ring_[best], ring_[from], ring_[i]);
            if (inward < 0 || (inward == 0 && reachesFurther)) best = i;
            else if (inward * inward > strayed * strayed * (tip - origin).lengthSq()) break;
        }
        return seen;
    }

    FLATLAND_COLD bool walksRoundConvexShape() const {
        TurnRecord turns;
        std::size_t from = start_, corner = next(from);
        for (std::size_t n = 0; n < ring_.size(); ++n) {
            const std::size_t to = next(corner);
            turns.add(ring_[from], ring_[corner], ring_[to]);
            if (corner == start_) return turns.isConvex();
            from = corner;
            corner = to;
        }
        return false;
    }

    /// Whether each point is near an edge of the hull, and not behind the points before it.
    FLATLAND_COLD bool follows(FunctionRef<Vec2()> nextCorner) const {
        const Vec2d first = widen(ring_[start_]);
        Vec2d from = first;
        std::size_t i = start_, passed = 0;
        do {
            const Vec2d to = widen(nextCorner()), along = (to - from).normalized();
            for (double progress = 0; passed < ring_.size(); ++passed, i = step(i, forward_)) {
                const Vec2d point = widen(ring_[i]);
                const double reached = dot(point - from, along);
                const bool isNear = distanceSqToSegment(point, from, to) <= tolerance_ * tolerance_;
                if (!isNear || reached < progress - tolerance_) break;
                progress = maxOf(progress, reached);
            }
            from = to;
        } while (passed < ring_.size() && from != first);
        return passed == ring_.size();
    }

    Ring ring_;
    std::size_t start_ = 0;
    double tolerance_ = 0;
    bool forward_ = true;
    bool strict_ = false;  // every point is a corner of the hull
};

/// A hull of up to eight corners, from the one that is earliest in the ring.
struct SmallHull {
    std::array<Vec2, 8> corners{};
    std::size_t count = 0;
    bool fits = true;
    std::size_t extra = 0;  // if it does not fit, the index of a ninth corner

    FLATLAND_NOINLINE explicit SmallHull(const HullWalk& walk) {
        std::array<std::size_t, 8> indices{};
        std::size_t earliest = 0, i = walk.start();
        do {
            indices[count] = i;
            if (i < indices[earliest]) earliest = count;
            i = walk.next(i);
        } while (++count < minOf(indices.size(), walk.ring().size()) && i != walk.start());
        fits = i == walk.start();
        extra = i;
        for (std::size_t k = 0; k < count; ++k) corners[k] = walk.ring()[indices[(earliest + k) % count]];
    }

    Ring ring() const { return {corners.data(), count}; }
};

/// Convex, or dented by no more than the tolerance.
inline bool isNearlyConvex(Ring ring) { return isConvexRing(ring) || HullWalk(ring).staysNearHull(); }

/// The index of the corner that turns most sharply against the ring's winding.
FLATLAND_COLD std::size_t worstDent(Ring ring) {
    const double winding = twiceSignedArea(ring) >= 0 ? 1 : -1;
    std::size_t worst = 0;
    double deepest = -doubleInfinity;
    Vec2d from = widen(ring.back());
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2d corner = widen(ring[i]), to = widen(ring[after(i, ring.size())]);
        if (corner == to) continue;
        const double chord = (to - from).length();
        const double depth = chord > 0 ? winding * cross(to - from, corner - from) / chord : (corner - from).length();
        if (depth > deepest) {
            deepest = depth;
            worst = i;
        }
        from = corner;
    }
    return worst;
}

}  // namespace flatland::detail
