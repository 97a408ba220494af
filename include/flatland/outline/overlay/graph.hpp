// Rings as a graph on the grid. An edge no longer belongs to a ring: it only changes the winding numbers.
#pragma once

#include "../../base/sort.hpp"
#include "../boundary.hpp"
#include "grid.hpp"

namespace flatland::detail {

/// How many times the rings of each operand wind round a point, or a change in that.
struct Winding {
    std::int32_t first = 0, second = 0;

    bool operator==(const Winding&) const = default;
    friend constexpr Winding operator+(Winding a, Winding b) { return {a.first + b.first, a.second + b.second}; }
    friend constexpr Winding operator-(Winding a) { return {-a.first, -a.second}; }
};

struct GraphEdge {
    Index left, right;  // nodes
    Winding step;       // from below it to above it. An upright edge counts as leaning to the right

    /// For a way round a ring from one node to another, which has `inside` more on its left.
    static GraphEdge along(Index from, Index to, Winding inside) {
        return from < to ? GraphEdge{from, to, inside} : GraphEdge{to, from, -inside};
    }
};

template <class = void>
struct Graph {
    List<GridPoint> nodes;        // all different, by x and then by y
    List<GraphEdge> edges;        // by left node, and from the lowest round to the highest at each
    List<std::uint8_t> isBentAt;  // after snap rounding, for each node: whether an edge left its line to go through it

    GridSegment segmentOf(const GraphEdge& edge) const { return {nodes[edge.left], nodes[edge.right]}; }

    /// Puts edges in their order. Those between the same nodes become one, which goes if it changes nothing.
    void setEdges(const List<GraphEdge>& loose) {
        // A counting sort by left node. Each node's entry starts at its first edge, and moves on to its end.
        List<Index> ends(nodes.size() + 1);
        for (const GraphEdge& edge : loose) ++ends[edge.left + 1];
        for (std::size_t node = 1; node < ends.size(); ++node) ends[node] += ends[node - 1];
        edges.resize(loose.size());
        for (const GraphEdge& edge : loose) edges[ends[edge.left]++] = edge;

        List<GraphEdge> spare;
        std::size_t kept = 0;
        for (std::size_t node = 0, i = 0; node < nodes.size(); ++node) {
            if (ends[node] - i > 1) sortFan({&edges[i], ends[node] - i}, spare);
            while (i < ends[node]) {
                GraphEdge sum = edges[i++];
                for (; i < ends[node] && edges[i].right == sum.right; ++i) sum.step = sum.step + edges[i].step;
                if (sum.step != Winding{}) edges[kept++] = sum;
            }
        }
        edges.resize(kept);
    }

private:
    void sortFan(Span<GraphEdge> fan, List<GraphEdge>& spare) const {
        const GridPoint hub = nodes[fan[0].left];
        if (fan.size() > longestInsertionSort) spare.resize(fan.size() / 2);
        mergeSort(fan.data(), fan.size(), spare.data(), [&](const GraphEdge& a, const GraphEdge& b) {
            const Int64 turn = cross(nodes[a.right] - hub, nodes[b.right] - hub);
            return turn != 0 ? turn > 0 : a.right < b.right;
        });
    }
};

}  // namespace flatland::detail
