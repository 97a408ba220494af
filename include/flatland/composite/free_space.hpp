// Where a convex mover fits among the parts of a solid.
//
// The moves that would put the mover in one part fill their Minkowski difference: a convex polygon, rounded by both
// radii. Call that the part's obstacle. Free space is what all the obstacles leave, so its border is made of their
// lines and arcs. To find the first free place along such a track, jump to where it leaves whatever covers it, and look
// again.
#pragma once

#include "../base/maybe.hpp"
#include "../convex/exact/entry.hpp"
#include "../convex/exact/gap_under.hpp"
#include "solid.hpp"

#include <optional>

namespace flatland::detail {

/// A line, or an arc of at most half a turn, among the mover's possible moves. Progress along it is the distance from
/// its start, as the crow flies.
struct Track {
    Vec2d from, to;
    Vec2d center{0, 0};
    double turn = 0;  // +1 for an arc that turns left, -1 for one that turns right, 0 for a line

    double length() const { return (to - from).length(); }
    double radius() const { return (from - center).length(); }
};

/// A move is free if it leaves a gap of `clearance`, or of up to `slack` less.
struct Fit {
    double clearance, slack;
};

/// For a point, to which a seam between flush parts is not free.
inline Fit fitOfPoint(double tolerance) {
    return {tolerance * widen(thinClearanceShare), tolerance * widen(thinClearanceShare - touchingShare)};
}

template <class = void>
class FreeSpace {
public:
    /// `box` is the mover's bounds. The solid, the mover and the part to leave out, if any, are borrowed.
    FreeSpace(const Solid& solid, const ConvexProxy& mover, const AABB& box, Fit fit, const Part* leftOut = nullptr)
        : solid_(solid), mover_(mover), box_(grownBox(box, roundedUp(maxOf(fit.clearance, 0.0)))), fit_(fit),
          leftOut_(leftOut) {}

    /// The first free move on the track, unless it goes further than `limit` from where the mover is.
    FLATLAND_NOINLINE Maybe<Vec2d> firstFreeOn(const Track& track, double limit = doubleInfinity) const {
        const double length = track.length();
        for (Stop here{0, track.from}; here.progress <= length && here.move.length() <= limit;) {
            const Maybe<Stop> next = pastAllThatCovers(track, here, length, limit);
            if (!next) return here.move;
            if (!(next->progress > here.progress)) break;
            here = *next;
        }
        return std::nullopt;
    }

    /// Visits the lines and arcs round a part's obstacle, turning left.
    void forEachTrackRound(const ConvexProxy& part, FunctionRef<void(const Track&)> visit) const {
        const double reach = radiusSumWith(part);
        const auto visitArc = [&](Vec2d center, Vec2d from, Vec2d to) {
            if (reach > 0 && (cross(from, to) > 0 || dot(from, to) < 0))
                visit({center + from * reach, center + to * reach, center, 1});
        };
        Vec2d firstCorner{0, 0}, firstNormal{0, 0}, lastNormal{0, 0};
        forEachDifferenceEdge(mover_, part, [&](const DifferenceEdge& edge) {
            const Vec2d normal = edge.normal();
            if (firstNormal == Vec2d{0, 0}) {
                firstCorner = edge.from();
                firstNormal = normal;
            } else {
                visitArc(edge.from(), lastNormal, normal);
            }
            lastNormal = normal;
            if (normal != Vec2d{0, 0}) visit({edge.from() + normal * reach, edge.to() + normal * reach});
        });
        if (firstNormal != Vec2d{0, 0}) return visitArc(firstCorner, lastNormal, firstNormal);
        visitArc(firstCorner, {1, 0}, {-1, 0});
        visitArc(firstCorner, {-1, 0}, {1, 0});
    }

    /// Visits each place where the track leaves a part's obstacle, and maybe others.
    void forEachExitFrom(const ConvexProxy& part, const Track& track, FunctionRef<void(Vec2d)> visit) const {
        const double length = minOf(track.length(), DBL_MAX);  // so that "never" is beyond it
        for (Stop here = exitFrom(part, track, {0, track.from}); here.progress <= length;
             here = exitFrom(part, track, here))
            visit(here.move);
    }

    /// The mover's bounds after a move, with the clearance.
    FLATLAND_NOINLINE AABB boxAfter(Vec2d move) const {
        return {boxAround(widen(box_.min) + move).min, boxAround(widen(box_.max) + move).max};
    }

private:
    struct Stop {
        double progress = doubleInfinity;
        Vec2d move{0, 0};
    };

    double radiusSumWith(const ConvexProxy& part) const { return mover_.radius() + part.radius() + fit_.clearance; }

    /// Nothing if the move is free. It takes the longest jump, so the order of the parts does not matter.
    Maybe<Stop> pastAllThatCovers(const Track& track, const Stop& here, double length, double limit) const {
        Maybe<Stop> furthest;
        const auto jumpTo = [&](const Stop& exit) {
            if (!furthest || exit.progress > furthest->progress) furthest = exit;
            return stopIf(!(exit.progress <= length && exit.move.length() <= limit));
        };
        const ConvexProxy moved = mover_.shifted(here.move);
        const auto covers = [&](const ConvexProxy& part) {
            return isGapUnder(fit_.clearance - fit_.slack, moved, part);
        };
        if (lastBlocker_ && covers(*lastBlocker_) && jumpTo(exitFrom(*lastBlocker_, track, here)) == stopSearch)
            return furthest;

        const AABB box = boxAfter(here.move);
        solid_.forEachPart({box}, [&](const Part& part) {
            if (widen(overlapOf(box, part.bounds())) < fit_.slack / 2) return searchOn;
            if (leftOut_ != nullptr && part.id() == leftOut_->id()) return searchOn;
            const ConvexProxy convex = convexOf(part.shape);
            if (!covers(convex) || jumpTo(exitFrom(convex, track, here)) != stopSearch) return searchOn;
            lastBlocker_ = convex;
            return stopSearch;
        });
        if (furthest || !solid_.hasOutlines()) return furthest;

        solid_.forEachMember({boxAround(moved.middle())}, [&](MemberId /*id*/, const Solid& member) {
            const bool isInOutline = member.hasOutlines() && member.holds(moved.middle());
            if (!isInOutline) return searchOn;
            return jumpTo(exitFromOutline(member, track, here));
        });
        return furthest;
    }

    /// A mover that is in an outline cannot be out until it has passed an edge.
    FLATLAND_COLD Stop exitFromOutline(const Solid& outline, const Track& track, const Stop& here) const {
        const bool isArc = track.turn != 0;
        const Search search = isArc ? Search{grownBox(boxAfter(track.center), roundedUp(track.radius()))}
                                    : Search{boxAfter(here.move), narrow(track.to - here.move)};
        const double rest = track.length() - here.progress;
        Stop nearest;
        outline.forEachPart(search, [&](const Part& part) {
            const Stop exit = exitFrom(part.edge(), track, here);
            if (exit.progress < nearest.progress) nearest = exit;
            if (isArc) return searchOn;
            return roundedUp((nearest.progress - here.progress) / rest);
        });
        return nearest;
    }

    /// Where the track next leaves the part's obstacle, or some place on the way there.
    Stop exitFrom(const ConvexProxy& part, const Track& track, const Stop& here) const {
        const double reach = maxOf(radiusSumWith(part), 0.0);
        if (track.turn != 0) return exitOfArc(part, reach, track, here);
        const Heading back(track.from - track.to);
        if (back.length == 0) return {};
        const double progress = -entryOf(mover_.shifted(track.from), part, back, reach).distance;
        return progress > here.progress ? Stop{progress, track.from - back.way * progress} : Stop{};
    }

    /// The first place where the arc crosses out of one of the obstacle's half-planes, or of a circle at its corners.
    FLATLAND_COLD Stop exitOfArc(const ConvexProxy& part, double reach, const Track& track, const Stop& here) const {
        const double radius = track.radius();
        Stop nearest;
        // Either boundary is crossed where the arc is some height above its own centre, along some normal.
        const auto crossesAt = [&](Vec2d normal, double height) {
            if (!(std::abs(height) <= radius)) return;
            const Vec2d arm =
                normal * height - normal.perp() * (track.turn * ieeeSqrt(radius * radius - height * height));
            const Stop exit{(track.center + arm - track.from).length(), track.center + arm};
            const bool isAhead =
                track.turn * cross(track.from - track.center, arm) >= 0 && exit.progress > here.progress;
            if (isAhead && exit.progress < nearest.progress) nearest = exit;
        };
        forEachDifferenceEdge(mover_, part, [&](const DifferenceEdge& edge) {
            const Vec2d normal = edge.normal(), fromCorner = track.center - edge.from();
            if (normal != Vec2d{0, 0}) crossesAt(normal, reach - dot(normal, fromCorner));
            if (const double apart = fromCorner.length(); apart > 0 && reach > 0)
                crossesAt(fromCorner / apart, (reach * reach - apart * apart - radius * radius) / (2 * apart));
        });
        return nearest;
    }

    const Solid& solid_;
    const ConvexProxy& mover_;
    AABB box_;
    Fit fit_;
    const Part* leftOut_;
    mutable Maybe<ConvexProxy> lastBlocker_;  // it covered the rest of one track, and is likely to cover the next
};

/// How far a point gets along `line` from `start` before it is in the open, which a seam between flush parts is not;
/// nothing if it never is.
template <class = void>
FLATLAND_NOINLINE Maybe<Vec2d> wayToOpen(const Solid& solid, Vec2d start, Vec2d line, double tolerance,
                                         const Part* leftOut = nullptr) {
    return FreeSpace(solid, ConvexProxy(start), boxAround(start), fitOfPoint(tolerance), leftOut)
        .firstFreeOn({{0, 0}, line});
}

/// Whether a point that moves by `line` from `start` comes, from outside, to a part that `counts`.
template <class = void>
bool runsIntoPart(const Solid& solid, Vec2d start, Vec2d line, FunctionRef<bool(const Part&)> counts) {
    const Heading heading(line);
    const auto test = [&](const Part& part) {
        if (!counts(part)) return searchOn;
        const ConvexProxy convex = convexOf(part.shape);
        const double distance = entryOf(ConvexProxy(start), convex, heading, convex.radius()).distance;
        return stopIf(0 <= distance && distance <= heading.length);
    };
    return heading.length > 0 && solid.forEachPart({boxAround(start), narrow(line)}, test) < 0;
}

}  // namespace flatland::detail
