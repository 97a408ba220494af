// What levels promise besides their answers: emptiness, no allocation, no harm from bad floats, and threads.
#include "../support/allocations.hpp"
#include "../support/assertion.hpp"
#include "ask_all.hpp"
#include "stage.hpp"

#include <doctest/doctest.h>

#include <limits>
#include <thread>

namespace flatland::test {
namespace {

constexpr float noEnd = std::numeric_limits<float>::infinity();

template <class L>
void checkTouchesNothing(const L& level) {
    const Circle ball{{0, 0}, 100};
    const Compound other = *makeCompound(std::array{ball});
    CHECK_FALSE((overlaps(ball, level) || overlaps(level, other) || overlaps(other, level) || overlaps(level, level)));
    CHECK_FALSE((contains(level, ball) || contains(ball, level) || contains(level, {0, 0})));
    CHECK((distance(level, ball) == noEnd && distance(level, other) == noEnd && distance(other, level) == noEnd));
    CHECK(closestPoint(level, {1, 2}) == Vec2{1, 2});
    CHECK_FALSE((raycast({{0.5F, 0.5F}, {1, 0}}, level) || shapeCast(ball, {1, 0}, level)));
    CHECK(pushOut(ball, level) == Vec2{0, 0});
    CHECK(moveAndSlide(level, ball, {1, 0}).moved == Vec2{1, 0});
    CHECK(partAt(level, {0, 0}, {0, 1}) == noId);
    std::vector<Collision> contacts(1);
    collideAll(level, other, contacts, 5);
    CHECK(contacts.empty());

    World world;
    world.add(level);
    world.add(ball);
    int found = 0;
    world.forEachPair([&](Id /*a*/, Id /*b*/) { ++found; });
    world.forEachOverlap(AABB{{-9, -9}, {9, 9}}, [&](Id id) { found += int{id == 0}; });
    CHECK(found == 0);
}

TEST_CASE("an empty level touches nothing" * doctest::test_suite("strict")) {
    for (const Compound& none :
         {Compound{}, *makeCompound(Polygon{}), *makeCompound(Polyline{}), *makeCompound(Region{}),
          *makeCompound(std::vector<Polygon>(2)), translated(Compound{}, {1, 1})}) {
        checkTouchesNothing(none);
        CHECK(merged(boundsOf(none), boundsOf(Vec2{1, 2})) == boundsOf(Vec2{1, 2}));
        CHECK(massOf(none) == Mass{0, {0, 0}, 0});
    }
    TileGrid movedFrom = *makeTileGrid({0, 0}, {1, 1}, 4, 4);
    const TileGrid blank = std::move(movedFrom);
    // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    for (const TileGrid& none : {TileGrid{}, *makeTileGrid({0, 0}, {1, 1}, 0, 9), blank, movedFrom})
        checkTouchesNothing(none);
}

GridStage gridOfAllTiles(Random& random, Vec2 origin, Vec2 cellSize) {
    GridStage stage(origin, cellSize, 5, 4);
    for (int i = 0; i < 20; ++i) stage.editAtRandom(random, 9);
    return stage;
}

Region starWithHole(Random& random) {
    return {starPolygon(random, 12, {0, 0}, 2, 4), {starPolygon(random, 5, {0, 0}, 0.5F, 1)}};
}

Compound bodyWithHole(Random& random) {
    return transformed(*makeCompound(starWithHole(random)), Transform::fromAngle({1, 0}, 0.3F));
}

// Not strict: under -ffast-math too, two edges that only share a corner must not be taken to cross.
TEST_CASE("a Region whose hole is well inside it is never refused") {
    Random random(4);
    for (int round = 0; round < 300; ++round) REQUIRE(makeCompound(starWithHole(random)));
}

TEST_CASE("no query on a level allocates") {
    Random random(1);
    GridStage stage = gridOfAllTiles(random, {-3, -2}, {1.5F, 1.5F});
    const Compound body = bodyWithHole(random);
    AskAll ask(stage.grid(), body);
    for (const Kind kind : convexKinds) {
        const Shape shape = randomShape(random, kind, {0, 0}, 2);
        CHECK(allocationsIn([&] { ask.about(shape, {{-9, 1}, {1, 0}}, {3, 1}, 0.5F); }).count == 0);
    }
    CHECK(allocationsIn([&] { stage.grid().set({1, 1}, 5); }).count == 0);
}

TEST_CASE("any float bits at all do a level no harm" * doctest::test_suite("strict")) {
    Random random(2);
    const auto number = [&] { return random.oneIn(4) ? random.wildFloat() : random.gridPoint(3).x; };
    const auto point = [&] { return Vec2{number(), number()}; };
    int asked = 0;
    for (int round = 0; round < 150; ++round) {
        assertionFrom([&] {
            const Vec2 origin = point(), cellSize = random.oneIn(2) ? Vec2{1, 1} : point();
            if (!makeTileGrid(origin, cellSize, 5, 4)) return;
            GridStage stage = gridOfAllTiles(random, origin, cellSize);
            stage.grid().define(3, wildShape(random, allKinds[random.below(allKinds.size())]));
            const Compound body = bodyWithHole(random);
            AskAll ask(stage.grid(), random.oneIn(2) ? body : transformed(body, Transform{point(), point()}));
            const Shape shape = wildShape(random, allKinds[random.below(allKinds.size())], 5);
            const Ray ray{point(), point()};
            const Vec2 motion = point();
            ask.about(shape, ray, motion, number());
            ++asked;
        });
    }
    CHECK(asked > 50);
}

TEST_CASE("an endless or NaN ray ends on a very long grid" * doctest::test_suite("strict")) {
    TileGrid grid = *makeTileGrid({0, 0}, {1, 1}, 1 << 22, 1);
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (int i = 0; i < 1000; ++i) REQUIRE_FALSE(raycast({{0.5F, 0.5F}, {1, 0}}, grid));
    grid.set({(1 << 22) - 1, 0}, 1);
    CHECK(raycast({{0, 0.5F}, {1, 0}}, grid).value().t == (1 << 22) - 1);
    for (const Ray& ray : {Ray{{nan, 0.5F}, {1, 0}}, Ray{{0.5F, 0.5F}, {nan, nan}}}) CHECK_FALSE(raycast(ray, grid));
}

TEST_CASE("many threads may query and copy levels at once" * doctest::test_suite("threads")) {
    Random random(3);
    GridStage stage = gridOfAllTiles(random, {-3, -2}, {1.5F, 1.5F});
    const Compound body = bodyWithHole(random);
    const auto ask = [&] {
        AskAll own(stage.grid(), body);
        for (int i = -4; i <= 4; ++i) own.about(Circle{{static_cast<float>(i), 1}, 1}, {{-9, 1}, {1, 0}}, {3, 1}, 0);
        return own.sum() + distance(stage.grid(), translated(body, {20, 0}));
    };
    std::array<float, 3> found{};
    std::array threads{std::thread([&] { found[0] = ask(); }), std::thread([&] { found[1] = ask(); }),
                       std::thread([&] { found[2] = ask(); })};
    for (std::thread& thread : threads) thread.join();
    for (const float sum : found) CHECK(sum == ask());
}

}  // namespace
}  // namespace flatland::test
