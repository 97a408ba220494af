// A level as one mover sees it: a solid, some of whose members are one-way platforms.
#pragma once

#include "../composite/cast/contact_lists.hpp"
#include "../composite/depenetration.hpp"
#include "../composite/union.hpp"
#include "footing.hpp"

namespace flatland::detail {

/// All that a cast meets first. With no contacts, the way is clear.
struct Impact {
    float t = 1;
    ContactList contacts;
    bool startedInside = false;
};

/// What a character moves through. It is borrowed.
struct Surroundings {
    const Solid& solid;
    FunctionRef<std::uint32_t(Id)> layersOf;
    bool isAllConvex;  // each thing that has an id
};

template <class = void>
void keepOnSurface(ContactList& contacts, const Solid& solid, const AABB& box) {
    contacts.keepOutOf([&](Vec2 point) {
        const double tolerance = widen(tolerancesWith(solid, {boundsOf(point)}, box).max);
        return tolerance == 0 || wayToOpen(solid, widen(point), {0, 0}, tolerance).has_value();
    });
}

/// The members of a solid that pass a test.
struct AcceptedMembers {
    const Solid& all;
    FunctionRef<bool(MemberId, const Solid&)> accepts;

    AABB bounds() const { return all.bounds(); }
    bool hasOutlines() const { return all.hasOutlines(); }

    template <class Visit>
    void forEachNear(const Search& search, Visit visit) const {
        all.forEachMember(search, [&](MemberId id, const Solid& member) {
            if (!accepts(id, member)) return searchOn;
            return visit(id, member);
        });
    }
};

template <class = void>
class Obstacles {
public:
    /// `padding` is the least radius that the mover is given.
    Obstacles(const Surroundings& around, const SlideOptions& options, float padding)
        : solid_(around.solid), layersOf_(around.layersOf), isAllConvex_(around.isAllConvex), footing_(options),
          oneWayLayers_(footing_.hasUp() ? options.oneWayLayers : 0), padding_(padding) {}

    const Solid& solid() const { return solid_; }
    bool hasOneWay() const { return oneWayLayers_ != 0; }
    bool isOneWay(Id id) const { return hasOneWay() && (layersOf_(id) & oneWayLayers_) != 0; }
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
        if (!isAllConvex_) keepOnSurface(impact.contacts, solid_, mover.bounds());
        return impact;
    }

    /// Returns `use(solid)`, for the solid that the mover must be out of. A one-way platform is part of that only while
    /// the mover stands on it. `path` is the move that brought it here, whose rounding may have sunk it.
    template <class Use>
    auto withSolidAround(const ConvexProxy& mover, const Path& path, Use use) const {
        if (oneWayLayers_ == 0) return use(solid_);
        const auto isSolid = [&](MemberId id, const Solid& member) {
            return !isOneWay(id.id) || standsOn(member, mover, path);
        };
        return use(Solid(Union<AcceptedMembers>{{solid_, isSolid}}));
    }

    /// Calls `use(solid)`, for the solid less its one-way platforms.
    template <class Use>
    void withTwoWaySolid(Use use) const {
        if (oneWayLayers_ == 0) return use(solid_);
        const auto isTwoWay = [this](MemberId id, const Solid& /*member*/) { return !isOneWay(id.id); };
        use(Solid(Union<AcceptedMembers>{{solid_, isTwoWay}}));
    }

private:
    bool standsOn(const Solid& platform, const ConvexProxy& mover, const Path& path) const {
        const double rounding = widen(path.toleranceWith(boundsToJudgeBy(platform, path.start)) + padding_);
        const Penetration deepest(platform, mover, path.start);
        // On a floor with no thickness, the shortest way may be down.
        const bool isThin = deepest.depth + rounding >= deepest.depthTheOtherWay;
        const Vec2 normal = narrow(deepest.normal);
        return std::abs(deepest.depth) <= rounding && !deepest.inOutline &&
               (footing_.isGround(normal) || (isThin && footing_.isGround(-normal)));
    }

    const Solid& solid_;
    FunctionRef<std::uint32_t(Id)> layersOf_;
    bool isAllConvex_;
    Footing footing_;
    std::uint32_t oneWayLayers_;
    float padding_;
};

}  // namespace flatland::detail
