// The character controller: moves a shape through a World. This file chooses the form in which each kind of mover goes.
#pragma once

#include "../shapes/measures.hpp"
#include "../shapes/support.hpp"
#include "../world/world.hpp"
#include "slider.hpp"

namespace flatland {
namespace detail {

template <class A>
Slide slideShape(const Members<>& members, const A& mover, Vec2 motion, const SlideOptions& options,
                 float padding = 0) {
    const auto place = [&mover](Vec2 moved) { return translated(mover, moved); };
    return Slider(members, options, place, motion, padding).run();
}

/// A Polygon is moved in place, so that only one with very many points needs the heap.
template <class = void>
Slide slideRing(const Members<>& members, Ring mover, Vec2 motion, const SlideOptions& options) {
    std::array<Vec2, 256> few;
    std::vector<Vec2> many(mover.size() > few.size() ? mover.size() : 0);
    const std::span<Vec2> points(many.empty() ? few.data() : many.data(), mover.size());
    const auto place = [mover, points](Vec2 moved) {
        for (std::size_t i = 0; i < mover.size(); ++i) points[i] = mover[i] + moved;
        return Ring(points);
    };
    return Slider(members, options, place, motion, 0).run();
}

/// Rounding can carry a point or a line through a wall with no thickness, and leave no trace to put right. Such a mover
/// goes as a capsule, just wide enough that no cast on its way takes it for a graze. Nothing for any other mover.
template <class A>
std::optional<Slide> slidePadded(const Members<>& members, const A& mover, Vec2 motion, const SlideOptions& options) {
    const AABB box = boundsOf(mover), reach = grownBox(box, motion.length());
    const Vec2 size = box.max - box.min;
    const float width = 4 * area(mover) / maxOf(perimeter(mover), FLT_MIN);  // never much under the true width
    if (!(size.x >= 0 && width <= 2 * toleranceOf(reach) + motion.length() / 1024)) return std::nullopt;

    float padding = toleranceOf(reach);
    WorldSolid{{members, options.filter}}.forEachMember({box, motion}, [&](Id /*id*/, const Solid& member) {
        padding = maxOf(toleranceOf(merged(reach, member.bounds())), padding);
        return searchOn;
    });
    if (width > 2 * padding) return std::nullopt;
    const Vec2 lengthwise = size.x > size.y ? Vec2{1, 0} : Vec2{0, 1};
    const Capsule padded{support(mover, -lengthwise), support(mover, lengthwise), padding + width};
    const Slide slide = slideShape(members, padded, motion, options, padding);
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
        expectConvex(ShapeProxy(mover));
        if (const std::optional<Slide> slide = slidePadded(members, mover, motion, options)) return *slide;
        if constexpr (MayBe<A, Polygon>)
            if (const Polygon* polygon = kindIf<Polygon>(mover))
                return slideRing(members, polygon->points, motion, options);
        return slideShape(members, mover, motion, options);
    }
}

}  // namespace flatland
