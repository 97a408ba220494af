// Casts that turn, with answers worked out on paper.
#include "../support/allocations.hpp"
#include "worked.hpp"

#include <limits>

namespace flatland::test {
namespace {

const Shape sword = Capsule{{0, 0}, {60, 0}, 1};
constexpr Sweep turning(float turn) { return {{}, {0, 0}, turn}; }

/// With `count` corners on a circle round the origin.
Polygon roundPolygon(int count, float radius) {
    Polygon wheel;
    for (int i = 0; i < count; ++i)
        wheel.points.push_back(Vec2::fromAngle(static_cast<float>(2 * halfTurn * i / count)) * radius);
    return wheel;
}

TEST_CASE("transformAt moves and turns at a steady rate") {
    const Sweep sweep{Transform::fromAngle({1, 2}, 0.5F), {10, -20}, -90};
    CHECK(transformAt(sweep, 0) == sweep.from);
    for (int i = 0; i <= 64; ++i) {
        const Transform place = transformAt(sweep, static_cast<float>(i) / 64);
        const double angle = 0.5 - 90.0 * i / 64;
        CHECK(isAbout(place.position, Vec2{1, 2} + Vec2{10, -20} * (static_cast<float>(i) / 64)));
        CHECK((isAbout(place.axis.x, std::cos(angle), 2e-7) && isAbout(place.axis.y, std::sin(angle), 2e-7)));
    }
}

TEST_CASE("a sword hits a ball that it starts and ends far from, at any speed") {
    // The edge is 1 from the spine, and the ball's radius is 2.
    const double angle = halfTurn / 2 - std::asin(3.0 / 50);
    for (const float turn : {2.0F, 3.0F, 6.2831853F, 50.0F, maxTurn}) {
        const auto hit = timeOfImpact(sword, turning(turn), Shape(Circle{{0, 50}, 2}));
        REQUIRE(hit);
        CHECK((precise(hit->t * turn) < angle && isAbout(hit->t * turn, angle, 3e-5)));
        const Vec2 normal = -Vec2::fromAngle(static_cast<float>(angle)).perp();
        CHECK((isAbout(hit->normal, normal, 1e-4) && hit->count == 1 && !hit->startedInside));
        CHECK(isAbout(hit->points[0], Vec2{0, 50} + normal * 2, 1e-3));
    }
    CHECK_FALSE(timeOfImpact(sword, turning(1.5F), Shape(Circle{{0, 50}, 2})));
    CHECK_FALSE(timeOfImpact(sword, turning(-4.6F), Shape(Circle{{0, 50}, 2})));
    CHECK_FALSE(timeOfImpact(sword, turning(maxTurn), Shape(Circle{{0, 63.01F}, 2})));
}

TEST_CASE("a blade with no width hits a point, and a point hits a wall with none") {
    for (const Shape& point : spellingsOf(Vec2{0, 50})) {
        const auto cut = timeOfImpact(Shape(Segment{{0, 0}, {60, 0}}), turning(3), point);
        CHECK((cut && isAbout(cut->t, halfTurn / 6) && isAbout(cut->normal, {1, 0}, 1e-4)));
        const auto stopped = timeOfImpact(point, turning(-3), Shape(Segment{{0, 0}, {60, 0}}));
        CHECK((stopped && isAbout(stopped->t, halfTurn / 6) && stopped->normal == Vec2{0, 1}));
    }
    CHECK(timeOfImpact({0, 50}, turning(-3), Segment{{0, 0}, {60, 0}}));
}

TEST_CASE("a blade does not fall flat through a thin wall of its own length") {
    const Shape line = Segment{{0, 0}, {10, 0}};
    for (const float turn : {1e-9F, -1e-7F, 1e-5F}) {
        const auto hit = timeOfImpact(line, {{{0, 5}}, {0, -10}, turn}, line);
        CHECK((hit && isAbout(hit->t, 0.5, 1e-4)));
    }
}

TEST_CASE("a line that is drawn as a Polygon, there and back, stops a blade") {
    const Shape blade = Segment{{0, -6}, {2, -2}};
    const Sweep sweep{{}, {-2, 5}, 0.937859535F};
    const auto drawn = timeOfImpact(blade, sweep, Shape(Polygon{{{3, -2}, {1, 0.5F}, {-1, 3}, {1, 0.5F}}}));
    REQUIRE(drawn);
    const Figure there = figureOf(transformed(blade, transformAt(sweep, drawn->t)));
    CHECK(isAbout(static_cast<float>(gapBetween(there, figureOf(Segment{{3, -2}, {-1, 3}}))), 5e-5, 5e-5));
}

TEST_CASE("touching is no hit while a shape spins, rolls or tips") {
    for (const Shape& floor : spellingsOf(AABB{{-500, -50}, {500, 0}})) {
        CHECK_FALSE(timeOfImpact(Shape(Circle{{0, 0}, 10}), {{{0, 10}}, {100, 0}, -maxTurn}, floor));
        CHECK_FALSE(timeOfImpact(Shape(AABB{{-3, -4}, {3, 4}}), {{{0, 5}}, {0, 0}, maxTurn}, floor));
        for (const Shape& plank : spellingsOf(AABB{{0, 0}, {40, 4}})) {
            CHECK_FALSE(timeOfImpact(plank, turning(1.5F), floor));
            const auto onEnd = timeOfImpact(plank, turning(3), floor), down = timeOfImpact(plank, turning(-1), floor);
            CHECK((onEnd && isAbout(onEnd->t, halfTurn / 6, 1e-3) && isAbout(onEnd->normal, {0, 1}, 2e-3)));
            CHECK((down && down->t == 0 && down->count == 2 && !down->startedInside));
        }
    }
}

TEST_CASE("shapes that stay in touch for the longest turn do not hit") {
    const Shape hub = Circle{{0, 0}, 10};
    CHECK_FALSE(timeOfImpact(Shape(Circle{{15, 0}, 5}), turning(maxTurn), hub));
    CHECK_FALSE(timeOfImpact(Shape(AABB{{10, -9}, {12, 9}}), turning(maxTurn), hub));
    CHECK_FALSE(
        timeOfImpact(Shape(roundPolygon(200, 10)), {{{0, 10}}, {0, 0}, maxTurn}, Shape(AABB{{-20, -5}, {20, 0}})));
    // A crate rides on a platform that turns about the same pivot.
    const Sweep both{Transform::fromAngle({70, 20}, 1), {30, 5}, maxTurn};
    CHECK_FALSE(timeOfImpact(Shape(AABB{{5, 0}, {9, 4}}), both, Shape(AABB{{-20, -2}, {20, 0}}), both));
}

TEST_CASE("a corner that lifts off hits when it comes down again") {
    // The corner starts 45 degrees to one side of straight down, and goes the long way round to as far on the other.
    const auto hit =
        timeOfImpact(Shape(Segment{{0, 0}, {10, -10}}), {{{0, 10}}, {0, 0}, 6}, Shape(AABB{{-50, -5}, {50, 0}}));
    CHECK((hit && isAbout(hit->t, halfTurn / 4, 1e-4)));
}

TEST_CASE("a turning hit at the very end counts, and flat on flat gives both ends") {
    const auto hit =
        timeOfImpact(Shape(AABB{{-4, 0}, {0, 40}}), turning(1.57079637F), Shape(AABB{{-50, -9}, {-30, -4}}));
    REQUIRE(hit);
    CHECK((isAbout(hit->t, 1) && hit->count == 2 && isAbout(hit->normal, {0, 1}, 1e-4)));
    CHECK(isAbout(hit->points[0] + hit->points[1], {-70, -8}, 1e-3));
    CHECK(isAbout(distance(hit->points[0], hit->points[1]), 10, 1e-3));
}

TEST_CASE("a turning mover that starts inside hits at once, with the way out") {
    const Shape ball = Circle{{0, 0}, 1};
    const auto inBox = timeOfImpact(ball, {{{5, 9}}, {1, 1}, 2}, Shape(AABB{{0, 0}, {10, 10}}));
    CHECK((inBox && inBox->startedInside && inBox->t == 0 && inBox->normal == Vec2{0, 1}));
    const auto inOutline = timeOfImpact(Shape(Circle{{0, 0}, 0.25F}), {{{0.75F, 3}}, {0, 1}, 2}, Shape(letterU()));
    CHECK((inOutline && inOutline->startedInside && isAbout(inOutline->normal, {-1, 0})));
    // The target's frame is a quarter turn round, so its +y is the world's -x.
    const auto inMoving =
        timeOfImpact(ball, {{{-9, 5}}, {0, 0}, 2}, Shape(AABB{{0, 0}, {10, 10}}), {{{0, 0}, {0, 1}}, {3, 3}, 1});
    CHECK((inMoving && inMoving->startedInside && isAbout(inMoving->normal, {-1, 0})));
}

TEST_CASE("a point that starts on an outline's inner corner does not sink in") {
    const auto hit = timeOfImpact(Shape(Circle{{-5, 0}, 0}), {{{5, 0}}, {0, 0}, 0.3F}, Shape(notchedBlock()));
    CHECK((hit && hit->t == 0 && !hit->startedInside && hit->normal.y > 0.7F));
    CHECK_FALSE(timeOfImpact(Shape(Circle{{-5, 0}, 0}), {{{5, 0}}, {0, 0}, -0.3F}, Shape(notchedBlock())));
}

TEST_CASE("a point that starts where an outline crosses itself does not sink in") {
    const Shape bowTie = Polygon{{{-4, -4}, {4, 4}, {4, -4}, {-4, 4}}}, point = Circle{{0, 0}, 0};
    const auto hit = timeOfImpact(point, {{}, {2, 0}, 1}, bowTie);
    CHECK((hit && hit->t == 0));
    CHECK_FALSE(timeOfImpact(point, {{}, {0, 2}, 1}, bowTie));
}

TEST_CASE("a flipper, a concave one or a Compound, hits a falling ball where both then are") {
    // Half way, the flipper is level and the ball's bottom has come down to its top.
    const Sweep flip{Transform::fromAngle({100, 50}, -0.5F), {0, 0}, 1}, fall{{{130, 63}}, {0, -20}, 0};
    const Polygon hooked{{{0, -1}, {40, -1}, {40, 1}, {2, 1}, {2, 9}, {0, 9}}};
    const Shape ball = Circle{{0, 0}, 2};
    for (const auto& hit :
         {timeOfImpact(ball, fall, Shape(AABB{{0, -1}, {40, 1}}), flip), timeOfImpact(ball, fall, Shape(hooked), flip),
          timeOfImpact(ball, fall, *makeCompound(hooked), flip)}) {
        REQUIRE(hit);
        CHECK((isAbout(hit->t, 0.5) && isAbout(hit->normal, {0, 1}, 1e-4) && isAbout(hit->points[0], {130, 51}, 1e-3)));
    }
}

TEST_CASE("a sword hits the first tile of a TileGrid on its arc") {
    TileGrid grid = *makeTileGrid({-80, -80}, {16, 16}, 10, 10);
    grid.set({6, 7}, 1);  // from (16, 32) to (32, 48)
    grid.set({3, 7}, 1);
    const auto hit = timeOfImpact(Shape(Segment{{0, 0}, {60, 0}}), turning(3), grid);
    REQUIRE(hit);
    CHECK((isAbout(hit->t, halfTurn / 12) && isAbout(hit->points[0], {32, 32})));
    CHECK(partAt(grid, hit->points[0], hit->normal) == 76);
}

TEST_CASE("a swing through a World lists each member once, in order") {
    World world;
    for (int i = 1; i <= 5; ++i) world.add(Shape(Circle{Vec2::fromAngle(3 - static_cast<float>(i) / 2) * 50, 2}));
    world.put(9, world.shape(3));
    std::vector<CastContact> contacts;
    const auto ids = [&] {
        std::vector<Id> all;
        all.reserve(contacts.size());
        for (const CastContact& contact : contacts) all.push_back(contact.id);
        return all;
    };
    world.timeOfImpactAll(sword, turning(2.2F), contacts);
    CHECK(ids() == std::vector<Id>{4, 3, 9, 2, 1});
    CHECK(isAbout(contacts[1].t, (1 - std::asin(3.0 / 50)) / 2.2, 2e-5));
    CHECK(world.timeOfImpact(sword, turning(2.2F), {.ignore = 4}) == contacts[1]);

    world.clear();
    world.add(Shape(AABB{{0, 10}, {60, 12}}));
    world.timeOfImpactAll(sword, {{}, {0, 20}, 0}, contacts);
    CHECK(ids() == std::vector<Id>{0});
}

TEST_CASE("with no turn, timeOfImpact is shapeCast" * doctest::test_suite("strict")) {
    Random random(4);
    for (std::size_t i = 0; i < 200; ++i) {
        const Shape local = randomShape(random, convexKinds[i % convexKinds.size()], {0, 0}, 1);
        const Shape target = randomShape(random, allKinds[i % allKinds.size()], {0, 0}, 1);
        Sweep sweep{{random.point(3), random.direction()}, random.point(6), 0};
#ifdef __FP_FAST_FMAF
        sweep.from.axis = {0, 1};  // any other may be fused in one way here, and in another in the library
#endif
        CHECK(timeOfImpact(local, sweep, target) == shapeCast(transformed(local, sweep.from), sweep.motion, target));
    }
}

TEST_CASE("a convex Polygon with 100,000 points in line is no harder to roll on than any other") {
    Polygon ground{{{2e5F, -500}, {0, -500}}};
    for (int i = 0; i <= 100'000; ++i) ground.points.push_back({2 * static_cast<float>(i), 20});
    CHECK_FALSE(timeOfImpact(Shape(AABB{{0, 0}, {40, 4}}), {{{5078, 20}}, {4, 0}, 0.5F}, Shape(ground)));
}

TEST_CASE("a turning cast allocates nothing") {
    const Shape wheel = roundPolygon(100, 1), outline = letterU(), disc = roundPolygon(1000, 2);
    const auto casts = [&] {
        return timeOfImpact(wheel, {{{-3, 3}}, {6, 0}, 9}, outline) &&
               timeOfImpact(wheel, {{{1, 3}}, {6, 0}, 9}, outline) &&
               timeOfImpact(disc, {{{-9, 0}}, {9, 0}, 9}, disc, turning(-3));
    };
    CHECK(casts());
    CHECK(allocationsIn(casts).count == 0);
}

TEST_CASE("a sweep that cannot be used trips the assertion, and any bits at all come to an end" *
          doctest::test_suite("strict")) {
    const Shape ball = Circle{{0, 50}, 2};
    CHECK(asserts("maxTurn", [&] { return timeOfImpact(sword, turning(180), ball); }));
    CHECK(asserts("maxTurn", [&] { return timeOfImpact(sword, {}, ball, turning(-FLT_MAX)); }));
    CHECK(asserts("maxTurn", [&] { return World().timeOfImpact(sword, turning(180)); }));
    CHECK(asserts("fromAngle", [&] { return timeOfImpact(sword, {{{0, 0}, {2, 0}}, {0, 0}, 1}, ball); }));
    CHECK(asserts("concave", [&] { return timeOfImpact(Shape(letterU()), turning(1), ball); }));
    CHECK(assertionFrom([&] {
              return timeOfImpact(sword, turning(std::numeric_limits<float>::quiet_NaN()), ball);
          }).empty());
    CHECK_FALSE(timeOfImpact(Shape(Polygon{}), turning(1), ball));
    CHECK_FALSE(timeOfImpact(sword, turning(1), Shape(Polygon{})));
    CHECK_FALSE(timeOfImpact(sword, turning(1), Compound{}));

    Random random(6);
    const auto number = [&] { return random.oneIn(5) ? random.wildFloat() : random.uniform(-3, 3); };
    const auto wildSweep = [&] {
        return Sweep{{{number(), number()}, {random.oneIn(9) ? number() : 1, 0}}, {number(), number()}, number()};
    };
    for (std::size_t i = 0; i < 300; ++i) {
        const Shape a = wildShape(random, allKinds[i % allKinds.size()], 9),
                    b = wildShape(random, allKinds[i / 9 % allKinds.size()], 9);
        const Sweep first = wildSweep(), second = i % 2 == 0 ? Sweep{} : wildSweep();
        assertionFrom([&] { return timeOfImpact(a, first, b, second); });
    }
}

}  // namespace
}  // namespace flatland::test
