// Two sweeps as one: how the mover moves in the target's own frame, where the target is at rest. A shape's "pivot" is
// its local origin, and its "spin" the angle that it turns by in one sweep.
#pragma once

#include "../../math/sweep.hpp"
#include "../../math/vec2d.hpp"
#include "../exact/entry.hpp"

namespace flatland::detail {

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
    /// At a target that is at rest, whose frame is the world's.
    explicit RelativeMotion(const Sweep& mover)
        : start_(widen(mover.from.position)), motion_(widen(mover.motion)), axis_(trueAxis(mover.from.axis)),
          moverSpin_(widen(mover.turn)), targetSpin_(0) {}

    RelativeMotion(const Sweep& mover, const Sweep& target)
        : moverSpin_(widen(mover.turn)), targetSpin_(widen(target.turn)) {
        const Vec2d frame = trueAxis(target.from.axis);
        start_ = rotatedBack(widen(mover.from.position) - widen(target.from.position), frame);
        motion_ = rotatedBack(widen(mover.motion) - widen(target.motion), frame);
        axis_ = rotatedBack(trueAxis(mover.from.axis), frame);
    }

    Pose atStart() const { return {start_, axis_, motion_ - start_.perp() * targetSpin_, moverSpin_ - targetSpin_}; }
    FLATLAND_INLINE Pose at(double t) const {
        const double spin = moverSpin_ - targetSpin_;
        Pose pose{start_ + motion_ * t, rotated(axis_, turnBy(spin * t)), motion_, spin};
        if (targetSpin_ == 0) return pose;
        const Vec2d frame = turnBy(targetSpin_ * t);
        pose.position = rotatedBack(pose.position, frame);
        pose.velocity = rotatedBack(motion_, frame) - pose.position.perp() * targetSpin_;
        return pose;
    }

    /// The stretch of time in which the mover's pivot is within `reach` of a place in the target's frame. If the target
    /// turns, that must be its pivot. It is inside out if there is none.
    Stretch timesWithin(double reach, Vec2d place) const {
        const Vec2d apart = start_ - place;
        const double speedSq = motion_.lengthSq(), aside = cross(apart, motion_);
        if (!(speedSq > 0)) return apart.lengthSq() <= reach * reach ? Stretch{0, doubleInfinity} : Stretch{};
        const double halfChordSq = reach * reach * speedSq - aside * aside, nearest = -dot(apart, motion_);
        if (!(halfChordSq >= 0)) return {};
        return {(nearest - ieeeSqrt(halfChordSq)) / speedSq, (nearest + ieeeSqrt(halfChordSq)) / speedSq};
    }

    double moverSpin() const { return moverSpin_; }
    double targetSpin() const { return targetSpin_; }
    /// Of one pivot past the other, in the world.
    double speed() const { return motion_.length(); }
    /// The furthest that the pivots are apart, up to the time `t`.
    double furthestBy(double t) const { return ieeeSqrt(maxOf(start_.lengthSq(), (start_ + motion_ * t).lengthSq())); }

private:
    /// An axis is so nearly a unit vector that one step of Newton's method makes it one.
    static Vec2d trueAxis(Vec2 axis) { return widen(axis) * (1.5 - widen(axis).lengthSq() / 2); }

    Vec2d start_{}, motion_{}, axis_{};  // in the frame that the target starts in
    double moverSpin_, targetSpin_;
};

}  // namespace flatland::detail
