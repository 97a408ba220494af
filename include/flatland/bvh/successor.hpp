// The tree that will replace a worn one. It is packed a slice at a time, while the worn tree goes on taking edits and
// answering searches: this is global rebuilding.
//   1. Copy the items. It does not matter that they are copied at different times.
//   2. Put the copies in packing order, and build the nodes over them.
//   3. Replay: go through the ids, and update each item that differs from its copy. From then on, that id's edits go to
//      both trees.
#pragma once

#include "../base/budget.hpp"
#include "hierarchy.hpp"
#include "packing_order.hpp"

#include <utility>

namespace flatland::detail {

template <class = void>
class Successor {
public:
    /// About what steps 1 and 2 take.
    static constexpr std::int64_t stepsAnItem = 56;

    /// Makes room for ids under `count`. Nothing else allocates.
    void reserve(std::size_t count) {
        copies_.reserve(count);
        order_.reserve(count);
        nodes_.reserve(count);
    }

    bool isBegun() const { return stage_ != Stage::idle; }
    bool isPacked() const { return stage_ == Stage::replaying; }

    /// Begins steps 1 and 2, or goes on with them. Any steps left over are for `replaySome`.
    FLATLAND_NOINLINE void packSome(Span<const Extent> items, std::int64_t steps) {
        budget_.add(steps);
        if (stage_ == Stage::idle) stage_ = Stage::copying;
        if (budget_.isSpent()) return;
        const auto copy = [&](std::size_t from, std::size_t to) {
            copies_.resizeForOverwrite(to);
            for (std::size_t id = from; id < to; ++id) copies_[id] = items[id];
        };
        if (stage_ == Stage::copying && budget_.pass(copied_, items.size(), stepsToCopy, copy)) stage_ = Stage::packing;
        if (stage_ == Stage::packing && order_.advance(copies_, budget_) &&
            nodes_.pack(order_.order(), copies_, budget_))
            stage_ = Stage::replaying;
    }

    /// Goes on with step 3, and returns whether it is done. If the nodes run out, it gives up.
    FLATLAND_NOINLINE bool replaySome(Span<const Extent> items) {
        for (; replayed_ < items.size() && !budget_.isSpent(); ++replayed_) {
            const Extent &item = items[replayed_], &copy = replayed_ < copies_.size() ? copies_[replayed_] : noExtent;
            budget_.spend(stepsToCompare);
            if ((item.box != copy.box || item.layers != copy.layers) && !update(replayed_, item)) return false;
        }
        return replayed_ == items.size();
    }

    /// To be told of each edit, unless the tree is to be refitted as soon as it takes over.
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
        worn.clear();
        worn.pack(order_.of(items), items, budget);
        giveUp();
    }

private:
    enum class Stage { idle, copying, packing, replaying };

    static constexpr std::int64_t stepsToCopy = 5, stepsToCompare = 3, stepsToNudge = 60, stepsToReinsert = 300;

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
        copies_.clear();
        order_.clear();
        nodes_.clear();
    }

    Stage stage_ = Stage::idle;
    Budget budget_;
    std::size_t copied_ = 0;
    Id replayed_ = 0;
    List<Extent> copies_;
    PackingOrder<> order_;
    Hierarchy<> nodes_;
};

}  // namespace flatland::detail
