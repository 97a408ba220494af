// How the members of a World are named, and how a query chooses among them.
#pragma once

#include <cstdint>

namespace flatland {

/// Ids count from 0 and the lowest free one is reused, so they can index the caller's own arrays.
using Id = std::uint32_t;
inline constexpr Id noId = ~0U;

/// World::put takes ids under this. A World keeps room for every id below its highest.
inline constexpr Id maxPutIds = 1U << 24U;

/// A shape passes when one of its layers is in `mask` and it is not `ignore`.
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
