// Whether the gap between two convex shapes is under some length. A mover that rests on a surface asks this often, and
// it seldom takes the whole Minkowski difference to say.
#pragma once

#include "separation.hpp"

namespace flatland::detail {

/// Whether two cores that are points or segments are nearer than `reach`. Unless they cross, an end of one is nearest.
inline bool areSegmentsWithin(double reach, const ConvexProxy& a, const ConvexProxy& b) {
    const Vec2d a0 = a.corner(0), a1 = a.corner(a.size() - 1), b0 = b.corner(0), b1 = b.corner(b.size() - 1);
    const auto straddles = [](Vec2d from, Vec2d to, Vec2d first, Vec2d second) {
        return signOf(cross(to - from, first - from)) * signOf(cross(to - from, second - from)) < 0;
    };
    const double apartSq = minOf(minOf(distanceSqToSegment(a0, b0, b1), distanceSqToSegment(a1, b0, b1)),
                                 minOf(distanceSqToSegment(b0, a0, a1), distanceSqToSegment(b1, a0, a1)));
    return apartSq < reach * reach || (straddles(a0, a1, b0, b1) && straddles(b0, b1, a0, a1) && coresMeet(a, b));
}

/// Whether all of the core of `other` is at least `reach` outside one edge of a core that is no outline, and so
/// repeats no corner.
inline bool isBeyondAnEdge(double reach, const ConvexProxy& other, const ConvexProxy& core) {
    for (std::size_t i = 0; i < core.size() && core.size() > 1; ++i) {
        const Vec2d from = core.corner(i), edge = core.corner(after(i, core.size())) - from;
        if (-other.reach(from, edge.perp()) >= reach * edge.length()) return true;
    }
    return false;
}

FLATLAND_NOINLINE bool isGapUnder(double gap, const ConvexProxy& a, const ConvexProxy& b) {
    const double reach = gap + a.radius() + b.radius();
    if (a.size() <= 2 && b.size() <= 2 && reach > 0) return areSegmentsWithin(reach, a, b);
    return !(b.outline().empty() && isBeyondAnEdge(reach, a, b)) && separationOf(a, b).gap < gap;
}

}  // namespace flatland::detail
