// Whether two shapes share a point.
#pragma once

#include "../kernel/body_pair.hpp"

namespace flatland {

/// Whether the two share a point. Touching counts, and so does lying inside. Either may be concave, or a Vec2.
template <ShapeOrPoint A = Vec2, ShapeOrPoint B = Vec2>
FLATLAND_INLINE bool overlaps(const A& a, const B& b) {
    using detail::bothIf, detail::MayBe;
    if constexpr (MayBe<A, AABB> && MayBe<B, AABB>)
        if (const auto boxes = bothIf<AABB>(a, b)) return detail::boxesTouch(*boxes.a, *boxes.b);
    if constexpr (MayBe<A, OBB> && MayBe<B, OBB>)
        if (const auto boxes = bothIf<OBB>(a, b)) return detail::boxesTouch(*boxes.a, *boxes.b);
    if constexpr (MayBe<A, Circle> && MayBe<B, Circle>)
        if (const auto circles = bothIf<Circle>(a, b)) return detail::touches(*circles.a, *circles.b);
    if constexpr (MayBe<A, AABB> && MayBe<B, Circle>)
        if (const auto pair = bothIf<AABB, Circle>(a, b)) return detail::boxTouchesCircle(*pair.a, *pair.b);
    if constexpr (MayBe<A, Circle> && MayBe<B, AABB>)
        if (const auto pair = bothIf<Circle, AABB>(a, b)) return detail::boxTouchesCircle(*pair.b, *pair.a);

    if constexpr (std::same_as<A, AABB> && std::same_as<B, Vec2>) return overlaps(a, AABB{b, b});
    else if constexpr (std::same_as<A, Vec2> && std::same_as<B, AABB>) return overlaps(AABB{a, a}, b);
    else if constexpr (detail::OpenForm<A> || detail::OpenForm<B>) return bodiesTouch(detail::Body(a), detail::Body(b));
    else return detail::withForms(a, b, detail::Touches{});
}

}  // namespace flatland
