// One node of a bounding volume hierarchy (BVH): four boxes, side by side so that they are tested at once.
#pragma once

#include "../base/id.hpp"
#include "../base/prefetch.hpp"
#include "../shapes/bounds.hpp"

#include <array>
#include <cstdint>

namespace flatland::detail {

/// Boxes are cut off this far out, so that no arithmetic on a tree's boxes makes an infinity or a NaN.
inline constexpr float worldEdge = 0x1p100F;

/// Inside out, and so far beyond the edge that nothing touches it. Merging with it changes nothing.
inline constexpr AABB noBox{{0x1p120F, 0x1p120F}, {-0x1p120F, -0x1p120F}};

/// (min.x, min.y, max.x, max.y)
FLATLAND_INLINE Float4 sidesOf(const AABB& box) { return {box.min, box.max}; }
FLATLAND_INLINE AABB boxWithSides(Float4 sides) { return bitCast<AABB>(sides.stored()); }
/// The way that each of those sides moves out.
FLATLAND_INLINE Float4 outwardSigns() { return {-1, -1, 1, 1}; }
/// The sides of the box round two.
FLATLAND_INLINE Float4 mergedSides(Float4 a, Float4 b) { return shuffled<0, 1, 2, 3>(minOf(a, b), maxOf(a, b)); }
FLATLAND_INLINE AABB withinWorld(const AABB& box) {
    return boxWithSides(minOf(maxOf(sidesOf(box), Float4(-worldEdge)), Float4(worldEdge)));
}

/// A box as a tree can hold it. One that is inside out, or has a NaN, becomes noBox.
FLATLAND_INLINE AABB indexable(const AABB& box) {
    const Float4 sides = sidesOf(box);
    return (sides.permuted<0, 1, 0, 1>() <= sides.permuted<2, 3, 2, 3>()).all() ? withinWorld(box) : noBox;
}

/// What the tree knows of an item, or of all the items under a node.
struct Extent {
    AABB box = noBox;
    std::uint32_t layers = 0;

    /// Whether any query could find it.
    constexpr bool isPresent() const { return layers != 0 && box.min.x <= box.max.x; }
};

/// What one lane of a node holds: an item or another node, and its extent.
struct Child {
    std::uint32_t ref = noId;
    Extent extent;
};

/// Four boxes, one in each lane.
struct Boxes4 {
    Float4 minX, minY, maxX, maxY;

    template <int I>
    FLATLAND_INLINE Boxes4 spread() const {
        return {minX.spread<I>(), minY.spread<I>(), maxX.spread<I>(), maxY.spread<I>()};
    }
    FLATLAND_INLINE Float4 halfPerimeters() const { return (maxX - minX) + (maxY - minY); }
    /// Each box's toleranceOf.
    FLATLAND_INLINE Float4 tolerances() const {
        return maxOf(maxX - minX, maxY - minY) * toleranceBound(1, 0) +
               maxOf(maxOf(maxX, maxY), -minOf(minX, minY)) * toleranceBound(0, 1);
    }

    FLATLAND_INLINE Boxes4 mergedWith(const Boxes4& other) const {
        return {minOf(minX, other.minX), minOf(minY, other.minY), maxOf(maxX, other.maxX), maxOf(maxY, other.maxY)};
    }
    /// The box round all four.
    FLATLAND_INLINE AABB around() const {
        return {{leastLane(minX).lane<0>(), leastLane(minY).lane<0>()},
                {greatestLane(maxX).lane<0>(), greatestLane(maxY).lane<0>()}};
    }

    /// Bit i says whether the two boxes in lane i touch.
    FLATLAND_INLINE unsigned touching(const Boxes4& other) const {
        return ((minX <= other.maxX) & (other.minX <= maxX) & (minY <= other.maxY) & (other.minY <= maxY)).bits();
    }
};

FLATLAND_INLINE Boxes4 inEveryLane(const AABB& box) { return {box.min.x, box.min.y, box.max.x, box.max.y}; }

/// A node's number, with `leafBit` set if its children are items and not nodes.
using NodeRef = std::uint32_t;
inline constexpr NodeRef leafBit = 0x80000000U;
constexpr bool isLeaf(NodeRef node) { return (node & leafBit) != 0; }
constexpr std::uint32_t numberOf(NodeRef node) { return node & ~leafBit; }

/// One lane of one node: four times the node's number, plus the lane.
using Slot = std::uint32_t;
constexpr Slot slotAt(NodeRef node, unsigned lane) { return 4 * numberOf(node) + lane; }

/// A spare lane has the child noId, and an Extent that is not present.
struct alignas(32) BvhNode {
    std::array<float, 4> minX, minY, maxX, maxY;
    std::array<std::uint32_t, 4> children;
    std::array<std::uint32_t, 4> layers;

    FLATLAND_INLINE Boxes4 boxes() const {
        return {Float4::load(minX.data()), Float4::load(minY.data()), Float4::load(maxX.data()),
                Float4::load(maxY.data())};
    }
    FLATLAND_INLINE AABB box(unsigned lane) const { return {{minX[lane], minY[lane]}, {maxX[lane], maxY[lane]}}; }
    FLATLAND_INLINE Extent extent(unsigned lane) const { return {box(lane), layers[lane]}; }

    /// Round all four lanes.
    Extent extent() const { return {boxes().around(), layers[0] | layers[1] | layers[2] | layers[3]}; }

    /// Bit i says whether lane i holds something on one of these layers.
    FLATLAND_INLINE unsigned occupiedLanesOn(std::uint32_t mask) const {
        const auto bit = [&](unsigned lane) { return ((layers[lane] & mask) != 0 ? 1U : 0U) << lane; };
        return bit(0) | bit(1) | bit(2) | bit(3);
    }
    /// The same, but it may count a spare lane, which no box touches.
    FLATLAND_INLINE unsigned lanesOn(std::uint32_t mask) const {
        return mask == allLayers ? 0xfU : occupiedLanesOn(mask);
    }

    FLATLAND_INLINE void set(unsigned lane, const Extent& to) {
        minX[lane] = to.box.min.x;
        minY[lane] = to.box.min.y;
        maxX[lane] = to.box.max.x;
        maxY[lane] = to.box.max.y;
        layers[lane] = to.layers;
    }

    /// Sets all four boxes from their sides, and returns the sides of the box round them.
    FLATLAND_INLINE Float4 setBoxes(Float4 a, Float4 b, Float4 c, Float4 d) {
        const Float4 lowAB = shuffled<0, 1, 0, 1>(a, b), lowCD = shuffled<0, 1, 0, 1>(c, d);
        const Float4 highAB = shuffled<2, 3, 2, 3>(a, b), highCD = shuffled<2, 3, 2, 3>(c, d);
        shuffled<0, 2, 0, 2>(lowAB, lowCD).store(minX.data());
        shuffled<1, 3, 1, 3>(lowAB, lowCD).store(minY.data());
        shuffled<0, 2, 0, 2>(highAB, highCD).store(maxX.data());
        shuffled<1, 3, 1, 3>(highAB, highCD).store(maxY.data());
        return shuffled<0, 1, 2, 3>(minOf(minOf(a, b), minOf(c, d)), maxOf(maxOf(a, b), maxOf(c, d)));
    }

    /// Sets all four lanes, and returns the extent round them.
    FLATLAND_INLINE Extent setAll(const Extent& first, const Extent& second, const Extent& third,
                                  const Extent& fourth) {
        const Float4 sides = setBoxes(sidesOf(first.box), sidesOf(second.box), sidesOf(third.box), sidesOf(fourth.box));
        layers = {first.layers, second.layers, third.layers, fourth.layers};
        return {boxWithSides(sides), first.layers | second.layers | third.layers | fourth.layers};
    }
};

inline constexpr unsigned maxTreeHeight = 24;

/// What a search reads. `root` is noId if the tree is empty.
struct BvhView {
    const BvhNode* nodes;
    NodeRef root;

    FLATLAND_INLINE const BvhNode& operator[](NodeRef node) const { return nodes[numberOf(node)]; }
    AABB bounds() const { return root == noId ? noBox : (*this)[root].extent().box; }

    FLATLAND_INLINE void prefetchChildren(const BvhNode& node) const {
        const auto fetch = [&](unsigned lane)
                               FLATLAND_INLINE_LAMBDA { prefetch(nodes, numberOf(node.children[lane])); };
        fetch(0);
        fetch(1);
        fetch(2);
        fetch(3);
    }
};

}  // namespace flatland::detail
