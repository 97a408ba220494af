// Start here. Every shape is lowered to one of five forms, and each query is written once over those:
//   Circle    a circle or a point
//   Capsule   a capsule or a segment
//   Polygon4  a box, in four lanes
//   Polygon8  a ConvexPolygon, or a small Polygon that is plainly convex, in eight lanes
//   Ring      any other Polygon
//
// The words of this folder:
//   core        a shape without its radius: a point, a segment (a capsule's "spine") or a polygon
//   lane        one float of a SIMD value. Lane i holds corner i and the edge that starts there; spare lanes repeat
//   face        an edge, with its outward normal
//   span        a length that no two corners of a core exceed; error bounds are shares of it
//   gap         the distance between two shapes along an axis; a negative gap is a penetration
//   kernel      a query for one pair of forms. Those in simd/ work in float, and hand on a close call, which is a
//               result within its error bound of another answer
//   exact path  the code in exact/, which takes those calls, in double and with exact orientation tests
#pragma once

#include "../math/tolerance.hpp"
#include "../math/vec2d.hpp"
#include "../shapes/bounds.hpp"
#include "../shapes/shape_ref.hpp"
#include "../shapes/validate.hpp"
#include "../simd/points.hpp"
#include "lanes.hpp"

#include <array>
#include <new>

namespace flatland::detail {

/// A convex polygon whose corners are given from `anchor`. Only an OBB has an anchor other than zero: far from the
/// origin its corners would not fit a float.
struct PolygonView {
    const ConvexPolygon* local;
    Vec2 anchor;

    /// False if an edge is too short, or a corner too sharp or too flat, for the float kernels.
    FLATLAND_INLINE bool suitsLanes() const { return ConvexAccess::suitsLanes(*local); }
    FLATLAND_INLINE float radius() const { return local->radius(); }
    FLATLAND_INLINE Vec2d corner(std::size_t lane) const {
        return widen(ConvexAccess::corner(*local, lane)) + widen(anchor);
    }
    FLATLAND_INLINE Vec2d nextCorner(std::size_t lane) const { return corner(after(lane, local->size())); }
    /// The lanes that are not repeats.
    FLATLAND_INLINE unsigned ownLanes() const { return lanesBelow(local->size()); }
};

/// A polygon as the float kernels take it. A Polygon4 has no radius and a Polygon8 no anchor, so neither pays for both.
template <class LaneFloats>
struct PolygonIn : PolygonView {
    using Floats = LaneFloats;

    FLATLAND_INLINE Points<Floats> corners() const { return ConvexAccess::corners<Floats>(*local); }
    FLATLAND_INLINE Points<Floats> edges() const { return ConvexAccess::edges<Floats>(*local); }
    FLATLAND_INLINE float span() const { return ConvexAccess::span(*local); }
    FLATLAND_INLINE unsigned count() const { return hasFourLanes ? 4 : static_cast<unsigned>(local->size()); }
    FLATLAND_INLINE float radius() const { return hasFourLanes ? 0 : local->radius(); }
    FLATLAND_INLINE Vec2 fromWorld(Vec2 point) const { return hasFourLanes ? point - anchor : point; }
    FLATLAND_INLINE Vec2 toWorld(Vec2 point) const { return hasFourLanes ? point + anchor : point; }

private:
    static constexpr bool hasFourLanes = std::same_as<Floats, Float4>;
};

using Polygon4 = PolygonIn<Float4>;
using Polygon8 = PolygonIn<Float8>;

template <class Form>
concept AnyPolygon = OneOf<Form, Polygon4, Polygon8>;

/// Kernels take the form of higher rank first.
template <class Form>
inline constexpr int rankOf = std::same_as<Form, Circle>     ? 0
                              : std::same_as<Form, Capsule>  ? 1
                              : std::same_as<Form, Polygon4> ? 2
                              : std::same_as<Form, Polygon8> ? 3
                                                             : 4;

inline AABB boxAround(const Circle& circle) { return boundsOf(circle); }
inline AABB boxAround(const Capsule& capsule) { return boundsOf(capsule); }
inline AABB boxAround(PolygonView polygon) {
    const AABB box = boundsOf(*polygon.local);
    return grownBox(Float4(polygon.anchor, polygon.anchor), Float4(-box.min, box.max));
}

/// A box so thin that its corners may coincide or cross once they are rounded.
FLATLAND_COLD ConvexPolygon thinBox(const StoredPoints<4>& corners) {
    return ConvexAccess::hullOf(std::array{corners[0], corners[1], corners[2], corners[3]}, 0);
}

FLATLAND_INLINE ConvexPolygon polygonOf(const AABB& box) {
    const Vec2 size = box.max - box.min;
    if (!(minOf(size.x, size.y) > shortestLaneEdge)) [[unlikely]]
        return thinBox(stored(cornerLanes(box)));
    return ConvexAccess::fromQuad(cornerLanes(box), size.x + size.y);
}

FLATLAND_INLINE ConvexPolygon polygonOf(const OBB& box) {
    const float span = 2 * (box.half.x + box.half.y);
    const Points4 offsets = cornerOffsets(box);
    if (!(minOf(box.half.x, box.half.y) > errorBoundFor(span) + shortestLaneEdge)) [[unlikely]]
        return thinBox(stored(offsets));
    return ConvexAccess::fromQuad(offsets, span);
}

/// From 3 to 8 points, in positive winding if they are convex. isPlainlyConvex says whether it is fit to use.
FLATLAND_INLINE ConvexPolygon polygonOf(Ring ring) {
    return ConvexAccess::laidOut(ring, cross(ring[1] - ring[0], ring[2] - ring[1]) < 0);
}

FLATLAND_INLINE bool isPlainlyConvex(const ConvexPolygon& polygon) {
    // A star also turns left at every corner, but it has more than one run of rising edges.
    const unsigned rising = (ConvexAccess::edges(polygon).y > 0.0F).bits() & lanesBelow(polygon.size());
    return ConvexAccess::suitsLanes(polygon) && atMostOneLane(startsOfRuns(rising, polygon.size()));
}

/// Room for a form that has to be built. It is left unwritten until then, and the form is built in place, since reading
/// back a polygon that was just written would stall.
struct alignas(ConvexPolygon) FormStorage {
    std::array<unsigned char, sizeof(ConvexPolygon)> bytes;
};

/// Lowers a shape whose type decides its form. The form may refer to the shape, or to `storage`.
template <class S>
FLATLAND_INLINE decltype(auto) formOf(const S& shape, [[maybe_unused]] FormStorage& storage) {
    if constexpr (std::same_as<S, Vec2>) return Circle{shape, 0};
    else if constexpr (std::same_as<S, Segment>) return Capsule{shape.a, shape.b, 0};
    else if constexpr (OneOf<S, Circle, Capsule>) return shape;
    else if constexpr (std::same_as<S, ConvexPolygon>) return Polygon8{{&shape, {0, 0}}};
    else if constexpr (std::same_as<S, AABB>) return Polygon4{{new (&storage) ConvexPolygon(polygonOf(shape)), {0, 0}}};
    else return Polygon4{{new (&storage) ConvexPolygon(polygonOf(shape)), shape.center}};
}

/// Calls `use` with the shape's form.
template <class S, class Use>
FLATLAND_INLINE auto withForm(const S& shape, Use&& use) {
    FormStorage storage;
    return use(formOf(shape, storage));
}

/// Calls `use` with both forms, and then `extras`.
template <class A, class B, class Use, class... Extras>
FLATLAND_INLINE auto withForms(const A& a, const B& b, Use use, Extras... extras) {
    return withForm(a, [&](const auto& first) FLATLAND_INLINE_LAMBDA {
        return withForm(b, [&](const auto& second) FLATLAND_INLINE_LAMBDA { return use(first, second, extras...); });
    });
}

}  // namespace flatland::detail
