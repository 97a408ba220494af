// The time of impact and the contact points of a shape cast, once the swept SAT has picked the edge that is hit. They
// are worked out in double, and the time is rounded so that it errs early, and barely.
//
//             \   /
//              \ /      incident shape
//               *       incident vertex
//               |
//      y        |       step: the motion, as the reference edge sees it
//      ^        v
//      +-> x ========   reference edge, from x = 0 to its length
//
//   1. Find the incident vertices: the one or two corners of the other core that lead toward the reference edge.
//   2. Take the reference edge's frame, in which it stands still, whichever shape it belongs to.
//   3. Find the time at which the incident vertices come within the sum of the radii of the edge's line.
//   4. Clip them, as they lie at that time, to the edge.
//   5. If anything is left, that is the contact: an edge impact. If not, they pass the edge's end, and may hit the
//      rounded corner there a little later: a vertex impact.
#pragma once

#include "../../math/tolerance.hpp"
#include "../../math/vec2d.hpp"
#include "../lanes.hpp"
#include "core_pair.hpp"
#include "corner_impact.hpp"
#include "lane_cast.hpp"
#include "sat.hpp"

namespace flatland::detail {

/// The edge that the swept SAT picked.
struct ReferenceEdge {
    unsigned lane, shape;
    Points4 vector;
    Float4 length;

    FLATLAND_INLINE ReferenceEdge(const CorePair& cores, unsigned picked)
        : lane(picked), shape(shapeOfLane(picked)), vector(cores.edge(picked)), length(sqrtOf(vector.lengthSq())) {}

    FLATLAND_INLINE unsigned endLane() const { return lanesPerShape * shape + (lane + 1) % lanesPerShape; }
    FLATLAND_INLINE Vec2d normal() const {
        return {widen((vector.y / length).lane<0>()), widen(((Float4(0.0F) - vector.x) / length).lane<0>())};
    }
};

/// Step 1. One corner leads, or two if an edge lies flat against the reference edge.
struct IncidentVertices {
    unsigned shape;
    unsigned lanes;       // within that shape; empty if more than two corners are level
    float mergeDistance;  // two contact points nearer than this are one

    /// The quick `clearance` is enough to single out one corner. Only a tie needs the cast's true tolerance.
    FLATLAND_INLINE IncidentVertices(const CorePair& cores, const ReferenceEdge& reference, float clearance,
                                     LaneCast& cast)
        : shape(1 - reference.shape), mergeDistance(clearance) {
        const Float8 lead =
            cross(Points8(reference.vector), cores.cornersFrom(shape, std::size_t{lanesPerShape} * shape));
        const Float4 greatestLead = greatestLane(lead);
        const unsigned ownLanes = lanesBelow(cores.cornerCount(shape));
        const auto leadingWithin = [&](float distance) FLATLAND_INLINE_LAMBDA {
            return (lead >= greatestLead - reference.length * distance).bits() & ownLanes;
        };
        lanes = leadingWithin(clearance);
        if (lanes != 0 && atMostOneLane(lanes)) return;
        mergeDistance = cores.tolerance(cast);
        lanes = leadingWithin(mergeDistance * touchingShare);
        if (!atMostTwoLanes(lanes)) lanes = 0;
    }

    FLATLAND_INLINE bool found() const { return lanes != 0; }
    FLATLAND_INLINE unsigned first() const { return lanesPerShape * shape + firstLane(lanes); }
    FLATLAND_INLINE unsigned last() const { return lanesPerShape * shape + lastLane(lanes); }
};

/// Step 2. The cast as the reference edge sees it: x runs along the edge from its start, and y along its normal.
struct ReferenceFrame {
    Vec2d normal, origin;
    Vec2d first, last;  // the incident vertices, at time 0
    double edgeMoves;   // 1 if the edge is the mover's, and else 0
    Vec2d step;         // how far the incident vertices move in the whole cast

    FLATLAND_INLINE ReferenceFrame(const CorePair& cores, const ReferenceEdge& reference,
                                   const IncidentVertices& incident, const LaneCast& cast)
        : normal(reference.normal()), origin(cores.corner(reference.lane)),
          first(toLocal(cores.corner(incident.first()))),
          last(incident.last() == incident.first() ? first : toLocal(cores.corner(incident.last()))),
          edgeMoves(reference.shape ^ static_cast<unsigned>(cast.firstMoves)),
          step(rotated(widen(cast.motion)) * sign()) {}

    /// -1 if the edge is the mover's, and else 1.
    FLATLAND_INLINE double sign() const { return 1 - 2 * edgeMoves; }
    FLATLAND_INLINE Vec2d rotated(Vec2d vector) const { return {cross(normal, vector), dot(normal, vector)}; }
    FLATLAND_INLINE Vec2d toLocal(Vec2d point) const { return rotated(point - origin); }
};

/// A range of x in the reference frame.
struct ClippedRange {
    double from, to;

    FLATLAND_INLINE bool isEmpty() const { return !(from <= to); }
};

/// Step 4. The part of the reference edge that lies under the incident vertices at time `t`.
FLATLAND_INLINE ClippedRange clipToEdge(const ReferenceFrame& frame, double edgeLength, float t) {
    const double slid = frame.step.x * widen(t);
    return {maxOf(minOf(frame.first.x, frame.last.x) + slid, 0.0),
            minOf(maxOf(frame.first.x, frame.last.x) + slid, edgeLength)};
}

/// Step 5, for an edge with the given `radius` that started `gap` from the other surface. The points are on the
/// target's surface.
FLATLAND_INLINE Verdict edgeImpact(const ReferenceFrame& frame, double radius, double gap, ImpactTime time,
                                   ClippedRange shared, float mergeDistance, LaneCast& cast) {
    const double t = widen(time.early);
    const double height = radius + frame.edgeMoves * (gap + frame.step.y * t);
    const Vec2d base = frame.origin + widen(cast.motion) * (frame.edgeMoves * t) + frame.normal * height;
    const bool flat = shared.to - shared.from > widen(mergeDistance);
    recordImpact(cast, time, narrow(frame.normal * frame.sign()), narrow(base + frame.normal.perp() * shared.from));
    if (flat) {
        cast.hit.count = 2;
        cast.hit.points[1] = narrow(base + frame.normal.perp() * shared.to);
    }
    return Verdict::hit;
}

/// Step 5, for two corners given by their lanes.
FLATLAND_INLINE Verdict vertexImpact(const CorePair& cores, unsigned reference, unsigned incident, float clearance,
                                     LaneCast& cast) {
    const bool referenceMoves = (shapeOfLane(reference) == 0) == cast.firstMoves;
    const unsigned moving = chosen(referenceMoves, reference, incident),
                   still = chosen(referenceMoves, incident, reference);
    const CornerCast corners(cores.corner(moving), cast.motion, cores.corner(still), cores.radius(shapeOfLane(still)),
                             cores.radii());
    if (!(cores.radii() > widen(clearance) && corners.startsApartAndClosing())) return Verdict::unsure;
    return corners.impact(cores.roundingAt(cast, 1), cast, [&](Vec2 normal) FLATLAND_INLINE_LAMBDA {
        return cores.isFurthest(still, normal) && cores.isFurthest(moving, -normal);
    });
}

/// The hit on the edge in `best.lane`, at about the time `best.score`. `clearance` is at least the cast's tolerance.
FLATLAND_NOINLINE Verdict timeOfImpact(const CorePair& cores, BestLane best, float clearance, LaneCast& cast) {
    const Vec2d rounding = cores.roundingAt(cast, best.score);
    const ReferenceEdge reference(cores, best.lane);
    const IncidentVertices incident(cores, reference, clearance, cast);
    if (!incident.found()) return Verdict::unsure;

    // Not const: GCC would then keep it in memory, which adds 5% to a cast.
    ReferenceFrame frame(cores, reference, incident, cast);
    if (!(frame.step.y < 0)) return Verdict::unsure;

    const double gap = minOf(frame.first.y, frame.last.y) - cores.radii();
    const ImpactTime time = timeToClose(gap, -frame.step.y, marginAlong(frame.normal, rounding));
    if (time.early > 1) return Verdict::miss;

    const double edgeLength = frame.toLocal(cores.corner(reference.endLane())).x;
    const ClippedRange shared = clipToEdge(frame, edgeLength, time.early);
    // Where two sharp corners meet there is a choice of normal, which the exact path makes.
    if (cores.radii() == 0 && !(shared.to > widen(clearance) && shared.from < edgeLength - widen(clearance)))
        return Verdict::unsure;

    if (shared.isEmpty()) {
        const bool pastEnd = shared.to >= 0, firstIsNearer = pastEnd == (frame.first.x < frame.last.x);
        return vertexImpact(cores, chosen(pastEnd, reference.endLane(), reference.lane),
                            chosen(firstIsNearer, incident.first(), incident.last()), clearance, cast);
    }
    return edgeImpact(frame, cores.radius(reference.shape), gap, time, shared, incident.mergeDistance, cast);
}

}  // namespace flatland::detail
