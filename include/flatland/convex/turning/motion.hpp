// Two sweeps as one: how the mover moves in the target's own frame, where the target is at rest. A shape's "pivot" is
// its local origin, and its "spin" the angle that it turns by in one sweep.
#pragma once

#include "../../math/sweep.hpp"
#include "../../math/vec2d.hpp"

namespace flatland::detail {

/// `axis` is (cos, sin).
constexpr Vec2d rotated(Vec2d v, Vec2d axis) { return v * axis.x + v.perp() * axis.y; }
constexpr Vec2d rotatedBack(Vec2d v, Vec2d axis) { return v * axis.x - v.perp() * axis.y; }

/// A Transform in double, and the rate at which it changes.
struct Pose {
    Vec2d position, axis;
    Vec2d velocity;  // of the pivot
    double spin;

    Vec2d point(Vec2d local) const { return position + rotated(local, axis); }
    /// Of the part of the shape that is now at this place.
    Vec2d velocityAt(Vec2d place) const { return velocity + (place - position).perp() * spin; }
};

inline constexpr Sweep atRest{{}, {0, 0}, 0};

class RelativeMotion {
public:
    RelativeMotion(const Sweep& mover, const Sweep& target)
        : moverSpin_(widen(mover.turn)), targetSpin_(widen(target.turn)) {
        const Vec2d frame = unit(target.from.axis);
        start_ = rotatedBack(widen(mover.from.position) - widen(target.from.position), frame);
        motion_ = rotatedBack(widen(mover.motion) - widen(target.motion), frame);
        axis_ = rotatedBack(unit(mover.from.axis), frame);
    }

    FLATLAND_INLINE Pose at(double t) const {
        const double spin = moverSpin_ - targetSpin_;
        Pose pose{start_ + motion_ * t, t == 0 ? axis_ : rotated(axis_, turnBy(spin * t)), motion_, spin};
        if (targetSpin_ == 0) return pose;
        const Vec2d frame = turnBy(targetSpin_ * t);
        pose.position = rotatedBack(pose.position, frame);
        pose.velocity = rotatedBack(motion_, frame) - pose.position.perp() * targetSpin_;
        return pose;
    }

    double moverSpin() const { return moverSpin_; }
    double targetSpin() const { return targetSpin_; }
    /// Of one pivot past the other, in the world.
    double speed() const { return motion_.length(); }
    /// The furthest that the pivots are apart, up to the time `t`.
    double furthestBy(double t) const { return std::sqrt(maxOf(start_.lengthSq(), (start_ + motion_ * t).lengthSq())); }

private:
    static Vec2d unit(Vec2 axis) { return axis == Vec2{1, 0} ? Vec2d{1, 0} : widen(axis).normalized(); }
    static FLATLAND_INLINE Vec2d turnBy(double angle) {
        const CosSin turn = cosSinOfTurn(angle);
        return {turn.cos, turn.sin};
    }

    Vec2d start_{}, motion_{}, axis_{};  // in the frame that the target starts in
    double moverSpin_, targetSpin_;
};

}  // namespace flatland::detail
