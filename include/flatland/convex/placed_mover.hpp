// A mover's shape, wherever a move takes it, with no new Polygon.
#pragma once

#include "../base/list.hpp"
#include "../shapes/transformed.hpp"
#include "shape_proxy.hpp"

#include <array>

namespace flatland::detail {

/// Every test is made on the shape after its whole move, and not on one that has been moved in stages. So what is found
/// free is the very shape that the caller will make.
template <class = void>
class PlacedMover {
public:
    /// The shape is borrowed. Only a Polygon with very many points needs the heap.
    explicit PlacedMover(ShapeRef shape) : shape_(shape) {
        const Polygon* polygon = kindIf<Polygon>(shape);
        if (polygon != nullptr && polygon->points.size() > fewPoints_.size())
            manyPoints_.resize(polygon->points.size());
    }

    /// It lasts until the next call. A Capsule gets a radius of at least `padding`. It must not be a Vec2.
    FLATLAND_NOINLINE ShapeProxy after(Vec2 moved, float padding) {
        return withKind(shape_, [&]<class Kind>(const Kind& shape) FLATLAND_INLINE_LAMBDA {
            if constexpr (std::same_as<Kind, Capsule>) {
                return ShapeProxy(Capsule{shape.a + moved, shape.b + moved, maxOf(shape.radius, padding)});
            } else if constexpr (std::same_as<Kind, ConvexPolygon>) {
                return ShapeProxy(convex_ = translatedKind(shape, moved));
            } else if constexpr (std::same_as<Kind, Polygon>) {
                return withPoints(shape, [moved](Vec2 point) { return point + moved; });
            } else {
                return ShapeProxy(translatedKind(shape, moved));
            }
        });
    }

    /// The same for transformed(shape, transform).
    FLATLAND_NOINLINE ShapeProxy at(Transform transform) {
        return withKindOrPoint(shape_, [&]<class Kind>(const Kind& shape) FLATLAND_INLINE_LAMBDA {
            const auto move = [transform](Vec2 point) { return transformed(point, transform); };
            if constexpr (std::same_as<Kind, Vec2>) return ShapeProxy(move(shape));
            else if constexpr (std::same_as<Kind, Polygon>) return withPoints(shape, move);
            else if constexpr (std::same_as<Kind, ConvexPolygon>)
                return ShapeProxy(convex_ = transformedKind(shape, transform));
            else return ShapeProxy(transformedKind(shape, transform));
        });
    }

private:
    template <class Move>
    ShapeProxy withPoints(const Polygon& polygon, Move move) {
        Vec2* const points = manyPoints_.empty() ? fewPoints_.data() : manyPoints_.data();
        for (std::size_t i = 0; i < polygon.points.size(); ++i) points[i] = move(polygon.points[i]);
        return ShapeProxy(Ring(points, polygon.points.size()));
    }

    ShapeRef shape_;
    ConvexPolygon convex_;
    std::array<Vec2, 256> fewPoints_;
    List<Vec2> manyPoints_;
};

}  // namespace flatland::detail
