// The one way from a Compound or a TileGrid to the queries.
#pragma once

#include "compound_members.hpp"
#include "grid_members.hpp"

namespace flatland::detail {

template <AnyLevel L>
using MembersOf = std::conditional_t<std::same_as<L, Compound>, CompoundMembers<>, GridMembers<>>;

template <AnyLevel L>
inline constexpr Level::Calls levelCalls{
    [](const void* level, Id id, const Search& search, PartVisit visit) {
        return Union<MembersOf<L>>{{*static_cast<const L*>(level), id}}.forEachPart(search, visit);
    },
    [](const void* level, Id id, const Search& search, MemberVisit visit) {
        return Union<MembersOf<L>>{{*static_cast<const L*>(level), id}}.forEachMember(search, visit);
    },
    [](const void* level, Id id, BestFirst& search) {
        MembersOf<L>(*static_cast<const L*>(level), id).findBest(search);
    },
    [](const void* level, const Ray& ray, float limit, LevelRayHit& found) {
        return MembersOf<L>(*static_cast<const L*>(level), 0).tryRay(ray, limit, found);
    }};

/// `id` is the one that its contacts are to carry, or namedByPart.
template <AnyLevel L>
Level levelOf(const L& level, Id id = 0) {
    const MembersOf<L> members(level, id);
    return Level(levelCalls<L>, members.bounds(), members.hasOutlines()).boundTo(&level, id);
}
FLATLAND_COMPILED(Level levelOf(const Compound&, Id));
FLATLAND_COMPILED(Level levelOf(const TileGrid&, Id));

/// Either side of a query on a level, as a public function hands it on.
template <ShapeOrLevel S>
auto shapeOrLevel(const S& either) {
    if constexpr (AnyLevel<S>) return levelOf(either);
    else return ShapeRef(checked(either));
}

}  // namespace flatland::detail
