// A solid that moves by the clock, whatever is in its way.
#pragma once

#include <flatland/flatland.hpp>

#include <cmath>
#include <numbers>
#include <string_view>

namespace fl = flatland;

/// A box whose center swings between `home` and `home + travel`, and which may turn about that center.
struct Platform {
    std::string_view name;
    fl::Vec2 size, home, travel{0, 0};
    float period = 1;  // seconds, there and back
    float spin = 0;    // radians a second, clockwise
    fl::Id id = fl::noId;

    fl::AABB local() const { return {size * -0.5F, size * 0.5F}; }

    fl::Transform poseAt(float time) const {
        const float swing = 0.5F - 0.5F * std::cos(2 * std::numbers::pi_v<float> * time / period);
        return fl::Transform::fromAngle(home + travel * swing, spin * time);
    }
};
