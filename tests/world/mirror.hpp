// A World beside a plain list of the same shapes, whose answers come from a loop over all of them.
#pragma once

#include <flatland/flatland.hpp>

#include <algorithm>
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

template <class... Filters>
IdPairs pairsIn(const World& world, Filters... filters) {
    IdPairs pairs;
    world.forEachPair([&](Id a, Id b) { pairs.emplace_back(a, b); }, filters...);
    std::sort(pairs.begin(), pairs.end());
    return pairs;
}

class Mirror {
public:
    World world;

    std::size_t idCount() const { return members_.size(); }
    bool has(Id id) const { return id < members_.size() && members_[id].live; }

    /// A shape that is not `findable` is one that no query should ever give.
    Id add(const Shape& shape, std::uint32_t layers, bool findable = true) {
        const Id id = world.add(shape, layers);
        const bool full = std::all_of(members_.begin(), members_.end(), [](const Member& each) { return each.live; });
        idsAreRight_ = idsAreRight_ && (full ? id == members_.size() : id < members_.size() && !has(id));
        members_.resize(std::max<std::size_t>(members_.size(), id + 1));
        members_[id] = {shape, layers, true, findable};
        return id;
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

    template <class A>
    bool agreesOnOverlaps(const A& region, Filter filter) const {
        std::vector<Id> expected;
        for (const Id id : passing(filter))
            if (overlaps(region, members_[id].shape)) expected.push_back(id);
        return idsOverlapping(world, region, filter) == expected;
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
        if (hit->id != nearestId) return false;
        if (RayHit{hit->t, hit->point, hit->normal, hit->startedInside} == *nearest) return true;
        // Only where members meet does the solid know better: of the normal, that a ray in a seam starts inside, or
        // that the point must be a hair back, in front of a thin wall.
        const float tolerance = detail::toleranceOf(merged(boundsOf(members_[nearestId].shape), boundsOf(ray.origin)));
        bool isAtJoint = false;  // the hit and the distance from it may each be off by a tolerance
        for (const Id id : passing(filter))
            isAtJoint = isAtJoint || (id != nearestId && distance(members_[id].shape, nearest->point) <= 2 * tolerance);
        const bool isSamePlace = hit->t == nearest->t && distance(hit->point, nearest->point) <= tolerance;
        return isAtJoint && (hit->startedInside ? nearest->t <= tolerance : isSamePlace);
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

    bool passes(Id id, Filter filter) const {
        const Member& member = members_[id];
        return member.live && member.findable && (member.layers & filter.mask) != 0 && id != filter.ignore;
    }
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

    std::vector<Member> members_;
    bool idsAreRight_ = true;
};

}  // namespace flatland::test
