// Takes two convex shapes through their sweeps, in steps that can miss nothing.
//  1. Skip to where the circles round them meet.
//  2. Find the best separating axis (calipers.hpp).
//  3. Step on for as long as a line across it is sure to stay clear (safe_step.hpp), and go back to 2.
// Finding roots on a separating feature is Catto's method, from Box2D. Here each root is that of a bound, so no turn is
// too fast for it.
#pragma once

#include "calipers.hpp"
#include "safe_step.hpp"

namespace flatland::detail {

/// A step is taken only from a time in the sweep or the one after, so no moment is later than this.
inline constexpr double latestMoment = 3;

struct Moment {
    double t;
    Pose pose;
    SeparatingAxis axis;

    /// The axis's normal at another pose, if it turns with the mover or else with the target.
    Vec2d normalAt(const Pose& other, bool turnsWithMover) const {
        return turnsWithMover ? rotated(rotatedBack(axis.normal, pose.axis), other.axis) : axis.normal;
    }
};

struct Step {
    double time;
    bool lineIsMovers;
};

template <class T = void>
class TurningPair {
public:
    /// All are borrowed. The mover is given in its own frame, and `arm` reaches its furthest corner. `middle` is
    /// roughly the target's.
    FLATLAND_INLINE TurningPair(const ConvexProxy& mover, float arm, const RelativeMotion& motion,
                                const ConvexProxy& target, Vec2 middle)
        : mover_(mover), target_(target), motion_(motion), arm_(arm),
          center_(motion.targetSpin() == 0 ? widen(middle) : Vec2d{0, 0}),
          ofMover_(motion.moverSpin(), motion.targetSpin(), motion.speed(), motion.furthestBy(latestMoment)),
          ofTarget_(motion.targetSpin(), motion.moverSpin(), motion.speed(), motion.furthestBy(latestMoment)) {}

    const ConvexProxy& mover() const { return mover_; }
    const ConvexProxy& target() const { return target_; }
    Calipers<T> calipersAt(const Pose& pose) const { return {mover_, pose, target_}; }

    /// When the circles round them are within `margin` of each other.
    FLATLAND_INLINE Stretch timesInReach(float margin) const {
        const float arms = arm_ + armOf(target_, center_);
        return motion_.timesWithin(widen(arms + errorBoundFor(arms) + margin) + radii(), center_);
    }

    FLATLAND_INLINE Moment firstMoment(double t) const {
        const Pose pose = motion_.at(t);
        return {t, pose, calipersAt(pose).best(center_ - pose.position)};
    }

    /// Enough for a corner that stays within touching for the longest turn. They take a few milliseconds.
    bool hasStepsLeft() const { return steps_ < 1 << 16; }

    /// The line may be fixed to either shape. It nearly always lasts longer on the one whose face it is, so the other
    /// is tried only once that has proved slow.
    FLATLAND_INLINE Step stepFrom(const Moment& now, const StepLimits& limits) {
        constexpr int usualSteps = 4;
        const Step step = stepWithLine(now, now.axis.isMoversFace, limits);
        if (++steps_ <= usualSteps) return step;
        const Step other = stepWithLine(now, !step.lineIsMovers, limits);
        return other.time > step.time ? other : step;
    }

    /// The new axis is sought from the line that the step has shown to be clear.
    FLATLAND_NOINLINE void take(Step step, Moment& now) const {
        const double t = now.t + step.time;
        const Pose pose = motion_.at(t);
        const Calipers<T> calipers = calipersAt(pose);
        now = {t, pose, calipers.bestNear(calipers.along(now.normalAt(pose, step.lineIsMovers)))};
    }

    /// Whether they close so squarely that the gap must soon be less by `room`. It spares most hits their last step.
    FLATLAND_INLINE bool mustClose(const Moment& now, double room) const {
        const Vec2d velocity = now.pose.velocityAt(now.axis.nearest);
        const double closing = dot(velocity, now.axis.normal);
        if (!(closing > 2 * room)) return false;
        // At that rate they close by twice the room in this time. Neither the turn nor a corner may take half of it
        // back.
        const double time = 2 * room / closing, aside = std::abs(cross(velocity, now.axis.normal)) * time;
        // The mover sees the target's point swerve by this much, even where it rolls on it.
        const double pull =
            3 * widen(ofMover_.atMost(arm_ + narrow(radii()))) + 2 * std::abs(now.pose.spin) * velocity.length();
        const double clearOfCorners = radii() + aside + 4 * room;
        const bool isBlunt = radii() > 2 * room && 2 * aside * aside < room * radii();
        return pull * time * time < room && (isBlunt || now.axis.toCornerSq > clearOfCorners * clearOfCorners);
    }

private:
    double radii() const { return mover_.radius() + target_.radius(); }

    FLATLAND_NOINLINE Step stepWithLine(const Moment& now, bool onMover, const StepLimits& limits) const {
        const SeparatingAxis& axis = now.axis;
        const Pose& pose = now.pose;
        const Vec2d lowest = onMover ? axis.targetCorner : axis.moverCorner;
        const float height = narrow(axis.gap), rate = narrow(-dot(axis.normal, pose.velocityAt(lowest)));
        const SeparatingLine line =
            onMover
                ? SeparatingLine{narrow(axis.normal), axis.ofTarget, height, rate, pose.position, narrow(-pose.spin)}
                : SeparatingLine{narrow(rotatedBack(-axis.normal, pose.axis)), axis.ofMover,     height, rate,
                                 rotatedBack(-pose.position, pose.axis),       narrow(pose.spin)};
        return {safeStep(onMover ? target_ : mover_, line, onMover ? ofTarget_ : ofMover_, limits), onMover};
    }

    const ConvexProxy &mover_, &target_;
    const RelativeMotion& motion_;
    float arm_;
    Vec2d center_;                          // of the circle round the target
    AccelerationBound ofMover_, ofTarget_;  // of each one's corners, as the other sees them
    int steps_ = 0;
};

}  // namespace flatland::detail
