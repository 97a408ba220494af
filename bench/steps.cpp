// A character's step on tiles and on terrain, beside a bare loop of Box2D's casts.
#include "box2d_level.hpp"
#include "rows.hpp"
#include "terrain.hpp"

#include <flatland/flatland.hpp>

#include <memory>
#include <string>
#include <vector>

namespace flatland::bench::steps {
namespace {

constexpr Capsule body{{0, 0.3F}, {0, 1.3F}, 0.3F};
constexpr float dt = 1.0F / 60;
constexpr int runners = 50, frames = 120, columns = 1000, depth = 4, wallHeight = 4;

struct Course {
    std::string name;
    bool jumps;
    float (*groundAt)(float x);
};

/// Runners set off both ways, at different speeds. Returns how far they get in all.
template <class Step>
double runCourse(const Course& course, const Step& step) {
    double total = 0;
    for (int i = 0; i < runners; ++i) {
        const float x = 9 * static_cast<float>(2 * i - runners) + 3.37F, speed = 3 + static_cast<float>(i) / 20;
        Character runner{{x, course.groundAt(x) + 0.02F}};
        for (int frame = 0; frame < frames; ++frame) {
            const bool jumps = course.jumps && (frame + i) % 50 == 0;
            runner.velocity = {i % 2 == 0 ? speed : -speed, jumps ? 6 : runner.velocity.y - 20 * dt};
            step(runner);
        }
        total += static_cast<double>(std::abs(runner.position.x - x));
    }
    return total;
}

template <class Step>
void addStepRow(const Course& course, const char* who, Step step) {
    const std::string row = "A character's step: " + course.name;
    benchmark::RegisterBenchmark((row + "/" + who).c_str(), [=](benchmark::State& state) {
        if (!agreesWithRow(row, runCourse(course, step))) state.SkipWithError("the runners get to different places");
        for ([[maybe_unused]] auto round : state) {
            double total = runCourse(course, step);
            benchmark::DoNotOptimize(total);
        }
        state.SetItemsProcessed(state.iterations() * runners * frames);
    });
}

template <class Piece>
void addCourse(const Course& course, const World& world, [[maybe_unused]] const std::vector<Piece>& pieces) {
    addStepRow(course, "flatland", [world](Character& runner) {
        const Slide slide =
            moveAndSlide(world, translated(body, runner.position), runner.velocity * dt, {.up = {0, 1}});
        runner.position += slide.moved;
        runner.velocity = clipped(runner.velocity, slide);
    });
#ifdef FLATLAND_BENCH_BOX2D
    addStepRow(course, "Box2D", [level = std::make_shared<peer::Level<Piece>>(pieces)](Character& runner) {
        level->step(body, runner, dt);
    });
#endif
}

void addTileCourses(const std::string& action, bool hasWalls) {
    TileGrid grid = *makeTileGrid({-columns / 2.0F, -depth}, {1, 1}, columns, depth + wallHeight);
    std::vector<AABB> tiles;
    World loose, whole;
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < (hasWalls && column % 6 == 2 ? depth + wallHeight : depth); ++row) {
            grid.set({column, row}, 1);
            loose.add(tiles.emplace_back(grid.boundsOf({column, row})));
        }
    }
    whole.add(grid);
    const auto level = [](float /*x*/) { return 0.0F; };
    addCourse({action + ", on a TileGrid", hasWalls, level}, whole, tiles);
    addCourse({action + ", on loose tiles", hasWalls, level}, loose, tiles);
}

void addHillCourse() {
    const auto groundAt = [](float x) { return heightAt(x) / 4; };
    Polygon hills{{{-columns / 2.0F, -20}, {columns / 2.0F, -20}}};
    for (int column = columns / 2; column >= -columns / 2; --column)
        hills.points.push_back({static_cast<float>(column), groundAt(static_cast<float>(column))});
    World world;
    world.add(hills);
    addCourse({"walking, on gentle hills", false, groundAt}, world, chainOf(hills));
}

[[maybe_unused]] const bool registered = [] {
    addTileCourses("walking", false);
    addTileCourses("jumping at walls", true);
    addHillCourse();
    return true;
}();

}  // namespace
}  // namespace flatland::bench::steps
