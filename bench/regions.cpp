// Regions: beside Clipper 6.4 where it is installed, how they grow with ten times the points, and what far rings cost.
#include "growth.hpp"
#include "outline/drawings.hpp"
#include "rows.hpp"
#include "terrain.hpp"

#include <flatland/regions.hpp>

#ifdef FLATLAND_BENCH_CLIPPER
#include <polyclipping/clipper.hpp>
#endif

#include <string>
#include <vector>

namespace flatland::bench::regions {
namespace {

using test::Random;

double areaOf(const Result<Regions>& result) {
    double sum = 0;
    if (result)
        for (const Region& region : *result) sum += static_cast<double>(area(region));
    return sum;
}

Regions groundOf(std::size_t points) { return *united(terrainOf(static_cast<int>(points))); }
Regions islandOf(std::size_t points) {
    Random random(1);
    return *united(test::outline::noisyRing(random, points, 3 / static_cast<float>(points)));
}
const Circle craterInGround{{3, heightAt(3)}, 5}, craterInIsland{{1000, 0}, 50};

/// At any count, each overlaps about three others.
std::vector<AABB> scatteredBoxes(std::size_t count) {
    Random random(1);
    std::vector<AABB> boxes(count);
    for (AABB& box : boxes) {
        const Vec2 center = random.point(10 * std::sqrt(static_cast<float>(count)));
        box = boxFromCenter(center, {random.uniform(2, 16), random.uniform(2, 16)});
    }
    return boxes;
}

/// A map of 16-pixel tiles, of which two in three are solid.
std::vector<AABB> flushTiles(std::size_t count) {
    Random random(1);
    const auto columns = static_cast<std::size_t>(std::sqrt(1.5 * static_cast<double>(count)));
    std::vector<AABB> tiles;
    for (std::size_t cell = 0; tiles.size() < count; ++cell) {
        const std::size_t row = cell / columns;
        const Vec2 corner = Vec2{static_cast<float>(cell % columns), static_cast<float>(row)} * 16;
        if (!random.oneIn(3)) tiles.push_back({corner, corner + Vec2{16, 16}});
    }
    return tiles;
}

/// Its points are 1 apart along the ring, and up to 1 in or out.
Polygon roughRing(std::size_t points) {
    Random random(1);
    const float radius = static_cast<float>(points) / 6.2831853F;
    return scaled(test::outline::noisyRing(random, points, 1 / radius), radius / 1000);
}
constexpr float ringAmount = 3, ringTolerance = 0.02F;

Result<Regions> roundOffset(const Polygon& ring) {
    return offset(ring, ringAmount, {.join = Join::round, .tolerance = ringTolerance});
}

/// `prepare()` returns the work, so that making the input is not timed. `areaIn` must agree with the others in the row.
template <class Prepare, class AreaIn>
void addRow(const std::string& row, const char* who, Prepare prepare, AreaIn areaIn) {
    benchmark::RegisterBenchmark((row + "/" + who).c_str(), [=](benchmark::State& state) {
        const auto work = prepare();
        if (!agreesWithRow(row, areaIn(work()))) state.SkipWithError("the answers in this row disagree");
        for ([[maybe_unused]] auto round : state) {
            auto answer = work();
            benchmark::DoNotOptimize(answer);
        }
    });
}

#ifdef FLATLAND_BENCH_CLIPPER
namespace clipper = ClipperLib;

/// Fine enough to match floats, and within the range for which Clipper keeps to 64-bit arithmetic.
constexpr double unitsPerPixel = 4096;

clipper::Path pathOf(const Polygon& ring) {
    clipper::Path path;
    for (const Vec2 point : ring.points)
        path.emplace_back(std::llround(static_cast<double>(point.x) * unitsPerPixel),
                          std::llround(static_cast<double>(point.y) * unitsPerPixel));
    return path;
}

double areaOfPaths(const clipper::Paths& paths) {
    double sum = 0;
    for (const clipper::Path& path : paths) sum += clipper::Area(path);
    return sum / (unitsPerPixel * unitsPerPixel);
}

clipper::Paths clip(const clipper::Paths& subject, clipper::ClipType operation, const clipper::Paths& other) {
    clipper::Clipper engine;
    engine.AddPaths(subject, clipper::ptSubject, true);
    engine.AddPaths(other, clipper::ptClip, true);
    clipper::Paths result;
    engine.Execute(operation, result, clipper::pftNonZero, clipper::pftNonZero);
    return result;
}
#endif

const std::string versus = "Regions: ";

void addCraterRow(const std::string& name, Regions (*make)(std::size_t), Circle crater) {
    const auto prepare = [=] { return [land = make(10'000), crater] { return subtracted(land, crater); }; };
    addRow(versus + name, "flatland", prepare, areaOf);
#ifdef FLATLAND_BENCH_CLIPPER
    const auto prepareClipper = [=] {
        return [land = clipper::Paths{pathOf(make(10'000)[0].outline)},
                hole = clipper::Paths{pathOf(outlineOf(crater))}] { return clip(land, clipper::ctDifference, hole); };
    };
    addRow(versus + name, "Clipper", prepareClipper, areaOfPaths);
#endif
}

void addUnionRow(const std::string& name, std::vector<AABB> (*make)(std::size_t)) {
    addRow(
        versus + name, "flatland", [=] { return [boxes = make(10'000)] { return united(boxes); }; }, areaOf);
#ifdef FLATLAND_BENCH_CLIPPER
    const auto prepareClipper = [=] {
        clipper::Paths paths;
        for (const AABB& box : make(10'000)) paths.push_back(pathOf(outlineOf(box)));
        return [paths] { return clip(paths, clipper::ctUnion, {}); };
    };
    addRow(versus + name, "Clipper", prepareClipper, areaOfPaths);
#endif
}

void addOffsetRow(const std::string& name) {
    addRow(
        versus + name, "flatland", [] { return [ring = roughRing(10'000)] { return roundOffset(ring); }; }, areaOf);
#ifdef FLATLAND_BENCH_CLIPPER
    const auto prepareClipper = [] {
        return [ring = pathOf(roughRing(10'000))] {
            clipper::ClipperOffset engine(2, static_cast<double>(ringTolerance) * unitsPerPixel);
            engine.AddPath(ring, clipper::jtRound, clipper::etClosedPolygon);
            clipper::Paths result;
            engine.Execute(result, static_cast<double>(ringAmount) * unitsPerPixel);
            return result;
        };
    };
    addRow(versus + name, "Clipper", prepareClipper, areaOfPaths);
#endif
}

/// A crater in one of 200 islands of 500 points, beside a plain copy of them all.
void addFarRingsRow(const std::string& name, Polygon (*draw)(Random&)) {
    const auto islands = [draw] {
        Random random(1);
        Regions all;
        for (int i = 0; i < 200; ++i) all.push_back({translated(draw(random), {5000 * static_cast<float>(i), 0}), {}});
        return all;
    };
    const std::string row = "A crater in one of 200 islands: " + name;
    addRow(
        row, "flatland", [=] { return [land = islands()] { return subtracted(land, craterInIsland); }; }, areaOf);
    addRow(
        row, "a copy", [=] { return [land = islands()] { return Result<Regions>(land); }; }, areaOf);
}

template <class Make, class Work>
void addGrowth(const std::string& name, Make make, Work work) {
    addGrowthRow("Regions of 100,000 points: " + name, [=](std::size_t points) {
        return SizedWork([input = make(points), work] { return areaOf(work(input)) > 0; });
    });
}

[[maybe_unused]] const bool registered = [] {
    addCraterRow("a crater in 10,000 points of ground", groundOf, craterInGround);
    addCraterRow("a crater in a round island of 10,000 points", islandOf, craterInIsland);
    addUnionRow("a union of 10,000 scattered boxes", scatteredBoxes);
    addUnionRow("a union of 10,000 flush tiles", flushTiles);
    addOffsetRow("a round offset of a noisy ring of 10,000 points");
    addFarRingsRow("blobs", [](Random& random) { return test::outline::noisyRing(random, 500, 0.02F); });
    addFarRingsRow("spirals", [](Random&) { return test::outline::spiral(500, 3); });

    const auto unite = [](const auto& input) { return united(input); };
    const auto cutAcross = [](const Polygon& ring) { return subtracted(ring, OBB{{0, 0}, {1e5F, 5}, 0.3F}); };
    addGrowth("a crater in ground", groundOf, [](const Regions& land) { return subtracted(land, craterInGround); });
    addGrowth(
        "a union of scattered boxes", [](std::size_t points) { return scatteredBoxes(points / 4); }, unite);
    addGrowth(
        "a union of flush tiles", [](std::size_t points) { return flushTiles(points / 4); }, unite);
    addGrowth("a round offset of a noisy ring", roughRing, roundOffset);
    addGrowth(
        "a cut across a spiral", [](std::size_t points) { return test::outline::spiral(points, 20); }, cutAcross);
    addGrowth(
        "a cut across a slanted comb",
        [](std::size_t points) {
            return transformed(test::outline::comb(points), Transform::fromAngle({0, -50}, 0.3F));
        },
        cutAcross);
    return true;
}();

}  // namespace
}  // namespace flatland::bench::regions
