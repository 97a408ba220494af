// How much of a long job may be done now. It counts work and not time, so the job stops at the same place on every
// machine.
#pragma once

#include <cstddef>
#include <cstdint>

namespace flatland::detail {

/// Work is counted in steps. One step is about what it takes to move one item in one pass of a sort.
class Budget {
public:
    static constexpr Budget unlimited() {
        Budget budget;
        budget.add(INT64_MAX);
        return budget;
    }

    constexpr bool isSpent() const { return steps_ <= 0; }
    constexpr void add(std::int64_t steps) { steps_ += steps; }
    /// It may overdraw, and the next `add` makes that up.
    constexpr void spend(std::int64_t steps) { steps_ -= steps; }

    /// Goes on with a pass over `count` items, of which `done` are behind it: calls `work(from, to)` for as many as it
    /// can pay for. At the end of the pass it returns true, with `done` back at 0 for the next.
    template <class Work>
    bool pass(std::size_t& done, std::size_t count, std::int64_t stepsEach, Work work) {
        const std::int64_t wanted = static_cast<std::int64_t>(count - done);
        const std::int64_t affordable = isSpent() ? 0 : steps_ / stepsEach;
        const std::int64_t slice = wanted - overdraft <= affordable ? wanted : affordable + overdraft;
        const std::size_t to = done + static_cast<std::size_t>(slice);
        work(done, to);
        spend(slice * stepsEach);
        done = to == count ? 0 : to;
        return to == count;
    }

private:
    static constexpr std::int64_t overdraft = 16;  // in items. A shorter slice would not be worth starting

    std::int64_t steps_ = 0;
};

}  // namespace flatland::detail
