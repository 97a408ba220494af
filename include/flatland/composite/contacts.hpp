// Every contact of a shape with a solid, for a physics solver.
//  1. A convex shape gets the exposed contact with each part that is near (exposed_contact.hpp).
//  2. If it is too deep for those to lead it out, it also gets the contacts of the place where it would come out.
//  3. Two concave shapes take turns: each part of one is a convex shape against the other, and keeps the normals that
//     its own solid has too.
#pragma once

#include "../base/sort.hpp"
#include "../base/span.hpp"
#include "any_pair.hpp"
#include "depenetration.hpp"
#include "exposed_contact.hpp"
#include "nearest.hpp"
#include "outline.hpp"

#include <vector>

namespace flatland::detail {

using ContactVisit = FunctionRef<void(const Part&, const Manifold&)>;
/// The manifold of the shape and a part by themselves.
using PairContact = FunctionRef<std::optional<Manifold>(const Part&)>;

/// Step 2: the contacts after the shortest way out, each deeper by as much as that move goes along its normal.
inline void forEachContactOnTheWayOut(const Solid& solid, const ConvexProxy& shape, const AABB& box,
                                      ContactVisit visit) {
    const Vec2d move = shortestWayOut(solid, shape, box);
    if (move == Vec2d{0, 0}) return;
    const ConvexProxy freed = shape.shifted(move);
    const AABB freedBox = translated(box, narrow(move));
    bool found = false;
    const auto deepen = [&](const Part& part, Manifold contact) {
        const float deeper = narrow(-dot(move, widen(contact.normal)));
        if (!(deeper > 0 && contact.depth + deeper > 0)) return;
        contact.depth += deeper;
        for (ContactPoint& end : contact.points)
            end = {end.point + contact.normal * (deeper / 2), end.depth + deeper, end.feature};
        visit(part, contact);
        found = true;
    };
    const double reach = widen(toleranceOf(merged(box, freedBox)));
    forEachPartNear(solid, freedBox, reach, [&](const Part& part) {
        const float tolerance = part.toleranceWith(freedBox);
        if (const auto contact = exposedContactOf(solid, freed, part, tolerance, narrow(clearOfCorner) * tolerance))
            deepen(part, *contact);
    });
    if (found) return;

    // Among parts as small as the tolerance, or at the very bottom of a wedge, no face is long enough to be seen
    // exposed.
    forEachPartNear(solid, freedBox, reach, [&](const Part& part) {
        if (const auto contact = contactAlone(freed, part, part.toleranceWith(freedBox))) deepen(part, *contact);
    });
}

/// Steps 1 and 2. A part may come twice.
FLATLAND_NOINLINE void forEachContact(const Solid& solid, const ShapeProxy& proxy, float margin,
                                      PairContact contactWith, ContactVisit visit) {
    const ConvexProxy shape = convexOf(proxy), middle(shape.middle());
    const AABB box = proxy.bounds();
    float deepestAlone = -infinity, deepestExposed = -infinity, tolerance = toleranceOf(box);
    bool isNearAny = solid.hasOutlines(), leadsMiddleOut = false;
    forEachPartNear(solid, box, widen(margin), [&](const Part& part) {
        isNearAny = true;
        const float own = part.toleranceWith(box);
        if (isWithinTolerance(part, box)) tolerance = maxOf(tolerance, own);
        const std::optional<Manifold> alone = contactWith(part);
        if (!alone) return;
        deepestAlone = maxOf(deepestAlone, alone->depth);
        const std::optional<Manifold> exposed = ExposedContact(solid, shape, part, own, margin).from(*alone);
        if (!exposed) return;
        visit(part, *exposed);
        deepestExposed = maxOf(deepestExposed, exposed->depth);
        leadsMiddleOut = leadsMiddleOut || (!part.isEdge() && touchesExactly(middle, convexOf(part.shape)));
    });
    // Step 2 is for a shape that overlaps and has no contact to push it, one that touches and has no contact at all,
    // and one whose middle is buried in a part that gave none.
    const bool isUnanswered =
        deepestAlone > tolerance ? !(deepestExposed > 0) : deepestAlone >= 0 && deepestExposed < 0;
    if (isUnanswered || (isNearAny && !leadsMiddleOut && isDeeperThan(solid, middle.corner(0), widen(tolerance))))
        forEachContactOnTheWayOut(solid, shape, box, visit);
}

template <AnyProxy Proxy>
void forEachContact(const Solid& solid, const Proxy& shape, float margin, ContactVisit visit) {
    const auto contactWith = [&](const Part& part) { return proxiesCollide<Proxy>(shape, part.shape, margin); };
    forEachContact(solid, shape, margin, contactWith, visit);
}

/// One turn of step 3. The manifolds lead from `other`'s parts, which come first, to `own`'s.
template <AnyProxy Proxy>
void forEachMutualContact(const Solid& own, const Solid& other, float margin,
                          FunctionRef<void(const Part&, const Part&, const Manifold&)> visit) {
    forEachPartNear(own, other.bounds(), widen(margin), [&](const Part& part) {
        forEachContact<Proxy>(other, part.shape, margin, [&](const Part& theirs, const Manifold& manifold) {
            std::optional<Manifold> turned = manifold;
            reverse(turned);
            const float tolerance = part.toleranceWith(theirs.memberBounds());
            // A contact on the way out is on the part only once that has moved.
            for (const ContactPoint& end :
                 Span<ContactPoint>(turned->points).first(static_cast<std::size_t>(turned->count))) {
                const ConvexProxy onPart(pointOnB(end, turned->normal));
                if (separationOf(convexOf(part.shape), onPart).gap > widen(cornerReach * tolerance)) return;
            }
            turned = ExposedContact(own, convexOf(theirs.shape), part, tolerance, margin).ifExposed(*turned);
            if (turned) visit(theirs, part, *turned);
        });
    });
}

/// Whether an outline is in a solid by more than touching.
inline bool cutsInto(const Solid& outline, const Solid& solid) {
    const auto isInOutline = [&](const Part& part) {
        const float touching = part.toleranceWith(outline.bounds()) * touchingShare;
        return placementIn(outline, convexOf(part.shape), part.shape.bounds(), widen(touching)) == Placement::inside;
    };
    // Two outlines that coincide only touch each other's edges, so look just inside those.
    const auto hasSolidInside = [&](const Part& edge) {
        const double tolerance = widen(edge.toleranceWith(solid.bounds()));
        const Vec2d middle = (widen(edge.edge().a) + widen(edge.edge().b)) / 2;
        const Vec2d inner = middle - SolidSides(edge, middle, tolerance).outward({0, 0}) * (2 * tolerance);
        return outline.holds(inner) && isDeeperThan(solid, inner, tolerance);
    };
    return anyPartNear(solid, outline.bounds(), 0, isInOutline) ||
           anyPartNear(outline, solid.bounds(), 0, hasSolidInside);
}

/// Step 3, for an outline `a` with these points.
template <AnyProxy Proxy, class Collisions>
void collideOutline(const Solid& a, Ring points, const Solid& b, float margin, Collisions& out) {
    bool pushes = false;
    const auto add = [&](std::uint32_t partA, const Part& ofB, const Manifold& manifold) {
        out.push_back({ofB.id, partA, ofB.index, manifold});
        pushes = pushes || manifold.depth > 0;
    };
    forEachMutualContact<Proxy>(b, a, margin, [&](const Part& ofA, const Part& ofB, const Manifold& manifold) {
        add(ofA.index, ofB, manifold);
    });
    forEachMutualContact<Proxy>(a, b, margin, [&](const Part& ofB, const Part& ofA, const Manifold& manifold) {
        std::optional<Manifold> turned = manifold;
        reverse(turned);
        add(ofA.index, ofB, *turned);
    });
    if (pushes || !cutsInto(a, b)) return;

    // They are too deep for any two faces to agree. The outline goes the way that its bounds would.
    const ShapeProxy box(a.bounds());
    forEachContactOnTheWayOut(b, convexOf(box), a.bounds(), [&](const Part& ofB, const Manifold& manifold) {
        std::size_t deepest = 0;
        for (std::size_t i = 1; i < points.size(); ++i)
            if (flatland::dot(points[i] - points[deepest], manifold.normal) > 0) deepest = i;
        const Vec2d onB = pointOnB(manifold.points[0], manifold.normal);
        const float depth = maxOf(narrow(dot(widen(points[deepest]) - onB, widen(manifold.normal))), 0.0F);
        add(static_cast<std::uint32_t>(deepest), ofB,
            *singleContact(manifold.normal, depth, narrow(onB) + manifold.normal * (depth / 2), 0));
    });
}

/// Which of two contacts between the same parts to keep. A convex shape needs the deeper, which is its way out. Two
/// edges that cross are best separated by the shallower.
enum class Keep { deeper, shallower };

/// Sorts by id, partB and partA, with one contact for each.
template <class Collisions>
void sortAndDeduplicate(Collisions& all, Keep keep) {
    stableSort(all, [keep](const Collision& a, const Collision& b) {
        if (a.id != b.id) return a.id < b.id;
        if (a.partB != b.partB) return a.partB < b.partB;
        if (a.partA != b.partA) return a.partA < b.partA;
        return keep == Keep::deeper ? a.manifold.depth > b.manifold.depth : a.manifold.depth < b.manifold.depth;
    });
    std::size_t kept = 0;
    for (const Collision& next : all) {
        const Collision& last = all[kept > 0 ? kept - 1 : 0];
        if (kept == 0 || last.id != next.id || last.partB != next.partB || last.partA != next.partA) all[kept++] = next;
    }
    all.resize(kept);
}

/// `member(id)` is a convex member as it was given, so that its contact agrees with collide's to the bit.
template <AnyProxy Proxy = ShapeProxy, class Collisions>
void collideWithSolid(ShapeRef a, const Solid& b, FunctionRef<ShapeRef(Id)> member, float margin, Collisions& out) {
    const Proxy shape(a);
    out.clear();
    if (isEmpty(shape)) return;
    if (!countsAsConvex(shape)) {
        const Ring ring = *shape.ring();
        withRingAsSolid(0, ring, [&](const Solid& outline) { collideOutline<Proxy>(outline, ring, b, margin, out); });
        return sortAndDeduplicate(out, Keep::shallower);
    }
    const auto contactWith = [&](const Part& part) {
        return part.isEdge() ? proxiesCollide<Proxy>(shape, part.shape, margin)
                             : anyShapesCollide<Proxy>(a, member(part.id), margin);
    };
    forEachContact(b, shape, margin, contactWith, [&out](const Part& part, const Manifold& manifold) {
        out.push_back({part.id, 0, part.index, manifold});
    });
    sortAndDeduplicate(out, Keep::deeper);
}
FLATLAND_COMPILED(void collideWithSolid(ShapeRef, const Solid&, FunctionRef<ShapeRef(Id)>, float,
                                        std::vector<Collision>&));

}  // namespace flatland::detail
