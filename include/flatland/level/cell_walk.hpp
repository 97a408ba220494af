// The occupied cells that a box meets as it moves, from the start of its path. A ray is a box with no size.
//
// It steps along whichever axis the box moves faster on, one strip of cells at a time, as Amanatides and Woo (1987)
// step one cell at a time. The times at which the box is in a strip give the cells that it crosses there.
//
//          |   |   |###|
//          |   |###|##/|      A long walk starts on the blocks of the pyramid (tile_map.hpp), and goes down
//          |###|#/#|   |      a level only in a strip that has an occupied one.
//          |/##|   |   |
#pragma once

#include "../composite/solid.hpp"
#include "grid_data.hpp"

namespace flatland::detail {

/// Cells or blocks along one axis. Both ends are included.
struct CellRange {
    int first, last;

    int size() const { return last - first + 1; }
    CellRange within(CellRange other) const { return {maxOf(first, other.first), minOf(last, other.last)}; }
};

/// `visit(cell)` returns the search's limit from then on.
template <class T, class Visit>
class CellWalk {
public:
    /// Both are borrowed.
    FLATLAND_INLINE CellWalk(const GridData<T>& grid, const Search& search, Visit& visit)
        : map_(grid.map), visit_(visit), limit_(search.limit) {
        const AABB& box = search.box;
        if (!(map_.hasCells() && box.min.x <= box.max.x && box.min.y <= box.max.y && isFinite(search.motion))) return;
        const double slack = slackFor(grid, search);
        const Axis x = axisOf(grid.x, map_.columns(), box.min.x, box.max.x, slack, search.motion.x);
        const Axis y = axisOf(grid.y, map_.rows(), box.min.y, box.max.y, slack, search.motion.y);
        isAlongX_ = std::abs(x.speed) > std::abs(y.speed);
        along_ = isAlongX_ ? x : y;
        across_ = isAlongX_ ? y : x;
        slowness_ = along_.speed != 0 ? 1 / along_.speed : 0;
        const double end = widen(minOf(limit_, worldEdge));
        strips_ = along_.crossed(0, end);
        reach_ = across_.crossed(0, end);
    }

    FLATLAND_INLINE void run() {
        if (strips_.size() <= 0 || reach_.size() <= 0) return;
        int level = 0;
        while (maxOf(strips_.size(), reach_.size()) >> (Map::blockShift * level) > mostStrips) ++level;
        if (level == 0) walkCells(strips_, reach_);
        else walkBlocks(level, atLevel(strips_, level), atLevel(reach_, level));
    }

private:
    using Map = TileMap<T>;
    static constexpr int mostStrips = 32;  // to walk with no help from the level above

    /// The box on one axis, in cells.
    struct Axis {
        double low = 0, high = 0, speed = 0;
        int count = 0;

        /// The cells that it is in between two times.
        FLATLAND_INLINE CellRange crossed(double from, double to) const {
            const double least = low + minOf(speed * from, speed * to), most = high + maxOf(speed * from, speed * to);
            const auto all = static_cast<double>(count);
            return {static_cast<int>(clamped(least, 0.0, all)), static_cast<int>(clamped(most + 1, 0.0, all)) - 1};
        }
    };

    /// Twice the tolerance of the box and the furthest cell that it could meet.
    static FLATLAND_INLINE double slackFor(const GridData<T>& grid, const Search& search) {
        const double toFurthest = std::abs(widen(search.box.min.x) - grid.x.origin) +
                                  grid.x.cellSize * grid.map.columns() +
                                  std::abs(widen(search.box.min.y) - grid.y.origin) + grid.y.cellSize * grid.map.rows();
        const double travel =
            minOf(widen(manhattan(search.motion)) * widen(minOf(search.limit, worldEdge)), toFurthest);
        const double span = travel + maxOf(grid.x.cellSize, grid.y.cellSize);
        return 2 * (widen(toleranceOf(search.box)) + span * widen(toleranceBound(1, 1)));
    }

    static FLATLAND_INLINE Axis axisOf(const GridAxis& axis, int count, float low, float high, double slack,
                                       float motion) {
        return {(widen(low) - slack - axis.origin) * axis.cellsPerUnit,
                (widen(high) + slack - axis.origin) * axis.cellsPerUnit, widen(motion) * axis.cellsPerUnit, count};
    }

    static CellRange atLevel(CellRange cells, int level) {
        if (cells.size() <= 0) return {0, -1};
        return {cells.first >> (Map::blockShift * level), cells.last >> (Map::blockShift * level)};
    }
    static CellRange childrenOf(CellRange blocks) {
        return {blocks.first * Map::blockSide, blocks.last * Map::blockSide + Map::blockSide - 1};
    }

    FLATLAND_INLINE Cell cellOf(int strip, int i) const { return isAlongX_ ? Cell{strip, i} : Cell{i, strip}; }

    /// Calls `visit(strip, cells)` in the order of the path, for strips that are `width` cells wide.
    template <class VisitStrip>
    FLATLAND_INLINE void forEachStrip(CellRange strips, double width, VisitStrip visit) {
        const int step = along_.speed < 0 ? -1 : 1;
        for (int strip = step > 0 ? strips.first : strips.last, left = strips.size(); left > 0; strip += step, --left) {
            const double atLow = (strip * width - along_.high) * slowness_;
            const double atHigh = (strip * width + width - along_.low) * slowness_;
            const double enters = maxOf(minOf(atLow, atHigh), 0.0);
            if (!(enters <= widen(limit_))) return;
            visit(strip, across_.crossed(enters, minOf(maxOf(atLow, atHigh), widen(limit_))));
        }
    }

    FLATLAND_NOINLINE void walkCells(CellRange strips, CellRange reach) {
        const int step = across_.speed < 0 ? -1 : 1;
        forEachStrip(strips, 1, [&](int strip, CellRange crossed) FLATLAND_INLINE_LAMBDA {
            const CellRange cells = crossed.within(reach);
            for (int i = step > 0 ? cells.first : cells.last, left = cells.size(); left > 0; i += step, --left) {
                if (map_[cellOf(strip, i)] == 0) continue;
                limit_ = minOf(visit_(cellOf(strip, i)), limit_);
                if (limit_ < 0) return;
            }
        });
    }

    FLATLAND_NOINLINE void walkBlocks(int level, CellRange strips, CellRange reach) {
        const auto width = static_cast<double>(1 << (Map::blockShift * level));
        forEachStrip(strips, width, [&](int strip, CellRange crossed) {
            CellRange blocks = atLevel(crossed, level).within(reach);
            while (blocks.size() > 0 && !map_.isOccupied(cellOf(strip, blocks.first), level)) ++blocks.first;
            while (blocks.size() > 0 && !map_.isOccupied(cellOf(strip, blocks.last), level)) --blocks.last;
            if (blocks.size() <= 0) return;
            const CellRange finer = childrenOf({strip, strip}).within(atLevel(strips_, level - 1));
            if (level == 1) walkCells(finer, childrenOf(blocks));
            else walkBlocks(level - 1, finer, childrenOf(blocks));
        });
    }

    const Map& map_;
    Visit& visit_;
    float limit_;
    bool isAlongX_ = false;
    Axis along_, across_;
    double slowness_ = 0;                     // zero at rest, when the box is in all its strips from the start
    CellRange strips_{0, -1}, reach_{0, -1};  // the cells of the whole path, along and across
};

}  // namespace flatland::detail
