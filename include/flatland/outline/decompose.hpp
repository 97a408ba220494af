// An outline with holes, as convex pieces.
#pragma once

#include "triangulate/bridge.hpp"
#include "triangulate/ears.hpp"
#include "triangulate/mesh.hpp"
#include "validate.hpp"

#include <initializer_list>
#include <span>

namespace flatland {
namespace detail {

/// Bridges the holes, and returns the wedge that each corner was part of before that.
template <class = void>
List<Wedge> wedgesAfterBridging(Boundary& boundary, List<Sightline>& sightlines) {
    List<Wedge> wedges;
    wedges.reserve(boundary.size() + 2 * sightlines.size());
    for (const Corner& corner : boundary)
        wedges.push_back({boundary[corner.prev].at, corner.at, boundary[corner.next].at});
    bridgeHoles(boundary, sightlines);
    for (const Sightline bridge : sightlines)
        for (const Index end : {bridge.from, bridge.to}) wedges.push_back(wedges[end]);
    return wedges;
}

}  // namespace detail

/// Splits a polygon, which may be concave or have holes, into convex pieces. They each have area, use only the given
/// points, and together cover the shape exactly, once. No two neighbours would fit in one ConvexPolygon: a convex
/// outline of up to 8 corners stays whole, and an L becomes two. It takes what triangulate takes, and has the same
/// faults.
template <std::same_as<ConvexPolygon> Piece = ConvexPolygon>
Result<std::vector<Piece>> decompose(const Polygon& outline, std::span<const Polygon> holes = {}) {
    using detail::Index, detail::List, detail::noIndex;
    detail::Boundary boundary;
    detail::SweepLineReport report = detail::examine({outline.points, holes}, boundary);
    if (report.problem) return report.problem;
    const Index firstBridge = detail::toIndex(boundary.size());
    detail::Mesh<> mesh(detail::wedgesAfterBridging(boundary, report.sightlines));

    // For the edge that leaves each corner, the side of a triangle that lies across it.
    List<Index> across(boundary.size(), noIndex);
    List<Index> bridgeSides(boundary.size() - firstBridge, noIndex);
    const auto attach = [&](Index side, Index corner) {
        if (across[corner] != noIndex) mesh.addSeam(side, across[corner]);
        else if (corner >= firstBridge) bridgeSides[corner - firstBridge] = side;
    };
    const auto add = [&](Index a, Index b, Index c, bool isLast) {
        const Index side = mesh.addTriangle(a, b, c);
        attach(side, a);
        attach(side + 1, b);
        if (isLast) attach(side + 2, c);
        else across[a] = side + 2;
    };
    if (const Problem problem = detail::clipEars(boundary, add)) return problem;
    for (std::size_t i = 0; i < bridgeSides.size(); i += 2) mesh.addSeam(bridgeSides[i], bridgeSides[i + 1]);

    mesh.mergeFaces();
    return mesh.template pieces<Piece>();
}
FLATLAND_COMPILED(Result<std::vector<ConvexPolygon>> decompose(const Polygon&, std::span<const Polygon>));

template <std::same_as<ConvexPolygon> Piece = ConvexPolygon>
Result<std::vector<Piece>> decompose(const Polygon& outline, std::initializer_list<Polygon> holes) {
    return decompose<Piece>(outline, std::span(holes.begin(), holes.size()));
}

}  // namespace flatland
