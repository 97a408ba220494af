// What "up" means to a mover: which surfaces are ground, and how each kind of surface turns its motion.
#pragma once

#include "../simd/axes.hpp"
#include "contact_list.hpp"
#include "deflect.hpp"

#include <cmath>
#include <optional>

namespace flatland::detail {

class Footing {
public:
    explicit Footing(const SlideOptions& options)
        : up_(isFinite(options.up) ? options.up.normalized() : Vec2{0, 0}),
          leastUprightness_(leastUprightnessFor(options.maxSlope)), constantSpeed_(options.constantSpeed) {}

    /// Zero in a view from above, where nothing is ground.
    Vec2 up() const { return up_; }
    bool hasUp() const { return up_ != Vec2{0, 0}; }
    bool isGround(Vec2 normal) const { return uprightness(normal) >= leastUprightness_; }
    bool isCeiling(Vec2 normal) const { return isGround(-normal); }
    /// Ground, or a steep slope.
    bool facesUp(Vec2 normal) const { return uprightness(normal) > wallUprightness; }
    /// A ceiling, or a wall that leans over.
    bool facesDown(Vec2 normal) const { return uprightness(normal) < -wallUprightness; }
    /// The cosine of the steepest ground's angle.
    float leastUprightness() const { return leastUprightness_; }

    double heightOf(Vec2 point) const { return dot(widen(point), widen(up_)); }
    /// By more than the rounding of a level motion, when up is not along an axis.
    bool rises(Vec2 motion) const { return flatland::dot(motion, up_) > errorBoundFor(manhattan(motion)); }
    /// The level unit vector on the side that `motion` goes to.
    Vec2 sideOf(Vec2 motion) const { return flatland::dot(motion, up_.perp()) < 0 ? -up_.perp() : up_.perp(); }

    /// The most level of the contacts that are ground; the first, if several are as level.
    std::optional<SlideContact> groundAmong(const ContactList& contacts) const {
        return squarestAmong(contacts, -up_, [this](Vec2 normal) { return isGround(normal); });
    }

    /// Where a motion that pushes into a surface goes instead. It is never longer than it was.
    Vec2 turned(Vec2 motion, Vec2 normal) const {
        if (isGround(normal)) return alongGround(motion, normal);
        return facesUp(normal) ? alongSteepSlope(motion, normal) : alongSurface(motion, normal);
    }

    /// The ground takes the fall, so only the sideways part moves the mover: as far along the slope as it asked when
    /// going up, and as far sideways when going down, unless the speed is to be constant.
    Vec2 alongGround(Vec2 motion, Vec2 normal) const {
        const float sideways = flatland::dot(motion, up_.perp()), rise = flatland::dot(motion, up_);
        if (std::abs(sideways) <= 4 * roundoff * std::abs(rise)) return {0, 0};
        const Vec2 way = sideways > 0 ? normal.perp() : -normal.perp();
        if (flatland::dot(way, up_) > 0) return way * Vec2{sideways, maxOf(rise, 0.0F)}.length();
        return way * (constantSpeed_ ? std::abs(sideways) : std::abs(sideways) / uprightness(normal));
    }

    /// Pushing against it neither climbs it nor slows a fall down it.
    Vec2 alongSteepSlope(Vec2 motion, Vec2 normal) const {
        const float rise = flatland::dot(motion, up_);
        if (rise <= 0)
            return alongSurface(flatland::dot(motion - up_ * rise, normal) < 0 ? up_ * rise : motion, normal);
        const Vec2 along = alongSurface(motion, normal);
        return along * (rise / maxOf(flatland::dot(along, up_), rise));
    }

private:
    static float leastUprightnessFor(float maxSlope) {
        constexpr float underQuarterTurn = 1.57F;
        const float cosine = smallAngleAxes(clamped(maxSlope, 0.0F, underQuarterTurn)).axes.lane<0>();
        return maxOf(cosine - slopeLimitSlack, wallUprightness);
    }

    float uprightness(Vec2 normal) const { return flatland::dot(normal, up_); }

    Vec2 up_;
    float leastUprightness_;
    bool constantSpeed_;
};

}  // namespace flatland::detail
