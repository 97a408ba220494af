// Points and vectors.
#pragma once

#include "scalar.hpp"
#include "trig.hpp"

namespace flatland {

/// A point or a vector.
struct Vec2 {
    float x, y;

    /// The unit vector at `angle` radians from +x toward +y.
    static Vec2 fromAngle(float angle) {
        const detail::CosSin turn = detail::cosSin(angle);
        return {detail::narrow(turn.cos), detail::narrow(turn.sin)};
    }

    /// The dot product.
    constexpr float dot(Vec2 v) const { return x * v.x + y * v.y; }
    /// The cross product, `a.x * b.y - a.y * b.x`. Here `a` is this vector and `b` is `v`. It is positive when `v` lies
    /// less than half a turn from this vector, going from +x toward +y.
    constexpr float cross(Vec2 v) const { return x * v.y - y * v.x; }
    /// The perpendicular vector, (-y, x). It is a quarter turn on, from +x toward +y.
    constexpr Vec2 perp() const { return {-y, x}; }
    /// The squared length.
    constexpr float lengthSq() const { return dot(*this); }
    /// The length. It is above 0 for every vector but zero: the squares neither underflow nor overflow.
    float length() const { return detail::narrow(lengthInDouble()); }
    /// The unit vector in the same direction; a zero vector stays zero.
    Vec2 normalized() const {
        const double size = lengthInDouble();
        if (size == 0) return {0, 0};
        return {detail::narrow(detail::widen(x) / size), detail::narrow(detail::widen(y) / size)};
    }

    /// Arithmetic on each coordinate.
    constexpr Vec2& operator+=(Vec2 v) { return *this = {x + v.x, y + v.y}; }
    constexpr Vec2& operator-=(Vec2 v) { return *this = {x - v.x, y - v.y}; }
    constexpr Vec2& operator*=(float factor) { return *this = {x * factor, y * factor}; }
    constexpr Vec2& operator/=(float divisor) { return *this = {x / divisor, y / divisor}; }
    bool operator==(const Vec2&) const = default;

private:
    double lengthInDouble() const {
        return detail::ieeeSqrt(detail::widen(x) * detail::widen(x) + detail::widen(y) * detail::widen(y));
    }
};

/// Arithmetic on each coordinate.
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
constexpr Vec2 operator*(Vec2 v, float factor) { return {v.x * factor, v.y * factor}; }
constexpr Vec2 operator*(float factor, Vec2 v) { return v * factor; }
constexpr Vec2 operator/(Vec2 v, float divisor) { return {v.x / divisor, v.y / divisor}; }

/// The dot product.
constexpr float dot(Vec2 a, Vec2 b) { return a.dot(b); }
/// The cross product, `a.x * b.y - a.y * b.x`.
constexpr float cross(Vec2 a, Vec2 b) { return a.cross(b); }

/// The point `fraction` of the way from `a` to `b`. It is exactly `a` at 0 and exactly `b` at 1.
constexpr Vec2 lerp(Vec2 a, Vec2 b, float fraction) {
    const auto mix = [part = detail::widen(fraction)](float from, float to) {
        return detail::narrow(detail::widen(from) * (1 - part) + detail::widen(to) * part);
    };
    return {mix(a.x, b.x), mix(a.y, b.y)};
}

/// The distance between two points.
inline float distance(Vec2 a, Vec2 b) { return (b - a).length(); }

/// The vector's angle, from -pi to pi. It is in radians, from +x toward +y. The zero vector gives 0.
inline float angleOf(Vec2 v) { return detail::narrow(detail::arctangent(detail::widen(v.y), detail::widen(v.x))); }

namespace detail {

constexpr bool isFinite(Vec2 v) { return isFinite(v.x) && isFinite(v.y); }
constexpr Vec2 minOf(Vec2 a, Vec2 b) { return {minOf(a.x, b.x), minOf(a.y, b.y)}; }
constexpr Vec2 maxOf(Vec2 a, Vec2 b) { return {maxOf(a.x, b.x), maxOf(a.y, b.y)}; }
/// A sum with zero turns -0 into 0, so that a normal prints and hashes the same however it was reached.
constexpr Vec2 withoutNegativeZero(Vec2 v) { return v + Vec2{0, 0}; }
/// |x| + |y|: a cheap bound on the length, never under it.
inline float manhattan(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }
/// Left to right, then bottom to top.
constexpr bool comesBefore(Vec2 a, Vec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }

}  // namespace detail
}  // namespace flatland
