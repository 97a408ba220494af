// A turn and a move.
#pragma once

#include "vec2.hpp"

namespace flatland {

/// A rotation about the origin, followed by a translation to `position`.
struct Transform {
    Vec2 position{0, 0};
    Vec2 axis{1, 0};  // the rotation as (cos, sin). It is where +x ends up, and has length 1

    /// The transform with this position and rotation.
    static Transform fromAngle(Vec2 position, float angle) { return {position, Vec2::fromAngle(angle)}; }
    bool operator==(const Transform&) const = default;
};

namespace detail {
constexpr Vec2 rotated(Vec2 v, Vec2 axis) { return {axis.x * v.x - axis.y * v.y, axis.y * v.x + axis.x * v.y}; }
}  // namespace detail

/// The point rotated about the origin, then moved.
constexpr Vec2 transformed(Vec2 point, Transform transform) {
    return detail::rotated(point, transform.axis) + transform.position;
}

/// The transform that undoes `transform`.
constexpr Transform inverse(Transform transform) {
    const Vec2 back{transform.axis.x, -transform.axis.y};
    return {-detail::rotated(transform.position, back), back};
}

/// The transform that applies `inner` first, then `outer`. The axis is brought back to length 1, so a long chain does
/// not drift in scale.
inline Transform operator*(Transform outer, Transform inner) {
    return {transformed(inner.position, outer), detail::rotated(inner.axis, outer.axis).normalized()};
}

}  // namespace flatland
