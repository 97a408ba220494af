// Casts at one moving solid as it was part of the way through the step.
//
// The World has the solid only where it ended. So the mover is taken there instead, by the rest of the solid's move and
// turn, and the contacts are brought back. A solid that runs into the mover is then the mover's own cast, the other
// way.
#pragma once

#include "../character_mover.hpp"
#include "../surroundings.hpp"
#include "solid_path.hpp"

namespace flatland::detail {

/// A moving solid's push on the mover.
struct Press {
    SlideContact contact;
    float t;        // when it begins, as a share of the interval
    Vec2 touching;  // the mover's place then, had the solid carried it on
    float depth;    // how far the mover must go along the normal
    Vec2 travel;    // of the solid past the mover, over the whole interval
};

template <class T = void>
class SolidAtTime {
public:
    /// All are borrowed.
    SolidAtTime(CharacterMover<T>& mover, const Members<T>& members, const SlideOptions& options, const SolidPath& path,
                double time)
        : mover_(mover), members_(members), options_(options), path_(path), time_(time), turn_(path.turnAfter(time)) {}

    FLATLAND_NOINLINE Impact cast(Vec2 place, Vec2 motion) const {
        SlideOptions turned = options_;
        turned.up = toEnd(mover_.footing().up());
        const Transform pose{narrow(path_.toEnd(widen(place), time_)), narrow(turn_)};
        const ShapeProxy shape = turn_ == Vec2d{1, 0} ? mover_.shapeAt(pose.position) : mover_.shapeAt(pose);
        Impact impact;
        members_.withSolid(path_.id(), [&](const Solid& solid) {
            const Impact atEnd = withSurroundings(solid, members_, [&](const Surroundings& around) {
                return Obstacles<T>(around, turned, 0).cast(shape, toEnd(motion));
            });
            impact.t = atEnd.t;
            impact.startedInside = atEnd.startedInside;
            for (const SlideContact& contact : atEnd.contacts.all())
                impact.contacts.append({contact.id, narrow(path_.fromEnd(widen(contact.point), time_)),
                                        withoutNegativeZero(narrow(rotatedBack(widen(contact.normal), turn_)))});
        });
        return impact;
    }

    /// What the solid has done to a mover that was at `before` at the time `since`, and is now at `place`. Nothing if
    /// they have not met, or if the mover was well inside it already.
    FLATLAND_NOINLINE Maybe<Press> press(Vec2 before, double since, Vec2 place) const {
        const AABB box = mover_.shapeAt(before).bounds();
        const Vec2 carried = before + path_.carry(widen(lerp(box.min, box.max, 0.5F)), since, time_);
        // The mover keeps its angle while the solid turns, so there it may be sunk by the swing of its own corners.
        const float swing = halfPerimeterOf(box) * narrow(path_.turn() * (time_ - since));
        const float slack = swing + mover_.touchDistance() + toleranceOf(merged(box, members_.tree.box(path_.id())));

        Vec2 start = mover_.obstacles().isOneWay(path_.id()) ? carried + mover_.footing().up() * slack : carried;
        Impact impact = cast(start, place - start);
        // Back out of that: in a corner, out of both its faces.
        for (int face = 0; face < 2 && impact.startedInside; ++face) {
            start += impact.contacts.all().front().normal * slack;
            impact = cast(start, place - start);
        }
        const Vec2 beyond = (place - start) * (1 - impact.t);
        const float least = mover_.sinking();
        if (impact.contacts.empty() || impact.startedInside || beyond.length() <= least) return std::nullopt;
        const SlideContact contact = *squarestAmong(impact.contacts, beyond);
        const float depth = maxOf(-flatland::dot(beyond, contact.normal), least);
        return Press{contact, impact.t, place - beyond, depth, carried - place};
    }

private:
    Vec2 toEnd(Vec2 direction) const { return narrow(rotated(widen(direction), turn_)); }

    CharacterMover<T>& mover_;
    const Members<T>& members_;
    const SlideOptions& options_;
    const SolidPath& path_;
    double time_;
    Vec2d turn_;
};

}  // namespace flatland::detail
