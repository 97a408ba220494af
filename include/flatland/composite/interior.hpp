// Whether something is in a solid by more than touching. A seam between flush parts, or the slit to a keyhole, is not
// the surface: it has solid on both sides.
#pragma once

#include "../convex/exact/entry.hpp"
#include "../convex/simd/boxes.hpp"
#include "solid.hpp"

namespace flatland::detail {

/// A straight stretch of a part's boundary. On a round part it is a piece of the tangent, with the part on its left.
struct Border {
    Vec2d from, to;
    double radius = 0;  // of the arc, if it is a tangent
};

/// Visits the borders that pass within `closeness` of the point. True if a convex part has the point deeper than that.
template <class = void>
FLATLAND_NOINLINE bool forEachBorderNear(const Solid& solid, Vec2d point, double closeness,
                                         FunctionRef<void(const Part&, const Border&)> visit) {
    bool buried = false;
    forEachPartNear(solid, boxAround(point), closeness, [&](const Part& part) {
        const auto visitIfNear = [&](Vec2d from, Vec2d to, double reach) {
            const bool isNear = isWithinReach(point, from, to, reach);
            if (isNear && from != to) visit(part, {from, to});
            return isNear;
        };
        if (part.isEdge()) return static_cast<void>(visitIfNear(widen(part.edge().a), widen(part.edge().b), closeness));

        const ConvexProxy convex = convexOf(part.shape);
        if (convex.radius() > closeness) {
            const Separation apart = separationOf(convex, ConvexProxy(point));
            const Vec2d on = apart.coreA + apart.normal * convex.radius(), arm = apart.normal.perp() * convex.radius();
            const bool isArc = convex.hasCornerWithin(apart.coreA, closeness * sideProbeShare);
            if (std::abs(apart.gap) <= closeness) visit(part, {on - arm, on + arm, isArc ? convex.radius() : 0});
            buried = buried || apart.gap < -closeness;
            return;
        }
        ConvexProxy::Lap lap = convex.lapFromLeft();
        bool inside = !lap.done();
        for (; !lap.done(); lap.advance()) {
            const Vec2d from = lap.edge().from, to = lap.edge().to;
            const bool isNear = visitIfNear(from, to, closeness + convex.radius());
            inside = inside && !isNear && cross(to - from, point - from) > 0;
        }
        buried = buried || inside;
    });
    return buried;
}

/// What lies on each side of a border. It looks near `place`, but no nearer to an end than the tolerance.
struct SolidSides {
    Vec2d on, leftward;  // where on the border it looked, and the way to the left side
    bool left, right;

    /// `lift` is how far off the border to look.
    SolidSides(const Solid& solid, const Border& border, Vec2d place, double tolerance, double lift) {
        const double length = (border.to - border.from).length(), clearOfEnds = minOf(tolerance, length / 2);
        const Vec2d along = (border.to - border.from).normalized();
        on = border.from + along * clamped(dot(place - border.from, along), clearOfEnds, length - clearOfEnds);
        leftward = along.perp();
        left = solid.holds(on + leftward * lift);
        right = solid.holds(on - leftward * lift);
    }

    /// For an edge, within its own outline.
    SolidSides(const Part& edge, Vec2d place, double tolerance)
        : SolidSides(*edge.outline, {widen(edge.edge().a), widen(edge.edge().b)}, place, tolerance,
                     tolerance * sideProbeShare) {}

    /// The normal that points away from the solid. If the sides are alike, the one that faces `way`.
    Vec2d outward(Vec2d way) const { return (left == right ? dot(leftward, way) < 0 : right) ? leftward : -leftward; }
};

/// The unit normal that leads from an edge into its outline; zero if both sides are alike.
FLATLAND_COLD Vec2d inwardFrom(const Part& edge) {
    const Vec2d middle = (widen(edge.edge().a) + widen(edge.edge().b)) / 2;
    const SolidSides sides(edge, middle, widen(toleranceOf(edge.memberBounds())));
    return sides.left == sides.right ? Vec2d{0, 0} : -sides.outward({0, 0});
}

template <class = void>
bool isInAnother(const Solid& solid, MemberId own, Vec2d point) {
    const auto test = [&](MemberId id, const Solid& member) { return stopIf(id != own && member.holds(point)); };
    return solid.forEachMember({boxAround(point)}, test) < 0;
}

/// Whether the point is inside, and further than `depth` from the surface.
template <class = void>
bool isDeeperThan(const Solid& solid, Vec2d point, double depth) {
    bool nearSurface = false, nearSeam = false;
    const bool buried = forEachBorderNear(solid, point, depth, [&](const Part& part, const Border& border) {
        // Another border may cross this one at the point, so look a step each way from there.
        const Vec2d step = (border.to - border.from).normalized() * (2 * depth);
        for (const Vec2d place : {point + step, point - step}) {
            if (nearSurface) return;
            // A member is taken exactly as it is drawn, but another is flush with it if it is within the tolerance.
            const SolidSides sides(solid, border, place, 2 * depth, depth * sideProbeShare);
            const auto isCovered = [&](bool isHeld, Vec2d lift) {
                return isHeld || isInAnother(solid, part.member, sides.on + lift);
            };
            const bool isSeam =
                isCovered(sides.left, sides.leftward * depth) && isCovered(sides.right, sides.leftward * -depth);
            (isSeam ? nearSeam : nearSurface) = true;
        }
    });
    // Test just beside the point, so that a part that is one point, and so has no border, does not count.
    return buried || (!nearSurface && (nearSeam || solid.holds(point + Vec2d{maxOf(depth / 2, DBL_MIN), 0})));
}

/// How far a point gets from `start` along the unit vector `way` before it goes into the outline, to lie deeper than
/// `depth`; infinite if that is beyond `length`. Between two places where it meets the boundary it is wholly in or out.
template <class = void>
FLATLAND_COLD double distanceToInterior(const Solid& outline, Vec2d start, Vec2d way, double length, double depth,
                                        bool stopsAtEnd) {
    for (double reached = 0; reached <= length;) {
        double next = doubleInfinity;
        const auto meetsAt = [&](double distance) { next = distance > reached ? minOf(distance, next) : next; };
        const AABB here = grownBox(boxAround(start + way * reached), roundedUp(2 * depth));
        outline.forEachPart({here, narrow(way), infinity}, [&](const Part& part) {
            const Vec2d from = widen(part.edge().a) - start, to = widen(part.edge().b) - start;
            const double sideFrom = cross(way, from), sideTo = cross(way, to);
            // A stretch that is within `depth` of an edge at its middle is within twice that where the edge ends.
            if (std::abs(sideTo) <= 2 * depth) meetsAt(dot(way, to));
            if (signOf(sideFrom) * signOf(sideTo) < 0)
                meetsAt(dot(way, from + (to - from) * (sideFrom / (sideFrom - sideTo))));
            return roundedUp(next - reached);
        });
        if (!(next < doubleInfinity)) break;
        const double end = stopsAtEnd ? minOf(next, length) : next;
        if (isDeeperThan(outline, start + way * ((reached + end) / 2), depth)) return reached;
        reached = next;
    }
    return doubleInfinity;
}

/// How a convex mover lies against an outline.
enum class Placement { clear, touching, inside };

/// `box` is the mover's bounds. A depth of up to `touching` is not inside.
template <class = void>
Placement placementIn(const Solid& outline, const ConvexProxy& mover, const AABB& box, double touching) {
    const auto isDeep = [&](Vec2d point) {
        return mover.radius() > touching ? outline.holds(point)
                                         : isDeeperThan(outline, point, touching - mover.radius());
    };
    bool touches = false, inside = false;
    const AABB reach = grownBox(box, roundedUp(touching));
    forEachPartNear(outline, reach, 0, [&](const Part& part) {
        if (inside || !boxesTouch(reach, boxFromCorners(part.edge().a, part.edge().b))) return;
        // A line through a collinear point crosses the clean outline's edge, though neither half of it.
        const Capsule edge{part.edge().a, part.runsStraightOn(true) ? part.neighbour(true) : part.edge().b, 0};
        const Separation apart = separationOf(mover, edge);
        touches = touches || apart.gap <= touching;
        // The shortest way off an edge may lead into the solid, and then the mover's far side is its deepest.
        inside = apart.gap < -touching || (apart.gap <= 0 && mover.radius() <= touching &&
                                           isDeep(mover.corner(mover.cornerToward(-apart.normal))));
    });
    if (!touches) return outline.holds(mover.middle()) ? Placement::inside : Placement::clear;
    if (inside || isDeep(mover.middle())) return Placement::inside;
    if (mover.radius() > touching) return Placement::touching;

    // A mover with no width can lie through a corner without crossing either edge there.
    const ProxyEdge chord = mover.chord();
    const Heading along(chord.to - chord.from);
    const bool throughCorner = along.length > 0 && distanceToInterior(outline, chord.from, along.way, along.length,
                                                                      touching, true) <= along.length;
    return throughCorner ? Placement::inside : Placement::touching;
}

/// The edges of an outline that are within `closeness` of a place, as a point that heads along `way` meets them.
template <class = void>
struct EdgesAt {
    bool found = false;
    bool runsAlong = false;  // one of them goes on ahead, along the path
    Vec2d normal{1, 0};      // outward, of the one that faces the path most squarely
    Capsule squarest{};

    FLATLAND_NOINLINE EdgesAt(const Solid& outline, Vec2d place, Vec2d way, double closeness) {
        forEachBorderNear(outline, place, closeness, [&](const Part& part, const Border& border) {
            const Vec2d outward = SolidSides(part, place, 2 * closeness).outward(way);
            const double squarer = dot(outward - normal, way);
            if (!found || squarer < 0 || (squarer == 0 && comesBefore(narrow(outward), narrow(normal)))) {
                normal = outward;
                squarest = part.edge();
            }
            found = true;
            runsAlong = runsAlong || (std::abs(dot(outward, way)) <= widen(errorBoundFor(1)) &&
                                      maxOf(dot(border.from - place, way), dot(border.to - place, way)) > closeness);
        });
    }

    /// For a point that goes into the solid here.
    Vec2d entryNormal(Vec2d way) const { return found && dot(normal, way) <= 0 ? normal : -way; }
};

}  // namespace flatland::detail
