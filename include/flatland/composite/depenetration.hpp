// The shortest move that frees a convex mover from a solid: its minimum translation vector.
//
// No move is shorter than the deepest part's own, so that is tried first. Otherwise the move is the nearest point of
// free space, which lies on a track round some part's obstacle (free_space.hpp).
//  1. For each part in reach, walk each track from its nearest point, both ways, to the first free place.
//  2. Widen the reach, up to the mover's own size, until one is found. So far the answer is exact.
//  3. For a mover that is buried deeper, walk out along each axis, and slide along the surface while that shortens the
//     move. Then repeat step 1 within half that distance, which proves that no move is under half as long.
#pragma once

#include "../base/maybe.hpp"
#include "free_space.hpp"

namespace flatland::detail {

/// The part that a mover is deepest in, or nearest to.
template <class = void>
struct Penetration {
    double depth = -doubleInfinity;
    Vec2d normal{0, 0};                        // out of the part
    double depthTheOtherWay = doubleInfinity;  // out through the part's far side
    PartId id;
    bool inOutline = false;  // an outline has the mover's middle, so it may be far deeper than any edge shows
    float tolerance = 0;     // the finest among the members there

    /// It looks only as far as the mover's bounds, `box`, and may pass over parts that it is no deeper in than `least`.
    FLATLAND_NOINLINE Penetration(const Solid& solid, const ConvexProxy& mover, const AABB& box,
                                  float least = -infinity) {
        const auto meets = [&](const AABB& member) {
            const float own = toleranceOf(merged(box, member));
            tolerance = tolerance > 0 ? minOf(tolerance, own) : own;
        };
        forEachPartNear(solid, box, 0, [&](const Part& part) {
            if (overlapOf(box, part.bounds()) <= least || !isWithinTolerance(part, box)) return;
            meets(part.memberBounds());
            const ConvexProxy convex = convexOf(part.shape);
            if (least > -infinity && !isGapUnder(-widen(least), mover, convex)) return;
            const Separation apart = separationOf(mover, convex);
            if (!(-apart.gap > depth || (-apart.gap == depth && part.id() < id))) return;
            depth = -apart.gap;
            normal = -apart.normal;
            depthTheOtherWay = overlapAlong(convex, mover, apart.normal);
            id = part.id();
        });
        forEachOutlineNear(solid, boxAround(mover.middle()), [&](MemberId /*id*/, const Solid& outline) {
            if (!outline.holds(mover.middle())) return;
            inOutline = true;
            meets(outline.bounds());
        });
    }
};

/// What a character adds to "shortest".
struct PushRules {
    double limit = doubleInfinity;
    Vec2d preferred{0, 0};  // breaks a tie
    FunctionRef<bool(Vec2d)> allows;
};

template <class = void>
class Depenetration {
public:
    Depenetration(const Solid& solid, const ConvexProxy& mover, const AABB& box, Fit fit, const PushRules& rules)
        : solid_(solid), space_(solid, mover, box, fit), rules_(rules), clearance_(fit.clearance),
          tie_(maxOf(fit.slack, 0.0)),
          size_((widen(box.max) - widen(box.min)).length() + 4 * maxOf(fit.clearance, fit.slack)) {}

    /// Nothing if the rules allow no move.
    FLATLAND_NOINLINE Maybe<Vec2d> find(const Penetration<>& deepest) {
        const double depth = deepest.depth;
        const Vec2d own = deepest.normal * (depth + clearance_);
        searchRadius_ = rules_.limit;
        if (depth + clearance_ > 0 && dot(own, rules_.preferred) >= 0) walk({own, own});
        if (best_) return best_;

        const double nearby = minOf(maxOf(size_, 2 * depth), rules_.limit);
        searchBetween(deepest.inOutline ? nearby : 2 * maxOf(depth, tie_), nearby);
        if (best_ || !(nearby < rules_.limit)) return best_;

        walkAlongAxes(growth * nearby);
        slideAlongSurface();
        if (!best_ && !(rules_.limit < doubleInfinity)) return best_;
        const Maybe<Vec2d> alongAxis = best_;
        searchBetween(growth * nearby, best_ ? best_->length() / 2 : rules_.limit);
        if (best_ != alongAxis) slideAlongSurface();
        return best_;
    }

private:
    static constexpr double growth = 4;  // of the search radius, each round

    /// Widens the search radius from `least` to `most`, until there is a move within it.
    void searchBetween(double least, double most) {
        double reach = minOf(least, most);
        while (true) {
            searchRadius_ = reach;
            searchParts(grownBox(space_.boxAfter({0, 0}), roundedUp(reach)));
            if ((best_ && best_->length() <= reach) || !(0 < reach && reach < most)) return;
            reach = minOf(growth * reach, most);
        }
    }

    /// A little further each round, so that it does not go to the bottom of a level before it tries the top.
    FLATLAND_COLD void walkAlongAxes(double least) {
        const AABB all = merged(solid_.bounds(), space_.boxAfter({0, 0}));
        const double across = 2 * (widen(all.max) - widen(all.min)).length(), most = minOf(across, rules_.limit);
        double reach = least;
        while (!best_) {
            const bool isLast = !(0 < reach && reach < most);
            searchRadius_ = isLast ? rules_.limit : reach;
            for (const Vec2d way : {Vec2d{0, 1}, Vec2d{0, -1}, Vec2d{1, 0}, Vec2d{-1, 0}}) walk({{0, 0}, way * across});
            if (isLast) return;
            reach *= growth;
        }
    }

    FLATLAND_COLD void slideAlongSurface() {
        Maybe<AABB> searched;
        for (double before = doubleInfinity; best_ && best_->length() < before - tie_;) {
            searchRadius_ = before = best_->length();
            const AABB box = space_.boxAfter(*best_);
            searchParts(box, searched);
            searched = box;
        }
    }

    /// It passes over the parts in a box that has been `searched`, with a radius no less than the present one.
    void searchParts(const AABB& box, const Maybe<AABB>& searched = {}) {
        forEachPartNear(solid_, box, 0, [&](const Part& part) {
            if (searched && isWithinTolerance(part, *searched)) return;
            if (part.isEnclosed || !isWithinTolerance(part, box) ||
                (searchRadius_ > size_ / growth && isEnclosed(part)))
                return;
            space_.forEachTrackRound(convexOf(part.shape), [&](const Track& track) { walkFromNearest(track); });
        });
    }

    /// Whether other parts cover all its faces, so that the mover can rest on none. It spares most of a deep search.
    FLATLAND_COLD bool isEnclosed(const Part& part) const {
        if (part.isEdge() && liesInAnotherOutline(part)) return true;
        const ConvexProxy convex = convexOf(part.shape);
        const double tolerance = widen(toleranceOf(part.memberBounds()));
        bool isCovered = !convex.lapFromLeft().done() && convex.radius() == 0;
        for (ConvexProxy::Lap lap = convex.lapFromLeft(); isCovered && !lap.done(); lap.advance()) {
            const Vec2d face = lap.edge().to - lap.edge().from;
            isCovered = !wayToOpen(solid_, lap.edge().from + outwardNormal(face) * tolerance, face, tolerance, &part);
        }
        return isCovered;
    }

    /// Where outlines overlap, most of their edges do, and that is far quicker to see than a cover by several.
    bool liesInAnotherOutline(const Part& part) const {
        const Capsule& edge = part.edge();
        const auto meetsEdge = [&](const Part& other) {
            return stopIf(segmentsMeet(edge.a, edge.b, other.edge().a, other.edge().b));
        };
        const auto holdsEdge = [&](MemberId id, const Solid& other) {
            const bool holdsEnd = id != part.member && other.hasOutlines() && other.holds(widen(edge.a));
            return stopIf(holdsEnd && other.forEachPart({part.bounds()}, meetsEdge) >= 0);
        };
        return solid_.forEachMember({boundsOf(edge.a)}, holdsEdge) < 0;
    }

    void walkFromNearest(const Track& track) {
        const auto& [from, to, center, turn] = track;
        Vec2d nearest{0, 0};
        if (turn == 0) {
            nearest = offsetToSegment({0, 0}, from, to);
        } else if (cross(center, from) > 0 && cross(to, center) > 0) {
            nearest = center - center.normalized() * track.radius();
        } else {
            // The arc is nearest at one end, and may bulge away in between.
            walk(track);
            return walk({to, from, center, -turn});
        }
        if (nearest != to) walk({nearest, to, center, turn});
        if (nearest != from) walk({nearest, from, center, -turn});
    }

    void walk(const Track& track) {
        const Maybe<Vec2d> move = space_.firstFreeOn(track, searchRadius_);
        if (!move || (best_ && !isBetter(*move, *best_)) || !rules_.allows(*move)) return;
        best_ = move;
        searchRadius_ = minOf(searchRadius_, move->length() + 2 * tie_);
    }

    bool isBetter(Vec2d a, Vec2d b) const {
        const auto cost = [this](Vec2d move) {
            return move.length() - tie_ * dot(move.normalized(), rules_.preferred);
        };
        return cost(a) != cost(b) ? cost(a) < cost(b) : comesBefore(narrow(b), narrow(a));
    }

    const Solid& solid_;
    FreeSpace<> space_;
    const PushRules& rules_;
    double clearance_, tie_, size_;
    double searchRadius_ = 0;  // no longer move is of interest
    Maybe<Vec2d> best_;
};

/// The shortest move that frees the mover; zero if it is free, or only touches. `box` is its bounds.
template <class = void>
FLATLAND_NOINLINE Vec2d shortestWayOut(const Solid& solid, const ConvexProxy& mover, const AABB& box) {
    const Penetration deepest(solid, mover, box);
    const double tolerance = widen(deepest.tolerance);
    const ProxyEdge chord = mover.chord();
    const bool isThin = overlapAlong(mover, mover, outwardNormal(chord.to - chord.from)) <= tolerance;
    // A small mover must not sink into a large shape by that shape's tolerance: the next tile would be a step.
    const Fit fit = isThin ? Fit{tolerance * widen(thinClearanceShare), tolerance * widen(touchingShare)}
                           : Fit{0, widen(toleranceOf(box) * touchingShare)};
    if (!deepest.inOutline && !(deepest.depth + fit.clearance > fit.slack)) return {0, 0};

    const auto any = [](Vec2d /*move*/) { return true; };
    const PushRules rules{.allows = any};
    const Vec2d move = Depenetration(solid, mover, box, fit, rules).find(deepest).value_or(Vec2d{0, 0});
    // A thin mover that needs only its clearance is on the surface, and not in a seam.
    const bool touches = deepest.depth <= fit.slack && (!deepest.inOutline || deepest.depth >= -fit.slack);
    return touches && move.length() <= sliverAspect * fit.clearance ? Vec2d{0, 0} : move;
}

template <AnyProxy Proxy = ShapeProxy>
Vec2 pushOutOf(const Solid& solid, ShapeRef shape) {
    const Proxy mover(shape);
    return isEmpty(mover) ? Vec2{0, 0}
                          : withoutNegativeZero(narrow(shortestWayOut(solid, convexOf(mover), mover.bounds())));
}
FLATLAND_COMPILED(Vec2 pushOutOf(const Solid&, ShapeRef));

}  // namespace flatland::detail
