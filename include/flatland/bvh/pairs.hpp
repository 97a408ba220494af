// The broad phase's pair search: finds the boxes that touch by walking the BVH against itself, a level at a time.
//   1. Start with the root paired with itself.
//   2. For each pair of nodes, test the four children of one against the four of the other, which gives 16 bits.
//   3. The children that touch are the pairs of the next level. Those of leaves are the items to report.
#pragma once

#include "../base/span.hpp"
#include "node.hpp"

#include <utility>

namespace flatland::detail {

/// Two nodes, or two items.
struct Pair {
    std::uint32_t a, b;
};

/// Pairs travel down the tree in batches of at most this many, which keeps loops long and the stack small.
inline constexpr std::size_t pairBatchSize = 512;

/// Pairs of one item on the layers `first` and one on `second`, whose boxes are within `margin`.
struct PairSearch {
    BvhView tree;
    std::uint32_t first, second;
    float margin;

    /// Bit 4i + j says whether lane i of `pair.a` and lane j of `pair.b` may make such a pair, or hold one.
    FLATLAND_INLINE unsigned matches(Pair pair) const {
        const BvhNode &nodeA = tree[pair.a], &nodeB = tree[pair.b];
        const Boxes4 a = grown(nodeA.boxes()), b = grown(nodeB.boxes());
        const unsigned touching = a.spread<0>().touching(b) | a.spread<1>().touching(b) << 4U |
                                  a.spread<2>().touching(b) << 8U | a.spread<3>().touching(b) << 12U;
        if ((first & second) == allLayers) return touching;
        return touching & (everyPairOf(nodeA.lanesOn(first), nodeB.lanesOn(second)) |
                           everyPairOf(nodeA.lanesOn(second), nodeB.lanesOn(first)));
    }

private:
    /// Sets bit 4i + j for each bit i of `rows` and bit j of `columns`.
    static constexpr unsigned everyPairOf(unsigned rows, unsigned columns) {
        return ((rows | rows << 3U | rows << 6U | rows << 9U) & 0x1111U) * columns;
    }

    /// Grown by half the margin, plus the error of the distance that the narrow phase will compare with the margin.
    FLATLAND_INLINE Boxes4 grown(const Boxes4& boxes) const {
        if (margin == 0) return boxes;
        const Float4 magnitude = maxOf(maxOf(boxes.maxX, boxes.maxY), -minOf(boxes.minX, boxes.minY));
        const Float4 by = (magnitude + margin) * toleranceOf({-1, -1}, {1, 1}) + margin / 2;
        return {boxes.minX - by, boxes.minY - by, boxes.maxX + by, boxes.maxY + by};
    }
};

/// `pairs` are nodes of one level. A node paired with itself stands for the pairs within it.
template <class Visit>
bool forEachBatchBelow(const PairSearch& given, Span<const Pair> pairs, Visit& visit) {
    const PairSearch search = given;  // a copy that nothing points to can stay in registers
    const bool leaves = isLeaf(pairs[0].a);
    const unsigned withinNode = leaves ? 0x08ceU : 0x8cefU;  // the bits with i < j, or with i <= j
    std::array<Pair, pairBatchSize> below;
    std::size_t count = 0;
    const auto passOn = [&] {
        const Span<Pair> batch(below.data(), std::exchange(count, 0));
        return batch.empty() || (leaves ? visit(batch) : forEachBatchBelow(given, batch, visit));
    };
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const Pair pair = pairs[i];
        prefetch(search.tree.nodes, numberOf(pairs[minOf(i + 8, pairs.size() - 1)].b));
        unsigned matches = search.matches(pair) & (pair.a == pair.b ? withinNode : 0xffffU);
        const BvhNode &a = search.tree[pair.a], &b = search.tree[pair.b];
        // Takes the first match, if there is one, and returns the rest.
        const auto take = [&](unsigned from) FLATLAND_INLINE_LAMBDA {
            const unsigned bit = firstLane(from | 0x8000U);
            below[count] = {a.children[bit / 4], b.children[bit % 4]};
            count += from != 0 ? 1 : 0;
            return from & (from - 1);
        };
        // Three at a time, whether or not there are any, is cheaper than a branch on each.
        do matches = take(take(take(matches)));
        while (matches != 0);
        // The next pair may write 18 entries: 16 matches, rounded up to threes.
        if (count + 18 > below.size() && !passOn()) return false;
    }
    return passOn();
}

/// Calls `visit(Span<Pair>)` with each pair once, until it returns false. It may reorder or overwrite the batch.
template <class Visit>
void forEachBatchOfPairs(const PairSearch& search, Visit visit) {
    const Pair top{search.tree.root, search.tree.root};
    if (top.a != noId) forEachBatchBelow(search, {&top, 1}, visit);
}

}  // namespace flatland::detail
