// How the members of a World are named, and how a query chooses among them.
#pragma once

#include <cstdint>

namespace flatland {

/// The handle of a member of a World. Ids count from 0 and the lowest free one is reused, so they can index the
/// caller's own arrays.
using Id = std::uint32_t;
/// An id that no member or part has.
inline constexpr Id noId = ~0U;

/// The limit on World::put, which takes ids below this. A World keeps room for every id below its highest.
inline constexpr Id maxPutIds = 1U << 24U;

/// Selects the members that a query sees: those with a layer in `mask`, except the one whose id is `ignore`.
struct Filter {
    std::uint32_t mask = ~0U;
    Id ignore = noId;

    bool operator==(const Filter&) const = default;
};

namespace detail {

inline constexpr std::uint32_t allLayers = ~0U;

constexpr bool passes(Filter filter, Id id, std::uint32_t layers) {
    return (layers & filter.mask) != 0 && id != filter.ignore;
}

}  // namespace detail
}  // namespace flatland
