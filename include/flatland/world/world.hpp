// The broad phase: an index of many shapes, which answers queries on them all in logarithmic time.
#pragma once

#include "../base/callback.hpp"
#include "../base/span.hpp"
#include "../shapes/preconditions.hpp"
#include "accept.hpp"
#include "edits.hpp"
#include "nearest.hpp"
#include "searches.hpp"

#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace flatland {
namespace detail {

struct WorldAccess;

/// Not one of the library's shapes, but it converts to one.
template <class T>
concept BecomesShape = !AnyShape<std::remove_cvref_t<T>> && std::is_convertible_v<T, Shape>;

}  // namespace detail

/// A broad phase: an index of many shapes, for fast queries on them all. Every query sees every edit before it, and
/// const calls are safe from many threads at once. An id that the world does not have breaks the precondition. A shape
/// with a NaN or an infinity in it is kept, but no query finds it.
///
/// A template parameter that no argument deduces is never to be given: it spares a file what it does not call.
class World {
public:
    /// Another name for `flatland::Id`.
    using Id = flatland::Id;

    /// Adds a copy of a shape or a level, and returns its id, which is the lowest free one. An inside-out box or a
    /// negative size breaks the precondition, here and in set and put.
    template <AnyShape S = Shape>
    Id add(const S& shape, std::uint32_t layers = 1) {
        const auto& usable = detail::checked(shape);
        ++edits_;
        return detail::putMember(members_, noId, usable, layers);
    }

    /// Adds a copy of a shape or a level, and returns its id, which is the lowest free one. Like set, it takes whatever
    /// converts to a Shape.
    template <detail::BecomesShape S>
    Id add(S&& shape, std::uint32_t layers = 1) {
        return add<Shape>(std::forward<S>(shape), layers);
    }

    /// Adds a copy of a shape or a level, and returns its id, which is the lowest free one. A whole level has one id. A
    /// TileGrid is copied, unless it is given by std::move; a Compound's parts are shared.
    template <AnyLevel L>
    Id add(L level, std::uint32_t layers = 1) {
        ++edits_;
        return detail::putLevel(members_, noId, level, layers);
    }

    /// Adds or replaces the member with this id, as when loading a saved game. Its layers are replaced too. An id of
    /// maxPutIds or more breaks the precondition, unless add has given it (release: nothing changes).
    template <AnyShape S = Shape>
    void put(Id id, const S& shape, std::uint32_t layers = 1) {
        const auto& usable = detail::checked(shape);
        if (beginPut(id)) detail::putMember(members_, id, usable, layers);
    }
    template <detail::BecomesShape S>
    void put(Id id, S&& shape, std::uint32_t layers = 1) {
        put<Shape>(id, std::forward<S>(shape), layers);
    }
    template <AnyLevel L>
    void put(Id id, L level, std::uint32_t layers = 1) {
        if (beginPut(id)) detail::putLevel(members_, id, level, layers);
    }

    /// Removes a member, and frees its id. With an unknown id, in release, it does nothing. So do set and setLayers.
    template <class = void>
    void remove(Id id) {
        if (beginEdit(id)) detail::removeMember(members_, id);
    }

    /// Removes every member, and keeps the memory. Ids count from 0 again.
    template <class = void>
    void clear() {
        ++edits_;
        detail::clearMembers(members_);
    }

    /// Moves or reshapes a member, by replacing its shape. The new one may be of any kind. Its layers stay.
    template <AnyShape S = Shape>
    void set(Id id, const S& shape) {
        const auto& usable = detail::checked(shape);
        if (beginEdit(id)) detail::setMember(members_, id, usable);
    }
    template <detail::BecomesShape S>
    void set(Id id, S&& shape) {
        set<Shape>(id, std::forward<S>(shape));
    }

    /// Replaces a member's shape with `transformed(local, transform)`. Unlike a call of transformed, it makes no new
    /// Polygon.
    template <AnyShape S = Shape>
    void set(Id id, const S& local, Transform transform) {
        const auto& usable = detail::checked(local);
        detail::expectUnitAxis(transform);
        if (beginEdit(id)) detail::setMember(members_, id, usable, transform);
    }
    template <detail::BecomesShape S>
    void set(Id id, S&& local, Transform transform) {
        set<Shape>(id, std::forward<S>(local), transform);
    }

    /// Moves or reshapes a member, by replacing its shape. This form takes a whole level.
    template <AnyLevel L>
    void set(Id id, L level) {
        if (beginEdit(id)) detail::placeLevel(members_, id, level, members_.tree.layers(id));
    }
    /// Replaces a member's shape with `transformed(local, transform)`.
    template <std::same_as<Compound> C>
    void set(Id id, const C& local, Transform transform) {
        set(id, transformed(local, transform));
    }

    /// Puts a tile in a cell of a member that is a TileGrid. One that is not a TileGrid breaks the precondition
    /// (release: nothing changes).
    template <class T = void>
    void setTile(Id id, Cell cell, std::uint8_t tile) {
        if (!beginEdit(id)) return;
        const bool isGrid = grid(id) != nullptr;
        FLATLAND_ASSERT(isGrid,
                        "setTile was given a member that is not a TileGrid: give the id that adding it returned");
        if (isGrid) members_.shapes.grid(id).template set<T>(cell, tile);
    }

    /// Sets a member's layers, as a bit mask. A shape on none passes no filter.
    template <class = void>
    void setLayers(Id id, std::uint32_t layers) {
        if (beginEdit(id)) detail::setMemberLayers(members_, id, layers);
    }

    /// Whether there is a member with this id.
    bool has(Id id) const { return members_.shapes.has(id); }
    /// The number of members.
    std::size_t size() const { return members_.shapes.size(); }

    /// A copy of a member's shape. A Compound or a TileGrid breaks the precondition. For those and for an unknown id,
    /// in release, it is an empty Polygon.
    template <std::same_as<Shape> S = Shape>
    S shape(Id id) const {
        if (!expectId(id)) return S(Polygon{});
        FLATLAND_ASSERT(members_.shapes.level(id) == nullptr,
                        "this member is a Compound or a TileGrid, which no Shape can hold: ask compound() or grid()");
        return members_.shapes.with(id, [](const auto& kind) { return S(kind); });
    }

    /// The member as a Compound or a TileGrid, or null if it is something else. In release, an unknown id gives null
    /// too. The pointer lasts until that member is set or removed, or the World is assigned to.
    const Compound* compound(Id id) const {
        const detail::KeptLevel* kept = expectId(id) ? members_.shapes.level(id) : nullptr;
        return kept != nullptr && !kept->isGrid ? &kept->compound : nullptr;
    }
    /// The member as a Compound or a TileGrid, or null if it is something else. The rules are those of compound.
    const TileGrid* grid(Id id) const {
        const detail::KeptLevel* kept = expectId(id) ? members_.shapes.level(id) : nullptr;
        return kept != nullptr && kept->isGrid ? &kept->grid : nullptr;
    }

    /// A member's layers, as a bit mask. With an unknown id, in release, 0.
    std::uint32_t layers(Id id) const { return expectId(id) ? members_.tree.layers(id) : 0; }

    /// Calls `callback(id)` once for each member that overlaps or touches `region`.
    template <ShapeOrPoint A = Vec2, IdCallback<Id> Callback>
    void forEachOverlap(const A& region, Callback&& callback, Filter filter = {}) const {
        const auto visit = [&](Id id) FLATLAND_INLINE_LAMBDA { return goesOn(callback, id); };
        if constexpr (detail::KeepsItsType<A>) members_.forEachOverlap(detail::checked(region), filter, visit);
        else detail::forEachMemberOverlapping(members_, detail::checked(region), filter, visit);
    }

    /// Calls `callback(id)` once for each member that the endless ray meets, in no set order.
    template <std::same_as<Ray> R, IdCallback<Id> Callback>
    void forEachOverlap(const R& ray, Callback&& callback, Filter filter = {}) const {
        detail::expectUnitDirection(ray);
        detail::forEachMemberOnRay(members_, ray, filter, [&](Id id) { return goesOn(callback, id); });
    }

    /// Calls `callback(a, b)` once for each pair of members that overlap or touch, lower id first. Both must pass the
    /// filter.
    template <IdCallback<Id, Id> Callback>
    void forEachPair(Callback&& callback, Filter filter = {}) const {
        forEachPairThat(detail::AreOverlapping{}, callback, filter, filter);
    }

    /// Calls `callback(a, b)` once for each pair at most `margin` apart, where `a` passes `first` and `b` passes
    /// `second`. If either could be first, the lower id is. Pairs that fail the filters cost nothing. A negative margin
    /// breaks the precondition (release: 0).
    template <IdCallback<Id, Id> Callback>
    void forEachPair(Callback&& callback, Filter first, Filter second, float margin = 0) const {
        FLATLAND_ASSERT(!(margin < 0), "forEachPair was given a negative margin: give zero or more");
        if (margin > 0) forEachPairThat(detail::AreWithin{margin}, callback, first, second);
        else forEachPairThat(detail::AreOverlapping{}, callback, first, second);
    }

    /// Calls `callback(id)` once for each member that passes the filter, in order of id. One with no layers passes
    /// none.
    template <IdCallback<Id> Callback>
    void forEach(Callback&& callback, Filter filter = {}) const {
        for (Id id = 0; id < members_.shapes.idCount(); ++id)
            if (has(id) && detail::passes(filter, id, members_.tree.layers(id)) && !goesOn(callback, id)) return;
    }

    // In each query below, a member that `accept` refuses is ignored.

    /// Whether any member overlaps or touches `region`. With a Segment it is a line of sight, the same both ways.
    template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
    bool anyOverlap(const A& region, Filter filter = {}, Accept&& accept = {}) const {
        return detail::anyMemberOverlaps(seen(filter, accept).members(), detail::checked(region));
    }

    /// The member that is nearest to a shape or a point, if any is at most `maxDistance` from it. A tie goes to the
    /// lower id. Where they overlap, the distance is 0 and the point is in both.
    template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll, std::same_as<Nearest> Found = Nearest>
    std::optional<Found> nearest(const A& shape, float maxDistance = detail::infinity, Filter filter = {},
                                 Accept&& accept = {}) const {
        const detail::ShapeRef usable = detail::checked(shape);
        if (!(maxDistance >= 0)) return std::nullopt;
        return detail::nearestMember(seen(filter, accept).members(), usable, maxDistance).toOptional();
    }

    /// The ray's first hit within `maxDistance`, if any. A tie goes to the lower id. At a seam the normal is the
    /// surface's, and a ray that starts in a seam starts inside.
    template <std::same_as<WorldRayHit> Hit = WorldRayHit, IdPredicate Accept = detail::AcceptAll>
    std::optional<Hit> raycast(const Ray& ray, float maxDistance = detail::infinity, Filter filter = {},
                               Accept&& accept = {}) const {
        detail::expectUnitDirection(ray);
        if (maxDistance < 0) return std::nullopt;
        return detail::rayAgainstMembers<Hit>(seen(filter, accept).members(), ray, maxDistance);
    }

    /// Replaces `out` with the ray's first hit on each member, ordered by `t`, then id.
    template <IdPredicate Accept = detail::AcceptAll>
    void raycastAll(const Ray& ray, std::vector<WorldRayHit>& out, float maxDistance = detail::infinity,
                    Filter filter = {}, Accept&& accept = {}) const {
        detail::expectUnitDirection(ray);
        detail::rayAgainstEachMember(seen(filter, accept).members(), ray, maxDistance, out);
    }

    /// The first hit of a convex shape that moves by `motion`, if any. It is the first of the contacts that
    /// shapeCastEarliest gives.
    template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
    std::optional<CastContact> shapeCast(const A& mover, Vec2 motion, Filter filter = {}, Accept&& accept = {}) const {
        return detail::castAtMembers(seen(filter, accept).members(), detail::checkedConvex(mover), motion).toOptional();
    }

    /// Replaces `out` with every contact at the first time of impact, ordered by `t`, then id.
    template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
    void shapeCastEarliest(const A& mover, Vec2 motion, std::vector<CastContact>& out, Filter filter = {},
                           Accept&& accept = {}) const {
        detail::withMembersAsSolid(seen(filter, accept).members(), [&](const detail::Solid& solid) {
            detail::castEarliest(detail::checkedConvex(mover), motion, solid, out);
        });
    }

    /// Replaces `out` with the first contacts with every member along the whole path, ordered by `t`, then id.
    template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
    void shapeCastAll(const A& mover, Vec2 motion, std::vector<CastContact>& out, Filter filter = {},
                      Accept&& accept = {}) const {
        detail::castAllAtMembers(seen(filter, accept).members(), detail::checkedConvex(mover), motion, out);
    }

    /// The first hit of a convex shape that rotates as it moves, if any. The rules are those of the free timeOfImpact.
    template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
    std::optional<CastContact> timeOfImpact(const A& local, const Sweep& sweep, Filter filter = {},
                                            Accept&& accept = {}) const {
        detail::expectUsable(sweep);
        return detail::impactWithMembers(seen(filter, accept).members(), detail::checkedConvex(local), sweep)
            .toOptional();
    }

    /// Replaces `out` with the sweep's first hit on each member, ordered by `t`, then id.
    template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
    void timeOfImpactAll(const A& local, const Sweep& sweep, std::vector<CastContact>& out, Filter filter = {},
                         Accept&& accept = {}) const {
        detail::expectUsable(sweep);
        detail::impactWithEachMember(seen(filter, accept).members(), detail::checkedConvex(local), sweep, out);
    }

    /// Replaces `out` with the contacts of a shape or level with the members, with no ghost collisions at seams. The
    /// rules are those of the free collideAll. Each `id` is the member's.
    template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
    void collideAll(const A& shape, std::vector<Collision>& out, float margin = 0, Filter filter = {},
                    Accept&& accept = {}) const {
        detail::collideWithMembers(seen(filter, accept).members(), detail::checked(shape),
                                   detail::checkedMargin(margin), out);
    }

    template <AnyLevel L, IdPredicate Accept = detail::AcceptAll>
    void collideAll(const L& level, std::vector<Collision>& out, float margin = 0, Filter filter = {},
                    Accept&& accept = {}) const {
        margin = detail::checkedMargin(margin);
        detail::withMembersAsSolid(seen(filter, accept).members().withConvexWhole(), [&](const detail::Solid& solid) {
            detail::collideSolids(detail::Solid(detail::levelOf(level)), solid, margin, out);
        });
    }

    /// The shortest move that takes a convex shape out of all the members at once. The rules are those of the free
    /// pushOut.
    template <ShapeOrPoint A = Vec2, IdPredicate Accept = detail::AcceptAll>
    Vec2 pushOut(const A& mover, Filter filter = {}, Accept&& accept = {}) const {
        Vec2 move{0, 0};
        detail::withMembersAsSolid(seen(filter, accept).members(), [&](const detail::Solid& solid) {
            move = detail::pushOutOf(solid, detail::checkedConvex(mover));
        });
        return move;
    }

private:
    friend struct detail::WorldAccess;

    bool expectId(Id id) const {
        FLATLAND_ASSERT(has(id), "the World has no shape with this id: forget an id once it is removed, or ask has()");
        return has(id);
    }

    /// Counts an edit of a member, unless there is no such member.
    bool beginEdit(Id id) {
        if (!expectId(id)) return false;
        ++edits_;
        return true;
    }

    bool beginPut(Id id) {
        const bool isInRange = id < maxPutIds || id < members_.shapes.idCount();
        FLATLAND_ASSERT(isInRange, "put was given an id of maxPutIds (16,777,216) or more: give one that add returned, "
                                   "and check a saved game's ids against that limit");
        if (isInRange) ++edits_;
        return isInRange;
    }

    template <class Accept>
    FLATLAND_INLINE detail::AcceptAdapter<Accept> seen(Filter filter, Accept& accept) const {
        return {members_, edits_, filter, accept};
    }

    /// Calls back, and says whether the search may go on.
    template <class Callback, class... Ids>
    FLATLAND_INLINE bool goesOn(Callback& callback, Ids... ids) const {
        const std::size_t editsBefore = edits_.value();
        const bool wanted = detail::wantsMore(callback, ids...);
        const bool unchanged = edits_.value() == editsBefore;
        FLATLAND_ASSERT(
            unchanged, "a callback changed the World that called it: collect the ids, and make the changes afterwards");
        return wanted && unchanged;
    }

    template <class Test, class Callback>
    void forEachPairThat(Test test, Callback& callback, Filter first, Filter second) const {
        detail::forEachPairOfMembers(members_, test, first, second, [&](detail::Span<const detail::Pair> pairs) {
            for (const detail::Pair pair : pairs)
                if (!goesOn(callback, pair.a, pair.b)) return false;
            return true;
        });
    }

    detail::EditCount edits_;  // first, so that an assignment that runs out of memory has counted
    detail::Members<> members_;
};

namespace detail {

/// The library's way in to a World.
struct WorldAccess {
    template <class Accept>
    static AcceptAdapter<Accept> seen(const World& world, Filter filter, Accept& accept) {
        return world.seen(filter, accept);
    }
};

}  // namespace detail
}  // namespace flatland
