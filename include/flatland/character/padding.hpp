// Rounding can carry a point or a line through a wall with no thickness, and leave no trace to put right. Such a mover
// goes as a capsule, just wide enough that no cast on its way takes it for a graze.
#pragma once

#include "../base/maybe.hpp"
#include "../composite/solid.hpp"
#include "../convex/placed_mover.hpp"

namespace flatland::detail {

struct PaddedMover {
    Capsule own;    // the mover as it is
    float padding;  // the radius that it needs
};

/// For a mover that is to go from the place `start` by `motion`. Nothing if it is wide enough already.
template <AnyProxy Proxy>
Maybe<PaddedMover> paddedIfThin(const Solid& solid, const Proxy& mover, Vec2 start, Vec2 motion) {
    if (isEmpty(mover)) return std::nullopt;
    const AABB box = translated(mover.bounds(), start), reach = grownBox(box, motion.length());
    const double anywhere = widen(toleranceOf(merged(reach, solid.bounds())));
    if (mover.radius() > anywhere) return std::nullopt;

    const ConvexProxy convex = convexOf(mover);
    const ProxyEdge chord = convex.chord();
    const double width = overlapAlong(convex, convex, outwardNormal(chord.to - chord.from));
    if (width > 2 * anywhere) return std::nullopt;
    const float widest = maxOf(tolerancesWith(solid, {box, motion}, reach).max, toleranceOf(reach));
    if (width > 2 * widen(widest)) return std::nullopt;
    return PaddedMover{{narrow(chord.from), narrow(chord.to), narrow(width - convex.radius())}, widest};
}

}  // namespace flatland::detail
