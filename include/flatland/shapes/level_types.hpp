// The plain data that levels are made of, and the concept that the queries take a level by.
#pragma once

#include "shape.hpp"

#include <vector>

namespace flatland {

/// An open chain of segments, with no inside. It blocks from both sides. Edge i runs from point i to the next.
struct Polyline {
    std::vector<Vec2> points;

    bool operator==(const Polyline&) const = default;
};

/// A polygon with holes. Each ring may be in either winding.
struct Region {
    Polygon outline;
    std::vector<Polygon> holes;

    bool operator==(const Region&) const = default;
};

/// The coordinates of a cell in a TileGrid.
struct Cell {
    int column, row;

    bool operator==(const Cell&) const = default;
};

class Compound;
class TileGrid;

/// A Compound or a TileGrid: a whole level as one collider.
template <class T>
concept AnyLevel = detail::OneOf<T, Compound, TileGrid>;

/// Any shape, a Vec2 or a level.
template <class T>
concept ShapeOrLevel = ShapeOrPoint<T> || AnyLevel<T>;

}  // namespace flatland
