// A move in a side view: along the ground or through the air, up steps or round corners, and down onto the ground.
#pragma once

#include "corner_correction.hpp"
#include "step_up.hpp"

namespace flatland::detail {

/// What the caller knows of the mover. moveAndSlide knows nothing, and goes by the options alone.
enum class Gait { unknown, walking, airborne };

template <class T = void>
class MoveUnderGravity {
public:
    MoveUnderGravity(CharacterMover<T>& mover, const SlideOptions& options, Gait gait)
        : mover_(mover), footing_(mover.footing()), gait_(gait), rises_(footing_.rises(mover.path().motion)),
          snapDistance_(gait == Gait::airborne ? 0 : usableLength(options.snapDistance)),
          stepHeight_(gait == Gait::airborne || rises_ ? 0 : usableLength(options.stepHeight)),
          shiftLeft_(rises_ ? usableLength(options.cornerCorrection) : 0),
          hugsGround_(!rises_ && (gait != Gait::unknown || stepHeight_ > 0 || options.constantSpeed)),
          isWalker_(!rises_ && (snapDistance_ > 0 || stepHeight_ > 0)), finder_(mover, isWalker_, stepHeight_) {}

    /// Leaves the ground that it ends on in `progress`.
    void run(Progress& progress) {
        if (gait_ != Gait::airborne && (hugsGround_ || isWalker_)) findStartingGround(progress);
        if (gait_ != Gait::walking || !progress.ground) return stride(progress);
        const Vec2 start = progress.place;
        const ContactList contacts = progress.contacts;
        stride(progress);
        if (!progress.ground) keepFooting(progress, {start, mover_.path().motion, {}, contacts});
    }

private:
    static constexpr int maxStrides = 64;

    void findStartingGround(Progress& progress) {
        const auto highestEdge = [&] {
            return mover_.feetAt(progress.place) + widen(maxOf(snapDistance_, stepHeight_));
        };
        ContactList underfoot;
        const Maybe<Ground> ground = finder_.below(progress.place, 0, highestEdge, &underfoot);
        if (!ground) return;
        level_ = ground->level;
        const bool presses = flatland::dot(progress.wish, ground->contact.normal) < 0;
        if (presses && (ground->isEdge || underfoot.empty())) progress.contacts.append(ground->contact);
        else if (presses) progress.contacts.append(underfoot);
        if (presses || hugsGround_) progress.ground = ground;
    }

    void stride(Progress& progress) {
        start_ = progress.place;
        const auto steer = [this](Vec2 motion, Vec2 normal) {
            const bool mustNotClimb = hasClippedEdge_ && footing_.isGround(normal);
            return mustNotClimb ? footing_.alongSteepSlope(motion, normal) : footing_.turned(motion, normal);
        };
        const auto detour = [this](Progress& now, const Impact& impact) {
            return rises_ ? meetWhileRising(now, impact) : isWalker_ && tryStep(now, impact);
        };
        CollideAndSlide<T>(mover_, progress).run(steer, detour);
        land(progress);
    }

    /// A fast walker outruns its snap on the way downhill. This goes again from `start`, in strides so short that no
    /// ground can drop away by that much, and takes the result if it has ground all the way.
    FLATLAND_NOINLINE void keepFooting(Progress& result, Progress start) {
        const Vec2 motion = start.wish;
        const float run = flatland::dot(motion, footing_.sideOf(motion));
        const float longest = snapDistance_ * footing_.leastUprightness() / 2;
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
        const Maybe<Ground> ground =
            progress.ground || stepHeight_ == 0 ? progress.ground : groundBelow(progress.place);
        if (!ground || !(stepHeight_ > 0 || ground->isEdge)) return false;
        if (!stepUp(mover_, finder_, progress, *riser, ground->level, stepHeight_)) return false;
        level_ = progress.ground->level;
        return true;
    }

    bool meetWhileRising(Progress& progress, const Impact& impact) {
        for (const SlideContact& contact : impact.contacts.all()) {
            if (footing_.facesDown(contact.normal) && shiftLeft_ > 0) return tryCornerCorrection(progress, contact);
            // Running up a slope may outclimb a jump, but an edge that a round mover clips must not throw it higher.
            if (gait_ == Gait::airborne && footing_.isGround(contact.normal) && treadBehindEdge(mover_, contact))
                hasClippedEdge_ = true;
        }
        return false;
    }

    bool tryCornerCorrection(Progress& progress, const SlideContact& overhead) {
        const auto cast = [this](Vec2 place, Vec2 motion) { return mover_.cast(place, motion); };
        const Maybe<Vec2> shift =
            CornerCorrection<T>(mover_, cast, progress.place, footing_.up(), overhead).shift(shiftLeft_);
        if (!shift || !mover_.advance(progress.place, *shift)) return false;
        shiftLeft_ -= shift->length();
        return true;
    }

    /// One that hugs the ground comes back down by as much as a slope has lifted it, snap or no snap.
    Maybe<Ground> groundBelow(Vec2 place) {
        const float climbed = hugsGround_ ? flatland::dot(place - start_, footing_.up()) : 0;
        const auto highestEdge = [&] { return maxOf(level_, mover_.feetAt(place)); };
        return finder_.below(place, maxOf(snapDistance_, climbed), highestEdge);
    }

    void land(Progress& progress) {
        const Maybe<Ground> ground = groundBelow(progress.place);
        progress.ground = std::nullopt;
        if (!ground || (ground->isTouched && hasRisenThrough(ground->contact, progress))) return;
        if (!ground->isTouched) {
            if (!mover_.advance(progress.place, ground->drop)) return;
            progress.contacts.append(ground->contact);
        } else if (mover_.path().motion != Vec2{0, 0} && !rises_ && isBarelyTouched(*ground)) {
            mover_.advance(progress.place, ground->drop);
        }
        progress.ground = ground;
        level_ = ground->level;
    }

    /// The next call might not find it.
    bool isBarelyTouched(const Ground& ground) const {
        return ground.drop.lengthSq() > mover_.sureGap() * mover_.sureGap();
    }

    /// Whether its feet have only come level with a one-way platform on their way up.
    bool hasRisenThrough(const SlideContact& ground, const Progress& progress) const {
        return rises_ && mover_.obstacles().isOneWay(ground.id) && !footing_.groundAmong(progress.contacts) &&
               flatland::dot(progress.place - start_, ground.normal) > mover_.tolerance();
    }

    CharacterMover<T>& mover_;
    const Footing& footing_;
    Gait gait_;
    bool rises_;
    float snapDistance_, stepHeight_;
    float shiftLeft_;  // of the corner correction
    bool hugsGround_;  // it follows the ground downhill, even where its motion would leave it
    bool isWalker_;    // it snaps or steps
    GroundFinder<T> finder_;

    Vec2 start_{0, 0};                // of this stride
    double level_ = -doubleInfinity;  // of the ground that it last stood on
    bool hasClippedEdge_ = false;
};

}  // namespace flatland::detail
