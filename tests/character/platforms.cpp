// moveCharacter among solids that move: lifts, ferries, pistons and crushers.
#include "../support/allocations.hpp"
#include "../support/random.hpp"
#include "scene.hpp"

#include <limits>

namespace flatland::test::character {
namespace {

constexpr AABB deck{{-50, -6}, {50, 0}};

/// Moves a solid in a straight line for a time, or until it crushes. Returns how far it got.
Vec2 drive(Scene& scene, Id id, const Shape& shape, Vec2 velocity, float seconds) {
    Vec2 position{0, 0};
    for (int i = 1; i <= scene.stepsIn(seconds) && !scene.hero.crushed; ++i) {
        position = velocity * (scene.dt() * static_cast<float>(i));
        scene.move(id, shape, position);
        scene.step(0);
    }
    return position;
}

}  // namespace

TEST_CASE("a rising one-way lift catches every fall" * doctest::test_suite("strict")) {
    Random random(1);
    for (const Shape& lift : {Shape(deck), Shape(Segment{{-50, 0}, {50, 0}})}) {
        for (const float speed : {7.0F, 120.0F, 120.0F, 3000.0F}) {
            inEveryStaging(
                [&](Scene& scene) {
                    const Id id = scene.add(lift, Scene::oneWay);
                    scene.put({0, random.uniform(1, 40)});
                    const Vec2 end = drive(scene, id, lift, {0, speed}, 0.5F);
                    CHECK(scene.isAt(end, scene.slop()));
                    CHECK((scene.hero.ground && std::abs(scene.velocity().y) < 0.01F));
                },
                everyKindOfBody());
        }
    }
}

TEST_CASE("a one-way solid passes through a character from above and from the side") {
    for (const Vec2 velocity : {Vec2{0, -200}, Vec2{400, 0}}) {
        inEveryStaging([&](Scene& scene) {
            scene.addFloor();
            const Shape bar = translated(deck, Vec2{0, 8} - velocity / 4);
            scene.stand({0, 0});
            drive(scene, scene.add(bar, Scene::oneWay), bar, velocity, 0.5F);
            CHECK((scene.isAt({0, 0}) && !scene.hero.crushed));
        });
    }
}

TEST_CASE("a platform that circles and rocks carries its rider in one spot" * doctest::test_suite("strict")) {
    for (const std::uint32_t layers : {1U, Scene::oneWay}) {
        inEveryStaging(
            [&](Scene& scene) {
                const Id ferry = scene.add(deck, layers);
                scene.options.snapDistance = 0;
                scene.stand({20, 0});
                const int steps = scene.stepsIn(2);
                for (int i = 1; i <= steps; ++i) {
                    const Vec2 round = Vec2::fromAngle(12.566371F * static_cast<float>(i) / static_cast<float>(steps));
                    scene.move(ferry, deck, (round - Vec2{1, 0}) * 100, 0.4F * round.y);
                    scene.step(0);
                    REQUIRE(scene.hero.ground);
                    REQUIRE(scene.velocity().length() < 0.01F);
                }
                CHECK(scene.isAt({20, 0}, 1));
            },
            everyKindOfBody());
    }
}

TEST_CASE("a rider walks and jumps on its platform, and a wall sweeps it off") {
    inEveryStaging([](Scene& scene) {
        const Id ferry = scene.add(deck);
        scene.add(AABB{{106, 1}, {120, 99}});
        scene.stand({0, 0});
        int steps = 0;
        const auto ride = [&](float run, float jump = 0) {
            scene.move(ferry, deck, {100 * scene.dt() * static_cast<float>(++steps), 0});
            scene.step(run, jump);
        };
        while (steps < scene.stepsIn(0.5F)) ride(40);
        CHECK(scene.isAt({70, 0}, 0.1F));
        CHECK(std::abs(scene.velocity().x - 40) < 0.01F);
        ride(0, 100);
        CHECK(scene.isAt(Vec2{70, 0} + Vec2{100, 100} * scene.dt(), 0.1F));
        while (steps < scene.stepsIn(1.3F)) ride(0);
        CHECK((scene.isAt({100, 0}) && scene.hero.wall && !scene.hero.crushed));
        while (steps < scene.stepsIn(2)) ride(0);
        CHECK((!scene.hero.ground && scene.feet().y < -10));
    });
}

TEST_CASE("a piston pushes a character ahead of it, however thin and fast" * doctest::test_suite("strict")) {
    for (const Shape& piston : {Shape(AABB{{-54, -9}, {-50, 60}}), Shape(Segment{{-50, -9}, {-50, 60}})}) {
        for (const float speed : {150.0F, 1500.0F, 6000.0F}) {
            inEveryStaging(
                [&](Scene& scene) {
                    scene.addFloor();
                    scene.stand({0, 0});
                    const Id id = scene.add(piston);
                    const Vec2 end = drive(scene, id, piston, {speed, 0}, 600 / speed);
                    CHECK(scene.isAt(end + Vec2{scene.halfWidth() - 50, 0}));
                    CHECK((scene.hero.ground && scene.hero.wall && scene.hero.wall->id == id && !scene.hero.crushed));
                    CHECK((scene.slide.contacts[0].id == id && scene.velocity().length() < 0.01F));
                },
                everyKindOfBody());
        }
    }
}

TEST_CASE("a piston pushes a character over a lip and up a ramp, and crushes it at a wall") {
    const AABB piston{{-30, -99}, {-10, 199}};
    for (const float speed : {90.0F, 900.0F}) {
        inEveryStaging([&](Scene& scene) {
            scene.addFloor();
            scene.add(Polygon{{{20, 0}, {200, 0}, {200, 61}, {130, 61}, {50, 1}, {20, 1}}});
            scene.add(AABB{{160, 61}, {200, 199}});
            scene.stand({0, 0});
            const float face = drive(scene, scene.add(piston), piston, {speed, 0}, 3).x - 10;
            CHECK((scene.hero.crushed && scene.slide.stuck));
            CHECK((148 - scene.slop() <= face && face <= 148 + speed * scene.dt() + scene.slop()));
            CHECK(scene.isAt({154, 61}, scene.slop()));
        });
    }
}

TEST_CASE("a plough with a sloping underside pushes, and does not crush") {
    const Polygon plough{{{-90, 0}, {-60, 0}, {0, 30}, {-90, 30}}};
    inEveryStaging([&](Scene& scene) {
        scene.addFloor();
        scene.stand({0, 0});
        drive(scene, scene.add(plough), plough, {200, 0}, 1);
        CHECK((!scene.hero.crushed && scene.feet().x > 160 && std::abs(scene.feet().y) <= scene.slop()));
    });
}

TEST_CASE("a paddle that turns half way round in one step does not pass through a character") {
    const Segment paddle{{0, 0}, {60, 0}};
    inEveryStaging([&](Scene& scene) {
        scene.options.up = {0, 0};
        const Id id = scene.add(paddle);
        scene.put({30, 10});
        scene.move(id, paddle, {0, 0}, 1.2F);
        scene.stepAt({0, 0});
        CHECK(cross(Vec2::fromAngle(1.2F), scene.feet()) > 0);
        CHECK((!scene.hero.crushed && scene.slide.count > 0 && scene.slide.contacts[0].id == id));
    });
}

TEST_CASE("a crusher crushes, and throws nothing aside by more than half its width" * doctest::test_suite("strict")) {
    Random random(2);
    for (const Shape& crusher : {Shape(AABB{{-32, 40}, {32, 90}}), Shape(Segment{{-32, 40}, {32, 40}})}) {
        for (const float x : {0.0F, 15.0F, -31.0F, 34.0F, -37.0F}) {
            inEveryStaging([&](Scene& scene) {
                scene.addFloor();
                scene.stand({x, 0});
                const Id id = scene.add(crusher);
                const float speed = random.oneIn(3) ? 3000 : random.uniform(40, 600);
                INFO("from " << x << " at " << speed);
                bool wasCrushed = false;
                for (float drop = 0; drop < 40;) {
                    drop = detail::minOf(drop + speed * scene.dt(), 40.0F);
                    scene.move(id, crusher, {0, -drop});
                    scene.step(0);
                    wasCrushed = wasCrushed || scene.hero.crushed;
                    REQUIRE(std::abs(scene.feet().x - x) <= 6 + scene.slop());
                    REQUIRE(scene.feet().y >= -scene.slop());
                }
                CHECK(wasCrushed == (std::abs(x) < 32));
            });
        }
    }
}

TEST_CASE("a crusher over a slope does not squirt a character downhill") {
    const AABB crusher{{-99, 40}, {99, 90}};
    inEveryStaging([&](Scene& scene) {
        scene.add(Polygon{{{-200, -60}, {200, -60}, {200, 60}}});
        scene.stand({0, 5});
        drive(scene, scene.add(crusher), crusher, {0, -50}, 0.9F);
        CHECK((scene.hero.crushed && std::abs(scene.feet().x) <= 6));
    });
}

TEST_CASE("a lift crushes its rider at a ceiling, which is free again when it goes back") {
    inEveryStaging([](Scene& scene) {
        const Id lift = scene.add(deck), roof = scene.add(AABB{{-99, 40}, {99, 60}});
        scene.stand({0, 0});
        drive(scene, lift, deck, {0, 100}, 1);
        CHECK((scene.hero.crushed && scene.hero.ceiling && scene.hero.ceiling->id == roof));
        CHECK(scene.isAt({0, 40 - scene.bodyHeight()}));
        scene.move(lift, deck, {0, 0});
        scene.step(0);
        scene.runFor(0.5F, 0);
        CHECK((!scene.hero.crushed && scene.hero.ground && scene.isAt({0, 0})));
    });
}

TEST_CASE("a crushed character stays where it was caught, whatever moves about it") {
    const AABB slab{{-40, -30}, {40, 0}}, mote{{9, 3}, {11, 5}};
    inEveryStaging([&](Scene& scene) {
        const Id lift = scene.add(slab), other = scene.add(mote);
        const float roof = scene.bodyHeight() + 4;
        scene.add(AABB{{-40, roof}, {40, 60}});
        scene.stand({0, 0});
        scene.move(lift, slab, {0, roof});
        scene.step(0);
        scene.move(other, mote, {0, 1});
        scene.step(0);
        CHECK((scene.hero.crushed && scene.isAt({0, 4})));
        for (int height = static_cast<int>(roof) - 1; height > -20; --height) {
            scene.move(lift, slab, {0, static_cast<float>(height)});
            scene.step(0);
        }
        scene.runFor(0.5F, 0);
        CHECK((!scene.hero.crushed && scene.isAt({0, -19})));
    });
}

TEST_CASE("a piston pushes a character up any step that it could walk up") {
    const AABB piston{{-30, -9}, {-10, 99}};
    inEveryStaging([&](Scene& scene) {
        scene.addFloor();
        scene.add(AABB{{20, 0}, {200, 7.5F}});
        scene.options.stepHeight = scene.length(8);
        scene.stand({0, 0});
        drive(scene, scene.add(piston), piston, {120, 0}, 0.5F);
        CHECK((!scene.hero.crushed && scene.hero.ground && scene.isAt({56, 7.5F})));
    });
}

TEST_CASE("a character keeps its ground as a lift sinks and leaves it on the edge of a floor") {
    inEveryStaging([](Scene& scene) {
        const Id lift = scene.add(deck);
        scene.add(AABB{{50, -99}, {150, 0}});
        scene.stand({45.3F, 0});
        for (int i = 1; i <= scene.stepsIn(1); ++i) {
            scene.move(lift, deck, {0, -10 * scene.dt() * static_cast<float>(i)});
            scene.step(0);
            REQUIRE(scene.hero.ground);
        }
    });
}

TEST_CASE("of two flush floors, the one under a character's middle carries it") {
    for (const float x : {45.0F, 55.0F}) {
        for (const bool isDeckFirst : {true, false}) {
            Scene scene(stagings[0], bodies[0]);
            const AABB quay{{50, -6}, {150, 0}};
            scene.add(isDeckFirst ? deck : quay);
            scene.add(isDeckFirst ? quay : deck);
            scene.stand({x, 0});
            drive(scene, isDeckFirst ? 0 : 1, deck, {-60, 0}, 0.5F);
            CHECK(scene.isAt({x < 50 ? x - 30 : x, 0}));
        }
    }
}

TEST_CASE("two pistons crush a character between them, and not before") {
    const AABB left{{-60, 0}, {-40, 60}}, right{{40, 0}, {60, 60}};
    inEveryStaging([&](Scene& scene) {
        scene.addFloor();
        const Id leftId = scene.add(left), rightId = scene.add(right);
        scene.stand({-20, 0});
        for (const float gone : {10.0F, 25.0F, 33.5F, 34.5F}) {
            scene.move(rightId, right, {-gone, 0});
            scene.move(leftId, left, {gone, 0});
            scene.step(0);
            CHECK(scene.hero.crushed == (gone > 34));
        }
    });
}

TEST_CASE("a moving Compound or TileGrid carries and pushes as one solid") {
    const std::vector<Shape> cabin{AABB{{-32, -16}, {0, 0}}, AABB{{0, -16}, {32, 0}}, AABB{{-48, -16}, {-32, 48}}};
    const Compound local = *makeCompound(cabin);
    for (const Shape& body : bodies) {
        World world;
        const Id id = world.add(local);
        Character hero{.position = {10, 20}};
        Transform pose;
        for (int i = 1; i <= 40; ++i) {
            const Transform next =
                Transform::fromAngle(Vec2{30, 4} * static_cast<float>(i), 0.002F * static_cast<float>(i));
            world.set(id, transformed(local, next));
            const std::array moved{MovedSolid{id, std::exchange(pose, next), next}};
            hero.velocity.y -= 15;
            moveCharacter(world, body, hero, 1.0F / 60, {.up = {0, 1}}, moved);
        }
        CHECK((hero.ground && !hero.crushed));
        CHECK(distance(transformed(hero.position, inverse(pose)), {-26, 0}) < 2.5F);
    }
}

TEST_CASE("moveAndSlide throws no mover out from under a crusher") {
    for (const Shape& body : bodies) {
        for (const float x : {0.0F, 22.0F, 31.0F, 35.0F}) {
            World world;
            world.add(AABB{{-500, -99}, {500, 0}});
            const Id crusher = world.add(AABB{});
            Shape mover = translated(body, {x, 0});
            Slide slide;
            for (int height = 30; height > 0 && !slide.stuck; --height) {
                world.set(crusher, AABB{{-32, static_cast<float>(height)}, {32, 99}});
                slide = moveAndSlide(world, mover, {0, -0.25F}, {.up = {0, 1}});
                mover = translated(mover, slide.moved);
            }
            INFO(text(body) << " from " << x << " to " << text(mover));
            CHECK(slide.stuck == (x < 32));
            CHECK(boundsOf(mover).min.x + 6 - x <= 6.01F);
        }
    }
}

TEST_CASE("a solid that the filter or accept leaves out neither carries nor pushes") {
    World world;
    const Id piston = world.add(AABB{{10, -9}, {11, 9}}, 4);
    const std::array moved{MovedSolid{piston, {{-20, 0}}, {}}};
    const auto pushedTo = [&](Filter filter, bool isThere) {
        Character hero;
        moveCharacter(world, Circle{{0, 0}, 1}, hero, 1, {.filter = filter}, moved, [&](Id) { return isThere; });
        return hero.position.x;
    };
    CHECK(std::abs(pushedTo({}, true) - 12) < 1e-3F);
    CHECK(pushedTo({}, false) == 0);
    CHECK(pushedTo({.mask = 3}, true) == 0);
    CHECK(pushedTo({.ignore = piston}, true) == 0);
}

TEST_CASE("a dt of zero, a NaN velocity and a stale id leave a character where it was, and usable") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN(), endless = std::numeric_limits<float>::infinity();
    World world;
    const Id floor = world.add(deck), gone = world.add(deck);
    world.remove(gone);
    const SlideOptions options{.up = {0, 1}, .snapDistance = 4};
    Character standing{.velocity = {0, -1}};
    moveCharacter(world, bodies[1], standing, 1, options);
    REQUIRE(standing.ground);

    for (const float dt : {0.0F, -1.0F, nan, endless}) {
        Character hero = standing;
        hero.velocity = {3, 4};
        const Character before = hero;
        const Slide slide = moveCharacter(world, bodies[1], hero, dt, options);
        CHECK((hero == before && slide.moved == Vec2{0, 0} && slide.ground == hero.ground));
    }
    for (const Vec2 velocity : {Vec2{nan, 0}, Vec2{1, -endless}, Vec2{3e38F, 0}}) {
        Character hero = standing;
        hero.velocity = velocity;
        moveCharacter(world, bodies[1], hero, 2, options);
        CHECK(hero == standing);
    }
    const std::vector<MovedSolid> bad{
        {gone, {{5, 0}}, {}}, {noId, {{5, 0}}, {}}, {floor, {{nan, 0}}, {}}, {floor, {}, {{0, 0}, {endless, 0}}}};
    Character hero = standing;
    moveCharacter(world, bodies[1], hero, 1, options, bad);
    CHECK(hero == standing);
}

TEST_CASE("moveCharacter allocates nothing") {
    World world;
    const Id ferry = world.add(deck);
    world.add(AABB{{8, 0}, {40, 4}});
    const std::array moved{MovedSolid{ferry, Transform::fromAngle({-1, -2}, 0.1F), {}}};
    for (const Shape& body : bodies) {
        Character hero{.position = {0, -1}, .velocity = {600, -15}, .ground = SlideContact{ferry, {0, -2}, {0, 1}}};
        const SlideOptions options{.up = {0, 1}, .snapDistance = 8, .stepHeight = 8};
        CHECK(allocationsIn([&] { return moveCharacter(world, body, hero, 0.02F, options, moved); }).count == 0);
        CHECK(std::abs(hero.position.y - 4) < 0.01F);
    }
}

}  // namespace flatland::test::character
