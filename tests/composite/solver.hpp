// A sequential-impulse solver for one frictionless rigid body, as a game would write it on top of collideAll.
#pragma once

#include <flatland/query/collide_all.hpp>

#include <algorithm>
#include <vector>

namespace flatland::test {

/// Its mass is 1.
struct RigidBody {
    Shape local;  // about its centre of mass
    float inertia;
    Vec2 position, velocity;
    float angle = 0, spin = 0;

    Shape shape() const { return transformed(local, Transform::fromAngle(position, angle)); }
};

class Solver {
public:
    static constexpr float timeStep = 1.0F / 60, gravity = 10;
    /// A body may rest this deep, so that its contacts last from one step to the next.
    static constexpr float slop = 0.01F;

    /// The contacts are those of `body.shape()`, as A.
    void step(RigidBody& body, const std::vector<Collision>& contacts) {
        Motion real{body.velocity - Vec2{0, gravity * timeStep}, body.spin};
        solve(body, contacts, real, [](float depth) { return std::min(depth, 0.0F) / timeStep; });
        // Depth is undone by a motion that is then forgotten, so it adds no energy.
        Motion lift{{0, 0}, 0};
        solve(body, contacts, lift, [](float depth) { return 0.2F * (depth - slop) / timeStep; });

        body.velocity = real.velocity;
        body.spin = real.spin;
        body.position += (real.velocity + lift.velocity) * timeStep;
        body.angle += (real.spin + lift.spin) * timeStep;
    }

private:
    struct Motion {
        Vec2 velocity;
        float spin;
    };
    struct Constraint {
        Vec2 away;
        float lever, leastSpeed, impulse;
    };

    /// Pushes, and never pulls, until each point leaves the surface at `leastSpeedAt(depth)` or more.
    void solve(const RigidBody& body, const std::vector<Collision>& contacts, Motion& motion,
               float (*leastSpeedAt)(float)) {
        constraints_.clear();
        for (const Collision& contact : contacts) {
            const Vec2 away = -contact.manifold.normal;
            for (int i = 0; i < contact.manifold.count; ++i) {
                const ContactPoint& end = contact.manifold.points.at(static_cast<std::size_t>(i));
                constraints_.push_back({away, cross(end.point - body.position, away), leastSpeedAt(end.depth), 0});
            }
        }
        for (int pass = 0; pass < 12; ++pass) {
            for (Constraint& each : constraints_) {
                const float speed = dot(motion.velocity, each.away) + motion.spin * each.lever;
                const float wanted = (each.leastSpeed - speed) / (1 + each.lever * each.lever / body.inertia);
                const float impulse = std::max(wanted, -each.impulse);
                each.impulse += impulse;
                motion.velocity += each.away * impulse;
                motion.spin += each.lever * impulse / body.inertia;
            }
        }
    }

    std::vector<Constraint> constraints_;
};

}  // namespace flatland::test
