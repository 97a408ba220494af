// What moveAndSlide is given, and what it gives back.
#pragma once

#include "../base/id.hpp"
#include "../math/vec2.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace flatland {

/// The settings of moveCharacter and moveAndSlide.
struct SlideOptions {
    /// Which members block the mover.
    Filter filter = {};
    /// The direction against gravity, or zero for a top-down game. Any length will do. With zero, the options below are
    /// ignored.
    Vec2 up = {0, 0};
    /// The steepest slope that counts as ground, as the angle between its normal and `up`. Gravity does not slide the
    /// mover down it.
    float maxSlope = 0.8F;
    /// The layers of one-way platforms. Shapes on them block only as ground, and never a mover that starts inside them.
    std::uint32_t oneWayLayers = 0;
    /// How far the mover may be pulled down to stay on the ground. One that ends off the ground drops only if that
    /// finds ground. moveAndSlide needs 0 for a jump; moveCharacter sees to that.
    float snapDistance = 0;
    /// The highest step that it walks up. It must be on the ground, with room and ground on top of the step.
    float stepHeight = 0;
    /// How far it may shift sideways to clear a corner that it jumps into. It shifts only if that clears the corner.
    float cornerCorrection = 0;
    /// Measures run speed along the slope when going downhill, as it always is uphill. Run speed is the sideways part
    /// of the motion.
    bool constantSpeed = false;
};

/// A surface that a mover touched. The normal points out of the shape `id`, at the mover.
struct SlideContact {
    Id id;
    Vec2 point, normal;

    bool operator==(const SlideContact&) const = default;
};

/// The result of moveAndSlide or moveCharacter.
struct Slide {
    /// The total translation.
    Vec2 moved{0, 0};
    /// How many of `contacts` are filled. They are what pushed or blocked the mover, in the order that it met them.
    int count = 0;
    std::array<SlideContact, 8> contacts{};
    /// What the mover stands on at the end.
    std::optional<SlideContact> ground{};
    /// The mover started inside something and could not be pushed out. From moveAndSlide, it has not moved.
    bool stuck = false;
};

}  // namespace flatland
