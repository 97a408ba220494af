// The sides and corners of a convex outline as it was drawn. Its hull's will not do for contacts: as the outline turns,
// rounding makes and unmakes a corner at each collinear point, and a lap may meet any copy of a repeated one.
#pragma once

#include "../../math/tolerance.hpp"
#include "../../math/vec2d.hpp"
#include "../../shapes/convex_polygon.hpp"
#include "../../shapes/ring.hpp"

#include <array>
#include <cstdint>

namespace flatland::detail {

/// The index of the next point up or down the ring that is not a copy of point `i`; or `i`, if all are.
inline std::size_t nextDifferent(Ring ring, std::size_t i, bool up) {
    std::size_t next = i;
    do next = up ? after(next, ring.size()) : before(next, ring.size());
    while (next != i && ring[next] == ring[i]);
    return next;
}

/// Whether point `i` has the lowest index in its run of equal points. A run that closes the ring belongs to point 0.
inline bool isFirstCopy(Ring ring, std::size_t i) {
    return i == 0 || (ring[i] != ring[i - 1] && (ring[i] != ring[0] || nextDifferent(ring, i, true) > i));
}

/// From the different point before point `i` to the one after.
inline Segment chordAround(Ring ring, std::size_t i) {
    return {ring[nextDifferent(ring, i, false)], ring[nextDifferent(ring, i, true)]};
}

/// A straight run of points, by their indices, in positive winding.
struct Side {
    std::size_t from, to;
    float bulge;  // how far the points between them stray from their line
};

class RingSides {
public:
    /// The ring must not be empty.
    FLATLAND_NOINLINE explicit RingSides(Ring ring)
        : ring_(ring), straight_(widen(toleranceOf(boxAround(ring)) * straightShare)),
          forward_(twiceSignedArea(ring) >= 0) {
        for (std::size_t i = 0; i < ring.size() && count_ <= few; ++i)
            if (isFirstCopy(ring, i) && isCorner(i)) corners_[count_++] = i;
    }

    /// The side that holds the hull's edge between these points. On a curve too fine to have corners, it is that edge.
    FLATLAND_COLD Side sideOf(std::size_t from, std::size_t to) const {
        const std::size_t first = cornerFrom(from, !forward_), last = cornerFrom(to, forward_);
        if (first == from && last == to) return {from, to, 0};
        double bulgeSq = 0;
        for (std::size_t i = first; i != last; i = step(i, forward_))
            bulgeSq = maxOf(offsetSq(i, {ring_[first], ring_[last]}), bulgeSq);
        const bool sameWay = dot(widen(ring_[last]) - widen(ring_[first]), widen(ring_[to]) - widen(ring_[from])) > 0;
        if (!(sameWay && bulgeSq <= straight_ * straight_)) return {from, to, 0};
        return {first, last, narrow(ieeeSqrt(bulgeSq))};
    }

    /// A point's number in contact features. A few corners are numbered as in the Polygon8 that they make whenever
    /// rounding leaves their sides exactly straight.
    FLATLAND_NOINLINE std::uint32_t nameOf(std::size_t index) const {
        std::size_t first = index;
        while (first > 0 && ring_[first - 1] == ring_[first]) --first;
        if (!isFirstCopy(ring_, first)) first = 0;
        for (std::size_t n = 0; count_ <= few && n < count_; ++n)
            if (corners_[n] == first) return static_cast<std::uint32_t>(forward_ ? n : count_ - 1 - n);
        return static_cast<std::uint32_t>(few + first);
    }

private:
    static constexpr std::size_t few = ConvexPolygon::maxCorners;

    double offsetSq(std::size_t i, const Segment& line) const {
        return distanceSqToSegment(widen(ring_[i]), widen(line.a), widen(line.b));
    }
    bool isCorner(std::size_t i) const { return offsetSq(i, chordAround(ring_, i)) > straight_ * straight_; }

    std::size_t step(std::size_t i, bool up) const { return up ? after(i, ring_.size()) : before(i, ring_.size()); }

    /// The first corner up or down the ring, starting at point `start`; or `start`, if there is none.
    FLATLAND_COLD std::size_t cornerFrom(std::size_t start, bool up) const {
        if (isCorner(start)) return start;
        for (std::size_t i = step(start, up); i != start; i = step(i, up))
            if (ring_[i] != ring_[step(i, !up)] && isCorner(i)) return i;
        return start;
    }

    Ring ring_;
    double straight_;                             // a point this near to its neighbours' line is no corner
    bool forward_;                                // the ring is in positive winding
    std::array<std::size_t, few + 1> corners_{};  // the first corners: enough to know if they are few
    std::size_t count_ = 0;
};

}  // namespace flatland::detail
