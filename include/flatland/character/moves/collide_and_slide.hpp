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
            stalls_ = addSurfaces(impact) ? 0 : stalls_ + 1;
            step = deflected(progress_.wish, surfaces_.all(), mover_.sinking() / 2, steer);
            if (step == Vec2{0, 0}) step = intoSlot(steer);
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
    /// The two sides of a slot face each other by this cosine at least, even where the tolerance is at its coarsest.
    static constexpr float slotFacing = 0.9F;

    /// The first step from a new place.
    Vec2 setOff() {
        surfaces_ = {};
        stalls_ = 0;
        if (!progress_.ground) return progress_.wish;
        surfaces_.append(progress_.ground->contact);
        return mover_.footing().alongGround(progress_.wish, progress_.ground->contact.normal);
    }

    /// At the mouth of a slot that it only just fits, a round mover touches both sides, and seems to be wedged. A cast
    /// along the slot tells: a wedge stops a long one. Zero if it is a wedge.
    FLATLAND_NOINLINE Vec2 intoSlot(Steering steer) {
        const SlideContact last = surfaces_.all().back(), other = *squarestAmong(surfaces_, last.normal);
        if (flatland::dot(last.normal, other.normal) > -slotFacing) return {0, 0};
        // It runs along a side that is flat, or else straight through between two corners.
        const Vec2 mouth = (last.point - other.point).normalized();
        const float probe = halfPerimeterOf(mover_.path().start) / 4;
        for (const Vec2 side : {last.normal, other.normal, flatland::dot(progress_.wish, mouth) < 0 ? mouth : -mouth}) {
            const Vec2 step = steer(progress_.wish, side);
            const bool goesIn =
                flatland::dot(step, last.normal + other.normal) < 0 && step.length() > mover_.tolerance();
            if (goesIn && mover_.cast(progress_.place, step.normalized() * probe).contacts.empty()) return step;
        }
        return {0, 0};
    }

    /// False if there is no room.
    bool moveUpTo(const Impact& impact, Vec2 step) {
        if (hasArrived(impact, step)) return true;
        if (!mover_.advance(progress_.place, step * impact.t)) return false;
        progress_.wish *= 1 - impact.t;
        progress_.ground = std::nullopt;
        surfaces_ = {};
        return true;
    }

    /// A mover that is within the tolerance of a surface is there already. Closing the last rounding error would have
    /// it creep into a wedge and be pushed back out, frame after frame.
    bool hasArrived(const Impact& impact, Vec2 step) const {
        bool arrived = !impact.contacts.empty();
        for (const SlideContact& contact : impact.contacts.all())
            arrived = arrived && -flatland::dot(step, contact.normal) * impact.t <= mover_.sinking();
        return arrived;
    }

    /// Whether any of the contacts has a new normal.
    bool addSurfaces(const Impact& impact) {
        bool added = false;
        for (const SlideContact& contact : impact.contacts.all()) {
            if (surfaces_.hasNormal(contact.normal)) continue;
            surfaces_.append(contact);
            added = true;
        }
        return added;
    }

    CharacterMover<T>& mover_;
    Progress& progress_;
    ContactList surfaces_;  // those that it has met since it last moved
    int stalls_ = 0;        // casts in a row that found no new one
};

}  // namespace flatland::detail
