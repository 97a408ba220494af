// What a mover stands on, or can snap down to.
//
// A cast straight down mostly finds ground. Where it finds only something steep, the mover may still stand:
//  1. on ground at the foot of the steep face, which it touches as well;
//  2. on the edge of a step, which a round walker meets with a steep normal;
//  3. wedged between steep faces;
//  4. part of the way up a riser that leans back, if the whole step is one that it can take;
//  5. on ground further down the steep face, if it can snap that far.
#pragma once

#include "tread.hpp"

namespace flatland::detail {

struct Ground {
    SlideContact contact;   // on an edge or a riser it has the tread's normal, and in a wedge it has up
    double level = 0;       // the height that a step from here is measured from
    Vec2 drop{0, 0};        // what brings the mover onto it
    bool isTouched = true;  // so the drop is no more than rounding
    bool isEdge = false;    // the mover's own contact is not with the face that it counts as standing on
};

/// How far a mover with this half width looks past a riser for its tread, and goes before it comes down on it.
constexpr float strideOver(float halfWidth, float stepHeight) { return maxOf(halfWidth, stepHeight); }

template <class T = void>
class GroundFinder {
public:
    /// Only a walker, which snaps or steps, stands on edges and risers.
    GroundFinder(CharacterMover<T>& mover, bool isWalker, float stepHeight)
        : mover_(mover), footing_(mover.footing()), isWalker_(isWalker), stepHeight_(stepHeight) {}

    /// The ground within `snap` of the mover at a place. An edge counts only up to the height `highestEdge()`. On
    /// plain ground, `underfoot` gets all that the mover rests on.
    FLATLAND_NOINLINE Maybe<Ground> below(Vec2 place, float snap, FunctionRef<double()> highestEdge,
                                          ContactList* underfoot = nullptr) const {
        Fall fall;
        if (!fallOn(fall, place, -footing_.up(), snap)) return std::nullopt;
        if (footing_.groundAmong(fall.contacts)) {
            if (underfoot != nullptr) *underfoot = fall.contacts;
            fall.isSlight = fall.distance <= mover_.gap();
            return fall.isSlight || fall.distance <= snap ? plainGround(fall) : Maybe<Ground>();
        }
        if (!fall.isSlight && fall.distance > snap) return std::nullopt;
        return besideSteepFace(place, fall, snap, highestEdge());
    }

private:
    /// The way down so far, and what stopped it last.
    struct Fall {
        Vec2 drop{0, 0};
        float distance = 0;
        bool isSlight = true;  // it touched all that it met before it set off
        bool isWedged = false;
        ContactList contacts;
    };

    static constexpr int maxFaces = 4;

    /// Goes on along a unit vector, to a distance of `reach` in all. False if it meets nothing.
    bool fallOn(Fall& fall, Vec2 place, Vec2 way, float reach) const {
        // In a sharp wedge, a face that the mover touches can be many gaps away along the fall.
        const float length = maxOf(reach - fall.distance, narrow(sliverAspect) * mover_.gap());
        const Impact impact = mover_.cast(place + fall.drop, way * length);
        if (impact.contacts.empty()) return false;
        const float distance = length * impact.t;
        const Vec2 normal = impact.contacts.all().front().normal;
        if (-flatland::dot(way, normal) * distance > 2 * mover_.gap()) {
            fall.isSlight = false;
            fall.contacts = {};
        }
        fall.drop += way * distance;
        fall.distance += distance;
        fall.contacts.append(impact.contacts);
        return true;
    }

    /// Where a fall that has met a steep face ends. `isSlight` is about the slide alone.
    Fall slideDown(Vec2 place, Fall fall, float reach) const {
        fall.isSlight = true;
        for (int face = 0; face < maxFaces && !footing_.groundAmong(fall.contacts); ++face) {
            const Vec2 way = deflected(-footing_.up(), fall.contacts.all(), 0, alongSurface);
            fall.isWedged = way == Vec2{0, 0};
            if (fall.isWedged || !fallOn(fall, place, way.normalized(), reach)) break;
        }
        return fall;
    }

    FLATLAND_NOINLINE Maybe<Ground> besideSteepFace(Vec2 place, const Fall& first, float snap,
                                                    double highestEdge) const {
        const Fall foot = slideDown(place, first, maxOf(snap, first.distance + 2 * stepHeight_));
        const std::optional<SlideContact> floor = footing_.groundAmong(foot.contacts);
        Fall here = first;
        if (foot.isSlight) here.contacts = foot.contacts;

        if (floor && foot.isSlight) return plainGround(here);
        if (const Maybe<Ground> edge = onEdge(here, highestEdge)) return edge;
        if (foot.isWedged && foot.isSlight && first.isSlight) {
            const SlideContact& face = here.contacts.all().front();
            return Ground{{face.id, face.point, footing_.up()}, mover_.feetAt(place)};
        }
        if (floor)
            if (const Maybe<Ground> riser = onRiser(first, footing_.heightOf(floor->point))) return riser;
        if (foot.isSlight || foot.distance > snap) return std::nullopt;
        return floor ? plainGround(foot) : onEdge(foot, highestEdge);
    }

    /// The fall must have met ground.
    Ground plainGround(const Fall& fall) const {
        const SlideContact contact = *footing_.groundAmong(fall.contacts);
        Ground ground{contact, footing_.heightOf(contact.point), fall.drop, fall.isSlight};
        if (const Maybe<Vec2> tread = isWalker_ ? treadBehindEdge(mover_, contact) : Maybe<Vec2>()) {
            ground.contact.normal = *tread;
            ground.isEdge = true;
        }
        return ground;
    }

    /// On the lowest edge among the contacts.
    Maybe<Ground> onEdge(const Fall& fall, double highestEdge) const {
        Maybe<Ground> lowest;
        for (const SlideContact& contact : fall.contacts.all()) {
            const double level = footing_.heightOf(contact.point);
            if (!isWalker_ || level > highestEdge + widen(mover_.gap()) || (lowest && level >= lowest->level)) continue;
            if (const Maybe<SlideContact> tread = TreadProbe<T>(mover_, contact.point).atPoint())
                lowest = Ground{{tread->id, contact.point, tread->normal}, level, fall.drop, fall.isSlight, true};
        }
        return lowest;
    }

    /// `level` is the height of the riser's foot.
    Maybe<Ground> onRiser(const Fall& fall, double level) const {
        if (stepHeight_ == 0) return std::nullopt;
        const SlideContact& riser = fall.contacts.all().front();
        const Vec2 side = footing_.sideOf(-riser.normal);
        const Maybe<SlideContact> tread =
            TreadProbe<T>(mover_, riser.point)
                .above(level, level + widen(stepHeight_), side * strideOver(mover_.halfWidthAlong(side), stepHeight_));
        if (!tread) return std::nullopt;
        return Ground{{riser.id, riser.point, tread->normal}, level, fall.drop, fall.isSlight, true};
    }

    CharacterMover<T>& mover_;
    const Footing& footing_;
    bool isWalker_;
    float stepHeight_;
};

}  // namespace flatland::detail
