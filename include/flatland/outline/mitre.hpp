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
        if (dot(in, out) <= 0) return (in.perp() * second - out.perp() * first) / cross(in, out);
        const Wide sum = in + out, difference = in - out;
        return sum * ((first + second) / sum.lengthSq()) +
               difference * ((first - second) / maxOf(difference.lengthSq(), DBL_EPSILON * DBL_EPSILON));
    }

    /// Whether `point` is at least `amount` outside both edges' lines.
    bool isClearedBy(Vec2 point, double amount) const {
        const Wide offset = wide(point) - corner;
        return isFinite(point) && minOf(dot(offset, in), dot(offset, out)) >= amount;
    }

    /// The normal of an edge that would cut a convex corner off squarely.
    Wide bevelNormal() const { return (dot(in, out) > 0 ? in + out : in.perp() - out.perp()).normalized(); }
};

/// How far along `normal` a point near `point` can move by being rounded to float.
inline double roundingAlong(Wide normal, Wide point) {
    return wide(roundoff) * (std::abs(normal.x * point.x) + std::abs(normal.y * point.y)) + wide(FLT_TRUE_MIN);
}

/// Sets `tip` to the joint's mitre, rounded away from both edges. False if no float will do: the tip is out of float's
/// range, or its wedge is so thin that it passes between the floats however far it goes.
inline bool findMitre(const Joint& joint, double amount, Vec2& tip) {
    Wide target = joint.corner + joint.mitre(amount, amount);
    tip = narrow(target);
    if (wide(tip) == target && joint.isClearedBy(tip, amount)) return true;

    // Aiming further out makes room for rounding, but floats are coarser there, so a needle takes several tries.
    constexpr int tries = 8;
    for (int i = 0; i < tries; ++i) {
        const double first = amount + roundingAlong(joint.in, target),
                     second = amount + roundingAlong(joint.out, target);
        target = joint.corner + joint.mitre(first, second);
        tip = narrow(target);
        if (joint.isClearedBy(tip, amount)) return true;
    }
    return false;
}

/// Adds a convex joint's mitre to `outline`, or failing that the two ends of a bevel.
template <class = void>
void addConvexCorner(const Joint& joint, double amount, std::vector<Vec2>& outline) {
    Vec2 tip{};
    if (findMitre(joint, amount, tip)) return outline.push_back(tip);
    const Wide across = joint.bevelNormal();
    for (const Joint& half : {Joint{joint.corner, joint.in, across}, Joint{joint.corner, across, joint.out}}) {
        if (!findMitre(half, amount, tip)) {
            const Vec2 beyond = narrow(half.corner + half.mitre(amount, amount));
            tip = {clamped(beyond.x, -FLT_MAX, FLT_MAX), clamped(beyond.y, -FLT_MAX, FLT_MAX)};
        }
        outline.push_back(tip);
    }
}

}  // namespace flatland::detail
