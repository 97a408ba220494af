// A tree that is built tier by tier, over items that are in order already.
#pragma once

#include "node.hpp"

namespace flatland::detail {

constexpr std::size_t nodesOver(std::size_t children) {
    return children <= 4 ? 1 : (children + 3) / 4 + nodesOver((children + 3) / 4);
}

/// Builds a tree from the leaves up, four children to a node, in memory that the caller owns.
/// The last tier is from `start` to `used`.
struct BvhTiers {
    BvhNode* nodes;
    std::size_t start = 0, used = 0;
    NodeRef kind = 0;

    Child child(std::size_t i) const { return {static_cast<NodeRef>(start + i) | kind, nodes[start + i].extent()}; }

    BvhView top() const { return {nodes, static_cast<NodeRef>(start) | kind}; }

    /// Adds tiers until the last is one node.
    BvhView finish() {
        while (used - start > 1) add(used - start, 0, [below = *this](std::size_t i) { return below.child(i); });
        return top();
    }

    template <class ChildAt>
    void add(std::size_t children, NodeRef newKind, ChildAt childAt) {
        start = used;
        kind = newKind;
        for (std::size_t first = 0; first < children; first += 4, ++used) {
            std::array<Child, 4> four;
            for (std::size_t lane = 0; lane < 4 && first + lane < children; ++lane) four[lane] = childAt(first + lane);
            nodes[used].children = {four[0].ref, four[1].ref, four[2].ref, four[3].ref};
            nodes[used].setAll(four[0].extent, four[1].extent, four[2].extent, four[3].extent);
        }
    }
};

}  // namespace flatland::detail
