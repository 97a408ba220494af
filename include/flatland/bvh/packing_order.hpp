// The order in which boxes are packed into the BVH when it is built afresh: that of a k-d tree (Bentley, 1975) whose
// halves fall on the nodes' own boundaries. Each node then covers a patch of the plane that its neighbours hardly
// overlap, however unevenly the boxes are spread.
//   1. Snap the boxes' centres to a grid, and radix sort them along x and along y.
//   2. Split the group across its longer side, so that the first part fills whole nodes.
//   3. Repeat on both parts, with a finer grid for one that is crowded into few cells.
// Each step is a series of passes over one group, so the work can stop at any item and go on later.
#pragma once

#include "../base/budget.hpp"
#include "../base/list.hpp"
#include "../base/span.hpp"
#include "../math/radix_sort.hpp"
#include "node.hpp"

namespace flatland::detail {

/// A template only so that a file which never uses it does not compile it; so are the other classes of this folder.
template <class = void>
class PackingOrder {
public:
    /// The memory that it works in: three rows, and one order, each with a place for every item.
    struct Room {
        Keyed* rows;
        Id* order;
    };

    /// After this, it allocates nothing.
    void reserve() { waiting_.reserve(mostWaiting); }

    /// The ids of the items that are present, in order.
    Span<const Id> of(Span<const Extent> items, Room room) {
        Budget budget = Budget::unlimited();
        clear();
        advance(items, room, budget);
        return {room.order, count_};
    }

    /// Makes ready for new items. It keeps its memory.
    void clear() {
        waiting_.clear();
        sort_.reset();
        stage_ = Stage::gather;
        done_ = count_ = 0;
        axis_ = 0;
    }

    /// Goes on until the order is whole, or else returns false. The items, and what is in the room,
    /// must be the same each time.
    FLATLAND_NOINLINE bool advance(Span<const Extent> items, Room room, Budget& budget) {
        room_ = room;
        while (stage_ != Stage::finished && !budget.isSpent()) stage_ = advanceStage(items, budget);
        return stage_ == Stage::finished;
    }

    /// Of the items that are present.
    std::size_t count() const { return count_; }

private:
    static constexpr std::size_t leafSize = 4;
    static constexpr std::size_t mostWaiting = 32;  // one for each halving of 2^32 items

    // An item's key is the cell of a square grid that its centre is in: sixteen bits of x under sixteen of y.
    static constexpr std::uint32_t lastCell = 0xffff;
    static constexpr unsigned shiftOf(unsigned axis) { return Keyed::keyShift + 16 * axis; }

    /// The same items in order of x and in order of y, with ties in order of id. Each list is a place in the room's
    /// rows. A group keeps to the same columns in all three, and ends up in those of the order.
    struct Group {
        std::array<std::size_t, 2> along;
        std::size_t spare, count;
    };

    /// What is being done to `group_`. Those from `measure` to `sortOnY` lay a grid over it.
    enum class Stage {
        gather,
        sortOnLowId,
        sortOnHighId,
        measure,
        countLarge,
        snap,
        sortOnX,
        sortOnY,
        divide,
        output,
        finished
    };

    /// Returns the stage that comes next, which is the same one if the budget ran out.
    FLATLAND_INLINE Stage advanceStage(Span<const Extent> items, Budget& budget) {
        const auto sort = [&](unsigned axis, unsigned shift) {
            return sort_.advance({list(axis), group_.count}, &room_.rows[group_.spare], shift, budget);
        };
        switch (stage_) {
        case Stage::gather: return !gather(items, budget) ? stage_ : count_ > leafSize ? Stage::measure : Stage::output;
        case Stage::sortOnLowId: return sort(0, 0) ? Stage::sortOnHighId : stage_;
        case Stage::sortOnHighId: return sort(0, 16) ? Stage::measure : stage_;
        case Stage::measure: return !measure(items, budget) ? stage_ : isOnePoint() ? Stage::output : Stage::countLarge;
        case Stage::countLarge: return countLarge(items, budget) ? Stage::snap : stage_;
        case Stage::snap: return snap(items, budget) ? Stage::sortOnX : stage_;
        case Stage::sortOnX: return sort(0, shiftOf(0)) ? Stage::sortOnY : stage_;
        case Stage::sortOnY: return sort(1, shiftOf(1)) ? stageOnGrid() : stage_;
        case Stage::divide: return divide(budget) ? firstStage() : stage_;
        default: return output(budget) ? takeNextGroup() : stage_;
        }
    }

    /// A group that is crowded into few cells gets a grid of its own, so that a far outlier or a dense cluster does not
    /// blur the order of the rest.
    FLATLAND_INLINE Stage firstStage() {
        const std::size_t across = cellsAcross(0), up = cellsAcross(1), cells = maxOf(across, up);
        if (cells * cells / 16 < group_.count && group_.count > leafSize) return Stage::sortOnLowId;
        return stageOnGrid();
    }
    FLATLAND_INLINE Stage stageOnGrid() {
        axis_ = cellsAcross(1) > cellsAcross(0) ? 1 : 0;
        return group_.count > 2 * leafSize ? Stage::divide : Stage::output;
    }
    FLATLAND_INLINE Stage takeNextGroup() {
        if (waiting_.empty()) return Stage::finished;
        group_ = waiting_.back();
        waiting_.pop_back();
        return firstStage();
    }

    FLATLAND_INLINE Keyed* list(unsigned axis) { return room_.rows + group_.along[axis]; }
    FLATLAND_INLINE std::size_t cellsAcross(unsigned axis) {
        return list(axis)[group_.count - 1].sixteenBits(shiftOf(axis)) - list(axis)[0].sixteenBits(shiftOf(axis));
    }

    static Vec2 twiceCenterOf(const Extent& item) { return item.box.min + item.box.max; }
    float side() const { return maxOf(centers_.max.x - centers_.min.x, centers_.max.y - centers_.min.y); }
    bool isOnePoint() const { return side() < 1 / worldEdge; }
    /// A box with a greater half-perimeter spans many neighbours.
    float largeSize() const { return 16 * side() / ieeeSqrt(static_cast<float>(group_.count)); }

    // Each of these is one pass, and returns whether it has reached the end.

    bool gather(Span<const Extent> items, Budget& budget) {
        return budget.pass(done_, items.size(), 2, [&](std::size_t from, std::size_t to) {
            std::size_t count = count_;
            for (std::size_t id = from; id < to; ++id)
                if (items[id].isPresent()) room_.rows[count++] = Keyed::of(0, static_cast<Id>(id));
            count_ = count;
            group_ = {{0, count}, 2 * count, count};
        });
    }

    bool measure(Span<const Extent> items, Budget& budget) {
        axis_ = 0;
        return budget.pass(done_, group_.count, 1, [&](std::size_t from, std::size_t to) {
            AABB centers = from == 0 ? noBox : centers_;
            float largest = from == 0 ? 0 : largest_;
            for (const Keyed item : Span<Keyed>(list(0) + from, to - from)) {
                centers = merged(centers, boundsOf(twiceCenterOf(items[item.index()])));
                largest = maxOf(largest, halfPerimeterOf(items[item.index()].box));
            }
            centers_ = centers;
            largest_ = largest;
        });
    }

    bool countLarge(Span<const Extent> items, Budget& budget) {
        if (done_ == 0) largeCount_ = 0;
        if (largest_ <= largeSize()) return true;
        return budget.pass(done_, group_.count, 1, [&, large = largeSize()](std::size_t from, std::size_t to) {
            std::size_t count = largeCount_;
            for (const Keyed item : Span<Keyed>(list(0) + from, to - from))
                count += halfPerimeterOf(items[item.index()].box) > large ? 1U : 0U;
            largeCount_ = count;
        });
    }

    /// A few large boxes would each bloat a branch of their own, so they go last, together.
    bool snap(Span<const Extent> items, Budget& budget) {
        const float scale = (static_cast<float>(lastCell) - 0.5F) / side();
        const float large = largeCount_ <= group_.count / 2 ? largeSize() : FLT_MAX;
        return budget.pass(done_, group_.count, 2, [&, low = centers_.min](std::size_t from, std::size_t to) {
            Keyed *const first = list(0), *const second = list(1);
            for (std::size_t i = from; i < to; ++i) {
                const Extent& item = items[first[i].index()];
                const Vec2 cell = (twiceCenterOf(item) - low) * scale;
                const auto key = static_cast<std::uint32_t>(cell.x) | static_cast<std::uint32_t>(cell.y) << 16U;
                const bool isLarge = halfPerimeterOf(item.box) > large;
                first[i] = second[i] = Keyed::of(isLarge ? lastCell | lastCell << 16U : key, first[i].index());
            }
        });
    }

    /// Splits the group on `axis_`, and sets the second part aside. Both lists of both parts stay in order, with no
    /// branch on any item.
    FLATLAND_INLINE bool divide(Budget& budget) {
        std::size_t child = leafSize;  // how many items a full child of this node holds
        while (4 * child < group_.count) child *= 4;
        const std::size_t few = group_.count > 3 * child ? 2 * child : child;

        const std::uint64_t rankBits = ~(std::uint64_t{lastCell} << shiftOf(1 - axis_));
        const std::uint64_t firstLate = list(axis_)[few].bits & rankBits;
        const auto deal = [&](std::size_t from, std::size_t to) FLATLAND_INLINE_LAMBDA {
            Keyed* const spare = &room_.rows[group_.spare];
            std::size_t early = from == 0 ? 0 : earlyCount_, late = few + from - early;
#ifdef __GNUC__
#pragma GCC unroll 4
#endif
            for (const Keyed item : Span<Keyed>(list(1 - axis_) + from, to - from)) {
                const std::size_t ifEarly = (item.bits & rankBits) < firstLate ? SIZE_MAX : 0;  // all ones, or none
                spare[late ^ ((early ^ late) & ifEarly)] = item;
                early -= ifEarly;
                late += 1 + ifEarly;
            }
            earlyCount_ = early;
        };
        if (!budget.pass(done_, group_.count, 1, deal)) return false;
        std::swap(group_.along[1 - axis_], group_.spare);
        waiting_.push_back({{group_.along[0] + few, group_.along[1] + few}, group_.spare + few, group_.count - few});
        group_.count = few;
        return true;
    }

    FLATLAND_INLINE bool output(Budget& budget) {
        Id* const out = room_.order + minOf(minOf(group_.along[0], group_.along[1]), group_.spare);
        const Keyed* const in = list(axis_);
        return budget.pass(done_, group_.count, 2, [&](std::size_t from, std::size_t to) FLATLAND_INLINE_LAMBDA {
            for (std::size_t i = from; i < to; ++i) out[i] = in[i].index();
        });
    }

    Room room_{};  // for the present call
    std::size_t count_ = 0;
    Group group_{};
    List<Group> waiting_;
    Stage stage_ = Stage::gather;

    // What the passes over `group_` have found so far.
    std::size_t done_ = 0;
    AABB centers_ = noBox;  // doubled
    float largest_ = 0;     // half-perimeter
    std::size_t largeCount_ = 0, earlyCount_ = 0;
    unsigned axis_ = 0;  // the longer
    SixteenBitSort<> sort_;
};

}  // namespace flatland::detail
