// The edges that a vertical line meets, from bottom to top.
#pragma once

#include "../boundary.hpp"

namespace flatland::detail {

/// An edge, with its ends in the order that the line reaches them.
struct SweptEdge {
    Vec2 left, right;
    Index corner;      // the one it leaves
    Index lastSeen;    // the latest corner to border on the gap above it
    bool insideAbove;  // so it runs from left to right

    /// +1 for a point above it, -1 below, 0 on it.
    int sideOf(Vec2 point) const { return orientation(left, right, point); }
};

/// A list for stepping up and down, over a treap (Seidel and Aragon) for searching. An edge keeps its slot until it is
/// erased.
template <class Edge = SweptEdge>
class SweepLine {
public:
    /// The slot that is below the lowest edge and above the highest.
    static constexpr Index beyond = 0;

    Edge& operator[](Index slot) { return slots_[slot].edge; }
    Index above(Index slot) const { return slots_[slot].above; }
    Index below(Index slot) const { return slots_[slot].below; }

    /// The highest edge that passes strictly below `point`.
    template <class Point>
    Index highestBelow(Point point) const {
        Index found = beyond;
        for (Index slot = slots_[beyond].child[1]; slot != beyond;) {
            const bool isBelow = slots_[slot].edge.sideOf(point) > 0;
            found = isBelow ? slot : found;
            slot = slots_[slot].child[isBelow ? 1 : 0];
        }
        return found;
    }

    /// A new slot just above `lower`.
    Index insertAbove(Index lower) {
        const Index slot = takeFreeSlot(), upper = above(lower);
        slots_[slot] = {{}, {beyond, beyond}, beyond, lower, upper};
        slots_[lower].above = slots_[upper].below = slot;
        if (slots_[lower].child[1] == beyond) adopt(lower, 1, slot);
        else adopt(upper, 0, slot);
        while (slots_[slot].parent != beyond && rankOf(slot) > rankOf(slots_[slot].parent)) rotateUp(slot);
        return slot;
    }

    /// For putting new edges in place of those under `ceiling`: the slot above `lower`, or a new one if none is left.
    Index reuseOrInsertAbove(Index lower, Index ceiling) {
        return above(lower) != ceiling ? above(lower) : insertAbove(lower);
    }
    void eraseBetween(Index lower, Index ceiling) {
        while (above(lower) != ceiling) erase(above(lower));
    }

    void erase(Index slot) {
        const std::array<Index, 2>& child = slots_[slot].child;
        while (child[0] != beyond && child[1] != beyond) rotateUp(child[rankOf(child[0]) > rankOf(child[1]) ? 0 : 1]);
        adopt(slots_[slot].parent, placeOf(slot), child[0] != beyond ? child[0] : child[1]);
        slots_[below(slot)].above = above(slot);
        slots_[above(slot)].below = below(slot);
        slots_[slot].above = firstFree_;
        firstFree_ = slot;
    }

private:
    struct Slot {
        Edge edge;
        std::array<Index, 2> child;  // lower, upper
        Index parent, below, above;
    };

    /// As good as random, which is what keeps the tree shallow.
    static constexpr Index rankOf(Index slot) {
        Index mixed = slot * 0x9e3779b1U;
        mixed = (mixed ^ (mixed >> 15U)) * 0x85ebca6bU;
        return (mixed ^ (mixed >> 13U)) * 0xc2b2ae35U;
    }

    Index takeFreeSlot() {
        const Index slot = firstFree_;
        if (slot == beyond) {
            slots_.push_back({});
            return toIndex(slots_.size() - 1);
        }
        firstFree_ = above(slot);
        return slot;
    }

    std::size_t placeOf(Index slot) const { return slots_[slots_[slot].parent].child[1] == slot ? 1 : 0; }

    void adopt(Index parent, std::size_t place, Index slot) {
        slots_[parent].child[place] = slot;
        slots_[slot].parent = parent;
    }

    void rotateUp(Index slot) {
        const Index parent = slots_[slot].parent;
        const std::size_t place = placeOf(slot);
        adopt(slots_[parent].parent, placeOf(parent), slot);
        adopt(parent, place, slots_[slot].child[1 - place]);
        adopt(slot, 1 - place, parent);
    }

    List<Slot> slots_ = List<Slot>(1);  // the tree hangs from `beyond`, as its upper child
    Index firstFree_ = beyond;
};

}  // namespace flatland::detail
