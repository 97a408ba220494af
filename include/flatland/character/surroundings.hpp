// A World or a level, in the form that a character moves through.
#pragma once

#include "../level/as_solid.hpp"
#include "../world/members.hpp"
#include "obstacles.hpp"

namespace flatland::detail {

/// Returns `use(surroundings)`, for a solid that is made of some of a World's members.
template <class T, class Use>
auto withSurroundings(const Solid& solid, const Members<T>& members, Use use) {
    const bool isAllConvex = !members.shapes.hasOutlines() && !members.shapes.hasLevels();
    const auto layersOf = [&members](Id id) { return members.tree.layers(id); };
    return use(Surroundings{solid, layersOf, isAllConvex});
}

template <class T, class Use>
auto withSurroundings(const FilteredMembers<T>& seen, Use use) {
    const WorldSolid<T> world{seen};
    return withSurroundings(Solid(world), seen.all, use);
}

template <class Use>
auto withSurroundings(const Level& level, Use use) {
    const auto noLayers = [](Id /*id*/) { return 0U; };
    return use(Surroundings{Solid(level), noLayers, false});
}

}  // namespace flatland::detail
