// Where a point is in an outline of any kind, and which of its edges are near something.
#pragma once

#include "../convex/simd/boxes.hpp"
#include "../shapes/edge_survey.hpp"

namespace flatland::detail {

/// Edge i of the ring, as a form.
inline Capsule edgeOf(Ring ring, std::size_t i) { return {ring[i], ring[after(i, ring.size())], 0}; }

/// Even-odd, and exact for a point that is a float. The boundary counts as inside.
FLATLAND_NOINLINE bool encloses(Ring ring, Vec2d point) {
    if (ring.empty()) return false;
    bool inside = false;
    Vec2d from = widen(ring.back());
    for (const Vec2 next : ring) {
        const Vec2d to = widen(next);
        if (minOf(from.y, to.y) <= point.y && point.y <= maxOf(from.y, to.y) && point.x <= maxOf(from.x, to.x)) {
            const int side = orientation(from, to, point);
            if (side == 0 && minOf(from.x, to.x) <= point.x) return true;
            if ((from.y > point.y) != (to.y > point.y) && (side > 0) == (to.y > from.y)) inside = !inside;
        }
        from = to;
    }
    return inside;
}

/// The shortest vector from `point` to the boundary, which a slit is no part of. The ring must not be empty.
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

/// Whether `point` is inside and further than `depth` from the boundary.
inline bool isDeeperThan(Ring ring, Vec2d point, double depth) {
    return encloses(ring, point) && offsetToBoundary(ring, point).lengthSq() > depth * depth;
}

/// Which sides of an edge are solid. It looks near `place`, but no nearer to an end than the tolerance.
struct SolidSides {
    Vec2d leftward;
    bool left, right;

    SolidSides(Ring ring, Vec2d from, Vec2d to, Vec2d place, double tolerance) {
        const double length = (to - from).length(), clearOfEnds = minOf(tolerance, length / 2);
        const Vec2d along = (to - from).normalized();
        const Vec2d on = from + along * clamped(dot(place - from, along), clearOfEnds, length - clearOfEnds);
        leftward = along.perp();
        left = encloses(ring, on + leftward * (tolerance / 1024));
        right = encloses(ring, on - leftward * (tolerance / 1024));
    }

    /// The normal that points away from the solid. If the sides are alike, the one that faces `way`.
    Vec2d outward(Vec2d way) const { return (left == right ? dot(leftward, way) < 0 : right) ? leftward : -leftward; }
};

/// How far a point gets from `start` along the unit vector `way` before it goes into the outline, to lie deeper than
/// `depth`; infinite if that is beyond `length`. Between two places where it meets the boundary it is wholly in or out.
inline double distanceToSolid(Ring ring, Vec2d start, Vec2d way, double length, double depth, bool stopsAtEnd) {
    double reached = 0;
    for (std::size_t round = 0; round <= 2 * ring.size() && reached <= length; ++round) {
        double next = doubleInfinity;
        const auto meetsAt = [&](double distance) { next = distance > reached ? minOf(distance, next) : next; };
        Vec2d from = widen(ring.back()) - start;
        for (const Vec2 corner : ring) {
            const Vec2d to = widen(corner) - start;
            const double sideFrom = cross(way, from), sideTo = cross(way, to);
            // A stretch that is within `depth` of an edge at its middle is within twice that where the edge ends.
            if (std::abs(sideTo) <= 2 * depth) meetsAt(dot(way, to));
            if (signOf(sideFrom) * signOf(sideTo) < 0)
                meetsAt(dot(way, from + (to - from) * (sideFrom / (sideFrom - sideTo))));
            from = to;
        }
        if (!(next < doubleInfinity)) break;
        const double end = stopsAtEnd ? minOf(next, length) : next;
        if (isDeeperThan(ring, start + way * ((reached + end) / 2), depth)) return reached;
        reached = next;
    }
    return doubleInfinity;
}

/// The square of the distance between two boxes.
inline double distanceSqBetween(const AABB& a, const AABB& b) {
    const Vec2d right = widen(b.min) - widen(a.max), left = widen(a.min) - widen(b.max);
    return Vec2d{maxOf(maxOf(right.x, left.x), 0.0), maxOf(maxOf(right.y, left.y), 0.0)}.lengthSq();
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
