// Traversals of a BVH by one box, at rest or moving.
#pragma once

#include "node.hpp"

#include <bit>

namespace flatland::detail {

/// Some nodes of one level, and a choice among their lanes: bit 4i + j is lane j of node i.
class Frontier {
public:
    static constexpr unsigned capacity = 16;

    FLATLAND_INLINE void set(unsigned i, const std::uint32_t* children) { children_[i] = children; }
    /// The child in the first of `lanes`, which must not be zero.
    FLATLAND_INLINE std::uint32_t firstOf(std::uint64_t lanes) const {
        const auto bit = static_cast<unsigned>(std::countr_zero(lanes));
        return children_[bit / 4][bit % 4];
    }

private:
    std::array<const std::uint32_t*, capacity> children_;
};

/// A preview sees each leaf, and its lanes that touch, before their items are visited. This one is sure of none.
struct NoPreview {
    /// Returns those of the lanes that need no closer look.
    constexpr unsigned operator()(const BvhNode& /*leaf*/, unsigned /*lanes*/) const { return 0; }
};

/// It goes a level at a time and keeps its findings as bits, so that the processor can work on all the nodes of a level
/// at once, with no branch on any.
template <class Preview, class Visit>
struct BoxSearch {
    BvhView tree;
    Boxes4 region;
    std::uint32_t mask;
    Preview preview;
    Visit visit;

    /// False once `visit` has said to stop.
    bool descend(const Frontier& above, std::uint64_t lanes) const {
        while (lanes != 0) {
            Frontier level;
            std::uint64_t touching = 0, sure = 0;
            const auto gather = [&](const auto& lookAt) FLATLAND_INLINE_LAMBDA {
                for (unsigned i = 0; i < Frontier::capacity && lanes != 0; ++i, lanes &= lanes - 1) {
                    const BvhNode& node = tree[above.firstOf(lanes)];
                    const unsigned met = node.boxes().touching(region) & node.lanesOn(mask);
                    level.set(i, node.children.data());
                    touching |= std::uint64_t{met} << (4 * i);
                    sure |= std::uint64_t{lookAt(node, met)} << (4 * i);
                }
            };
            if (isLeaf(above.firstOf(lanes))) {
                gather(preview);
                if (!visitEach(level, sure, true) || !visitEach(level, touching & ~sure, false)) return false;
            } else {
                gather([&](const BvhNode& node, unsigned /*met*/) FLATLAND_INLINE_LAMBDA {
                    tree.prefetchChildren(node);
                    return 0U;
                });
                if (!descend(level, touching)) return false;
            }
        }
        return true;
    }

    FLATLAND_INLINE bool visitEach(const Frontier& leaves, std::uint64_t lanes, bool isSure) const {
        for (; lanes != 0; lanes &= lanes - 1)
            if (!visit(leaves.firstOf(lanes), isSure)) return false;
        return true;
    }
};

/// Calls `visit(id, isSure)` for each item on one of the layers whose box touches `box`, until it returns false. Those
/// that `preview` is sure of come first, which spares a branch on each.
template <class Preview, class Visit>
FLATLAND_INLINE void forEachBoxTouching(BvhView tree, const AABB& box, std::uint32_t mask, Preview preview,
                                        Visit visit) {
    Frontier top;
    top.set(0, &tree.root);
    const BoxSearch<Preview, Visit> search{tree, inEveryLane(withinWorld(box)), mask, preview, visit};
    search.descend(top, tree.root == noId ? 0 : 1);
}

/// Standing still counts as moving this slowly, which needs no infinity.
inline constexpr float slowestSpeed = 0x1p-90F;

/// (1 / x, 1 / y), twice.
FLATLAND_INLINE Float4 slownessOf(Vec2 motion) {
    const Float4 speeds(motion, motion);
    return Float4(1.0F) / select(absOf(speeds) > slowestSpeed, speeds, slowestSpeed);
}

/// A box that moves by `motion` in each unit of time, and finds what it touches: the slab test (Kay and Kajiya, 1986).
class Slabs {
public:
    /// `sides` is (min.x, min.y, max.x, max.y).
    FLATLAND_INLINE Slabs(Float4 sides, Vec2 motion) {
        const Float4 slowness = slownessOf(motion);
        const Mask4 isBackward = slowness < 0.0F;
        const Float4 frontAndBack = select(isBackward, sides, sides.permuted<2, 3, 0, 1>());
        static constexpr std::array<NodeSides, 2> sidesX{&BvhNode::minX, &BvhNode::maxX},
            sidesY{&BvhNode::minY, &BvhNode::maxY};
        const unsigned goesLeft = isBackward.bits() & 1U, goesDown = isBackward.bits() >> 1U & 1U;
        x_ = {frontAndBack.spread<0>(), frontAndBack.spread<2>(), slowness.spread<0>(), sidesX[goesLeft],
              sidesX[1 - goesLeft]};
        y_ = {frontAndBack.spread<1>(), frontAndBack.spread<3>(), slowness.spread<1>(), sidesY[goesDown],
              sidesY[1 - goesDown]};
    }

    /// The lanes whose boxes it touches by the time `limit`, and when it first does.
    FLATLAND_INLINE unsigned reaches(const BvhNode& node, float limit, Float4& when) const {
        const auto sides = [&node](NodeSides which)
                               FLATLAND_INLINE_LAMBDA { return Float4::loadAligned((node.*which).data()); };
        return between(sides(x_.entry), sides(x_.exit), sides(y_.entry), sides(y_.exit), limit, when);
    }
    FLATLAND_INLINE unsigned reaches(const Boxes4& boxes, float limit, Float4& when) const {
        const Mask4 goesLeft = x_.slowness < 0.0F, goesDown = y_.slowness < 0.0F;
        return between(select(goesLeft, boxes.maxX, boxes.minX), select(goesLeft, boxes.minX, boxes.maxX),
                       select(goesDown, boxes.maxY, boxes.minY), select(goesDown, boxes.minY, boxes.maxY), limit, when);
    }

private:
    using NodeSides = std::array<float, 4> BvhNode::*;

    struct Axis {
        Float4 front, back, slowness;  // of the moving box
        NodeSides entry, exit;
    };

    FLATLAND_INLINE unsigned between(Float4 entryX, Float4 exitX, Float4 entryY, Float4 exitY, float limit,
                                     Float4& when) const {
        when = maxOf(maxOf((entryX - x_.front) * x_.slowness, (entryY - y_.front) * y_.slowness), Float4(0.0F));
        return (when <= minOf(minOf((exitX - x_.back) * x_.slowness, Float4(limit)), (exitY - y_.back) * y_.slowness))
            .bits();
    }

    Axis x_, y_;
};

/// The same, for boxes of any size and place: it finds each that it comes within their own tolerance of.
class MovingBox {
public:
    FLATLAND_INLINE MovingBox(const AABB& box, Vec2 motion)
        : start_(inEveryLane(box)), slownessX_(slownessOf(motion).spread<0>()),
          slownessY_(slownessOf(motion).spread<1>()), ownTolerance_(start_.tolerances() * 2.0F) {}

    /// The lanes whose boxes it comes within tolerance of by the time `limit`, and when it first does.
    FLATLAND_INLINE unsigned reaches(const Boxes4& boxes, float limit, Float4& when) const {
        const Float4 lowX = boxes.minX - start_.maxX, highX = boxes.maxX - start_.minX;
        const Float4 lowY = boxes.minY - start_.maxY, highY = boxes.maxY - start_.minY;
        // Worked out for each box, so that one huge or far shape does not blunt the test for the others.
        const Float4 farthest = maxOf(maxOf(highX, highY), -minOf(lowX, lowY));
        const Float4 slack = farthest * (toleranceBound(2, 1) * castClearanceFactor) + ownTolerance_;

        const Float4 x0 = (lowX - slack) * slownessX_, x1 = (highX + slack) * slownessX_;
        const Float4 y0 = (lowY - slack) * slownessY_, y1 = (highY + slack) * slownessY_;
        when = maxOf(maxOf(minOf(x0, x1), minOf(y0, y1)), Float4(0.0F));
        const Float4 until = minOf(minOf(maxOf(x0, x1), Float4(limit)), maxOf(y0, y1));
        return ((when <= until) & (boxes.minX <= boxes.maxX)).bits();
    }
    FLATLAND_INLINE unsigned reaches(const BvhNode& node, float limit, Float4& when) const {
        return reaches(node.boxes(), limit, when);
    }

private:
    Boxes4 start_;
    Float4 slownessX_, slownessY_, ownTolerance_;
};

/// A node, under the bits of the time at which it is reached. Such numbers compare as their times do, with no branch.
using PendingNode = std::uint64_t;
FLATLAND_INLINE PendingNode pending(NodeRef node, float when) {
    return PendingNode{bitCast<std::uint32_t>(when)} << 32U | node;
}
FLATLAND_INLINE float timeOf(PendingNode node) { return bitCast<float>(static_cast<std::uint32_t>(node >> 32U)); }

/// The lowest node that has all that touches the box; none, or a leaf, if nothing does. Going down to it is quicker
/// than following a path there.
FLATLAND_INLINE BvhView subtreeWith(BvhView tree, const AABB& box) {
    const Boxes4 region = inEveryLane(withinWorld(box));
    while (!isLeaf(tree.root)) {  // noId reads as a leaf
        const BvhNode& node = tree.nodes[tree.root];
        const unsigned lanes = node.boxes().touching(region);
        if (lanes == 0) return {tree.nodes, noId};
        if ((lanes & (lanes - 1)) != 0) break;
        tree.root = node.children[firstLane(lanes)];
    }
    return tree;
}

/// The item on these layers, if there is just one; else noId.
FLATLAND_INLINE Id onlyItemOn(BvhView tree, std::uint32_t mask) {
    for (NodeRef current = tree.root; current != noId;) {
        const unsigned lanes = tree[current].occupiedLanesOn(mask);
        if (lanes == 0 || (lanes & (lanes - 1)) != 0) break;
        const std::uint32_t child = tree[current].children[firstLane(lanes)];
        if (isLeaf(current)) return child;
        current = child;
    }
    return noId;
}

/// Calls `visit(lane)`, the earliest first, for the lanes whose times are within `limit`. Each call may lower that.
template <class Visit>
FLATLAND_INLINE void forEachLaneByTime(unsigned lanes, Float4 times, float& limit, Visit visit) {
    const std::array<float, 4> when = times.stored();
    while (lanes != 0) {
        unsigned earliest = firstLane(lanes);
        for (unsigned rest = lanes & (lanes - 1); rest != 0; rest &= rest - 1)
            earliest = when[firstLane(rest)] < when[earliest] ? firstLane(rest) : earliest;
        if (!(when[earliest] <= limit)) return;
        limit = minOf(visit(earliest), limit);
        lanes ^= 1U << earliest;
    }
}

/// Calls `visit(id)` for each item on one of the layers that `box` reaches by the time `limit`, roughly the nearest
/// first. Each call returns the limit from then on.
template <OneOf<Slabs, MovingBox> Box, class Visit>
void forEachBoxAlong(BvhView tree, const Box& box, float limit, std::uint32_t mask, Visit visit) {
    std::array<PendingNode, 3 * maxTreeHeight + 1> stack;
    std::size_t size = 0;
    for (NodeRef current = tree.root; current != noId;) {
        const BvhNode& node = tree[current];
        if (!isLeaf(current)) tree.prefetchChildren(node);
        Float4 times;
        unsigned lanes = box.reaches(node, limit, times) & node.lanesOn(mask);
        const std::array<float, 4> when = times.stored();
        if (isLeaf(current)) {
            forEachLaneByTime(lanes, times, limit,
                              [&](unsigned lane) FLATLAND_INLINE_LAMBDA { return visit(node.children[lane]); });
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
