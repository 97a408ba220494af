// A level as one collider: how a Compound's cost grows with its size, and tiles beside Box2D's tree.
#include "box2d_level.hpp"
#include "memory.hpp"
#include "outline/drawings.hpp"
#include "terrain.hpp"

#include <flatland/flatland.hpp>

#include <memory>
#include <string>
#include <vector>

namespace flatland::bench::colliders {
namespace {

void addCompoundRows(const char* who, int points) {
    const std::string table = "A Compound of 100,000 edges: ";
    const Compound ground = *makeCompound(terrainOf(points));
    const std::vector<Shot> shots = shotsOver(points);
    const auto contacts = std::make_shared<std::vector<Collision>>();
    addBaseline(table + "a ray", who, shots, [=](const Shot& shot) { return raycast(shot.ray, ground, shot.length); });
    addBaseline(table + "a capsule's cast", who, shots,
                [=](const Shot& shot) { return shapeCast(shot.capsule(), shot.motion(), ground); });
    addBaseline(table + "distance", who, shots, [=](const Shot& shot) { return distance(shot.capsule(), ground); });
    addBaseline(table + "collideAll", who, shots, [=](const Shot& shot) {
        const float x = shot.ray.origin.x;
        collideAll(Circle{{x, heightAt(x) + 0.45F}, 0.5F}, ground, *contacts);
        return contacts->size();
    });
    addBaseline(table + "turn it and cast a ray", who, shots, [=](const Shot& shot) {
        const Transform turn{{5, 9}, {0.8F, 0.6F}};
        return raycast(transformed(shot.ray, turn), transformed(ground, turn), shot.length);
    });

    // Far from the outside, where a count of crossings would meet a hole in every row.
    const std::vector<Polygon> rings = test::outline::lattice(static_cast<std::size_t>(points));
    const Compound sieve = *makeCompound(Region{rings[0], {rings.begin() + 1, rings.end()}});
    const AABB box = boundsOf(sieve);
    test::Random random(5);
    std::vector<Vec2> places(caseCount);
    for (Vec2& place : places) place = centroid(box) + random.point(halfSize(box).x / 2);
    addBaseline(table + "a point among holes", who, places, [=](Vec2 place) { return overlaps(sieve, place); });
}

/// A band that is 1 wide, and whose turns are 4 apart. Turned half round, it lies between them.
Compound spiralOf(int edges) {
    Polygon band;
    const int half = edges / 2;
    for (int i = 0; i < edges; ++i) {
        const float angle =
            6.2831853F * (1 + 10 * static_cast<float>(i < half ? i : edges - 1 - i) / static_cast<float>(half));
        band.points.push_back(Vec2::fromAngle(angle) * (angle * 4 / 6.2831853F + (i < half ? 1.0F : 0.0F)));
    }
    return *makeCompound(band);
}

void addSpiralRows(const char* who, int edges) {
    const Compound spiral = spiralOf(edges), between = transformed(spiral, {{0, 0}, {-1, 0}});
    const auto add = [who](const char* row, auto query) {
        const std::string name = std::string("Two spirals of 10,000 edges: ") + row + "/" + who;
        benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
            for ([[maybe_unused]] auto round : state) {
                auto answer = query();
                benchmark::DoNotOptimize(answer);
            }
        });
    };
    add("overlaps", [=] { return overlaps(spiral, between); });
    add("distance", [=] { return distance(spiral, between); });
    add("collideAll", [=, contacts = std::make_shared<std::vector<Collision>>()] {
        collideAll(spiral, between, *contacts);
        return contacts->size();
    });
}

/// A sixth of 256 by 256 cells is full.
void addTileRows() {
    constexpr int side = 256;
    test::Random random(6);
    TileGrid grid = *makeTileGrid({0, 0}, {1, 1}, side, side);
    const auto boxes = std::make_shared<World>(), whole = std::make_shared<World>();
    std::vector<AABB> tiles;
    for (int i = 0; i < side * side; ++i) {
        if (!random.oneIn(6)) continue;
        grid.set({i % side, i / side}, 1);
        boxes->add(tiles.emplace_back(grid.boundsOf({i % side, i / side})));
    }
    whole->add(grid);
    std::vector<Shot> shots;
    while (shots.size() < 8 * caseCount) {
        const Shot shot{{Vec2{128, 128} + random.point(96), random.direction()}, random.uniform(1, 30)};
        if (!overlaps(grid, shot.capsule())) shots.push_back(shot);
    }
    for (const auto& [form, level] : {std::pair("a TileGrid", whole), std::pair("loose tiles", boxes)}) {
        const std::string ray = std::string("Casts at tiles: a ray, at ") + form;
        const std::string cast = std::string("Casts at tiles: a capsule, at ") + form;
        const std::shared_ptr<World> world = level;
        addTiming(ray, "flatland", shots, [=](const Shot& shot) { return world->raycast(shot.ray, shot.length); });
        addTiming(cast, "flatland", shots,
                  [=](const Shot& shot) { return world->shapeCast(shot.capsule(), shot.motion()); });
#ifdef FLATLAND_BENCH_BOX2D
        const auto tree = std::make_shared<peer::Level<AABB>>(tiles);
        addTiming(ray, "Box2D", shots, [=](const Shot& shot) { return tree->raycast(shot.ray, shot.length); });
        addTiming(cast, "Box2D", shots,
                  [=](const Shot& shot) { return tree->shapeCast(shot.capsule(), shot.motion()); });
#endif
    }
}

void addBuriedRow(const char* who, int rows) {
    TileGrid grid = *makeTileGrid({0, 0}, {16, 16}, 64, rows);
    for (int i = 0; i < 64 * rows; ++i) grid.set({i % 64, i / 64}, 1);
    const std::vector<Circle> balls{{{515, 20}, 6}};
    addBaseline("Ten times the level: pushOut from a tile deep in 4,000 rows", who, balls,
                [grid](const Circle& ball) { return pushOut(ball, grid); });
}

/// The lower five eighths are ground.
void loadLargeGrid(benchmark::State& state) {
    constexpr int columns = 8400, rows = 2400;
    for ([[maybe_unused]] auto round : state) {
        const std::size_t before = bytesInUse();
        World world;
        const Id id = world.add(*makeTileGrid({0, 0}, {16, 16}, columns, rows));
        for (int row = 900; row < rows; ++row)
            for (int column = 0; column < columns; ++column) world.setTile(id, {column, row}, 1);
        state.counters["bytes a cell"] = static_cast<double>(bytesInUse() - before) / (columns * rows);
    }
}

[[maybe_unused]] const bool registered = [] {
    addCompoundRows("flatland", 100'000);
    addCompoundRows("a tenth", 10'000);
    addSpiralRows("flatland", 10'000);
    addSpiralRows("a tenth", 1'000);
    addTileRows();
    addBuriedRow("flatland", 4000);
    addBuriedRow("a tenth", 400);
    benchmark::RegisterBenchmark("Loading a TileGrid: 8,400 by 2,400/flatland", loadLargeGrid)
        ->Iterations(1)
        ->Repetitions(2);
    return true;
}();

}  // namespace
}  // namespace flatland::bench::colliders
