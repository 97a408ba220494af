// A tree of turned boxes over a ring's edges, for finding those that a segment may meet. Offset outlines are full of
// long edges side by side, whose upright boxes would all overlap.
#pragma once

#include "boundary.hpp"

namespace flatland::detail {

/// A range of numbers in double precision.
struct WideInterval {
    double low = wideInfinity, high = -wideInfinity;

    double length() const { return high - low; }
    void include(double value) { *this = {minOf(low, value), maxOf(high, value)}; }
};

template <class = void>
class SegmentTree {
public:
    /// The ring must be finite, and not empty.
    explicit SegmentTree(Ring ring) : nodes_(1) {
        edges_.reserve(ring.size());
        for (Index i = 0; i < ring.size(); ++i) edges_.push_back({{ring[i], ring[after(i, ring.size())]}, i});
        nodes_.reserve(ring.size() / 2);
        build(0, 0, ring.size(), 0);
    }

    /// Calls `use(edge, index)` for every edge that meets the part of `path` between the two `fractions`, and for
    /// some that do not. It goes roughly from the start, and `use` may narrow `fractions` to cut the search short.
    template <class Use>
    void forEachNear(const Segment& path, const WideInterval& fractions, Use use) const {
        const Wide start = wide(path.a), end = wide(path.b);
        search(nodes_[0], Path{start, end - start, blurOf(start) + blurOf(end)}, fractions, use);
    }

private:
    static constexpr std::size_t leafSize = 8;
    /// Halving the box only gets this deep on edges that crowd ever closer; from there the count is halved.
    static constexpr int deepestByPlace = 64;

    struct Edge {
        Segment segment;
        Index index;

        Wide vector() const { return wide(segment.b) - wide(segment.a); }
        Wide middle() const { return (wide(segment.a) + wide(segment.b)) * 0.5; }
    };

    struct Node {
        Wide axis;
        WideInterval along, across;
        Index first;  // of its edges, or of its two children
        Index count;  // of its edges, or 0 if it has children
    };

    struct Path {
        Wide start, vector;
        double blur;
    };

    /// Well over the rounding in a point's shadow on a unit axis.
    static double blurOf(Wide point) { return 16 * DBL_EPSILON * (std::abs(point.x) + std::abs(point.y)); }

    /// The way that most of the edges' length lies. Doubling their angles makes opposite directions agree.
    static Wide mainAxis(const Edge* edges, std::size_t count) {
        Wide doubled{0, 0};
        for (std::size_t i = 0; i < count; ++i) {
            const Wide v = edges[i].vector();
            doubled = doubled + Wide{v.x * v.x - v.y * v.y, 2 * v.x * v.y};
        }
        const double size = doubled.length();
        if (size == 0) return {1, 0};
        return (doubled.x > 0 ? Wide{size + doubled.x, doubled.y} : Wide{doubled.y, size - doubled.x}).normalized();
    }

    /// The edges' shadow on an axis.
    struct Shadow {
        WideInterval whole, middles;
        double edgeLengths = 0;

        void include(double a, double b) {
            whole = {minOf(whole.low, minOf(a, b)), maxOf(whole.high, maxOf(a, b))};
            middles.include((a + b) / 2);
            edgeLengths += std::abs(b - a);
        }
    };

    void build(Index index, std::size_t first, std::size_t count, int depth) {
        Edge* const edges = &edges_[first];
        const Wide axis = mainAxis(edges, count);
        Shadow along, across;
        for (std::size_t i = 0; i < count; ++i) {
            const Wide a = wide(edges[i].segment.a), b = wide(edges[i].segment.b);
            along.include(dot(axis, a), dot(axis, b));
            across.include(cross(axis, a), cross(axis, b));
        }
        const double blur = blurOf({along.whole.low, across.whole.low}) + blurOf({along.whole.high, across.whole.high});
        nodes_[index] = {axis,
                         {along.whole.low - blur, along.whole.high + blur},
                         {across.whole.low - blur, across.whole.high + blur},
                         toIndex(first),
                         toIndex(count)};
        if (count <= leafSize) return;

        // Split the way that the edges are most spread out, counted in their own lengths, so the halves overlap least.
        const double floor = (along.edgeLengths + across.edgeLengths) / static_cast<double>(count);
        const bool splitsAlong = along.middles.length() * (across.edgeLengths + floor) >
                                 across.middles.length() * (along.edgeLengths + floor);
        const Wide direction = splitsAlong ? axis : axis.perp();
        const WideInterval middles = splitsAlong ? along.middles : across.middles;
        const double divide = (middles.low + middles.high) / 2;
        std::size_t lowCount =
            partition(edges, count, [&](const Edge& edge) { return dot(direction, edge.middle()) < divide; });
        if (lowCount == 0 || lowCount == count || depth > deepestByPlace) lowCount = count / 2;

        const Index children = toIndex(nodes_.size());
        nodes_[index].first = children;
        nodes_[index].count = 0;
        nodes_.resize(nodes_.size() + 2);
        build(children, first, lowCount, depth + 1);
        build(children + 1, first + lowCount, count - lowCount, depth + 1);
    }

    /// The fractions of the path that are inside the node's box.
    static WideInterval insideOf(const Node& node, const Path& path) {
        const auto between = [&](WideInterval slab, double start, double speed) {
            constexpr double crawl = 1e-200;  // stands in for a standstill
            const double pace = 1 / (std::abs(speed) > crawl ? speed : crawl);
            const double a = (slab.low - path.blur - start) * pace, b = (slab.high + path.blur - start) * pace;
            return WideInterval{minOf(a, b), maxOf(a, b)};
        };
        const WideInterval along = between(node.along, dot(node.axis, path.start), dot(node.axis, path.vector));
        const WideInterval across = between(node.across, cross(node.axis, path.start), cross(node.axis, path.vector));
        return {maxOf(along.low, across.low), minOf(along.high, across.high)};
    }

    template <class Use>
    void search(const Node& node, const Path& path, const WideInterval& fractions, Use& use) const {
        if (node.count > 0) {
            for (Index i = node.first; i < node.first + node.count; ++i) use(edges_[i].segment, edges_[i].index);
            return;
        }
        const std::array<WideInterval, 2> inside{insideOf(nodes_[node.first], path),
                                                 insideOf(nodes_[node.first + 1], path)};
        const Index nearer = inside[1].low < inside[0].low ? 1 : 0;
        for (const Index i : {nearer, 1 - nearer})
            if (maxOf(inside[i].low, fractions.low) <= minOf(inside[i].high, fractions.high))
                search(nodes_[node.first + i], path, fractions, use);
    }

    std::vector<Edge> edges_;
    std::vector<Node> nodes_;
};

}  // namespace flatland::detail
