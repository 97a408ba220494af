// The character controller: moves a shape through a World. This file chooses the form in which each kind of mover goes.
#pragma once

#include "../base/maybe.hpp"
#include "../shapes/preconditions.hpp"
#include "../world/world.hpp"
#include "slider.hpp"

namespace flatland {
namespace detail {

template <class T>
FLATLAND_NOINLINE Slide slideAs(const Members<T>& members, ShapeRef mover, Vec2 motion, const SlideOptions& options,
                                float padding) {
    return Slider<T>(members, options, mover, motion, padding).run();
}

/// Rounding can carry a point or a line through a wall with no thickness, and leave no trace to put right. Such a mover
/// goes as a capsule, just wide enough that no cast on its way takes it for a graze. Nothing for any other mover.
template <AnyProxy Proxy>
Maybe<Slide> slidePadded(const Members<>& members, const Proxy& mover, Vec2 motion, const SlideOptions& options) {
    if (isEmpty(mover)) return std::nullopt;
    const WorldSolid world{{members, options.filter}};
    const Solid solid(world);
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
    const Slide slide = slideAs(members, own, motion, options, widest);
    return slide.stuck ? Maybe<Slide>() : slide;
}

template <AnyProxy Proxy = ShapeProxy>
Slide slideShape(const Members<>& members, ShapeRef mover, Vec2 motion, const SlideOptions& options) {
    if (const Maybe<Slide> slide = slidePadded(members, Proxy(mover), motion, options)) return *slide;
    return slideAs(members, mover, motion, options, 0);
}
FLATLAND_COMPILED(Slide slideShape(const Members<>&, ShapeRef, Vec2, const SlideOptions&));

}  // namespace detail

/// Where a convex mover gets to if it tries to go by `motion`. It is first pushed out of whatever it starts inside, and
/// then slides along what it meets. It catches on no seam, and translated(mover, moved) is a clean start for the next
/// call. The world is not changed: if the mover is in it too, name it in the filter's `ignore`.
template <ShapeOrPoint A = Vec2>
Slide moveAndSlide(const World& world, const A& mover, Vec2 motion, const SlideOptions& options = {}) {
    if constexpr (std::same_as<A, Vec2>) return moveAndSlide(world, Capsule{mover, mover, 0}, motion, options);
    else return detail::slideShape(detail::WorldAccess::members(world), detail::checkedConvex(mover), motion, options);
}

}  // namespace flatland
