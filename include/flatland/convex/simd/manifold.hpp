// The manifold of two convex forms, in float. A kernel proposes a normal, proves it, and otherwise goes the careful
// way.
#pragma once

#include "../../math/tolerance.hpp"
#include "../clip.hpp"
#include "../exact/manifold.hpp"
#include "../exact/separation.hpp"
#include "../forms.hpp"
#include "../lanes.hpp"
#include "../results.hpp"
#include "corner_to_edge.hpp"
#include "overlap.hpp"
#include "sat.hpp"

#include <optional>

namespace flatland::detail {

template <class A, class B>
FLATLAND_NOINLINE bool touchesOutOfLine(A a, B b) {
    return touches(a, b);
}

template <class A, class B>
FLATLAND_NOINLINE std::optional<Manifold> exactContact(A a, B b, float margin) {
    const bool touching = touchesOutOfLine(a, b);
    if (!touching && !(margin > 0)) return std::nullopt;
    const ConvexProxy coreA = a, coreB = b;
    return collideExactly(coreA, coreB, separationOf(coreA, coreB), touching, margin);
}

/// `depth`, with its sign made to agree with `touching()` if it is within `doubt` of 0.
template <class Touching>
FLATLAND_INLINE float depthWithExactSign(float depth, float errorBound, Touching touching) {
    if (std::abs(depth) > errorBound) [[likely]]
        return depth;
    return touching() ? maxOf(depth, 0.0F) : minOf(depth, -FLT_MIN);
}
template <class A, class B>
FLATLAND_INLINE float depthWithExactSign(const A& a, const B& b, float depth, float errorBound) {
    return depthWithExactSign(depth, errorBound, [&] { return touchesOutOfLine(a, b); });
}

/// One contact, from the point of B's core that is nearest or deepest.
FLATLAND_INLINE std::optional<Manifold> contactAt(Vec2 coreB, float radiusB, Vec2 normal, float depth, float margin,
                                                  std::uint32_t feature) {
    if (!(depth >= -margin)) return std::nullopt;
    return singleContact(normal, depth, coreB + normal * (depth * 0.5F - radiusB), feature);
}

FLATLAND_INLINE std::optional<Manifold> contact(const Circle& a, const Circle& b, float margin) {
    const Float4 offset = Float4::pairOf(b.center) - Float4::pairOf(a.center);
    const float apartSq = lengthSqOfPair(offset), radii = a.radius + b.radius;
    const bool inside = apartSq < radii * radii;
    if (!inside && isSurelyMore(apartSq, (radii + margin) * (radii + margin))) return std::nullopt;
    if (!(apartSq > shortestLaneEdgeSq)) [[unlikely]]
        return exactContact(a, b, margin);
    const Float4 apart = sqrtOf(Float4(apartSq)), normal = offset / apart;
    float depth = radii - apart.lane<0>();
    if (!inside) [[unlikely]] {
        depth = depthWithExactSign(a, b, depth, errorBoundFor(radii));
        if (!(depth >= -margin)) return std::nullopt;
    }
    return singleContact(normal.lowPair(), depth,
                         (Float4::pairOf(b.center) + normal * (depth * 0.5F - b.radius)).lowPair(), 0);
}

/// The shortest way from an edge to a point, as a unit vector and a length.
struct EdgeToPoint {
    Vec2 normal;
    float length;       // negative if the point is behind the edge, beside it
    unsigned pastEnds;  // 1 if the edge's start is nearest, 2 if its end is, else 0

    /// `fromEnds` leads from the edge's start to the point, and then from its end.
    FLATLAND_INLINE EdgeToPoint(Float4 fromEnds, Vec2 edge) {
        // The lanes hold the three ways that it can be: square to the edge, from its start, from its end.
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
        return chosen(pastEnds == 2, 2 * to, 2 * from + 1 - pastEnds);
    }
};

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

template <AnyPolygon P>
FLATLAND_INLINE std::optional<Manifold> contact(P polygon, const Circle& circle, float margin) {
    using Floats = typename P::Floats;
    if (!polygon.suitsLanes()) [[unlikely]]
        return exactContact(polygon, circle, margin);
    const auto lanes = lanesOf(polygon, circle.center);
    const RadiusSum radii(circle.radius + polygon.radius(), polygon.span());
    const float limit = radii.maybe(margin);
    // Heights above the faces, as squares that keep their signs.
    const Floats side = cross(lanes.edge, lanes.corner);
    const Floats heightSq = side * absOf(side) * (Floats(1.0F) / lanes.edge.lengthSq());
    if ((greaterHalf(heightSq) > limit * limit).any()) return std::nullopt;

    // The nearest point is on the face that the centre is highest above.
    const unsigned from = firstLaneOf(heightSq >= greatestLane(heightSq), polygon.count());
    const unsigned to = laneAfter(from, polygon.count());
    const Vec2 start = ConvexAccess::corner(*polygon.local, from),
               end = ConvexAccess::corner(*polygon.local, (from + 1) % lanesPerShape);
    const EdgeToPoint way(Float4(lanes.origin, lanes.origin) - Float4(start.x, start.y, end.x, end.y),
                          ConvexAccess::edge(*polygon.local, from));
    const float slack = slackWithin(radii.span + limit);
    if (!(dot(lanes.corner, Points<Floats>(way.normal)) <= slack - way.length).all()) [[unlikely]]
        return exactContact(polygon, circle, margin);
    const float depth = depthWithExactSign(radii.length - way.length, radii.errorBound, [&] {
        const bool onFace = way.pastEnds == 0 && radii.length > 2 * radii.errorBound;
        return onFace ? exactCloseCall(polygon, circle, 1U << from) : touchesOutOfLine(polygon, circle);
    });
    return contactAt(circle.center, circle.radius, way.normal, depth, margin, featureOf(way.part(from, to), 0));
}

/// Two spines that lie side by side may touch along a stretch.
FLATLAND_NOINLINE std::optional<Manifold> contactSideBySide(const Capsule& a, const Capsule& b, Vec2 normal,
                                                            float depth, float slack, float margin) {
    const Clip clip({a.a, normal, a.radius, b.radius, slack}, SpineLanes(a, a.a).faceToward(normal, 0.0F),
                    SpineLanes(b, a.a).faceToward(-normal, 0.0F));
    return clip.reaches(depth) ? clip.manifold(depth, 0 - margin) : exactContact(a, b, margin);
}

FLATLAND_INLINE std::optional<Manifold> contact(const Capsule& a, const Capsule& b, float margin) {
    const SpinePair pair(a, b);
    if (!pair.suitsLanes()) [[unlikely]]
        return exactContact(a, b, margin);
    const PointsToEdges<Float4>& ends = pair.ends;
    const RadiusSum& radii = pair.radii;
    if ((pair.roughlyWithin(radii.length + margin).ifAny() | pair.straddles().ifAll()) == 0) return std::nullopt;

    // For each end, the shortest way to it from the other spine. Where the spines cross, the shortest way out takes one
    // end back over the other spine's line, which is the same way reversed.
    const Float4 along = dot(pair.edge, pair.offset);
    const Mask4 pastEnd = along > ends.lengthSq, atCorner = pastEnd | (along < 0.0F);
    const Points4 square{flipSign(-pair.edge.y, ends.side), flipSign(pair.edge.x, ends.side)};
    const Points4 way = select(atCorner, pair.offset - keep(pastEnd, pair.edge), square);
    const Float4 size = sqrtOf(way.lengthSq()), flip = greatestLane(keep(pair.straddles(), Float4(-1.0F)));
    const Points4 unit{flipSign(way.x, flip) / size, flipSign(way.y, flip) / size};
    const Float4 apart = select(atCorner, flipSign(size, flip), dot(unit, pair.offset));
    const Float4 apartSq = ends.distanceSq();
    const unsigned lane = firstLaneOf(apartSq <= leastLane(apartSq), 4);

    // It is right if the end's own spine leads away, and the way is long enough to have a direction.
    const Float4 ownSpineLeads = flipSign(dot(unit, permuted<2, 2, 0, 0>(pair.edge)), Float4(1, -1, 1, -1));
    const float slack = slackWithin(radii.span);
    const Mask4 proved = (ownSpineLeads >= -slack) & (absOf(apart) > radii.errorBound) & (keep(atCorner, flip) >= 0.0F);
    if ((proved.bits() >> lane & 1U) == 0) [[unlikely]]
        return exactContact(a, b, margin);

    const float depth = depthWithExactSign(a, b, radii.length - apart.stored()[lane], radii.errorBound);
    if (!(depth >= -margin)) return std::nullopt;
    const Vec2 normal = stored(unit * Float4(1, 1, -1, -1) + Vec2{0, 0})[lane];

    const Float4 turn = ends.side - ends.side.permuted<1, 0, 3, 2>();
    const Float4 lengths = ends.lengthSq * ends.lengthSq.permuted<2, 3, 0, 1>();
    if ((turn * turn < lengths * (nearlyParallelSine * nearlyParallelSine)).any()) [[unlikely]]
        return contactSideBySide(a, b, normal, depth, slack, margin);

    const Float4 toMidway =
        (Float4(a.radius, a.radius, b.radius, b.radius) - apart - Float4(b.radius, b.radius, a.radius, a.radius)) *
        0.5F;
    const std::uint32_t ofEdge = 2 * ((flipSign(ends.side, flip) > 0.0F).bits() >> lane & 1U) + 1;
    const std::uint32_t ofSpine =
        chosen((atCorner.bits() >> lane & 1U) != 0, 2 * (pastEnd.bits() >> lane & 1U), ofEdge);
    const std::uint32_t feature = featureOf(ofSpine, 2 * (lane & 1U));
    return singleContact(normal, depth, stored(pair.end + unit * toMidway)[lane],
                         chosen(lane < 2, feature, reversedFeature(feature)));
}

/// A hull against a hull or a capsule: the separating axis test, then the best face's contacts. Where the cores are
/// apart and that face falls short of the other shape, two corners are nearest.
template <AnyPolygon A, OneOf<Polygon4, Polygon8, Capsule> B>
FLATLAND_INLINE std::optional<Manifold> contact(A a, const B& b, float margin) {
    if (!suitsLanes(a) || !suitsLanes(b)) [[unlikely]]
        return exactContact(a, b, margin);
    const Vec2 origin = originNear(a);
    const auto lanesA = lanesOf(a, origin);
    const auto lanesB = lanesOf(b, origin);
    const RadiusSum radii(lanesA.radius + lanesB.radius, lanesA.span + lanesB.span);
    const Float4 limit = radii.maybe(margin);

    const EdgeLengths lengthsA(lanesA.edge);
    const auto scaledA = scaledGaps(lanesA, lanesB);
    if constexpr (AnyPolygon<B>)
        if ((scaledA > limit * lanesA.span).any()) return std::nullopt;
    const EdgeLengths lengthsB(lanesB.edge);
    const FaceGaps facesA(lengthsA, scaledA);
    const FaceGaps facesB(lengthsB, scaledGaps(lanesB, lanesA));
    if ((maxOf(greaterHalf(facesA.gap), greaterHalf(facesB.gap)) > limit).any()) return std::nullopt;

    const BestFace best(lanesA, facesA, lanesB, facesB);
    const float slack = slackWithin(radii.span + std::abs(best.gap));
    const Clip clip({origin, best.normal, lanesA.radius, lanesB.radius, slack}, best.ofA, best.ofB);
    if (clip.reaches(radii.length - best.gap)) {
        const float depth = depthWithExactSign(clip.faceDepth(), radii.errorBound, [&] {
            if constexpr (AnyPolygon<B>)
                if (radii.length == 0)
                    return exactCloseCall(a, (facesA.gap >= -radii.errorBound).bits(), b,
                                          (facesB.gap >= -radii.errorBound).bits());
            return touchesOutOfLine(a, b);
        });
        if (!(depth >= -margin)) return std::nullopt;
        return clip.manifold(depth, 0 - margin);
    }

    const NearestEnds ends(best.ofA, best.ofB);
    const float apart = sqrtOf((ends.onB - ends.onA).lengthSq());
    const Vec2 normal = (ends.onB - ends.onA) / apart;
    if (!(apart > radii.errorBound && endsAt(lanesA, ends.onA, normal, slack) &&
          endsAt(lanesB, ends.onB, -normal, slack)))
        return exactContact(a, b, margin);
    const float depth = depthWithExactSign(a, b, radii.length - apart, radii.errorBound);
    if (!(depth >= -margin)) return std::nullopt;
    return singleContact(normal, depth, origin + (ends.onB + normal * (depth * 0.5F - lanesB.radius)),
                         featureOf(2 * ends.cornerA, 2 * ends.cornerB));
}

}  // namespace flatland::detail
