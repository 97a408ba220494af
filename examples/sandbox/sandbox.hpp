// The scene, and what a player can do to it. Nothing here knows about the window.
#pragma once

#include "body.hpp"
#include "ground.hpp"
#include "solver.hpp"

#include <cstddef>
#include <iostream>
#include <vector>

struct Flash {
    fl::Vec2 center;
    float age = 0;
};

class Sandbox {
public:
    static constexpr fl::Vec2 size{960, 540};  // of the window
    static constexpr float craterRadius = 40, blastRadius = 110, flashLife = 0.3F;

    Ground ground{hills()};
    std::vector<Body> bodies;
    std::vector<Flash> flashes;

    Sandbox() {
        ground.cut(fl::Capsule{{440, 455}, {560, 445}, 34});  // a cave
        for (const float y : {315.0F, 285.0F, 255.0F, 225.0F, 195.0F, 165.0F}) add(crate({430, y}));
        for (const float x : {520.0F, 554.0F, 588.0F}) add(crate({x, 315}));
        for (const float x : {537.0F, 571.0F}) add(crate({x, 285}));
        add(crate({554, 255}));
        for (const float x : {90.0F, 130.0F, 170.0F, 860.0F, 900.0F}) add(ball({x, 170}));
    }

    /// Does nothing if there is no room for it there. Past maxBodies, the oldest goes.
    void add(Body body) {
        const fl::Shape inside = fl::translated(fl::scaled(body.local, 0.9F), body.position);  // it may touch
        if (fl::overlaps(inside, ground.collider)) return;
        for (const Body& other : bodies)
            if (fl::overlaps(inside, other.shape())) return;
        if (bodies.size() == maxBodies) bodies.erase(bodies.begin());
        body.id = ++lastId_;
        bodies.push_back(body);
    }

    /// Cuts a crater, and throws the bodies that are near. Each is hit at its nearest point, so a crate tumbles.
    void blast(fl::Vec2 center) {
        if (const fl::Problem problem = ground.cut(fl::Circle{center, craterRadius}))
            std::cerr << "The crater was refused: " << fl::describe(problem.fault) << '\n';
        for (Body& body : bodies) {
            const fl::Vec2 nearest = fl::closestPoint(body.shape(), center);
            const float strength = 1 - fl::distance(center, nearest) / blastRadius;
            if (strength > 0) body.push(nearest, (body.position - center).normalized() * (blastImpulse * strength));
        }
        flashes.push_back({center});
    }

    void step() {
        solver_.step(bodies, ground.collider);
        std::erase_if(bodies, [](const Body& body) { return body.position.y > 2 * size.y; });
        for (Flash& flash : flashes) flash.age += Solver::tick;
        std::erase_if(flashes, [](const Flash& flash) { return flash.age > flashLife; });
    }

private:
    static constexpr std::size_t maxBodies = 200;
    static constexpr float blastImpulse = 450'000;  // a crate's mass is 900, so it leaves at up to 500 pixels a second

    /// Two valleys and a plateau, a little wider than the window. The ground is level at each knot.
    static fl::Polygon hills() {
        const std::vector<fl::Vec2> knots{{-20, 190}, {270, 390}, {390, 330}, {630, 330}, {760, 410}, {980, 220}};
        fl::Polygon outline{{{980, 560}, {-20, 560}, knots[0]}};
        constexpr int steps = 20;
        for (std::size_t i = 1; i < knots.size(); ++i)
            for (int step = 1; step <= steps; ++step) {
                const float t = static_cast<float>(step) / steps, eased = t * t * (3 - 2 * t);
                const fl::Vec2 span = knots[i] - knots[i - 1];
                outline.points.push_back(knots[i - 1] + fl::Vec2{span.x * t, span.y * eased});
            }
        return outline;
    }

    Solver solver_;
    int lastId_ = 0;
};
