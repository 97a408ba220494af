// The contact manifold of two convex forms, in float. Each kernel proposes a normal and proves it right, or else takes
// the exact path.
//
// A polygon against a polygon or a capsule uses the separating axis test (SAT) and clipping, as in Gregorius, "The
// Separating Axis Test between Convex Polyhedra" (GDC 2013).
//   1. Find the gap at every edge of both cores. If one exceeds the radii and the margin, there is no contact.
//   2. The edge with the greatest gap, or least penetration, is the reference edge, and gives the normal. The edge of
//      the other shape that most nearly faces it is the incident edge.
//   3. Clip the two edges against each other, for one or two contact points.
//   4. If the nearest points are not on the clipped stretch, the cores are apart and two corners are nearest.
//
//          \  B  /                           | B
//           \___/   incident edge            *---
//      ===============  reference edge      /  normal
//      |      A      |                  ---*
//                                        A |
//           step 3                       step 4
//
// Pairs with a circle, and two capsules, need only the closest points of their cores (Ericson, Real-Time Collision
// Detection, section 5.1). On a polygon, that point is on the edge or corner whose Voronoi region holds the circle's
// centre.
#pragma once

#include "../../math/tolerance.hpp"
#include "../../shapes/results.hpp"
#include "../clip.hpp"
#include "../exact/manifold.hpp"
#include "../exact/separation.hpp"
#include "../forms.hpp"
#include "../lanes.hpp"
#include "corner_to_edge.hpp"
#include "overlap.hpp"
#include "sat.hpp"

#include <optional>

namespace flatland::detail {

template <class A, class B>
FLATLAND_NOINLINE std::optional<Manifold> exactContact(A a, B b, float margin) {
    const bool touching = touchesOutOfLine(a, b);
    if (!touching && !(margin > 0)) return std::nullopt;
    const ConvexProxy coreA = a, coreB = b;
    return collideExactly(coreA, coreB, separationOf(coreA, coreB), touching, margin);
}
FLATLAND_COMPILED(std::optional<Manifold> exactContact(Circle, Circle, float));

/// `depth`, with its sign made to agree with `touching()` if it is within `errorBound` of 0. This keeps collide in
/// agreement with overlaps.
template <class Touching>
FLATLAND_INLINE float depthWithExactSign(float depth, float errorBound, Touching touching) {
    if (std::abs(depth) > errorBound) [[likely]]
        return depth;
    return touching() ? maxOf(depth, 0.0F) : minOf(depth, -FLT_MIN);
}
template <class A, class B>
FLATLAND_INLINE float depthWithExactSign(const A& a, const B& b, float depth, float errorBound) {
    return depthWithExactSign(depth, errorBound, [&]() FLATLAND_INLINE_LAMBDA { return touchesOutOfLine(a, b); });
}

/// A polygon against a polygon or a capsule. The steps are those at the head of this file.
template <AnyPolygon A, OneOf<Polygon4, Polygon8, Capsule> B>
FLATLAND_INLINE std::optional<Manifold> contact(A a, const B& b, float margin) {
    if (!suitsLanes(a) || !suitsLanes(b)) [[unlikely]]
        return exactContact(a, b, margin);
    const Vec2 origin = originNear(a);
    const auto lanesA = lanesOf(a, origin);
    const auto lanesB = lanesOf(b, origin);
    const RadiusSum radii(lanesA.radius + lanesB.radius, lanesA.span + lanesB.span);
    const Float4 limit = radii.maybe(margin);

    // Step 1: the SAT. Two polygons can often stop at A's edges, before any square root is needed.
    const EdgeLengths lengthsA(lanesA.edge);
    const auto scaledA = scaledGaps(lanesA, lanesB);
    if constexpr (AnyPolygon<B>)
        if ((scaledA > limit * lanesA.span).any()) return std::nullopt;
    const EdgeLengths lengthsB(lanesB.edge);
    const FaceGaps facesA(lengthsA, scaledA);
    const FaceGaps facesB(lengthsB, scaledGaps(lanesB, lanesA));
    if ((maxOf(greaterHalf(facesA.gap), greaterHalf(facesB.gap)) > limit).any()) return std::nullopt;

    // Step 2: the reference edge and the incident edge.
    const BestFace best(lanesA, facesA, lanesB, facesB);

    // Step 3: clip.
    const float slack = slackWithin(radii.span + std::abs(best.gap));
    const Clip clip({origin, best.normal, lanesA.radius, lanesB.radius, slack}, best.ofA, best.ofB);
    if (clip.reaches(radii.length - best.gap)) {
        const float depth = depthWithExactSign(clip.faceDepth(), radii.errorBound, [&]() FLATLAND_INLINE_LAMBDA {
            if constexpr (AnyPolygon<B>)
                if (radii.length == 0)
                    return exactCloseCall(a, (facesA.gap >= -radii.errorBound).bits(), b,
                                          (facesB.gap >= -radii.errorBound).bits());
            return touchesOutOfLine(a, b);
        });
        if (!(depth >= -margin)) return std::nullopt;
        return clip.manifold(depth, 0 - margin);
    }

    // Step 4: corner against corner.
    const NearestEnds ends(best.ofA, best.ofB);
    const float apart = sqrtOf((ends.onB - ends.onA).lengthSq());
    const Vec2 normal = (ends.onB - ends.onA) / apart;
    if (!(apart > radii.errorBound && endsAt(lanesA, ends.onA, normal, slack) &&
          endsAt(lanesB, ends.onB, -normal, slack)))
        return exactContact(a, b, margin);
    const float depth = depthWithExactSign(a, b, radii.length - apart, radii.errorBound);
    if (!(depth >= -margin)) return std::nullopt;
    // Flat faces that are flush pass through here as they shift, and keep their name.
    const std::uint32_t feature =
        clip.isFlat() ? clip.deeperFeature() : featureOf(cornerPart(ends.cornerA), cornerPart(ends.cornerB));
    return singleContact(normal, depth, origin + (ends.onB + normal * (depth * 0.5F - lanesB.radius)), feature);
}

/// One contact, from the point of B's core that is nearest or deepest.
FLATLAND_INLINE std::optional<Manifold> contactAt(Vec2 coreB, float radiusB, Vec2 normal, float depth, float margin,
                                                  std::uint32_t feature) {
    if (!(depth >= -margin)) return std::nullopt;
    return singleContact(normal, depth, coreB + normal * (depth * 0.5F - radiusB), feature);
}

FLATLAND_INLINE std::optional<Manifold> contact(const Circle& a, const Circle& b, float margin) {
    const Float4 offset = Float4::pairOf(b.center) - Float4::pairOf(a.center);
    const Float4 lengthSq = sumsOfPairs(offset * offset);
    const float apartSq = lengthSq.lane<0>(), radii = a.radius + b.radius;
    const bool inside = apartSq < radii * radii;
    if (!inside && isSurelyMore(apartSq, (radii + margin) * (radii + margin))) return std::nullopt;
    if (!(apartSq > shortestLaneEdgeSq)) [[unlikely]]
        return exactContact(a, b, margin);
    const Float4 apart = sqrtOf(lengthSq), normal = offset / apart;
    float depth = radii - apart.lane<0>();
    if (!inside) [[unlikely]] {
        depth = depthWithExactSign(a, b, depth, errorBoundFor(radii));
        if (!(depth >= -margin)) return std::nullopt;
    }
    return singleContact(normal.lowPair(), depth,
                         (Float4::pairOf(b.center) + normal * (depth * 0.5F - b.radius)).lowPair(), 0);
}

/// The shortest vector from an edge to a point, as a unit vector and a length.
struct EdgeToPoint {
    Vec2 normal;
    float length;       // negative if the point is behind the edge, beside it
    unsigned pastEnds;  // 1 if the edge's start is nearest, 2 if its end is, else 0

    /// `fromEnds` leads from the edge's start to the point, and then from its end.
    FLATLAND_INLINE EdgeToPoint(Float4 fromEnds, Vec2 edge) {
        // The lanes hold the three candidates: along the edge's normal, from its start, and from its end.
        const Points4 way =
            unzipped(shuffled<0, 1, 0, 1>(Float4(edge.y, 0 - edge.x, 0, 0), fromEnds), fromEnds.permuted<2, 3, 2, 3>());
        const Float4 size = sqrtOf(way.lengthSq());
        const Points4 unit{way.x / size, way.y / size};
        const Float4 along = dot(way, Points4(edge));
        pastEnds = (flipSign(along, Float4(1, 1, -1, 1)) < 0.0F).bits() >> 1U & 3U;
        normal = stored(unit)[pastEnds];
        length = select(Float4(1, 0, 0, 0) > 0.0F, dot(unit, spread<1>(way)), size).stored()[pastEnds];
    }

    /// The part of the edge's shape that is nearest, for a feature.
    FLATLAND_INLINE std::uint32_t part(std::uint32_t from, std::uint32_t to) const {
        return chosen(pastEnds == 2, cornerPart(to), edgePart(from) - pastEnds);  // an edge less 1 is its start
    }
};

/// The spine is taken as the edge that has the circle's centre on its outer side.
inline std::optional<Manifold> contact(const Capsule& capsule, const Circle& circle, float margin) {
    const std::array<Vec2, 2> ends{capsule.a, capsule.b};
    const std::uint32_t from = cross(capsule.b - capsule.a, circle.center - capsule.a) > 0 ? 1 : 0, to = 1 - from;
    const Vec2 spine = ends[to] - ends[from];
    const RadiusSum radii(capsule.radius + circle.radius, manhattan(spine));
    const EdgeToPoint way(Float4(circle.center, circle.center) - Float4(ends[from], ends[to]), spine);
    if (!suitsLanes(capsule) || !(way.length > radii.errorBound)) [[unlikely]]
        return exactContact(capsule, circle, margin);
    const float depth = depthWithExactSign(capsule, circle, radii.length - way.length, radii.errorBound);
    return contactAt(circle.center, circle.radius, way.normal, depth, margin, featureOf(way.part(from, to), 0));
}

/// The lane of the edge that a point inside the polygon is least far behind.
template <class Floats>
FLATLAND_INLINE unsigned shallowestEdge(const PointsToEdges<Floats>& edges, unsigned count) {
    const Floats depthSq = edges.side * absOf(edges.side) / edges.lengthSq;  // with the sign kept
    return firstLaneOf(depthSq <= leastLane(depthSq), count);
}

/// The edge or the corner of a polygon whose Voronoi region holds a point. A corner has the lane of the edge that
/// starts there. A point inside gets the edge that it is least far behind.
struct VoronoiRegion {
    unsigned lane;
    unsigned isCorner;  // 1 or 0

    /// `outside` has the edges that the point is in front of.
    template <class Floats>
    FLATLAND_INLINE VoronoiRegion(const PointsToEdges<Floats>& edges, unsigned outside, unsigned count) {
        const unsigned before = negativeLanes(edges.pastEnds), past = (edges.pastEnds > 0.0F).bits();
        const unsigned corners = before & nextLanes(past, count), regions = corners | (outside & ~(before | past));
        lane = regions != 0 ? firstLane(regions) : shallowestEdge(edges, count);
        isCorner = laneBit(corners, lane);
    }

    FLATLAND_INLINE Mask4 cornerMask() const { return Float4(static_cast<float>(static_cast<int>(isCorner))) > 0.0F; }
    FLATLAND_INLINE std::uint32_t part() const { return edgePart(lane) - isCorner; }  // an edge less 1 is its start
};

/// The Voronoi region of the circle's centre gives the normal. One branch takes every miss, corners included.
template <AnyPolygon P>
FLATLAND_INLINE std::optional<Manifold> contact(P polygon, const Circle& circle, float margin) {
    if (!polygon.suitsLanes()) [[unlikely]]
        return exactContact(polygon, circle, margin);
    const auto pair = pairOf(polygon, circle);
    const RadiusSum& radii = pair.radii;
    const unsigned outside = negativeLanes(pair.edges.side);
    if ((pair.anyWithin(radii.maybe(margin)) | ifNoLane(outside)) == 0) return std::nullopt;

    const VoronoiRegion region(pair.edges, outside, polygon.count());
    const Vec2 edge = ConvexAccess::edge(*polygon.local, region.lane), outward{edge.y, 0 - edge.x};
    const Vec2 start = ConvexAccess::corner(*polygon.local, region.lane), center = polygon.fromWorld(circle.center);
    const Float4 offset = Float4(center, center) - Float4(start.x, start.y, start.x, start.y);
    const Float4 way = select(region.cornerMask(), offset, Float4(outward.x, outward.y, outward.x, outward.y));
    // Close to a corner, rounding at the far end of the edge before it may have put the centre in the wrong region.
    const Vec2 edgeBefore = ConvexAccess::edge(*polygon.local, laneBefore(region.lane, polygon.count()));
    if (!(dot(edgeBefore, way.lowPair()) > radii.span * leastLaneOffset)) [[unlikely]]
        return exactContact(polygon, circle, margin);

    const Float4 size = sqrtOf(sumsOfPairs(way * way)), normal = way / size;
    const Float4 apart = select(region.cornerMask(), size, sumsOfPairs(normal * offset));
    float depth = radii.length - apart.lane<0>();
    if (!(depth > radii.errorBound)) [[unlikely]] {
        depth = depthWithExactSign(depth, radii.errorBound, [&]() FLATLAND_INLINE_LAMBDA {
            const bool onFace = region.isCorner == 0 && radii.length > 2 * radii.errorBound;
            return onFace ? exactCloseCall(polygon, circle, 1U << region.lane) : touchesOutOfLine(polygon, circle);
        });
        if (!(depth >= -margin)) return std::nullopt;
    }
    const Float4 point = Float4::pairOf(circle.center) + normal * (depth * 0.5F - circle.radius);
    return singleContact(normal.lowPair(), depth, point.lowPair(), featureOf(region.part(), 0));
}

/// Two spines that lie side by side may touch along a stretch.
FLATLAND_NOINLINE std::optional<Manifold> contactSideBySide(const Capsule& a, const Capsule& b, Vec2 normal,
                                                            float depth, float slack, float margin) {
    const Clip clip({a.a, normal, a.radius, b.radius, slack, nearlyParallelSine}, SpineLanes(a, a.a).faceToward(normal),
                    SpineLanes(b, a.a).faceToward(-normal));
    return clip.reaches(depth) ? clip.manifold(depth, 0 - margin) : exactContact(a, b, margin);
}

/// The four candidate normals of two capsules: the direction to each end from the other spine, in SpinePair's lanes.
/// Where the spines cross, the least penetration takes one end back over the other spine, so the directions reverse.
struct SpineNormals {
    Mask4 pastEnd, atCorner;  // the other spine's nearest point is its second end; is either end
    Float4 flip;              // negative if the spines cross
    Points4 unit;
    Float4 apart;  // between the cores, along `unit`

    FLATLAND_INLINE explicit SpineNormals(const SpinePair& pair) {
        const Float4 along = dot(pair.edge, pair.offset), side = pair.ends.side;
        pastEnd = along > pair.ends.lengthSq;
        atCorner = pastEnd | (along < 0.0F);
        const Points4 perpendicular{flipSign(-pair.edge.y, side), flipSign(pair.edge.x, side)};
        const Points4 way = select(atCorner, pair.offset - keep(pastEnd, pair.edge), perpendicular);
        const Float4 size = sqrtOf(way.lengthSq());
        flip = greatestLane(keep(pair.straddles(), Float4(-1.0F)));
        unit = {flipSign(way.x, flip) / size, flipSign(way.y, flip) / size};
        apart = select(atCorner, flipSign(size, flip), dot(unit, pair.offset));
    }

    /// A normal is right if the end's own spine leads away along it, and the distance is enough to give a direction.
    FLATLAND_INLINE Mask4 proved(const SpinePair& pair, float slack) const {
        const Float4 ownSpineLeads = flipSign(dot(unit, permuted<2, 2, 0, 0>(pair.edge)), Float4(1, -1, 1, -1));
        return (ownSpineLeads >= -slack) & (absOf(apart) > pair.radii.errorBound) & (keep(atCorner, flip) >= 0.0F);
    }

    /// Names the end in `lane`, and the part of the other spine that is nearest to it.
    FLATLAND_INLINE std::uint32_t feature(const SpinePair& pair, unsigned lane) const {
        const std::uint32_t edge = edgePart(laneBit((flipSign(pair.ends.side, flip) > 0.0F).bits(), lane));
        const std::uint32_t corner = cornerPart(laneBit(pastEnd.bits(), lane));
        const std::uint32_t spineFirst =
            featureOf(chosen(hasLane(atCorner.bits(), lane), corner, edge), cornerPart(lane % 2));
        return chosen(lane < 2, spineFirst, reversedFeature(spineFirst));
    }
};

/// The end that is nearest to the other spine gives the normal. Nearly parallel spines are then clipped.
FLATLAND_INLINE std::optional<Manifold> contact(const Capsule& a, const Capsule& b, float margin) {
    const SpinePair pair(a, b);
    if (!pair.suitsLanes()) [[unlikely]]
        return exactContact(a, b, margin);
    const RadiusSum& radii = pair.radii;
    if ((pair.roughlyWithin(radii.length + margin).ifAny() | pair.straddles().ifAll()) == 0) return std::nullopt;

    const SpineNormals normals(pair);
    const Float4 apartSq = pair.ends.distanceSq();
    const unsigned lane = firstLaneOf(apartSq <= leastLane(apartSq), 4);
    const float slack = slackWithin(radii.span);
    if (!hasLane(normals.proved(pair, slack).bits(), lane)) [[unlikely]]
        return exactContact(a, b, margin);

    const float depth = depthWithExactSign(a, b, radii.length - normals.apart.stored()[lane], radii.errorBound);
    if (!(depth >= -margin)) return std::nullopt;
    const Vec2 normal = stored(normals.unit * Float4(1, 1, -1, -1) + Vec2{0, 0})[lane];
    if (pair.nearlyParallel()) [[unlikely]]
        return contactSideBySide(a, b, normal, depth, slack, margin);

    const Float4 spineRadius(a.radius, a.radius, b.radius, b.radius), endRadius(b.radius, b.radius, a.radius, a.radius);
    const Float4 toMidway = (spineRadius - normals.apart - endRadius) * 0.5F;
    return singleContact(normal, depth, stored(pair.end + normals.unit * toMidway)[lane], normals.feature(pair, lane));
}

}  // namespace flatland::detail
