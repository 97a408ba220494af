// What keeps a ray or a point on its own side of a wall with no thickness.
//
// One that has sunk a hair into a solid shape is still in it, and the next cast knows. One that rounding has carried
// over a Segment leaves no trace. So here no tolerance says which side a place is on: that is tested exactly, on the
// very floats that the caller will go on from.
//
//        start *
//               \          the path ends short of the wall,
//                o         but `start + step * t` rounds to a float beyond it: that is a hit
//        =========*=====
#pragma once

#include "../../math/tolerance.hpp"
#include "entry.hpp"

#include <array>

namespace flatland::detail {

/// Whether a shape is long, and no thicker than its own tolerance.
inline bool isThinWall(const ConvexProxy& shape) {
    const ProxyEdge chord = shape.chord();
    const Vec2d along = chord.to - chord.from;
    const float tolerance = toleranceOf(boxFromCorners(narrow(chord.from), narrow(chord.to)));
    // Across a diagonal, a box measures twice its thickness.
    const double width = overlapAlong(shape, shape, outwardNormal(along));
    return width <= 2 * widen(tolerance) && sliverAspect * width < along.length();
}

/// Whether it is such a wall, and `start` has a side of it to stay on.
FLATLAND_NOINLINE bool startsOffThinWall(Vec2 start, const ConvexProxy& shape) {
    return isThinWall(shape) && !touchesExactly(ConvexProxy(widen(start)), shape);
}

/// Whether `place` is within `reach` of the wall, and on it or beyond it as seen from `start`. From in line with the
/// wall, nothing is beyond it.
FLATLAND_COLD bool isPastWall(const ConvexProxy& wall, Vec2 start, Vec2 place, float reach) {
    const ProxyEdge chord = wall.chord();
    return orientation(chord.from, chord.to, widen(start)) != 0 && touchesExactly(Capsule{start, place, 0}, wall) &&
           separationOf(ConvexProxy(widen(place)), wall).gap <= widen(reach);
}

/// A float that is a hair in front of a point on a wall. Where both are near zero, the wall's `length` gives the scale.
FLATLAND_INLINE Vec2 inFrontOf(Vec2d point, Vec2d normal, double length) {
    const double size = std::abs(point.x * normal.x) + std::abs(point.y * normal.y) + length * sideProbeShare;
    return narrow(point + normal * (size * widen(castRounding)));
}

/// The places `start + step * t`, of a ray or a moving point.
struct PointPath {
    using IsPast = FunctionRef<bool(Vec2)>;

    Vec2 start, step;

    /// As the caller may round it: in two steps, or with a fused multiply-add.
    std::array<Vec2, 2> placesAt(float t) const {
        const Vec2d travel = widen(step) * widen(t);
        return {narrow(widen(start) + widen(narrow(travel))), narrow(widen(start) + travel)};
    }

    /// Whether two times are further apart along the path than its tolerance.
    bool isFarBetween(float earlier, float later) const {
        return (later - earlier) * step.length() > toleranceOf(boxFromCorners(start, placesAt(later)[0]));
    }

    bool endsPast(float t, IsPast isPast) const {
        const auto [unfused, fused] = placesAt(t);
        return isPast(unfused) || (fused != unfused && isPast(fused));
    }

    /// A time, at `t` or little before, whose place is past nothing. It goes back by one rounding, and then by twice as
    /// much each time, so only a grazing path or a narrow wedge takes it far.
    FLATLAND_COLD float timeShortOf(float t, IsPast isPast) const {
        double back = widen(roundoff) * (widen(t) + widen(placesAt(t)[0]).length() / widen(step).length());
        while (t > 0 && endsPast(t, isPast)) {
            t = roundedDown(maxOf(widen(t) - back, 0.0));
            back *= 2;
        }
        return t;
    }
};

/// Positive if a point that starts off a convex shape is getting nearer to it.
inline double approachOf(const ConvexProxy& point, const ConvexProxy& shape, const Heading& heading) {
    return dot(separationOf(point, shape).normal, heading.way);
}

/// Where a point that starts off a convex shape comes to it, however near it starts.
inline Entry entryAhead(const ConvexProxy& point, const ConvexProxy& shape, const Heading& heading) {
    if (!(approachOf(point, shape, heading) > 0)) return {};
    Entry entry = entryOf(point, shape, heading, shape.radius());
    entry.distance = maxOf(entry.distance, 0.0);
    return entry;
}

/// How far a path goes to the wall, if only the rounding of its end at `t` takes it there.
FLATLAND_COLD double travelToRoundedEnd(const PointPath& path, float t, const ConvexProxy& wall) {
    const Vec2d start = widen(path.start);
    double travel = widen(t) * widen(path.step).length();
    for (const Vec2 end : path.placesAt(t))
        travel = minOf(travel, entryAhead(ConvexProxy(start), wall, Heading(widen(end) - start)).distance);
    return travel;
}

/// The normal of the wall's side that a point is on.
FLATLAND_COLD Vec2d normalToward(const ConvexProxy& wall, Vec2d point) {
    const ProxyEdge chord = wall.chord();
    return outwardNormal(orientation(chord.from, chord.to, point) > 0 ? chord.from - chord.to : chord.to - chord.from);
}

/// How far before a hit at `point` to stop. A wall's end is likely to be a room's corner, and a cast at this wall alone
/// cannot test the other. So there it leaves all the room that it may.
inline double roomAtCorner(const ConvexProxy& wall, Vec2d point, float tolerance) {
    return wall.hasCornerWithin(point, widen(cornerReach * tolerance)) ? widen(touchingShare * tolerance) : 0;
}

}  // namespace flatland::detail
