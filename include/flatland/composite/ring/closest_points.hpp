// The nearest points of any two shapes, or a point that they share.
#pragma once

#include "../any_pair.hpp"

namespace flatland::detail {

/// A point that a ring shares with a shape that it touches.
template <AnyProxy B>
Vec2d sharedPoint(Ring ring, const B& proxy) {
    const Ring* other = proxy.ring();
    const Vec2d ofProxy = other != nullptr ? widen((*other)[0]) : convexOf(proxy).corner(0);
    if (encloses(ring, ofProxy)) return ofProxy;
    if (other == nullptr) {
        const ConvexProxy core = convexOf(proxy);
        for (std::size_t i = 0; i < ring.size(); ++i)
            if (proxiesTouch(B(edgeOf(ring, i)), proxy)) return sharedPoint(ConvexProxy(edgeOf(ring, i)), core);
        return ofProxy;
    }
    Vec2d shared = widen(ring[0]);  // if no edges meet, the ring is inside
    NearEdges::forEach(ring, *other, 0, [&shared](const Capsule& first, const Capsule& second) {
        if (!segmentsMeet(first.a, first.b, second.a, second.b)) return 0.0;
        shared = sharedPoint(ConvexProxy(first), ConvexProxy(second));
        return -1.0;
    });
    return shared;
}

/// Neither may be empty. If either is a ring, the first must be.
template <AnyProxy B>
ClosestPoints closestOf(const B& a, const B& b, float distance) {
    const Ring* ring = a.ring();
    if (distance == 0) {
        const Vec2 shared = narrow(ring != nullptr ? sharedPoint(*ring, b) : sharedPoint(convexOf(a), convexOf(b)));
        return {shared, shared, 0};
    }
    const Separation separation = ring != nullptr ? nearestEdge(*ring, b) : separationOf(convexOf(a), convexOf(b));
    return {narrow(separation.coreA + separation.normal * a.radius()),
            narrow(separation.coreB - separation.normal * b.radius()), distance};
}

/// For any two shapes that are `distance` apart.
template <AnyProxy B = ShapeProxy>
ClosestPoints closestPointsOf(ShapeRef a, ShapeRef b, float distance) {
    const B first(a), second(b);
    if (isEmpty(first) || isEmpty(second)) return {{0, 0}, {0, 0}, infinity};
    if (second.ring() == nullptr) return closestOf(first, second, distance);
    const ClosestPoints swapped = closestOf(second, first, distance);
    return {swapped.onB, swapped.onA, swapped.distance};
}
FLATLAND_COMPILED(ClosestPoints closestPointsOf(ShapeRef, ShapeRef, float));

/// For a point that is not in the shape. An empty shape gives the point itself.
template <AnyProxy B = ShapeProxy>
Vec2 closestPointOn(ShapeRef shape, Vec2 point) {
    const B proxy(shape);
    return isEmpty(proxy) ? point : closestOf(proxy, B(point), infinity).onA;
}
FLATLAND_COMPILED(Vec2 closestPointOn(ShapeRef, Vec2));

template <class = void>
float signedDistanceToOutline(const Polygon& polygon, Vec2 point) {
    if (polygon.points.empty()) return infinity;
    const double toBoundary = offsetToBoundary(polygon.points, widen(point)).length();
    return encloses(polygon.points, widen(point)) ? 0 - narrow(toBoundary) : distanceApart(toBoundary);
}
FLATLAND_COMPILED(float signedDistanceToOutline(const Polygon&, Vec2));

}  // namespace flatland::detail
