// Where two edges meet once both have moved outward, as a float that errs outward from both.
#pragma once

#include "../shapes/ring.hpp"

namespace flatland::detail {

/// A corner, and the outward unit normals of the edges into and out of it.
struct Joint {
    Wide corner, in, out;

    /// From the corner to where the edges meet when they have moved by `first` and `second`.
    Wide mitre(double first, double second) const {
        // Each form divides by something that vanishes at one extreme: a straight corner, or a needle.
        if (isSharp()) return (in.perp() * second - out.perp() * first) / cross(in, out);
        const Wide sum = in + out, difference = in - out;
        return sum * ((first + second) / sum.lengthSq()) +
               difference * ((first - second) / maxOf(difference.lengthSq(), DBL_EPSILON * DBL_EPSILON));
    }

    /// Whether `point` is at least `first` and `second` outside the edges' lines.
    bool isClearedBy(Vec2 point, double first, double second) const {
        const Wide offset = wide(point) - corner;
        return isFinite(point) && dot(offset, in) >= first && dot(offset, out) >= second;
    }

    /// Whether the edges' directions are a quarter turn or more apart.
    bool isSharp() const { return dot(in, out) <= 0; }
};

/// How far along `normal` a point near `point` can move by being rounded to float.
inline double roundingAlong(Wide normal, Wide point) {
    return wide(roundoff) * (std::abs(normal.x * point.x) + std::abs(normal.y * point.y)) + wide(FLT_TRUE_MIN);
}

/// Sets `tip` to the joint's mitre, rounded away from both edges. False if no float will do: the tip is out of float's
/// range, or its wedge is so thin that it passes between the floats however far it goes.
inline bool findMitre(const Joint& joint, double first, double second, Vec2& tip) {
    Wide target = joint.corner + joint.mitre(first, second);
    tip = narrow(target);
    if (wide(tip) == target && joint.isClearedBy(tip, first, second)) return true;

    // Aiming further out makes room for rounding, but floats are coarser there, so a needle takes several tries.
    constexpr int tries = 8;
    for (int i = 0; i < tries; ++i) {
        target = joint.corner +
                 joint.mitre(first + roundingAlong(joint.in, target), second + roundingAlong(joint.out, target));
        tip = narrow(target);
        if (joint.isClearedBy(tip, first, second)) return true;
    }
    return false;
}

/// The mitre of a joint that turns by no more than a right angle, which can only fail at the end of float's range.
inline Vec2 bluntMitre(const Joint& joint, double first, double second) {
    Vec2 tip{};
    if (findMitre(joint, first, second, tip)) return tip;
    tip = narrow(joint.corner + joint.mitre(first, second));
    return {clamped(tip.x, -FLT_MAX, FLT_MAX), clamped(tip.y, -FLT_MAX, FLT_MAX)};
}

/// Adds a convex joint's mitre to `outline`, or failing that the two ends of a bevel.
template <class = void>
void addConvexCorner(const Joint& joint, double amount, std::vector<Vec2>& outline) {
    Vec2 tip{};
    if (findMitre(joint, amount, amount, tip)) return outline.push_back(tip);
    const Wide across = (joint.isSharp() ? joint.in.perp() - joint.out.perp() : joint.in + joint.out).normalized();
    outline.push_back(bluntMitre({joint.corner, joint.in, across}, amount, amount));
    outline.push_back(bluntMitre({joint.corner, across, joint.out}, amount, amount));
}

}  // namespace flatland::detail
