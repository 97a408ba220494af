// An immutable BVH that owns its nodes, for items in any order. It sorts them, so it is for a tree that is kept.
#pragma once

#include "packing_order.hpp"
#include "tiers.hpp"

namespace flatland::detail {

template <class = void>
class PackedBvh {
public:
    PackedBvh() = default;

    /// Each item's id is its index. One whose box is noBox is left out.
    explicit PackedBvh(List<Extent> items) {
        for (const Extent& item : items) bounds_ = merged(bounds_, item.box);
        const List<Child> outliers = items.size() > mostWithNoOutliers ? takeOutliers(items) : List<Child>();

        List<Keyed> rows(3 * items.size());
        List<Id> ids(items.size());
        const Span<const Id> order = PackingOrder<>().of(items, {rows.data(), ids.data()});
        nodes_.resize(nodesOver(order.size()) + (outliers.empty() ? 0 : nodesOver(outliers.size())));
        BvhTiers tiers{nodes_.data()};
        tiers.add(order.size(), leafBit, [&](std::size_t i) { return Child{order[i], items[order[i]]}; });
        if (!order.empty()) roots_[0] = tiers.finish().root;
        tiers.add(outliers.size(), leafBit, [&](std::size_t i) { return outliers[i]; });
        if (!outliers.empty()) roots_[1] = tiers.finish().root;
    }

    const AABB& bounds() const { return bounds_; }
    /// Most items, and the outliers.
    std::array<BvhView, 2> trees() const { return {{{nodes_.data(), roots_[0]}, {nodes_.data(), roots_[1]}}}; }

private:
    static constexpr std::size_t mostWithNoOutliers = 256;  // in a tree so low, a second would cost more than it saves
    static constexpr std::size_t mostOutliers = 16;         // two tiers. If there are more, they are no exception

    /// The base of a piece of terrain is as wide as all the rest, and would widen a whole branch. So the first few
    /// items that are an eighth the size of the whole get a tree of their own.
    List<Child> takeOutliers(List<Extent>& items) const {
        List<Child> outliers;
        for (Id id = 0; id < items.size() && outliers.size() < mostOutliers; ++id)
            if (halfPerimeterOf(items[id].box) > halfPerimeterOf(bounds_) / 8)
                outliers.push_back({id, std::exchange(items[id], {})});
        return outliers;
    }

    List<BvhNode> nodes_;
    std::array<NodeRef, 2> roots_{noId, noId};
    AABB bounds_ = noBox;
};

}  // namespace flatland::detail
