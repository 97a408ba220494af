// Growing a shape by the same amount on every side.
#pragma once

#include "../shapes/bounds.hpp"
#include "../shapes/hull_walk.hpp"
#include "offset/convex.hpp"
#include "offset/offset.hpp"
#include "validate.hpp"

namespace flatland {
namespace detail {

inline float checkedAmount(float amount) {
    FLATLAND_ASSERT(!(amount < 0), "inflate was given a negative amount, but it only grows shapes: give zero or more");
    return maxOf(amount, 0.0F);
}

/// Whether a finite ring turns left and right by too much to pass for convex. It saves finding the hull.
template <class = void>
bool clearlyTurnsBothWays(Ring ring) {
    const double height = clearTurnHeight * widen(toleranceOf(boxAround(ring)));
    bool left = false, right = false;
    for (std::size_t i = 0; i < ring.size() && !(left && right); ++i) {
        const Vec2d at = widen(ring[i]), in = at - widen(ring[before(i, ring.size())]),
                    out = widen(ring[after(i, ring.size())]) - at;
        const double turn = cross(in, out),
                     longestSq = maxOf(maxOf(in.lengthSq(), out.lengthSq()), (in + out).lengthSq());
        if (turn * turn > height * height * longestSq) (turn > 0 ? left : right) = true;
    }
    return left && right;
}

template <class = void>
Polygon inflatedOutline(const Polygon& polygon, float amount) {
    const Ring ring = polygon.points;
    if (ring.size() > maxOutlinePoints || amount == 0 || !isFinite(amount)) return polygon;
    const Ring unclosed = withoutClosingPoint(ring);
    if (const int winding = strictWinding(unclosed); winding != 0) return inflatedConvex(unclosed, winding, amount);
    if (firstNotFinite(ring) < ring.size()) return polygon;

    const Polygon clean = cleaned(polygon);
    if (clean.points.size() < 3) return polygon;
    const Ring corners = clean.points;
    if (isConvexRing(ring)) return inflatedConvex(corners, 1, amount);
    // What is convex but for rounding should come out convex, so that collide still takes it.
    if (!clearlyTurnsBothWays(ring)) {
        const Polygon hull = hullOf(ring);
        if (HullWalk(ring).staysNearHull(hull.points)) return inflatedConvex(hull.points, 1, amount);
    }
    return inflatedConcave(ring, widen(amount));
}
FLATLAND_COMPILED(Polygon inflatedOutline(const Polygon&, float));

}  // namespace detail

// Each inflate returns a shape that holds every point within `amount` of the one given: rounding errs outward. A
// negative amount breaks the precondition (release: the shape is unchanged).

/// The shape grown outward by `amount` on every side. A Segment becomes a Capsule, and a round shape gains radius. A
/// negative amount breaks the precondition (release: it counts as zero).
inline Capsule inflate(const Segment& segment, float amount) {
    return {segment.a, segment.b, detail::checkedAmount(amount)};
}

inline Circle inflate(const Circle& circle, float amount) {
    return {circle.center, detail::sumRoundedUp(circle.radius, detail::checkedAmount(amount))};
}

inline Capsule inflate(const Capsule& capsule, float amount) {
    return {capsule.a, capsule.b, detail::sumRoundedUp(capsule.radius, detail::checkedAmount(amount))};
}

/// The shape grown outward by `amount` on every side. A ConvexPolygon gains radius, and keeps its corners.
inline ConvexPolygon inflate(const ConvexPolygon& polygon, float amount) {
    const float radius = detail::sumRoundedUp(polygon.radius(), detail::checkedAmount(amount));
    return detail::ConvexAccess::withRadius(polygon, radius);
}

/// The shape grown outward by `amount` on every side. A box's faces move out, so its corners stay sharp.
FLATLAND_INLINE AABB inflate(const AABB& box, float amount) {
    return detail::grownBox(box, detail::checkedAmount(amount));
}

FLATLAND_INLINE OBB inflate(const OBB& box, float amount) {
    return {box.center, detail::grownBox(AABB{{0, 0}, box.half}, detail::checkedAmount(amount)).max, box.angle};
}

/// The shape grown outward by `amount` on every side. The edges move out and are extended to meet, so a needle gets a
/// far corner. The result is one simple outline in positive winding: where moved edges cross, the outer boundary is
/// kept, and pockets that close are filled. An outline that touches or crosses itself is grown from its own outer
/// boundary. A polygon with no interior has no outward, and comes back unchanged, as does any polygon for an amount of
/// zero. More than maxOutlinePoints break the precondition (release: unchanged).
template <class = void>
Polygon inflate(const Polygon& polygon, float amount) {
    FLATLAND_ASSERT(polygon.points.size() <= maxOutlinePoints,
                    "inflate was given a Polygon of more than maxOutlinePoints: split it into parts, or thin it out");
    return detail::inflatedOutline(polygon, detail::checkedAmount(amount));
}

/// The shape grown outward by `amount` on every side. It follows the rule for the kind that the Shape holds.
template <std::same_as<Shape> S>
S inflate(const S& shape, float amount) {
    return detail::withKind(shape, [amount](const auto& kind) { return S(inflate(kind, amount)); });
}

}  // namespace flatland
