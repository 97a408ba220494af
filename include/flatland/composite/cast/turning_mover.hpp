// A convex shape on its sweep toward a target, which may have a sweep of its own.
#pragma once

#include "../../convex/turning/cast.hpp"
#include "../../convex/turning/swept_bounds.hpp"
#include "../solid.hpp"

namespace flatland::detail {

/// Its arguments and answers are in the target's frame. Its tolerance comes from the world's, where both shapes round.
template <class T = void>
class TurningMover {
public:
    /// At a target that is at rest. The shape is borrowed, and must not be empty.
    TurningMover(const ShapeProxy& local, const Sweep& sweep)
        : convex_(convexForCalipers(local)), motion_(sweep), inWorld_(convex_, motion_),
          rounding_(inWorld_.rounding()) {}

    /// `hull` encloses the target, in its own frame.
    FLATLAND_NOINLINE void setTargetMoving(const Sweep& sweep, const Sweep& targetSweep, const ConvexProxy& hull) {
        const SweptBounds<T> target(hull, RelativeMotion(targetSweep));
        const float tolerance = maxOf(inWorld_.toleranceWith(target.whole), target.toleranceWith(inWorld_.whole));
        const bool turns = sweep.turn != 0 || targetSweep.turn != 0;
        // With no turn the rules are a plain cast's, which are finer.
        movingTarget_ =
            MovingTarget{target.whole, turns ? tolerance : tolerance * touchingShare / turningTouchingShare};
        motion_ = RelativeMotion(sweep, targetSweep);
        rounding_ += target.rounding();
    }

    const ConvexProxy& convex() const { return convex_; }
    Pose poseAt(float t) const { return motion_.at(widen(t)); }
    SweptBounds<T> bounds() const { return movingTarget_ ? SweptBounds<T>(convex_, motion_) : inWorld_; }

    TurningRules rulesFor(const AABB& target) const {
        return {movingTarget_ ? movingTarget_->tolerance : inWorld_.toleranceWith(target), rounding_};
    }

    /// For the whole target or a part of it, which is borrowed and has these bounds. `limit` is as for TurningCast.
    FLATLAND_INLINE CastOutcome castAt(const ConvexProxy& target, const AABB& box, const TurningRules& rules,
                                       float limit) const {
        const float overlap = overlapOf(inWorld_.whole, movingTarget_ ? movingTarget_->inWorld : box);
        if (!(overlap >= -2 * rules.touching())) return {};
        TurningPair<T> pair(convex_, inWorld_.arm, motion_, target, (box.min + box.max) * 0.5F);
        return TurningCast<T>(pair, rules).find(limit);
    }

private:
    struct MovingTarget {
        AABB inWorld;  // round its whole sweep
        float tolerance;
    };

    ConvexProxy convex_;
    RelativeMotion motion_;
    SweptBounds<T> inWorld_;
    float rounding_;
    Maybe<MovingTarget> movingTarget_;
};

}  // namespace flatland::detail
