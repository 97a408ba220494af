// The overlay's input: rings in floats, and how they become a graph on the grid.
#pragma once

#include "../../math/radix_sort.hpp"
#include "graph.hpp"

namespace flatland::detail {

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

/// Edges that lie along the same grid lines, as the fewest that make the same steps. Otherwise each of many bars on one
/// baseline would be cut at the corners of all the others.
template <class T>
class AxisEdges {
public:
    /// `axis` is the coordinate that is the same at both ends of each.
    AxisEdges(const List<GridPoint>& nodes, std::int32_t GridPoint::*axis) : nodes_(nodes), axis_(axis) {}

    /// False if the edge is not along such a line.
    bool take(const GraphEdge& edge) {
        if (nodes_[edge.left].*axis_ != nodes_[edge.right].*axis_) return false;
        changes_.resize(nodes_.size());
        changes_[edge.left] = changes_[edge.left] + edge.step;
        changes_[edge.right] = changes_[edge.right] + -edge.step;
        return true;
    }

    void addMerged(List<GraphEdge>& edges) const {
        List<Keyed> order;
        for (Index node = 0; node < changes_.size(); ++node)
            if (changes_[node] != Winding{})
                order.push_back(Keyed::of(static_cast<std::uint32_t>(nodes_[node].*axis_ + Grid::reach), node));
        List<Keyed> spare(order.size());
        radixSort({order.data(), order.size()}, spare.data());
        Winding step;
        for (std::size_t i = 0; i + 1 < order.size(); ++i) {
            step = step + changes_[order[i].index()];
            if (step != Winding{}) edges.push_back({order[i].index(), order[i + 1].index(), step});
        }
    }

private:
    const List<GridPoint>& nodes_;
    std::int32_t GridPoint::*axis_;
    List<Winding> changes_;  // for each node, in the step of the edges along its line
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
    AxisEdges<T> upright(graph.nodes, &GridPoint::x), level(graph.nodes, &GridPoint::y);
    std::size_t first = 0;
    for (const auto& loop : drawing.loops) {
        for (std::size_t from = loop.end - 1, to = first; to < loop.end; from = to++) {
            const GraphEdge edge = GraphEdge::along(nodeOf[from], nodeOf[to], loop.inside);
            if (edge.left != edge.right && !upright.take(edge) && !level.take(edge)) edges.push_back(edge);
        }
        first = loop.end;
    }
    upright.addMerged(edges);
    level.addMerged(edges);
    graph.setEdges(edges);
    return graph;
}

}  // namespace flatland::detail
