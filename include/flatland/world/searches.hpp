// The entry points of a World's queries.
#pragma once

#include "../base/span.hpp"
#include "../composite/cast/contact_lists.hpp"
#include "../composite/cast/raycast.hpp"
#include "../composite/contacts/collisions.hpp"
#include "members.hpp"

#include <optional>
#include <vector>

namespace flatland::detail {

/// Each returns false to stop the search.
using IdVisit = FunctionRef<bool(Id)>;
using PairsVisit = FunctionRef<bool(Span<const Pair>)>;

template <class T>
void forEachMemberOverlapping(const Members<T>& members, ShapeRef region, Filter filter, IdVisit visit) {
    if (const AABB* box = kindIf<AABB>(region)) members.forEachOverlap(*box, filter, visit);
    else members.forEachOverlap(region, filter, visit);
}
FLATLAND_COMPILED(void forEachMemberOverlapping(const Members<>&, ShapeRef, Filter, IdVisit));

template <class T>
void forEachMemberOnRay(const Members<T>& members, const Ray& ray, Filter filter, IdVisit visit) {
    const MovingBox origin(boundsOf(ray.origin), ray.dir);
    forEachBoxAlong(members.tree.view(), origin, isDegenerate(ray) ? 0 : infinity, filter.mask,
                    [&](Id id) { return stopIf(id != filter.ignore && members.overlaps(ray, id) && !visit(id)); });
}
FLATLAND_COMPILED(void forEachMemberOnRay(const Members<>&, const Ray&, Filter, IdVisit));

/// Visits, a batch at a time, the pairs that pass `test` and the filters, each in the order of the filters.
template <class Test>
void forEachPairOfMembers(const Members<>& members, Test test, Filter first, Filter second, PairsVisit visit) {
    const bool unfiltered = first == Filter{} && second == Filter{};
    const auto fits = [&](Id a, Id b) {
        return passes(first, a, members.tree.layers(a)) && passes(second, b, members.tree.layers(b));
    };
    const PairSearch search{members.tree.view(), first.mask, second.mask, minOf(test.margin, worldEdge)};
    forEachBatchOfPairs(search, [&](Span<Pair> batch) {
        const Span<Pair> pairs = members.keepPairs(batch, test);
        if (unfiltered) return visit(pairs);
        std::size_t kept = 0;
        for (const auto [low, high] : pairs) {
            if (fits(low, high)) pairs[kept++] = {low, high};
            else if (fits(high, low)) pairs[kept++] = {high, low};
        }
        return visit(pairs.first(kept));
    });
}
FLATLAND_COMPILED(void forEachPairOfMembers(const Members<>&, AreOverlapping, Filter, Filter, PairsVisit));
FLATLAND_COMPILED(void forEachPairOfMembers(const Members<>&, AreWithin, Filter, Filter, PairsVisit));

template <class Hit, class T>
std::optional<Hit> rayAgainstMembers(const Members<T>& members, const Ray& ray, float maxDistance, Filter filter) {
    const Union<FilteredMembers<T>> solid{{members, filter}};
    SolidRaycast cast(solid, ray, maxDistance);
    const std::optional<RayHit> hit = cast.find();
    if (!hit) return std::nullopt;
    return WorldRayHit{hit->t, cast.id(), hit->point, hit->normal, hit->startedInside};
}
FLATLAND_COMPILED(std::optional<WorldRayHit> rayAgainstMembers<WorldRayHit>(const Members<>&, const Ray&, float,
                                                                            Filter));

/// Every other query takes the members as a solid.
template <class T>
void withMembersAsSolid(const FilteredMembers<T>& members, SolidVisit use) {
    use(Solid(Union<FilteredMembers<T>>{members}));
}
FLATLAND_COMPILED(void withMembersAsSolid(const FilteredMembers<>&, SolidVisit));

template <class T>
Maybe<CastContact> castAtMembers(const Members<T>& members, ShapeRef mover, Vec2 motion, Filter filter) {
    return castFirst(ShapeProxy(mover), motion, Solid(Union<FilteredMembers<T>>{{members, filter}}));
}
FLATLAND_COMPILED(Maybe<CastContact> castAtMembers(const Members<>&, ShapeRef, Vec2, Filter));

/// A level is one target.
template <class T>
void castAllAtMembers(const Members<T>& members, ShapeRef mover, Vec2 motion, Filter filter,
                      std::vector<CastContact>& out) {
    const Union<FilteredMembers<T>> solid{{members, filter}};
    const auto forEachTarget = [&](const Search& search, SolidVisit visit) {
        solid.members.forEachNear(search, [visit](MemberId /*id*/, const auto& member) {
            visit(Solid(member));
            return searchOn;
        });
    };
    castAtEach(ShapeProxy(mover), motion, Solid(solid), forEachTarget, out);
}
FLATLAND_COMPILED(void castAllAtMembers(const Members<>&, ShapeRef, Vec2, Filter, std::vector<CastContact>&));

template <class T>
void collideWithMembers(const Members<T>& members, ShapeRef shape, float margin, Filter filter,
                        std::vector<Collision>& out) {
    const Union<FilteredMembers<T>> solid{{members, filter, LargeConvex::whole}};
    const auto member = [&](Id id) { return members.shapes.refTo(id); };
    collideWithSolid(shape, Solid(solid), member, margin, out);
}
FLATLAND_COMPILED(void collideWithMembers(const Members<>&, ShapeRef, float, Filter, std::vector<Collision>&));

}  // namespace flatland::detail
