// A ray where the parts of a solid meet: a quick sign that it may be there, and the hit that the whole solid gives.
#pragma once

#include "../../base/maybe.hpp"
#include "../../convex/simd/raycast.hpp"
#include "../exposed_corner.hpp"

namespace flatland::detail {

/// No less than the size of a form.
template <class Form>
FLATLAND_INLINE float spanOf(const Form& form) {
    if constexpr (std::same_as<Form, Circle>) return 2 * form.radius;
    else if constexpr (std::same_as<Form, Capsule>) return manhattan(form.b - form.a) + 2 * form.radius;
    else if constexpr (AnyPolygon<Form>) return form.span() + 2 * form.radius();
    else return halfPerimeterOf(boxAround(form));
}

/// Whether a ray's line may pass within the tolerance of a corner of the form.
template <class Form>
FLATLAND_INLINE bool mayPassCorner(const Ray& ray, [[maybe_unused]] const Form& form) {
    const auto passesAny = [&]<class Floats>(const Points<Floats>& toCorners) FLATLAND_INLINE_LAMBDA {
        const Floats closeness = manhattan(toCorners) * toleranceBound(cornerReach, cornerReach) +
                                 cornerReach * toleranceBound(spanOf(form), manhattan(ray.origin));
        return (absOf(cross(Points<Floats>(ray.dir), toCorners)) <= closeness).any();
    };
    if constexpr (AnyPolygon<Form>) {
        return passesAny(form.corners() - form.fromWorld(ray.origin));
    } else if constexpr (std::same_as<Form, Capsule>) {
        const Float4 ends(form.a, form.b);
        return passesAny(unzipped(ends, ends) - ray.origin);
    } else {
        return !std::same_as<Form, Circle>;
    }
}

/// Whether the form may be a wall with no thickness that the ray's line crosses.
template <class Form>
FLATLAND_INLINE bool mayCrossThinWall([[maybe_unused]] const Ray& ray, [[maybe_unused]] const Form& form) {
    if constexpr (std::same_as<Form, Capsule>)
        return mayBeThinWall(form) &&
               (cross(ray.dir, form.a - ray.origin) < 0) != (cross(ray.dir, form.b - ray.origin) < 0);
    else if constexpr (AnyPolygon<Form>) return !form.suitsLanes();
    else return false;
}

/// How far the ray's origin is above the face that it hit.
inline float heightAbove(const Ray& ray, const RayHit& hit) { return -hit.t * flatland::dot(hit.normal, ray.dir); }

/// Rounding opens a hairline between turned tiles. A ray that goes down one, beside a side of this part and well before
/// `limit`, hits where that side begins.
FLATLAND_COLD std::optional<RayHit> hitAtMouthOfSeam(const Solid& solid, const Part& part, const Ray& ray,
                                                     float limit) {
    if (part.isEdge() || part.shape.radius() > 0) return std::nullopt;
    const Vec2d origin = widen(ray.origin), way = widen(ray.dir).normalized();
    const double tolerance = widen(part.toleranceWith(boundsOf(ray.origin)));
    const ConvexProxy convex = convexOf(part.shape);
    for (ConvexProxy::Lap lap = convex.lapFromLeft(); !lap.done(); lap.advance()) {
        const Vec2d a = lap.edge().from - origin, b = lap.edge().to - origin, nearer = dot(b - a, way) > 0 ? a : b;
        const double mouth = maxOf(dot(nearer, way), 0.0), inside = mouth + clearOfCorner * tolerance;
        const bool runsBeside = inside < minOf(maxOf(dot(a, way), dot(b, way)), widen(limit)) &&
                                isWithinReach(way * mouth, a, b, tolerance) &&
                                isWithinReach(way * inside, a, b, tolerance);
        if (runsBeside && isDeeperThan(solid, origin + way * inside, tolerance))
            return RayHit{narrow(mouth), mouth > 0 ? narrow(origin + nearer) : ray.origin, narrow(-way), false};
    }
    return std::nullopt;
}

/// A hit on the member `id`, with the normal that the solid has there. A ray that starts in a seam starts inside.
template <class = void>
FLATLAND_NOINLINE RayHit exposedRayHit(const Solid& solid, MemberId id, const Ray& ray, RayHit hit) {
    const Vec2d way = widen(ray.dir).normalized(), touched = widen(hit.point), own = widen(hit.normal);
    double tolerance = 0;
    Vec2d point = touched;
    forEachPartNear(solid, boundsOf(hit.point), 0, [&](const Part& part) {
        if (part.member != id) return;
        tolerance = widen(part.toleranceWith(boundsOf(ray.origin)));
        // At a fine angle, a ray that slips past a corner meets the side only a little way on.
        const Vec2d earlier = touched - way * minOf(widen(hit.t), longestCrack * tolerance);
        const Vec2d corner = cornerNear(convexOf(part.shape), earlier, touched, tolerance);
        if (corner != touched && (point == touched || (corner - touched).lengthSq() < (point - touched).lengthSq()))
            point = corner;
    });
    const double touching = tolerance * widen(touchingShare);
    if (widen(heightAbove(ray, hit)) <= touching && isDeeperThan(solid, widen(ray.origin), touching))
        return hitFromInside(ray, own);

    const ExposedCorner corner(solid, point, viewpointOfPoint(solid, point, widen(ray.origin), way, tolerance),
                               tolerance);
    if (corner.admits(own)) return hit;
    Maybe<Vec2d> nearest;
    for (const ExposedFace& face : corner.faces()) {
        const bool facesRay = dot(face.normal, way) <= widen(errorBoundFor(1));
        if (facesRay && (!nearest || dot(face.normal - *nearest, own) > 0)) nearest = face.normal;
    }
    // A face that is its own keeps the very bits that it had.
    if (nearest && (*nearest - own).length() > widen(errorBoundFor(1)))
        hit.normal = withoutNegativeZero(narrow(*nearest));
    return hit;
}

}  // namespace flatland::detail
