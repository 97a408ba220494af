// What the sweep line would find in a small boundary that is sound and nowhere touches itself, without the sweep: every
// pair of edges is tried, and each hole looks round for its own sightline. Any other boundary is left to the sweep.
#pragma once

#include "../../base/sort.hpp"
#include "../edge_lanes.hpp"

namespace flatland::detail {

/// Each hole looks at every corner, so past this many the sweep line is quicker.
inline constexpr std::size_t mostHolesSeenSingly = 16;

/// For two edges, from left to right, that do not cross and that one vertical line meets.
inline bool runsBelow(const Segment& first, const Segment& second) {
    if (first.a == second.a) return orientation(first.a, first.b, second.b) > 0;
    return comesBefore(first.a, second.a) ? orientation(first.a, first.b, second.a) > 0
                                          : orientation(second.a, second.b, first.a) < 0;
}

/// For the leftmost corner of a hole, the latest corner before it that lies between the edges just below and just above
/// it. Nothing can be in the way. It is noIndex if the hole is not in the inside.
template <class = void>
Index cornerSeenFrom(const Boundary& boundary, Vec2 point) {
    Segment floor{point, point}, ceiling = floor;
    bool isInside = false;
    for (const Corner& corner : boundary) {
        const Vec2 from = corner.at, to = boundary[corner.next].at;
        const bool runsRight = comesBefore(from, point);
        if (runsRight == comesBefore(to, point) || from == point || to == point) continue;
        const Segment edge = runsRight ? Segment{from, to} : Segment{to, from};
        if (orientation(edge.a, edge.b, point) < 0) {
            if (ceiling.a == point || runsBelow(edge, ceiling)) ceiling = edge;
        } else if (floor.a == point || runsBelow(floor, edge)) {
            floor = edge;
            isInside = runsRight;
        }
    }
    if (!isInside) return noIndex;

    Index seen = noIndex;
    Vec2 latest = comesBefore(floor.a, ceiling.a) ? ceiling.a : floor.a;
    for (Index i = 0; i < boundary.size(); ++i) {
        const Vec2 at = boundary[i].at;
        if (comesBefore(at, latest) || !comesBefore(at, point)) continue;
        if (at != latest && (orientation(floor.a, floor.b, at) < 0 || orientation(ceiling.a, ceiling.b, at) > 0))
            continue;
        seen = i;
        latest = at;
    }
    return seen;
}

/// Whether the boundary, as addRing left it, is small, sound and free of touches. If so, this gives a sightline from
/// each hole, in order from left to right.
template <class = void>
bool isSmallAndClear(const Boundary& boundary, std::size_t holeCount, List<Sightline>& sightlines) {
    if (boundary.size() > mostEdgesPaired || holeCount > mostHolesSeenSingly) return false;
    const auto pointAt = [&](std::size_t i) { return boundary[i].at; };
    const auto nextOf = [&](std::size_t i) { return std::size_t{boundary[i].next}; };
    if (!edgesKeepApart(boundary.size(), pointAt, nextOf)) return false;

    // A ring starts at its leftmost corner, so the corner before that is its last.
    for (Index hole = boundary[0].prev + 1; hole < boundary.size(); hole = boundary[hole].prev + 1) {
        sightlines.push_back({hole, cornerSeenFrom(boundary, pointAt(hole))});
        if (sightlines.back().to == noIndex) return false;
    }
    insertionSort(sightlines.data(), sightlines.size(),
                  [&](Sightline a, Sightline b) { return comesBefore(pointAt(a.from), pointAt(b.from)); });
    return true;
}

}  // namespace flatland::detail
