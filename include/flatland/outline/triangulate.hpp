// An outline with holes, as triangles.
#pragma once

#include "../shapes/results.hpp"
#include "triangulate/bridge.hpp"
#include "triangulate/ears.hpp"
#include "validate.hpp"

#include <initializer_list>
#include <span>

namespace flatland {

/// Splits a polygon, which may be concave or have holes, into triangles. They each have area, and together cover the
/// shape exactly, once. A clean outline of n corners gives n - 2; repeated and collinear points go unused. Rings may be
/// in either winding, and may touch themselves and each other at points. The faults, with points and edges numbered as
/// in a Triangle:
/// - notFinite: `at` is the point.
/// - noArea, for a ring that is all on one line, and holeOutside: `at` is the ring's first point. For a hole, `other`
///   is its place in `holes`.
/// - edgesCross: `at` and `other` are the edges.
/// - tooLarge: there are more than maxOutlinePoints.
template <std::same_as<Triangle> Item = Triangle>
Result<std::vector<Item>> triangulate(const Polygon& outline, std::span<const Polygon> holes = {}) {
    detail::Boundary boundary;
    detail::SweepLineReport report = detail::examine({outline.points, holes}, boundary);
    if (report.problem) return report.problem;
    detail::bridgeHoles(boundary, report.sightlines);

    std::vector<Item> triangles;
    triangles.reserve(boundary.size() - 2);
    const auto add = [&](detail::Index a, detail::Index b, detail::Index c, bool /*isLast*/) {
        triangles.push_back({boundary[a].point, boundary[b].point, boundary[c].point});
    };
    if (const Problem problem = detail::clipEars(boundary, add)) return problem;
    return triangles;
}
FLATLAND_COMPILED(Result<std::vector<Triangle>> triangulate(const Polygon&, std::span<const Polygon>));

template <std::same_as<Triangle> Item = Triangle>
Result<std::vector<Item>> triangulate(const Polygon& outline, std::initializer_list<Polygon> holes) {
    return triangulate<Item>(outline, std::span(holes.begin(), holes.size()));
}

}  // namespace flatland
