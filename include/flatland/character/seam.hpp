// The normal that a mover should slide on where two tiles meet.
#pragma once

#include "../query/cast_many.hpp"
#include "footing.hpp"

namespace flatland::detail {

/// A mover that has sunk a hair into one tile meets the corner of the next with a normal of its own outline, which
/// would throw it off the surface. If it only touches the line of a face from that corner, the nearest such face stands
/// in.
inline Vec2 surfaceNormal(const Body& mover, Vec2 motion, const CastContact& contact, const Body& target) {
    const double touching = wide(Path{mover.bounds(), motion}.toleranceWith(target.bounds()) * touchingShare);
    const Core core = coreOf(mover).shifted(wide(motion) * wide(contact.t)), other = coreOf(target);
    const Wide own = wide(contact.normal);
    Wide best = own;
    double bestLikeness = 0;
    for (std::size_t i = 0; i < other.size(); ++i) {
        const Wide corner = other.corner(i);
        if ((corner - wide(contact.point)).lengthSq() > 4 * touching * touching) continue;
        for (const std::size_t neighbour : {before(i, other.size()), after(i, other.size())}) {
            const Wide across = outwardNormal(other.corner(neighbour) - corner);
            const Wide face = across * signOf(dot(across, own));
            if (!(dot(face, own) > bestLikeness && dot(face, wide(motion)) < 0)) continue;
            if (core.reach(corner, -face) + core.radius() > touching) continue;
            best = face;
            bestLikeness = dot(face, own);
        }
    }
    return (best - own).lengthSq() <= wide(sameNormalSq) ? contact.normal : narrow(best) + Vec2{0, 0};
}

/// Whether `point` is on the line of a face of the target that is ground, and the mover is wholly above that line.
inline bool restsOnFace(const Core& mover, Wide point, const Core& target, const Footing& footing, double tolerance) {
    for (std::size_t i = 0; i < target.size(); ++i) {
        const Wide corner = target.corner(i), edge = target.corner(after(i, target.size())) - corner;
        if (edge == Wide{0, 0}) continue;
        const Wide across = outwardNormal(edge), face = across * signOf(dot(across, wide(footing.up())));
        if (footing.isGround(narrow(face)) && std::abs(dot(point - corner, face) - target.radius()) <= tolerance &&
            mover.reach(point, -face) + mover.radius() <= tolerance)
            return true;
    }
    return false;
}

}  // namespace flatland::detail
