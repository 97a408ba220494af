// Where two edges meet once both have moved outward, as a float that errs outward from both.
#pragma once

#include "../../shapes/ring.hpp"

namespace flatland::detail {

/// A corner, and the outward unit normals of the edges into and out of it.
struct Joint {
    Vec2d corner, in, out;

    static Joint at(Vec2d from, Vec2d point, Vec2d to) {
        return {point, outwardNormal(point - from), outwardNormal(to - point)};
    }

    /// From the corner to where the edges meet when they have moved by `first` and `second`.
    Vec2d mitre(double first, double second) const {
        // Each form divides by something that vanishes at one extreme: a straight corner, or a needle.
        if (isSharp()) return (in.perp() * second - out.perp() * first) / cross(in, out);
        const Vec2d sum = in + out, difference = in - out;
        return sum * ((first + second) / sum.lengthSq()) +
               difference * ((first - second) / maxOf(difference.lengthSq(), DBL_EPSILON * DBL_EPSILON));
    }

    /// Whether `point` is at least `first` and `second` outside the edges' lines.
    bool isClearedBy(Vec2 point, double first, double second) const {
        const Vec2d offset = widen(point) - corner;
        return isFinite(point) && dot(offset, in) >= first && dot(offset, out) >= second;
    }

    /// The unit vector straight out from a convex corner.
    Vec2d bisector() const { return (isSharp() ? in.perp() - out.perp() : in + out).normalized(); }

    /// Whether a convex corner's tip, which is 1 / cos(turn / 2) amounts from it, is within this many.
    bool hasMitreWithin(double amounts) const { return (1 + dot(in, out)) * amounts * amounts >= 2; }

    /// Whether the edges' directions are a quarter turn or more apart.
    bool isSharp() const { return dot(in, out) <= 0; }
    /// Whether the edges lie on each other, as at the end of a spike. Then there is no mitre. The cross
    /// product's two terms are compared, since a fused multiply-add would not cancel them.
    bool doublesBack() const { return isSharp() && in.x * out.y == in.y * out.x; }
    /// Whether it is so sharp that rounding can move its mitre by a good part of its length.
    bool isNeedle() const { return dot(in, out) < widen(roundoff) - 1; }
};

/// How far along `normal` the point `offset` from `corner` can move by being worked out and rounded to float.
FLATLAND_INLINE double roundingAlong(Vec2d normal, Vec2d corner, Vec2d offset) {
    const auto error = [](double from, double step) {
        return widen(roundoff) * std::abs(from + step) + 16 * DBL_EPSILON * std::abs(step);
    };
    return std::abs(normal.x) * error(corner.x, offset.x) + std::abs(normal.y) * error(corner.y, offset.y) +
           widen(FLT_TRUE_MIN);
}

/// Sets `tip` to the joint's mitre, rounded away from both edges. False if no float will do: the tip is out of float's
/// range, or its wedge is so thin that it passes between the floats.
inline bool findMitre(const Joint& joint, double first, double second, Vec2& tip) {
    if (joint.doublesBack()) return false;
    Vec2d offset = joint.mitre(first, second);
    tip = narrow(joint.corner + offset);
    if (widen(tip) == joint.corner + offset && joint.isClearedBy(tip, first, second)) return true;

    // Aiming further out makes room for rounding. But floats are coarser there, so a needle may take another try, and
    // the thinnest would run away for ever.
    const auto aimedPast = [&](Vec2d place) {
        const double a = first + roundingAlong(joint.in, joint.corner, place),
                     b = second + roundingAlong(joint.out, joint.corner, place);
        const double arithmetic = 16 * DBL_EPSILON * (a + b);
        return joint.mitre(a + arithmetic, b + arithmetic);
    };
    constexpr int tries = 4;
    for (int i = 0; i < tries; ++i) {
        offset = aimedPast(offset);
        if (joint.isNeedle() && offset.lengthSq() > 4 * aimedPast({0, 0}).lengthSq()) break;
        tip = narrow(joint.corner + offset);
        if (joint.isClearedBy(tip, first, second)) return true;
    }
    return false;
}

/// The same, sooner, for the usual corner: one of more than 10 degrees, and with no edge along an axis, so that it is
/// not expected to come out exact.
FLATLAND_INLINE bool findUsualMitre(const Joint& joint, double amount, Vec2& tip) {
    const double bluntness = 1 + dot(joint.in, joint.out);
    if (!(bluntness > leastBluntness) || joint.in.x * joint.in.y * joint.out.x * joint.out.y == 0) return false;
    // The tip is within 12 amounts of the corner, and rounding moves it by a roundoff of its distance from the origin.
    const double farthest = 1.5 * maxOf(std::abs(joint.corner.x), std::abs(joint.corner.y)) + 12 * amount;
    const double reach = amount + widen(roundoff) * farthest + widen(FLT_TRUE_MIN);
    tip = narrow(joint.corner + (joint.in + joint.out) * (reach / bluntness));
    return farthest < widen(FLT_MAX);
}

/// The mitre of a joint that turns by no more than a right angle, which can only fail at the end of float's range.
inline Vec2 bluntMitre(const Joint& joint, double first, double second) {
    Vec2 tip{};
    if (findMitre(joint, first, second, tip)) return tip;
    tip = narrow(joint.corner + joint.mitre(first, second));
    return {clamped(tip.x, -FLT_MAX, FLT_MAX), clamped(tip.y, -FLT_MAX, FLT_MAX)};
}

/// The two ends of a cut across a convex joint's mitre.
inline Segment bevelOf(const Joint& joint, double amount, double distanceFromCorner) {
    return {bluntMitre({joint.corner, joint.in, joint.bisector()}, amount, distanceFromCorner),
            bluntMitre({joint.corner, joint.bisector(), joint.out}, distanceFromCorner, amount)};
}

/// Adds a convex joint's mitre to `outline`. If no float will do, it is bevelled: at its very tip, or if that is out of
/// float's range, at `amount` from the corner.
template <class = void>
void addConvexCorner(const Joint& joint, double amount, std::vector<Vec2>& outline) {
    Vec2 tip{};
    if (findMitre(joint, amount, amount, tip)) return outline.push_back(tip);
    const double tipDistance = joint.doublesBack() ? amount : dot(joint.mitre(amount, amount), joint.bisector());
    const Segment bevel =
        bevelOf(joint, amount, tipDistance > amount && tipDistance < widen(FLT_MAX) / 2 ? tipDistance : amount);
    outline.push_back(bevel.a);
    outline.push_back(bevel.b);
}

}  // namespace flatland::detail
