// A tree of corners that only shrinks, and says whether a triangle holds any of them.
#pragma once

#include "../../shapes/bounds.hpp"
#include "../../shapes/convexity.hpp"
#include "../boundary.hpp"
#include "../divide.hpp"

namespace flatland::detail {

/// A triangle in positive winding, ready to be tested against many points, lines and boxes.
class TriangleProbe {
public:
    TriangleProbe(Vec2 a, Vec2 b, Vec2 c)
        : a_(a), b_(b), c_(c), x_(a.x, b.x, c.x, c.x), y_(a.y, b.y, c.y, c.y),
          reach_(maxOf(maxOf(a, b), c), -minOf(minOf(a, b), c)),
          blur_(greatestLane(absOf(reach_)) * (4 * roundoff) + FLT_MIN) {}

    /// Its edges count, but not its three corners.
    bool holds(Vec2 point) const {
        if (!(Float4(point, -point) <= reach_).all()) return false;
        if (point == a_ || point == c_ || point == b_) return false;
        return !turnsLeft(a_, c_, point) && !turnsLeft(b_, a_, point) && !turnsLeft(c_, b_, point);
    }

    bool boundsMeet(const AABB& box) const { return (Float4(box.min, -box.max) <= reach_).all(); }

    /// Whether one of its edges has the whole box outside it.
    bool passesBy(const AABB& box) const {
        const auto isOutside = [&](Vec2 from, Vec2 to) {
            const Vec2 innermost{to.y > from.y ? box.min.x : box.max.x, to.x > from.x ? box.max.y : box.min.y};
            return orientation(from, to, innermost) < 0;
        };
        return !isBetween(b_, box.min, box.max) && (isOutside(c_, a_) || isOutside(a_, b_) || isOutside(b_, c_));
    }

    /// Whether dot(normal, p) may be at most, or at least, `level` somewhere in it. The normal is 1/2 long.
    bool reachesDownTo(Vec2 normal, float level) const {
        return (x_ * normal.x + y_ * normal.y - blur_ <= level).any();
    }
    bool reachesUpTo(Vec2 normal, float level) const { return (x_ * normal.x + y_ * normal.y + blur_ >= level).any(); }

private:
    Vec2 a_, b_, c_;
    Float4 x_, y_;
    Float4 reach_;  // (max.x, max.y, -min.x, -min.y)
    Float4 blur_;   // more than the rounding in two dot products: its own corner's, and a point's inside it
};

template <class = void>
class CornerTree {
public:
    /// Of the boundary's corners for which `isMember(index)` holds.
    template <class IsMember>
    CornerTree(const Boundary& boundary, IsMember isMember) : nodes_(1), leafOf_(boundary.size(), noIndex) {
        members_.reserve(boundary.size());
        for (Index i = 0; i < boundary.size(); ++i)
            if (isMember(i)) members_.push_back({boundary[i].at, longerEdgeAt(boundary, i), i});
        nodes_.reserve(members_.size() / 3);
        build(0, 0, members_.size(), 0);
    }

    bool has(Index corner) const { return leafOf_[corner] != noIndex; }
    bool hasCornerIn(Vec2 a, Vec2 b, Vec2 c) const { return search(0, {a, b, c}); }

    /// The boxes shrink to fit what is left, so that the big triangles, which come last, find little in their way.
    void remove(Index corner) {
        Index index = leafOf_[corner];
        leafOf_[corner] = noIndex;
        Node& leaf = nodes_[index];
        Index i = leaf.first;
        while (members_[i].corner != corner) ++i;
        members_[i] = members_[leaf.first + --leaf.count];
        while (refit(nodes_[index]) && index != 0) index = nodes_[index].parent;
    }

private:
    static constexpr std::size_t leafSize = 12;

    struct Member {
        Vec2 at;
        Vec2 grain;  // the ears near a corner tend to lie the same way as its edges
        Index corner;
    };

    struct Node {
        AABB box = emptyBox;
        Vec2 normal{};           // 1/2 long, so that no dot product with it overflows
        float topOfLow = 0;      // how far along it the first child's corners go
        float bottomOfHigh = 0;  // and the second's
        Index first = 0;         // of its members, or of its two children
        Index count = 0;         // of its members, or noIndex if it has children
        Index parent = 0;
    };

    /// Halved, so that it cannot overflow.
    static Vec2 longerEdgeAt(const Boundary& boundary, Index index) {
        const Corner& corner = boundary[index];
        const Vec2d in = widen(corner.at) - widen(boundary[corner.prev].at),
                    out = widen(boundary[corner.next].at) - widen(corner.at);
        return narrow((in.lengthSq() > out.lengthSq() ? in : out) * 0.5);
    }

    /// Returns whether the box changed.
    bool refit(Node& node) const {
        AABB box = emptyBox;
        if (node.count == noIndex) box = merged(nodes_[node.first].box, nodes_[node.first + 1].box);
        else
            for (Index i = node.first; i < node.first + node.count; ++i)
                box = merged(box, {members_[i].at, members_[i].at});
        const bool changes = box != node.box;
        node.box = box;
        return changes;
    }

    void build(Index index, std::size_t first, std::size_t count, int depth) {
        if (count <= leafSize) {
            nodes_[index].first = toIndex(first);
            nodes_[index].count = toIndex(count);
            for (std::size_t i = first; i < first + count; ++i) leafOf_[members_[i].corner] = index;
        } else {
            const std::size_t lowCount = split(nodes_[index], &members_[first], count, depth);
            const Index children = toIndex(nodes_.size());
            nodes_[index].first = children;
            nodes_[index].count = noIndex;
            nodes_.resize(nodes_.size() + 2);
            nodes_[children].parent = nodes_[children + 1].parent = index;
            build(children, first, lowCount, depth + 1);
            build(children + 1, first + lowCount, count - lowCount, depth + 1);
        }
        refit(nodes_[index]);
    }

    static std::size_t split(Node& node, Member* members, std::size_t count, int depth) {
        const Divide divide = divideFor(count, [&](std::size_t i) {
            return Stroke{widen(members[i].at), widen(members[i].grain)};
        });
        const std::size_t lowCount =
            splitInTwo(members, count, depth, [&](const Member& member) { return divide.hasBelow(widen(member.at)); });
        const Vec2 normal = narrow(divide.normal * 0.5);
        float top = -FLT_MAX, bottom = FLT_MAX;
        for (std::size_t i = 0; i < lowCount; ++i) top = maxOf(top, normal.dot(members[i].at));
        for (std::size_t i = lowCount; i < count; ++i) bottom = minOf(bottom, normal.dot(members[i].at));
        node.normal = normal;
        node.topOfLow = top;
        node.bottomOfHigh = bottom;
        return lowCount;
    }

    bool search(Index index, const TriangleProbe& triangle) const {
        while (triangle.boundsMeet(nodes_[index].box)) {
            const Node& node = nodes_[index];
            if (node.count != noIndex) {
                for (Index i = node.first; i < node.first + node.count; ++i)
                    if (triangle.holds(members_[i].at)) return true;
                return false;
            }
            const bool low = triangle.reachesDownTo(node.normal, node.topOfLow);
            const bool high = triangle.reachesUpTo(node.normal, node.bottomOfHigh);
            if (low == high && (!low || triangle.passesBy(node.box))) return false;
            if (low && high && search(node.first, triangle)) return true;
            index = high ? node.first + 1 : node.first;
        }
        return false;
    }

    List<Member> members_;
    List<Node> nodes_;
    List<Index> leafOf_;
};

}  // namespace flatland::detail
