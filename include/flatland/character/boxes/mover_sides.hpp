// A mover as a level or upright face sees it: how far it reaches on each side, and where it touches that side.
//
//        +--*--+
//        |/   \|       A side's "flat" is the stretch of it that the mover touches: # and * here, for a capsule.
//        #     #       A face that the bounds meet is met by the mover too, if the flat is over that face.
//        |\   /|
//        +--*--+
#pragma once

#include "../../math/interval.hpp"
#include "../../shapes/shape_ref.hpp"
#include "sides.hpp"

#include <array>

namespace flatland::detail {

/// The mover in one place. Its radius is kept apart, since adding it would round a coordinate.
struct PlacedSides {
    Sides core;
    Float4 radius;

    /// Rounded to nearest.
    FLATLAND_INLINE Sides bounds() const { return core.grownBy(radius); }
    FLATLAND_INLINE Float4 gapsTo(Sides box) const { return core.gapsTo(box) - radius; }
};

template <class = void>
class MoverSides {
public:
    /// An OBB, whose corners are no floats, and a Segment are given no width.
    explicit MoverSides(ShapeRef shape) {
        if (const Capsule* capsule = kindIf<Capsule>(shape))
            measure(std::array{capsule->a, capsule->b}, capsule->radius);
        else if (const AABB* box = kindIf<AABB>(shape)) measure(corners(*box), 0);
        else if (const Circle* circle = kindIf<Circle>(shape)) measure(std::array{circle->center}, circle->radius);
        else if (const Polygon* outline = kindIf<Polygon>(shape)) measure(outline->points, 0);
        else if (const ConvexPolygon* convex = kindIf<ConvexPolygon>(shape))
            measure(cornerListOf(*convex).ring(), convex->radius());
    }

    float radius() const { return local_.radius.lane<0>(); }
    /// Of its bounds.
    float leastWidth() const { return leastLane(local_.bounds().sizes()).template lane<0>(); }

    /// Rounded as `translated` would round it.
    FLATLAND_INLINE PlacedSides at(Vec2 place) const {
        return {local_.core.grownBy(towardSides(place)), local_.radius};
    }

    Interval flatAt(Vec2 place, unsigned side) const {
        return {flatFrom_[side] + alongSide(place, side), flatTo_[side] + alongSide(place, side)};
    }

private:
    template <class Corners>
    FLATLAND_INLINE void measure(const Corners& corners, float radius) {
        Float4 reach = -FLT_MAX, from = FLT_MAX, to = -FLT_MAX;
        for (const Vec2 corner : corners) reach = maxOf(towardSides(corner), reach);
        for (const Vec2 corner : corners) {
            const Mask4 isOnSide = towardSides(corner) >= reach;
            const Float4 along = Float4::pairOf(corner).permuted<1, 0, 1, 0>();
            from = select(isOnSide, minOf(along, from), from);
            to = select(isOnSide, maxOf(along, to), to);
        }
        local_ = {{reach}, radius};
        flatFrom_ = from.stored();
        flatTo_ = to.stored();
    }

    PlacedSides local_{{0.0F}, 0.0F};
    std::array<float, 4> flatFrom_{}, flatTo_{};
};

}  // namespace flatland::detail
