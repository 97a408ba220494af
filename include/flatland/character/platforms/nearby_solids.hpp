// Of all the solids that have moved, the few that can reach one character.
#pragma once

#include "../../world/members.hpp"
#include "solid_path.hpp"

#include <array>
#include <cstddef>

namespace flatland::detail {

/// A solid pushes a mover along another surface at most this many times as fast as it goes itself. Any more would be a
/// squeeze, which crushes.
inline constexpr float fastestShove = 4;

template <class T = void>
class NearbySolids {
public:
    /// `box` holds the character and all that it touches. An entry is left out if its id is stale or filtered out, or
    /// its transforms are not finite.
    NearbySolids(const FilteredMembers<T>& seen, Span<const MovedSolid> moved, const AABB& box) {
        addThoseThatReach(box, seen, moved);
        // Those may take it into the path of others.
        if (count_ > 0 && count_ < moved.size()) addThoseThatReach(grownBox(box, fastestShove * travel_), seen, moved);
    }

    Span<const SolidPath> all() const { return {paths_.data(), count_}; }
    /// The furthest that any of them moves near the character.
    float travel() const { return travel_; }

    const SolidPath* find(Id id) const {
        for (const SolidPath& path : all())
            if (path.id() == id) return &path;
        return nullptr;
    }

private:
    /// Any more count as having stood still where they ended.
    static constexpr std::size_t capacity = 32;

    void addThoseThatReach(const AABB& box, const FilteredMembers<T>& seen, Span<const MovedSolid> moved) {
        const Members<T>& members = seen.all;
        for (const MovedSolid& solid : moved) {
            if (!members.shapes.has(solid.id)) continue;
            if (!(overlapOf(box, sweptBounds(solid, members.tree.box(solid.id))) >= 0)) continue;
            if (solid.from == solid.to || !isFinite(solid.from) || !isFinite(solid.to)) continue;
            if (!passes(seen.selection.filter, solid.id, members.tree.layers(solid.id))) continue;
            if (count_ == capacity || find(solid.id) != nullptr || seen.selection.skips(solid.id)) continue;
            const SolidPath& path = paths_[count_++] = SolidPath(solid);
            travel_ = maxOf(travel_, narrow(minOf(path.travelThrough(box), widen(worldEdge))));
        }
    }

    std::array<SolidPath, capacity> paths_;
    std::size_t count_ = 0;
    float travel_ = 0;
};

}  // namespace flatland::detail
