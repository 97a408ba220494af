// What an outline that is filled even-odd has on each side of an edge, on exact orientation. That can change only where
// other edges meet the edge, so it is enough to look just past each such place.
#pragma once

#include "ring.hpp"

namespace flatland::detail {

/// A place on a line: a point, or where the edge from `point` to `beyond` crosses it.
struct Station {
    Vec2 point, beyond;

    bool isPoint() const { return point == beyond; }
};

/// What a ring has from one station to the next.
struct Leg {
    Station end;
    bool solidOnLeft = false, solidOnRight = false;
    std::size_t edges = 0;  // that run along it

    /// Two edges that run along each other through the solid leave no trace in the shape.
    bool isSlit() const { return solidOnLeft && solidOnRight; }
};

/// Looks along the edge between two different points. Each leg takes one pass over a ring.
class EdgeSurvey {
public:
    EdgeSurvey(Vec2 from, Vec2 to) : from_(from), to_(to) {}

    Station start() const { return {from_, from_}; }
    bool isEnd(const Station& station) const { return station.isPoint() && station.point == to_; }
    const Station& earlierOf(const Station& a, const Station& b) const { return isPast(a, b) ? b : a; }

    /// Counts the edges that a ray would cross from just past the station, running just beside the line.
    FLATLAND_NOINLINE Leg legFrom(const Station& station, Ring ring) const {
        Leg leg{{to_, to_}};
        const auto liesAhead = [&](const Station& other) {
            if (!isPast(other, station)) return false;
            leg.end = earlierOf(leg.end, other);
            return true;
        };
        Vec2 start = ring.back();
        int startSide = sideOf(start);
        for (const Vec2 end : ring) {
            const int endSide = sideOf(end);
            if (startSide == 0 && endSide == 0) {
                const bool startAhead = liesAhead({start, start});
                leg.edges += startAhead != liesAhead({end, end}) ? 1U : 0U;
            } else if (startSide != endSide && liesAhead(meeting(start, startSide, end, endSide))) {
                leg.solidOnLeft = leg.solidOnLeft != (startSide > 0 || endSide > 0);
                leg.solidOnRight = leg.solidOnRight != (startSide < 0 || endSide < 0);
            }
            start = end;
            startSide = endSide;
        }
        return leg;
    }

    /// Calls `visit(from, to, leg)` for each leg, in order.
    void forEachLeg(Ring ring, FunctionRef<void(Vec2d, Vec2d, const Leg&)> visit) const {
        Station station = start();
        for (std::size_t n = 0; n <= ring.size() && !isEnd(station); ++n) {
            const Leg leg = legFrom(station, ring);
            visit(placeOf(station), placeOf(leg.end), leg);
            station = leg.end;
        }
    }

private:
    int sideOf(Vec2 point) const { return orientation(from_, to_, point); }

    /// A crossing edge is turned to run from the line's left to its right, so that what is further along the line is
    /// on its own left.
    static Station meeting(Vec2 start, int startSide, Vec2 end, int endSide) {
        if (startSide == 0) return {start, start};
        if (endSide == 0) return {end, end};
        return startSide > 0 ? Station{start, end} : Station{end, start};
    }

    /// Whether `a` is strictly further along the line than `b`.
    FLATLAND_NOINLINE bool isPast(const Station& a, const Station& b) const {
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
        const Vec2d start = widen(station.point), end = widen(station.beyond);
        return exactCross(start, end, widen(from_), start) / exactCross(start, end, widen(from_), widen(to_));
    }

    Vec2d placeOf(const Station& station) const {
        return station.isPoint() ? widen(station.point)
                                 : widen(from_) + (widen(to_) - widen(from_)) * fractionAt(station);
    }

    Vec2 from_, to_;
};

/// Calls `visit(from, to, leg)` for each leg of the edge that leaves point `i`. An edge with no length has none.
inline void forEachLegOf(Ring ring, std::size_t i, FunctionRef<void(Vec2d, Vec2d, const Leg&)> visit) {
    EdgeSurvey(ring[i], ring[after(i, ring.size())]).forEachLeg(ring, visit);
}

/// Whether another edge runs along the one that leaves point `i`, as it must in a slit. It is quicker than a survey.
inline bool isDoubled(Ring ring, std::size_t i) {
    const Segment edge = leftToRight({ring[i], ring[after(i, ring.size())]});
    for (std::size_t k = 0; k < ring.size(); ++k) {
        const Segment other = leftToRight({ring[k], ring[after(k, ring.size())]});
        if (comesBefore(other.a, edge.b) && comesBefore(edge.a, other.b) && k != i && other.a != other.b &&
            orientation(edge.a, edge.b, other.a) == 0 && orientation(edge.a, edge.b, other.b) == 0)
            return true;
    }
    return false;
}

}  // namespace flatland::detail
