// Several points or vectors at once, so that lane code reads as geometry.
#pragma once

#include "float8.hpp"

#include <concepts>

namespace flatland::detail {

template <class Floats>
struct Points {
    Floats x, y;

    Points() = default;
    FLATLAND_INLINE Points(Floats xs, Floats ys) : x(xs), y(ys) {}
    /// The same point in every lane.
    FLATLAND_INLINE Points(Vec2 point) : x(point.x), y(point.y) {}
    /// Four points, twice.
    template <std::same_as<Float4> Four>
    FLATLAND_INLINE Points(const Points<Four>& points) : x(points.x), y(points.y) {}

    /// `points` inside the mask, and zero outside it.
    template <class Mask>
    friend FLATLAND_INLINE Points keep(Mask where, const Points& points) {
        return {keep(where, points.x), keep(where, points.y)};
    }

    FLATLAND_INLINE Points perp() const { return {-y, x}; }
    FLATLAND_INLINE Floats lengthSq() const { return x * x + y * y; }

    friend FLATLAND_INLINE Points operator+(const Points& a, const Points& b) { return {a.x + b.x, a.y + b.y}; }
    friend FLATLAND_INLINE Points operator-(const Points& a, const Points& b) { return {a.x - b.x, a.y - b.y}; }
    friend FLATLAND_INLINE Points operator*(const Points& a, Floats factor) { return {a.x * factor, a.y * factor}; }
    friend FLATLAND_INLINE Floats manhattan(const Points& a) { return absOf(a.x) + absOf(a.y); }
    friend FLATLAND_INLINE Floats dot(const Points& a, const Points& b) { return a.x * b.x + a.y * b.y; }
    friend FLATLAND_INLINE Floats cross(const Points& a, const Points& b) { return a.x * b.y - a.y * b.x; }
};

using Points4 = Points<Float4>;
using Points8 = Points<Float8>;

/// Four points, from (x, y, x, y) and (x, y, x, y).
FLATLAND_INLINE Points4 unzipped(Float4 a, Float4 b) {
    return {shuffled<0, 2, 0, 2>(a, b), shuffled<1, 3, 1, 3>(a, b)};
}

template <int I, int J, int K, int L>
FLATLAND_INLINE Points4 permuted(const Points4& points) {
    return {points.x.permuted<I, J, K, L>(), points.y.permuted<I, J, K, L>()};
}
/// Each lane takes the point that is `By` lanes on, going round.
template <int By>
FLATLAND_INLINE Points4 turned(const Points4& points) {
    return permuted<By, (By + 1) % 4, (By + 2) % 4, (By + 3) % 4>(points);
}
/// Point I, in every lane.
template <int I>
FLATLAND_INLINE Points4 spread(const Points4& points) {
    return {points.x.spread<I>(), points.y.spread<I>()};
}
FLATLAND_INLINE Points4 select(Mask4 where, const Points4& a, const Points4& b) {
    return {select(where, a.x, b.x), select(where, a.y, b.y)};
}
FLATLAND_INLINE Vec2 firstOf(const Points4& points) { return {points.x.lane<0>(), points.y.lane<0>()}; }
FLATLAND_INLINE Points4 lowHalf(const Points4& points) { return points; }
FLATLAND_INLINE Points4 lowHalf(const Points8& points) { return {points.x.low, points.y.low}; }
FLATLAND_INLINE Points4 highHalf(const Points8& points) { return {points.x.high, points.y.high}; }

/// Lanes written to memory, where one can be picked by a number that is only known at run time.
template <std::size_t Count>
struct StoredPoints {
    std::array<float, Count> x, y;

    FLATLAND_INLINE Vec2 operator[](std::size_t lane) const { return {x[lane], y[lane]}; }
};
FLATLAND_INLINE StoredPoints<4> stored(const Points4& points) { return {points.x.stored(), points.y.stored()}; }
FLATLAND_INLINE StoredPoints<8> stored(const Points8& points) { return {points.x.stored(), points.y.stored()}; }

/// (least x, least y, greatest x, greatest y)
template <class Floats>
FLATLAND_INLINE Float4 extremesOf(const Points<Floats>& points) {
    const Float4 lowX = lesserHalf(points.x), lowY = lesserHalf(points.y);
    const Float4 highX = greaterHalf(points.x), highY = greaterHalf(points.y);
    const Float4 low = minOf(shuffled<0, 1, 0, 1>(lowX, lowY), shuffled<2, 3, 2, 3>(lowX, lowY));
    const Float4 high = maxOf(shuffled<0, 1, 0, 1>(highX, highY), shuffled<2, 3, 2, 3>(highX, highY));
    return shuffled<0, 2, 0, 2>(minOf(low, low.permuted<1, 0, 3, 2>()), maxOf(high, high.permuted<1, 0, 3, 2>()));
}

}  // namespace flatland::detail
