// A convex shape on its way, and what it does at one part of a solid, as if that part were alone.
#pragma once

#include "../../convex/dispatch.hpp"
#include "../../convex/exact/shape_cast.hpp"
#include "../interior.hpp"

namespace flatland::detail {

/// Whether `box`, moving by `motion`, may touch `target`. A NaN says no.
inline bool mayMeet(const AABB& box, Vec2 motion, const AABB& target) {
    if (!boxesTouch(Path{box, motion}.whole(), target)) return false;
    const Vec2d apart = widen(target.min) + widen(target.max) - widen(box.min) - widen(box.max);
    const Vec2d size = widen(target.max) - widen(target.min) + widen(box.max) - widen(box.min);
    return std::abs(cross(widen(motion), apart)) <=
           std::abs(widen(motion.x)) * size.y + std::abs(widen(motion.y)) * size.x;
}

/// What a mover does at a part, and the tolerance that it was judged with.
struct PartCast : CastOutcome {
    float tolerance = 0;
    bool mayStartInOutline = false;  // that the part is an edge of
    Maybe<Segment> edge{};           // if the part is an outline's edge, and the mover is round

    /// Whether it is only at an end of the edge that `earlier` hit. A mover that comes to an edge near its end meets
    /// the next edge there a moment later, and that is no second contact.
    bool isAtEndOf(const PartCast& earlier) const {
        if (!edge || !earlier.edge || hit.count != 1 || earlier.hit.count != 1 || hit.startedInside) return false;
        return hit.points[0] == earlier.edge->a || hit.points[0] == earlier.edge->b;
    }
};

template <AnyProxy Proxy>
class Mover {
public:
    /// The shape is borrowed, and must not be empty.
    Mover(const Proxy& shape, Vec2 motion)
        : shape_(shape), convex_(convexOf(shape)), path_{shape.bounds(), motion}, swept_(path_.whole()),
          tolerance_(toleranceOf(swept_)), heading_(motion), round_(paddedIfRound()) {}

    const ConvexProxy& convex() const { return convex_; }
    const Path& path() const { return path_; }
    const Heading& heading() const { return heading_; }
    FLATLAND_INLINE float toleranceWith(const AABB& target) const { return toleranceOf(merged(swept_, target)); }
    /// With an outline, where the mover starts.
    float toleranceAtStart(const Solid& outline) const {
        return toleranceWith(boundsToJudgeBy(outline, paddedBoundsAt(0)));
    }
    /// Of the path alone.
    float tolerance() const { return tolerance_; }
    /// Its bounds at a time, and the tolerance round them.
    AABB paddedBoundsAt(float t) const { return grownBox(path_.at(t), tolerance_); }
    /// Along its whole path.
    Search searchUpTo(float t, StartProbe& probe) const {
        return {paddedBoundsAt(0), path_.motion, t, round_ ? &*round_ : nullptr, &probe};
    }
    ConvexProxy at(float t) const { return convex_.shifted(heading_.vector * widen(t)); }

    /// Whether it has no width across its path, as a point has, or a Segment that goes end first.
    bool isThin(float tolerance) const {
        if (2 * convex_.radius() > widen(tolerance)) return false;
        if (width_ < 0) width_ = overlapAlong(convex_, convex_, heading_.way.perp());
        return width_ <= widen(tolerance);
    }

    /// Grazes are told from misses if the mover is thin, or if `allGrazes` asks for them.
    PartCast castAt(const Part& part, bool allGrazes = false) const {
        const AABB bounds = part.bounds();
        const float tolerance = toleranceWith(part.isJudgedAlone() ? bounds : part.memberBounds());
        const Vec2 slack{tolerance, tolerance};
        const AABB start{path_.start.min - slack, path_.start.max + slack};
        PartCast cast;
        cast.tolerance = tolerance;
        if (!part.isEdge() && !mayMeet(start, path_.motion, bounds)) return cast;

        const bool isNarrowAtEdge = part.isEdge() && !isWide(tolerance), startsNear = boxesTouch(start, bounds);
        CastRules rules{tolerance, allGrazes || isThin(tolerance), true};
        if (isNarrowAtEdge) rules.outward = outwardIfUnclear(part, startsNear, rules);
        LaneCast lanes{path_.motion, tolerance, rules.grazes, cast.hit};
        const Verdict verdict =
            rules.outward == Vec2d{0, 0} ? castProxiesInLanes<Proxy>(shape_, part.shape, lanes) : Verdict::unsure;
        if (verdict == Verdict::hit) cast.kind = CastOutcome::Kind::hit;
        cast.exactT = lanes.exactT;
        if (verdict == Verdict::unsure)
            static_cast<CastOutcome&>(cast) = castExactly(convex_, convexOf(part.shape), path_, rules);
        cast.mayStartInOutline = isNarrowAtEdge ? startsNear : part.isEdge() && cast.hit.startedInside;
        if (part.isEdge() && convex_.radius() > widen(tolerance)) cast.edge = Segment{part.edge().a, part.edge().b};
        return cast;
    }

private:
    /// Whether it is round, or a box, and wide enough. Such a mover cannot lie along an edge, or poke through a corner
    /// between two. So it is in an outline only if it is in an edge, or its middle is inside.
    bool isWide(float tolerance) const {
        if (shape_.rank() != rankOf<Polygon4>) return convex_.radius() > widen(tolerance);
        const Polygon4 box = shape_.template as<Polygon4>();
        return box.suitsLanes() && (manhattan(box.edges()) > narrow(clearOfCorner) * tolerance).all();
    }

    Maybe<Capsule> paddedIfRound() const {
        const Ring ends = convex_.points();
        if (shape_.rank() > rankOf<Capsule>) return std::nullopt;
        return Capsule{ends.front(), ends.back(), narrow(convex_.radius()) + tolerance_};
    }

    /// A mover is on the side of an edge that it comes from. One with no thickness across the edge cannot tell the
    /// sides apart while it is on it or beside it, so there the outline says which is the outside. Elsewhere, zero.
    FLATLAND_COLD Vec2d outwardIfUnclear(const Part& part, bool startsNear, const CastRules& rules) const {
        const double tolerance = widen(rules.tolerance);
        const Vec2d a = widen(part.edge().a), b = widen(part.edge().b);
        const auto outwardAt = [&](Vec2d place) {
            const SolidSides sides(part, place, tolerance);
            return sides.left || sides.right ? sides.outward(heading_.way) : Vec2d{0, 0};
        };
        if (startsNear && convex_.radius() <= tolerance &&
            overlapAlong(convex_, convex_, outwardNormal(b - a)) <= tolerance) {
            const Separation start = separationOf(convex_, part.edge());
            if (start.gap <= tolerance) return outwardAt(start.coreB);
        }
        if (!rules.grazes || Breadth(convex_, part.edge(), heading_).least() > tolerance * widen(touchingShare))
            return {0, 0};
        const Vec2d middle = convex_.middle();
        return outwardAt(std::abs(cross(heading_.way, a - middle)) < std::abs(cross(heading_.way, b - middle)) ? a : b);
    }

    const Proxy& shape_;
    ConvexProxy convex_;
    Path path_;
    AABB swept_;
    float tolerance_;
    Heading heading_;
    Maybe<Capsule> round_;
    mutable double width_ = -1;  // until it is needed
};

}  // namespace flatland::detail
