// Union, intersection and difference, and mending a drawing.
//
// The figures of an operand may overlap, share edges and cross themselves. A Polygon is filled even-odd, a Region is
// its outline less its holes, and a round shape goes in as its outlineOf. What has no area adds nothing and takes
// nothing.
//
// The result is clean: outlines in positive winding and holes in negative, each ring simple and with no straight point,
// and no two meeting in more than points. It is within the tolerance of the exact answer, and whole pixels stay whole.
//
// The faults are those that validate finds in a shape's numbers, placed as by makeCompound within their operand; and
// tooLarge past maxOutlinePoints points in, points out, or crossings.
#pragma once

#include "combination.hpp"

#include <initializer_list>
#include <span>

namespace flatland {

/// Which areas `filled` counts as inside: those with an odd winding number, or with any but zero.
enum class FillRule { evenOdd, nonZero };

namespace detail {

template <class T = void>
Result<Regions> filledRings(Span<const Polygon> polygons, FillRule rule) {
    const Rings rings{{}, polygons};
    if (rings.pointCount() > maxOutlinePoints) return tooManyPoints;
    if (const Problem problem = finiteProblem(rings)) return problem;
    Drawing<T> drawing;
    drawing.points.reserve(rings.pointCount());
    for (const Polygon& polygon : polygons) drawing.add(polygon.points, {1, 0});
    return overlayOf(drawing, drawing.finestGrid(), [rule](Winding winding) {
        return (rule == FillRule::evenOdd ? winding.first % 2 : winding.first) != 0;
    });
}
FLATLAND_COMPILED(Result<Regions> filledRings(Span<const Polygon>, FillRule));

}  // namespace detail

/// The union of everything in `x`.
template <RegionOperand X = detail::BracedShapes>
Result<Regions> united(const X& x) {
    return detail::combined(detail::Operand(x), detail::Operation::unite, {});
}

/// The union: all that `x` or `y` covers.
template <RegionOperand X = detail::BracedShapes, RegionOperand Y = detail::BracedShapes>
Result<Regions> united(const X& x, const Y& y) {
    return detail::combined(detail::Operand(x), detail::Operation::unite, detail::Operand(y));
}

/// The intersection: all that both `x` and `y` cover. Where they only touch, there is nothing.
template <RegionOperand X = detail::BracedShapes, RegionOperand Y = detail::BracedShapes>
Result<Regions> intersected(const X& x, const Y& y) {
    return detail::combined(detail::Operand(x), detail::Operation::intersect, detail::Operand(y));
}

/// The difference: all that `x` covers and `y` does not.
template <RegionOperand X = detail::BracedShapes, RegionOperand Y = detail::BracedShapes>
Result<Regions> subtracted(const X& x, const Y& y) {
    return detail::combined(detail::Operand(x), detail::Operation::subtract, detail::Operand(y));
}

/// Turns outlines that may cross themselves or each other into clean Regions. The rings make one drawing together. For
/// notFinite, `at` counts on through the rings.
template <class = void>
Result<Regions> filled(std::span<const Polygon> rings, FillRule rule = FillRule::evenOdd) {
    return detail::filledRings(rings, rule);
}

template <class = void>
Result<Regions> filled(std::initializer_list<Polygon> rings, FillRule rule = FillRule::evenOdd) {
    return detail::filledRings({rings.begin(), rings.size()}, rule);
}

template <std::same_as<Polygon> P>
Result<Regions> filled(const P& ring, FillRule rule = FillRule::evenOdd) {
    return detail::filledRings({&ring, 1}, rule);
}

}  // namespace flatland
