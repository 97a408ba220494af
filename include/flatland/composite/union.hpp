// Loose shapes as one solid: a single shape, or any collection of members.
#pragma once

#include "../base/maybe.hpp"
#include "level.hpp"
#include "outline.hpp"

namespace flatland::detail {

/// A solid of one part. The shape must not be empty.
struct ConvexMember {
    MemberId id;
    const ShapeProxy& shape;
    bool isEnclosed = false;

    Part part() const { return {{id}, shape, isEnclosed}; }
    AABB bounds() const { return shape.bounds(); }
    bool hasOutlines() const { return false; }
    bool holds(Vec2d point) const { return touchesExactly(ConvexProxy(point), convexOf(shape)); }
    float forEachPart(const Search& search, PartVisit visit) const { return minOf(visit(part()), search.limit); }
    float forEachMember(const Search& search, MemberVisit visit) const {
        return minOf(visit(id, Solid(*this)), search.limit);
    }
};

/// An empty polygon.
struct NoSolid {
    AABB bounds() const { return noBox; }
    bool hasOutlines() const { return false; }
    bool holds(Vec2d /*point*/) const { return false; }
    float forEachPart(const Search& search, PartVisit /*visit*/) const { return search.limit; }
    float forEachMember(const Search& search, MemberVisit /*visit*/) const { return search.limit; }
};

/// Calls `visit` with a plain shape as a ConvexMember, or as a Solid if it is concave. An empty one is passed over.
template <class Visit>
FLATLAND_INLINE float visitAsMember(MemberId id, const ShapeProxy& shape, Visit& visit) {
    if (isEmpty(shape)) return searchOn;
    if (!isConcave(shape)) return visit(id, ConvexMember{id, shape});
    return withRingAsSolid(id, *shape.ring(), [&](const Solid& outline) { return visit(id, outline); });
}

struct NoShortcut {
    Maybe<float> operator()(Id /*id*/, const Level& /*level*/) const { return std::nullopt; }
};

/// `Members` has bounds(), hasOutlines(), and forEachNear(search, visit), which calls `visit(id, solid)`. A solid
/// that is a Level brings all its own members.
template <class Members>
struct Union {
    Members members;

    AABB bounds() const { return members.bounds(); }
    bool hasOutlines() const { return members.hasOutlines(); }

    bool holds(Vec2d point) const { return anyMemberHolds(*this, point); }

    /// `shortcut(id, level)` may deal with a whole level, and return the limit from then on.
    template <class Visit, class Shortcut = NoShortcut>
    FLATLAND_INLINE float forEachPart(Search search, const Visit& visit, Shortcut shortcut = {}) const {
        const auto visitMember = [&]<class Member>([[maybe_unused]] MemberId id, const Member& member)
                                     FLATLAND_INLINE_LAMBDA {
                                         if constexpr (std::same_as<Member, Level>)
                                             if (const Maybe<float> limit = shortcut(id.id, member))
                                                 return search.limit = minOf(*limit, search.limit);
                                         if constexpr (std::same_as<Member, ConvexMember>)
                                             return search.limit = minOf(visit(member.part()), search.limit);
                                         else return search.limit = member.forEachPart(search, visit);
                                     };
        members.forEachNear(search, visitMember);
        return search.limit;
    }

    FLATLAND_NOINLINE float forEachMember(Search search, MemberVisit visit) const {
        members.forEachNear(search, [&]<class Member>(MemberId id, const Member& member) {
            if constexpr (std::same_as<Member, Level>) return search.limit = member.forEachMember(search, visit);
            else return search.limit = minOf(visit(id, Solid(member)), search.limit);
        });
        return search.limit;
    }
};

using SolidVisit = FunctionRef<void(const Solid&)>;

/// Calls `use` with one shape as a solid, whose id is 0.
template <AnyProxy Proxy = ShapeProxy>
void withShapeAsSolid(ShapeRef one, SolidVisit use) {
    const Proxy shape(one);
    if (!countsAsConvex(shape)) withRingAsSolid({0}, *shape.ring(), use);
    else if (isEmpty(shape)) use(Solid(NoSolid{}));
    else use(Solid(ConvexMember{{0}, shape}));
}
FLATLAND_COMPILED(void withShapeAsSolid(ShapeRef, SolidVisit));

}  // namespace flatland::detail
