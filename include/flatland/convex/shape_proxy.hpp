// A shape whose form is only known at run time, and the one table that takes two of them to their kernel.
#pragma once

#include "forms.hpp"

#include <new>

namespace flatland::detail {

/// It may refer to the shape that it was made from, so it lives for one query.
class ShapeProxy {
public:
    template <class S>
    FLATLAND_INLINE explicit ShapeProxy(const S& shape) {
        withKind(shape, [](const auto& kind) { expectUsable(kind); });
        lower(shape);
    }
    ShapeProxy(const ShapeProxy&) = delete;
    ShapeProxy& operator=(const ShapeProxy&) = delete;
    ~ShapeProxy() = default;

    FLATLAND_INLINE int rank() const { return rank_; }

    /// The form, which must be the one that rank() says.
    template <class Form>
    FLATLAND_INLINE decltype(auto) as() const {
        if constexpr (std::same_as<Form, Polygon8>) return Polygon8{{static_cast<const ConvexPolygon*>(form_), {0, 0}}};
        else if constexpr (std::same_as<Form, Polygon4>)
            return Polygon4{{static_cast<const ConvexPolygon*>(form_), anchor_}};
        else return *static_cast<const Form*>(form_);
    }

    template <class Use>
    FLATLAND_INLINE auto withForm(Use use) const {
        switch (rank_) {
        case rankOf<Circle>: return use(as<Circle>());
        case rankOf<Capsule>: return use(as<Capsule>());
        case rankOf<Polygon4>: return use(as<Polygon4>());
        case rankOf<Polygon8>: return use(as<Polygon8>());
        default: return use(as<Ring>());
        }
    }

    /// Null unless the form is Ring.
    const Ring* ring() const { return rank_ == rankOf<Ring> ? &as<Ring>() : nullptr; }
    double radius() const {
        return withForm([]<class Form>(const Form& form) {
            if constexpr (OneOf<Form, Circle, Capsule>) return widen(form.radius);
            else if constexpr (std::same_as<Form, Polygon8>) return widen(form.radius());
            else return 0.0;
        });
    }
    FLATLAND_NOINLINE AABB bounds() const {
        return withForm([](const auto& form) { return boxAround(form); });
    }

private:
    template <class Form, class Stored>
    FLATLAND_INLINE void refer(const Stored* form) {
        rank_ = rankOf<Form>;
        form_ = form;
    }

    FLATLAND_INLINE void lower(Vec2 point) { lower(Circle{point, 0}); }
    FLATLAND_INLINE void lower(const Segment& segment) { lower(Capsule{segment.a, segment.b, 0}); }
    FLATLAND_INLINE void lower(const Circle& circle) { refer<Circle>(new (&own_) Circle(circle)); }
    FLATLAND_INLINE void lower(const Capsule& capsule) { refer<Capsule>(new (&own_) Capsule(capsule)); }
    FLATLAND_INLINE void lower(const ConvexPolygon& polygon) { refer<Polygon8>(&polygon); }
    FLATLAND_INLINE void lower(const Polygon& polygon) { lower(Ring(polygon.points)); }
    FLATLAND_NOINLINE void lower(const AABB& box) { refer<Polygon4>(new (&own_) ConvexPolygon(polygonOf(box))); }
    FLATLAND_NOINLINE void lower(const OBB& box) {
        refer<Polygon4>(new (&own_) ConvexPolygon(polygonOf(box)));
        anchor_ = box.center;
    }
    FLATLAND_INLINE void lower(Ring ring) {
        if (!prepare(ring) && !prepareCleaned(ring)) refer<Ring>(new (&own_) Ring(ring));
    }

    FLATLAND_NOINLINE bool prepare(Ring ring) {
        if (ring.size() < 3 || ring.size() > ConvexPolygon::maxCorners) return false;
        const ConvexPolygon* polygon = new (&own_) ConvexPolygon(polygonOf(ring));
        refer<Polygon8>(polygon);
        return isPlainlyConvex(*polygon);
    }

    /// A closing, repeated or collinear point need not keep a small outline off the fast path.
    FLATLAND_NOINLINE bool prepareCleaned(Ring ring) {
        if (ring.size() > 3 * ConvexPolygon::maxCorners || quickConvexity(ring) != Convexity::unclear) return false;
        std::array<Vec2, 3 * ConvexPolygon::maxCorners + 1> corners{};
        std::size_t count = 0;
        forEachSide(ring, [&](const Capsule& side) { corners[count++] = side.a; });
        return count < ring.size() && prepare({corners.data(), count});
    }

    /// Three of the kinds are forms already, and take no branch to tell apart.
    template <std::same_as<Shape> S>
    FLATLAND_INLINE void lower(const S& shape) {
        static constexpr std::array<int, 8> ranks{-1, rankOf<Circle>, -1, -1, rankOf<Capsule>, rankOf<Polygon8>, -1,
                                                  -1};
        rank_ = ranks[shape.index() % ranks.size()];
        if (rank_ < 0) return lowerOthers(shape);
        const void* const circle = std::get_if<Circle>(&shape);
        const void* const capsule = std::get_if<Capsule>(&shape);
        form_ = circle != nullptr ? circle : capsule != nullptr ? capsule : std::get_if<ConvexPolygon>(&shape);
    }
    template <std::same_as<Shape> S>
    FLATLAND_NOINLINE void lowerOthers(const S& shape) {
        withKind(shape, [this](const auto& kind) { this->lower(kind); });
    }

    /// Room for a form that had to be made. It is left unwritten until then.
    struct alignas(ConvexPolygon) Room {
        std::array<unsigned char, sizeof(ConvexPolygon)> bytes;
    } own_;
    const void* form_;
    Vec2 anchor_{0, 0};
    int rank_;
};

/// A function that takes its ShapeProxy through this is a template, so neither it nor its kernels cost anything to
/// compile until it is called.
template <class T>
concept AnyProxy = std::same_as<T, ShapeProxy>;

inline bool isEmpty(const ShapeProxy& proxy) { return proxy.ring() != nullptr && proxy.ring()->empty(); }
inline bool isConcave(const ShapeProxy& proxy) { return proxy.ring() != nullptr && !isConvexRing(*proxy.ring()); }

/// `Kernel{}(form, form, extras...)` for two bodies, neither a ring, where the first has the higher rank or the same.
template <class Kernel, AnyProxy Held, class... Extras>
class ConvexPairs {
public:
    static FLATLAND_INLINE auto run(const Held& a, const Held& b, Extras... extras) {
        static constexpr std::array table{&pair<Circle, Circle>,    &pair<Capsule, Circle>,   &pair<Capsule, Capsule>,
                                          &pair<Polygon4, Circle>,  &pair<Polygon4, Capsule>, &pair<Polygon4, Polygon4>,
                                          &pair<Polygon8, Circle>,  &pair<Polygon8, Capsule>, &pair<Polygon8, Polygon4>,
                                          &pair<Polygon8, Polygon8>};
        const auto high = static_cast<std::size_t>(a.rank()), low = static_cast<std::size_t>(b.rank());
        return table[high * (high + 1) / 2 + low](a, b, extras...);
    }

private:
    using Answer = decltype(Kernel{}(Circle{}, Circle{}, std::declval<Extras>()...));

    template <class A, class B>
    static Answer pair(const Held& a, const Held& b, Extras... extras) {
        return Kernel{}(a.template as<A>(), b.template as<B>(), extras...);
    }
};

/// Two bodies, with the one of higher rank first.
struct ByRank {
    bool swapped;
    const ShapeProxy &first, &second;

    FLATLAND_INLINE ByRank(const ShapeProxy& a, const ShapeProxy& b)
        : swapped(a.rank() < b.rank()), first(swapped ? b : a), second(swapped ? a : b) {}
};

}  // namespace flatland::detail
