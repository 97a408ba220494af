// What can be read from a closed run of points, in one pass and with no copy.
#pragma once

#include "../base/function_ref.hpp"
#include "../base/separate_compilation.hpp"
#include "../base/span.hpp"
#include "../math/orientation.hpp"
#include "../math/tolerance.hpp"
#include "../simd/float4.hpp"
#include "primitives.hpp"

#include <cstddef>

namespace flatland::detail {

/// An outline as it was given: the last point joins the first.
using Ring = Span<const Vec2>;

constexpr std::size_t after(std::size_t i, std::size_t count) { return i + 1 == count ? 0 : i + 1; }
constexpr std::size_t before(std::size_t i, std::size_t count) { return (i == 0 ? count : i) - 1; }

/// The bounds of nothing. Merging with it changes nothing.
inline constexpr AABB emptyBox{{infinity, infinity}, {-infinity, -infinity}};

template <class = void>
FLATLAND_NOINLINE AABB boxAround(Ring points) {
    Float4 low = infinity, high = -infinity;
    for (std::size_t i = 0; i < points.size(); i += 2) {
        const Float4 pair(points[i], points[minOf(i + 1, points.size() - 1)]);
        low = minOf(pair, low);
        high = maxOf(pair, high);
    }
    return {minOf(low.lowPair(), low.highPair()), maxOf(high.lowPair(), high.highPair())};
}
FLATLAND_COMPILED(AABB boxAround(Ring));

/// In lanes, because a compiler turns some of the scalar form's choices into branches.
inline float toleranceOf(const AABB& box) {
    const Float4 sides(box.min, box.max), size = sides.permuted<2, 3, 2, 3>() - sides.permuted<0, 1, 0, 1>();
    return toleranceBound(maxOf(size, size.permuted<1, 0, 1, 0>()).lane<0>(),
                          greatestLane(flipSign(sides, Float4(-1, -1, 1, 1))).lane<0>());
}

/// The index of the first point that is not finite, or the ring's size.
inline std::size_t firstNotFinite(Ring ring) {
    std::size_t i = 0;
    while (i < ring.size() && isFinite(ring[i])) ++i;
    return i;
}

template <class = void>
inline double twiceSignedArea(Ring ring) {
    double sum = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        sum += cross(widen(ring[i - 1]) - widen(ring[0]), widen(ring[i]) - widen(ring[0]));
    return sum;
}
FLATLAND_COMPILED(double twiceSignedArea(Ring));

/// The index of the point that comes before all others, which is always a corner of the hull.
inline std::size_t leftmost(Ring ring) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < ring.size(); ++i)
        if (comesBefore(ring[i], ring[best])) best = i;
    return best;
}

/// Whether all the points are exactly on one line. True of an empty ring.
template <class = void>
bool isOnOneLine(Ring ring) {
    std::size_t other = 1;
    while (other < ring.size() && ring[other] == ring[0]) ++other;
    for (std::size_t i = other + 1; i < ring.size(); ++i)
        if (orientation(ring[0], ring[other], ring[i]) != 0) return false;
    return true;
}
FLATLAND_COMPILED(bool isOnOneLine(Ring));

/// The point that is furthest from `from`. The ring must not be empty.
inline Vec2 furthestFrom(Ring ring, Vec2 from) {
    Vec2 best = ring[0];
    for (const Vec2 point : ring)
        if ((widen(point) - widen(from)).lengthSq() > (widen(best) - widen(from)).lengthSq()) best = point;
    return best;
}

/// A chord that is at least half as long as any other, and for a thin ring runs from end to end.
FLATLAND_NOINLINE Segment longChord(Ring ring) {
    const Vec2 end = furthestFrom(ring, ring[0]);
    return {end, furthestFrom(ring, end)};
}

/// Whether all the points are within the tolerance of one line, as those on a line are after rounding.
FLATLAND_COLD bool isNearlyOnOneLine(Ring ring) {
    const Segment chord = longChord(ring);
    const double tolerance = widen(toleranceOf(boxAround(ring)));
    for (const Vec2 point : ring)
        if (distanceSqToSegment(widen(point), widen(chord.a), widen(chord.b)) > tolerance * tolerance) return false;
    return true;
}

/// Visits the edges that the outline would have if it were cleaned, so that a straight run is met as one.
FLATLAND_NOINLINE void forEachSide(Ring ring, FunctionRef<void(const Capsule&)> visit) {
    if (ring.empty()) return;
    std::size_t i = leftmost(ring);
    Vec2 from = ring[i], to = from;
    for (std::size_t n = 0; n < ring.size(); ++n) {
        i = after(i, ring.size());
        if (!isOnSegment(to, from, ring[i])) {
            visit({from, to, 0});
            from = to;
        }
        to = ring[i];
    }
    visit({from, to, 0});
}

}  // namespace flatland::detail
