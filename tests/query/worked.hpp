// What the worked cases share. They ask through Shape, so that each query is compiled once.
#pragma once

#include "../support/about.hpp"
#include "../support/assertion.hpp"
#include "../support/shapes.hpp"
#include "laws.hpp"

#include <doctest/doctest.h>

#include <flatland/flatland.hpp>

namespace flatland::test {

/// One box, as each kind of shape that can be a box.
inline std::vector<Shape> spellingsOf(const AABB& box) {
    const std::array<Vec2, 4> p = corners(box);
    return {box, OBB{(box.min + box.max) / 2, halfSize(box), 0}, *makeConvex(box), Polygon{{p[0], p[1], p[2], p[3]}},
            Polygon{{p[2], p[1], p[1], (p[0] + p[1]) / 2, p[0], p[3], p[2]}}};
}

/// One point, as every kind of shape.
inline std::vector<Shape> spellingsOf(Vec2 p) {
    return {Segment{p, p},    Circle{p, 0},     AABB{p, p},   OBB{p, {0, 0}, 1},
            Capsule{p, p, 0}, *makeConvex({p}), Polygon{{p}}, Polygon{{p, p, p, p}}};
}

/// From (0, 0) to (6, 6), with the slot from (2, 2) to (4, 6) cut out.
inline Polygon letterU() { return {{{0, 0}, {6, 0}, {6, 6}, {4, 6}, {4, 2}, {2, 2}, {2, 6}, {0, 6}}}; }

/// A block from (-4, -2) to (4, 4), with a right-angled notch whose tip is the origin.
inline Polygon notchedBlock() { return {{{-4, -2}, {4, -2}, {4, 4}, {0, 0}, {-4, 4}}}; }

/// Drawn in one stroke, so its middle is outside it.
inline Polygon pentagram() { return {{{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}}}; }

}  // namespace flatland::test
