// A row for work on 100,000 points, and how many times more time and memory that takes than on 10,000.
#pragma once

#include "memory.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <functional>
#include <string>

namespace flatland::bench {

/// Returns whether it succeeded.
using SizedWork = std::function<bool()>;

struct Cost {
    double seconds = 1e9, bytes = 0;
    bool succeeded = true;

    /// Keeps the best time for one run, out of `runs` in a row.
    void measure(const SizedWork& work, int runs) {
        const std::size_t before = bytesInUse();
        takePeakBytes();
        const std::clock_t start = std::clock();
        for (int i = 0; i < runs; ++i) succeeded = work() && succeeded;
        seconds = std::min(seconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / runs);
        bytes = static_cast<double>(takePeakBytes() - before);
    }
};

/// `prepare(points)` makes the input, which is not timed, and returns the work on it.
inline void addGrowthRow(const std::string& row, const std::function<SizedWork(std::size_t)>& prepare) {
    const auto growth = [prepare](benchmark::State& state) {
        const SizedWork few = prepare(10'000), many = prepare(100'000);
        Cost ofFew, ofMany;
        for ([[maybe_unused]] auto round : state) ofMany.measure(many, 1);
        for (int round = 0; round < 3; ++round) {
            ofFew.measure(few, 5);
            ofMany.measure(many, 1);
        }
        if (!ofFew.succeeded || !ofMany.succeeded) state.SkipWithError("sound input was refused");
        state.counters["time growth"] = ofMany.seconds / ofFew.seconds;
        state.counters["memory growth"] = ofMany.bytes / ofFew.bytes;
        state.counters["peak MB"] = ofMany.bytes / 1e6;
    };
    benchmark::RegisterBenchmark((row + "/flatland").c_str(), growth)->Iterations(1)->Repetitions(2);
}

}  // namespace flatland::bench
