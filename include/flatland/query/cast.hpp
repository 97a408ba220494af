// What a moving shape hits first.
#pragma once

#include "../composite/earliest.hpp"

namespace flatland {
namespace detail {

/// Of the earliest contacts with a concave target, those on the surface that faces the mover most squarely.
template <AnyProxy B>
FLATLAND_NOINLINE std::optional<CastHit> castAtOutline(const B& proxy, Vec2 motion, const B& target) {
    std::optional<CastHit> hit;
    const auto gather = [&](const CastContact& contact) {
        const Vec2 across = contact.normal.perp();
        if (hit && hit->normal == contact.normal) {
            if (flatland::dot(contact.point - hit->points[0], across) < 0) hit->points[0] = contact.point;
            if (flatland::dot(contact.point - hit->points[1], across) > 0) hit->points[1] = contact.point;
        } else if (!hit || flatland::dot(contact.normal - hit->normal, motion) < 0 ||
                   (flatland::dot(contact.normal - hit->normal, motion) == 0 &&
                    comesBefore(contact.normal, hit->normal))) {
            hit = CastHit{contact.t, contact.normal, 1, {contact.point, contact.point}, contact.startedInside};
        }
    };
    const auto only = [&](const AABB& /*box*/, Vec2 /*motion*/, TargetVisit visit) { visit(0, target); };
    const Mover<B> mover(proxy, motion);
    EarliestContacts<B>(mover, only, only).find(gather);
    if (hit && manhattan(hit->points[1] - hit->points[0]) > mover.path().toleranceWith(target.bounds())) hit->count = 2;
    return hit;
}

FLATLAND_NOINLINE std::optional<CastHit> castPairExactly(const ConvexProxy& mover, const AABB& start, Vec2 motion,
                                                         const ConvexProxy& target, const AABB& bounds) {
    const Path path{start, motion};
    const CastOutcome sweep = castExactly(mover, target, path, {path.toleranceWith(bounds)});
    return sweep.stops() ? std::optional(sweep.hit) : std::nullopt;
}

template <AnyProxy B>
FLATLAND_NOINLINE std::optional<CastHit> castProxiesExactly(const B& mover, Vec2 motion, const B& target) {
    expectConvex(mover);
    if (isEmpty(mover) || isEmpty(target)) return std::nullopt;
    if (isConcave(target)) return castAtOutline(mover, motion, target);
    return castPairExactly(convexOf(mover), mover.bounds(), motion, convexOf(target), target.bounds());
}

/// Tries `inLanes(cast)`, and if that is unsure, `carefully()`.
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
inline std::optional<CastHit> castProxies(const B& mover, Vec2 motion, const B& target) {
    return castWith(
        motion, [&](LaneCast& cast) { return castProxiesInLanes(mover, target, cast); },
        [&] { return castProxiesExactly(mover, motion, target); });
}

}  // namespace detail

/// Where a convex shape that moves by `motion` first pushes into `target`, which may be concave. One that only touches,
/// and slides along or leaves, does not hit. One that starts inside hits at 0, with the normal that leads out. `t` errs
/// early by just enough that translated(moving, motion * t) is not in the target. The points are on the target.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE std::optional<CastHit> shapeCast(const A& moving, Vec2 motion, const B& target) {
    if constexpr (detail::OpenForm<A> || detail::OpenForm<B>) {
        return detail::castProxies(detail::ShapeProxy(moving), motion, detail::ShapeProxy(target));
    } else {
        return detail::withForms(
            moving, target, [motion](const auto& first, const auto& second) FLATLAND_INLINE_LAMBDA {
                return detail::castWith(
                    motion, [&](detail::LaneCast& cast) { return detail::SweptSat{}(first, second, cast); },
                    [&] {
                        return detail::castPairExactly(first, detail::boxAround(first), motion, second,
                                                       detail::boxAround(second));
                    });
            });
    }
}

}  // namespace flatland
