// A hint to fetch memory early. It changes no answer.
#pragma once

#include "config.hpp"

#include <cstddef>
#include <cstdint>

namespace flatland::detail {

/// Starts to load `items[index]`. It need not exist, which spares the caller a branch.
template <class T>
FLATLAND_INLINE void prefetch([[maybe_unused]] const T* items, [[maybe_unused]] std::size_t index) {
#ifdef __GNUC__
    constexpr std::size_t cacheLine = 64;
    const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(items) + index * sizeof(T);
#pragma GCC unroll 8
    for (std::size_t offset = 0; offset < sizeof(T); offset += cacheLine)
        __builtin_prefetch(reinterpret_cast<const void*>(start + offset));  // NOLINT(performance-no-int-to-ptr)
#endif
}

}  // namespace flatland::detail
