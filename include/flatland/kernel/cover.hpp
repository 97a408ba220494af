// Whether one outline covers another, both filled even-odd, on exact orientation. Between the places where other edges
// meet it, an edge has the same things on each side all along. So it is enough to look just past each such place.
#pragma once

#include "body_pair.hpp"

namespace flatland::detail {

/// A place on a line: a point, or where the edge from `point` to `beyond` crosses it.
struct Station {
    Vec2 point, beyond;

    bool isPoint() const { return point == beyond; }
};

/// Looks along one edge.
class EdgeSurvey {
public:
    EdgeSurvey(Vec2 from, Vec2 to) : from_(from), to_(to) {}

    /// Whether, just past every station, the outer ring has whatever the inner one has.
    bool isCovered(Ring outer, Ring inner) const {
        const auto holdsPast = [&](const Station& station) {
            const Sides has = sidesPast(outer, station), needs = sidesPast(inner, station);
            return (has.left || !needs.left) && (has.right || !needs.right) &&
                   (has.left || has.right || has.onEdge || !needs.onEdge);
        };
        if (!holdsPast({from_, from_})) return false;
        for (const Ring ring : {outer, inner}) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Vec2 start = ring[i], end = ring[after(i, ring.size())];
                if (start != from_ && start != to_ && isOnSegment(start, from_, to_) && !holdsPast({start, start}))
                    return false;
                if (sideOf(start) * sideOf(end) < 0 &&
                    orientation(start, end, from_) * orientation(start, end, to_) < 0 &&
                    !holdsPast(crossing(start, end)))
                    return false;
            }
        }
        return true;
    }

private:
    struct Sides {
        bool left = false, right = false, onEdge = false;
    };

    int sideOf(Vec2 point) const { return orientation(from_, to_, point); }

    /// Turned to run from the line's left to its right, so that what is further along the line is on its own left.
    Station crossing(Vec2 start, Vec2 end) const {
        return sideOf(start) > 0 ? Station{start, end} : Station{end, start};
    }

    /// Counts the edges that a ray would cross from just past the station, running just beside the line.
    Sides sidesPast(Ring ring, const Station& station) const {
        Sides sides;
        Vec2 start = ring.back();
        int startSide = sideOf(start);
        for (const Vec2 end : ring) {
            const int endSide = sideOf(end);
            if (startSide == 0 && endSide == 0) {
                sides.onEdge = sides.onEdge || isPast({start, start}, station) != isPast({end, end}, station);
            } else if (startSide != endSide) {
                const Vec2 onLine = startSide == 0 ? start : end;
                if (isPast(startSide * endSide < 0 ? crossing(start, end) : Station{onLine, onLine}, station)) {
                    sides.left = sides.left != (startSide > 0 || endSide > 0);
                    sides.right = sides.right != (startSide < 0 || endSide < 0);
                }
            }
            start = end;
            startSide = endSide;
        }
        return sides;
    }

    /// Whether `a` is strictly further along the line than `b`.
    bool isPast(const Station& a, const Station& b) const {
        if (a.isPoint() && b.isPoint())
            return a.point != b.point && comesBefore(b.point, a.point) == comesBefore(from_, to_);
        if (a.isPoint()) return orientation(b.point, b.beyond, a.point) > 0;
        if (b.isPoint()) return orientation(a.point, a.beyond, b.point) < 0;

        const int startOfA = orientation(b.point, b.beyond, a.point), endOfA = orientation(b.point, b.beyond, a.beyond);
        if (startOfA * endOfA >= 0) return startOfA + endOfA > 0;
        const int startOfB = orientation(a.point, a.beyond, b.point), endOfB = orientation(a.point, a.beyond, b.beyond);
        if (startOfB * endOfB >= 0) return startOfB + endOfB < 0;
        // The two edges cross each other as well, so only their fractions along the line can tell.
        return fractionAt(a) > fractionAt(b);
    }

    double fractionAt(const Station& station) const {
        const Wide start = wide(station.point), end = wide(station.beyond);
        return exactCross(start, end, wide(from_), start) / exactCross(start, end, wide(from_), wide(to_));
    }

    Vec2 from_, to_;
};

/// Neither may be empty. It takes about n log n time while the boundaries keep apart, and n squared if they touch.
inline bool covers(Ring outer, Ring inner) {
    const AABB box = boxAround(inner), room = boxAround(outer);
    if (merged(room, box) != room || !encloses(outer, wide(inner[0]))) return false;
    if (!boundariesMeet(outer, inner)) return true;
    for (const Ring ring : {inner, outer}) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Capsule edge = edgeOf(ring, i);
            if (edge.a == edge.b || !boxesTouch(boxFromCorners(edge.a, edge.b), box)) continue;
            if (!EdgeSurvey(edge.a, edge.b).isCovered(outer, inner)) return false;
        }
    }
    return true;
}

}  // namespace flatland::detail
