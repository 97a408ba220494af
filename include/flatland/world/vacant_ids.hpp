// The ids that a World has no member at, with the lowest always at hand.
#pragma once

#include "../base/id.hpp"
#include "../base/list.hpp"

#include <array>
#include <bit>

namespace flatland::detail {

/// A bit for each id, under tiers that have a bit for each word below that is not zero. Only `makeRoom` allocates.
template <class = void>
class VacantIds {
public:
    /// For the ids under `count`.
    FLATLAND_INLINE void makeRoom(std::size_t count) {
        if (count > tiers_[0].size() * wordBits) grow(count);
    }

    void insert(Id id) {
        for (List<Word>& tier : tiers_) {
            tier[id / wordBits] |= bitOf(id);
            id /= wordBits;
        }
    }

    void erase(Id id) {
        for (List<Word>& tier : tiers_) {
            if ((tier[id / wordBits] &= ~bitOf(id)) != 0) return;
            id /= wordBits;
        }
    }

    /// There must be one.
    Id lowest() const {
        Id id = 0;
        while (tiers_.back()[id] == 0) ++id;
        for (std::size_t tier = tiers_.size(); tier-- > 0;)
            id = id * wordBits + static_cast<Id>(std::countr_zero(tiers_[tier][id]));
        return id;
    }

    /// Keeps its memory.
    void clear() {
        for (List<Word>& tier : tiers_) tier.clear();
    }

private:
    using Word = std::uint64_t;
    static constexpr Id wordBits = 64;

    static Word bitOf(Id id) { return Word{1} << (id % wordBits); }

    /// From the top down, so that running out of memory leaves no word without one above it.
    FLATLAND_NOINLINE void grow(std::size_t count) {
        const auto wordsFor = [](std::size_t bits) { return (bits + wordBits - 1) / wordBits; };
        tiers_[2].resize(wordsFor(wordsFor(wordsFor(count))));
        tiers_[1].resize(wordsFor(wordsFor(count)));
        tiers_[0].resize(wordsFor(count));
    }

    std::array<List<Word>, 3> tiers_;
};

}  // namespace flatland::detail
