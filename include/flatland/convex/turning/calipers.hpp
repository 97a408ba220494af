// The best separating axis of two convex shapes, found from a nearby axis by rotating calipers (Toussaint, 1983).
//  1. Find each shape's support corner along the axis. Their difference is a corner of the Minkowski difference.
//  2. Turn the axis the way that widens the gap, walking round the difference an edge at a time.
//  3. Stop where the gap is widest: at a face, or pointing from corner to corner.
// It stops at the first such place, so a shape that has just gone through a thin wall is seen as sunk in the near side,
// and not as clear of the far one.
#pragma once

#include "../exact/convex_proxy.hpp"
#include "motion.hpp"

namespace flatland::detail {

/// As convexOf, but of an outline with no area only the ends are kept: a point in the middle would not know which way
/// round to go.
FLATLAND_INLINE ConvexProxy convexForCalipers(const ShapeProxy& shape) {
    ConvexProxy hull = convexOf(shape);
    if (shape.ring() == nullptr) return hull;
    const ProxyEdge first = hull.lapFromLeft().edge();
    if (hull.corner(hull.next(first.toIndex)) == first.from) hull = Capsule{narrow(first.from), narrow(first.to), 0};
    return hull;
}

/// All in the target's frame.
struct SeparatingAxis {
    Vec2d normal;                   // from the mover toward the target
    double gap;                     // between the surfaces along it; negative for a penetration
    std::size_t ofMover, ofTarget;  // the support corners
    Vec2d moverCorner, targetCorner;
    Vec2d nearest;   // the point of the target's core that is nearest to the mover
    Vec2d toCorner;  // from the origin to the nearest corner of the difference
    bool isMoversFace = false;
};

template <class = void>
class Calipers {
public:
    /// All three are borrowed. The mover is given in its own frame.
    Calipers(const ConvexProxy& mover, const Pose& pose, const ConvexProxy& target)
        : mover_(mover), target_(target), pose_(pose) {}

    /// For a unit vector.
    FLATLAND_INLINE SeparatingAxis along(Vec2d normal) const {
        const std::size_t i = furthest(mover_, rotatedBack(normal, pose_.axis)), j = furthest(target_, -normal);
        return axisAt({i, j, moverCorner(i), target_.corner(j)}, normal);
    }

    /// The axis that gives the widest gap of those near `start`.
    FLATLAND_INLINE SeparatingAxis bestNear(const SeparatingAxis& start) const {
        Corner here = cornerOf(start);
        Vec2d normal = start.normal;
        const bool onward = cross(normal, here.place()) >= 0;
        for (std::size_t left = mover_.size() + target_.size(); left > 0; --left) {
            const Corner next = after(here, normal, onward);
            const Vec2d from = here.place(), to = next.place(), edge = edgeBetween(here, next);
            const Vec2d edgeNormal = onward ? edge.perp() : -edge.perp();
            if (dot(from, edge) >= 0 && (dot(from, normal) >= 0 || dot(from, edgeNormal) >= 0))
                return axisAt(here, unit(from.lengthSq() > 0 ? from : normal));
            if (dot(to, edge) >= 0) return axisOfFace(here, next, unit(edgeNormal));
            here = next;
            normal = edgeNormal;
        }
        return start;
    }

    /// The best of all axes. `toward` is a guess, of any length.
    FLATLAND_INLINE SeparatingAxis best(Vec2d toward) const {
        const SeparatingAxis found = bestNear(along(toward.lengthSq() > 0 ? unit(toward) : Vec2d{1, 0}));
        // Between cores that are apart, the gap has only one peak above zero.
        return coresAreApart(found) ? found : bestOfAllFaces(found);
    }

    bool coresAreApart(const SeparatingAxis& axis) const { return axis.gap + radii() > 0; }

    /// The edge of each that looks most squarely at the other.
    ProxyEdge moverFace(const SeparatingAxis& axis) const {
        const ProxyEdge face = faceAt(mover_, axis.ofMover, rotatedBack(axis.normal, pose_.axis));
        return {pose_.point(face.from), pose_.point(face.to), face.fromIndex, face.toIndex};
    }
    ProxyEdge targetFace(const SeparatingAxis& axis) const { return faceAt(target_, axis.ofTarget, -axis.normal); }

private:
    /// Of the Minkowski difference.
    struct Corner {
        std::size_t ofMover, ofTarget;
        Vec2d mover, target;

        Vec2d place() const { return target - mover; }
    };

    /// Inline, for a vector that is not zero.
    static FLATLAND_INLINE Vec2d unit(Vec2d v) { return v * (1 / v.length()); }
    static Corner cornerOf(const SeparatingAxis& axis) {
        return {axis.ofMover, axis.ofTarget, axis.moverCorner, axis.targetCorner};
    }
    /// Only one shape's corner differs. Taking them apart first keeps a short edge far from the other shape exact.
    static Vec2d edgeBetween(const Corner& from, const Corner& to) {
        return (to.target - from.target) - (to.mover - from.mover);
    }

    // ConvexProxy's cornerToward and faceToward answer these too, but take a square root for every edge.

    static FLATLAND_INLINE std::size_t furthest(const ConvexProxy& shape, Vec2d direction) {
        const Ring points = shape.points();
        std::uint32_t best = 0;
        double most = dot(widen(points[0]), direction);
        for (std::uint32_t i = 1; i < points.size(); ++i) {
            const double height = dot(widen(points[i]), direction);
            best = chosen(height > most, i, best);
            most = maxOf(height, most);
        }
        return best;
    }

    static ProxyEdge faceAt(const ConvexProxy& shape, std::size_t corner, Vec2d direction) {
        const std::size_t earlier = shape.previous(corner), later = shape.next(corner);
        const Vec2d tip = shape.corner(corner), back = shape.corner(earlier) - tip, on = shape.corner(later) - tip;
        // Of two that fall away from the tip, the one with the lesser slope. A segment's two edges tie.
        const double backFall = dot(back, direction), onFall = dot(on, direction);
        const double steeper = backFall * backFall * on.lengthSq() - onFall * onFall * back.lengthSq();
        if (earlier == later ? cross(direction, on) >= 0 : steeper >= 0) return {tip, tip + on, corner, later};
        return {tip + back, tip, earlier, corner};
    }

    FLATLAND_INLINE Vec2d moverCorner(std::size_t i) const { return pose_.point(mover_.corner(i)); }
    double radii() const { return mover_.radius() + target_.radius(); }
    static std::size_t edgeCountOf(const ConvexProxy& shape) {
        std::size_t count = 0;
        for (ConvexProxy::Lap lap = shape.lapFromLeft(); !lap.done(); lap.advance()) ++count;
        return count;
    }

    /// The next corner as `normal` turns: from +x toward +y if `onward`, and else back.
    FLATLAND_INLINE Corner after(const Corner& here, Vec2d normal, bool onward) const {
        const std::size_t i = onward ? mover_.next(here.ofMover) : mover_.previous(here.ofMover);
        const std::size_t j = onward ? target_.next(here.ofTarget) : target_.previous(here.ofTarget);
        const Corner byMover{i, here.ofTarget, moverCorner(i), here.target};
        const Corner byTarget{here.ofMover, j, here.mover, target_.corner(j)};
        if (i == here.ofMover || j == here.ofTarget) return i == here.ofMover ? byTarget : byMover;

        // An edge that goes on ahead comes before one that doubles back. A cross product cannot order those two.
        const Vec2d a = here.mover - byMover.mover, b = byTarget.target - here.target;
        const double way = onward ? 1 : -1;
        const bool aGoesOn = way * cross(a, normal) > 0, bGoesOn = way * cross(b, normal) > 0;
        return (aGoesOn != bGoesOn ? aGoesOn : way * cross(a, b) > 0) ? byMover : byTarget;
    }

    FLATLAND_INLINE SeparatingAxis axisAt(const Corner& at, Vec2d normal) const {
        const double gap = dot(normal, at.place()) - radii();
        return {normal, gap, at.ofMover, at.ofTarget, at.mover, at.target, at.target, at.place()};
    }

    FLATLAND_INLINE SeparatingAxis axisOfFace(const Corner& from, const Corner& to, Vec2d normal) const {
        SeparatingAxis axis = axisAt(from, normal);
        if (to.place().lengthSq() < from.place().lengthSq()) axis.toCorner = to.place();
        axis.isMoversFace = from.ofMover != to.ofMover;
        if (!axis.isMoversFace) axis.nearest = from.mover + normal * dot(normal, from.place());
        return axis;
    }

    FLATLAND_NOINLINE SeparatingAxis bestOfAllFaces(SeparatingAxis widest) const {
        Corner here = cornerOf(widest);
        Vec2d normal = widest.normal;
        // Two more, in case it starts on points that are in line with an edge.
        for (std::size_t left = edgeCountOf(mover_) + edgeCountOf(target_) + 2; left > 0; --left) {
            const Corner next = after(here, normal, true);
            if (next.place() == here.place()) break;
            normal = edgeBetween(here, next).perp().normalized();
            if (const SeparatingAxis face = axisAt(here, normal); face.gap > widest.gap) widest = face;
            here = next;
        }
        return bestNear(widest);
    }

    const ConvexProxy &mover_, &target_;
    const Pose& pose_;
};

}  // namespace flatland::detail
