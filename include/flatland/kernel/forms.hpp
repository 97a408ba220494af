// Every shape is lowered to one of five forms, and each query is written once over those:
//   Circle   a circle or a point
//   Capsule  a capsule or a segment
//   Quad     a box, in four lanes
//   Octet    a ConvexPolygon, or a small Polygon that is plainly convex, in eight lanes
//   Ring     any other Polygon
#pragma once

#include "../shapes/bounds.hpp"
#include "../shapes/validate.hpp"

namespace flatland::detail {

/// A convex polygon whose corners are given from `anchor`. Only an OBB has an anchor other than zero: far from the
/// origin its corners would not fit a float.
struct Hull {
    const ConvexPolygon* polygon;
    Vec2 anchor;

    FLATLAND_INLINE bool suitsLanes() const { return ConvexAccess::suitsLanes(*polygon); }
    FLATLAND_INLINE float radius() const { return polygon->radius(); }
    FLATLAND_INLINE Wide corner(std::size_t lane) const {
        return wide(ConvexAccess::corner(*polygon, lane)) + wide(anchor);
    }
    FLATLAND_INLINE Wide nextCorner(std::size_t lane) const { return corner(after(lane, polygon->size())); }
    /// The lanes that are not repeats.
    FLATLAND_INLINE unsigned ownLanes() const { return (1U << polygon->size()) - 1; }
};

/// A hull as the float kernels take it. One in eight lanes has no anchor, and pays for none.
template <class LaneFloats>
struct HullIn : Hull {
    using Floats = LaneFloats;

    FLATLAND_INLINE Points<Floats> corners() const { return ConvexAccess::corners<Floats>(*polygon); }
    FLATLAND_INLINE Points<Floats> edges() const { return ConvexAccess::edges<Floats>(*polygon); }
    FLATLAND_INLINE float span() const { return ConvexAccess::span(*polygon); }
    FLATLAND_INLINE unsigned count() const { return isQuad ? 4 : static_cast<unsigned>(polygon->size()); }
    FLATLAND_INLINE float radius() const { return isQuad ? 0 : polygon->radius(); }
    FLATLAND_INLINE Vec2 fromWorld(Vec2 point) const { return isQuad ? point - anchor : point; }
    FLATLAND_INLINE Vec2 toWorld(Vec2 point) const { return isQuad ? point + anchor : point; }

private:
    static constexpr bool isQuad = std::same_as<Floats, Float4>;
};

using Quad = HullIn<Float4>;
using Octet = HullIn<Float8>;

template <class Form>
concept AnyHull = OneOf<Form, Quad, Octet>;

/// Kernels take the form of higher rank first.
template <class Form>
inline constexpr int rankOf = std::same_as<Form, Circle>    ? 0
                              : std::same_as<Form, Capsule> ? 1
                              : std::same_as<Form, Quad>    ? 2
                              : std::same_as<Form, Octet>   ? 3
                                                            : 4;

inline AABB boxAround(const Circle& circle) { return boundsOf(circle); }
inline AABB boxAround(const Capsule& capsule) { return boundsOf(capsule); }
inline AABB boxAround(Hull hull) {
    const AABB local = boundsOf(*hull.polygon);
    return grownBox(Float4(hull.anchor, hull.anchor), Float4(-local.min, local.max));
}

FLATLAND_NOINLINE ConvexPolygon thinQuad(const StoredPoints<4>& quad) {
    return ConvexAccess::hullOf(std::array{quad[0], quad[1], quad[2], quad[3]}, 0);
}

FLATLAND_INLINE ConvexPolygon polygonOf(const AABB& box) {
    const Vec2 size = box.max - box.min;
    if (!(minOf(size.x, size.y) > shortestLaneEdge)) [[unlikely]]
        return thinQuad(stored(cornerLanes(box)));
    return ConvexAccess::fromQuad(cornerLanes(box), size.x + size.y);
}

FLATLAND_INLINE ConvexPolygon polygonOf(const OBB& box) {
    const float span = 2 * (box.half.x + box.half.y);
    const Points4 offsets = cornerOffsets(box);
    if (!(minOf(box.half.x, box.half.y) > doubtWithin(span) + shortestLaneEdge)) [[unlikely]]
        return thinQuad(stored(offsets));
    return ConvexAccess::fromQuad(offsets, span);
}

/// Prepares an outline of 3 to 8 corners that is convex beyond doubt. Returns false for any other.
inline bool prepare(Ring ring, ConvexPolygon& polygon) {
    if (ring.size() < 3 || ring.size() > ConvexPolygon::maxCorners) return false;
    polygon = ConvexAccess::fromCorners(ring, 0, cross(ring[1] - ring[0], ring[2] - ring[1]) < 0);
    // A star turns left throughout too, but its edges start to rise more than once.
    const Float8 rise = ConvexAccess::edges(polygon).y;
    const unsigned own = (1U << ring.size()) - 1, rises = (rise > 0.0F).bits() & own;
    const unsigned starts = rises & ~(rises << 1U | rises >> (ring.size() - 1));
    return ConvexAccess::suitsLanes(polygon) && (starts & (starts - 1)) == 0;
}

/// Checks what can be checked at no cost. A NaN passes: it gives an unspecified answer, and no harm.
template <class Kind>
FLATLAND_INLINE void expectUsable([[maybe_unused]] const Kind& shape) {
    if constexpr (OneOf<Kind, Circle, Capsule>) {
        FLATLAND_ASSERT(!(shape.radius < 0), "a shape has a negative radius: give zero or more");
    } else if constexpr (std::same_as<Kind, OBB>) {
        FLATLAND_ASSERT(!(shape.half.x < 0 || shape.half.y < 0), "an OBB has a negative half-size: give zero or more");
    } else if constexpr (std::same_as<Kind, AABB>) {
        FLATLAND_ASSERT(!(shape.min.x > shape.max.x || shape.min.y > shape.max.y) || shape == emptyBox,
                        "an AABB's min is beyond its max: build it with boxFromCorners");
    } else if constexpr (std::same_as<Kind, Ray>) {
        FLATLAND_ASSERT(isUnitOrZero(shape.dir), "a Ray's dir does not have length 1: use normalized() or rayToward");
    }
}

/// A shape in a form that is only known at run time. It may refer to the shape, so it lives for one query.
class Body {
public:
    template <class S>
    FLATLAND_INLINE explicit Body(const S& shape) {
        withKind(shape, [this](const auto& kind) {
            expectUsable(kind);
            this->lower(kind);
        });
    }
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;
    ~Body() = default;

    template <class Use>
    FLATLAND_INLINE auto withForm(Use&& use) const {
        if (rank_ == rankOf<Octet>) return use(Octet{hull_});
        if (rank_ == rankOf<Quad>) return use(Quad{hull_});
        if (rank_ == rankOf<Circle>) return use(Circle{capsule_.a, capsule_.radius});
        if (rank_ == rankOf<Capsule>) return use(capsule_);
        return use(ring_);
    }

    /// Null unless the form is Ring.
    const Ring* ring() const { return rank_ == rankOf<Ring> ? &ring_ : nullptr; }
    double radius() const { return wide(rank_ == rankOf<Octet> ? hull_.radius() : capsule_.radius); }
    AABB bounds() const {
        return withForm([](const auto& form) { return boxAround(form); });
    }

private:
    void lower(Vec2 point) { lower(Circle{point, 0}); }
    void lower(const Segment& segment) { lower(Capsule{segment.a, segment.b, 0}); }
    void lower(const Circle& circle) {
        rank_ = rankOf<Circle>;
        capsule_ = {circle.center, circle.center, circle.radius};
    }
    void lower(const Capsule& capsule) {
        rank_ = rankOf<Capsule>;
        capsule_ = capsule;
    }
    void lower(const ConvexPolygon& polygon) { hull_.polygon = &polygon; }
    void lower(const AABB& box) {
        rank_ = rankOf<Quad>;
        own_ = polygonOf(box);
    }
    void lower(const OBB& box) {
        rank_ = rankOf<Quad>;
        own_ = polygonOf(box);
        hull_.anchor = box.center;
    }
    void lower(const Polygon& polygon) { lower(Ring(polygon.points)); }
    void lower(Ring ring) {
        if (prepare(ring, own_)) return;
        rank_ = rankOf<Ring>;
        ring_ = ring;
    }

    ConvexPolygon own_;
    Hull hull_{&own_, {0, 0}};
    Capsule capsule_{};
    Ring ring_;
    int rank_ = rankOf<Octet>;
};

inline bool isEmpty(const Body& body) { return body.ring() != nullptr && body.ring()->empty(); }
inline bool isConcave(const Body& body) { return body.ring() != nullptr && !isConvexRing(*body.ring()); }

/// Calls `use` with the shape's form. Where the type decides the form, nothing is left to decide at run time.
template <class S, class Use>
FLATLAND_INLINE auto withForm(const S& shape, Use&& use) {
    expectUsable(shape);
    if constexpr (std::same_as<S, Vec2>) return use(Circle{shape, 0});
    else if constexpr (std::same_as<S, Segment>) return use(Capsule{shape.a, shape.b, 0});
    else if constexpr (OneOf<S, Circle, Capsule, Quad, Octet, Ring>) return use(shape);
    else if constexpr (std::same_as<S, ConvexPolygon>) return use(Octet{{&shape, {0, 0}}});
    else if constexpr (std::same_as<S, Body>) return shape.withForm(use);
    else if constexpr (std::same_as<S, OBB>) {
        const ConvexPolygon polygon = polygonOf(shape);
        return use(Quad{{&polygon, shape.center}});
    } else if constexpr (std::same_as<S, AABB>) {
        const ConvexPolygon polygon = polygonOf(shape);
        return use(Quad{{&polygon, {0, 0}}});
    } else return Body(shape).withForm(use);
}

/// Whether the type leaves the form open. Such pairs all go through one compiled copy of each query.
template <class S>
concept OpenForm = OneOf<S, Shape, Polygon>;

/// Calls `use` with both forms.
template <class A, class B, class Use>
FLATLAND_INLINE auto withForms(const A& a, const B& b, Use use) {
    return withForm(a, [&](const auto& first) FLATLAND_INLINE_LAMBDA {
        return withForm(b, [&](const auto& second) FLATLAND_INLINE_LAMBDA { return use(first, second); });
    });
}

/// The shape if it is a `Kind`, or a Shape that holds one; else null.
template <class Kind, class S>
FLATLAND_INLINE const Kind* kindIf([[maybe_unused]] const S& shape) {
    if constexpr (std::same_as<S, Shape>) return std::get_if<Kind>(&shape);
    else if constexpr (std::same_as<S, Kind>) return &shape;
    else return nullptr;
}

template <class S, class Kind>
concept MayBe = OneOf<S, Kind, Shape>;

/// True when two shapes are both a `Kind`, for which there is a closed form.
template <class Kind>
struct Both {
    const Kind *a, *b;

    FLATLAND_INLINE explicit operator bool() const { return a != nullptr && b != nullptr; }
};

template <class Kind, class A, class B>
FLATLAND_INLINE Both<Kind> bothIf(const A& a, const B& b) {
    const Both<Kind> both{kindIf<Kind>(a), kindIf<Kind>(b)};
    if (both) {
        expectUsable(*both.a);
        expectUsable(*both.b);
    }
    return both;
}

}  // namespace flatland::detail
