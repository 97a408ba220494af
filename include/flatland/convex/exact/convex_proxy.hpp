// A convex shape as the exact path sees it: the corners of its core in double, and a radius.
#pragma once

#include "../../math/vec2d.hpp"
#include "../../shapes/hull_walk.hpp"
#include "../forms.hpp"
#include "../shape_proxy.hpp"

namespace flatland::detail {

/// An edge, or a lone corner if both ends are the same.
struct ProxyEdge {
    Vec2d from, to;
    std::size_t fromIndex, toIndex;
};

class ConvexProxy {
public:
    ConvexProxy(const Circle& circle) : few_(cornerListOf(circle)) {}
    FLATLAND_NOINLINE ConvexProxy(const Capsule& capsule) : few_(cornerListOf(capsule)) {}
    FLATLAND_NOINLINE ConvexProxy(const PolygonView& polygon)
        : few_(cornerListOf(*polygon.local)), anchor_(widen(polygon.anchor)) {}
    /// The convex hull of a nearly convex ring, which must not be empty.
    FLATLAND_NOINLINE ConvexProxy(Ring ring) : few_{{}, 0, 0}, walk_(ring) {}
    /// A point that need not be a float.
    explicit ConvexProxy(Vec2d point) : few_{{}, 1, 0}, anchor_(point) {}

    double radius() const { return widen(few_.radius); }
    Vec2d corner(std::size_t i) const { return widen(points()[i]) + anchor_; }

    ConvexProxy shifted(Vec2d by) const {
        ConvexProxy moved = *this;
        moved.anchor_ = anchor_ + by;
        return moved;
    }

    /// A lap of the edges in positive winding. A lone corner has none.
    class Lap {
    public:
        Lap(const ConvexProxy& core, std::size_t start)
            : core_(&core), start_(core.points()[start]),
              left_(core.points().size()), edge_{{}, core.corner(start), start, start} {
            step();
            done_ = edge_.from == edge_.to;
        }

        bool done() const { return done_; }
        /// Once the lap is done, `from` is where it began.
        const ProxyEdge& edge() const { return edge_; }
        void advance() {
            // The count ends the lap even if a NaN never equals the start.
            done_ = --left_ == 0 || core_->points()[edge_.toIndex] == start_;
            step();
        }

    private:
        FLATLAND_NOINLINE void step() {
            const std::size_t next = core_->next(edge_.toIndex);
            edge_ = {edge_.to, core_->corner(next), edge_.toIndex, next};
        }

        const ConvexProxy* core_;
        Vec2 start_;
        std::size_t left_;
        ProxyEdge edge_;
        bool done_ = false;
    };

    FLATLAND_NOINLINE Lap lapFromLeft() const { return {*this, isFew() ? leftmost(points()) : walk_.start()}; }
    FLATLAND_NOINLINE Lap lapFromRight() const {
        const Ring ring = points();
        std::size_t best = 0;
        for (std::size_t i = 1; i < ring.size(); ++i)
            if (comesBefore(ring[best], ring[i])) best = i;
        return {*this, best};
    }

    /// The support function: the greatest dot(corner - origin, direction), leaving out the radius.
    FLATLAND_NOINLINE double reach(Vec2d origin, Vec2d direction) const {
        double most = -doubleInfinity;
        for (const Vec2 point : points()) most = maxOf(dot(widen(point) + anchor_ - origin, direction), most);
        return most;
    }

    /// The edge whose outward normal is nearest to `direction`. It always ends in the furthest corner that way.
    FLATLAND_NOINLINE ProxyEdge faceToward(Vec2d direction) const {
        Lap lap = lapFromLeft();
        ProxyEdge best = lap.edge();
        for (double bestFacing = -doubleInfinity; !lap.done(); lap.advance()) {
            const double facing = dot(outwardNormal(lap.edge().to - lap.edge().from), direction);
            if (!(facing > bestFacing)) continue;
            bestFacing = facing;
            best = lap.edge();
        }
        return best;
    }

    /// The index of the corner that lies furthest along `direction`.
    std::size_t cornerToward(Vec2d direction) const {
        const ProxyEdge face = faceToward(direction);
        return dot(face.to - face.from, direction) > 0 ? face.toIndex : face.fromIndex;
    }

    bool hasCornerWithin(Vec2d point, double distance) const {
        for (std::size_t i = 0; i < size(); ++i)
            if ((corner(i) - point).lengthSq() < distance * distance) return true;
        return false;
    }

    /// A point well inside, if there is an inside.
    FLATLAND_NOINLINE Vec2d middle() const {
        Vec2d sum{0, 0};
        for (const Vec2 point : points()) sum = sum + widen(point);
        return sum / static_cast<double>(points().size()) + anchor_;
    }

    /// The ends of a long chord.
    FLATLAND_NOINLINE ProxyEdge chord() const {
        const Segment ends = longChord(points());
        return {widen(ends.a) + anchor_, widen(ends.b) + anchor_, 0, 0};
    }

    /// How many indices corner() takes. In a ring, some may be of points inside the hull.
    std::size_t size() const { return points().size(); }

    /// The outline that it is the hull of, or nothing if it was made from a shape that has only corners.
    Ring outline() const { return walk_.ring(); }

    /// The corners as they are stored: from the anchor.
    Ring points() const { return isFew() ? few_.ring() : walk_.ring(); }
    Vec2d anchor() const { return anchor_; }

    /// Round the hull, in positive winding.
    std::size_t next(std::size_t i) const { return isFew() ? after(i, few_.count) : walk_.next(i); }
    std::size_t previous(std::size_t i) const { return isFew() ? before(i, few_.count) : walk_.previous(i); }

private:
    bool isFew() const { return few_.count != 0; }

    CornerList few_;
    HullWalk walk_;
    Vec2d anchor_{0, 0};
};

/// The proxy must not be empty.
FLATLAND_NOINLINE ConvexProxy convexOf(const ShapeProxy& proxy) {
    return proxy.withForm([](const auto& form) { return ConvexProxy(form); });
}

/// How far `b` must move along the unit vector `axis` to lie wholly beyond `a`; negative if it already does.
FLATLAND_NOINLINE double overlapAlong(const ConvexProxy& a, const ConvexProxy& b, Vec2d axis) {
    const Vec2d origin = a.corner(0);
    return a.reach(origin, axis) + b.reach(origin, -axis) + a.radius() + b.radius();
}

}  // namespace flatland::detail
