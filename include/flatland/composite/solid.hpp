// A solid made of convex parts: the one protocol that every query on a level is written over.
//
//     solid     a concave Polygon, a range of shapes, or a World
//     member    one shape of it, with an id. Each member is a solid too
//     part      a convex member as a whole, or one edge of an outline
//
// An edge has no inside of its own, so `holds` says where its outline is filled. exposed_corner.hpp works out the
// normals that a part may give, from the parts that meet it.
#pragma once

#include "../base/function_ref.hpp"
#include "../base/id.hpp"
#include "../bvh/node.hpp"
#include "../convex/exact/separation.hpp"

#include <concepts>

namespace flatland::detail {

/// Where to look: all that `box` comes within tolerance of as it moves by `motion * limit`.
struct Search {
    AABB box;
    Vec2 motion{0, 0};
    float limit = 1;

    /// The box round the whole path, which may be endless.
    AABB swept() const {
        const Vec2 move = motion * minOf(limit, worldEdge);
        return merged(box, {box.min + move, box.max + move});
    }
};

/// A visit returns the search's limit from then on: one of these, or the time of the best hit so far.
inline constexpr float searchOn = infinity, stopSearch = -1;

constexpr float stopIf(bool isDone) {
    if (isDone) return stopSearch;
    return searchOn;
}

struct Part;
class Solid;
using PartVisit = FunctionRef<float(const Part&)>;
using MemberVisit = FunctionRef<float(Id, const Solid&)>;

template <class S>
concept SolidOfParts = requires(const S& solid, Vec2d point, Search search, PartVisit part, MemberVisit member) {
    /// They may be loose, and are inside out if there is nothing.
    { solid.bounds() } -> std::convertible_to<AABB>;
    /// False only if no part is an edge.
    { solid.hasOutlines() } -> std::same_as<bool>;
    /// The boundary counts as inside.
    { solid.holds(point) } -> std::same_as<bool>;
    /// These go roughly from the start of the path, may visit more than they must, and return the last limit.
    { solid.forEachPart(search, part) } -> std::same_as<float>;
    { solid.forEachMember(search, member) } -> std::same_as<float>;
};

/// Any solid, borrowed, so that a query is compiled once for them all.
class Solid {
public:
    template <class S>
    explicit Solid(const S& solid)
        : solid_(&solid), calls_(&callsOf<S>), bounds_(solid.bounds()), hasOutlines_(solid.hasOutlines()) {
        static_assert(SolidOfParts<S>);
    }

    const AABB& bounds() const { return bounds_; }
    bool hasOutlines() const { return hasOutlines_; }
    bool holds(Vec2d point) const { return calls_->holds(solid_, point); }
    float forEachPart(const Search& search, PartVisit visit) const { return calls_->parts(solid_, search, visit); }
    float forEachMember(const Search& search, MemberVisit visit) const {
        return calls_->members(solid_, search, visit);
    }

private:
    struct Calls {
        bool (*holds)(const void*, Vec2d);
        float (*parts)(const void*, const Search&, PartVisit);
        float (*members)(const void*, const Search&, MemberVisit);
    };

    template <class S>
    static constexpr Calls callsOf{
        [](const void* solid, Vec2d point) { return static_cast<const S*>(solid)->holds(point); },
        [](const void* solid, const Search& search, PartVisit visit) {
            return static_cast<const S*>(solid)->forEachPart(search, visit);
        },
        [](const void* solid, const Search& search, MemberVisit visit) {
            return static_cast<const S*>(solid)->forEachMember(search, visit);
        }};

    const void* solid_;
    const Calls* calls_;
    AABB bounds_;
    bool hasOutlines_;
};

/// It lives for one visit, and is never empty.
struct Part {
    Id id;
    std::uint32_t index;  // within its member
    const ShapeProxy& shape;
    const Solid* outline = nullptr;  // that it is an edge of
    Ring ring{};                     // that outline's points: the edge leaves point `index`

    /// Orders parts by id, and then by index.
    std::uint64_t key() const { return std::uint64_t{id} << 32U | index; }
    bool isEdge() const { return outline != nullptr; }
    const Capsule& edge() const { return shape.as<Capsule>(); }

    FLATLAND_INLINE AABB bounds() const { return isEdge() ? boxFromCorners(edge().a, edge().b) : shape.bounds(); }
    /// The tolerance of a query goes by the whole member, as it would if that were the only target.
    AABB memberBounds() const { return isEdge() ? outline->bounds() : shape.bounds(); }
    FLATLAND_NOINLINE float toleranceWith(const AABB& box) const { return toleranceOf(merged(box, memberBounds())); }

    /// The next point of the outline beyond the edge's end, or before its start.
    Vec2 neighbour(bool beyondEnd) const {
        const Vec2 end = beyondEnd ? edge().b : edge().a;
        std::size_t i = beyondEnd ? after(index, ring.size()) : index;
        for (std::size_t left = ring.size(); left > 0 && ring[i] == end; --left)
            i = beyondEnd ? after(i, ring.size()) : before(i, ring.size());
        return ring[i];
    }
    bool runsStraightOn(bool beyondEnd) const {
        return isOnSegment(beyondEnd ? edge().b : edge().a, beyondEnd ? edge().a : edge().b, neighbour(beyondEnd));
    }
};

/// The least box of floats round a point.
FLATLAND_NOINLINE AABB boxAround(Vec2d point) {
    return {{roundedDown(point.x), roundedDown(point.y)}, {roundedUp(point.x), roundedUp(point.y)}};
}

/// How deep two boxes are in each other; negative if they are apart. Nothing in them is deeper.
inline float overlapOf(const AABB& a, const AABB& b) {
    const Vec2 overlap = minOf(a.max - b.min, b.max - a.min);
    return minOf(overlap.x, overlap.y);
}

/// Whether the part's bounds are within the tolerance of a box. Unlike what a search visits, that is the same in any
/// index.
inline bool isWithinTolerance(const Part& part, const AABB& box) {
    const AABB bounds = part.bounds();
    return -overlapOf(box, bounds) <= toleranceOf(merged(box, part.isEdge() ? part.memberBounds() : bounds));
}

/// Visits the parts that may be within `distance` of the box.
FLATLAND_NOINLINE void forEachPartNear(const Solid& solid, const AABB& box, double distance,
                                       FunctionRef<void(const Part&)> visit) {
    solid.forEachPart({grownBox(box, minOf(roundedUp(distance), worldEdge))}, [visit](const Part& part) {
        visit(part);
        return searchOn;
    });
}

/// Visits the members that are outlines, and whose bounds may touch the box.
FLATLAND_NOINLINE void forEachOutlineNear(const Solid& solid, const AABB& box,
                                          FunctionRef<void(Id, const Solid&)> visit) {
    if (!solid.hasOutlines()) return;
    solid.forEachMember({box}, [visit](Id id, const Solid& member) {
        if (member.hasOutlines()) visit(id, member);
        return searchOn;
    });
}

}  // namespace flatland::detail
