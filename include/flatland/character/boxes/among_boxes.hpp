// The quick answers for a mover among tiles, and any other level and upright faces.
//
// A move asks the same few parts several times: is it clear here, what does it hit, what is it standing on. So their
// bounds are gathered once, and each question goes to those first. Bounds that are apart prove a miss, and a face that
// the mover meets squarely is a hit. Anything else, such as a slope or a corner under a round foot, is a close call:
// there is no answer here, and the question goes to the solid.
#pragma once

#include "../obstacles.hpp"
#include "nearby_boxes.hpp"
#include "slab_cast.hpp"

namespace flatland::detail {

template <class T = void>
class AmongBoxes {
public:
    /// The obstacles are borrowed. `planned` is where the mover is likely to stay.
    AmongBoxes(const Obstacles<T>& obstacles, ShapeRef shape, Sides planned)
        : obstacles_(obstacles), mover_(shape),
          nearby_(obstacles.solid(), planned, obstacles.padding() > 0 ? 0 : mover_.leastWidth()) {}

    /// True only if the mover at a place needs no push.
    FLATLAND_INLINE bool isClearAt(Vec2 place) {
        const PlacedSides mover = mover_.at(place);
        if (!nearby_.cover(mover.bounds(), mover.bounds())) return false;
        const Float4 leastGap = mover.bounds().tolerance() * -restingShare;
        for (const NearbyBox& box : nearby_.all())
            if (!(mover.gapsTo(box.bounds) >= leastGap).any()) return false;
        return true;
    }

    /// Fills in an empty `impact`. False for a close call, after which that is of no use.
    FLATLAND_NOINLINE bool tryCast(Vec2 place, Vec2 motion, Impact& impact) {
        const PlacedSides mover = mover_.at(place);
        const Sides path = mover.bounds().sweptBy(motion);
        if (!nearby_.cover(path, mover.bounds())) return false;
        const SlabCast<T> cast(mover, motion);
        const Span<const NearbyBox> boxes = nearby_.all();
        std::array<float, NearbyBoxes<T>::capacity> times;
        float first = infinity;
        for (std::size_t i = 0; i < boxes.size(); ++i) first = minOf(times[i] = cast.timeTo(boxes[i].bounds), first);
        if (!(0 <= first && first <= 1)) return first > 1;

        // A box that ties, but whose face the mover does not meet, is only the next tile along.
        const float lastTie = minOf(first + path.tolerance().lane<0>() / manhattan(motion), 1.0F);
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            if (!(times[i] <= lastTie)) continue;
            const NearbyBox& box = boxes[i];
            if (!box.isWholePart) return false;
            const Maybe<unsigned> side = cast.sideThatMeets(box.bounds, first, cornerReach * box.tolerance);
            if (!side) continue;
            const bool isTopOfBox = !box.isEdge && obstacles_.footing().isGround(normalAgainst(*side));
            if (obstacles_.isOneWay(box.id) && !isTopOfBox) return false;
            addContact(box, *side, place + motion * first, impact.contacts);
        }
        impact.t = first;
        impact.contacts.keepOutOf([this](Vec2 point) { return isInGap(point); });
        return !impact.contacts.empty();
    }

    /// Adds the walls and ceilings within `gap` of the mover at a place to an empty list. False for a close call.
    bool tryWallsAndCeilings(Vec2 place, float gap, ContactList& touched) {
        const PlacedSides mover = mover_.at(place);
        if (!nearby_.cover(mover.bounds().grownBy(gap), mover.bounds())) return false;
        const Float4 touching = mover.bounds().tolerance() * -touchingShare;
        const auto isFoot = [this](unsigned side) { return obstacles_.footing().isGround(normalAgainst(side)); };
        unsigned touchedSides = 0;
        float reach = gap;
        for (const NearbyBox& box : nearby_.all()) {
            const Float4 gaps = mover.gapsTo(box.bounds);
            const unsigned sides = (gaps >= touching).bits();
            if ((gaps > maxOf(gap, box.tolerance)).any() || anyLane(sides, isFoot) || obstacles_.isOneWay(box.id))
                continue;
            if (sides == 0 || !atMostOneLane(sides)) return false;  // in its bounds, or at their corner
            touchedSides |= sides;
            reach = maxOf(box.tolerance, reach);
        }
        return !anyLane(touchedSides, [&](unsigned side) { return !tryToward(side, place, reach, touched); });
    }

    /// True only if a point is in a box that blocks from every side. It knows only those that it has gathered.
    bool holds(Vec2 point) const {
        for (const NearbyBox& box : nearby_.all())
            if (box.isWholePart && box.bounds.holds({towardSides(point)}) && !obstacles_.isOneWay(box.id)) return true;
        return false;
    }

private:
    /// The stretch of the box's face that a side of the mover at a place lies against, if there is any.
    FLATLAND_INLINE void addContact(const NearbyBox& box, unsigned side, Vec2 place, ContactList& contacts) const {
        const AABB bounds = box.bounds.box();
        const Interval flat = mover_.flatAt(place, side);
        const float start = alongSide(bounds.min, side), end = alongSide(bounds.max, side);
        // Where two sharp corners meet there is a choice of normal, which the solid's cast makes.
        const float clearance = cornerReach * box.tolerance, inset = mover_.radius() > clearance ? 0 : clearance;
        if (!(start + inset <= flat.max && flat.min <= end - inset)) return;
        const float from = maxOf(flat.min, start), to = minOf(flat.max, end);
        const Vec2 face = side < 2 ? bounds.max : bounds.min;
        const auto onFace = [&](float along) { return side % 2 == 0 ? Vec2{face.x, along} : Vec2{along, face.y}; };
        contacts.merge({box.id, onFace(from), normalAgainst(side)});
        if (from < to) contacts.merge({box.id, onFace(to), normalAgainst(side)});
    }

    bool tryToward(unsigned side, Vec2 place, float reach, ContactList& touched) {
        Impact impact;
        const bool isSure = tryCast(place, normalAgainst(side) * -reach, impact);
        touched.append(impact.contacts);
        return isSure;
    }

    bool isInGap(Vec2 point) const {
        for (const NearbyBox& box : nearby_.all())
            if (box.isWholePart && box.bounds.grownBy(box.tolerance).holds({towardSides(point)})) return false;
        return true;
    }

    const Obstacles<T>& obstacles_;
    MoverSides<T> mover_;
    NearbyBoxes<T> nearby_;
};

}  // namespace flatland::detail
