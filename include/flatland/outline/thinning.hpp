// Douglas and Peucker's thinning, then more points wherever the new edges, the chords, run into each other.
#pragma once

#include "../shapes/bounds.hpp"
#include "segment_tree.hpp"
#include "validate.hpp"

#include <utility>
#include <vector>

namespace flatland::detail {

/// From this depth on a chord is split in its middle half, or a long zigzag would take quadratic time.
inline constexpr int deepestFreeSplit = 32;

/// Which points of one ring are kept.
template <class = void>
class RingThinning {
public:
    /// The ring is borrowed. It has no straight points, and is not all on one line.
    RingThinning(Ring ring, double tolerance) : ring_(ring), toleranceSq_(tolerance * tolerance), isKept_(ring.size()) {
        // Two far-apart points are real corners of the shape, which the first point need not be.
        const std::size_t one = farthestFrom(ring[leftmost(ring)]), other = farthestFrom(ring[one]);
        const std::size_t first = minOf(one, other), second = maxOf(one, other);
        isKept_[first] = isKept_[second] = 1;
        thin(first, second, 0, false);
        thin(second, first + ring.size(), 0, false);
    }

    /// Replaces `corners` with the points that are kept. Chord i leaves corner i.
    void collect(std::vector<Vec2>& corners) {
        corners.clear();
        sources_.clear();
        for (Index i = 0; i < ring_.size(); ++i) {
            if (isKept_[i] == 0) continue;
            corners.push_back(ring_[i]);
            sources_.push_back(i);
        }
    }

    /// Whether the chord passes over any point.
    bool canSplit(std::size_t chord) const { return endOf(chord) - sources_[chord] >= 2; }
    void split(std::size_t chord, int depth) { thin(sources_[chord], endOf(chord), depth, true); }

private:
    struct Farthest {
        std::size_t index;
        double distanceSq;
    };

    std::size_t endOf(std::size_t chord) const {
        return chord + 1 < sources_.size() ? sources_[chord + 1] : sources_[0] + ring_.size();
    }

    std::size_t wrapped(std::size_t i) const { return i < ring_.size() ? i : i - ring_.size(); }

    std::size_t farthestFrom(Vec2 point) const {
        std::size_t best = leftmost(ring_);
        const auto distanceSq = [&](std::size_t i) { return (widen(ring_[i]) - widen(point)).lengthSq(); };
        for (std::size_t n = 0, i = best; n < ring_.size(); ++n, i = after(i, ring_.size()))
            if (distanceSq(i) > distanceSq(best)) best = i;
        return best;
    }

    /// Of the points more than `inset` from both ends of the chord.
    Farthest farthestFromChord(std::size_t from, std::size_t to, std::size_t inset) const {
        const Vec2d start = widen(ring_[wrapped(from)]), end = widen(ring_[wrapped(to)]);
        Farthest best{from + inset + 1, 0};
        for (std::size_t i = from + inset + 1; i + inset < to; ++i) {
            const double distanceSq = distanceSqToSegment(widen(ring_[wrapped(i)]), start, end);
            if (distanceSq > best.distanceSq) best = {i, distanceSq};
        }
        return best;
    }

    /// Keeps enough points between `from` and `to` to be within the tolerance.
    void thin(std::size_t from, std::size_t to, int depth, bool mustSplit) {
        if (to - from < 2) return;
        Farthest split = farthestFromChord(from, to, 0);
        if (!mustSplit && split.distanceSq <= toleranceSq_) return;
        if (depth >= deepestFreeSplit) split = farthestFromChord(from, to, (to - from) / 4);
        isKept_[wrapped(split.index)] = 1;
        thin(from, split.index, depth + 1, false);
        thin(split.index, to, depth + 1, false);
    }

    Ring ring_;
    double toleranceSq_;
    List<Index> isKept_, sources_;
};

template <class T = void>
class Thinning {
public:
    /// Thins the rings in place: an outline in positive winding, and then any holes in negative.
    static void apply(std::vector<Polygon>& rings, double tolerance) {
        Thinning thinning(rings, tolerance);
        // Mending one clash can make another. Should that go on and on, every chord is split, which must end soon.
        constexpr int selectiveRounds = 24;
        for (int round = 0;; ++round) {
            thinning.collect();
            if (thinning.checkRings()) break;
            const bool isSelective = round < selectiveRounds;
            if (!thinning.splitChords(!isSelective, isSelective ? 0 : deepestFreeSplit)) break;
        }
        rings = std::move(thinning.thinned_);
    }

private:
    struct Chord {
        Index ring, index;
    };

    Thinning(const std::vector<Polygon>& rings, double tolerance)
        : rings_(rings), tolerance_(tolerance), thinned_(rings.size()) {
        each_.reserve(rings.size());
        for (const Polygon& ring : rings) each_.emplace_back(ring.points, tolerance);
    }

    static Rings asRings(const std::vector<Polygon>& rings) {
        return {rings[0].points, {rings.data() + 1, rings.size() - 1}};
    }

    bool windsRight(std::size_t ring) const { return windingOf(thinned_[ring].points) == (ring == 0 ? 1 : -1); }

    void collect() {
        for (std::size_t i = 0; i < each_.size(); ++i) each_[i].collect(thinned_[i].points);
    }

    /// Whether the thinned rings are valid together. They may touch only if they are a Region whose rings did. It notes
    /// whether the fault is a hole that has been left outside.
    bool checkRings() {
        hasLostHole_ = false;
        for (std::size_t i = 0; i < thinned_.size(); ++i)
            if (!windsRight(i)) return false;
        Boundary boundary;
        const SweepLineReport report = sweepRings(asRings(thinned_), boundary, StraightPoints::keep);
        hasLostHole_ = report.problem.fault == Fault::holeOutside;
        if (report.problem || !report.touches) return !report.problem;
        return rings_.size() > 1 && sweepRings(asRings(rings_), boundary, StraightPoints::keep).touches;
    }

    /// False if none that should be split has a point to be split at.
    bool splitChords(bool splitsAll, int depth) {
        chords_.clear();
        for (Index ring = 0; ring < thinned_.size(); ++ring)
            for (Index i = 0; i < thinned_[ring].points.size(); ++i) chords_.push_back({ring, i});
        const SegmentTree<T> tree(chords_.size(), [this](Index i) { return segmentOf(chords_[i]); });
        const List<Index> mayHaveJumped = hasLostHole_ ? chordsNearHoles(tree) : List<Index>(chords_.size());

        bool hasSplit = false, isInsideOut = false;
        for (std::size_t i = 0; i < chords_.size(); ++i) {
            const Chord chord = chords_[i];
            if (chord.index == 0) isInsideOut = !windsRight(chord.ring);
            if (!each_[chord.ring].canSplit(chord.index)) continue;
            if (!(splitsAll || isInsideOut || mayHaveJumped[i] != 0 || clashes(chord, tree))) continue;
            each_[chord.ring].split(chord.index, depth);
            hasSplit = true;
        }
        // A chord that ends beside the lost hole can miss its X.
        return hasSplit || (hasLostHole_ && !splitsAll && splitChords(true, depth));
    }

    Segment segmentOf(Chord chord) const {
        const std::vector<Vec2>& corners = thinned_[chord.ring].points;
        return {corners[chord.index], corners[after(chord.index, corners.size())]};
    }

    /// Whether the chord meets another anywhere but at a neighbour's end.
    bool clashes(Chord own, const SegmentTree<T>& tree) const {
        const std::size_t count = thinned_[own.ring].points.size();
        const Segment chord = segmentOf(own);
        bool found = false;
        DoubleInterval fractions{0, 1};
        tree.forEachNear(chord, fractions, [&](const Segment& other, Index place) {
            const std::size_t i = chords_[place].ring == own.ring ? chords_[place].index : noIndex;
            if (i == before(own.index, count))
                found |= isOnSegment(other.a, chord.a, chord.b) || isOnSegment(chord.b, other.a, other.b);
            else if (i == after(own.index, count))
                found |= isOnSegment(other.b, chord.a, chord.b) || isOnSegment(chord.a, other.a, other.b);
            else if (i != own.index) found |= segmentsMeet(chord.a, chord.b, other.a, other.b);
            if (found) fractions = {};
        });
        return found;
    }

    /// A chord may pass right over a small hole, and meet nothing. It is then within the tolerance of that hole, and
    /// meets an X of that size drawn there. This marks each chord that does.
    List<Index> chordsNearHoles(const SegmentTree<T>& tree) const {
        List<Index> marks(chords_.size());
        const float arm = narrow(minOf(tolerance_, widen(halfPerimeterOf(boxAround(rings_[0].points)))));
        for (Index hole = 1; hole < thinned_.size(); ++hole) {
            const Vec2 point = thinned_[hole].points[0];
            for (const Vec2 way : {Vec2{arm, arm}, Vec2{arm, -arm}}) {
                const Segment stroke{point - way, point + way};
                tree.forEachNear(stroke, {0, 1}, [&](const Segment& chord, Index i) {
                    if (chords_[i].ring != hole && segmentsMeet(stroke.a, stroke.b, chord.a, chord.b)) marks[i] = 1;
                });
            }
        }
        return marks;
    }

    const std::vector<Polygon>& rings_;
    double tolerance_;
    std::vector<RingThinning<T>> each_;
    std::vector<Polygon> thinned_;
    List<Chord> chords_;
    bool hasLostHole_ = false;
};

}  // namespace flatland::detail
