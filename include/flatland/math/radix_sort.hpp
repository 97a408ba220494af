// Sorting by a float or a whole number, in linear time.
#pragma once

#include "../base/config.hpp"
#include "../base/list.hpp"
#include "../base/sort.hpp"
#include "../base/span.hpp"
#include "scalar.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace flatland::detail {

/// Whole numbers in the same order as the floats, with -0 the same as 0.
constexpr std::uint32_t sortKeyOf(float value) {
    const auto bits = bitCast<std::uint32_t>(value);
    const std::uint32_t negative = 0 - (bits >> 31U);  // all ones, or none
    return (bits ^ (negative | 0x80000000U)) - negative;
}

/// An index under a key, as one number.
struct Keyed {
    static constexpr unsigned keyShift = 32;
    std::uint64_t bits;

    static constexpr Keyed of(std::uint32_t key, std::uint32_t index) {
        return {std::uint64_t{key} << keyShift | index};
    }
    constexpr std::uint32_t key() const { return static_cast<std::uint32_t>(bits >> keyShift); }
    constexpr std::uint32_t index() const { return static_cast<std::uint32_t>(bits); }
    constexpr std::uint32_t sixteenBits(unsigned shift) const { return static_cast<std::uint16_t>(bits >> shift); }
};

/// A radix sort on the sixteen bits from `Shift` up: stable. `spare` has room for as many items.
template <unsigned Shift>
FLATLAND_NOINLINE void sortBySixteenBits(Span<Keyed> items, Keyed* spare) {
    constexpr std::size_t fewItems = 48;
    const auto isLess = [](Keyed a, Keyed b) { return a.sixteenBits(Shift) < b.sixteenBits(Shift); };
    if (items.size() <= fewItems) return insertionSort(items.data(), items.size(), isLess);

    std::array<std::uint32_t, 256> lowPlaces{}, highPlaces{};
    const auto low = [](Keyed item) { return item.sixteenBits(Shift) % 256; };
    const auto high = [](Keyed item) { return item.sixteenBits(Shift) / 256; };
    for (const Keyed item : items) {
        ++lowPlaces[low(item)];
        ++highPlaces[high(item)];
    }
    for (std::uint32_t digit = 0, lowTotal = 0, highTotal = 0; digit < 256; ++digit) {
        lowTotal += std::exchange(lowPlaces[digit], lowTotal);
        highTotal += std::exchange(highPlaces[digit], highTotal);
    }
    for (const Keyed item : items) spare[lowPlaces[low(item)]++] = item;
    for (const Keyed item : Span<Keyed>(spare, items.size())) items[highPlaces[high(item)]++] = item;
}

/// The same on the 32 bits from `Shift` up: by default, the key.
template <unsigned Shift = Keyed::keyShift>
void radixSort(Span<Keyed> items, Keyed* spare) {
    sortBySixteenBits<Shift>(items, spare);
    sortBySixteenBits<Shift + 16>(items, spare);
}

/// The indices up to `count`, by `firstKey(index)` and then by `secondKey(index)`.
template <class FirstKey, class SecondKey>
List<Keyed> orderByTwoKeys(std::size_t count, FirstKey firstKey, SecondKey secondKey) {
    List<Keyed> order(count), spare(count);
    for (std::uint32_t i = 0; i < count; ++i) order[i] = Keyed::of(firstKey(i), i);
    radixSort({order.data(), count}, spare.data());
    for (std::size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && order[end].key() == order[start].key()) ++end;
        if (end - start == 1) continue;
        for (std::size_t i = start; i < end; ++i) order[i] = Keyed::of(secondKey(order[i].index()), order[i].index());
        radixSort({&order[start], end - start}, spare.data());
    }
    return order;
}

}  // namespace flatland::detail
