// moveCharacter: a character's whole step, with the state that it needs from the last one.
#pragma once

#include "../shapes/preconditions.hpp"
#include "../world/world.hpp"
#include "character.hpp"
#include "clipped.hpp"
#include "platforms/carry_and_push.hpp"
#include "slider.hpp"
#include "surroundings.hpp"

#include <concepts>
#include <span>
#include <utility>

namespace flatland {
namespace detail {

/// The character's own move, from where the moving solids have left it.
template <AnyProxy Proxy>
Slide walkOrFly(const Surroundings& around, ShapeRef local, Character& character, float dt, const SlideOptions& options,
                const Shove& shove) {
    const Footing footing(options);
    const Vec2 velocity = isFinite(character.velocity * dt) && !shove.crushes ? character.velocity : Vec2{0, 0};
    const MoveRequest request{shove.place, velocity * dt,
                              character.ground && !footing.rises(velocity) ? Gait::walking : Gait::airborne,
                              character.crushed || shove.crushes ? Overlap::ofCrusher : Overlap::atStart};
    MoveResult result = slideAmong<Proxy>(around, local, request, options);
    result.isStuck = result.isStuck || shove.crushes;
    if (!shove.contacts.empty()) {
        const ContactList own = std::exchange(result.contacts, shove.contacts);
        result.contacts.append(own);
    }
    const Slide slide = slideOf(result, character.position);

    const auto isCeiling = [&](Vec2 normal) { return footing.isCeiling(normal); };
    const auto isWall = [&](Vec2 normal) { return !footing.isCeiling(normal) && !footing.isGround(normal); };
    character = {.position = result.place,
                 .velocity = slide.stuck ? Vec2{0, 0} : clippedBy(slide, velocity, footing),
                 .ground = result.ground,
                 .wall = squarestAmong(result.touched, velocity, isWall),
                 .ceiling = squarestAmong(result.touched, footing.up(), isCeiling),
                 .crushed = slide.stuck};
    return slide;
}

/// `solids` is a World's members, or a level, which has none that move.
template <AnyProxy Proxy = ShapeProxy, class Solids>
Slide stepCharacter(const Solids& solids, ShapeRef local, Character& character, float dt, const SlideOptions& options,
                    Span<const MovedSolid> moved) {
    if (!(dt > 0) || !isFinite(dt) || !isFinite(character.position))
        return {.ground = character.ground, .stuck = character.crushed};
    Shove shove{character.position};
    if constexpr (!std::same_as<Solids, Level>) shove = shovedBy<Proxy>(moved, solids, local, character, options);
    return withSurroundings(solids, [&](const Surroundings& around) {
        return walkOrFly<Proxy>(around, local, character, dt, options, shove);
    });
}
FLATLAND_COMPILED(Slide stepCharacter(const FilteredMembers<>&, ShapeRef, Character&, float, const SlideOptions&,
                                      Span<const MovedSolid>));
FLATLAND_COMPILED(Slide stepCharacter(const Level&, ShapeRef, Character&, float, const SlideOptions&,
                                      Span<const MovedSolid>));

}  // namespace detail

/// Runs one step of the character controller, and updates `character`. Its convex shape is
/// `translated(local, character.position)`. The solids in `moved` carry or push it first. Then it goes by
/// `velocity * dt` as in moveAndSlide, and its velocity is clipped. It snaps and steps only if it had ground and the
/// velocity does not rise. The Slide is of the whole step, and is `stuck` if it is crushed.
///
/// With a `dt` that is not above zero, nothing changes. A velocity that is not finite counts as zero. An entry of
/// `moved` is passed over if the world does not have its id. A member that `accept` refuses is ignored.
template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
Slide moveCharacter(const World& world, const A& local, Character& character, float dt,
                    const SlideOptions& options = {}, std::span<const MovedSolid> moved = {}, Accept&& accept = {}) {
    if constexpr (std::same_as<A, Vec2>)
        return moveCharacter(world, Capsule{local, local, 0}, character, dt, options, moved, accept);
    else
        return detail::stepCharacter(detail::WorldAccess::seen(world, options.filter, accept).members(),
                                     detail::checkedConvex(local), character, dt, options, moved);
}

/// Runs one step of the character controller, and updates `character`. This form takes a Compound or a TileGrid by
/// itself. Each contact's `id` is the part. It has no layers, so the options' `filter` and `oneWayLayers` play no part.
template <AnyLevel L, ShapeOrPoint A = Vec2>
Slide moveCharacter(const L& level, const A& local, Character& character, float dt, const SlideOptions& options = {}) {
    if constexpr (std::same_as<A, Vec2>) return moveCharacter(level, Capsule{local, local, 0}, character, dt, options);
    else
        return detail::stepCharacter(detail::levelOf(level, detail::namedByPart), detail::checkedConvex(local),
                                     character, dt, options, {});
}

}  // namespace flatland
