// How long a separating line is sure to stay clear. The line is fixed to one shape, and the corners of the other move.
//
//     height
//       |-..__
//       |    `-.`-. the corner
//       |       `. `.
//     --+---------|--`--> t
//       0        step
//
// A corner's height above the line is known now, and so is its rate. With a bound on its acceleration, it stays above a
// parabola, and the step is that parabola's first root. Plain conservative advancement bounds only the speed, and so
// stalls where shapes touch. This converges on an impact as Newton's method does, and a corner that slides along the
// line, or that the shape turns about, takes the whole sweep in one step.
#pragma once

#include "corner_lanes.hpp"

namespace flatland::detail {

/// Bounds on the acceleration of a corner, in the frame of the line's owner.
class AccelerationBound {
public:
    /// `speed` is that of one pivot past the other, and `apart` the most that they are apart.
    AccelerationBound(double ownSpin, double lineSpin, double speed, double apart)
        : horizon_(narrow(1 / maxOf(std::abs(lineSpin), 1.0))) {
        const double own = std::abs(ownSpin), line = std::abs(lineSpin), relative = ownSpin - lineSpin;
        const double perSpeed = 2 * line + line * minOf(line, 1.0);
        together_ = {narrow(relative * relative), narrow(2 * line * speed + line * line * apart)};
        separately_ = {narrow(own * own + perSpeed * own), narrow(perSpeed * speed)};
        perReach_ = narrow(line * line);
    }

    /// The longest step that the bound holds for.
    float horizon() const { return horizon_; }

    /// `arm` is the corner's distance from its own pivot, and `reach` that from the line's. The acceleration has a
    /// centripetal, a Coriolis and a centrifugal term. Grouped by the relative spin, they cancel for shapes that turn
    /// together. Grouped by each shape's own, they stay small however far a still shape is from its pivot.
    FLATLAND_INLINE Float4 operator()(Float4 arm, Float4 reach) const {
        return minOf(arm * together_.perArm + together_.rest,
                     arm * separately_.perArm + separately_.rest + reach * perReach_);
    }

    float atMost(float arm) const { return arm * together_.perArm + together_.rest; }

private:
    struct Terms {
        float perArm, rest;
    };

    float horizon_;
    Terms together_{}, separately_{};
    float perReach_ = 0;
};

/// How near to the line a step may bring a corner.
struct StepLimits {
    float touching;   // a corner that is higher than this has yet to arrive,
    float arrival;    // and may come down to here.
    float floor;      // Any other may come down to here.
    float leastDrop;  // in case rounding has put one lower already
};

/// A separating line in the frame of the shape whose corners move.
struct SeparatingLine {
    Vec2 normal;         // toward the corners
    std::size_t corner;  // the lowest
    float height, rate;  // of that corner
    Vec2d pivot;         // of the line's owner
    float spin;          // of the corners, as the line sees it
};

FLATLAND_INLINE double safeStep(const ConvexProxy& shape, const SeparatingLine& line, const AccelerationBound& bound,
                                const StepLimits& limits) {
    const Ring points = shape.points();
    const Vec2 fromOwnPivot = narrow(shape.anchor()), fromLinePivot = narrow(shape.anchor() - line.pivot);
    Float4 step = bound.horizon();
    for (std::size_t first = 0; first < points.size(); first += 4) {
        const Points4 corners = fourFrom(points, first), offset = corners - points[line.corner];
        const Float4 height = dot(offset, Points4(line.normal)) + line.height;
        const Float4 rate = cross(offset, Points4(line.normal)) * line.spin + line.rate;
        const Float4 accel =
            bound(sqrtOf((corners + fromOwnPivot).lengthSq()), sqrtOf((corners + fromLinePivot).lengthSq()));

        const Mask4 hasArrived = height <= limits.touching;
        const Float4 drop = maxOf(height - select(hasArrived, limits.floor, limits.arrival), limits.leastDrop);
        // The root of drop + rate * t - accel * t^2 / 2, in whichever form has no cancellation.
        Float4 sum = sqrtOf(rate * rate + (accel + accel) * drop) + absOf(rate);
        // One that lifts off goes only to the parabola's top, so that it has to arrive again.
        sum = select(hasArrived & (rate * absOf(rate) > accel * limits.arrival), rate, sum);
        // The quotient is capped at 1, which needs no division by zero.
        const Mask4 isFalling = rate < 0.0F;
        const Float4 dividend = maxOf(select(isFalling, drop + drop, sum), FLT_MIN);
        step = minOf(dividend / maxOf(select(isFalling, sum, accel), dividend), step);
    }
    return widen(leastLane(step).lane<0>());
}

}  // namespace flatland::detail
