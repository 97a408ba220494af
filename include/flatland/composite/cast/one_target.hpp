// A shape cast at any one shape: in lanes if that is sure, else on the exact path, or at an outline edge by edge.
#pragma once

#include "../../convex/closed_forms.hpp"
#include "contact_lists.hpp"

namespace flatland::detail {

FLATLAND_NOINLINE std::optional<CastHit> castPairExactly(const ConvexProxy& mover, const AABB& start, Vec2 motion,
                                                         const ConvexProxy& target, const AABB& bounds) {
    const Path path{start, motion};
    CastOutcome outcome = castExactly(mover, target, path, {path.toleranceWith(bounds)});
    if (!outcome.stops()) return std::nullopt;
    // A point touches a thin wall where it stops. On the wall itself, it would have no side to go on from.
    if (path.isOfPoint() && startsOffThinWall(start.min, target))
        outcome.hit.points.fill(PointPath{start.min, motion}.placesAt(outcome.hit.t)[0]);
    return outcome.hit;
}

template <AnyProxy B>
FLATLAND_NOINLINE std::optional<CastHit> castProxiesExactly(const B& mover, Vec2 motion, const B& target) {
    if (isEmpty(mover) || isEmpty(target)) return std::nullopt;
    if (isConcave(target))
        return withRingAsSolid({0}, *target.ring(),
                               [&](const Solid& outline) { return castHit(mover, motion, outline); });
    return castPairExactly(convexOf(mover), mover.bounds(), motion, convexOf(target), target.bounds());
}

/// Tries `inLanes(cast)`, and if that is unsure, `exactly()`.
template <class InLanes, class Exactly>
FLATLAND_INLINE std::optional<CastHit> castWith(Vec2 motion, InLanes inLanes, Exactly exactly) {
    std::optional<CastHit> hit(std::in_place);
    LaneCast cast{motion, 0, false, *hit};
    const Verdict verdict = inLanes(cast);
    if (verdict == Verdict::miss) hit.reset();
    else if (verdict == Verdict::unsure) hit = exactly();
    return hit;
}

template <AnyProxy B>
FLATLAND_INLINE std::optional<CastHit> castProxies(const B& mover, Vec2 motion, const B& target) {
    return castWith(
        motion, [&](LaneCast& cast) { return castProxiesInLanes(mover, target, cast); },
        [&] { return castProxiesExactly(mover, motion, target); });
}

template <AnyProxy B>
FLATLAND_NOINLINE std::optional<CastHit> castBoxesExactly(const AABB& mover, Vec2 motion, const AABB& target) {
    return castPairExactly(convexOf(B(mover)), mover, motion, convexOf(B(target)), target);
}

/// Two AABBs need no lowering, unless it is a close call.
template <AnyProxy B = ShapeProxy>
FLATLAND_INLINE std::optional<CastHit> castBoxes(const AABB& mover, Vec2 motion, const AABB& target) {
    return castWith(
        motion, [&](LaneCast& cast) { return sweptBoxes(mover, target, cast); },
        [&] { return castBoxesExactly<B>(mover, motion, target); });
}

template <AnyProxy B = ShapeProxy>
std::optional<CastHit> castAnyShapes(ShapeRef moving, Vec2 motion, ShapeRef fixed) {
    if (const auto boxes = bothIf<AABB>(moving, fixed)) return castBoxes<B>(*boxes.a, motion, *boxes.b);
    return castProxies(B(moving), motion, B(fixed));
}
FLATLAND_COMPILED(std::optional<CastHit> castAnyShapes(ShapeRef, Vec2, ShapeRef));

template <class A, class B>
FLATLAND_INLINE std::optional<CastHit> castShapes(const A& moving, Vec2 motion, const B& fixed) {
    if constexpr (OpenForm<A> || OpenForm<B>) {
        return castAnyShapes(moving, motion, fixed);
    } else if constexpr (std::same_as<A, AABB> && std::same_as<B, AABB>) {
        return castBoxes(moving, motion, fixed);
    } else {
        return withForms(moving, fixed, [motion](const auto& mover, const auto& target) FLATLAND_INLINE_LAMBDA {
            return castWith(
                motion, [&](LaneCast& cast) { return SweptSat{}(mover, target, cast); },
                [&] { return castPairExactly(mover, boxAround(mover), motion, target, boxAround(target)); });
        });
    }
}

}  // namespace flatland::detail
