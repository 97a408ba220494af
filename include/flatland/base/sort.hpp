// Stable sorting and binary search, with the same order on every standard library and without the cost of including
// <algorithm>. Each function stays in bounds, ends and loses no item even if `isLess` is no true order, as with a NaN.
#pragma once

#include <cstddef>

namespace flatland::detail {

template <class T, class Less>
void insertionSort(T* items, std::size_t count, Less isLess) {
    for (std::size_t i = 1; i < count; ++i) {
        const T item = items[i];
        std::size_t place = i;
        for (; place > 0 && isLess(item, items[place - 1]); --place) items[place] = items[place - 1];
        items[place] = item;
    }
}

/// Up to this many items are sorted in place.
inline constexpr std::size_t longestInsertionSort = 16;

/// `spare` has room for count / 2 items.
template <class T, class Less>
void mergeSort(T* items, std::size_t count, T* spare, Less isLess) {
    if (count <= longestInsertionSort) return insertionSort(items, count, isLess);
    const std::size_t half = count / 2;
    mergeSort(items, half, spare, isLess);
    mergeSort(items + half, count - half, spare, isLess);

    // The left half moves out of the way. Once it is all back, the rest of the right half is already in place.
    for (std::size_t i = 0; i < half; ++i) spare[i] = items[i];
    for (std::size_t left = 0, right = half, i = 0; left < half; ++i)
        items[i] = right < count && isLess(items[right], spare[left]) ? items[right++] : spare[left++];
}

/// For a std::vector or a List. Its own tail is the spare room, so one that is used again stops allocating.
template <class Items, class Less>
void stableSort(Items& items, Less isLess) {
    const std::size_t count = items.size();
    if (count > longestInsertionSort) items.resize(count + count / 2);
    mergeSort(items.data(), count, items.data() + count, isLess);
    items.resize(count);
}

/// How many items there are before the first for which `isEarly` fails. It must fail for all after that one too. The
/// binary search has no branch that depends on the items.
template <class Items, class IsEarly>
std::size_t partitionPoint(const Items& items, IsEarly isEarly) {
    if (items.empty()) return 0;
    std::size_t first = 0;
    for (std::size_t count = items.size(); count > 1; count -= count / 2)
        first += isEarly(items[first + count / 2 - 1]) ? count / 2 : 0;
    return first + (isEarly(items[first]) ? 1 : 0);
}

}  // namespace flatland::detail
