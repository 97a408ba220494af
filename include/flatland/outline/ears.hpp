// Ear clipping: cut off a corner whose triangle holds no other, again and again.
//
// The sweep and the bridges leave loops in which each corner is a wedge of the inside, and no corner lies within an
// edge. Such a loop always has an ear (Meisters), and cutting one off keeps all of that true, so there is no case
// where the clipping gets stuck and must guess.
#pragma once

#include "../base/result.hpp"
#include "point_tree.hpp"

namespace flatland::detail {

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
        for (std::size_t turn = 0; turn < clipper.queue_.size(); ++turn)
            if (clipper.turnOf_[clipper.queue_[turn]] == turn) clipper.clipIfEar(clipper.queue_[turn], use);
        for (Index i = 0; i < boundary.size(); ++i)
            if (clipper.turnOf_[i] != clipped)
                return {Fault::edgesCross, boundary[i].edge, boundary[boundary[i].prev].edge};
        return {};
    }

private:
    static constexpr Index clipped = noIndex - 1;

    explicit EarClipper(Boundary& boundary)
        : boundary_(boundary), blockers_(cornersThatCanBlock(), boundary.size()), turnOf_(boundary.size(), noIndex) {
        queue_.reserve(3 * boundary.size());
    }

    bool isConvex(Index index) const {
        const Corner& corner = boundary_[index];
        return orientation(boundary_[corner.prev].at, corner.at, boundary_[corner.next].at) > 0;
    }

    /// Of the corners in a triangle, the one nearest its tip is never convex.
    std::vector<NumberedPoint> cornersThatCanBlock() const {
        std::vector<NumberedPoint> points;
        points.reserve(boundary_.size());
        for (Index i = 0; i < boundary_.size(); ++i)
            if (!isConvex(i)) points.push_back({boundary_[i].at, i});
        return points;
    }

    /// A corner that was already waiting goes to the back. So the ears are cut in laps, small ones first, and not in
    /// a fan of ever longer slivers.
    void enqueue(Index corner) {
        turnOf_[corner] = toIndex(queue_.size());
        queue_.push_back(corner);
    }

    template <class Use>
    void clipIfEar(Index tip, Use& use) {
        const Index from = boundary_[tip].prev, to = boundary_[tip].next;
        const bool isLast = boundary_[to].next == from;
        if (!isLast && blockers_.hasPointIn({boundary_[from].at, boundary_[tip].at, boundary_[to].at})) return;
        use(from, tip, to, isLast);
        turnOf_[tip] = clipped;
        link(boundary_, from, to);

        // A corner that is not an ear can only become one by losing a neighbour.
        for (const Index neighbour : {from, to}) {
            if (isLast) turnOf_[neighbour] = clipped;
            else if (!blockers_.has(neighbour)) enqueue(neighbour);
            else if (isConvex(neighbour)) {
                blockers_.remove(neighbour);
                enqueue(neighbour);
            }
        }
    }

    Boundary& boundary_;
    PointTree<> blockers_;
    std::vector<Index> queue_, turnOf_;
};

}  // namespace flatland::detail
