// A World's shapes and their tree, and the searches that need both.
#pragma once

#include "../query/cast_many.hpp"
#include "../query/distance.hpp"
#include "../query/overlaps.hpp"
#include "box_pairs.hpp"
#include "box_search.hpp"
#include "box_tree.hpp"
#include "shape_store.hpp"

namespace flatland::detail {

/// Whether any shape with these tight bounds must overlap `region`. A shape is all of one piece and reaches every side
/// of its bounds, so it must if it lies between two sides of the region and clearly reaches in past the other two.
FLATLAND_INLINE bool mustOverlap(const AABB& region, const AABB& bounds) {
    const Float4 outward(-1, -1, 1, 1);
    const Float4 limits = flipSign(sidesOf(region), outward), sides = flipSign(sidesOf(bounds), outward);
    const float slack = 2 * toleranceOf(merged(region, bounds));
    const unsigned within = (sides <= limits).bits();
    const unsigned reaches = (limits + sides.permuted<2, 3, 0, 1>() >= slack).bits();
    const unsigned axesWithin = within & within >> 2U, axesReached = reaches & reaches >> 2U;  // bit 0 is x, bit 1 y
    return ((axesWithin & axesReached >> 1U) | (axesReached & axesWithin >> 1U)) != 0;
}

template <class = void>
struct Members {
    ShapeStore<> shapes;
    BoxTree<> tree;

    /// A shape with a NaN or an infinity is kept out of the tree, where it could hide others from a ray or a cast.
    template <class Kind>
    FLATLAND_INLINE void index(Id id, const Kind& shape, std::uint32_t layers) {
        tree.set(id, hasFiniteNumbers(shape) ? boundsOf(shape) : noBox, layers);
    }

    /// Calls `visit(id, shape)` for the shapes that pass the filter and that `box` reaches, as forEachBoxAlong does.
    template <class Visit>
    void forEachAlong(const AABB& box, Vec2 motion, float limit, Filter filter, Visit visit) const {
        forEachBoxAlong(tree.view(), MovingBox(box, motion), limit, filter.mask, [&](Id id) {
            if (id == filter.ignore) return infinity;
            return shapes.with(id, [&](const auto& shape) -> float { return visit(id, shape); });
        });
    }

    /// Drops the pairs whose shapes fail `test`, which must not care which comes first.
    template <class Test>
    FLATLAND_NOINLINE std::span<Pair> keepPairs(std::span<Pair> pairs, Test test) const {
        std::array<Pair, pairBatchSize> sorted;
        sortByKinds(pairs, sorted);
        std::size_t kept = 0;
        for (const Pair pair : std::span(sorted.data(), pairs.size())) {
            const bool passed = shapes.with(pair.a, [&]<class A>(const A& a) {
                return shapes.with(pair.b, [&]<class B>(const B& b) {
                    if constexpr (kindIndex<A>() <= kindIndex<B>()) return test(a, b);
                    else return false;
                });
            });
            pairs[kept] = {minOf(pair.a, pair.b), maxOf(pair.a, pair.b)};
            kept += passed ? 1 : 0;
        }
        return pairs.first(kept);
    }

private:
    /// Puts the lesser kind first in each pair, and like pairs together, so that the processor can foresee which test
    /// comes next.
    void sortByKinds(std::span<Pair> pairs, std::span<Pair> sorted) const {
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

struct AreOverlapping {
    template <class A, class B>
    FLATLAND_INLINE bool operator()(const A& a, const B& b) const {
        return flatland::overlaps(a, b);
    }
};

struct AreWithin {
    float margin;

    template <class A, class B>
    bool operator()(const A& a, const B& b) const {
        return flatland::distance(a, b) <= margin;
    }
};

/// The members that pass a filter, as the targets of a cast.
template <class M>
struct FilteredTargets {
    const M& members;
    Filter filter;

    template <class Visit>
    void forEachNear(const AABB& box, Vec2 motion, Visit visit) const {
        members.forEachAlong(box, motion, 1, filter, visit);
    }
};

}  // namespace flatland::detail
