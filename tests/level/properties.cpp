// Seeded levels of every kind, put to the laws.
#include "laws.hpp"

#include <doctest/doctest.h>

#include <cstdlib>

namespace flatland::test {
namespace {

constexpr std::array validKinds{Kind::segment, Kind::circle,   Kind::aabb,   Kind::obb,
                                Kind::capsule, Kind::prepared, Kind::convex, Kind::concave};

/// A few queries of each kind, up to `reach` from `middle`. On whole numbers they come flush with things all the time.
std::string complaintsOf(const Stage& stage, Random& random, Vec2 middle, float reach, bool onWholeNumbers = false) {
    StageLaws laws(stage);
    const auto step = [&] { return onWholeNumbers ? random.gridPoint(static_cast<int>(reach)) : random.point(reach); };
    const auto shapeOf = [&](Kind kind) {
        const Vec2 at = middle + step();
        return onWholeNumbers ? gridShape(random, kind, at, 2) : randomShape(random, kind, at, reach / 6);
    };
    std::string complaints;
    for (int i = 0; i < 8 && complaints.empty(); ++i) {
        complaints += laws.ofShape(shapeOf(allKinds[random.below(allKinds.size())]));
        for (const float length : {reach / 2, std::numeric_limits<float>::infinity()}) {
            const Vec2 origin = middle + step();
            complaints += laws.ofRay(rayToward(origin, middle + step()), length);
        }
        const Shape mover = shapeOf(convexKinds[random.below(convexKinds.size())]);
        complaints += laws.ofMover(mover, step());
    }
    return complaints;
}

Stage randomCompound(Random& random, int style, Vec2 middle) {
    if (style == 0) {
        std::vector<Shape> shapes;
        for (int i = 0; i < 12; ++i) {
            const Kind kind = validKinds[random.below(validKinds.size())];
            shapes.push_back(randomShape(random, kind, middle + random.point(7), 2));
        }
        shapes.insert(shapes.begin() + 3, Polygon{});
        return stageOfShapes(shapes);
    }
    if (style == 1) {
        std::vector<Shape> tiles;
        for (int y = -3; y < 3; ++y)
            for (int x = -3; x < 3; ++x)
                if (!random.oneIn(4))
                    tiles.emplace_back(
                        boxFromCenter(middle + Vec2{static_cast<float>(x), static_cast<float>(y)} * 2, {1, 1}));
        return stageOfShapes(tiles);
    }
    if (style == 2) {
        Polyline ground;
        for (int x = -8; x <= 8; ++x)
            ground.points.insert(ground.points.end(), random.oneIn(6) ? 2 : 1,
                                 middle + Vec2{static_cast<float>(x), random.uniform(-1, 1)});
        return stageOf(ground);
    }
    std::vector<Region> regions(2);
    regions[0].outline = redrawn(random, starPolygon(random, 20, middle, 5, 8));
    for (const float x : {-2.0F, 2.0F})
        regions[0].holes.push_back(redrawn(random, starPolygon(random, 6, middle + Vec2{x, 0}, 0.7F, 1.8F)));
    regions[1].outline = starPolygon(random, 7, middle + random.point(8), 0.5F, 2);
    return stageOf(regions);
}

GridStage randomGrid(Random& random, Vec2 middle, Vec2 cellSize, int mostTile) {
    GridStage stage(middle - cellSize * 4, cellSize, 9, 7);
    for (int i = 0; i < 40; ++i) stage.editAtRandom(random, mostTile);
    return stage;
}

/// FLATLAND_SEED changes the levels.
Random randomFor(int test) {
    const char* const seed = std::getenv("FLATLAND_SEED");
    return Random(static_cast<std::uint64_t>(test) + 100 * (seed != nullptr ? std::strtoull(seed, nullptr, 10) : 0));
}

TEST_SUITE("strict") {
    TEST_CASE("a TileGrid answers as its tiles do, at odd origins and sizes, and between edits") {
        Random random = randomFor(1);
        for (const Vec2 middle : {Vec2{0, 0}, Vec2{-33.3F, 7.77F}, Vec2{2345.6F, -1234.5F}}) {
            for (const Vec2 cellSize : {Vec2{16, 16}, Vec2{0.7F, 0.7F}, Vec2{1.1F, 2.3F}}) {
                GridStage stage = randomGrid(random, middle, cellSize, 1);
                for (int round = 0; round < 6; ++round) {
                    REQUIRE_EQ(complaintsOf(stage, random, middle, 6 * cellSize.y), "");
                    for (int i = 0; i < 10; ++i) stage.editAtRandom(random, round < 3 ? 6 : 10);
                }
            }
        }
    }

    TEST_CASE("a TileGrid answers as its tiles do where all is flush") {
        Random random = randomFor(2);
        for (int round = 0; round < 40; ++round) {
            const Vec2 middle = round % 4 == 0 ? Vec2{4096, -8192} : Vec2{0, 0};
            REQUIRE_EQ(
                complaintsOf(randomGrid(random, middle, {2, 2}, round % 2 == 0 ? 1 : 6), random, middle, 11, true), "");
        }
    }

    TEST_CASE("a large, sparse TileGrid answers as its tiles do while it is filled and emptied") {
        Random random = randomFor(3);
        for (const Cell size : {Cell{150, 70}, Cell{1, 700}, Cell{1100, 3}}) {
            const Vec2 half = Vec2{static_cast<float>(size.column), static_cast<float>(size.row)} / 2;
            GridStage stage(-half, {1, 1}, size.column, size.row);
            std::vector<Cell> cells(12);
            for (Cell& cell : cells) cell = {random.whole(0, size.column - 1), random.whole(0, size.row - 1)};
            for (const Cell cell : cells) stage.set(cell, 1);
            for (std::size_t i = 0; i < cells.size(); ++i) {
                if (i % 2 == 0) stage.set(cells[i / 2], 0);
                StageLaws laws(stage);
                const Vec2 from = random.point(half.length()),
                           target = centroid(stage.grid().boundsOf(cells[i])) + random.point(0.6F);
                REQUIRE_EQ(laws.ofRay(rayToward(from, target), 1e6F), "");
                REQUIRE_EQ(laws.ofMover(Circle{from, 2}, (target - from) * 1.5F), "");
                REQUIRE_EQ(laws.ofShape(Segment{from, lerp(from, target, 1.5F)}), "");
                REQUIRE_EQ(laws.ofShape(Circle{from, half.length() / 2}), "");
            }
        }
    }

    TEST_CASE("a Compound answers as its parts do, wherever it is put") {
        Random random = randomFor(4);
        for (int round = 0; round < 32; ++round) {
            const Vec2 middle = round % 3 == 0 ? Vec2{300, -200} : Vec2{0, 0};
            const Stage stage = randomCompound(random, round % 4, middle);
            REQUIRE_EQ(complaintsOf(stage, random, middle, 10), "");
            const Transform place = Transform::fromAngle(middle * 3 + Vec2{5, 1}, round % 5 == 0 ? 0 : random.angle());
            REQUIRE_EQ(complaintsOf(transformed(stage, place), random, transformed(middle, place), 10), "");
        }
        for (int round = 0; round < 8; ++round)
            REQUIRE_EQ(complaintsOf(randomCompound(random, 1, {0, 0}), random, {0, 0}, 9, true), "");
    }

    TEST_CASE("two levels answer as their parts do") {
        Random random = randomFor(5);
        const auto anyStage = [&](int style, Vec2 middle) -> Stage {
            if (style == 4) return randomGrid(random, middle, {1.5F, 1.5F}, 8);
            const Stage stage = randomCompound(random, style, {0, 0});
            return transformed(stage, Transform::fromAngle(middle, random.angle()));
        };
        for (int round = 0; round < 75; ++round) {
            const Stage first = anyStage(round % 5, {0, 0});
            const Vec2 way = random.direction();
            const Stage second = anyStage(round / 5 % 5, way * random.uniform(8, 20));
            REQUIRE_EQ(StageLaws(first).ofOther(second), "");
        }
    }

    TEST_CASE("a TileGrid contains what reaches into no empty cell") {
        Random random = randomFor(6);
        int contained = 0;
        for (int round = 0; round < 30; ++round) {
            GridStage stage({-4.1F, -4.1F}, {1.1F, 1.1F}, 8, 8);
            for (int i = 0; i < 64; ++i) stage.set({i % 8, i / 8}, random.oneIn(14) ? 0 : 1);
            for (const Kind kind : validKinds) {
                const Shape shape = randomShape(random, kind, random.point(3), 2);
                bool reachesOut = false;
                for (int i = 0; i < 400; ++i)
                    if (const Cell cell{i % 20 - 6, i / 20 - 6}; stage.grid().at(cell) == 0)
                        reachesOut = reachesOut ||
                                     gapBetween(figureOf(shape), figureOf(Shape(stage.grid().boundsOf(cell)))) <= 0;
                INFO(text(shape), text(stage));
                REQUIRE(contains(stage.grid(), shape) == !reachesOut);
                contained += int{!reachesOut};
            }
        }
        CHECK(contained > 40);
    }

    TEST_CASE("a Region contains what is in its outline and clear of its holes") {
        Random random = randomFor(7);
        int contained = 0;
        for (int round = 0; round < 300; ++round) {
            const Region region{starPolygon(random, 12, {0, 0}, 6, 9), {starPolygon(random, 5, {1, 0}, 0.2F, 0.8F)}};
            const Shape shape = randomShape(random, validKinds[random.below(validKinds.size())], {0, 0}, 3);
            const Shape placed = translated(shape, random.point(4));
            const bool expected = protrusion(figureOf(Shape(region.outline)), figureOf(placed)) <= 0 &&
                                  gapBetween(figureOf(Shape(region.holes[0])), figureOf(placed)) > 0;
            INFO(text(placed), " in ", text(region.outline), " less ", text(region.holes[0]));
            REQUIRE(contains(*makeCompound(region), placed) == expected);
            contained += int{expected};
        }
        CHECK(contained > 60);
    }
}

}  // namespace
}  // namespace flatland::test
