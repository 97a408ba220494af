// One convex shape moving past a hull, or a hull past it, in float: a sideways reject, then a swept separating axis
// test. The lanes only choose the faces. The time comes from those in double, so that it errs early and barely.
#pragma once

#include "lanes.hpp"
#include "sweep.hpp"

namespace flatland::detail {

template <class Mover, class Target>
FLATLAND_NOINLINE Sweep sweepCarefully(const Mover& mover, Vec2 motion, const Target& target, SweepRules rules) {
    const Path path{boxAround(mover), motion};
    if (rules.tolerance == 0) rules.tolerance = path.toleranceWith(boxAround(target));
    return sweepCores(mover, target, path, rules);
}

FLATLAND_INLINE Wide wideCorner(Hull hull, std::size_t i) { return hull.corner(i); }
FLATLAND_INLINE Wide wideCorner(const Capsule& capsule, std::size_t i) { return wide(i == 0 ? capsule.a : capsule.b); }

/// A hull, A, closing in on a hull or a capsule, B. Either may be the mover.
template <class B>
class LaneSweep {
public:
    FLATLAND_INLINE LaneSweep(Hull a, const B& b, Vec2 motion, bool hullMoves, const SweepRules& rules)
        : a_(a), b_(b), origin_(originNear(a)), lanesA_(a, origin_), lanesB_(lanesOf(b, origin_)), motion_(motion),
          closing_(hullMoves ? motion : -motion), hullMoves_(hullMoves), rules_(rules),
          length_(sqrtOf(motion.lengthSq())), reach_(lanesA_.radius + lanesB_.radius),
          span_(lanesA_.span + lanesB_.span) {
        // A circle is a spine with no length. Any two opposite faces will do for it.
        if constexpr (std::same_as<B, Capsule>)
            if (b.a == b.b) lanesB_.edge.x = Float4(1, -1, 1, -1);
    }

    /// Returns false if it is not sure.
    FLATLAND_INLINE bool run(Sweep& sweep) {
        const float clear = toleranceBound(span_ + length_, manhattan(origin_) + span_ + length_) + rules_.tolerance;
        const Float8 sideA = cross(Points8(closing_), lanesA_.corner);
        const Floats sideB = cross(Points<Floats>(closing_), lanesB_.corner);
        const Float4 left = greatestLane(sideB) - leastLane(sideA), right = greatestLane(sideA) - leastLane(sideB);
        if (minOf(left, right).lane<0>() < -(reach_ + clear) * length_) return true;

        const FaceGaps facesA(lanesA_, lanesB_);
        const FaceGaps facesB(lanesB_, lanesA_);
        const Approach ofA(facesA.gap - reach_, cross(Points8(closing_), lanesA_.edge) * facesA.perLength);
        const Approach ofB(facesB.gap - reach_, cross(lanesB_.edge, Points<Floats>(closing_)) * facesB.perLength);
        if ((maxOf(ofA.gapAtEnd(), ofB.gapAtEnd()) > clear).any()) return true;

        const AABB boxA = boxAround(a_, lanesA_), boxB = boxAround(b_, lanesB_);
        path_ = {hullMoves_ ? boxA : boxB, motion_};
        tolerance_ = rules_.tolerance > 0 ? rules_.tolerance : path_.toleranceWith(hullMoves_ ? boxB : boxA);
        const float touching = tolerance_ * touchingShare, sliding = (touching - reach_) * length_;
        if (!(minOf(left, right).lane<0>() > sliding)) return !rules_.grazes && maxOf(left, right).lane<0>() > sliding;

        const float ahead = greatestLane(maxOf(ofA.gapsAhead(), ofB.gapsAhead())).template lane<0>();
        const float behind = greatestLane(maxOf(ofA.gapsBehind(), ofB.gapsBehind())).template lane<0>();
        if (!(behind < -touching)) return behind >= ahead;
        if (!(ahead >= -touching)) return false;

        const BestFace best(facesA, ofA.lateness(), facesB, ofB.lateness());
        return meet(facesA.faceToward(best.normal), facesB.faceToward(-best.normal), best.normal, sweep);
    }

private:
    using LanesB = decltype(lanesOf(std::declval<B>(), Vec2{}));
    using Floats = typename LanesB::Floats;

    /// The gap at each face, and how much the whole motion closes it.
    struct Approach {
        Float8 gap, closes;

        FLATLAND_INLINE Approach(Float8 gaps, Float8 closing) : gap(gaps), closes(closing) {}
        FLATLAND_INLINE Float8 gapAtEnd() const { return gap - maxOf(closes, 0.0F); }
        FLATLAND_INLINE Float8 gapsAhead() const { return select(closes > 0.0F, gap, -FLT_MAX); }
        FLATLAND_INLINE Float8 gapsBehind() const { return select(closes > 0.0F, -FLT_MAX, gap); }
        /// The last gap to close is the hit. If all are closed already, the shallowest is.
        FLATLAND_INLINE Float8 lateness() const {
            const Float8 ahead = gapsAhead();
            return ahead / select(ahead > 0.0F, closes, 1.0F);
        }
    };

    template <class Form, class Lanes>
    FLATLAND_INLINE AABB boxAround(const Form& form, const Lanes& lanes) const {
        const Float4 grow = Float4(-1, -1, 1, 1) * lanes.radius;
        if constexpr (std::same_as<Form, Hull>) {
            const Float4 box = extremesOf(ConvexAccess::corners(*form.polygon)) + Float4(form.anchor, form.anchor);
            return std::bit_cast<AABB>((box + grow).stored());
        } else {
            const AABB box = boxFromCorners(form.a, form.b);
            return std::bit_cast<AABB>((Float4(box.min, box.max) + grow).stored());
        }
    }

    FLATLAND_INLINE bool meet(Face faceA, Face faceB, Vec2 normal, Sweep& sweep) const {
        const Wide axis = wide(normal), base = wideCorner(a_, faceA.fromIndex);
        const double gap =
            minOf(dot(wideCorner(b_, faceB.fromIndex) - base, axis), dot(wideCorner(b_, faceB.toIndex) - base, axis)) -
            maxOf(dot(wideCorner(a_, faceA.toIndex) - base, axis), 0.0) - wide(reach_);
        const double closes = dot(wide(closing_), axis);
        if (!(closes > 0)) return false;
        const double perCloses = 1 / closes;
        const float exactT = narrow(maxOf(gap * perCloses, 0.0));
        const float t = earlyFraction((gap - wide(shortfall(path_.roundingAlong(normal, exactT)))) * perCloses);
        if (t > 1) return true;

        const Vec2 travel = closing_ * t;
        faceA.from += travel;
        faceA.to += travel;
        const float depth = narrow(closes * wide(t) - gap), slack = tolerance_ * touchingShare / 2;
        const Clip clip({hullMoves_ ? origin_ : origin_ - travel, normal, lanesA_.radius, lanesB_.radius, slack}, faceA,
                        faceB);
        if (!clip.reaches(depth)) return meetCorners(NearestEnds(faceA, faceB), sweep);
        const Manifold contacts = clip.manifold(depth, minOf(depth, 0.0F) - slack);
        sweep = {Sweep::Outcome::hit, hitFrom(contacts, t, hullMoves_ ? 1 : -1, tolerance_), exactT};
        return true;
    }

    /// The faces pass each other by, so two rounded corners meet, a little later.
    bool meetCorners(const NearestEnds& ends, Sweep& sweep) const {
        const Wide cornerA = wideCorner(a_, ends.cornerA), cornerB = wideCorner(b_, ends.cornerB);
        const Wide apart = cornerB - cornerA, closing = wide(closing_);
        const double lengthSq = closing.lengthSq(), ahead = dot(closing, apart), aside = cross(closing, apart);
        const auto timeWithin = [&](double reach) {
            return (ahead - std::sqrt(maxOf(reach * reach * lengthSq - aside * aside, 0.0))) / lengthSq;
        };
        const double reach = wide(reach_), exactT = timeWithin(reach);
        if (!(reach_ > tolerance_ && exactT > 0 && aside * aside < reach * reach * lengthSq)) return false;

        const Vec2 normal = narrow((apart - closing * exactT) / reach);
        const float slack = slackWithin(span_);
        if (!endsAt(lanesA_, stored(lanesA_.corner)[ends.cornerA], normal, slack) ||
            !endsAt(lanesB_, ends.onB, -normal, slack))
            return false;
        const float t = earlyFraction(timeWithin(reach + wide(shortfall(path_.roundingAt(narrow(exactT)).length()))));
        if (t > 1) return true;
        const Vec2 outward = hullMoves_ ? Vec2{0, 0} - normal : normal;
        const Wide between = (apart - closing * wide(t)) / reach;
        const Vec2 point =
            narrow(hullMoves_ ? cornerB - between * wide(lanesB_.radius) : cornerA + between * wide(lanesA_.radius));
        sweep = {Sweep::Outcome::hit, {t, outward, 1, {point, point}, false}, narrow(exactT)};
        return true;
    }

    /// How far short to stop. The sum of the radii, and a float normal's length, are rounded too.
    FLATLAND_INLINE float shortfall(float rounding) const { return rounding + 3 * roundoff * reach_; }
    static FLATLAND_INLINE float earlyFraction(double t) { return narrow(maxOf(t, 0.0) * (1 - wide(roundoff))); }

    Hull a_;
    const B& b_;
    Vec2 origin_;
    HullLanes lanesA_;
    LanesB lanesB_;
    Vec2 motion_, closing_;
    bool hullMoves_;
    const SweepRules& rules_;
    float length_, reach_, span_;
    Path path_{};
    float tolerance_ = 0;
};

template <class B>
FLATLAND_INLINE bool sweepInLanes(Hull a, const B& b, Vec2 motion, bool hullMoves, const SweepRules& rules,
                                  Sweep& sweep) {
    bool suits = a.suitsLanes() && manhattan(motion) > shortestLaneEdge && rules.outward == Wide{0, 0};
    if constexpr (std::same_as<B, Capsule>) suits = suits && (suitsLanes(b) || b.a == b.b);
    else suits = suits && b.suitsLanes();
    return suits && LaneSweep<B>(a, b, motion, hullMoves, rules).run(sweep);
}

inline bool sweepHullAnd(Hull a, Hull b, Vec2 motion, const SweepRules& rules, Sweep& sweep) {
    return sweepInLanes(a, b, motion, true, rules, sweep);
}
inline bool sweepHullAnd(Hull a, const Capsule& b, Vec2 motion, bool hullMoves, const SweepRules& rules, Sweep& sweep) {
    return sweepInLanes(a, b, motion, hullMoves, rules, sweep);
}

FLATLAND_INLINE Capsule spineOf(const Circle& circle) { return {circle.center, circle.center, circle.radius}; }
FLATLAND_INLINE const Capsule& spineOf(const Capsule& capsule) { return capsule; }

/// Any two convex forms, neither of them empty.
template <class Mover, class Target>
FLATLAND_INLINE Sweep sweepForms(const Mover& mover, Vec2 motion, const Target& target, const SweepRules& rules) {
    Sweep sweep;
    bool sure = false;
    if constexpr (std::same_as<Mover, Hull> && std::same_as<Target, Hull>)
        sure = sweepHullAnd(mover, target, motion, rules, sweep);
    else if constexpr (std::same_as<Mover, Hull> && OneOf<Target, Circle, Capsule>)
        sure = sweepHullAnd(mover, spineOf(target), motion, true, rules, sweep);
    else if constexpr (std::same_as<Target, Hull> && OneOf<Mover, Circle, Capsule>)
        sure = sweepHullAnd(target, spineOf(mover), motion, false, rules, sweep);
    if (!sure) sweep = sweepCarefully(mover, motion, target, rules);
    return sweep;
}

}  // namespace flatland::detail
