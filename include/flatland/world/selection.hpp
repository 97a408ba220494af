// Which members of a World a query sees: those that pass its Filter, and that its `accept` does not refuse.
#pragma once

#include "../base/function_ref.hpp"
#include "../base/id.hpp"

namespace flatland::detail {

using IdTest = FunctionRef<bool(Id)>;

/// `accept` is reached through a pointer, so every query is compiled once, with it or without.
struct Selection {
    Filter filter;
    const IdTest* accept = nullptr;

    /// For a member that is on one of the filter's layers.
    bool skips(Id id) const { return id == filter.ignore || (accept != nullptr && !(*accept)(id)); }
};

}  // namespace flatland::detail
