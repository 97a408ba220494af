// Orders boxes along a Hilbert curve, so that any run of them is a compact patch of the plane. Packing a tree in that
// order is from Kamel and Faloutsos, "On Packing R-trees" (1993).
#pragma once

#include "box_node.hpp"

#include <bit>
#include <span>
#include <vector>

namespace flatland::detail {

struct Ranked {
    std::uint32_t rank;
    Id id;
};

/// Follows the curve down four levels of quadrants. The index is the curve's pose (bit 0: x and y are swapped; bit 1:
/// both are reversed), four bits of x and four of y. The entry is the next pose, and eight bits of distance along it.
template <class Entry>
inline constexpr std::array<Entry, 1024> hilbertSteps = [] {
    std::array<Entry, 1024> steps{};
    for (unsigned i = 0; i < steps.size(); ++i) {
        unsigned pose = i >> 8U, along = 0;
        for (unsigned bit = 4; bit-- > 0;) {
            const unsigned x = ((i >> (4 + bit)) ^ (pose >> 1U)) & 1U, y = ((i >> bit) ^ (pose >> 1U)) & 1U;
            const unsigned right = (pose & 1U) != 0 ? y : x, top = (pose & 1U) != 0 ? x : y;
            along = 4 * along + ((3 * right) ^ top);
            if (top == 0) pose ^= 1 + 2 * right;
        }
        steps[i] = static_cast<Entry>(pose << 8U | along);
    }
    return steps;
}();

/// A template only so that a file which never uses it does not compile it; so are the other classes of this folder.
template <class Step = std::uint16_t>
class HilbertSorter {
public:
    /// Makes room for sorting this many boxes without allocating.
    void reserve(std::size_t count) {
        order_.clear();
        spare_.clear();
        order_.reserve(count);
        spare_.reserve(count);
    }

    /// The ids of the items that are present, in order. It is valid until the next call.
    std::span<const Ranked> sorted(std::span<const Extent> items) {
        order_.resize(items.size());
        spare_.resize(items.size());
        std::size_t count = 0;
        for (Id id = 0; id < items.size(); ++id)
            if (items[id].isPresent()) order_[count++].id = id;
        const std::span<Ranked> present(order_.data(), count);
        sort(present, items);
        return present;
    }

private:
    static constexpr unsigned finestGrid = 11;  // in bits a side: the counts of a radix pass fit the nearest cache
    static constexpr std::size_t leafSize = 4;

    static std::uint32_t distanceAlongCurve(std::uint32_t x, std::uint32_t y) {
        std::uint32_t pose = 0, along = 0;
        const auto descend = [&](unsigned shift) {
            const std::uint32_t step = hilbertSteps<Step>[pose | ((x >> shift) & 15U) << 4U | ((y >> shift) & 15U)];
            along = along << 8U | (step & 0xffU);
            pose = step & 0x300U;
        };
        descend(8);
        descend(4);
        descend(0);
        return along;
    }

    /// Boxes that share a rank are sorted again on a grid of their own, so a far outlier or a dense town does not
    /// blur the order of the rest. Each such step halves the run or shrinks its grid, which bounds the depth.
    void sort(std::span<Ranked> run, std::span<const Extent> items) {
        if (run.size() <= leafSize) return;
        const unsigned bits = minOf(static_cast<unsigned>(std::bit_width(run.size())) / 2 + 2, finestGrid);
        if (!rank(run, items, bits)) return;
        const std::span<Ranked> spare(spare_.data(), run.size());
        sortByDigit(run, spare, 0, bits);
        sortByDigit(spare, run, bits, bits + 1);
        for (std::size_t start = 0; start + leafSize < run.size(); ++start) {
            if (run[start].rank != run[start + leafSize].rank) continue;
            std::size_t end = start + leafSize;
            while (end < run.size() && run[end].rank == run[start].rank) ++end;
            if (end - start < run.size()) sort(run.subspan(start, end - start), items);
            start = end - 1;
        }
    }

    /// Ranks each box by its centre's cell in a square grid of `bits` bits a side. False if the centres are one point.
    static bool rank(std::span<Ranked> run, std::span<const Extent> items, unsigned bits) {
        const auto twiceCenter = [&](Id id) { return items[id].box.min + items[id].box.max; };
        Vec2 low = noBox.min, high = noBox.max;
        for (const Ranked& item : run) {
            low = minOf(low, twiceCenter(item.id));
            high = maxOf(high, twiceCenter(item.id));
        }
        const float side = maxOf(high.x - low.x, high.y - low.y);
        if (side < 1 / worldEdge) return false;

        // A few boxes that span many neighbours would each bloat a branch of their own, so they go last, together.
        const float largeGirth = 16 * side / std::sqrt(static_cast<float>(run.size()));
        const auto isLarge = [&](Id id) { return girthOf(items[id].box) > largeGirth; };
        const float scale = (static_cast<float>(1U << bits) - 0.5F) / side;
        std::size_t largeCount = 0;
        for (Ranked& item : run) {
            const Vec2 cell = (twiceCenter(item.id) - low) * scale;
            item.rank = distanceAlongCurve(static_cast<std::uint32_t>(cell.x), static_cast<std::uint32_t>(cell.y));
            largeCount += isLarge(item.id) ? 1U : 0U;
        }
        if (largeCount > 0 && largeCount <= run.size() / 2)
            for (Ranked& item : run)
                if (isLarge(item.id)) item.rank = 1U << (2 * bits);
        return true;
    }

    /// One stable pass of a radix sort. Not inlined, to keep its counts out of the frames of the recursion.
    static FLATLAND_NOINLINE void sortByDigit(std::span<const Ranked> from, std::span<Ranked> to, unsigned shift,
                                              unsigned bits) {
        const std::uint32_t last = (1U << bits) - 1;
        std::array<std::uint32_t, std::size_t{2} << finestGrid> starts;
        for (std::uint32_t digit = 0; digit <= last; ++digit) starts[digit] = 0;
        for (const Ranked& item : from) ++starts[(item.rank >> shift) & last];
        for (std::uint32_t digit = 0, total = 0; digit <= last; ++digit) total += std::exchange(starts[digit], total);
        for (const Ranked& item : from) to[starts[(item.rank >> shift) & last]++] = item;
    }

    std::vector<Ranked> order_, spare_;
};

}  // namespace flatland::detail
