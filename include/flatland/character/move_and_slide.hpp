// moveAndSlide: one move of a shape through a level, with nothing kept for the next.
#pragma once

#include "../shapes/preconditions.hpp"
#include "../world/world.hpp"
#include "slider.hpp"
#include "surroundings.hpp"

namespace flatland {
namespace detail {

/// `solids` is a World's members or a level.
template <AnyProxy Proxy = ShapeProxy, class Solids>
Slide slideThrough(const Solids& solids, ShapeRef mover, Vec2 motion, const SlideOptions& options) {
    return withSurroundings(solids, [&](const Surroundings& around) {
        return slideOf(slideAmong<Proxy>(around, mover, {{0, 0}, motion}, options), {0, 0});
    });
}
FLATLAND_COMPILED(Slide slideThrough(const FilteredMembers<>&, ShapeRef, Vec2, const SlideOptions&));
FLATLAND_COMPILED(Slide slideThrough(const Level&, ShapeRef, Vec2, const SlideOptions&));

}  // namespace detail

/// Moves a convex shape by `motion`, sliding along what it hits, and returns how far it got. It is first pushed out of
/// whatever it starts inside. It catches on no seam, and `translated(mover, moved)` is a clean start for the next call.
/// The world is not changed: if the mover is in it too, name it in the filter's `ignore`. A member that `accept`
/// refuses is ignored.
template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
Slide moveAndSlide(const World& world, const A& mover, Vec2 motion, const SlideOptions& options = {},
                   Accept&& accept = {}) {
    if constexpr (std::same_as<A, Vec2>) return moveAndSlide(world, Capsule{mover, mover, 0}, motion, options, accept);
    else
        return detail::slideThrough(detail::WorldAccess::seen(world, options.filter, accept).members(),
                                    detail::checkedConvex(mover), motion, options);
}

/// Moves a convex shape by `motion`, sliding along what it hits, and returns how far it got. This form takes a Compound
/// or a TileGrid by itself. Each contact's `id` is the part. It has no layers, so the options' `filter` and
/// `oneWayLayers` play no part.
template <AnyLevel L, ShapeOrPoint A = Vec2>
Slide moveAndSlide(const L& level, const A& mover, Vec2 motion, const SlideOptions& options = {}) {
    if constexpr (std::same_as<A, Vec2>) return moveAndSlide(level, Capsule{mover, mover, 0}, motion, options);
    else
        return detail::slideThrough(detail::levelOf(level, detail::namedByPart), detail::checkedConvex(mover), motion,
                                    options);
}

}  // namespace flatland
