// A World beside a plain list of the same shapes, whose answers come from a loop over all of them.
#pragma once

#include <flatland/flatland.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace flatland::test {

using IdPairs = std::vector<std::pair<Id, Id>>;

template <class A>
std::vector<Id> idsOverlapping(const World& world, const A& region, Filter filter = {}) {
    std::vector<Id> ids;
    const auto collect = [&](Id id) { ids.push_back(id); };
    world.forEachOverlap(region, collect, filter);
    std::sort(ids.begin(), ids.end());
    return ids;
}

/// In the order of the calls.
inline std::vector<Id> idsIn(const World& world, Filter filter = {}) {
    std::vector<Id> ids;
    world.forEach([&](Id id) { ids.push_back(id); }, filter);
    return ids;
}

template <class... Filters>
IdPairs pairsIn(const World& world, Filters... filters) {
    IdPairs pairs;
    world.forEachPair([&](Id a, Id b) { pairs.emplace_back(a, b); }, filters...);
    std::sort(pairs.begin(), pairs.end());
    return pairs;
}

inline bool areSameHits(const std::vector<WorldRayHit>& some, const std::vector<WorldRayHit>& others) {
    const auto fields = [](const WorldRayHit& h) {
        return std::pair(h.id, RayHit{h.t, h.point, h.normal, h.startedInside});
    };
    return std::equal(some.begin(), some.end(), others.begin(), others.end(),
                      [&](const WorldRayHit& a, const WorldRayHit& b) { return fields(a) == fields(b); });
}

class Mirror {
public:
    World world;

    std::size_t idCount() const { return members_.size(); }
    bool has(Id id) const { return id < members_.size() && members_[id].live; }

    /// A shape that is not `findable` is one that no query should ever give.
    Id add(const Shape& shape, std::uint32_t layers, bool findable = true) {
        Id lowestFree = 0;
        while (has(lowestFree)) ++lowestFree;
        const Id id = world.add(shape, layers);
        idsAreRight_ = idsAreRight_ && id == lowestFree;
        keep(id, {shape, layers, true, findable});
        return id;
    }
    void put(Id id, const Shape& shape, std::uint32_t layers) {
        world.put(id, shape, layers);
        keep(id, {shape, layers, true, true});
    }
    void remove(Id id) {
        world.remove(id);
        members_[id].live = false;
    }
    void set(Id id, const Shape& shape, bool findable = true) {
        world.set(id, shape);
        members_[id] = {shape, members_[id].layers, true, findable};
    }
    void transform(Id id, Transform by) {
        world.set(id, members_[id].shape, by);
        members_[id].shape = transformed(members_[id].shape, by);
    }
    void setLayers(Id id, std::uint32_t layers) {
        world.setLayers(id, layers);
        members_[id].layers = layers;
    }
    void clear() {
        world.clear();
        members_.clear();
    }

    bool agreesOnMembers() const {
        std::size_t count = 0;
        bool same = idsAreRight_;
        for (Id id = 0; id < members_.size(); ++id) {
            const Member& member = members_[id];
            count += member.live ? 1 : 0;
            same = same && world.has(id) == member.live;
            if (same && member.live && member.findable)
                same = world.shape(id) == member.shape && world.layers(id) == member.layers;
        }
        return same && world.size() == count;
    }

    bool agreesOnIds(Filter filter) const {
        std::vector<Id> expected;
        for (Id id = 0; id < members_.size(); ++id)
            if (isListed(id, filter)) expected.push_back(id);
        return idsIn(world, filter) == expected;
    }

    template <class A>
    bool agreesOnOverlaps(const A& region, Filter filter) const {
        std::vector<Id> expected;
        for (const Id id : passing(filter))
            if (overlaps(region, members_[id].shape)) expected.push_back(id);
        if constexpr (!std::same_as<A, Ray>)
            if (world.anyOverlap(region, filter) == expected.empty()) return false;
        return idsOverlapping(world, region, filter) == expected;
    }

    /// It also asks with the very distance as the limit, and with the float below that.
    template <class A>
    bool agreesOnNearest(const A& probe, float maxDistance, Filter filter) const {
        Id id = noId;
        float least = detail::infinity;
        for (const Id each : passing(filter)) {
            const float gap = distance(probe, members_[each].shape);
            if (!(gap < least && gap <= maxDistance)) continue;
            id = each;
            least = gap;
        }
        const std::optional<Nearest> found = world.nearest(probe, maxDistance, filter);
        if (!found || id == noId) return !found && id == noId;
        const Shape& member = members_[id].shape;
        const float slack =
            2 * detail::toleranceOf(merged(boundsOf(member), boundsOf(probe)));  // for the point, and for measuring it
        return found->id == id && found->distance == least && distance(member, found->point) <= slack &&
               std::abs(distance(probe, found->point) - least) <= slack &&
               world.nearest(probe, least, filter) == found &&
               !world.nearest(probe, std::nextafter(least, -1.0F), filter);
    }

    bool agreesOnPairs(Filter first, Filter second, float margin) const {
        IdPairs expected;
        const std::vector<Id> seconds = passing(second);
        for (const Id a : passing(first)) {
            const AABB reach = boundsOf(members_[a].shape);
            // Two OBBs can overlap a hair beyond their bounds.
            const Vec2 beyond = Vec2{2 * margin, 2 * margin} + (reach.max - reach.min) / 64;
            const AABB around{reach.min - beyond, reach.max + beyond};
            for (const Id b : seconds) {
                if (a == b || (b < a && passes(b, first) && passes(a, second))) continue;
                if (overlaps(around, boundsOf(members_[b].shape)) && areWithin(a, b, margin))
                    expected.emplace_back(a, b);
            }
        }
        return pairsIn(world, first, second, margin) == expected &&
               (first != second || margin > 0 || pairsIn(world, first) == expected);
    }

    bool agreesOnRay(const Ray& ray, float maxDistance, Filter filter) const {
        std::optional<RayHit> nearest;
        Id nearestId = noId;
        for (const Id id : passing(filter)) {
            const std::optional<RayHit> hit = raycast(ray, members_[id].shape, maxDistance);
            if (!hit || (nearest && !(hit->t < nearest->t))) continue;
            nearest = hit;
            nearestId = id;
        }
        const std::optional<WorldRayHit> hit = world.raycast(ray, maxDistance, filter);
        if (!hit || !nearest) return hit.has_value() == nearest.has_value();
        return hit->id == nearestId && matchesAlone(*hit, *nearest, ray, filter);
    }

    bool agreesOnAllHits(const Ray& ray, float maxDistance, Filter filter) const {
        std::vector<WorldRayHit> hits(1);
        world.raycastAll(ray, hits, maxDistance, filter);
        for (std::size_t i = 1; i < hits.size(); ++i)
            if (!(std::pair(hits[i - 1].t, hits[i - 1].id) < std::pair(hits[i].t, hits[i].id))) return false;
        std::size_t count = 0;
        for (const Id id : passing(filter)) {
            const std::optional<RayHit> alone = raycast(ray, members_[id].shape, maxDistance);
            if (!alone) continue;
            const auto hit = std::find_if(hits.begin(), hits.end(), [id](const WorldRayHit& h) { return h.id == id; });
            if (hit == hits.end() || !matchesAlone(*hit, *alone, ray, filter)) return false;
            ++count;
        }
        return hits.size() == count;
    }

    bool agreesOnCasts(const Shape& mover, Vec2 motion, Filter filter) const {
        std::vector<Shape> targets(members_.size(), Polygon{});
        for (const Id id : passing(filter)) targets[id] = members_[id].shape;
        std::vector<CastContact> expected, found;
        shapeCastAll(mover, motion, targets, expected);
        world.shapeCastAll(mover, motion, found, filter);
        if (found != expected) return false;
        shapeCastEarliest(mover, motion, targets, expected);
        world.shapeCastEarliest(mover, motion, found, filter);
        const std::optional<CastContact> first = world.shapeCast(mover, motion, filter);
        return found == expected && (expected.empty() ? !first : first == expected.front());
    }

private:
    struct Member {
        Shape shape;
        std::uint32_t layers = 0;
        bool live = false, findable = false;
    };

    void keep(Id id, const Member& member) {
        members_.resize(std::max(members_.size(), std::size_t{id} + 1));
        members_[id] = member;
    }

    bool isListed(Id id, Filter filter) const {
        return members_[id].live && (members_[id].layers & filter.mask) != 0 && id != filter.ignore;
    }
    bool passes(Id id, Filter filter) const { return isListed(id, filter) && members_[id].findable; }
    std::vector<Id> passing(Filter filter) const {
        std::vector<Id> ids;
        for (Id id = 0; id < members_.size(); ++id)
            if (passes(id, filter)) ids.push_back(id);
        return ids;
    }
    bool areWithin(Id a, Id b, float margin) const {
        const Shape &first = members_[a].shape, &second = members_[b].shape;
        return margin > 0 ? distance(first, second) <= margin : overlaps(first, second);
    }

    /// `alone` is the hit on that member by itself.
    bool matchesAlone(const WorldRayHit& hit, const RayHit& alone, const Ray& ray, Filter filter) const {
        if (RayHit{hit.t, hit.point, hit.normal, hit.startedInside} == alone) return true;
        // Only where members meet does the solid know better: of the normal, that a ray in a seam starts inside, or
        // that the point must be a hair back, in front of a thin wall.
        const float tolerance = detail::toleranceOf(merged(boundsOf(members_[hit.id].shape), boundsOf(ray.origin)));
        bool isAtJoint = false;  // the hit and the distance from it may each be off by a tolerance
        for (const Id id : passing(filter))
            isAtJoint = isAtJoint || (id != hit.id && distance(members_[id].shape, alone.point) <= 2 * tolerance);
        const bool isSamePlace = hit.t == alone.t && distance(hit.point, alone.point) <= tolerance;
        return isAtJoint && (hit.startedInside ? alone.t <= tolerance : isSamePlace);
    }

    std::vector<Member> members_;
    bool idsAreRight_ = true;
};

}  // namespace flatland::test
