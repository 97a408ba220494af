// The contacts of two solids.
//  1. They take turns: each part of one is a convex shape against the other, and keeps the normals that its own solid
//     has too. The first solid's faces may also lie nearly flat on the second's, or a body that is a hair out of level
//     would rest on one corner.
//  2. If they are too deep for any two faces to agree, take the push that would free the first one's bounding box.
#pragma once

#include "convex.hpp"

namespace flatland::detail {

/// The manifold leads from the first part to the second.
using PairVisit = FunctionRef<void(PartId, PartId, const Manifold&)>;

inline Manifold turnedRound(const Manifold& manifold) {
    std::optional<Manifold> turned = manifold;
    reverse(turned);
    return *turned;
}

/// One turn of step 1. The manifolds lead from `other`'s parts, which come first, to `own`'s.
template <AnyProxy Proxy>
void forEachMutualContact(const Solid& own, const Solid& other, bool mayTilt, float margin, PairVisit visit) {
    forEachPartNear(own, other.bounds(), widen(margin), [&](const Part& part) {
        if (part.isEnclosed) return;
        const auto keepIfOwn = [&](const Part& theirs, const Manifold& manifold) {
            std::optional<Manifold> turned = turnedRound(manifold);
            const float tolerance = part.toleranceWith(theirs.memberBounds());
            // A contact on the way out is on the part only once that has moved.
            for (const ContactPoint& end :
                 Span<ContactPoint>(turned->points).first(static_cast<std::size_t>(turned->count))) {
                const ConvexProxy onPart(pointOnB(end, turned->normal));
                if (separationOf(convexOf(part.shape), onPart).gap > widen(cornerReach * tolerance)) return;
            }
            const ConvexProxy shape = convexOf(theirs.shape);
            const ExposedContact onOwn(own, shape, part, tolerance, margin);
            turned = mayTilt ? onOwn.ifIncidentExposed(*turned) : onOwn.ifExposed(*turned);
            if (turned) visit(theirs.id(), part.id(), *turned);
        };
        forEachContact<Proxy>(other, part.shape, margin, keepIfOwn, mayTilt && part.isEdge() ? &part : nullptr);
    });
}

/// Whether an outline is in a solid by more than touching.
template <class = void>
bool cutsInto(const Solid& outline, const Solid& solid) {
    const auto isInOutline = [&](const Part& part) {
        const float touching = part.toleranceWith(boundsToJudgeBy(outline, part.bounds())) * touchingShare;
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

/// The same for any solid.
template <class = void>
bool anyMemberCutsInto(const Solid& a, const Solid& b) {
    const auto isInB = [&](const Part& part) {
        const AABB box = part.bounds();
        const double tolerance = widen(maxOf(tolerancesWith(b, {box}, box).max, toleranceOf(box)));
        return shortestWayOut(b, convexOf(part.shape), box).length() > tolerance;
    };
    const auto test = [&](MemberId /*id*/, const Solid& member) {
        return stopIf(member.hasOutlines() ? cutsInto(member, b) : anyPartNear(member, member.bounds(), 0, isInB));
    };
    return a.forEachMember({b.bounds()}, test) < 0;
}

/// Step 2.
template <class = void>
FLATLAND_COLD void forEachContactOfBuried(const Solid& a, const Solid& b, PairVisit visit) {
    const ShapeProxy box(a.bounds());
    forEachContactOnTheWayOut(b, convexOf(box), a.bounds(), [&](const Part& ofB, const Manifold& manifold) {
        const Vec2d onB = pointOnB(manifold.points[0], manifold.normal);
        PartId deepest;
        double most = -doubleInfinity;
        forEachPartNear(a, a.bounds(), 0, [&](const Part& part) {
            const double reach = convexOf(part.shape).reach(onB, widen(manifold.normal)) + part.shape.radius();
            if (reach > most || (reach == most && part.id() < deepest)) deepest = part.id();
            most = maxOf(reach, most);
        });
        const float depth = maxOf(narrow(most), 0.0F);
        visit(deepest, ofB.id(),
              *singleContact(manifold.normal, depth, narrow(onB) + manifold.normal * (depth / 2), 0));
    });
}

/// Two parts may come twice.
template <AnyProxy Proxy>
void forEachContactOfSolids(const Solid& a, const Solid& b, float margin, PairVisit visit) {
    bool pushes = false;
    const auto fromA = [&](PartId ofA, PartId ofB, const Manifold& manifold) {
        visit(ofA, ofB, manifold);
        pushes = pushes || manifold.depth > 0;
    };
    const auto fromB = [&](PartId ofB, PartId ofA, const Manifold& manifold) {
        fromA(ofA, ofB, turnedRound(manifold));
    };
    forEachMutualContact<Proxy>(b, a, false, margin, fromA);
    forEachMutualContact<Proxy>(a, b, true, margin, fromB);
    if (!pushes && anyMemberCutsInto(a, b)) forEachContactOfBuried(a, b, visit);
}

}  // namespace flatland::detail
