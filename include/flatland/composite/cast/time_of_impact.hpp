// The entry points of timeOfImpact. A sweep with no turn, at a target that is at rest, is a plain cast.
#pragma once

#include "../union.hpp"
#include "one_target.hpp"
#include "turning.hpp"

namespace flatland::detail {

/// From the frame of a target that is on this sweep.
inline CastHit inWorld(CastHit hit, const Sweep& target) {
    if (target == atRest) return hit;
    const Pose pose = RelativeMotion(target).at(widen(hit.t));
    hit.normal = withoutNegativeZero(narrow(rotated(widen(hit.normal), pose.axis)));
    for (Vec2& point : hit.points) point = narrow(pose.point(widen(point)));
    return hit;
}

template <class T = void>
Maybe<TurningHit> turnAtSolid(ShapeRef local, const Sweep& sweep, const Solid& solid, const Sweep& solidSweep) {
    const ShapeProxy shape(local);
    if (isEmpty(shape) || isInsideOut(solid.bounds()) || !isFollowable(sweep) || !isFollowable(solidSweep))
        return std::nullopt;
    TurningMover<T> mover(shape, sweep);
    if (solidSweep != atRest) mover.setTargetMoving(sweep, solidSweep, convexOf(ShapeProxy(solid.bounds())));
    return TurningSolidCast<T>(local, mover, solid).firstHitOn(solid);
}

template <class T = void>
std::optional<CastHit> impactWithSolid(ShapeRef local, const Sweep& sweep, const Solid& solid,
                                       const Sweep& solidSweep) {
    if (sweep.turn == 0 && solidSweep == atRest)
        return castHit(PlacedMover<T>(local).at(sweep.from), sweep.motion, solid);
    const Maybe<TurningHit> first = turnAtSolid<T>(local, sweep, solid, solidSweep);
    return first ? std::optional(inWorld(first->hit, solidSweep)) : std::nullopt;
}
FLATLAND_COMPILED(std::optional<CastHit> impactWithSolid(ShapeRef, const Sweep&, const Solid&, const Sweep&));

template <class T = void>
std::optional<CastHit> impactWithShape(ShapeRef local, const Sweep& sweep, ShapeRef fixed, const Sweep& targetSweep) {
    const ShapeProxy target(fixed);
    if (sweep.turn == 0 && targetSweep == atRest)
        return castProxies(PlacedMover<T>(local).at(sweep.from), sweep.motion, target);

    const ShapeProxy shape(local);
    if (isEmpty(shape) || isEmpty(target)) return std::nullopt;
    if (!isConcave(target)) {
        const AABB bounds = target.bounds();
        const ConvexProxy convex = convexForCalipers(target);
        TurningMover<T> mover(shape, sweep);
        if (targetSweep != atRest) mover.setTargetMoving(sweep, targetSweep, convex);
        const CastOutcome outcome = mover.castAt(convex, bounds, mover.rulesFor(bounds), 1);
        if (!outcome.stops()) return std::nullopt;
        if (!outcome.hit.startedInside) return inWorld(outcome.hit, targetSweep);
    }
    std::optional<CastHit> hit;
    withShapeAsSolid(fixed, [&](const Solid& solid) { hit = impactWithSolid<T>(local, sweep, solid, targetSweep); });
    return hit;
}
FLATLAND_COMPILED(std::optional<CastHit> impactWithShape(ShapeRef, const Sweep&, ShapeRef, const Sweep&));

/// The first contact with a solid that is at rest.
template <class T = void>
Maybe<CastContact> firstImpact(ShapeRef local, const Sweep& sweep, const Solid& solid) {
    if (sweep.turn == 0) return castFirst(PlacedMover<T>(local).at(sweep.from), sweep.motion, solid);
    const Maybe<TurningHit> first = turnAtSolid<T>(local, sweep, solid, atRest);
    return first ? Maybe<CastContact>(first->contact()) : std::nullopt;
}

/// Replaces `out` with one contact for each target: its first.
template <class T = void, class Contacts>
void impactWithEach(ShapeRef local, const Sweep& sweep, const Solid& solid, Targets forEachTarget, Contacts& out) {
    if (sweep.turn == 0) {
        castAtEach(PlacedMover<T>(local).at(sweep.from), sweep.motion, solid, forEachTarget, out);
        std::size_t kept = 0;
        for (const CastContact contact : out)
            if (kept == 0 || out[kept - 1].id != contact.id) out[kept++] = contact;
        return out.resize(kept);
    }
    out.clear();
    const ShapeProxy shape(local);
    if (isEmpty(shape) || !isFollowable(sweep)) return;
    const TurningMover<T> mover(shape, sweep);
    TurningSolidCast<T> cast(local, mover, solid);
    forEachTarget(cast.search(), [&](const Solid& target) {
        if (const Maybe<TurningHit> first = cast.firstHitOn(target)) out.push_back(first->contact());
    });
    sortByTime(out);
}

}  // namespace flatland::detail
