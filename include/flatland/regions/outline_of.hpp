// Any shape as a Polygon.
#pragma once

#include "../outline/hull.hpp"
#include "../outline/offset/joins.hpp"
#include "../shapes/bounds.hpp"
#include "../shapes/corners.hpp"
#include "../shapes/preconditions.hpp"

namespace flatland {
namespace detail {

/// Adds the outline of a convex core and a radius. It errs outward, so rounding may leave a dent in it.
template <class T = void>
void addRoundedOutline(Ring core, float radius, float tolerance, std::vector<Vec2>& outline) {
    const RoundJoin<T> join(widen(radius), tolerance, toleranceOf(grownBox(boxAround(core), radius)));
    const auto add = [&](const Joint& joint) { join.add(joint, outline); };
    if (core.size() == 1) return forEachJointRound(core[0], add);
    for (std::size_t i = 0; i < core.size(); ++i)
        add(Joint::at(widen(core[before(i, core.size())]), widen(core[i]), widen(core[after(i, core.size())])));
}

/// Replaces `outline`.
template <class T = void>
void outlineInto(ShapeRef shape, float tolerance, std::vector<Vec2>& outline) {
    outline.clear();
    withKind(shape, [&]<class Kind>(const Kind& kind) {
        if constexpr (OneOf<Kind, Polygon, AABB, OBB>) {
            const auto points = corners(kind);
            outline.assign(points.begin(), points.end());
        } else {
            const CornerList list = cornerListOf(kind);
            const Ring core = list.ring();
            if (!(list.radius > 0) || !isFinite(list.radius) || firstNotFinite(core) < core.size())
                return outline.assign(core.begin(), core.end());
            addRoundedOutline<T>(core, list.radius, tolerance, outline);
            if (strictWinding(outline) <= 0) outline = hullOf(outline).points;
        }
    });
}
FLATLAND_COMPILED(void outlineInto(ShapeRef, float, std::vector<Vec2>&));

}  // namespace detail

/// Any shape as a Polygon, with curves approximated to within `tolerance`. A shape with corners gives those, and a
/// Polygon itself. A round shape gives a convex outline in positive winding that holds it, and is nowhere more than
/// `tolerance` outside it. Zero means a 500th of the radius, which is 52 points for a Circle. It is never finer than
/// the library's accuracy. A negative tolerance breaks the precondition (release: zero).
template <AnyShape S>
Polygon outlineOf(const S& shape, float tolerance = 0) {
    FLATLAND_ASSERT(!(tolerance < 0), "outlineOf was given a negative tolerance: give zero or more");
    Polygon outline;
    detail::outlineInto(detail::checked(shape), tolerance, outline.points);
    return outline;
}

}  // namespace flatland
