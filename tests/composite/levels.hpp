// Seeded levels of shapes on a grid, which are full of seams, and things to put in them.
#pragma once

#include "../query/verdict.hpp"
#include "../support/random.hpp"
#include "surface.hpp"

#include <flatland/world/world.hpp>

#include <array>
#include <string>
#include <vector>

namespace flatland::test {

enum class Placing {
    onGrid,   // on small whole numbers, where all that is flush is exactly so
    turned,   // so that rounding opens and closes each seam by a hair
    distant,  // about a thousand from the origin, and turned half of the time
};

inline constexpr std::array placings{Placing::onGrid, Placing::turned, Placing::distant};

struct Level {
    Placing placing;
    Transform place;  // from the grid
    std::vector<Shape> shapes;
    World world;      // of the same shapes, with their indices as ids
    Surface surface;  // as it would be with no rounding
    double tolerance;

    /// It leaves room for the rounding of the level's corners. A normal is off by that over the length of an edge,
    /// which on a mover may be an eighth.
    bool hasNormal(Point point, Vec2 normal) const {
        return surface.hasNormal(point, normal, 4 * tolerance, 32 * tolerance);
    }
};

World worldOf(const std::vector<Shape>& shapes);

/// A circle, box, capsule, polygon, Segment or point, in or near the level. Half of them line up with its grid.
Shape moverIn(const Level& level, Random& random);
/// A concave outline in or near the level.
Shape outlineIn(const Level& level, Random& random);

/// Tries one case, and returns it as C++ if the verdict has a broken law.
using LevelLaws = std::string (*)(const Level&, Random&, Verdict&);

/// Puts a few cases in each of `rounds` levels of each style to the laws, and returns the shortest case of each law
/// that breaks. The environment variables FLATLAND_ROUNDS and FLATLAND_SEED multiply the rounds and change the levels.
std::string complaintsInLevels(Placing placing, int rounds, LevelLaws laws);

}  // namespace flatland::test
