// A move and a turn at once, both at a steady rate.
#pragma once

#include "transform.hpp"

namespace flatland {

/// From `from`, the local origin moves by `motion` while the shape turns about it by `turn` radians: up to maxTurn
/// either way.
struct Sweep {
    Transform from;
    Vec2 motion;
    float turn;

    bool operator==(const Sweep&) const = default;
};

inline constexpr float maxTurn = 100;

/// Where the sweep is at `t`, from 0 to 1: at `from.position + motion * t`, and turned by `turn * t`.
inline Transform transformAt(const Sweep& sweep, float t) {
    using detail::widen, detail::narrow;
    const Vec2 position = sweep.from.position + sweep.motion * t;
    const double angle = widen(sweep.turn) * widen(t), x = widen(sweep.from.axis.x), y = widen(sweep.from.axis.y);
    if (angle == 0) return {position, sweep.from.axis};
    const auto [cos, sin] = detail::cosSinOfTurn(angle);
    const double length = detail::maxOf(std::sqrt(x * x + y * y), DBL_MIN);
    return {position, {narrow((x * cos - y * sin) / length), narrow((y * cos + x * sin) / length)}};
}

}  // namespace flatland
