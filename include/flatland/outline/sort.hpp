// Sorting, with the same order on every standard library and without the cost of including <algorithm>.
#pragma once

#include "list.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace flatland::detail {

/// Stable, and safe even if `isLess` is not a true order.
template <class T, class Less>
void insertionSort(T* items, std::size_t count, Less isLess) {
    for (std::size_t i = 1; i < count; ++i) {
        const T item = items[i];
        std::size_t place = i;
        for (; place > 0 && isLess(item, items[place - 1]); --place) items[place] = items[place - 1];
        items[place] = item;
    }
}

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

/// Whole numbers in the same order as the floats, with -0 the same as 0.
constexpr std::uint32_t sortKeyOf(float value) {
    constexpr std::uint32_t sign = 0x80000000U;
    const auto bits = bitCast<std::uint32_t>(value);
    return bits < sign ? sign + bits : sign - (bits - sign);
}

/// A radix sort, on each item's `key`: stable. `spare` has room for as many items.
template <class T>
void sortByKey(T* items, std::size_t count, T* spare) {
    constexpr std::size_t fewItems = 48;
    if (count <= fewItems) return insertionSort(items, count, [](T a, T b) { return a.key < b.key; });

    std::array<std::array<std::uint32_t, 256>, 4> places{};
    const auto digit = [](T item, std::size_t byte) { return (item.key >> (8 * byte)) & 0xffU; };
    for (std::size_t i = 0; i < count; ++i)
        for (std::size_t byte = 0; byte < 4; ++byte) ++places[byte][digit(items[i], byte)];
    for (std::size_t byte = 0; byte < 4; ++byte) {
        std::uint32_t total = 0;
        for (std::uint32_t& place : places[byte]) {
            const std::uint32_t share = place;
            place = total;
            total += share;
        }
        for (std::size_t i = 0; i < count; ++i) spare[places[byte][digit(items[i], byte)]++] = items[i];
        std::swap(items, spare);
    }
}

template <class T>
void reverseFrom(std::vector<T>& items, std::size_t first) {
    for (std::size_t end = items.size(); first + 1 < end; ++first, --end) std::swap(items[first], items[end - 1]);
}

}  // namespace flatland::detail
