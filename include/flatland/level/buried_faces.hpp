// Which pieces of a Compound lie wholly behind their neighbours, as the inner tiles of a wall do.
#pragma once

#include "../base/sort.hpp"
#include "../shapes/corners.hpp"
#include "../shapes/validate.hpp"
#include "compound_data.hpp"

namespace flatland::detail {

/// A face is buried if another piece has the very same one, running the other way. Sorting brings the two together.
/// A face that is covered in any other way is left for the queries to find (composite/exposed_corner.hpp).
template <class T>
void markEnclosedPieces(CompoundData<T>& data) {
    struct SharedFace {
        Segment leftToRight;
        std::uint32_t piece;
        bool isReversed;
    };
    List<SharedFace> faces;
    const auto addFaces = [&](std::uint32_t piece, Ring ring) {
        data.pieces[piece].isEnclosed = true;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Segment face{ring[i], ring[after(i, ring.size())]};
            faces.push_back({leftToRight(face), piece, comesBefore(face.b, face.a)});
        }
    };
    for (std::uint32_t i = 0; i < data.pieces.size(); ++i) {
        const ShapeRef shape = data.shapeOf(data.pieces[i]);
        if (const AABB* box = kindIf<AABB>(shape); box != nullptr && !isDegenerate(*box)) addFaces(i, corners(*box));
        const ConvexPolygon* polygon = kindIf<ConvexPolygon>(shape);
        if (polygon != nullptr && polygon->size() > 2 && polygon->radius() == 0)
            addFaces(i, cornerListOf(*polygon).ring());
    }

    stableSort(faces, [](const SharedFace& first, const SharedFace& second) {
        const Segment &a = first.leftToRight, &b = second.leftToRight;
        return a.a != b.a ? comesBefore(a.a, b.a) : comesBefore(a.b, b.b);
    });
    for (std::size_t first = 0, end = 0; first < faces.size(); first = end) {
        bool isBuried = false;
        for (; end < faces.size() && faces[end].leftToRight == faces[first].leftToRight; ++end)
            isBuried = isBuried || faces[end].isReversed != faces[first].isReversed;
        for (std::size_t i = first; i < end && !isBuried; ++i) data.pieces[faces[i].piece].isEnclosed = false;
    }
}

}  // namespace flatland::detail
