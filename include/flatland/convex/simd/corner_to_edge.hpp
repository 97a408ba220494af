// Distances from corners to edges, in lanes. Two cores that do not cross are as far apart as their nearest corner and
// edge, so rounded shapes need no GJK. The point-to-segment distance is that of Ericson, Real-Time Collision Detection,
// section 5.1.2, multiplied through by the edge's squared length.
//   1. Measure the corners of each core against the edges of the other.
//   2. Tell from the signs of the same cross products whether the cores cross.
//   3. If they do not, compare the least distance with the sum of the radii.
#pragma once

#include "../../math/tolerance.hpp"
#include "../forms.hpp"
#include "../lanes.hpp"
#include "sat.hpp"

#include <array>

namespace flatland::detail {

/// Points, each against a segment, with no division.
template <class Floats>
struct PointsToEdges {
    Floats side;  // the height on the edge's left, times its length
    Floats lengthSq;
    Floats pastEnds;          // how far it is past the edge's end, or if negative its start, times its length
    Floats scaledDistanceSq;  // the squared distance, times lengthSq

    /// `offset` is from the start of the edge to the point.
    FLATLAND_INLINE PointsToEdges(const Points<Floats>& offset, const Points<Floats>& edge)
        : side(cross(edge, offset)), lengthSq(edge.lengthSq()) {
        const Floats along = dot(edge, offset);
        pastEnds = minOf(along, maxOf(along - lengthSq, 0.0F));
        scaledDistanceSq = side * side + pastEnds * pastEnds;
    }

    FLATLAND_INLINE auto within(float distance) const { return scaledDistanceSq < lengthSq * (distance * distance); }
    FLATLAND_INLINE Floats distanceSq() const { return scaledDistanceSq / lengthSq; }
};

/// The sum of two radii, with the error bound of a distance that is compared with it.
struct RadiusSum {
    float length, span, errorBound;

    FLATLAND_INLINE RadiusSum(float sum, float coreSpan)
        : length(sum), span(coreSpan), errorBound(errorBoundFor(coreSpan + sum)) {}

    /// Cores further apart than this are surely not within `margin`. It is length + errorBound + margin, summed in the
    /// order that is ready soonest.
    FLATLAND_INLINE float maybe(float margin = -0.0F) const {
        return length * (1 + relativeErrorBound) + (errorBoundFor(span) + margin);
    }
    /// Cores nearer than this surely touch.
    FLATLAND_INLINE float surely() const { return maxOf(Float4(length - errorBound), Float4(0.0F)).lane<0>(); }
    /// The error bound of a `side`, which is scaled by an edge's length.
    FLATLAND_INLINE float sideErrorBound() const { return errorBound * span; }
};

/// Each end of two spines against the other spine. The lanes are B's ends, then A's.
struct SpinePair {
    Points4 end, offset, edge;
    PointsToEdges<Float4> ends;
    RadiusSum radii;

    FLATLAND_INLINE SpinePair(const Capsule& a, const Capsule& b)
        : end(unzipped(Float4(b.a, b.b), Float4(a.a, a.b))), offset(end - permuted<2, 2, 0, 0>(end)),
          edge(permuted<3, 3, 1, 1>(end) - permuted<2, 2, 0, 0>(end)), ends(offset, edge),
          radii(a.radius + b.radius, manhattan(edge).lane<0>() + manhattan(edge).lane<2>()) {}

    FLATLAND_INLINE bool suitsLanes() const { return (ends.lengthSq > shortestLaneEdgeSq).all(); }
    /// Set for every end within `length`, and for some a little further. It is ready sooner than `radii.maybe()`.
    FLATLAND_INLINE Mask4 roughlyWithin(float length) const {
        const Float4 lengthsSq = ends.lengthSq + ends.lengthSq.permuted<2, 3, 0, 1>();
        return ends.scaledDistanceSq <
               ends.lengthSq * (lengthsSq * roughSquareErrorShare + length * length * roughSquareFactor);
    }
    FLATLAND_INLINE bool nearlyParallel() const {
        const Float4 turn = ends.side - ends.side.permuted<1, 0, 3, 2>();  // the cross product of the spines
        const Float4 lengthsSq = ends.lengthSq * ends.lengthSq.permuted<2, 3, 0, 1>();
        return (turn * turn < lengthsSq * (nearlyParallelSine * nearlyParallelSine)).any();
    }
    /// The spines cross if this holds in every lane: each has the other's ends on opposite sides.
    FLATLAND_INLINE Mask4 straddles() const { return flipSign(ends.side, ends.side.permuted<1, 0, 3, 2>()) < 0.0F; }
    /// Two spines on one line can seem to cross from any distance, so this error bound grows with the distance.
    FLATLAND_INLINE Mask4 surelyStraddles() const {
        return straddles() & (absOf(ends.side) > manhattan(offset) * radii.errorBound);
    }
};

/// A point against every edge of a polygon.
template <class Floats>
struct PolygonAndPoint {
    PointsToEdges<Floats> edges;
    RadiusSum radii;

    FLATLAND_INLINE PolygonAndPoint(PolygonIn<Floats> polygon, const Circle& circle)
        : edges(Points<Floats>(polygon.fromWorld(circle.center)) - polygon.corners(), polygon.edges()),
          radii(circle.radius + polygon.radius(), polygon.span()) {}

    /// Nonzero if the point is behind every face by more than `least`.
    FLATLAND_INLINE unsigned coresOverlap(float least) const { return (lesserHalf(edges.side) > least).ifAll(); }
    FLATLAND_INLINE unsigned anyWithin(float length) const { return edges.within(length).ifAny(); }
    FLATLAND_INLINE Float4 leastDistanceSq() const { return leastLane(edges.distanceSq()); }
};

/// Every corner of a polygon against a spine, and every edge against the end of the spine that is deeper behind it.
template <class Floats>
struct PolygonAndSpine {
    Points<Floats> spine, toCorner;
    PointsToEdges<Floats> edges, corners;
    RadiusSum radii;

    FLATLAND_INLINE PolygonAndSpine(PolygonIn<Floats> polygon, const Capsule& capsule)
        : spine(capsule.b - capsule.a), toCorner(polygon.corners() - polygon.fromWorld(capsule.a)),
          edges(keep(cross(polygon.edges(), spine) > 0.0F, spine) - toCorner, polygon.edges()),
          corners(toCorner, spine),
          radii(capsule.radius + polygon.radius(), polygon.span() + manhattan(capsule.b - capsule.a)) {}

    /// The separating axis test: nonzero if the cores overlap by more than `least` on every axis.
    FLATLAND_INLINE unsigned coresOverlap(float least) const {
        const unsigned onLeft = (greaterHalf(corners.side) > least).bits();
        const unsigned onRight = (lesserHalf(corners.side) < -least).bits();
        return (lesserHalf(edges.side) > least).ifAll() * onLeft * onRight;
    }
    FLATLAND_INLINE unsigned anyWithin(float length) const {
        return (edges.within(length) | corners.within(length)).ifAny();
    }
    FLATLAND_INLINE Float4 leastDistanceSq() const {
        const Float4 ofCorners = lesserHalf(corners.scaledDistanceSq) / lesserHalf(corners.lengthSq);
        return leastLane(minOf(lesserHalf(edges.distanceSq()), ofCorners));
    }
};

template <class Floats>
FLATLAND_INLINE PolygonAndPoint<Floats> pairOf(PolygonIn<Floats> polygon, const Circle& circle) {
    return {polygon, circle};
}
template <class Floats>
FLATLAND_INLINE PolygonAndSpine<Floats> pairOf(PolygonIn<Floats> polygon, const Capsule& capsule) {
    return {polygon, capsule};
}
FLATLAND_INLINE bool suitsLanes(const Circle& /*circle*/) { return true; }

/// The distance between two cores, or some negative number if they overlap, and how far off that may be.
struct CoreGap {
    float gap, errorBound;
};

template <AnyPolygon A, AnyPolygon B>
FLATLAND_INLINE CoreGap coreGap(A a, B b) {
    const Vec2 origin = originNear(a);
    const auto lanesA = lanesOf(a, origin);
    const auto lanesB = lanesOf(b, origin);
    const EdgeLengths lengthsA(lanesA.edge);
    const EdgeLengths lengthsB(lanesB.edge);
    const auto gapsA = scaledGaps(lanesA, lanesB) * lengthsA.perLength;
    const auto gapsB = scaledGaps(lanesB, lanesA) * lengthsB.perLength;
    const float errorBound = errorBoundFor(lanesA.span + lanesB.span + a.radius() + b.radius());
    const Float4 gaps = maxOf(greaterHalf(gapsA), greaterHalf(gapsB));
    if ((gaps < -errorBound / 2).all()) return {-lanesA.span - lanesB.span, errorBound};

    // The nearest point lies on the face that separates best, and the other's nearest point is a corner. Where faces
    // tie, as parallel ones do, each is tried.
    const Float4 tied = greatestLane(gaps) * (1 - relativeErrorBound) - errorBound;
    unsigned faces = lanesOfBoth((gapsA >= tied).bits() & a.ownLanes(), (gapsB >= tied).bits() & b.ownLanes());
    const std::array<const ConvexPolygon*, 2> polygons{a.local, b.local};
    const std::array<Vec2, 2> origins{lanesA.origin, lanesB.origin};
    std::array<float, lanesPerPair> perLength;
    lengthsA.perLength.store(perLength.data());
    lengthsB.perLength.store(perLength.data() + lanesPerShape);
    Float4 least = infinity;
    for (; faces != 0; faces = withoutFirstLane(faces)) {
        const unsigned lane = firstLane(faces) % lanesPerShape, own = shapeOfLane(firstLane(faces));
        const Vec2 from = ConvexAccess::corner(*polygons[own], lane);
        Points8 offset = ConvexAccess::corners(*polygons[1 - own]);
        if constexpr (OneOf<Polygon4, A, B>) offset = offset - origins[1 - own] - (from - origins[own]);
        else offset = offset - from;
        const PointsToEdges<Float8> corners(offset, ConvexAccess::edge(*polygons[own], lane));
        least = minOf(least, sqrtOf(leastLane(corners.scaledDistanceSq)) * perLength[firstLane(faces)]);
    }
    return {least.lane<0>(), errorBound};
}

}  // namespace flatland::detail
