// The outer boundary of a closed path that may cross itself, found by walking round it with the outside on the right
// and taking every right turn. Crossings hidden inside are never looked at, and may be far more than the edges.
//
// A crossing is known by the edges that make it, not by its coordinates, so every choice on the way is exact.
#pragma once

#include "../../base/list.hpp"
#include "../../math/crossing.hpp"
#include "../../math/expansion.hpp"
#include "../edge_lanes.hpp"
#include "../segment_tree.hpp"

namespace flatland::detail {

struct RimPoint {
    Vec2d at;
    bool isJunction;  // the path meets itself here
};

inline double heightOf(Vec2 point, const Segment& line) { return heightOf(point, line.a, line.b); }

/// Where two segments cross, and exactly so if that is a float.
inline Vec2d junctionOf(const Segment& edge, const Segment& line) {
    const Vec2d at = crossingPoint(edge.a, edge.b, line.a, line.b);
    for (const Vec2 guess : {line.a, narrow(at)})
        if (orientation(edge.a, edge.b, guess) == 0 && orientation(line.a, line.b, guess) == 0) return widen(guess);
    return at;
}

template <class T = void>
class RimWalk {
public:
    /// In positive winding, from the leftmost point. The ring must be finite, with at least two different points. The
    /// rim is empty only if inexact arithmetic (-ffast-math) lost the way.
    static List<RimPoint> around(Ring ring) {
        if (ring.size() > mostEdgesScanned) {
            const SegmentTree<T> tree(ring);
            return RimWalk(ring).lap([&](RimWalk& walk) { walk.search(tree); });
        }
        const auto edgeAt = [ring](std::size_t i) { return Segment{ring[i], ring[after(i, ring.size())]}; };
        const EdgeLanes<T> lanes(ring.size(), edgeAt);
        return RimWalk(ring).lap([&](RimWalk& walk) {
            lanes.anyNear(walk.edge_, 0, [&](std::size_t i) {
                walk.consider(edgeAt(i));
                return false;
            });
        });
    }

private:
    /// Up to this many edges, looking at them all for each step is quicker than a tree.
    static constexpr std::size_t mostEdgesScanned = 320;

    /// A place on the edge at hand: where `line` crosses it from left to right. At fraction 0 no line is needed.
    struct Cut {
        Segment line;
        double fraction;
    };

    explicit RimWalk(Ring ring) : edgeCount_(ring.size()), edge_(lowestEdgeFromLeftmost(ring)) {}

    /// `lookAround` has the walk consider the edges that may meet the one at hand.
    List<RimPoint> lap(FunctionRef<void(RimWalk&)> lookAround) {
        // Far more than a rim can have, which is barely over linear in the number of edges.
        const std::size_t mostCorners = 32 * edgeCount_;
        const Segment first = edge_;
        List<RimPoint> rim;
        rim.reserve(256);  // enough for a small outline. A large one's rim may be far shorter than it is
        rim.push_back({widen(first.a), false});
        while (rim.size() < mostCorners) {
            hasExit_ = false;
            onward_ = edge_.a;
            edgesAtEnd_ = 0;
            lookAround(*this);
            const RimPoint point = step();
            if (isSettingOutAlong(first)) return rim;
            rim.push_back(point);
        }
        return {};
    }

    static Segment lowestEdgeFromLeftmost(Ring ring) {
        const Vec2 start = ring[leftmost(ring)];
        Vec2 lowest = start;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (ring[i] != start) continue;
            for (const Vec2 end : {ring[before(i, ring.size())], ring[after(i, ring.size())]})
                if (lowest == start || orientation(start, lowest, end) < 0) lowest = end;
        }
        return {start, lowest};
    }

    bool isSettingOutAlong(const Segment& first) const {
        return edge_.a == first.a && entry_.fraction == 0 && orientation(first.a, first.b, edge_.b) == 0;
    }

    void search(const SegmentTree<T>& tree) {
        DoubleInterval fractions{entry_.fraction * (1 - crossingBlur), 1};
        tree.forEachNear(edge_, fractions, [&](const Segment& other, Index /*index*/) {
            consider(other);
            if (hasExit_) fractions.high = exit_.fraction * (1 + crossingBlur);
        });
    }

    /// Follows the edge to the first other that leads off to the right, or else to its end, and turns there.
    RimPoint step() {
        if (!hasExit_) {
            edge_ = {edge_.b, onward_};
            entry_ = {};
            return {widen(edge_.a), edgesAtEnd_ > 2};
        }
        const Vec2d at = junctionOf(edge_, exit_.line);
        const Segment back{edge_.b, edge_.a};
        edge_ = exit_.line;
        entry_ = {back, crossingFraction(heightOf(edge_.a, back), heightOf(edge_.b, back))};
        return {at, true};
    }

    void consider(const Segment& other) {
        // Most that come here share an end with the edge, where an orientation is slow to prove itself zero.
        if (other.a == edge_.b || other.b == edge_.b) return considerAtEnd(other);
        if (other.a == edge_.a || other.b == edge_.a) {
            if (isOnSegment(edge_.b, other.a, other.b)) considerAtEnd(other);
            return;
        }
        const int sideOfA = orientation(edge_.a, edge_.b, other.a), sideOfB = orientation(edge_.a, edge_.b, other.b);
        if (sideOfA * sideOfB > 0) return;
        if (isOnSegment(edge_.b, other.a, other.b)) considerAtEnd(other);
        else if (sideOfA < 0 || sideOfB < 0) considerExit(sideOfB < 0 ? other : Segment{other.b, other.a});
    }

    void considerAtEnd(const Segment& other) {
        ++edgesAtEnd_;
        considerOnward(other.a);
        considerOnward(other.b);
    }

    void considerExit(const Segment& line) {
        const double startHeight = heightOf(edge_.a, line), endHeight = heightOf(edge_.b, line);
        if (!(startHeight < 0 && endHeight > 0) || line == entry_.line) return;
        const Cut cut{line, crossingFraction(startHeight, endHeight)};
        if (compare(cut, entry_) <= 0) return;
        const int order = hasExit_ ? compare(cut, exit_) : -1;
        if (order > 0) return;
        if (order == 0 && exactCross(widen(exit_.line.a), widen(exit_.line.b), widen(line.a), widen(line.b)) >= 0)
            return;
        exit_ = cut;
        hasExit_ = true;
    }

    /// Keeps the rightmost way on from the edge's end, and of those the longest. Going back is the last resort.
    void considerOnward(Vec2 target) {
        if (target == edge_.b) return;
        if (target == edge_.a) return;  // the way back, which is where onward_ began
        const auto turnToward = [this](Vec2 point) {
            const int side = orientation(edge_.a, edge_.b, point);
            return side != 0 || isBetween(edge_.b, edge_.a, point) ? side : 2;
        };
        const int turn = turnToward(target), best = turnToward(onward_);
        const int side = turn != best ? turn - best : orientation(edge_.b, onward_, target);
        if (side < 0 || (side == 0 && isBetween(onward_, edge_.b, target))) onward_ = target;
    }

    /// The sign of first's fraction less second's, exactly.
    int compare(const Cut& first, const Cut& second) const {
        const double gap = first.fraction - second.fraction;
        if (std::abs(gap) >= crossingBlur * (first.fraction + second.fraction)) return signOf(gap);
        return compareExactly(first.line, second.line);
    }

    /// A fraction is cross(line.a - edge.a, line) / cross(edge, line), and both divisors are negative.
    FLATLAND_NOINLINE int compareExactly(const Segment& p, const Segment& q) const {
        const auto crossOf = [](const Segment& u, const Segment& v) {
            return expandedCross(widen(u.a), widen(u.b), widen(v.a), widen(v.b));
        };
        constexpr std::size_t termsInProduct = std::size_t{9} * 8 * 8;
        Expansion<2 * termsInProduct> difference;
        difference.addProduct(crossOf({edge_.a, p.a}, p), crossOf(edge_, q));
        difference.addProduct(crossOf({q.a, edge_.a}, q), crossOf(edge_, p));
        return difference.sign();
    }

    std::size_t edgeCount_;
    Segment edge_;
    Cut entry_{}, exit_{};
    bool hasExit_ = false;
    Vec2 onward_{};
    std::size_t edgesAtEnd_ = 0;
};

}  // namespace flatland::detail
