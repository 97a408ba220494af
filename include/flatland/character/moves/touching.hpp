// The wall and the ceiling that a mover touches. No cast finds them, since it need not be pushing into either.
#pragma once

#include "../character_mover.hpp"

namespace flatland::detail {

template <class T>
FLATLAND_NOINLINE ContactList wallsAndCeilingsOfSolid(CharacterMover<T>& mover, Vec2 place) {
    const Footing& footing = mover.footing();
    const Solid& solid = mover.obstacles().solid();
    const float gap = mover.touchDistance();
    const double feet = mover.feetAt(place);
    const ShapeProxy shape = mover.shapeAt(place);
    const ConvexProxy convex = convexOf(shape);
    const AABB box = shape.bounds();
    const Vec2 up = footing.up();
    const auto isUnderfoot = [&](const AABB& part) {
        const Vec2 top{up.x > 0 ? part.max.x : part.min.x, up.y > 0 ? part.max.y : part.min.y};
        return footing.hasUp() && footing.heightOf(top) <= feet + widen(mover.tolerance());
    };

    ContactList touched;
    forEachPartNear(solid, box, widen(gap), [&](const Part& part) {
        if (isUnderfoot(part.bounds()) || mover.obstacles().isOneWay(part.member.id)) return;
        const float tolerance = part.toleranceWith(box), margin = maxOf(gap, tolerance);
        const std::optional<Manifold> alone = contactAlone(convex, part, margin);
        if (!alone || footing.isGround(-alone->normal)) return;
        std::optional<Manifold> contact;
        mover.obstacles().withTwoWaySolid(
            [&](const Solid& walls) { contact = ExposedContact(walls, convex, part, tolerance, margin).from(*alone); });
        if (!contact || footing.isGround(-contact->normal)) return;
        for (std::size_t i = 0; i < static_cast<std::size_t>(contact->count); ++i)
            touched.merge({part.target(), narrow(pointOnB(contact->points[i], contact->normal)),
                           withoutNegativeZero(-contact->normal)});
    });
    if (!touched.empty()) keepOnSurface(touched, solid, box);
    return touched;
}

/// All that is within the gap of the mover at a place, but for ground and one-way platforms.
template <class T>
ContactList wallsAndCeilingsAt(CharacterMover<T>& mover, Vec2 place) {
    ContactList touched;
    if (!mover.boxes().tryWallsAndCeilings(place, mover.touchDistance(), touched))
        touched = wallsAndCeilingsOfSolid(mover, place);
    return touched;
}

}  // namespace flatland::detail
