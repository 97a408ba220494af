// Seeded pairs of shapes, in families that each stress one thing.
#pragma once

#include "../support/random.hpp"
#include "laws.hpp"

#include <functional>
#include <string>

namespace flatland::test {

enum class Family {
    ordinary,    // alike in size, near the origin, overlapping about half the time
    redrawn,     // on a larger grid, with polygons in either winding and with needless points
    grid,        // on small whole numbers, where shapes touch, line up and collapse
    skewedGrid,  // the same, turned and scaled, so that rounding decides each of those
    grazing,     // within a few float steps of touching
    lopsided,    // one is thousands of times the size of the other
    slivers,     // long and thin, and nearly parallel
    distant,     // up to 1e9 from the origin
    tiny         // down to 1e-6 across
};

struct Scene {
    Operand a, b;
    Vec2 motion;  // of `a`, more often than not toward `b`
    float margin;
    Rigour rigour;

    /// `b` for a query that takes no bare point.
    Shape target() const;
};

/// Puts `rounds` scenes for each pair of kinds, points included, to `brokenLaws`, and returns its first few complaints.
/// The environment variables FLATLAND_ROUNDS and FLATLAND_SEED multiply the rounds and change the scenes.
std::string complaintsAbout(Family family, int rounds,
                            const std::function<std::string(const Scene&, Random&)>& brokenLaws);

}  // namespace flatland::test
