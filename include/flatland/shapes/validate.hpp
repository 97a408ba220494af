// Whether a shape's numbers make sense. A Polygon's edges take a sweep line to check: see outline/.
#pragma once

#include "make_convex.hpp"

namespace flatland {
namespace detail {

inline Problem finiteProblem(Ring points) {
    const std::size_t bad = firstNotFinite(points);
    return bad < points.size() ? problemAt(Fault::notFinite, bad) : Problem{};
}
inline Problem finiteProblem(Vec2 first, Vec2 second) { return finiteProblem(std::array{first, second}); }

constexpr Problem firstOf(Problem first, Problem second) { return first ? first : second; }

/// A NaN passes, so that it is reported as notFinite or not at all.
inline bool isUnitOrZero(Vec2 v) { return !(std::abs(v.lengthSq() - 1) > unitLengthSlack) || v == Vec2{0, 0}; }

}  // namespace detail

/// What is wrong with the shape, if anything. For notFinite, `at` counts the shape's points in the order of its
/// members. A collapsed shape is not wrong.
inline Problem validate(const Segment& segment) { return detail::finiteProblem(segment.a, segment.b); }

inline Problem validate(const Ray& ray) {
    return detail::firstOf(detail::finiteProblem(ray.origin, ray.dir),
                           {detail::isUnitOrZero(ray.dir) ? Fault::none : Fault::notUnitLength});
}

inline Problem validate(const Circle& circle) {
    return detail::firstOf(detail::finiteProblem({&circle.center, 1}), detail::radiusProblem(circle.radius));
}

inline Problem validate(const AABB& box) {
    return detail::firstOf(detail::finiteProblem(box.min, box.max),
                           {detail::isInsideOut(box) ? Fault::insideOut : Fault::none});
}

inline Problem validate(const OBB& box) {
    if (const Problem problem = detail::finiteProblem(box.center, box.half)) return problem;
    if (!detail::isFinite(box.angle)) return {Fault::notFinite};
    return detail::radiusProblem(detail::minOf(box.half.x, box.half.y));
}

inline Problem validate(const Capsule& capsule) {
    return detail::firstOf(detail::finiteProblem(capsule.a, capsule.b), detail::radiusProblem(capsule.radius));
}

inline Problem validate(const ConvexPolygon& polygon) {
    for (std::size_t i = 0; i < polygon.size(); ++i)
        if (!detail::isFinite(detail::ConvexAccess::corner(polygon, i))) return detail::problemAt(Fault::notFinite, i);
    return detail::radiusProblem(polygon.radius());
}

/// Whether the shape has collapsed: a Segment with no length, a Ray with no direction, or any other with no area. A
/// Polygon counts only if it is all on one line.
constexpr bool isDegenerate(const Segment& segment) { return segment.a == segment.b; }
constexpr bool isDegenerate(const Ray& ray) { return ray.dir == Vec2{0, 0}; }
constexpr bool isDegenerate(const Circle& circle) { return !(circle.radius > 0); }
constexpr bool isDegenerate(const AABB& box) { return !(box.min.x < box.max.x && box.min.y < box.max.y); }
constexpr bool isDegenerate(const OBB& box) { return !(box.half.x > 0 && box.half.y > 0); }
constexpr bool isDegenerate(const Capsule& capsule) { return !(capsule.radius > 0); }
constexpr bool isDegenerate(const ConvexPolygon& polygon) { return polygon.size() < 3 && !(polygon.radius() > 0); }
inline bool isDegenerate(const Polygon& polygon) { return detail::isOnOneLine(polygon.points); }

template <std::same_as<Shape> S>
bool isDegenerate(const S& shape) {
    return detail::withKind(shape, [](const auto& kind) { return isDegenerate(kind); });
}

}  // namespace flatland
