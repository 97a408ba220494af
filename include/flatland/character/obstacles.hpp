// A World as one mover sees it: a solid, some of whose members are one-way platforms.
#pragma once

#include "../composite/cast/contact_lists.hpp"
#include "../composite/depenetration.hpp"
#include "../math/interval.hpp"
#include "../world/members.hpp"
#include "footing.hpp"

namespace flatland::detail {

/// All that a cast meets first. With no contacts, the way is clear.
struct Impact {
    float t = 1;
    ContactList contacts;
    bool startedInside = false;
};

/// The range of the tolerances of a query that covers `box` and one member that the search finds. It is inside out if
/// there is none.
inline Interval tolerancesWith(const Solid& solid, const Search& search, const AABB& box) {
    Interval range{infinity, 0};
    solid.forEachMember(search, [&](Id /*id*/, const Solid& member) {
        const float tolerance = toleranceOf(merged(box, member.bounds()));
        range = {minOf(tolerance, range.min), maxOf(tolerance, range.max)};
        return searchOn;
    });
    return range;
}

template <class = void>
class Obstacles {
public:
    /// `padding` is the least radius that the mover is given.
    Obstacles(const Members<>& members, const SlideOptions& options, float padding)
        : world_{{members, options.filter}}, solid_(world_), footing_(options.up, options.maxSlope),
          oneWayLayers_(footing_.hasUp() ? options.oneWayLayers : 0), padding_(padding) {}
    Obstacles(const Obstacles&) = delete;
    Obstacles& operator=(const Obstacles&) = delete;
    ~Obstacles() = default;

    const Footing& footing() const { return footing_; }
    float padding() const { return padding_; }

    /// Narrows the padding until a mover with these bounds can rest within the tolerance of any member near it.
    void padForRest(const AABB& box) {
        padding_ = minOf(tolerancesWith(solid_, {grownBox(box, 2 * padding_)}, box).min, padding_);
    }

    Impact cast(const ShapeProxy& mover, Vec2 motion) const {
        const auto isOneWay = [this](Id id) { return this->isOneWay(id); };
        const auto isGround = [this](Vec2 normal) { return footing_.isGround(normal); };
        const OneWayRule oneWay{isOneWay, isGround};
        Impact impact;
        const auto note = [&impact](const CastContact& contact) {
            impact.t = contact.t;
            impact.startedInside = impact.startedInside || contact.startedInside;
            impact.contacts.merge({contact.id, contact.point, contact.normal});
        };
        forEachEarliest(mover, motion, solid_, note, oneWayLayers_ != 0 ? &oneWay : nullptr);
        return impact;
    }

    /// Returns `use(solid)`, for the solid that the mover must be out of. A one-way platform is part of that only while
    /// the mover stands on it. `path` is the move that brought it here, whose rounding may have sunk it.
    template <class Use>
    auto withSolidAround(const ConvexProxy& mover, const Path& path, Use use) const {
        if (oneWayLayers_ == 0) return use(solid_);
        const auto isSolid = [&](Id id) { return !isOneWay(id) || standsOn(id, mover, path); };
        const FunctionRef<bool(Id)> accept = isSolid;
        WorldSolid world = world_;
        world.members.accept = &accept;
        return use(Solid(world));
    }

private:
    bool isOneWay(Id id) const { return (world_.members.all.tree.layers(id) & oneWayLayers_) != 0; }

    bool standsOn(Id id, const ConvexProxy& mover, const Path& path) const {
        bool stands = false;
        world_.members.all.withSolid(id, [&](const Solid& platform) {
            const double rounding = widen(path.toleranceWith(platform.bounds()) + padding_);
            const Penetration deepest(platform, mover, path.start);
            // On a floor with no thickness, the shortest way may be down.
            const bool isThin = deepest.depth + rounding >= deepest.depthTheOtherWay;
            const Vec2 normal = narrow(deepest.normal);
            stands = std::abs(deepest.depth) <= rounding && !deepest.inOutline &&
                     (footing_.isGround(normal) || (isThin && footing_.isGround(-normal)));
        });
        return stands;
    }

    WorldSolid world_;
    Solid solid_;
    Footing footing_;
    std::uint32_t oneWayLayers_;
    float padding_;
};

}  // namespace flatland::detail
