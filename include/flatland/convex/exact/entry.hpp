// The time of impact on the exact path, for rays and shape casts alike. A moving along a line meets B where a ray from
// the origin enters their Minkowski difference, grown by the radii.
//   1. Put each edge of the difference in the frame of the motion: x ahead, y to the left.
//   2. Meet the ray with the circle round each corner, and with each edge that faces it, moved out by the radii.
//   3. The nearest of those is the entry.
#pragma once

#include "../../math/vec2d.hpp"
#include "convex_proxy.hpp"
#include "minkowski_difference.hpp"
#include "separation.hpp"

namespace flatland::detail {

/// A direction of travel. It keeps the vector as given, so that on a grid "on the line" is decided exactly.
struct Heading {
    Vec2d vector;
    double length;
    Vec2d way;  // zero if there is no motion

    explicit Heading(Vec2 motion) : Heading(widen(motion)) {}
    explicit Heading(Vec2d motion) : vector(motion), length(motion.length()), way(motion.normalized()) {}

    /// (how far ahead, how far to the left)
    Vec2d toLocal(Vec2d v) const { return Vec2d{dot(vector, v), cross(vector, v)} / length; }
    Vec2d fromLocal(Vec2d v) const { return rotated(v, way); }
};

struct Entry {
    double distance = doubleInfinity;  // negative if behind the origin, and infinite if the line passes by
    Vec2d normal{0, 0};                // of B
    Vec2d coreB{0, 0};                 // the point of B's core that is met, if A is a point

    bool found() const { return distance < doubleInfinity; }
};

/// How far A travels until its core is within `radius` of B's, if its path is first moved `aside` to the left.
FLATLAND_NOINLINE Entry entryOf(const ConvexProxy& a, const ConvexProxy& b, const Heading& heading, double radius,
                                double aside = 0) {
    Entry side, corner;
    forEachDifferenceEdge(a, b, [&](const DifferenceEdge& edge) {
        const Vec2d from = heading.toLocal(edge.from()) - Vec2d{0, aside};
        const Vec2d to = heading.toLocal(edge.to()) - Vec2d{0, aside};
        if (std::abs(from.y) <= radius) {
            const double halfChord = ieeeSqrt((radius - from.y) * (radius + from.y));
            if (from.x - halfChord < corner.distance) {
                const Vec2d normal = radius > 0 ? Vec2d{-halfChord, -from.y} / radius : Vec2d{-1, 0};
                corner = {from.x - halfChord, heading.fromLocal(normal), edge.ofB ? edge.start : edge.corner};
            }
        }
        if (!(from.y > to.y)) return;  // it faces away
        const Vec2d normal = edge.normal(), lift = heading.toLocal(normal) * radius;
        if (from.y + lift.y < 0 || to.y + lift.y > 0) return;
        const double fraction = (from.y + lift.y) / (from.y - to.y);
        const double distance = from.x + (to.x - from.x) * fraction + lift.x;
        if (distance < side.distance)
            side = {distance, normal, edge.ofB ? edge.start + (edge.end - edge.start) * fraction : edge.corner};
    });
    // A sharp corner has no normal of its own, so it takes that of an edge that ends there.
    return side.found() && (side.distance <= corner.distance || !(radius > 0)) ? side : corner;
}

/// How far B reaches across the path of A from each side. Both are positive when A would run into B.
struct Breadth {
    double left, right;

    Breadth(const ConvexProxy& a, const ConvexProxy& b, const Heading& heading)
        : left(overlapAlong(b, a, heading.way.perp())), right(overlapAlong(a, b, heading.way.perp())) {}

    double least() const { return minOf(left, right); }
    double most() const { return maxOf(left, right); }
};

/// A stretch of a path, in lengths from its start.
struct Stretch {
    double from = doubleInfinity, to = -doubleInfinity;
};

/// Where A, passing beside B, is within `closeness` of it.
inline Stretch stretchBeside(const ConvexProxy& a, const ConvexProxy& b, const Heading& heading, double closeness) {
    const double radius = a.radius() + b.radius() + closeness;
    Stretch stretch;
    forEachDifferenceEdge(a, b, [&](const DifferenceEdge& edge) {
        const Vec2d corner = heading.toLocal(edge.from());
        if (std::abs(corner.y) <= radius) stretch = {minOf(corner.x, stretch.from), maxOf(corner.x, stretch.to)};
    });
    return stretch;
}

}  // namespace flatland::detail
