// How long a separating line is sure to stay clear. The line is fixed to one shape, and the corners of the other move.
//
//     height                      A corner's height above the line is known now, and so is its rate. With a bound on
//     its
//       |-.._                     acceleration, it stays above a parabola, and the step is that parabola's first root.
//       |    `-.  `. the corner
//       |       `.   `.           Plain conservative advancement bounds only the speed, and so stalls where shapes
//       touch.
//     --+---------\----`--> t     This converges as Newton's method does on an impact, and a corner that slides along
//     the
//       0        step             line, or that the shape turns about, takes the whole sweep in one step.
#pragma once

#include "../../simd/points.hpp"
#include "../exact/convex_proxy.hpp"

namespace flatland::detail {

/// Four of a ring's points. Past its end, the last repeats.
FLATLAND_INLINE Points4 fourFrom(Ring ring, std::size_t first) {
    const auto at = [&](std::size_t lane)
                        FLATLAND_INLINE_LAMBDA -> const Vec2& { return ring[minOf(first + lane, ring.size() - 1)]; };
    return unzipped(Float4(at(0), at(1)), Float4(at(2), at(3)));
}

/// From a place to the furthest corner.
FLATLAND_INLINE float armOf(const ConvexProxy& shape, Vec2d place) {
    const Ring points = shape.points();
    const Vec2 toFirst = narrow(shape.corner(0) - place);
    Float4 mostSq = 0.0F;
    for (std::size_t i = 0; i < points.size(); i += 4)
        mostSq = maxOf((fourFrom(points, i) - points[0] + toFirst).lengthSq(), mostSq);
    return sqrtOf(greatestLane(mostSq)).lane<0>();
}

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
    float leastRoom;  // in case rounding has put one lower already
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
        const Float4 pull =
            bound(sqrtOf((corners + fromOwnPivot).lengthSq()), sqrtOf((corners + fromLinePivot).lengthSq()));

        const Mask4 hasArrived = height <= limits.touching;
        const Float4 room = maxOf(height - select(hasArrived, limits.floor, limits.arrival), limits.leastRoom);
        // The root of room + rate * t - pull * t^2 / 2, in whichever form has no cancellation.
        Float4 sum = sqrtOf(rate * rate + (pull + pull) * room) + absOf(rate);
        // One that lifts off goes only to the parabola's top, so that it has to arrive again.
        sum = select(hasArrived & (rate * absOf(rate) > pull * limits.arrival), rate, sum);
        const Mask4 isFalling = rate < 0.0F;
        const Float4 dividend = maxOf(select(isFalling, room + room, sum), FLT_MIN);
        step = minOf(dividend / maxOf(select(isFalling, sum, pull), dividend), step);
    }
    return widen(leastLane(step).lane<0>());
}

}  // namespace flatland::detail
