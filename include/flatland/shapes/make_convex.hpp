// Preparing a ConvexPolygon from an outline or a box.
#pragma once

#include "../base/result.hpp"
#include "corners.hpp"
#include "hull_walk.hpp"

#include <initializer_list>
#include <span>

namespace flatland {
namespace detail {

constexpr Problem problemAt(Fault fault, std::size_t at, std::size_t other = 0) {
    return {fault, static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(other)};
}

constexpr Problem radiusProblem(float radius) {
    if (!isFinite(radius)) return {Fault::notFinite};
    return {radius < 0 ? Fault::negativeSize : Fault::none};
}

template <class = void>
Result<ConvexPolygon> convexFrom(Ring outline, float radius) {
    if (const std::size_t bad = firstNotFinite(outline); bad < outline.size()) return problemAt(Fault::notFinite, bad);
    if (const Problem problem = radiusProblem(radius)) return problem;
    if (outline.empty()) return Problem{Fault::noArea};
    if (!isNearlyConvex(outline)) return problemAt(Fault::notConvex, worstDent(outline));

    const SmallHull hull{HullWalk(outline)};
    if (!hull.fits) return problemAt(Fault::tooManyCorners, hull.extra);
    return ConvexAccess::fromCorners(hull.ring(), radius);
}
FLATLAND_COMPILED(Result<ConvexPolygon> convexFrom(Ring, float));

}  // namespace detail

/// Builds a ConvexPolygon from a convex outline or a box, grown and rounded by `radius`. It uses the outline's hull.
/// The outline may be in either winding, have repeated and collinear points, be collapsed to a line or a point, and
/// have dents within the tolerance. The corners start from the earliest point that is one. The faults are notFinite,
/// notConvex and tooManyCorners, each with its point; negativeSize for the radius; and noArea for no points at all.
inline Result<ConvexPolygon> makeConvex(std::span<const Vec2> outline, float radius = 0) {
    return detail::convexFrom(outline, radius);
}

inline Result<ConvexPolygon> makeConvex(std::initializer_list<Vec2> outline, float radius = 0) {
    return detail::convexFrom({outline.begin(), outline.size()}, radius);
}

inline Result<ConvexPolygon> makeConvex(const Polygon& outline, float radius = 0) {
    return detail::convexFrom(outline.points, radius);
}

/// Builds a ConvexPolygon from a convex outline or a box, grown and rounded by `radius`. An AABB whose min is beyond
/// its max also gives the fault insideOut.
inline Result<ConvexPolygon> makeConvex(const AABB& box, float radius = 0) {
    if (detail::isInsideOut(box)) return Problem{Fault::insideOut};
    return detail::convexFrom(corners(box), radius);
}

inline Result<ConvexPolygon> makeConvex(const OBB& box, float radius = 0) {
    if (!detail::isFinite(box.angle)) return Problem{Fault::notFinite};
    if (box.half.x < 0 || box.half.y < 0) return Problem{Fault::negativeSize};
    return detail::convexFrom(corners(box), radius);
}

}  // namespace flatland
