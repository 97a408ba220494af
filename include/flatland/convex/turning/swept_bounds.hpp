// All the room that a turning shape takes up on its way.
#pragma once

#include "../../bvh/node.hpp"
#include "corner_lanes.hpp"
#include "motion.hpp"

namespace flatland::detail {

/// In the target's frame. A path whose acceleration is at most `a` stays within `a / 8` of its chord.
template <class = void>
struct SweptBounds {
    AABB start;
    AABB moving;  // it holds the shape at each time `t`, once it is moved by `motion * t`
    Vec2 motion;
    AABB whole;
    float arm;  // from the pivot to the furthest corner
    float pivotMagnitude;

    SweptBounds(const ConvexProxy& shape, const RelativeMotion& path) {
        const Pose first = path.atStart(), last = path.at(1);
        const Extents turned = extentsOf(shape, narrow(first.axis), narrow(last.axis));
        arm = turned.arm;
        motion = narrow(last.position - first.position);

        const double spin = std::abs(path.targetSpin()), apart = spin > 0 ? path.furthestBy(1) : 0;
        const float pivotBulge = spin > 0 ? narrow(minOf(spin * (2 * path.speed() + spin * apart) / 8, 2 * apart)) : 0;
        const float turnBulge = arm * narrow(first.spin * first.spin / 8), radius = narrow(shape.radius());

        // Each box is (-min, max), so that growing it is a sum.
        const auto placed = [](Vec2d at) { return Float4(narrow(-at), narrow(at)); };
        const auto boxOf = [](Float4 box) { return boxWithSides(box * Float4(-1, -1, 1, 1)); };
        const Float4 from = placed(first.position), to = placed(last.position);
        const Float4 aboutPivot = minOf(maxOf(turned.first, turned.last) + turnBulge, arm);
        const Float4 alongChords = maxOf(turned.first + from, turned.last + to) + turnBulge;
        pivotMagnitude = greatestLane(maxOf(from, to)).lane<0>();
        start = boxOf(turned.first + from + radius);
        moving = boxOf(aboutPivot + from + (radius + pivotBulge));
        whole = boxOf(minOf(alongChords, aboutPivot + maxOf(from, to)) + (radius + pivotBulge));
    }

    /// A shape that is far from its pivot rounds as if it were as far from the origin.
    float toleranceWith(const AABB& other) const {
        return maxOf(toleranceOf(merged(whole, other)), toleranceBound(0, arm));
    }

    /// The most by which transformed(local, transformAt(sweep, t)) can be off, if the frame is the world's.
    float rounding() const {
        const float magnitude = greatestLane(absOf(sidesOf(whole))).template lane<0>();
        return placingErrorFor(pivotMagnitude + manhattan(motion) + magnitude, arm, halfPerimeterOf(start));
    }

private:
    struct Extents {
        Float4 first, last;  // of the corners round the pivot, at each end of the sweep
        float arm;
    };

    static FLATLAND_INLINE Extents extentsOf(const ConvexProxy& shape, Vec2 firstAxis, Vec2 lastAxis) {
        const Ring points = shape.points();
        Float4 first = -FLT_MAX, last = -FLT_MAX, armSq = 0.0F;
        for (std::size_t i = 0; i < points.size(); i += 4) {
            const Points4 corners = fourFrom(points, i) + narrow(shape.anchor());
            const auto extentsAt = [&corners](Vec2 axis) FLATLAND_INLINE_LAMBDA {
                return extremesOf(corners * axis.x + corners.perp() * axis.y) * Float4(-1, -1, 1, 1);
            };
            first = maxOf(extentsAt(firstAxis), first);
            last = maxOf(extentsAt(lastAxis), last);
            armSq = maxOf(corners.lengthSq(), armSq);
        }
        return {first, last, sqrtOf(greatestLane(armSq)).lane<0>()};
    }
};

}  // namespace flatland::detail
