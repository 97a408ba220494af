// Building, reading and moving a ConvexPolygon, four lanes at a time.
#pragma once

#include "../base/separate_compilation.hpp"
#include "../math/transform.hpp"
#include "../simd/points.hpp"
#include "convex_polygon.hpp"
#include "hull_walk.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace flatland::detail {

/// The library's way in to a ConvexPolygon.
struct ConvexAccess {
    /// The first four lanes, or all eight.
    template <class Floats = Float8>
    static FLATLAND_INLINE Points<Floats> corners(const ConvexPolygon& polygon) {
        return {Floats::loadAligned(polygon.x_.data()), Floats::loadAligned(polygon.y_.data())};
    }
    template <class Floats = Float8>
    static FLATLAND_INLINE Points<Floats> edges(const ConvexPolygon& polygon) {
        return {Floats::loadAligned(polygon.edgeX_.data()), Floats::loadAligned(polygon.edgeY_.data())};
    }
    static FLATLAND_INLINE Vec2 edge(const ConvexPolygon& polygon, std::size_t lane) {
        return {polygon.edgeX_[lane], polygon.edgeY_[lane]};
    }
    static FLATLAND_INLINE Vec2 corner(const ConvexPolygon& polygon, std::size_t lane) {
        return {polygon.x_[lane], polygon.y_[lane]};
    }
    static FLATLAND_INLINE float span(const ConvexPolygon& polygon) { return polygon.span_; }
    static FLATLAND_INLINE bool suitsLanes(const ConvexPolygon& polygon) { return polygon.suitsLanes_ != 0; }

    static ConvexPolygon withRadius(ConvexPolygon polygon, float radius) {
        polygon.radius_ = radius;
        return polygon;
    }

    /// From 1 to 8 corners that are known to be strictly convex, and in positive winding.
    static ConvexPolygon fromCorners(Ring ring, float radius) {
        ConvexPolygon polygon = laidOut(ring, false);
        polygon.radius_ = radius;
        // Moving three corners by d changes the turn between them by under 4 d (|in| + |out|), while d is small.
        const Turns turns(polygon);
        const Float8 slack = turns.sure / maxOf(turns.lengths * 4.0F, Float8(FLT_MIN));
        polygon.slack_ = leastLane(keep(slack > 0.0F, slack)).lane<0>();
        return polygon;
    }

    /// From 1 to 8 points, for one query: it has no slack to be moved by. If it suits the lanes, they all turn left.
    static FLATLAND_INLINE ConvexPolygon laidOut(Ring ring, bool backward) {
        // For each count, the corner in each lane, and in the one after the last: four bits each.
        static constexpr std::array<std::uint64_t, 9> laps{
            0, 0, 0x010101010, 0x210210210, 0x032103210, 0x321043210, 0x210543210, 0x106543210, 0x076543210};
        const std::uint64_t lap = laps[ring.size()];
        const std::uint64_t order = backward ? 0x111111111U * (ring.size() - 1) - lap : lap;
        const auto twoFrom = [&](unsigned lane) FLATLAND_INLINE_LAMBDA {
            return Float4(ring[order >> (4 * lane) & 7U], ring[order >> (4 * lane + 4) & 7U]);
        };
        const Points4 low = unzipped(twoFrom(0), twoFrom(2)), high = unzipped(twoFrom(4), twoFrom(6));

        ConvexPolygon polygon(ConvexPolygon::Unfilled{});
        polygon.count_ = static_cast<std::uint8_t>(ring.size());
        polygon.afterLastLane_ = static_cast<std::uint8_t>(lap >> 32U);
        place(polygon, {{low.x, high.x}, {low.y, high.y}});
        const Float4 box = extremesOf(corners(polygon));
        polygon.span_ = manhattan(box.highPair() - box.lowPair());
        polygon.suitsLanes_ = Turns(polygon).suitLanes.all() ? 1 : 0;
        return polygon;
    }

    /// From four corners that are known to be strictly convex, in positive winding, and to suit the lanes.
    static FLATLAND_INLINE ConvexPolygon fromQuad(const Points4& quad, float span) {
        ConvexPolygon polygon(ConvexPolygon::Unfilled{});
        place(polygon, quad, Points4{quad.x.permuted<1, 2, 3, 0>(), quad.y.permuted<1, 2, 3, 0>()} - quad);
        polygon.span_ = span;
        polygon.count_ = 4;
        polygon.suitsLanes_ = 1;
        return polygon;
    }

    /// The exact hull of 1 to 8 points in any order. It starts from the earliest of them that is a corner.
    template <class = void>
    static FLATLAND_NOINLINE ConvexPolygon hullOf(Ring points, float radius) {
        return fromCorners(SmallHull(HullWalk::ofCloud(points)).ring(), radius);
    }

    static FLATLAND_INLINE ConvexPolygon translated(const ConvexPolygon& polygon, Vec2 by) {
        const float magnitude = manhattan(corner(polygon, 0) + by) + 2 * polygon.span_;
        return moved(polygon, corners(polygon) + by, 0, roundoff * magnitude);
    }

    static FLATLAND_INLINE ConvexPolygon transformed(const ConvexPolygon& polygon, Transform transform) {
        const Points8 from = corners(polygon);
        const Points8 turned{from.x * transform.axis.x - from.y * transform.axis.y,
                             from.x * transform.axis.y + from.y * transform.axis.x};
        const float magnitude = manhattan(corner(polygon, 0)) + 2 * polygon.span_ + manhattan(transform.position);
        const float stretch = std::abs(transform.axis.lengthSq() - 1);
        return moved(polygon, turned + transform.position, stretch, 6 * roundoff * magnitude * (1 + stretch));
    }

private:
    /// The turn at the end of each lane's edge.
    struct Turns {
        Float8 lengths;  // |in| + |out|
        Float8 sure;     // cross(in, out), less all that rounding could have added
        Mask8 suitLanes;

        FLATLAND_INLINE explicit Turns(const ConvexPolygon& polygon) {
            const Points8 in = edges(polygon), out = following(in, polygon.afterLastLane_);
            lengths = manhattan(in) + manhattan(out);
            sure = cross(in, out) - lengths * lengths * (16 * roundoff);
            suitLanes = (sure > maxOf(dot(in, out) * flattestLaneCorner, 0.0F)) & (manhattan(in) > shortestLaneEdge);
        }
    };

    static FLATLAND_INLINE void place(ConvexPolygon& polygon, const Points8& corner, const Points8& edge) {
        corner.x.store(polygon.x_.data());
        corner.y.store(polygon.y_.data());
        edge.x.store(polygon.edgeX_.data());
        edge.y.store(polygon.edgeY_.data());
    }
    static FLATLAND_INLINE void place(ConvexPolygon& polygon, const Points8& corner) {
        place(polygon, corner, following(corner, polygon.afterLastLane_) - corner);
    }

    /// Each lane's successor.
    static FLATLAND_INLINE Points8 following(const Points8& lanes, std::size_t afterLastLane) {
        const Vec2 last = stored(lowHalf(lanes))[afterLastLane];
        return {shiftedDown(lanes.x, last.x), shiftedDown(lanes.y, last.y)};
    }

    /// `polygon` with its corners at `to`, where rounding may have put each off by `error`, and its size off by the
    /// share `stretch`. Each move uses up some of the slack, and only when that is gone need convexity be looked at
    /// again.
    static FLATLAND_INLINE ConvexPolygon moved(const ConvexPolygon& polygon, const Points8& to, float stretch,
                                               float error) {
        ConvexPolygon result(ConvexPolygon::Unfilled{});
        result.radius_ = polygon.radius_;
        result.span_ = polygon.span_ * (1 + stretch) + 2 * error;
        result.slack_ = polygon.slack_ * (1 - stretch) - error;
        result.count_ = polygon.count_;
        result.afterLastLane_ = polygon.afterLastLane_;
        result.suitsLanes_ = polygon.suitsLanes_;
        place(result, to);
        if (!(result.slack_ > 0)) [[unlikely]]
            restore(result);
        return result;
    }

    template <class = void>
    static FLATLAND_NOINLINE void restore(ConvexPolygon& polygon) {
        std::array<Vec2, ConvexPolygon::maxCorners> points{};
        for (std::size_t i = 0; i < polygon.size(); ++i) points[i] = corner(polygon, i);
        polygon = hullOf({points.data(), polygon.size()}, polygon.radius_);
    }
};

FLATLAND_COMPILED(ConvexPolygon ConvexAccess::hullOf(Ring, float));
FLATLAND_COMPILED(void ConvexAccess::restore(ConvexPolygon&));

}  // namespace flatland::detail
