// A ray that steps from cell to cell (Amanatides and Woo, 1987), for the usual case: it starts in the open, stays clear
// of every corner, and ends on a full tile or on nothing. As with the float kernels, any other ray is a close call, and
// goes to the query that every solid has.
//
//      +---+---*      The ray leaves a cell on one side or the other of the corner ahead. How far aside of the ray
//      |   | / |      that corner is changes by a fixed amount with each step, as in Bresenham's line.
//      +---+/--+
//      | o--|  |
#pragma once

#include "../composite/level.hpp"
#include "grid_data.hpp"

namespace flatland::detail {

/// The ray on one axis of the grid.
struct RayOnAxis {
    bool startsClear;  // in the grid, and further than the slack from the sides of its cell
    int isForward;     // 0 or 1
    int firstCell = 0, stepsAllowed = 0;
    double toSide = 0;  // the first that it comes to

    FLATLAND_INLINE RayOnAxis(const GridAxis& axis, int count, float origin, float dir, double length, double slack)
        : isForward(static_cast<int>(~bitCast<std::uint32_t>(dir) >> 31U)) {
        const double start = axis.inCells(widen(origin)), last = count - 1;
        const double end = start + (widen(dir) * length + step() * slack) * axis.cellsPerUnit;
        firstCell = static_cast<int>(clamped(start, 0.0, last));
        stepsAllowed = (static_cast<int>(clamped(end, 0.0, last)) - firstCell) * step();
        toSide = std::abs(firstCell + isForward - start) * axis.cellSize;
        startsClear = std::abs(start - firstCell - 0.5) < 0.5 - slack * axis.cellsPerUnit;
    }

    int step() const { return 2 * isForward - 1; }
    int nearSideAfter(int steps) const { return firstCell + steps * step() + 1 - isForward; }
};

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
    constexpr int mostSteps = 256;  // past these, skipping empty blocks pays
    if (!grid.map.hasCells()) return Verdict::miss;
    const double cell = maxOf(grid.x.cellSize, grid.y.cellSize);
    const double length = minOf(widen(limit) * widen(1 + 2 * unitLengthSlack), 2 * mostSteps * cell);
    const double slack = widen(2 * cornerReach) * (widen(toleranceBound(1, 1)) * (length + cell) +
                                                   widen(toleranceBound(0, manhattan(ray.origin))));
    const std::array<RayOnAxis, 2> axes{{{grid.x, grid.map.columns(), ray.origin.x, ray.dir.x, length, slack},
                                         {grid.y, grid.map.rows(), ray.origin.y, ray.dir.y, length, slack}}};
    const auto& [x, y] = axes;
    if (!(x.startsClear && y.startsClear)) return Verdict::unsure;

    // In fixed point, with 2^40 to a cell, so that each step is a few quick instructions and no branch.
    const double unit = 0x1p40 / cell, speedX = minOf(std::abs(widen(ray.dir.x)), 2.0),
                 speedY = minOf(std::abs(widen(ray.dir.y)), 2.0);
    const auto toFixed = [unit](double distance) { return static_cast<std::int64_t>(distance * unit); };
    const std::int64_t asidePerColumn = toFixed(grid.x.cellSize * speedY),
                       asidePerRow = toFixed(grid.y.cellSize * speedX);
    std::int64_t cornerAside = toFixed(x.toSide * speedY - y.toSide * speedX), leastAside = INT64_MAX;
    const int rowStep = y.step() * grid.map.columns();
    int index = y.firstCell * grid.map.columns() + x.firstCell, steps = 0, stepsInX = 0, isInX = 0;
    while (grid.kinds[grid.map.tileAt(index)] == TileKind::empty) {
        leastAside = minOf(maxOf(cornerAside, -cornerAside), leastAside);
        isInX = int{cornerAside < 0};
        cornerAside += isInX * (asidePerColumn + asidePerRow) - asidePerRow;
        index += isInX * (x.step() - rowStep) + rowStep;
        stepsInX += isInX;
        ++steps;
        if (minOf(x.stepsAllowed - stepsInX, y.stepsAllowed - (steps - stepsInX)) < 0)
            return leastAside > toFixed(slack) ? Verdict::miss : Verdict::unsure;
        if (steps == mostSteps) return Verdict::unsure;
    }
    if (steps == 0 || leastAside <= toFixed(slack) || grid.kinds[grid.map.tileAt(index)] != TileKind::full)
        return Verdict::unsure;

    const Vec2 corner{grid.x.side(x.nearSideAfter(stepsInX)), grid.y.side(y.nearSideAfter(steps - stepsInX))};
    found = {hitOnSide(ray, corner, isInX), static_cast<std::uint32_t>(index)};
    return widen(found.hit.t) < widen(limit) - slack ? Verdict::hit : Verdict::unsure;
}

}  // namespace flatland::detail
