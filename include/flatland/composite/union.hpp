// Loose shapes as one solid: a single convex shape, a range of shapes, or any other collection of members.
#pragma once

#include "outline.hpp"

#include <span>

namespace flatland::detail {

/// A solid of one part. The shape must not be empty.
struct ConvexMember {
    Id id;
    const ShapeProxy& shape;

    AABB bounds() const { return shape.bounds(); }
    bool hasOutlines() const { return false; }
    bool holds(Vec2d point) const { return touchesExactly(ConvexProxy(point), convexOf(shape)); }
    float forEachPart(const Search& search, PartVisit visit) const {
        return minOf(visit({id, 0, shape}), search.limit);
    }
    float forEachMember(const Search& search, MemberVisit visit) const {
        return minOf(visit(id, Solid(*this)), search.limit);
    }
};

/// Calls `visit` with a plain shape as a ConvexMember, or as a Solid if it is concave. An empty one is passed over.
template <class Visit>
FLATLAND_INLINE float visitAsMember(Id id, const ShapeProxy& shape, Visit& visit) {
    if (isEmpty(shape)) return searchOn;
    if (!isConcave(shape)) return visit(id, ConvexMember{id, shape});
    return withRingAsSolid(id, *shape.ring(), [&](const Solid& outline) { return visit(id, outline); });
}

/// `Members` has bounds(), hasOutlines(), and forEachNear(search, visit), which calls `visit(id, solid)`.
template <class Members>
struct Union {
    Members members;

    AABB bounds() const { return members.bounds(); }
    bool hasOutlines() const { return members.hasOutlines(); }

    bool holds(Vec2d point) const {
        const auto test = [point](Id /*id*/, const Solid& member) { return stopIf(member.holds(point)); };
        return forEachMember({boxAround(point)}, test) < 0;
    }

    template <class Visit>
    FLATLAND_INLINE float forEachPart(Search search, const Visit& visit) const {
        members.forEachNear(search, [&]<class Member>(Id id, const Member& member) FLATLAND_INLINE_LAMBDA {
            if constexpr (std::same_as<Member, ConvexMember>)
                return search.limit = minOf(visit(Part{id, 0, member.shape}), search.limit);
            else return search.limit = member.forEachPart(search, visit);
        });
        return search.limit;
    }

    float forEachMember(Search search, MemberVisit visit) const {
        members.forEachNear(search, [&](Id id, const auto& member) {
            return search.limit = minOf(visit(id, Solid(member)), search.limit);
        });
        return search.limit;
    }
};

/// The members of a range of shapes. Each one's id is its index.
template <class S>
class ShapeList {
public:
    /// Indexes them, and the edges of the longest outline among them, which costs one pass over each.
    explicit ShapeList(std::span<const S> shapes) : shapes_(shapes) {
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

    template <class Visit>
    void forEachNear(const Search& search, Visit visit) const {
        index_.forEachAlong(MovingBox(search.box, search.motion), bounds(), search.limit, boxes(), [&](std::size_t i) {
            if (i == longestId_) return visit(longestId_, Solid(Outline(longestId_, longest_, edges_)));
            return visitAsMember(static_cast<Id>(i), ShapeProxy(shapes_[i]), visit);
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

    std::span<const S> shapes_;
    Ring longest_;
    Id longestId_ = noId;
    StaticBvh index_, edges_;
    StackNodes nodes_, edgeNodes_;
};

/// Calls `use(solid)` with a range of shapes, or with one shape, whose id is then 0.
template <class Shapes, class Use>
auto withSolid(const Shapes& shapes, Use use) {
    if constexpr (ShapeOrPoint<Shapes>) {
        const ShapeProxy shape(shapes);
        if (!countsAsConvex(shape)) return withRingAsSolid(0, *shape.ring(), use);
        return isEmpty(shape) ? withSolid(std::span<const Shapes>(), use) : use(Solid(ConvexMember{0, shape}));
    } else {
        using Members = ShapeList<std::remove_cvref_t<decltype(*std::data(shapes))>>;
        return use(Solid(Union<Members>{Members({std::data(shapes), std::size(shapes)})}));
    }
}

}  // namespace flatland::detail
