// The nodes of the broad phase's bounding volume hierarchy (BVH), and the ways to change them. It is an R-tree
// (Guttman, 1984) with four children a node, one in each SIMD lane. Every leaf is at the same depth, so no order of
// edits can make it deep. To insert:
//   1. Go down through the child whose box grows least, by half-perimeter.
//   2. Put the item in a free lane of that leaf.
//   3. If there is none, split the node in two, and insert the new node in its parent in the same way.
// A Slot is a place in a node: 4 * the node's number + the lane.
#pragma once

#include "../base/list.hpp"
#include "../base/span.hpp"
#include "packing_order.hpp"

namespace flatland::detail {

template <class = void>
class Hierarchy {
public:
    BvhView view() const { return {nodes_.data(), root_}; }
    bool holds(Id id) const { return id < slots_.size() && slots_[id] != noId; }

    /// Makes room for ids under `count`. Nothing else allocates. A packed tree has a node for every three items; the
    /// rest of the room is for splits.
    void reserve(std::size_t count) {
        nodeLimit_ = count / 2 + maxTreeHeight;
        nodes_.reserve(nodeLimit_);
        links_.reserve(nodeLimit_);
        slots_.reserve(count);
    }

    /// Starts afresh, with full nodes over the items in the given order.
    void pack(Span<const Keyed> order, Span<const Extent> items) {
        nodes_.clear();
        links_.clear();
        slots_.clear();
        slots_.resize(items.size(), noId);
        root_ = noId;
        height_ = 0;
        if (order.empty()) return;
        std::size_t count = packLevel(order.size(), leafBit, [&](std::size_t i) { return order[i].index(); });
        while (count > 1) {
            const NodeRef first = root_ + 1 - static_cast<NodeRef>(count);
            count = packLevel(count, 0, [first](std::size_t i) { return first + static_cast<NodeRef>(i); });
        }
        refit(items);
    }

    /// Fits every node to the items as they are now. Returns how much the nodes have stretched since each was at its
    /// smallest, as a mean share of that.
    float refit(Span<const Extent> items) {
        if (root_ == noId) return 0;
        float stretch = 0;
        refitBelow(root_, items, stretch);
        return stretch / static_cast<float>(nodes_.size());
    }

    /// Whether an insertion can split every node on its way. Only packing takes back the nodes that fall out of use.
    bool canInsert() const { return height_ < maxTreeHeight && nodes_.size() + height_ < nodeLimit_; }

    void insert(Id id, const Extent& extent) {
        if (id >= slots_.size()) slots_.resize(std::size_t{id} + 1, noId);
        if (root_ == noId) {
            root_ = newNode(leafBit);
            height_ = 1;
        }
        NodeRef node = root_;
        while (!isLeaf(node)) node = at(node).children[bestLane(at(node), extent.box)];
        attach(node, {id, extent});
    }

    void erase(Id id) {
        for (Slot slot = std::exchange(slots_[id], noId); slot != noId; slot = links_[slot / 4].slot) {
            BvhNode& node = nodes_[slot / 4];
            node.children[slot % 4] = noId;
            node.set(slot % 4, {});
            if (node.children != noChildren) {
                tighten(slot / 4);
                return;
            }
        }
        root_ = noId;
        height_ = 0;
    }

    /// Moves an item within its leaf, and widens the boxes above it. False if it no longer belongs in that leaf.
    bool nudge(Id id, const Extent& extent) {
        const Slot slot = slots_[id];
        BvhNode& leaf = nodes_[slot / 4];
        const bool shrank = 2 * halfPerimeterOf(extent.box) < halfPerimeterOf(leaf.box(slot % 4));
        if (shrank || extent.layers != leaf.layers[slot % 4]) return false;
        leaf.set(slot % 4, extent);

        // The leaf's own box may grow by half. The boxes above it have no limit.
        float halfPerimeterLimit = 1.5F * links_[slot / 4].restHalfPerimeter;
        for (Slot above = links_[slot / 4].slot; above != noId; above = links_[above / 4].slot) {
            const Extent was = nodes_[above / 4].extent(above % 4);
            const AABB wider = merged(was.box, extent.box);
            if (wider == was.box) break;
            if (halfPerimeterOf(wider) > halfPerimeterLimit) return false;
            nodes_[above / 4].set(above % 4, {wider, was.layers});
            halfPerimeterLimit = infinity;
        }
        return true;
    }

private:
    /// The part of a node that searches do not read.
    struct Link {
        Slot slot = noId;                    // in its parent
        float restHalfPerimeter = infinity;  // the least it has been since it last gained or lost a child
    };

    static constexpr std::array<std::uint32_t, 4> noChildren{noId, noId, noId, noId};

    BvhNode& at(NodeRef node) { return nodes_[numberOf(node)]; }

    FLATLAND_NOINLINE NodeRef newNode(NodeRef kind) {
        nodes_.push_back({});
        BvhNode& node = nodes_.back();
        node.setAll({}, {}, {}, {});
        node.children = noChildren;
        links_.push_back({});
        return static_cast<NodeRef>(nodes_.size() - 1) | kind;
    }

    FLATLAND_INLINE void adopt(NodeRef node, unsigned lane, std::uint32_t child) {
        at(node).children[lane] = child;
        (isLeaf(node) ? slots_[child] : links_[numberOf(child)].slot) = slotAt(node, lane);
    }
    void place(NodeRef node, unsigned lane, const Child& child) {
        adopt(node, lane, child.ref);
        at(node).set(lane, child.extent);
    }

    /// Adds a level of nodes over `count` children, and returns how many it took. The last is the root, for now.
    template <class ChildAt>
    std::size_t packLevel(std::size_t count, NodeRef kind, ChildAt childAt) {
        for (std::size_t i = 0; i < count; i += 4) {
            root_ = newNode(kind);
            for (unsigned lane = 0; lane < 4 && i + lane < count; ++lane) adopt(root_, lane, childAt(i + lane));
        }
        ++height_;
        return (count + 3) / 4;
    }

    FLATLAND_INLINE void noteStretch(NodeRef node, const AABB& box, float& stretch) {
        const float halfPerimeter = maxOf(halfPerimeterOf(box), FLT_MIN);
        float& rest = links_[numberOf(node)].restHalfPerimeter;
        rest = minOf(rest, halfPerimeter);
        stretch += halfPerimeter / maxOf(rest, halfPerimeter * roundoff) - 1;
    }

    FLATLAND_INLINE Extent refitLeaf(NodeRef leaf, Span<const Extent> items, float& stretch) {
        static constexpr Extent nothing;
        const auto item = [&](unsigned lane) FLATLAND_INLINE_LAMBDA {
            const Id id = at(leaf).children[lane];
            return id == noId ? &nothing : &items[id];
        };
        const Extent all = at(leaf).setAll(*item(0), *item(1), *item(2), *item(3));
        noteStretch(leaf, all.box, stretch);
        return all;
    }

    Extent refitBelow(NodeRef node, Span<const Extent> items, float& stretch) {
        if (isLeaf(node)) return refitLeaf(node, items, stretch);
        std::array<Extent, 4> below;
        for (unsigned lane = 0; lane < 4; ++lane) {
            const NodeRef child = at(node).children[lane];
            if (child == noId) continue;
            below[lane] = isLeaf(child) ? refitLeaf(child, items, stretch) : refitBelow(child, items, stretch);
        }
        const Extent all = at(node).setAll(below[0], below[1], below[2], below[3]);
        noteStretch(node, all.box, stretch);
        return all;
    }

    /// After a node has gained or lost a child, fits the boxes above it.
    void tighten(std::uint32_t number) {
        Extent extent = nodes_[number].extent();
        links_[number].restHalfPerimeter = halfPerimeterOf(extent.box);
        for (Slot above = links_[number].slot; above != noId; above = links_[above / 4].slot) {
            BvhNode& parent = nodes_[above / 4];
            if (parent.box(above % 4) == extent.box && parent.layers[above % 4] == extent.layers) break;
            parent.set(above % 4, extent);
            extent = parent.extent();
        }
    }

    /// The lane that grows least by taking the box. Among lanes that hold it already, the smallest.
    static unsigned bestLane(const BvhNode& node, const AABB& box) {
        const Boxes4 was = node.boxes(), both = was.mergedWith(inEveryLane(box));
        // The cost is the growth plus a twentieth of the present size, which breaks ties.
        // A spare lane's half-perimeter is hugely negative, which makes its cost huge.
        const Float4 cost = both.halfPerimeters() - was.halfPerimeters() * 0.95F;
        return firstLane((cost <= leastLane(cost)).bits());
    }

    void attach(NodeRef node, const Child& child) {
        for (unsigned lane = 0; lane < 4; ++lane) {
            if (at(node).children[lane] != noId) continue;
            place(node, lane, child);
            tighten(numberOf(node));
            return;
        }
        const NodeRef sibling = split(node, child);
        if (node == root_) {
            root_ = newNode(0);
            ++height_;
            adopt(root_, 0, node);
        }
        tighten(numberOf(node));
        tighten(numberOf(sibling));
        attach(links_[numberOf(node)].slot / 4, {sibling, at(sibling).extent()});
    }

    /// Shares a full node's children and one more between it and a new node, which is returned.
    NodeRef split(NodeRef node, const Child& extra) {
        std::array<Child, 5> children{{{}, {}, {}, {}, extra}};
        for (unsigned lane = 0; lane < 4; ++lane) {
            children[lane] = {std::exchange(at(node).children[lane], noId), at(node).extent(lane)};
            at(node).set(lane, {});
        }
        const NodeRef sibling = newNode(node & leafBit);
        const unsigned leaving = bestTwoToLeave(children);
        for (unsigned i = 0, stayed = 0, left = 0; i < children.size(); ++i) {
            if ((leaving >> i & 1U) != 0) place(sibling, left++, children[i]);
            else place(node, stayed++, children[i]);
        }
        return sibling;
    }

    /// Tries all ten ways to split five children into two and three. Returns, as bits, the two for which the boxes of
    /// both groups have the least total half-perimeter.
    static unsigned bestTwoToLeave(const std::array<Child, 5>& children) {
        const auto box = [&](unsigned i) { return children[i % 5].extent.box; };
        unsigned best = 0;
        float least = infinity;
        for (unsigned step = 1; step <= 2; ++step) {
            for (unsigned i = 0; i < 5; ++i) {
                const AABB others = merged(box(i + 2 * step), merged(box(i + 3 * step), box(i + 4 * step)));
                const float cost = halfPerimeterOf(merged(box(i), box(i + step))) + halfPerimeterOf(others);
                best = cost < least ? 1U << i | 1U << (i + step) % 5 : best;
                least = minOf(cost, least);
            }
        }
        return best;
    }

    List<BvhNode> nodes_;
    List<Link> links_;  // by node number
    List<Slot> slots_;  // by id; noId for an item that is not held
    std::size_t nodeLimit_ = 0;
    NodeRef root_ = noId;
    unsigned height_ = 0;
};

}  // namespace flatland::detail
