// The pairs of shapes that have a closed form, which is quicker than lowering both: two circles, two boxes of one kind,
// and an AABB with a circle. Those of a shape cast are chosen by form instead, in simd/swept_sat.hpp.
#pragma once

#include "dispatch.hpp"
#include "forms.hpp"

namespace flatland::detail {

/// True when two shapes are of the two kinds, for which there is a closed form.
template <class KindA, class KindB>
struct Both {
    const KindA* a;
    const KindB* b;

    FLATLAND_INLINE explicit operator bool() const { return a != nullptr && b != nullptr; }
};

template <class KindA, class KindB = KindA, class A, class B>
FLATLAND_INLINE Both<KindA, KindB> bothIf(const A& a, const B& b) {
    return {kindIf<KindA>(a), kindIf<KindB>(b)};
}

/// `Kernel{}(a, b, extras...)` on the shapes themselves if they are such a pair, and else `otherwise()`.
template <class Kernel, class A, class B, class Otherwise, class... Extras>
FLATLAND_INLINE auto inClosedForm(const A& a, const B& b, Otherwise otherwise, Extras... extras) {
    if constexpr (MayBe<A, Circle> && MayBe<B, Circle>)
        if (const auto pair = bothIf<Circle>(a, b)) return Kernel{}(*pair.a, *pair.b, extras...);
    if constexpr (MayBe<A, AABB> && MayBe<B, AABB>)
        if (const auto pair = bothIf<AABB>(a, b)) return Kernel{}(*pair.a, *pair.b, extras...);
    if constexpr (MayBe<A, OBB> && MayBe<B, OBB>)
        if (const auto pair = bothIf<OBB>(a, b)) return Kernel{}(*pair.a, *pair.b, extras...);
    if constexpr (MayBe<A, AABB> && MayBe<B, Circle>)
        if (const auto pair = bothIf<AABB, Circle>(a, b)) return Kernel{}(*pair.a, *pair.b, extras...);
    if constexpr (MayBe<A, Circle> && MayBe<B, AABB>)
        if (const auto pair = bothIf<Circle, AABB>(a, b)) return Kernel{}(*pair.a, *pair.b, extras...);
    return otherwise();
}

/// The same for distance, which has one for two boxes of a kind.
template <class A, class B, class Otherwise>
FLATLAND_INLINE float gapInClosedForm(const A& a, const B& b, Otherwise otherwise) {
    if constexpr (MayBe<A, AABB> && MayBe<B, AABB>)
        if (const auto boxes = bothIf<AABB>(a, b)) return narrow(ieeeSqrt(distanceSqBetween(*boxes.a, *boxes.b)));
    if constexpr (MayBe<A, OBB> && MayBe<B, OBB>)
        if (const auto boxes = bothIf<OBB>(a, b))
            return touches(*boxes.a, *boxes.b) ? 0 : maxOf(withForms(*boxes.a, *boxes.b, GapBetween{}), FLT_MIN);
    return otherwise();
}

/// Their contact and their distance take so little code that a call would cost as much.
template <class A, class B>
inline constexpr bool isTrivialPair = std::same_as<A, B>&& OneOf<A, Circle, AABB>;

/// The same for whether they overlap.
template <class A, class B>
inline constexpr bool isTrivialOverlap = OneOf<A, Vec2, Circle, AABB>&& OneOf<B, Vec2, Circle, AABB>;

}  // namespace flatland::detail
