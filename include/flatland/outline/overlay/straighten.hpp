// Taking out the kinks that rounding has put in a ring.
//
// Edges that all but coincide cross again and again, and each crossing would be a point of the result, for the next
// operation to cross in turn. So at and beside a node where an edge was bent, a point goes if the ring hardly turns
// there. So does the tip of a hair. Its triangle must have no other point of any ring in it, so no two rings come to
// meet.
#pragma once

#include "borders.hpp"

#include <array>
#include <utility>

namespace flatland::detail {

template <class T = void>
class Straightener {
public:
    /// No point ends up more than `slack` cells from its ring.
    Straightener(const Graph<T>& graph, const List<BorderLink>& borders, double slack)
        : graph_(graph), slack_(slack), passes_(graph.nodes.size()), looksLeft_(looksPerNode * graph.nodes.size()) {
        for (std::size_t edge = 0; edge < borders.size(); ++edge)
            if (borders[edge].next != noIndex) ++passes_[borders[edge].startOf(graph.edges[edge])];
        for (const std::uint8_t isBentHere : graph.isBentAt) isAnyBent_ = isAnyBent_ || isBentHere != 0;
    }

    /// If not, all is exact, and the thinnest ring is meant.
    bool isAnyBent() const { return isAnyBent_; }

    /// `ring` is the nodes of a simple ring, from a corner and with that corner again at the end. Returns the places in
    /// it of those that stay, which last until the next call.
    Span<const Index> cornersOf(Span<const Index> ring) {
        ring_ = ring;
        kept_.clear();
        for (Index next = 0; next < ring.size(); ++next) {
            while (kept_.size() >= 2 && mayGo(kept_[kept_.size() - 2], kept_.back(), next)) {
                if (!isShared(kept_.back())) passes_[ring[kept_.back()]] = 0;
                kept_.pop_back();
            }
            kept_.push_back(next);
        }
        return {kept_.data(), kept_.size() - 1};
    }

private:
    /// Each test looks at some nodes. Past this many for each node of the graph, kinks stay, so the time stays linear.
    static constexpr std::size_t looksPerNode = 64;

    GridPoint pointAt(Index place) const { return graph_.nodes[ring_[place]]; }
    bool isShared(Index place) const { return passes_[ring_[place]] > 1; }
    bool isBent(Index place) const { return graph_.isBentAt[ring_[place]] != 0; }
    static Vec2d widened(GridPoint point) { return {static_cast<double>(point.x), static_cast<double>(point.y)}; }

    bool mayGo(Index from, Index place, Index to) {
        const GridPoint a = pointAt(from), point = pointAt(place), b = pointAt(to);
        const Int64 turn = cross(point - a, b - point);
        if (turn == 0) return true;
        if (!isAnyBent_) return false;
        const bool turnsBack = dot(widened(point - a), widened(b - point)) < 0;
        if (!turnsBack && !isBent(place - 1) && !isBent(place) && !isBent(place + 1)) return false;

        const double longestSq =
            maxOf(widened(b - a).lengthSq(), maxOf(widened(point - a).lengthSq(), widened(b - point).lengthSq()));
        if (static_cast<double>(turn) * static_cast<double>(turn) > slack_ * slack_ * longestSq) return false;
        // Where two rings touch at both ends, the new edge might be the other's.
        const std::size_t pointsLeft = kept_.size() + ring_.size() - to - 1;
        if (pointsLeft <= 3 || isShared(place) || (isShared(from) && isShared(to))) return false;
        // A lone point may also be the tip of a hair, which goes however long it is.
        return (to - from == 2 || staysNearChord(from, to)) && isTriangleEmpty(ring_[from], ring_[place], ring_[to]);
    }

    bool mayLookAt(std::size_t count) {
        if (count > looksLeft_) return false;
        looksLeft_ -= count;
        return true;
    }

    bool staysNearChord(Index from, Index to) {
        if (!mayLookAt(to - from)) return false;
        for (Index place = from + 1; place < to; ++place)
            if (distanceSqToSegment(widened(pointAt(place)), widened(pointAt(from)), widened(pointAt(to))) >
                slack_ * slack_)
                return false;
        return true;
    }

    /// Nodes are in order of x, so only those between its corners can be in it.
    bool isTriangleEmpty(Index a, Index b, Index c) {
        const Index first = minOf(a, minOf(b, c)), last = maxOf(a, maxOf(b, c));
        if (!mayLookAt(last - first)) return false;
        const List<GridPoint>& nodes = graph_.nodes;
        if (cross(nodes[b] - nodes[a], nodes[c] - nodes[a]) < 0) std::swap(b, c);
        const std::array<GridSegment, 3> sides{{{nodes[a], nodes[b]}, {nodes[b], nodes[c]}, {nodes[c], nodes[a]}}};
        for (Index node = first + 1; node < last; ++node) {
            const GridPoint point = nodes[node];
            const Int64 depth = minOf(sides[0].sideOf(point), minOf(sides[1].sideOf(point), sides[2].sideOf(point)));
            if (depth >= 0 && passes_[node] > 0 && node != a && node != b && node != c) return false;
        }
        return true;
    }

    const Graph<T>& graph_;
    double slack_;
    List<Index> passes_;  // for each node, how many times the rings go through it
    std::size_t looksLeft_;
    bool isAnyBent_ = false;

    Span<const Index> ring_;
    List<Index> kept_;
};

}  // namespace flatland::detail
