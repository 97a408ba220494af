// The time of impact of a turning shape with a solid.
//  1. See whether it starts in an outline, which no edge need show.
//  2. Cast at each part along the way (convex/turning/cast.hpp), shortening the search to the earliest hit so far.
//  3. Give the hit a normal that the solid has: the surface's there, or from inside, the way out of the whole.
#pragma once

#include "../../convex/placed_mover.hpp"
#include "start_inside.hpp"
#include "turning_mover.hpp"

namespace flatland::detail {

struct TurningHit {
    CastHit hit;
    Id id;

    CastContact contact() const { return {hit.t, id, hit.points[0], hit.normal, hit.startedInside}; }
};

template <class T = void>
class TurningSolidCast {
public:
    /// All are borrowed. `local` is the mover's shape.
    TurningSolidCast(ShapeRef local, const TurningMover<T>& mover, const Solid& solid)
        : local_(local), mover_(mover), solid_(solid) {
        const SweptBounds<T> bounds = mover.bounds();
        const float margin = 2 * mover.rulesFor(bounds.whole).touching();
        start_ = grownBox(bounds.start, margin);
        search_ = {grownBox(bounds.moving, margin), bounds.motion};

        const ProxyEdge chord = mover.convex().chord();
        width_ = overlapAlong(mover.convex(), mover.convex(), outwardNormal(chord.to - chord.from));
    }

    const Search& search() const { return search_; }

    /// `targets` is the solid, or a member of it. A tie goes to the lower id.
    Maybe<TurningHit> firstHitOn(const Solid& targets) {
        first_ = {};
        forEachOutlineNear(targets, start_, [this](MemberId id, const Solid& outline) {
            const PartHit inside{{0, {}, 1, {}, true}, {id}};
            if (leads(inside) && startsIn(outline)) first_ = inside;
        });
        targets.forEachPart({search_.box, search_.motion, limit()}, [this](const Part& part) {
            castAt(part);
            return limit();
        });
        if (!first_) return std::nullopt;
        TurningHit first{first_->hit, first_->id.target()};
        if (!first.hit.startedInside) return first;
        targets.forEachMember({start_}, [&](MemberId id, const Solid& member) {
            if (id == first_->id.member) first.hit = hitFromInside(member);
            return stopIf(id == first_->id.member);
        });
        return first;
    }

private:
    struct PartHit {
        CastHit hit;
        PartId id;
    };

    float limit() const { return first_ ? first_->hit.t : 1; }

    bool leads(const PartHit& other) const {
        if (!first_ || other.hit.t != first_->hit.t) return other.hit.t <= limit();
        return other.hit.startedInside != first_->hit.startedInside ? other.hit.startedInside : other.id < first_->id;
    }

    template <class Use>
    auto withMoverAtStart(Use use) const {
        const Pose pose = mover_.poseAt(0);
        PlacedMover<T> placed(local_);
        return use(placed.at({narrow(pose.position), narrow(pose.axis)}));
    }

    bool startsIn(const Solid& outline) const {
        const float tolerance = mover_.rulesFor(boundsToJudgeBy(outline, start_)).tolerance;
        return withMoverAtStart([&](const ShapeProxy& shape) {
            const double touching = widen(tolerance * turningTouchingShare);
            return placementIn(outline, convexOf(shape), shape.bounds(), touching) == Placement::inside;
        });
    }

    void castAt(const Part& part) {
        TurningRules rules = mover_.rulesFor(part.memberBounds());
        const ConvexProxy target = convexForCalipers(part.shape);
        const double closeness = closenessOf(rules);

        const auto isPinchedAt = [&](const Moment& moment) { return isPinched(moment, target, rules); };
        const auto isBehindAt = [&](const Moment& moment) { return isBehind(moment, part, widen(rules.tolerance)); };
        const MomentTest pinch = isPinchedAt, behind = isBehindAt;
        // Among parts that are smaller than the tolerance there is no seam to be seen, and looking would read them all.
        rules.isSpeck = width_ <= 2 * closeness && widen(halfPerimeterOf(part.bounds())) <= closeness;
        if (width_ <= 2 * closeness && !rules.isSpeck) {
            rules.isPinched = &pinch;
            if (part.isEdge()) rules.isBehind = &behind;
        }

        // A hit's time is rounded down, so one that ties may be a hair past the limit.
        const CastOutcome outcome = mover_.castAt(target, part.bounds(), rules, minOf(nextUp(limit()), 1.0F));
        PartHit found{outcome.hit, part.id()};
        if (!outcome.stops() || !leads(found)) return;
        if (!found.hit.startedInside) expose(found.hit, target, closeness);
        first_ = found;
    }

    /// A touch that is this near to a corner is at the corner.
    static double closenessOf(const TurningRules& rules) { return widen(cornerReach * rules.touching()); }

    /// The corner of a part that a point on it is at.
    static Maybe<Vec2d> cornerAt(const ConvexProxy& part, Vec2d point, double closeness) {
        if (!part.hasCornerWithin(point, part.radius() + closeness)) return std::nullopt;
        return cornerNear(part, point, point, closeness);
    }

    /// The corner's exposed faces, seen from the side that the mover comes from.
    ExposedCorner<T> seenOnTheWay(Vec2d corner, const Pose& pose, double closeness) const {
        const Vec2d middle = pose.point(mover_.convex().middle());
        if ((middle - corner).length() > clearOfCorner * closeness) return {solid_, corner, middle - corner, closeness};
        const Vec2d way = pose.velocityAt(corner).normalized();
        return {solid_, corner, viewpointOfPoint(solid_, corner, middle, way, closeness), closeness};
    }

    /// A mover with no width only grazes each of two parts as it goes in between them: down a seam, from an outline's
    /// corner, or through the joint of two walls. So with its tip at a corner it hits if the solid is just ahead, or
    /// else if it heads steeply for the corner and that has walls on both sides.
    FLATLAND_COLD bool isPinched(const Moment& moment, const ConvexProxy& part, const TurningRules& rules) const {
        const double closeness = closenessOf(rules), tolerance = widen(rules.tolerance);
        const Vec2d touched = moment.axis.nearest - moment.axis.normal * part.radius();
        const Maybe<Vec2d> corner = cornerAt(part, touched, closeness);
        const double reach = part.radius() + mover_.convex().radius() + closeness;
        const bool isTipAtCorner = corner && moment.axis.toCorner.lengthSq() <= reach * reach;
        if (!isTipAtCorner && moment.t > 0) return false;  // it may start where an outline crosses itself
        // Where the mover turns about this very place, it heads nowhere.
        const Heading heading(moment.pose.velocityAt(touched));
        if (!(heading.length > clearOfCorner * closeness * std::abs(moment.pose.spin) + tolerance)) return false;

        const double touching = tolerance * widen(turningTouchingShare);
        const Vec2d tip = touched - moment.axis.normal * moment.axis.gap;
        for (const double ahead : {2 * closeness, clearOfCorner * tolerance})
            if (isDeeperThan(solid_, tip + heading.way * minOf(ahead, heading.length), touching)) return true;
        if (!isTipAtCorner) return false;
        // Right on a wall, every way leads off it.
        if ((moment.t == 0 && moment.axis.gap <= 0) || !(dot(heading.way, moment.axis.normal) > 0)) return false;

        const ExposedCorner<T> seen = seenOnTheWay(*corner, moment.pose, closeness);
        bool isSteep = false;
        for (const ExposedFace& face : seen.faces())
            isSteep = isSteep || dot(face.normal, heading.way) * sliverAspect < -1;
        return isSteep && !seen.nearlyAdmits(heading.way.perp()) && !seen.nearlyAdmits(-heading.way.perp());
    }

    /// Whether the outline is solid on the mover's side of an edge that it lies along, and open on the other.
    FLATLAND_COLD static bool isBehind(const Moment& moment, const Part& edge, double tolerance) {
        const Border border{widen(edge.edge().a), widen(edge.edge().b)};
        const double lift = maxOf(moment.axis.gap, tolerance * sideProbeShare);
        // A step on, in case another edge crosses just here.
        const Vec2d place = moment.axis.nearest + moment.pose.velocityAt(moment.axis.nearest).normalized() * tolerance;
        const SolidSides sides(*edge.outline, border, place, tolerance, lift);
        return sides.left != sides.right && dot(sides.outward({0, 0}), moment.axis.normal) > 0.5;
    }

    /// A buried normal gives way to the most like it of the exposed faces that have the mover in front.
    FLATLAND_NOINLINE void expose(CastHit& hit, const ConvexProxy& part, double closeness) const {
        if (hit.count == 2 && widen(manhattan(hit.points[1] - hit.points[0])) > 2 * closeness) return;
        const Maybe<Vec2d> corner = cornerAt(part, widen(hit.points[0]), closeness);
        if (!corner) return;
        const Vec2d own = widen(hit.normal);
        const Pose pose = mover_.poseAt(hit.t);
        const ExposedCorner<T> seen = seenOnTheWay(*corner, pose, closeness);
        if (seen.admits(own)) return;
        Maybe<Vec2d> best;
        for (const ExposedFace& face : seen.faces()) {
            const bool separates = Calipers<T>(mover_.convex(), pose, part).along(-face.normal).gap >= -closeness;
            if (separates && (!best || dot(face.normal - *best, own) > 0)) best = face.normal;
        }
        if (!best) return;
        hit = {hit.t, withoutNegativeZero(narrow(*best)), 1, {hit.points[0], hit.points[0]}, false};
    }

    /// The contact that a plain cast gives for a start in this member.
    FLATLAND_COLD CastHit hitFromInside(const Solid& member) const {
        return withMoverAtStart([&](const ShapeProxy& shape) {
            const Mover<ShapeProxy> still(shape, {0, 0});
            StartInside<ShapeProxy> start(still, solid_);
            CastContact contact{};
            if (member.hasOutlines()) {
                contact = start.contactWith(member);
            } else {
                forEachPartNear(member, start_, 0, [&](const Part& part) {
                    contact.point = narrow(sharedPoint(still.convex(), convexOf(part.shape)));
                    contact.normal = start.normalOutOf(part, still.toleranceWith(part.bounds()));
                });
            }
            return CastHit{0, contact.normal, 1, {contact.point, contact.point}, true};
        });
    }

    ShapeRef local_;
    const TurningMover<T>& mover_;
    const Solid& solid_;
    AABB start_{};  // round the mover
    Search search_{};
    double width_;  // of the mover
    Maybe<PartHit> first_;
};

}  // namespace flatland::detail
