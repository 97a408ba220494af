// Whether an outline and its holes can be taken as they are. A Region is plain data, so nothing else says.
#pragma once

#include "../outline/validate.hpp"

#include <utility>

namespace flatland::detail {

enum class Soundness {
    unsound,  // triangulate would refuse it
    sound,    // triangulate takes it
    clean     // and its rings neither touch nor have a straight point
};

/// Whether a finite ring turns at every point, and goes once round its own middle without ever turning back. Then it is
/// simple, which one pass has shown.
template <class = void>
bool isPlainlySimple(Ring ring) {
    if (ring.size() < 3) return false;
    Vec2d sum{0, 0};
    for (const Vec2 point : ring) sum = sum + widen(point);
    const Vec2d middle = widen(narrow(sum / static_cast<double>(ring.size())));
    Vec2d last = widen(ring[ring.size() - 2]), from = widen(ring.back());
    const int way = orientation(middle, last, from);
    std::size_t laps = 0;
    for (const Vec2 point : ring) {
        const Vec2d to = widen(point);
        if (orientation(middle, from, to) != way || exactCross(last, from, from, to) == 0) return false;
        laps += from.y < middle.y && middle.y <= to.y ? 1 : 0;
        last = std::exchange(from, to);
    }
    return way != 0 && laps == 1;
}

/// For finite rings. `boundary` is room to work in.
template <class = void>
Soundness soundnessOf(const Rings& rings, Boundary& boundary) {
    if (rings.holes.empty() && isPlainlySimple(rings.outline)) return Soundness::clean;
    if (plainProblem(rings)) return Soundness::unsound;
    const SweepLineReport report = sweepRings(rings, boundary, StraightPoints::drop);
    if (report.problem) return Soundness::unsound;
    return report.touches || boundary.size() != rings.pointCount() ? Soundness::sound : Soundness::clean;
}

}  // namespace flatland::detail
