// A character's shape, wherever a move takes it.
#pragma once

#include "../base/list.hpp"
#include "../convex/shape_proxy.hpp"
#include "../shapes/transformed.hpp"

#include <array>

namespace flatland::detail {

/// Every test is made on the shape after its whole move, and not on one that has been moved in stages. So what is found
/// free is the very shape that the caller will make.
template <class = void>
class PlacedMover {
public:
    /// The shape is borrowed, and must not be a Vec2. Only a Polygon with very many points needs the heap.
    explicit PlacedMover(ShapeRef shape) : shape_(shape) {
        const Polygon* polygon = kindIf<Polygon>(shape);
        if (polygon != nullptr && polygon->points.size() > fewPoints_.size())
            manyPoints_.resize(polygon->points.size());
    }

    /// It lasts until the next call. A Capsule gets a radius of at least `padding`.
    FLATLAND_NOINLINE ShapeProxy after(Vec2 moved, float padding) {
        return withKind(shape_, [&]<class Kind>(const Kind& shape) FLATLAND_INLINE_LAMBDA {
            if constexpr (std::same_as<Kind, Capsule>) {
                return ShapeProxy(Capsule{shape.a + moved, shape.b + moved, maxOf(shape.radius, padding)});
            } else if constexpr (std::same_as<Kind, ConvexPolygon>) {
                return ShapeProxy(convex_ = translatedKind(shape, moved));
            } else if constexpr (std::same_as<Kind, Polygon>) {
                Vec2* const points = manyPoints_.empty() ? fewPoints_.data() : manyPoints_.data();
                for (std::size_t i = 0; i < shape.points.size(); ++i) points[i] = shape.points[i] + moved;
                return ShapeProxy(Ring(points, shape.points.size()));
            } else {
                return ShapeProxy(translatedKind(shape, moved));
            }
        });
    }

private:
    ShapeRef shape_;
    ConvexPolygon convex_;
    std::array<Vec2, 256> fewPoints_;
    List<Vec2> manyPoints_;
};

}  // namespace flatland::detail
