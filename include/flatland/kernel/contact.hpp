// The manifold of two convex forms, in float. A kernel proposes a normal, proves it, and otherwise goes the careful
// way.
#pragma once

#include "touch.hpp"

namespace flatland::detail {

template <class A, class B>
FLATLAND_NOINLINE std::optional<Manifold> contactAsCores(const A& a, const B& b, float margin) {
    const bool touching = touches(a, b);
    if (!touching && !(margin > 0)) return std::nullopt;
    const Core coreA = a, coreB = b;
    return collideCarefully(coreA, coreB, separationOf(coreA, coreB), touching, margin);
}

template <class A, class B>
FLATLAND_NOINLINE float depthOfCloseCall(const A& a, const B& b, float depth) {
    return touches(a, b) ? maxOf(depth, 0.0F) : minOf(depth, -FLT_MIN);
}

/// `depth`, with its sign made to agree with `touches` if it is within `doubt` of 0.
template <class A, class B>
FLATLAND_INLINE float settledDepth(const A& a, const B& b, float depth, float doubt) {
    if (std::abs(depth) > doubt) [[likely]]
        return depth;
    return depthOfCloseCall(a, b, depth);
}

/// One contact, from the point of B's core that is nearest or deepest.
FLATLAND_INLINE std::optional<Manifold> contactAt(Vec2 coreB, float radiusB, Vec2 normal, float depth, float margin,
                                                  std::uint32_t feature) {
    if (!(depth >= -margin)) return std::nullopt;
    return singleContact(normal, depth, coreB + normal * (depth * 0.5F - radiusB), feature);
}

FLATLAND_INLINE std::optional<Manifold> contact(const Circle& a, const Circle& b, float margin) {
    const CirclePair pair(a, b);
    if (pair.isBeyond(pair.reach + margin)) return std::nullopt;
    if (!(pair.distanceSq > shortestLaneEdge * shortestLaneEdge)) [[unlikely]]
        return contactAsCores(a, b, margin);
    const float apart = sqrtOf(pair.distanceSq);
    const float depth = settledDepth(a, b, pair.reach - apart, doubtWithin(pair.reach));
    return contactAt(b.center, b.radius, pair.offset / apart, depth, margin, 0);
}

/// The shortest way from an edge to a point, as a unit vector and a length.
struct WayToPoint {
    Vec2 normal;
    float length;       // negative if the point is behind the edge, beside it
    unsigned pastEnds;  // 1 if the edge's start is nearest, 2 if its end is, else 0

    /// `fromStart` and `fromEnd` lead from the edge's ends to the point.
    FLATLAND_INLINE WayToPoint(Vec2 fromStart, Vec2 fromEnd, Vec2 edge) {
        // The lanes hold the three ways that it can be: square to the edge, from its start, from its end.
        const Float4 x(edge.y, fromStart.x, fromEnd.x, 1), y(0 - edge.x, fromStart.y, fromEnd.y, 0);
        const Float4 size = sqrtOf(x * x + y * y);
        const Points4 unit{x / size, y / size};
        pastEnds = unsigned{flatland::dot(fromStart, edge) < 0} + 2 * unsigned{flatland::dot(fromEnd, edge) > 0};
        normal = stored(unit)[pastEnds];
        const Float4 square = unit.x * fromStart.x + unit.y * fromStart.y;
        length =
            shuffled<0, 2, 1, 2>(shuffled<0, 0, 1, 1>(square, size), size.permuted<0, 2, 2, 2>()).stored()[pastEnds];
    }

    /// The part of the edge's shape that is nearest, for a feature.
    FLATLAND_INLINE std::uint32_t part(std::uint32_t from, std::uint32_t to) const {
        return std::array<std::uint32_t, 4>{2 * from + 1, 2 * from, 2 * to, 0}[pastEnds];
    }
};

inline std::optional<Manifold> contact(const Capsule& capsule, const Circle& circle, float margin) {
    const Vec2 fromA = circle.center - capsule.a, fromB = circle.center - capsule.b, spine = capsule.b - capsule.a;
    const float reach = capsule.radius + circle.radius;
    const float doubt = doubtWithin(manhattan(fromA) + manhattan(spine) + reach);
    const bool onLeft = cross(spine, fromA) > 0;
    const WayToPoint way = onLeft ? WayToPoint(fromB, fromA, -spine) : WayToPoint(fromA, fromB, spine);
    if (!suitsLanes(capsule) || !(way.length > doubt)) return contactAsCores(capsule, circle, margin);
    return contactAt(circle.center, circle.radius, way.normal, settledDepth(capsule, circle, reach - way.length, doubt),
                     margin, featureOf(onLeft ? way.part(1, 0) : way.part(0, 1), 0));
}

FLATLAND_INLINE std::optional<Manifold> contact(Hull hull, const Circle& circle, float margin) {
    if (!hull.suitsLanes()) [[unlikely]]
        return contactAsCores(hull, circle, margin);
    const HullLanes lanes(hull, circle.center);
    const float reach = lanes.radius + circle.radius, span = lanes.span + circle.radius, doubt = doubtWithin(span);
    const Float8 height = cross(lanes.edge, lanes.corner) / sqrtOf(lanes.edge.lengthSq());
    if ((height > reach + margin + doubt).any()) return std::nullopt;

    // The nearest point is on the face that the centre is highest above.
    const unsigned from = firstLane((height >= greatestLane(height)).bits() | 1U << (lanes.count - 1));
    const unsigned to = from + 1 == lanes.count ? 0 : from + 1;
    const Vec2 start = ConvexAccess::corner(*hull.polygon, from), end = ConvexAccess::corner(*hull.polygon, to);
    const Vec2 center = circle.center - hull.anchor;
    const WayToPoint way(center - start, center - end, end - start);
    if (!endsAt(lanes, way.normal * -way.length, way.normal, slackWithin(span))) [[unlikely]]
        return contactAsCores(hull, circle, margin);
    return contactAt(circle.center, circle.radius, way.normal, settledDepth(hull, circle, reach - way.length, doubt),
                     margin, featureOf(way.part(from, to), 0));
}

/// Two spines that lie side by side may touch along a stretch.
FLATLAND_NOINLINE void addSecondContact(Manifold& manifold, const Capsule& a, const Capsule& b, float slack,
                                        float margin) {
    const auto faceOf = [&a](const Capsule& spine, Vec2 toward) {
        const Vec2 first = spine.a - a.a, second = spine.b - a.a;
        return cross(toward, second - first) > 0 ? Face{first, second, 0, 1} : Face{second, first, 1, 0};
    };
    const Clip clip({a.a, manifold.normal, a.radius, b.radius, slack}, faceOf(a, manifold.normal),
                    faceOf(b, -manifold.normal));
    if (clip.reaches(manifold.depth)) manifold = clip.manifold(manifold.depth, 0 - margin);
}

inline std::optional<Manifold> contact(const Capsule& a, const Capsule& b, float margin) {
    const SpinePair pair(a, b);
    const PointsToEdges<Float4> ends(pair.offset, pair.edge);
    if (!(ends.lengthSq > shortestLaneEdge * shortestLaneEdge).all()) [[unlikely]]
        return contactAsCores(a, b, margin);
    const float reach = a.radius + b.radius, doubt = doubtWithin(pair.span);
    const bool crosses = SpinePair::straddles(ends.side).all();
    if (!eitherOf(ends.within(ReachBand(reach + margin, doubt).maybeSq).any(), crosses)) return std::nullopt;

    // For each end, the shortest way to it from the other spine. Where the spines cross, the shortest way out takes one
    // end back over the other spine's line.
    const Float4 along = dot(pair.edge, pair.offset);
    const Float4 flip = 1 - 2 * static_cast<float>(crosses);
    const Mask4 beforeStart = along<0.0F, pastEnd = along> ends.lengthSq;
    const Mask4 atCorner = (beforeStart | pastEnd) & (flip > 0.0F);
    const Points4 way{select(atCorner, pair.offset.x - keep(pastEnd, pair.edge.x), flipSign(-pair.edge.y, ends.side)),
                      select(atCorner, pair.offset.y - keep(pastEnd, pair.edge.y), flipSign(pair.edge.x, ends.side))};
    const Float4 size = sqrtOf(way.lengthSq());
    const Points4 unit{way.x / size, way.y / size};
    const Float4 apart = select(atCorner, size, dot(unit, pair.offset));
    const unsigned lane = firstLane((apart <= leastLane(apart)).bits() | 8U);

    // It is right if the end's own spine leads away, and the way is long enough to have a direction.
    const Float4 outward = flip * Float4(1, -1, 1, -1), slack = slackWithin(pair.span);
    const Points4 ownSpine{pair.edge.x.permuted<2, 2, 0, 0>(), pair.edge.y.permuted<2, 2, 0, 0>()};
    const Mask4 proved = (dot(unit, ownSpine) * outward >= -slack) & (apart > doubt) &
                         ((flip > 0.0F) | ((along >= 0.0F) & (along <= ends.lengthSq))) &
                         ((flip > 0.0F) | (absOf(ends.side) > doubt * pair.span));
    if ((proved.bits() >> lane & 1U) == 0) [[unlikely]]
        return contactAsCores(a, b, margin);

    const float depth = settledDepth(a, b, (Float4(reach) - apart * flip).stored()[lane], doubt);
    if (!(depth >= -margin)) return std::nullopt;
    const Points4 towardEnd = unit * flip;
    const Float4 endsOfA(a.a, a.b), endsOfB(b.a, b.b);
    const Points4 end{shuffled<0, 2, 0, 2>(endsOfB, endsOfA), shuffled<1, 3, 1, 3>(endsOfB, endsOfA)};
    const Points4 point = end + towardEnd * (Float4(depth * 0.5F) - Float4(b.radius, b.radius, a.radius, a.radius));

    const unsigned corner = atCorner.bits() >> lane & 1U, onLeft = (ends.side * flip > 0.0F).bits() >> lane & 1U;
    const std::uint32_t spinePart = corner != 0 ? 2 * (pastEnd.bits() >> lane & 1U) : 2 * onLeft + 1;
    const std::uint32_t feature = std::rotl(featureOf(spinePart, 2 * (lane & 1U)), static_cast<int>(8 * (lane & 2U)));
    std::optional<Manifold> manifold =
        singleContact(stored(towardEnd * Float4(1, 1, -1, -1) + Vec2{0, 0})[lane], depth, stored(point)[lane], feature);

    constexpr float nearlyParallel = 1.0F / 32;  // the sine of the angle up to which a second contact is looked for
    const float turn = ends.side.lane<1>() - ends.side.lane<0>();
    if (turn * turn < nearlyParallel * nearlyParallel * ends.lengthSq.lane<0>() * ends.lengthSq.lane<2>()) [[unlikely]]
        addSecondContact(*manifold, a, b, slack.lane<0>(), margin);
    return manifold;
}

/// A hull against a hull or a capsule: the separating axis test, then the best face's contacts. Where the cores are
/// apart and that face falls short of the other shape, two corners are nearest.
template <OneOf<Hull, Capsule> B>
std::optional<Manifold> contact(Hull a, const B& b, float margin) {
    if (!bothOf(suitsLanes(a), suitsLanes(b))) [[unlikely]]
        return contactAsCores(a, b, margin);
    const Vec2 origin = originNear(a);
    const HullLanes lanesA(a, origin);
    const auto lanesB = lanesOf(b, origin);
    const float reach = lanesA.radius + lanesB.radius, span = lanesA.span + lanesB.span;
    const float doubt = doubtWithin(span), slack = slackWithin(span), limit = reach + margin + doubt;

    const FaceGaps facesA(lanesA, lanesB);
    if constexpr (std::same_as<B, Hull>)
        if ((facesA.gap > limit).any()) return std::nullopt;
    const FaceGaps facesB(lanesB, lanesA);
    if ((maxOf(facesA.gap, Float8(facesB.gap)) > limit).any()) return std::nullopt;

    const BestFace best(facesA, facesA.gap, facesB, facesB.gap);
    const Face faceA = facesA.faceToward(best.normal), faceB = facesB.faceToward(-best.normal);
    const Clip clip({origin, best.normal, lanesA.radius, lanesB.radius, slack}, faceA, faceB);
    if (clip.reaches(reach - best.score)) {
        const float depth = settledDepth(a, b, clip.faceDepth(), doubt);
        if (!(depth >= -margin)) return std::nullopt;
        return clip.manifold(depth, 0 - margin);
    }

    const NearestEnds ends(faceA, faceB);
    const float apart = sqrtOf((ends.onB - ends.onA).lengthSq());
    const Vec2 normal = (ends.onB - ends.onA) / apart;
    if (!(apart > doubt && endsAt(lanesA, ends.onA, normal, slack) && endsAt(lanesB, ends.onB, -normal, slack)))
        return contactAsCores(a, b, margin);
    const float depth = settledDepth(a, b, reach - apart, doubt);
    if (!(depth >= -margin)) return std::nullopt;
    return singleContact(normal, depth, origin + (ends.onB + normal * (depth * 0.5F - lanesB.radius)),
                         featureOf(2 * ends.cornerA, 2 * ends.cornerB));
}

}  // namespace flatland::detail
