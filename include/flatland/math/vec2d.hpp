// A vector in double precision, for the exact path.
#pragma once

#include "../base/config.hpp"
#include "vec2.hpp"

namespace flatland::detail {

struct Vec2d {
    double x, y;

    bool operator==(const Vec2d&) const = default;

    // Friends, so that they hide nothing of Vec2's from the code in this namespace.
    friend constexpr Vec2d operator+(Vec2d a, Vec2d b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2d operator-(Vec2d a, Vec2d b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2d operator-(Vec2d v) { return {-v.x, -v.y}; }
    friend constexpr Vec2d operator*(Vec2d v, double factor) { return {v.x * factor, v.y * factor}; }
    friend constexpr Vec2d operator/(Vec2d v, double divisor) { return {v.x / divisor, v.y / divisor}; }
    friend constexpr double dot(Vec2d a, Vec2d b) { return a.x * b.x + a.y * b.y; }
    friend constexpr double cross(Vec2d a, Vec2d b) { return a.x * b.y - a.y * b.x; }

    constexpr Vec2d perp() const { return {-y, x}; }
    constexpr double lengthSq() const { return x * x + y * y; }
    double length() const { return ieeeSqrt(lengthSq()); }
    /// Zero stays zero.
    FLATLAND_NOINLINE Vec2d normalized() const {
        const double size = length();
        return size > 0 ? *this / size : Vec2d{0, 0};
    }
};

constexpr Vec2d widen(Vec2 v) { return {widen(v.x), widen(v.y)}; }
constexpr Vec2 narrow(Vec2d v) { return {narrow(v.x), narrow(v.y)}; }

/// `axis` is (cos, sin).
constexpr Vec2d rotated(Vec2d v, Vec2d axis) { return v * axis.x + v.perp() * axis.y; }
constexpr Vec2d rotatedBack(Vec2d v, Vec2d axis) { return v * axis.x - v.perp() * axis.y; }

/// The unit normal that points out of a positively wound outline, from its edge along `edge`.
inline Vec2d outwardNormal(Vec2d edge) { return Vec2d{edge.y, 0 - edge.x}.normalized(); }

/// The shortest vector from `point` to the segment. Beside the segment it is perpendicular to it, however near
/// the point is.
inline Vec2d offsetToSegment(Vec2d point, Vec2d from, Vec2d to) {
    const Vec2d edge = to - from, toStart = from - point, toEnd = to - point;
    if (dot(toStart, edge) >= 0) return toStart;
    if (dot(toEnd, edge) <= 0) return toEnd;
    const Vec2d toNearerEnd = toStart.lengthSq() < toEnd.lengthSq() ? toStart : toEnd;
    return edge.perp() * (cross(edge, toNearerEnd) / edge.lengthSq());
}

/// The square of that vector's length. It is exact for whole numbers whenever the answer is a whole number.
inline double distanceSqToSegment(Vec2d point, Vec2d from, Vec2d to) {
    const Vec2d edge = to - from, toStart = from - point, toEnd = to - point;
    if (dot(toStart, edge) >= 0) return toStart.lengthSq();
    if (dot(toEnd, edge) <= 0) return toEnd.lengthSq();
    const double height = cross(edge, toStart);
    return height * height / edge.lengthSq();
}

}  // namespace flatland::detail
