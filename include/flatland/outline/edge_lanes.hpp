// A few edges, four to a set of lanes, for finding those that a segment may meet. It looks at them all, which for a
// small outline is quicker than building a tree or sorting for a sweep line.
#pragma once

#include "../simd/points.hpp"
#include "boundary.hpp"

namespace flatland::detail {

template <class = void>
class EdgeLanes {
public:
    /// The edges must be finite.
    template <class EdgeAt>
    EdgeLanes(std::size_t count, EdgeAt edgeAt) : count_(count) {
        blocks_.reserve((count + 3) / 4);
        Points4 low = emptyBox.min, high = emptyBox.max;
        for (std::size_t i = 0; i < count; i += 4) {
            const auto ends = [&](std::size_t lane) FLATLAND_INLINE_LAMBDA {
                const Segment edge = edgeAt(minOf(i + lane, count - 1));  // spare lanes repeat
                return Float4(edge.a, edge.b);
            };
            const Float4 p = ends(0), q = ends(1), r = ends(2), s = ends(3);
            const Points4 a = unzipped(shuffled<0, 1, 0, 1>(p, q), shuffled<0, 1, 0, 1>(r, s));
            const Points4 b = unzipped(shuffled<2, 3, 2, 3>(p, q), shuffled<2, 3, 2, 3>(r, s));
            blocks_.push_back({lowerOf(a, b), higherOf(a, b), a, b});
            low = lowerOf(low, lowerOf(a, b));
            high = higherOf(high, higherOf(a, b));
        }
        errorBound_ = turnErrorWithin(
            firstOf({greatestLane(high.x) - leastLane(low.x), greatestLane(high.y) - leastLane(low.y)}));
    }

    /// Calls `isWanted(index)`, in order from `first` on, for every edge that meets `path` and for a few that do not.
    /// It stops at the first true, and returns whether there was one. The path's ends must be ends of edges.
    template <class IsWanted>
    FLATLAND_INLINE bool anyNear(const Segment& path, std::size_t first, IsWanted isWanted) const {
        const Points4 a = path.a, b = path.b, low = lowerOf(a, b), high = higherOf(a, b);
        unsigned inRange = 0xfU << first % 4;
        for (std::size_t k = first / 4; k < blocks_.size(); ++k, inRange = 0xfU) {
            const Block& block = blocks_[k];
            const Mask4 boxesMeet =
                (block.low.x <= high.x) & (block.low.y <= high.y) & (low.x <= block.high.x) & (low.y <= block.high.y);
            unsigned lanes = boxesMeet.bits() & inRange;
            if (lanes == 0) continue;
            const Points4 across = block.a - a, along = block.b - block.a;
            const Mask4 staysAside = surelyAgree(cross(b - a, across), cross(b - a, block.b - a)) |
                                     surelyAgree(cross(along, across), cross(along, block.a - b));
            lanes &= ~staysAside.bits();
            for (; lanes != 0; lanes &= lanes - 1)
                if (const std::size_t i = 4 * k + firstLane(lanes); i < count_ && isWanted(i)) return true;
        }
        return false;
    }

private:
    struct Block {
        Points4 low, high, a, b;
    };

    static FLATLAND_INLINE Points4 lowerOf(const Points4& a, const Points4& b) {
        return {minOf(a.x, b.x), minOf(a.y, b.y)};
    }
    static FLATLAND_INLINE Points4 higherOf(const Points4& a, const Points4& b) {
        return {maxOf(a.x, b.x), maxOf(a.y, b.y)};
    }

    /// Where two cross products have the same sign, whatever their rounding.
    FLATLAND_INLINE Mask4 surelyAgree(Float4 first, Float4 second) const {
        return maxOf(minOf(first, second), -maxOf(first, second)) > errorBound_;
    }

    List<Block> blocks_;
    std::size_t count_ = 0;
    Float4 errorBound_ = 0.0F;
};

/// Up to this many edges, trying every pair is quicker than the sweep line, even if all their boxes overlap.
inline constexpr std::size_t mostEdgesPaired = 160;

/// Whether no two edges of some rings share a point, apart from neighbours. Exact. Each ring's edges are numbered in a
/// row, `nextOf(i)` follows edge i, and no ring is all on one line. Then true means that the rings are simple, for at a
/// spike or a repeated point, edges meet that are not neighbours.
template <class PointAt, class NextOf, class T = void>
bool edgesKeepApart(std::size_t count, PointAt pointAt, NextOf nextOf) {
    const auto edgeAt = [&](std::size_t i) { return Segment{pointAt(i), pointAt(nextOf(i))}; };
    const EdgeLanes<T> lanes(count, edgeAt);
    for (std::size_t i = 0; i + 1 < count; ++i) {
        const Segment edge = edgeAt(i);
        const auto meets = [&](std::size_t k) {
            return nextOf(k) != i && segmentsMeet(edge.a, edge.b, pointAt(k), pointAt(nextOf(k)));
        };
        if (lanes.anyNear(edge, nextOf(i) == i + 1 ? i + 2 : i + 1, meets)) return false;
    }
    return true;
}

}  // namespace flatland::detail
