// One convex shape moving past a hull, or a hull past it, in float: a sideways reject, then a swept separating axis
// test. The lanes only choose the faces. The time comes from those in double, so that it errs early and barely.
#pragma once

#include "lanes.hpp"
#include "sweep.hpp"

namespace flatland::detail {

enum class Verdict { miss, hit, unsure };

template <AnyHull H>
FLATLAND_INLINE Wide wideCorner(H hull, std::size_t i) {
    if constexpr (std::same_as<H, Quad>) return hull.corner(i);
    else return wide(ConvexAccess::corner(*hull.polygon, i));
}
FLATLAND_INLINE Wide wideCorner(const Capsule& capsule, std::size_t i) {
    return wide(std::array{capsule.a, capsule.b}[i]);
}

/// The gap at each face of one shape, and how much the whole motion closes it.
template <class Floats>
struct Approach {
    Floats gap, closes;

    FLATLAND_INLINE Float4 gapAtEnd() const { return greaterHalf(gap - maxOf(closes, 0.0F)); }
    FLATLAND_INLINE Floats gapsAhead() const { return gap - keep(closes <= 0.0F, Floats(FLT_MAX)); }
    FLATLAND_INLINE Float4 gapsBehind() const { return greaterHalf(gap - keep(closes > 0.0F, Floats(FLT_MAX))); }
    /// When each gap closes. The last to close is the hit.
    FLATLAND_INLINE Floats times() const { return gap / maxOf(closes, shortestLaneEdgeSq); }
    /// The same near the start, where every gap may be closed already. Then the shallowest is the hit.
    FLATLAND_INLINE Floats timesOrGaps() const {
        const Floats ahead = gapsAhead();
        return select(ahead > 0.0F, times(), ahead);
    }
};

/// A hull, A, closing in on a hull or a capsule, B. Either may be the mover.
template <AnyHull A, class B>
class LaneSweep {
public:
    FLATLAND_INLINE LaneSweep(A a, const B& b, Vec2 motion, bool hullMoves)
        : a_(a), b_(b), origin_(originNear(a)), lanesA_(a, origin_), lanesB_(lanesOf(b, origin_)), motion_(motion),
          closing_(hullMoves ? motion : -motion), hullMoves_(hullMoves), reach_(lanesA_.radius + lanesB_.radius) {
        // A circle is a spine with no length. Any two opposite faces will do for it.
        if constexpr (std::same_as<B, Capsule>)
            if (b.a == b.b) lanesB_.edge.x = Float4(1, -1, 1, -1);
    }

    /// Fills `hit` and `exactT` if it is a hit.
    FLATLAND_INLINE Verdict run(const SweepRules& rules, CastHit& hit, float& exactT) {
        const float length = sqrtOf(motion_.lengthSq()), span = lanesA_.span + lanesB_.span + reach_ + length;
        const float clear = toleranceBound(span, manhattan(origin_) + span) + rules.tolerance;
        const auto sideA = cross(Points<FloatsA>(closing_), lanesA_.corner);
        const auto sideB = cross(Points<FloatsB>(closing_), lanesB_.corner);
        const Float4 left = greatestLane(sideB) - leastLane(sideA), right = greatestLane(sideA) - leastLane(sideB);
        const float across = minOf(left, right).lane<0>();
        if (across < -(reach_ + clear) * length) return Verdict::miss;

        const bool slides = !(across > (clear - reach_) * length);
        if (slides) {
            const float sliding = (toleranceOf(rules) * touchingShare - reach_) * length;
            if (!(across > sliding))
                return !rules.grazes && maxOf(left, right).lane<0>() > sliding ? Verdict::miss : Verdict::unsure;
        }

        const auto facesA = faceGaps(lanesA_, lanesB_);
        const auto facesB = faceGaps(lanesB_, lanesA_);
        const Approach<FloatsA> ofA{facesA.gap - reach_,
                                    cross(Points<FloatsA>(closing_), lanesA_.edge) * facesA.perLength};
        const Approach<FloatsB> ofB{facesB.gap - reach_,
                                    cross(lanesB_.edge, Points<FloatsB>(closing_)) * facesB.perLength};
        if ((maxOf(ofA.gapAtEnd(), ofB.gapAtEnd()) > clear).any()) return Verdict::miss;

        FloatsA scoresA = ofA.times();
        FloatsB scoresB = ofB.times();
        if (slides || !(maxOf(greaterHalf(ofA.gap), greaterHalf(ofB.gap)) > clear).any()) {
            // It starts close: leaving, pushing in, or inside.
            const float touching = toleranceOf(rules) * touchingShare;
            const Float4 behind = maxOf(ofA.gapsBehind(), ofB.gapsBehind());
            const Float4 ahead = maxOf(greaterHalf(ofA.gapsAhead()), greaterHalf(ofB.gapsAhead()));
            if (!(behind < -touching).all())
                return (greatestLane(behind) >= ahead).all() ? Verdict::miss : Verdict::unsure;
            if (!(ahead >= -touching).any()) return Verdict::unsure;
            scoresA = ofA.timesOrGaps();
            scoresB = ofB.timesOrGaps();
        }
        return meetFaces(BestFace(lanesA_, facesA, scoresA, lanesB_, facesB, scoresB), leastTolerance(rules, length),
                         hit, exactT);
    }

private:
    using LanesB = decltype(lanesOf(std::declval<B>(), Vec2{}));
    using FloatsA = typename A::Floats;
    using FloatsB = typename LanesB::Floats;

    FLATLAND_INLINE float toleranceOf(const SweepRules& rules) const {
        if (rules.tolerance > 0) return rules.tolerance;
        const auto boxOf = [this](const auto& lanes) FLATLAND_INLINE_LAMBDA {
            return extremesOf(lanes.corner) + (Float4(origin_, origin_) + Float4(-1, -1, 1, 1) * lanes.radius);
        };
        const Float4 boxA = boxOf(lanesA_), boxB = boxOf(lanesB_);
        const Float4 end = (hullMoves_ ? boxA : boxB) + Float4(motion_, motion_);
        return detail::toleranceOf(minOf(minOf(boxA, boxB), end).lowPair(), maxOf(maxOf(boxA, boxB), end).highPair());
    }

    /// Never more than the tolerance, and much quicker to get.
    FLATLAND_INLINE float leastTolerance(const SweepRules& rules, float length) const {
        const float size = maxOf(maxOf(lanesA_.span, lanesB_.span), length + reach_) / 2;
        return maxOf(toleranceBound(size, manhattan(origin_) / 2), rules.tolerance);
    }

    /// How far short to stop along `normal`. The sum of the radii, and the normal's length, are rounded too.
    FLATLAND_INLINE float shortfall(Vec2 normal, float t) const {
        const Vec2 corner = hullMoves_ ? origin_ : origin_ + lanesB_.cornerAt(0);
        const Float4 box = Float4(corner, corner) + Float4(-1, -1, 1, 1) * (hullMoves_ ? lanesA_.span : lanesB_.span);
        return roundingAlong(box, motion_, t, normal) + 3 * roundoff * reach_;
    }

    FLATLAND_INLINE Verdict meetFaces(const BestFace& best, float tolerance, CastHit& hit, float& exactT) const {
        const Wide axis = wide(best.normal), base = wideCorner(a_, best.ofA.fromIndex);
        const double gap = minOf(dot(wideCorner(b_, best.ofB.fromIndex) - base, axis),
                                 dot(wideCorner(b_, best.ofB.toIndex) - base, axis)) -
                           maxOf(dot(wideCorner(a_, best.ofA.toIndex) - base, axis), 0.0) - wide(reach_);
        const double closes = dot(wide(closing_), axis), perCloses = 1 / closes;
        if (!(closes > 0)) return Verdict::unsure;
        const float roughT = minOf(maxOf(Float4(best.score), 0.0F), 1.0F).lane<0>();
        const float t = earlyFraction((gap - wide(shortfall(best.normal, roughT))) * perCloses);
        if (t > 1) return Verdict::miss;

        // The lanes' own time is near enough for the points, except at a shallow angle; and it is known sooner.
        float clipT = roughT;
        if (std::abs(t - roughT) * manhattan(motion_) > tolerance) [[unlikely]]
            clipT = outOfLine(t);
        const Vec2 travel = closing_ * clipT;
        const Face moved{best.ofA.from + travel, best.ofA.to + travel, best.ofA.fromIndex, best.ofA.toIndex};
        const Clip clip({hullMoves_ ? origin_ : origin_ - travel, best.normal, lanesA_.radius, lanesB_.radius,
                         tolerance * touchingShare / 2},
                        moved, best.ofB);
        if (!clip.reaches(clip.faceDepth())) return meetCorners(NearestEnds(moved, best.ofB), tolerance, hit, exactT);
        exactT = narrow(maxOf(gap * perCloses, 0.0));
        recordHit(hit, clip, t, outward(best.normal), clip.faceDepth(), tolerance, !hullMoves_);
        return Verdict::hit;
    }

    /// A choice that is made by a call cannot become a select, which would wait for both values.
    static FLATLAND_NOINLINE float outOfLine(float value) { return value; }

    /// The faces pass each other by, so two rounded corners meet, a little later.
    FLATLAND_INLINE Verdict meetCorners(const NearestEnds& ends, float tolerance, CastHit& hit, float& exactT) const {
        const Wide cornerA = wideCorner(a_, ends.cornerA), cornerB = wideCorner(b_, ends.cornerB);
        const Wide apart = cornerB - cornerA, closing = wide(closing_);
        const double lengthSq = closing.lengthSq(), ahead = dot(closing, apart), aside = cross(closing, apart);
        const auto timeWithin = [&](double reach) FLATLAND_INLINE_LAMBDA {
            return (ahead - std::sqrt(std::abs(reach * reach * lengthSq - aside * aside))) * (1 / lengthSq);
        };
        const double reach = wide(reach_), time = timeWithin(reach);
        if (!(reach_ > tolerance && time > 0 && aside * aside < reach * reach * lengthSq)) return Verdict::unsure;

        const Vec2 normal = narrow((apart - closing * time) / reach);
        const float slack = tolerance * touchingShare / 2;
        if (!endsAt(lanesA_, lanesA_.cornerAt(ends.cornerA), normal, slack) ||
            !endsAt(lanesB_, ends.onB, -normal, slack))
            return Verdict::unsure;
        const float t = earlyFraction(timeWithin(reach + wide(shortfall({1, 1}, 1))));
        if (t > 1) return Verdict::miss;

        const Wide between = (apart - closing * wide(t)) / reach;
        hit.t = t;
        hit.normal = outward(normal);
        hit.count = 1;
        hit.points[0] = hit.points[1] =
            narrow(hullMoves_ ? cornerB - between * wide(lanesB_.radius) : cornerA + between * wide(lanesA_.radius));
        hit.startedInside = false;
        exactT = narrow(time);
        return Verdict::hit;
    }

    FLATLAND_INLINE Vec2 outward(Vec2 towardB) const { return hullMoves_ ? Vec2{0, 0} - towardB : towardB; }
    static FLATLAND_INLINE float earlyFraction(double t) {
        return maxOf(Float4(narrow(t * (1 - wide(roundoff)))), Float4(0.0F)).lane<0>();
    }

    A a_;
    B b_;
    Vec2 origin_;
    HullLanes<FloatsA> lanesA_;
    LanesB lanesB_;
    Vec2 motion_, closing_;
    bool hullMoves_;
    float reach_;
};

template <AnyHull A, class B>
FLATLAND_NOINLINE Verdict sweepHull(A a, B b, Vec2 motion, bool hullMoves, const SweepRules& rules, CastHit& hit,
                                    float& exactT) {
    bool suits = a.suitsLanes() && manhattan(motion) > shortestLaneEdge;
    if constexpr (std::same_as<B, Capsule>) suits = suits && (suitsLanes(b) || b.a == b.b);
    else suits = suits && b.suitsLanes();
    return suits ? LaneSweep<A, B>(a, b, motion, hullMoves).run(rules, hit, exactT) : Verdict::unsure;
}

/// Any two forms. It is unsure of all pairs but those with a hull and no ring.
template <class Mover, class Target>
FLATLAND_INLINE Verdict sweepInLanes(const Mover& mover, Vec2 motion, const Target& target, const SweepRules& rules,
                                     CastHit& hit, float& exactT) {
    const auto withSpine = []<class Form>(const Form& form) {
        if constexpr (std::same_as<Form, Circle>) return Capsule{form.center, form.center, form.radius};
        else return form;
    };
    if constexpr (AnyHull<Mover> && rankOf<Mover> >= rankOf<Target>)
        return sweepHull(mover, withSpine(target), motion, true, rules, hit, exactT);
    else if constexpr (AnyHull<Target> && rankOf<Target> > rankOf<Mover>)
        return sweepHull(target, withSpine(mover), motion, false, rules, hit, exactT);
    else return Verdict::unsure;
}

}  // namespace flatland::detail
