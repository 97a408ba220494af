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
#include "walk_rules.hpp"

namespace flatland::detail {

struct Ground {
    SlideContact contact;     // on an edge or a riser it has the tread's normal, and in a wedge it has up
    double height = 0;        // that a step from here is measured from
    Vec2 drop{0, 0};          // what brings the mover onto it
    bool isTouched = true;    // so the drop is no more than rounding
    bool isOffTread = false;  // it is on an edge or a riser, and only counts as standing on the tread
};

/// How far a mover with this half width looks past a riser for its tread, and goes before it comes down on it.
constexpr float reachOverRiser(float halfWidth, float stepHeight) { return maxOf(halfWidth, stepHeight); }

template <class T = void>
class GroundFinder {
public:
    GroundFinder(CharacterMover<T>& mover, const WalkRules& rules)
        : mover_(mover), footing_(mover.footing()), standsOnEdges_(rules.standsOnEdges()),
          stepHeight_(rules.stepHeight) {}

    /// The ground within `snap` of the mover at a place. An edge counts only up to the height `highestEdge()`. On
    /// plain ground, `underfoot` gets all that the mover rests on.
    FLATLAND_NOINLINE Maybe<Ground> below(Vec2 place, float snap, FunctionRef<double()> highestEdge,
                                          ContactList* underfoot = nullptr) const {
        Fall fall;
        if (!fallOn(fall, place, -footing_.up(), snap)) return std::nullopt;
        if (footing_.groundAmong(fall.contacts)) {
            if (underfoot != nullptr) *underfoot = fall.contacts;
            fall.wasTouching = fall.distance <= mover_.touchDistance();
            return fall.wasTouching || fall.distance <= snap ? plainGround(fall) : Maybe<Ground>();
        }
        if (!fall.wasTouching && fall.distance > snap) return std::nullopt;
        return besideSteepFace(place, fall, snap, highestEdge());
    }

private:
    /// The way down so far, and what stopped it last.
    struct Fall {
        Vec2 drop{0, 0};
        float distance = 0;
        bool wasTouching = true;  // it touched all that it met before it set off
        bool isWedged = false;
        ContactList contacts;
    };

    /// A cliff with more turns than this within the snap distance is one to fall down.
    static constexpr int maxFaces = 4;

    /// Goes on along a unit vector, to a distance of `reach` in all. False if it meets nothing.
    bool fallOn(Fall& fall, Vec2 place, Vec2 way, float reach) const {
        // In a sharp wedge, a face that the mover touches can be many touch distances away along the fall.
        const float length = maxOf(reach - fall.distance, narrow(sliverAspect) * mover_.touchDistance());
        const Impact impact = mover_.cast(place + fall.drop, way * length);
        if (impact.contacts.empty()) return false;
        const float distance = length * impact.t;
        const Vec2 normal = impact.contacts.all().front().normal;
        if (-flatland::dot(way, normal) * distance > 2 * mover_.touchDistance()) {
            fall.wasTouching = false;
            fall.contacts = {};
        }
        fall.drop += way * distance;
        fall.distance += distance;
        fall.contacts.append(impact.contacts);
        return true;
    }

    /// Where a fall that has met a steep face ends. `wasTouching` is about the slide alone.
    Fall slideDown(Vec2 place, Fall fall, float reach) const {
        fall.wasTouching = true;
        for (int face = 0; face < maxFaces && !footing_.groundAmong(fall.contacts); ++face) {
            const Vec2 way = deflected(-footing_.up(), fall.contacts.all(), 0, alongSurface);
            fall.isWedged = way == Vec2{0, 0};
            if (fall.isWedged || !fallOn(fall, place, way.normalized(), reach)) break;
        }
        return fall;
    }

    FLATLAND_NOINLINE Maybe<Ground> besideSteepFace(Vec2 place, const Fall& first, float snap,
                                                    double highestEdge) const {
        // The way down a riser is longer than its height, by less than twice unless maxSlope is under 30 degrees.
        const Fall foot = slideDown(place, first, maxOf(snap, first.distance + 2 * stepHeight_));
        const std::optional<SlideContact> floor = footing_.groundAmong(foot.contacts);
        Fall here = first;
        if (foot.wasTouching) here.contacts = foot.contacts;

        if (floor && foot.wasTouching) return plainGround(here);                // 1
        if (const Maybe<Ground> edge = onEdge(here, highestEdge)) return edge;  // 2
        if (foot.isWedged && foot.wasTouching && first.wasTouching) {           // 3
            const SlideContact& face = here.contacts.all().front();
            return Ground{{face.id, face.point, footing_.up()}, mover_.feetAt(place)};
        }
        if (floor)
            if (const Maybe<Ground> riser = onRiser(first, footing_.heightOf(floor->point))) return riser;  // 4
        if (foot.wasTouching || foot.distance > snap) return std::nullopt;
        return floor ? plainGround(foot) : onEdge(foot, highestEdge);  // 5
    }

    /// The fall must have met ground.
    Ground plainGround(const Fall& fall) const {
        const SlideContact contact = *footing_.groundAmong(fall.contacts);
        Ground ground{contact, footing_.heightOf(contact.point), fall.drop, fall.wasTouching};
        if (const Maybe<Vec2> tread = standsOnEdges_ ? treadBehindEdge(mover_, contact) : Maybe<Vec2>()) {
            ground.contact.normal = *tread;
            ground.isOffTread = true;
        }
        return ground;
    }

    /// On the lowest edge among the contacts.
    Maybe<Ground> onEdge(const Fall& fall, double highestEdge) const {
        Maybe<Ground> lowest;
        for (const SlideContact& contact : fall.contacts.all()) {
            const double height = footing_.heightOf(contact.point);
            if (!standsOnEdges_ || height > highestEdge + widen(mover_.touchDistance()) ||
                (lowest && height >= lowest->height))
                continue;
            if (const Maybe<SlideContact> tread = TreadProbe<T>(mover_, contact.point).atPoint())
                lowest = Ground{{tread->id, contact.point, tread->normal}, height, fall.drop, fall.wasTouching, true};
        }
        return lowest;
    }

    /// `height` is the height of the riser's foot.
    Maybe<Ground> onRiser(const Fall& fall, double height) const {
        if (stepHeight_ == 0) return std::nullopt;
        const SlideContact& riser = fall.contacts.all().front();
        const Vec2 side = footing_.sideOf(-riser.normal);
        const Maybe<SlideContact> tread = TreadProbe<T>(mover_, riser.point)
                                              .above(height, height + widen(stepHeight_),
                                                     side * reachOverRiser(mover_.halfWidthAlong(side), stepHeight_));
        if (!tread) return std::nullopt;
        return Ground{{riser.id, riser.point, tread->normal}, height, fall.drop, fall.wasTouching, true};
    }

    CharacterMover<T>& mover_;
    const Footing& footing_;
    bool standsOnEdges_;
    float stepHeight_;
};

}  // namespace flatland::detail
