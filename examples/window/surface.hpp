// What a window can draw. Positions are in the scene's own pixels, with y down, at whatever size it is shown.
#pragma once

#include <flatland/types.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace fl = flatland;

struct Color {
    std::uint8_t r, g, b;
    float opacity = 1;

    constexpr Color faded(float share) const { return {r, g, b, opacity * share}; }
};

class Surface {
public:
    /// The width and the height of every letter.
    static constexpr float letterSize = 8;

    virtual ~Surface() = default;

    virtual void clear(Color color) = 0;
    /// Each three points are a triangle, in either winding.
    virtual void fillTriangles(const std::vector<fl::Vec2>& points, Color color) = 0;
    /// `at` is the top left corner.
    virtual void text(fl::Vec2 at, const std::string& words, Color color) = 0;
};
