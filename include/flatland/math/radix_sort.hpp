// Sorting by a float or a whole number, in linear time.
#pragma once

#include "../base/budget.hpp"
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

/// A stable radix sort on sixteen bits, which can stop part way and go on later.
template <class = void>
class SixteenBitSort {
public:
    /// Up to this many are sorted by insertion.
    static constexpr std::size_t fewItems = 48;

    /// Sorts on the bits from `shift` up. `spare` has room for as many items. False if the budget ran out, and then the
    /// next call must be for the same sort.
    FLATLAND_NOINLINE bool advance(Span<Keyed> items, Keyed* spare, unsigned shift, Budget& budget) {
        if (items.size() <= fewItems) {
            const auto isLess = [shift](Keyed a, Keyed b) { return a.sixteenBits(shift) < b.sixteenBits(shift); };
            insertionSort(items.data(), items.size(), isLess);
            budget.spend(static_cast<std::int64_t>(items.size() * items.size() / 4));
            return true;
        }
        if (pass_ == Pass::count && done_ == 0) low_ = high_ = {};
        const auto work = [&](std::size_t from, std::size_t to) {
            if (pass_ == Pass::count) count(items.subspan(from, to - from), shift);
            else if (pass_ == Pass::lowByte) scatter({items.data() + from, to - from}, spare, shift, low_);
            else scatter({spare + from, to - from}, items.data(), shift + 8, high_);
        };
        while (budget.pass(done_, items.size(), 1, work)) {
            if (pass_ == Pass::count) turnCountsIntoPlaces();
            pass_ = pass_ == Pass::count ? Pass::lowByte : pass_ == Pass::lowByte ? Pass::highByte : Pass::count;
            if (pass_ == Pass::count) return true;
        }
        return false;
    }

    /// Gives up any sort that is under way.
    void reset() {
        pass_ = Pass::count;
        done_ = 0;
    }

private:
    enum class Pass { count, lowByte, highByte };
    using ByByte = std::array<std::uint32_t, 256>;

    void count(Span<const Keyed> items, unsigned shift) {
        for (const Keyed item : items) {
            ++low_[item.sixteenBits(shift) % 256];
            ++high_[item.sixteenBits(shift) / 256];
        }
    }

    void turnCountsIntoPlaces() {
        for (std::uint32_t byte = 0, lowTotal = 0, highTotal = 0; byte < 256; ++byte) {
            lowTotal += std::exchange(low_[byte], lowTotal);
            highTotal += std::exchange(high_[byte], highTotal);
        }
    }

    static void scatter(Span<const Keyed> items, Keyed* to, unsigned shift, ByByte& places) {
        for (const Keyed item : items) to[places[item.sixteenBits(shift) % 256]++] = item;
    }

    ByByte low_{}, high_{};
    Pass pass_ = Pass::count;
    std::size_t done_ = 0;
};

/// A stable sort by key. `spare` has room for as many items.
template <class T = void>
void radixSort(Span<Keyed> items, Keyed* spare) {
    if (items.size() <= SixteenBitSort<T>::fewItems)
        return insertionSort(items.data(), items.size(), [](Keyed a, Keyed b) { return a.key() < b.key(); });
    SixteenBitSort<T> sort;
    Budget budget = Budget::unlimited();
    sort.advance(items, spare, Keyed::keyShift, budget);
    sort.advance(items, spare, Keyed::keyShift + 16, budget);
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
