// Checking and indexing what a Compound is made of.
#pragma once

#include "../outline/validate.hpp"
#include "../shapes/measures.hpp"
#include "buried_faces.hpp"
#include "compound.hpp"

#include <initializer_list>
#include <type_traits>

namespace flatland {
namespace detail {

/// Takes what has been checked.
template <class T = void>
class CompoundBuilder {
public:
    void addShape(ShapeRef shape) {
        withKind(shape, [this]<class Kind>(const Kind& kind) {
            if constexpr (std::same_as<Kind, Polygon>) this->addPolygon(kind.points);
            else this->addConvex(kind);
        });
        ++data_.partCount;
    }

    /// An edge between repeated points keeps its number, but is left out of the index.
    void addLine(Ring points, std::size_t edgeCount) {
        const AABB bounds = boxAround(points);
        for (std::size_t i = 0; i < edgeCount; ++i) {
            const Segment edge{points[i], points[after(i, points.size())]};
            addShape(edge);
            if (edge.a == edge.b && (i > 0 || bounds.min != bounds.max)) extents_.back() = {};
        }
    }

    void addRegion(const Rings& rings) {
        addOutline(rings);
        data_.partCount += rings.pointCount();
        data_.isOfRegions = true;
    }

    Compound finish() {
        data_.index = PackedBvh<T>(std::move(extents_));
        markEnclosedPieces(data_);
        return CompoundAccess::of(std::move(data_));
    }

private:
    void addPiece(const PackedShape& shape, const AABB& bounds, const Moments& moments) {
        if (data_.moments.area == 0) data_.moments.origin = moments.origin;
        data_.moments.add(moments);
        data_.pieces.push_back({shape, toIndex(data_.partCount)});
        extents_.push_back({indexable(bounds), allLayers});
    }

    template <class Kind>
    void addConvex(const Kind& shape) {
        PackedShape packed;
        packed.kind = kindIndex<Kind>;
        if constexpr (std::same_as<Kind, ConvexPolygon>) {
            packed.number = toIndex(data_.convexPolygons.size());
            data_.convexPolygons.push_back(shape);
        } else {
            packed.store(shape);
        }
        addPiece(packed, boundsOf(shape), std::same_as<Kind, Segment> ? Moments{} : momentsOf(ShapeRef(shape)));
    }

    void addPolygon(Ring ring) {
        if (!ring.empty() && isConvexRing(ring))
            if (const SmallHull hull{HullWalk(ring)}; hull.fits)
                return addConvex(ConvexAccess::fromCorners(hull.ring(), 0));
        addOutline({ring, {}});
    }

    void addOutline(const Rings& rings) {
        IndexedOutline<T> outline;
        List<Extent> edges;
        outline.points.reserve(rings.pointCount());
        outline.loopOfPoint.reserve(rings.pointCount());
        edges.reserve(rings.pointCount());
        Moments moments{rings.outline.empty() ? Vec2d{0, 0} : widen(rings.outline[0])};
        for (std::uint32_t loop = 0; loop < rings.size(); ++loop) {
            const Ring ring = rings[loop];
            const bool isSolidOnLeft = (windingOf(ring) > 0) == (loop == 0);
            outline.loops.push_back({toIndex(outline.points.size()), toIndex(ring.size()), isSolidOnLeft});
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Vec2 from = ring[i], to = ring[after(i, ring.size())];
                outline.points.push_back(from);
                outline.loopOfPoint.push_back(loop);
                edges.push_back({from == to ? noBox : indexable(boxFromCorners(from, to)), allLayers});
                moments.addTriangle(widen(from) - moments.origin, widen(to) - moments.origin, isSolidOnLeft ? 1 : -1);
            }
        }
        outline.edges = PackedBvh<T>(std::move(edges));

        PackedShape packed;
        packed.kind = kindIndex<Polygon>;
        packed.number = toIndex(data_.outlines.size());
        addPiece(packed, outline.edges.bounds(), moments);
        data_.outlines.push_back(std::move(outline));
    }

    CompoundData<T> data_;
    List<Extent> extents_;
};

template <class T = void>
Result<Compound> compoundOfLine(Ring points, bool isClosed) {
    if (points.size() > maxOutlinePoints) return tooManyPoints;
    if (const Problem problem = finiteProblem(points)) return problem;
    CompoundBuilder<T> builder;
    builder.addLine(points, isClosed || points.size() < 2 ? points.size() : points.size() - 1);
    return builder.finish();
}
FLATLAND_COMPILED(Result<Compound> compoundOfLine(Ring, bool));

template <class T = void>
Result<Compound> compoundOfRegions(std::size_t count, FunctionRef<Rings(std::size_t)> regionAt) {
    std::size_t points = 0;
    for (std::size_t i = 0; i < count; ++i) points += regionAt(i).pointCount();
    if (points > maxOutlinePoints) return tooManyPoints;

    CompoundBuilder<T> builder;
    Boundary boundary;
    for (std::size_t i = 0, first = 0; i < count; first += regionAt(i++).pointCount()) {
        const Rings rings = regionAt(i);
        if (rings.pointCount() == 0) continue;
        if (const Problem own = examine(rings, boundary).problem)
            return problemAt(own.fault, first + own.at, (own.fault == Fault::edgesCross ? first : 0) + own.other);
        builder.addRegion(rings);
    }
    return builder.finish();
}
FLATLAND_COMPILED(Result<Compound> compoundOfRegions(std::size_t, FunctionRef<Rings(std::size_t)>));

template <class T = void>
Result<Compound> compoundOfShapes(std::size_t count, FunctionRef<ShapeRef(std::size_t)> shapeAt) {
    std::size_t size = count;
    for (std::size_t i = 0; i < count && size <= maxOutlinePoints; ++i)
        if (const Polygon* polygon = kindIf<Polygon>(shapeAt(i)))
            size += maxOf<std::size_t>(polygon->points.size(), 1) - 1;
    if (size > maxOutlinePoints) return tooManyPoints;

    CompoundBuilder<T> builder;
    for (std::size_t i = 0; i < count; ++i) {
        if (const Problem own = withKind(shapeAt(i), [](const auto& kind) { return validate(kind); }))
            return problemAt(own.fault, i, own.at);
        builder.addShape(shapeAt(i));
    }
    return builder.finish();
}
FLATLAND_COMPILED(Result<Compound> compoundOfShapes(std::size_t, FunctionRef<ShapeRef(std::size_t)>));

}  // namespace detail

/// Builds a Compound in which each edge is a part. Edge i leaves point i, counting the outline's points, then each
/// hole's, and on through each Region. Regions may overlap each other. One Region's rings may only touch, at points.
/// The faults are those of triangulate, by these numbers, and tooLarge past maxOutlinePoints in all. A Region with no
/// points is passed over.
template <class Regions>
requires std::same_as<detail::ItemOf<Regions>, Region> Result<Compound> makeCompound(const Regions& regions) {
    return detail::compoundOfRegions(std::size(regions), [&](std::size_t i) {
        return detail::Rings{std::data(regions)[i].outline.points, std::data(regions)[i].holes};
    });
}

template <std::same_as<Region> R>
Result<Compound> makeCompound(const R& region) {
    return makeCompound(detail::Span<const R>(&region, 1));
}

/// Builds a Compound in which each edge is a part. The Polygon is taken as a Region with no holes, but one that is all
/// on one line is taken as that line.
template <std::same_as<Polygon> P>
Result<Compound> makeCompound(const P& outline) {
    if (outline.points.size() > maxOutlinePoints) return detail::tooManyPoints;
    if (detail::isOnOneLine(outline.points)) return detail::compoundOfLine(outline.points, true);
    return detail::compoundOfRegions(1, [&](std::size_t /*only*/) { return detail::Rings{outline.points, {}}; });
}

/// Builds a Compound in which each edge is a part. The line may cross itself. The faults are notFinite, with its point,
/// and tooLarge.
template <std::same_as<Polyline> P>
Result<Compound> makeCompound(const P& line) {
    return detail::compoundOfLine(line.points, false);
}

/// Builds a Compound in which each shape is a part, numbered by its index. They may overlap, and be concave. A fault is
/// what validate finds: `at` is the shape's index, and `other` its point or edge. Past maxOutlinePoints shapes and
/// Polygon points, it is tooLarge.
template <class Shapes>
requires AnyShape<detail::ItemOf<Shapes>> Result<Compound> makeCompound(const Shapes& shapes) {
    return detail::compoundOfShapes(std::size(shapes),
                                    [&](std::size_t i) { return detail::ShapeRef(std::data(shapes)[i]); });
}

template <std::same_as<Shape> S = Shape>
Result<Compound> makeCompound(std::initializer_list<std::type_identity_t<S>> shapes) {
    return makeCompound(detail::Span<const S>(shapes.begin(), shapes.size()));
}

}  // namespace flatland
