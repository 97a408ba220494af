// What "up" means to a mover: which surfaces are ground, and how each kind of surface turns its motion.
#pragma once

#include "clipped.hpp"
#include "contact_list.hpp"

namespace flatland::detail {

class Footing {
public:
    Footing(Vec2 up, float maxSlope)
        : up_(isFinite(up) ? up.normalized() : Vec2{0, 0}),
          leastUprightness_(maxOf(Vec2::fromAngle(clamped(maxSlope, 0.0F, 2.0F)).x - 4 * roundoff, wallUprightness)) {}

    /// Zero in a view from above, where nothing is ground.
    Vec2 up() const { return up_; }
    bool hasUp() const { return up_ != Vec2{0, 0}; }
    bool isGround(Vec2 normal) const { return uprightness(normal) >= leastUprightness_; }

    /// The most level of the contacts that are ground; the first, if several are as level.
    std::optional<SlideContact> groundAmong(const ContactList& contacts) const {
        std::optional<SlideContact> ground;
        for (const SlideContact& contact : contacts.all())
            if (isGround(contact.normal) && (!ground || uprightness(contact.normal) > uprightness(ground->normal)))
                ground = contact;
        return ground;
    }

    /// Where a motion that pushes into a surface goes instead. It is never longer than it was.
    Vec2 turned(Vec2 motion, Vec2 normal) const {
        if (isGround(normal)) return alongGround(motion, normal);
        return uprightness(normal) > wallUprightness ? alongSteepSlope(motion, normal) : alongSurface(motion, normal);
    }

private:
    /// A surface that faces up by less than this is a wall, whatever the options say.
    static constexpr float wallUprightness = 1e-3F;

    float uprightness(Vec2 normal) const { return flatland::dot(normal, up_); }

    /// The ground takes the fall, so only the sideways part moves the mover: as far sideways as it asked when going
    /// downhill, and as far along the slope when going up.
    Vec2 alongGround(Vec2 motion, Vec2 normal) const {
        const float sideways = flatland::dot(motion, up_.perp()), rise = flatland::dot(motion, up_);
        if (std::abs(sideways) <= 4 * roundoff * std::abs(rise)) return {0, 0};
        const Vec2 way = sideways > 0 ? normal.perp() : -normal.perp();
        const bool uphill = flatland::dot(way, up_) > 0;
        return way * (uphill ? Vec2{sideways, maxOf(rise, 0.0F)}.length() : std::abs(sideways) / uprightness(normal));
    }

    /// Pushing against it neither climbs it nor slows a fall down it.
    Vec2 alongSteepSlope(Vec2 motion, Vec2 normal) const {
        const float rise = flatland::dot(motion, up_);
        if (rise <= 0)
            return alongSurface(flatland::dot(motion - up_ * rise, normal) < 0 ? up_ * rise : motion, normal);
        const Vec2 along = alongSurface(motion, normal);
        return along * (rise / maxOf(flatland::dot(along, up_), rise));
    }

    Vec2 up_;
    float leastUprightness_;
};

}  // namespace flatland::detail
