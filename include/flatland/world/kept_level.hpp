// A Compound or a TileGrid as a World keeps it.
#pragma once

#include "../composite/level.hpp"
#include "../level/compound.hpp"
#include "../level/tile_grid.hpp"

namespace flatland::detail {

/// One of the two is in use, and the other is empty.
struct KeptLevel {
    Compound compound;
    TileGrid grid;
    bool isGrid = false;
    Level level;  // all but its address, which a copy of the World changes

    Level withId(Id id) const { return level.boundTo(isGrid ? static_cast<const void*>(&grid) : &compound, id); }
};

}  // namespace flatland::detail
