// One mover against one target of any form. A concave target is met edge by edge, so it may be met several times.
#pragma once

#include "ring_pair.hpp"
#include "sweep_lanes.hpp"
#include "way_out.hpp"

namespace flatland::detail {

/// Neither may be empty or concave.
FLATLAND_NOINLINE Sweep sweepBodies(const Body& mover, Vec2 motion, const Body& target, const SweepRules& rules) {
    return withForms(mover, target, [&]<class First, class Second>(const First& first, const Second& second) {
        if constexpr (OneOf<Ring, First, Second> || !OneOf<Hull, First, Second>) {
            SweepRules settled = rules;
            const Path path{mover.bounds(), motion};
            if (settled.tolerance == 0) settled.tolerance = path.toleranceWith(target.bounds());
            return sweepCores(coreOf(mover), coreOf(target), path, settled);
        } else {
            return sweepForms(first, motion, second, rules);
        }
    });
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

class Mover {
public:
    /// The body must not be empty.
    Mover(const Body& body, Vec2 motion)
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
        const auto report = [&](const Body& piece, const Sweep& sweep) {
            if (sweep.outcome != Sweep::Outcome::miss) visit({id, piece, tolerance, sweep});
        };
        if (!isConcave(target)) return report(target, sweepBodies(body_, path_.motion, target, rules));

        const Ring ring = *target.ring();
        OutlineEscape escape(core_, path_.start, ring, wide(tolerance * touchingShare));
        if (boxesTouch(path_.start, bounds) && escape.isInside()) {
            const WayOut out = escape.find();
            return report(target, startedInside(wide(out.normal), out.point));
        }
        forEachSide(ring, [&](const Capsule& side) {
            if (!mayMeet(box, path_.motion, boxFromCorners(side.a, side.b))) return;
            const Body piece(side);
            SweepRules ofSide = rules;
            if (needsSolidSide(side, box, rules)) ofSide.outward = outwardOf(ring, side, tolerance);
            report(piece, sweepBodies(body_, path_.motion, piece, ofSide));
        });
    }

private:
    /// A mover with no thickness across an edge cannot tell its sides apart while on it or beside it.
    bool needsSolidSide(const Capsule& side, const AABB& box, const SweepRules& rules) const {
        const Wide across = outwardNormal(wide(side.b) - wide(side.a));
        if (overlapAlong(core_, core_, across) > wide(rules.tolerance) && !rules.grazes) return false;
        if (boxesTouch(box, boundsOf(side)) && separationOf(core_, side).gap <= wide(rules.tolerance))
            return overlapAlong(core_, core_, across) <= wide(rules.tolerance) || isBeside(side, rules);
        return rules.grazes && isBeside(side, rules);
    }
    bool isBeside(const Capsule& side, const SweepRules& rules) const {
        return Breadth(core_, side, heading_).least() <= wide(rules.tolerance * touchingShare);
    }

    /// The normal that points away from the solid; zero if there is solid on both sides or on neither.
    static Wide outwardOf(Ring ring, const Capsule& side, float tolerance) {
        const Wide across = outwardNormal(wide(side.b) - wide(side.a));
        // An uneven share of the way along, where another edge is unlikely to cross.
        const Wide on = wide(side.a) + (wide(side.b) - wide(side.a)) * 0.4321, step = across * (wide(tolerance) / 1024);
        const bool ahead = encloses(ring, on + step), behind = encloses(ring, on - step);
        return ahead == behind ? Wide{0, 0} : behind ? across : -across;
    }

    const Body& body_;
    Core core_;
    Path path_;
    Heading heading_;
    double width_;
};

}  // namespace flatland::detail
