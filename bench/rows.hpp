// How a query on a list of cases becomes a row of a table.
#pragma once

#include "support/random.hpp"

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace flatland::bench {

/// Few enough to stay in the cache, so that the rows time arithmetic and not memory.
inline constexpr std::size_t caseCount = 512;

/// The cases come up in an order too long for a processor to learn its branches.
inline std::vector<std::uint16_t> shuffledOrder(std::size_t count) {
    std::vector<std::uint16_t> order(count * 64);
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<std::uint16_t>(i % count);
    test::Random(1).shuffle(order);
    return order;
}

/// Whether `total` is within 5% of the first that was given for this row. Box2D's casts keep a skin of 1.5 cm, which
/// turns up to 3% of these near misses into hits.
inline bool agreesWithRow(const std::string& row, double total) {
    static std::map<std::string, double> totals;
    const double first = totals.try_emplace(row, total).first->second;
    return std::abs(total - first) <= 0.05 * std::abs(first);
}

/// A number as it is, and anything else as 1 for a hit and 0 for a miss.
struct NumberOrHit {
    template <class Answer>
    double operator()(const Answer& answer) const {
        if constexpr (std::is_floating_point_v<Answer>) return static_cast<double>(answer);
        else return answer ? 1 : 0;
    }
};

/// Times `query` on each case. Every part of its answer is kept from the optimiser.
template <class Case, class Query>
void timeCases(benchmark::State& state, const std::vector<Case>& cases, Query query) {
    const std::vector<std::uint16_t> order = shuffledOrder(cases.size());
    const Case* const first = cases.data();
    for ([[maybe_unused]] auto round : state) {
        for (const std::uint16_t i : order) {
            auto answer = query(first[i]);
            benchmark::DoNotOptimize(answer);
        }
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(order.size()));
}

/// Adds the time of `who` to a row. It fails unless its answers, as `measure` sums them up, agree with the others'.
template <class Case, class Query, class Measure = NumberOrHit>
void addTiming(const std::string& row, const char* who, const std::vector<Case>& cases, Query query,
               Measure measure = {}) {
    benchmark::RegisterBenchmark((row + "/" + who).c_str(), [=](benchmark::State& state) {
        double total = 0;
        for (const Case& each : cases) total += static_cast<double>(measure(query(each)));
        if (agreesWithRow(row, total)) timeCases(state, cases, query);
        else state.SkipWithError("the answers in this row disagree");
    });
}

/// The same for cases of its own, whose answers cannot be compared.
template <class Case, class Query>
void addBaseline(const std::string& row, const char* who, const std::vector<Case>& cases, Query query) {
    benchmark::RegisterBenchmark((row + "/" + who).c_str(),
                                 [=](benchmark::State& state) { timeCases(state, cases, query); });
}

/// Times one call of `work(world)`. The world is made once, and only if the row is run.
template <class Make, class Work>
void addLevelRow(const std::string& row, const char* who, Make make, Work work) {
    const auto world = std::make_shared<std::optional<decltype(make())>>();
    benchmark::RegisterBenchmark((row + "/" + who).c_str(), [=](benchmark::State& state) {
        if (!*world) *world = make();
        for ([[maybe_unused]] auto round : state) {
            auto answer = work(**world);
            benchmark::DoNotOptimize(answer);
        }
    });
}

template <class Case, class Convert>
auto converted(const std::vector<Case>& cases, Convert convert) {
    std::vector<decltype(convert(cases[0]))> result;
    result.reserve(cases.size());
    for (const Case& each : cases) result.push_back(convert(each));
    return result;
}

}  // namespace flatland::bench
