// A box as four lanes: how far it reaches toward -x, -y, +x and +y. Every side is then dealt with by the same
// arithmetic. The sides are numbered in that order.
#pragma once

#include "../../bvh/node.hpp"

#include <array>

namespace flatland::detail {

/// The coordinate that runs along a side.
constexpr float alongSide(Vec2 v, unsigned side) { return side % 2 == 0 ? v.y : v.x; }

/// The normal of a face that a mover meets with this side.
inline Vec2 normalAgainst(unsigned side) {
    static constexpr std::array<Vec2, 4> normals{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return normals[side];
}

/// How far a vector goes toward each side.
FLATLAND_INLINE Float4 towardSides(Vec2 v) { return flipSign(Float4(v, v), outwardSigns()); }

struct Sides {
    Float4 reach;

    static FLATLAND_INLINE Sides of(const AABB& box) { return {flipSign(sidesOf(box), outwardSigns())}; }
    FLATLAND_INLINE AABB box() const { return boxWithSides(flipSign(reach, outwardSigns())); }

    /// Each lane has the reach of the side across from it.
    FLATLAND_INLINE Float4 opposite() const { return reach.permuted<2, 3, 0, 1>(); }
    /// The width, the height, and both again.
    FLATLAND_INLINE Float4 sizes() const { return reach + opposite(); }
    /// The same as toleranceOf(box()), in every lane.
    FLATLAND_INLINE Float4 tolerance() const {
        return maxOf(sizes(), sizes().permuted<1, 0, 3, 2>()) * toleranceBound(1, 0) +
               greatestLane(reach) * toleranceBound(0, 1);
    }

    FLATLAND_INLINE bool holds(Sides other) const { return (other.reach <= reach).all(); }
    FLATLAND_INLINE Sides mergedWith(Sides other) const { return {maxOf(reach, other.reach)}; }
    FLATLAND_INLINE Sides grownBy(Float4 distance) const { return {reach + distance}; }
    FLATLAND_INLINE Sides sweptBy(Vec2 motion) const { return grownBy(maxOf(towardSides(motion), 0.0F)); }

    /// From each of its sides to another box. Where the two overlap, all four are negative.
    FLATLAND_INLINE Float4 gapsTo(Sides other) const { return -(other.opposite() + reach); }
};

}  // namespace flatland::detail
