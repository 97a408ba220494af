// The two cores of a shape cast, stored so that a corner or an edge of either can be picked by its lane with no branch.
#pragma once

#include "../../math/tolerance.hpp"
#include "../../math/vec2d.hpp"
#include "../../simd/points.hpp"
#include "../forms.hpp"
#include "../lanes.hpp"
#include "lane_cast.hpp"

#include <array>

namespace flatland::detail {

/// Shape 0 is A and shape 1 is B. Lanes are numbered across both.
class CorePair {
public:
    template <class A, class B, class LanesA, class LanesB>
    FLATLAND_INLINE CorePair(const A& a, const B& b, const LanesA& lanesA, const LanesB& lanesB) {
        place(0, a, lanesA);
        place(1, b, lanesB);
    }

    FLATLAND_INLINE unsigned cornerCount(unsigned shape) const { return parts_[shape].count; }
    FLATLAND_INLINE double radius(unsigned shape) const { return widen(parts_[shape].radius); }
    FLATLAND_INLINE double radii() const { return radius(0) + radius(1); }
    FLATLAND_INLINE Points4 edge(unsigned lane) const { return {edgeX_[lane], edgeY_[lane]}; }
    FLATLAND_INLINE Vec2d corner(std::size_t lane) const {
        return widen(localCorner(lane)) + widen(parts_[lane / lanesPerShape].anchor);
    }
    /// A shape's corners, measured from its corner in `lane`.
    FLATLAND_INLINE Points8 cornersFrom(unsigned shape, std::size_t lane) const {
        return localCorners(shape) - localCorner(lane);
    }

    /// Whether no corner of its core lies further along `direction` than the one in `lane`.
    FLATLAND_INLINE bool isFurthest(unsigned lane, Vec2 direction) const {
        const unsigned shape = shapeOfLane(lane);
        return (dot(cornersFrom(shape, lane), Points8(direction)) <= slackWithin(parts_[shape].span)).all();
    }

    /// The cast's tolerance, which is worked out the first time that it is asked for.
    FLATLAND_INLINE float tolerance(LaneCast& cast) const {
        if (cast.tolerance > 0) return cast.tolerance;
        return cast.tolerance = toleranceOfPath(cast);
    }

    /// The margin for rounding of a hit at about `t`. The normal's own rounding counts too, over the radii.
    FLATLAND_INLINE Vec2d roundingAt(const LaneCast& cast, float t) const {
        const std::size_t mover = cast.firstMoves ? 0 : 1, lane = lanesPerShape * mover;
        const Part& part = parts_[mover];
        const float size = part.span + 2 * (parts_[0].radius + parts_[1].radius);
        return roundingOfMove(localCorner(lane) + part.anchor, size, cast.motion * clamped(t, 0.0F, 1.0F));
    }

private:
    struct Part {
        Vec2 anchor;
        float radius, span;
        unsigned count;
    };

    template <class Form, class Lanes>
    FLATLAND_INLINE void place(std::size_t shape, const Form& form, const Lanes& lanes) {
        Points8 corners;
        if constexpr (AnyPolygon<Form>) {
            corners = form.corners();
            parts_[shape] = {form.anchor, lanes.radius, lanes.span, form.count()};
        } else {
            corners = unzipped(Float4(form.a, form.b), Float4(form.a, form.b));
            parts_[shape] = {{0, 0}, lanes.radius, lanes.span, lanes.span > 0 ? 2U : 1U};
        }
        const std::size_t first = lanesPerShape * shape;
        corners.x.store(x_.data() + first);
        corners.y.store(y_.data() + first);
        lanes.edge.x.store(edgeX_.data() + first);
        lanes.edge.y.store(edgeY_.data() + first);
    }

    FLATLAND_INLINE Vec2 localCorner(std::size_t lane) const { return {x_[lane], y_[lane]}; }
    FLATLAND_INLINE Points8 localCorners(std::size_t shape) const {
        const std::size_t first = lanesPerShape * shape;
        return {Float8::loadAligned(x_.data() + first), Float8::loadAligned(y_.data() + first)};
    }
    FLATLAND_INLINE Float4 boxOf(std::size_t shape) const {
        const Part& part = parts_[shape];
        return extremesOf(localCorners(shape)) +
               (Float4(part.anchor, part.anchor) + Float4(-1, -1, 1, 1) * part.radius);
    }

    FLATLAND_NOINLINE float toleranceOfPath(const LaneCast& cast) const {
        const std::size_t mover = cast.firstMoves ? 0 : 1;
        return toleranceOfCast(boxOf(mover), boxOf(1 - mover), cast);
    }

    alignas(16) std::array<float, lanesPerPair> x_, y_, edgeX_, edgeY_;
    std::array<Part, 2> parts_;
};

}  // namespace flatland::detail
