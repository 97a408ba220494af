// The broad phase: a BVH of boxes by id. An edit is only noted, and the next search brings the nodes up to date in the
// cheapest way:
//   - after a few edits, item by item;
//   - after many, by refitting every node's box, and reinserting the few items that have jumped;
//   - if many have come, gone or jumped, by building the tree afresh ("packing").
// The first two ways wear the tree: its boxes grow loose, and its nodes split. So each catch-up also does a slice of
// packing the tree's successor, in proportion to the wear, and no search pays for a whole packing.
#pragma once

#include "../base/list.hpp"
#include "../base/staleness.hpp"
#include "successor.hpp"
#include "wear.hpp"

#include <utility>

namespace flatland::detail {

/// Const calls are safe from many threads at once. Only `makeRoom` allocates.
template <class = void>
class DynamicBvh {
public:
    DynamicBvh() = default;
    DynamicBvh(const DynamicBvh& other) : items_(other.items_), room_(other.room_) {
        other.view();  // after which no other thread will write to it
        index_ = other.index_;
        reserve();
    }
    DynamicBvh(DynamicBvh&& other) noexcept { swap(other); }
    DynamicBvh& operator=(const DynamicBvh& other) { return *this = DynamicBvh(other); }
    DynamicBvh& operator=(DynamicBvh&& other) noexcept {
        DynamicBvh(std::move(other)).swap(*this);
        return *this;
    }
    ~DynamicBvh() = default;

    const AABB& box(Id id) const { return items_[id].box; }
    std::uint32_t layers(Id id) const { return items_[id].layers; }

    /// For the ids under `count`. A new one has no box as yet.
    FLATLAND_INLINE void makeRoom(std::size_t count) {
        if (count > room_) {
            room_ = maxOf(grown(room_), count);
            reserve();
        }
        if (count == items_.size() + 1) items_.push_back({});
        else if (count > items_.size()) items_.resize(count);
    }

    /// A box is given as its sides, which keeps it in one register. An item with no layers, or whose box is inside out,
    /// is found by no search.
    FLATLAND_INLINE void set(Id id, Float4 sides, std::uint32_t layers) {
        Extent& item = items_[id];
        if (!isOrdinary(sides)) [[unlikely]]
            return setUnusual(id, sides, layers);
        if (item.isPresent() != (layers != 0)) ++index_.turnover;
        item = {boxWithSides(sides), layers};
        countEdit(id);
    }
    void setLayers(Id id, std::uint32_t layers) { set(id, sidesOf(items_[id].box), layers); }

    /// The same as `set` with the layers that it has.
    FLATLAND_INLINE void move(Id id, Float4 sides) {
        Extent& item = items_[id];
        if (!isOrdinary(sides) || item.box.min.x > item.box.max.x) [[unlikely]]
            return setUnusual(id, sides, item.layers);
        item.box = boxWithSides(sides);
        countEdit(id);
    }

    /// Keeps its memory.
    void clear() {
        items_.clear();
        pack();
        index_.forgetEdits();
    }

    /// The nodes, with every edit so far. The first thread to ask does the work while any others wait.
    FLATLAND_INLINE BvhView view() const {
        if (staleness_.isStale()) catchUpOnce();
        return index_.nodes.view();
    }

private:
    struct Index {
        Hierarchy<> nodes;
        Successor<> successor;
        List<Id> edited;           // since the last search, for as long as they are few
        std::size_t edits = 0;     // how many there were in all
        std::size_t turnover = 0;  // how many of them brought an item in or took one out
        Wear<> wear;

        void forgetEdits() {
            edited.clear();
            edits = turnover = 0;
        }
    };

    /// By little, since the nodes are most of a World's memory. A small world has little to waste, and grows faster.
    static std::size_t grown(std::size_t room) {
        return room + maxOf(room / 8, minOf<std::size_t>(room / 2, 1024)) + 16;
    }

    /// An edit on its own costs about as much as refitting sixteen items.
    static std::size_t fewAmong(std::size_t items) { return items / 16 + 4; }
    std::size_t fewEdits() const { return fewAmong(items_.size()); }
    /// To reinsert this many, here and in the successor, would cost about as much as packing.
    std::size_t manyStrays() const { return items_.size() / 20 + 4; }

    void swap(DynamicBvh& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(room_, other.room_);
        std::swap(index_, other.index_);
        const bool wasStale = staleness_.isStale();
        staleness_.setStale(other.staleness_.isStale());
        other.staleness_.setStale(wasStale);
    }

    /// Whether `indexable` would leave the box as it is.
    static FLATLAND_INLINE bool isOrdinary(Float4 sides) {
        const Float4 edges(-worldEdge, -worldEdge, worldEdge, worldEdge);
        return ((shuffled<0, 1, 2, 3>(edges, sides) <= shuffled<0, 1, 2, 3>(sides, edges)) &
                (sides.permuted<0, 1, 0, 1>() <= sides))
            .all();
    }
    FLATLAND_NOINLINE void setUnusual(Id id, Float4 sides, std::uint32_t layers) {
        const Extent item{indexable(boxWithSides(sides)), layers};
        index_.turnover += items_[id].isPresent() != item.isPresent() ? 1U : 0U;
        items_[id] = item;
        countEdit(id);
    }

    FLATLAND_INLINE void countEdit(Id id) {
        if (++index_.edits <= fewEdits()) noteEdit(id);
    }
    FLATLAND_NOINLINE void noteEdit(Id id) {
        index_.edited.push_back(id);
        staleness_.setStale(true);
    }

    FLATLAND_NOINLINE void reserve() {
        index_.nodes.reserve(room_);
        index_.successor.reserve(room_);
        index_.edited.reserve(fewAmong(room_));
    }

    FLATLAND_NOINLINE void catchUpOnce() const {
        staleness_.endBy([this] { catchUp(); });
    }

    void catchUp() const {
        if (!(index_.edits == index_.edited.size() ? updateEdited() : updateAll())) pack();
        index_.forgetEdits();
    }

    // Each of these returns false if it is time to pack.

    bool updateEdited() const {
        constexpr std::size_t ahead = 6;
        List<Id>& ids = index_.edited;
        std::size_t strays = 0;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const Id id = ids[i], soon = ids[minOf(i + ahead, ids.size() - 1)];
            index_.nodes.prefetchLeaf(soon);
            index_.successor.prefetchToFollow(soon);
            index_.successor.follow(id, items_[id]);
            if (!index_.nodes.nudge(id, items_[id])) ids[strays++] = id;
        }
        index_.wear.noteNudges(ids.size() - strays);
        ids.resize(strays);
        if (strays > manyStrays() || !reinsert(ids)) return false;
        packSuccessor(0);
        if (index_.successor.isPacked() && index_.successor.replaySome(items_)) succeed();
        return true;
    }

    bool updateAll() const {
        if (index_.turnover > fewEdits()) return false;
        const bool isNew = index_.successor.isPacked();  // the refit below brings it up to date, with no replay
        if (isNew) succeed();

        List<Id>& strays = index_.edited;
        strays.clear();
        const float stretch = index_.nodes.refit(items_, strays, manyStrays());
        if (index_.turnover > 0 || isNew) {
            for (Id id = 0; id < items_.size() && strays.size() < manyStrays(); ++id)
                if (index_.nodes.holds(id) != items_[id].isPresent()) strays.push_back(id);
        }
        if (stretch > Wear<>::ruinedStretch || strays.size() == manyStrays() || !reinsert(strays)) return false;

        index_.wear.noteRefit(stretch, isNew);
        packSuccessor(index_.wear.dueForRefit(index_.successor.isBegun(), packingSteps()));
        return true;
    }

    /// An id may come twice, and need be neither held nor present.
    bool reinsert(Span<const Id> ids) const {
        Hierarchy<>& nodes = index_.nodes;
        const std::size_t spareBefore = nodes.spareNodes();
        for (const Id id : ids) nodes.erase(id);
        for (const Id id : ids)
            if (items_[id].isPresent() && !nodes.holds(id) && !nodes.insert(id, items_[id])) return false;
        index_.wear.noteReinsertions(ids.size());
        index_.wear.noteSplits(spareBefore - nodes.spareNodes(), nodes.spareNodes(), packingSteps());
        return true;
    }

    /// Spends `steps` on the successor, and what the edits owe besides.
    void packSuccessor(std::int64_t steps) const {
        steps += index_.wear.takeDueForEdits(minOf(index_.edits, fewEdits()), fewEdits() / 4,
                                             index_.successor.isBegun(), packingSteps());
        if (steps > 0) index_.successor.packSome(items_, steps);
    }

    std::int64_t packingSteps() const { return Successor<>::stepsAnItem * static_cast<std::int64_t>(items_.size()); }

    void succeed() const {
        index_.successor.replace(index_.nodes);
        index_.wear.forget();
    }

    void pack() const {
        index_.successor.packAtOnce(items_, index_.nodes);
        index_.wear.forget();
    }

    List<Extent> items_;
    std::size_t room_ = 0;  // how many ids the index has memory for
    mutable Index index_;
    mutable Staleness staleness_;
};

}  // namespace flatland::detail
