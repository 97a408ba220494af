// A Compound or a TileGrid, borrowed: a solid that keeps its own index. Its code is reached through a table, so a file
// that has a World and no level compiles none of it.
#pragma once

#include "../convex/simd/core_pair.hpp"
#include "../shapes/results.hpp"
#include "solid.hpp"

namespace flatland::detail {

/// Whether any member near a point holds it.
template <class S>
bool anyMemberHolds(const S& solid, Vec2d point) {
    const auto test = [point](MemberId /*id*/, const Solid& member) { return stopIf(member.holds(point)); };
    return solid.forEachMember({boxAround(point)}, test) < 0;
}

struct LevelRayHit {
    RayHit hit;
    std::uint32_t part;
};

class Level {
public:
    struct Calls {
        float (*parts)(const void*, Id, const Search&, PartVisit);
        float (*members)(const void*, Id, const Search&, MemberVisit);
        void (*best)(const void*, Id, BestFirst&);
        Verdict (*ray)(const void*, const Ray&, float, LevelRayHit&);
    };

    Level() = default;
    Level(const Calls& calls, const AABB& bounds, bool hasOutlines)
        : calls_(&calls), bounds_(bounds), hasOutlines_(hasOutlines) {}

    /// A copy that refers to the Compound or TileGrid at this address, and gives its members this id.
    Level boundTo(const void* address, Id id) const {
        Level level = *this;
        level.address_ = address;
        level.id_ = id;
        return level;
    }

    const AABB& bounds() const { return bounds_; }
    bool hasOutlines() const { return hasOutlines_; }
    template <class Self = Level>
    bool holds(Vec2d point) const {
        return anyMemberHolds<Self>(*this, point);
    }
    float forEachPart(const Search& search, PartVisit visit) const {
        return calls_->parts(address_, id_, search, visit);
    }
    float forEachMember(const Search& search, MemberVisit visit) const {
        return calls_->members(address_, id_, search, visit);
    }
    void findBest(BestFirst& search) const { calls_->best(address_, id_, search); }
    /// The quick answer for a ray that comes near no corner, if the level has one.
    Verdict tryRay(const Ray& ray, float limit, LevelRayHit& found) const {
        return calls_->ray(address_, ray, limit, found);
    }

private:
    const void* address_ = nullptr;
    const Calls* calls_ = nullptr;
    AABB bounds_ = noBox;
    Id id_ = noId;
    bool hasOutlines_ = false;
};

}  // namespace flatland::detail
