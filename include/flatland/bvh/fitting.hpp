// Fitting a node's lanes to its children, with each box kept in one register from the leaves up.
#pragma once

#include "node.hpp"

namespace flatland::detail {

/// An Extent, with its box as its sides.
struct Fitted {
    Float4 sides;
    std::uint32_t layers;
};

inline constexpr Extent noExtent;

FLATLAND_INLINE Fitted fittedTo(const Extent& extent) {
    return {Float4::load(bitCast<std::array<float, 4>>(extent.box).data()), extent.layers};
}

/// Round all four lanes.
FLATLAND_INLINE Fitted fittedTo(const BvhNode& node) {
    const Boxes4 boxes = node.boxes();
    const Float4 low = shuffled<0, 1, 0, 1>(leastLane(boxes.minX), leastLane(boxes.minY));
    const Float4 high = shuffled<0, 1, 0, 1>(greatestLane(boxes.maxX), greatestLane(boxes.maxY));
    return {shuffled<0, 2, 0, 2>(low, high), node.layers[0] | node.layers[1] | node.layers[2] | node.layers[3]};
}

/// Sets a node's lanes, and returns what is round them.
FLATLAND_INLINE Fitted fitLanes(BvhNode& node, Fitted a, Fitted b, Fitted c, Fitted d) {
    node.layers = {a.layers, b.layers, c.layers, d.layers};
    return {node.setBoxes(a.sides, b.sides, c.sides, d.sides), a.layers | b.layers | c.layers | d.layers};
}

/// The same from the items that a leaf holds.
FLATLAND_INLINE Fitted fitLeaf(BvhNode& leaf, const Extent* items) {
    const auto item = [&](unsigned lane) FLATLAND_INLINE_LAMBDA {
        return fittedTo(leaf.children[lane] == noId ? noExtent : items[leaf.children[lane]]);
    };
    return fitLanes(leaf, item(0), item(1), item(2), item(3));
}

}  // namespace flatland::detail
