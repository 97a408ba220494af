// Rings as a graph on the grid. An edge no longer belongs to a ring: it only changes the winding numbers.
#pragma once

#include "../../base/sort.hpp"
#include "../../math/radix_sort.hpp"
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
    List<GridPoint> nodes;  // all different, by x and then by y
    List<GraphEdge> edges;  // by left node, and from the lowest round to the highest at each
    bool isBent = false;    // whether snap rounding has moved any edge off its line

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

/// Closed rings, which may cross and overlap in any way. Their points must be finite.
template <class = void>
struct Drawing {
    struct Loop {
        std::size_t end;  // in `points`
        Winding inside;   // what it adds on its left
    };

    List<Vec2> points;
    List<Loop> loops;

    void add(Ring ring, Winding inside) {
        for (const Vec2 point : ring) points.push_back(point);
        loops.push_back({points.size(), inside});
    }

    Grid finestGrid() const { return Grid(boxAround(points)); }
};

/// Each point goes to the nearest point of the grid. The edges may still cross.
template <class T>
Graph<T> graphOf(const Drawing<T>& drawing, const Grid& grid) {
    const std::size_t count = drawing.points.size();
    List<GridPoint> points(count);
    for (std::size_t i = 0; i < count; ++i) points[i] = grid.nearest(drawing.points[i]);

    const auto xKey = [&](Index i) { return static_cast<std::uint32_t>(points[i].x + Grid::reach); };
    const auto yKey = [&](Index i) { return static_cast<std::uint32_t>(points[i].y + Grid::reach); };
    Graph<T> graph;
    graph.nodes.reserve(count);
    List<Index> nodeOf(count);
    for (const Keyed item : orderByTwoKeys(count, xKey, yKey)) {
        if (graph.nodes.empty() || graph.nodes.back() != points[item.index()])
            graph.nodes.push_back(points[item.index()]);
        nodeOf[item.index()] = toIndex(graph.nodes.size() - 1);
    }

    List<GraphEdge> edges;
    edges.reserve(count);
    std::size_t first = 0;
    for (const auto& loop : drawing.loops) {
        for (std::size_t from = loop.end - 1, to = first; to < loop.end; from = to++)
            if (nodeOf[from] != nodeOf[to]) edges.push_back(GraphEdge::along(nodeOf[from], nodeOf[to], loop.inside));
        first = loop.end;
    }
    graph.setEdges(edges);
    return graph;
}

}  // namespace flatland::detail
