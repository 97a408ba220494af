// Touch, distance and contact where one form is a Ring. The first two go edge by edge, so they hold for any outline.
#pragma once

#include "gap.hpp"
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

FLATLAND_NOINLINE bool touches(Ring a, Ring b) {
    if (a.empty() || b.empty() || !boxesTouch(boxAround(a), boxAround(b))) return false;
    return encloses(a, wide(b[0])) || encloses(b, wide(a[0])) || boundariesMeet(a, b);
}

template <OneOf<Circle, Capsule, Quad, Octet> Form>
FLATLAND_NOINLINE bool touches(Ring ring, const Form& form) {
    const AABB box = boxAround(form);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Capsule edge = edgeOf(ring, i);
        if (!boxesTouch(boxFromCorners(edge.a, edge.b), box)) continue;
        if constexpr (std::same_as<Form, Circle>) {
            if (touches(edge, form)) return true;
        } else if (touches(form, edge)) return true;
    }
    return encloses(ring, Core(form).corner(0));
}

/// The separation of the nearest edge from a core that the ring does not touch. The ring must not be empty.
inline Separation nearestEdge(Ring ring, const Core& core, const AABB& box) {
    // Starting from the edge whose box is nearest lets most of the others be skipped.
    const auto boxGapSq = [&](std::size_t i) { return distanceSqBetween(boundsOf(edgeOf(ring, i)), box); };
    std::size_t likeliest = 0;
    double leastSq = wideInfinity;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (!(boxGapSq(i) < leastSq)) continue;
        leastSq = boxGapSq(i);
        likeliest = i;
    }
    Separation best = separationOf(edgeOf(ring, likeliest), core);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (i == likeliest || (boxGapSq(i) > 0 && (best.gap < 0 || boxGapSq(i) > best.gap * best.gap))) continue;
        const Separation separation = separationOf(edgeOf(ring, i), core);
        if (separation.gap < best.gap) best = separation;
    }
    return best;
}

inline Separation nearestEdges(Ring a, Ring b) {
    Separation best{wideInfinity, {1, 0}, wide(a[0]), wide(b[0])};
    NearEdges::forEach(a, b, wideInfinity, [&best](const Capsule& first, const Capsule& second) {
        const Separation separation = separationOf(first, second);
        if (separation.gap < best.gap) best = separation;
        return best.gap * best.gap;
    });
    return best;
}

template <class Form>
constexpr bool isEmpty([[maybe_unused]] const Form& form) {
    if constexpr (std::same_as<Form, Ring>) return form.empty();
    else return false;
}

/// For forms that do not touch, and are not empty.
template <class Form>
Separation nearestEdgeTo(Ring ring, const Form& form) {
    if constexpr (std::same_as<Form, Ring>) return nearestEdges(ring, form);
    else return nearestEdge(ring, form, boxAround(form));
}

template <class Form>
FLATLAND_NOINLINE float gapBetween(Ring ring, const Form& form) {
    if (ring.empty() || isEmpty(form)) return infinity;
    return touches(ring, form) ? 0 : distanceApart(nearestEdgeTo(ring, form).gap);
}

/// Trips the assertion if the form is a concave outline.
template <class Form>
void expectConvex([[maybe_unused]] const Form& form) {
    if constexpr (std::same_as<Form, Ring>)
        FLATLAND_ASSERT(firstNotFinite(form) < form.size() || isNearlyConvex(form),
                        "a concave Polygon was given to collide, or as a cast's mover: split it into convex pieces "
                        "with decompose");
}

template <class Form>
FLATLAND_NOINLINE std::optional<Manifold> contact(Ring ring, const Form& form, float margin) {
    expectConvex(ring);
    expectConvex(form);
    if (ring.empty() || isEmpty(form)) return std::nullopt;
    const Core a = ring, b = form;
    const Separation separation = separationOf(a, b);
    // The hulls differ from the outlines by their dents, so a close call goes by the outlines themselves.
    const double dents = 2 * wide(toleranceOf(merged(boxAround(ring), boxAround(form))));
    const bool touching = std::abs(separation.gap) > dents ? separation.gap < 0 : touches(ring, form);
    return collideCarefully(a, b, separation, touching, margin);
}

}  // namespace flatland::detail
