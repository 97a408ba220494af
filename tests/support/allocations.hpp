// Counts what a piece of code takes from the heap.
#pragma once

#include <cstddef>

namespace flatland::test {

struct Allocations {
    std::size_t count, bytes;
};

/// All that this thread has asked for so far, whether or not it was given back.
Allocations allocationsSoFar();

template <class Action>
Allocations allocationsIn(Action action) {
    const Allocations before = allocationsSoFar();
    static_cast<void>(action());
    const Allocations after = allocationsSoFar();
    return {after.count - before.count, after.bytes - before.bytes};
}

}  // namespace flatland::test
