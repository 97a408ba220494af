// A scene for moveCharacter is written once, in pixels with y up, and played in many settings with each body.
#pragma once

#include "../support/print.hpp"

#include <flatland/flatland.hpp>

#include <doctest/doctest.h>

#include <array>
#include <span>
#include <vector>

namespace flatland::test::character {

/// Where a scene is put, in what unit, and how often it steps.
struct Staging {
    const char* name;
    Transform pose;
    float unit;  // the length of a pixel
    int rate;    // steps a second
    float slop;  // in pixels: a few times the tolerance there
};

inline const std::array<Staging, 7> stagings{{
    {"y up", {}, 1, 60, 0.02F},
    {"y down, 30 a second", {{0, 0}, {-1, 0}}, 1, 30, 0.02F},
    {"x up, 240 a second", {{0, 0}, {0, -1}}, 1, 240, 0.02F},
    {"tilted", {{30, -70}, {0.8F, 0.6F}}, 1, 60, 0.02F},
    {"metres", {{-3, 2}, {1, 0}}, 0.03F, 120, 0.02F},
    {"far away", {{50000, -30000}, {-1, 0}}, 1, 60, 0.15F},
    {"tilted and far away", {{-9000, 14000}, {-0.28F, 0.96F}}, 1, 60, 0.15F},
}};

/// Each is 12 wide, with its lowest point at the origin.
inline const std::array<Shape, 3> bodies{AABB{{-6, 0}, {6, 24}}, Capsule{{0, 6}, {0, 18}, 6}, Circle{{0, 6}, 6}};

/// Those, and movers that are wide, pointed, bevelled, rounded and thin.
inline std::vector<Shape> everyKindOfBody() {
    std::vector<Shape> all(bodies.begin(), bodies.end());
    all.insert(all.end(),
               {Capsule{{-6, 4}, {6, 4}, 4}, Circle{{0, 16}, 16}, Polygon{{{0, 0}, {5, 8}, {0, 16}, {-5, 8}}},
                Polygon{{{-3, 0}, {3, 0}, {6, 4}, {6, 20}, {-6, 20}, {-6, 4}}},
                *makeConvex({{-4, 2}, {4, 2}, {4, 20}, {-4, 20}}, 2), Segment{{0, 0}, {0, 20}}, Circle{{0, 0}, 0}});
    return all;
}

class Scene {
public:
    static constexpr float gravity = 900;
    static constexpr std::uint32_t oneWay = 2;

    World world;
    Character hero;
    SlideOptions options;
    Slide slide;  // of the last step

    Scene(const Staging& staging, const Shape& body)
        : options{.up = staging.pose.axis.perp(), .oneWayLayers = oneWay, .snapDistance = 12 * staging.unit},
          staging_(staging), pixelBody_(body), body_(local(body, staging.pose.axis)) {}

    float slop() const { return staging_.slop; }
    float dt() const { return 1 / static_cast<float>(staging_.rate); }
    int stepsIn(float seconds) const { return static_cast<int>(seconds * static_cast<float>(staging_.rate)); }
    float length(float pixels) const { return pixels * staging_.unit; }
    Vec2 direction(Vec2 v) const { return transformed(v, {{0, 0}, staging_.pose.axis}); }
    float bodyHeight() const { return boundsOf(pixelBody_).max.y; }
    float halfWidth() const { return boundsOf(pixelBody_).max.x; }
    bool isBox() const { return std::holds_alternative<AABB>(pixelBody_); }
    Shape heroShape() const { return translated(body_, hero.position); }

    Shape placed(const Shape& shape) const { return posed(local(shape, {1, 0}), staging_.pose); }
    Id add(const Shape& shape, std::uint32_t layers = 1) { return world.add(placed(shape), layers); }
    Id addFloor() { return add(AABB{{-600, -50}, {600, 0}}); }

    /// Moves a solid that was added as `shape`, and lists it for the next step.
    void move(Id id, const Shape& shape, Vec2 position, float angle = 0) {
        if (poses_.size() <= id) poses_.resize(id + 1, staging_.pose);
        const Transform to = staging_.pose * Transform::fromAngle(position * staging_.unit, angle);
        world.set(id, local(shape, {1, 0}), to);
        moved_.push_back({id, std::exchange(poses_[id], to), to});
    }

    void put(Vec2 feet) { hero = {.position = transformed(feet * staging_.unit, staging_.pose)}; }
    /// Puts the hero there, and lets it fall.
    void stand(Vec2 feet) {
        put(feet);
        for (int i = 0; i < stepsIn(2) && !hero.ground; ++i) step(0);
        REQUIRE(hero.ground);
        step(0);
    }

    Vec2 feet() const { return transformed(hero.position, inverse(staging_.pose)) / staging_.unit; }
    Vec2 velocity() const { return transformed(hero.velocity, inverse({{0, 0}, staging_.pose.axis})) / staging_.unit; }

    /// As a game would: it jumps only from the ground.
    void step(float run, float jump = 0) {
        stepAt({run, jump > 0 && hero.ground ? jump : velocity().y - gravity * dt()});
    }
    void stepAt(Vec2 pixelsPerSecond) {
        hero.velocity = direction(pixelsPerSecond * staging_.unit);
        slide = moveCharacter(world, body_, hero, dt(), options, moved_);
        moved_.clear();
    }
    void runFor(float seconds, float run) {
        for (int i = 0; i < stepsIn(seconds); ++i) step(run);
    }

    /// Jumps, and returns the greatest height of the feet within that time.
    float jumpFor(float seconds, float run, float jump) {
        float top = feet().y;
        for (int i = 0; i < stepsIn(seconds); ++i) {
            step(run, i == 0 ? jump : 0);
            top = detail::maxOf(feet().y, top);
        }
        return top;
    }
    /// The height of a jump that meets nothing: the sum of its steps.
    float freeJump(float jump) const {
        const float loss = gravity * dt(), steps = std::ceil(jump / loss);
        return (jump - loss * (steps - 1) / 2) * steps * dt();
    }

    /// Within the slop, or within `more` if the scene is not exact.
    bool isAt(Vec2 expected, float more = 0) const {
        CHECK_MESSAGE(distance(feet(), expected) <= slop() + more, text(feet()) << " is not " << text(expected));
        return distance(feet(), expected) <= slop() + more;
    }

private:
    /// An AABB stays one under a quarter turn, as a game's tiles would.
    static Shape posed(const Shape& shape, Transform pose) {
        const AABB* box = std::get_if<AABB>(&shape);
        if (box == nullptr || pose.axis.x * pose.axis.y != 0) return transformed(shape, pose);
        return boxFromCorners(transformed(box->min, pose), transformed(box->max, pose));
    }

    Shape local(const Shape& shape, Vec2 axis) const { return posed(scaled(shape, staging_.unit), {{0, 0}, axis}); }

    Staging staging_;
    Shape pixelBody_, body_;
    std::vector<Transform> poses_;
    std::vector<MovedSolid> moved_;
};

inline void inEveryStaging(detail::FunctionRef<void(Scene&)> play, std::span<const Shape> movers = bodies) {
    for (const Staging& staging : stagings) {
        for (const Shape& body : movers) {
            INFO(std::string(staging.name) << ", " << text(body));
            Scene scene(staging, body);
            play(scene);
        }
    }
}

}  // namespace flatland::test::character
