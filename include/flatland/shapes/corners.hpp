// The corners and edges of boxes and polygons, and how an outline turns at them.
#pragma once

#include "../simd/axes.hpp"
#include "convex_access.hpp"
#include "convexity.hpp"
#include "shape_ref.hpp"

#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace flatland {
namespace detail {

/// (cos, sin, cos, sin)
FLATLAND_INLINE Float4 axisOf(const OBB& box) { return fullTurnAxes(halfTurnAxes(box.angle, box.angle)); }

/// The corners as seen from the centre. Every query takes an OBB to be its centre plus these.
FLATLAND_INLINE Points4 cornerOffsets(Vec2 half, Float4 axis) {
    const Float4 cos = axis.spread<0>(), sin = axis.spread<1>();
    const Float4 x = Float4(-1, 1, 1, -1) * half.x, y = Float4(-1, -1, 1, 1) * half.y;
    return {x * cos - y * sin, x * sin + y * cos};
}
FLATLAND_INLINE Points4 cornerOffsets(const OBB& box) { return cornerOffsets(box.half, axisOf(box)); }

FLATLAND_INLINE Points4 cornerLanes(const AABB& box) {
    const Float4 both(box.min, box.max);
    return {both.permuted<0, 2, 2, 0>(), both.permuted<1, 1, 3, 3>()};
}

constexpr std::array<Segment, 4> edgesBetween(const std::array<Vec2, 4>& p) {
    return {{{p[0], p[1]}, {p[1], p[2]}, {p[2], p[3]}, {p[3], p[0]}}};
}

/// A convex shape as a few corners in positive winding, grown by a radius.
struct CornerList {
    std::array<Vec2, ConvexPolygon::maxCorners> points;
    std::size_t count;
    float radius;

    Ring ring() const { return {points.data(), count}; }
};

inline CornerList cornerListOf(const Circle& circle) { return {{circle.center}, 1, circle.radius}; }
inline CornerList cornerListOf(const Capsule& capsule) {
    return {{capsule.a, capsule.b}, capsule.a == capsule.b ? 1U : 2U, capsule.radius};
}
inline CornerList cornerListOf(const Segment& segment) { return cornerListOf(Capsule{segment.a, segment.b, 0}); }
inline CornerList cornerListOf(const ConvexPolygon& polygon) {
    CornerList list{{}, polygon.size(), polygon.radius()};
    for (std::size_t i = 0; i < list.points.size(); ++i) list.points[i] = ConvexAccess::corner(polygon, i);
    return list;
}

/// The corners (Item is Vec2) or edges (Segment) of `Source`, which has size() and operator[]. An iterator reads a
/// `View` of it, and does not refer to the range, which is often a temporary.
template <class Item, class Source, class View = Source>
class OutlineRange {
public:
    class Iterator {
    public:
        using value_type = Item;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const View& points, std::size_t index) : points_(points), index_(index) {}

        Item operator*() const { return itemOf(points_, index_); }
        Iterator& operator++() {
            ++index_;
            return *this;
        }
        Iterator operator++(int) { return {points_, index_++}; }
        bool operator==(const Iterator& other) const { return index_ == other.index_; }

    private:
        View points_;
        std::size_t index_ = 0;
    };

    explicit OutlineRange(Source source) : source_(std::move(source)) {}

    std::size_t size() const { return source_.size(); }
    bool empty() const { return size() == 0; }
    Iterator begin() const { return {source_, 0}; }
    Iterator end() const { return {source_, size()}; }
    Item operator[](std::size_t i) const { return itemOf(source_, i); }

private:
    static Item itemOf(const View& points, std::size_t i) {
        if constexpr (std::same_as<Item, Vec2>) return points[i];
        else return {points[i], points[after(i, points.size())]};
    }

    Source source_;
};

template <class = void>
inline std::array<Vec2, 4> cornersOf(const OBB& box) {
    const StoredPoints<4> p = stored(cornerOffsets(box) + box.center);
    return {p[0], p[1], p[2], p[3]};
}
FLATLAND_COMPILED(std::array<Vec2, 4> cornersOf(const OBB&));

template <class = void>
float turnOf(Ring ring, std::size_t i) {
    const Vec2d corner = widen(ring[i]);
    const double turn =
        exactCross(widen(ring[before(i, ring.size())]), corner, corner, widen(ring[after(i, ring.size())]));
    const float nearest = narrow(turn);
    return nearest != 0 ? nearest : static_cast<float>(signOf(turn)) * FLT_MIN;
}
FLATLAND_COMPILED(float turnOf(Ring, std::size_t));

}  // namespace detail

/// The shape's corners. A box's are in positive winding, from the (-x, -y) corner.
constexpr std::array<Vec2, 4> corners(const AABB& box) {
    return {box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}};
}
inline std::array<Vec2, 4> corners(const OBB& box) { return detail::cornersOf(box); }

/// The shape's edges, where edge i runs from corner i to the next.
constexpr std::array<Segment, 4> edges(const AABB& box) { return detail::edgesBetween(corners(box)); }
inline std::array<Segment, 4> edges(const OBB& box) { return detail::edgesBetween(corners(box)); }

/// The shape's corners. For polygons, corners and edges give ranges of Vec2 and of Segment, with size() and [], that
/// allocate nothing. A ConvexPolygon's leave out its radius. A Polygon's follow the points as given and refer to them,
/// unless the Polygon is a temporary, which they take over, or copy if it is const.
inline detail::OutlineRange<Vec2, ConvexPolygon> corners(const ConvexPolygon& polygon) {
    return detail::OutlineRange<Vec2, ConvexPolygon>(polygon);
}
inline detail::OutlineRange<Segment, ConvexPolygon> edges(const ConvexPolygon& polygon) {
    return detail::OutlineRange<Segment, ConvexPolygon>(polygon);
}
template <std::same_as<Vec2> Point = Vec2>
std::span<const Point> corners(const Polygon& polygon) {
    return polygon.points;
}
template <std::same_as<Vec2> Point = Vec2>
std::vector<Point> corners(Polygon&& polygon) {
    return std::move(polygon.points);
}
template <std::same_as<Vec2> Point = Vec2>
std::vector<Point> corners(const Polygon&& polygon) {
    return polygon.points;
}
inline detail::OutlineRange<Segment, detail::Ring> edges(const Polygon& polygon) {
    return detail::OutlineRange<Segment, detail::Ring>(polygon.points);
}
template <std::same_as<Vec2> Point = Vec2>
detail::OutlineRange<Segment, std::vector<Point>, detail::Ring> edges(Polygon&& polygon) {
    return detail::OutlineRange<Segment, std::vector<Point>, detail::Ring>(std::move(polygon.points));
}
template <std::same_as<Vec2> Point = Vec2>
detail::OutlineRange<Segment, std::vector<Point>, detail::Ring> edges(const Polygon&& polygon) {
    return detail::OutlineRange<Segment, std::vector<Point>, detail::Ring>(polygon.points);
}

/// The cross product of the edges into and out of point `i`, whose sign says which way the outline turns. The sign is
/// exact: positive where it turns from +x toward +y, and 0 at a repeated or collinear point. An index past the end
/// breaks the precondition (release: 0).
inline float turnAt(const Polygon& polygon, std::size_t i) {
    const std::vector<Vec2>& p = polygon.points;
    FLATLAND_ASSERT(i < p.size(), "turnAt was given a corner that the polygon lacks: keep i under points.size()");
    return i < p.size() ? detail::turnOf(p, i) : 0;
}

/// Whether the polygon is convex. Exact, in either winding. False for a one-stroke star or a spike; true when all the
/// points are on one line.
inline bool isConvex(const Polygon& polygon) { return detail::isConvexRing(polygon.points); }

}  // namespace flatland
