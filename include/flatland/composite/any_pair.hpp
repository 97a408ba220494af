// Overlap, distance and contact for any two shapes. Against a Ring the first two go edge by edge, so they hold for any
// outline.
#pragma once

#include "../convex/dispatch.hpp"
#include "locate.hpp"

namespace flatland::detail {

inline bool boundariesMeet(Ring a, Ring b) {
    bool met = false;
    NearEdges::forEach(a, b, 0, [&met](const Capsule& first, const Capsule& second) {
        met = segmentsMeet(first.a, first.b, second.a, second.b);
        return met ? -1.0 : 0.0;
    });
    return met;
}

template <AnyProxy B>
bool proxiesTouch(const B& a, const B& b);

template <AnyProxy B>
FLATLAND_NOINLINE bool ringTouches(Ring ring, const B& proxy) {
    const AABB box = proxy.bounds();
    if (ring.empty() || isEmpty(proxy) || !boxesTouch(boxAround(ring), box)) return false;
    if (const Ring* other = proxy.ring())
        return encloses(ring, widen((*other)[0])) || encloses(*other, widen(ring[0])) || boundariesMeet(ring, *other);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Capsule edge = edgeOf(ring, i);
        if (boxesTouch(boxFromCorners(edge.a, edge.b), box) && proxiesTouch(proxy, B(edge))) return true;
    }
    return encloses(ring, convexOf(proxy).corner(0));
}

template <AnyProxy B>
inline bool proxiesTouch(const B& a, const B& b) {
    const ByRank pair(a, b);
    if (const Ring* ring = pair.first.ring()) return ringTouches<B>(*ring, pair.second);
    return ConvexPairs<Touches, B>::run(pair.first, pair.second);
}

/// The separation of the ring's nearest edge from the body. Neither may be empty.
inline Separation nearestEdge(Ring ring, const ShapeProxy& proxy) {
    Separation best{doubleInfinity, {1, 0}, widen(ring[0]), widen(ring[0])};
    const auto consider = [&best](const ConvexProxy& edge, const ConvexProxy& other) {
        const Separation separation = separationOf(edge, other);
        if (separation.gap < best.gap) best = separation;
        return best.gap > 0 ? best.gap * best.gap : 0;
    };
    if (const Ring* other = proxy.ring()) {
        NearEdges::forEach(ring, *other, doubleInfinity, consider);
        return best;
    }

    // Starting from the edge whose box is nearest lets most of the others be skipped.
    const ConvexProxy core = convexOf(proxy);
    const AABB box = proxy.bounds();
    const auto boxGapSq = [&](std::size_t i) { return distanceSqBetween(boundsOf(edgeOf(ring, i)), box); };
    std::size_t likeliest = 0;
    double reachSq = doubleInfinity;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (!(boxGapSq(i) < reachSq)) continue;
        reachSq = boxGapSq(i);
        likeliest = i;
    }
    reachSq = consider(edgeOf(ring, likeliest), core);
    for (std::size_t i = 0; i < ring.size(); ++i)
        if (i != likeliest && boxGapSq(i) <= reachSq) reachSq = consider(edgeOf(ring, i), core);
    return best;
}

template <AnyProxy B>
float proxiesGap(const B& a, const B& b) {
    const ByRank pair(a, b);
    const Ring* ring = pair.first.ring();
    if (ring == nullptr) return ConvexPairs<GapBetween, B>::run(pair.first, pair.second);
    if (isEmpty(a) || isEmpty(b)) return infinity;
    return proxiesTouch(a, b) ? 0 : distanceApart(nearestEdge(*ring, pair.second).gap);
}

/// Trips the assertion if the body is a concave outline.
inline void expectConvex([[maybe_unused]] const ShapeProxy& proxy) {
    [[maybe_unused]] const Ring* ring = proxy.ring();
    FLATLAND_ASSERT(ring == nullptr || firstNotFinite(*ring) < ring->size() || isNearlyConvex(*ring) ||
                        isNearlyOnOneLine(*ring),
                    "a concave Polygon was given to collide, or as a cast's mover: split it into convex pieces with "
                    "decompose");
}

template <AnyProxy B>
FLATLAND_NOINLINE std::optional<Manifold> ringContact(const B& a, const B& b, float margin) {
    expectConvex(a);
    expectConvex(b);
    if (isEmpty(a) || isEmpty(b)) return std::nullopt;
    const ConvexProxy coreA = convexOf(a), coreB = convexOf(b);
    const Separation separation = separationOf(coreA, coreB);
    // The hulls differ from the outlines by their dents, so a close call goes by the outlines themselves.
    const double dents = 2 * widen(toleranceOf(merged(a.bounds(), b.bounds())));
    const bool touching = std::abs(separation.gap) > dents ? separation.gap < 0 : proxiesTouch(a, b);
    return collideExactly(coreA, coreB, separation, touching, margin);
}

template <AnyProxy B>
inline std::optional<Manifold> proxiesCollide(const B& a, const B& b, float margin) {
    const ByRank pair(a, b);
    std::optional<Manifold> manifold = pair.first.ring() != nullptr
                                           ? ringContact<B>(pair.first, pair.second, margin)
                                           : ConvexPairs<Contact, B, float>::run(pair.first, pair.second, margin);
    if (pair.swapped) reverse(manifold);
    return manifold;
}

}  // namespace flatland::detail
