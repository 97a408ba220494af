// A rigid-body solver, by Erin Catto's method of sequential impulses. flatland finds where the bodies touch. The solver
// then visits those points in turn, and pushes at each just enough to put that one right. A push upsets its neighbours,
// but less each time round.
#pragma once

#include "body.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

class Solver {
public:
    static constexpr float tick = 1.0F / 120;

    void step(std::vector<Body>& bodies, const fl::Compound& ground) {
        for (Body& body : bodies) body.velocity += gravity * tick;
        findContacts(bodies, ground);

        // Warm starting: the last tick's impulses are nearly right for this one. Without them a stack sags and topples.
        for (Contact& contact : contacts_) apply(contact, lastTotals_[contact.key]);
        for (int i = 0; i < iterations; ++i)
            for (Contact& contact : contacts_) solve(contact);
        lastTotals_.clear();
        for (const Contact& contact : contacts_) lastTotals_[contact.key] = contact.total;

        for (Body& body : bodies) {
            body.position += body.velocity * tick;
            body.angle += body.spin * tick;
        }
    }

private:
    static constexpr fl::Vec2 gravity{0, 900};
    static constexpr int iterations = 10;
    static constexpr float friction = 0.6F;
    static constexpr float rollingResistance = 1;  // as a lever, in pixels; without it a ball would roll for ever
    static constexpr float slop = 0.25F;           // an overlap this deep is left alone, so that a contact lasts
    static constexpr float recovery = 0.2F;        // the share of any more that is undone in a tick
    static constexpr float bounceSpeed = 80;       // a slower hit does not bounce, so that a ball can settle

    struct Impulse {
        float normal = 0, tangent = 0, angular = 0;
    };

    /// The two bodies, the ground's edge and the feature: these stay the same while the same things touch.
    using Key = std::tuple<int, int, std::uint32_t, std::uint32_t>;

    struct Contact {
        Body &a, &b;
        Key key;
        fl::Vec2 point, normal;  // the normal is from a toward b
        float leastSpeed = 0;    // at which they must part; below zero, they may still approach
        Impulse total{};         // so far in this tick

        float speedAlong(fl::Vec2 way) const { return fl::dot(b.velocityAt(point) - a.velocityAt(point), way); }
        float massAlong(fl::Vec2 way) const { return 1 / (a.inverseMassAt(point, way) + b.inverseMassAt(point, way)); }
    };

    /// Each margin is as far as the bodies can go in a tick. So a contact is found before they touch, and a fast body
    /// cannot pass through thin ground.
    void findContacts(std::vector<Body>& bodies, const fl::Compound& ground) {
        contacts_.clear();
        std::vector<fl::Shape> shapes;
        std::vector<float> margins;
        std::vector<fl::Collision> collisions;
        for (Body& body : bodies) {
            const fl::Shape shape = body.shape();
            const float margin = body.topSpeed() * tick + 1;  // and a pixel more, for a knock during the tick

            fl::collideAll(shape, ground, collisions, margin);
            for (const fl::Collision& found : collisions) addContacts(body, fixed_, found.partB, found.manifold);

            // Every earlier body. For thousands of them, a World would find the pairs that are near.
            for (std::size_t i = 0; i < shapes.size(); ++i)
                if (const auto manifold = fl::collide(shape, shapes[i], margin + margins[i]))
                    addContacts(body, bodies[i], 0, *manifold);
            shapes.push_back(shape);
            margins.push_back(margin);
        }
    }

    void addContacts(Body& a, Body& b, std::uint32_t edge, const fl::Manifold& manifold) {
        for (std::size_t i = 0; i < static_cast<std::size_t>(manifold.count); ++i) {
            const auto [point, depth, feature] = manifold.points[i];
            Contact contact{a, b, {a.id, b.id, edge, feature}, point, manifold.normal};
            contact.leastSpeed = leastSpeedOf(contact, depth);
            contacts_.push_back(contact);
        }
    }

    static float leastSpeedOf(const Contact& contact, float depth) {
        const float approach = -contact.speedAlong(contact.normal), gap = -depth;
        const float bounce = std::max(contact.a.bounce, contact.b.bounce);
        if (bounce > 0 && approach > bounceSpeed && approach * tick > gap) return approach * bounce;
        if (gap > 0) return -gap / tick;  // they may close the gap, and no more
        return std::max(depth - slop, 0.0F) * recovery / tick;
    }

    /// Each limit is on the total, and not on the change, so a later visit can take back a push that was too hard.
    static void solve(Contact& contact) {
        const Body &a = contact.a, &b = contact.b;
        const fl::Vec2 normal = contact.normal, tangent = normal.perp();
        const Impulse total = contact.total;

        // Friction stops them sliding, as far as the force between them allows.
        const float grip = friction * total.normal;
        const float slide = contact.speedAlong(tangent) * contact.massAlong(tangent);
        apply(contact, {.tangent = std::clamp(total.tangent - slide, -grip, grip) - total.tangent});

        // Rolling resistance does the same for turning.
        const float drag = rollingResistance * total.normal;
        const float roll = (b.spin - a.spin) / (a.inverseInertia + b.inverseInertia);
        apply(contact, {.angular = std::clamp(total.angular - roll, -drag, drag) - total.angular});

        // The contact keeps them apart. It can push, but never pull.
        const float shortfall = (contact.leastSpeed - contact.speedAlong(normal)) * contact.massAlong(normal);
        apply(contact, {.normal = std::max(total.normal + shortfall, 0.0F) - total.normal});
    }

    /// Equal and opposite, on the two bodies.
    static void apply(Contact& contact, Impulse impulse) {
        const fl::Vec2 linear = contact.normal * impulse.normal + contact.normal.perp() * impulse.tangent;
        contact.a.push(contact.point, -linear);
        contact.b.push(contact.point, linear);
        contact.a.spin -= impulse.angular * contact.a.inverseInertia;
        contact.b.spin += impulse.angular * contact.b.inverseInertia;
        contact.total.normal += impulse.normal;
        contact.total.tangent += impulse.tangent;
        contact.total.angular += impulse.angular;
    }

    Body fixed_;  // stands for the ground in its contacts
    std::vector<Contact> contacts_;
    std::map<Key, Impulse> lastTotals_;
};
