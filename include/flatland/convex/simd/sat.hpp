// The separating axis test (SAT) in float, one edge to a lane. Two convex polygons are apart exactly when some edge of
// one has all of the other outside it (Ericson, Real-Time Collision Detection, section 5.2.1).
//   1. Lay both cores out in lanes, from an origin near them: lanesOf.
//   2. For every edge at once, find the gap to the other core's deepest corner: scaledGaps.
//   3. The greatest gap is the separation, or the least penetration, and its edge is the reference edge: BestFace.
//
//              \ B /
//               \ /
//                *      deepest corner
//                : gap
//        ===============   an edge of A
#pragma once

#include "../../math/tolerance.hpp"
#include "../../simd/points.hpp"
#include "../clip.hpp"
#include "../forms.hpp"
#include "../lanes.hpp"

#include <array>

namespace flatland::detail {

/// A point near the shape. Kernels measure from it, so that their errors follow the shapes' size and not their place.
template <AnyPolygon P>
FLATLAND_INLINE Vec2 originNear(P polygon) {
    return polygon.toWorld(ConvexAccess::corner(*polygon.local, 0));
}

FLATLAND_INLINE Vec2 originNear(const Capsule& capsule) { return capsule.a; }

/// A polygon's corners, measured from `origin`, and its edges.
template <class LaneFloats>
struct PolygonLanes {
    using Floats = LaneFloats;

    PolygonIn<Floats> polygon;
    Vec2 origin;  // in the polygon's own frame
    Points<Floats> corner, edge;
    float radius, span;

    FLATLAND_INLINE PolygonLanes(PolygonIn<Floats> form, Vec2 from)
        : polygon(form), origin(form.fromWorld(from)), corner(form.corners() - origin), edge(form.edges()),
          radius(form.radius()), span(form.span()) {}

    /// For each of another shape's edges, the greatest cross(edge, corner).
    template <class Others>
    FLATLAND_INLINE Others leftmostFrom(const Points<Others>& edges) const {
        // Turning the corners round the lanes brings each one past each edge.
        const auto ofFour = [&edges](const Points4& four) FLATLAND_INLINE_LAMBDA {
            return maxOf(maxOf(cross(edges, four), cross(edges, turned<1>(four))),
                         maxOf(cross(edges, turned<2>(four)), cross(edges, turned<3>(four))));
        };
        if constexpr (std::same_as<Floats, Float4>) return ofFour(corner);
        else return maxOf(ofFour(lowHalf(corner)), ofFour(highHalf(corner)));
    }

    /// The face whose outward normal is nearest to `direction`. No corner is so flat that the cosines could tie.
    FLATLAND_INLINE Face faceToward(Vec2 direction, Floats perLength) const {
        const Floats facing = cross(Points<Floats>(direction), edge) * perLength;
        const unsigned from = firstLaneOf(facing >= greatestLane(facing), polygon.count());
        return faceBetween(ConvexAccess::corner(*polygon.local, from),
                           ConvexAccess::corner(*polygon.local, (from + 1) % lanesPerShape), from,
                           laneAfter(from, polygon.count()), origin);
    }
};

/// A capsule's spine as a polygon of two corners, twice over.
struct SpineLanes {
    using Floats = Float4;

    Points4 corner, edge;
    float radius, span;

    FLATLAND_INLINE SpineLanes(const Capsule& capsule, Vec2 origin) : radius(capsule.radius) {
        const Float4 ends(capsule.a, capsule.b), along = ends.permuted<2, 3, 0, 1>() - ends;
        corner = unzipped(ends, ends) - origin;
        edge = unzipped(along, along);
        span = manhattan(edge).lane<0>();
    }

    template <class Others>
    FLATLAND_INLINE Others leftmostFrom(const Points<Others>& edges) const {
        return maxOf(cross(edges, corner), cross(edges, turned<1>(corner)));
    }

    FLATLAND_INLINE Face faceToward(Vec2 direction, Float4 /*perLength*/) const {
        const Mask4 backward = cross(Points4(direction), spread<0>(edge)) < 0.0F;
        const Float4 ends = shuffled<0, 1, 0, 1>(corner.x, corner.y);
        return {select(backward, ends.permuted<1, 0, 3, 2>(), ends), backward.bits() & 1U, ~backward.bits() & 1U};
    }
};

template <class Floats>
FLATLAND_INLINE PolygonLanes<Floats> lanesOf(PolygonIn<Floats> polygon, Vec2 origin) {
    return {polygon, origin};
}
FLATLAND_INLINE SpineLanes lanesOf(const Capsule& capsule, Vec2 origin) { return {capsule, origin}; }

FLATLAND_INLINE bool suitsLanes(PolygonView polygon) { return polygon.suitsLanes(); }
FLATLAND_INLINE bool suitsLanes(const Capsule& capsule) {
    return (capsule.b - capsule.a).lengthSq() > shortestLaneEdgeSq;
}

/// The gap from each edge to the other core, times the edge's length.
template <class Lanes, class Other>
FLATLAND_INLINE typename Lanes::Floats scaledGaps(const Lanes& lanes, const Other& other) {
    if constexpr (std::same_as<Lanes, SpineLanes> && std::same_as<typename Other::Floats, Float8>) {
        // A spine's two edges are opposite, so the extremes of one cross product give both gaps.
        const Float8 side = cross(Points8(spread<0>(lanes.edge)), other.corner);
        const Float4 left = greaterHalf(side), right = -lesserHalf(side);
        const Float4 pairs = maxOf(shuffled<0, 1, 0, 1>(left, right), shuffled<2, 3, 2, 3>(left, right));
        return cross(lanes.edge, lanes.corner) - maxOf(pairs.permuted<0, 2, 0, 2>(), pairs.permuted<1, 3, 1, 3>());
    } else {
        return cross(lanes.edge, lanes.corner) - other.leftmostFrom(lanes.edge);
    }
}

/// The lengths of a shape's edges. Make this before calling scaledGaps, so that the slow square root and division
/// run alongside it.
template <class Floats>
struct EdgeLengths {
    Floats length, perLength;

    FLATLAND_INLINE explicit EdgeLengths(const Points<Floats>& edge)
        : length(sqrtOf(edge.lengthSq())), perLength(Floats(1.0F) / length) {}
};

/// The gaps as true lengths.
template <class Floats>
struct FaceGaps : EdgeLengths<Floats> {
    Floats gap;

    FLATLAND_INLINE FaceGaps(const EdgeLengths<Floats>& lengths, Floats scaledGap)
        : EdgeLengths<Floats>(lengths), gap(scaledGap * lengths.perLength) {}
};

/// The greatest score and its lane, counting A's from 0 and B's from 8.
struct BestLane {
    float score;
    unsigned lane;

    template <class FloatsA, class FloatsB>
    FLATLAND_INLINE BestLane(FloatsA scoresA, FloatsB scoresB) {
        constexpr unsigned ifNaN = lanesPerShape + sizeof(FloatsB) / sizeof(float) - 1;
        const Float4 best = greatestLane(maxOf(greaterHalf(scoresA), greaterHalf(scoresB)));
        score = best.lane<0>();
        lane = firstLane(lanesOfBoth((scoresA >= best).bits(), (scoresB >= best).bits()) | 1U << ifNaN);
    }
};

/// The axis of greatest gap, and the face of each shape that looks along it. One of the two is the reference edge, and
/// the other is the incident edge.
struct BestFace {
    float gap;
    Vec2 normal;  // from A toward B, and exact along an axis
    Face ofA, ofB;

    template <class LanesA, class LanesB, class FloatsA, class FloatsB>
    FLATLAND_INLINE BestFace(const LanesA& a, const FaceGaps<FloatsA>& facesA, const LanesB& b,
                             const FaceGaps<FloatsB>& facesB) {
        const auto [score, lane] = BestLane(facesA.gap, facesB.gap);
        std::array<float, lanesPerPair> x, y, length;
        a.edge.y.store(x.data());
        (-a.edge.x).store(y.data());
        facesA.length.store(length.data());
        (-b.edge.y).store(x.data() + lanesPerShape);
        b.edge.x.store(y.data() + lanesPerShape);
        facesB.length.store(length.data() + lanesPerShape);

        const Vec2 direction{x[lane], y[lane]};
        gap = score;
        normal = direction / length[lane] + Vec2{0, 0};
        ofA = a.faceToward(direction, facesA.perLength);
        ofB = b.faceToward(-direction, facesB.perLength);
    }
};

/// Whether no corner lies further along the unit vector `direction` than `point` does, give or take `slack`. This is
/// what proves a normal right.
template <class Lanes>
FLATLAND_INLINE bool endsAt(const Lanes& lanes, Vec2 point, Vec2 direction, float slack) {
    using Floats = typename Lanes::Floats;
    return (dot(lanes.corner, Points<Floats>(direction)) <= Floats(flatland::dot(point, direction) + slack)).all();
}

/// The closest of the four pairs of ends of two faces.
struct NearestEnds {
    Vec2 onA, onB;
    std::uint32_t cornerA, cornerB;

    FLATLAND_INLINE NearestEnds(const Face& a, const Face& b) {
        const Points4 ofA{a.ends.permuted<0, 0, 1, 1>(), a.ends.permuted<2, 2, 3, 3>()};
        const Points4 ofB{b.ends.permuted<0, 1, 0, 1>(), b.ends.permuted<2, 3, 2, 3>()};
        const Float4 apartSq = (ofB - ofA).lengthSq();
        const unsigned lane = firstLaneOf(apartSq <= leastLane(apartSq), 4);
        onA = stored(ofA)[lane];
        onB = stored(ofB)[lane];
        cornerA = chosen((lane & 2U) != 0, a.toIndex, a.fromIndex);
        cornerB = chosen((lane & 1U) != 0, b.toIndex, b.fromIndex);
    }
};

}  // namespace flatland::detail
