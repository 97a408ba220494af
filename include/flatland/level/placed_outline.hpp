// An outline of a Compound or a tile, as a solid. Its index stays in its own frame: a search is taken there, and each
// edge that it finds is brought back.
#pragma once

#include "../bvh/best_first.hpp"
#include "../composite/level.hpp"
#include "../composite/outline.hpp"
#include "compound_data.hpp"

namespace flatland::detail {

// In this folder, a null `place` is the frame of the query itself.

inline AABB placedBox(const Affine* place, const AABB& box) {
    return place != nullptr && !isInsideOut(box) ? place->around(box) : box;
}

/// Calls `visit(id)` for the items that the search may find once they are placed. Returns the last limit.
template <class T, class Visit>
float forEachPlacedAlong(const PackedBvh<T>& index, const Affine* place, Search search, Visit visit) {
    if (place != nullptr && place->isFlat()) {
        search = {{{-worldEdge, -worldEdge}, {worldEdge, worldEdge}}, {0, 0}, search.limit};
    } else if (place != nullptr) {
        const Affine back = place->inverse();
        search.box = back.around(withinWorld(grownBox(search.box, 2 * toleranceOf(search.box))));
        search.motion = narrow(back.vector(widen(search.motion)));
    }
    const MovingBox moving(search.box, search.motion);
    const AABB reach = grownBox(search.swept(), 2 * toleranceOf(merged(search.box, index.bounds())));
    for (const BvhView tree : index.trees())
        forEachBoxAlong(subtreeWith(tree, reach), moving, search.limit, allLayers,
                        [&](Id id) { return search.limit = minOf(visit(id), search.limit); });
    return search.limit;
}

template <class T, class Visit>
void forEachPlacedByCost(const PackedBvh<T>& index, const Affine* place, const BestFirst& search, Visit visit) {
    const auto leastCostIn = [&](const AABB& box) { return search.leastCostIn(placedBox(place, box)); };
    for (const BvhView tree : index.trees()) forEachBoxByCost(tree, allLayers, leastCostIn, search.least, visit);
}

template <class T = void>
class PlacedOutline {
public:
    static constexpr bool isJudgedByEdge = true;

    /// Both are borrowed.
    PlacedOutline(MemberId id, const IndexedOutline<T>& outline, const Affine* place)
        : id_(id), outline_(outline), place_(place), bounds_(placedBox(place, outline.edges.bounds())) {}

    const AABB& bounds() const { return bounds_; }
    bool hasOutlines() const { return true; }

    /// Each edge knows which side of it is solid, so the first that a ray crosses has the answer, and a maze costs no
    /// more than a field. Only if rounding could have swapped the first two are all the crossings counted.
    bool holds(Vec2d point) const {
        const CrossingRay ray(bounds_, point);
        if (ray.way == Vec2{0, 0}) return false;
        const FirstCrossing first = firstCrossing(ray, point);
        if (first.isClear) return first.isInside;
        CrossingCount count(ray.turned(point));
        forEachEdge({boxAround(point), ray.way, infinity}, [&](Id edge) {
            const Segment ends = edgeAt(edge).edge();
            count.add(ray.turned(widen(ends.a)), ray.turned(widen(ends.b)));
            return searchOn;
        });
        return count.isInside();
    }

    float forEachPart(const Search& search, PartVisit visit) const {
        if (StartProbe* probe = search.probe) probe->isInOutline = probe->isInOutline || holds(probe->point);
        const Solid self(*this);
        return forEachEdge(search, [&](Id edge) { return visitEdge(edge, self, visit); });
    }

    float forEachMember(const Search& search, MemberVisit visit) const {
        return minOf(visit(id_, Solid(*this)), search.limit);
    }

    void findBest(BestFirst& search) const {
        const Solid self(*this);
        const auto offer = [&search](const Part& part) {
            search.offer(part);
            return searchOn;
        };
        forEachPlacedByCost(outline_.edges, place_, search, [&](Id edge) { visitEdge(edge, self, offer); });
    }

private:
    struct FirstCrossing {
        bool isClear, isInside;
    };

    FirstCrossing firstCrossing(const CrossingRay& ray, Vec2d point) const {
        const Vec2d start = ray.turned(point);
        CrossingCount count(start);
        double first = doubleInfinity, second = doubleInfinity, clearOfFirst = 0;
        bool isInside = false;
        forEachEdge({boxAround(point), ray.way, infinity}, [&](Id edge) {
            const Segment ends = edgeAt(edge).edge();
            const Vec2d from = ray.turned(widen(ends.a)), to = ray.turned(widen(ends.b)), along = to - from;
            if (!count.add(from, to)) return searchOn;
            const double distance = cross(from - start, along) / along.y;
            second = minOf(maxOf(distance, first), second);
            if (!(distance < first)) return searchOn;
            first = distance;
            const double tolerance = widen(toleranceOf(boundsOf(ends)));
            clearOfFirst = distance + tolerance * (1 + std::abs(along.x / along.y));
            isInside = (along.y > 0) == outline_.loops[outline_.loopOfPoint[edge]].isSolidOnLeft;
            return roundedUp(clearOfFirst);
        });
        return {count.isOnBoundary() || second > clearOfFirst, count.isOnBoundary() || isInside};
    }

    float forEachEdge(const Search& search, FunctionRef<float(Id)> visit) const {
        return forEachPlacedAlong(outline_.edges, place_, search, visit);
    }

    EdgeInRing edgeAt(Id edge) const {
        const auto& loop = outline_.loops[outline_.loopOfPoint[edge]];
        return {outline_.ringOf(loop), edge - loop.first, place_};
    }

    /// An edge that rounding has closed up is no part, unless the whole outline is a speck.
    float visitEdge(Id edge, const Solid& self, PartVisit visit) const {
        const EdgeInRing inRing = edgeAt(edge);
        const Segment ends = inRing.edge();
        if (ends.a == ends.b && halfPerimeterOf(bounds_) > 2 * cornerReach * toleranceOf(bounds_)) return searchOn;
        return visit({{id_, edge}, ShapeProxy(ends), false, &self, inRing});
    }

    MemberId id_;
    const IndexedOutline<T>& outline_;
    const Affine* place_;
    AABB bounds_;
};

}  // namespace flatland::detail
