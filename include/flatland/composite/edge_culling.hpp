// Which edges of an outline a search can reach, four at a time, and the earliest that it could.
//
// A slanted edge fills little of its box, and a slanted path little of its own. So this is a swept separating axis test
// on four axes: x, y, across the path, and the edge's normal. It only spares the kernels the edges that are clear
// misses, and puts the rest in order.
#pragma once

#include "../bvh/traverse.hpp"
#include "solid.hpp"

namespace flatland::detail {

struct Edges4 {
    Points4 from, to;

    FLATLAND_INLINE Boxes4 boxes() const {
        return {minOf(from.x, to.x), minOf(from.y, to.y), maxOf(from.x, to.x), maxOf(from.y, to.y)};
    }
};

template <class = void>
class EdgeCulling {
public:
    /// It finds all that comes within `slack`, which must allow for rounding too.
    FLATLAND_INLINE EdgeCulling(const Search& search, float slack)
        : bounds_(Float4(search.box.min, search.box.max) + outwardSigns() * slack, search.motion),
          motion_(search.motion) {
        if (const Capsule* round = search.capsule) {
            center_ = (round->a + round->b) * 0.5F;
            arms_ = {(round->b - round->a) * 0.5F, Vec2{0, 0}};
            radius_ = round->radius + slack;
        } else {
            const Vec2 half = (search.box.max - search.box.min) * 0.5F;
            center_ = search.box.min + half;
            arms_ = {Vec2{half.x, 0}, Vec2{0, half.y}};
            radius_ = slack;
        }
        halfBreadth_ = extentAcross(motion_);
    }

    const Slabs& bounds() const { return bounds_; }

    /// The lanes that it may reach by the time `limit`, and a time that it does not reach them before.
    FLATLAND_INLINE unsigned reaches(const Edges4& edges, float limit, Float4& when) const {
        const unsigned inBounds = bounds_.reaches(edges.boxes(), limit, when);
        if (inBounds == 0) return 0;
        const Points4 from = edges.from - center_, along = edges.to - edges.from;
        const Float4 asideFrom = cross(motion_, from), asideTo = cross(motion_, edges.to - center_);
        const Mask4 inPath = maxOf(minOf(asideFrom, asideTo), -maxOf(asideFrom, asideTo)) <= halfBreadth_;

        // Heights above the edge's line, on the side that the mover comes from, and times the edge's length.
        const Float4 closing = cross(along, motion_), slowness = Float4(1.0F) / maxOf(absOf(closing), slowestSpeed);
        const Float4 height = flipSign(cross(along, from), closing), extent = extentAcross(along);
        when = maxOf((height - extent) * slowness, when);
        return inBounds & (inPath & (when <= minOf((height + extent) * slowness, limit))).bits();
    }

private:
    /// How far the mover reaches from its centre at right angles to a vector, times that vector's length.
    FLATLAND_INLINE Float4 extentAcross(const Points4& way) const {
        return absOf(cross(way, arms_[0])) + absOf(cross(way, arms_[1])) + sqrtOf(way.lengthSq() + FLT_MIN) * radius_;
    }

    Slabs bounds_;
    Points4 motion_;
    // The mover is all within the radius of its centre, plus or minus each arm.
    Points4 center_;
    std::array<Points4, 2> arms_;
    Float4 radius_, halfBreadth_;
};

}  // namespace flatland::detail
