// A shape in 24 bytes, a fraction of a Shape. A polygon does not fit, and is a number in its owner's own list.
#pragma once

#include "shape_ref.hpp"

namespace flatland::detail {

struct PackedShape {
    union {
        Segment segment{};
        Circle circle;
        AABB box;
        OBB turnedBox;
        Capsule capsule;
        std::uint32_t number;
    };
    std::uint32_t kind = kindIndex<Segment>;

    /// Returns the copy that it keeps. It does not set `kind`.
    template <OneOf<Segment, Circle, AABB, OBB, Capsule> Kind>
    FLATLAND_INLINE Kind& store(const Kind& shape) {
        if constexpr (std::same_as<Kind, Segment>) return segment = shape;
        else if constexpr (std::same_as<Kind, Circle>) return circle = shape;
        else if constexpr (std::same_as<Kind, AABB>) return box = shape;
        else if constexpr (std::same_as<Kind, OBB>) return turnedBox = shape;
        else return capsule = shape;
    }

    /// Calls `use` with a convex shape as its own type, or else `useOther`.
    template <class ConvexPolygons, class Use, class UseOther>
    FLATLAND_INLINE auto with(const ConvexPolygons& convexPolygons, Use&& use, UseOther&& useOther) const {
        switch (kind) {
        case kindIndex<Segment>: return use(segment);
        case kindIndex<Circle>: return use(circle);
        case kindIndex<AABB>: return use(box);
        case kindIndex<OBB>: return use(turnedBox);
        case kindIndex<Capsule>: return use(capsule);
        case kindIndex<ConvexPolygon>: return use(convexPolygons[number]);
        default: return useOther();
        }
    }
};

}  // namespace flatland::detail
