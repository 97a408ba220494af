// A closed outline as a solid. Its parts are its edges, found through a BVH, and it is filled even-odd.
#pragma once

#include "../bvh/static_bvh.hpp"
#include "../shapes/transformed.hpp"
#include "edge_culling.hpp"
#include "solid.hpp"

namespace flatland::detail {

/// An outline with more points than this is worth an index that outlasts one search.
inline constexpr std::size_t mostPointsToScan = 32;

/// The boxes of a ring's edges, as StaticBvh takes them.
struct EdgeBoxes {
    Ring ring;

    FLATLAND_INLINE Boxes4 operator()(std::size_t first) const { return edgesFrom(first).boxes(); }

    FLATLAND_INLINE Edges4 edgesFrom(std::size_t first) const {
        std::array<Vec2, 5> closing;
        const Vec2* at = ring.data() + first;
        if (first + closing.size() > ring.size()) [[unlikely]] {
            for (std::size_t i = 0; i < closing.size(); ++i) closing[i] = ring[first + i < ring.size() ? first + i : 0];
            at = closing.data();
        }
        return {unzipped(Float4(at[0], at[1]), Float4(at[2], at[3])),
                unzipped(Float4(at[1], at[2]), Float4(at[3], at[4]))};
    }
};

/// The crossing test for a point in a polygon, along +x. It is exact for a point that is a float.
class CrossingCount {
public:
    explicit CrossingCount(Vec2d point) : point_(point) {}

    /// Whether the ray crosses this edge.
    bool add(Vec2d from, Vec2d to) {
        if (!(minOf(from.y, to.y) <= point_.y && point_.y <= maxOf(from.y, to.y) && point_.x <= maxOf(from.x, to.x)))
            return false;
        const int side = orientation(from, to, point_);
        onBoundary_ = onBoundary_ || (side == 0 && minOf(from.x, to.x) <= point_.x);
        const bool crosses = (from.y > point_.y) != (to.y > point_.y) && (side > 0) == (to.y > from.y);
        odd_ = odd_ != crosses;
        return crosses;
    }
    bool isOnBoundary() const { return onBoundary_; }
    bool isInside() const { return odd_ || onBoundary_; }

private:
    Vec2d point_;
    bool odd_ = false, onBoundary_ = false;
};

/// The way for that test to go: toward the nearest side of the bounds, which over terrain is up or down.
struct CrossingRay {
    Vec2 way{0, 0};  // zero if the point is outside them

    CrossingRay(const AABB& bounds, Vec2d point) {
        const Vec2d toLow = point - widen(bounds.min), toHigh = widen(bounds.max) - point;
        const double alongX = minOf(toLow.x, toHigh.x), alongY = minOf(toLow.y, toHigh.y);
        if (!(alongX >= 0 && alongY >= 0)) return;
        if (alongX < alongY) way.x = toLow.x < toHigh.x ? -1 : 1;
        else way.y = toLow.y < toHigh.y ? -1 : 1;
    }

    /// The corners of an outline are floats, so rounding the point takes it past none of them.
    FLATLAND_INLINE Float4 pathFrom(Vec2d point) const {
        const Vec2 start = narrow(point), end = start + way * worldEdge;
        return mergedSides(Float4(start, start), Float4(end, end));
    }

    /// In the frame where the ray runs along +x.
    Vec2d turned(Vec2d v) const { return {dot(widen(way), v), cross(widen(way), v)}; }
};

template <class T = void>
class Outline {
public:
    /// Both are borrowed. The ring must not be empty.
    Outline(MemberId id, Ring ring, const StaticBvh& edges) : id_(id), ring_(ring), edges_(edges) {}

    const AABB& bounds() const { return edges_.bounds(); }
    bool hasOutlines() const { return true; }

    bool holds(Vec2d point) const {
        const CrossingRay ray(bounds(), point);
        return crossesOddly(ray, point, edges_.around(boxWithSides(ray.pathFrom(point))));
    }

    /// An edge between repeated points is no part, unless the whole outline is one point.
    float forEachPart(const Search& search, PartVisit visit) const {
        const Solid self(*this);
        const auto visitEdge = [&](std::size_t i) {
            const Segment edge{ring_[i], ring_[after(i, ring_.size())]};
            if (edge.a == edge.b && (i > 0 || bounds().min != bounds().max)) return searchOn;
            return visit({{id_, static_cast<std::uint32_t>(i)}, ShapeProxy(edge), false, &self, {ring_, i}});
        };
        const Float4 start = sidesOf(search.box), motion(search.motion, search.motion);
        const auto sweptUpTo = [&](float t) { return mergedSides(start, start + motion * minOf(search.limit, t)); };
        // Twice the tolerance allows for rounding these sums.
        const float slack = 2 * toleranceOf(boxWithSides(mergedSides(sidesOf(bounds()), sweptUpTo(1))));
        const Float4 reach = sweptUpTo(worldEdge) + outwardSigns() * slack;
        const StaticBvh edges = branchWith(reach, search.probe);
        if (search.motion == Vec2{0, 0})
            return edges.forEachTouching(boxWithSides(reach), search.limit, EdgeBoxes{ring_}, visitEdge);
        const EdgeCulling<T> culling(search, slack);
        const auto reachesFrom = [&](std::size_t first, float limit, Float4& when) FLATLAND_INLINE_LAMBDA {
            return culling.reaches(EdgeBoxes{ring_}.edgesFrom(first), limit, when);
        };
        return edges.forEachAlong(culling.bounds(), search.limit, reachesFrom, visitEdge);
    }

    void findBest(BestFirst& search) const {
        const Solid self(*this);
        edges_.forEachByCost(search.leastCostIn, search.least, [&](std::size_t i) {
            const Segment edge{ring_[i], ring_[after(i, ring_.size())]};
            if (search.leastCostIn(boundsOf(edge)) < search.least)
                search.offer({{id_, static_cast<std::uint32_t>(i)}, ShapeProxy(edge), false, &self, {ring_, i}});
        });
    }

    float forEachMember(const Search& search, MemberVisit visit) const {
        return minOf(visit(id_, Solid(*this)), search.limit);
    }

private:
    /// `edges` has all that the ray could cross.
    FLATLAND_NOINLINE bool crossesOddly(const CrossingRay& ray, Vec2d point, const StaticBvh& edges) const {
        if (ray.way == Vec2{0, 0}) return false;
        CrossingCount count(ray.turned(point));
        edges.forEachTouching(boxWithSides(ray.pathFrom(point)), 1, EdgeBoxes{ring_}, [&](std::size_t i) {
            count.add(ray.turned(widen(ring_[i])), ray.turned(widen(ring_[after(i, ring_.size())])));
            return searchOn;
        });
        return count.isInside();
    }

    /// The edges within `reach`. The probe is answered on the way, so that the two share their descent of the tree.
    FLATLAND_INLINE StaticBvh branchWith(Float4 reach, StartProbe* probe) const {
        if (probe == nullptr) return edges_.around(boxWithSides(reach));
        const CrossingRay ray(bounds(), probe->point);
        const StaticBvh edges = edges_.around(boxWithSides(mergedSides(reach, ray.pathFrom(probe->point))));
        probe->isInOutline = probe->isInOutline || crossesOddly(ray, probe->point, edges);
        return edges;
    }

    MemberId id_;
    Ring ring_;
    const StaticBvh& edges_;
};

/// As for collide, dents that rounding has made do not count. Looking for them in a very long outline would be slow.
inline bool countsAsConvex(const ShapeProxy& shape) {
    constexpr std::size_t mostDentedPoints = 256;
    return !isConcave(shape) || (shape.ring()->size() <= mostDentedPoints && isNearlyConvex(*shape.ring()));
}

/// Calls `use(solid)` with a plain ring, indexed on the stack for this one query. That costs one pass over its points.
template <class Use>
FLATLAND_NOINLINE auto withRingAsSolid(MemberId id, Ring ring, Use use) {
    StackNodes nodes;
    const StaticBvh edges(nodes, ring.size(), EdgeBoxes{ring});
    return use(Solid(Outline(id, ring, edges)));
}

}  // namespace flatland::detail
