// One move of a character: out of what it starts in, along what it meets, and down onto the ground.
#pragma once

#include "../base/maybe.hpp"
#include "push_out.hpp"

namespace flatland::detail {

template <class T = void>
class Slider {
public:
    /// `padding` is the least radius that a Capsule is given on its way.
    Slider(const Surroundings& around, const SlideOptions& options, ShapeRef mover, Vec2 motion, float padding)
        : obstacles_(around, options, padding), mover_(mover),
          pushOut_(obstacles_, mover_), path_{mover_.after({0, 0}, 0).bounds(), motion},
          tolerance_(toleranceOf(path_.whole())), snapDistance_(clamped(options.snapDistance, 0.0F, worldEdge)) {}

    Slide run() {
        Slide slide;
        if (!isFinite(path_.motion) || !isFinite(path_.start.min) || !isFinite(path_.start.max)) return slide;
        const Maybe<Vec2> push = pushOut_.freed({0, 0}, true);
        moved_ = push.value_or({0, 0});
        // What pushed it is what it would meet on the way back. Only a cast sees that a mover with no width has been
        // pushed to lie through a corner of an outline, where it crosses neither edge.
        const Impact back = moved_.length() > tolerance_ + 2 * obstacles_.padding() ? cast(-moved_) : Impact{};
        slide.stuck = !push || back.startedInside;
        if (slide.stuck) {
            moved_ = {0, 0};
            contacts_ = pushOut_.crushingContacts();
            slide.ground = obstacles_.footing().groundAmong(contacts_);
        } else {
            contacts_ = back.contacts;
            travel();
            if (obstacles_.footing().hasUp()) slide.ground = land();
            if (obstacles_.padding() > 0) shedPadding(slide.ground, moved_ == *push);
        }
        slide.moved = moved_;
        for (const SlideContact& contact : contacts_.all())
            slide.contacts[static_cast<std::size_t>(slide.count++)] = contact;
        return slide;
    }

private:
    /// Enough for a fast mover to follow a finely drawn curve. What is left of the motion after that is dropped.
    static constexpr int maxCasts = 64;

    FLATLAND_NOINLINE Impact cast(Vec2 motion) {
        return obstacles_.cast(mover_.after(moved_, obstacles_.padding()), motion);
    }

    /// Each turn starts again from the motion that was asked for, so the mover never doubles back or rattles.
    void travel() {
        const auto turn = [&](Vec2 motion, Vec2 normal) { return obstacles_.footing().turned(motion, normal); };
        Vec2 wish = path_.motion, step = wish;
        ContactList walls;  // those that it has met since it last moved
        for (int casts = 0, stalls = 0; casts < maxCasts && stalls < 2 && step != Vec2{0, 0}; ++casts) {
            const Impact impact = cast(step);
            contacts_.append(impact.contacts);
            if (impact.startedInside) return;
            if (!hasArrived(impact, step)) {
                if (!advance(step * impact.t) || impact.contacts.empty()) return;
                wish *= 1 - impact.t;
                walls = {};
            }
            stalls = addWalls(walls, impact) ? 0 : stalls + 1;
            step = deflected(wish, walls.all(), tolerance_ * touchingShare / 2, turn);
            // Stopped by the very wall that it follows: rounding has tilted the step into it.
            if (stalls > 0 && step != Vec2{0, 0}) step += impact.contacts.all().front().normal * tolerance_;
        }
    }

    /// A mover that is within the tolerance of a surface is there already. Closing the last rounding error would have
    /// it creep into a wedge and be pushed back out, frame after frame.
    bool hasArrived(const Impact& impact, Vec2 step) const {
        bool arrived = !impact.contacts.empty();
        for (const SlideContact& contact : impact.contacts.all())
            arrived = arrived && -flatland::dot(step, contact.normal) * impact.t <= tolerance_ * touchingShare;
        return arrived;
    }

    /// Whether any of the contacts has a new normal.
    static bool addWalls(ContactList& walls, const Impact& impact) {
        bool added = false;
        for (const SlideContact& contact : impact.contacts.all()) {
            if (walls.hasNormal(contact.normal)) continue;
            walls.append(contact);
            added = true;
        }
        return added;
    }

    /// Moves, and undoes any sinking by rounding. If there is no room for that, it stays and returns false.
    bool advance(Vec2 by) {
        const Maybe<Vec2> moved = pushOut_.freed(moved_ + by, false);
        moved_ = moved.value_or(moved_);
        return moved.has_value();
    }

    /// A thin mover's padding suited the way here, which the next call will know nothing of. So it is set down with
    /// only what its place needs. The narrower shape lies within the wider one, so that takes no cast.
    FLATLAND_COLD void shedPadding(const std::optional<SlideContact>& ground, bool wasOnlyPushed) {
        const float wide = obstacles_.padding();
        obstacles_.padForRest(mover_.after(moved_, 0).bounds());
        if (wasOnlyPushed && pushOut_.freed({0, 0}, false) == Vec2{0, 0}) moved_ = {0, 0};
        else if (ground) advance(ground->normal * (obstacles_.padding() - wide));
    }

    /// Finds the ground, and snaps to it if need be.
    std::optional<SlideContact> land() {
        const Vec2 down = -obstacles_.footing().up();
        // The last call may have had a longer path than this one, and so have stopped further off.
        const float allowance = halfPerimeterOf(path_.start) * standingShare;
        const float gap = 2 * tolerance_ + allowance + 3 * obstacles_.padding();
        const float reach = maxOf(snapDistance_, gap);
        const Impact below = cast(down * reach);
        if (below.contacts.empty()) return std::nullopt;
        const std::optional<SlideContact> ground = obstacles_.footing().groundAmong(below.contacts);
        if (below.t * reach <= gap) {
            // The next call, however short, must find the same ground.
            const bool barely = below.t * reach > toleranceOf(path_.start) + allowance;
            const bool settling = path_.motion != Vec2{0, 0} && flatland::dot(path_.motion, down) >= 0;
            if (ground && barely && settling) advance(down * (reach * below.t));
            if (ground) return ground;
            // At the foot of a steep slope, the slope can be nearer than the ground by a rounding error.
            const Vec2 downhill = alongSurface(down, below.contacts.all().front().normal).normalized();
            return obstacles_.footing().groundAmong(cast(downhill * (2 * gap)).contacts);
        }
        if (!ground || !advance(down * (reach * below.t))) return std::nullopt;
        contacts_.append(*ground);
        return ground;
    }

    Obstacles<T> obstacles_;
    PlacedMover<T> mover_;
    PushOut<T> pushOut_;
    Path path_;
    float tolerance_, snapDistance_;

    Vec2 moved_{0, 0};
    ContactList contacts_;
};

}  // namespace flatland::detail
