// A rigid body. Lengths are in pixels, with y down, and times are in seconds.
#pragma once

#include <flatland/flatland.hpp>

#include <cmath>

namespace fl = flatland;

/// As it stands, with no inverse mass, this is a body that nothing can move: the ground.
struct Body {
    int id = 0;
    fl::Shape local{};  // with its centre of mass at the origin
    fl::Vec2 position{0, 0}, velocity{0, 0};
    float angle = 0, spin = 0;  // radians, and radians a second
    float inverseMass = 0, inverseInertia = 0;
    float bounce = 0;  // the share of its speed that it keeps after a hit

    fl::Transform pose() const { return fl::Transform::fromAngle(position, angle); }
    fl::Shape shape() const { return fl::transformed(local, pose()); }

    fl::Vec2 velocityAt(fl::Vec2 point) const { return velocity + (point - position).perp() * spin; }

    /// No point of it is faster than this.
    float topSpeed() const { return velocity.length() + fl::boundsOf(local).max.length() * std::abs(spin); }

    /// An impulse that is off centre also turns the body.
    void push(fl::Vec2 point, fl::Vec2 impulse) {
        velocity += impulse * inverseMass;
        spin += fl::cross(point - position, impulse) * inverseInertia;
    }

    /// The speed that `point` gains along `direction` from an impulse of 1 there.
    float inverseMassAt(fl::Vec2 point, fl::Vec2 direction) const {
        const float lever = fl::cross(point - position, direction);
        return inverseMass + lever * lever * inverseInertia;
    }
};

inline Body makeBody(const fl::Shape& local, fl::Vec2 position, float bounce) {
    const fl::Mass mass = fl::massOf(local);
    return {.local = local,
            .position = position,
            .inverseMass = 1 / mass.mass,
            .inverseInertia = 1 / mass.inertia,
            .bounce = bounce};
}

inline Body ball(fl::Vec2 position) { return makeBody(fl::Circle{{0, 0}, 13}, position, 0.4F); }
inline Body crate(fl::Vec2 position) { return makeBody(fl::AABB{{-15, -15}, {15, 15}}, position, 0); }
