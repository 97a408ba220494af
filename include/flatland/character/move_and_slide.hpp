// The character controller: moves a shape through a World. This file chooses the form in which each kind of mover goes.
#pragma once

#include "../shapes/transformed.hpp"
#include "../world/world.hpp"
#include "slider.hpp"

namespace flatland {
namespace detail {

template <class A>
Slide slideShape(const Members<>& members, const A& mover, Vec2 motion, const SlideOptions& options) {
    const auto place = [&mover](Vec2 moved, float /*padding*/) { return translated(mover, moved); };
    return Slider(members, options, place, motion, 0).run();
}

/// A Polygon is moved in place, so that only one with very many points needs the heap.
template <class = void>
Slide slideRing(const Members<>& members, Ring mover, Vec2 motion, const SlideOptions& options) {
    std::array<Vec2, 256> few;
    std::vector<Vec2> many(mover.size() > few.size() ? mover.size() : 0);
    const std::span<Vec2> points(many.empty() ? few.data() : many.data(), mover.size());
    const auto place = [mover, points](Vec2 moved, float /*padding*/) {
        for (std::size_t i = 0; i < mover.size(); ++i) points[i] = mover[i] + moved;
        return Ring(points);
    };
    return Slider(members, options, place, motion, 0).run();
}

/// Rounding can carry a point or a line through a wall with no thickness, and leave no trace to put right. Such a mover
/// goes as a capsule, just wide enough that no cast on its way takes it for a graze. Nothing for any other mover.
template <AnyProxy Proxy>
std::optional<Slide> slidePadded(const Members<>& members, const Proxy& mover, Vec2 motion,
                                 const SlideOptions& options) {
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
    const auto place = [own](Vec2 moved, float padding) {
        return Capsule{own.a + moved, own.b + moved, maxOf(own.radius, padding)};
    };
    const Slide slide = Slider(members, options, place, motion, widest).run();
    return slide.stuck ? std::nullopt : std::optional(slide);
}

}  // namespace detail

/// Where a convex mover gets to if it tries to go by `motion`. It is first pushed out of whatever it starts inside, and
/// then slides along what it meets. It catches on no seam, and translated(mover, moved) is a clean start for the next
/// call. The world is not changed: if the mover is in it too, name it in the filter's `ignore`.
template <ShapeOrPoint A = Vec2>
Slide moveAndSlide(const World& world, const A& mover, Vec2 motion, const SlideOptions& options = {}) {
    using namespace detail;
    if constexpr (std::same_as<A, Vec2>) {
        return moveAndSlide(world, Capsule{mover, mover, 0}, motion, options);
    } else {
        const Members<>& members = WorldAccess::members(world);
        const ShapeProxy proxy(mover);
        expectConvex(proxy);
        if (const std::optional<Slide> slide = slidePadded(members, proxy, motion, options)) return *slide;
        if constexpr (MayBe<A, Polygon>)
            if (const Polygon* polygon = kindIf<Polygon>(mover))
                return slideRing(members, polygon->points, motion, options);
        return slideShape(members, mover, motion, options);
    }
}

}  // namespace flatland
