// The entry points of a World's queries.
#pragma once

#include "../base/span.hpp"
#include "../composite/cast/contact_lists.hpp"
#include "../composite/cast/raycast.hpp"
#include "../composite/cast/time_of_impact.hpp"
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

template <class T>
bool anyMemberOverlaps(const FilteredMembers<T>& members, ShapeRef region) {
    // One order for a line's ends, so that even a close call goes the same both ways.
    const Segment* line = kindIf<Segment>(region);
    if (line != nullptr && comesBefore(line->b, line->a)) return anyMemberOverlaps(members, Segment{line->b, line->a});
    const ShapeProxy shape(region);
    bool found = false;
    if (!isEmpty(shape))
        members.forEachIdNear(searchAround(shape, 0),
                              [&](Id id) { return stopIf(found = members.all.overlaps(region, id)); });
    return found;
}
FLATLAND_COMPILED(bool anyMemberOverlaps(const FilteredMembers<>&, ShapeRef));

constexpr WorldRayHit withId(const RayHit& hit, Id id) { return {hit.t, id, hit.point, hit.normal, hit.startedInside}; }

template <class Hit, class T>
std::optional<Hit> rayAgainstMembers(const FilteredMembers<T>& members, const Ray& ray, float maxDistance) {
    const Id only = members.onlyIndexedMember();
    if (const KeptLevel* kept = only != noId ? members.all.shapes.level(only) : nullptr) {
        LevelRayHit found;
        const Verdict verdict = kept->withId(only).tryRay(ray, maxDistance, found);
        if (verdict == Verdict::hit) return withId(found.hit, only);
        if (verdict == Verdict::miss) return std::nullopt;
    }
    const WorldSolid<T> solid{members};
    SolidRaycast cast(solid, ray, maxDistance);
    const std::optional<RayHit>& hit = cast.find();
    if (!hit) return std::nullopt;
    return withId(*hit, cast.id());
}
FLATLAND_COMPILED(std::optional<WorldRayHit> rayAgainstMembers<WorldRayHit>(const FilteredMembers<>&, const Ray&,
                                                                            float));

template <class T, class Hits>
void rayAgainstEachMember(const FilteredMembers<T>& members, const Ray& ray, float maxDistance, Hits& out) {
    out.clear();
    if (!(maxDistance >= 0)) return;
    const WorldSolid<T> all{members};
    const Solid whole(all);
    members.forEachNear(searchAlong(ray, isDegenerate(ray) ? 0 : maxDistance), [&](MemberId id, const auto& member) {
        const Solid target(member);
        if (const std::optional<RayHit> hit = SolidRaycast<Solid>(target, ray, maxDistance, &whole).find())
            out.push_back(withId(*hit, id.id));
        return searchOn;
    });
    stableSort(out, [](const WorldRayHit& a, const WorldRayHit& b) { return a.t != b.t ? a.t < b.t : a.id < b.id; });
}
FLATLAND_COMPILED(void rayAgainstEachMember(const FilteredMembers<>&, const Ray&, float, std::vector<WorldRayHit>&));

/// Every other query takes the members as a solid.
template <class T>
void withMembersAsSolid(const FilteredMembers<T>& members, SolidVisit use) {
    use(Solid(WorldSolid<T>{members}));
}
FLATLAND_COMPILED(void withMembersAsSolid(const FilteredMembers<>&, SolidVisit));

template <class T>
Maybe<CastContact> castAtMembers(const FilteredMembers<T>& members, ShapeRef mover, Vec2 motion) {
    return castFirst(ShapeProxy(mover), motion, Solid(WorldSolid<T>{members}));
}
FLATLAND_COMPILED(Maybe<CastContact> castAtMembers(const FilteredMembers<>&, ShapeRef, Vec2));

/// Each member as one target of a cast, even a level.
template <class T>
auto eachAsTarget(const FilteredMembers<T>& members) {
    return [&members](const Search& search, SolidVisit visit) {
        members.forEachNear(search, [visit](MemberId /*id*/, const auto& member) {
            visit(Solid(member));
            return searchOn;
        });
    };
}

template <class T>
void castAllAtMembers(const FilteredMembers<T>& members, ShapeRef mover, Vec2 motion, std::vector<CastContact>& out) {
    castAtEach(ShapeProxy(mover), motion, Solid(WorldSolid<T>{members}), eachAsTarget(members), out);
}
FLATLAND_COMPILED(void castAllAtMembers(const FilteredMembers<>&, ShapeRef, Vec2, std::vector<CastContact>&));

template <class T>
Maybe<CastContact> impactWithMembers(const FilteredMembers<T>& members, ShapeRef local, const Sweep& sweep) {
    return firstImpact<T>(local, sweep, Solid(WorldSolid<T>{members}));
}
FLATLAND_COMPILED(Maybe<CastContact> impactWithMembers(const FilteredMembers<>&, ShapeRef, const Sweep&));

template <class T>
void impactWithEachMember(const FilteredMembers<T>& members, ShapeRef local, const Sweep& sweep,
                          std::vector<CastContact>& out) {
    impactWithEach<T>(local, sweep, Solid(WorldSolid<T>{members}), eachAsTarget(members), out);
}
FLATLAND_COMPILED(void impactWithEachMember(const FilteredMembers<>&, ShapeRef, const Sweep&,
                                            std::vector<CastContact>&));

template <class T>
void collideWithMembers(const FilteredMembers<T>& members, ShapeRef shape, float margin, std::vector<Collision>& out) {
    const FilteredMembers<T> whole = members.withConvexWhole();
    const WorldSolid<T> solid{whole};
    const auto member = [&](Id id) { return members.all.shapes.refTo(id); };
    collideWithSolid(shape, Solid(solid), member, margin, out);
}
FLATLAND_COMPILED(void collideWithMembers(const FilteredMembers<>&, ShapeRef, float, std::vector<Collision>&));

}  // namespace flatland::detail
