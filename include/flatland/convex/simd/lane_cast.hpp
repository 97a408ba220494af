// What the float shape casts share: the question and its answer, the margin for rounding, and the rules for shapes that
// only just touch. The full rules are in exact/shape_cast.hpp.
#pragma once

#include "../../math/tolerance.hpp"
#include "../../math/vec2d.hpp"
#include "../../shapes/results.hpp"
#include "../../simd/points.hpp"

namespace flatland::detail {

/// A float cast that is unsure leaves the answer to the exact path.
enum class Verdict { miss, hit, unsure };

/// What a float cast is asked, and what it answers.
struct LaneCast {
    Vec2 motion;
    float tolerance;  // 0: work it out from the two shapes, if it is needed
    bool grazes;      // be unsure of a graze, and do not call it a miss
    CastHit& hit;
    float exactT = 0;  // hit.t without the margin for rounding
    bool firstMoves = true;
};

/// The tolerance of a cast between shapes with these bounds, each (min.x, min.y, max.x, max.y).
FLATLAND_INLINE float toleranceOfCast(Float4 mover, Float4 target, const LaneCast& cast) {
    if (cast.tolerance > 0) return cast.tolerance;
    // With the signs of the lower sides flipped, one maximum merges boxes, and one sum gives a size.
    const Float4 outward(-1, -1, 1, 1), start = flipSign(mover, outward);
    const Float4 end = start + flipSign(Float4(cast.motion, cast.motion), outward);
    const Float4 whole = maxOf(maxOf(start, flipSign(target, outward)), end), opposite = whole.permuted<2, 3, 0, 1>();
    const Float4 both = shuffled<0, 1, 0, 1>(whole + opposite, maxOf(whole, opposite));
    const Float4 greatest = maxOf(both, both.permuted<1, 0, 3, 2>());
    return toleranceBound(greatest.lane<0>(), greatest.lane<2>());
}

/// Never less than the truth, even for a motion that has decayed until its square underflows.
FLATLAND_INLINE float lengthOfMotion(Vec2 motion) {
    return sqrtOf(maxOf(Float4(motion.lengthSq()), FLT_MIN)).lane<0>();
}

/// A gap of more than this is surely more than the tolerance, for shapes and a path that fit within `extent` of
/// `place`.
FLATLAND_INLINE float clearanceFor(const LaneCast& cast, float extent, Vec2 place) {
    return maxOf(toleranceBound(extent, manhattan(place)) * castClearanceFactor, cast.tolerance);
}

/// On each axis, how far short a hit after no more than `travel` must stop, so that rounding cannot move the mover into
/// the target. The mover lies within `size` of `start`.
FLATLAND_INLINE Vec2d roundingOfMove(Vec2 start, float size, Vec2 travel) {
    const Float4 moved = Float4::pairOf(travel);
    return widen(((absOf(Float4::pairOf(start) + moved) + absOf(moved) + size) * castRounding).lowPair());
}

FLATLAND_INLINE float timeFromZero(double t) { return maxOf(Float4(narrow(t)), Float4(0.0F)).lane<0>(); }
FLATLAND_INLINE float timeRoundedDown(double t) { return timeFromZero(t * (1 - widen(roundoff))); }

struct ImpactTime {
    float exact;
    float early;  // short of it by the margin for rounding; this is the time that is reported
};

/// When a `gap` closes, if the whole motion `closes` it by so much.
FLATLAND_INLINE ImpactTime timeToClose(double gap, double closes, double margin) {
    const double perStep = 1 / closes;
    return {timeFromZero(gap * perStep), timeRoundedDown((gap - margin) * perStep)};
}

/// How much of the rounding on each axis lies along a normal.
FLATLAND_INLINE double marginAlong(Vec2d normal, Vec2d rounding) {
    return dot(rounding, {std::abs(normal.x), std::abs(normal.y)});
}

FLATLAND_INLINE Verdict recordImpact(LaneCast& cast, ImpactTime time, Vec2 normal, Vec2 point) {
    cast.exactT = time.exact;
    cast.hit.t = time.early;
    cast.hit.normal = withoutNegativeZero(normal);
    cast.hit.count = 1;
    cast.hit.points[0] = cast.hit.points[1] = point;
    cast.hit.startedInside = false;
    return Verdict::hit;
}

/// For a target that does not reach across the path from both sides by more than touching. `pushes` has the sides from
/// which it does. With neither it is a speck, which may yet be in the way.
FLATLAND_INLINE Verdict verdictOnGraze(Mask4 pushes, const LaneCast& cast) {
    return !cast.grazes && pushes.any() ? Verdict::miss : Verdict::unsure;
}

/// The gap at each edge of a shape, for a mover that may start close. Those that the motion closes are `ahead`, and the
/// rest are `behind`.
template <class Floats>
struct CloseStart {
    Floats ahead, behind;
    Floats scores;  // the time at which an open gap closes; if none is open, the least penetration wins

    /// `closes` is positive where the motion closes the gap, which it does at `times`.
    FLATLAND_INLINE CloseStart(Floats gap, Floats closes, Floats times)
        : ahead(select(closes > 0.0F, gap, -FLT_MAX)), behind(select(closes > 0.0F, -FLT_MAX, gap)),
          scores(select(ahead > 0.0F, times, ahead)) {}
};

/// For a mover that is at most touching across some gap behind it. It is leaving if that is its widest gap.
FLATLAND_INLINE Verdict verdictOnLeaving(Float4 behind, Float4 ahead) {
    return (greatestLane(behind) >= ahead).all() ? Verdict::miss : Verdict::unsure;
}

}  // namespace flatland::detail
