// A solid made of convex parts: the one protocol that every query on a level is written over.
//
//     solid     a concave Polygon, a range of shapes, a Compound, a TileGrid, or a World
//     member    one convex shape or one outline of it. Each member is a solid too
//     part      a convex member as a whole, or one edge of an outline
//
// A Compound stores each member as a "piece". To its caller, an outline among shapes or in a tile is all one part
// (part_id.hpp).
//
// An edge has no inside of its own, so `holds` says where its outline is filled. exposed_corner.hpp works out the
// normals that a part may give, from the parts that meet it.
#pragma once

#include "../base/function_ref.hpp"
#include "../bvh/node.hpp"
#include "../convex/exact/separation.hpp"
#include "../math/interval.hpp"
#include "../shapes/affine.hpp"
#include "part_id.hpp"

#include <concepts>

namespace flatland::detail {

/// No edge need show that a cast starts in an outline. So each outline that its search comes to is asked about a point.
struct StartProbe {
    Vec2d point;
    bool isInOutline = false;
};

/// Where to look: all that `box` comes within tolerance of as it moves by `motion * limit`.
struct Search {
    AABB box;
    Vec2 motion{0, 0};
    float limit = 1;
    const Capsule* capsule = nullptr;  // if it is given, only what this part of the box comes near need be found
    StartProbe* probe = nullptr;       // for a search of parts. Its point is in the box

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
using MemberVisit = FunctionRef<float(MemberId, const Solid&)>;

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
        if constexpr (requires { S::isJudgedByEdge; }) isJudgedByEdge_ = S::isJudgedByEdge;
    }

    const AABB& bounds() const { return bounds_; }
    bool hasOutlines() const { return hasOutlines_; }
    /// Whether it is an outline whose edges each have their own tolerance, which stays fine however long the outline.
    bool isJudgedByEdge() const { return isJudgedByEdge_; }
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
    bool hasOutlines_, isJudgedByEdge_ = false;
};

/// The ring that an edge belongs to.
struct EdgeInRing {
    Ring ring{};
    std::size_t start = 0;           // the point that the edge leaves
    const Affine* placed = nullptr;  // unless the points are where they are given

    Vec2 point(std::size_t i) const { return placed != nullptr ? placed->point(ring[i]) : ring[i]; }
    Segment edge() const { return {point(start), point(after(start, ring.size()))}; }
};

/// It lives for one visit, and is never empty.
struct Part : PartId {
    const ShapeProxy& shape;
    bool isEnclosed = false;         // it is known that other parts cover all its faces
    const Solid* outline = nullptr;  // that it is an edge of
    EdgeInRing inRing{};

    const PartId& id() const { return *this; }
    bool isEdge() const { return outline != nullptr; }
    const Capsule& edge() const { return shape.as<Capsule>(); }

    FLATLAND_INLINE AABB bounds() const { return isEdge() ? boxFromCorners(edge().a, edge().b) : shape.bounds(); }
    bool isJudgedAlone() const { return !isEdge() || outline->isJudgedByEdge(); }
    /// What the tolerance of a query goes by. For most it is the whole member, as if that were the only target.
    AABB memberBounds() const { return isJudgedAlone() ? bounds() : outline->bounds(); }
    FLATLAND_NOINLINE float toleranceWith(const AABB& box) const { return toleranceOf(merged(box, memberBounds())); }

    /// The next point of the outline beyond the edge's end, or before its start.
    Vec2 neighbour(bool beyondEnd) const {
        const Vec2 end = beyondEnd ? edge().b : edge().a;
        const std::size_t count = inRing.ring.size();
        std::size_t i = beyondEnd ? after(inRing.start, count) : inRing.start;
        for (std::size_t left = count; left > 0 && inRing.point(i) == end; --left)
            i = beyondEnd ? after(i, count) : before(i, count);
        return inRing.point(i);
    }
    bool runsStraightOn(bool beyondEnd) const {
        return isOnSegment(beyondEnd ? edge().b : edge().a, beyondEnd ? edge().a : edge().b, neighbour(beyondEnd));
    }
};

/// A search for the part with the least cost, such as the nearest.
struct BestFirst {
    FunctionRef<double(const AABB&)> leastCostIn;  // of any part in a box
    FunctionRef<double(const Part&)> costOf;
    double least = doubleInfinity;  // so far. What cannot cost less is passed over

    void offer(const Part& part) { least = minOf(costOf(part), least); }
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
    return -overlapOf(box, bounds) <= toleranceOf(merged(box, part.isJudgedAlone() ? bounds : part.memberBounds()));
}

/// Visits the parts that may be within `distance` of the box.
template <class = void>
FLATLAND_NOINLINE void forEachPartNear(const Solid& solid, const AABB& box, double distance,
                                       FunctionRef<void(const Part&)> visit) {
    solid.forEachPart({grownBox(box, minOf(roundedUp(distance), worldEdge))}, [visit](const Part& part) {
        visit(part);
        return searchOn;
    });
}

/// Visits the members that are outlines, and whose bounds may touch the box.
template <class = void>
FLATLAND_NOINLINE void forEachOutlineNear(const Solid& solid, const AABB& box,
                                          FunctionRef<void(MemberId, const Solid&)> visit) {
    if (!solid.hasOutlines()) return;
    solid.forEachMember({box}, [visit](MemberId id, const Solid& member) {
        if (member.hasOutlines()) visit(id, member);
        return searchOn;
    });
}

/// The same as Part::memberBounds, for a query on a whole member that stays within `box`.
template <class = void>
FLATLAND_NOINLINE AABB boundsToJudgeBy(const Solid& member, const AABB& box) {
    if (!member.isJudgedByEdge()) return member.bounds();
    AABB edges = box;
    forEachPartNear(member, box, 0, [&](const Part& edge) {
        if (isWithinTolerance(edge, box)) edges = merged(edges, edge.bounds());
    });
    return edges;
}

/// The range of the tolerances of a query that covers `box` and one member that the search finds. It is inside out if
/// there is none.
template <class = void>
Interval tolerancesWith(const Solid& solid, const Search& search, const AABB& box) {
    Interval range{infinity, 0};
    solid.forEachMember(search, [&](MemberId /*id*/, const Solid& member) {
        const float tolerance = toleranceOf(merged(box, boundsToJudgeBy(member, search.swept())));
        range = {minOf(tolerance, range.min), maxOf(tolerance, range.max)};
        return searchOn;
    });
    return range;
}

}  // namespace flatland::detail
