// The path of a solid that has moved. Time runs from 0 to 1 over the step, and the World has the solid as it is at 1.
#pragma once

#include "../../composite/solid.hpp"
#include "../../math/sweep.hpp"
#include "../../shapes/transformed.hpp"
#include "../character.hpp"

namespace flatland::detail {

constexpr bool isFinite(const Transform& pose) { return isFinite(pose.position) && isFinite(pose.axis); }

/// A box round all the places that a solid has been in. `now` is its bounds at the end.
inline AABB sweptBounds(const MovedSolid& solid, const AABB& now) {
    const AABB shifted = merged(now, translated(now, solid.from.position - solid.to.position));
    if (solid.from.axis == solid.to.axis) return shifted;
    // An arc of up to half a turn is less than twice as long as its chord.
    const float arm = manhattan(maxOf(now.max - solid.to.position, solid.to.position - now.min));
    return grownBox(shifted, 2 * arm * manhattan(solid.to.axis - solid.from.axis));
}

class SolidPath {
public:
    SolidPath() = default;
    explicit SolidPath(const MovedSolid& solid)
        : id_(solid.id), end_(widen(solid.to.position)), motion_(end_ - widen(solid.from.position)), turn_(0) {
        const Vec2d from = widen(solid.from.axis), to = widen(solid.to.axis);
        if (from != to) turn_ = arctangent(cross(from, to), dot(from, to));
    }

    Id id() const { return id_; }
    /// In radians, either way.
    double turn() const { return std::abs(turn_); }

    /// At least as far as any point of the solid goes that passes through the box.
    double travelThrough(const AABB& box) const {
        const double arm = (widen(box.min) - end_).length() + widen(halfPerimeterOf(box)) + motion_.length();
        return motion_.length() + turn() * arm;
    }

    /// (cos, sin) of the turn that is still to come.
    Vec2d turnAfter(double time) const { return turn_ == 0 || time == 1 ? Vec2d{1, 0} : turnBy(turn_ * (1 - time)); }

    /// Where the solid takes a point between a time and the end, and the reverse.
    Vec2d toEnd(Vec2d point, double time) const { return rotated(point - pivotAt(time), turnAfter(time)) + end_; }
    Vec2d fromEnd(Vec2d point, double time) const { return rotatedBack(point - end_, turnAfter(time)) + pivotAt(time); }

    /// How far it takes a point between two times.
    Vec2 carry(Vec2d point, double from, double to) const {
        return narrow(turn_ == 0 ? motion_ * (to - from) : fromEnd(toEnd(point, from), to) - point);
    }

private:
    Vec2d pivotAt(double time) const { return end_ - motion_ * (1 - time); }

    Id id_;
    Vec2d end_, motion_;  // of the pivot
    double turn_;
};

}  // namespace flatland::detail
