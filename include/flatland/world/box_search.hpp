// Searches of the box tree by one box, at rest or moving.
#pragma once

#include "box_hierarchy.hpp"

namespace flatland::detail {

inline constexpr std::size_t leafBatchSize = 128;

struct NoSureLanes {
    constexpr unsigned operator()(const Boxes4& /*boxes*/) const { return 0; }
};

/// Appends the chosen lanes, with no branch to mispredict. It may write to all four places.
template <std::size_t Size>
FLATLAND_INLINE void appendLanes(std::array<std::uint32_t, Size>& list, std::size_t& count, unsigned lanes,
                                 const std::array<std::uint32_t, 4>& values) {
    const auto append = [&](unsigned lane) FLATLAND_INLINE_LAMBDA {
        list[count] = values[lane];
        count += lanes >> lane & 1U;
    };
    append(0);
    append(1);
    append(2);
    append(3);
}

/// Calls `visit(std::span<const NodeRef>)` with batches of the leaves whose boxes touch `box`, until it returns false.
/// It goes breadth first, so that the processor can work on all the nodes of a level at once.
template <class Visit>
bool forEachLeafBatch(TreeView tree, NodeRef top, const Boxes4& region, std::uint32_t mask, Visit& visit) {
    const Boxes4 box = region;  // a copy, which can stay in registers
    std::array<NodeRef, leafBatchSize> queue;
    std::size_t next = 0, end = 1;
    queue[0] = top;
    for (; next < end && !isLeaf(queue[next]); ++next) {
        if (end + 4 > queue.size()) [[unlikely]] {
            while (next < end && forEachLeafBatch(tree, queue[next], region, mask, visit)) ++next;
            return next == end;
        }
        const BoxNode& node = tree[queue[next]];
        appendLanes(queue, end, node.boxes().touching(box) & node.lanesOn(mask), node.children);
    }
    return visit(std::span<const NodeRef>(queue.data() + next, end - next));
}

/// Calls `visit(id, isSure)` for each item on one of the layers whose box touches `box`, until it returns false.
/// `sureLanes(Boxes4)` picks those that need no closer look. They come first, which spares a branch on each.
template <class SureLanes, class Visit>
FLATLAND_INLINE void forEachBoxTouching(TreeView tree, const AABB& box, std::uint32_t mask, SureLanes sureLanes,
                                        Visit visit) {
    const Boxes4 region = inEveryLane(withinWorld(box));
    const auto visitLeaves = [&](std::span<const NodeRef> leaves) FLATLAND_INLINE_LAMBDA {
        std::array<Id, 4 * leafBatchSize> sure, unsure;
        std::size_t sureCount = 0, unsureCount = 0;
        for (const NodeRef each : leaves) {
            const BoxNode& leaf = tree[each];
            const unsigned touching = leaf.boxes().touching(region) & leaf.lanesOn(mask),
                           picked = sureLanes(leaf.boxes());
            if constexpr (!std::same_as<SureLanes, NoSureLanes>)
                appendLanes(sure, sureCount, touching & picked, leaf.children);
            appendLanes(unsure, unsureCount, touching & ~picked, leaf.children);
        }
        for (std::size_t i = 0; i < sureCount; ++i)
            if (!visit(sure[i], true)) return false;
        for (std::size_t i = 0; i < unsureCount; ++i)
            if (!visit(unsure[i], false)) return false;
        return true;
    };
    if (tree.root != noId) forEachLeafBatch(tree, tree.root, region, mask, visitLeaves);
}

/// A box that moves by `motion` in each unit of time.
class MovingBox {
public:
    FLATLAND_INLINE MovingBox(const AABB& box, Vec2 motion)
        : start_(inEveryLane(box)), slownessX_(inverseOf(motion.x)), slownessY_(inverseOf(motion.y)),
          ownTolerance_(2 * toleranceOf(box)) {}

    /// The lanes whose boxes it comes within tolerance of by the time `limit`, and when it first does.
    FLATLAND_INLINE unsigned reaches(const Boxes4& boxes, float limit, Float4& when) const {
        const Float4 lowX = boxes.minX - start_.maxX, highX = boxes.maxX - start_.minX;
        const Float4 lowY = boxes.minY - start_.maxY, highY = boxes.maxY - start_.minY;
        // Worked out for each box, so that one huge or far shape does not blunt the test for the others.
        const Float4 farthest = maxOf(maxOf(highX, highY), -minOf(lowX, lowY));
        const Float4 slack = farthest * toleranceOf({-1.25F, -1.25F}, {1.25F, 1.25F}) + ownTolerance_;

        const Float4 x0 = (lowX - slack) * slownessX_, x1 = (highX + slack) * slownessX_;
        const Float4 y0 = (lowY - slack) * slownessY_, y1 = (highY + slack) * slownessY_;
        when = maxOf(maxOf(minOf(x0, x1), minOf(y0, y1)), Float4(0.0F));
        const Float4 until = minOf(minOf(maxOf(x0, x1), Float4(limit)), maxOf(y0, y1));
        return ((when <= until) & (boxes.minX <= boxes.maxX)).bits();
    }

private:
    /// Standing still counts as moving very slowly, which needs no infinity.
    static float inverseOf(float speed) { return std::abs(speed) > 0x1p-90F ? 1 / speed : 0x1p90F; }

    Boxes4 start_;
    Float4 slownessX_, slownessY_, ownTolerance_;
};

/// A node, under the bits of the time at which it is reached. Such numbers compare as their times do, with no branch.
using PendingNode = std::uint64_t;
FLATLAND_INLINE PendingNode pending(NodeRef node, float when) {
    return PendingNode{bitCast<std::uint32_t>(when)} << 32U | node;
}
FLATLAND_INLINE float timeOf(PendingNode node) { return bitCast<float>(static_cast<std::uint32_t>(node >> 32U)); }

/// Calls `visit(id)` for each item on one of the layers that `box` reaches by the time `limit`, roughly the nearest
/// first. Each call returns the limit from then on.
template <class Visit>
void forEachBoxAlong(TreeView tree, const MovingBox& box, float limit, std::uint32_t mask, Visit visit) {
    std::array<PendingNode, 3 * maxTreeHeight + 1> stack;
    std::size_t size = 0;
    for (NodeRef current = tree.root; current != noId;) {
        const BoxNode& node = tree[current];
        Float4 times;
        unsigned lanes = box.reaches(node.boxes(), limit, times) & node.lanesOn(mask);
        const std::array<float, 4> when = times.stored();
        if (isLeaf(current)) {
            for (; lanes != 0; lanes &= lanes - 1)
                if (when[firstLane(lanes)] <= limit) limit = minOf(visit(node.children[firstLane(lanes)]), limit);
        } else if (lanes != 0) {
            PendingNode nearest = pending(node.children[firstLane(lanes)], when[firstLane(lanes)]);
            for (lanes &= lanes - 1; lanes != 0; lanes &= lanes - 1) {
                const PendingNode other = pending(node.children[firstLane(lanes)], when[firstLane(lanes)]);
                stack[size++] = maxOf(nearest, other);
                nearest = minOf(nearest, other);
            }
            current = static_cast<NodeRef>(nearest);
            continue;
        }
        while (size > 0 && timeOf(stack[size - 1]) > limit) --size;
        current = size > 0 ? static_cast<NodeRef>(stack[--size]) : noId;
    }
}

}  // namespace flatland::detail
