// The order in which boxes are packed into the BVH when it is built afresh: that of a k-d tree (Bentley, 1975) whose
// halves fall on the nodes' own boundaries. Each node then covers a patch of the plane that its neighbours hardly
// overlap, however unevenly the boxes are spread.
//   1. Snap the boxes' centres to a grid, and radix sort them along x and along y.
//   2. Split the group across its longer side, so that the first part fills whole nodes.
//   3. Repeat on both parts, with a finer grid for one that is crowded into few cells.
#pragma once

#include "../base/list.hpp"
#include "../base/span.hpp"
#include "../math/radix_sort.hpp"
#include "node.hpp"

#include <cstring>

namespace flatland::detail {

/// A template only so that a file which never uses it does not compile it; so are the other classes of this folder.
template <class = void>
class PackingOrder {
public:
    /// Makes room for ordering this many boxes without allocating.
    void reserve(std::size_t count) {
        room_.clear();
        room_.reserve(3 * count);
    }

    /// The items that are present, in order. It is valid until the next call.
    Span<const Keyed> of(Span<const Extent> items) {
        room_.resize(3 * items.size());
        Keyed* const first = room_.data();
        std::size_t count = 0;
        for (Id id = 0; id < items.size(); ++id)
            if (items[id].isPresent()) first[count++] = Keyed::of(0, id);
        Group all{{first, first + count}, first + 2 * count, count};
        if (count > leafSize && placeOnGrid(all, items.data())) divide(all, items.data(), first);
        return {first, count};
    }

private:
    static constexpr std::size_t leafSize = 4;

    // An item's key is the cell of a square grid that its centre is in: sixteen bits of x under sixteen of y.
    static constexpr std::uint32_t lastCell = 0xffff;
    static constexpr unsigned shiftOf(unsigned axis) { return Keyed::keyShift + 16 * axis; }

    /// The same items in order of x and in order of y, with ties in order of id.
    struct Group {
        std::array<Keyed*, 2> along;
        Keyed* spare;  // room for as many again
        std::size_t count;

        FLATLAND_INLINE Span<Keyed> list(unsigned axis) const { return {along[axis], count}; }

        FLATLAND_INLINE std::size_t cellsAcross(unsigned axis) const {
            return list(axis).back().sixteenBits(shiftOf(axis)) - list(axis).front().sixteenBits(shiftOf(axis));
        }

        /// Splits off the first `few` on an axis. Both lists of both parts stay in order, with no branch on any item.
        FLATLAND_INLINE Group takeFirst(std::size_t few, unsigned axis) {
            const std::uint64_t rankBits = ~(std::uint64_t{lastCell} << shiftOf(1 - axis));
            const std::uint64_t firstLate = along[axis][few].bits & rankBits;
            std::size_t early = 0, late = few;
            for (const Keyed item : list(1 - axis)) {
                const std::size_t isEarly = (item.bits & rankBits) < firstLate ? 1 : 0;
                spare[late + ((early - late) & (0 - isEarly))] = item;  // at `early` if isEarly, and else at `late`
                early += isEarly;
                late += 1 - isEarly;
            }
            std::swap(along[1 - axis], spare);
            const Group first{along, spare, few};
            *this = {{along[0] + few, along[1] + few}, spare + few, count - few};
            return first;
        }
    };

    /// Lays the grid over a group whose first list is in order of id, and sorts it. False if the centres are one point.
    static bool placeOnGrid(const Group& group, const Extent* items) {
        const auto twiceCenter = [items](Keyed item) {
            return items[item.index()].box.min + items[item.index()].box.max;
        };
        Vec2 low = noBox.min, high = noBox.max;
        for (const Keyed item : group.list(0)) {
            low = minOf(low, twiceCenter(item));
            high = maxOf(high, twiceCenter(item));
        }
        const float side = maxOf(high.x - low.x, high.y - low.y);
        if (side < 1 / worldEdge) return false;

        const float scale = (static_cast<float>(lastCell) - 0.5F) / side;
        const float largeHalfPerimeter = 16 * side / std::sqrt(static_cast<float>(group.count));
        const auto isLarge = [&](Keyed item) { return halfPerimeterOf(items[item.index()].box) > largeHalfPerimeter; };
        std::size_t largeCount = 0;
        for (Keyed& item : group.list(0)) {
            const Vec2 cell = (twiceCenter(item) - low) * scale;
            item =
                Keyed::of(static_cast<std::uint32_t>(cell.x) | static_cast<std::uint32_t>(cell.y) << 16U, item.index());
            largeCount += isLarge(item) ? 1U : 0U;
        }
        // A few boxes that span many neighbours would each bloat a branch of their own, so they go last, together.
        if (largeCount > 0 && largeCount <= group.count / 2)
            for (Keyed& item : group.list(0))
                if (isLarge(item)) item = Keyed::of(lastCell | lastCell << 16U, item.index());

        std::memcpy(group.along[1], group.along[0], group.count * sizeof(Keyed));
        sortBySixteenBits<shiftOf(0)>(group.list(0), group.spare);
        sortBySixteenBits<shiftOf(1)>(group.list(1), group.spare);
        return true;
    }

    /// A group that is crowded into few cells gets a grid of its own, so that a far outlier or a dense cluster does not
    /// blur the order of the rest. False if its centres are one point.
    FLATLAND_INLINE static bool sharpen(const Group& group, const Extent* items) {
        const std::size_t cells = maxOf(group.cellsAcross(0), group.cellsAcross(1));
        if (cells * cells / 16 >= group.count) return true;
        radixSort<0>(group.list(0), group.spare);
        return placeOnGrid(group, items);
    }

    /// Halves the group across its longer side, again and again. `out` is one of its own three lists.
    static void divide(Group& group, const Extent* items, Keyed* out) {
        const auto longerAxis = [&group] { return group.cellsAcross(1) > group.cellsAcross(0) ? 1U : 0U; };
        while (sharpen(group, items) && group.count > 2 * leafSize) {
            std::size_t child = leafSize;  // how many items a full child of this node holds
            while (4 * child < group.count) child *= 4;
            const std::size_t half = group.count > 3 * child ? 2 * child : child;
            Group first = group.takeFirst(half, longerAxis());
            divide(first, items, out);
            out += half;
        }
        for (const Keyed item : group.list(longerAxis())) *out++ = item;
    }

    List<Keyed> room_;
};

}  // namespace flatland::detail
