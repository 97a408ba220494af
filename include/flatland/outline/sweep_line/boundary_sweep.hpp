// A sweep line from left to right (Shamos and Hoey) that finds what is wrong with a boundary, or else untangles it. It
// computes no new point, so exact orientation decides everything.
#pragma once

#include "../../base/result.hpp"
#include "../../base/sort.hpp"
#include "../../math/radix_sort.hpp"
#include "sweep_line.hpp"

namespace flatland::detail {

struct SweepLineReport {
    Problem problem;       // edgesCross with two edges, or holeOutside with one of the hole's edges
    bool touches = false;  // whether the rings pass through some point twice
    List<Sightline> sightlines;
};

/// Where rings touch, a sound boundary comes out changed: an edge that a corner lies on is cut there, and the edges at
/// the point are paired anew so that each corner is one unbroken wedge of the inside.
template <class = void>
class BoundarySweep {
public:
    static SweepLineReport over(Boundary& boundary) {
        BoundarySweep sweep(boundary);
        sweep.run();
        return std::move(sweep.report_);
    }

private:
    /// An edge as seen from the point at hand.
    struct Spoke {
        Vec2 toward;
        Index corner;  // at the point
        Index edge;    // the corner that the edge leaves

        bool leaves() const { return corner == edge; }
    };

    static constexpr Index beyond = 0;

    explicit BoundarySweep(Boundary& boundary) : boundary_(boundary), slotOf_(boundary.size()) {}

    void run() {
        const List<Keyed> events = sortedEvents();
        for (std::size_t i = 0; i < events.size();) {
            point_ = boundary_[events[i].index()].at;
            spokes_.clear();
            endingCount_ = 0;
            do {
                const Index corner = events[i].index(), prev = boundary_[corner].prev;
                meet({boundary_[prev].at, corner, prev});
                meet({boundary_[boundary_[corner].next].at, corner, corner});
            } while (++i < events.size() && boundary_[events[i].index()].at == point_);
            if (!passPoint()) return;
        }
    }

    /// In the order of comesBefore, which is as if the line leaned a little, so that no edge is parallel to it.
    List<Keyed> sortedEvents() const {
        return orderByTwoKeys(
            boundary_.size(), [this](Index i) { return sortKeyOf(boundary_[i].at.x); },
            [this](Index i) { return sortKeyOf(boundary_[i].at.y); });
    }

    void meet(const Spoke& spoke) {
        if (comesBefore(point_, spoke.toward)) return spokes_.push_back(spoke);
        endingSlot_ = slotOf_[spoke.edge];
        ++endingCount_;
    }

    /// False once edges are found to cross.
    bool passPoint() {
        Index floor = endingCount_ > 0 ? line_.below(endingSlot_) : line_.highestBelow(point_);
        while (isAtPoint(floor)) floor = line_.below(floor);
        Index ceiling = line_.above(floor);
        if (!cutEdgeThroughPoint(ceiling)) return false;

        // The spokes go round in positive winding: up the right side of the point, then down the left.
        const std::size_t startingCount = spokes_.size();
        if (!sortStartingSpokes()) return false;
        for (Index slot = line_.below(ceiling); slot != floor; slot = line_.below(slot)) {
            const SweptEdge& edge = line_[slot];
            spokes_.push_back({edge.left, edge.insideAbove ? boundary_[edge.corner].next : edge.corner, edge.corner});
        }
        if (spokes_.size() > 2 && !onlyTouches()) return false;

        if (endingCount_ == 0 && line_[floor].insideAbove)
            report_.sightlines.push_back({spokes_.back().corner, line_[floor].lastSeen});
        line_[floor].lastSeen = spokes_.back().corner;
        replaceEdges(floor, ceiling, startingCount);
        if (spokes_.size() > 2 && !report_.problem) pairIntoWedges();
        return stayApart(floor, line_.above(floor)) && (startingCount == 0 || stayApart(line_.below(ceiling), ceiling));
    }

    bool isAtPoint(Index slot) {
        return slot != beyond && (line_[slot].right == point_ || line_[slot].sideOf(point_) == 0);
    }

    /// Moves `slot` up past the edges at the point. One of them may run through it, and gets a corner there.
    bool cutEdgeThroughPoint(Index& slot) {
        Index through = beyond;
        std::size_t ended = 0;
        for (; isAtPoint(slot); slot = line_.above(slot)) {
            if (line_[slot].right == point_) ++ended;
            else if (through == beyond) through = slot;
            else return failAt(line_[through].corner, line_[slot].corner);
        }
        // Only inexact arithmetic (-ffast-math) can mislay an edge.
        if (ended != endingCount_) return failAt(line_[endingSlot_].corner, line_[slot].corner);
        if (through == beyond) return true;

        SweptEdge& edge = line_[through];
        const Index from = edge.corner, cut = toIndex(boundary_.size());
        boundary_.push_back({point_, 0, 0, boundary_[cornerAtPoint()].point, boundary_[from].edge});
        slotOf_.push_back(through);
        link(boundary_, cut, boundary_[from].next);
        link(boundary_, from, cut);
        spokes_.push_back({edge.right, cut, edge.insideAbove ? cut : from});
        edge.corner = edge.insideAbove ? from : cut;
        ++endingCount_;
        return true;
    }

    Index cornerAtPoint() {
        if (endingCount_ == 0) return spokes_[0].corner;
        const SweptEdge& edge = line_[endingSlot_];
        return edge.insideAbove ? boundary_[edge.corner].next : edge.corner;
    }

    /// From bottom to top. False if two run along each other.
    bool sortStartingSpokes() {
        if (spokes_.size() < 2) return true;
        const auto isLower = [this](const Spoke& a, const Spoke& b) {
            return orientation(point_, a.toward, b.toward) > 0;
        };
        stableSort(spokes_, isLower);
        for (std::size_t i = 1; i < spokes_.size(); ++i)
            if (!isLower(spokes_[i - 1], spokes_[i])) return failAt(spokes_[i - 1].edge, spokes_[i].edge);
        return true;
    }

    /// Paths through one point touch without crossing if, going round it, their spokes nest like brackets.
    bool onlyTouches() {
        report_.touches = true;
        isOpened_.resize(boundary_.size());
        for (const Spoke& spoke : spokes_) {
            if (isOpened_[spoke.corner]++ == 0) open_.push_back(spoke.corner);
            else if (open_.back() == spoke.corner) open_.pop_back();
            else return failAt(spoke.corner, open_.back());
        }
        return true;
    }

    void pairIntoWedges() {
        for (std::size_t i = 0; i < spokes_.size(); ++i)
            if (spokes_[i].leaves()) link(boundary_, spokes_[after(i, spokes_.size())].edge, spokes_[i].corner);
    }

    /// Puts the edges that start at the point in place of those that end there.
    void replaceEdges(Index floor, Index ceiling, std::size_t startingCount) {
        Index lower = floor;
        for (std::size_t i = 0; i < startingCount; ++i) {
            const Spoke& spoke = spokes_[i];
            const Index slot = line_.reuseOrInsertAbove(lower, ceiling);
            line_[slot] = {point_, spoke.toward, spoke.edge, spoke.corner, spoke.leaves()};
            slotOf_[spoke.edge] = slot;
            // Inside and outside must take turns. If they do not, a crossing further on may yet be to blame.
            if (spoke.leaves() == line_[lower].insideAbove && !report_.problem)
                report_.problem = {Fault::holeOutside, boundary_[spoke.corner].edge};
            lower = slot;
        }
        line_.eraseBetween(lower, ceiling);
    }

    /// Whether two new neighbours are still in the same order where the first of them ends.
    bool stayApart(Index lowerSlot, Index upperSlot) {
        if (lowerSlot == beyond || upperSlot == beyond) return true;
        const SweptEdge &lower = line_[lowerSlot], &upper = line_[upperSlot];
        const bool swaps =
            comesBefore(lower.right, upper.right) ? upper.sideOf(lower.right) > 0 : lower.sideOf(upper.right) < 0;
        return !swaps || failAt(lower.corner, upper.corner);
    }

    /// Reports the edges that leave these corners, and returns false.
    bool failAt(Index first, Index second) {
        const Index a = boundary_[first].edge, b = boundary_[second].edge;
        report_.problem = {Fault::edgesCross, minOf(a, b), maxOf(a, b)};
        return false;
    }

    Boundary& boundary_;
    SweepLineReport report_;
    SweepLine<> line_;
    List<Index> slotOf_;

    Vec2 point_{};
    List<Spoke> spokes_;
    std::size_t endingCount_ = 0;
    Index endingSlot_ = beyond;  // any one of the edges that end at the point
    List<Index> isOpened_, open_;
};

}  // namespace flatland::detail
