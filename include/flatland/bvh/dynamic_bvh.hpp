// The broad phase: a BVH of boxes by id. An edit is only noted, and the next search brings the nodes up to date in the
// cheapest way:
//   - after a few edits, item by item;
//   - after many, by refitting every node's box;
//   - once the refitted boxes have grown loose, by building the tree afresh ("packing").
#pragma once

#include "../base/list.hpp"
#include "../base/staleness.hpp"
#include "hierarchy.hpp"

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
            room_ = maxOf(room_ + room_ / 4 + 16, count);
            reserve();
        }
        if (count > items_.size()) items_.resize(count);
    }

    /// An item with no layers, or whose box is inside out, is found by no search.
    FLATLAND_INLINE void set(Id id, const AABB& box, std::uint32_t layers) {
        const Extent item{indexable(box), layers};
        index_.turnover += items_[id].isPresent() != item.isPresent() ? 1U : 0U;
        items_[id] = item;
        if (++index_.edits <= fewEdits()) noteEdit(id);
    }
    void setLayers(Id id, std::uint32_t layers) { set(id, AABB(items_[id].box), layers); }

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
        PackingOrder<> order;
        List<Id> edited;             // since the last search, for as long as they are few
        std::size_t edits = 0;       // how many there were in all
        std::size_t turnover = 0;    // how many of them brought an item in or took one out
        std::size_t sinceRefit = 0;  // edits taken one by one

        void forgetEdits() {
            edited.clear();
            edits = turnover = 0;
        }
    };

    /// Past this mean stretch of the nodes, packing afresh soon pays for itself.
    static constexpr float slackStretch = 0.12F;

    /// An edit on its own costs about as much as refitting sixteen items.
    std::size_t fewEdits() const { return items_.size() / 16 + 4; }

    void swap(DynamicBvh& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(room_, other.room_);
        std::swap(index_, other.index_);
        const bool wasStale = staleness_.isStale();
        staleness_.setStale(other.staleness_.isStale());
        other.staleness_.setStale(wasStale);
    }

    FLATLAND_NOINLINE void noteEdit(Id id) {
        index_.edited.push_back(id);
        staleness_.setStale(true);
    }

    FLATLAND_NOINLINE void reserve() {
        index_.nodes.reserve(room_);
        index_.order.reserve(room_);
        index_.edited.reserve(room_ / 16 + 4);
    }

    FLATLAND_NOINLINE void catchUpOnce() const {
        staleness_.endBy([this] { catchUp(); });
    }

    void catchUp() const {
        // Boxes that follow their items one by one only ever widen, so now and then they are all refitted anyway.
        index_.sinceRefit += index_.edits;
        const bool few = index_.edits == index_.edited.size() && index_.sinceRefit <= 4 * items_.size();
        if (!(few ? updateEdited() : updateAll())) pack();
        index_.forgetEdits();
    }

    // Each of these returns false if it is time to pack.

    bool updateEdited() const {
        bool updated = true;
        for (const Id id : index_.edited) updated = updated && update(id);
        return updated;
    }

    bool updateAll() const {
        index_.sinceRefit = 0;
        if (index_.turnover > fewEdits() || index_.nodes.refit(items_) > slackStretch) return false;
        if (index_.turnover == 0) return true;
        for (Id id = 0; id < items_.size(); ++id)
            if (index_.nodes.holds(id) && !items_[id].isPresent()) index_.nodes.erase(id);
        for (Id id = 0; id < items_.size(); ++id)
            if (!index_.nodes.holds(id) && !update(id)) return false;
        return true;
    }

    bool update(Id id) const {
        const Extent& item = items_[id];
        if (index_.nodes.holds(id)) {
            if (item.isPresent() && index_.nodes.nudge(id, item)) return true;
            index_.nodes.erase(id);
        }
        if (!item.isPresent()) return true;
        if (!index_.nodes.canInsert()) return false;
        index_.nodes.insert(id, item);
        return true;
    }

    void pack() const {
        index_.nodes.pack(index_.order.of(items_), items_);
        index_.sinceRefit = 0;
    }

    List<Extent> items_;
    std::size_t room_ = 0;  // how many ids the index has memory for
    mutable Index index_;
    mutable Staleness staleness_;
};

}  // namespace flatland::detail
