// Area, perimeter, centroid and mass. All are worked out in double, about a point of the shape.
#pragma once

#include "bounds.hpp"
#include "moments.hpp"
#include "results.hpp"

namespace flatland {
namespace detail {

inline double perimeterOf(Ring ring, double radius) {
    double sum = 2 * pi * radius;
    for (std::size_t i = 0; i < ring.size(); ++i) sum += (widen(ring[after(i, ring.size())]) - widen(ring[i])).length();
    return sum;
}

/// Calls `use(ring, radius)` with a shape that is points and a radius, or `useBox(center, size)` with a box.
template <class S, class Use, class UseBox>
auto withOutline(const S& shape, Use use, UseBox useBox) {
    return withKind(shape, [&]<class Kind>(const Kind& kind) {
        if constexpr (std::same_as<Kind, AABB>) {
            return useBox((widen(kind.min) + widen(kind.max)) / 2, widen(kind.max) - widen(kind.min));
        } else if constexpr (std::same_as<Kind, OBB>) {
            return useBox(widen(kind.center), widen(kind.half) * 2);
        } else if constexpr (std::same_as<Kind, Polygon>) {
            return use(Ring(kind.points), 0.0);
        } else {
            const CornerList list = cornerListOf(kind);
            return use(list.ring(), widen(list.radius));
        }
    });
}

template <class S>
Moments momentsOf(const S& shape) {
    return withOutline(
        shape, [](Ring ring, double radius) { return momentsOf(ring, radius); }, boxMoments);
}
FLATLAND_COMPILED(Moments momentsOf(const ShapeRef&));

template <class S>
float areaOfShape(const S& shape) {
    return narrow(momentsOf(shape).area);
}
FLATLAND_COMPILED(float areaOfShape(const ShapeRef&));

template <class S>
float perimeterOfShape(const S& shape) {
    const auto ofBox = [](Vec2d /*center*/, Vec2d size) { return 2 * (size.x + size.y); };
    return narrow(withOutline(shape, perimeterOf, ofBox));
}
FLATLAND_COMPILED(float perimeterOfShape(const ShapeRef&));

/// Of something with these bounds.
inline Mass massFrom(const Moments& moments, const AABB& box, float density) {
    if (!(moments.area > 0)) return {0, box.min.x <= box.max.x ? lerp(box.min, box.max, 0.5F) : Vec2{0, 0}, 0};
    const Vec2d offset = moments.first / moments.area;
    const double inertia = maxOf(moments.second - moments.area * offset.lengthSq(), 0.0);
    // Where the area is all rounding error, so is the offset.
    const Vec2 center = minOf(maxOf(narrow(moments.origin + offset), box.min), box.max);
    return {narrow(moments.area * widen(density)), center, narrow(inertia * widen(density))};
}

template <class S>
Mass massOfShape(const S& shape, float density) {
    return massFrom(momentsOf(shape), withKind(shape, [](const auto& kind) { return boundsOf(kind); }), density);
}
FLATLAND_COMPILED(Mass massOfShape(const ShapeRef&, float));

}  // namespace detail

/// The area with a sign: positive for positive winding. Where an outline crosses itself, parts that wind opposite ways
/// cancel.
inline float signedArea(const Polygon& polygon) { return detail::narrow(detail::twiceSignedArea(polygon.points) / 2); }

/// The area, which is never negative. Here and in centroid and massOf, a Polygon that crosses itself is filled
/// even-odd; but one of more than 1,024 points is taken not to cross itself, which validate can check.
template <AnyShape S>
float area(const S& shape) {
    return detail::areaOfShape(detail::operand(shape));
}

/// The length of the shape's boundary. It goes all the way round, so it is twice the length of a Segment or of any
/// other shape with no width.
template <AnyShape S>
float perimeter(const S& shape) {
    return detail::perimeterOfShape(detail::operand(shape));
}

/// The mass, centre of mass and moment of inertia. A shape with no area has no mass and no inertia, and its centre is
/// the middle of its bounds. An empty polygon's is the origin.
template <AnyShape S>
Mass massOf(const S& shape, float density = 1) {
    return detail::massOfShape(detail::operand(shape), density);
}

/// The mass properties of several pieces as one rigid body, such as those from `decompose`. Where two overlap, both
/// count.
template <class R>
requires AnyShape<detail::ElementOf<R>> Mass massOf(R&& pieces, float density = 1) {
    detail::Moments sum;
    AABB bounds = detail::emptyBox;
    for (const auto& piece : pieces) {
        const detail::Moments moments = detail::momentsOf(detail::operand(piece));
        // The first piece with area gives the origin, so that no digits are lost far from (0, 0).
        if (sum.area > 0) sum.add(moments);
        else sum = moments;
        bounds = merged(bounds, boundsOf(piece));
    }
    return detail::massFrom(sum, bounds, density);
}

/// The centre of mass. It is the centre of the area, as massOf gives it.
template <AnyShape S>
Vec2 centroid(const S& shape) {
    return massOf(shape).center;
}

/// The mass properties of two bodies joined into one. If neither has mass, the centre is midway.
constexpr Mass merged(const Mass& a, const Mass& b) {
    using detail::narrow, detail::widen;
    const double total = widen(a.mass) + widen(b.mass);
    const double share = total != 0 ? widen(b.mass) / total : 0.5;
    const detail::Vec2d apart = widen(b.center) - widen(a.center);
    return {narrow(total), narrow(widen(a.center) * (1 - share) + widen(b.center) * share),
            narrow(widen(a.inertia) + widen(b.inertia) + widen(a.mass) * share * apart.lengthSq())};
}

}  // namespace flatland
