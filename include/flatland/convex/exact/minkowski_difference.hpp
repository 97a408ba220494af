// The Minkowski difference B - A: all the moves that would make A meet B. Every exact query on two convex shapes is a
// question about the origin and this one polygon. It is the Minkowski sum of B and -A, found as in de Berg et al.,
// Computational Geometry, section 13.3, in linear time and with no memory.
//   1. Start at the leftmost corner of B and the rightmost of A, which give the leftmost corner of the difference.
//   2. Of the next edge of B and the next edge of -A, take the one that comes first in order of direction.
//   3. Repeat until both have gone once round.
#pragma once

#include "../../base/function_ref.hpp"
#include "../../math/orientation.hpp"
#include "../../math/vec2d.hpp"
#include "convex_proxy.hpp"

namespace flatland::detail {

/// An edge of one shape, paired with the corner of the other that lies deepest behind it.
struct DifferenceEdge {
    Vec2d start, end;  // of the shape's own edge
    Vec2d corner;
    bool ofB;

    Vec2d from() const { return ofB ? start - corner : corner - start; }
    Vec2d to() const { return ofB ? end - corner : corner - end; }
    Vec2d direction() const { return ofB ? end - start : start - end; }
    Vec2d normal() const { return outwardNormal(direction()); }
    /// Exactly: +1 if the origin is on the inner side, and -1 if on the outer.
    int sideOfOrigin() const { return orientation(start, end, corner); }
};

/// Visits each edge in positive winding. Two lone corners give one edge of no length.
FLATLAND_NOINLINE void forEachDifferenceEdge(const ConvexProxy& a, const ConvexProxy& b,
                                             FunctionRef<void(const DifferenceEdge&)> visit) {
    ConvexProxy::Lap lapA = a.lapFromRight(), lapB = b.lapFromLeft();
    if (lapA.done() && lapB.done()) visit({lapB.edge().from, lapB.edge().from, lapA.edge().from, true});

    // From the leftmost corner, edges first head rightward and then leftward.
    const auto headsRight = [](Vec2d from, Vec2d to) { return from.x < to.x || (from.x == to.x && from.y < to.y); };
    const auto edgeOfBIsNext = [&](const ProxyEdge& ofA, const ProxyEdge& ofB) {
        const bool rightA = headsRight(ofA.to, ofA.from), rightB = headsRight(ofB.from, ofB.to);
        return rightA != rightB ? rightB : exactCross(ofB.from, ofB.to, ofA.to, ofA.from) >= 0;
    };
    while (!lapA.done() || !lapB.done()) {
        const bool ofB = lapA.done() || (!lapB.done() && edgeOfBIsNext(lapA.edge(), lapB.edge()));
        ConvexProxy::Lap& lap = ofB ? lapB : lapA;
        visit({lap.edge().from, lap.edge().to, (ofB ? lapA : lapB).edge().from, ofB});
        lap.advance();
    }
}

}  // namespace flatland::detail
