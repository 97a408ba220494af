// A tree of turned boxes over a ring's edges, for finding those that a segment may meet. Offset outlines are full of
// long edges side by side, whose upright boxes would all overlap.
#pragma once

#include "boundary.hpp"
#include "divide.hpp"

namespace flatland::detail {

template <class = void>
class SegmentTree {
public:
    /// The ring must be finite, and not empty.
    explicit SegmentTree(Ring ring)
        : SegmentTree(ring.size(), [ring](Index i) {
              return Segment{ring[i], ring[after(i, ring.size())]};
          }) {}

    /// The same for any edges.
    SegmentTree(std::size_t count, FunctionRef<Segment(Index)> edgeAt) : nodes_(1) {
        edges_.reserve(count);
        for (Index i = 0; i < count; ++i) edges_.push_back({edgeAt(i), i});
        nodes_.reserve(count / 2);
        build(0, 0, count, 0);
    }

    /// Calls `use(edge, index)` for every edge that meets the part of `path` between the two `fractions`, and for
    /// some that do not. It goes roughly from the start, and `use` may narrow `fractions` to cut the search short.
    template <class Use>
    void forEachNear(const Segment& path, const DoubleInterval& fractions, Use use) const {
        const Vec2d start = widen(path.a), end = widen(path.b);
        search(nodes_[0], Path{start, end - start, blurOf(start) + blurOf(end)}, fractions, use);
    }

private:
    static constexpr std::size_t leafSize = 8;

    struct Edge {
        Segment segment;
        Index index;

        Stroke stroke() const {
            return {(widen(segment.a) + widen(segment.b)) * 0.5, widen(segment.b) - widen(segment.a)};
        }
    };

    struct Node {
        Vec2d axis;
        DoubleInterval along, across;
        Index first;  // of its edges, or of its two children
        Index count;  // of its edges, or 0 if it has children
    };

    struct Path {
        Vec2d start, vector;
        double blur;
    };

    /// Well over the rounding in a point's shadow on a unit axis.
    static double blurOf(Vec2d point) { return 16 * DBL_EPSILON * (std::abs(point.x) + std::abs(point.y)); }

    void build(Index index, std::size_t first, std::size_t count, int depth) {
        Edge* const edges = &edges_[first];
        const auto strokeAt = [edges](std::size_t i) { return edges[i].stroke(); };
        const Vec2d axis = mainAxis(count, strokeAt);
        DoubleInterval along, across;
        for (std::size_t i = 0; i < count; ++i) {
            for (const Vec2 end : {edges[i].segment.a, edges[i].segment.b}) {
                along.include(dot(axis, widen(end)));
                across.include(cross(axis, widen(end)));
            }
        }
        const double blur = blurOf({along.low, across.low}) + blurOf({along.high, across.high});
        nodes_[index] = {axis,
                         {along.low - blur, along.high + blur},
                         {across.low - blur, across.high + blur},
                         toIndex(first),
                         toIndex(count)};
        if (count <= leafSize) return;

        const Divide divide = divideFor(count, strokeAt);
        const std::size_t lowCount =
            splitInTwo(edges, count, depth, [&](const Edge& edge) { return divide.hasBelow(edge.stroke().middle); });
        const Index children = toIndex(nodes_.size());
        nodes_[index].first = children;
        nodes_[index].count = 0;
        nodes_.resize(nodes_.size() + 2);
        build(children, first, lowCount, depth + 1);
        build(children + 1, first + lowCount, count - lowCount, depth + 1);
    }

    /// The fractions of the path that are inside the node's box.
    static DoubleInterval insideOf(const Node& node, const Path& path) {
        const auto between = [&](DoubleInterval slab, double start, double speed) {
            constexpr double crawl = 1e-200;  // stands in for a standstill
            const double pace = 1 / (std::abs(speed) > crawl ? speed : crawl);
            const double a = (slab.low - path.blur - start) * pace, b = (slab.high + path.blur - start) * pace;
            return DoubleInterval{minOf(a, b), maxOf(a, b)};
        };
        const DoubleInterval along = between(node.along, dot(node.axis, path.start), dot(node.axis, path.vector));
        const DoubleInterval across = between(node.across, cross(node.axis, path.start), cross(node.axis, path.vector));
        return {maxOf(along.low, across.low), minOf(along.high, across.high)};
    }

    template <class Use>
    void search(const Node& node, const Path& path, const DoubleInterval& fractions, Use& use) const {
        if (node.count > 0) {
            for (Index i = node.first; i < node.first + node.count; ++i) use(edges_[i].segment, edges_[i].index);
            return;
        }
        const std::array<DoubleInterval, 2> inside{insideOf(nodes_[node.first], path),
                                                   insideOf(nodes_[node.first + 1], path)};
        const Index nearer = inside[1].low < inside[0].low ? 1 : 0;
        for (const Index i : {nearer, 1 - nearer})
            if (maxOf(inside[i].low, fractions.low) <= minOf(inside[i].high, fractions.high))
                search(nodes_[node.first + i], path, fractions, use);
    }

    List<Edge> edges_;
    List<Node> nodes_;
};

}  // namespace flatland::detail
