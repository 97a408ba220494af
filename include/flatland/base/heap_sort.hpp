// A sort that needs no memory, and gives the same order with every standard library.
#pragma once

#include <cstddef>
#include <utility>

namespace flatland::detail {

/// Stays in bounds and ends even if `isLess` is no true order, as with a NaN.
template <class T, class Less>
void heapSort(T* items, std::size_t count, Less isLess) {
    const auto sink = [&](std::size_t parent, std::size_t end) {
        for (std::size_t child = 2 * parent + 1; child < end; parent = child, child = 2 * child + 1) {
            if (child + 1 < end && isLess(items[child], items[child + 1])) ++child;
            if (!isLess(items[parent], items[child])) return;
            std::swap(items[parent], items[child]);
        }
    };
    for (std::size_t i = count / 2; i > 0; --i) sink(i - 1, count);
    for (std::size_t end = count; end > 1; --end) {
        std::swap(items[0], items[end - 1]);
        sink(0, end - 1);
    }
}

}  // namespace flatland::detail
