// A Compound's bounds, area, centroid and mass.
#pragma once

#include "../shapes/measures.hpp"
#include "as_solid.hpp"

namespace flatland {
namespace detail {

template <class T = void>
AABB tightBoundsOf(const Compound& compound) {
    const CompoundData<T>* data = CompoundAccess::data(compound);
    const Affine* place = CompoundAccess::place(compound);
    if (data == nullptr || isInsideOut(data->index.bounds())) return emptyBox;
    if (place == nullptr || place->isUpright()) return placedBox(place, data->index.bounds());

    const auto least = [&](float (*sideOf)(const AABB&)) {
        const auto ofBox = [sideOf](const AABB& box) { return widen(sideOf(box)); };
        const auto ofPart = [&](const Part& part) { return ofBox(part.bounds()); };
        BestFirst search{ofBox, ofPart};
        CompoundMembers<T>(compound, 0).findBest(search);
        return narrow(search.least);
    };
    return {{least([](const AABB& box) { return box.min.x; }), least([](const AABB& box) { return box.min.y; })},
            {-least([](const AABB& box) { return -box.max.x; }), -least([](const AABB& box) { return -box.max.y; })}};
}
FLATLAND_COMPILED(AABB tightBoundsOf(const Compound&));

template <class T = void>
Mass massOfCompound(const Compound& compound, float density) {
    const CompoundData<T>* data = CompoundAccess::data(compound);
    Moments moments = data != nullptr ? data->moments : Moments{};
    if (const Affine* place = CompoundAccess::place(compound)) {
        moments.origin = place->origin + place->vector(moments.origin);
        moments.first = place->vector(moments.first);
    }
    const bool hasArea = moments.area > 0;
    return massFrom(moments, hasArea ? CompoundMembers<T>(compound, 0).bounds() : tightBoundsOf<T>(compound), density);
}
FLATLAND_COMPILED(Mass massOfCompound(const Compound&, float));

}  // namespace detail

/// The Compound's tight bounding box. For one that has been turned, that takes a search of its index.
template <std::same_as<Compound> C>
AABB boundsOf(const C& compound) {
    return detail::tightBoundsOf(compound);
}

/// The mass, centre of mass and moment of inertia, summed over the Compound's shapes or Regions. Where two overlap,
/// both count. A Polyline has none.
template <std::same_as<Compound> C>
Mass massOf(const C& compound, float density = 1) {
    return detail::massOfCompound(compound, density);
}

/// The total area of the Compound's shapes or Regions. Where two overlap, both count. A Polyline has none.
template <std::same_as<Compound> C>
float area(const C& compound) {
    return massOf(compound).mass;
}

/// The Compound's centre of mass. It is the one that massOf gives.
template <std::same_as<Compound> C>
Vec2 centroid(const C& compound) {
    return massOf(compound).center;
}

}  // namespace flatland
