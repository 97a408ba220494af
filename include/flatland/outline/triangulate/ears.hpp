// Ear clipping: cut off a corner whose triangle holds no other, again and again.
//
// The sweep line and the bridges leave loops in which each corner is a wedge of the inside, and no corner lies within
// an edge. Such a loop always has an ear (Meisters), and cutting one off keeps all of that true, so there is no case
// where the clipping gets stuck and must guess.
#pragma once

#include "../../base/result.hpp"
#include "corner_tree.hpp"

namespace flatland::detail {

/// Corners waiting to be tried, in bands by the length of the cut that each would make: the shortest band first, and
/// each in order of arrival. Short cuts are quick to test, and make plump triangles where a fan would make slivers.
template <class = void>
class EarQueue {
public:
    explicit EarQueue(std::size_t cornerCount) : links_(cornerCount + bandCount), firstBand_(toIndex(cornerCount)) {
        for (Index i = 0; i < links_.size(); ++i) links_[i] = {i, i};
    }

    void push(Index corner, Vec2 cut) {
        remove(corner);
        // A band is four steps of the exponent of the squared length, so each has cuts four times as long as the last.
        const Index band = (bitCast<std::uint32_t>(narrow(widen(cut).lengthSq())) >> 25U) % bandCount;
        const Index head = firstBand_ + band;
        links_[corner] = {links_[head].prev, head};
        links_[links_[head].prev].next = corner;
        links_[head].prev = corner;
        shortestBand_ = minOf(shortestBand_, band);
    }

    /// noIndex when none is left.
    Index pop() {
        for (; shortestBand_ < bandCount; ++shortestBand_) {
            const Index corner = links_[firstBand_ + shortestBand_].next;
            if (corner >= firstBand_) continue;
            remove(corner);
            return corner;
        }
        return noIndex;
    }

    /// It need not be waiting.
    void remove(Index corner) {
        const Link link = links_[corner];
        links_[link.prev].next = link.next;
        links_[link.next].prev = link.prev;
        links_[corner] = {corner, corner};
    }

private:
    static constexpr Index bandCount = 64;

    struct Link {
        Index prev, next;
    };

    List<Link> links_;  // the corners', then the head of each band's circular list
    Index firstBand_;
    Index shortestBand_ = bandCount;
};

template <class = void>
class EarClipper {
public:
    /// Calls `use(a, b, c, isLast)` with the corners of each triangle. It has the edges that leave `a` and `b`. If it
    /// is the last of its loop it has `c`'s too; if not, the edge that leaves `a` is from then on the cut to `c`.
    /// Only inexact arithmetic (-ffast-math) can leave a corner over, and that is reported as a crossing.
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

    bool isConvex(Index index) const {
        const Corner& corner = boundary_[index];
        return orientation(boundary_[corner.prev].at, corner.at, boundary_[corner.next].at) > 0;
    }

    void enqueue(Index index) {
        queue_.push(index, boundary_[boundary_[index].next].at - boundary_[boundary_[index].prev].at);
    }

    template <class Use>
    void clipIfEar(Index tip, Use& use) {
        const Index from = boundary_[tip].prev, to = boundary_[tip].next;
        const bool isLast = boundary_[to].next == from;
        if (!isLast && blockers_.hasCornerIn({boundary_[from].at, boundary_[tip].at, boundary_[to].at})) return;
        use(from, tip, to, isLast);
        link(boundary_, from, to);
        retire(tip);

        // A corner that is not an ear can only become one by losing a neighbour.
        for (const Index neighbour : {from, to}) {
            if (isLast) retire(neighbour);
            else if (!blockers_.has(neighbour)) enqueue(neighbour);
            else if (isConvex(neighbour)) {
                blockers_.remove(neighbour);
                enqueue(neighbour);
            }
        }
    }

    void retire(Index corner) {
        queue_.remove(corner);
        boundary_[corner].next = noIndex;
    }

    Boundary& boundary_;
    CornerTree<> blockers_;
    EarQueue<> queue_;
};

}  // namespace flatland::detail
