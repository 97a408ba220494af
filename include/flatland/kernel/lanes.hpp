// Forms laid out for the float kernels, one corner and its edge to a lane, and the tests that those kernels share.
#pragma once

#include "clip.hpp"

namespace flatland::detail {

/// A float near the shape. Kernels measure from it, so that their errors follow the shapes' size and not their place.
FLATLAND_INLINE Vec2 originNear(Hull hull) { return ConvexAccess::corner(*hull.polygon, 0) + hull.anchor; }
FLATLAND_INLINE Vec2 originNear(const Capsule& capsule) { return capsule.a; }

struct HullLanes {
    using Floats = Float8;

    Points8 corner, edge;
    float radius;
    float span;  // no point of the shape is further from the origin
    unsigned count;

    FLATLAND_INLINE HullLanes(Hull hull, Vec2 origin)
        : corner(ConvexAccess::corners(*hull.polygon) - (origin - hull.anchor)),
          edge(ConvexAccess::nextCorners(*hull.polygon) - ConvexAccess::corners(*hull.polygon)), radius(hull.radius()),
          span(ConvexAccess::span(*hull.polygon) + radius +
               manhattan(ConvexAccess::corner(*hull.polygon, 0) - (origin - hull.anchor))),
          count(static_cast<unsigned>(hull.polygon->size())) {}

    /// For each of another shape's edges, the greatest cross(edge, corner).
    FLATLAND_INLINE Float8 leftmostFrom(const Points8& edges) const {
        const auto ofFour = [&edges](const Points4& four) FLATLAND_INLINE_LAMBDA {
            return maxOf(maxOf(cross(edges, spread<0>(four)), cross(edges, spread<1>(four))),
                         maxOf(cross(edges, spread<2>(four)), cross(edges, spread<3>(four))));
        };
        return maxOf(ofFour(lowHalf(corner)), ofFour(highHalf(corner)));
    }
    /// The same for a spine's two edges, which are opposite.
    FLATLAND_INLINE Float4 leftmostFrom(const Points4& edges) const {
        const Float8 side = cross(Points8(spread<0>(edges)), corner);
        const Float4 left = maxOf(side.low, side.high), right = -minOf(side.low, side.high);
        const Float4 pairs = maxOf(shuffled<0, 1, 0, 1>(left, right), shuffled<2, 3, 2, 3>(left, right));
        return maxOf(pairs.permuted<0, 2, 0, 2>(), pairs.permuted<1, 3, 1, 3>());
    }
};

/// A capsule's spine as a polygon of two corners, twice over.
struct SpineLanes {
    using Floats = Float4;

    Points4 corner, edge;
    float radius, span;
    static constexpr unsigned count = 2;

    FLATLAND_INLINE SpineLanes(const Capsule& capsule, Vec2 origin) : radius(capsule.radius) {
        const Float4 ends(capsule.a, capsule.b), local = ends - Float4(origin, origin);
        const Float4 along = ends.permuted<2, 3, 0, 1>() - ends;
        corner = {local.permuted<0, 2, 0, 2>(), local.permuted<1, 3, 1, 3>()};
        edge = {along.permuted<0, 2, 0, 2>(), along.permuted<1, 3, 1, 3>()};
        span = manhattan(capsule.a - origin) + manhattan(capsule.b - capsule.a) + radius;
    }

    FLATLAND_INLINE Float8 leftmostFrom(const Points8& edges) const {
        return maxOf(cross(edges, spread<0>(corner)), cross(edges, spread<1>(corner)));
    }
};

FLATLAND_INLINE HullLanes lanesOf(Hull hull, Vec2 origin) { return {hull, origin}; }
FLATLAND_INLINE SpineLanes lanesOf(const Capsule& capsule, Vec2 origin) { return {capsule, origin}; }

FLATLAND_INLINE bool suitsLanes(Hull hull) { return hull.suitsLanes(); }
FLATLAND_INLINE bool suitsLanes(const Capsule& capsule) { return manhattan(capsule.b - capsule.a) > shortestLaneEdge; }

/// The separating axis test: how far the other core gets behind each edge, times the edge's length.
template <class Lanes, class Other>
FLATLAND_INLINE typename Lanes::Floats scaledDepths(const Lanes& lanes, const Other& other) {
    return other.leftmostFrom(lanes.edge) - cross(lanes.edge, lanes.corner);
}

/// The same test in lengths, with what it takes to pick a face afterward.
template <class Lanes>
struct FaceGaps {
    using Floats = typename Lanes::Floats;

    const Lanes& lanes;
    Floats length, perLength, gap;

    template <class Other>
    FLATLAND_INLINE FaceGaps(const Lanes& own, const Other& other)
        : lanes(own), length(sqrtOf(own.edge.lengthSq())), perLength(Floats(1.0F) / length),
          gap((cross(own.edge, own.corner) - other.leftmostFrom(own.edge)) * perLength) {}

    /// The face whose outward normal is nearest to `direction`. It goes by sine minus cosine: either alone is too flat
    /// somewhere to tell nearly parallel faces apart.
    FLATLAND_INLINE Face faceToward(Vec2 direction) const {
        const Points<Floats> toward = direction;
        const Floats facing = cross(toward, lanes.edge);
        const Floats tilt = (absOf(dot(toward, lanes.edge)) - facing) * perLength + keep(facing <= 0.0F, Floats(2.0F));
        const unsigned from = firstLane((tilt <= leastLane(tilt)).bits() | 1U << (lanes.count - 1));
        const unsigned to = from + 1 == lanes.count ? 0 : from + 1;
        const auto corners = stored(lanes.corner);
        return {corners[from], corners[to], from, to};
    }
};

/// Of all the faces of A and B, the one with the greatest score.
struct BestFace {
    float score;
    Vec2 normal;  // from A toward B, and exact along an axis

    template <class LanesB>
    FLATLAND_INLINE BestFace(const FaceGaps<HullLanes>& a, Float8 scoresA, const FaceGaps<LanesB>& b, Float8 scoresB) {
        const Float4 best = greatestLane(maxOf(scoresA, scoresB));
        const unsigned lane = firstLane((scoresA >= best).bits() | (scoresB >= best).bits() << 8U | 1U << 15U);
        std::array<float, 16> x, y, length;
        a.lanes.edge.y.store(x.data());
        (-a.lanes.edge.x).store(y.data());
        a.length.store(length.data());
        Float8(-b.lanes.edge.y).store(x.data() + 8);
        Float8(b.lanes.edge.x).store(y.data() + 8);
        Float8(b.length).store(length.data() + 8);
        score = best.lane<0>();
        normal = (Float4(x[lane], y[lane], 0, 0) / length[lane] + 0.0F).lowPair();
    }
};

/// Whether no corner lies further along the unit vector `direction` than `point` does, give or take `slack`. This is
/// what proves a normal right.
template <class Lanes>
FLATLAND_INLINE bool endsAt(const Lanes& lanes, Vec2 point, Vec2 direction, float slack) {
    using Floats = typename Lanes::Floats;
    return (dot(lanes.corner, Points<Floats>(direction)) <= Floats(flatland::dot(point, direction) + slack)).all();
}

/// The nearest of the four pairs of ends of two faces.
struct NearestEnds {
    Vec2 onA, onB;
    std::uint32_t cornerA, cornerB;

    FLATLAND_INLINE NearestEnds(const Face& a, const Face& b) {
        const Float4 endsOfA(a.from, a.to), endsOfB(b.from, b.to);
        const Points4 ofA{endsOfA.permuted<0, 0, 2, 2>(), endsOfA.permuted<1, 1, 3, 3>()};
        const Points4 ofB{endsOfB.permuted<0, 2, 0, 2>(), endsOfB.permuted<1, 3, 1, 3>()};
        const Float4 apartSq = (ofB - ofA).lengthSq();
        const unsigned lane = firstLane((apartSq <= leastLane(apartSq)).bits() | 8U);
        onA = stored(ofA)[lane];
        onB = stored(ofB)[lane];
        cornerA = (lane & 2U) != 0 ? a.toIndex : a.fromIndex;
        cornerB = (lane & 1U) != 0 ? b.toIndex : b.fromIndex;
    }
};

/// Points, each against a segment, with no division.
template <class Floats>
struct PointsToEdges {
    Floats side;  // the height on the edge's left, times its length
    Floats lengthSq;
    Floats scaledDistanceSq;  // the squared distance, times lengthSq

    /// `offset` is from the start of the edge to the point.
    FLATLAND_INLINE PointsToEdges(const Points<Floats>& offset, const Points<Floats>& edge)
        : side(cross(edge, offset)), lengthSq(edge.lengthSq()) {
        const Floats along = dot(edge, offset);
        const Floats pastEnds = minOf(along, maxOf(along - lengthSq, 0.0F));
        scaledDistanceSq = side * side + pastEnds * pastEnds;
    }

    FLATLAND_INLINE auto within(Floats reachSq) const { return scaledDistanceSq < reachSq * lengthSq; }
    FLATLAND_INLINE Floats distanceSq() const { return scaledDistanceSq / lengthSq; }
};

/// A reach, with the band of doubt round it. All are squared.
struct ReachBand {
    float surelySq, maybeSq;

    FLATLAND_INLINE ReachBand(float reach, float doubt) {
        const float surely = maxOf(reach - doubt, 0.0F), maybe = reach + doubt;
        surelySq = surely * surely;
        maybeSq = maybe * maybe;
    }
};

/// Each end of two spines against the other spine. The lanes are B's ends, then A's.
struct SpinePair {
    Points4 offset, edge;
    float span;

    FLATLAND_INLINE SpinePair(const Capsule& a, const Capsule& b) {
        const Float4 endsOfA(a.a, a.b), endsOfB(b.a, b.b);
        const Points4 point{shuffled<0, 2, 0, 2>(endsOfB, endsOfA), shuffled<1, 3, 1, 3>(endsOfB, endsOfA)};
        const Points4 start{point.x.permuted<2, 2, 0, 0>(), point.y.permuted<2, 2, 0, 0>()};
        offset = point - start;
        edge = Points4{point.x.permuted<3, 3, 1, 1>(), point.y.permuted<3, 3, 1, 1>()} - start;
        span = greatestLane(manhattan(offset) + manhattan(edge)).lane<0>() + (a.radius + b.radius);
    }

    /// Whether each spine has the other's ends on opposite sides.
    static FLATLAND_INLINE Mask4 straddles(Float4 side) { return flipSign(side, side.permuted<1, 0, 3, 2>()) < 0.0F; }
};

}  // namespace flatland::detail
