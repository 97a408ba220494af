// A Compound or a TileGrid as a member of a World.
#include "../support/about.hpp"
#include "../support/allocations.hpp"
#include "../support/assertion.hpp"
#include "mirror.hpp"

#include <doctest/doctest.h>

namespace flatland::test {
namespace {

/// One row of full tiles of 16, with its top at y = 0.
TileGrid floorFrom(float left, int tiles) {
    TileGrid grid = *makeTileGrid({left, -16}, {16, 16}, tiles, 1);
    for (int column = 0; column < tiles; ++column) grid.set({column, 0}, 1);
    return grid;
}

Compound groundOf(int points) {
    Polyline line;
    for (int i = 0; i < points; ++i) line.points.push_back({static_cast<float>(i), static_cast<float>(i % 2)});
    return *makeCompound(line);
}

TEST_CASE("a level is one member, which any other kind may replace") {
    World world;
    const Id ball = world.add(Circle{{0, 9}, 1}), grid = world.add(floorFrom(0, 4), 2), ground = world.add(groundOf(9));
    CHECK((world.size() == 3 && world.layers(grid) == 2));
    CHECK((world.grid(grid) != nullptr && world.grid(ball) == nullptr && world.grid(ground) == nullptr));
    CHECK((world.compound(ground)->size() == 8 && world.compound(grid) == nullptr && world.compound(ball) == nullptr));
    CHECK(pairsIn(world) == IdPairs{{grid, ground}});
    Shape read = Circle{};
    CHECK(asserts("compound() or grid()", [&] { read = world.shape(grid); }));
    CHECK(read == Shape(Polygon{}));
    CHECK(asserts("not a TileGrid", [&] { world.setTile(ground, {0, 0}, 1); }));
    CHECK(asserts("no shape with this id", [&] { world.setTile(7, {0, 0}, 1); }));

    world.set(ground, *world.compound(ground), {{0, 8}});
    CHECK(pairsIn(world) == IdPairs{{ball, ground}});
    world.set(ball, *world.grid(grid));
    world.set(grid, AABB{{0, 100}, {1, 101}});
    CHECK((world.grid(grid) == nullptr && world.layers(grid) == 2));
    CHECK(world.raycast({{20, 50}, {0, -1}}).value().id == ball);
    world.remove(ball);
    CHECK_FALSE(world.raycast({{20, 50}, {0, -1}}));
}

TEST_CASE("a box within a level's bounds overlaps it only if it meets a part") {
    World world;
    const Id id = world.add(floorFrom(0, 3));
    const AABB shaft{{20, -99}, {28, 99}};
    CHECK(idsOverlapping(world, shaft).size() == 1);
    world.setTile(id, {1, 0}, 0);
    CHECK(idsOverlapping(world, shaft).empty());
    CHECK(idsOverlapping(world, Ray{{24, 99}, {0, -1}}).empty());
    CHECK(asserts("a callback changed", [&] {
        world.forEachOverlap(Vec2{8, -8}, [&](Id /*id*/) { world.setTile(id, {0, 0}, 0); });
    }));
}

TEST_CASE("a copy of a World has its own tiles, and shares a Compound's parts") {
    World world;
    const Id grid = world.add(floorFrom(0, 3));
    const World saved = world;
    world.setTile(grid, {1, 0}, 0);
    CHECK((saved.raycast({{24, 9}, {0, -1}}) && !world.raycast({{24, 9}, {0, -1}})));

    const auto bytesToCopy = [](int points) {
        World one;
        const Compound ground = groundOf(points);
        one.add(ground);
        CHECK(allocationsIn([&] { one.set(0, ground, Transform::fromAngle({1, 2}, 3)); }).count == 0);
        return allocationsIn([&] { return World(one); }).bytes;
    };
    CHECK(bytesToCopy(10'000) == bytesToCopy(10));
}

TEST_CASE("there is no seam between two grids, a Compound and a loose shape" * doctest::test_suite("strict")) {
    World world;
    world.add(floorFrom(0, 2));
    world.add(floorFrom(32, 2));
    world.add(AABB{{64, -16}, {80, 0}});
    world.add(translated(*makeCompound(Polygon{{{0, 0}, {0, -16}, {8, -8}, {32, -16}, {32, 0}}}), {80, 0}));
    world.add(floorFrom(112, 2));

    std::vector<Collision> contacts;
    AABB walker{{0, 0}, {8, 8}};
    for (int x = 8; x < 136; ++x) {
        const Vec2 at{static_cast<float>(x), 0};
        for (const Shape& sunk :
             {Shape(Circle{at + Vec2{0.25F, 3}, 4}), Shape(boxFromCenter(at + Vec2{0.25F, 3}, {4, 4}))}) {
            world.collideAll(sunk, contacts, 0.5F);
            REQUIRE(!contacts.empty());
            for (const Collision& contact : contacts) REQUIRE(contact.manifold.normal == Vec2{0, -1});
            REQUIRE(world.pushOut(sunk) == Vec2{0, 1});
        }
        REQUIRE(world.raycast(rayToward(at + Vec2{-8, 8}, at)).value().normal == Vec2{0, 1});
        walker = translated(walker, moveAndSlide(world, walker, {1, -3}, {.up = {0, 1}}).moved);
    }
    CHECK(isAbout(walker.min, {128, 0}, 1e-3));
}

TEST_CASE("a one-way grid holds a character whose head is in another of its tiles") {
    TileGrid ledges = *makeTileGrid({0, -16}, {16, 16}, 1, 3);
    ledges.define(2, AABB{{0, 0.75F}, {1, 1}});
    for (const int row : {0, 2}) ledges.set({0, row}, 2);
    World world;
    world.add(ledges, 2);
    const SlideOptions options{.up = {0, 1}, .oneWayLayers = 2};
    const AABB tall{{4, 0}, {12, 30}};
    const Slide standing = moveAndSlide(world, tall, {0, -5}, options);
    CHECK((standing.ground && standing.moved == Vec2{0, 0}));
    CHECK(moveAndSlide(world, tall, {0, 40}, options).moved == Vec2{0, 40});
    CHECK(isAbout(moveAndSlide(world, translated(tall, {0, 40}), {0, -40}, options).moved.y, -8, 1e-3));
}

}  // namespace
}  // namespace flatland::test
