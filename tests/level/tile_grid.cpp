// TileGrid, with answers from paper.
#include "../support/about.hpp"
#include "../support/allocations.hpp"
#include "../support/assertion.hpp"
#include "stage.hpp"

#include <doctest/doctest.h>

#include <limits>
#include <string_view>

namespace flatland::test {
namespace {

/// Cells of 16, from the origin, with y up. The last line is row 0.
TileGrid gridFrom(std::initializer_list<std::string_view> lines) {
    GridStage stage({0, 0}, {16, 16}, static_cast<int>(lines.begin()->size()), static_cast<int>(lines.size()));
    int row = stage.grid().rows();
    for (const std::string_view line : lines) {
        --row;
        for (std::size_t i = 0; i < line.size(); ++i)
            stage.set({static_cast<int>(i), row}, static_cast<std::uint8_t>(line[i] == '.' ? 0 : line[i] - '0'));
    }
    return stage.grid();
}

TEST_CASE("a TileGrid's cells are found by place and by part") {
    const TileGrid grid = *makeTileGrid({-8, 4}, {2, 4}, 5, 3);
    CHECK((grid.origin() == Vec2{-8, 4} && grid.cellSize() == Vec2{2, 4}));
    CHECK(boundsOf(grid) == AABB{{-8, 4}, {2, 16}});
    CHECK(grid.boundsOf({4, 1}) == AABB{{0, 8}, {2, 12}});
    CHECK(grid.cellAt({0, 8}) == Cell{4, 1});
    CHECK(grid.cellAt({-8.5F, 100}) == Cell{-1, 24});
    CHECK(grid.cellOf(9) == Cell{4, 1});
    for (const std::uint32_t none : {15U, noId}) CHECK(grid.cellOf(none) == Cell{-1, -1});
    CHECK(grid.at({-1, 0}) == 0);
    CHECK(grid.at(grid.cellAt({3e38F, -3e38F})) == 0);
}

TEST_CASE("neighbouring cells share their sides at any origin and size, and no ray gets between") {
    for (const float origin : {-33.3F, 12345.678F}) {
        TileGrid grid = *makeTileGrid({origin, 7.77F}, {0.1F, 0.3F}, 500, 1);
        for (int column = 0; column < 500; ++column) grid.set({column, 0}, 1);
        for (int column = 1; column < 500; ++column) {
            const AABB box = grid.boundsOf({column, 0});
            REQUIRE(box.min.x == grid.boundsOf({column - 1, 0}).max.x);
            REQUIRE(grid.cellAt(box.min) == Cell{column, 0});
            REQUIRE(raycast({{box.min.x, 0}, {0, 1}}, grid).value().normal == Vec2{0, -1});
        }
    }
}

TEST_CASE("a ray steps to the near side of the first full tile" * doctest::test_suite("strict")) {
    const TileGrid grid = gridFrom({"1111", "1..1", "1..1", "1111"});
    CHECK(raycast({{24, 24}, {0.6F, 0.8F}}, grid, 100).value().normal == Vec2{0, -1});
    CHECK(isAbout(raycast({{24, 24}, {0.6F, 0.8F}}, grid).value().point, {42, 48}));
    CHECK(raycast({{40, 24}, {-1, 0}}, grid) == RayHit{24, {16, 24}, {1, 0}, false});
    CHECK(raycast({{40, 24}, {-1, 0}}, grid, 24));
    CHECK_FALSE(raycast({{40, 24}, {-1, 0}}, grid, 23.99F));
    CHECK(raycast({{8, 8}, {1, 0}}, grid).value().startedInside);
    CHECK(raycast({{16, 24}, {1, 0}}, grid).value().t == 32);  // a ricochet
    CHECK(raycast({{-100, 24}, {1, 0}}, grid).value().t == 100);
}

TEST_CASE("partAt tells the floor from the wall at a corner, and never names a buried tile") {
    const TileGrid grid = gridFrom({"1..", "111"});
    CHECK(grid.cellOf(partAt(grid, {16, 16}, {0, 1})) == Cell{1, 0});
    CHECK(grid.cellOf(partAt(grid, {16, 16}, {1, 0})) == Cell{0, 1});
    CHECK(grid.cellOf(partAt(grid, {32, 16}, {0, 1})) == Cell{1, 0});
    CHECK(grid.cellOf(partAt(grid, {32.01F, 16}, {0, 1})) == Cell{2, 0});
    CHECK(grid.cellOf(partAt(grid, {8, 8}, {0, 1})) == Cell{0, 0});
    CHECK(partAt(grid, {24, 24}, {0, 1}) == noId);
}

TEST_CASE("partAt names no tile for a point in the open, however long the grid") {
    TileGrid grid = *makeTileGrid({0, 0}, {1, 1}, 1'000'000, 1);
    grid.set({3, 0}, 1);
    CHECK(partAt(grid, {3.5F, 1}, {0, 1}) == 3);
    CHECK(partAt(grid, {3.5F, 1.1F}, {0, 1}) == noId);
}

TEST_CASE("a tile is empty until it is defined, and then has its shape in every cell") {
    TileGrid grid = *makeTileGrid({0, 0}, {16, 8}, 2, 1);
    grid.set({1, 0}, 200);
    CHECK_FALSE(overlaps(grid, boundsOf(grid)));
    grid.define(200, Polygon{{{0, 0}, {1, 0}, {1, 1}}});
    CHECK(grid.shapeAt({1, 0}) == Shape(*makeConvex({{16, 0}, {32, 0}, {32, 8}})));
    CHECK(raycast({{24, 20}, {0, -1}}, grid).value().t == 16);
    grid.define(200, OBB{{0.5F, 0.5F}, {0.5F * rootHalf, 0.5F * rootHalf}, 0.78539816F});
    CHECK(isAbout(raycast({{20, 20}, {0, -1}}, grid).value().t, 14));
    grid.define(200, AABB{{0, 0}, {1, 1}});
    CHECK(grid.shapeAt({1, 0}) == Shape(AABB{{16, 0}, {32, 8}}));
    grid.define(200, Polygon{});
    CHECK(isNothing(grid.shapeAt({1, 0})));
    CHECK_FALSE(overlaps(grid, boundsOf(grid)));
}

TEST_CASE("a bad tile or cell asserts, and changes nothing") {
    TileGrid grid = *makeTileGrid({0, 0}, {16, 8}, 1, 1);
    grid.set({0, 0}, 1);
    CHECK(asserts("always empty", [&] { grid.define(0, AABB{{0, 0}, {1, 1}}); }));
    CHECK(asserts("cell's size", [&] { grid.define(1, AABB{{0, 0}, {16, 4}}); }));
    CHECK(asserts("square cells", [&] { grid.define(1, Circle{{0.5F, 0.5F}, 0.5F}); }));
    CHECK(asserts("validate", [&] { grid.define(1, Polygon{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}); }));
    for (const Cell outside : {Cell{1, 0}, Cell{0, -1}}) CHECK(asserts("outside", [&] { grid.set(outside, 0); }));
    CHECK(grid.shapeAt({0, 0}) == Shape(AABB{{0, 0}, {16, 8}}));
}

TEST_CASE("makeTileGrid names the fault and the argument, and allocates nothing" * doctest::test_suite("strict")) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const int most = std::numeric_limits<int>::max();
    const Allocations taken = allocationsIn([&] {
        CHECK(makeTileGrid({nan, 0}, {1, 1}, 9, 9).error() == Problem{Fault::notFinite, 0});
        CHECK(makeTileGrid({0, 0}, {1, nan}, 9, 9).error() == Problem{Fault::notFinite, 1});
        CHECK(makeTileGrid({0, 0}, {1, 1e38F}, 9, 9).error() == Problem{Fault::notFinite, 1});
        CHECK(makeTileGrid({0, 0}, {1, -1}, 9, 9).error() == Problem{Fault::negativeSize, 1});
        CHECK(makeTileGrid({0, 0}, {0, 1}, 9, 9).error() == Problem{Fault::noArea, 1});
        CHECK(makeTileGrid({0, 0}, {1, 1}, 9, -9).error() == Problem{Fault::negativeSize, 3});
        CHECK(makeTileGrid({0, 0}, {1, 1}, 32768, 32769).error() == Problem{Fault::tooLarge, 2, 3});
        CHECK(makeTileGrid({0, 0}, {1, 1}, most, most).error().fault == Fault::tooLarge);
    });
    CHECK(taken.count == 0);
}

TEST_CASE("a TileGrid takes little more than a byte a cell, whatever its shape") {
    for (const Cell size : {Cell{300, 200}, Cell{1, 60000}, Cell{60000, 1}})
        CHECK(allocationsIn([&] { return makeTileGrid({0, 0}, {1, 1}, size.column, size.row); }).bytes <= 63000);
}

TEST_CASE("a blast may clear the tiles that forEachPart gives it, or stop") {
    TileGrid grid = gridFrom({"1111", "1511", "1111"});
    int visits = 0;
    forEachPart(grid, Circle{{24, 24}, 9}, [&](std::uint32_t /*part*/) { return ++visits < 2; });
    CHECK(visits == 2);
    forEachPart(grid, Circle{{24, 24}, 9}, [&](std::uint32_t part) { grid.set(grid.cellOf(part), 0); });
    const TileGrid expected = gridFrom({"1.11", "...1", "1.11"});
    for (std::uint32_t part = 0; part < 12; ++part) CHECK(grid.at(grid.cellOf(part)) == expected.at(grid.cellOf(part)));
}

TEST_CASE("a TileGrid contains what lies across its seams, up to its surface") {
    const TileGrid grid = gridFrom({"11111", "111.1", "11111"});
    CHECK(contains(grid, AABB{{0, 0}, {48, 48}}));
    CHECK(contains(grid, Segment{{16, 0}, {16, 48}}));
    CHECK(contains(grid, Circle{{24, 24}, 24}));
    CHECK(contains(grid, {48, 24}));
    CHECK_FALSE(contains(grid, AABB{{0, 0}, {48.01F, 48}}));
    CHECK_FALSE(contains(grid, AABB{{40, 8}, {72, 40}}));
    CHECK_FALSE(contains(grid, Polygon{}));
}

TEST_CASE("a cast that starts in one tile starts inside, whatever else it touches") {
    const TileGrid grid = gridFrom({"1.", ".1", ".."});
    World world;
    world.add(grid);
    const AABB mover{{4, 20}, {18, 32}};
    CHECK(shapeCast(mover, {0, 8}, grid).value().startedInside);
    CHECK(world.shapeCast(mover, {0, 8}).value().startedInside);
}

TEST_CASE("a cast that starts across a thin tile has its point on that tile") {
    const TileGrid grid = gridFrom({"6"});
    const CastHit hit = shapeCast(Circle{{8, 14}, 4}, {1, 0}, grid).value();
    CHECK((hit.startedInside && partAt(grid, hit.points[0], hit.normal) == 0));
}

TEST_CASE("a character that bridges a gap stands on a tile, and not on the air between") {
    const TileGrid grid = gridFrom({"1.1"});
    World world;
    world.add(grid);
    const SlideContact ground = moveAndSlide(world, AABB{{12, 16}, {36, 40}}, {0, -1}, {.up = {0, 1}}).ground.value();
    CHECK(grid.cellOf(partAt(grid, ground.point, ground.normal)) == Cell{0, 0});
}

TEST_CASE("a character walks over slopes and seams at its own speed") {
    const TileGrid grid = gridFrom({".....2113", "....21111", "111111111"});
    Capsule walker{{8, 22}, {8, 34}, 6};
    for (int step = 0; step < 70; ++step) {
        const Slide slide = moveAndSlide(grid, walker, {1.7F, -1}, {.up = {0, 1}, .maxSlope = 0.9F, .snapDistance = 2});
        REQUIRE(slide.ground);
        REQUIRE(slide.moved.length() > 1.5F);
        walker = translated(walker, slide.moved);
    }
    CHECK(isAbout(walker.a.y, 54, 1e-3));
}

}  // namespace
}  // namespace flatland::test
