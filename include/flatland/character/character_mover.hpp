// A character's shape among its obstacles: the casts and measures that every move is made of.
//
// It keeps no position. A "place" is an offset of the shape as it was given, so a move can be tried and thrown away.
//
// Its small lengths, from the least:
//     sinking         a move into a surface by this much is rounding, and no push
//     tolerance       the accuracy of its own casts
//     touchDistance   a surface this near is touched. It allows for the tolerance, and any padding, of two calls
// Beside a far larger shape, that shape's tolerance counts instead: see resolutionAt.
#pragma once

#include "boxes/among_boxes.hpp"
#include "push_out.hpp"

namespace flatland::detail {

/// A length from the options. Anything negative, or a NaN, is zero.
constexpr float usableLength(float length) { return length > 0 ? minOf(length, worldEdge) : 0; }

template <class T = void>
class CharacterMover {
public:
    /// It is to go from the place `start` by about `motion`. `padding` is the least radius that a Capsule is given.
    CharacterMover(const Surroundings& around, const SlideOptions& options, ShapeRef shape, Vec2 start, Vec2 motion,
                   float padding)
        : obstacles_(around, options, padding), shape_(shape),
          pushOut_(obstacles_, shape_, start), path_{shape_.after(start, 0).bounds(), motion},
          tolerance_(toleranceOf(path_.whole())), boxes_(obstacles_, shape, plannedRegion(options)) {}
    CharacterMover(const CharacterMover&) = delete;
    CharacterMover& operator=(const CharacterMover&) = delete;
    ~CharacterMover() = default;

    const Obstacles<T>& obstacles() const { return obstacles_; }
    const Footing& footing() const { return obstacles_.footing(); }
    AmongBoxes<T>& boxes() { return boxes_; }
    const AmongBoxes<T>& boxes() const { return boxes_; }
    const Path& path() const { return path_; }
    float tolerance() const { return tolerance_; }
    float sinking() const { return tolerance_ * touchingShare; }

    /// The last call may have had a longer path than this one, and stopped further off.
    float touchDistance() const { return 2 * tolerance_ + standingAllowance() + 3 * obstacles_.padding(); }
    /// A surface this near is still touched in the next call, however short its path.
    float sureTouchDistance() const { return toleranceOf(path_.start) + standingAllowance(); }

    /// The size of the least thing that casts can tell apart at a point. Beside a large shape, it is that shape's.
    FLATLAND_NOINLINE float resolutionAt(Vec2 point) const {
        return maxOf(tolerancesWith(obstacles_.solid(), {boundsOf(point)}, path_.whole()).max, tolerance_);
    }

    /// It lasts until the mover is next placed, as by a cast or a push.
    ShapeProxy shapeAt(Vec2 place) { return shape_.after(place, obstacles_.padding()); }
    ShapeProxy shapeAt(Transform pose) { return shape_.at(pose); }

    /// The greatest dot(point, way) of its points, for a unit vector.
    FLATLAND_NOINLINE double reachAt(Vec2 place, Vec2 way) {
        const ShapeProxy shape = shapeAt(place);
        const ConvexProxy convex = convexOf(shape);
        return convex.reach({0, 0}, widen(way)) + convex.radius();
    }
    /// The height of its lowest point.
    double feetAt(Vec2 place) { return -reachAt(place, -footing().up()); }
    float halfWidthAlong(Vec2 axis) { return narrow((reachAt({0, 0}, axis) + reachAt({0, 0}, -axis)) / 2); }

    FLATLAND_NOINLINE Impact cast(Vec2 place, Vec2 motion) {
        Impact impact;
        if (!boxes_.tryCast(place, motion, impact)) impact = obstacles_.cast(shapeAt(place), motion);
        return impact;
    }

    /// The place that it is pushed to from the place `from`. Nothing if it is crushed.
    FLATLAND_NOINLINE Maybe<Vec2> freed(Vec2 from, Overlap overlap) {
        return boxes_.isClearAt(from) ? Maybe<Vec2>(from) : pushOut_.freed(from, overlap);
    }
    ContactList crushingContacts() const { return pushOut_.crushingContacts(); }

    /// Moves `place` along a way that a cast has found clear, and undoes any sinking by rounding. If there is no room
    /// for that, it stays and the answer is false.
    bool advance(Vec2& place, Vec2 by) {
        const Maybe<Vec2> clear = freed(place + by, Overlap::ofRounding);
        place = clear.value_or(place);
        return clear.has_value();
    }

    /// Narrows the padding to what a mover at rest in this place needs, and returns by how much.
    float shedPadding(Vec2 place) {
        const float wide = obstacles_.padding();
        obstacles_.padForRest(shape_.after(place, 0).bounds());
        return wide - obstacles_.padding();
    }

private:
    float standingAllowance() const { return halfPerimeterOf(path_.start) * standingShare; }

    /// The path, and the look for ground at the end of it.
    Sides plannedRegion(const SlideOptions& options) const {
        const Sides path = Sides::of(path_.start).sweptBy(path_.motion);
        return path.grownBy(2 * narrow(sliverAspect) * touchDistance())
            .sweptBy(footing().up() * -usableLength(options.snapDistance));
    }

    Obstacles<T> obstacles_;
    PlacedMover<T> shape_;
    PushOut<T> pushOut_;
    Path path_;
    float tolerance_;
    AmongBoxes<T> boxes_;
};

}  // namespace flatland::detail
