// The prepared convex polygon: its corners lie in memory as the four-lane kernels want them.
#pragma once

#include "../base/config.hpp"
#include "../math/vec2.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace flatland {

namespace detail {
struct ConvexAccess;
}

/// A convex polygon of 1 to 8 corners, optionally rounded, that makeConvex has prepared for fast queries. The corners
/// are in positive winding.
class ConvexPolygon {
public:
    /// The most corners that it can have.
    static constexpr std::size_t maxCorners = 8;

    /// One point, at the origin.
    constexpr ConvexPolygon() : x_{}, y_{}, edgeX_{}, edgeY_{} {}

    /// The number of corners.
    constexpr std::size_t size() const { return count_; }
    /// The radius by which the polygon is grown and rounded.
    constexpr float radius() const { return radius_; }
    /// Corner `i`, in positive winding. An index past the end breaks the precondition.
    constexpr Vec2 operator[](std::size_t i) const {
        FLATLAND_ASSERT(i < size(), "this ConvexPolygon has no such corner: keep the index under size()");
        return {x_[i % maxCorners], y_[i % maxCorners]};
    }

    /// Whether both have the same corners in the same order, and the same radius.
    constexpr bool operator==(const ConvexPolygon& other) const {
        bool same = count_ == other.count_ && radius_ == other.radius_;
        for (std::size_t i = 0; same && i < size(); ++i) same = x_[i] == other.x_[i] && y_[i] == other.y_[i];
        return same;
    }

private:
    friend struct detail::ConvexAccess;

    /// For a caller that fills every lane. Clearing them first would take as long again.
    struct Unfilled {};
    FLATLAND_INLINE explicit ConvexPolygon(Unfilled /*tag*/) {}

    // Spare lanes go round the polygon again, so every lane holds a real corner and starts a real edge.
    alignas(16) std::array<float, maxCorners> x_;
    std::array<float, maxCorners> y_, edgeX_, edgeY_;
    float radius_ = 0;
    float span_ = 0;   // no two corners are further apart than this
    float slack_ = 0;  // every corner can move this far and leave the polygon strictly convex
    std::uint8_t count_ = 1;
    std::uint8_t afterLastLane_ = 0;  // the corner that follows lane 7
    std::uint16_t suitsLanes_ = 0;    // no edge is too short, and no corner too sharp or flat, for the float kernels
};

}  // namespace flatland
