// What a shape that turns as it moves hits first.
#pragma once

#include "../composite/cast/time_of_impact.hpp"
#include "../level/as_solid.hpp"
#include "../shapes/preconditions.hpp"

namespace flatland {

/// The first hit between two shapes that both move and rotate, if any. A hit is where they push into each other. Each
/// is given in its own frame. The first must be convex, and the second may be concave, or a level. The normal is the
/// second's, and it and the points are in the world at the time `t`. The rules are those of the call below.
template <ShapeOrPoint A = Vec2, ShapeOrLevel B = Vec2>
std::optional<CastHit> timeOfImpact(const A& local, const Sweep& sweep, const B& targetLocal,
                                    const Sweep& targetSweep) {
    const detail::ShapeRef mover = detail::checkedConvex(local);
    detail::expectUsable(sweep);
    detail::expectUsable(targetSweep);
    if constexpr (AnyLevel<B>)
        return detail::impactWithSolid(mover, sweep, detail::Solid(detail::levelOf(targetLocal)), targetSweep);
    else return detail::impactWithShape(mover, sweep, detail::checked(targetLocal), targetSweep);
}

/// The first hit of a convex shape that rotates as it moves, if any. It is shapeCast for a shape that turns about its
/// local origin. The same rules hold, with four times the tolerance: a fast blade misses nothing, and a wheel that
/// spins on the floor does not hit it. `t` errs early, so that transformed(local, transformAt(sweep, t)) is not in the
/// target. A turn past maxTurn breaks the precondition.
template <ShapeOrPoint A = Vec2, ShapeOrLevel B = Vec2>
std::optional<CastHit> timeOfImpact(const A& local, const Sweep& sweep, const B& target) {
    return timeOfImpact(local, sweep, target, detail::atRest);
}

}  // namespace flatland
