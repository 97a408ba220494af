// Movers of every kind on random ground that they should be able to walk from end to end.
#include "../support/random.hpp"
#include "scene.hpp"

namespace flatland::test::character {
namespace {

/// A line from left to right, of slopes up to 35 degrees and of steps up to 8 high between level treads.
std::vector<Vec2> rollingGround(Random& random, float length) {
    std::vector<Vec2> points{{-60, 0}, {20, 0}};
    while (points.back().x < length) {
        const float run = random.uniform(3, 40);
        if (random.oneIn(2)) {
            points.push_back(points.back() + Vec2{run, run * random.uniform(-0.7F, 0.7F)});
            continue;
        }
        points.push_back(points.back() + Vec2{17, 0});
        points.push_back(points.back() + Vec2{random.oneIn(2) ? 0 : random.uniform(0, 3), random.uniform(-8, 8)});
        points.push_back(points.back() + Vec2{17, 0});
    }
    points.push_back(points.back() + Vec2{200, 0});
    return points;
}

void addGround(Scene& scene, std::vector<Vec2> points, std::size_t build) {
    constexpr float bottom = -300;
    for (std::size_t i = 1; i < points.size() && build < 2; ++i) {
        const Vec2 a = points[i - 1], b = points[i];
        if (build == 0) scene.add(Segment{a, b});
        else if (a.x < b.x) scene.add(Polygon{{a, {a.x, bottom}, {b.x, bottom}, b}});
    }
    points.insert(points.end(), {{points.back().x, bottom}, {points.front().x, bottom}});
    if (build == 2) scene.add(Polygon{points});
}

void walkFromEndToEnd(Scene& scene, Random& random) {
    constexpr float length = 300;
    const std::size_t build = random.below(3);
    addGround(scene, rollingGround(random, length), build);
    scene.options.stepHeight = scene.length(8.2F);
    scene.options.constantSpeed = random.oneIn(2);
    scene.stand({0, 1});
    for (const float way : {1.0F, -1.0F}) {
        const float run = way * (random.oneIn(4) ? random.uniform(500, 1500) : random.uniform(60, 300));
        while (way > 0 ? scene.feet().x < length : scene.feet().x > 0) {
            const Vec2 from = scene.feet();
            scene.step(run);
            INFO("build " << build << " at " << run << " from " << text(from) << " to " << text(scene.feet()));
            REQUIRE(scene.hero.ground);
            REQUIRE((scene.feet().x - from.x) / (run * scene.dt()) > 0.3F);
            REQUIRE(std::abs(scene.feet().x - from.x) < std::abs(run) * scene.dt() + 2 * scene.slop());
        }
    }
}

}  // namespace

TEST_CASE("any convex mover walks over slopes and steps with ground all the way" * doctest::test_suite("strict")) {
    Random random(1);
    inEveryStaging([&](Scene& scene) { walkFromEndToEnd(scene, random); }, everyKindOfBody());
}

TEST_CASE("no mover climbs a cliff by its seams and corners") {
    Random random(2);
    const auto runAtCliff = [&](Scene& scene) {
        std::vector<Vec2> points{{-60, 0}, {0, 0}};
        while (points.back().y < 120)
            points.push_back(points.back() + Vec2::fromAngle(random.uniform(0.85F, 1.57F)) * random.uniform(2, 20));
        addGround(scene, points, random.below(3));
        scene.options.stepHeight = scene.options.cornerCorrection = scene.length(8);
        scene.stand({-30, 1});
        for (int i = 0; i < scene.stepsIn(1.8F); ++i) {
            scene.step(200, i > scene.stepsIn(0.3F) ? 300 : 0);
            REQUIRE(scene.feet().y < scene.freeJump(300) + 0.3F);
        }
    };
    inEveryStaging(runAtCliff, everyKindOfBody());
}

TEST_CASE("a character walks the same on a TileGrid as on its tiles in a World") {
    TileGrid grid = *makeTileGrid({0, 0}, {16, 16}, 40, 4);
    grid.define(2, Polygon{{{0, 0}, {1, 0}, {1, 1}}});
    grid.define(3, AABB{{0, 0}, {1, 0.5F}});
    World loose;
    for (int column = 0; column < 40; ++column) {
        const std::array<std::uint8_t, 8> pattern{0, 0, 2, 1, 1, 3, 0, 3};
        grid.set({column, 0}, 1);
        grid.set({column, 1}, pattern[static_cast<std::size_t>(column) % pattern.size()]);
        for (const int row : {0, 1})
            if (grid.at({column, row}) != 0) loose.add(grid.shapeAt({column, row}));
    }
    const SlideOptions options{.up = {0, 1}, .snapDistance = 10, .stepHeight = 8};
    for (const Shape& body : bodies) {
        Character onGrid{.position = {8, 16}}, onLoose = onGrid;
        for (int i = 0; i < 300; ++i) {
            onGrid.velocity = onLoose.velocity = {i < 200 ? 171.0F : -171.0F, -15};
            moveCharacter(grid, body, onGrid, 1.0F / 60, options);
            moveCharacter(loose, body, onLoose, 1.0F / 60, options);
            REQUIRE((onGrid.ground && distance(onGrid.position, onLoose.position) < 0.05F));
            REQUIRE(distance(grid.boundsOf(grid.cellOf(onGrid.ground->id)), onGrid.ground->point) < 0.01F);
        }
        CHECK(onGrid.position.x > 240);
    }
}

}  // namespace flatland::test::character
