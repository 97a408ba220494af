// One mover against one target of any form. A concave target is met edge by edge, so it may be met several times.
#pragma once

#include "../convex/simd/swept_sat.hpp"
#include "any_pair.hpp"
#include "way_out.hpp"

namespace flatland::detail {

/// Whether `box`, moving by `motion`, may touch `target`. A NaN says no.
inline bool mayMeet(const AABB& box, Vec2 motion, const AABB& target) {
    if (!boxesTouch(Path{box, motion}.whole(), target)) return false;
    const Vec2d apart = widen(target.min) + widen(target.max) - widen(box.min) - widen(box.max);
    const Vec2d size = widen(target.max) - widen(target.min) + widen(box.max) - widen(box.min);
    return std::abs(cross(widen(motion), apart)) <=
           std::abs(widen(motion.x)) * size.y + std::abs(widen(motion.y)) * size.x;
}

/// A convex target, or one edge of a concave one, and what the mover does there.
struct Meeting {
    std::uint32_t id;
    const ShapeProxy& piece;
    float tolerance;
    CastOutcome sweep;
};

template <AnyProxy B>
class Mover {
public:
    /// The body must not be empty.
    Mover(const B& proxy, Vec2 motion)
        : proxy_(proxy), core_(convexOf(proxy)), path_{proxy.bounds(), motion}, heading_(motion),
          width_(overlapAlong(core_, core_, heading_.way.perp())) {}

    const ConvexProxy& core() const { return core_; }
    const Path& path() const { return path_; }
    const Heading& heading() const { return heading_; }
    ConvexProxy coreAt(float t) const { return core_.shifted(heading_.vector * widen(t)); }

    /// Visits each piece of the target that is not plainly missed. Grazes are visited if the mover has no width, or if
    /// `allGrazes` asks for them.
    void meet(std::uint32_t id, const ShapeProxy& target, bool allGrazes,
              FunctionRef<void(const Meeting&)> visit) const {
        const AABB bounds = target.bounds();
        const float tolerance = path_.toleranceWith(bounds);
        const AABB box = grownBox(path_.start, tolerance);
        if (isEmpty(target) || !mayMeet(box, path_.motion, bounds)) return;

        const CastRules rules{tolerance, allGrazes || width_ <= widen(tolerance)};
        const auto report = [&](const ShapeProxy& piece, const CastOutcome& swept) {
            if (swept.outcome != CastOutcome::Outcome::miss) visit({id, piece, tolerance, swept});
        };
        if (!isConcave(target)) return report(target, sweep(target, rules));

        const Ring ring = *target.ring();
        OutlineEscape escape(core_, path_.start, ring, widen(tolerance * touchingShare));
        if (boxesTouch(path_.start, bounds) && escape.isInside()) {
            const Penetration out = escape.find();
            return report(target, startedInside(widen(out.normal), out.point));
        }
        bool unclear = false;
        double firstHit = doubleInfinity;
        forEachSide(ring, [&](const Capsule& side) {
            if (!mayMeet(box, path_.motion, boxFromCorners(side.a, side.b))) return;
            const ShapeProxy piece(side);
            CastRules ofSide = rules;
            if (const auto place = whereSidesAreAlike(side, box, rules)) {
                ofSide.outward = outwardAt(ring, side, *place, tolerance);
                unclear = true;
            }
            const CastOutcome swept = sweep(piece, ofSide);
            if (swept.stops()) firstHit = minOf(firstHit, widen(swept.exactT) * heading_.length);
            report(piece, swept);
        });
        if (unclear && rules.grazes) meetSolid(ring, firstHit, tolerance, report);
    }

private:
    CastOutcome sweep(const B& piece, const CastRules& rules) const {
        CastOutcome swept;
        LaneCast cast{path_.motion, rules.tolerance, rules.grazes, swept.hit};
        const Verdict verdict =
            rules.outward == Vec2d{0, 0} ? castProxiesInLanes(proxy_, piece, cast) : Verdict::unsure;
        if (verdict == Verdict::unsure) return castExactly(core_, convexOf(piece), path_, rules);
        if (verdict == Verdict::hit) swept.outcome = CastOutcome::Outcome::hit;
        swept.exactT = cast.exactT;
        return swept;
    }

    /// A mover with no thickness across an edge cannot tell its sides apart while on it or beside it. This is where.
    std::optional<Vec2d> whereSidesAreAlike(const Capsule& side, const AABB& box, const CastRules& rules) const {
        const double tolerance = widen(rules.tolerance);
        const Vec2d a = widen(side.a), b = widen(side.b);
        if (boxesTouch(box, boundsOf(side)) && overlapAlong(core_, core_, outwardNormal(b - a)) <= tolerance) {
            const Separation start = separationOf(core_, side);
            if (start.gap <= tolerance) return start.coreB;
        }
        if (!rules.grazes || Breadth(core_, side, heading_).least() > tolerance * widen(touchingShare))
            return std::nullopt;
        const Vec2d middle = core_.middle();
        return std::abs(cross(heading_.way, a - middle)) < std::abs(cross(heading_.way, b - middle)) ? a : b;
    }

    /// The normal that points away from the solid at `place` on the edge; zero if there is none on either side. In a
    /// slit, with solid on both, it faces the motion.
    Vec2d outwardAt(Ring ring, const Capsule& side, Vec2d place, float tolerance) const {
        const SolidSides solid(ring, widen(side.a), widen(side.b), place, widen(tolerance));
        return solid.left || solid.right ? solid.outward(heading_.way) : Vec2d{0, 0};
    }

    /// At a corner or a crossing, a mover with no width can go into an outline without running into any one edge.
    void meetSolid(Ring ring, double firstHit, float tolerance,
                   FunctionRef<void(const ShapeProxy&, const CastOutcome&)> report) const {
        if (heading_.length == 0) return;
        const double touching = widen(tolerance * touchingShare), rounding = widen(path_.roundingAt(1)).length();
        const Vec2d middle = core_.middle(),
                    tip = middle + heading_.way * (core_.reach(middle, heading_.way) + core_.radius());
        const double limit = minOf(heading_.length + rounding, firstHit - 2 * touching);
        const double distance = distanceToSolid(ring, tip, heading_.way, limit, touching, false);
        if (!(distance <= limit)) return;

        const Vec2d place = tip + heading_.way * distance;
        Capsule front{narrow(place), narrow(place), 0};
        Vec2d normal{0, 0};
        double travel = distance - rounding;
        forEachSide(ring, [&](const Capsule& side) {
            if (!isWithinReach(place, widen(side.a), widen(side.b), 2 * touching)) return;
            const Vec2d across = outwardNormal(widen(side.b) - widen(side.a));
            const Vec2d facing = dot(across, heading_.way) < 0 ? across : -across;
            if (!(dot(facing - normal, heading_.way) < 0)) return;
            front = side;
            normal = facing;
        });
        travel = minOf(travel, entryOf(core_, front, heading_, core_.radius() + rounding).distance);
        report(ShapeProxy(front), hitAfter(core_, front, heading_, travel, distance,
                                           normal == Vec2d{0, 0} ? -heading_.way : normal, tolerance));
    }

    const B& proxy_;
    ConvexProxy core_;
    Path path_;
    Heading heading_;
    double width_;
};

}  // namespace flatland::detail
