// What a ray hits.
#pragma once

#include "../composite/cast/raycast.hpp"
#include "overlaps.hpp"

namespace flatland {

/// The ray's first hit within `maxDistance`, if any. Grazing the shape counts. A ray that starts inside hits at 0, with
/// `startedInside` and the normal -dir. One that starts on the surface and leaves, as a ricochet does, misses; one that
/// runs along it hits at 0.
template <ShapeOrPoint S>
FLATLAND_INLINE std::optional<RayHit> raycast(const Ray& ray, const S& shape, float maxDistance = detail::infinity) {
    detail::expectUnitDirection(ray);
    if (maxDistance < 0) return std::nullopt;
    return detail::rayAgainstShape(ray, detail::checked(shape), maxDistance);
}

/// Whether an endless ray meets the other argument. Its origin counts.
template <std::same_as<Ray> R, ShapeOrPoint S = Vec2>
bool overlaps(const R& ray, const S& shape) {
    detail::expectUnitDirection(ray);
    return detail::rayTouches(ray, detail::checked(shape));
}

template <ShapeOrPoint S = Vec2, std::same_as<Ray> R>
bool overlaps(const S& shape, const R& ray) {
    return overlaps(ray, shape);
}

template <std::same_as<Ray> R>
bool overlaps(const R& a, const R& b) {
    using detail::signOf, detail::widen;
    if (detail::isOnRay(a.origin, b) || detail::isOnRay(b.origin, a)) return true;
    const auto sideOf = [&](Vec2 dir) {
        return signOf(detail::exactCross(widen(a.origin), widen(b.origin), {0, 0}, widen(dir)));
    };
    const int turn = signOf(cross(widen(a.dir), widen(b.dir)));
    return turn != 0 && sideOf(a.dir) == turn && sideOf(b.dir) == turn;
}
FLATLAND_COMPILED(bool overlaps(const Ray&, const Ray&));

}  // namespace flatland
