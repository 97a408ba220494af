// A World as one mover sees it: what stops the mover, and what it is in.
#pragma once

#include "../world/members.hpp"
#include "footing.hpp"
#include "seam.hpp"

namespace flatland::detail {

/// All that a cast meets first. With no contacts, the way is clear.
struct Impact {
    float t = 1;
    ContactList contacts;
    bool startedInside = false;
    Vec2 sidestep{0, 0};  // taken before the motion
};

/// Moving the mover by `normal * depth` frees it from one shape.
struct Overlap {
    SlideContact contact;
    float depth;
    float allowed;  // the depth that would have passed
};

/// How deep in a shape a mover may be left. Each is for when there is no room for the one before.
enum class Fit {
    clear,  // not at all, but for a rounding error
    snug,   // so little that no cast, however short and at however small a shape, finds it inside
    tight   // as much as a cast at that shape still calls touching
};

template <class = void>
class Obstacles {
public:
    /// `padding` is how much wider than the real mover the one that it will be asked about is.
    Obstacles(const Members<>& members, const SlideOptions& options, float padding)
        : members_(members), filter_(options.filter), footing_(options.up, options.maxSlope),
          oneWayLayers_(footing_.hasUp() ? options.oneWayLayers : 0), padding_(padding) {}

    const Footing& footing() const { return footing_; }
    float padding() const { return padding_; }

    void withProxy(Id id, FunctionRef<void(const ShapeProxy&)> use) const {
        members_.shapes.with(id, [&](const auto& shape) { use(ShapeProxy(shape)); });
    }

    /// With `leaving`, the shapes that the mover starts inside do not stop it.
    template <class A>
    Impact cast(const A& mover, Vec2 motion, bool leaving = false) const {
        const ShapeProxy proxy(mover);
        Impact impact;
        forEachEarliest(mover, motion, Blockers{*this, proxy, motion, leaving}, [&](const CastContact& contact) {
            impact.t = contact.t;
            impact.startedInside = impact.startedInside || contact.startedInside;
            Vec2 normal = contact.normal;
            if (proxy.radius() > 0 && !contact.startedInside)
                withProxy(contact.id,
                          [&](const ShapeProxy& target) { normal = surfaceNormal(proxy, motion, contact, target); });
            impact.contacts.merge({contact.id, contact.point, normal});
        });
        return impact;
    }

    /// The deepest of the overlaps that are too deep and that `matter`. `arrival` is the move that brought the mover
    /// here: one-way ground lifts only a mover that rounding has sunk in it.
    std::optional<Overlap> deepestOverlap(const ShapeProxy& mover, Fit fit, Vec2 arrival,
                                          FunctionRef<bool(const Overlap&)> matters) const {
        const AABB box = mover.bounds();
        std::optional<Overlap> deepest;
        const auto consider = [&](Id id, const ShapeProxy& target) {
            const float touching = toleranceOf(merged(box, target.bounds())) * touchingShare;
            const float allowed = fit == Fit::tight ? touching : toleranceOf(box) * touchingShare / 2;
            const std::optional<Penetration> way = wayOutPast(convexOf(mover), box, target, allowed, touching);
            if (!way) return;
            const float rounding = Path{box, -arrival}.toleranceWith(target.bounds()) + padding_;
            if (isOneWay(id) && !(footing_.isGround(way->normal) && way->depth <= rounding)) return;
            const Overlap overlap{{id, way->point, way->normal}, way->depth, allowed};
            const bool deeper =
                !deepest || way->depth > deepest->depth || (way->depth == deepest->depth && id < deepest->contact.id);
            if (deeper && matters(overlap)) deepest = overlap;
        };
        forEachBoxTouching(members_.tree.view(), box, filter_.mask, NoPreview{}, [&](Id id, bool /*isSure*/) {
            if (id != filter_.ignore) withProxy(id, [&](const ShapeProxy& target) { consider(id, target); });
            return true;
        });
        return deepest;
    }

    std::optional<Overlap> deepestOverlap(const ShapeProxy& mover, Fit fit, Vec2 arrival = {0, 0}) const {
        return deepestOverlap(mover, fit, arrival, [](const Overlap&) { return true; });
    }

    /// Visits the shapes, but for one-way ones, that a moving box may reach.
    void forEachSolidAlong(const AABB& box, Vec2 motion, FunctionRef<void(const ShapeProxy&)> visit) const {
        members_.forEachAlong(box, motion, 1, filter_, [&](Id id, const auto& shape) {
            if (!isOneWay(id)) visit(ShapeProxy(shape));
            return 1.0F;
        });
    }

    /// How far the mover must go along `direction` to be wholly past the shape.
    float distancePast(const ShapeProxy& mover, Id id, Vec2 direction) const {
        float distance = 0;
        withProxy(id, [&](const ShapeProxy& target) {
            distance = roundedUp(overlapAlong(convexOf(target), convexOf(mover), widen(direction)));
        });
        return distance;
    }

private:
    /// The targets of one cast.
    struct Blockers {
        const Obstacles& obstacles;
        const ShapeProxy& mover;
        Vec2 motion;
        bool leaving;

        /// A cast in a crowd comes back to the same shapes many times, and judging one takes a cast of its own.
        struct Judged {
            Id id = noId;
            bool blocks = false;
        };
        mutable std::array<Judged, 64> judged{};

        template <class Visit>
        void forEachNear(const AABB& box, Vec2 along, Visit visit) const {
            obstacles.members_.forEachAlong(box, along, 1, obstacles.filter_, [&](Id id, const auto& shape) {
                const bool oneWay = obstacles.isOneWay(id);
                if (!oneWay && !leaving) return visit(id, shape);
                Judged& last = judged[id % judged.size()];
                if (last.id != id) last = {id, blocks(ShapeProxy(shape), oneWay)};
                return last.blocks ? visit(id, shape) : 1;
            });
        }

        bool blocks(const ShapeProxy& target, bool oneWay) const {
            const std::optional<CastHit> hit = castProxies(mover, motion, target);
            if (!hit || hit->startedInside) return false;
            if (!oneWay) return true;
            return (obstacles.footing_.isGround(hit->normal) || isUnderfoot(*hit, target)) && !isAtSeam(*hit, target);
        }

        /// A mover that is passing through one piece of a platform meets the corner of the next, with a normal of its
        /// own outline that can pass for ground. A platform in one piece has no such corner.
        bool isAtSeam(const CastHit& hit, const ShapeProxy& target) const {
            const float tolerance = Path{mover.bounds(), motion}.toleranceWith(target.bounds());
            const ConvexProxy core = convexOf(mover).shifted(widen(motion * hit.t));
            if (restsOnFace(core, widen(hit.points[0]), convexOf(target), obstacles.footing_, widen(tolerance)))
                return false;
            const AABB box = translated(mover.bounds(), motion * hit.t);
            bool found = false;
            obstacles.members_.forEachOverlap(Circle{hit.points[0], tolerance}, obstacles.filter_, [&](Id id) {
                if (!obstacles.isOneWay(id)) return true;
                obstacles.withProxy(id, [&](const ShapeProxy& piece) {
                    found = obstacles.wayOutPast(core, box, piece, tolerance, tolerance).has_value();
                });
                return !found;
            });
            return found;
        }

        /// The tip of the next piece of ground can meet the very foot of the mover's side. It has to stop the mover,
        /// which then steps onto it, or the mover would be inside it and fall through.
        bool isUnderfoot(const CastHit& hit, const ShapeProxy& target) const {
            const Vec2 up = obstacles.footing_.up(), left = motion.normalized().perp();
            const Vec2d above = widen(left) * signOf(flatland::dot(left, up));
            const ConvexProxy core = convexOf(mover).shifted(widen(motion * hit.t));
            const double sliver = 2 * widen(Path{mover.bounds(), motion}.toleranceWith(target.bounds()));
            const auto heightOf = [&](Vec2 point) { return core.reach(widen(point), -above) + core.radius(); };
            const ConvexProxy other = convexOf(target);
            if (overlapAlong(core, core, above) > 2 * sliver)
                return maxOf(heightOf(hit.points[0]), heightOf(hit.points[1])) < sliver &&
                       other.hasCornerWithin(widen(hit.points[0]), other.radius() + sliver);
            // A mover that is all foot is stopped only by a tip.
            return above != Vec2d{0, 0} && flatland::dot(hit.normal, up) > 0 &&
                   minOf(overlapAlong(core, other, above), overlapAlong(other, core, above)) < 2 * sliver;
        }
    };

    bool isOneWay(Id id) const { return oneWayLayers_ != 0 && (members_.tree.layers(id) & oneWayLayers_) != 0; }

    /// The way out, if the mover is in by more than `allowed`. It is worked out in double, since a small mover must
    /// not sink into a large shape by that shape's tolerance: the next tile would be a step.
    std::optional<Penetration> wayOutPast(const ConvexProxy& core, const AABB& box, const ShapeProxy& target,
                                          float allowed, float touching) const {
        if (!isConcave(target)) {
            const ConvexProxy other = convexOf(target);
            const Separation apart = separationOf(core, other);
            if (!(apart.gap < -widen(allowed))) return std::nullopt;
            // Right on a floor with no thickness both ways are as short, and only up is any use.
            if (dot(apart.normal, widen(footing_.up())) > 0) {
                const double upward = overlapAlong(other, core, apart.normal);
                if (upward + apart.gap <= widen(touching))
                    return Penetration{narrow(apart.normal) + Vec2{0, 0}, roundedUp(upward),
                                       nearestOnTarget(other, apart)};
            }
            return Penetration{narrow(-apart.normal) + Vec2{0, 0}, roundedUp(-apart.gap),
                               nearestOnTarget(other, apart)};
        }
        OutlineEscape escape(core, box, *target.ring(), widen(allowed));
        if (!escape.isInside()) return std::nullopt;
        const Penetration way = escape.find();
        // In a slot that just fits, the way out of a rounding error is out of the whole slot.
        if (way.depth > 16 * touching && !OutlineEscape(core, box, *target.ring(), widen(touching)).isInside())
            return std::nullopt;
        return way;
    }

    const Members<>& members_;
    Filter filter_;
    Footing footing_;
    std::uint32_t oneWayLayers_;
    float padding_;
};

}  // namespace flatland::detail
