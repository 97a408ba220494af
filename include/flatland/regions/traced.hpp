// The outlines of a mask or a tile map.
#pragma once

#include "../outline/overlay/overlay.hpp"
#include "../shapes/corners.hpp"
#include "operand.hpp"

#include <concepts>

namespace flatland {
namespace detail {

/// Each run of solid cells in a row is a box, and the overlay unites them. A run that repeats the one in the row before
/// only makes that box taller, so the boxes are no more than the result has corners.
template <class T = void>
class RunBoxes {
public:
    void addRow(int row, int columns, FunctionRef<bool(int, int)> isSolid) {
        before_.swap(runs_);
        runs_.clear();
        std::size_t next = 0;
        for (int column = 0; column < columns; ++column) {
            Run run{column, column, row};
            while (column < columns && isSolid(column, row)) run.end = ++column;
            if (run.end == run.start) continue;
            for (; next < before_.size() && before_[next].start <= run.start; ++next) {
                if (before_[next].start == run.start && before_[next].end == run.end) run.since = before_[next].since;
                else addBox(before_[next], row);
            }
            runs_.push_back(run);
        }
        for (; next < before_.size(); ++next) addBox(before_[next], row);
    }

    const Drawing<T>& finish(int rows) {
        for (const Run& run : runs_) addBox(run, rows);
        return drawing_;
    }

private:
    struct Run {
        int start, end;  // columns
        int since;       // the row
    };

    void addBox(const Run& run, int endRow) {
        const auto point = [](int x, int y) { return Vec2{static_cast<float>(x), static_cast<float>(y)}; };
        drawing_.add(corners(AABB{point(run.start, run.since), point(run.end, endRow)}), {1, 0});
    }

    List<Run> runs_, before_;
    Drawing<T> drawing_;
};

template <class T = void>
Regions tracedCells(int columns, int rows, FunctionRef<bool(int, int)> isSolid) {
    Regions regions;
    if (columns <= 0 || rows <= 0) return regions;
    RunBoxes<T> boxes;
    for (int row = 0; row < rows; ++row) boxes.addRow(row, columns, isSolid);
    const Drawing<T>& drawing = boxes.finish(rows);
    const auto isInside = [](Winding winding) { return winding.first > 0; };
    // The boxes never cross, and no memory holds enough of them to pass this limit.
    addOverlay(drawing, drawing.finestGrid(), isInside, noIndex / 2, regions);
    return regions;
}
FLATLAND_COMPILED(Regions tracedCells(int, int, FunctionRef<bool(int, int)>));

}  // namespace detail

/// The outlines of a mask or tile map, where `solid(column, row)` says which cells are filled. They are clean Regions.
/// `solid` is asked once about each cell, row by row. A cell is 1 by 1, with its least corner at (column, row). Cells
/// that touch only at a corner are not joined there. A negative count breaks the precondition (release: there are no
/// cells).
template <class Solid>
requires std::invocable<Solid&, int, int> Regions traced(int columns, int rows, Solid&& solid) {
    FLATLAND_ASSERT(columns >= 0 && rows >= 0,
                    "traced was given a negative count of columns or rows: give zero or more");
    return detail::tracedCells(columns, rows,
                               [&solid](int column, int row) { return static_cast<bool>(solid(column, row)); });
}

}  // namespace flatland
