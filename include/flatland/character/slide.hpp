// What moveAndSlide is given, and what it gives back.
#pragma once

#include "../base/id.hpp"
#include "../math/vec2.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace flatland {

struct SlideOptions {
    Filter filter = {};
    /// Any length will do. Zero is a view from above, and the options below are then ignored.
    Vec2 up = {0, 0};
    /// Ground is a surface whose normal is within this angle of `up`. Gravity does not slide the mover down it.
    float maxSlope = 0.8F;
    /// Shapes on these layers block only as ground, and never a mover that starts inside them.
    std::uint32_t oneWayLayers = 0;
    /// A mover that ends off the ground drops at most this far, and only if that finds ground. moveAndSlide
    /// needs 0 for a jump; moveCharacter sees to that.
    float snapDistance = 0;
    /// On the ground, it walks up a step this high, if there is room and ground on top.
    float stepHeight = 0;
    /// Rising into a corner, it shifts sideways by at most this much, if that clears the corner.
    float cornerCorrection = 0;
    /// The sideways part of the motion is distance along the ground downhill, as it always is uphill.
    bool constantSpeed = false;
};

/// The normal points out of the shape `id`, at the mover.
struct SlideContact {
    Id id;
    Vec2 point, normal;

    bool operator==(const SlideContact&) const = default;
};

struct Slide {
    Vec2 moved{0, 0};
    /// The first `count` contacts are what pushed or blocked the mover, in the order that it met them.
    int count = 0;
    std::array<SlideContact, 8> contacts{};
    /// What it stands on at the end.
    std::optional<SlideContact> ground{};
    /// It started inside something and could not be pushed out. From moveAndSlide, it has not moved.
    bool stuck = false;
};

}  // namespace flatland
