// The end of a move in a side view: finding the ground, and coming down onto it.
#pragma once

#include "collide_and_slide.hpp"

namespace flatland::detail {

template <class T = void>
class Landing {
public:
    /// All are borrowed.
    Landing(CharacterMover<T>& mover, const GroundFinder<T>& finder, const WalkRules& rules)
        : mover_(mover), footing_(mover.footing()), finder_(finder), rules_(rules) {}

    void setOffFrom(Vec2 place) { start_ = place; }
    void hasStoodOn(const Ground& ground) { groundHeight_ = highestEdge_ = ground.height; }
    /// For a walker that a moving solid has just nudged off its ground, which may have been an edge this high.
    void mayHaveStoodUpTo(double height) { highestEdge_ = height; }

    /// One that hugs the ground comes back down by as much as a slope has lifted it, snap or no snap. It stands on no
    /// edge that is above both its feet and its last ground: that would be a ledge that it had caught hold of.
    Maybe<Ground> groundBelow(Vec2 place, ContactList* underfoot = nullptr) const {
        const float climbed = rules_.hugsGround ? flatland::dot(place - start_, footing_.up()) : 0;
        const auto highestEdge = [&] { return maxOf(highestEdge_, mover_.feetAt(place)); };
        return finder_.below(place, maxOf(rules_.snapDistance, climbed), highestEdge, underfoot);
    }

    /// Leaves the ground, if there is any, in `progress`.
    void land(Progress& progress) {
        ContactList underfoot;
        Maybe<Ground> found = groundBelow(progress.place, &underfoot);
        if (!found) found = oneWayStepAt(progress.place);
        progress.ground = std::nullopt;
        if (!found || (found->isTouched && hasRisenThrough(found->contact, progress))) return;

        Ground ground = *found;
        if (rules_.gait != Gait::unknown && !ground.isOffTread && underfoot.all().size() > 1)
            ground.contact = mostUnder(progress.place, ground.contact, underfoot);
        if (!ground.isTouched) {
            if (!mover_.advance(progress.place, ground.drop)) return;
            progress.contacts.append(ground.contact);
        } else if (mover_.path().motion != Vec2{0, 0} && !rules_.rises && isBarelyTouched(ground)) {
            mover_.advance(progress.place, ground.drop);
        }
        progress.ground = ground;
        hasStoodOn(ground);
    }

private:
    /// A one-way platform has no riser to meet. A walker steps up onto one only where it would otherwise fall.
    FLATLAND_NOINLINE Maybe<Ground> oneWayStepAt(Vec2 place) const {
        if (rules_.stepHeight == 0 || !mover_.obstacles().hasOneWay() || groundHeight_ == -doubleInfinity)
            return std::nullopt;
        const double highest = groundHeight_ + widen(rules_.stepHeight);
        const float wanted = narrow(highest - mover_.feetAt(place)) + mover_.touchDistance();
        if (!(wanted > 0)) return std::nullopt;
        const float rise = wanted * mover_.cast(place, footing_.up() * wanted).t;
        const Maybe<Ground> found = finder_.below(place + footing_.up() * rise, rise, [highest] { return highest; });
        if (!found || !mover_.obstacles().isOneWay(found->contact.id) ||
            found->height > highest + widen(mover_.touchDistance()))
            return std::nullopt;
        return Ground{found->contact, found->height, found->drop + footing_.up() * rise, false, found->isOffTread};
    }

    /// Of floors that are flush with `ground`, the one nearest its middle. That is the one that should carry it.
    SlideContact mostUnder(Vec2 place, SlideContact ground, const ContactList& underfoot) const {
        const AABB box = mover_.shapeAt(place).bounds();
        const auto aside = [&](const SlideContact& contact) {
            return std::abs(flatland::cross(contact.point - lerp(box.min, box.max, 0.5F), footing_.up()));
        };
        const Vec2 normal = ground.normal;
        for (const SlideContact& other : underfoot.all())
            if ((other.normal - normal).lengthSq() <= sameNormalSq && aside(other) < aside(ground)) ground = other;
        return ground;
    }

    /// The next call might not find it.
    bool isBarelyTouched(const Ground& ground) const {
        return ground.drop.lengthSq() > mover_.sureTouchDistance() * mover_.sureTouchDistance();
    }

    /// Whether its feet have only come level with a one-way platform on their way up.
    bool hasRisenThrough(const SlideContact& ground, const Progress& progress) const {
        return rules_.rises && mover_.obstacles().isOneWay(ground.id) && !footing_.groundAmong(progress.contacts) &&
               flatland::dot(progress.place - start_, ground.normal) > mover_.tolerance();
    }

    CharacterMover<T>& mover_;
    const Footing& footing_;
    const GroundFinder<T>& finder_;
    const WalkRules& rules_;
    Vec2 start_{0, 0};
    double groundHeight_ = -doubleInfinity;  // of the ground that it last stood on in this call
    double highestEdge_ = -doubleInfinity;
};

}  // namespace flatland::detail
