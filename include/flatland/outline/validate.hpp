// Whether an outline's edges keep clear of each other.
#pragma once

#include "../base/span.hpp"
#include "../shapes/convexity.hpp"
#include "../shapes/level_types.hpp"
#include "../shapes/validate.hpp"
#include "sweep_line/boundary_sweep.hpp"
#include "sweep_line/small_boundary.hpp"

namespace flatland {

/// The most points, holes included, that `validate`, `triangulate`, `decompose` and `inflate` take. More give tooLarge
/// at once, or break inflate's precondition.
inline constexpr std::size_t maxOutlinePoints = 4'000'000;

namespace detail {

inline constexpr Problem tooManyPoints = problemAt(Fault::tooLarge, maxOutlinePoints);

/// An outline (ring 0) and its holes.
struct Rings {
    Ring outline;
    Span<const Polygon> holes;

    std::size_t size() const { return holes.size() + 1; }
    Ring operator[](std::size_t i) const { return i == 0 ? outline : Ring(holes[i - 1].points); }

    std::size_t pointCount() const {
        std::size_t count = outline.size();
        for (const Polygon& hole : holes) count += hole.points.size();
        return count;
    }

    /// Names the hole that has this edge, by its first point and its place in `holes`.
    Problem holeOutsideAt(std::size_t edge) const {
        std::size_t ring = 0, first = 0;
        while (ring < holes.size() && edge >= first + (*this)[ring].size()) first += (*this)[ring++].size();
        return problemAt(Fault::holeOutside, first, ring - 1);
    }
};

template <std::same_as<Region> R>
Rings ringsOf(const R& region) {
    return {region.outline.points, region.holes};
}

/// notFinite, with the point's number through all the rings.
inline Problem finiteProblem(const Rings& rings) {
    for (std::size_t i = 0, first = 0; i < rings.size(); first += rings[i++].size())
        if (const std::size_t bad = firstNotFinite(rings[i]); bad < rings[i].size())
            return problemAt(Fault::notFinite, first + bad);
    return {};
}

/// The faults that can be seen without the sweep line.
template <class = void>
Problem plainProblem(const Rings& rings) {
    if (rings.pointCount() > maxOutlinePoints) return tooManyPoints;
    if (const Problem problem = finiteProblem(rings)) return problem;
    for (std::size_t i = 0, first = 0; i < rings.size(); first += rings[i++].size())
        if (isOnOneLine(rings[i])) return problemAt(Fault::noArea, first, i == 0 ? 0 : i - 1);
    return {};
}

/// For rings that are finite, and none all on one line.
template <class T = void>
SweepLineReport sweepRings(const Rings& rings, Boundary& boundary, StraightPoints straight) {
    boundary.clear();
    boundary.reserve(rings.pointCount() + 2 * rings.holes.size());
    for (std::size_t i = 0, first = 0; i < rings.size(); first += rings[i++].size())
        addRing(boundary, rings[i], first, i == 0 ? 1 : -1, straight);
    if (rings.holes.empty() && quickConvexity(withoutClosingPoint(rings.outline)) == Convexity::strict) return {};
    if (SweepLineReport report; isSmallAndClear(boundary, rings.holes.size(), report.sightlines)) return report;
    return BoundarySweep<T>::over(boundary);
}

template <class = void>
SweepLineReport sweepRing(Ring ring) {
    Boundary boundary;
    return sweepRings({ring, {}}, boundary, StraightPoints::keep);
}

/// Fills `boundary`, and reports any fault in the caller's own numbers.
template <class = void>
SweepLineReport examine(const Rings& rings, Boundary& boundary) {
    if (const Problem problem = plainProblem(rings)) return {problem, false, {}};
    SweepLineReport report = sweepRings(rings, boundary, StraightPoints::drop);
    // An edge that stands for a straight run of them does not say which one is crossed.
    if (report.problem.fault == Fault::edgesCross)
        report.problem = firstOf(sweepRings(rings, boundary, StraightPoints::keep).problem, report.problem);
    if (report.problem.fault == Fault::holeOutside) report.problem = rings.holeOutsideAt(report.problem.at);
    return report;
}

/// Whether some edge has no length.
inline bool hasRepeats(Ring ring) {
    for (std::size_t i = 0; i < ring.size(); ++i)
        if (ring[i] == ring[after(i, ring.size())]) return true;
    return false;
}

template <class = void>
bool isSimpleRing(Ring ring) {
    if (ring.size() > noIndex / 2 || firstNotFinite(ring) < ring.size() || isOnOneLine(ring)) return false;
    if (const std::size_t count = ring.size(); count <= mostEdgesPaired && !hasRepeats(ring))
        return edgesKeepApart(
            count, [ring](std::size_t i) { return ring[i]; }, [count](std::size_t i) { return after(i, count); });
    const SweepLineReport report = sweepRing(ring);
    return !report.problem && !report.touches;
}

}  // namespace detail

/// Whether the outline never crosses or touches itself. Neighbouring edges may meet only at their shared corner. Exact,
/// and O(n log n). Repeated and collinear points do not count; a spike, or an outline that is all on one line, is not
/// simple.
template <class = void>
bool isSimple(const Polygon& polygon) {
    return detail::isSimpleRing(polygon.points);
}
FLATLAND_COMPILED(bool isSimple(const Polygon&));

/// What is wrong with the shape, if anything. For a Polygon: notFinite with its point; edgesCross with two edges that
/// cross or run along each other (edge i leaves point i); or tooLarge. An outline may touch itself at points, and one
/// that is all on one line is collapsed, not wrong.
template <class = void>
Problem validate(const Polygon& polygon) {
    detail::Boundary boundary;
    const Problem problem = detail::examine({polygon.points, {}}, boundary).problem;
    return problem.fault == Fault::noArea ? Problem{} : problem;
}
FLATLAND_COMPILED(Problem validate<>(const Polygon&));

/// What is wrong with the shape, if anything.
template <std::same_as<Shape> S>
Problem validate(const S& shape) {
    return detail::withKind(shape, [](const auto& kind) { return validate(kind); });
}
FLATLAND_COMPILED(Problem validate(const Shape&));

}  // namespace flatland
