// A vector in double precision, for the careful paths.
#pragma once

#include "vec2.hpp"

namespace flatland::detail {

struct Wide {
    double x, y;

    bool operator==(const Wide&) const = default;

    // Friends, so that they hide nothing of Vec2's from the code in this namespace.
    friend constexpr Wide operator+(Wide a, Wide b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Wide operator-(Wide a, Wide b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Wide operator-(Wide v) { return {-v.x, -v.y}; }
    friend constexpr Wide operator*(Wide v, double factor) { return {v.x * factor, v.y * factor}; }
    friend constexpr Wide operator/(Wide v, double divisor) { return {v.x / divisor, v.y / divisor}; }
    friend constexpr double dot(Wide a, Wide b) { return a.x * b.x + a.y * b.y; }
    friend constexpr double cross(Wide a, Wide b) { return a.x * b.y - a.y * b.x; }

    constexpr Wide perp() const { return {-y, x}; }
    constexpr double lengthSq() const { return x * x + y * y; }
    double length() const { return std::sqrt(lengthSq()); }
    /// Zero stays zero.
    Wide normalized() const {
        const double size = length();
        return size > 0 ? *this / size : Wide{0, 0};
    }
};

constexpr Wide wide(Vec2 v) { return {wide(v.x), wide(v.y)}; }
constexpr Vec2 narrow(Wide v) { return {narrow(v.x), narrow(v.y)}; }

/// The unit normal that points out of a positively wound outline, from its edge along `edge`.
inline Wide outwardNormal(Wide edge) { return Wide{edge.y, 0 - edge.x}.normalized(); }

/// The shortest vector from `point` to the segment. Beside the segment it is square to it however short it is.
inline Wide offsetToSegment(Wide point, Wide from, Wide to) {
    const Wide edge = to - from, toStart = from - point, toEnd = to - point;
    if (dot(toStart, edge) >= 0) return toStart;
    if (dot(toEnd, edge) <= 0) return toEnd;
    const Wide toNearerEnd = toStart.lengthSq() < toEnd.lengthSq() ? toStart : toEnd;
    return edge.perp() * (cross(edge, toNearerEnd) / edge.lengthSq());
}

/// The square of that vector's length. It is exact for whole numbers whenever the answer is a whole number.
inline double distanceSqToSegment(Wide point, Wide from, Wide to) {
    const Wide edge = to - from, toStart = from - point, toEnd = to - point;
    if (dot(toStart, edge) >= 0) return toStart.lengthSq();
    if (dot(toEnd, edge) <= 0) return toEnd.lengthSq();
    const double height = cross(edge, toStart);
    return height * height / edge.lengthSq();
}

}  // namespace flatland::detail
