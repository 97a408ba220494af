// The checks that a public function makes of its arguments. A NaN passes: it gives an unspecified answer, and no harm.
#pragma once

#include "../math/sweep.hpp"
#include "hull_walk.hpp"
#include "shape_ref.hpp"
#include "validate.hpp"

namespace flatland::detail {

enum class BadSize { none, radius, halfSize, insideOut };

template <class S>
FLATLAND_INLINE BadSize badSizeOf(const S& shape) {
    if constexpr (OneOf<S, Circle, Capsule>) return shape.radius < 0 ? BadSize::radius : BadSize::none;
    else if constexpr (std::same_as<S, OBB>)
        return shape.half.x < 0 || shape.half.y < 0 ? BadSize::halfSize : BadSize::none;
    else if constexpr (std::same_as<S, AABB>)
        return isInsideOut(shape) && shape != emptyBox ? BadSize::insideOut : BadSize::none;
    else if constexpr (OneOf<S, Shape, ShapeRef>)
        return withKindOrPoint(shape, [](const auto& kind) FLATLAND_INLINE_LAMBDA { return badSizeOf(kind); });
    else return BadSize::none;
}
FLATLAND_COMPILED(BadSize badSizeOf(const ShapeRef&));

FLATLAND_INLINE void expectNo([[maybe_unused]] BadSize bad) {
    FLATLAND_ASSERT(bad != BadSize::radius, "a shape has a negative radius: give zero or more");
    FLATLAND_ASSERT(bad != BadSize::halfSize, "an OBB has a negative half-size: give zero or more");
    FLATLAND_ASSERT(bad != BadSize::insideOut, "an AABB's min is beyond its max: build it with boxFromCorners");
}

/// The shape as an operand, once its size has been checked.
template <bool IsTrivial = false, class S>
FLATLAND_INLINE decltype(auto) checked(const S& shape) {
    if constexpr (std::same_as<S, Shape>) {
        const ShapeRef held(shape);
        expectNo(badSizeOf(held));
        return ShapeRef(held);
    } else {
        expectNo(badSizeOf(shape));
        return operand<IsTrivial>(shape);
    }
}

template <class = void>
bool passesAsConvex(const Polygon& polygon) {
    const Ring ring = polygon.points;
    return isNearlyConvex(ring) || firstNotFinite(ring) < ring.size() || isNearlyOnOneLine(ring);
}
FLATLAND_COMPILED(bool passesAsConvex(const Polygon&));

/// The same for a shape that must also be convex.
template <bool IsTrivial = false, class S>
FLATLAND_INLINE decltype(auto) checkedConvex(const S& shape) {
    decltype(auto) usable = checked<IsTrivial>(shape);
    if constexpr (MayBe<S, Polygon>) {
        [[maybe_unused]] const Polygon* polygon = kindIf<Polygon>(usable);
        FLATLAND_ASSERT(polygon == nullptr || passesAsConvex(*polygon),
                        "a concave Polygon was given to collide, or as a mover: use collideAll, or split it into "
                        "convex pieces with decompose");
    }
    return usable;
}

inline float checkedMargin(float margin) {
    FLATLAND_ASSERT(!(margin < 0), "collideAll was given a negative margin: give zero or more, and test the depth");
    return maxOf(margin, 0.0F);
}

FLATLAND_INLINE void expectUnitDirection([[maybe_unused]] const Ray& ray) {
    FLATLAND_ASSERT(isUnitOrZero(ray.dir), "a Ray's dir does not have length 1: use normalized() or rayToward");
}

FLATLAND_INLINE void expectUnitAxis([[maybe_unused]] Transform transform) {
    FLATLAND_ASSERT(isUnitOrZero(transform.axis) && transform.axis != (Vec2{0, 0}),
                    "the Transform's axis does not have length 1: use Transform::fromAngle, and scaled() for size");
}

FLATLAND_INLINE void expectUsable([[maybe_unused]] const Sweep& sweep) {
    expectUnitAxis(sweep.from);
    FLATLAND_ASSERT(
        !(std::abs(sweep.turn) > maxTurn),
        "a Sweep turns by more than maxTurn (100): give radians, not degrees, or split it into shorter sweeps");
}

}  // namespace flatland::detail
