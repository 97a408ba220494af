// Ear clipping: cut off a corner whose triangle holds no other, again and again.
//
// The sweep line and the bridges leave loops in which each corner is a wedge of the inside, and no corner lies within
// an edge. Such a loop always has an ear (Meisters), and cutting one off keeps all of that true, so there is no case
// where the clipping gets stuck and must guess.
#pragma once

#include "../../base/result.hpp"
#include "corner_lanes.hpp"
#include "corner_tree.hpp"

namespace flatland::detail {

/// Corners waiting to be tried, in bands by the length of the cut that each would make: the shortest band first, and
/// each in order of arrival. Short cuts are quick to test, and make plump triangles where a fan would make slivers.
template <class = void>
class EarQueue {
public:
    explicit EarQueue(std::size_t cornerCount)
        : firstBand_(toIndex(cornerCount)), links_(2 * (cornerCount + bandCount)), prev_(links_.data()),
          next_(prev_ + cornerCount + bandCount) {
        for (Index i = 0; i < firstBand_; ++i) prev_[i] = next_[i] = i;
    }
    EarQueue(const EarQueue&) = delete;
    EarQueue& operator=(const EarQueue&) = delete;

    FLATLAND_INLINE void push(Index corner, Vec2 cut) {
        remove(corner);
        // A band is four steps of the exponent of the squared length, so each has cuts four times as long as the last.
        const Index band = (bitCast<std::uint32_t>(narrow(widen(cut).lengthSq())) >> 25U) % bandCount;
        const Index head = firstBand_ + band;
        if ((bandsInUse_ >> band & 1U) == 0) {
            prev_[head] = head;
            bandsInUse_ |= std::uint64_t{1} << band;
        }
        chain(prev_[head], corner);
        chain(corner, head);
    }

    /// noIndex when none is left.
    FLATLAND_INLINE Index pop() {
        for (; bandsInUse_ != 0; bandsInUse_ &= bandsInUse_ - 1) {
            const Index corner = next_[firstBand_ + static_cast<Index>(std::countr_zero(bandsInUse_))];
            if (corner >= firstBand_) continue;
            remove(corner);
            return corner;
        }
        return noIndex;
    }

    /// It need not be waiting.
    FLATLAND_INLINE void remove(Index corner) {
        chain(prev_[corner], next_[corner]);
        chain(corner, corner);
    }

private:
    static constexpr Index bandCount = 64;

    void chain(Index first, Index second) {
        next_[first] = second;
        prev_[second] = first;
    }

    Index firstBand_;
    // Circular lists, through the corners and then a head for each band. The two ways are kept apart, because reading
    // a pair just after half of it was written stalls the processor.
    List<Index> links_;
    Index *prev_, *next_;
    std::uint64_t bandsInUse_ = 0;  // a bit for each. The others are empty, whatever their heads say
};

template <class Corners>
class EarClipper {
public:
    template <class Use>
    static Problem clipAll(Boundary& boundary, Use use) {
        EarClipper clipper(boundary);
        for (Index i = 0; i < boundary.size(); ++i)
            if (!clipper.blockers_.has(i)) clipper.enqueue(i);
        for (Index tip = clipper.queue_.pop(); tip != noIndex; tip = clipper.queue_.pop()) clipper.clipIfEar(tip, use);
        for (const Corner& corner : boundary)
            if (corner.next != noIndex) return {Fault::edgesCross, corner.edge, boundary[corner.prev].edge};
        return {};
    }

private:
    /// Of the corners in a triangle, the one nearest its tip is never convex, so only the others can block an ear.
    explicit EarClipper(Boundary& boundary)
        : boundary_(boundary), blockers_(boundary, [this](Index i) { return !isConvex(i); }), queue_(boundary.size()) {}

    FLATLAND_INLINE bool isConvex(Index index) const {
        const Corner& corner = boundary_[index];
        return turnsLeft(boundary_[corner.prev].at, corner.at, boundary_[corner.next].at);
    }

    FLATLAND_INLINE void enqueue(Index index) {
        queue_.push(index, boundary_[boundary_[index].next].at - boundary_[boundary_[index].prev].at);
    }

    template <class Use>
    void clipIfEar(Index tip, Use& use) {
        const Index from = boundary_[tip].prev, to = boundary_[tip].next;
        const bool isLast = boundary_[to].next == from;
        if (!isLast && blockers_.hasCornerIn(boundary_[from].at, boundary_[tip].at, boundary_[to].at)) return;
        use(from, tip, to, isLast);
        link(boundary_, from, to);
        boundary_[tip].next = noIndex;

        // A corner that is not an ear can only become one by losing a neighbour.
        if (isLast) {
            retire(from);
            retire(to);
        } else {
            reconsider(from);
            reconsider(to);
        }
    }

    FLATLAND_INLINE void reconsider(Index corner) {
        if (blockers_.has(corner)) {
            if (!isConvex(corner)) return;
            blockers_.remove(corner);
        }
        enqueue(corner);
    }

    void retire(Index corner) {
        queue_.remove(corner);
        boundary_[corner].next = noIndex;
    }

    Boundary& boundary_;
    Corners blockers_;
    EarQueue<> queue_;
};

/// Calls `use(a, b, c, isLast)` with the corners of each triangle. It has the edges that leave `a` and `b`. If it
/// is the last of its loop it has `c`'s too; if not, the edge that leaves `a` is from then on the cut to `c`.
/// Only inexact arithmetic (-ffast-math) can leave a corner over, and that is reported as a crossing.
template <class Use, class T = void>
Problem clipEars(Boundary& boundary, Use use) {
    return boundary.size() <= CornerLanes<T>::mostCorners ? EarClipper<CornerLanes<T>>::clipAll(boundary, use)
                                                          : EarClipper<CornerTree<T>>::clipAll(boundary, use);
}

}  // namespace flatland::detail
