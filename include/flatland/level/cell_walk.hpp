// The occupied cells that a box meets as it moves, from the start of its path.
//
// It steps along whichever axis the box moves faster on, one strip of cells at a time. In each strip the box sweeps a
// band of cells, which shifts by the path's slope from one strip to the next.
//
//          |   |   |###|
//          |   |###|##/|      A long walk starts on the blocks of the pyramid (tile_map.hpp), and goes down
//          |###|#/#|   |      a tier only in a strip that has an occupied one.
//          |/##|   |   |
#pragma once

#include "../composite/solid.hpp"
#include "grid_data.hpp"

namespace flatland::detail {

/// Cells or blocks along one axis. Both ends are included.
struct CellRange {
    int first = 0, last = -1;

    int size() const { return last - first + 1; }
    bool has(int i) const { return first <= i && i <= last; }
    /// The end to start from, going by +1 or by -1.
    int start(int step) const { return step < 0 ? last : first; }
    CellRange within(CellRange other) const { return {maxOf(first, other.first), minOf(last, other.last)}; }
};

/// A moving box on one axis of a grid, in cells.
struct PathOnAxis {
    double low, high, speed, cellCount;
    int step;  // +1 or -1

    PathOnAxis(const GridAxis& axis, int count, Interval box, double slack, float motion)
        : low(axis.inCells(widen(box.min) - slack)), high(axis.inCells(widen(box.max) + slack)),
          speed(widen(motion) * axis.cellsPerUnit), cellCount(count), step(motion < 0 ? -1 : 1) {}

    CellRange cellsBetween(double least, double most) const {
        return {static_cast<int>(clamped(least, 0.0, cellCount)),
                static_cast<int>(clamped(most + 1, 0.0, cellCount)) - 1};
    }
    CellRange cellsAtStart() const { return cellsBetween(low, high); }
    CellRange cellsUpTo(float time) const {
        const double move = speed * widen(minOf(time, worldEdge));
        return cellsBetween(minOf(low + move, low), maxOf(high + move, high));
    }
};

/// The path on x and on y, padded by twice the tolerance of the box and the furthest cell that it could meet.
template <class T>
FLATLAND_INLINE std::array<PathOnAxis, 2> pathOnGrid(const GridData<T>& grid, const Search& search) {
    const AABB box = withinWorld(search.box);
    const double toFurthest = std::abs(widen(box.min.x) - grid.x.origin) + grid.x.cellSize * grid.map.columns() +
                              std::abs(widen(box.min.y) - grid.y.origin) + grid.y.cellSize * grid.map.rows();
    const double travel = minOf(widen(manhattan(search.motion)) * widen(minOf(search.limit, worldEdge)), toFurthest);
    const double span = travel + maxOf(grid.x.cellSize, grid.y.cellSize);
    const double slack = 2 * (widen(toleranceOf(box)) + span * widen(toleranceBound(1, 1)));
    return {{{grid.x, grid.map.columns(), {box.min.x, box.max.x}, slack, search.motion.x},
             {grid.y, grid.map.rows(), {box.min.y, box.max.y}, slack, search.motion.y}}};
}

template <class T = void>
class CellWalk {
public:
    /// Returns the search's limit from then on.
    using Visit = FunctionRef<float(Cell)>;

    static void over(const GridData<T>& grid, const Search& search, Visit visit) {
        const AABB& box = search.box;
        if (!(box.min.x <= box.max.x && box.min.y <= box.max.y && isFinite(search.motion) && search.limit >= 0)) return;
        const std::array<PathOnAxis, 2> path = pathOnGrid(grid, search);
        if (search.motion == Vec2{0, 0}) {
            const CellRange columns = path[0].cellsAtStart(), rows = path[1].cellsAtStart();
            if (maxOf(columns.size(), rows.size()) <= mostStrips) return scan(grid.map, columns, rows, visit);
        }
        CellWalk(grid.map, path, visit).run(search.limit);
    }

private:
    using Map = TileMap<T>;
    static constexpr int mostStrips = 32;  // to walk with no help from the tier above

    /// A small box at rest needs no strips or bands.
    static void scan(const Map& map, CellRange columns, CellRange rows, Visit visit) {
        for (int row = rows.first; row <= rows.last; ++row)
            for (int column = columns.first; column <= columns.last; ++column)
                if (map[{column, row}] != 0 && visit({column, row}) < 0) return;
    }

    CellWalk(const Map& map, const std::array<PathOnAxis, 2>& path, Visit visit)
        : map_(map), visit_(visit), isAlongY_(std::abs(path[1].speed) >= std::abs(path[0].speed)),
          along_(path[isAlongY_ ? 1 : 0]), across_(path[isAlongY_ ? 0 : 1]),
          slope_(along_.speed != 0 ? across_.speed / along_.speed : 0) {}

    void run(float limit) {
        shortenTo(limit);
        if (minOf(strips_.size(), breadth_.size()) <= 0) return;
        int tier = 0;
        while (maxOf(strips_.size(), breadth_.size()) >> (Map::blockShift * tier) > mostStrips) ++tier;
        walk(tier, atTier(strips_, tier), atTier(breadth_, tier));
    }

    void shortenTo(float limit) {
        limit_ = limit;
        strips_ = limit >= 0 ? along_.cellsUpTo(limit) : CellRange{};
        breadth_ = limit >= 0 ? across_.cellsUpTo(limit) : CellRange{};
    }

    static CellRange atTier(CellRange cells, int tier) {
        if (cells.size() <= 0) return {};
        return {cells.first >> (Map::blockShift * tier), cells.last >> (Map::blockShift * tier)};
    }
    static CellRange childrenOf(CellRange blocks) {
        return {blocks.first * Map::blockSide, blocks.last * Map::blockSide + Map::blockSide - 1};
    }
    Cell cellOf(int strip, int i) const { return isAlongY_ ? Cell{i, strip} : Cell{strip, i}; }

    /// The cells that the box sweeps across a strip of a tier.
    CellRange bandIn(int strip, int tier) const {
        const auto width = static_cast<double>(1 << (Map::blockShift * tier));
        const double entering = (strip * width - along_.high) * slope_;
        const double leaving = (strip * width + width - along_.low) * slope_;
        return across_.cellsBetween(across_.low + minOf(entering, leaving), across_.high + maxOf(entering, leaving))
            .within(breadth_);
    }

    /// Over these strips of a tier, and no further across than the `allowed` blocks.
    void walk(int tier, CellRange strips, CellRange allowed) {
        for (int strip = strips.start(along_.step); strips.within(atTier(strips_, tier)).has(strip);
             strip += along_.step) {
            const CellRange band = atTier(bandIn(strip, tier), tier).within(allowed);
            if (tier == 0) visitCells(strip, band);
            else descendInto(tier, strip, band);
        }
    }

    void visitCells(int strip, CellRange cells) {
        for (int i = cells.start(across_.step); cells.within(breadth_).has(i); i += across_.step) {
            if (map_[cellOf(strip, i)] == 0) continue;
            if (const float limit = visit_(cellOf(strip, i)); limit < limit_) shortenTo(limit);
        }
    }

    FLATLAND_NOINLINE void descendInto(int tier, int strip, CellRange blocks) {
        while (blocks.size() > 0 && !map_.isOccupied(cellOf(strip, blocks.first), tier)) ++blocks.first;
        while (blocks.size() > 0 && !map_.isOccupied(cellOf(strip, blocks.last), tier)) --blocks.last;
        if (blocks.size() > 0)
            walk(tier - 1, childrenOf({strip, strip}).within(atTier(strips_, tier - 1)), childrenOf(blocks));
    }

    const Map& map_;
    Visit visit_;
    bool isAlongY_;
    const PathOnAxis &along_, &across_;
    double slope_;
    float limit_ = 0;
    CellRange strips_, breadth_;  // the cells of the path up to the limit: along it, and across
};

}  // namespace flatland::detail
