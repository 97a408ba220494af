// A rounded corner that moves against one that stands still. It is a ray from the first against a circle round the
// second, whose radius is the sum of the radii (Ericson, Real-Time Collision Detection, section 5.5.5), in double. The
// discriminant is taken from the ray's distance `aside` of the centre, so a long path loses nothing to cancellation.
#pragma once

#include "../../math/vec2d.hpp"
#include "lane_cast.hpp"

namespace flatland::detail {

/// The answers hold only if each corner is the furthest of its core toward the other. So each function asks
/// `isNormal(normal)`, of a unit vector that points toward the mover, and is unsure if it is not.
class CornerCast {
public:
    /// The sum of the radii must be more than the cast's tolerance.
    FLATLAND_INLINE CornerCast(Vec2d moving, Vec2 motion, Vec2d still, double stillRadius, double radii)
        : still_(still), apart_(moving - still), motion_(widen(motion)), radii_(radii), stillRadius_(stillRadius),
          lengthSq_(motion_.lengthSq()), ahead_(-dot(motion_, apart_)), aside_(cross(motion_, apart_)) {}

    FLATLAND_INLINE bool startsApartAndClosing() const { return ahead_ > 0 && apart_.lengthSq() > radii_ * radii_; }
    /// Whether the line of the path cuts into the circle by more than `depth`, which must be under the radii.
    FLATLAND_INLINE bool cutsDeeperThan(float depth) const { return discriminant(radii_ - widen(depth)) > 0; }

    /// For corners that start apart and closing.
    template <class IsNormal>
    FLATLAND_INLINE Verdict impact(Vec2d rounding, LaneCast& cast, IsNormal isNormal) const {
        if (!cutsDeeperThan(0)) return Verdict::unsure;
        const double exact = timeToCircle(radii_);
        const Vec2 normal = narrow((apart_ + motion_ * exact) * (1 / radii_));
        if (!isNormal(normal)) return Verdict::unsure;
        const double reach = radii_ + (rounding.x + rounding.y), pastEnd = ahead_ - lengthSq_;
        if (pastEnd * std::abs(pastEnd) > discriminant(reach)) return Verdict::miss;
        const float early = minOf(timeRoundedDown(timeToCircle(reach)), 1.0F);
        return recordImpact(cast, {timeFromZero(exact), early}, normal, pointAt(early));
    }

    /// For any others. Unless they start deeper than `touching`, they are leaving, or they touch and push in.
    template <class IsNormal>
    FLATLAND_INLINE Verdict impactAtStart(float touching, LaneCast& cast, IsNormal isNormal) const {
        const double distance = sqrtOf(apart_.lengthSq());
        const Vec2 normal = narrow(apart_ / distance);
        if (!(distance >= radii_ - widen(touching)) || !isNormal(normal)) return Verdict::unsure;
        if (!(ahead_ > 0)) return Verdict::miss;
        return recordImpact(cast, {0, 0}, normal, pointAt(0));
    }

private:
    FLATLAND_INLINE Vec2 pointAt(float t) const {
        return narrow(still_ + (apart_ + motion_ * widen(t)) * (stillRadius_ * (1 / radii_)));
    }
    FLATLAND_INLINE double discriminant(double radius) const { return radius * radius * lengthSq_ - aside_ * aside_; }
    FLATLAND_INLINE double timeToCircle(double radius) const {
        return (ahead_ - sqrtOf(discriminant(radius))) * (1 / lengthSq_);
    }

    Vec2d still_, apart_, motion_;
    double radii_, stillRadius_;
    double lengthSq_, ahead_, aside_;  // the last two are times the motion's length
};

}  // namespace flatland::detail
