// A range of shapes as one solid, indexed on the stack for one query.
#pragma once

#include "../base/span.hpp"
#include "../shapes/preconditions.hpp"
#include "union.hpp"

namespace flatland::detail {

/// The members of a range of shapes. Each one's id is its index.
template <class S>
class ShapeList {
public:
    /// Indexes them, and the edges of the longest outline among them, which costs one pass over each.
    explicit ShapeList(Span<const S> shapes) : shapes_(shapes) {
        for (std::size_t i = 0; i < shapes.size() && hasOutlines(); ++i) {
            const Polygon* polygon = kindIf<Polygon>(shapes[i]);
            if (polygon == nullptr || polygon->points.size() <= maxOf(longest_.size(), mostPointsToScan) ||
                isConvexRing(polygon->points))
                continue;
            longest_ = polygon->points;
            longestId_ = static_cast<Id>(i);
        }
        edges_ = StaticBvh(edgeNodes_, longest_.size(), EdgeBoxes{longest_});
        index_ = StaticBvh(nodes_, shapes.size(), boxes());
    }
    ShapeList(const ShapeList&) = delete;
    ShapeList& operator=(const ShapeList&) = delete;
    ~ShapeList() = default;

    const AABB& bounds() const { return index_.bounds(); }
    bool hasOutlines() const { return MayBe<S, Polygon>; }
    /// What is wrong with any of the shapes that searches have come upon.
    BadSize badSize() const { return badSize_; }

    template <class Visit>
    void forEachNear(const Search& search, Visit visit) const {
        const MovingBox box(search.box, search.motion);
        const auto reachesFrom = [&](std::size_t first, float limit, Float4& when) {
            return box.reaches(boxes()(first), limit, when);
        };
        index_.forEachAlong(box, search.limit, reachesFrom, [&](std::size_t i) {
            const MemberId id{static_cast<Id>(i)};
            if (i == longestId_) return visit(id, Solid(Outline(id, longest_, edges_)));
            if (const BadSize bad = badSizeOf(shapes_[i]); bad != BadSize::none) badSize_ = bad;
            return visitAsMember(id, ShapeProxy(shapes_[i]), visit);
        });
    }

private:
    auto boxes() const {
        return [this](std::size_t first) {
            BvhNode four;
            for (unsigned lane = 0; lane < 4; ++lane) {
                const std::size_t i = first + lane;
                four.set(lane, {i >= shapes_.size() ? noBox
                                : i == longestId_   ? edges_.bounds()
                                                    : indexable(boundsOf(shapes_[i]))});
            }
            return four.boxes();
        };
    }

    Span<const S> shapes_;
    Ring longest_;
    Id longestId_ = noId;
    StaticBvh index_, edges_;
    StackNodes nodes_, edgeNodes_;
    mutable BadSize badSize_ = BadSize::none;
};

template <class S>
BadSize withListAsSolid(Span<const S> shapes, SolidVisit use) {
    const Union<ShapeList<S>> list{ShapeList<S>(shapes)};
    use(Solid(list));
    return list.members.badSize();
}
FLATLAND_COMPILED(BadSize withListAsSolid(Span<const Vec2>, SolidVisit));
FLATLAND_COMPILED(BadSize withListAsSolid(Span<const Segment>, SolidVisit));
FLATLAND_COMPILED(BadSize withListAsSolid(Span<const Circle>, SolidVisit));
FLATLAND_COMPILED(BadSize withListAsSolid(Span<const AABB>, SolidVisit));
FLATLAND_COMPILED(BadSize withListAsSolid(Span<const OBB>, SolidVisit));
FLATLAND_COMPILED(BadSize withListAsSolid(Span<const Capsule>, SolidVisit));
FLATLAND_COMPILED(BadSize withListAsSolid(Span<const ConvexPolygon>, SolidVisit));
FLATLAND_COMPILED(BadSize withListAsSolid(Span<const Polygon>, SolidVisit));
FLATLAND_COMPILED(BadSize withListAsSolid(Span<const Shape>, SolidVisit));

/// For a public function: calls `use(solid)` with a range of shapes, or with one shape, and checks them.
template <class Shapes>
void withSolid(const Shapes& shapes, SolidVisit use) {
    if constexpr (ShapeOrPoint<Shapes>) {
        withShapeAsSolid(checked(shapes), use);
    } else {
        using S = std::remove_cvref_t<decltype(*std::data(shapes))>;
        expectNo(withListAsSolid<S>({std::data(shapes), std::size(shapes)}, use));
    }
}

}  // namespace flatland::detail
