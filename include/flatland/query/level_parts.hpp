// Which part of a Compound or a TileGrid: the tile that was hit, or those in a blast.
#pragma once

#include "../base/callback.hpp"
#include "../composite/find_parts.hpp"
#include "../level/as_solid.hpp"

namespace flatland {

/// Calls `callback(part)` for each part that overlaps or touches `region`. Each comes once, in no set order. A region
/// that lies wholly inside an outline touches none of its edges. The callback may set tiles, and must make no other
/// change to the level.
template <AnyLevel L, ShapeOrPoint A = Vec2, IdCallback<std::uint32_t> Callback>
void forEachPart(const L& level, const A& region, Callback&& callback) {
    detail::forEachPartTouching(detail::levelOf(level), detail::checked(region),
                                [&](std::uint32_t part) { return detail::wantsMore(callback, part); });
}

/// The part that a query hit, given the hit's `point` and `normal` unchanged. Where parts meet, it is the one that has
/// that normal on the surface, and then the lowest. Inside an outline it is the nearest edge. In the open it is noId.
template <AnyLevel L>
std::uint32_t partAt(const L& level, Vec2 point, Vec2 normal) {
    return detail::partOfHit(detail::levelOf(level), point, normal);
}

}  // namespace flatland
