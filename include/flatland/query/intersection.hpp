// What two segments, or two boxes, have in common.
#pragma once

#include "../math/crossing.hpp"
#include "overlaps.hpp"

namespace flatland {
namespace detail {

template <std::same_as<Segment> S>
std::optional<S> sharedStretch(const S& a, const S& b) {
    if (!segmentsMeet(a.a, a.b, b.a, b.b)) return std::nullopt;
    // A fixed order makes the bits the same however the segments are given.
    Segment first = leftToRight(a), second = leftToRight(b);
    if (comesBefore(second.a, first.a)) std::swap(first, second);

    if (orientation(first.a, first.b, second.a) == 0 && orientation(first.a, first.b, second.b) == 0) {
        const Segment shared{second.a, comesBefore(first.b, second.b) ? first.b : second.b};
        return comesBefore(a.b, a.a) ? Segment{shared.b, shared.a} : shared;
    }
    for (const Vec2 end : {first.a, first.b})
        if (orientation(second.a, second.b, end) == 0 && second.a != second.b) return Segment{end, end};
    for (const Vec2 end : {second.a, second.b})
        if (orientation(first.a, first.b, end) == 0) return Segment{end, end};
    const Vec2 point = narrow(crossingPoint(first.a, first.b, second.a, second.b));
    return Segment{point, point};
}
FLATLAND_COMPILED(std::optional<Segment> sharedStretch(const Segment&, const Segment&));

}  // namespace detail

/// The overlap of two segments, if any, with equal ends if they meet in one point. It runs in the direction of the
/// first. Whether they meet is exact, and an end that lies on the other segment comes back unchanged.
template <std::same_as<Segment> S = Segment>
std::optional<S> intersection(const Segment& a, const Segment& b) {
    return detail::sharedStretch<S>(a, b);
}

/// The box that two boxes share, if any. It is collapsed where they only touch.
template <std::same_as<AABB> Box = AABB>
std::optional<Box> intersection(const AABB& a, const AABB& b) {
    if (!overlaps<Box>(a, b)) return std::nullopt;
    return AABB{detail::maxOf(a.min, b.min), detail::minOf(a.max, b.max)};
}

}  // namespace flatland
