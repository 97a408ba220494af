// The cosines and sines of two angles at once: what gives an OBB its direction in every query.
#pragma once

#include "../math/trig.hpp"
#include "float4.hpp"

namespace flatland::detail {

/// Up to this size an angle can be reduced in float with no loss.
inline constexpr float largestLaneAngle = 1024;

/// Two directions, up to a half turn each: a box looks the same either way.
struct HalfTurnAxes {
    Float4 axes;       // (cos a, sin a, cos b, sin b), or a pair's opposite
    Float4 halfTurns;  // odd where it is the opposite
};

FLATLAND_INLINE HalfTurnAxes smallAngleAxes(Float4 angle) {
    // Take off whole half turns. Pi is split (Cody and Waite) so that the first product is exact.
    const Float4 halfTurns = nearestWhole(angle * 0.318309886F);
    const Float4 x = (angle - halfTurns * 3.14160156F) + halfTurns * 8.90891021e-6F;

    // Taylor's series for cos x and for sin x / x, in alternate lanes, grouped so that few steps wait for another.
    const auto term = [](float cosFactorial, float sinFactorial) {
        return Float4(1 / cosFactorial, 1 / sinFactorial, 1 / cosFactorial, 1 / sinFactorial);
    };
    const Float4 x2 = x * x, x4 = x2 * x2;
    const Float4 early = x2 * term(24, 120) - term(2, 6);
    const Float4 middle = x2 * term(40320, 362880) - term(720, 5040);
    const Float4 late = x2 * term(479001600.0F, 6227020800.0F) - term(3628800, 39916800.0F);
    const Float4 lead = x * Float4(0, 1, 0, 1) + Float4(1, 0, 1, 0);
    return {lead + (lead * x2) * ((early + x4 * middle) + (x4 * x4) * late), halfTurns};
}

FLATLAND_COLD HalfTurnAxes largeAngleAxes(float a, float b) {
    // Each angle must come out as it would beside any other.
    const auto alone = [](float angle) -> HalfTurnAxes {
        if (std::abs(angle) <= largestLaneAngle) return smallAngleAxes(angle);
        const Vec2 axis = Vec2::fromAngle(angle);
        return {Float4(axis, axis), 0.0F};
    };
    const HalfTurnAxes first = alone(a), second = alone(b);
    return {shuffled<0, 1, 0, 1>(first.axes, second.axes), shuffled<0, 1, 0, 1>(first.halfTurns, second.halfTurns)};
}

/// Within 2.1e-7 of the truth, and exact for an angle of 0.
FLATLAND_INLINE HalfTurnAxes halfTurnAxes(float a, float b) {
    const Float4 angle(a, a, b, b);
    if ((absOf(angle) <= largestLaneAngle).all()) [[likely]]
        return smallAngleAxes(angle);
    return largeAngleAxes(a, b);
}

/// (cos a, sin a, cos b, sin b)
FLATLAND_INLINE Float4 fullTurnAxes(const HalfTurnAxes& turn) {
    const Float4 turns = turn.halfTurns * 0.5F;
    return flipSign(turn.axes, Float4(0.25F) - absOf(turns - nearestWhole(turns)));
}

}  // namespace flatland::detail
