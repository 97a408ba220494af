// Walking up a step: up to the height of the tread, forward, and down onto it.
#pragma once

#include "collide_and_slide.hpp"

namespace flatland::detail {

/// The lowest of the contacts that are too steep to walk up, and that stand in the way toward `side`.
inline Maybe<SlideContact> riserAmong(const ContactList& contacts, Vec2 side, const Footing& footing) {
    Maybe<SlideContact> lowest;
    for (const SlideContact& contact : contacts.all()) {
        if (footing.isGround(contact.normal) || !(flatland::dot(contact.normal, side) < 0)) continue;
        if (!lowest || footing.heightOf(contact.point) < footing.heightOf(lowest->point)) lowest = contact;
    }
    return lowest;
}

/// Takes a mover that has met a riser onto its tread, and uses up some of the wish. It changes nothing, and returns
/// false, unless the tread is within `stepHeight` of `groundHeight` and there is room.
template <class T>
FLATLAND_NOINLINE bool stepUp(CharacterMover<T>& mover, const GroundFinder<T>& finder, Progress& progress,
                              const SlideContact& riser, double groundHeight, float stepHeight) {
    const Footing& footing = mover.footing();
    const Vec2 up = footing.up(), side = footing.sideOf(progress.wish);
    const TreadProbe<T> probe(mover, riser.point);
    const float clearance = probe.size(), reach = reachOverRiser(mover.halfWidthAlong(side), stepHeight);

    const double feet = mover.feetAt(progress.place);
    const float mostRise = narrow(groundHeight - feet) + stepHeight + clearance;
    if (!(mostRise > 0)) return false;
    const float headroom = mostRise * mover.cast(progress.place, up * mostRise).t;
    const Maybe<SlideContact> tread = probe.above(feet, feet + widen(headroom), side * reach);
    if (!tread) return false;
    const double treadHeight = footing.heightOf(tread->point);
    const float rise = minOf(narrow(treadHeight - feet), headroom);

    // With less of the tread under it than a cast can see, the slowest walker would drop back for ever.
    const float run = flatland::dot(progress.wish, side);
    const float forward = maxOf(minOf(run, reach), cornerReach * clearance);
    Progress over{progress.place, side * forward};
    if (!mover.advance(over.place, up * rise)) return false;
    CollideAndSlide<T>(mover, over).run();

    const float fall = flatland::dot(over.place - progress.place, up) + mover.touchDistance();
    const Maybe<Ground> landing = finder.below(over.place, fall, [treadHeight] { return treadHeight; });
    if (!landing || !mover.advance(over.place, landing->drop)) return false;
    const float gained = flatland::dot(over.place - progress.place, side);
    if (!(gained > clearance * touchingShare)) return false;

    progress.place = over.place;
    progress.wish *= gained < run ? 1 - gained / run : 0;
    progress.ground = landing;
    return true;
}

}  // namespace flatland::detail
