// The contact manifold on the exact path.
//   1. Take the normal and the penetration from the Minkowski difference (separation.hpp).
//   2. Clip the two edges that face each other along that normal.
//   3. If the deepest point is not on the stretch that they share, two corners meet, and give one contact.
#pragma once

#include "../../math/tolerance.hpp"
#include "../../shapes/results.hpp"
#include "../clip.hpp"
#include "convex_proxy.hpp"
#include "separation.hpp"
#include "sides.hpp"

#include <optional>

namespace flatland::detail {

/// The clip of an edge of each core along `normal`.
inline Clip clipOf(const ConvexProxy& a, const ProxyEdge& edgeA, const ConvexProxy& b, const ProxyEdge& edgeB,
                   Vec2d normal, float leastSlack, float flatSlope, float bulge) {
    const Vec2 origin = narrow(edgeA.from);
    const auto faceOf = [origin](const ProxyEdge& edge) {
        return faceBetween(narrow(edge.from - widen(origin)), narrow(edge.to - widen(origin)),
                           static_cast<std::uint32_t>(edge.fromIndex), static_cast<std::uint32_t>(edge.toIndex));
    };
    const Face faceA = faceOf(edgeA), faceB = faceOf(edgeB);
    const float span =
        2 * greatestLane(maxOf(absOf(faceA.ends), absOf(faceB.ends))).lane<0>() + narrow(a.radius() + b.radius());
    const float slack = maxOf(slackWithin(span), leastSlack) + bulge;
    return {{origin, narrow(normal), narrow(a.radius()), narrow(b.radius()), slack, flatSlope}, faceA, faceB};
}

/// The clip of two cores along `normal`, for a caller that wants no features.
inline Clip clipOf(const ConvexProxy& a, const ConvexProxy& b, Vec2d normal, float leastSlack) {
    return clipOf(a, a.faceToward(normal), b, b.faceToward(-normal), normal, leastSlack, 0, 0);
}

/// The whole side of a core that looks along a direction.
struct ContactSide {
    ProxyEdge edge;            // its indices are those of contact features
    float bulge = 0;           // how far the core may stand out from it
    double rise = 0, run = 0;  // from end to end, along the direction and across it
    bool isSquare = false;     // the direction is its normal, and not that of one of its corners

    FLATLAND_NOINLINE ContactSide(const ConvexProxy& core, Vec2d toward) : edge(core.faceToward(toward)) {
        rise = dot(toward, edge.to - edge.from);
        run = cross(toward, edge.to - edge.from);
        isSquare = isWithin(errorBoundFor(1));
        if (core.outline().empty()) return;

        const RingSides sides(core.outline());
        const Side side = sides.sideOf(edge.fromIndex, edge.toIndex);
        isSquare = isSquare || (rise > 0 ? side.to != edge.toIndex : side.from != edge.fromIndex);
        edge = {core.corner(side.from), core.corner(side.to), sides.nameOf(side.from), sides.nameOf(side.to)};
        bulge = side.bulge;
    }

    bool isWithin(float slope) const { return std::abs(rise) < std::abs(run) * widen(slope); }
    std::uint32_t leadingCorner() const {
        return cornerPart(static_cast<std::uint32_t>(rise > 0 ? edge.toIndex : edge.fromIndex));
    }
};

/// The slope up to which the faces of two cores lie flat. Two spines go by their kernel. Among many corners it shrinks,
/// to stay clear of the slope at which a corner is balanced between its two faces.
inline float flatSlopeOf(const ConvexProxy& a, const ConvexProxy& b) {
    const std::size_t corners = maxOf(a.size(), b.size());
    if (corners <= 2) return nearlyParallelSine;
    return flatContactSlope * minOf(float{ConvexPolygon::maxCorners} / static_cast<float>(corners), 1.0F);
}

/// The clip of two cores along `normal`, with the features that the float kernels give.
FLATLAND_NOINLINE Clip contactClipOf(const ConvexProxy& a, const ConvexProxy& b, Vec2d normal) {
    const ContactSide ofA(a, normal), ofB(b, -normal);
    // A normal that is neither face's comes from two corners. They are named as corners unless both faces lie flat.
    const float slope = flatSlopeOf(a, b);
    const bool hasFace = ofA.isSquare || ofB.isSquare || (ofA.isWithin(slope) && ofB.isWithin(slope));
    return clipOf(a, ofA.edge, b, ofB.edge, normal, 0, hasFace ? slope : 0, ofA.bulge + ofB.bulge);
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
    if (const Clip clip = contactClipOf(a, b, separation.normal); clip.reaches(depth))
        return clip.manifold(depth, 0 - margin);
    return singleContact(narrow(separation.normal), depth, narrow(midwayPoint(a, b, separation)),
                         featureOf(ContactSide(a, separation.normal).leadingCorner(),
                                   ContactSide(b, -separation.normal).leadingCorner()));
}

}  // namespace flatland::detail
