// A shape whose form is only known at run time, and the one table that takes two of them to their kernel.
#pragma once

#include "../shapes/convexity.hpp"
#include "../shapes/ring.hpp"
#include "exact/sides.hpp"
#include "forms.hpp"

#include <array>
#include <new>

namespace flatland::detail {

/// A shape lowered to its form. It may refer to the shape that it was made from, so it lives for one query.
class ShapeProxy {
public:
    template <class S>
    FLATLAND_INLINE explicit ShapeProxy(const S& shape) {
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
    /// A tile's are its corners, with nothing to round.
    FLATLAND_INLINE AABB bounds() const {
        if (rank_ != rankOf<Polygon4> || anchor_ != Vec2{0, 0}) return boundsOfForm();
        return bitCast<AABB>(extremesOf(as<Polygon4>().corners()).stored());
    }

private:
    FLATLAND_NOINLINE AABB boundsOfForm() const {
        return withForm([](const auto& form) { return boxAround(form); });
    }

    template <class Form, class Stored>
    FLATLAND_INLINE void refer(const Stored* form) {
        rank_ = rankOf<Form>;
        form_ = form;
    }

    /// Keeps a form. A polygon is already in storage, or in the shape.
    template <class Form>
    FLATLAND_INLINE void hold(const Form& form) {
        if constexpr (AnyPolygon<Form>) refer<Form>(form.local);
        else refer<Form>(new (&storage_) Form(form));
        if constexpr (std::same_as<Form, Polygon4>) anchor_ = form.anchor;
    }

    template <class S>
    FLATLAND_INLINE void lower(const S& shape) {
        if constexpr (OneOf<S, Shape, ShapeRef>) lowerAny<ShapeRef>(shape);
        else if constexpr (std::same_as<S, Polygon>) lowerOutline(shape.points);
        else if constexpr (std::same_as<S, Ring>) lowerOutline(shape);
        else if constexpr (OneOf<S, AABB, OBB>) lowerOutOfLine(shape);
        else hold(formOf(shape, storage_));
    }

    template <class Box>
    FLATLAND_NOINLINE void lowerOutOfLine(const Box& box) {
        hold(formOf(box, storage_));
    }

    /// An outline's form depends on its points: Polygon8 if they are few and plainly convex, and else Ring.
    FLATLAND_INLINE void lowerOutline(Ring ring) {
        if (!tryPolygon8(ring) && !tryCleanedPolygon8(ring)) hold(ring);
    }

    FLATLAND_NOINLINE bool tryPolygon8(Ring ring) {
        if (ring.size() < 3 || ring.size() > ConvexPolygon::maxCorners) return false;
        const ConvexPolygon* polygon = new (&storage_) ConvexPolygon(polygonOf(ring));
        refer<Polygon8>(polygon);
        return isPlainlyConvex(*polygon);
    }

    /// A closing, repeated or collinear point need not keep a small outline off the fast path.
    FLATLAND_COLD bool tryCleanedPolygon8(Ring ring) {
        constexpr std::size_t mostPoints = 3 * ConvexPolygon::maxCorners;
        if (ring.size() > mostPoints || quickConvexity(ring) != Convexity::unclear) return false;
        std::array<Vec2, mostPoints + 1> corners{};
        std::size_t count = 0;
        for (std::size_t i = 0; i < ring.size(); ++i) {  // in the order given, so features last as it turns
            const Segment chord = chordAround(ring, i);
            if (isFirstCopy(ring, i) && !isOnSegment(ring[i], chord.a, chord.b)) corners[count++] = ring[i];
        }
        return count < ring.size() && tryPolygon8({corners.data(), count});
    }

    /// A Circle, a Capsule and a ConvexPolygon are used where they lie, and a table tells them apart with no branch.
    template <std::same_as<ShapeRef> Ref>
    FLATLAND_INLINE void lowerAny(Ref shape) {
        constexpr int other = -1;
        static constexpr std::array<int, kindCount + 1> rankByKind{other,           rankOf<Circle>,   other, other,
                                                                   rankOf<Capsule>, rankOf<Polygon8>, other, other};
        rank_ = rankByKind[shape.kind];
        form_ = shape.address;
        if (rank_ < 0) lowerOthers(shape);
    }
    template <std::same_as<ShapeRef> Ref>
    FLATLAND_NOINLINE void lowerOthers(Ref shape) {
        withKindOrPoint(shape, [this](const auto& kind) { this->lower(kind); });
    }

    FormStorage storage_;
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

/// Calls `Kernel::ofProxies<FormOfA, FormOfB>(a, b, extras...)`. Neither is a Ring, and the first has the higher rank
/// or the same.
template <class Kernel, AnyProxy Proxy, class... Extras>
FLATLAND_INLINE auto withConvexPair(const Proxy& a, const Proxy& b, Extras&&... extras) {
    static constexpr std::array table{
        &Kernel::template ofProxies<Circle, Circle>,     &Kernel::template ofProxies<Capsule, Circle>,
        &Kernel::template ofProxies<Capsule, Capsule>,   &Kernel::template ofProxies<Polygon4, Circle>,
        &Kernel::template ofProxies<Polygon4, Capsule>,  &Kernel::template ofProxies<Polygon4, Polygon4>,
        &Kernel::template ofProxies<Polygon8, Circle>,   &Kernel::template ofProxies<Polygon8, Capsule>,
        &Kernel::template ofProxies<Polygon8, Polygon4>, &Kernel::template ofProxies<Polygon8, Polygon8>};
    const auto high = static_cast<std::size_t>(a.rank()), low = static_cast<std::size_t>(b.rank());
    return table[high * (high + 1) / 2 + low](a, b, extras...);  // a triangular table, row by row
}

/// Two proxies, with the one of higher rank first.
struct ByRank {
    bool swapped;
    const ShapeProxy &first, &second;

    FLATLAND_INLINE ByRank(const ShapeProxy& a, const ShapeProxy& b)
        : swapped(a.rank() < b.rank()), first(swapped ? b : a), second(swapped ? a : b) {}
};

}  // namespace flatland::detail
