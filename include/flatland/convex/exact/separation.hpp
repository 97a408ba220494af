// Overlap, distance and penetration on the exact path. They hold for every input, collapsed or not.
//   1. The cores meet if the origin is inside their Minkowski difference. Exact orientation tests decide that.
//   2. The point of the difference's boundary nearest to the origin gives the normal, and the cores' distance or
//      penetration, in double.
//   3. Taking off the radii gives the gap between the surfaces.
#pragma once

#include "../../math/vec2d.hpp"
#include "convex_proxy.hpp"
#include "minkowski_difference.hpp"

namespace flatland::detail {

/// Whether the point is within `distance` of the segment. This decides every close call between rounded shapes.
FLATLAND_NOINLINE bool isWithinReach(Vec2d point, Vec2d from, Vec2d to, double distance) {
    const Vec2d edge = to - from, fromStart = point - from, fromEnd = point - to;
    if (dot(fromStart, edge) <= 0) return fromStart.lengthSq() <= distance * distance;
    if (dot(fromEnd, edge) >= 0) return fromEnd.lengthSq() <= distance * distance;
    // Beside a level or upright edge there is nothing to round, so an exact touch always counts.
    if (edge.x == 0) return fromStart.x * fromStart.x <= distance * distance;
    if (edge.y == 0) return fromStart.y * fromStart.y <= distance * distance;
    const double height = cross(edge, fromStart);
    return height * height <= distance * distance * edge.lengthSq();
}

/// Whether the cores themselves share a point, exactly.
inline bool coresMeet(const ConvexProxy& a, const ConvexProxy& b) {
    bool outside = false;
    Vec2d low{doubleInfinity, doubleInfinity}, high = -low;
    forEachDifferenceEdge(a, b, [&](const DifferenceEdge& edge) {
        outside = outside || edge.sideOfOrigin() < 0;
        const Vec2d corner = edge.from();
        low = {minOf(corner.x, low.x), minOf(corner.y, low.y)};
        high = {maxOf(corner.x, high.x), maxOf(corner.y, high.y)};
    });
    // The box closes the ends of a difference that has no area.
    return !outside && low.x <= 0 && low.y <= 0 && high.x >= 0 && high.y >= 0;
}

/// Gives the same answer in either order.
FLATLAND_NOINLINE bool touchesExactly(const ConvexProxy& first, const ConvexProxy& second) {
    const Vec2d order = second.corner(0) - first.corner(0);
    const bool swap = order.x < 0 || (order.x == 0 && order.y < 0);
    const ConvexProxy &a = swap ? second : first, &b = swap ? first : second;

    const double radii = a.radius() + b.radius();
    bool reached = false;
    if (radii > 0) {
        forEachDifferenceEdge(a, b, [&](const DifferenceEdge& edge) {
            reached = reached || isWithinReach(edge.corner, edge.start, edge.end, radii);
        });
    }
    return reached || coresMeet(a, b);
}

struct Separation {
    double gap;          // between the surfaces: the distance, or minus the depth
    Vec2d normal;        // from A toward B
    Vec2d coreA, coreB;  // the points of the cores that are nearest, or deepest
};

FLATLAND_NOINLINE Separation separationOf(const ConvexProxy& a, const ConvexProxy& b) {
    const bool meet = coresMeet(a, b);
    DifferenceEdge nearest{};
    Vec2d offset{0, 0};
    bool found = false;
    forEachDifferenceEdge(a, b, [&](const DifferenceEdge& edge) {
        if (!meet && edge.sideOfOrigin() > 0) return;
        const Vec2d toEdge = offsetToSegment({0, 0}, edge.from(), edge.to());
        if (found && !(toEdge.lengthSq() < offset.lengthSq())) return;
        found = true;
        nearest = edge;
        offset = toEdge;
    });

    const bool atCorner = offset == nearest.from() || offset == nearest.to();
    Vec2d normal = !meet && atCorner ? offset.normalized() : -nearest.normal();
    if (normal == Vec2d{0, 0}) normal = {1, 0};  // two points in one place: any normal will do
    const double apart = ieeeSqrt(distanceSqToSegment(nearest.corner, nearest.start, nearest.end));
    const double gap = (meet ? -apart : apart) - a.radius() - b.radius();
    if (nearest.ofB) return {gap, normal, nearest.corner, nearest.corner + offset};
    return {gap, normal, nearest.corner - offset, nearest.corner};
}

/// A gap as a float. It is never 0 for shapes that are apart.
constexpr float distanceApart(double gap) { return maxOf(narrow(gap), FLT_MIN); }

/// A point of both shapes, which must overlap.
inline Vec2d sharedPoint(const ConvexProxy& a, const ConvexProxy& b) {
    const Separation separation = separationOf(a, b);
    const double radii = a.radius() + b.radius();
    if (separation.gap + radii >= 0)
        return separation.coreA + (separation.coreB - separation.coreA) * (radii > 0 ? a.radius() / radii : 0.5);

    // The line from the first corner of the difference through the origin leaves by some edge. The origin is a blend of
    // that corner and a point on that edge; the same blend of their sources in A is in both shapes.
    Vec2d first{0, 0}, firstInA{0, 0}, shared = separation.coreA;
    bool started = false;
    double bestLeast = -doubleInfinity;
    forEachDifferenceEdge(a, b, [&](const DifferenceEdge& edge) {
        const Vec2d fromInA = edge.ofB ? edge.corner : edge.start, toInA = edge.ofB ? edge.corner : edge.end;
        if (!started) {
            first = edge.from();
            firstInA = fromInA;
        }
        started = true;
        const double ofFirst = cross(edge.from(), edge.to()), ofFrom = cross(edge.to(), first);
        const double ofTo = cross(first, edge.from()), total = ofFirst + ofFrom + ofTo;
        const double least = minOf(ofFirst, minOf(ofFrom, ofTo));
        if (!(total > 0 && least / total > bestLeast)) return;
        bestLeast = least / total;
        shared = firstInA + ((fromInA - firstInA) * ofFrom + (toInA - firstInA) * ofTo) / total;
    });
    return shared;
}

}  // namespace flatland::detail
