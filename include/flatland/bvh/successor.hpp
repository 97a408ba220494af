// The tree that will replace a worn one. It is packed a slice at a time, while the worn tree goes on taking edits and
// answering searches: this is global rebuilding.
//   1. Copy the items. It does not matter that they are copied at different times.
//   2. Put the copies in packing order, and build the nodes over them.
//   3. Replay: go through the ids, and update each item that differs from its copy. From then on, that id's edits go to
//      both trees.
//
// Steps 1 and 2 need no memory but the new tree's own. Each thing is done with before the nodes reach it:
//
//     ordering   | the sort's three rows  | order | copies             |
//     packing    | leaves                 | branches |  room to split  |
#pragma once

#include "../base/budget.hpp"
#include "hierarchy.hpp"
#include "packing_order.hpp"

#include <new>
#include <utility>

namespace flatland::detail {

template <class = void>
class Successor {
public:
    /// About what steps 1 and 2 take.
    static constexpr std::int64_t stepsAnItem = 56;

    /// Makes room for ids under `count`. Nothing else allocates.
    void reserve(std::size_t count) {
        order_.reserve();
        nodes_.reserve(count);
    }

    bool isBegun() const { return stage_ != Stage::idle; }
    bool isPacked() const { return stage_ == Stage::replaying; }

    /// Begins steps 1 and 2, or goes on with them. Any steps left over are for `replaySome`.
    FLATLAND_NOINLINE void packSome(Span<const Extent> items, std::int64_t steps) {
        budget_.add(steps);
        if (stage_ == Stage::idle) {
            stage_ = Stage::copying;
            count_ = items.size();
        }
        if (budget_.isSpent() || isPacked()) return;
        const Workspace space = workspaceFor(count_);
        const Span<const Extent> copies(space.copies, count_);
        const auto copy = [&](std::size_t from, std::size_t to) {
            for (std::size_t id = from; id < to; ++id) ::new (space.copies + id) Extent(items[id]);
        };
        if (stage_ == Stage::copying && budget_.pass(copied_, count_, stepsToCopy, copy)) stage_ = Stage::packing;
        if (stage_ == Stage::packing && order_.advance(copies, space.room, budget_) &&
            nodes_.pack({space.room.order, order_.count()}, copies, budget_))
            stage_ = Stage::replaying;
    }

    /// Goes on with step 3, and returns whether it is done. If the nodes run out, it gives up.
    FLATLAND_NOINLINE bool replaySome(Span<const Extent> items) {
        for (; replayed_ < items.size() && !budget_.isSpent(); ++replayed_) {
            nodes_.prefetchLeaf(replayed_ + idsAhead);
            budget_.spend(stepsToCompare);
            if (!nodes_.matches(replayed_, items[replayed_]) && !update(replayed_, items[replayed_])) return false;
        }
        return replayed_ == items.size();
    }

    /// The worn tree's owner calls this with each edit, unless it will refit the successor when that takes over.
    FLATLAND_INLINE void follow(Id id, const Extent& item) {
        if (id < replayed_) update(id, item);
    }
    FLATLAND_INLINE void prefetchToFollow(Id id) const {
        if (id < replayed_) nodes_.prefetchLeaf(id);
    }

    /// Swaps the tree that it has built for `worn`, and is idle again.
    void replace(Hierarchy<>& worn) {
        std::swap(nodes_, worn);
        giveUp();
    }

    /// Does the whole job now, in place of any that was begun.
    void packAtOnce(Span<const Extent> items, Hierarchy<>& worn) {
        Budget budget = Budget::unlimited();
        giveUp();
        worn.clear();
        worn.pack(order_.of(items, workspaceFor(items.size()).room), items, budget);
        giveUp();
    }

private:
    enum class Stage { idle, copying, packing, replaying };

    static constexpr std::int64_t stepsToCopy = 5, stepsToCompare = 8, stepsToNudge = 60, stepsToReinsert = 300;

    static constexpr Id idsAhead = 8;  // how early the replay fetches a leaf

    struct Workspace {
        PackingOrder<>::Room room;
        Extent* copies;
    };

    /// The rows are as large as the leaves, and so are the order and the copies together.
    Workspace workspaceFor(std::size_t count) {
        static_assert(12 * sizeof(Keyed) <= sizeof(BvhNode) && 4 * (sizeof(Id) + sizeof(Extent)) <= sizeof(BvhNode));
        const std::size_t leaves = (count + 3) / 4;
        BvhNode* const memory = nodes_.lend(2 * leaves);
        Id* const order = reinterpret_cast<Id*>(memory + leaves);
        return {{reinterpret_cast<Keyed*>(memory), order}, reinterpret_cast<Extent*>(order + count)};
    }

    /// False if it has had to give up.
    FLATLAND_NOINLINE bool update(Id id, const Extent& item) {
        const bool isNudged = nodes_.nudge(id, item);
        // An edit that is only followed is not paid for here, or a busy tree could hold up the replay for ever.
        if (id == replayed_) budget_.spend(isNudged ? stepsToNudge : stepsToReinsert);
        if (isNudged) return true;
        nodes_.erase(id);
        if (!item.isPresent() || nodes_.insert(id, item)) return true;
        giveUp();
        return false;
    }

    FLATLAND_NOINLINE void giveUp() {
        stage_ = Stage::idle;
        budget_ = {};
        copied_ = replayed_ = 0;
        order_.clear();
        nodes_.clear();
    }

    Stage stage_ = Stage::idle;
    Budget budget_;
    std::size_t count_ = 0, copied_ = 0;  // of the ids that there were when it began
    Id replayed_ = 0;
    PackingOrder<> order_;
    Hierarchy<> nodes_;
};

}  // namespace flatland::detail
