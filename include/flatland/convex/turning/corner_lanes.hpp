// The corners of a convex shape of any size, four at a time.
#pragma once

#include "../../simd/points.hpp"
#include "../exact/convex_proxy.hpp"

namespace flatland::detail {

/// Four of a ring's points. Past its end, the last repeats.
FLATLAND_INLINE Points4 fourFrom(Ring ring, std::size_t first) {
    const auto at = [&](std::size_t lane)
                        FLATLAND_INLINE_LAMBDA -> const Vec2& { return ring[minOf(first + lane, ring.size() - 1)]; };
    return unzipped(Float4(at(0), at(1)), Float4(at(2), at(3)));
}

/// From a place to the furthest corner.
FLATLAND_INLINE float armOf(const ConvexProxy& shape, Vec2d place) {
    const Ring points = shape.points();
    const Vec2 toFirst = narrow(shape.corner(0) - place);
    Float4 mostSq = 0.0F;
    for (std::size_t i = 0; i < points.size(); i += 4)
        mostSq = maxOf((fourFrom(points, i) - points[0] + toFirst).lengthSq(), mostSq);
    return sqrtOf(greatestLane(mostSq)).lane<0>();
}

}  // namespace flatland::detail
