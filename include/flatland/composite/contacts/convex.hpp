// Every contact of a convex shape with a solid, for a physics solver.
//  1. It gets the exposed contact with each part that is near (exposed_contact.hpp).
//  2. If it is too deep for those to lead it out, it also gets the contacts of the place where it would come out.
#pragma once

#include "../any_pair.hpp"
#include "../depenetration.hpp"
#include "../nearest.hpp"
#include "exposed_contact.hpp"

namespace flatland::detail {

using ContactVisit = FunctionRef<void(const Part&, const Manifold&)>;
/// The manifold of the shape and a part by themselves.
using PairContact = FunctionRef<std::optional<Manifold>(const Part&)>;

/// Step 2: the contacts after the shortest way out, each deeper by as much as that move goes along its normal.
template <class = void>
void forEachContactOnTheWayOut(const Solid& solid, const ConvexProxy& shape, const AABB& box, ContactVisit visit) {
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

/// Steps 1 and 2. A part may come twice. `asEdge` is the shape as a part, if it is an outline's edge.
template <class = void>
FLATLAND_NOINLINE void forEachContact(const Solid& solid, const ShapeProxy& proxy, float margin,
                                      PairContact contactWith, ContactVisit visit, const Part* asEdge = nullptr) {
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
        const Vec2d toMiddle =
            asEdge != nullptr ? inwardFrom(*asEdge) * widen(halfPerimeterOf(asEdge->outline->bounds())) : Vec2d{0, 0};
        const std::optional<Manifold> exposed = ExposedContact(solid, shape, part, own, margin).from(*alone, toMiddle);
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
void forEachContact(const Solid& solid, const Proxy& shape, float margin, ContactVisit visit, const Part* asEdge) {
    const auto contactWith = [&](const Part& part) { return proxiesCollide<Proxy>(shape, part.shape, margin); };
    forEachContact(solid, shape, margin, contactWith, visit, asEdge);
}

}  // namespace flatland::detail
