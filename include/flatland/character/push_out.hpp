// Which ways out a character may take. The search is Depenetration's; a character differs only in that it is never
// pushed through a wall or a floor, and is crushed rather than thrown far.
//
//     covered   its middle is in the solid
//     buried    covered, with no gap between surfaces anywhere in it. It comes up however deep it is
//     jammed    buried in a shape that has itself run into another, as a crusher into a wall. It goes only so far
#pragma once

#include "../base/maybe.hpp"
#include "../composite/contacts/exposed_contact.hpp"
#include "../composite/depenetration.hpp"
#include "../composite/nearest.hpp"
#include "../convex/placed_mover.hpp"
#include "obstacles.hpp"

namespace flatland::detail {

/// Squeezed out of a wedge, a mover goes further than it was deep. It would be seen to jump, and counts as crushed,
/// past this many times the depth, or past twice the depth and its own width and height.
inline constexpr double longestPush = 64;

/// The limit for a mover in a crusher that has gone on into the wall, in the same unit.
inline constexpr double longestPushWhenJammed = 8;

/// How deep a mover with these bounds may be left.
inline float allowedDepthFor(const AABB& box) { return toleranceOf(box) * restingShare; }

/// Why a mover may be inside something, which decides how far it may be pushed.
enum class Overlap {
    ofRounding,  // it has only just been moved up to a surface
    atStart,     // anything may have happened since the last call
    ofCrusher    // it was crushed in the last call, and the crusher may have gone on closing: half its width at most
};

/// The push for a mover in one place.
template <class = void>
class CharacterPush {
public:
    /// All are borrowed. `box` is the mover's bounds, and up to `padding` of its radius is not its own.
    CharacterPush(const Solid& solid, const ConvexProxy& mover, const AABB& box, const Footing& footing, float padding)
        : solid_(solid), mover_(mover), box_(box), footing_(footing), padding_(padding),
          deepest_(solid, mover, box, allowedDepthFor(box)) {}

    const Penetration<>& deepest() const { return deepest_; }

    /// Whether it is no deeper than `allowed` in anything.
    bool isFree(double allowed) const { return !deepest_.inOutline && !(deepest_.depth > allowed); }

    /// Nothing if it is crushed.
    FLATLAND_NOINLINE Maybe<Vec2d> find(Fit fit, Overlap overlap) const {
        const double size = widen(halfPerimeterOf(box_)), tolerance = widen(toleranceOf(box_));
        const double depth = deepest_.inOutline ? maxOf(deepest_.depth, size / 2) : deepest_.depth;
        const bool isCovered = !wayToOpen(solid_, mover_.middle(), {0, 0}, tolerance);
        // What presses from above must not squeeze it off its floor. A shove from the side may take it over a crest.
        const bool isPressedDown = footing_.isGround(narrow(-deepest_.normal));
        const Vec2d floor = isCovered || isPressedDown ? floorNormal() : Vec2d{0, 0};
        const bool isBuried = overlap == Overlap::atStart && isCovered && !hasGapWithin();
        const bool mayBeThrown =
            overlap != Overlap::ofRounding && !isBuried && deepest_.depth > widen(deepest_.tolerance + padding_);
        const auto allows = [&](Vec2d move) {
            return dot(move, floor) >= -widen(deepest_.tolerance) && !(mayBeThrown && throwsAside(move)) &&
                   !crossesGap(move);
        };
        PushRules rules{minOf(longestPush * depth, 2 * depth + size) + 4 * tolerance, widen(footing_.up()), allows};
        if (isBuried) rules.limit = isJammed() ? maxOf(rules.limit, longestPushWhenJammed * depth) : doubleInfinity;
        if (overlap == Overlap::ofCrusher) rules.limit = minOf(rules.limit, halfWidth() + 4 * tolerance);
        return Depenetration(solid_, mover_, box_, fit, rules).find(deepest_);
    }

    /// What holds a mover that is crushed.
    FLATLAND_COLD ContactList contacts() const {
        ContactList all;
        forEachPartNear(solid_, box_, widen(deepest_.tolerance), [&](const Part& part) {
            const float tolerance = part.toleranceWith(box_);
            if (const auto contact = exposedContactOf(solid_, mover_, part, tolerance, tolerance))
                all.merge({part.target(), narrow(pointOnB(contact->points[0], contact->normal)),
                           withoutNegativeZero(-contact->normal)});
        });
        keepOnSurface(all, solid_, box_);
        return all;
    }

private:
    double halfWidthAlong(Vec2d axis) const { return overlapAlong(mover_, mover_, axis) / 2; }
    double halfWidth() const {
        return footing_.hasUp() ? halfWidthAlong(widen(footing_.up()).perp())
                                : minOf(halfWidthAlong({1, 0}), halfWidthAlong({0, 1}));
    }

    /// Whether a move goes too far across the face that the mover is deepest in. It may slip off the end of that face
    /// by half its width. A round mover would do so a little at a time from anywhere, so its middle must be clear.
    FLATLAND_COLD bool throwsAside(Vec2d move) const {
        const Vec2d normal = deepest_.normal;
        const double tolerance = widen(deepest_.tolerance), half = halfWidthAlong(normal.perp());
        const double aside = std::abs(cross(move, normal)) - tolerance;
        const bool staysInFront = dot(move, normal) >= deepest_.depth - tolerance;
        if (staysInFront) return aside > maxOf(half, 2 * deepest_.depth);
        return aside > half || (crossesGap(toRim(-normal)) && crossesGap(toRim(normal) + normal * deepest_.depth));
    }

    /// From the mover's middle to just past its furthest reach along a unit vector.
    Vec2d toRim(Vec2d way) const {
        return way * (mover_.reach(mover_.middle(), way) + mover_.radius() + widen(deepest_.tolerance));
    }

    /// Of the ground that the mover rests on, or zero. A crusher that has closed buries it, but it is still a floor.
    FLATLAND_COLD Vec2d floorNormal() const {
        Vec2d floor{0, 0};
        forEachPartNear(solid_, box_, 0, [&](const Part& part) {
            const Separation apart = separationOf(mover_, convexOf(part.shape));
            const double touching = widen(part.toleranceWith(box_) * touchingShare);
            const bool restsOn = !part.isEdge() && -touching - widen(padding_) <= apart.gap && apart.gap <= touching;
            const double moreLevel = dot(-apart.normal - floor, widen(footing_.up()));
            const bool isBetter =
                moreLevel > 0 || (moreLevel == 0 && comesBefore(narrow(-apart.normal), narrow(floor)));
            if (restsOn && footing_.isGround(narrow(-apart.normal)) && isBetter) floor = -apart.normal;
        });
        return floor;
    }

    /// Whether a line from the mover's middle comes to the solid from the open, as it does between floor and ceiling.
    FLATLAND_COLD bool crossesGap(Vec2d line) const {
        const double tolerance = widen(toleranceOf(Path{box_, narrow(line)}.whole()));
        const Maybe<Vec2d> way = wayToOpen(solid_, mover_.middle(), line, tolerance);
        return way && runsIntoPart(solid_, mover_.middle() + *way, line - *way, [](const Part&) { return true; });
    }

    /// Whether there is a gap within the mover, which shows it to be crushed and not buried.
    FLATLAND_COLD bool hasGapWithin() const {
        const Vec2d normal = deepest_.normal;
        for (const Vec2d axis : {normal, normal.perp(), Vec2d{0, 1}, Vec2d{1, 0}})
            if (crossesGap(toRim(axis)) || crossesGap(toRim(-axis))) return true;
        return false;
    }

    /// Whether the shape that it is deepest in is in another, as a crusher is that has gone on into the wall. Tiles
    /// only touch, and the shapes of one Compound move together.
    FLATLAND_COLD bool isJammed() const {
        const auto overlapsAnother = [&](const Part& crusher) {
            return crusher.member == deepest_.id.member &&
                   anyPartNear(solid_, crusher.shape.bounds(), 0, [&](const Part& other) {
                       const double touching = widen(other.toleranceWith(crusher.shape.bounds()));
                       return other.member.id != crusher.member.id &&
                              separationOf(convexOf(crusher.shape), convexOf(other.shape)).gap < -touching;
                   });
        };
        return !deepest_.inOutline && anyPartNear(solid_, box_, 0, overlapsAnother);
    }

    const Solid& solid_;
    const ConvexProxy& mover_;
    AABB box_;
    const Footing& footing_;
    float padding_;
    Penetration<> deepest_;
};

/// Rounding a push can sink the mover again, so each is checked on the shape that it leads to.
template <class T = void>
class PushOut {
public:
    /// `start` is the place at which the mover began this call.
    PushOut(const Obstacles<T>& obstacles, PlacedMover<T>& mover, Vec2 start)
        : obstacles_(obstacles), mover_(mover), start_(start) {}

    /// The place that the mover is pushed to from the place `from`. Nothing if it is crushed.
    FLATLAND_NOINLINE Maybe<Vec2> freed(Vec2 from, Overlap overlap) const {
        if (obstacles_.hasOneWay() && isClearOfAll(from)) return from;
        for (const Attempt attempt : {Attempt::exact, Attempt::withRoom, Attempt::tight}) {
            bool isFree = false;
            double allowed = 0;
            Maybe<Vec2d> move;
            at(from, [&](const CharacterPush<>& push, const AABB& box) {
                const double touching = widen(push.deepest().tolerance * touchingShare);
                allowed = attempt == Attempt::tight ? touching : widen(allowedDepthFor(box));
                isFree = push.isFree(allowed);
                if (!isFree) move = push.find(fitFor(attempt, allowed, Path{translated(box, -from), from}), overlap);
            });
            if (isFree) return from;
            if (!move) continue;
            const Vec2 pushed = from + narrow(*move);
            at(pushed, [&](const CharacterPush<>& push, const AABB& /*box*/) { isFree = push.isFree(allowed); });
            if (isFree) return pushed;
        }
        return std::nullopt;
    }

    ContactList crushingContacts() const {
        ContactList contacts;
        at(start_, [&](const CharacterPush<>& push, const AABB& /*box*/) { contacts = push.contacts(); });
        return contacts;
    }

private:
    enum class Attempt {
        exact,     // so that whole pixels stay whole
        withRoom,  // for the rounding of the move
        tight      // in a slot that the mover only just fits, it may sink as far as a cast still calls touching
    };

    static Fit fitFor(Attempt attempt, double allowed, const Path& path) {
        if (attempt == Attempt::tight) return {-allowed / 2, allowed / 4};
        return {attempt == Attempt::exact ? 0 : widen(path.roundingAt(1)).length(), allowed};
    }

    /// Of one-way platforms too, which spares sorting those that bear it from those that do not.
    bool isClearOfAll(Vec2 place) const {
        const ShapeProxy proxy = mover_.after(place, obstacles_.padding());
        const ConvexProxy mover = convexOf(proxy);
        const AABB box = proxy.bounds();
        return CharacterPush(obstacles_.solid(), mover, box, obstacles_.footing(), obstacles_.padding())
            .isFree(widen(allowedDepthFor(box)));
    }

    /// Calls `use` with the push for the mover at a place, and its bounds there.
    FLATLAND_NOINLINE void at(Vec2 place, FunctionRef<void(const CharacterPush<>&, const AABB&)> use) const {
        const ShapeProxy proxy = mover_.after(place, obstacles_.padding());
        const ConvexProxy mover = convexOf(proxy);
        const Path back{proxy.bounds(), start_ - place};
        obstacles_.withSolidAround(mover, back, [&](const Solid& solid) {
            use(CharacterPush(solid, mover, back.start, obstacles_.footing(), obstacles_.padding()), back.start);
        });
    }

    const Obstacles<T>& obstacles_;
    PlacedMover<T>& mover_;
    Vec2 start_;
};

}  // namespace flatland::detail
