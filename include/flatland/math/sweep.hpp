// A move and a turn at once, both at a steady rate.
#pragma once

#include "transform.hpp"
#include "vec2d.hpp"

namespace flatland {

/// A motion with rotation: starting at `from`, a shape moves by `motion` while it turns by `turn` radians. Its local
/// origin goes in a straight line, and it turns about that origin, by up to maxTurn either way.
struct Sweep {
    Transform from;
    Vec2 motion;
    float turn;

    bool operator==(const Sweep&) const = default;
};

/// The largest `turn` of a Sweep, either way.
inline constexpr float maxTurn = 100;

namespace detail {

/// (cos, sin)
FLATLAND_INLINE Vec2d turnBy(double angle) {
    const CosSin turn = fastCosSin(angle);
    return {turn.cos, turn.sin};
}

/// Any other would have a cast take its most steps at every part of a level.
constexpr bool isFollowable(const Sweep& sweep) {
    return isFinite(sweep.from.position) && isFinite(sweep.from.axis) && isFinite(sweep.motion) &&
           isFinite(sweep.turn) && -maxTurn <= sweep.turn && sweep.turn <= maxTurn;
}

}  // namespace detail

/// The transform at time `t` of the sweep, from 0 to 1. It is at `from.position + motion * t`, and turned by
/// `turn * t`.
inline Transform transformAt(const Sweep& sweep, float t) {
    const Vec2 position = sweep.from.position + sweep.motion * t;
    const double angle = detail::widen(sweep.turn) * detail::widen(t);
    if (angle == 0) return {position, sweep.from.axis};
    const detail::Vec2d axis = detail::widen(sweep.from.axis).normalized();
    return {position, detail::narrow(detail::rotated(axis, detail::turnBy(angle)))};
}

}  // namespace flatland
