// A move in a side view: along the ground or through the air, up steps or round corners, and down onto the ground.
#pragma once

#include "corner_correction.hpp"
#include "landing.hpp"
#include "step_up.hpp"

namespace flatland::detail {

template <class T = void>
class MoveUnderGravity {
public:
    MoveUnderGravity(CharacterMover<T>& mover, const SlideOptions& options, Gait gait)
        : mover_(mover), footing_(mover.footing()), rules_(options, gait, footing_.rises(mover.path().motion)),
          finder_(mover, rules_), landing_(mover, finder_, rules_), shiftLeft_(rules_.cornerCorrection) {}

    /// Leaves the ground that it ends on in `progress`.
    void run(Progress& progress) {
        if (rules_.gait != Gait::airborne && (rules_.hugsGround || rules_.standsOnEdges()))
            findStartingGround(progress);
        if (rules_.gait != Gait::walking || !progress.ground) return stride(progress);
        const Progress start{.place = progress.place, .wish = progress.wish, .contacts = progress.contacts};
        stride(progress);
        if (!progress.ground) keepFooting(progress, start);
    }

private:
    /// That keeps the ground for a run of twenty times the snap distance, and bounds the cost of an absurd one.
    static constexpr int maxStrides = 64;

    void findStartingGround(Progress& progress) {
        const auto highestEdge = [&] { return mover_.feetAt(progress.place) + widen(rules_.deepestOnEdge); };
        ContactList underfoot;
        const Maybe<Ground> ground = finder_.below(progress.place, 0, highestEdge, &underfoot);
        if (!ground && rules_.gait == Gait::walking) landing_.mayHaveStoodUpTo(highestEdge());
        if (!ground) return;
        landing_.hasStoodOn(*ground);
        const bool presses = flatland::dot(progress.wish, ground->contact.normal) < 0;
        if (presses && (ground->isOffTread || underfoot.empty())) progress.contacts.append(ground->contact);
        else if (presses) progress.contacts.append(underfoot);
        if (presses || rules_.hugsGround) progress.ground = ground;
    }

    void stride(Progress& progress) {
        landing_.setOffFrom(progress.place);
        const auto steer = [this](Vec2 motion, Vec2 normal) {
            const bool mustNotClimb = hasClippedEdge_ && footing_.isGround(normal);
            return mustNotClimb ? footing_.alongSteepSlope(motion, normal) : footing_.turned(motion, normal);
        };
        const auto detour = [this](Progress& now, const Impact& impact) {
            if (rules_.rises) return meetWhileRising(now, impact);
            if (!rules_.standsOnEdges()) return false;
            return rules_.gait == Gait::airborne ? tryLandingOnEdge(now, impact) : tryStep(now, impact);
        };
        CollideAndSlide<T>(mover_, progress).run(steer, detour);
        landing_.land(progress);
    }

    /// A fast walker outruns its snap on the way downhill. This goes again from `start`, in strides so short that no
    /// ground can drop away by that much, and takes the result if it has ground all the way.
    FLATLAND_NOINLINE void keepFooting(Progress& result, Progress start) {
        const Vec2 motion = start.wish;
        const float run = flatland::dot(motion, footing_.sideOf(motion));
        const float longest = rules_.snapDistance * footing_.leastUprightness() / 2;
        if (!(run > longest && longest > 0)) return;
        const int strides = static_cast<int>(minOf(run / longest + 1, float{maxStrides}));
        findStartingGround(start);
        for (int i = 0; i < strides && start.ground; ++i) {
            start.wish = motion / static_cast<float>(strides);
            stride(start);
        }
        if (start.ground) result = start;
    }

    bool tryStep(Progress& progress, const Impact& impact) {
        const Maybe<SlideContact> riser = riserAmong(impact.contacts, footing_.sideOf(progress.wish), footing_);
        if (!riser || footing_.alongGround(progress.wish, footing_.up()) == Vec2{0, 0}) return false;
        // With no step height, it can only get back up an edge that it has sunk over.
        const bool steps = rules_.stepHeight > 0;
        const Maybe<Ground> ground = progress.ground || !steps ? progress.ground : landing_.groundBelow(progress.place);
        if (!ground || !(steps || ground->isOffTread)) return false;
        if (!stepUp(mover_, finder_, progress, *riser, ground->height, rules_.stepHeight)) return false;
        landing_.hasStoodOn(*progress.ground);
        return true;
    }

    /// A round mover lands on an edge where a box as wide would have: if it was over the edge when its feet fell past.
    FLATLAND_NOINLINE bool tryLandingOnEdge(Progress& progress, const Impact& impact) {
        const SlideContact& edge = impact.contacts.all().front();
        if (progress.ground || footing_.groundAmong(impact.contacts) || !footing_.facesUp(edge.normal)) return false;
        const Vec2 toward = footing_.sideOf(-edge.normal);
        const double height = footing_.heightOf(edge.point), sunk = height - mover_.feetAt(progress.place);
        const double overlap = mover_.reachAt(progress.place, toward) - dot(widen(edge.point), widen(toward));
        const double run = widen(flatland::dot(progress.wish, toward)), fall = -footing_.heightOf(progress.wish);
        if (sunk > widen(rules_.deepestOnEdge) ||
            !((overlap - widen(mover_.touchDistance())) * fall > sunk * maxOf(run, 0.0)))
            return false;
        const Maybe<Ground> ground = finder_.below(progress.place, 0, [height] { return height; });
        if (!ground || !ground->isOffTread) return false;
        progress.ground = ground;
        progress.contacts.append(ground->contact);
        landing_.hasStoodOn(*ground);
        return true;
    }

    bool meetWhileRising(Progress& progress, const Impact& impact) {
        for (const SlideContact& contact : impact.contacts.all()) {
            if (footing_.facesDown(contact.normal) && shiftLeft_ > 0) return tryCornerCorrection(progress, contact);
            // Running up a slope may outclimb a jump, but an edge that a round mover clips must not throw it higher.
            if (rules_.gait == Gait::airborne && footing_.isGround(contact.normal) && treadBehindEdge(mover_, contact))
                hasClippedEdge_ = true;
        }
        return false;
    }

    bool tryCornerCorrection(Progress& progress, const SlideContact& overhead) {
        // A run that brings it back to the same corner would have it shift again and again, and get nowhere.
        if (lastCorner_ && flatland::distance(*lastCorner_, overhead.point) <= mover_.touchDistance()) return false;
        const auto cast = [this](Vec2 place, Vec2 motion) { return mover_.cast(place, motion); };
        const Maybe<Vec2> shift =
            CornerCorrection<T>(mover_, cast, progress.place, footing_.up(), overhead).shift(shiftLeft_);
        if (!shift || !mover_.advance(progress.place, *shift)) return false;
        shiftLeft_ -= shift->length();
        lastCorner_ = overhead.point;
        return true;
    }

    CharacterMover<T>& mover_;
    const Footing& footing_;
    WalkRules rules_;
    GroundFinder<T> finder_;
    Landing<T> landing_;
    float shiftLeft_;         // of the corner correction
    Maybe<Vec2> lastCorner_;  // that it was shifted past
    bool hasClippedEdge_ = false;
};

}  // namespace flatland::detail
