// The plain data that levels are made of, and the concept that the queries take a level by.
#pragma once

#include "shape.hpp"

#include <vector>

namespace flatland {

/// An open line, with no inside. It blocks from both sides. Edge i runs from point i to the next.
struct Polyline {
    std::vector<Vec2> points;

    bool operator==(const Polyline&) const = default;
};

/// An outline with holes, each in either winding.
struct Region {
    Polygon outline;
    std::vector<Polygon> holes;

    bool operator==(const Region&) const = default;
};

struct Cell {
    int column, row;

    bool operator==(const Cell&) const = default;
};

class Compound;
class TileGrid;

/// A whole level as one collider.
template <class T>
concept AnyLevel = detail::OneOf<T, Compound, TileGrid>;

template <class T>
concept ShapeOrLevel = ShapeOrPoint<T> || AnyLevel<T>;

}  // namespace flatland
