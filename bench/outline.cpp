// The outline functions on 100,000 points, and how many times more time and memory that takes than 10,000.
#include "growth.hpp"
#include "outline/drawings.hpp"

#include <flatland/level/make_compound.hpp>
#include <flatland/outline/decompose.hpp>
#include <flatland/outline/inflate.hpp>
#include <flatland/outline/triangulate.hpp>

#include <algorithm>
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
    return true;
}();

}  // namespace
}  // namespace flatland::bench::outlines
