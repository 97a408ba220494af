// The pairs of shapes that have a closed form, which is quicker than lowering both: two circles, two boxes of one kind,
// and an AABB with a circle.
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
    const Both<KindA, KindB> both{kindIf<KindA>(a), kindIf<KindB>(b)};
    if (both) {
        expectUsable(*both.a);
        expectUsable(*both.b);
    }
    return both;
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

}  // namespace flatland::detail
