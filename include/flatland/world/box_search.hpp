// Searches of the box tree by one box, at rest or moving.
#pragma once

#include "box_hierarchy.hpp"

namespace flatland::detail {

/// Appends the values of the chosen lanes, with no branch to mispredict. It may write to all four places.
template <std::size_t Size, class ValueOf>
FLATLAND_INLINE void appendLanes(std::array<std::uint32_t, Size>& list, std::size_t& count, unsigned lanes,
                                 ValueOf valueOf) {
    const auto append = [&](unsigned lane) {
        list[count] = valueOf(lane);
        count += lanes >> lane & 1U;
    };
    append(0);
    append(1);
    append(2);
    append(3);
}

/// It goes breadth first, so that the processor can work on all the nodes of a level at once.
template <class Visit>
bool forEachBoxBelow(TreeView tree, NodeRef top, const Boxes4& box, std::uint32_t mask, Visit& visit) {
    constexpr std::size_t queueSize = 128;
    std::array<NodeRef, queueSize + 4> queue;
    std::size_t next = 0, end = 1;
    queue[0] = top;
    for (; next < end && !isLeaf(queue[next]); ++next) {
        if (end > queueSize) [[unlikely]] {
            while (next < end && forEachBoxBelow(tree, queue[next], box, mask, visit)) ++next;
            return next == end;
        }
        const BoxNode& node = tree[queue[next]];
        appendLanes(queue, end, node.boxes().touching(box) & node.lanesOn(mask),
                    [&](unsigned lane) { return node.children[lane]; });
    }

    std::array<Seat, 4 * (queueSize + 4)> found;
    std::size_t count = 0;
    for (; next < end; ++next) {
        const NodeRef leaf = queue[next];
        appendLanes(found, count, tree[leaf].boxes().touching(box) & tree[leaf].lanesOn(mask),
                    [&](unsigned lane) { return seatAt(leaf, lane); });
    }
    for (std::size_t i = 0; i < count; ++i) {
        const BoxNode& leaf = tree[found[i] / 4];
        if (!visit(leaf.children[found[i] % 4], leaf.box(found[i] % 4))) return false;
    }
    return true;
}

/// Calls `visit(id, its box)` for each item on one of the layers whose box touches `box`, until it returns false.
template <class Visit>
FLATLAND_INLINE void forEachBoxTouching(TreeView tree, const AABB& box, std::uint32_t mask, Visit visit) {
    if (tree.root != noId) forEachBoxBelow(tree, tree.root, inEveryLane(withinWorld(box)), mask, visit);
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
        when = maxOf(maxOf(minOf(x0, x1), Float4(0.0F)), minOf(y0, y1));
        const Float4 until = minOf(minOf(maxOf(x0, x1), Float4(limit)), maxOf(y0, y1));
        return ((when <= until) & (boxes.minX <= boxes.maxX)).bits();
    }

private:
    /// Standing still counts as moving very slowly, which needs no infinity.
    static float inverseOf(float speed) { return std::abs(speed) > 0x1p-90F ? 1 / speed : 0x1p90F; }

    Boxes4 start_;
    Float4 slownessX_, slownessY_, ownTolerance_;
};

/// Calls `visit(id)` for each item on one of the layers that `box` reaches by the time `limit`, roughly the nearest
/// first. Each call returns the limit from then on.
template <class Visit>
void forEachBoxAlong(TreeView tree, const MovingBox& box, float limit, std::uint32_t mask, Visit visit) {
    struct Pending {
        NodeRef node;
        float when;
    };
    std::array<Pending, 3 * maxTreeHeight + 1> stack;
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
            Pending nearest{node.children[firstLane(lanes)], when[firstLane(lanes)]};
            for (lanes &= lanes - 1; lanes != 0; lanes &= lanes - 1) {
                const Pending other{node.children[firstLane(lanes)], when[firstLane(lanes)]};
                const bool isNearer = other.when < nearest.when;
                stack[size++] = isNearer ? nearest : other;
                nearest = isNearer ? other : nearest;
            }
            current = nearest.node;
            continue;
        }
        while (size > 0 && stack[size - 1].when > limit) --size;
        current = size > 0 ? stack[--size].node : noId;
    }
}

}  // namespace flatland::detail
