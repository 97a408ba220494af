// Moves a character through a World: out of what it starts in, along what it meets, and down onto the ground.
#pragma once

#include "push_out.hpp"
#include "world.hpp"

namespace flatland {
namespace detail {

/// `Place` gives the mover as it is after it has moved by a vector. Every test is made on that, and not on a shape
/// that has been moved in stages, so what is found free is the very shape that the caller will make.
template <class Place>
class Slider {
public:
    Slider(const World& world, const SlideOptions& options, Place place, bool collapsed, Vec2 motion)
        : obstacles_(WorldAccess::members(world), options), place_(place), path_{Body(place({0, 0})).bounds(), motion},
          tolerance_(toleranceOf(path_.whole())), snapDistance_(clamped(options.snapDistance, 0.0F, worldEdge)) {
        const Vec2 size = path_.start.max - path_.start.min;
        thin_ = collapsed || minOf(size.x, size.y) <= 4 * tolerance_;
    }

    Slide run() {
        Slide slide;
        if (!isFinite(path_.motion) || !isFinite(path_.start.min) || !isFinite(path_.start.max)) return slide;
        const auto start = PushOut<Place>(obstacles_, place_, {0, 0}).find();
        contacts_ = start.contacts;
        slide.stuck = !start.moved;
        if (slide.stuck) {
            slide.ground = obstacles_.footing().groundAmong(contacts_);
        } else {
            moved_ = *start.moved;
            travel();
            if (obstacles_.footing().hasUp()) slide.ground = land();
        }
        slide.moved = moved_;
        for (const SlideContact& contact : contacts_.all())
            slide.contacts[static_cast<std::size_t>(slide.count++)] = contact;
        return slide;
    }

private:
    /// Enough for a fast mover to follow a finely drawn curve. What is left of the motion after that is dropped.
    static constexpr int maxCasts = 64;

    /// Each turn starts again from the motion that was asked for, so the mover never doubles back or rattles.
    void travel() {
        const auto turn = [&](Vec2 motion, Vec2 normal) { return obstacles_.footing().turned(motion, normal); };
        Vec2 wish = path_.motion, step = wish;
        ContactList walls;  // those that it has met since it last moved
        for (int casts = 0, stalls = 0; casts < maxCasts && stalls < 2 && step != Vec2{0, 0}; ++casts) {
            const Impact impact = obstacles_.cast(place_(moved_), step);
            contacts_.append(impact.contacts);
            const float share = shareToTravel(impact, step);
            if (impact.startedInside || (share > 0 && !advance(step * share)) || impact.contacts.empty()) return;
            if (share > 0) {
                wish *= 1 - share;
                walls = {};
            }
            stalls = addWalls(walls, impact) ? 0 : stalls + 1;
            step = deflected(wish, walls.all(), tolerance_ * touchingShare / 2, turn);
            if (step != Vec2{0, 0}) step += lift(step, walls, stalls > 0);
        }
    }

    /// A mover that is within the tolerance of a surface is there already. Closing the last rounding error would have
    /// it creep into a wedge and be pushed back out, frame after frame.
    float shareToTravel(const Impact& impact, Vec2 step) const {
        float share = impact.t;
        bool arrived = !impact.contacts.empty();
        for (const SlideContact& contact : impact.contacts.all()) {
            const float approach = -flatland::dot(step, contact.normal), margin = marginAt(contact.normal);
            arrived = arrived && approach * impact.t <= tolerance_ * touchingShare + margin;
            if (approach > 0) share = minOf(share, impact.t - margin / approach);
        }
        return arrived ? 0 : share;
    }

    /// A mover with some body to it is pushed back if rounding sinks it in a surface. A thin one could end up beyond
    /// a thin wall, so it keeps this far off.
    float marginAt(Vec2 normal) const {
        if (!thin_) return 0;
        return 2 * maxOf(path_.roundingAlong(normal, 0), path_.roundingAlong(normal, 1));
    }

    /// What to add to a step along the walls, if rounding may tilt it into them or already has.
    Vec2 lift(Vec2 step, const ContactList& walls, bool stalled) const {
        const SlideContact* followed = &walls.all().front();
        for (const SlideContact& wall : walls.all())
            if (std::abs(flatland::dot(step, wall.normal)) < std::abs(flatland::dot(step, followed->normal)))
                followed = &wall;
        const Vec2 normal = followed->normal;
        const bool exact = normal.x == 0 || normal.y == 0;
        return normal * ((exact ? 0 : marginAt(normal)) + (stalled ? tolerance_ * touchingShare : 0));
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
        const std::optional<Vec2> moved = PushOut<Place>(obstacles_, place_, moved_ + by).find().moved;
        moved_ = moved.value_or(moved_);
        return moved.has_value();
    }

    /// Finds the ground, and snaps to it if need be.
    std::optional<SlideContact> land() {
        const Vec2 down = -obstacles_.footing().up();
        const float gap = standingGap(), reach = maxOf(snapDistance_, gap);
        const Impact below = obstacles_.cast(place_(moved_), down * reach);
        if (below.contacts.empty()) return std::nullopt;
        const std::optional<SlideContact> ground = obstacles_.footing().groundAmong(below.contacts);
        if (below.t * reach <= gap) {
            if (ground) return ground;
            // At the foot of a steep slope, the slope can be nearer than the ground by a rounding error.
            const Vec2 downhill = alongSurface(down, below.contacts.all().front().normal).normalized();
            return obstacles_.footing().groundAmong(obstacles_.cast(place_(moved_), downhill * (2 * gap)).contacts);
        }
        if (!ground || !advance(down * (reach * maxOf(shareToTravel(below, down * reach), 0.0F)))) return std::nullopt;
        contacts_.append(*ground);
        return ground;
    }

    /// How far above the ground still counts as on it. The last call may have had a longer path than this one, and so
    /// have stopped further off: a share of the mover's size covers that, or of the ground's if the mover has none.
    float standingGap() const {
        if (thin_) return 4 * tolerance_ + obstacles_.toleranceNear(Body(place_(moved_)).bounds());
        return 2 * tolerance_ + girthOf(path_.start) * 0x1p-14F;
    }

    Obstacles<> obstacles_;
    Place place_;
    Path path_;
    float tolerance_, snapDistance_;
    bool thin_ = false;

    Vec2 moved_{0, 0};
    ContactList contacts_;
};

}  // namespace detail

/// Where a convex mover gets to if it tries to go by `motion`. It is first pushed out of whatever it starts inside, and
/// then slides along what it meets. It catches on no seam, and translated(mover, moved) is a clean start for the next
/// call. The world is not changed: if the mover is in it too, name it in the filter's `ignore`.
template <ShapeOrPoint A = Vec2>
Slide moveAndSlide(const World& world, const A& mover, Vec2 motion, const SlideOptions& options = {}) {
    bool collapsed = true;
    if constexpr (AnyShape<A>) collapsed = isDegenerate(mover);
    detail::expectConvex(detail::Body(mover));
    const auto place = [&mover](Vec2 moved) { return translated(mover, moved); };
    return detail::Slider(world, options, place, collapsed, motion).run();
}

}  // namespace flatland
