// The contact manifold on the exact path.
//   1. Take the normal and the penetration from the Minkowski difference (separation.hpp).
//   2. Clip the two edges that face each other along that normal.
//   3. If the deepest point is not on the stretch that they share, two corners meet, and give one contact.
#pragma once

#include "../../math/tolerance.hpp"
#include "../clip.hpp"
#include "../results.hpp"
#include "convex_proxy.hpp"
#include "separation.hpp"

#include <optional>

namespace flatland::detail {

/// The clip of two cores along `normal`.
inline Clip clipOf(const ConvexProxy& a, const ConvexProxy& b, Vec2d normal, float leastSlack) {
    const ProxyEdge edgeA = a.faceToward(normal), edgeB = b.faceToward(-normal);
    const Vec2 origin = narrow(edgeA.from);
    const auto faceOf = [origin](const ProxyEdge& edge) {
        return faceBetween(narrow(edge.from - widen(origin)), narrow(edge.to - widen(origin)),
                           static_cast<std::uint32_t>(edge.fromIndex), static_cast<std::uint32_t>(edge.toIndex));
    };
    const Face faceA = faceOf(edgeA), faceB = faceOf(edgeB);
    const float span =
        2 * greatestLane(maxOf(absOf(faceA.ends), absOf(faceB.ends))).lane<0>() + narrow(a.radius() + b.radius());
    return {{origin, narrow(normal), narrow(a.radius()), narrow(b.radius()), maxOf(slackWithin(span), leastSlack)},
            faceA,
            faceB};
}

/// The point midway between the nearest, or deepest, points of the two surfaces.
inline Vec2d midwayPoint(const ConvexProxy& a, const ConvexProxy& b, const Separation& separation) {
    return (separation.coreA + separation.coreB + separation.normal * (a.radius() - b.radius())) / 2;
}

/// The manifold of two cores that are known to be `touching`, or not.
FLATLAND_NOINLINE std::optional<Manifold> collideExactly(const ConvexProxy& a, const ConvexProxy& b,
                                                         const Separation& separation, bool touching, float margin) {
    const float depth = touching ? maxOf(narrow(-separation.gap), 0.0F) : -distanceApart(separation.gap);
    if (!(depth >= -margin)) return std::nullopt;
    if (const Clip clip = clipOf(a, b, separation.normal, 0); clip.reaches(depth))
        return clip.manifold(depth, 0 - margin);
    const auto partToward = [](const ConvexProxy& core, Vec2d toward) {
        return cornerPart(static_cast<std::uint32_t>(core.cornerToward(toward)));
    };
    return singleContact(narrow(separation.normal), depth, narrow(midwayPoint(a, b, separation)),
                         featureOf(partToward(a, separation.normal), partToward(b, -separation.normal)));
}

}  // namespace flatland::detail
