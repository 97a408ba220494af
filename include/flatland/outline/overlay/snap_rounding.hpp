// Snap rounding (Greene; Hobby): a graph whose edges cross becomes one whose edges meet only at nodes of the grid.
//
// A pixel is "hot" if it has a node or a crossing in it. Each edge is bent through the middle of every hot pixel that
// it passes through. That moves it by less than a cell, and never across a node, so it makes no new crossing.
//
// The crossings come from a sweep line (Bentley and Ottmann), which takes one column of pixels at a time:
//  1. Swap the neighbours that cross in the column's left half. Their order does not matter, so it needs no fractions.
//  2. At each node, take out the edges that end and put in those that start. Follow the upright ones.
//  3. Swap the neighbours that cross in the right half.
//  4. Bend each edge that took part, and its neighbours. Any other edge runs right across the column and crosses
//     nothing there, so it can reach a hot pixel only if the edge beside it does.
#pragma once

#include "../../base/sort.hpp"
#include "../sweep_line/sweep_line.hpp"
#include "crossing_queue.hpp"
#include "hot_pixels.hpp"

#include <utility>

namespace flatland::detail {

template <class T = void>
class SnapRounding {
public:
    /// Replaces the graph. False if edges cross more than `mostCrossings` times; a node that cuts an edge counts as
    /// half.
    static bool apply(Graph<T>& graph, std::size_t mostCrossings) {
        // A refusal should not first fill the memory. So past this the pieces are only counted, and made in a second
        // run. It is more than most drawings need, and some megabytes for a small one.
        const std::size_t mostOnTrust = 4 * graph.edges.size() + (std::size_t{1} << 18U);
        for (std::size_t mostKept = mostOnTrust;;) {
            SnapRounding sweep(graph, mostCrossings, mostKept);
            if (!sweep.run()) return false;
            if (sweep.pixels_.hasKeptAll()) {
                graph = sweep.pixels_.finish();
                return true;
            }
            mostKept = sweep.pixels_.pieceCount();
        }
    }

private:
    struct Swept : GridSegment {
        Index edge;
    };

    static constexpr Index beyond = SweepLine<Swept>::beyond;
    static constexpr std::int32_t never = INT32_MAX;

    struct EdgeState {
        Index slot = beyond;
        std::int32_t markedIn = never;  // the last column in which it was marked
    };

    SnapRounding(const Graph<T>& graph, std::size_t mostCrossings, std::size_t mostKept)
        : graph_(graph), pixels_(graph, mostKept), mostCrossings_(mostCrossings), states_(graph.edges.size()),
          edgeInto_(graph.nodes.size(), noIndex) {}

    bool run() {
        while (node_ < graph_.nodes.size() && !isOverLimit()) {
            column_ = graph_.nodes[node_].x;
            if (!ahead_.empty()) column_ = minOf(nearestLine(ahead_.nearest().halfX), column_);
            pixels_.startColumn(column_);
            swapUpTo(2 * column_ - 1);  // x < column
            for (; node_ < graph_.nodes.size() && graph_.nodes[node_].x == column_; ++node_) passNode();
            swapUpTo(2 * column_);  // x < column + 1/2
            bendMarked();
        }
        return !isOverLimit();
    }

    /// Each edge is one piece to begin with, and a crossing makes two more.
    bool isOverLimit() const {
        return crossingCount_ > mostCrossings_ || pixels_.pieceCount() / 2 > graph_.edges.size() / 2 + mostCrossings_;
    }

    void swapUpTo(std::int32_t halfX) {
        while (!ahead_.empty() && ahead_.nearest().halfX <= halfX && !isOverLimit()) {
            const CrossingAhead crossing = ahead_.pop();
            const Index lower = states_[crossing.lower].slot, upper = states_[crossing.upper].slot;
            if (lower == beyond || upper == beyond || line_.above(lower) != upper) continue;  // it is found anew
            ++crossingCount_;
            pixels_.heat(nearestLine(GridCrossing(line_[lower], line_[upper]).halfY()));
            const Swept rising = line_[lower];
            put(lower, Swept(line_[upper]));
            put(upper, rising);
            meetAsNeighbours(line_.below(lower), lower);
            meetAsNeighbours(upper, line_.above(upper));
        }
    }

    void passNode() {
        const GridPoint point = graph_.nodes[node_];
        const bool hasStarts = nextEdge_ < graph_.edges.size() && graph_.edges[nextEdge_].left == node_;
        if (!hasStarts && edgeInto_[node_] == noIndex) return;  // its edges have cancelled out
        pixels_.heat(point.y);

        const Index known = edgeInto_[node_] == noIndex ? beyond : states_[edgeInto_[node_]].slot;
        Index floor = known != beyond ? line_.below(known) : line_.highestBelow(point);
        while (floor != beyond && line_[floor].sideOf(point) == 0) floor = line_.below(floor);
        fan_.clear();
        const Index ceiling = takeEdgesAt(point, line_.above(floor));
        takeStartingEdges(ceiling);

        Index top = floor;
        for (const Swept& edge : fan_) {
            top = line_.reuseOrInsertAbove(top, ceiling);
            put(top, edge);
        }
        line_.eraseBetween(top, ceiling);
        meetAsNeighbours(floor, line_.above(floor));
        if (top != floor) meetAsNeighbours(top, ceiling);
    }

    /// From a slot upward. Those that go on past the point join the fan. Returns the first slot that is above it.
    Index takeEdgesAt(GridPoint point, Index slot) {
        for (; slot != beyond && line_[slot].sideOf(point) == 0; slot = line_.above(slot)) {
            const Swept& edge = line_[slot];
            if (edge.right != point) fan_.push_back(edge);
            else states_[edge.edge].slot = beyond;
            mark(edge.edge);
        }
        return slot;
    }

    /// Leaves the fan in order, from the lowest edge to the highest.
    void takeStartingEdges(Index ceiling) {
        const bool hasPassing = !fan_.empty();
        for (; nextEdge_ < graph_.edges.size() && graph_.edges[nextEdge_].left == node_; ++nextEdge_) {
            const Swept edge{graph_.segmentOf(graph_.edges[nextEdge_]), nextEdge_};
            const bool isUpright = edge.left.x == edge.right.x;
            if (isUpright) followUpright(edge, ceiling);
            else fan_.push_back(edge);
            Index& into = edgeInto_[graph_.edges[nextEdge_].right];
            if (!isUpright || into == noIndex) into = nextEdge_;
        }
        if (hasPassing) stableSort(fan_, [](const Swept& a, const Swept& b) { return cross(a.run(), b.run()) > 0; });
    }

    /// An upright edge is never on the sweep line. It crosses those that are, from a slot up to its own end.
    void followUpright(const Swept& upright, Index slot) {
        mark(upright.edge);
        for (; slot != beyond && line_[slot].sideOf(upright.right) > 0 && !isOverLimit(); slot = line_.above(slot)) {
            const Swept& crossed = line_[slot];
            ++crossingCount_;
            pixels_.heat(nearestLine(GridCrossing(upright, crossed).halfY()));
            mark(crossed.edge);
        }
    }

    void put(Index slot, const Swept& edge) {
        line_[slot] = edge;
        states_[edge.edge].slot = slot;
        mark(edge.edge);
    }

    /// They will cross if they are in the other order where the first of them ends.
    void meetAsNeighbours(Index lowerSlot, Index upperSlot) {
        markSlot(lowerSlot);
        markSlot(upperSlot);
        if (lowerSlot == beyond || upperSlot == beyond) return;
        const Swept &lower = line_[lowerSlot], &upper = line_[upperSlot];
        if (lower.right.x <= upper.right.x ? upper.sideOf(lower.right) > 0 : lower.sideOf(upper.right) < 0)
            ahead_.push({GridCrossing(lower, upper).halfX(), lower.edge, upper.edge});
    }

    /// For bending at the end of the column.
    void mark(Index edge) {
        if (std::exchange(states_[edge].markedIn, column_) != column_) marked_.push_back(edge);
    }
    void markSlot(Index slot) {
        if (slot != beyond) mark(line_[slot].edge);
    }

    void bendMarked() {
        const bool isAnyHot = pixels_.finishHeating();
        for (std::size_t i = 0; isAnyHot && i < marked_.size() && !isOverLimit(); ++i) {
            const Index edge = marked_[i], slot = states_[edge].slot;
            if (!pixels_.bend(edge, graph_.segmentOf(graph_.edges[edge])) || slot == beyond) continue;
            markSlot(line_.below(slot));
            markSlot(line_.above(slot));
        }
        marked_.clear();
    }

    const Graph<T>& graph_;
    HotPixels<T> pixels_;
    std::size_t crossingCount_ = 0, mostCrossings_;

    SweepLine<Swept> line_;
    CrossingQueue<T> ahead_;
    List<EdgeState> states_;
    List<Index> edgeInto_;  // for each node, an edge that ends there: if it can be, one that is on the sweep line

    std::int32_t column_ = 0;
    Index node_ = 0, nextEdge_ = 0;
    List<Swept> fan_;     // the edges that go on from the node at hand
    List<Index> marked_;  // those that may pass through a hot pixel of this column
};

}  // namespace flatland::detail
