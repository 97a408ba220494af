// The outline functions on 100,000 points, and how many times more time and memory that takes than 10,000. Then small
// outlines, beside textbook code that checks nothing, and Clipper 6.4 where it is installed.
#include "growth.hpp"
#include "outline/drawings.hpp"
#include "rows.hpp"

#include <flatland/level/make_compound.hpp>
#include <flatland/outline/decompose.hpp>
#include <flatland/outline/inflate.hpp>
#include <flatland/outline/triangulate.hpp>
#include <flatland/shapes/transformed.hpp>

#ifdef FLATLAND_BENCH_CLIPPER
#include <polyclipping/clipper.hpp>
#endif

#include <algorithm>
#include <numeric>
#include <string>

namespace flatland::bench::outlines {
namespace {

/// An outline, then its holes.
using Rings = std::vector<Polygon>;

struct Subject {
    const char* name;
    Rings (*draw)(test::Random&, std::size_t count);
};

/// Returns whether it succeeded. Those that take a single ring are given each in turn.
struct Job {
    const char* name;
    bool (*run)(const Rings&);
};

bool inflateEach(const Rings& rings, float amount) {
    return std::all_of(rings.begin(), rings.end(), [=](const Polygon& ring) { return inflate(ring, amount) != ring; });
}

using test::Random;
using namespace test::outline;

constexpr std::array<Subject, 5> subjects{{
    {"noisy ring", [](Random& random, std::size_t count) { return Rings{noisyRing(random, count, 0.1F)}; }},
    {"spiral", [](Random&, std::size_t count) { return Rings{spiral(count, 20)}; }},
    {"comb", [](Random&, std::size_t count) { return Rings{comb(count)}; }},
    {"scattered holes", [](Random& random, std::size_t count) { return sieve(random, count); }},
    {"holes in rows", [](Random&, std::size_t count) { return lattice(count); }},
}};

constexpr std::array<Job, 6> jobs{{
    {"makeCompound",
     [](const Rings& r) {
         return makeCompound(Region{r[0], {r.begin() + 1, r.end()}}).has_value();
     }},
    {"triangulate", [](const Rings& r) { return triangulate(r[0], std::span(r).subspan(1)).has_value(); }},
    {"decompose", [](const Rings& r) { return decompose(r[0], std::span(r).subspan(1)).has_value(); }},
    {"isSimple", [](const Rings& r) { return std::all_of(r.begin(), r.end(), isSimple<>); }},
    {"inflate by 0.1", [](const Rings& r) { return inflateEach(r, 0.1F); }},
    {"inflate by 20", [](const Rings& r) { return inflateEach(r, 20); }},
}};

/// Ear clipping in float, for positive winding. It goes round the ring, and tests each tip against the concave corners.
std::vector<Triangle> textbookEars(const Polygon& polygon) {
    const std::vector<Vec2>& at = polygon.points;
    const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return cross(at[b] - at[a], at[c] - at[a]);
    };
    const auto count = static_cast<std::uint32_t>(at.size());
    std::vector<std::uint32_t> next(count);
    std::iota(next.begin(), next.end(), 1U);
    next.back() = 0;
    std::vector<Triangle> triangles;
    triangles.reserve(count - 2);
    for (std::uint32_t a = 0, misses = 0; triangles.size() < count - 2 && misses < count; a = next[a]) {
        const std::uint32_t b = next[a], c = next[b];
        bool isEar = turn(a, b, c) > 0;
        for (std::uint32_t from = c, p = next[c]; isEar && p != a; from = p, p = next[p])
            isEar = turn(from, p, next[p]) > 0 || turn(c, a, p) < 0 || turn(a, b, p) < 0 || turn(b, c, p) < 0;
        misses = isEar ? 0 : misses + 1;
        if (!isEar) continue;
        triangles.push_back({a, b, c});
        next[a] = c;
    }
    return triangles;
}

/// Each corner's mitre in float, for positive winding. The result may cross itself, and is rounded either way.
Polygon textbookMitres(const Polygon& polygon, float amount) {
    const std::vector<Vec2>& at = polygon.points;
    Polygon grown;
    grown.points.reserve(at.size());
    Vec2 in = (at.back() - at[0]).normalized().perp();
    for (std::size_t i = 0; i < at.size(); ++i) {
        const Vec2 out = (at[i] - at[i + 1 < at.size() ? i + 1 : 0]).normalized().perp();
        grown.points.push_back(at[i] + (in + out) * (amount / (1 + dot(in, out))));
        in = out;
    }
    return grown;
}

void addSmallInflateRow(const std::string& row, const std::vector<Polygon>& outlines, float amount) {
    addBaseline(row, "flatland", outlines, [amount](const Polygon& outline) { return inflate(outline, amount); });
    addBaseline(row, "textbook", outlines,
                [amount](const Polygon& outline) { return textbookMitres(outline, amount); });
#ifdef FLATLAND_BENCH_CLIPPER
    constexpr float unitsPerPixel = 1024;
    const auto asPath = [](const Polygon& outline) {
        return converted(outline.points, [](Vec2 point) {
            return ClipperLib::IntPoint(std::llround(point.x * unitsPerPixel), std::llround(point.y * unitsPerPixel));
        });
    };
    addBaseline(row, "Clipper", converted(outlines, asPath), [amount](const ClipperLib::Path& path) {
        constexpr double noMitreLimit = 1e6;
        ClipperLib::ClipperOffset engine(noMitreLimit);
        engine.AddPath(path, ClipperLib::jtMiter, ClipperLib::etClosedPolygon);
        ClipperLib::Paths grown;
        engine.Execute(grown, static_cast<double>(amount * unitsPerPixel));
        return grown;
    });
#endif
}

/// The outlines are 2000 across. Of the rough ones, an amount of 100 closes some notches.
void addSmallRows(std::size_t points, bool isRough) {
    Random random(1);
    std::vector<Polygon> outlines(2000 / points);
    for (Polygon& outline : outlines)
        outline = transformed(noisyRing(random, points, isRough ? 0.4F : 0), {random.point(1000), random.direction()});

    const std::string table = "Small outlines: ",
                      subject = (isRough ? ", rough, " : ", convex, ") + std::to_string(points) + " points";
    const auto count = [](const std::vector<Triangle>& triangles) { return triangles.size(); };
    addTiming(
        table + "triangulate" + subject, "flatland", outlines,
        [](const Polygon& outline) { return *triangulate(outline); }, count);
    addTiming(table + "triangulate" + subject, "textbook", outlines, textbookEars, count);
    addSmallInflateRow(table + "inflate by 2" + subject, outlines, 2);
    if (isRough) addSmallInflateRow(table + "inflate by 100" + subject, outlines, 100);
}

[[maybe_unused]] const bool registered = [] {
    for (const Job& job : jobs) {
        for (const Subject& subject : subjects) {
            const auto prepare = [job, subject](std::size_t points) -> SizedWork {
                Random random(1);
                return [job, rings = subject.draw(random, points)] { return job.run(rings); };
            };
            addGrowthRow(std::string("Outlines of 100,000 points: ") + job.name + ", " + subject.name, prepare);
        }
    }
    for (const bool isRough : {false, true})
        for (const std::size_t points : {8U, 15U, 30U, 99U}) addSmallRows(points, isRough);
    return true;
}();

}  // namespace
}  // namespace flatland::bench::outlines
