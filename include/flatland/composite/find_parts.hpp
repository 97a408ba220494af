// Which parts of a level a shape overlaps, and which one a hit is on.
#pragma once

#include "any_pair.hpp"
#include "contacts/exposed_contact.hpp"
#include "level.hpp"

namespace flatland::detail {

/// `visit` returns false to stop.
template <AnyProxy Proxy = ShapeProxy>
void forEachPartTouching(const Level& level, ShapeRef region, FunctionRef<bool(std::uint32_t)> visit) {
    const Proxy shape(region);
    if (isEmpty(shape)) return;
    const Search search = searchAround(shape, 0);
    const auto visitAll = [&](FunctionRef<bool(const Part&)> touches) {
        level.forEachMember(search, [&](MemberId id, const Solid& member) {
            if (id.isOnePart && member.hasOutlines())
                return stopIf(touchesAnyShape<Proxy>(member, shape) && !visit(id.firstPart));
            return member.forEachPart(search,
                                      [&](const Part& part) { return stopIf(touches(part) && !visit(part.number())); });
        });
    };
    if (shape.ring() == nullptr)
        return visitAll([&](const Part& part) { return proxiesTouch<Proxy>(shape, part.shape); });
    withRingAsSolid({0}, *shape.ring(), [&](const Solid& outline) {
        visitAll([&](const Part& part) { return touchesSolid<Proxy>(outline, part.shape); });
    });
}
FLATLAND_COMPILED(void forEachPartTouching(const Level&, ShapeRef, FunctionRef<bool(std::uint32_t)>));

/// How well a part suits a hit. Several meet at a corner, and only one may have that normal on the solid's surface.
template <class = void>
struct HitMatch {
    double pastTolerance = doubleInfinity;  // how far the point is beyond the part's own tolerance
    double facing = 0;                      // the cosine between the hit's normal and the part's
    double gap = 0;
    std::uint32_t number = noId;

    HitMatch() = default;
    HitMatch(const Solid& solid, const Part& part, Vec2 point, Vec2 normal) : number(part.number()) {
        constexpr double buried = -2;
        const float tolerance = part.toleranceWith(boundsOf(point));
        gap = maxOf(separationOf(convexOf(part.shape), ConvexProxy(widen(point))).gap, 0.0);
        pastTolerance = maxOf(gap - widen(cornerReach * tolerance), 0.0);
        const ConvexProxy above(widen(point) + widen(normal) * widen(tolerance));
        const auto contact =
            exposedContactOf(solid, above, part, tolerance, narrow(gap + clearOfCorner * widen(tolerance)));
        facing = contact ? -dot(widen(contact->normal), widen(normal)) : buried;
    }

    bool isBetterThan(const HitMatch& other) const {
        if (pastTolerance != other.pastTolerance) return pastTolerance < other.pastTolerance;
        if (facing != other.facing) return facing > other.facing;
        return gap != other.gap ? gap < other.gap : number < other.number;
    }
};

template <std::same_as<Level> L>
std::uint32_t partOfHit(const L& level, Vec2 point, Vec2 normal) {
    if (isInsideOut(level.bounds()) || !isFinite(point)) return noId;
    const Solid solid(level);
    HitMatch best;
    const auto findWithin = [&](double distance) {
        forEachPartNear(solid, boundsOf(point), distance, [&](const Part& part) {
            const HitMatch own(solid, part, point, normal);
            const double hair = minOf(distance, widen(halfPerimeterOf(part.bounds())) * furthestHitShare);
            if (own.pastTolerance <= hair && own.isBetterThan(best)) best = own;
        });
    };
    findWithin(0);
    if (best.number != noId) return best.number;

    // A hit that started inside an outline is far from any edge.
    std::uint32_t around = noId;
    forEachOutlineNear(solid, boundsOf(point), [&](MemberId /*id*/, const Solid& outline) {
        if (outline.holds(widen(point)))
            around = minOf(nearestPart(outline, ConvexProxy(widen(point)), boundsOf(point)).id.number(), around);
    });
    if (around != noId) return around;

    // A hit that came from far across the level has that path's tolerance, and may have been kept short of a thin wall.
    findWithin(widen(cornerReach * toleranceOf(level.bounds())));
    return best.number;
}
FLATLAND_COMPILED(std::uint32_t partOfHit(const Level&, Vec2, Vec2));

}  // namespace flatland::detail
