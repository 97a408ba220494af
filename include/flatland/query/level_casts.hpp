// Rays and shape casts at a Compound or a TileGrid. Each follows the rules for a shape, and gives only normals that the
// level's own surface has.
#pragma once

#include "../composite/cast/contact_lists.hpp"
#include "../composite/cast/raycast.hpp"
#include "../level/as_solid.hpp"

#include <vector>

namespace flatland {

/// The ray's first hit within `maxDistance`, if any. partAt says which part was hit.
template <AnyLevel L>
std::optional<RayHit> raycast(const Ray& ray, const L& level, float maxDistance = detail::infinity) {
    detail::expectUnitDirection(ray);
    if (maxDistance < 0) return std::nullopt;
    return detail::rayAgainstLevel(ray, detail::levelOf(level), maxDistance);
}

/// Whether an endless ray meets the other argument. Its origin counts.
template <std::same_as<Ray> R, AnyLevel L>
bool overlaps(const R& ray, const L& level) {
    detail::expectUnitDirection(ray);
    return detail::rayTouchesSolid(ray, detail::Solid(detail::levelOf(level)));
}

template <AnyLevel L, std::same_as<Ray> R>
bool overlaps(const L& level, const R& ray) {
    return overlaps(ray, level);
}

/// The first hit of a convex shape that moves by `motion`, if any.
template <ShapeOrPoint A = Vec2, AnyLevel L>
std::optional<CastHit> shapeCast(const A& moving, Vec2 motion, const L& level) {
    return detail::castAtSolid(detail::checkedConvex(moving), motion, detail::Solid(detail::levelOf(level)));
}

/// Replaces `out` with every contact at the first time of impact, such as both walls of a corner. Each contact's `id`
/// is the part.
template <ShapeOrPoint A = Vec2, AnyLevel L>
void shapeCastEarliest(const A& moving, Vec2 motion, const L& level, std::vector<CastContact>& out) {
    detail::castEarliest(detail::checkedConvex(moving), motion,
                         detail::Solid(detail::levelOf(level, detail::namedByPart)), out);
}

/// Replaces `out` with the first contacts with every target along the whole path, as for a piercing shot. Each part is
/// a target, and each contact's `id`. An outline's edge counts only if it faces the motion.
template <ShapeOrPoint A = Vec2, AnyLevel L>
void shapeCastAll(const A& moving, Vec2 motion, const L& level, std::vector<CastContact>& out) {
    detail::castAll(detail::checkedConvex(moving), motion, detail::Solid(detail::levelOf(level, detail::namedByPart)),
                    out);
}

}  // namespace flatland
