// Collide and slide: cast, move up to what is hit, turn the rest of the motion along it, and cast again.
#pragma once

#include "ground.hpp"

namespace flatland::detail {

/// How far a move has got.
struct Progress {
    Vec2 place;
    Vec2 wish;               // what is left of the motion, as it was asked for
    Maybe<Ground> ground{};  // that it is known to stand on in this place, and is to follow
    ContactList contacts{};
};

/// Where a motion goes instead at a surface with this normal.
using Steering = FunctionRef<Vec2(Vec2 motion, Vec2 normal)>;
/// May take the mover past what it has just met, and then returns true.
using Detour = FunctionRef<bool(Progress&, const Impact&)>;

template <class T = void>
class CollideAndSlide {
public:
    CollideAndSlide(CharacterMover<T>& mover, Progress& progress) : mover_(mover), progress_(progress) {}

    /// Each turn starts again from the motion that was asked for, so the mover never doubles back or rattles.
    FLATLAND_NOINLINE void run(Steering steer, Detour detour) {
        Vec2 step = setOff();
        for (int casts = 0; casts < maxCasts && stalls_ < 2 && step != Vec2{0, 0}; ++casts) {
            const Impact impact = mover_.cast(progress_.place, step);
            const bool isBlocked = !impact.startedInside && moveUpTo(impact, step) && !impact.contacts.empty();
            if (isBlocked && detour(progress_, impact)) {
                step = setOff();
                continue;
            }
            progress_.contacts.append(impact.contacts);
            if (!isBlocked) return;
            stalls_ = addWalls(impact) ? 0 : stalls_ + 1;
            step = deflected(progress_.wish, walls_.all(), mover_.tolerance() * touchingShare / 2, steer);
            // Stopped by the very wall that it follows: rounding has tilted the step into it.
            if (stalls_ > 0 && step != Vec2{0, 0}) step += impact.contacts.all().front().normal * mover_.tolerance();
        }
    }

    /// By the footing's own rules, with no detour.
    void run() {
        run([this](Vec2 motion, Vec2 normal) { return mover_.footing().turned(motion, normal); });
    }
    void run(Steering steer) {
        run(steer, [](Progress& /*progress*/, const Impact& /*impact*/) { return false; });
    }

private:
    /// Enough for a fast mover to follow a finely drawn curve. What is left of the motion after that is dropped.
    static constexpr int maxCasts = 64;

    /// The first step from a new place.
    Vec2 setOff() {
        walls_ = {};
        stalls_ = 0;
        if (!progress_.ground) return progress_.wish;
        walls_.append(progress_.ground->contact);
        return mover_.footing().alongGround(progress_.wish, progress_.ground->contact.normal);
    }

    /// False if there is no room.
    bool moveUpTo(const Impact& impact, Vec2 step) {
        if (hasArrived(impact, step)) return true;
        if (!mover_.advance(progress_.place, step * impact.t)) return false;
        progress_.wish *= 1 - impact.t;
        progress_.ground = std::nullopt;
        walls_ = {};
        return true;
    }

    /// A mover that is within the tolerance of a surface is there already. Closing the last rounding error would have
    /// it creep into a wedge and be pushed back out, frame after frame.
    bool hasArrived(const Impact& impact, Vec2 step) const {
        bool arrived = !impact.contacts.empty();
        for (const SlideContact& contact : impact.contacts.all())
            arrived = arrived && -flatland::dot(step, contact.normal) * impact.t <= mover_.tolerance() * touchingShare;
        return arrived;
    }

    /// Whether any of the contacts has a new normal.
    bool addWalls(const Impact& impact) {
        bool added = false;
        for (const SlideContact& contact : impact.contacts.all()) {
            if (walls_.hasNormal(contact.normal)) continue;
            walls_.append(contact);
            added = true;
        }
        return added;
    }

    CharacterMover<T>& mover_;
    Progress& progress_;
    ContactList walls_;  // those that it has met since it last moved
    int stalls_ = 0;     // casts in a row that found no new one
};

}  // namespace flatland::detail
