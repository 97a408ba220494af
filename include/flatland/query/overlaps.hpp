// Whether two shapes share a point.
#pragma once

#include "../kernel/ring_pair.hpp"

namespace flatland {
namespace detail {

template <class A, class B>
FLATLAND_INLINE bool formsTouch(const A& a, const B& b) {
    return withForms(a, b,
                     []<class First, class Second>(const First& first, const Second& second) FLATLAND_INLINE_LAMBDA {
                         if constexpr (rankOf<First> >= rankOf<Second>) return touches(first, second);
                         else return touches(second, first);
                     });
}

FLATLAND_NOINLINE bool bodiesTouch(const Body& a, const Body& b) { return formsTouch(a, b); }

template <class Other>
FLATLAND_INLINE bool touchesBox(const AABB& box, const Other& other) {
    expectUsable(box);
    expectUsable(other);
    if constexpr (std::same_as<Other, Vec2>) return boxesTouch(box, {other, other});
    else return boxTouchesCircle(box, other);
}

}  // namespace detail

/// Whether the two share a point. Touching counts, and so does lying inside. Either may be concave, or a Vec2.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE bool overlaps(const A& a, const B& b) {
    using namespace detail;
    if constexpr (MayBe<A, AABB> && MayBe<B, AABB>)
        if (const auto boxes = bothIf<AABB>(a, b)) return boxesTouch(*boxes.a, *boxes.b);
    if constexpr (MayBe<A, OBB> && MayBe<B, OBB>)
        if (const auto boxes = bothIf<OBB>(a, b)) return boxesTouch(*boxes.a, *boxes.b);

    if constexpr (std::same_as<A, AABB> && OneOf<B, Vec2, Circle>) return touchesBox(a, b);
    else if constexpr (std::same_as<B, AABB> && OneOf<A, Vec2, Circle>) return touchesBox(b, a);
    else if constexpr (OpenForm<A> || OpenForm<B>) return bodiesTouch(Body(a), Body(b));
    else return formsTouch(a, b);
}

}  // namespace flatland
