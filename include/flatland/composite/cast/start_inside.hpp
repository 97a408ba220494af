// The contacts of a mover that starts inside a solid. Their normals lead out of the whole solid, and not into the next
// tile.
#pragma once

#include "../../base/maybe.hpp"
#include "../contacts/exposed_contact.hpp"
#include "../depenetration.hpp"
#include "../nearest.hpp"
#include "mover.hpp"

namespace flatland::detail {

template <class Proxy>
class StartInside {
public:
    /// Both are borrowed.
    StartInside(const Mover<Proxy>& mover, const Solid& solid) : mover_(mover), solid_(solid) {}

    Placement placementIn(const Solid& outline) const {
        const float touching = mover_.toleranceAtStart(outline) * touchingShare;
        return detail::placementIn(outline, mover_.convex(), mover_.path().start, widen(touching));
    }

    /// The edges of one outline come one after another, so the last answer is kept.
    bool isInOutlineOf(const Part& edge) {
        if (edge.member != lastOutline_) isInLastOutline_ = placementIn(*edge.outline) == Placement::inside;
        lastOutline_ = edge.member;
        return isInLastOutline_;
    }

    /// For a convex part that the mover is in.
    Vec2 normalOutOf(const Part& part, float tolerance) {
        const std::optional<Manifold> contact = exposedContactOf(solid_, mover_.convex(), part, tolerance, 0);
        return contact ? withoutNegativeZero(-contact->normal) : normalOut();
    }

    /// For an outline that the mover is in. The point is where the mover would touch it once it is out.
    FLATLAND_COLD CastContact contactWith(const Solid& outline) {
        const ConvexProxy freed = mover_.convex().shifted(wayOut());
        const AABB box = translated(mover_.path().start, narrow(wayOut()));
        const NearestPart nearest = nearestPart(outline, freed, box);
        return {0, nearest.id.target(), narrow(nearest.coreB), normalOut(), true};
    }

private:
    Vec2d wayOut() {
        if (!wayOut_) wayOut_ = shortestWayOut(solid_, mover_.convex(), mover_.path().start);
        return *wayOut_;
    }

    /// A cast may call a mover inside that the whole solid takes for touching. Then its deepest part has the say.
    Vec2 normalOut() {
        if (wayOut() != Vec2d{0, 0}) return narrow(wayOut().normalized());
        return narrow(Penetration(solid_, mover_.convex(), mover_.path().start).normal);
    }

    const Mover<Proxy>& mover_;
    const Solid& solid_;
    Maybe<Vec2d> wayOut_;
    MemberId lastOutline_{noId, noId};
    bool isInLastOutline_ = false;
};

}  // namespace flatland::detail
