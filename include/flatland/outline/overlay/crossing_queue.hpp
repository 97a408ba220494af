// The crossings that lie ahead of a sweep line, nearest first: a binary heap.
#pragma once

#include "../boundary.hpp"

#include <cstdint>

namespace flatland::detail {

/// Two edges that were neighbours when it was found.
struct CrossingAhead {
    std::int32_t halfX;
    Index lower, upper;
};

template <class = void>
class CrossingQueue {
public:
    bool empty() const { return heap_.empty(); }
    const CrossingAhead& nearest() const { return heap_[0]; }

    void push(const CrossingAhead& crossing) {
        std::size_t i = heap_.size();
        heap_.push_back(crossing);
        for (; i > 0 && crossing.halfX < heap_[(i - 1) / 2].halfX; i = (i - 1) / 2) heap_[i] = heap_[(i - 1) / 2];
        heap_[i] = crossing;
    }

    CrossingAhead pop() {
        const CrossingAhead first = heap_[0], last = heap_.back();
        heap_.pop_back();
        std::size_t i = 0;
        for (std::size_t child = 1; child < heap_.size(); i = child, child = 2 * i + 1) {
            if (child + 1 < heap_.size() && heap_[child + 1].halfX < heap_[child].halfX) ++child;
            if (!(heap_[child].halfX < last.halfX)) break;
            heap_[i] = heap_[child];
        }
        if (!heap_.empty()) heap_[i] = last;
        return first;
    }

private:
    List<CrossingAhead> heap_;
};

}  // namespace flatland::detail
