// Takes two convex forms, in either order, to the kernel for their pair.
#pragma once

#include "../shapes/results.hpp"
#include "clip.hpp"
#include "forms.hpp"
#include "shape_proxy.hpp"
#include "simd/boxes.hpp"
#include "simd/distance.hpp"
#include "simd/manifold.hpp"
#include "simd/overlap.hpp"
#include "simd/swept_sat.hpp"

#include <optional>

namespace flatland::detail {

// The overlap, distance and contact kernels each take the form of higher rank first, and these swap the pair to suit. A
// box that has not been lowered ranks above every form. `ofProxies` is the entry in withConvexPair's table.

struct Touches {
    template <class A, class B>
    FLATLAND_INLINE bool operator()(const A& a, const B& b) const {
        if constexpr (rankOf<A> >= rankOf<B>) return touches(a, b);
        else return touches(b, a);
    }

    template <class A, class B>
    static bool ofProxies(const ShapeProxy& a, const ShapeProxy& b) {
        return touchesOutOfLine(a.as<A>(), b.as<B>());
    }
};

struct GapBetween {
    template <class A, class B>
    FLATLAND_INLINE float operator()(const A& a, const B& b) const {
        if constexpr (rankOf<A> >= rankOf<B>) return gapBetween(a, b);
        else return gapBetween(b, a);
    }

    template <class A, class B>
    static float ofProxies(const ShapeProxy& a, const ShapeProxy& b) {
        return gapBetween(a.as<A>(), b.as<B>());
    }
};

/// Makes the manifold of B and A that of A and B.
FLATLAND_INLINE void reverse(std::optional<Manifold>& manifold) {
    if (!manifold) return;
    manifold->normal = Vec2{0, 0} - manifold->normal;
    for (ContactPoint& end : manifold->points) end.feature = reversedFeature(end.feature);
}

template <class Find>
FLATLAND_INLINE std::optional<Manifold> reversed(Find contactOfBAndA) {
    std::optional<Manifold> manifold = contactOfBAndA();
    reverse(manifold);
    return manifold;
}

struct Contact {
    template <class A, class B>
    FLATLAND_INLINE std::optional<Manifold> operator()(const A& a, const B& b, float margin) const {
        if constexpr (rankOf<A> >= rankOf<B>) return contact(a, b, margin);
        else return reversed([&]() FLATLAND_INLINE_LAMBDA { return contact(b, a, margin); });
    }

    template <class A, class B>
    static std::optional<Manifold> ofProxies(const ShapeProxy& a, const ShapeProxy& b, float margin) {
        return contact(a.as<A>(), b.as<B>(), margin);
    }
};

/// The float shape cast. It is unsure of any Ring.
template <AnyProxy B>
inline Verdict castProxiesInLanes(const B& mover, const B& target, LaneCast& cast) {
    const ByRank pair(mover, target);
    cast.firstMoves = !pair.swapped;
    if (pair.first.ring() != nullptr) return Verdict::unsure;
    return withConvexPair<SweptSat, B>(pair.first, pair.second, cast);
}

}  // namespace flatland::detail
