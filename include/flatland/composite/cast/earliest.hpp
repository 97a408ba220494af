// A shape cast at a solid: every contact at the first time of impact.
//  1. Cast at each part along the path, shortening the search to the earliest hit so far.
//  2. See whether the mover starts in an outline, which no edge need show, or is thin and starts on one.
//  3. If the mover is thin, and has grazed parts on both sides, look for a pinch (thin_mover.hpp).
//  4. Gather the hits that tie with the earliest, and give each the normal that the solid has there (exposed_hit.hpp).
//  5. If that shows the earliest hit to be a ghost, or late, expose every hit and start again.
// Most casts need only step 1. When a later step finds something, step 1 runs again with it.
#pragma once

#include "exposed_hit.hpp"
#include "first_hit.hpp"
#include "start_inside.hpp"
#include "thin_mover.hpp"
#include "thin_walls.hpp"

namespace flatland::detail {

/// Members that stop a mover only from above, and never one that starts inside them.
struct OneWayRule {
    FunctionRef<bool(Id)> isOneWay;
    FunctionRef<bool(Vec2)> isGround;
};

template <AnyProxy Proxy>
class EarliestContacts {
public:
    using Report = FunctionRef<void(const CastContact&)>;

    /// The contacts are with `targets`, which is `solid` or a member of it. All are borrowed.
    EarliestContacts(const Mover<Proxy>& mover, StartInside<Proxy>& start, const Solid& targets, const Solid& solid,
                     const OneWayRule* oneWay = nullptr)
        : mover_(mover), targets_(targets), solid_(solid), oneWay_(oneWay), start_(start),
          first_(mover.heading().length) {}

    /// Reports each contact, in no set order. One point may come twice, from two edges of an outline.
    void find(Report report) {
        findFirst();
        if (seen_.outlineAtStart) lookAtOutlines(report);
        allowsFor_.pinches = mayBePinched();
        if (allowsFor_.startInside || allowsFor_.sinking || allowsFor_.pinches) findFirst();
        if (!first_.found()) return;
        if (!first_.isTied() && !seen_.firstMayBeGhost) return reportHit(first_.id(), first_.cast().hit, report);

        const Ties ties = reportTies(report);
        if (ties.anyExposed || seen_.isStoppedInOutline) return;
        if (ties.anyMistimed) {
            allowsFor_.ghosts = true;
            findFirst();
            if (!first_.found() || reportTies(report).anyExposed) return;
        }
        // Every corner can seem buried: deep in the solid, or on an outline that is hardly bigger than the tolerance.
        reportHit(first_.id(), first_.cast().hit, report);
    }

private:
    /// Each of these takes searches of its own, so it is off until there is a sign of it.
    struct AllowsFor {
        bool startInside = false;  // the edges of an outline that the mover is in do not count
        bool sinking = false;      // a thin mover starts on an outline
        bool pinches = false;
        bool ghosts = false;  // a hit may be none, or late, once it is exposed
    };

    struct Seen {
        bool outlineAtStart = false, isStoppedInOutline = false, firstMayBeGhost = false;
        bool grazeOnLeft = false, grazeOnRight = false;
        double deepestGraze = 0;
    };

    struct Ties {
        bool anyExposed = false, anyMistimed = false;
    };

    bool isOneWay(MemberId member) const { return oneWay_ != nullptr && oneWay_->isOneWay(member.id); }

    void findFirst() {
        first_.forget();
        const auto noteUnexposed = [&](PartId id, const PartCast& cast) {
            if (first_.note(id, cast)) seen_.firstMayBeGhost = true;
        };
        if (seen_.isStoppedInOutline)
            noteUnexposed({{noId, noId}}, {startedInside({0, 0}, {0, 0}), mover_.tolerance()});
        const auto castAtPart = [&](const Part& part) {
            if (const PartCast cast = castAt(part); cast.stops() && first_.note(part.id(), cast))
                seen_.firstMayBeGhost = mayBeGhostAlone(mover_, part, cast);
            return first_.horizon();
        };
        StartProbe probe{targets_.hasOutlines() ? mover_.convex().middle() : Vec2d{0, 0}};
        targets_.forEachPart(mover_.searchUpTo(first_.horizon(), probe), castAtPart);
        seen_.outlineAtStart = seen_.outlineAtStart || probe.isInOutline;
        if (!allowsFor_.sinking) return;

        const float limit = first_.found() ? first_.cast().exactT : 1;
        forEachOutlineNear(targets_, mover_.paddedBoundsAt(0), [&](MemberId id, const Solid& outline) {
            const float tolerance = mover_.toleranceAtStart(outline);
            if (!mover_.isThin(tolerance) || isOneWay(id) || start_.placementIn(outline) != Placement::touching) return;
            const CastOutcome outcome = sinkingHit(mover_, outline, limit, tolerance);
            if (!outcome.stops()) return;
            const Vec2 point = outcome.hit.points[0];
            noteUnexposed(nearestPart(outline, ConvexProxy(widen(point)), boundsOf(point)).id, {outcome, tolerance});
        });
    }

    /// What the mover does at a part, with all that is allowed for.
    PartCast castAt(const Part& part) {
        PartCast cast = mover_.castAt(part);
        seen_.outlineAtStart = seen_.outlineAtStart || cast.mayStartInOutline;
        if (mover_.path().isOfPoint() && cast.kind == CastOutcome::Kind::hit &&
            clipsBuriedTip(solid_, part, mover_.convex(), mover_.heading(), widen(cast.hit.points[0]),
                           widen(cast.tolerance)))
            cast.kind = CastOutcome::Kind::miss;
        if (cast.graze) {
            seen_.grazeOnLeft = seen_.grazeOnLeft || cast.graze->side > 0;
            seen_.grazeOnRight = seen_.grazeOnRight || cast.graze->side < 0;
            seen_.deepestGraze = maxOf(seen_.deepestGraze, cast.graze->overlap);
            if (allowsFor_.pinches && isPinched(mover_, cast, solid_))
                cast = pinchedHit(mover_, convexOf(part.shape), cast);
        }
        if (cast.stops() && !blocks(part, cast)) cast.kind = CastOutcome::Kind::miss;
        return cast;
    }

    bool blocks(const Part& part, PartCast& cast) {
        if (allowsFor_.startInside && part.isEdge() && start_.isInOutlineOf(part)) return false;
        if (!isOneWay(part.member)) return !allowsFor_.ghosts || expose(part, cast) != Exposure::ghost;
        return !cast.hit.startedInside && expose(part, cast) == Exposure::exposed &&
               oneWay_->isGround(cast.hit.normal) && !(part.isEdge() && isFromWithin(part, cast));
    }

    /// A mover that has passed into a one-way outline comes to its underside from above.
    static FLATLAND_COLD bool isFromWithin(const Part& edge, const PartCast& cast) {
        const SolidSides sides(edge, widen(cast.hit.points[0]), widen(cast.tolerance));
        return sides.left != sides.right && dot(sides.outward({0, 0}), widen(cast.hit.normal)) < 0;
    }

    Exposure expose(const Part& part, PartCast& cast) {
        if (!cast.hit.startedInside) return exposeHit(solid_, mover_, part, cast, isOneWay(part.member));
        cast.hit.normal = start_.normalOutOf(part, cast.tolerance);
        return Exposure::exposed;
    }

    void lookAtOutlines(Report report) {
        forEachOutlineNear(targets_, mover_.paddedBoundsAt(0), [&](MemberId id, const Solid& outline) {
            const Placement placement = start_.placementIn(outline);
            if (placement == Placement::touching && mover_.isThin(mover_.toleranceAtStart(outline)))
                allowsFor_.sinking = mover_.heading().length > 0;
            if (placement != Placement::inside) return;
            allowsFor_.startInside = true;
            if (isOneWay(id)) return;
            seen_.isStoppedInOutline = true;
            report(start_.contactWith(outline));
        });
    }

    /// Whether there could be a part on the other side of one that was grazed. It may be one that is hit further on, or
    /// one of another member.
    bool mayBePinched() const {
        if (&targets_ != &solid_) return seen_.grazeOnLeft || seen_.grazeOnRight;
        const double harmless = first_.found() ? 0 : widen(mover_.tolerance() * touchingShare);
        return (seen_.grazeOnLeft && seen_.grazeOnRight) || seen_.deepestGraze > harmless;
    }

    Ties reportTies(Report report) {
        const float t = first_.cast().hit.t;
        Ties ties;
        targets_.forEachPart(
            {mover_.paddedBoundsAt(t), mover_.path().motion * (first_.horizon() - t)}, [&](const Part& part) {
                PartCast cast = castAt(part);
                if (!cast.stops() || !first_.tiesWith(cast) || first_.isRepeatedBy(part.id(), cast)) return searchOn;
                if (!moveToFirstHit(part, cast)) return searchOn;
                const Exposure exposure = expose(part, cast);
                if (exposure == Exposure::exposed) reportEnds(part, cast.hit, report);
                ties.anyExposed = ties.anyExposed || exposure == Exposure::exposed;
                ties.anyMistimed = ties.anyMistimed || exposure == Exposure::ghost || exposure == Exposure::late;
                return searchOn;
            });
        return ties;
    }

    /// A hit stops a hair off the surface, which at a shallow angle is a long way back along the path. A part that ties
    /// only without that margin counts if the mover touches it where it stops, and then the contact is moved there.
    bool moveToFirstHit(const Part& part, PartCast& cast) const {
        if (first_.stopsWith(cast.hit.t)) return true;
        const ConvexProxy convex = convexOf(part.shape);
        const Separation there = separationOf(mover_.at(first_.cast().hit.t), convex);
        cast.hit.count = 1;
        cast.hit.points[0] = nearestOnTarget(convex, there);
        return there.gap <= widen(cast.tolerance);
    }

    void reportHit(PartId id, const CastHit& hit, Report report) const {
        for (std::size_t i = 0; i < static_cast<std::size_t>(hit.count); ++i)
            report({first_.cast().hit.t, id.target(), hit.points[i], hit.normal, hit.startedInside});
    }

    /// A flat contact that runs on over a collinear point of an outline has no end there.
    void reportEnds(const Part& part, const CastHit& hit, Report report) const {
        if (!part.isEdge() || hit.count != 2) return reportHit(part.id(), hit, report);
        const ProxyEdge face = mover_.at(hit.t).faceToward(-widen(hit.normal));
        const float tolerance = first_.cast().tolerance;
        const auto runsOnAt = [&](Vec2 point, bool atEnd) {
            const Vec2 end = atEnd ? part.edge().b : part.edge().a, start = atEnd ? part.edge().a : part.edge().b;
            const Vec2d onward = (widen(end) - widen(start)).normalized();
            const double beyond = maxOf(dot(face.from - widen(end), onward), dot(face.to - widen(end), onward));
            return flatland::distance(point, end) <= tolerance && beyond > widen(tolerance) &&
                   part.runsStraightOn(atEnd);
        };
        for (const Vec2 point : hit.points)
            if (!runsOnAt(point, false) && !runsOnAt(point, true))
                report({first_.cast().hit.t, part.target(), point, hit.normal, false});
    }

    const Mover<Proxy>& mover_;
    const Solid &targets_, &solid_;
    const OneWayRule* oneWay_;
    StartInside<Proxy>& start_;
    FirstHit first_;
    AllowsFor allowsFor_;
    Seen seen_;
};

}  // namespace flatland::detail
