// The nodes of the broad phase's bounding volume hierarchy (BVH), and the ways to change them. It is an R-tree
// (Guttman, 1984) with four children a node, one in each SIMD lane. Every leaf is at the same depth, so no order of
// edits can make it deep. To insert:
//   1. Go down through the child whose box grows least, by half-perimeter, and grow it.
//   2. Put the item in a free lane of that leaf.
//   3. If there is none, split the node in two, and insert the new node in its parent in the same way.
// A Slot is a place in a node: 4 * the node's number + the lane. A "stray" is an item that is far outside its leaf's
// box.
#pragma once

#include "../base/budget.hpp"
#include "../base/list.hpp"
#include "../base/span.hpp"
#include "fitting.hpp"

#include <utility>

namespace flatland::detail {

template <class = void>
class Hierarchy {
public:
    BvhView view() const { return {nodes_.data(), root_}; }
    bool holds(Id id) const { return id < slots_.size() && slots_[id] != noId; }
    std::size_t spareNodes() const { return nodeLimit_ - nodeCount(); }

    /// Makes room for ids under `count`. Nothing else allocates. A packed tree has a node for every three items; the
    /// rest of the room is for splits.
    void reserve(std::size_t count) {
        nodeLimit_ = count / 2 + maxTreeHeight;
        nodes_.reserve(nodeLimit_);
        links_.reserve(nodeLimit_);
        slots_.reserve(count);
    }

    /// Keeps its memory.
    void clear() {
        nodes_.clear();
        links_.clear();
        slots_.clear();
        root_ = noId;
        height_ = 0;
        packing_ = {};
    }

    /// For a tree that was cleared: the memory of its first `count` nodes, for other data. What is put there is kept,
    /// and copied with the tree, until a node is made in its place.
    BvhNode* lend(std::size_t count) {
        nodes_.resizeForOverwrite(count);
        return nodes_.data();
    }

    /// Whether it holds the item as it is, or neither holds it nor should.
    FLATLAND_INLINE bool matches(Id id, const Extent& item) const {
        if (!holds(id)) return !item.isPresent();
        const Extent held = nodes_[slots_[id] / 4].extent(slots_[id] % 4);
        return held.box == item.box && held.layers == item.layers;
    }

    /// Fills a tree that was cleared with full nodes, a tier at a time, over the items in the given order. False if the
    /// budget ran out: until a later call has finished the job, the tree is of no other use.
    FLATLAND_NOINLINE bool pack(Span<const Id> order, Span<const Extent> items, Budget& budget) {
        const auto addSlots = [&](std::size_t /*from*/, std::size_t to) { slots_.resize(to, noId); };
        if (slots_.size() < items.size() && !budget.pass(packing_.done, items.size(), 1, addSlots)) return false;
        while (!order.empty() && root_ == noId) {
            const NodeRef kind = height_ == 0 ? leafBit : 0;
            const std::size_t children = height_ == 0 ? order.size() : packing_.count, count = (children + 3) / 4;
            const auto addNodes = [&](std::size_t from, std::size_t to) {
                if (height_ == 0) addLeaves(order, items.data(), from, to);
                else addBranches(from, to);
            };
            if (!budget.pass(packing_.done, count, stepsToAddNode, addNodes)) return false;
            packing_ = {static_cast<NodeRef>(nodeCount() - count) | kind, count};
            ++height_;
            if (count == 1) root_ = packing_.first;
        }
        nodes_.resizeForOverwrite(nodeCount());
        return true;
    }

    /// Fits every node to the items as they are now. Returns the nodes' mean stretch (see wear.hpp). Items that have
    /// jumped clear of their leaves are added to `strays`, until it has `mostStrays`.
    float refit(Span<const Extent> items, List<Id>& strays, std::size_t mostStrays) {
        Refit refit{items, strays, mostStrays};
        if (height_ == 1) fitLeaf(at(root_), items.data());
        if (height_ > 1) refitBelow(root_, height_, refit);
        const auto [a, b, c, d] = refit.stretch.stored();
        return (a + b + c + d) / static_cast<float>(nodeCount() + 1);
    }

    /// Starts to load the leaf of an item that is about to be nudged or erased.
    FLATLAND_INLINE void prefetchLeaf(Id id) const {
        if (!holds(id)) return;
        prefetch(nodes_.data(), slots_[id] / 4);
        prefetch(links_.data(), slots_[id] / 4);
    }

    /// Moves an item within its leaf, and widens the boxes above it. False if it is not held, or no longer belongs in
    /// that leaf: then it must be erased, and inserted if it is present.
    FLATLAND_NOINLINE bool nudge(Id id, const Extent& extent) {
        if (!holds(id) || !extent.isPresent()) return false;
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

    /// Does nothing if the item is not held.
    FLATLAND_NOINLINE void erase(Id id) {
        if (!holds(id)) return;
        for (Slot slot = std::exchange(slots_[id], noId); slot != noId; slot = links_[slot / 4].slot) {
            BvhNode& node = nodes_[slot / 4];
            node.children[slot % 4] = noId;
            node.set(slot % 4, {});
            if (!isEmpty(node)) {
                tighten(slot / 4);
                return;
            }
        }
        root_ = noId;
        height_ = 0;
    }

    /// The item must not be held. False if the nodes have run out: only packing takes back those that fall out of use.
    FLATLAND_NOINLINE bool insert(Id id, const Extent& extent) {
        if (height_ >= maxTreeHeight || nodeCount() + height_ >= nodeLimit_) return false;  // it may split each tier
        if (id >= slots_.size()) slots_.resize(std::size_t{id} + 1, noId);
        if (root_ == noId) {
            root_ = newNode(leafBit);
            height_ = 1;
        }
        NodeRef node = root_;
        while (!isLeaf(node)) {
            BvhNode& above = at(node);
            view().prefetchChildren(above);
            const unsigned lane = bestLane(above, extent.box);
            above.set(lane, {merged(above.box(lane), extent.box), above.layers[lane] | extent.layers});
            node = above.children[lane];
        }
        attach(node, {id, extent});
        return true;
    }

private:
    /// The part of a node that searches do not read.
    struct Link {
        Slot slot = noId;                    // in its parent
        float restHalfPerimeter = infinity;  // the least it has been since it last gained or lost a child
    };

    /// How far `pack` has got: the last tier that is whole, and how many nodes of the next are done.
    struct Packing {
        NodeRef first = 0;
        std::size_t count = 0, done = 0;
    };

    struct Refit {
        Span<const Extent> items;
        List<Id>& strays;
        std::size_t mostStrays;
        Float4 stretch = 0.0F;  // the sum over the nodes in each lane
    };

    static constexpr std::array<std::uint32_t, 4> noChildren{noId, noId, noId, noId};
    static constexpr std::size_t leavesAhead = 8;       // how early to fetch items. Packed leaves are visited in order
    static constexpr float mostStretch = 1024;          // of one node, which may have been a point at rest
    static constexpr std::int64_t stepsToAddNode = 64;  // most of it is waiting for memory

    std::size_t nodeCount() const { return links_.size(); }
    BvhNode& at(NodeRef node) { return nodes_[numberOf(node)]; }

    static bool isEmpty(const BvhNode& node) {
        return (node.children[0] & node.children[1] & node.children[2] & node.children[3]) == noId;
    }

    /// It has no children, and its boxes are not set.
    FLATLAND_INLINE NodeRef newNodeToFit(NodeRef kind) {
        nodes_.resizeForOverwrite(maxOf(nodeCount() + 1, nodes_.size()));
        nodes_[nodeCount()].children = noChildren;
        links_.push_back({});
        return static_cast<NodeRef>(nodeCount() - 1) | kind;
    }
    FLATLAND_NOINLINE NodeRef newNode(NodeRef kind) {
        const NodeRef node = newNodeToFit(kind);
        at(node).setAll({}, {}, {}, {});
        return node;
    }

    FLATLAND_INLINE void adopt(NodeRef node, unsigned lane, std::uint32_t child) {
        at(node).children[lane] = child;
        (isLeaf(node) ? slots_[child] : links_[numberOf(child)].slot) = slotAt(node, lane);
    }
    void place(NodeRef node, unsigned lane, const Child& child) {
        adopt(node, lane, child.ref);
        at(node).set(lane, child.extent);
    }

    /// Each adds nodes `from` to `to` of a tier.
    void addLeaves(Span<const Id> order, const Extent* items, std::size_t from, std::size_t to) {
        for (std::size_t first = 4 * from; first < 4 * to; first += 4) {
            const NodeRef leaf = newNodeToFit(leafBit);
            const auto take = [&](unsigned lane) FLATLAND_INLINE_LAMBDA {
                if (first + lane < order.size()) adopt(leaf, lane, order[first + lane]);
                prefetch(items, order[minOf(first + lane + 4 * leavesAhead, order.size() - 1)]);
            };
            take(0);
            take(1);
            take(2);
            take(3);
            links_.back().restHalfPerimeter = halfPerimeterOf(boxWithSides(fitLeaf(at(leaf), items).sides));
        }
    }
    void addBranches(std::size_t from, std::size_t to) {
        for (std::size_t first = 4 * from; first < 4 * to; first += 4) {
            const NodeRef node = newNodeToFit(0);
            std::array<Fitted, 4> below;
            for (unsigned lane = 0; lane < 4; ++lane) {
                below[lane] = fittedTo(noExtent);
                if (first + lane >= packing_.count) continue;
                const NodeRef child = packing_.first + static_cast<NodeRef>(first + lane);
                adopt(node, lane, child);
                below[lane] = fittedTo(at(child));
            }
            const Fitted all = fitLanes(at(node), below[0], below[1], below[2], below[3]);
            links_.back().restHalfPerimeter = halfPerimeterOf(boxWithSides(all.sides));
        }
    }

    FLATLAND_INLINE Fitted refitLeaf(NodeRef leaf, const Extent* items) {
        const BvhNode& soon = nodes_[minOf(numberOf(leaf) + leavesAhead, nodeCount() - 1)];
        for (const Id id : soon.children) prefetch(items, id);
        return fitLeaf(at(leaf), items);
    }

    Fitted refitBelow(NodeRef number, unsigned height, Refit& refit) {
        const bool hasLeaves = height == 2;
        BvhNode& node = at(number);
        const Extent* const items = refit.items.data();
        const Boxes4 was = node.boxes();
        std::array<Fitted, 4> below;
        for (unsigned lane = 0; lane < 4; ++lane) {
            const NodeRef child = node.children[lane];
            if (child == noId) below[lane] = fittedTo(noExtent);
            else below[lane] = hasLeaves ? refitLeaf(child, items) : refitBelow(child, height - 1, refit);
        }
        const Fitted all = fitLanes(node, below[0], below[1], below[2], below[3]);
        refit.stretch = refit.stretch + stretchOfChildren(node, was);
        if (hasLeaves && outgrown(was, node.boxes()) != 0) noteStrays(node, was, refit);
        return all;
    }

    /// A child counts for no more than double what it was, so that a few strays do not pass for a slack tree.
    FLATLAND_INLINE Float4 stretchOfChildren(const BvhNode& node, const Boxes4& was) {
        float unused = 0;
        const auto restOf = [&](unsigned lane) FLATLAND_INLINE_LAMBDA {
            return node.children[lane] == noId ? &unused : &links_[numberOf(node.children[lane])].restHalfPerimeter;
        };
        float *const a = restOf(0), *const b = restOf(1), *const c = restOf(2), *const d = restOf(3);
        const Float4 now = maxOf(minOf(node.boxes().halfPerimeters(), was.halfPerimeters() * 2.0F), Float4(0.0F));
        const Float4 rest = minOf(Float4(*a, *b, *c, *d), now);
        *a = rest.lane<0>();
        *b = rest.lane<1>();
        *c = rest.lane<2>();
        *d = rest.lane<3>();
        return (now + FLT_MIN) / (maxOf(rest, now * (1 / mostStretch)) + FLT_MIN) - 1.0F;
    }

    /// The lanes in which a box would have to double to take in another.
    static FLATLAND_INLINE unsigned outgrown(const Boxes4& was, const Boxes4& now) {
        return (was.mergedWith(now).halfPerimeters() > maxOf(was.halfPerimeters() * 2.0F, 0.0F)).bits();
    }

    /// `were` are the boxes of the node's leaves before they were refitted.
    FLATLAND_NOINLINE void noteStrays(const BvhNode& node, Boxes4 were, Refit& refit) {
        const BvhNode before{were.minX.stored(), were.minY.stored(), were.maxX.stored(), were.maxY.stored(), {}, {}};
        for (unsigned leaves = outgrown(were, node.boxes()); leaves != 0; leaves &= leaves - 1) {
            const BvhNode& leaf = at(node.children[firstLane(leaves)]);
            unsigned lanes = outgrown(inEveryLane(before.box(firstLane(leaves))), leaf.boxes());
            for (; lanes != 0 && refit.strays.size() < refit.mostStrays; lanes &= lanes - 1)
                refit.strays.push_back(leaf.children[firstLane(lanes)]);
        }
    }

    /// After a node has gained or lost a child, takes its size as that at rest, and returns its extent.
    FLATLAND_NOINLINE Extent measure(NodeRef node) {
        const Extent extent = at(node).extent();
        links_[numberOf(node)].restHalfPerimeter = halfPerimeterOf(extent.box);
        return extent;
    }

    /// After a node has lost a child, fits the boxes above it.
    void tighten(std::uint32_t number) {
        Extent extent = measure(number);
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
        // The cost is the growth plus a trace of the present size, which breaks ties. Any more would let a small branch
        // near the root draw items from well inside its larger neighbour.
        // A spare lane's half-perimeter is hugely negative, which makes its cost huge.
        const Float4 cost = both.halfPerimeters() - was.halfPerimeters() * 0.999F;
        return firstLane((cost <= leastLane(cost)).bits());
    }

    /// The boxes above the node must hold the child already.
    void attach(NodeRef node, const Child& child) {
        for (unsigned lane = 0; lane < 4; ++lane) {
            if (at(node).children[lane] != noId) continue;
            place(node, lane, child);
            measure(node);
            return;
        }
        const NodeRef sibling = split(node, child);
        if (node == root_) {
            root_ = newNode(0);
            ++height_;
            adopt(root_, 0, node);
        }
        const Slot above = links_[numberOf(node)].slot;
        nodes_[above / 4].set(above % 4, measure(node));
        attach(above / 4, {sibling, measure(sibling)});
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

    List<BvhNode> nodes_;  // any past nodeCount() are lent
    List<Link> links_;     // by node number
    List<Slot> slots_;     // by id; noId for an item that is not held
    std::size_t nodeLimit_ = 0;
    NodeRef root_ = noId;
    unsigned height_ = 0;
    Packing packing_;
};

}  // namespace flatland::detail
