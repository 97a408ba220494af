// The way out of a concave outline. The separating axis test has no answer there, so a few likely directions are each
// followed until the mover is clear, and the shortest wins.
#pragma once

#include "../convex/exact/entry.hpp"
#include "locate.hpp"

namespace flatland::detail {

/// Moving the mover by `normal * depth` frees it.
struct Penetration {
    Vec2 normal;
    float depth;
    Vec2 point;
};

class OutlineEscape {
public:
    OutlineEscape(const ConvexProxy& mover, const AABB& box, Ring ring, double touching)
        : mover_(mover), box_(box), ring_(ring), touching_(touching) {}

    /// Whether the mover is in the outline by more than touching.
    bool isInside() const {
        const auto isDeep = [&](Vec2d point) {
            return isDeeperThan(ring_, point, maxOf(touching_ - mover_.radius(), 0.0));
        };
        bool found = false;
        forEachEdgeMet([&](const Capsule& /*edge*/, const Separation& met) {
            // The shortest way off an edge may lead into the solid, and then the mover's far side is its deepest.
            found = found || met.gap < -touching_ || isDeep(mover_.corner(mover_.cornerToward(-met.normal)));
        });
        if (found || isDeep(mover_.middle())) return true;
        // A mover with no width can lie through a corner without crossing either edge there.
        const ProxyEdge chord = mover_.chord();
        const Heading along(chord.to - chord.from);
        return along.length > 0 &&
               distanceToSolid(ring_, chord.from, along.way, along.length, touching_, true) <= along.length;
    }

    Penetration find() {
        const Vec2d middle = mover_.middle(), toBoundary = offsetToBoundary(ring_, middle);
        Vec2d point = middle + toBoundary, sum{0, 0}, weightedSum{0, 0};
        consider(encloses(ring_, middle) ? toBoundary : -toBoundary);

        constexpr int mostEdgesTried = 8;
        int tried = 0;
        forEachEdgeMet([&](const Capsule& edge, const Separation& met) {
            sum = sum - met.normal;
            weightedSum = weightedSum + met.normal * met.gap;
            if (++tried > mostEdgesTried) return;
            const Vec2d across = outwardNormal(widen(edge.b) - widen(edge.a));
            for (const Vec2d direction : {-met.normal, across, -across}) consider(direction);
        });
        for (const Vec2d direction : {weightedSum, sum, Vec2d{1, 0}, Vec2d{-1, 0}, Vec2d{0, 1}, Vec2d{0, -1}})
            consider(direction);
        return {narrow(best_), roundedUp(bestDistance_), narrow(point)};
    }

private:
    void forEachEdgeMet(FunctionRef<void(const Capsule&, const Separation&)> visit) const {
        forEachSide(ring_, [&](const Capsule& edge) {
            if (!boxesTouch(boundsOf(edge), box_)) return;
            const Separation separation = separationOf(mover_, edge);
            if (separation.gap <= 0) visit(edge, separation);
        });
    }

    void consider(Vec2d direction) {
        if (!(direction.lengthSq() > 0)) return;
        const Heading heading(direction);
        const double distance = distanceToClear(heading);
        if (!(distance < bestDistance_)) return;
        best_ = heading.way;
        bestDistance_ = distance;
    }

    /// Each round passes at least one more edge.
    double distanceToClear(const Heading& heading) const {
        double distance = 0;
        for (std::size_t round = 0; round <= ring_.size() && distance < bestDistance_; ++round) {
            const auto [pastThoseMet, pastTheNext] = exitsFrom(heading, distance);
            if (pastThoseMet > distance) distance = pastThoseMet;
            else if (pastTheNext < doubleInfinity && isBuried(heading, distance, pastTheNext)) distance = pastTheNext;
            else break;
        }
        return distance;
    }

    bool isBuried(const Heading& heading, double distance, double nextExit) const {
        const double probe = minOf(distance + touching_, (distance + nextExit) / 2);
        return encloses(ring_, mover_.middle() + heading.way * probe);
    }

    struct Exits {
        double pastThoseMet, pastTheNext;
    };

    /// From `distance` on: where the mover has left every edge that it overlaps, and where it has left the next one.
    Exits exitsFrom(const Heading& heading, double distance) const {
        const Heading back(-heading.vector);
        const double width = overlapAlong(mover_, mover_, heading.way.perp());
        const double sliding = width > 2 * touching_ ? touching_ : -touching_ / 1024;
        const Vec2d center = mover_.middle();
        Exits exits{distance, doubleInfinity};
        forEachSide(ring_, [&](const Capsule& side) {
            const double first = cross(heading.way, widen(side.a) - center),
                         second = cross(heading.way, widen(side.b) - center);
            if (minOf(first, second) > width || maxOf(first, second) < -width) return;
            const ConvexProxy edge = side;
            if (Breadth(mover_, edge, heading).least() <= sliding) return;
            const double enter = entryOf(mover_, edge, heading, mover_.radius()).distance;
            const double exit = -entryOf(mover_, edge, back, mover_.radius()).distance;
            if (!(exit > distance)) return;
            if (enter < distance) exits.pastThoseMet = maxOf(exits.pastThoseMet, exit);
            exits.pastTheNext = minOf(exits.pastTheNext, exit);
        });
        return exits;
    }

    const ConvexProxy& mover_;
    AABB box_;
    Ring ring_;
    double touching_;
    Vec2d best_{1, 0};
    double bestDistance_ = doubleInfinity;
};

}  // namespace flatland::detail
