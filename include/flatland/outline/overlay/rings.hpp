// Following borders round into Regions.
//
// Each connected piece of the inside is one Region. A way round it that comes back to a node is split there, so every
// ring is simple: a hole that touches the outline is a ring of its own.
//
// Where edges all but coincide, rounding leaves rings with no width to speak of. Those are dropped.
#pragma once

#include "../../shapes/level_types.hpp"
#include "../hull.hpp"
#include "straighten.hpp"

#include <vector>

namespace flatland::detail {

/// Whether a ring fits between two lines that are `width` apart. If it does, so does any ring inside it.
template <class = void>
bool isNarrowerThan(double width, Ring ring) {
    const AABB box = boxAround(ring);
    // Most have more area than such a strip could hold.
    if (std::abs(twiceSignedArea(ring)) > 2 * width * (widen(box.max) - widen(box.min)).length()) return false;
    const std::vector<Vec2> hull = hullOf(ring).points;
    if (hull.size() < 3) return true;
    // Rotating calipers: `top` is the corner that is furthest from each edge.
    for (std::size_t i = 0, top = 1; i < hull.size(); ++i) {
        const Vec2d from = widen(hull[i]), edge = widen(hull[after(i, hull.size())]) - from;
        const auto heightOf = [&](std::size_t corner) { return cross(edge, widen(hull[corner]) - from); };
        while (heightOf(after(top, hull.size())) > heightOf(top)) top = after(top, hull.size());
        if (heightOf(top) < width * edge.length()) return true;
    }
    return false;
}

template <class T = void>
class RingTracer {
public:
    /// Adds to `regions`, from left to right.
    static void trace(const Graph<T>& graph, const List<BorderLink>& borders, const Grid& grid,
                      std::vector<Region>& regions) {
        RingTracer tracer(graph, borders, grid, regions);
        for (Index edge = 0; edge < borders.size(); ++edge)
            if (borders[edge].next != noIndex && tracer.regionOf_[edge] == noIndex) tracer.goRoundFrom(edge);
        // Those whose outline was a sliver.
        std::erase_if(regions, [](const Region& region) { return region.outline.points.empty(); });
    }

private:
    RingTracer(const Graph<T>& graph, const List<BorderLink>& borders, const Grid& grid, std::vector<Region>& regions)
        : graph_(graph), borders_(borders), grid_(grid), regions_(regions), regionOf_(borders.size(), noIndex),
          placeInPath_(graph.nodes.size(), noIndex), straightener_(graph, borders, grid.slack()) {}

    /// `first` is the lowest of the leftmost edges on its way round. With the inside below it, that is round a hole.
    void goRoundFrom(Index first) {
        const bool isOutline = borders_[first].isInsideAbove;
        if (isOutline) regions_.emplace_back();
        const Index region = isOutline ? toIndex(regions_.size() - 1) : regionOf_[borders_[first].neighbour];
        Index edge = first;
        do {
            regionOf_[edge] = region;
            const Index node = borders_[edge].startOf(graph_.edges[edge]);
            if (placeInPath_[node] != noIndex) closeRing(placeInPath_[node], regions_[region]);
            placeInPath_[node] = toIndex(path_.size());
            path_.push_back(node);
            edge = borders_[edge].next;
        } while (edge != first);
        closeRing(0, regions_[region]);
    }

    /// Takes the end of the path off, as a ring from its leftmost point and with no straight points.
    void closeRing(std::size_t start, Region& region) {
        const Span<const Index> ring(&path_[start], path_.size() - start);
        std::size_t least = 0;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            placeInPath_[ring[i]] = noIndex;
            if (ring[i] < ring[least]) least = i;
        }
        ring_.clear();
        for (std::size_t n = 0, i = least; n <= ring.size(); ++n, i = after(i, ring.size())) ring_.push_back(ring[i]);
        const List<GridPoint>& nodes = graph_.nodes;
        const bool isOutline =
            cross(nodes[ring_[1]] - nodes[ring_[0]], nodes[ring_[ring.size() - 1]] - nodes[ring_[0]]) > 0;

        corners_.clear();
        for (const Index place : straightener_.cornersOf(ring_)) corners_.push_back(grid_.place(nodes[ring_[place]]));
        if (!straightener_.isAnyBent() || !isNarrowerThan<T>((widestSliver + grid_.slack()) * grid_.cell(), corners_)) {
            Polygon& polygon = isOutline ? region.outline : region.holes.emplace_back();
            polygon.points.assign(corners_.begin(), corners_.end());
        }
        path_.resize(start);
    }

    const Graph<T>& graph_;
    const List<BorderLink>& borders_;
    const Grid& grid_;
    std::vector<Region>& regions_;
    List<Index> regionOf_;  // for each border that has been followed

    List<Index> path_, placeInPath_;  // nodes, and for each node
    Straightener<T> straightener_;
    List<Index> ring_;
    List<Vec2> corners_;
};

}  // namespace flatland::detail
