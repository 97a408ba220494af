// The character controller: moves a shape through a level. This file chooses the form in which each kind of mover goes.
#pragma once

#include "../base/maybe.hpp"
#include "../level/as_solid.hpp"
#include "../shapes/preconditions.hpp"
#include "../world/world.hpp"
#include "slider.hpp"

namespace flatland {
namespace detail {

template <class T = void>
FLATLAND_NOINLINE Slide slideAs(const Surroundings& around, ShapeRef mover, Vec2 motion, const SlideOptions& options,
                                float padding) {
    return Slider<T>(around, options, mover, motion, padding).run();
}

/// Rounding can carry a point or a line through a wall with no thickness, and leave no trace to put right. Such a mover
/// goes as a capsule, just wide enough that no cast on its way takes it for a graze. Nothing for any other mover.
template <AnyProxy Proxy>
Maybe<Slide> slidePadded(const Surroundings& around, const Proxy& mover, Vec2 motion, const SlideOptions& options) {
    if (isEmpty(mover)) return std::nullopt;
    const Solid& solid = around.solid;
    const AABB box = mover.bounds(), reach = grownBox(box, motion.length());
    const double anywhere = widen(toleranceOf(merged(reach, solid.bounds())));
    if (mover.radius() > anywhere) return std::nullopt;

    const ConvexProxy convex = convexOf(mover);
    const ProxyEdge chord = convex.chord();
    const double width = overlapAlong(convex, convex, outwardNormal(chord.to - chord.from));
    if (width > 2 * anywhere) return std::nullopt;
    const float widest = maxOf(tolerancesWith(solid, {box, motion}, reach).max, toleranceOf(reach));
    if (width > 2 * widen(widest)) return std::nullopt;

    const Capsule own{narrow(chord.from), narrow(chord.to), narrow(width - convex.radius())};
    const Slide slide = slideAs(around, own, motion, options, widest);
    return slide.stuck ? Maybe<Slide>() : slide;
}

template <AnyProxy Proxy>
Slide slideAmong(const Surroundings& around, ShapeRef mover, Vec2 motion, const SlideOptions& options) {
    if (const Maybe<Slide> slide = slidePadded(around, Proxy(mover), motion, options)) return *slide;
    return slideAs(around, mover, motion, options, 0);
}

template <AnyProxy Proxy = ShapeProxy>
Slide slideInWorld(const FilteredMembers<>& seen, ShapeRef mover, Vec2 motion, const SlideOptions& options) {
    const WorldSolid<> world{seen};
    const Members<>& members = seen.all;
    const bool isAllConvex = !members.shapes.hasOutlines() && !members.shapes.hasLevels();
    const auto layersOf = [&members](Id id) { return members.tree.layers(id); };
    return slideAmong<Proxy>({Solid(world), layersOf, isAllConvex}, mover, motion, options);
}
FLATLAND_COMPILED(Slide slideInWorld(const FilteredMembers<>&, ShapeRef, Vec2, const SlideOptions&));

template <AnyProxy Proxy = ShapeProxy>
Slide slideInLevel(const Level& level, ShapeRef mover, Vec2 motion, const SlideOptions& options) {
    const auto noLayers = [](Id /*id*/) { return 0U; };
    return slideAmong<Proxy>({Solid(level), noLayers, false}, mover, motion, options);
}
FLATLAND_COMPILED(Slide slideInLevel(const Level&, ShapeRef, Vec2, const SlideOptions&));

}  // namespace detail

/// Where a convex mover gets to if it tries to go by `motion`. It is first pushed out of whatever it starts inside, and
/// then slides along what it meets. It catches on no seam, and translated(mover, moved) is a clean start for the next
/// call. The world is not changed: if the mover is in it too, name it in the filter's `ignore`. A member that
/// `accept` refuses is ignored.
template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
Slide moveAndSlide(const World& world, const A& mover, Vec2 motion, const SlideOptions& options = {},
                   Accept&& accept = {}) {
    if constexpr (std::same_as<A, Vec2>) return moveAndSlide(world, Capsule{mover, mover, 0}, motion, options, accept);
    else
        return detail::slideInWorld(detail::WorldAccess::seen(world, options.filter, accept).members(),
                                    detail::checkedConvex(mover), motion, options);
}

/// The same on a Compound or a TileGrid by itself. Each contact's `id` is the part. It has no layers, so the options'
/// `filter` and `oneWayLayers` play no part.
template <AnyLevel L, ShapeOrPoint A = Vec2>
Slide moveAndSlide(const L& level, const A& mover, Vec2 motion, const SlideOptions& options = {}) {
    if constexpr (std::same_as<A, Vec2>) return moveAndSlide(level, Capsule{mover, mover, 0}, motion, options);
    else
        return detail::slideInLevel(detail::levelOf(level, detail::namedByPart), detail::checkedConvex(mover), motion,
                                    options);
}

}  // namespace flatland
