// The bounds of the parts near a mover, gathered once for all the casts of its move.
#pragma once

#include "../../base/span.hpp"
#include "../../composite/solid.hpp"
#include "sides.hpp"

#include <array>

namespace flatland::detail {

struct NearbyBox {
    Sides bounds;
    Id id;
    float tolerance;   // of any query on this part within the region
    bool isWholePart;  // the part is its bounds: a box, or a level or upright edge
    bool isEdge;
};

/// Whether a shape is the same set of points as its bounds.
FLATLAND_INLINE bool fillsItsBounds(const ShapeProxy& shape) {
    return shape.withForm([]<class Form>(const Form& form) FLATLAND_INLINE_LAMBDA {
        if constexpr (std::same_as<Form, Capsule>) {
            return form.radius == 0 && (form.a.x == form.b.x) != (form.a.y == form.b.y);
        } else if constexpr (AnyPolygon<Form>) {
            const auto slant = minOf(absOf(form.edges().x), absOf(form.edges().y));
            return form.suitsLanes() && form.radius() == 0 && form.anchor == Vec2{0, 0} && !(slant > 0.0F).any();
        } else {
            return false;
        }
    });
}

template <class = void>
class NearbyBoxes {
public:
    static constexpr std::size_t capacity = 32;

    /// The solid is borrowed. `planned` is where the mover is likely to stay, and `width` is the least of its bounds.
    NearbyBoxes(const Solid& solid, Sides planned, float width)
        : solid_(solid), region_(planned), width_(width), state_(width > 0 ? State::waiting : State::givenUp) {}

    /// Makes sure that it has all that is near a path of the mover, which has the bounds `start`. It gives up for good
    /// if there are too many parts, if the mover is so thin that it could slip into a seam, or if it gathers them with
    /// the mover in an outline, which no edge need show. Later, a mover can get only into one that is one-way.
    FLATLAND_INLINE bool cover(Sides path, Sides start) {
        if (state_ == State::gathered && region_.holds(path)) return true;
        return state_ != State::givenUp && gather(region_.mergedWith(path), start);
    }

    Span<const NearbyBox> all() const { return {boxes_.data(), count_}; }

private:
    enum class State { waiting, gathered, givenUp };

    FLATLAND_NOINLINE bool gather(Sides region, Sides start) {
        region_ = region;
        count_ = 0;
        const auto holdsMiddle = [this](const AABB& box) { return solid_.holds(widen(lerp(box.min, box.max, 0.5F))); };
        const bool hasAll = (absOf(region.reach) < worldEdge).all() &&
                            solid_.forEachPart({region.box()}, [this](const Part& part) { return add(part); }) >= 0 &&
                            !(solid_.hasOutlines() && holdsMiddle(start.box()));
        state_ = hasAll ? State::gathered : State::givenUp;
        if (!hasAll) count_ = 0;
        return hasAll;
    }

    FLATLAND_INLINE float add(const Part& part) {
        const Sides bounds = Sides::of(part.bounds());
        const Float4 tolerance =
            region_.mergedWith(part.isJudgedAlone() ? bounds : Sides::of(part.memberBounds())).tolerance();
        // A search may visit more than it must, and the move is to be the same in any index.
        if ((region_.gapsTo(bounds) > tolerance).any()) return searchOn;
        if (count_ == capacity || !(tolerance * (2 * cornerReach) < width_).all()) return stopSearch;
        boxes_[count_++] = {bounds, part.target(), tolerance.lane<0>(), fillsItsBounds(part.shape), part.isEdge()};
        return searchOn;
    }

    const Solid& solid_;
    Sides region_;
    float width_;
    State state_;
    std::size_t count_ = 0;
    std::array<NearbyBox, capacity> boxes_;
};

}  // namespace flatland::detail
