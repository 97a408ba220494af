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
    return polygon.toWorld(firstOf(ConvexAccess::corners<Float4>(*polygon.local)));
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

    FLATLAND_INLINE Face faceAt(unsigned from) const {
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

    FLATLAND_INLINE Face faceToward(Vec2 direction) const {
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
/// the other is the incident edge: the one that most nearly runs against it. No corner is so flat that the cosines
/// could tie.
struct BestFace {
    float gap;
    Vec2 normal;  // from A toward B, and exact along an axis
    Face ofA, ofB;

    template <class FloatsA, class FloatsB>
    FLATLAND_INLINE BestFace(const PolygonLanes<FloatsA>& a, const FaceGaps<FloatsA>& facesA,
                             const PolygonLanes<FloatsB>& b, const FaceGaps<FloatsB>& facesB) {
        const auto [score, lane] = BestLane(facesA.gap, facesB.gap);
        const unsigned own = shapeOfLane(lane), reference = lane % lanesPerShape;
        const std::array<const ConvexPolygon*, 2> polygons{a.polygon.local, b.polygon.local};
        const auto perLength = storedForBoth(Float8(facesB.perLength), Float8(facesA.perLength));
        const Vec2 edge = ConvexAccess::edge(*polygons[own], reference);
        const unsigned incident = mostOpposite(ConvexAccess::edges(*polygons[1 - own]),
                                               Float8::load(perLength.data() + std::size_t{lanesPerShape} * own), edge);
        gap = score;
        normal = normalOf(edge, storedForBoth(facesA.length, facesB.length)[lane], own);
        const auto [laneOfA, laneOfB] = swappedIf(own, reference, incident);
        ofA = a.faceAt(laneOfA);
        ofB = b.faceAt(laneOfB);
    }

    template <class Floats>
    FLATLAND_INLINE BestFace(const PolygonLanes<Floats>& a, const FaceGaps<Floats>& facesA, const SpineLanes& b,
                             const FaceGaps<Float4>& facesB) {
        // Only the spine's better side can be the reference edge, so its incident edge need not wait for the best lane.
        const Float4 betterSide = facesB.gap.spread<0>() - facesB.gap.spread<1>();
        const Points4 side{flipSign(b.edge.x.spread<0>(), betterSide), flipSign(b.edge.y.spread<0>(), betterSide)};
        const unsigned incident = mostOpposite(a.edge, facesA.perLength, side);

        const auto [score, lane] = BestLane(facesA.gap, facesB.gap);
        const unsigned own = shapeOfLane(lane);
        const Vec2 edge{storedForBoth(a.edge.x, b.edge.x)[lane], storedForBoth(a.edge.y, b.edge.y)[lane]};
        gap = score;
        normal = normalOf(edge, storedForBoth(facesA.length, facesB.length)[lane], own);
        ofA = a.faceAt(chosen(own == 0, lane, incident));
        ofB = b.faceToward(towardA(edge, own));
    }

private:
    template <class FloatsA, class FloatsB>
    static FLATLAND_INLINE std::array<float, lanesPerPair> storedForBoth(FloatsA ofA, FloatsB ofB) {
        std::array<float, lanesPerPair> values;
        ofA.store(values.data());
        ofB.store(values.data() + lanesPerShape);
        return values;
    }

    /// The lane of the edge that most nearly runs against `edge`.
    template <class Floats>
    static FLATLAND_INLINE unsigned mostOpposite(const Points<Floats>& edges, Floats perLength, const Points4& edge) {
        const Floats along = dot(edges, Points<Floats>(edge)) * perLength;
        return firstLaneOf(along <= leastLane(along), sizeof(Floats) / sizeof(float));
    }

    /// A vector that is square to an edge of the shape `own`, and as long, and points from B toward A.
    static FLATLAND_INLINE Vec2 towardA(Vec2 edge, unsigned own) {
        static constexpr std::array<float, 2> signs{1, -1};
        return edge.perp() * signs[own];
    }

    static FLATLAND_INLINE Vec2 normalOf(Vec2 edge, float length, unsigned own) {
        const Vec2 backward = towardA(edge, own);
        return (Float4(0.0F) - Float4(backward.x, backward.y, 0, 0) / length).lowPair();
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
