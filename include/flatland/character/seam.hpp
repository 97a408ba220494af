// The normal that a mover should slide on where two tiles meet.
#pragma once

#include "../query/cast_many.hpp"
#include "footing.hpp"

namespace flatland::detail {

/// A mover that has sunk a hair into one tile meets the corner of the next with a normal of its own outline, which
/// would throw it off the surface. If it only touches the line of a face from that corner, the nearest such face stands
/// in.
inline Vec2 surfaceNormal(const ShapeProxy& mover, Vec2 motion, const CastContact& contact, const ShapeProxy& target) {
    const double touching = widen(Path{mover.bounds(), motion}.toleranceWith(target.bounds()) * touchingShare);
    const ConvexProxy core = convexOf(mover).shifted(widen(motion) * widen(contact.t)), other = convexOf(target);
    const Vec2d own = widen(contact.normal);
    Vec2d best = own;
    double bestLikeness = 0;
    for (std::size_t i = 0; i < other.size(); ++i) {
        const Vec2d corner = other.corner(i);
        if ((corner - widen(contact.point)).lengthSq() > 4 * touching * touching) continue;
        for (const std::size_t neighbour : {before(i, other.size()), after(i, other.size())}) {
            const Vec2d across = outwardNormal(other.corner(neighbour) - corner);
            const Vec2d face = across * signOf(dot(across, own));
            if (!(dot(face, own) > bestLikeness && dot(face, widen(motion)) < 0)) continue;
            if (core.reach(corner, -face) + core.radius() > touching) continue;
            best = face;
            bestLikeness = dot(face, own);
        }
    }
    return (best - own).lengthSq() <= widen(sameNormalSq) ? contact.normal : narrow(best) + Vec2{0, 0};
}

/// Whether `point` is on the line of a face of the target that is ground, and the mover is wholly above that line.
inline bool restsOnFace(const ConvexProxy& mover, Vec2d point, const ConvexProxy& target, const Footing& footing,
                        double tolerance) {
    for (std::size_t i = 0; i < target.size(); ++i) {
        const Vec2d corner = target.corner(i), edge = target.corner(after(i, target.size())) - corner;
        if (edge == Vec2d{0, 0}) continue;
        const Vec2d across = outwardNormal(edge), face = across * signOf(dot(across, widen(footing.up())));
        if (footing.isGround(narrow(face)) && std::abs(dot(point - corner, face) - target.radius()) <= tolerance &&
            mover.reach(point, -face) + mover.radius() <= tolerance)
            return true;
    }
    return false;
}

}  // namespace flatland::detail
