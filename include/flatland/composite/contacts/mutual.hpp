// The contacts of two solids.
//  1. They take turns: each part of one is a convex shape against the other, and keeps the normals that its own solid
//     has too.
//  2. If they are too deep for any two faces to agree, each member of the smaller is led out by itself.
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
void forEachMutualContact(const Solid& own, const Solid& other, float margin, PairVisit visit) {
    forEachPartNear(own, other.bounds(), widen(margin), [&](const Part& part) {
        if (part.isEnclosed) return;
        forEachContact<Proxy>(other, part.shape, margin, [&](const Part& theirs, const Manifold& manifold) {
            std::optional<Manifold> turned = turnedRound(manifold);
            const float tolerance = part.toleranceWith(theirs.memberBounds());
            // A contact on the way out is on the part only once that has moved.
            for (const ContactPoint& end :
                 Span<ContactPoint>(turned->points).first(static_cast<std::size_t>(turned->count))) {
                const ConvexProxy onPart(pointOnB(end, turned->normal));
                if (separationOf(convexOf(part.shape), onPart).gap > widen(cornerReach * tolerance)) return;
            }
            turned = ExposedContact(own, convexOf(theirs.shape), part, tolerance, margin).ifExposed(*turned);
            if (turned) visit(theirs.id(), part.id(), *turned);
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

/// An outline that is deep in a solid goes the way that its bounds would.
inline void forEachContactOfBuriedOutline(const Solid& outline, const Solid& solid, PairVisit visit) {
    const ShapeProxy box(outline.bounds());
    forEachContactOnTheWayOut(
        solid, convexOf(box), outline.bounds(), [&](const Part& theirs, const Manifold& manifold) {
            const Vec2d onThem = pointOnB(manifold.points[0], manifold.normal);
            PartId deepest;
            double most = -doubleInfinity;
            forEachPartNear(outline, outline.bounds(), 0, [&](const Part& edge) {
                const double reach = dot(widen(edge.edge().a) - onThem, widen(manifold.normal));
                if (reach > most || (reach == most && edge.id() < deepest)) deepest = edge.id();
                most = maxOf(reach, most);
            });
            const float depth = maxOf(narrow(most), 0.0F);
            visit(deepest, theirs.id(),
                  *singleContact(manifold.normal, depth, narrow(onThem) + manifold.normal * (depth / 2), 0));
        });
}

/// Step 2.
template <AnyProxy Proxy>
FLATLAND_COLD void forEachContactOfBuried(const Solid& own, const Solid& other, PairVisit visit) {
    own.forEachMember({other.bounds()}, [&](MemberId /*id*/, const Solid& member) {
        if (member.hasOutlines()) {
            if (cutsInto(member, other)) forEachContactOfBuriedOutline(member, other, visit);
            return searchOn;
        }
        return member.forEachPart({member.bounds()}, [&](const Part& part) {
            forEachContact<Proxy>(other, part.shape, 0, [&](const Part& theirs, const Manifold& manifold) {
                if (manifold.depth > theirs.toleranceWith(part.bounds())) visit(part.id(), theirs.id(), manifold);
            });
            return searchOn;
        });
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
    forEachMutualContact<Proxy>(b, a, margin, fromA);
    forEachMutualContact<Proxy>(a, b, margin, fromB);
    if (pushes) return;
    if (halfPerimeterOf(b.bounds()) < halfPerimeterOf(a.bounds())) forEachContactOfBuried<Proxy>(b, a, fromB);
    else forEachContactOfBuried<Proxy>(a, b, fromA);
}

}  // namespace flatland::detail
