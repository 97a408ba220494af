// Overlap, distance and contact for any two shapes. Against a Ring the first two go edge by edge, so they hold for any
// outline.
#pragma once

#include "../convex/closed_forms.hpp"
#include "../convex/dispatch.hpp"
#include "ring/locate.hpp"

namespace flatland::detail {

template <class = void>
bool boundariesMeet(Ring a, Ring b) {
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
float proxiesGap(const B& a, const B& b);

/// Whether a shape, which must not be empty, is in an outline of the solid, or `isNear` a part within `margin`.
template <AnyProxy B, class IsNear>
bool reachesSolid(const Solid& solid, const B& shape, float margin, IsNear isNear) {
    const auto test = [&](const Part& part) { return stopIf(isNear(part)); };
    if (solid.forEachPart(searchAround(shape, margin), test) < 0) return true;
    const Ring* ring = shape.ring();
    return solid.hasOutlines() && solid.holds(ring != nullptr ? widen((*ring)[0]) : convexOf(shape).corner(0));
}

template <AnyProxy B>
bool touchesSolid(const Solid& solid, const B& shape) {
    return reachesSolid(solid, shape, 0, [&](const Part& part) { return proxiesTouch<B>(shape, part.shape); });
}

template <AnyProxy B>
bool isWithin(const Solid& solid, const B& shape, float margin) {
    return reachesSolid(solid, shape, margin,
                        [&](const Part& part) { return proxiesGap<B>(shape, part.shape) <= margin; });
}

/// Whether a part of `a` `isNear` the solid `b`, or a part of `b` lies wholly in an outline of `a`.
template <class = void>
bool solidsMeet(const Solid& a, const Solid& b, float margin, FunctionRef<bool(const Part&)> isNear) {
    const auto isInA = [&](const Part& part) { return a.holds(convexOf(part.shape).corner(0)); };
    return anyPartNear(a, b.bounds(), margin, isNear) || (a.hasOutlines() && anyPartNear(b, a.bounds(), 0, isInA));
}

template <AnyProxy B = ShapeProxy>
bool solidsTouch(const Solid& a, const Solid& b) {
    return solidsMeet(a, b, 0, [&](const Part& part) { return touchesSolid<B>(b, part.shape); });
}

/// Whether two solids are at most `margin` apart.
template <AnyProxy B = ShapeProxy>
bool isWithin(const Solid& a, const Solid& b, float margin) {
    if (!(margin > 0)) return solidsTouch<B>(a, b);
    return solidsMeet(a, b, margin, [&](const Part& part) { return isWithin<B>(b, part.shape, margin); });
}

/// For any shape. A long outline is indexed, so that it is not scanned for each part.
template <AnyProxy B>
bool touchesAnyShape(const Solid& solid, const B& shape) {
    const Ring* ring = shape.ring();
    if (ring == nullptr || ring->size() <= mostPointsToScan) return !isEmpty(shape) && touchesSolid<B>(solid, shape);
    return withRingAsSolid({0}, *ring, [&](const Solid& outline) { return solidsTouch<B>(outline, solid); });
}

template <AnyProxy B>
FLATLAND_NOINLINE bool ringTouches(Ring ring, const B& shape) {
    if (ring.empty() || isEmpty(shape) || !boxesTouch(boxAround(ring), shape.bounds())) return false;
    if (const Ring* other = shape.ring())
        return encloses(ring, widen((*other)[0])) || encloses(*other, widen(ring[0])) || boundariesMeet(ring, *other);
    return withRingAsSolid({0}, ring, [&](const Solid& outline) { return touchesSolid<B>(outline, shape); });
}

template <AnyProxy B>
inline bool proxiesTouch(const B& a, const B& b) {
    const ByRank pair(a, b);
    if (const Ring* ring = pair.first.ring()) return ringTouches<B>(*ring, pair.second);
    return withConvexPair<Touches, B>(pair.first, pair.second);
}

/// The separation of the ring's nearest edge from the shape. Neither may be empty.
template <AnyProxy B>
Separation nearestEdge(Ring ring, const B& shape) {
    if (shape.ring() == nullptr) {
        const Separation apart = withRingAsSolid(
            {0}, ring, [&](const Solid& outline) { return nearestPart(outline, convexOf(shape), shape.bounds()); });
        return {apart.gap, -apart.normal, apart.coreB, apart.coreA};
    }
    Separation best{doubleInfinity, {1, 0}, widen(ring[0]), widen(ring[0])};
    NearEdges::forEach(ring, *shape.ring(), doubleInfinity, [&best](const Capsule& edge, const Capsule& other) {
        const Separation separation = separationOf(edge, other);
        if (separation.gap < best.gap) best = separation;
        return best.gap > 0 ? best.gap * best.gap : 0;
    });
    return best;
}

template <AnyProxy B>
float proxiesGap(const B& a, const B& b) {
    const ByRank pair(a, b);
    const Ring* ring = pair.first.ring();
    if (ring == nullptr) return withConvexPair<GapBetween, B>(pair.first, pair.second);
    if (isEmpty(a) || isEmpty(b)) return infinity;
    return proxiesTouch(a, b) ? 0 : distanceApart(nearestEdge(*ring, pair.second).gap);
}

template <AnyProxy B>
FLATLAND_NOINLINE std::optional<Manifold> ringContact(const B& a, const B& b, float margin) {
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
                                           : withConvexPair<Contact, B>(pair.first, pair.second, margin);
    if (pair.swapped) reverse(manifold);
    return manifold;
}

// Each query has an entry point for any two shapes, and a form that takes two known kinds straight to their kernel.

template <AnyProxy B = ShapeProxy>
bool anyShapesTouch(ShapeRef a, ShapeRef b) {
    return inClosedForm<Touches>(a, b, [&]() FLATLAND_INLINE_LAMBDA { return proxiesTouch(B(a), B(b)); });
}
FLATLAND_COMPILED(bool anyShapesTouch(ShapeRef, ShapeRef));

template <class A, class B>
FLATLAND_INLINE bool shapesTouch(const A& a, const B& b) {
    if constexpr (OpenForm<A> || OpenForm<B>) return anyShapesTouch(a, b);
    else if constexpr (std::same_as<A, AABB> && std::same_as<B, Vec2>) return boxesTouch(a, AABB{b, b});
    else if constexpr (std::same_as<A, Vec2> && std::same_as<B, AABB>) return boxesTouch(AABB{a, a}, b);
    else return inClosedForm<Touches>(a, b, [&]() FLATLAND_INLINE_LAMBDA { return withForms(a, b, Touches{}); });
}

template <AnyProxy B = ShapeProxy>
float anyShapesGap(ShapeRef a, ShapeRef b) {
    return gapInClosedForm(a, b, [&]() FLATLAND_INLINE_LAMBDA { return proxiesGap(B(a), B(b)); });
}
FLATLAND_COMPILED(float anyShapesGap(ShapeRef, ShapeRef));

template <class A, class B>
FLATLAND_INLINE float shapesGap(const A& a, const B& b) {
    if constexpr (OpenForm<A> || OpenForm<B>) return anyShapesGap(a, b);
    else return gapInClosedForm(a, b, [&]() FLATLAND_INLINE_LAMBDA { return withForms(a, b, GapBetween{}); });
}

template <AnyProxy B = ShapeProxy>
std::optional<Manifold> anyShapesCollide(ShapeRef a, ShapeRef b, float margin) {
    const auto lowered = [&]() FLATLAND_INLINE_LAMBDA { return proxiesCollide(B(a), B(b), margin); };
    return inClosedForm<Contact>(a, b, lowered, margin);
}
FLATLAND_COMPILED(std::optional<Manifold> anyShapesCollide(ShapeRef, ShapeRef, float));

template <class A, class B>
FLATLAND_INLINE std::optional<Manifold> shapesCollide(const A& a, const B& b, float margin) {
    if constexpr (OpenForm<A> || OpenForm<B>) {
        return anyShapesCollide(a, b, margin);
    } else {
        const auto lowered = [&]() FLATLAND_INLINE_LAMBDA { return withForms(a, b, Contact{}, margin); };
        return inClosedForm<Contact>(a, b, lowered, margin);
    }
}

}  // namespace flatland::detail
