// What moving solids do to a character, before it moves itself.
//
// The step is cut into intervals in which no solid turns or travels far. In each:
//  1. The solid that it stands on carries it.
//  2. The solid that runs into it first pushes it away, along whatever is in the way. That is done until none does.
//  3. If a push has nowhere to go, it slips off a corner that only just holds it. Otherwise it is crushed.
// Every move is cast at the solids that stand still, so it is never taken through one.
#pragma once

#include "../moves/collide_and_slide.hpp"
#include "../moves/corner_correction.hpp"
#include "../padding.hpp"
#include "nearby_solids.hpp"
#include "solid_at_time.hpp"

namespace flatland::detail {

struct Shove {
    Vec2 place;
    bool crushes = false;
    ContactList contacts{};  // of the solids that pushed
};

template <class T = void>
class CarryAndPush {
public:
    /// All are borrowed. The mover's obstacles are the solids that stand still.
    CarryAndPush(CharacterMover<T>& mover, const Members<T>& members, const SlideOptions& options,
                 const NearbySolids<T>& solids)
        : mover_(mover), footing_(mover.footing()), members_(members), options_(options), solids_(solids) {}

    Shove run(const Character& character) {
        const Maybe<Vec2> freed =
            mover_.freed(character.position, character.crushed ? Overlap::ofCrusher : Overlap::atStart);
        if (!freed) return {character.position};
        shove_.place = *freed;
        isWalking_ = character.ground && footing_.hasUp();
        const SolidPath* carrier = character.ground && !character.crushed ? carrierAt(*character.ground) : nullptr;
        const Vec2d anchor = carrier != nullptr ? anchorFor(character.ground->point) : Vec2d{0, 0};

        const int intervals = intervalCount();
        for (int i = 0; i < intervals && !shove_.crushes; ++i) {
            since_ = static_cast<double>(i) / intervals;
            time_ = static_cast<double>(i + 1) / intervals;
            before_ = shove_.place;
            pressing_ = {};
            if (carrier != nullptr) ride(*carrier, anchor, *character.ground);
            resolvePresses();
        }
        return shove_;
    }

private:
    /// In one interval a point goes along the chord of its arc, which is then within 1/2048 of its arm.
    static constexpr double longestTurn = 1.0 / 16;
    /// A straight push misses nothing, however long. It is cut up only so that a mover can slide off the solid's end.
    static constexpr double maxStraightIntervals = 8;
    /// In one interval: a push for each turn of the ground. Its own move pushes it out of whatever is left.
    static constexpr int maxPushes = 16;

    int intervalCount() {
        const Vec2 size = mover_.path().start.max - mover_.path().start.min;
        const float half = maxOf(minOf(size.x, size.y) / 2, mover_.touchDistance());
        double count = solids_.travel() > half ? minOf(widen(solids_.travel() / half), maxStraightIntervals - 1) : 0;
        for (const SolidPath& path : solids_.all()) count = maxOf(count, path.turn() / longestTurn);
        return static_cast<int>(count) + 1;
    }

    /// Nothing if the ground stands still, or if the game has since put the character somewhere else.
    const SolidPath* carrierAt(const SlideContact& ground) const {
        const AABB& box = mover_.path().start;
        const bool isNear = overlapOf(box, boundsOf(ground.point)) >= -halfPerimeterOf(box) - mover_.touchDistance();
        return isNear ? solids_.find(ground.id) : nullptr;
    }

    /// The point of the mover that goes with its ground, from its place: for a round one, the center of its curve. That
    /// keeps it touching and in one spot, however the ground turns under it.
    Vec2d anchorFor(Vec2 contact) {
        const ShapeProxy shape = mover_.shapeAt(shove_.place);
        const ConvexProxy convex = convexOf(shape);
        const Separation apart = separationOf(ConvexProxy(widen(contact)), convex);
        return widen(contact) + apart.normal * (apart.gap + convex.radius()) - widen(shove_.place);
    }

    void ride(const SolidPath& carrier, Vec2d anchor, SlideContact ground) {
        // Sliding down under a ceiling would take it into the carrier, which these casts do not see.
        const auto steer = [this](Vec2 motion, Vec2 normal) {
            if (!footing_.facesDown(normal)) return footing_.turned(motion, normal);
            return footing_.up() * minOf(flatland::dot(motion, footing_.up()), 0.0F);
        };
        Progress progress{shove_.place, carrier.carry(widen(shove_.place) + anchor, since_, time_)};
        CollideAndSlide<T>(mover_, progress).run(steer);
        shove_.place = progress.place;
        const Vec2d turned = rotatedBack(rotated(widen(ground.normal), carrier.turnAfter(0)), carrier.turnAfter(time_));
        ground.normal = narrow(turned);
        pressing_.append(ground);
    }

    SolidAtTime<T> now(const SolidPath& path) const { return {mover_, members_, options_, path, time_}; }

    Maybe<Press> firstPress() const {
        Maybe<Press> first;
        for (const SolidPath& path : solids_.all()) {
            const Maybe<Press> press = now(path).press(before_, since_, shove_.place);
            if (press && (!first || press->t < first->t)) first = press;
        }
        return first;
    }

    void resolvePresses() {
        ContactList blocking;  // the still solids that it has met since it last moved
        for (int pushes = 0; pushes < maxPushes; ++pushes) {
            const Maybe<Press> press = firstPress();
            if (!press) return;
            if (press->depth > mover_.touchDistance()) shove_.contacts.append(press->contact);
            ContactList inTheWay = pressing_;
            inTheWay.append(blocking);
            const Vec2 push = pushAlong(*press, inTheWay);
            if (push == Vec2{0, 0}) {
                if (press->depth <= mover_.touchDistance()) return;  // it may just fit: its own move will tell
                shove_.crushes = !slip(*press, *squarestAmong(inTheWay, press->contact.normal));
                if (shove_.crushes) return;
                blocking = pressing_ = {};
                continue;
            }
            const Impact impact = mover_.cast(shove_.place, push);
            // Once it has moved on, what was in its way may have ended.
            if (push.length() * impact.t > mover_.touchDistance()) blocking = {};
            blocking.append(impact.contacts);
            mover_.advance(shove_.place, push * impact.t);
            // It lies against this solid now, so the next must not push it back in.
            if (impact.contacts.empty()) pressing_.append(press->contact);
        }
    }

    /// The move that takes the mover out of a press, and into nothing that is in the way. Zero if it is jammed.
    Vec2 pushAlong(const Press& press, const ContactList& inTheWay) const {
        const Vec2 away = press.contact.normal;
        const auto along = [&](Vec2 /*push*/, Vec2 normal) {
            // Between ground and a ceiling it is taken along by the solid, but never squirted out ahead of it.
            const bool isPressedFlat = (footing_.isGround(normal) && footing_.isCeiling(away)) ||
                                       (footing_.isCeiling(normal) && footing_.isGround(away));
            const Vec2 way = alongSurface(away, normal).normalized();
            const float ownTravel = maxOf(flatland::dot(press.travel, footing_.sideOf(way)), 0.0F);
            const float longest = isPressedFlat
                                      ? ownTravel / maxOf(std::abs(flatland::dot(normal, footing_.up())), roundoff)
                                      : fastestShove * press.travel.length();
            const float gain = flatland::dot(way, away);
            return press.depth <= gain * (longest + mover_.touchDistance()) ? way * (press.depth / gain) : Vec2{0, 0};
        };
        return deflected(away * press.depth, inTheWay.all(), mover_.sinking() / 2, along);
    }

    /// Takes a jammed mover off the corner of either of the two things that hold it, by up to half its width in all.
    /// One that is pushed along the ground goes up any step that it could have walked up.
    FLATLAND_COLD bool slip(const Press& press, const SlideContact& opposite) {
        const Vec2 away = press.contact.normal;
        const Vec2 across = footing_.hasUp() ? footing_.up().perp() : away.perp();
        const float limit = mover_.halfWidthAlong(across) - slipped_;
        Maybe<Vec2> shift = shiftOff(press.contact, press.touching, opposite.normal, limit);
        if (!shift) shift = shiftOff(opposite, shove_.place, away, limit);
        if (!shift && isWalking_ && !footing_.isGround(away) && !footing_.isCeiling(away)) {
            const Vec2 heading = footing_.sideOf(away);
            shift =
                shiftOff(opposite, shove_.place, heading, usableLength(options_.stepHeight) + mover_.touchDistance());
            if (shift && !footing_.rises(*shift)) return false;
        }
        if (!shift || !mover_.cast(shove_.place, *shift).contacts.empty()) return false;
        slipped_ += std::abs(flatland::dot(*shift, across));
        before_ += *shift;
        return mover_.advance(shove_.place, *shift);
    }

    Maybe<Vec2> shiftOff(const SlideContact& corner, Vec2 touching, Vec2 heading, float limit) const {
        const SolidPath* moving = solids_.find(corner.id);
        const auto cast = [&](Vec2 place, Vec2 motion) {
            return moving != nullptr ? now(*moving).cast(place, motion) : mover_.cast(place, motion);
        };
        return CornerCorrection<T>(mover_, cast, touching, heading, corner).shift(limit);
    }

    CharacterMover<T>& mover_;
    const Footing& footing_;
    const Members<T>& members_;
    const SlideOptions& options_;
    const NearbySolids<T>& solids_;

    Shove shove_{};
    bool isWalking_ = false;
    float slipped_ = 0;  // sideways

    // The interval at hand.
    double since_ = 0, time_ = 0;
    Vec2 before_{0, 0};     // the mover's place at its start
    ContactList pressing_;  // the moving solids that the mover lies against
};

/// Where the solids in `moved` leave a character. One that is crushed already is not carried.
template <AnyProxy Proxy, class T>
Shove shovedBy(Span<const MovedSolid> moved, const FilteredMembers<T>& seen, ShapeRef local, const Character& character,
               const SlideOptions& options) {
    const Proxy shape(local);
    if (moved.empty() || isEmpty(shape)) return {character.position};
    const AABB box = translated(shape.bounds(), character.position);
    const float touching =
        halfPerimeterOf(box) * standingShare + narrow(clearOfCorner) * toleranceOf(merged(box, seen.bounds()));
    const NearbySolids<T> solids(seen, moved, grownBox(box, touching));
    if (solids.all().empty()) return {character.position};

    const auto standsStill = [&](Id id) { return solids.find(id) == nullptr && !seen.selection.skips(id); };
    const IdTest isStill(standsStill);
    const FilteredMembers<T> stillMembers{seen.all, {seen.selection.filter, &isStill}};
    const Vec2 reach{solids.travel(), 0};
    const WorldSolid<T> world{seen};
    const Maybe<PaddedMover> thin = paddedIfThin(Solid(world), shape, character.position, reach);
    const float padding = thin ? thin->padding : 0;
    const Capsule padded = thin ? Capsule{thin->own.a, thin->own.b, maxOf(thin->own.radius, padding)} : Capsule{};
    return withSurroundings(stillMembers, [&](const Surroundings& still) {
        CharacterMover<T> mover(still, options, thin ? ShapeRef(padded) : local, character.position, reach, padding);
        return CarryAndPush<T>(mover, seen.all, options, solids).run(character);
    });
}

}  // namespace flatland::detail
