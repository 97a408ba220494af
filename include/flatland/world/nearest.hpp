// The member of a World that is nearest to a shape, by a best-first search: the BVH's nearer boxes first, and none that
// is further than the best member so far.
#pragma once

#include "../bvh/best_first.hpp"
#include "../composite/closest_parts.hpp"
#include "../composite/ring/closest_points.hpp"
#include "members.hpp"

namespace flatland::detail {

template <class T = void>
class NearestMember {
public:
    /// Both are borrowed.
    NearestMember(const FilteredMembers<T>& members, ShapeRef shape, float maxDistance)
        : members_(members), shape_(shape), box_(reachOf(shape)), best_{noId, {0, 0}, maxDistance} {
        narrowSearch();
    }

    Maybe<Nearest> find() {
        if (isInsideOut(indexable(box_))) return std::nullopt;
        const auto distanceSqTo = [this](const AABB& box) { return distanceSqBetween(box_, box); };
        forEachBoxByCost(members_.all.tree.view(), members_.selection.filter.mask, distanceSqTo, reachSq_,
                         [this](Id id) { consider(id); });
        if (best_.id == noId) return std::nullopt;
        if (!members_.all.hasIndex(best_.id))
            best_.point = closestPointsOf(shape_, members_.all.shapes.refTo(best_.id), best_.distance).onB;
        return best_;
    }

private:
    void consider(Id id) {
        if ((best_.distance == 0 && id > best_.id) || members_.selection.skips(id)) return;
        const Nearest found = measure(id);
        if (!(found.distance < best_.distance || (found.distance == best_.distance && id < best_.id))) return;
        best_ = found;
        narrowSearch();
    }

    /// A plain shape's point is left until it has won.
    Nearest measure(Id id) const {
        const auto to = [&](const auto& indexed) {
            const ClosestPoints closest = closestToIndexed(shape_, indexed, ieeeSqrt(reachSq_));
            return closest.distance < infinity ? Nearest{id, closest.onB, closest.distance}
                                               : Nearest{noId, {0, 0}, infinity};
        };
        const ShapeStore<>& shapes = members_.all.shapes;
        if (const KeptLevel* kept = shapes.level(id)) return to(kept->withId(id));
        if (const IndexedPolygon<>* large = shapes.largePolygon(id)) return to(large->outline(id));
        return {id, {0, 0}, anyShapesGap(shape_, shapes.refTo(id))};
    }

    /// A member that ties may have a box that rounding has put a little further.
    void narrowSearch() {
        const float distance = minOf(best_.distance, worldEdge);
        const double reach = widen(distance) + widen(nextUp(toleranceOf(grownBox(box_, distance))));
        reachSq_ = reach * reach;
    }

    const FilteredMembers<T>& members_;
    ShapeRef shape_;
    AABB box_;
    Nearest best_;
    double reachSq_ = 0;
};

template <class T>
Maybe<Nearest> nearestMember(const FilteredMembers<T>& members, ShapeRef shape, float maxDistance) {
    return NearestMember<T>(members, shape, maxDistance).find();
}
FLATLAND_COMPILED(Maybe<Nearest> nearestMember(const FilteredMembers<>&, ShapeRef, float));

}  // namespace flatland::detail
