// Where a spatial tree should divide a crowd of edges. Outlines are full of long edges side by side, at any angle, and
// only a line that runs with them keeps them apart.
#pragma once

#include "../math/vec2d.hpp"
#include "../shapes/primitives.hpp"

#include <array>
#include <cstddef>

namespace flatland::detail {

struct DoubleInterval {
    double low = doubleInfinity, high = -doubleInfinity;

    double length() const { return high - low; }
    void include(double value) { *this = {minOf(low, value), maxOf(high, value)}; }
};

/// An edge, or a point with the direction and length of an edge that meets it.
struct Stroke {
    Vec2d middle, vector;
};

/// The way that most of the strokes' length lies. Doubling their angles makes opposite directions agree.
template <class StrokeAt>
Vec2d mainAxis(std::size_t count, StrokeAt strokeAt) {
    Vec2d doubled{0, 0};
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2d v = strokeAt(i).vector;
        doubled = doubled + Vec2d{v.x * v.x - v.y * v.y, 2 * v.x * v.y};
    }
    const double size = doubled.length();
    if (size == 0) return {1, 0};
    return (doubled.x > 0 ? Vec2d{size + doubled.x, doubled.y} : Vec2d{doubled.y, size - doubled.x}).normalized();
}

/// The line of the points p with dot(normal, p) == level.
struct Divide {
    Vec2d normal;
    double level;

    bool hasBelow(Vec2d point) const { return dot(normal, point) < level; }
};

/// Along or across the main axis, whichever way the strokes are more spread out when counted in their own lengths. It
/// goes by a few samples and by the longest stroke, which is likely to have a whole fan of triangles beside it.
template <class StrokeAt>
Divide divideFor(std::size_t count, StrokeAt strokeAt) {
    std::size_t longest = 0;
    double longestSq = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double lengthSq = strokeAt(i).vector.lengthSq();
        longest = lengthSq > longestSq ? i : longest;
        longestSq = maxOf(lengthSq, longestSq);
    }
    constexpr std::size_t samples = 7;
    std::array<Stroke, samples> strokes{strokeAt(longest)};
    for (std::size_t i = 1; i < samples; ++i) strokes[i] = strokeAt((i - 1) * (count - 1) / (samples - 2));
    const Vec2d axis = mainAxis(samples, [&](std::size_t i) { return strokes[i]; });

    DoubleInterval along, across;
    double length = 0, width = 0;
    for (const Stroke& stroke : strokes) {
        along.include(dot(axis, stroke.middle));
        across.include(cross(axis, stroke.middle));
        length += std::abs(dot(axis, stroke.vector));
        width += std::abs(cross(axis, stroke.vector));
    }
    constexpr double leastAspect = 1.0 / 4096;
    if (along.length() * maxOf(width, length * leastAspect) >= across.length() * length)
        return {axis, (along.low + along.high) / 2};
    return {axis.perp(), (across.low + across.high) / 2};
}

/// Puts the items below the divide first, and returns how many the first half of the tree gets: never none or all. A
/// tree only gets very deep on items that crowd ever closer, and from there the count is simply halved.
template <class T, class IsBelow>
std::size_t splitInTwo(T* items, std::size_t count, int depth, IsBelow isBelow) {
    constexpr int deepestByPlace = 64;
    std::size_t below = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const T item = items[i];
        items[i] = items[below];
        items[below] = item;
        below += std::size_t{isBelow(item)};
    }
    return below == 0 || below == count || depth > deepestByPlace ? count / 2 : below;
}

}  // namespace flatland::detail
