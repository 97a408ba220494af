// A tile map as one collider, at a byte a cell.
#pragma once

#include "grid_data.hpp"

namespace flatland {
namespace detail {
struct GridAccess;
}

/// A tile map as one collider, with a byte for each cell: 0 is empty and 1 is full. The other tiles are empty until
/// they are defined. Make one with makeTileGrid. By default, or once it is moved from, it has no cells. A cell's part
/// is `row * columns + column`. Every query sees every edit before it, and const calls are safe from many threads at
/// once.
class TileGrid {
public:
    /// Gives a tile number its shape, such as a slope, drawn within (0, 0) to (1, 1). It applies to every cell that has
    /// the tile now or later. (0, 0) is the cell's min corner, and the shape may be concave. These break the
    /// precondition, and in release change nothing: tile 0, a shape that sticks out or that validate rejects, and a
    /// round one if the cells are not square.
    template <AnyShape S = Shape>
    void define(std::uint8_t tile, const S& shape) {
        using detail::BadTile;
        [[maybe_unused]] const BadTile bad = detail::defineTile(data_, tile, shape);
        FLATLAND_ASSERT(bad != BadTile::isZero, "tile 0 is always empty: define one from 1 to 255");
        FLATLAND_ASSERT(bad != BadTile::isInvalid, "a tile's shape is not valid: validate says what is wrong with it");
        FLATLAND_ASSERT(bad != BadTile::sticksOut,
                        "a tile's shape sticks out of (0, 0) to (1, 1): divide its coordinates by the cell's size");
        FLATLAND_ASSERT(bad != BadTile::isRound, "a round tile needs square cells: draw it as a Polygon");
    }

    /// Puts a tile in a cell. A cell outside the grid breaks the precondition (release: nothing changes).
    template <class = void>
    void set(Cell cell, std::uint8_t tile) {
        FLATLAND_ASSERT(data_.map.has(cell), "this cell is outside the TileGrid: keep it under columns() and rows()");
        if (data_.map.has(cell)) detail::setTile(data_, cell, tile);
    }

    /// The tile in a cell, or 0 outside the grid.
    std::uint8_t at(Cell cell) const { return data_.map.has(cell) ? data_.map[cell] : std::uint8_t{0}; }

    /// The min corner of cell {0, 0}.
    Vec2 origin() const { return detail::narrow({data_.x.origin, data_.y.origin}); }
    /// The width and height of one cell.
    Vec2 cellSize() const { return detail::narrow({data_.x.cellSize, data_.y.cellSize}); }
    /// The grid's size in cells.
    int columns() const { return data_.map.columns(); }
    /// The grid's size in cells.
    int rows() const { return data_.map.rows(); }

    /// The cell that holds a point, even outside the grid. A point on a side is in the cell with the higher number.
    Cell cellAt(Vec2 point) const { return {data_.x.cellAt(point.x), data_.y.cellAt(point.y)}; }

    /// The cell for a part number that a query returned. For noId, or any other number that is no part, it is {-1, -1}.
    Cell cellOf(std::uint32_t part) const {
        const auto width = static_cast<std::uint32_t>(columns());
        if (width == 0 || part / width >= static_cast<std::uint32_t>(rows())) return {-1, -1};
        return {static_cast<int>(part % width), static_cast<int>(part / width)};
    }

    /// A copy of the shape in a cell, in world coordinates. It is meant for drawing. An empty cell gives an empty
    /// Polygon.
    template <std::same_as<Shape> S = Shape>
    S shapeAt(Cell cell) const {
        return detail::shapeOfTile<S>(data_, cell, at(cell));
    }

    /// The box of a cell, whatever its tile. The cell may be outside the grid. Neighbours share their sides exactly.
    AABB boundsOf(Cell cell) const { return data_.boundsOf(cell); }

private:
    friend struct detail::GridAccess;

    detail::GridData<> data_;
};

namespace detail {

/// The library's way in to a TileGrid.
struct GridAccess {
    static const GridData<>& data(const TileGrid& grid) { return grid.data_; }
    static GridData<>& data(TileGrid& grid) { return grid.data_; }
};

}  // namespace detail

/// Builds a grid of empty cells, with the min corner of cell {0, 0} at `origin`. A fault's `at` counts the arguments
/// from 0. The faults are notFinite; negativeSize; noArea, for a cell with a side of zero; and tooLarge, past
/// maxGridCells, which allocates nothing.
template <class T = void>
Result<TileGrid> makeTileGrid(Vec2 origin, Vec2 cellSize, int columns, int rows) {
    if (const Problem problem = detail::gridProblem(origin, cellSize, columns, rows)) return problem;
    TileGrid grid;
    detail::GridData<T>& data = detail::GridAccess::data(grid);
    data.x = {origin.x, cellSize.x};
    data.y = {origin.y, cellSize.y};
    data.lanes = {origin, cellSize, columns, rows};
    data.map = {columns, rows};
    return grid;
}
FLATLAND_COMPILED(Result<TileGrid> makeTileGrid(Vec2, Vec2, int, int));

/// The bounding box of all the cells, empty or not.
template <std::same_as<TileGrid> G>
AABB boundsOf(const G& grid) {
    return detail::GridAccess::data(grid).bounds();
}

}  // namespace flatland
