// The time of impact of two convex shapes, on the exact path. This file holds the rules of a shape cast.
//
// The moves that make them meet are their Minkowski difference, so a shape cast is a ray cast at that (entry.hpp).
//  1. If the target reaches across the path by no more than touching, it is a miss or a graze.
//  2. If they start deeper than touching, the mover is inside. If they start touching, it hits only by pushing in.
//  3. Otherwise find where the ray enters, and stop short by what rounding the move could add.
//  4. Clip the two faces there for the contact points.
// A point has a stricter rule at a wall with no thickness, where no depth is too small to count (thin_wall.hpp).
#pragma once

#include "../../base/maybe.hpp"
#include "../clip.hpp"
#include "entry.hpp"
#include "manifold.hpp"
#include "thin_wall.hpp"

namespace flatland::detail {

/// A mover's box and its motion.
struct Path {
    AABB start;
    Vec2 motion;

    FLATLAND_INLINE AABB at(float t) const { return {start.min + motion * t, start.max + motion * t}; }
    FLATLAND_INLINE bool isOfPoint() const { return start.min == start.max; }
    FLATLAND_INLINE AABB whole() const { return merged(start, at(1)); }
    FLATLAND_INLINE float toleranceWith(const AABB& target) const { return toleranceOf(merged(whole(), target)); }

    /// On each axis, the most by which translated(mover, motion * t) can be off. A hit stops this far short.
    Vec2 roundingAt(float t) const {
        const Float4 travel = Float4(motion, motion) * t, end = absOf(Float4(start.min, start.max) + travel);
        return ((maxOf(end, end.permuted<2, 3, 0, 1>()) + absOf(travel)) * castRounding).lowPair();
    }
    float roundingAlong(Vec2 normal, float t) const {
        return dot(Vec2{std::abs(normal.x), std::abs(normal.y)}, roundingAt(t));
    }
};

/// Passing along a target with no push. It stops only a mover with no width, and only if another target pinches it.
struct Graze {
    Stretch stretch{};
    int side = 0;        // +1 if the target is on the left, -1 if on the right, 0 if that cannot be told
    bool flat = false;   // the target lies along the path with no breadth of its own
    double overlap = 0;  // across the path
};

struct CastOutcome {
    enum class Kind { miss, hit, inside };

    Kind kind = Kind::miss;
    CastHit hit{};
    float exactT = 0;      // without the margin for rounding
    Maybe<Graze> graze{};  // a miss may be one

    bool stops() const { return kind == Kind::hit || kind == Kind::inside; }
};

struct CastRules {
    float tolerance = 0;
    bool grazes = false;     // tell grazes from misses
    bool isInSolid = false;  // so a wall's tip may be joined to another
    Vec2d outward{0, 0};     // if the target is an outline's edge with solid behind it, the way out
};

inline Vec2 nearestOnTarget(const ConvexProxy& target, const Separation& separation) {
    return narrow(separation.coreB - separation.normal * target.radius());
}

/// The hit after `travel`, with its points. Those within the tolerance of touching all count.
FLATLAND_NOINLINE CastOutcome hitAfter(const ConvexProxy& mover, const ConvexProxy& target, const Heading& heading,
                                       double travel, double exactTravel, Vec2d normal, float tolerance) {
    const float t = roundedDown(maxOf(travel, 0.0) / heading.length);
    const ConvexProxy there = mover.shifted(heading.vector * widen(t));
    const double depth = overlapAlong(there, target, -normal);
    CastOutcome outcome{CastOutcome::Kind::hit, {}, narrow(maxOf(exactTravel, 0.0) / heading.length)};
    const Clip clip = clipOf(there, target, -normal, tolerance * touchingShare / 2);
    if (clip.reaches(narrow(depth))) {
        const StoredPoints<4> ends = stored(clip.ends(0));
        const bool both = clip.bothEndsCount(minOf(narrow(depth), 0.0F) - tolerance * touchingShare / 2, tolerance);
        const std::size_t deeper = clip.deeperEnd();
        outcome.hit = {t, narrow(normal), both ? 2 : 1, {ends[deeper], ends[both ? 1 - deeper : deeper]}, false};
    } else {
        const Vec2 point = nearestOnTarget(target, separationOf(there, target));
        outcome.hit = {t, narrow(normal), 1, {point, point}, false};
    }
    return outcome;
}

inline CastOutcome startedInside(Vec2d wayOut, Vec2 point) {
    return {CastOutcome::Kind::inside, {0, narrow(wayOut), 1, {point, point}, true}};
}

FLATLAND_COLD CastOutcome grazeOf(const ConvexProxy& mover, const ConvexProxy& target, const Heading& heading,
                                  const Breadth& breadth, const CastRules& rules) {
    const double touching = widen(rules.tolerance * touchingShare);
    Graze graze{stretchBeside(mover, target, heading, touching + maxOf(breadth.least(), 0.0) * sideProbeShare)};
    graze.overlap = breadth.least();
    graze.flat = breadth.most() <= touching;
    graze.side = graze.flat && breadth.least() >= 0 ? 0 : signOf(breadth.left - breadth.right);
    if (rules.outward != Vec2d{0, 0}) {
        if (graze.flat) graze.side = signOf(cross(rules.outward, heading.way));
        else if (dot(rules.outward, heading.way) > 0) return {};
        // The solid behind the edge goes on where the edge itself ends.
        graze.stretch.to = maxOf(graze.stretch.to, graze.stretch.from + 2 * touching);
    }
    const bool onPath = graze.stretch.to >= -touching && graze.stretch.from <= heading.length + touching;
    return onPath ? CastOutcome{.graze = graze} : CastOutcome{};
}

/// A target smaller than the tolerance is still hit by a mover that truly runs through it, unless it is a sliver that
/// lies along the path.
inline bool isSpeckInTheWay(const ConvexProxy& mover, const ConvexProxy& target, const Heading& heading,
                            const Breadth& breadth, double touching) {
    if (!(breadth.least() > 0 && breadth.most() <= touching)) return false;
    const double length = overlapAlong(mover, target, heading.way) + overlapAlong(target, mover, heading.way);
    return length <= sliverAspect * (breadth.left + breadth.right);
}

/// How far the mover can safely go toward `entry`: to where rounding cannot carry it into the target.
inline double safeTravel(const ConvexProxy& mover, const ConvexProxy& target, const Path& path, const Heading& heading,
                         const Entry& entry, double touching) {
    const float t = narrow(minOf(entry.distance / heading.length, 1.0));
    const double approach = -dot(entry.normal, heading.way);
    const double shortOfFace = widen(path.roundingAlong(narrow(entry.normal), t)) / approach;
    if (approach > 0 && shortOfFace <= touching) return entry.distance - shortOfFace;
    // At a shallow angle that could be far back, beyond the face's end. Stopping short of the whole target is safe too.
    const double reach = mover.radius() + target.radius() + widen(path.roundingAt(t)).length();
    const double shortOfTarget = minOf(entryOf(mover, target, heading, reach).distance, entry.distance);
    return approach > 0 ? maxOf(shortOfTarget, entry.distance - shortOfFace) : shortOfTarget;
}

/// The hit after `travel`. Where two sharp corners meet, the face on either side could give the normal. With nothing
/// else to go by, the one that turns the mover least is what a game wants: the ramp, and not its tip.
inline CastOutcome hitOnFace(const ConvexProxy& mover, const ConvexProxy& target, const Heading& heading, double travel,
                             double exactTravel, Vec2d normal, float tolerance) {
    if (mover.radius() + target.radius() == 0) {
        forEachDifferenceEdge(mover, target, [&](const DifferenceEdge& edge) {
            const Vec2d other = edge.normal();
            const bool isAtFace =
                dot(other, edge.from() - heading.way * exactTravel) <= widen(tolerance * touchingShare);
            if (isAtFace && dot(other, heading.way) < 0 && dot(other - normal, heading.way) > 0) normal = other;
        });
    }
    return hitAfter(mover, target, heading, travel, exactTravel, normal, tolerance);
}

inline CastOutcome castWithinTolerance(const ConvexProxy& mover, const ConvexProxy& target, const Path& path,
                                       const CastRules& rules) {
    const double touching = widen(rules.tolerance * touchingShare);
    const Heading heading(path.motion);
    const Breadth breadth(mover, target, heading);
    if (heading.length > 0 && breadth.least() <= touching &&
        !isSpeckInTheWay(mover, target, heading, breadth, touching))
        return rules.grazes && breadth.least() >= -touching ? grazeOf(mover, target, heading, breadth, rules)
                                                            : CastOutcome{};

    const Separation start = separationOf(mover, target);
    if (start.gap < -touching) return startedInside(-start.normal, narrow(sharedPoint(mover, target)));

    const bool backed = rules.outward != Vec2d{0, 0} && start.gap <= touching;
    const Vec2d normal = backed ? rules.outward : -start.normal;
    if (!(dot(normal, heading.way) < 0)) return {};
    if (start.gap <= 0 || dot(normal, start.normal) > 0) {
        // Right on a wall with no thickness there is no near side, so every way leads off it.
        if (!backed && overlapAlong(mover, target, normal) <= -start.gap) return {};
        if (backed) return hitAfter(mover, target, heading, 0, 0, normal, rules.tolerance);
        return hitOnFace(mover, target, heading, 0, 0, normal, rules.tolerance);
    }

    const Entry entry = entryOf(mover, target, heading, mover.radius() + target.radius());
    if (!entry.found()) return {};
    const double travel = safeTravel(mover, target, path, heading, entry, touching);
    if (!(travel <= heading.length)) return {};
    return hitOnFace(mover, target, heading, travel, entry.distance, entry.normal, rules.tolerance);
}

/// Whether a point's line touches a corner of the target, exactly, and has none on one of its sides.
inline bool onlyBrushes(Vec2d point, Vec2d motion, const ConvexProxy& target) {
    int least = 1, most = -1;
    for (std::size_t i = 0; i < target.size(); ++i) {
        const int side = signOf(exactCross({0, 0}, motion, point, target.corner(i)));
        least = minOf(least, side);
        most = maxOf(most, side);
    }
    return least == 0 || most == 0;
}

/// Whether a point cuts the wall's tip by no more than every cast must call touching. One that starts against the wall
/// is held unless it also crosses right at the tip.
inline bool onlyClipsTip(const ConvexProxy& point, const ConvexProxy& wall, const Heading& heading, float tolerance) {
    const Breadth breadth(point, wall, heading);
    const double touching = widen(tolerance * touchingShare);
    if (!(breadth.least() <= touching / 2 && breadth.most() > widen(tolerance))) return false;
    return separationOf(point, wall).gap > touching ||
           wall.hasCornerWithin(entryAhead(point, wall, heading).coreB, widen(tolerance));
}

/// For a point that starts off the wall, and whose cast within the tolerance gave `usual`.
FLATLAND_COLD CastOutcome castPointAtThinWall(const ConvexProxy& point, const ConvexProxy& wall, const Path& path,
                                              const CastRules& rules, const CastOutcome& usual) {
    const float tolerance = rules.tolerance;
    const PointPath places{path.start.min, path.motion};
    const auto isPast = [&](Vec2 place) { return isPastWall(wall, places.start, place, tolerance); };
    const Heading heading(path.motion);
    CastOutcome outcome = usual;
    if (!usual.stops()) {
        if (onlyBrushes(widen(places.start), heading.vector, wall)) return usual;
        if (!rules.isInSolid && onlyClipsTip(point, wall, heading, tolerance)) return usual;
        const Entry entry = entryAhead(point, wall, heading);
        const bool crosses = entry.distance <= heading.length;
        // A wall that it is leaving is no graze: a point is not pinched on its way out of a corner.
        if (!crosses && !places.endsPast(1, isPast))
            return approachOf(point, wall, heading) < 0 ? CastOutcome{} : usual;
        const double travel = crosses ? entry.distance : travelToRoundedEnd(places, 1, wall);
        const Vec2d normal = crosses ? entry.normal : normalToward(wall, widen(places.start));
        outcome = hitAfter(point, wall, heading, travel, travel, normal, tolerance);
    }
    const double room = roomAtCorner(wall, widen(outcome.hit.points[0]), tolerance);
    const float latest = narrow(maxOf(widen(outcome.exactT) - room / heading.length, 0.0));
    const float t = places.timeShortOf(minOf(outcome.hit.t, latest), isPast);
    if (places.isFarBetween(t, outcome.hit.t))
        outcome.hit.points.fill(nearestOnTarget(wall, separationOf(point.shifted(heading.vector * widen(t)), wall)));
    outcome.hit.t = t;
    return outcome;
}

FLATLAND_NOINLINE CastOutcome castExactly(const ConvexProxy& mover, const ConvexProxy& target, const Path& path,
                                          const CastRules& rules) {
    const CastOutcome usual = castWithinTolerance(mover, target, path, rules);
    if (!path.isOfPoint() || rules.outward != Vec2d{0, 0} || !startsOffThinWall(path.start.min, target)) return usual;
    return castPointAtThinWall(mover, target, path, rules, usual);
}

}  // namespace flatland::detail
