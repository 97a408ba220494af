// What a moving shape hits first.
#pragma once

#include "../composite/cast/one_target.hpp"
#include "../shapes/preconditions.hpp"

namespace flatland {

/// The first hit of a convex shape that moves by `motion`, if any. A hit is where it pushes into `target`, which may be
/// concave. One that only touches, and slides along or leaves, does not hit. One that starts inside hits at 0, with the
/// normal that leads out. `t` errs early by just enough that translated(moving, motion * t) is not in the target. The
/// points are on the target.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE std::optional<CastHit> shapeCast(const A& moving, Vec2 motion, const B& target) {
    return detail::castShapes(detail::checkedConvex(moving), motion, detail::checked(target));
}

}  // namespace flatland
