// One mover against one target of any form. A concave target is met edge by edge, so it may be met several times.
#pragma once

#include "../convex/dispatch.hpp"
#include "../convex/simd/swept_sat.hpp"
#include "way_out.hpp"

namespace flatland::detail {

template <AnyBody B>
inline Verdict sweepBodiesInLanes(const B& mover, const B& target, LaneCast& cast) {
    const ByRank pair(mover, target);
    cast.firstMoves = !pair.swapped;
    if (pair.first.ring() != nullptr) return Verdict::unsure;
    return ConvexPairs<SweepInLanes, B, LaneCast&>::run(pair.first, pair.second, cast);
}

/// Whether `box`, moving by `motion`, may touch `target`. A NaN says no.
inline bool mayMeet(const AABB& box, Vec2 motion, const AABB& target) {
    if (!boxesTouch(Path{box, motion}.whole(), target)) return false;
    const Wide apart = wide(target.min) + wide(target.max) - wide(box.min) - wide(box.max);
    const Wide size = wide(target.max) - wide(target.min) + wide(box.max) - wide(box.min);
    return std::abs(cross(wide(motion), apart)) <=
           std::abs(wide(motion.x)) * size.y + std::abs(wide(motion.y)) * size.x;
}

/// A convex target, or one edge of a concave one, and what the mover does there.
struct Meeting {
    std::uint32_t id;
    const Body& piece;
    float tolerance;
    Sweep sweep;
};

template <AnyBody B>
class Mover {
public:
    /// The body must not be empty.
    Mover(const B& body, Vec2 motion)
        : body_(body), core_(coreOf(body)), path_{body.bounds(), motion}, heading_(motion),
          width_(overlapAlong(core_, core_, heading_.way.perp())) {}

    const Core& core() const { return core_; }
    const Path& path() const { return path_; }
    const Heading& heading() const { return heading_; }
    Core coreAt(float t) const { return core_.shifted(heading_.vector * wide(t)); }

    /// Visits each piece of the target that is not plainly missed. Grazes are visited if the mover has no width, or if
    /// `allGrazes` asks for them.
    void meet(std::uint32_t id, const Body& target, bool allGrazes, FunctionRef<void(const Meeting&)> visit) const {
        const AABB bounds = target.bounds();
        const float tolerance = path_.toleranceWith(bounds);
        const AABB box = grownBox(path_.start, tolerance);
        if (isEmpty(target) || !mayMeet(box, path_.motion, bounds)) return;

        const SweepRules rules{tolerance, allGrazes || width_ <= wide(tolerance)};
        const auto report = [&](const Body& piece, const Sweep& swept) {
            if (swept.outcome != Sweep::Outcome::miss) visit({id, piece, tolerance, swept});
        };
        if (!isConcave(target)) return report(target, sweep(target, rules));

        const Ring ring = *target.ring();
        OutlineEscape escape(core_, path_.start, ring, wide(tolerance * touchingShare));
        if (boxesTouch(path_.start, bounds) && escape.isInside()) {
            const WayOut out = escape.find();
            return report(target, startedInside(wide(out.normal), out.point));
        }
        bool unclear = false;
        double firstHit = wideInfinity;
        forEachSide(ring, [&](const Capsule& side) {
            if (!mayMeet(box, path_.motion, boxFromCorners(side.a, side.b))) return;
            const Body piece(side);
            SweepRules ofSide = rules;
            if (const auto place = whereSidesAreAlike(side, box, rules)) {
                ofSide.outward = outwardAt(ring, side, *place, tolerance);
                unclear = true;
            }
            const Sweep swept = sweep(piece, ofSide);
            if (swept.stops()) firstHit = minOf(firstHit, wide(swept.exactT) * heading_.length);
            report(piece, swept);
        });
        if (unclear && rules.grazes) meetSolid(ring, firstHit, tolerance, report);
    }

private:
    Sweep sweep(const B& piece, const SweepRules& rules) const {
        Sweep swept;
        LaneCast cast{path_.motion, rules.tolerance, rules.grazes, swept.hit};
        const Verdict verdict = rules.outward == Wide{0, 0} ? sweepBodiesInLanes(body_, piece, cast) : Verdict::unsure;
        if (verdict == Verdict::unsure) return sweepCores(core_, coreOf(piece), path_, rules);
        if (verdict == Verdict::hit) swept.outcome = Sweep::Outcome::hit;
        swept.exactT = cast.exactT;
        return swept;
    }

    /// A mover with no thickness across an edge cannot tell its sides apart while on it or beside it. This is where.
    std::optional<Wide> whereSidesAreAlike(const Capsule& side, const AABB& box, const SweepRules& rules) const {
        const double tolerance = wide(rules.tolerance);
        const Wide a = wide(side.a), b = wide(side.b);
        if (boxesTouch(box, boundsOf(side)) && overlapAlong(core_, core_, outwardNormal(b - a)) <= tolerance) {
            const Separation start = separationOf(core_, side);
            if (start.gap <= tolerance) return start.coreB;
        }
        if (!rules.grazes || Breadth(core_, side, heading_).least() > tolerance * wide(touchingShare))
            return std::nullopt;
        const Wide middle = core_.middle();
        return std::abs(cross(heading_.way, a - middle)) < std::abs(cross(heading_.way, b - middle)) ? a : b;
    }

    /// The normal that points away from the solid at `place` on the edge; zero if there is none on either side. In a
    /// slit, with solid on both, it faces the motion.
    Wide outwardAt(Ring ring, const Capsule& side, Wide place, float tolerance) const {
        const SolidSides solid(ring, wide(side.a), wide(side.b), place, wide(tolerance));
        return solid.left || solid.right ? solid.outward(heading_.way) : Wide{0, 0};
    }

    /// At a corner or a crossing, a mover with no width can go into an outline without running into any one edge.
    void meetSolid(Ring ring, double firstHit, float tolerance,
                   FunctionRef<void(const Body&, const Sweep&)> report) const {
        if (heading_.length == 0) return;
        const double touching = wide(tolerance * touchingShare), rounding = wide(path_.roundingAt(1)).length();
        const Wide middle = core_.middle(),
                   tip = middle + heading_.way * (core_.reach(middle, heading_.way) + core_.radius());
        const double limit = minOf(heading_.length + rounding, firstHit - 2 * touching);
        const double distance = distanceToSolid(ring, tip, heading_.way, limit, touching, false);
        if (!(distance <= limit)) return;

        const Wide place = tip + heading_.way * distance;
        Capsule front{narrow(place), narrow(place), 0};
        Wide normal{0, 0};
        double travel = distance - rounding;
        forEachSide(ring, [&](const Capsule& side) {
            if (!isWithinReach(place, wide(side.a), wide(side.b), 2 * touching)) return;
            const Wide across = outwardNormal(wide(side.b) - wide(side.a));
            const Wide facing = dot(across, heading_.way) < 0 ? across : -across;
            if (!(dot(facing - normal, heading_.way) < 0)) return;
            front = side;
            normal = facing;
        });
        travel = minOf(travel, entryOf(core_, front, heading_, core_.radius() + rounding).distance);
        report(Body(front), hitAfter(core_, front, heading_, travel, distance,
                                     normal == Wide{0, 0} ? -heading_.way : normal, tolerance));
    }

    const B& body_;
    Core core_;
    Path path_;
    Heading heading_;
    double width_;
};

}  // namespace flatland::detail
