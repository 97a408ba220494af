// The normal that a round mover should slide on where two tiles meet.
#pragma once

#include "../query/cast_many.hpp"

namespace flatland::detail {

/// A round mover that has sunk a hair into one tile meets the corner of the next at a tilt, which would throw it off
/// the surface. If it is only touching the line of a face from that corner, that face's normal stands in.
inline Vec2 surfaceNormal(const Body& mover, Vec2 motion, const CastContact& contact, const Body& target) {
    const double touching = wide(Path{mover.bounds(), motion}.toleranceWith(target.bounds()) * touchingShare);
    const Core core = coreOf(mover).shifted(wide(motion) * wide(contact.t)), other = coreOf(target);
    const Wide own = wide(contact.normal);
    Wide best = own;
    for (std::size_t i = 0; i < other.size(); ++i) {
        const Wide corner = other.corner(i);
        if ((corner - wide(contact.point)).lengthSq() > 4 * touching * touching) continue;
        for (const std::size_t neighbour : {before(i, other.size()), after(i, other.size())}) {
            const Wide across = outwardNormal(other.corner(neighbour) - corner);
            const Wide face = across * signOf(dot(across, own));
            if ((face - own).lengthSq() <= wide(roundoff * roundoff * 16)) return contact.normal;
            const bool gentler = dot(face, wide(motion)) > dot(best, wide(motion)) && dot(face, wide(motion)) < 0;
            if (gentler && core.reach(corner, -face) + core.radius() <= touching) best = face;
        }
    }
    return narrow(best) + Vec2{0, 0};
}

}  // namespace flatland::detail
