// Random shapes of every kind, and the ways in which people write one outline.
#pragma once

#include "random.hpp"

#include <flatland/shapes/transformed.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace flatland::test {

/// The alternatives of Shape in their order, with Polygon split three ways.
enum class Kind { segment, circle, aabb, obb, capsule, prepared, convex, concave, tangled };

inline constexpr std::array convexKinds{Kind::segment, Kind::circle,   Kind::aabb,  Kind::obb,
                                        Kind::capsule, Kind::prepared, Kind::convex};
inline constexpr std::array allKinds{Kind::segment,  Kind::circle, Kind::aabb,    Kind::obb,    Kind::capsule,
                                     Kind::prepared, Kind::convex, Kind::concave, Kind::tangled};

/// The corners of the points' hull in positive winding, by gift wrapping. Exact while differences fit in 26 bits.
inline Polygon wrapped(const std::vector<Vec2>& points) {
    const auto step = [](float from, float to) { return static_cast<double>(to) - static_cast<double>(from); };
    Vec2 from = points.front();
    for (const Vec2 p : points)
        if (p.x < from.x || (p.x == from.x && p.y < from.y)) from = p;
    Polygon hull;
    do {
        hull.points.push_back(from);
        Vec2 to = from;
        for (const Vec2 p : points) {
            const double ax = step(from.x, to.x), ay = step(from.y, to.y);
            const double bx = step(from.x, p.x), by = step(from.y, p.y);
            if (ax * by < ay * bx || (ax * by == ay * bx && bx * bx + by * by > ax * ax + ay * ay)) to = p;
        }
        from = to;
    } while (from != hull.points.front() && hull.points.size() < points.size());
    return hull;
}

/// A simple outline in positive winding, whose corners lie from `inner` to `outer` away from `center`.
inline Polygon starPolygon(Random& random, std::size_t count, Vec2 center, float inner, float outer) {
    Polygon polygon;
    const float start = random.angle(), step = 6.2831853F / static_cast<float>(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 direction = Vec2::fromAngle(start + step * (static_cast<float>(i) + random.uniform(0, 0.45F)));
        polygon.points.push_back(center + direction * random.uniform(inner, outer));
    }
    return polygon;
}

/// Exactly convex, in positive winding, with `count` corners on a circle unless rounding hides some.
inline Polygon convexPolygon(Random& random, std::size_t count, Vec2 center, float radius) {
    return wrapped(starPolygon(random, count, center, radius, radius).points);
}

/// The same outline from another start, perhaps backward, with repeated points and perhaps a closing one. Points are
/// added midway along edges where floats can hold them exactly.
inline Polygon redrawn(Random& random, const Polygon& polygon) {
    const auto halves = [](float a, float middle, float b) {
        return static_cast<double>(a) - static_cast<double>(middle) ==
                   static_cast<double>(middle) - static_cast<double>(b) &&
               (a + b) - a == b && (a + b) - b == a;
    };
    const std::size_t count = polygon.points.size();
    if (count == 0) return polygon;
    const std::size_t step = random.oneIn(2) ? 1 : count - 1;
    Polygon drawn;
    for (std::size_t i = random.below(count), left = count; left > 0; --left, i = (i + step) % count) {
        const Vec2 a = polygon.points[i], b = polygon.points[(i + step) % count], middle = (a + b) * 0.5F;
        drawn.points.push_back(a);
        if (random.oneIn(4)) drawn.points.push_back(a);
        if (random.oneIn(3) && halves(a.x, middle.x, b.x) && halves(a.y, middle.y, b.y)) drawn.points.push_back(middle);
    }
    if (random.oneIn(2)) drawn.points.push_back(drawn.points.front());
    return drawn;
}

/// An ordinary shape that reaches about `size` from `center`. Half of the prepared polygons are rounded.
inline Shape randomShape(Random& random, Kind kind, Vec2 center, float size) {
    const float length = size * random.uniform(0.4F, 1), width = size * random.uniform(0.15F, 0.6F);
    const Vec2 arm = random.direction() * length;
    const std::size_t count = 3 + random.below(6);
    switch (kind) {
    case Kind::segment: return Segment{center - arm, center + arm};
    case Kind::circle: return Circle{center, length};
    case Kind::aabb: return boxFromCenter(center, random.oneIn(2) ? Vec2{length, width} : Vec2{width, length});
    case Kind::obb: return OBB{center, {length, width}, 2 * random.angle()};
    case Kind::capsule: return Capsule{center - arm * 0.7F, center + arm * 0.7F, width * 0.7F};
    case Kind::prepared: {
        const float radius = random.oneIn(2) ? width / 2 : 0;
        return *makeConvex(convexPolygon(random, count, center, length), radius);
    }
    case Kind::convex: return convexPolygon(random, random.oneIn(4) ? 3 * count : count, center, length);
    case Kind::concave: return starPolygon(random, count + 4, center, size / 4, size * 1.2F);
    case Kind::tangled: break;
    }
    Polygon scribble;
    for (std::size_t i = 0; i <= count; ++i) scribble.points.push_back(center + random.point(size));
    return scribble;
}

/// A shape on whole numbers up to `reach` from `center`. Touching, collinear and collapsed cases come up all the time.
/// A concave one is a box with a notch in it.
inline Shape gridShape(Random& random, Kind kind, Vec2 center, int reach) {
    std::vector<Vec2> points(1 + random.below(7));
    for (Vec2& point : points) point = center + random.gridPoint(reach);
    const Vec2 a = points.front(), b = center + random.gridPoint(reach);
    const auto radius = static_cast<float>(random.whole(0, (reach + 1) / 2));
    const AABB box = boxFromCorners(a, b);
    switch (kind) {
    case Kind::segment: return Segment{a, b};
    case Kind::circle: return Circle{a, radius};
    case Kind::aabb: return box;
    case Kind::obb: return OBB{a, halfSize(box), random.oneIn(2) ? 0 : 0.78539816F * random.gridPoint(4).x};
    case Kind::capsule: return Capsule{a, b, radius};
    case Kind::prepared: return *makeConvex(wrapped(points), random.oneIn(3) ? radius : 0);
    case Kind::convex: return wrapped(points);
    case Kind::concave: {
        const Vec2 low = box.min - Vec2{1, 1}, high = box.max + Vec2{1, 1};
        const Vec2 notch = random.oneIn(2) ? Vec2{b.x, high.y} : high;
        return Polygon{{low, {high.x, low.y}, high, notch, b, {low.x, random.oneIn(2) ? b.y : high.y}}};
    }
    case Kind::tangled: break;
    }
    points.push_back(b);
    return Polygon{points};
}

/// A shape in which about one number in `rarity` is a wildFloat.
inline Shape wildShape(Random& random, Kind kind, std::size_t rarity = 3) {
    const auto number = [&] { return random.oneIn(rarity) ? random.wildFloat() : random.gridPoint(3).x; };
    const auto point = [&] { return Vec2{number(), number()}; };
    switch (kind) {
    case Kind::segment: return Segment{point(), point()};
    case Kind::circle: return Circle{point(), number()};
    case Kind::aabb: return AABB{point(), point()};
    case Kind::obb: return OBB{point(), point(), number()};
    case Kind::capsule: return Capsule{point(), point(), number()};
    case Kind::prepared: {
        const Shape plain = gridShape(random, kind, {0, 0}, 3);
        const Shape large = scaled(plain, number());
        return translated(large, point());
    }
    default: break;
    }
    Polygon polygon = std::get<Polygon>(gridShape(random, kind, {0, 0}, 3));
    for (Vec2& corner : polygon.points)
        if (random.oneIn(2)) corner = point();
    return polygon;
}

}  // namespace flatland::test
