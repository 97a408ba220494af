// One convex shape moving past another, in float: a sideways reject, then a swept separating axis
// test. That picks the face that is met; impact.hpp works out when and where.
#pragma once

#include "time_of_impact.hpp"

namespace flatland::detail {

/// The gap at each face of one shape, and how much the whole motion closes it, both times the face's length.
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
};

/// The same faces, for a mover that starts close: true gaps, parted into those that it nears and those that it leaves.
template <class Floats>
struct CloseStart {
    Floats ahead, behind;
    Floats scores;  // every gap may be closed already, and then the shallowest is the hit

    FLATLAND_INLINE CloseStart(const Approach<Floats>& approach, const Points<Floats>& edge) {
        const Floats gap = approach.gap / sqrtOf(edge.lengthSq());
        ahead = select(approach.closes > 0.0F, gap, -FLT_MAX);
        behind = select(approach.closes > 0.0F, -FLT_MAX, gap);
        scores = select(ahead > 0.0F, approach.times(), ahead);
    }
};

/// How far each core reaches past the other, across the motion and times its length: one way in the first two lanes,
/// and the other way in the last two.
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

/// Whether the lanes can take the form. A circle has no faces, so it is given two that look along the motion.
template <class Form, class Lanes>
FLATLAND_INLINE bool readied(const Form& form, Lanes& lanes, Vec2 motion) {
    if constexpr (std::same_as<Form, Capsule>) {
        if (lanes.span != 0) return lanes.span > 2 * shortestLaneEdge;
        lanes.edge = Points4(motion.perp()) * Float4(1, -1, 1, -1);
        return true;
    } else {
        return form.suitsLanes();
    }
}

/// Two hulls or capsules. Fills `cast` in if it is a hit.
template <class A, class B>
FLATLAND_INLINE Verdict sweptSat(const A& a, const B& b, LaneCast& cast) {
    const Vec2 origin = originNear(a), closing = cast.firstMoves ? cast.motion : -cast.motion;
    auto lanesA = lanesOf(a, origin);
    auto lanesB = lanesOf(b, origin);
    const float radii = lanesA.radius + lanesB.radius, length = sqrtOf(closing.lengthSq());
    const float extent = (lanesA.span + lanesB.span) + (2 * radii + manhattan(closing));
    const float clearance = maxOf(toleranceBound(extent, manhattan(origin)) * castClearanceFactor, cast.tolerance);
    const Float4 across = overlapsAcross(lanesA, lanesB, closing);
    if ((across < -(radii + clearance) * length).any()) return Verdict::miss;

    if (!readied(a, lanesA, closing) || !readied(b, lanesB, closing) || !(length > shortestLaneEdge)) [[unlikely]]
        return Verdict::unsure;

    // With no thickness between them, a float normal's rounding could carry one across the other.
    if (std::same_as<A, Capsule> && !(radii > clearance)) return Verdict::unsure;

    const CorePair cores(a, b, lanesA, lanesB);
    const bool slides = !(across > (clearance - radii) * length).all();
    if (slides) {
        const Mask4 pushes = across > (cores.tolerance(cast) * touchingShare - radii) * length;
        if (!pushes.all()) return !cast.grazes && pushes.any() ? Verdict::miss : Verdict::unsure;
    }

    const Approach<typename decltype(lanesA)::Floats> ofA(lanesA, lanesB, closing, radii);
    const Float4 scaledClearance = clearance * (lanesA.span + lanesB.span + length);
    if constexpr (AnyPolygon<B>)
        if ((ofA.gapsAtEnd() > scaledClearance).any()) return Verdict::miss;
    const Approach<typename decltype(lanesB)::Floats> ofB(lanesB, lanesA, -closing, radii);
    if ((maxOf(ofA.gapsAtEnd(), ofB.gapsAtEnd()) > scaledClearance).any()) return Verdict::miss;
    if (!slides && (maxOf(greaterHalf(ofA.gap), greaterHalf(ofB.gap)) > scaledClearance).any()) [[likely]]
        return cores.impactAt(BestLane(ofA.times(), ofB.times()), clearance, cast);

    // It starts close: leaving, pushing in, or inside.
    const float touching = cores.tolerance(cast) * touchingShare;
    const CloseStart closeA(ofA, lanesA.edge);
    const CloseStart closeB(ofB, lanesB.edge);
    const Float4 behind = maxOf(greaterHalf(closeA.behind), greaterHalf(closeB.behind));
    const Float4 ahead = maxOf(greaterHalf(closeA.ahead), greaterHalf(closeB.ahead));
    if (!(behind < -touching).all()) return (greatestLane(behind) >= ahead).all() ? Verdict::miss : Verdict::unsure;
    if (!(ahead >= -touching).any()) return Verdict::unsure;
    return cores.impactAt(BestLane(closeA.scores, closeB.scores), clearance, cast);
}

/// Any two convex forms. If they come in order of rank, `cast.firstMoves` says which one moves; else the first does.
struct SweptSat {
    template <class A, class B>
    FLATLAND_INLINE Verdict operator()(const A& a, const B& b, LaneCast& cast) const {
        if constexpr (rankOf<A> < rankOf<B>) {
            cast.firstMoves = false;
            return (*this)(b, a, cast);
        } else if constexpr (AnyPolygon<B>) {
            return sweptSat(a, b, cast);
        } else {
            return sweptSatOfSpines(withSpine(a), withSpine(b), cast);
        }
    }

private:
    /// Out of line, so that circles and capsules share one copy.
    template <class A>
    static FLATLAND_NOINLINE Verdict sweptSatOfSpines(const A& a, const Capsule& b, LaneCast& cast) {
        return sweptSat(a, b, cast);
    }

    static FLATLAND_INLINE Capsule withSpine(const Circle& circle) {
        return {circle.center, circle.center, circle.radius};
    }
    template <class Form>
    static FLATLAND_INLINE const Form& withSpine(const Form& form) {
        return form;
    }
};

}  // namespace flatland::detail
