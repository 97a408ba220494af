// A shape cast of one AABB at another: the swept separating axis test (swept_sat.hpp) on x and y, which is the slab
// test of a ray against their Minkowski difference (Ericson, Real-Time Collision Detection, section 5.5.8). The lanes
// are the target's faces: left, bottom, right and top.
//   1. Miss if a gap is still open at the end of the motion, or the boxes are apart on the axis across it.
//   2. Boxes that only touch on that axis slide past, and a mover that touches a face that is behind it leaves.
//   3. The last gap to close gives the face and the time of impact.
//   4. The mover's face, clamped to the target's, gives the points.
// A start inside and a graze that is asked for are Verdict::unsure.
#pragma once

#include "../../math/tolerance.hpp"
#include "../forms.hpp"
#include "../lanes.hpp"
#include "lane_cast.hpp"

#include <array>

namespace flatland::detail {

/// Boxes are (min.x, min.y, max.x, max.y).
class SweptBoxes {
public:
    FLATLAND_INLINE SweptBoxes(Float4 mover, Float4 target, const LaneCast& cast)
        : mover_(mover), target_(target), motion_(cast.motion, cast.motion), closes_(inward(motion_)),
          tolerance_(toleranceOfCast(mover, target, cast)) {
        const Float4 difference = target - mover.permuted<2, 3, 0, 1>();
        gap_ = inward(difference);
        const Float4 products = difference * motion_.permuted<1, 0, 1, 0>(), opposite = products.permuted<2, 3, 0, 1>();
        across_ = maxOf(products, opposite) - minOf(products, opposite).permuted<1, 0, 1, 0>();
    }

    /// Fills `cast` in if it is a hit.
    FLATLAND_INLINE Verdict solve(LaneCast& cast) const {
        // Step 1. Unless grazes count, any gap across the motion will do.
        const float leastAcross = cast.grazes ? -tolerance_ * manhattan(cast.motion) : 0;
        if (((gap_ - maxOf(closes_, 0.0F) > tolerance_) | (across_ < leastAcross)).any()) return Verdict::miss;

        // Step 2.
        const Float4 touching = tolerance_ * touchingShare, length = sqrtOf(cast.motion.lengthSq());
        const Float4 sizes = shuffled<2, 3, 2, 3>(mover_, target_) - shuffled<0, 1, 0, 1>(mover_, target_);
        if (!(minOf(sizes, length) > shortestLaneEdge).all()) [[unlikely]]
            return cast.motion == Vec2{0, 0} && (gap_ >= -touching).any() ? Verdict::miss : Verdict::unsure;
        if (const Mask4 pushes = across_ > touching * length; !pushes.all()) return verdictOnGraze(pushes, cast);
        const CloseStart<Float4> start(gap_, closes_, gap_ / maxOf(closes_, leastClosing));
        if (!(start.behind < -touching).all()) return verdictOnLeaving(start.behind, start.ahead);
        if (!(start.ahead >= -touching).any()) return Verdict::unsure;

        return impactOn(firstLaneOf(start.scores >= greatestLane(start.scores), 4), cast);
    }

private:
    /// From (x, y, x, y) to how far that leads in through each face.
    static FLATLAND_INLINE Float4 inward(Float4 vector) { return flipSign(vector, Float4(1, 1, -1, -1)); }

    static FLATLAND_INLINE const Vec2& normalOf(unsigned face) {
        static constexpr std::array<Vec2, 4> normals{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
        return normals[face];
    }

    /// Step 3. The move rounds the travel, which is the gap, and the mover's two sides as they lie at the face.
    FLATLAND_INLINE ImpactTime timeToReach(unsigned face) const {
        const Float4 leading = mover_.permuted<2, 3, 0, 1>();
        const Float4 margins = (absOf(target_) + absOf(gap_) + absOf(leading - mover_)) * castRounding;
        const double gap = widen(inward(target_).stored()[face]) - widen(inward(leading).stored()[face]);
        return timeToClose(gap, widen(closes_.stored()[face]), widen(margins.stored()[face]));
    }

    FLATLAND_INLINE Verdict impactOn(unsigned face, LaneCast& cast) const {
        const ImpactTime time = timeToReach(face);
        if (time.early > 1) return Verdict::miss;

        // Step 4. The target's face is the box that its two sides make, once both lie at that face.
        const Float4 normal(normalOf(face), normalOf(face));
        const Float4 ofFace = select(inward(normal) > 0.0F, target_.permuted<2, 3, 0, 1>(), target_);
        const Float4 there = mover_ + motion_ * time.early;
        const Float4 ends = minOf(maxOf(there, ofFace.permuted<0, 1, 0, 1>()), ofFace.permuted<2, 3, 2, 3>());
        recordImpact(cast, time, normalOf(face), ends.lowPair());
        if (!(ends.permuted<2, 3, 2, 3>() - ends > tolerance_).any()) [[unlikely]]
            return impactAtCorner(time, cast);
        cast.hit.count = 2;
        cast.hit.points[1] = ends.highPair();
        return Verdict::hit;
    }

    /// Where two corners meet, the face on either side could give the normal. As on the exact path, it is the one that
    /// turns the mover least.
    FLATLAND_INLINE Verdict impactAtCorner(ImpactTime time, LaneCast& cast) const {
        const float touching = tolerance_ * touchingShare;
        if (!(gap_ - closes_ * time.early <= touching).all()) return Verdict::unsure;
        const Float4 turns = select((gap_ - closes_ * time.exact >= -touching) & (closes_ > 0.0F), closes_, FLT_MAX);
        if (!(turns < FLT_MAX).any()) return Verdict::unsure;
        cast.hit.normal = normalOf(firstLaneOf(turns <= leastLane(turns), 4));
        return Verdict::hit;
    }

    Float4 mover_, target_, motion_;
    Float4 closes_, gap_;  // how much the whole motion closes the gap at each face, and that gap
    Float4 across_;        // how far the target reaches across the path from each side, times the motion's length
    float tolerance_;
};

/// Out of line, so that boxes give the same bits however they come here.
template <class = void>
FLATLAND_NOINLINE Verdict sweptBoxes(const AABB& mover, const AABB& target, LaneCast& cast) {
    return SweptBoxes(Float4(mover.min, mover.max), Float4(target.min, target.max), cast).solve(cast);
}

/// From corner 0 to corner 2.
FLATLAND_INLINE AABB diagonalOf(Polygon4 box) {
    return {ConvexAccess::corner(*box.local, 0), ConvexAccess::corner(*box.local, 2)};
}

/// Whether the form is that of the AABB that diagonalOf gives.
FLATLAND_INLINE bool isAABB(Polygon4 box) {
    const Points4 corners = box.corners();
    const Mask4 isUpright =
        isEqual(corners.x, corners.x.permuted<3, 2, 1, 0>()) & isEqual(corners.y, corners.y.permuted<1, 0, 3, 2>());
    return box.anchor == Vec2{0, 0} && isUpright.all() && !isInsideOut(diagonalOf(box));
}

}  // namespace flatland::detail
