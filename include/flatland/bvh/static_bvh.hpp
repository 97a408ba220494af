// The immutable BVH: boxes over runs of items, in the order that they are given. It is built in one pass, with no sort,
// into memory that the caller owns, so a query can build one on its stack. It is as good as the order is: the edges of
// an outline and the rows of a tile map lie close to their neighbours already.
#pragma once

#include "../base/span.hpp"
#include "best_first.hpp"
#include "tiers.hpp"
#include "traverse.hpp"

namespace flatland::detail {

/// `boxesFrom(i)` gives the Boxes4 of items i to i + 3. Lanes past the last item hold noBox, or repeat a part of one.
class StaticBvh {
public:
    StaticBvh() = default;

    /// Enough nodes for runs of four items: a leaf for each 16, and a third as many again above the leaves.
    static constexpr std::size_t nodesFor(std::size_t count) { return count / 12 + maxTreeHeight; }

    /// With fewer nodes than nodesFor(count), the runs are longer. There must be at least two.
    template <class BoxesFrom>
    StaticBvh(Span<BvhNode> nodes, std::size_t count, BoxesFrom boxesFrom) : count_(count) {
        if (count == 0) return;
        while (nodesOver(runCount()) + 1 > nodes.size()) runLength_ *= 2;

        BvhTiers tiers{nodes.data()};
        tiers.add(runCount(), leafBit, [&](std::size_t run) {
            Boxes4 all = boxesFrom(run * runLength_);
            for (std::size_t i = run * runLength_ + 4; i < endOf(run); i += 4) all = all.mergedWith(boxesFrom(i));
            return Child{static_cast<std::uint32_t>(run), {indexable(all.around()), allLayers}};
        });
        // The base of a piece of terrain is as wide as all the rest, and would widen a whole branch.
        const bool hasOutliers = tiers.used > leavesWithNoOutliers;
        std::array<Child, 4> outliers{};
        if (hasOutliers) outliers = takeLargest(nodes.first(tiers.used));

        trees_[0] = tiers.finish();
        if (hasOutliers) {
            tiers.add(outliers.size(), leafBit, [&](std::size_t i) { return outliers[i]; });
            trees_[1] = tiers.top();
        }
        bounds_ = merged(trees_[0].bounds(), trees_[1].bounds());
    }

    const AABB& bounds() const { return bounds_; }

    /// The branch that has all that touches a box. Searches within the box then need not come down from the root.
    FLATLAND_INLINE StaticBvh around(const AABB& box) const {
        StaticBvh branch = *this;
        branch.trees_[0] = subtreeWith(trees_[0], box);
        return branch;
    }

    /// As forEachBoxAlong. `reachesFrom(i, limit, when)` is the test of items i to
    /// i + 3, and `visit` is given an item's index.
    template <class Box, class ReachesFrom, class Visit>
    FLATLAND_INLINE float forEachAlong(const Box& box, float limit, ReachesFrom reachesFrom, Visit visit) const {
        const auto visitRun = [&](std::size_t run) {
            for (std::size_t first = run * runLength_; first < endOf(run); first += 4) {
                Float4 times;
                const unsigned lanes = reachesFrom(first, limit, times);
                forEachLaneByTime(lanes & lanesFrom(first), times, limit,
                                  [&](unsigned lane) { return visit(first + lane); });
            }
            return limit;
        };
        for (const BvhView tree : trees_) forEachBoxAlong(tree, box, limit, allLayers, visitRun);
        return limit;
    }

    /// The same for a box at rest, which is quicker.
    template <class BoxesFrom, class Visit>
    float forEachTouching(const AABB& box, float limit, BoxesFrom boxesFrom, Visit visit) const {
        const Boxes4 region = inEveryLane(withinWorld(box));
        const auto visitRun = [&](std::size_t run) FLATLAND_INLINE_LAMBDA {
            for (std::size_t first = run * runLength_; first < endOf(run); first += 4)
                for (unsigned lanes = boxesFrom(first).touching(region) & lanesFrom(first); lanes != 0 && limit >= 0;
                     lanes &= lanes - 1)
                    limit = minOf(visit(first + firstLane(lanes)), limit);
        };
        std::array<NodeRef, 3 * maxTreeHeight + 2> stack;
        std::size_t size = 0;
        for (const BvhView tree : trees_)
            if (tree.root != noId) stack[size++] = tree.root;
        while (size > 0 && limit >= 0) {
            const NodeRef ref = stack[--size];
            const BvhNode& node = trees_[0][ref];
            for (unsigned lanes = node.boxes().touching(region); lanes != 0; lanes &= lanes - 1) {
                if (isLeaf(ref)) visitRun(node.children[firstLane(lanes)]);
                else stack[size++] = node.children[firstLane(lanes)];
            }
        }
        return limit;
    }

    /// As forEachBoxByCost. Every item of a run is visited.
    template <class LeastCostIn, class Visit>
    void forEachByCost(const LeastCostIn& leastCostIn, const double& limit, Visit visit) const {
        const auto visitRun = [&](std::size_t run) {
            for (std::size_t i = run * runLength_; i < endOf(run); ++i) visit(i);
        };
        for (const BvhView tree : trees_) forEachBoxByCost(tree, allLayers, leastCostIn, limit, visitRun);
    }

private:
    static constexpr std::size_t leavesWithNoOutliers = 16;

    /// Takes the four largest runs out of the leaves.
    static std::array<Child, 4> takeLargest(Span<BvhNode> leaves) {
        std::array<Child, 4> largest;
        const auto sizeOf = [](const Child& child) { return halfPerimeterOf(child.extent.box); };
        for (const BvhNode& leaf : leaves) {
            for (unsigned lanes = (leaf.boxes().halfPerimeters() > sizeOf(largest[3])).bits(); lanes != 0;
                 lanes &= lanes - 1) {
                Child run{leaf.children[firstLane(lanes)], leaf.extent(firstLane(lanes))};
                for (Child& kept : largest)
                    if (sizeOf(run) > sizeOf(kept)) std::swap(run, kept);
            }
        }
        for (const Child& run : largest)
            if (run.ref != noId) leaves[run.ref / 4].set(run.ref % 4, {});
        return largest;
    }

    /// The lanes that hold items.
    unsigned lanesFrom(std::size_t first) const { return (1U << minOf<std::size_t>(count_ - first, 4)) - 1; }
    std::size_t runCount() const { return (count_ + runLength_ - 1) / runLength_; }
    std::size_t endOf(std::size_t run) const { return minOf((run + 1) * runLength_, count_); }

    std::array<BvhView, 2> trees_{{{nullptr, noId}, {nullptr, noId}}};  // most runs, and the outliers
    AABB bounds_ = noBox;
    std::size_t count_ = 0, runLength_ = 4;
};

/// Room for a StaticBvh of 256 runs, which is 8 KB.
using StackNodes = std::array<BvhNode, 64 + 16 + 4 + 1 + 1>;

}  // namespace flatland::detail
