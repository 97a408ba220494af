// Which edges of a graph with no crossings divide inside from outside, and how those join up.
//
// A sweep line carries the winding numbers: above an edge they are those below it, plus its step.
#pragma once

#include "../../base/function_ref.hpp"
#include "../sweep_line/sweep_line.hpp"
#include "graph.hpp"

#include <utility>

namespace flatland::detail {

/// Whether a place with these winding numbers belongs to the result. One that nothing winds round must not.
using InsideTest = FunctionRef<bool(Winding)>;

/// What is known of one edge. A border runs with the inside on its left, so rightward if the inside is above it.
struct BorderLink {
    Index next = noIndex;  // the border that follows it round the same piece of the inside; noIndex if it is no border
    Index neighbour = noIndex;  // where it has the inside below it: an earlier border of that same piece
    bool isInsideAbove = false;

    Index startOf(const GraphEdge& edge) const { return isInsideAbove ? edge.left : edge.right; }
};

template <class T = void>
class BorderSweep {
public:
    /// One for each edge.
    static List<BorderLink> over(const Graph<T>& graph, InsideTest isInside) {
        BorderSweep sweep(graph, isInside);
        for (Index node = 0; node < graph.nodes.size(); ++node) sweep.passNode(node);
        return std::move(sweep.borders_);
    }

private:
    /// An edge, and the gap above it.
    struct Swept : GridSegment {
        Index edge;
        Winding winding;
        Index border;  // the nearest at or below it when it began. No border has come between, so it is of this piece
        bool isInside;

        bool isBorder() const { return border == edge; }
    };

    static constexpr Index beyond = SweepLine<Swept>::beyond;

    BorderSweep(const Graph<T>& graph, InsideTest isInside)
        : graph_(graph), isInside_(isInside), borders_(graph.edges.size()), slotInto_(graph.nodes.size(), beyond) {
        line_[beyond].border = noIndex;
    }

    void passNode(Index node) {
        const GridPoint point = graph_.nodes[node];
        const Index first = nextEdge_;
        while (nextEdge_ < graph_.edges.size() && graph_.edges[nextEdge_].left == node) ++nextEdge_;
        if (first == nextEdge_ && slotInto_[node] == beyond) return;

        const auto endsHere = [&](Index slot) { return slot != beyond && line_[slot].right == point; };
        Index floor = slotInto_[node] != beyond ? slotInto_[node] : line_.highestBelow(point);
        while (endsHere(floor)) floor = line_.below(floor);

        // The borders go round the node in positive winding: down its left side, then up its right.
        spokes_.clear();
        Index ceiling = line_.above(floor);
        while (endsHere(ceiling)) ceiling = line_.above(ceiling);
        for (Index slot = line_.below(ceiling); slot != floor; slot = line_.below(slot))
            if (line_[slot].isBorder()) spokes_.push_back({line_[slot].edge, !line_[slot].isInside});

        Index top = floor;
        for (Index edge = first; edge < nextEdge_; ++edge) top = start(edge, top, ceiling);
        line_.eraseBetween(top, ceiling);

        // Each wedge of the inside lies between a border that leaves and the next one round.
        for (std::size_t i = 0; i < spokes_.size(); ++i)
            if (spokes_[i].leaves) borders_[spokes_[after(i, spokes_.size())].edge].next = spokes_[i].edge;
    }

    /// Puts an edge above the slot `lower`, in place of one that has ended if there is one. Returns its slot.
    Index start(Index index, Index lower, Index ceiling) {
        const GraphEdge& edge = graph_.edges[index];
        const Swept below = line_[lower];
        const Winding winding = below.winding + edge.step;
        const bool isInside = isInside_(winding), isBorder = isInside != below.isInside;
        const Index slot = line_.reuseOrInsertAbove(lower, ceiling);
        line_[slot] = {graph_.segmentOf(edge), index, winding, isBorder ? index : below.border, isInside};
        slotInto_[edge.right] = slot;
        if (!isBorder) return slot;
        borders_[index] = {noIndex, below.border, isInside};
        spokes_.push_back({index, isInside});
        return slot;
    }

    struct Spoke {
        Index edge;
        bool leaves;
    };

    const Graph<T>& graph_;
    InsideTest isInside_;
    List<BorderLink> borders_;
    SweepLine<Swept> line_;  // `beyond` stands for the gap below all edges
    List<Index> slotInto_;   // for each node, any one edge that ends there
    Index nextEdge_ = 0;
    List<Spoke> spokes_;
};

}  // namespace flatland::detail
