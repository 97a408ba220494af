// What moveCharacter keeps from one step to the next, and what it is told of the solids that move.
#pragma once

#include "../math/transform.hpp"
#include "slide.hpp"

#include <optional>

namespace flatland {

/// The state that moveCharacter keeps between steps. A game sets `velocity`, and moveCharacter updates the rest. To put
/// one somewhere else, start afresh: `hero = {.position = spawn}`.
struct Character {
    Vec2 position{}, velocity{};
    /// What it touches at the end of the step, even without pushing. A ceiling faces within `maxSlope` of down, and a
    /// wall is neither that nor ground.
    std::optional<SlideContact> ground{}, wall{}, ceiling{};
    /// There was no room for it in the last step.
    bool crushed = false;

    bool operator==(const Character&) const = default;
};

/// A member of a World that has moved in this step, such as a moving platform. The World already has it at `to`. Its
/// local origin went in a straight line, while it turned about that origin by the shorter way round.
struct MovedSolid {
    Id id;
    Transform from, to;

    bool operator==(const MovedSolid&) const = default;
};

}  // namespace flatland
