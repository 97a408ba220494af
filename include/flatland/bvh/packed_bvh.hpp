// An immutable BVH that owns its nodes, for items in any order. It sorts them, so it is for a tree that is kept.
#pragma once

#include "levels.hpp"
#include "packing_order.hpp"

namespace flatland::detail {

template <class = void>
class PackedBvh {
public:
    PackedBvh() = default;

    /// Each item's id is its index. One whose box is noBox is left out.
    explicit PackedBvh(List<Extent> items) {
        for (const Extent& item : items) bounds_ = merged(bounds_, item.box);
        // The base of a piece of terrain is as wide as all the rest, and would widen a whole branch.
        List<Child> outliers;
        for (Id id = 0; id < items.size() && items.size() > mostWithNoOutliers && outliers.size() < mostOutliers; ++id)
            if (halfPerimeterOf(items[id].box) > halfPerimeterOf(bounds_) / outlierShare)
                outliers.push_back({id, std::exchange(items[id], {})});

        PackingOrder<> packing;
        const Span<const Keyed> order = packing.of(items);
        nodes_.resize(nodesOver(order.size()) + (outliers.empty() ? 0 : nodesOver(outliers.size())));
        BvhLevels levels{nodes_.data()};
        levels.add(order.size(), leafBit, [&](std::size_t i) {
            return Child{order[i].index(), items[order[i].index()]};
        });
        if (!order.empty()) roots_[0] = levels.finish().root;
        levels.add(outliers.size(), leafBit, [&](std::size_t i) { return outliers[i]; });
        if (!outliers.empty()) roots_[1] = levels.finish().root;
    }

    const AABB& bounds() const { return bounds_; }
    /// Most items, and the outliers.
    std::array<BvhView, 2> trees() const { return {{{nodes_.data(), roots_[0]}, {nodes_.data(), roots_[1]}}}; }

private:
    static constexpr std::size_t mostWithNoOutliers = 256, mostOutliers = 16;
    static constexpr float outlierShare = 8;

    List<BvhNode> nodes_;
    std::array<NodeRef, 2> roots_{noId, noId};
    AABB bounds_ = noBox;
};

}  // namespace flatland::detail
