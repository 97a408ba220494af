// A ray cast at a solid.
//  1. Cast at each part along the ray, shortening the search to the nearest hit so far.
//  2. See whether the ray starts in an outline. One that starts on an outline may sink in while it crosses no edge
//     (ray_at_outline.hpp).
//  3. If it passed close to a corner, it may have gone down a seam, or have been given a buried normal. A hit there, or
//     at the very start, gets the normal that the solid has (ray_at_seam.hpp).
//  4. If a wall with no thickness may be beside the hit, keep the hit's point in front of it (thin_walls.hpp).
#pragma once

#include "../../convex/simd/raycast.hpp"
#include "../any_pair.hpp"
#include "../level.hpp"
#include "../outline.hpp"
#include "ray_at_outline.hpp"
#include "ray_at_seam.hpp"
#include "thin_walls.hpp"

namespace flatland::detail {

/// The ring must be convex, and not empty.
inline std::optional<RayHit> rayAgainst(const Ray& ray, Ring ring, float maxDistance) {
    return raycastExactly(ray, ring, boxAround(ring), maxDistance);
}

FLATLAND_INLINE Search searchAlong(const Ray& ray, float length, StartProbe* probe = nullptr) {
    const Vec2 fastest = ray.dir * (1 + 2 * unitLengthSlack);  // in case dir is a little short
    // Number by number: GCC copies a whole Vec2 through memory, which stalls.
    return {{{ray.origin.x, ray.origin.y}, {ray.origin.x, ray.origin.y}}, fastest, length, nullptr, probe};
}

template <SolidOfParts S>
class SolidRaycast {
public:
    /// All are borrowed. If the solid is a member of a `whole`, the normal is the whole's.
    SolidRaycast(const S& solid, const Ray& ray, float maxDistance, const Solid* whole = nullptr)
        : solid_(solid), whole_(whole), ray_(ray), maxDistance_(maxDistance), probe_{widen(ray.origin)} {}

    /// The nearest hit, which lasts as long as this does. A tie goes to the lower id.
    FLATLAND_INLINE const std::optional<RayHit>& find() {
        castAtParts();
        if (probe_.isInOutline || isOnOutline_) lookAtStart();
        const bool isCloseCall = passesCorner_ || isOnOutline_ || startsOnPart_;
        if (isCloseCall) lookAtSeams();
        if (best_ && (isCloseCall || thinWalls_ > int{isBestThin_})) stayShortOfWalls();
        return best_;
    }

    Id id() const { return id_.id; }

private:
    float limit() const { return best_ ? best_->t : ray_.dir == Vec2{0, 0} ? 0 : maxDistance_; }

    template <class Parts, class Visit>
    FLATLAND_INLINE void forEachPartOf(const Parts& solid, Visit visit) {
        const auto visitPart = [&](const Part& part) FLATLAND_INLINE_LAMBDA {
            visit(part);
            return limit();
        };
        if constexpr (std::same_as<Parts, Solid>) solid.forEachPart(searchAlong(ray_, limit(), &probe_), visitPart);
        else
            solid.forEachPart(searchAlong(ray_, limit(), &probe_), visitPart,
                              [this](Id id, const Level& level) { return tryLevel(id, level); });
    }

    FLATLAND_INLINE Maybe<float> tryLevel(Id id, const Level& level) {
        LevelRayHit found;
        const Verdict verdict = level.tryRay(ray_, limit(), found);
        if (verdict == Verdict::unsure) return std::nullopt;
        if (verdict == Verdict::hit) consider({id, found.part, true}, found.hit);
        return limit();
    }

    FLATLAND_NOINLINE void castAtParts() {
        forEachPartOf(solid_, [this](const Part& part)
                                  FLATLAND_INLINE_LAMBDA { part.isEdge() ? castAtEdge(part) : castAtConvex(part); });
    }

    /// Of two hits on one outline at once, the start inside it, or else the edge that faces the ray more squarely.
    FLATLAND_INLINE void consider(MemberId id, const std::optional<RayHit>& hit, bool isThin = false) {
        if (hit) consider(id, *hit, isThin);
    }
    FLATLAND_INLINE void consider(MemberId id, const RayHit& hit, bool isThin = false) {
        if (best_ && !(hit.t <= best_->t)) return;
        if (best_ && hit.t == best_->t) {
            const bool squarer = hit.startedInside || flatland::dot(hit.normal - best_->normal, ray_.dir) < 0;
            if (!(id < id_ || (id == id_ && squarer))) return;
        }
        best_.emplace(hit);
        id_ = id;
        isBestThin_ = isThin;
    }

    FLATLAND_INLINE void castAtConvex(const Part& part) {
        part.shape.withForm([&](const auto& form) {
            passesCorner_ = mayPassCorner(ray_, form) || passesCorner_;
            const bool isThin = mayCrossThinWall(ray_, form);
            thinWalls_ += int{isThin};
            const std::optional<RayHit> hit = rayAgainst(ray_, form, maxDistance_);
            if (!hit) return;
            startsOnPart_ = startsOnPart_ || heightAbove(ray_, *hit) <= clearanceFor(ray_, spanOf(form));
            consider(part.member, hit, isThin);
        });
    }

    FLATLAND_NOINLINE void castAtEdge(const Part& part) {
        const double band = surfaceBand(ray_, part.memberBounds());
        const bool startsOnEdge = isOnEdge(widen(ray_.origin), part.edge(), band);
        isOnOutline_ = isOnOutline_ || startsOnEdge;
        passesCorner_ = mayPassCorner(ray_, part.edge()) || passesCorner_;
        const Vec2d end = widen(ray_.origin) + widen(ray_.dir) * widen(maxDistance_);
        if (isOnEdge(end, part.edge(), 2 * band) && isThinEdge(part, end))
            return consider(part.member, raycastFormExactly(ray_, part.edge(), maxDistance_));

        const Entry entry = crossingOfEdge(ray_, part.edge());
        if (!entry.found() || !(entry.distance > 0) || (checksWayIn_ && !isWayIn(ray_, part, entry, startsOnEdge)))
            return;
        // Two edges at one place are the two sides of a thin wall.
        if (best_ && -std::abs(entry.distance - widen(best_->t)) * dot(entry.normal, widen(ray_.dir)) <= 2 * band)
            ++thinWalls_;
        consider(part.member,
                 hitWithin(maxDistance_, narrow(entry.distance), narrow(entry.coreB), narrow(entry.normal)));
    }

    FLATLAND_NOINLINE void lookAtStart() {
        if (isOnOutline_) {
            best_.reset();
            checksWayIn_ = true;
            castAtParts();
        }
        const Vec2d origin = widen(ray_.origin);
        solid_.forEachMember({boundsOf(ray_.origin)}, [&](MemberId id, const Solid& outline) {
            if (!outline.hasOutlines()) return searchOn;
            const double band = isOnOutline_ ? surfaceBand(ray_, boundsToJudgeBy(outline, boundsOf(ray_.origin))) : 0;
            if (isOnOutline_ ? isDeeperThan(outline, origin, band) : outline.holds(origin)) {
                consider(id, hitFromInside(ray_, outline));
            } else if (isOnOutline_) {
                // An edge that it hits has a better point and normal than sinking in there would give.
                const double length = maxOf(widen(limit()) - (best_ && id_ == id ? band : 0), 0.0);
                consider(id, hitFromSurface(ray_, outline, length, band));
            }
            return searchOn;
        });
    }

    FLATLAND_NOINLINE void lookAtSeams() {
        const Solid solid(solid_);
        if (passesCorner_) {
            const float open = limit();
            forEachPartOf(solid,
                          [&](const Part& part) { consider(part.member, hitAtMouthOfSeam(solid, part, ray_, open)); });
        }
        if (!best_ || best_->startedInside) return;
        const RayHit exposed = exposedRayHit(whole_ != nullptr ? *whole_ : solid, id_, ray_, *best_);
        // A ray that starts in the whole, and grazes this member further on, did not start in this member.
        if (whole_ == nullptr || !exposed.startedInside || startsAt(solid)) best_ = exposed;
    }

    /// Whether the origin is within the tolerance of a part.
    FLATLAND_COLD bool startsAt(const Solid& solid) const {
        const AABB start = boundsOf(ray_.origin);
        const ConvexProxy origin(widen(ray_.origin));
        return anyPartNear(solid, start, toleranceOf(merged(start, solid.bounds())), [&](const Part& part) {
            return separationOf(convexOf(part.shape), origin).gap <= widen(part.toleranceWith(start));
        });
    }

    FLATLAND_NOINLINE void stayShortOfWalls() {
        const Solid solid(solid_);
        ThinWalls walls(solid, ray_.origin);
        RayHit hit = shortOfWalls(ray_, *best_, [&walls](Vec2 place) { return walls.isPast(place); });
        if (hit.t != best_->t) {
            hit.normal = walls.normal();
            id_ = walls.id().member;
        }
        best_ = hit;
    }

    const S& solid_;
    const Solid* whole_;
    const Ray& ray_;
    float maxDistance_;
    StartProbe probe_;

    std::optional<RayHit> best_;
    MemberId id_;
    bool passesCorner_ = false, startsOnPart_ = false, isOnOutline_ = false, checksWayIn_ = false;
    int thinWalls_ = 0;        // that the ray's line may cross
    bool isBestThin_ = false;  // the best hit is on one of them, and so is in front of that one already
};

template <std::same_as<Solid> S>
std::optional<RayHit> rayAgainstSolid(const Ray& ray, const S& solid, float maxDistance) {
    return SolidRaycast<S>(solid, ray, maxDistance).find();
}

template <std::same_as<Level> L>
std::optional<RayHit> rayAgainstLevel(const Ray& ray, const L& level, float maxDistance) {
    LevelRayHit found;
    const Verdict verdict = level.tryRay(ray, maxDistance, found);
    if (verdict == Verdict::unsure) return rayAgainstSolid(ray, Solid(level), maxDistance);
    return verdict == Verdict::hit ? std::optional(found.hit) : std::nullopt;
}
FLATLAND_COMPILED(std::optional<RayHit> rayAgainstLevel(const Ray&, const Level&, float));

/// For any one shape, concave or not.
template <AnyProxy Proxy = ShapeProxy>
std::optional<RayHit> rayAgainstAnyShape(const Ray& ray, ShapeRef target, float maxDistance) {
    const Proxy shape(target);
    if (isEmpty(shape)) return std::nullopt;
    if (!isConcave(shape)) return shape.withForm([&](const auto& form) { return rayAgainst(ray, form, maxDistance); });
    return withRingAsSolid({0}, *shape.ring(),
                           [&](const Solid& outline) { return rayAgainstSolid(ray, outline, maxDistance); });
}
FLATLAND_COMPILED(std::optional<RayHit> rayAgainstAnyShape(const Ray&, ShapeRef, float));

template <class S>
FLATLAND_INLINE std::optional<RayHit> rayAgainstShape(const Ray& ray, const S& shape, float maxDistance) {
    if constexpr (OpenForm<S>) return rayAgainstAnyShape(ray, shape, maxDistance);
    else
        return withForm(shape,
                        [&](const auto& form) FLATLAND_INLINE_LAMBDA { return rayAgainst(ray, form, maxDistance); });
}

/// Whether the endless ray shares a point with the solid.
template <std::same_as<Solid> S>
bool rayTouchesSolid(const Ray& ray, const S& solid) {
    return solid.holds(widen(ray.origin)) || (!isDegenerate(ray) && rayAgainstSolid(ray, solid, infinity).has_value());
}
FLATLAND_COMPILED(bool rayTouchesSolid(const Ray&, const Solid&));

/// The same for a shape.
template <class S>
bool rayTouches(const Ray& ray, const S& shape) {
    return shapesTouch(ray.origin, shape) || (!isDegenerate(ray) && rayAgainstShape(ray, shape, infinity).has_value());
}
FLATLAND_COMPILED(bool rayTouches(const Ray&, const ShapeRef&));

}  // namespace flatland::detail
