// Contacts with a whole level, and the way out of one, with no ghost collisions at its seams.
#pragma once

#include "../composite/contacts/collisions.hpp"
#include "../composite/shape_list.hpp"
#include "../level/as_solid.hpp"
#include "../shapes/preconditions.hpp"

#include <vector>

namespace flatland {

/// Replaces `out` with the contacts between `a` and `b`, which may be concave, with no ghost collisions at seams. It
/// includes those up to `margin` apart, and orders them by id, `partB` and `partA`. `b` may be a range of shapes, which
/// count as one solid. Every normal is one that the solid's own surface has there. With no margin, `out` is empty only
/// if they are apart or just touch. Two convex shapes give what collide gives. A negative margin breaks the
/// precondition (release: 0).
template <ShapeOrPoint A = Vec2, ShapeOrRange B = Vec2>
void collideAll(const A& a, const B& b, std::vector<Collision>& out, float margin = 0) {
    const auto member = [&]([[maybe_unused]] Id id) -> detail::ShapeRef {
        if constexpr (ShapeRange<B>) return std::data(b)[id];
        else return b;
    };
    const detail::ShapeRef shape = detail::checked(a);
    margin = detail::checkedMargin(margin);
    detail::withSolid(b,
                      [&](const detail::Solid& solid) { detail::collideWithSolid(shape, solid, member, margin, out); });
}

/// Replaces `out` with the contacts between `a` and `b`, which may be concave, with no ghost collisions at seams.
/// In this form, `b` or both is a Compound or a TileGrid.
template <ShapeOrLevel A = Vec2, AnyLevel B>
void collideAll(const A& a, const B& b, std::vector<Collision>& out, float margin = 0) {
    using detail::Solid, detail::levelOf;
    margin = detail::checkedMargin(margin);
    if constexpr (AnyLevel<A>) {
        detail::collideSolids(Solid(levelOf(a)), Solid(levelOf(b)), margin, out);
    } else {
        const auto noLooseMember = [](Id /*id*/) { return detail::ShapeRef(detail::noPolygon()); };
        detail::collideWithSolid(detail::checked(a), Solid(levelOf(b)), noLooseMember, margin, out);
    }
}

/// Replaces `out` with the contacts between `a` and `b`, which may be concave, with no ghost collisions at seams.
/// In this form, only `a` is a Compound or a TileGrid.
template <AnyLevel A, ShapeOrRange B = Vec2>
void collideAll(const A& a, const B& b, std::vector<Collision>& out, float margin = 0) {
    if constexpr (ShapeRange<B>) {
        using detail::Solid, detail::levelOf;
        margin = detail::checkedMargin(margin);
        detail::withSolid(b, [&](const Solid& range) { detail::collideSolids(Solid(levelOf(a)), range, margin, out); });
    } else {
        collideAll(b, a, out, margin);
        detail::swapSides(out);
    }
}

/// The shortest move that takes a convex shape out of a solid, or zero if it is free or only touches. The solid is a
/// shape, concave or not, or a range of shapes all at once. For a mover that is buried deeper than its own size, it is
/// a move that frees it, at most twice the shortest.
template <ShapeOrPoint A = Vec2, ShapeOrRange B = Vec2>
Vec2 pushOut(const A& mover, const B& solid) {
    const detail::ShapeRef shape = detail::checkedConvex(mover);
    Vec2 move{0, 0};
    detail::withSolid(solid, [&](const detail::Solid& parts) { move = detail::pushOutOf(parts, shape); });
    return move;
}

template <ShapeOrPoint A = Vec2, AnyLevel L>
Vec2 pushOut(const A& mover, const L& level) {
    return detail::pushOutOf(detail::Solid(detail::levelOf(level)), detail::checkedConvex(mover));
}

}  // namespace flatland
