// What the copies of a Compound share: its members in their own frame, and all that can be worked out once.
#pragma once

#include "../bvh/packed_bvh.hpp"
#include "../shapes/moments.hpp"
#include "../shapes/packed_shape.hpp"

#include <vector>

namespace flatland::detail {

/// An outline and its holes, whose edges do not cross. Edge i leaves point i.
template <class = void>
struct IndexedOutline {
    struct Loop {
        std::uint32_t first, count;
        bool isSolidOnLeft;
    };

    List<Vec2> points;
    List<Loop> loops;  // the outline, and then each hole
    List<std::uint32_t> loopOfPoint;
    PackedBvh<> edges;  // those with a length

    Ring ringOf(const Loop& loop) const { return {points.data() + loop.first, loop.count}; }
};

/// One member: a convex shape, or the number of an outline.
struct Piece {
    PackedShape shape;
    std::uint32_t firstPart = 0;
    bool isEnclosed = false;  // each of its faces is also a face of a neighbour

    bool isOutline() const { return shape.kind == kindIndex<Polygon>; }
};

template <class T = void>
struct CompoundData {
    List<Piece> pieces;  // in the order that they were given
    List<ConvexPolygon> convexPolygons;
    std::vector<IndexedOutline<T>> outlines;
    PackedBvh<T> index;  // of the pieces
    Moments moments;
    std::size_t partCount = 0;
    bool isOfRegions = false;  // so each edge is a part. Otherwise each piece is

    /// An outline reads as an empty Polygon.
    ShapeRef shapeOf(const Piece& piece) const {
        return piece.shape.with(
            convexPolygons, [](const auto& shape) { return ShapeRef(shape); }, [] { return ShapeRef(noPolygon()); });
    }
};

}  // namespace flatland::detail
