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

/// Steps start before t = 2 and last at most 1, so t never passes this.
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
    bool lineIsOnMover;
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

    bool hasStepsLeft() const { return steps_ < mostSteps; }

    /// The line may be fixed to either shape. It nearly always lasts longer on the one whose face it is, so the other
    /// is tried only once that has proved slow.
    FLATLAND_INLINE Step stepFrom(const Moment& now, const StepLimits& limits) {
        constexpr int usualSteps = 4;
        const Step step = stepWithLine(now, now.axis.isMoversFace, limits);
        if (++steps_ <= usualSteps) return step;
        const Step other = stepWithLine(now, !step.lineIsOnMover, limits);
        if (!(maxOf(other.time, step.time) > 0x1p-60)) steps_ = mostSteps;  // a float has overflowed
        return other.time > step.time ? other : step;
    }

    /// The new axis is sought from the line that the step has shown to be clear.
    FLATLAND_NOINLINE void take(Step step, Moment& now) const {
        const double t = now.t + step.time;
        const Pose pose = motion_.at(t);
        const Calipers<T> calipers = calipersAt(pose);
        now = {t, pose, calipers.bestNear(calipers.along(now.normalAt(pose, step.lineIsOnMover)))};
    }

    /// True only if the gap is sure to shrink by `drop`. It spares most hits their last step.
    FLATLAND_INLINE bool mustClose(const Moment& now, double drop) const {
        // Follow the target's nearest point, as the mover sees it, for as long as a straight path takes to drop twice.
        const Vec2d velocity = now.pose.velocityAt(now.axis.nearest);
        const double closing = dot(velocity, now.axis.normal);
        if (!(closing > 2 * drop)) return false;
        const double time = 2 * drop / closing, aside = std::abs(cross(velocity, now.axis.normal)) * time;

        // Its path bends by under half a drop. The Coriolis term goes by the pivot's speed, which is at most this
        // point's plus spin * arm: hence the two centripetal terms more.
        const double centripetal = widen(ofMover_.atMost(arm_ + narrow(radii())));
        const double acceleration = 3 * centripetal + 2 * std::abs(now.pose.spin) * velocity.length();
        // So does the surface, if it is blunt (an arc falls away by aside^2 / 2r), or is a face that goes on further.
        const bool isBlunt = radii() > 2 * drop && 2 * aside * aside < drop * radii();
        const double furthest = radii() + aside + 4 * drop;
        return acceleration * time * time < drop && (isBlunt || now.axis.toCorner.lengthSq() > furthest * furthest);
    }

private:
    /// Enough for a graze that lasts for all of maxTurn. They take some milliseconds.
    static constexpr int mostSteps = 1 << 16;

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
