// A World's shapes and their tree, and the searches that need both.
#pragma once

#include "../base/span.hpp"
#include "../bvh/dynamic_bvh.hpp"
#include "../bvh/pairs.hpp"
#include "../bvh/traverse.hpp"
#include "../composite/any_pair.hpp"
#include "../composite/cast/raycast.hpp"
#include "../composite/union.hpp"
#include "selection.hpp"
#include "shape_store.hpp"

namespace flatland::detail {

/// Picks the lanes in which any shape with those tight bounds must overlap a box. A shape is all of one piece and
/// reaches every side of its bounds, so it must if it lies between two sides of the box and clearly reaches in past the
/// others. Bounds that are flush with a side prove nothing, since they are rounded to nearest.
class SureOverlap {
public:
    FLATLAND_INLINE explicit SureOverlap(const AABB& box) : box_(inEveryLane(box)), slack_(2 * toleranceOf(box)) {}

    FLATLAND_INLINE unsigned operator()(const Boxes4& bounds) const {
        const Float4 slack = bounds.halfPerimeters() * toleranceOf({-1, -1}, {1, 1}) + slack_;
        const Float4 reachX = minOf(bounds.maxX - box_.minX, box_.maxX - bounds.minX);
        const Float4 reachY = minOf(bounds.maxY - box_.minY, box_.maxY - bounds.minY);
        const Mask4 withinX = (box_.minX < bounds.minX) & (bounds.maxX < box_.maxX);
        const Mask4 withinY = (box_.minY < bounds.minY) & (bounds.maxY < box_.maxY);
        return ((withinX & (reachY >= slack)) | (withinY & (reachX >= slack))).bits();
    }

private:
    Boxes4 box_;
    Float4 slack_;
};

template <class A>
FLATLAND_INLINE auto sureOverlapWith([[maybe_unused]] const A& region) {
    if constexpr (std::same_as<A, AABB>) return SureOverlap(region);
    else return [](const Boxes4& /*bounds*/) { return 0U; };
}

/// Bounds that touch whenever `overlaps` says that the shapes do. Rounding to nearest keeps sides in order, so they
/// need not be rounded outward. Between OBBs `overlaps` is a test in float, which can reach a hair further than
/// boundsOf.
template <class Kind>
FLATLAND_INLINE Float4 sidesOfReach(const Kind& shape) {
    const auto padded = [](const PaddedBox& box)
                            FLATLAND_INLINE_LAMBDA { return box.sides + box.padding * Float4(-1, -1, 1, 1); };
    if constexpr (std::same_as<Kind, OBB>) return padded(paddedBoxOf(shape, 2));
    else if constexpr (OneOf<Kind, Circle, Capsule, ConvexPolygon>) return padded(paddedBoxOf(shape));
    else return sidesOf(boundsOf(shape));
}
template <class S>
FLATLAND_INLINE AABB reachOf(const S& shape) {
    return boxWithSides(
        withKindOrPoint(shape, [](const auto& kind) FLATLAND_INLINE_LAMBDA { return sidesOfReach(kind); }));
}

/// A shape with a NaN or an infinity is kept out of the tree, where it could hide others from a ray or a cast.
template <class Kind>
FLATLAND_INLINE Float4 sidesToIndex(const Kind& shape) {
    if (hasFiniteNumbers(shape)) [[likely]]
        return sidesOfReach(shape);
    return sidesOf(noBox);
}

/// A large convex Polygon is quicker to meet edge by edge, but to collideAll it is one part.
enum class LargeConvex { asEdges, whole };

template <class = void>
struct Members {
    ShapeStore<> shapes;
    DynamicBvh<> tree;

    // Those that loop over the members are entry points.
    Members() = default;
    Members(const Members&);
    Members(Members&&) noexcept = default;
    Members& operator=(const Members&);
    Members& operator=(Members&&) noexcept = default;
    ~Members();

    /// Calls `visit(id)` for the shapes that pass the filter and overlap `region`, until it returns false.
    template <class A, class Visit>
    FLATLAND_INLINE void forEachOverlap(const A& region, Filter filter, Visit visit) const {
        const bool hasLevels = shapes.hasLevels();
        const auto check = [&](Id id, bool isSure) FLATLAND_INLINE_LAMBDA {
            if (hasLevels && shapes.level(id) != nullptr) isSure = false;  // it need not be all of one piece
            return id == filter.ignore || !(isSure || overlaps(region, id)) || visit(id);
        };
        const auto sureLanes = sureOverlapWith(region);
        const auto preview = [this, sureLanes](const BvhNode& leaf, unsigned lanes) FLATLAND_INLINE_LAMBDA {
            const unsigned sure = lanes & sureLanes(leaf.boxes());
            shapes.prefetchEntry(leaf.children[firstLane((lanes ^ sure) | 8U)]);  // the first that needs a closer look
            return sure;
        };
        forEachBoxTouching(tree.view(), reachOf(region), filter.mask, preview, check);
    }

    /// `region` is a shape, a point or a Ray.
    template <class A>
    FLATLAND_INLINE bool overlaps(const A& region, Id id) const {
        const auto touches = [&]<class Kind>(const Kind& shape) {
            if constexpr (MayBe<Kind, Polygon>)
                if (hasIndex(id)) return overlapsIndexed(region, id);
            if constexpr (std::same_as<A, Ray>) return rayTouches(region, shape);
            else return shapesTouch(region, shape);
        };
        if constexpr (OneOf<A, Ray, ShapeRef>) return touches(shapes.refTo(id));
        else return shapes.with(id, touches);
    }

    /// Returns `visit(id, solid)`, for a member that is not empty.
    template <class Visit>
    FLATLAND_INLINE float visitMember(Id id, LargeConvex largeConvex, Visit& visit) const {
        if (const KeptLevel* kept = shapes.level(id)) return visit(MemberId{id}, kept->withId(id));
        const IndexedPolygon<>* large = shapes.largePolygon(id);
        if (large != nullptr && (largeConvex == LargeConvex::asEdges || large->isConcave()))
            return visit(MemberId{id}, Solid(large->outline(id)));
        return visitAsMember({id}, shapes.with(id, [](const auto& shape) { return ShapeProxy(shape); }), visit);
    }

    void withSolid(Id id, SolidVisit use) const {
        const auto visit = [use](MemberId /*id*/, const auto& member) {
            use(Solid(member));
            return searchOn;
        };
        visitMember(id, LargeConvex::asEdges, visit);
    }

    /// Drops the pairs whose shapes fail `test`, which must not care which comes first.
    template <class Test>
    FLATLAND_NOINLINE Span<Pair> keepPairs(Span<Pair> pairs, Test test) const {
        std::array<Pair, pairBatchSize> sorted;
        sortByKinds(pairs, sorted);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const Pair pair = sorted[i], soon = sorted[minOf(i + 6, pairs.size() - 1)];
            shapes.prefetchCorners(soon.a);
            shapes.prefetchCorners(soon.b);
            const bool passed = shapes.with(pair.a, [&]<class A>(const A& a) {
                return shapes.with(pair.b, [&]<class B>(const B& b) {
                    if constexpr (std::same_as<B, Polygon>)
                        if (hasIndex(pair.a) || hasIndex(pair.b)) return areWithin(pair, test.margin);
                    if constexpr (kindIndex<A> <= kindIndex<B>) return test(a, b);
                    else return false;
                });
            });
            pairs[kept] = {minOf(pair.a, pair.b), maxOf(pair.a, pair.b)};
            kept += passed ? 1 : 0;
        }
        return pairs.first(kept);
    }

    FLATLAND_INLINE bool hasIndex(Id id) const {
        return shapes.level(id) != nullptr || shapes.largePolygon(id) != nullptr;
    }

private:
    template <class A>
    FLATLAND_NOINLINE bool overlapsIndexed(const A& region, Id id) const {
        bool touches = false;
        withSolid(id, [&](const Solid& member) {
            if constexpr (std::same_as<A, Ray>) touches = rayTouchesSolid(region, member);
            else touches = touchesAnyShape(member, ShapeProxy(region));
        });
        return touches;
    }

    FLATLAND_NOINLINE bool areWithin(Pair pair, float margin) const {
        bool within = false;
        withSolid(pair.a,
                  [&](const Solid& a) { withSolid(pair.b, [&](const Solid& b) { within = isWithin(a, b, margin); }); });
        return within;
    }

    /// Puts the lesser kind first in each pair, and like pairs together, so that the processor can foresee which test
    /// comes next.
    void sortByKinds(Span<Pair> pairs, Span<Pair> sorted) const {
        for (const auto [a, b] : pairs) {
            shapes.prefetchEntry(a);
            shapes.prefetchEntry(b);
        }
        std::array<std::uint8_t, pairBatchSize> groups;
        std::array<std::uint32_t, std::size_t{kindCount} * kindCount> starts{};
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const auto [a, b] = pairs[i];
            const std::uint32_t kindA = shapes.kindOf(a), kindB = shapes.kindOf(b);
            const Id swap = (a ^ b) * (kindA > kindB ? 1U : 0U);
            pairs[i] = {a ^ swap, b ^ swap};
            groups[i] = static_cast<std::uint8_t>(minOf(kindA, kindB) * kindCount + maxOf(kindA, kindB));
            ++starts[groups[i]];
        }
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts) total += std::exchange(start, total);
        for (std::size_t i = 0; i < pairs.size(); ++i) sorted[starts[groups[i]]++] = pairs[i];
    }
};

template <class T>
Members<T>::Members(const Members&) = default;
template <class T>
Members<T>& Members<T>::operator=(const Members&) = default;
template <class T>
Members<T>::~Members() = default;
FLATLAND_COMPILED(struct Members<>);

struct AreOverlapping {
    static constexpr float margin = 0;

    template <class A, class B>
    FLATLAND_INLINE bool operator()(const A& a, const B& b) const {
        return shapesTouch(a, b);
    }
};

struct AreWithin {
    float margin;

    template <class A, class B>
    bool operator()(const A& a, const B& b) const {
        return shapesGap(a, b) <= margin;
    }
};

/// The members that a query sees.
template <class = void>
struct FilteredMembers {
    const Members<>& all;
    Selection selection;
    LargeConvex largeConvex = LargeConvex::asEdges;

    FilteredMembers withConvexWhole() const { return {all, selection, LargeConvex::whole}; }

    AABB bounds() const { return all.tree.view().bounds(); }
    bool hasOutlines() const { return all.shapes.hasOutlines(); }

    /// A query for the walls alone often has just one member to look at. If that has an index of its own, the tree has
    /// nothing to add. Otherwise noId.
    FLATLAND_INLINE Id onlyIndexedMember() const {
        const Id only = onlyItemOn(all.tree.view(), selection.filter.mask);
        return only != noId && all.hasIndex(only) && !selection.skips(only) ? only : noId;
    }

    template <class Visit>
    FLATLAND_INLINE void forEachIdNear(const Search& search, Visit visit) const {
        const auto visitIfSeen = [&](Id id) { return selection.skips(id) ? searchOn : visit(id); };
        if (const Id only = onlyIndexedMember(); only != noId && boxesTouch(search.box, all.tree.box(only)))
            return static_cast<void>(visitIfSeen(only));
        forEachBoxAlong(all.tree.view(), MovingBox(search.box, search.motion), search.limit, selection.filter.mask,
                        visitIfSeen);
    }

    template <class Visit>
    FLATLAND_INLINE void forEachNear(const Search& search, Visit visit) const {
        forEachIdNear(search, [&](Id id) FLATLAND_INLINE_LAMBDA { return all.visitMember(id, largeConvex, visit); });
    }
};

/// A World as a solid. It borrows the members, since a copy of what the caller has just written would stall.
template <class T = void>
using WorldSolid = Union<const FilteredMembers<T>&>;

}  // namespace flatland::detail
