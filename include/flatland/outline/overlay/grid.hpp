// The grid that the overlay works on, and exact arithmetic there.
//
// Its cell is a power of two, and no point is more than 2^24 cells from the origin. So a float holds every grid point,
// and a cross product of differences fits in 52 bits.
#pragma once

#include "../../base/span.hpp"
#include "../../math/tolerance.hpp"
#include "../../math/vec2d.hpp"
#include "../../shapes/ring.hpp"
#include "welds.hpp"

#include <cstdint>
#include <utility>

namespace flatland::detail {

using Int64 = std::int64_t;

struct GridPoint {
    std::int32_t x, y;

    bool operator==(const GridPoint&) const = default;

    friend constexpr GridPoint operator-(GridPoint a, GridPoint b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Int64 cross(GridPoint a, GridPoint b) { return Int64{a.x} * b.y - Int64{a.y} * b.x; }
};

/// Its ends are in the order that a sweep line reaches them: by x, and then by y.
struct GridSegment {
    GridPoint left, right;

    GridPoint run() const { return right - left; }
    /// Positive for a point above its line, negative below, zero on it.
    Int64 sideOf(GridPoint point) const { return cross(run(), point - left); }
};

/// The finest grid that holds a box.
class Grid {
public:
    static constexpr std::int32_t reach = 1 << 24;

    explicit Grid(const AABB& box) {
        const float magnitude = maxOf(maxOf(maxOf(-box.min.x, -box.min.y), maxOf(box.max.x, box.max.y)), FLT_MIN);
        constexpr std::uint32_t exponentBits = 0x7f800000U;
        cell_ = widen(bitCast<float>(bitCast<std::uint32_t>(magnitude) & exponentBits)) * 2 / reach;
        cellsPerUnit_ = 1 / cell_;
        slack_ = clamped(widen(toleranceOf(box)) * cellsPerUnit_ - widestSliver, 1.0, mostOverlaySlack);
    }

    /// For figures with these bounds.
    template <class = void>
    void weldSidesOf(Span<const AABB> boxes) {
        const auto weldsAlong = [&](float Vec2::*axis) {
            List<Keyed> sides;
            std::uint32_t allBits = 0;
            for (const AABB& box : boxes) {
                const std::uint32_t low = lineNear(box.min.*axis), high = lineNear(box.max.*axis);
                if (high - low < narrowestWelded) continue;
                allBits |= low | high;
                for (const std::uint32_t line : {low, high}) sides.push_back(Keyed::of(line, 0));
            }
            // Whole pixels are all many lines apart.
            return allBits % 4 == 0 ? Welds() : Welds(std::move(sides), static_cast<std::uint32_t>(slack_));
        };
        xWelds_ = weldsAlong(&Vec2::x);
        yWelds_ = weldsAlong(&Vec2::y);
    }

    /// In cells: how far a point may be moved to tidy the result, on top of its rounding, within the tolerance.
    double slack() const { return slack_; }

    double cell() const { return cell_; }
    GridPoint nearest(Vec2 point) const {
        return {static_cast<std::int32_t>(xWelds_(lineNear(point.x))) - reach,
                static_cast<std::int32_t>(yWelds_(lineNear(point.y))) - reach};
    }
    Vec2 place(GridPoint point) const { return narrow(Vec2d{point.x * cell_, point.y * cell_}); }
    void snap(Span<Vec2> points) const {
        for (Vec2& point : points) point = place(nearest(point));
    }

private:
    /// Counted from the lowest line of the grid.
    std::uint32_t lineNear(float value) const {
        return static_cast<std::uint32_t>(widen(value) * cellsPerUnit_ + (reach + 0.5));
    }

    double cell_, cellsPerUnit_, slack_;
    Welds xWelds_, yWelds_;
};

/// The divisor must be positive.
constexpr Int64 floorOf(Int64 dividend, Int64 divisor) { return dividend / divisor - (dividend % divisor < 0 ? 1 : 0); }

/// floor(length * part / whole), for a part from 0 to the whole. The product may need 80 bits. But an estimate in
/// double is off by one at most, so its remainder is small, and arithmetic that wraps round gives that exactly.
inline Int64 floorOfShare(Int64 length, Int64 part, Int64 whole) {
    const auto wrapped = [](Int64 a, Int64 b) { return static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b); };
    const double share = static_cast<double>(part) / static_cast<double>(whole);
    const auto estimate = static_cast<Int64>(static_cast<double>(length) * share);
    return estimate + floorOf(static_cast<Int64>(wrapped(length, part) - wrapped(estimate, whole)), whole);
}

/// Where two segments cross, in half cells and rounded down. `lower` must pass from below `upper` to above it.
class GridCrossing {
public:
    GridCrossing(const GridSegment& lower, const GridSegment& upper)
        : lower_(lower), part_(-upper.sideOf(lower.left)), whole_(cross(upper.run(), lower.run())) {}

    std::int32_t halfX() const { return halves(lower_.left.x, lower_.run().x); }
    std::int32_t halfY() const { return halves(lower_.left.y, lower_.run().y); }

private:
    std::int32_t halves(std::int32_t start, std::int32_t run) const {
        return 2 * start + static_cast<std::int32_t>(run == 0 ? 0 : floorOfShare(2 * Int64{run}, part_, whole_));
    }

    GridSegment lower_;
    Int64 part_, whole_;
};

/// The nearest grid line to a place that is given in half cells, rounded down. A tie goes up.
constexpr std::int32_t nearestLine(std::int32_t halves) { return (halves + 1) >> 1; }

}  // namespace flatland::detail
