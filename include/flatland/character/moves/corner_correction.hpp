// Slipping past a corner that the mover only just catches.
//
//             3. back <--+          The way round is tried with three casts. How far the last one gets shows how
//     -----------+       | 2. past  much of the first was needed, and the mover shifts by only that.
//      obstacle  |       |
//     -----------+       |
//          mover -------->  1. aside
#pragma once

#include "../character_mover.hpp"

namespace flatland::detail {

/// A cast of the mover from a place, at whatever the corner belongs to.
using CastFrom = FunctionRef<Impact(Vec2 place, Vec2 motion)>;

template <class T = void>
class CornerCorrection {
public:
    /// The mover at `place` is going along the unit vector `heading`, and `blocker` has stopped it.
    CornerCorrection(CharacterMover<T>& mover, CastFrom cast, Vec2 place, Vec2 heading, const SlideContact& blocker)
        : mover_(mover), cast_(cast), place_(place), heading_(heading), blocker_(blocker) {}

    /// The shorter move across the heading, of at most `limit`, that clears the corner. Nothing if there is none.
    FLATLAND_NOINLINE Maybe<Vec2> shift(float limit) const {
        const Vec2 left = heading_.perp();
        const Maybe<float> toLeft = shiftToward(left, limit), toRight = shiftToward(-left, toLeft.value_or(limit));
        if (toRight && !(toLeft && *toLeft <= *toRight)) return -left * *toRight;
        if (toLeft) return left * *toLeft;
        return std::nullopt;
    }

private:
    /// A round mover meets a flat underside with its middle, and finds the end of that only on a second look.
    static constexpr int maxTries = 3;

    Maybe<float> shiftToward(Vec2 side, float limit) const {
        const Vec2 past = heading_ * distancePast(side);
        float room = limit * cast_(place_, side * limit).t;
        // Going into a narrow shaft, the whole way aside takes it under the shaft's other side.
        for (int tries = 0;; ++tries) {
            if (!(room > 0) || tries == maxTries) return std::nullopt;
            const Impact ahead = cast_(place_ + side * room, past);
            if (ahead.contacts.empty()) break;
            room -= overlapWith(ahead.contacts, place_ + side * room, side);
        }
        // The way back is a little longer, so that it meets a corner that is cleared by a hair.
        const float way = room + mover_.touchDistance();
        const Impact back = cast_(place_ + side * room + past, side * -way);
        if (back.contacts.empty() || back.startedInside) return std::nullopt;
        const bool isSameSlope = (back.contacts.all().front().normal - blocker_.normal).lengthSq() <= sameNormalSq;
        const float needed = room - way * back.t;
        if (isSameSlope || !(needed > 0)) return std::nullopt;
        return needed;
    }

    /// How far the mover at a place reaches past all the contacts, toward one side.
    float overlapWith(const ContactList& contacts, Vec2 place, Vec2 side) const {
        return narrow(mover_.reachAt(place, side) - contacts.leastAlong(widen(side)));
    }

    /// How far the mover must go for its shoulder, the first of its widest points, to be well past the blocker.
    float distancePast(Vec2 side) const {
        const float margin = narrow(clearOfCorner) * mover_.resolutionAt(blocker_.point);
        const ShapeProxy shape = mover_.shapeAt(place_);
        const ConvexProxy convex = convexOf(shape);
        const Vec2d shoulder = convex.corner(convex.cornerToward(widen(heading_) / sliverAspect - widen(side)));
        return narrow(maxOf(dot(widen(blocker_.point) - shoulder, widen(heading_)), 0.0)) + margin;
    }

    CharacterMover<T>& mover_;
    CastFrom cast_;
    Vec2 place_, heading_;
    SlideContact blocker_;
};

}  // namespace flatland::detail
