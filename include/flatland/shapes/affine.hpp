// Where a Compound or a tile is: a turn or a stretch, and a move, in double. A point is rounded once, so corners that
// coincide still do when they are placed.
#pragma once

#include "../math/transform.hpp"
#include "../math/vec2d.hpp"
#include "primitives.hpp"

namespace flatland::detail {

struct Affine {
    Vec2d origin{0, 0}, xAxis{1, 0}, yAxis{0, 1};

    bool operator==(const Affine&) const = default;

    Vec2d vector(Vec2d v) const { return xAxis * v.x + yAxis * v.y; }
    /// Out of line, so that a compiler that fuses multiply-adds does so alike for every caller.
    FLATLAND_NOINLINE Vec2 point(Vec2d p) const { return narrow(origin + vector(p)); }
    Vec2 point(Vec2 p) const { return point(widen(p)); }
    float radius(float local) const { return narrow(widen(local) * minOf(xAxis.length(), yAxis.length())); }

    /// The least upright box round a placed one.
    FLATLAND_NOINLINE AABB around(const AABB& box) const {
        Vec2d low = origin, high = origin;
        const auto add = [&](Vec2d a, Vec2d b) {
            low = low + Vec2d{minOf(a.x, b.x), minOf(a.y, b.y)};
            high = high + Vec2d{maxOf(a.x, b.x), maxOf(a.y, b.y)};
        };
        add(xAxis * widen(box.min.x), xAxis * widen(box.max.x));
        add(yAxis * widen(box.min.y), yAxis * widen(box.max.y));
        return {{roundedDown(low.x), roundedDown(low.y)}, {roundedUp(high.x), roundedUp(high.y)}};
    }

    /// Whether an upright box stays upright.
    bool isUpright() const { return xAxis.x == 0 || xAxis.y == 0; }
    /// A cell that is narrower than a float's step is flat, and has no inverse.
    bool isFlat() const { return cross(xAxis, yAxis) == 0; }

    Affine inverse() const {
        const double area = cross(xAxis, yAxis);
        Affine back{{0, 0}, Vec2d{yAxis.y, -xAxis.y} / area, Vec2d{-yAxis.x, xAxis.x} / area};
        back.origin = -back.vector(origin);
        return back;
    }

    /// This, which must have no stretch, and then `outer`. The axes are brought back to length 1, so a long chain does
    /// not drift.
    Affine then(Transform outer) const {
        const Vec2d axis = widen(outer.axis).normalized();
        const Affine turn{{0, 0}, axis, axis.perp()};
        const Vec2d turned = outer.axis == Vec2{1, 0} ? xAxis : turn.vector(xAxis).normalized();
        return {turn.vector(origin) + widen(outer.position), turned, turned.perp()};
    }
};

/// From the box's own sides, so that 0 and 1 fall right on them.
inline Affine fromUnitSquareTo(const AABB& box) {
    const Vec2d size = widen(box.max) - widen(box.min);
    return {widen(box.min), {size.x, 0}, {0, size.y}};
}

}  // namespace flatland::detail
