// One convex shape moving past a hull, or a hull past it, in float: a sideways reject, then a swept separating axis
// test. That picks the face that is met; impact.hpp works out when and where.
#pragma once

#include "impact.hpp"

namespace flatland::detail {

/// The gap at each face of one shape, and how much the whole motion closes it, both times the face's length.
template <class Floats>
struct Approach {
    Floats gap, closes;

    template <class Lanes, class Other>
    FLATLAND_INLINE Approach(const Lanes& own, const Other& other, Vec2 motion, float reach)
        : gap(scaledGaps(own, other)), closes(cross(Points<Floats>(motion), own.edge)) {
        if (reach > 0) gap = gap - sqrtOf(own.edge.lengthSq()) * reach;
    }

    FLATLAND_INLINE Float4 gapsAtEnd() const { return greaterHalf(gap - maxOf(closes, 0.0F)); }
    /// When each gap closes. The last to close is the hit.
    FLATLAND_INLINE Floats times() const { return gap / maxOf(closes, shortestLaneEdgeSq * roundoff); }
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

/// A hull against a hull or a capsule. Fills `cast` in if it is a hit.
template <AnyHull A, class B>
FLATLAND_NOINLINE Verdict sweepHull(A a, const B& b, LaneCast& cast) {
    const Vec2 origin = originNear(a), closing = cast.firstMoves ? cast.motion : -cast.motion;
    const auto lanesA = lanesOf(a, origin);
    auto lanesB = lanesOf(b, origin);
    const float reach = lanesA.radius + lanesB.radius, length = sqrtOf(closing.lengthSq());
    const float clear = toleranceBound(lanesA.span + lanesB.span + 2 * reach + length, manhattan(origin)) * 1.25F + cast.tolerance;
    const Float4 across = overlapsAcross(lanesA, lanesB, closing);
    if ((across < -(reach + clear) * length).any()) return Verdict::miss;

    if (!a.suitsLanes() || !(length > shortestLaneEdge)) [[unlikely]]
        return Verdict::unsure;
    if constexpr (std::same_as<B, Capsule>) {
        if (!(lanesB.span > 2 * shortestLaneEdge)) {
            if (lanesB.span != 0) return Verdict::unsure;
            lanesB.edge.x = Float4(1, -1, 1, -1) * lanesA.span;  // any two opposite faces will do for a circle
        }
    } else if (!b.suitsLanes()) return Verdict::unsure;

    const CorePair cores(a, b, lanesA, lanesB);
    const bool slides = !(across > (clear - reach) * length).all();
    if (slides) {
        const Mask4 pushes = across > (cores.tolerance(cast) * touchingShare - reach) * length;
        if (!pushes.all()) return !cast.grazes && pushes.any() ? Verdict::miss : Verdict::unsure;
    }

    const Approach<typename A::Floats> ofA(lanesA, lanesB, closing, reach);
    const Approach<typename decltype(lanesB)::Floats> ofB(lanesB, lanesA, -closing, reach);
    const Float4 scaledClear = clear * maxOf(lanesA.span, lanesB.span);
    if ((maxOf(ofA.gapsAtEnd(), ofB.gapsAtEnd()) > scaledClear).any()) return Verdict::miss;
    if (!slides && (maxOf(greaterHalf(ofA.gap), greaterHalf(ofB.gap)) > scaledClear).any()) [[likely]]
        return cores.impactAt(bestLane(ofA.times(), ofB.times()), clear, cast);

    // It starts close: leaving, pushing in, or inside.
    const float touching = cores.tolerance(cast) * touchingShare;
    const CloseStart closeA(ofA, lanesA.edge);
    const CloseStart closeB(ofB, lanesB.edge);
    const Float4 behind = maxOf(greaterHalf(closeA.behind), greaterHalf(closeB.behind));
    const Float4 ahead = maxOf(greaterHalf(closeA.ahead), greaterHalf(closeB.ahead));
    if (!(behind < -touching).all()) return (greatestLane(behind) >= ahead).all() ? Verdict::miss : Verdict::unsure;
    if (!(ahead >= -touching).any()) return Verdict::unsure;
    return cores.impactAt(bestLane(closeA.scores, closeB.scores), clear, cast);
}

/// Any two forms. It is unsure of all pairs but those with a hull and no ring.
template <class Mover, class Target>
FLATLAND_INLINE Verdict sweepInLanes(const Mover& mover, const Target& target, LaneCast& cast) {
    const auto against = [&cast]<class Form>(auto hull, const Form& form) FLATLAND_INLINE_LAMBDA {
        if constexpr (std::same_as<Form, Circle>) return sweepHull(hull, Capsule{form.center, form.center, form.radius}, cast);
        else return sweepHull(hull, form, cast);
    };
    cast.firstMoves = rankOf<Mover> >= rankOf<Target>;
    if constexpr (AnyHull<Mover> && rankOf<Mover> >= rankOf<Target>) return against(mover, target);
    else if constexpr (AnyHull<Target> && rankOf<Target> > rankOf<Mover>) return against(target, mover);
    else return Verdict::unsure;
}

}  // namespace flatland::detail
