// Branch and bound: the search of a tree for the item with the least cost, such as the nearest.
#pragma once

#include "../base/sort.hpp"
#include "node.hpp"

namespace flatland::detail {

/// Calls `visit(i)`, the cheapest first, for each i under Count whose cost is under `limit`. A visit may lower that.
template <unsigned Count, class CostOf, class Visit>
void forEachCheapestFirst(CostOf costOf, const double& limit, Visit visit) {
    struct Ranked {
        double cost;
        unsigned index;
    };
    std::array<Ranked, Count> ranked;
    std::size_t count = 0;
    for (unsigned i = 0; i < Count; ++i)
        if (const double cost = costOf(i); cost < limit) ranked[count++] = {cost, i};
    insertionSort(ranked.data(), count, [](Ranked a, Ranked b) { return a.cost < b.cost; });
    for (std::size_t i = 0; i < count && ranked[i].cost < limit; ++i) visit(ranked[i].index);
}

/// Calls `visit(id)` for each item on one of the layers whose box could hold a cost under `limit`.
template <class LeastCostIn, class Visit>
void forEachBoxByCost(BvhView tree, std::uint32_t mask, const LeastCostIn& leastCostIn, const double& limit,
                      const Visit& visit) {
    if (tree.root == noId) return;
    const BvhNode& node = tree[tree.root];
    if (!isLeaf(tree.root)) tree.prefetchChildren(node);
    const auto costOf = [&](unsigned lane) {
        return Extent{node.box(lane), node.layers[lane] & mask}.isPresent() ? leastCostIn(node.box(lane)) : limit;
    };
    forEachCheapestFirst<4>(costOf, limit, [&](unsigned lane) {
        if (isLeaf(tree.root)) visit(node.children[lane]);
        else forEachBoxByCost(BvhView{tree.nodes, node.children[lane]}, mask, leastCostIn, limit, visit);
    });
}

}  // namespace flatland::detail
