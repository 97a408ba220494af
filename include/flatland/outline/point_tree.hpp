// A k-d tree of points that only shrinks, and says whether a triangle holds any of them.
#pragma once

#include "boundary.hpp"

namespace flatland::detail {

/// A triangle in positive winding, ready to be tested against many points and boxes.
class TriangleProbe {
public:
    TriangleProbe(Vec2 a, Vec2 b, Vec2 c) : corners_{a, b, c}, reach_(maxOf(maxOf(a, b), c), -minOf(minOf(a, b), c)) {}

    /// Its edges count, but not its three corners.
    bool holds(Vec2 point) const {
        if (!(Float4(point, -point) <= reach_).all()) return false;
        const auto [a, b, c] = corners_;
        if (point == a || point == c || point == b) return false;
        return orientation(c, a, point) >= 0 && orientation(a, b, point) >= 0 && orientation(b, c, point) >= 0;
    }

    bool boundsMeet(const AABB& box) const { return (Float4(box.min, -box.max) <= reach_).all(); }

    /// Whether one of its edges has the whole box outside it.
    bool passesBy(const AABB& box) const {
        const auto isOutside = [&](Vec2 from, Vec2 to) {
            const Vec2 innermost{to.y > from.y ? box.min.x : box.max.x, to.x > from.x ? box.max.y : box.min.y};
            return orientation(from, to, innermost) < 0;
        };
        const auto [a, b, c] = corners_;
        return !isBetween(b, box.min, box.max) && (isOutside(c, a) || isOutside(a, b) || isOutside(b, c));
    }

private:
    std::array<Vec2, 3> corners_;
    Float4 reach_;  // (max.x, max.y, -min.x, -min.y)
};

struct NumberedPoint {
    Vec2 at;
    Index number;
};

template <class = void>
class PointTree {
public:
    /// The points' numbers are all under `numberCount`.
    PointTree(std::vector<NumberedPoint> points, std::size_t numberCount)
        : points_(std::move(points)), nodes_(1), leafOf_(numberCount, noIndex) {
        nodes_.reserve(points_.size() / 2);
        build(0, 0, points_.size(), 0);
    }

    bool has(Index number) const { return leafOf_[number] != noIndex; }
    bool hasPointIn(const TriangleProbe& triangle) const { return search(nodes_[0], triangle); }

    /// The boxes shrink to fit what is left, so that the big triangles, which come last, find little in their way.
    void remove(Index number) {
        Index index = leafOf_[number];
        leafOf_[number] = noIndex;
        Node& leaf = nodes_[index];
        Index i = leaf.first;
        while (points_[i].number != number) ++i;
        points_[i] = points_[leaf.first + --leaf.count];

        for (AABB box = boxOf(leaf.first, leaf.count); box != nodes_[index].box;) {
            nodes_[index].box = box;
            if (index == 0) break;
            index = nodes_[index].parent;
            const AABB &low = nodes_[nodes_[index].first].box, &high = nodes_[nodes_[index].first + 1].box;
            box = {minOf(low.min, high.min), maxOf(low.max, high.max)};
        }
    }

private:
    static constexpr std::size_t leafSize = 12;
    /// Halving the box only gets this deep on points that crowd ever closer; from there the count is halved.
    static constexpr int deepestByPlace = 64;

    struct Node {
        AABB box;
        Index first;  // of its points, or of its two children
        Index count;  // of its points, or noIndex if it has children
        Index parent;
    };

    AABB boxOf(std::size_t first, std::size_t count) const {
        AABB box = emptyBox;
        for (std::size_t i = first; i < first + count; ++i)
            box = {minOf(box.min, points_[i].at), maxOf(box.max, points_[i].at)};
        return box;
    }

    void build(Index index, std::size_t first, std::size_t count, int depth) {
        const AABB box = boxOf(first, count);
        nodes_[index] = {box, toIndex(first), toIndex(count), nodes_[index].parent};
        if (count <= leafSize) {
            for (std::size_t i = first; i < first + count; ++i) leafOf_[points_[i].number] = index;
            return;
        }

        const Vec2 size = box.max - box.min, middle = box.min * 0.5F + box.max * 0.5F;
        const float Vec2::*axis = size.x > size.y ? &Vec2::x : &Vec2::y;
        const auto isLow = [&](const NumberedPoint& point) { return point.at.*axis < middle.*axis; };
        std::size_t lowCount = partition(&points_[first], count, isLow);
        if (lowCount == 0 || lowCount == count || depth > deepestByPlace) lowCount = count / 2;

        const Index children = toIndex(nodes_.size());
        nodes_[index].first = children;
        nodes_[index].count = noIndex;
        nodes_.resize(nodes_.size() + 2, {emptyBox, 0, 0, index});
        build(children, first, lowCount, depth + 1);
        build(children + 1, first + lowCount, count - lowCount, depth + 1);
    }

    bool search(const Node& node, const TriangleProbe& triangle) const {
        if (node.count != noIndex) {
            for (Index i = node.first; i < node.first + node.count; ++i)
                if (triangle.holds(points_[i].at)) return true;
            return false;
        }
        for (Index i = node.first; i < node.first + 2; ++i) {
            const Node& child = nodes_[i];
            if (triangle.boundsMeet(child.box) && !triangle.passesBy(child.box) && search(child, triangle)) return true;
        }
        return false;
    }

    std::vector<NumberedPoint> points_;
    std::vector<Node> nodes_;
    std::vector<Index> leafOf_;
};

}  // namespace flatland::detail
