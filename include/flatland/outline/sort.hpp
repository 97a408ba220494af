// Sorting, with the same order on every standard library and without the cost of including <algorithm>.
#pragma once

#include "../math/radix_sort.hpp"
#include "list.hpp"

#include <cstddef>
#include <utility>
#include <vector>

namespace flatland::detail {

/// A merge sort: stable, and safe even if `isLess` is not a true order.
template <class Items, class Less>
void stableSort(Items& items, Less isLess) {
    constexpr std::size_t firstRun = 8;
    const std::size_t count = items.size();
    for (std::size_t i = 0; i < count; i += firstRun) insertionSort(&items[i], minOf(firstRun, count - i), isLess);
    if (count <= firstRun) return;

    Items merged(count);
    for (std::size_t run = firstRun; run < count; run *= 2) {
        for (std::size_t start = 0; start < count; start += 2 * run) {
            const std::size_t middle = minOf(start + run, count), end = minOf(middle + run, count);
            std::size_t left = start, right = middle;
            for (std::size_t i = start; i < end; ++i) {
                const bool takeRight = left == middle || (right < end && isLess(items[right], items[left]));
                merged[i] = items[takeRight ? right++ : left++];
            }
        }
        items.swap(merged);
    }
}

template <class T>
void reverseFrom(std::vector<T>& items, std::size_t first) {
    for (std::size_t end = items.size(); first + 1 < end; ++first, --end) std::swap(items[first], items[end - 1]);
}

}  // namespace flatland::detail
