// Runs the benchmarks and prints them as Markdown tables.
//
// A benchmark is named "TABLE: ROW/WHO". WHO is flatland, or what it is compared with. The time shown is the processor
// time of the best round, for one item where the benchmark calls SetItemsProcessed and for one iteration otherwise.
// flatland's counters are shown beside it.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <map>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

namespace {

const std::string us = "flatland";

std::string threeDigits(double value) {
    std::array<char, 32> digits{};
    const double size = std::abs(value);
    std::snprintf(digits.data(), digits.size(), "%.*f", size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2, value);
    return digits.data();
}

std::string duration(double seconds) {
    if (seconds < 1e-6) return threeDigits(seconds * 1e9) + " ns";
    if (seconds < 1e-3) return threeDigits(seconds * 1e6) + " µs";
    return threeDigits(seconds * 1e3) + " ms";
}

struct Row {
    std::pair<std::int64_t, std::int64_t> order{INT64_MAX, 0};  // of registration
    std::string name;
    std::map<std::string, double> seconds, counters;
};

void printLine(const std::vector<std::string>& cells) {
    for (const std::string& cell : cells) std::printf("| %s ", cell.c_str());
    std::printf("|\n");
}

/// The names in one of the rows' maps, but for flatland's own.
std::vector<std::string> namesIn(const std::vector<Row>& rows, std::map<std::string, double> Row::*member) {
    std::vector<std::string> names;
    for (const Row& row : rows)
        for (const auto& [name, value] : row.*member)
            if (name != us && std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
    return names;
}

/// How many times as long `peer` took as flatland, or 0 if either did not run.
double ratioOf(const Row& row, const std::string& peer) {
    return row.seconds.contains(us) && row.seconds.contains(peer) ? row.seconds.at(peer) / row.seconds.at(us) : 0;
}

std::string meanRatio(const std::vector<Row>& rows, const std::string& peer) {
    double logs = 0, count = 0;
    for (const Row& row : rows) {
        if (ratioOf(row, peer) == 0) continue;
        logs += std::log(ratioOf(row, peer));
        ++count;
    }
    return count > 1 ? "**" + threeDigits(std::exp(logs / count)) + "**" : "";
}

void printTable(const std::string& title, const std::vector<Row>& rows) {
    const std::vector<std::string> peers = namesIn(rows, &Row::seconds), counters = namesIn(rows, &Row::counters);
    std::vector<std::string> heading{title, us}, means{"geometric mean", ""};
    for (const std::string& peer : peers) {
        heading.insert(heading.end(), {peer, "ratio"});
        means.insert(means.end(), {"", meanRatio(rows, peer)});
    }
    heading.insert(heading.end(), counters.begin(), counters.end());
    means.resize(heading.size());
    std::vector<std::string> rule(heading.size(), "--:");
    rule.front() = "---";

    std::printf("\n");
    printLine(heading);
    printLine(rule);
    for (const Row& row : rows) {
        const auto timeOf = [&](const std::string& who) {
            return row.seconds.contains(who) ? duration(row.seconds.at(who)) : "";
        };
        std::vector<std::string> cells{row.name, timeOf(us)};
        for (const std::string& peer : peers)
            cells.insert(cells.end(), {timeOf(peer), ratioOf(row, peer) > 0 ? threeDigits(ratioOf(row, peer)) : ""});
        for (const std::string& name : counters)
            cells.push_back(row.counters.contains(name) ? threeDigits(row.counters.at(name)) : "");
        printLine(cells);
    }
    if (std::any_of(means.begin() + 1, means.end(), [](const std::string& mean) { return !mean.empty(); }))
        printLine(means);
}

/// Google Benchmark 1.8 renames a run's message, and wants a unit on a time, which 1.7 refuses.
template <class Run>
constexpr bool isSince18 = requires(Run run) {
    run.skip_message;
};

template <class Run>
std::string errorOf(const Run& run) {
    if constexpr (isSince18<Run>) return run.skip_message;
    else return run.error_message;
}

class TableReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override {
        PrintBasicContext(&GetErrorStream(), context);
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs)
            if (run.run_type == Run::RT_Iteration) record(run);
        GetErrorStream() << '.' << std::flush;  // the tables only come at the end
    }

    void Finalize() override {
        GetErrorStream() << '\n';
        std::vector<Row> rows;
        for (const auto& [name, row] : rows_) rows.push_back(row);
        std::sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.order < b.order; });

        std::vector<std::pair<std::string, std::vector<Row>>> tables;
        for (Row& row : rows) {
            const std::size_t colon = row.name.find(": ");
            const std::string title = colon == std::string::npos ? "" : row.name.substr(0, colon);
            if (colon != std::string::npos) row.name.erase(0, colon + 2);
            auto table = std::find_if(tables.begin(), tables.end(), [&](const auto& t) { return t.first == title; });
            if (table == tables.end()) table = tables.insert(table, {title, {}});
            table->second.push_back(row);
        }
        for (const auto& [title, members] : tables) printTable(title, members);
    }

    bool failed() const { return failed_; }

private:
    void record(const Run& run) {
        const std::string& name = run.run_name.function_name;
        if (!errorOf(run).empty()) {
            GetErrorStream() << name << ": " << errorOf(run) << '\n';
            failed_ = true;
            return;
        }
        const std::size_t slash = name.rfind('/');
        const std::string who = slash == std::string::npos ? us : name.substr(slash + 1);
        const std::string rowName = name.substr(0, slash) + (run.run_name.args.empty() ? "" : " " + run.run_name.args);
        Row& row = rows_[rowName];
        row.name = rowName;
        row.order = std::min(row.order, std::pair(run.family_index, run.per_family_instance_index));

        double seconds = run.cpu_accumulated_time / static_cast<double>(run.iterations);
        for (const auto& [counter, value] : run.counters) {
            if (counter == "items_per_second") seconds = 1 / value;
            else if (who == us) row.counters[counter] = value;
        }
        double& best = row.seconds.try_emplace(who, seconds).first->second;
        best = std::min(best, seconds);
    }

    std::map<std::string, Row> rows_;
    bool failed_ = false;
};

}  // namespace

int main(int argc, char** argv) {
    // Many short rounds in shuffled order, so that a busy moment cannot fall on one side of a ratio alone.
    const std::string unit = isSince18<TableReporter::Run> ? "s" : "";
    std::array<std::string, 3> defaults{"--benchmark_min_time=0.02" + unit, "--benchmark_repetitions=7",
                                        "--benchmark_enable_random_interleaving=true"};
    std::vector<char*> arguments(argv, argv + argc);
    for (std::string& option : defaults) arguments.insert(arguments.begin() + 1, option.data());
    int count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 1;

    TableReporter reporter;
    const std::size_t matched = benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
    return matched == 0 || reporter.failed() ? 1 : 0;
}
