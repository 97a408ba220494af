// What a TileGrid holds: where its cells are, their tiles, and what each tile means.
#pragma once

#include "../convex/shape_proxy.hpp"
#include "../shapes/transformed.hpp"
#include "make_compound.hpp"
#include "tile_map.hpp"

#include <array>
#include <vector>

namespace flatland {

/// The most cells that a TileGrid can have.
inline constexpr std::size_t maxGridCells = std::size_t{1} << 30U;

namespace detail {

/// The sides of the cells along x or y. Each is worked out from its number alone, so neighbours share it exactly.
struct GridAxis {
    double origin = 0, cellSize = 1, cellsPerUnit = 1;

    GridAxis() = default;
    GridAxis(float start, float size) : origin(widen(start)), cellSize(widen(size)), cellsPerUnit(1 / cellSize) {}

    float side(double number) const { return narrow(origin + number * cellSize); }
    double inCells(double place) const { return (place - origin) * cellsPerUnit; }

    /// A side belongs to the cell that it starts. A NaN is far outside.
    int cellAt(float place) const {
        constexpr auto furthest = static_cast<double>(maxGridCells);
        const double number = clamped(std::floor((widen(place) - origin) / cellSize), -furthest, furthest);
        return static_cast<int>(number) + (place == side(number + 1) ? 1 : 0);
    }
};

/// Where the cells are, rounded to float, for a ray. The lanes are x and y, twice.
class GridLanes {
public:
    float longerSide = 1;  // of a cell

    GridLanes() = default;
    GridLanes(Vec2 origin, Vec2 cellSize, int columns, int rows)
        : longerSide(maxOf(cellSize.x, cellSize.y)), origin_(origin), cellsPerUnit_{1 / cellSize.x, 1 / cellSize.y},
          aspect_(cellSize / longerSide), lastCell_{static_cast<float>(columns - 1), static_cast<float>(rows - 1)} {}

    FLATLAND_INLINE Float4 origin() const { return {origin_, origin_}; }
    FLATLAND_INLINE Float4 cellsPerUnit() const { return {cellsPerUnit_, cellsPerUnit_}; }
    /// A cell's sides, as shares of the longer.
    FLATLAND_INLINE Float4 aspect() const { return {aspect_, aspect_}; }
    /// To a place that is given in cells.
    FLATLAND_INLINE Cell cellNearest(Float4 place) const {
        const Vec2 within = minOf(maxOf(place, 0.0F), Float4::pairOf(lastCell_)).lowPair();
        return {static_cast<int>(within.x), static_cast<int>(within.y)};
    }

private:
    Vec2 origin_{0, 0}, cellsPerUnit_{1, 1}, aspect_{1, 1}, lastCell_{0, 0};
};

enum class TileKind : std::uint8_t { empty, full, shaped };

template <class T = void>
struct GridData {
    GridAxis x, y;
    GridLanes lanes;
    TileMap<T> map;
    std::array<TileKind, 256> kinds{TileKind::empty, TileKind::full};
    std::vector<Compound> shapes;  // by tile, for those that are shaped: one piece, in the unit square
    bool hasOutlines = false;

    /// Testing for 0 first spares most steps of a ray a second load.
    bool isEmptyAt(int index) const { return map.tileAt(index) == 0 || kinds[map.tileAt(index)] == TileKind::empty; }

    /// Of a cell, or of a square of cells that starts there.
    AABB boundsOf(Cell cell, double side = 1) const {
        const double column = cell.column, row = cell.row;
        return {{x.side(column), y.side(row)}, {x.side(column + side), y.side(row + side)}};
    }
    AABB bounds() const {
        if (!map.hasCells()) return emptyBox;
        return {{x.side(0), y.side(0)}, {x.side(map.columns()), y.side(map.rows())}};
    }
};

/// `at` is the argument at fault.
inline Problem gridProblem(Vec2 origin, Vec2 cellSize, int columns, int rows) {
    if (const Problem problem = finiteProblem(origin, cellSize)) return problem;
    if (const float least = minOf(cellSize.x, cellSize.y); !(least > 0))
        return {least < 0 ? Fault::negativeSize : Fault::noArea, 1};
    if (columns < 0 || rows < 0) return {Fault::negativeSize, columns < 0 ? 2U : 3U};
    if (std::uint64_t{static_cast<std::uint32_t>(columns)} * static_cast<std::uint32_t>(rows) > maxGridCells)
        return {Fault::tooLarge, 2, 3};
    const Vec2d end{widen(origin.x) + columns * widen(cellSize.x), widen(origin.y) + rows * widen(cellSize.y)};
    return maxOf(end.x, end.y) <= widen(FLT_MAX) ? Problem{} : Problem{Fault::notFinite, 1};
}

enum class BadTile { none, isZero, isInvalid, sticksOut, isRound };

/// A bad one changes nothing.
template <class T>
BadTile defineTile(GridData<T>& grid, std::uint8_t tile, ShapeRef shape) {
    if (tile == 0) return BadTile::isZero;
    if (withKind(shape, [](const auto& kind) { return validate(kind); })) return BadTile::isInvalid;
    constexpr AABB unit{{0, 0}, {1, 1}};
    const AABB room = grownBox(unit, toleranceOf(unit)),
               box = withKind(shape, [](const auto&kind) { return boundsOf(kind); });
    if (merged(room, box) != room) return BadTile::sticksOut;
    if (grid.x.cellSize != grid.y.cellSize && ShapeProxy(shape).radius() > 0) return BadTile::isRound;

    CompoundBuilder<T> builder;
    // A stretched OBB is no OBB.
    if (const OBB* turned = kindIf<OBB>(shape)) builder.addShape(ConvexAccess::hullOf(corners(*turned), 0));
    else builder.addShape(shape);
    grid.shapes.resize(maxOf<std::size_t>(grid.shapes.size(), tile + 1U));
    grid.shapes[tile] = builder.finish();
    const bool isFull = kindIf<AABB>(shape) != nullptr && box == unit;
    grid.kinds[tile] = isInsideOut(box) ? TileKind::empty : isFull ? TileKind::full : TileKind::shaped;
    grid.hasOutlines = grid.hasOutlines || !CompoundAccess::data(grid.shapes[tile])->outlines.empty();
    return BadTile::none;
}
FLATLAND_COMPILED(BadTile defineTile(GridData<>&, std::uint8_t, ShapeRef));

template <std::same_as<Shape> S, class T>
S shapeOfTile(const GridData<T>& grid, Cell cell, std::uint8_t tile) {
    if (grid.kinds[tile] == TileKind::empty) return Polygon{};
    if (grid.kinds[tile] == TileKind::full) return grid.boundsOf(cell);
    const Affine place = fromUnitSquareTo(grid.boundsOf(cell));
    const auto placed = [&](const auto& kind) {
        return S(mapped(
            kind, [&](Vec2 point) { return place.point(point); }, place.radius(1)));
    };
    const CompoundData<T>& data = *CompoundAccess::data(grid.shapes[tile]);
    if (data.outlines.empty()) return withKind(data.shapeOf(data.pieces[0]), placed);
    return placed(Polygon{{data.outlines[0].points.begin(), data.outlines[0].points.end()}});
}
FLATLAND_COMPILED(Shape shapeOfTile<Shape>(const GridData<>&, Cell, std::uint8_t));

template <class T>
void setTile(GridData<T>& grid, Cell cell, std::uint8_t tile) {
    grid.map.set(cell, tile);
}
FLATLAND_COMPILED(void setTile(GridData<>&, Cell, std::uint8_t));

}  // namespace detail
}  // namespace flatland
