// moveCharacter on the ground: slopes, stairs, edges and wedges.
#include "scene.hpp"

namespace flatland::test::character {
namespace {

enum class Build { boxes, outline, lines, compound };

/// Stairs that rise to the right, with a tread from x = 0 at height 0. Each riser leans back by `lean`.
void addStairs(Scene& scene, Build build, Vec2 step, int each, float lean = 0) {
    std::vector<Shape> columns;
    Polygon outline;
    const float bottom = -step.y * static_cast<float>(each) - 20;
    for (int i = -each; i < each; ++i) {
        const Vec2 nose = step * static_cast<float>(i), back = nose + Vec2{step.x - lean, 0};
        const Vec2 foot = nose - Vec2{lean, step.y};
        if (lean == 0) columns.emplace_back(AABB{{nose.x, bottom}, back});
        else columns.emplace_back(Polygon{{foot, {foot.x, bottom}, {back.x, bottom}, back, nose}});
        outline.points.insert(outline.points.end(), {nose, back});
    }
    if (build == Build::lines)
        for (std::size_t i = 1; i < outline.points.size(); ++i)
            scene.add(Segment{outline.points[i - 1], outline.points[i]});
    outline.points.insert(outline.points.end(), {{outline.points.back().x, bottom}, {outline.points[0].x, bottom}});
    if (build == Build::outline) scene.add(outline);
    if (build == Build::boxes)
        for (const Shape& column : columns) scene.add(column);
    if (build == Build::compound) {
        for (Shape& column : columns) column = scene.placed(column);
        scene.world.add(*makeCompound(columns));
    }
}

/// Runs a distance and back, with ground on every step.
void runThereAndBack(Scene& scene, float run, float pixels, float leastShare) {
    for (const float speed : {run, -run}) {
        const float start = scene.feet().x;
        const int steps = scene.stepsIn(pixels / run);
        for (int i = 0; i < steps; ++i) {
            scene.step(speed);
            INFO("at " << speed << " a second, on " << text(scene.feet()));
            REQUIRE(scene.hero.ground);
            REQUIRE(std::abs(scene.velocity().y) < 0.01F);
        }
        const float share = (scene.feet().x - start) / (speed * scene.dt() * static_cast<float>(steps));
        CHECK_MESSAGE((leastShare < share && share < 1.02F), "it covered " << share << " at " << speed);
    }
}

}  // namespace

TEST_CASE("a character has ground all the way up and down stairs, at any speed" * doctest::test_suite("strict")) {
    for (const Build build : {Build::boxes, Build::outline, Build::lines, Build::compound}) {
        for (const Vec2 step : {Vec2{16, 8}, Vec2{5, 4}, Vec2{16, 0.01F}}) {
            inEveryStaging([&](Scene& scene) {
                INFO("build " << static_cast<int>(build) << ", steps of " << text(step));
                addStairs(scene, build, step, 48);
                scene.options.stepHeight = scene.length(8);
                scene.stand({-100, 0});
                runThereAndBack(scene, 25, 20, 0.7F);
                runThereAndBack(scene, 200, 80, 0.7F);
                runThereAndBack(scene, 2400, 240, 0.7F);
            });
        }
    }
}

TEST_CASE("risers that lean back are stairs too") {
    for (const float lean : {0.5F, 5.0F}) {
        inEveryStaging([&](Scene& scene) {
            addStairs(scene, Build::boxes, {20, 8}, 8, lean);
            scene.options.stepHeight = scene.length(8.5F);
            scene.stand({-50, 0});
            runThereAndBack(scene, 25, 30, 0.7F);
            runThereAndBack(scene, 150, 100, 0.7F);
        });
    }
}

TEST_CASE("a step is refused if it is too high, has no room over it, or has no ground on top") {
    inEveryStaging([](Scene& scene) {
        const float roof = scene.bodyHeight() + 6.5F;
        const std::vector<std::vector<Shape>> obstacles{
            {AABB{{0, 0}, {99, 8.5F}}},
            {AABB{{0, 0}, {99, 7}}, AABB{{-99, roof}, {99, 99}}},
            {Polygon{{{0, 0}, {30, 0}, {30, 67}, {0, 7}}}},
        };
        scene.options.stepHeight = scene.length(8);
        for (const std::vector<Shape>& shapes : obstacles) {
            scene.world.clear();
            scene.addFloor();
            for (const Shape& shape : shapes) scene.add(shape);
            scene.stand({-20, 0});
            scene.runFor(0.5F, 90);
            CHECK(scene.isAt({-6, 0}));
            CHECK((scene.hero.wall && scene.hero.wall->id == 1 && std::abs(scene.velocity().x) < 0.01F));
        }
    });
}

TEST_CASE("a step is taken into a tunnel that just fits, and only from the ground") {
    inEveryStaging([](Scene& scene) {
        scene.addFloor();
        scene.add(AABB{{0, 0}, {99, 7}});
        scene.add(AABB{{-99, scene.bodyHeight() + 7 + scene.slop()}, {99, 99}});
        scene.options.stepHeight = scene.length(8);
        scene.stand({-20, 0});
        scene.runFor(0.5F, 90);
        CHECK(scene.feet().x > 22);
        CHECK(scene.isAt({scene.feet().x, 7}));

        scene.put({-6, 0.5F});
        scene.stepAt({90, 0});
        CHECK(scene.isAt({-6, 0.5F}));
    });
}

TEST_CASE("a round character on an edge stands on the tread, stays there, and can walk back") {
    inEveryStaging([](Scene& scene) {
        const Id ledge = scene.add(AABB{{-99, -99}, {0, 0}});
        for (const float over : {2.0F, 5.0F}) {
            scene.stand({-2, 0});
            while (scene.feet().x < over - 0.25F) scene.step(15);
            const Vec2 there = scene.feet(), position = scene.hero.position;
            const float sunk = scene.isBox() ? 0 : 6 - std::sqrt(36 - there.x * there.x);
            CHECK(scene.isAt({there.x, -sunk}, 2 * scene.slop()));
            scene.runFor(0.5F, 0);
            CHECK(scene.hero.position == position);
            REQUIRE((scene.hero.ground && scene.hero.ground->id == ledge && !scene.hero.wall));
            CHECK(distance(scene.hero.ground->normal, scene.direction({0, 1})) < 1e-3F);
            scene.runFor(0.5F, -30);
            CHECK(scene.feet().x < -6);
        }
        scene.runFor(1, 60);
        CHECK((!scene.hero.ground && scene.feet().y < -20));
    });
}

TEST_CASE("a box steps into a doorway of exactly its own height") {
    for (const float step : {4.0F, 8.0F}) {
        Scene scene(stagings[0], bodies[0]);
        scene.addFloor();
        scene.add(AABB{{0, 0}, {99, step}});
        scene.add(AABB{{0, step + 24}, {99, 99}});
        scene.options.stepHeight = 8;
        scene.stand({-20, 0});
        scene.runFor(0.5F, 90);
        CHECK(scene.isAt({25, step}));
    }
}

TEST_CASE("a walker steps onto a one-way platform where it would otherwise fall, and only there") {
    for (const float height : {0.01F, 7.5F, 9.0F}) {
        inEveryStaging([&](Scene& scene) {
            scene.add(AABB{{-99, -50}, {0, 0}});
            scene.add(AABB{{-40, height - 2}, {99, height}}, Scene::oneWay);
            scene.options.stepHeight = scene.length(8);
            scene.stand({-60, 0});
            scene.runFor(0.5F, 90);
            CHECK(scene.isAt({-15, 0}, 0.5F));
            scene.runFor(0.5F, 90);
            CHECK((height < 8 ? scene.isAt({30, height}, 1) : scene.feet().y < -9));
        });
    }
}

TEST_CASE("a round character that jumps straight up from an edge lands on it again") {
    inEveryStaging([](Scene& scene) {
        scene.add(AABB{{-99, -99}, {0, 0}});
        scene.stand({-2, 0});
        while (scene.feet().x < 4.9F) scene.step(15);
        const Vec2 there = scene.feet();
        CHECK(scene.jumpFor(1, 0, 200) > 15);
        CHECK((scene.hero.ground && scene.isAt(there, 0.3F)));
    });
}

TEST_CASE("a ball that is as wide as a slot goes in, whichever way it pushes" * doctest::test_suite("strict")) {
    World world;
    world.add(AABB{{-99, -99}, {0, 0}});
    world.add(AABB{{16, -99}, {99, 0}});
    for (const Vec2 up : {Vec2{0, 1}, Vec2{0, 0}}) {
        for (int start = 0; start < 60; ++start) {
            Character ball{.position = {-9 - 0.37F * static_cast<float>(start), 8}};
            for (int i = 0; i < 150; ++i) {
                ball.velocity = {40, up.y > 0 ? ball.velocity.y - 15 : -60};
                moveCharacter(world, Circle{{0, 0}, 8}, ball, 1.0F / 60, {.up = up});
            }
            CHECK_MESSAGE(ball.position.y < -16, "start " << start << ", up " << up.y);
        }
    }
}

TEST_CASE("a character that runs downhill into a cliff keeps its ground" * doctest::test_suite("strict")) {
    inEveryStaging([](Scene& scene) {
        scene.add(Segment{{-173.2F, 100}, {0, 0}});
        scene.add(Segment{{0, 0}, {100, 173.2F}});
        for (const float stepHeight : {0.0F, 8.0F}) {
            for (const float start : {-60.0F, -61.3F, -62.9F}) {
                scene.options.stepHeight = scene.length(stepHeight);
                scene.stand({start, 45});
                for (int i = 0; i < scene.stepsIn(0.5F); ++i) {
                    scene.step(240);
                    REQUIRE((scene.hero.ground && scene.hero.ground->id == 0));
                }
                CHECK((scene.hero.wall && scene.hero.wall->id == 1));
            }
        }
    });
}

TEST_CASE("constantSpeed makes the run a distance along the slope, downhill as well") {
    inEveryStaging([](Scene& scene) {
        scene.add(Polygon{{{-400, -300}, {400, -300}, {400, 300}}});
        scene.options.snapDistance = 0;
        const auto covered = [&](float run) {
            scene.stand({0, 10});
            const Vec2 start = scene.feet();
            scene.runFor(0.5F, run);
            CHECK(scene.hero.ground);
            return distance(scene.feet(), start);
        };
        CHECK(std::abs(covered(200) - 100) < 0.5F);
        CHECK(std::abs(covered(-200) - 125) < 0.5F);
        scene.options.constantSpeed = true;
        CHECK(std::abs(covered(200) - 100) < 0.5F);
        CHECK(std::abs(covered(-200) - 100) < 0.5F);
    });
}

TEST_CASE("a character that is given only gravity does not creep on a slope") {
    inEveryStaging([](Scene& scene) {
        scene.add(Polygon{{{-400, -300}, {400, -300}, {400, 300}}});
        scene.stand({0, 200});
        const Vec2 start = scene.hero.position;
        const Shape body = translated(scene.heroShape(), -start);
        for (int i = 0; i < 100; ++i) {
            scene.hero.velocity += scene.direction({0, -scene.length(Scene::gravity * scene.dt())});
            moveCharacter(scene.world, body, scene.hero, scene.dt(), scene.options);
        }
        CHECK(distance(scene.hero.position, start) <= scene.length(scene.slop()));
        CHECK(scene.hero.velocity == Vec2{0, 0});
    });
}

TEST_CASE("a character that is wedged between steep faces has ground, and can jump out") {
    for (const float spread : {3.0F, 20.0F, 60.0F}) {
        inEveryStaging([&](Scene& scene) {
            scene.add(Segment{{0, -100}, {-4 * spread, 300}});
            scene.add(Polygon{{{0, -100}, {999, -100}, {4 * spread, 300}}});
            scene.stand({1, 290});
            CHECK(distance(scene.hero.ground->normal, scene.direction({0, 1})) < 1e-6F);
            const Vec2 rest = scene.feet();
            for (const float run : {0.0F, 100.0F, -100.0F}) {
                scene.runFor(0.2F, run);
                // The sharper the wedge, the further down it is from touching one face to touching both.
                CHECK((scene.hero.ground && scene.isAt(rest, scene.slop() * 10 / spread)));
            }
            CHECK(std::abs(scene.jumpFor(0.5F, 0, 300) - rest.y - scene.freeJump(300)) < 0.2F);
        });
    }
}

TEST_CASE("a wall and a ceiling are reported without a push, and seams and one-way platforms are not") {
    inEveryStaging([](Scene& scene) {
        for (int i = -3; i < 3; ++i) scene.add(translated(AABB{{0, -16}, {16, 0}}, {16 * static_cast<float>(i), 0}));
        scene.add(AABB{{-40, 3}, {40, 5}}, Scene::oneWay);
        for (const float x : {-6.0F, 0.0F, 6.0F}) {
            scene.stand({x, 0});
            CHECK_FALSE((scene.hero.wall || scene.hero.ceiling));
        }
        const Id wall = scene.add(AABB{{12, 0}, {30, 99}}), roof = scene.add(AABB{{-99, scene.bodyHeight()}, {12, 99}});
        scene.step(0);
        REQUIRE((scene.hero.wall && scene.hero.ceiling && !scene.hero.crushed));
        CHECK((scene.hero.wall->id == wall && distance(scene.hero.wall->normal, scene.direction({-1, 0})) < 1e-3F));
        CHECK(
            (scene.hero.ceiling->id == roof && distance(scene.hero.ceiling->normal, scene.direction({0, -1})) < 1e-3F));
        scene.runFor(0.1F, -20);
        CHECK((!scene.hero.wall && scene.hero.ceiling));

        INFO("a jump with no room leaves it on the ground");
        scene.step(0, 300);
        CHECK((scene.hero.ground && std::abs(scene.velocity().y) < 0.01F));
    });
}

TEST_CASE("from above, all that a character touches is a wall") {
    World world;
    const Id left = world.add(AABB{{-9, -9}, {-1, 9}}), right = world.add(AABB{{1, -9}, {9, 9}});
    Character hero{.velocity = {3, -4}};
    moveCharacter(world, Circle{{0, 0}, 1}, hero, 0.5F, {.snapDistance = 9, .stepHeight = 99});
    CHECK((hero.position == Vec2{0, -2} && hero.velocity == Vec2{0, -4} && !hero.ground && !hero.ceiling));
    CHECK((hero.wall && hero.wall->id == right));
    hero.velocity = {-3, 0};
    moveCharacter(world, Circle{{0, 0}, 1}, hero, 0.5F);
    CHECK((hero.wall && hero.wall->id == left));
}

TEST_CASE("moveAndSlide itself snaps a round mover down stairs, and takes steps") {
    for (const Shape& body : bodies) {
        Scene scene(stagings[0], body);
        addStairs(scene, Build::boxes, {16, 8}, 20);
        Shape mover = translated(body, {8, 0});
        for (const float run : {-1.5F, 1.5F}) {
            const SlideOptions options{.up = {0, 1}, .snapDistance = 12, .stepHeight = run > 0 ? 8.0F : 0};
            for (int frame = 0; frame < 128; ++frame) {
                const Slide slide = moveAndSlide(scene.world, mover, {run, -0.25F}, options);
                REQUIRE((slide.ground && slide.moved.x / run > 0.7F));
                mover = translated(mover, slide.moved);
            }
        }
        CHECK(std::abs(boundsOf(mover).min.y) < 8.01F);
    }
}

}  // namespace flatland::test::character
