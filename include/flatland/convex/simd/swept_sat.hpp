// A shape cast of two convex forms, in float: the swept separating axis test (Levine, 2000; Ericson, Real-Time
// Collision Detection, section 5.5). Along each edge normal the gap between the shapes closes at some time. They cannot
// touch until every gap has closed, so the last to close gives the time of impact, and its edge is the reference edge.
//   1. Test the axis across the motion. Shapes that are apart on it pass each other by.
//   2. Find the gap at each edge of both shapes. One that is still open at the end of the motion means a miss.
//   3. If some gap is clearly open at the start, take the last to close.
//   4. Otherwise the shapes start close, and the mover is leaving, pushing in, or inside.
// time_of_impact.hpp then works out when and where. A close call is Verdict::unsure, for exact/shape_cast.hpp to
// decide. Two AABBs, and a circle with a circle or a polygon, have shorter kernels: swept_boxes.hpp and
// swept_circle.hpp.
#pragma once

#include "../../math/tolerance.hpp"
#include "../forms.hpp"
#include "../shape_proxy.hpp"
#include "core_pair.hpp"
#include "lane_cast.hpp"
#include "sat.hpp"
#include "swept_boxes.hpp"
#include "swept_circle.hpp"
#include "time_of_impact.hpp"

namespace flatland::detail {

/// The gap at each edge of one shape, and how much the whole motion closes it, both times the edge's length.
template <class Floats>
struct Approach {
    Floats closes, gap;

    template <class Lanes, class Other>
    FLATLAND_INLINE Approach(const Lanes& own, const Other& other, Vec2 motion, float radii)
        : closes(cross(Points<Floats>(motion), own.edge)) {
        const Floats scaledRadii = radii > 0 ? sqrtOf(own.edge.lengthSq()) * radii : Floats(0.0F);
        gap = scaledGaps(own, other) - scaledRadii;
    }

    FLATLAND_INLINE Float4 gapsAtEnd() const { return greaterHalf(gap - maxOf(closes, 0.0F)); }
    /// When each gap closes. The last to close is the hit.
    FLATLAND_INLINE Floats times() const { return gap / maxOf(closes, leastClosing); }

    FLATLAND_INLINE CloseStart<Floats> closeStart(const Points<Floats>& edge) const {
        return {gap / sqrtOf(edge.lengthSq()), closes, times()};
    }
};

/// The overlap of the cores on the axis across the motion, times the motion's length. The first two lanes hold how far
/// A extends left of B's right side, and the last two the same for B and A.
template <class LanesA, class LanesB>
FLATLAND_INLINE Float4 overlapsAcross(const LanesA& a, const LanesB& b, Vec2 motion) {
    const auto sideA = cross(Points<typename LanesA::Floats>(motion), a.corner);
    const auto sideB = cross(Points<typename LanesB::Floats>(motion), b.corner);
    const auto folded = [](Float4 first, Float4 second, auto pick) FLATLAND_INLINE_LAMBDA {
        const Float4 pairs = pick(shuffled<0, 1, 0, 1>(first, second), shuffled<2, 3, 2, 3>(first, second));
        return pick(pairs, pairs.template permuted<1, 0, 3, 2>());
    };
    return folded(greaterHalf(sideA), greaterHalf(sideB), [](Float4 x, Float4 y) { return maxOf(x, y); }) -
           folded(lesserHalf(sideB), lesserHalf(sideA), [](Float4 x, Float4 y) { return minOf(x, y); });
}

/// Whether the lanes can take the form. A circle has no edges, so it is given two whose normals lie along the motion.
template <class Form, class Lanes>
FLATLAND_INLINE bool prepareLanes(const Form& form, Lanes& lanes, Vec2 motion) {
    if constexpr (std::same_as<Form, Capsule>) {
        if (lanes.span != 0) return lanes.span > 2 * shortestLaneEdge;  // a span is under twice the length
        lanes.edge = Points4(motion.perp()) * Float4(1, -1, 1, -1);
        return true;
    } else {
        return form.suitsLanes();
    }
}

/// Two polygons or capsules. Fills `cast` in if it is a hit.
template <class A, class B>
FLATLAND_INLINE Verdict sweptSat(const A& a, const B& b, LaneCast& cast) {
    const Vec2 origin = originNear(a), closing = cast.firstMoves ? cast.motion : -cast.motion;
    auto lanesA = lanesOf(a, origin);
    auto lanesB = lanesOf(b, origin);
    const float radii = lanesA.radius + lanesB.radius, length = lengthOfMotion(closing);
    const float extent = (lanesA.span + lanesB.span) + (2 * radii + manhattan(closing));
    const float clearance = clearanceFor(cast, extent, origin);

    // Step 1: the axis across the motion.
    const Float4 across = overlapsAcross(lanesA, lanesB, closing);
    if ((across < -(radii + clearance) * length).any()) return Verdict::miss;

    if (!prepareLanes(a, lanesA, closing) || !prepareLanes(b, lanesB, closing) || !(length > shortestLaneEdge))
        [[unlikely]]
        return Verdict::unsure;

    // Two segments have no thickness, so the rounding of a float normal could carry one through the other.
    if (std::same_as<A, Capsule> && !(radii > clearance)) return Verdict::unsure;

    const CorePair cores(a, b, lanesA, lanesB);
    // Shapes that barely overlap across the motion may only graze, which is no hit.
    const bool mayGraze = !(across > (clearance - radii) * length).all();
    if (mayGraze) {
        const Mask4 pushes = across > (cores.tolerance(cast) * touchingShare - radii) * length;
        if (!pushes.all()) return verdictOnGraze(pushes, cast);
    }

    // Step 2: the gap at each edge.
    const Approach<typename decltype(lanesA)::Floats> ofA(lanesA, lanesB, closing, radii);
    const Float4 scaledClearance = clearance * (lanesA.span + lanesB.span + length);
    if constexpr (AnyPolygon<B>)
        if ((ofA.gapsAtEnd() > scaledClearance).any()) return Verdict::miss;
    const Approach<typename decltype(lanesB)::Floats> ofB(lanesB, lanesA, -closing, radii);
    if ((maxOf(ofA.gapsAtEnd(), ofB.gapsAtEnd()) > scaledClearance).any()) return Verdict::miss;

    // Step 3: the last gap to close.
    if (!mayGraze && (maxOf(greaterHalf(ofA.gap), greaterHalf(ofB.gap)) > scaledClearance).any()) [[likely]]
        return timeOfImpact(cores, BestLane(ofA.times(), ofB.times()), clearance, cast);

    // Step 4: a close start. The mover is leaving if its widest gap is behind it, and inside if no gap is about zero or
    // more.
    const float touching = cores.tolerance(cast) * touchingShare;
    const auto closeA = ofA.closeStart(lanesA.edge);
    const auto closeB = ofB.closeStart(lanesB.edge);
    const Float4 behind = maxOf(greaterHalf(closeA.behind), greaterHalf(closeB.behind));
    const Float4 ahead = maxOf(greaterHalf(closeA.ahead), greaterHalf(closeB.ahead));
    if (!(behind < -touching).all()) return verdictOnLeaving(behind, ahead);
    if (!(ahead >= -touching).any()) return Verdict::unsure;
    return timeOfImpact(cores, BestLane(closeA.scores, closeB.scores), clearance, cast);
}

/// Any two convex forms. If they come in order of rank, `cast.firstMoves` says which one moves; else the
/// first does. Of two that have the same rank, the first moves.
struct SweptSat {
    template <class A, class B>
    FLATLAND_INLINE Verdict operator()(const A& a, const B& b, LaneCast& cast) const {
        if constexpr (rankOf<A> < rankOf<B>) {
            cast.firstMoves = false;
            return (*this)(b, a, cast);
        } else if constexpr (std::same_as<A, Circle>) {
            return sweptCircles(a, b, cast);
        } else if constexpr (std::same_as<A, Capsule>) {
            return sweptSatOfSpines(a, withSpine(b), cast);
        } else if constexpr (std::same_as<B, Circle>) {
            return sweptCircle(a, b, cast);
        } else {
            if constexpr (std::same_as<A, Polygon4> && std::same_as<B, Polygon4>)
                if (isAABB(a) && isAABB(b)) return sweptBoxes(diagonalOf(a), diagonalOf(b), cast);
            return sweptSat(a, b, cast);
        }
    }

    template <class A, class B>
    static Verdict ofProxies(const ShapeProxy& a, const ShapeProxy& b, LaneCast& cast) {
        return SweptSat{}(a.as<A>(), b.as<B>(), cast);
    }

private:
    /// Out of line, so that circles and capsules share one copy.
    template <std::same_as<Capsule> Spine>
    static FLATLAND_NOINLINE Verdict sweptSatOfSpines(const Spine& a, const Spine& b, LaneCast& cast) {
        return sweptSat(a, b, cast);
    }

    static FLATLAND_INLINE Capsule withSpine(const Circle& circle) {
        return {circle.center, circle.center, circle.radius};
    }
    static FLATLAND_INLINE const Capsule& withSpine(const Capsule& capsule) { return capsule; }
};

}  // namespace flatland::detail
