// Where a point is in a plain ring, and which edges of two rings are near each other.
#pragma once

#include "../../shapes/edge_survey.hpp"
#include "../nearest.hpp"
#include "../outline.hpp"

namespace flatland::detail {

/// Edge i of the ring, as a form.
inline Capsule edgeOf(Ring ring, std::size_t i) { return {ring[i], ring[after(i, ring.size())], 0}; }

/// Even-odd, and exact for a point that is a float. The boundary counts as inside.
FLATLAND_NOINLINE bool encloses(Ring ring, Vec2d point) {
    CrossingCount count(point);
    for (std::size_t i = 0; i < ring.size(); ++i) count.add(widen(ring[i]), widen(ring[after(i, ring.size())]));
    return count.isInside();
}

/// The shortest vector from `point` to the boundary, which a slit is no part of. The ring must not be empty.
template <class = void>
FLATLAND_NOINLINE Vec2d offsetToBoundary(Ring ring, Vec2d point) {
    const auto offsetToEdge = [&](std::size_t i) {
        return offsetToSegment(point, widen(ring[i]), widen(ring[after(i, ring.size())]));
    };
    // The leftmost point is on the boundary, whatever the edges do.
    const Vec2d toLeftmost = widen(ring[leftmost(ring)]) - point;
    std::size_t nearest = ring.size();
    Vec2d best = toLeftmost;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2d offset = offsetToEdge(i);
        if (!(offset.lengthSq() < best.lengthSq()) || ring[i] == ring[after(i, ring.size())]) continue;
        best = offset;
        nearest = i;
    }
    if (nearest == ring.size() || !isDoubled(ring, nearest)) return best;

    best = toLeftmost;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (!(offsetToEdge(i).lengthSq() < best.lengthSq())) continue;
        forEachLegOf(ring, i, [&](Vec2d from, Vec2d to, const Leg& leg) {
            const Vec2d offset = offsetToSegment(point, from, to);
            if (!leg.isSlit() && offset.lengthSq() < best.lengthSq()) best = offset;
        });
    }
    return best;
}

/// Finds the pairs of edges of two rings that may be near each other, by halving whichever run of edges is longer and
/// dropping runs whose boxes are too far apart. It needs no index and no memory but a stack of depth log n.
class NearEdges {
public:
    /// Returns the squared distance that is still of interest; a negative one ends the search.
    using Visit = FunctionRef<double(const Capsule&, const Capsule&)>;

    static void forEach(Ring a, Ring b, double reachSq, Visit visit) {
        if (!a.empty() && !b.empty()) NearEdges{reachSq, visit}.search(Run(a, 0, a.size()), Run(b, 0, b.size()));
    }

private:
    struct Run {
        Ring ring;
        std::size_t first, count;
        AABB box;

        Run(Ring whole, std::size_t from, std::size_t edges)
            : ring(whole), first(from), count(edges),
              box(merged(boxAround(whole.subspan(from, edges)), boundsOf(edgeOf(whole, from + edges - 1).b))) {}
    };

    NearEdges(double reachSq, Visit visit) : reachSq_(reachSq), visit_(visit) {}

    void search(const Run& a, const Run& b) {
        if (!(distanceSqBetween(a.box, b.box) <= reachSq_)) return;
        if (a.count == 1 && b.count == 1) {
            reachSq_ = visit_(edgeOf(a.ring, a.first), edgeOf(b.ring, b.first));
            return;
        }
        const bool splitA = a.count >= b.count;
        const Run &whole = splitA ? a : b, &other = splitA ? b : a;
        const std::size_t half = whole.count / 2;
        const Run early(whole.ring, whole.first, half), late(whole.ring, whole.first + half, whole.count - half);
        const bool lateFirst = distanceSqBetween(late.box, other.box) < distanceSqBetween(early.box, other.box);
        for (const Run* part : {lateFirst ? &late : &early, lateFirst ? &early : &late})
            search(splitA ? *part : a, splitA ? b : *part);
    }

    double reachSq_;
    Visit visit_;
};

}  // namespace flatland::detail
