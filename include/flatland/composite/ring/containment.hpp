// Whether one shape lies wholly in another, for any two.
#pragma once

#include "cover.hpp"

namespace flatland::detail {

/// A convex shape holds another if it holds the circle round each of its corners.
inline bool convexHolds(const ConvexProxy& outer, const ConvexProxy& inner) {
    const double spare = outer.radius() - inner.radius();
    for (std::size_t i = 0; i < inner.size(); ++i) {
        const Vec2d corner = inner.corner(i);
        bool inside = outer.size() > 2,
             reached = outer.size() == 1 && isWithinReach(corner, outer.corner(0), outer.corner(0), spare);
        for (ConvexProxy::Lap lap = outer.lapFromLeft(); !lap.done(); lap.advance()) {
            const Vec2d from = lap.edge().from, to = lap.edge().to;
            inside = inside && orientation(from, to, corner) >= 0;
            if (spare > 0) reached = reached || isWithinReach(corner, from, to, spare);
            if (spare < 0 && distanceSqToSegment(corner, from, to) < spare * spare) return false;
        }
        if (spare == 0 && outer.size() < 3) reached = coresMeet(outer, ConvexProxy(corner));
        if (!inside && !(reached && spare >= 0)) return false;
    }
    return true;
}

/// Whether the outline's boundary cuts into a rounded shape whose core it holds.
template <class = void>
bool boundaryCutsInto(Ring ring, const ConvexProxy& core, const AABB& box) {
    bool cuts = false;
    for (std::size_t i = 0; i < ring.size() && !cuts; ++i) {
        const Capsule edge = edgeOf(ring, i);
        if (!boxesTouch(boundsOf(edge), box) || !(separationOf(edge, core).gap < 0)) continue;
        forEachLegOf(ring, i, [&](Vec2d from, Vec2d to, const Leg& leg) {
            cuts = cuts || (!leg.isSlit() && separationOf(Capsule{narrow(from), narrow(to), 0}, core).gap < 0);
        });
    }
    return cuts;
}

/// An outline holds a rounded shape if it holds the core, and its boundary comes no nearer to that than the radius.
inline bool outlineHolds(Ring outer, const ShapeProxy& inner) {
    if (inner.ring() != nullptr) return covers(outer, *inner.ring());
    const ConvexProxy core = convexOf(inner);
    std::array<Vec2, ConvexPolygon::maxCorners> points{};
    for (std::size_t i = 0; i < core.size(); ++i) points[i] = narrow(core.corner(i));
    if (!covers(outer, {points.data(), core.size()})) return false;
    return !(core.radius() > 0) || (!isOnOneLine(outer) && !boundaryCutsInto(outer, core, inner.bounds()));
}

template <AnyProxy Proxy = ShapeProxy>
bool shapeHolds(ShapeRef a, ShapeRef b) {
    const Proxy outer(a), inner(b);
    if (isEmpty(outer) || isEmpty(inner)) return false;
    return outer.ring() != nullptr ? outlineHolds(*outer.ring(), inner) : convexHolds(convexOf(outer), convexOf(inner));
}
FLATLAND_COMPILED(bool shapeHolds(ShapeRef, ShapeRef));

}  // namespace flatland::detail
