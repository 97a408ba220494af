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
    explicit PackedBvh(Span<const Extent> items) {
        PackingOrder<> packing;
        const Span<const Keyed> order = packing.of(items);
        if (order.empty()) return;
        nodes_.resize(nodesOver(order.size()));
        BvhLevels levels{nodes_.data()};
        levels.add(order.size(), leafBit, [&](std::size_t i) {
            return Child{order[i].index(), items[order[i].index()]};
        });
        root_ = levels.finish().root;
        bounds_ = view().bounds();
    }

    const AABB& bounds() const { return bounds_; }
    BvhView view() const { return {nodes_.data(), root_}; }

private:
    List<BvhNode> nodes_;
    NodeRef root_ = noId;
    AABB bounds_ = noBox;
};

}  // namespace flatland::detail
