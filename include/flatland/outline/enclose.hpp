// The smallest circle and the smallest box round a cloud of points.
#pragma once

#include "hull.hpp"

#include <initializer_list>
#include <span>

namespace flatland {
namespace detail {

struct Disc {
    Vec2d center;
    double radiusSq;

    static Disc across(Vec2d a, Vec2d b) { return {(a + b) * 0.5, (b - a).lengthSq() / 4}; }

    /// For three points that are not on one line.
    static Disc through(Vec2d a, Vec2d b, Vec2d c) {
        const Vec2d u = b - a, v = c - a;
        const Vec2d offset = (u * v.lengthSq() - v * u.lengthSq()).perp() / (2 * cross(u, v));
        return {a + offset, offset.lengthSq()};
    }

    /// With room for double's rounding, so that points on one circle do not keep pushing each other out.
    bool holds(Vec2d point) const { return (point - center).lengthSq() <= radiusSq * (1 + 0x1p-36); }
};

/// The same order on every platform.
template <class = void>
void scramble(std::vector<Vec2>& points) {
    std::uint64_t state = 1;
    for (std::size_t count = points.size(); count > 1; --count) {
        state = state * 6364136223846793005U + 1442695040888963407U;  // Knuth's MMIX generator
        std::swap(points[count - 1], points[static_cast<std::size_t>((state >> 32U) % count)]);
    }
}

/// Welzl's method: a point outside the smallest circle round the earlier ones is on the rim of the next. In random
/// order that is rare, and the time is linear.
inline Vec2d centerOfSmallestCircle(Ring corners) {
    const auto local = [&](std::size_t i) { return widen(corners[i]) - widen(corners[0]); };
    Disc disc{{0, 0}, 0};
    for (std::size_t i = 1; i < corners.size(); ++i) {
        if (disc.holds(local(i))) continue;
        disc = {local(i), 0};
        for (std::size_t j = 0; j < i; ++j) {
            if (disc.holds(local(j))) continue;
            disc = Disc::across(local(i), local(j));
            for (std::size_t k = 0; k < j; ++k)
                if (!disc.holds(local(k))) disc = Disc::through(local(i), local(j), local(k));
        }
    }
    return widen(corners[0]) + disc.center;
}

/// The smallest box has a side along an edge of the hull. Rotating calipers (Toussaint) try each in linear time.
inline Vec2d axisOfSmallestBox(Ring hull) {
    const std::size_t count = hull.size();
    if (count < 3) return widen(hull.back()) - widen(hull[0]);
    // Moves `i` on for as long as that takes it further to the left of the line from `a` to `b`.
    const auto advance = [&](std::size_t& i, Vec2 a, Vec2 b) {
        for (std::size_t n = 0; n < count; ++n, i = after(i, count))
            if (!(exactCross(widen(a), widen(b), widen(hull[i]), widen(hull[after(i, count)])) > 0)) break;
    };

    Vec2d best{1, 0};
    double leastArea = doubleInfinity;
    std::size_t front = 0, top = 0, back = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 a = hull[i], b = hull[after(i, count)];
        advance(front, b.perp(), a.perp());
        if (i == 0) top = front;
        advance(top, a, b);
        if (i == 0) back = top;
        advance(back, a.perp(), b.perp());

        const Vec2d edge = widen(b) - widen(a);
        const double length = dot(edge, widen(hull[front]) - widen(hull[back]));
        const double area = length * cross(edge, widen(hull[top]) - widen(a)) / edge.lengthSq();
        if (area < leastArea) {
            leastArea = area;
            best = edge;
        }
    }
    return best;
}

/// The angle, within an eighth of a turn of zero, of a box that has a side along `axis`.
inline float boxAngleAlong(Vec2d axis) {
    if (std::abs(axis.y) > std::abs(axis.x)) axis = axis.perp();
    if (axis.x < 0) axis = -axis;
    return axis.y == 0 ? 0 : narrow(arctangent(axis.y, axis.x));
}

/// The smallest box at this angle. Its size is measured from the centre as rounded, so it holds every point.
inline OBB boxAtAngle(Ring points, float angle) {
    const auto [cos, sin] = cosSin(angle);
    const Vec2d axis{cos, sin};
    const auto seenFrom = [&](Vec2 origin, Vec2 point) {
        const Vec2d offset = widen(point) - widen(origin);
        return Vec2d{dot(axis, offset), cross(axis, offset)};
    };

    Vec2d low{0, 0}, high{0, 0};
    for (const Vec2 point : points) {
        const Vec2d seen = seenFrom(points[0], point);
        low = {minOf(low.x, seen.x), minOf(low.y, seen.y)};
        high = {maxOf(high.x, seen.x), maxOf(high.y, seen.y)};
    }
    const Vec2d middle = (low + high) * 0.5;
    const Vec2 center = narrow(widen(points[0]) + axis * middle.x + axis.perp() * middle.y);

    Vec2d half{0, 0};
    for (const Vec2 point : points) {
        const Vec2d seen = seenFrom(center, point);
        half = {maxOf(half.x, std::abs(seen.x)), maxOf(half.y, std::abs(seen.y))};
    }
    const double error = angle == 0 ? 0 : widen(boxCornerError) * (half.x + half.y);
    return {center, {roundedUp(half.x + error), roundedUp(half.y + error)}, angle};
}

template <class = void>
Circle circleAround(Ring points) {
    if (points.empty() || firstNotFinite(points) < points.size()) return {};
    std::vector<Vec2> corners = hullOf(points).points;
    scramble(corners);
    const Vec2 center = narrow(centerOfSmallestCircle(corners));
    double radiusSq = 0;
    for (const Vec2 corner : corners) radiusSq = maxOf(radiusSq, (widen(corner) - widen(center)).lengthSq());
    return {center, roundedUp(ieeeSqrt(radiusSq))};
}
FLATLAND_COMPILED(Circle circleAround(Ring));

template <class = void>
OBB turnedBoxAround(Ring points) {
    if (points.empty() || firstNotFinite(points) < points.size()) return {};
    const Polygon hull = hullOf(points);
    return boxAtAngle(hull.points, boxAngleAlong(axisOfSmallestBox(hull.points)));
}
FLATLAND_COMPILED(OBB turnedBoxAround(Ring));

}  // namespace detail

/// The smallest circle that holds the points. Rounding errs outward. No points give a point at the origin.
template <class = void>
Circle boundingCircle(std::span<const Vec2> points) {
    return detail::circleAround(points);
}

/// The rotated box of least area that holds the points. Its angle is from -pi/4 to pi/4, and rounding errs outward. No
/// points give a point at the origin.
template <class = void>
OBB boundingOBB(std::span<const Vec2> points) {
    return detail::turnedBoxAround(points);
}

template <class = void>
Circle boundingCircle(std::initializer_list<Vec2> points) {
    return detail::circleAround({points.begin(), points.size()});
}

template <class = void>
OBB boundingOBB(std::initializer_list<Vec2> points) {
    return detail::turnedBoxAround({points.begin(), points.size()});
}

}  // namespace flatland
