// An outline with fewer points.
#pragma once

#include "segment_tree.hpp"
#include "validate.hpp"

namespace flatland {
namespace detail {

/// Douglas and Peucker's thinning, then more points wherever the new edges, the chords, run into each other.
template <class = void>
class Thinning {
public:
    /// For a clean ring of four points or more.
    static std::vector<Vec2> of(Ring ring, double tolerance) {
        Thinning thinning(ring, tolerance);
        // Mending one clash can make another. Should that go on and on, every chord is split, which must end soon.
        constexpr int selectiveRounds = 24;
        for (int round = 0;; ++round) {
            thinning.collectCorners();
            const bool windsRight = windingOf(thinning.corners_) > 0;
            if (windsRight && isSimpleRing(thinning.corners_)) break;
            const bool splitsAll = !windsRight || round >= selectiveRounds;
            if (!thinning.splitChords(splitsAll, round < selectiveRounds ? 0 : deepestFreeSplit)) break;
        }
        return std::move(thinning.corners_);
    }

private:
    /// From this depth on a chord is split in its middle half, or a long zigzag would take quadratic time.
    static constexpr int deepestFreeSplit = 32;

    struct Farthest {
        std::size_t index;
        double distanceSq;
    };

    Thinning(Ring ring, double tolerance) : ring_(ring), toleranceSq_(tolerance * tolerance), isKept_(ring.size()) {
        // Two far-apart points are real corners of the shape, which the first point need not be.
        const std::size_t one = farthestFrom(ring[leftmost(ring)]), other = farthestFrom(ring[one]);
        const std::size_t first = minOf(one, other), second = maxOf(one, other);
        isKept_[first] = isKept_[second] = 1;
        thin(first, second, 0, false);
        thin(second, first + ring.size(), 0, false);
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

    void collectCorners() {
        corners_.clear();
        sources_.clear();
        for (Index i = 0; i < ring_.size(); ++i) {
            if (isKept_[i] == 0) continue;
            corners_.push_back(ring_[i]);
            sources_.push_back(i);
        }
    }

    /// Whether the chord meets another anywhere but at a neighbour's end.
    bool clashes(std::size_t index, const SegmentTree<>& chords) const {
        const std::size_t prev = before(index, corners_.size()), next = after(index, corners_.size());
        const Segment chord{corners_[index], corners_[next]};
        bool found = false;
        DoubleInterval fractions{0, 1};
        chords.forEachNear(chord, fractions, [&](const Segment& other, Index i) {
            if (i == prev) found |= isOnSegment(other.a, chord.a, chord.b) || isOnSegment(chord.b, other.a, other.b);
            else if (i == next)
                found |= isOnSegment(other.b, chord.a, chord.b) || isOnSegment(chord.a, other.a, other.b);
            else if (i != index) found |= segmentsMeet(chord.a, chord.b, other.a, other.b);
            if (found) fractions = {};
        });
        return found;
    }

    /// False if none that should be split has a point to be split at.
    bool splitChords(bool splitsAll, int depth) {
        const SegmentTree<> chords(corners_);
        bool hasSplit = false;
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            const std::size_t from = sources_[i],
                              to = i + 1 < sources_.size() ? sources_[i + 1] : sources_[0] + ring_.size();
            if (to - from < 2 || !(splitsAll || clashes(i, chords))) continue;
            thin(from, to, depth, true);
            hasSplit = true;
        }
        return hasSplit;
    }

    Ring ring_;
    double toleranceSq_;
    List<Index> isKept_, sources_;
    std::vector<Vec2> corners_;
};

template <class = void>
Polygon simplifiedOutline(const Polygon& polygon, float tolerance) {
    const Ring ring = polygon.points;
    if (firstNotFinite(ring) < ring.size() || ring.size() > noIndex / 2) return polygon;
    if (isOnOneLine(ring)) return hullOf(ring);

    // Unlike cleaned, this keeps spikes, which may reach further than the tolerance.
    Polygon thinned{withoutStraightPoints(ring)};
    if (windingOf(thinned.points) < 0) reverseFrom(thinned.points, 1);
    if (thinned.points.size() < 4 || !(tolerance > 0)) return thinned;
    return {withoutStraightPoints(Thinning<>::of(thinned.points, widen(tolerance)))};
}
FLATLAND_COMPILED(Polygon simplifiedOutline(const Polygon&, float));

}  // namespace detail

/// Some of the outline's points, in positive winding, such that neither outline strays more than `tolerance` from the
/// other. A simple outline stays simple, and so keeps at least three. A negative tolerance breaks the precondition
/// (release: as for zero, which only cleans).
template <class = void>
Polygon simplified(const Polygon& polygon, float tolerance) {
    FLATLAND_ASSERT(!(tolerance < 0), "simplified was given a negative tolerance: give zero or more");
    return detail::simplifiedOutline(polygon, tolerance);
}

}  // namespace flatland
