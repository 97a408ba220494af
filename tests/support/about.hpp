// Comparisons with an answer that was worked out on paper.
#pragma once

#include <flatland/math/vec2.hpp>

#include <cmath>

namespace flatland::test {

inline bool isAbout(float value, double expected, double within = 1e-5) {
    return std::abs(static_cast<double>(value) - expected) <= within;
}

inline bool isAbout(Vec2 value, Vec2 expected, double within = 1e-5) {
    return isAbout(value.x, static_cast<double>(expected.x), within) &&
           isAbout(value.y, static_cast<double>(expected.y), within);
}

inline constexpr double halfTurn = 3.14159265358979323846;
inline constexpr float rootHalf = 0.70710678F;

}  // namespace flatland::test
