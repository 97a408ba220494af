// Whether one solid lies wholly in another. No one part need hold it, so this looks for a place in it that is in the
// open, as a point that moves through the outer solid's free space would (free_space.hpp). A seam is not the open.
//  1. Walk the inner solid's boundary.
//  2. If all that is covered, only a hole could lie within it. A hole is bounded by the outer solid's parts, so walk
//     round each of those, back from wherever its track leaves the inner solid.
#pragma once

#include "closest_parts.hpp"
#include "free_space.hpp"

namespace flatland::detail {

template <class = void>
class Covering {
public:
    /// Both are borrowed.
    Covering(const Solid& outer, const Solid& inner)
        : outer_(outer), inner_(inner), point_(Vec2d{0, 0}),
          open_(outer, point_, boundsOfPoint, fitOfPoint(tolerance())),
          surface_(inner, point_, boundsOfPoint, Fit{0, 0}) {}

    bool isWhole() const {
        const auto isBare = [&](const Part& part) { return !part.isEnclosed && hasBoundaryInOpen(part); };
        const auto bordersHole = [&](const Part& part) { return !part.isEnclosed && hasOpenInInner(part); };
        return !anyPartNear(inner_, inner_.bounds(), 0, isBare) &&
               !anyPartNear(outer_, inner_.bounds(), 0, bordersHole);
    }

private:
    static constexpr AABB boundsOfPoint{{0, 0}, {0, 0}};

    double tolerance() const {
        const AABB& box = inner_.bounds();
        return widen(maxOf(tolerancesWith(outer_, {box}, box).max, toleranceOf(box)));
    }

    /// Step 1.
    bool hasBoundaryInOpen(const Part& part) const {
        const ConvexProxy convex = convexOf(part.shape);
        bool found = open_.firstFreeOn({convex.corner(0), convex.corner(0)}).has_value();
        surface_.forEachTrackRound(convex, [&](const Track& track) { found = found || open_.firstFreeOn(track); });
        return found;
    }

    /// Step 2.
    bool hasOpenInInner(const Part& part) const {
        bool found = false;
        open_.forEachTrackRound(convexOf(part.shape), [&](const Track& track) {
            const auto walkBackFrom = [&](Vec2d place) {
                if (found) return;
                const Maybe<Vec2d> open = open_.firstFreeOn({place, track.from, track.center, -track.turn});
                found = open && inner_.holds(*open);
            };
            if (!found && inner_.holds(track.to)) walkBackFrom(track.to);
            const AABB box = track.turn != 0 ? grownBox(boxAround(track.center), roundedUp(track.radius()))
                                             : merged(boxAround(track.from), boxAround(track.to));
            forEachPartNear(inner_, box, 0, [&](const Part& own) {
                surface_.forEachExitFrom(convexOf(own.shape), track, walkBackFrom);
            });
        });
        return found;
    }

    const Solid &outer_, &inner_;
    ConvexProxy point_;    // at the origin, so that its moves are places
    FreeSpace<> open_;     // round the outer solid, keeping clear of its seams
    FreeSpace<> surface_;  // round the inner one, with no clearance, so its tracks are that solid's own boundary
};

/// One of the two is a level.
template <OneOf<ShapeRef, Level> Outer, OneOf<ShapeRef, Level> Inner>
bool levelCovers(const Outer& outer, const Inner& inner) {
    if constexpr (std::same_as<Outer, Level>) {
        if (!touchesIndexed(inner, outer)) return false;
    } else if (!touchesIndexed(outer, inner)) {
        return false;
    }
    return withOperandAsSolid(outer, [&](const Solid& around) {
        return withOperandAsSolid(inner, [&](const Solid& within) { return Covering<>(around, within).isWhole(); });
    });
}
FLATLAND_COMPILED(bool levelCovers(const Level&, const ShapeRef&));
FLATLAND_COMPILED(bool levelCovers(const ShapeRef&, const Level&));
FLATLAND_COMPILED(bool levelCovers(const Level&, const Level&));

}  // namespace flatland::detail
