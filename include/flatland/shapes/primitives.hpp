// The plain shapes. Each is a closed, solid set of points, and may be collapsed to a line or a point.
#pragma once

#include "../math/vec2.hpp"

#include <vector>

namespace flatland {

/// A line segment between two points.
struct Segment {
    Vec2 a, b;

    bool operator==(const Segment&) const = default;
};

/// A half-line from `origin` along `dir`, which must have length 1. With a zero `dir`, the ray is its origin.
struct Ray {
    Vec2 origin, dir;

    bool operator==(const Ray&) const = default;
};

/// A solid circle, rim included.
struct Circle {
    Vec2 center;
    float radius;

    bool operator==(const Circle&) const = default;
};

/// An axis-aligned box, stored as two corners. To make one from a position and a size, use boxFromSize or toAABB.
struct AABB {
    Vec2 min, max;

    bool operator==(const AABB&) const = default;
};

/// A rotated box, where `half` is half its width and height. It is turned about its centre by `angle` radians, from +x
/// toward +y.
struct OBB {
    Vec2 center, half;
    float angle;

    bool operator==(const OBB&) const = default;
};

/// Every point within `radius` of the segment from `a` to `b`.
struct Capsule {
    Vec2 a, b;
    float radius;

    bool operator==(const Capsule&) const = default;
};

/// A solid polygon of any number of points, convex or concave, in either winding. Repeated, closing and collinear
/// points are fine.
struct Polygon {
    std::vector<Vec2> points;

    bool operator==(const Polygon&) const = default;
};

namespace detail {

constexpr bool isInsideOut(const AABB& box) { return box.min.x > box.max.x || box.min.y > box.max.y; }

constexpr Segment leftToRight(const Segment& segment) {
    return comesBefore(segment.b, segment.a) ? Segment{segment.b, segment.a} : segment;
}

}  // namespace detail

/// The box with these opposite corners, in any order.
constexpr AABB boxFromCorners(Vec2 a, Vec2 b) { return {detail::minOf(a, b), detail::maxOf(a, b)}; }

/// The box that reaches `half` each way from `center`. The signs of `half` do not matter.
constexpr AABB boxFromCenter(Vec2 center, Vec2 half) { return boxFromCorners(center - half, center + half); }

/// The box with one corner at `position` and the opposite one `size` away. A negative size reaches the other way.
constexpr AABB boxFromSize(Vec2 position, Vec2 size) { return boxFromCorners(position, position + size); }

/// The ray from `origin` through `target`. If they are the same point, its `dir` is zero.
inline Ray rayToward(Vec2 origin, Vec2 target) { return {origin, (target - origin).normalized()}; }

/// Half the box's width and height.
constexpr Vec2 halfSize(const AABB& box) { return (box.max - box.min) * 0.5F; }

/// The segment's length.
inline float length(const Segment& segment) { return distance(segment.a, segment.b); }

/// The unit vector from the segment's `a` toward its `b`. It is zero if they are the same point.
inline Vec2 direction(const Segment& segment) { return (segment.b - segment.a).normalized(); }

/// The segment's unit normal, `direction(segment).perp()`. It is zero if the segment has no length.
inline Vec2 normalOf(const Segment& segment) { return direction(segment).perp(); }

/// The point at a distance along a ray, a fraction along a segment, or an angle on a circle's rim.
constexpr Vec2 pointAt(const Ray& ray, float distance) { return ray.origin + ray.dir * distance; }
constexpr Vec2 pointAt(const Segment& segment, float fraction) { return lerp(segment.a, segment.b, fraction); }
inline Vec2 pointAt(const Circle& circle, float angle) {
    return circle.center + Vec2::fromAngle(angle) * circle.radius;
}

}  // namespace flatland
