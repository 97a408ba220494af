// Inflating a convex outline. No moved edges cross, so each corner needs only its mitre. Most are found four at a time
// in float. A corner with an edge along an axis is found in double, so that the edge stays exact, and so is a needle.
#pragma once

#include "../../shapes/convexity.hpp"
#include "../hull.hpp"
#include "mitre.hpp"

namespace flatland::detail {

/// The nearest floats that are at least `step` past `from`, going the way of the sign of `way`.
FLATLAND_INLINE Float4 movedAtLeast(Float4 from, Float4 step, Float4 way) {
    return flipSign(sumRoundedUp(flipSign(from, way), step), way) + 0.0F;  // the sum turns -0 into 0
}

struct Mitres4 {
    Points4 tips;
    Mask4 found;
};

/// The mitres of four corners of a convex ring, each outside both its moved edges. None is found for a corner that is
/// too sharp, large or small for float, nor for one with an edge along an axis, unless the ring is a box.
template <class = void>
FLATLAND_INLINE Mitres4 floatMitres(const Corners4& corners, float winding, float amount) {
    const Points4 corner = corners.at, in = (corner - corners.from) * winding, out = (corners.to - corner) * winding;
    const Float4 inSlant = minOf(absOf(in.x), absOf(in.y)), outSlant = minOf(absOf(out.x), absOf(out.y));
    if (isEqual(inSlant + outSlant, 0.0F).all()) {
        // A box, whose faces move out exactly.
        const Points4 tips{movedAtLeast(corner.x, amount, in.y + out.y),
                           movedAtLeast(corner.y, amount, -(in.x + out.x))};
        return {tips, manhattan(tips) < FLT_MAX};
    }
    const Mask4 isSlanted = minOf(inSlant, outSlant) > 0.0F;
    if (!isSlanted.any()) return {corner, isSlanted};

    const Float4 inLength = sqrtOf(in.lengthSq()), outLength = sqrtOf(out.lengthSq());
    // With s the sum of the unit normals, the tip is 2 s / |s|^2 amounts from the corner. To save dividing, `sum` is s
    // times both lengths.
    const Points4 sum = (in * -outLength - out * inLength).perp();
    const Float4 lengths = inLength * outLength, scale = lengths / sum.lengthSq(), sharpness = lengths * scale;
    // It aims further out by as much as storing the tip, and the arithmetic before that, can take back.
    const Float4 storing = maxOf(absOf(corner.x), absOf(corner.y)) * (1.5F * roundoff) + FLT_MIN;
    const Float4 reach = (storing + amount) + Float4(amount) * mitreErrorShare * sharpness;
    const Points4 tips = corner + sum * (scale + scale) * reach;

    const Float4 shorter = minOf(inLength, outLength), longer = maxOf(inLength, outLength);
    const Mask4 isInRange = (shorter >= shortestLaneEdge) & (longer <= longestMitredEdge) & (manhattan(tips) < FLT_MAX);
    const Mask4 isBlunt = (sharpness < narrow(0.5 / leastBluntness)) &
                          ((sharpness - freeSharpness) * amount <= longer * sharpnessPerLength);
    return {tips, isSlanted & isInRange & isBlunt};
}

/// The mitre between a level edge, whose normal has the y of `level`, and an edge with the normal `other`. Neither need
/// be a unit vector. The level edge moves by the amount, and the tip then slides along it until it clears the other.
FLATLAND_INLINE bool findLevelMitre(Vec2 corner, double level, Vec2d other, float amount, Vec2& tip) {
    const double length = other.length(), run = std::abs(other.x);
    if (run < length * leastSlidingSine) return false;
    tip.y = movedAtLeast(corner.y, amount, narrow(level)).lane<0>();
    const double slide = (widen(amount) * length - other.y * (widen(tip.y) - widen(corner.y))) / run;
    tip.x = movedAtLeast(corner.x, roundedUp(slide), narrow(other.x)).lane<0>();
    return isFinite(tip);
}

/// For a corner in positive winding. If it has to be bevelled, the bevel's other end goes in `extras`.
template <class = void>
FLATLAND_NOINLINE Vec2 mitreInDouble(Vec2d from, Vec2 corner, Vec2d to, float amount, std::vector<Vec2>& extras) {
    const Vec2d in = (from - widen(corner)).perp(), out = (widen(corner) - to).perp();  // the normals
    Vec2 tip{};
    if (in.x == 0 || out.x == 0) {
        const Vec2d level = in.x == 0 ? in : out, other = in.x == 0 ? out : in;
        if (findLevelMitre(corner, level.y, other, amount, tip)) return tip;
    } else if (in.y == 0 || out.y == 0) {
        // The same, with x and y swapped.
        const Vec2d upright = in.y == 0 ? in : out, other = in.y == 0 ? out : in;
        if (findLevelMitre({corner.y, corner.x}, upright.x, {other.y, other.x}, amount, tip)) return {tip.y, tip.x};
    }
    const Joint joint = Joint::at(from, widen(corner), to);
    if (findUsualMitre(joint, widen(amount), tip)) return tip;
    addConvexCorner(joint, widen(amount), extras);
    tip = extras.back();
    extras.pop_back();
    return tip;
}

/// For a ring that is strictly convex, in this winding.
template <class = void>
Polygon inflatedConvex(Ring ring, int winding, float amount) {
    const std::size_t count = ring.size();
    std::vector<Vec2> grown(ring.begin(), ring.end());
    for (std::size_t i = 0; i < count; i += 4) {
        const Mitres4 mitres = floatMitres(cornersAfter(ring, i), static_cast<float>(winding), amount);
        const StoredPoints<4> tips = stored(mitres.tips);
        const unsigned found = mitres.found.bits();
        for (std::size_t lane = 0; lane < minOf(count - i, std::size_t{4}); ++lane) {
            const std::size_t k = after(i + lane, count);
            if ((found >> lane & 1U) != 0) {
                grown[k] = tips[lane];
                continue;
            }
            const Vec2d earlier = widen(ring[i + lane]), later = widen(ring[after(k, count)]);
            const Vec2 tip =
                mitreInDouble(winding > 0 ? earlier : later, ring[k], winding > 0 ? later : earlier, amount, grown);
            grown[k] = tip;
        }
    }
    if (winding < 0) reverseFrom(grown, 1);
    // Rounding can dent a corner that hardly turns, and the end of a bevel is out of its place.
    return strictWinding(grown) > 0 ? Polygon{std::move(grown)} : hullOf(grown);
}

}  // namespace flatland::detail
