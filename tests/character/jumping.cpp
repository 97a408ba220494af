// moveCharacter in the air: cliffs, corners and one-way platforms. And clipped, with an up.
#include "../support/about.hpp"
#include "scene.hpp"

namespace flatland::test::character {

TEST_CASE("running and jumping at a cliff never climbs it" * doctest::test_suite("strict")) {
    for (const float angle : {0.82F, 1.05F, 1.5F}) {
        inEveryStaging([&](Scene& scene) {
            const Vec2 top = Vec2::fromAngle(angle) * 600;
            scene.addFloor();
            scene.add(Polygon{{{0, 0}, {top.x, 0}, top}});
            scene.options.stepHeight = scene.options.cornerCorrection = scene.length(8);
            scene.stand({-20, 0});
            scene.runFor(0.5F, 400);
            CHECK(scene.isAt({scene.feet().x, 0}));
            int jumps = 0;
            for (int i = 0; i < scene.stepsIn(2.5F); ++i) {
                jumps += scene.hero.ground ? 1 : 0;
                scene.step(400, 300);
                REQUIRE(scene.feet().y < scene.freeJump(300) + 0.3F);
            }
            CHECK(jumps >= 3);
        });
    }
}

TEST_CASE("the corner of a ledge does not throw a jump higher") {
    inEveryStaging([](Scene& scene) {
        scene.addFloor();
        scene.add(AABB{{0, 0}, {599, 40}});
        for (int start = 0; start < 16; ++start) {
            scene.stand({-70 - 4.1F * static_cast<float>(start), 0});
            CHECK(scene.jumpFor(0.6F, 600, 300) < scene.freeJump(300) + 0.2F);
        }
    });
}

TEST_CASE("a ledge that is out of a jump's reach is not caught hold of") {
    inEveryStaging([](Scene& scene) {
        scene.addFloor();
        scene.add(AABB{{0, 0}, {599, scene.freeJump(300) + 2.5F}});
        scene.options.stepHeight = scene.length(8);
        for (const float run : {30.0F, 90.0F, 300.0F}) {
            scene.stand({-6, 0});
            CHECK(scene.jumpFor(1.2F, run, 300) < scene.freeJump(300) + 0.2F);
        }
    });
}

TEST_CASE("a jump through a one-way platform is whole, wherever the steps fall" * doctest::test_suite("strict")) {
    inEveryStaging([](Scene& scene) {
        scene.addFloor();
        const Id platform = scene.add(AABB{}, Scene::oneWay);
        for (const float steps : {1.0F, 2.0F, 5.0F, 5.5F}) {
            // Where the feet are after that many steps.
            const float height = (300 - Scene::gravity * scene.dt() * (steps - 1) / 2) * steps * scene.dt();
            scene.world.set(platform, scene.placed(AABB{{-50, height - 0.5F}, {50, height}}));
            scene.stand({0, 0});
            for (int i = 0; i < scene.stepsIn(0.3F); ++i) {
                scene.step(0, i == 0 ? 300 : 0);
                REQUIRE_FALSE(scene.hero.ground);
            }
            CHECK(std::abs(scene.jumpFor(0.6F, 0, 0) - scene.freeJump(300)) < 0.2F);
            CHECK(scene.isAt({0, height}, scene.slop()));
        }
    });
    World world;
    world.add(AABB{{-5, -1}, {5, 0}}, 2);
    CHECK_FALSE(moveAndSlide(world, AABB{{0, -3}, {1, -1}}, {0, 3}, {.up = {0, 1}, .oneWayLayers = 2}).ground);
}

TEST_CASE("cornerCorrection shifts a jump by what it needs, and no more than it may") {
    inEveryStaging([](Scene& scene) {
        scene.addFloor();
        const Id ledge = scene.add(AABB{});
        scene.options.cornerCorrection = scene.length(4);
        for (const float side : {1.0F, -1.0F}) {
            for (const float overlap : {0.5F, 3.7F}) {
                scene.world.set(ledge, scene.placed(boxFromCorners({side * (6 - overlap), 40}, {side * 99, 44})));
                scene.stand({0, 0});
                CHECK(std::abs(scene.jumpFor(0.4F, 0, 300) - scene.freeJump(300)) < 0.2F);
                CHECK(std::abs(scene.feet().x + side * overlap) <= scene.slop());
            }
        }
        scene.world.set(ledge, scene.placed(AABB{{-1, 40}, {99, 44}}));
        scene.stand({0, 0});
        CHECK(std::abs(scene.jumpFor(0.4F, 0, 300) + scene.bodyHeight() - 40) <= scene.slop());
        CHECK(std::abs(scene.feet().x) <= scene.slop());
    });
}

TEST_CASE("cornerCorrection does nothing where the shift would not clear the way") {
    const AABB body{{-6, 0}, {6, 24}};
    const auto jumped = [&](std::initializer_list<Shape> shapes, float rise = 10) {
        World world;
        for (const Shape& shape : shapes) world.add(shape);
        return moveAndSlide(world, body, {0, rise}, {.up = {0, 1}, .cornerCorrection = 4}).moved;
    };
    const AABB ledge{{3, 28}, {99, 44}};
    CHECK(isAbout(jumped({ledge}), {-3, 10}));
    CHECK(isAbout(jumped({translated(ledge, {-1, 0})}), {-4, 10}));
    CHECK(isAbout(jumped({ledge, AABB{{-99, 28}, {-9, 44}}}), {-3, 10}));
    CHECK(isAbout(jumped({ledge, AABB{{-99, 28}, {-8, 44}}}), {0, 4}));
    CHECK(isAbout(jumped({ledge, AABB{{-99, 0}, {-8, 20}}}), {0, 4}));
    CHECK(isAbout(jumped({ledge, AABB{{-99, 28}, {3, 44}}}), {0, 4}));
    CHECK(isAbout(jumped({translated(ledge, {0, -48})}, -10), {0, -4}));
    INFO("under a sloping ceiling it only slides");
    CHECK(isAbout(jumped({Segment{{-34, 54}, {46, -6}}}), {-4.8F, 3.6F}, 1e-3));
}

TEST_CASE("clipped with options stops a run and a fall each by itself, and adds no rise") {
    const SlideOptions options{.up = {0, 2}};
    const auto after = [&](Vec2 velocity, std::initializer_list<Vec2> normals) {
        Slide slide;
        for (const Vec2 normal : normals) slide.contacts[static_cast<std::size_t>(slide.count++)] = {0, {0, 0}, normal};
        CHECK(clipped(velocity, slide, {}) == clipped(velocity, slide));
        return clipped(velocity, slide, options);
    };
    const Vec2 gentle{-0.6F, 0.8F}, steep{-0.8F, 0.6F}, wall{-1, 0}, roof{0, -1}, eaves{-0.6F, -0.8F};
    CHECK(after({5, -3}, {}) == Vec2{5, -3});
    CHECK(after({5, -3}, {gentle}) == Vec2{5, 0});
    CHECK(after({0, -3}, {gentle}) == Vec2{0, 0});
    CHECK(after({5, 1}, {gentle}) == Vec2{5, 1});
    CHECK(after({5, -3}, {steep}) == Vec2{0, -3});
    CHECK(after({5, 1}, {steep}) == Vec2{0, 1});
    CHECK(after({-5, -9}, {steep}) == Vec2{-5, -9});
    CHECK(after({5, -3}, {gentle, wall}) == Vec2{0, 0});
    CHECK(after({5, 3}, {wall}) == Vec2{0, 3});
    CHECK(after({5, 3}, {roof}) == Vec2{5, 0});
    CHECK(after({5, 3}, {roof, wall}) == Vec2{0, 0});
    CHECK(isAbout(after({0, 5}, {eaves}), {-2.4F, 1.8F}));
    CHECK(after({5, -1}, {{0, 1}, eaves}) == Vec2{0, 0});
    CHECK(after({0, 5}, {{0.96F, -0.28F}, {-0.96F, -0.28F}}) == Vec2{0, 0});
    CHECK(clipped({5, -3}, Slide{.ground = SlideContact{0, {0, 0}, gentle}}, options) == Vec2{5, 0});
}

}  // namespace flatland::test::character
