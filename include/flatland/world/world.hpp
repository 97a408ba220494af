// The broad phase: an index of many shapes, which answers queries on them all in logarithmic time.
#pragma once

#include "../composite/cast/contact_lists.hpp"
#include "../query/collide_all.hpp"
#include "../query/raycast.hpp"
#include "members.hpp"

#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace flatland {

/// A RayHit, and the shape that was hit.
struct WorldRayHit {
    float t;
    Id id;
    Vec2 point, normal;
    bool startedInside;
};

namespace detail {

struct WorldAccess;

/// Counts the changes to its owner, to catch a callback that makes one. Being assigned to or moved from is a change,
/// so the count is never copied.
class EditCount {
public:
    EditCount() = default;
    EditCount(const EditCount& /*other*/) {}
    EditCount(EditCount&& other) noexcept { ++other; }
    EditCount& operator=(const EditCount& /*other*/) {  // NOLINT(bugprone-unhandled-self-assignment): it counts too
        ++*this;
        return *this;
    }
    EditCount& operator=(EditCount&& other) noexcept {
        ++*this;
        ++other;
        return *this;
    }
    ~EditCount() = default;

    void operator++() { ++count_; }
    std::size_t value() const { return count_; }

private:
    std::size_t count_ = 0;
};

template <class Result>
inline constexpr bool isVoidOrTruth = std::is_void_v<Result> || std::is_convertible_v<Result, bool>;

/// Not one of the library's shapes, but it converts to one.
template <class T>
concept BecomesShape = !AnyShape<std::remove_cvref_t<T>> && std::is_convertible_v<T, Shape>;

}  // namespace detail

/// Takes these ids, and returns nothing, or false to stop. It may query the world, but not change it: assigning
/// to it, swapping it and moving from it are changes too.
template <class F, class... Ids>
concept IdCallback = detail::isVoidOrTruth<std::invoke_result_t<F&, Ids...>>;

/// Every query sees every edit before it, and const calls are safe from many threads at once. An id that the world
/// does not have breaks the precondition. A shape with a NaN or an infinity in it is kept, but no query finds it.
///
/// `template <class = void>` marks a plain function that a file compiles only if it calls it.
class World {
public:
    using Id = flatland::Id;

    /// Copies the shape in, and returns its id: one that was removed if there is any, or else the next from 0. An
    /// inside-out box or a negative size breaks the precondition, here and in set.
    template <AnyShape S = Shape>
    Id add(const S& shape, std::uint32_t layers = 1) {
        expectUsable(shape);
        const Id id = members_.shapes.add();
        if (id == members_.tree.idCount()) members_.tree.add();
        place(id, shape, layers);
        return id;
    }

    /// Like set, it takes whatever converts to a Shape.
    template <detail::BecomesShape S>
    Id add(S&& shape, std::uint32_t layers = 1) {
        return add<Shape>(std::forward<S>(shape), layers);
    }

    /// With an unknown id, in release, it does nothing. So do set and setLayers.
    template <class = void>
    void remove(Id id) {
        if (!expectId(id)) return;
        ++edits_;
        members_.shapes.remove(id);
        members_.tree.set(id, detail::noBox, 0);
    }

    /// Removes every shape and keeps the memory. Ids count from 0 again.
    template <class = void>
    void clear() {
        ++edits_;
        members_.shapes.clear();
        members_.tree.clear();
    }

    /// Replaces the shape, with one of any kind. Its layers stay.
    template <AnyShape S = Shape>
    void set(Id id, const S& shape) {
        expectUsable(shape);
        if (expectId(id)) place(id, shape, members_.tree.layers(id));
    }
    template <detail::BecomesShape S>
    void set(Id id, S&& shape) {
        set<Shape>(id, std::forward<S>(shape));
    }

    /// The same as `set(id, transformed(local, transform))`, but it makes no new Polygon.
    template <AnyShape S = Shape>
    void set(Id id, const S& local, Transform transform) {
        expectUsable(local);
        detail::withKind(local, [&]<class Kind>(const Kind& kind) {
            if constexpr (!std::same_as<Kind, Polygon>) {
                set(id, transformed(kind, transform));
            } else if (expectId(id)) {
                detail::expectUnitAxis(transform);
                ++edits_;
                Polygon& kept = members_.shapes.set(id, kind);
                for (Vec2& point : kept.points) point = transformed(point, transform);
                members_.tree.set(id, detail::boundsToIndex(kept), members_.tree.layers(id));
            }
        });
    }
    template <detail::BecomesShape S>
    void set(Id id, S&& local, Transform transform) {
        set<Shape>(id, std::forward<S>(local), transform);
    }

    /// Each bit is a layer. A shape on none passes no filter.
    template <class = void>
    void setLayers(Id id, std::uint32_t layers) {
        if (!expectId(id)) return;
        ++edits_;
        members_.tree.setLayers(id, layers);
    }

    bool has(Id id) const { return members_.shapes.has(id); }
    std::size_t size() const { return members_.shapes.size(); }

    /// A copy of the shape. With an unknown id, in release, an empty Polygon.
    template <std::same_as<Shape> S = Shape>
    S shape(Id id) const {
        if (!expectId(id)) return S(Polygon{});
        return members_.shapes.with(id, [](const auto& kind) { return S(kind); });
    }

    /// With an unknown id, in release, 0.
    std::uint32_t layers(Id id) const { return expectId(id) ? members_.tree.layers(id) : 0; }

    /// Calls back once for each shape that overlaps or touches `region`.
    template <ShapeOrPoint A = Vec2, IdCallback<Id> Callback>
    void forEachOverlap(const A& region, Callback&& callback, Filter filter = {}) const {
        expectUsable(region);
        members_.forEachOverlap(region, filter, [&](Id id) FLATLAND_INLINE_LAMBDA { return goesOn(callback, id); });
    }

    /// Calls back once for each shape that the endless ray meets, in no set order.
    template <std::same_as<Ray> R, IdCallback<Id> Callback>
    void forEachOverlap(const R& ray, Callback&& callback, Filter filter = {}) const {
        detail::expectUsable(ray);
        const detail::MovingBox origin(boundsOf(ray.origin), ray.dir);
        const float limit = isDegenerate(ray) ? 0 : detail::infinity;
        detail::forEachBoxAlong(members_.tree.view(), origin, limit, filter.mask, [&](Id id) {
            const bool meets = id != filter.ignore && members_.overlaps(ray, id);
            return detail::stopIf(meets && !goesOn(callback, id));
        });
    }

    /// Calls back once for each pair that overlaps or touches and that both pass the filter, with the lower id first.
    template <IdCallback<Id, Id> Callback>
    void forEachPair(Callback&& callback, Filter filter = {}) const {
        forEachPairThat(detail::AreOverlapping{}, callback, filter, filter);
    }

    /// Calls back once for each pair that is at most `margin` apart, with one shape that passes `first` and then one
    /// that passes `second`. If either could be first, the lower id is. Pairs that fail the filters cost nothing. A
    /// negative margin breaks the precondition (release: 0).
    template <IdCallback<Id, Id> Callback>
    void forEachPair(Callback&& callback, Filter first, Filter second, float margin = 0) const {
        FLATLAND_ASSERT(!(margin < 0), "forEachPair was given a negative margin: give zero or more");
        if (margin > 0) forEachPairThat(detail::AreWithin{margin}, callback, first, second);
        else forEachPairThat(detail::AreOverlapping{}, callback, first, second);
    }

    /// The nearest hit. A tie goes to the lower id. At a seam the normal is the surface's, and a ray that starts in a
    /// seam starts inside.
    template <class = void>
    std::optional<WorldRayHit> raycast(const Ray& ray, float maxDistance = detail::infinity, Filter filter = {}) const {
        detail::expectUsable(ray);
        if (maxDistance < 0) return std::nullopt;
        const detail::WorldSolid solid{{members_, filter}};
        detail::SolidRaycast cast(solid, ray, maxDistance);
        const std::optional<RayHit> hit = cast.find();
        if (!hit) return std::nullopt;
        return WorldRayHit{hit->t, cast.id(), hit->point, hit->normal, hit->startedInside};
    }

    /// The first of the contacts that shapeCastEarliest gives.
    template <ShapeOrPoint A = Vec2>
    std::optional<CastContact> shapeCast(const A& mover, Vec2 motion, Filter filter = {}) const {
        return detail::castFirst(detail::ShapeProxy(mover), motion,
                                 detail::Solid(detail::WorldSolid{{members_, filter}}));
    }

    /// Replaces `out` with every contact at the first time of impact, ordered by `t`, then id.
    template <ShapeOrPoint A = Vec2>
    void shapeCastEarliest(const A& mover, Vec2 motion, std::vector<CastContact>& out, Filter filter = {}) const {
        detail::castEarliest(detail::ShapeProxy(mover), motion, detail::Solid(detail::WorldSolid{{members_, filter}}),
                             out);
    }

    /// Replaces `out` with the first contacts with every shape along the whole path, ordered by `t`, then id.
    template <ShapeOrPoint A = Vec2>
    void shapeCastAll(const A& mover, Vec2 motion, std::vector<CastContact>& out, Filter filter = {}) const {
        detail::castAll(detail::ShapeProxy(mover), motion, detail::Solid(detail::WorldSolid{{members_, filter}}), out);
    }

    /// Replaces `out` with the shape's contacts, as the free collideAll does. Each `id` is the member's.
    template <ShapeOrPoint A = Vec2>
    void collideAll(const A& shape, std::vector<Collision>& out, float margin = 0, Filter filter = {}) const {
        const detail::WorldSolid solid{{members_, filter, detail::LargeConvex::whole}};
        const auto collideMember = [&](Id id, float within) {
            return members_.shapes.with(id, [&](const auto& member) { return collide(shape, member, within); });
        };
        detail::collideWithSolid(detail::ShapeProxy(shape), detail::Solid(solid), collideMember, margin, out);
    }

    /// The move that frees a convex mover from all the members at once, as the free pushOut gives it.
    template <ShapeOrPoint A = Vec2>
    Vec2 pushOut(const A& mover, Filter filter = {}) const {
        return detail::pushOutOf(detail::Solid(detail::WorldSolid{{members_, filter}}), detail::ShapeProxy(mover));
    }

private:
    friend struct detail::WorldAccess;

    bool expectId(Id id) const {
        FLATLAND_ASSERT(has(id), "the World has no shape with this id: forget an id once it is removed, or ask has()");
        return has(id);
    }

    template <class S>
    FLATLAND_INLINE static void expectUsable(const S& shape) {
        detail::withKind(shape, [](const auto& kind) FLATLAND_INLINE_LAMBDA { detail::expectUsable(kind); });
    }

    template <class S>
    FLATLAND_INLINE void place(Id id, const S& shape, std::uint32_t layers) {
        ++edits_;
        const AABB bounds = detail::withKind(shape, [&](const auto& kind) FLATLAND_INLINE_LAMBDA {
            members_.shapes.set(id, kind);
            return detail::boundsToIndex(kind);
        });
        members_.tree.set(id, bounds, layers);
    }

    /// Calls back, and says whether the search may go on.
    template <class Callback, class... Ids>
    FLATLAND_INLINE bool goesOn(Callback& callback, Ids... ids) const {
        const std::size_t editsBefore = edits_.value();
        bool wanted = true;
        if constexpr (std::is_void_v<decltype(callback(ids...))>) callback(ids...);
        else wanted = callback(ids...);
        const bool unchanged = edits_.value() == editsBefore;
        FLATLAND_ASSERT(
            unchanged, "a callback changed the World that called it: collect the ids, and make the changes afterwards");
        return wanted && unchanged;
    }

    template <class Test, class Callback>
    void forEachPairThat(Test test, Callback& callback, Filter first, Filter second) const {
        const bool unfiltered = first == Filter{} && second == Filter{};
        const auto fits = [&](Id a, Id b) {
            return unfiltered || (detail::passes(first, a, members_.tree.layers(a)) &&
                                  detail::passes(second, b, members_.tree.layers(b)));
        };
        const detail::PairSearch search{members_.tree.view(), first.mask, second.mask,
                                        detail::minOf(test.margin, detail::worldEdge)};
        detail::forEachBatchOfPairs(search, [&](std::span<detail::Pair> batch) {
            for (const auto [low, high] : members_.keepPairs(batch, test)) {
                const bool inOrder = fits(low, high);
                if ((inOrder || fits(high, low)) && !goesOn(callback, inOrder ? low : high, inOrder ? high : low))
                    return false;
            }
            return true;
        });
    }

    detail::EditCount edits_;  // first, so that an assignment that runs out of memory has counted
    detail::Members<> members_;
};

namespace detail {

/// The library's way in to a World.
struct WorldAccess {
    static const Members<>& members(const World& world) { return world.members_; }
};

}  // namespace detail
}  // namespace flatland
