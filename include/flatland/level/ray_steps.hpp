// A ray that steps from cell to cell (Amanatides and Woo, 1987), for the usual case: it starts in the open, stays clear
// of every corner, and ends on a full tile or on nothing. As with the float kernels, any other ray is a close call, and
// goes to the query that every solid has.
//
//      +---+---*      The ray leaves a cell on one side or the other of the corner ahead. How far aside of the ray
//      |   | / |      that corner is (a cross product) changes by a fixed amount with each step, as the error
//      +---+/--+      term of Bresenham's line does.
//      | o--|  |
#pragma once

#include "../composite/level.hpp"
#include "grid_data.hpp"

namespace flatland::detail {

/// Past this many steps, skipping empty blocks pays.
inline constexpr int mostRaySteps = 256;

/// A ray in a grid's cells. The lanes are x and y, twice.
template <class = void>
struct RayInCells {
    float slack;          // a corner or a side this near is a close call
    bool startsClear;     // in the grid, and further than the slack from the sides of its cell
    unsigned backward;    // bit 0 for x, and bit 1 for y
    Cell first, last;     // within the grid
    Float4 toSides;       // the first that it comes to
    Float4 asidePerCell;  // how far a step moves the corner ahead across the ray, as a share of a cell's longer side
    float slackInCells;   // as the same share

    FLATLAND_INLINE RayInCells(const GridLanes& grid, const Ray& ray, float limit) {
        const Float4 dir(ray.dir, ray.dir), fromGrid = Float4(ray.origin, ray.origin) - grid.origin();
        const float length = clamped(limit * (1 + 2 * unitLengthSlack), 0.0F, 2 * mostRaySteps * grid.longerSide);
        slack = 2 * cornerReach *
                    toleranceBound(length + grid.longerSide, length + grid.longerSide + manhattan(ray.origin)) +
                2 * slackWithin(manhattan(fromGrid.lowPair()));

        const Float4 start = fromGrid * grid.cellsPerUnit();
        first = grid.cellNearest(start);
        last = grid.cellNearest(start + (dir * length + flipSign(slack, dir)) * grid.cellsPerUnit());

        const Vec2 corner{static_cast<float>(first.column), static_cast<float>(first.row)};
        const Float4 pastMiddle = start - (Float4(corner, corner) + 0.5F);
        startsClear = (absOf(pastMiddle) + grid.cellsPerUnit() * slack < 0.5F).all();
        backward = (flipSign(1.0F, dir) < 0.0F).bits();
        toSides = Float4(0.5F) - flipSign(pastMiddle, dir);
        asidePerCell = minOf(absOf(dir), 2.0F).permuted<1, 0, 1, 0>() * grid.aspect();
        slackInCells = slack * leastLane(grid.cellsPerUnit()).lane<0>();
    }

    /// +1 or -1.
    int step(unsigned axis) const { return 1 - 2 * static_cast<int>(laneBit(backward, axis)); }
};

/// With 2^40 to a cell, so that each step is a few quick instructions and no branch.
FLATLAND_INLINE std::int64_t inFixedPoint(float cells) { return static_cast<std::int64_t>(cells * 0x1p40F); }

/// `value` if the flag is 1, and zero if it is 0, with no branch.
template <class Integer>
constexpr Integer keptIf(int flag, Integer value) {
    return value & -Integer{flag};
}

/// -limit <= value <= limit, as one comparison.
constexpr bool isAtMostFromZero(std::int64_t value, std::int64_t limit) {
    return static_cast<std::uint64_t>(value + limit) <= static_cast<std::uint64_t>(2 * limit);
}

/// The hit on a cell with this near corner, which the ray came to by a step in x, or else in y.
FLATLAND_INLINE RayHit hitOnSide(const Ray& ray, Vec2 corner, int isInX) {
    const Mask4 onAxis = isEqual(Float4(static_cast<float>(isInX)), Float4(1, 0, 1, 0));
    const auto alongAxis = [onAxis](Float4 v)
                               FLATLAND_INLINE_LAMBDA { return select(onAxis, v, v.permuted<1, 0, 3, 2>()); };
    const Float4 origin(ray.origin, ray.origin), dir(ray.dir, ray.dir), sides(corner, corner);
    const Float4 time = alongAxis(sides - origin) / alongAxis(dir);
    // `dir` may be a little off length 1, and `t` is then measured as the convex kernels measure it.
    return {time.lane<0>() * ray.dir.lengthSq(), select(onAxis, sides, origin + dir * time).lowPair(),
            keep(onAxis, flipSign(Float4(-1.0F), dir)).lowPair(), false};
}

template <class T>
Verdict stepRay(const GridData<T>& grid, const Ray& ray, float limit, LevelRayHit& found) {
    if (!grid.map.hasCells()) return Verdict::miss;
    const RayInCells<T> path(grid.lanes, ray, limit);
    if (!path.startsClear) return Verdict::unsure;

    const Vec2 asidePerCell = path.asidePerCell.lowPair(), asideOfSides = (path.toSides * path.asidePerCell).lowPair();
    const std::int64_t asidePerColumn = inFixedPoint(asidePerCell.x), asidePerRow = inFixedPoint(asidePerCell.y);
    const std::int64_t slack = inFixedPoint(path.slackInCells);
    std::int64_t cornerAside = inFixedPoint(asideOfSides.x - asideOfSides.y);

    const int columnStep = path.step(0), rowStep = path.step(1) * grid.map.columns();
    const int columns = minOf((path.last.column - path.first.column) * path.step(0), mostRaySteps);
    const int rows = minOf((path.last.row - path.first.row) * path.step(1), mostRaySteps);
    int index = path.first.row * grid.map.columns() + path.first.column, columnsLeft = columns, rowsLeft = rows,
        isInX = 0;
    if (!grid.isEmptyAt(index)) return Verdict::unsure;
    do {
        if (isAtMostFromZero(cornerAside, slack)) return Verdict::unsure;
        isInX = int{cornerAside < 0};
        cornerAside += keptIf(isInX, asidePerColumn + asidePerRow) - asidePerRow;
        index += keptIf(isInX, columnStep - rowStep) + rowStep;
        columnsLeft -= isInX;
        rowsLeft -= 1 - isInX;
        if ((columnsLeft | rowsLeft) < 0) {
            const bool isCutShort = maxOf(columns - columnsLeft, rows - rowsLeft) > mostRaySteps;
            return isCutShort ? Verdict::unsure : Verdict::miss;
        }
    } while (grid.isEmptyAt(index));
    if (grid.kinds[grid.map.tileAt(index)] != TileKind::full) return Verdict::unsure;

    const auto nearSide = [&](unsigned axis, int first, int steps) {
        return first + steps * path.step(axis) + static_cast<int>(laneBit(path.backward, axis));
    };
    const Vec2 corner{grid.x.side(nearSide(0, path.first.column, columns - columnsLeft)),
                      grid.y.side(nearSide(1, path.first.row, rows - rowsLeft))};
    found = {hitOnSide(ray, corner, isInX), static_cast<std::uint32_t>(index)};
    return found.hit.t < limit - path.slack ? Verdict::hit : Verdict::unsure;
}

}  // namespace flatland::detail
