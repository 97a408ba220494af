// A cast of a mover's bounds at a box: the slab test (Kay and Kajiya, 1986), with one lane for each side of the mover.
//
// Each side has a gap to the box, which the motion closes or opens. The two overlap while all four gaps are negative,
// so they meet when the last gap closes, unless another has opened by then.
#pragma once

#include "../../base/maybe.hpp"
#include "../../bvh/traverse.hpp"
#include "../../convex/lanes.hpp"
#include "mover_sides.hpp"

namespace flatland::detail {

template <class = void>
class SlabCast {
public:
    FLATLAND_INLINE SlabCast(const PlacedSides& mover, Vec2 motion)
        : mover_(mover), touching_(mover.bounds().tolerance() * -touchingShare), closing_(towardSides(motion)),
          closes_(closing_ > slowestSpeed),
          slowness_(Float4(1.0F) / select(closes_, closing_, minOf(closing_, -slowestSpeed))),
          rounding_((absOf(mover.core.reach) + mover.radius + mover.radius) * castRounding),
          outOfReach_(select(closes_, (closing_ + rounding_) * (1 + slabRounding), touching_)) {}

    /// When the bounds meet the box, erring early. It is more than 1 if they do not, and negative if they start in it.
    FLATLAND_INLINE float timeTo(Sides box) const {
        const Float4 gaps = mover_.gapsTo(box);
        if ((gaps >= outOfReach_).any()) return infinity;
        if (!(gaps >= touching_).any()) return -1;
        return goesPast(touching_, gaps) ? maxOf(greatestLane(timesToClose(gaps)), 0.0F).template lane<0>() : infinity;
    }

    /// The side with which the bounds meet a box, at about the time `t`. Nothing if they are then within `clearance` of
    /// slipping past it.
    FLATLAND_INLINE Maybe<unsigned> sideThatMeets(Sides box, float t, float clearance) const {
        const Float4 gaps = mover_.gapsTo(box), times = timesToClose(gaps);
        const unsigned side = firstLaneOf(times >= greatestLane(times), 4);
        const unsigned wellIn = (gaps - closing_ * t < -clearance).bits();
        if ((wellIn | 1U << side) != lanesBelow(4) || !goesPast(-clearance, gaps)) return std::nullopt;
        return side;
    }

private:
    /// Short by what rounding the move could add. A gap that is closed already has no time.
    FLATLAND_INLINE Float4 timesToClose(Float4 gaps) const {
        return select(closes_ & (gaps >= touching_), (gaps * (1 - slabRounding) - rounding_) * slowness_, -FLT_MAX);
    }

    /// Whether all the gaps would ever be under `gap` at once, if the mover went on for ever.
    FLATLAND_INLINE bool goesPast(Float4 gap, Float4 gaps) const {
        const Float4 times = (gaps - gap) * slowness_;
        return (closes_ | (greatestLane(keep(closes_, times)) < times)).all();
    }

    PlacedSides mover_;
    Float4 touching_;  // a gap down to this is no overlap
    Float4 closing_;   // by how much the whole motion closes each gap
    Mask4 closes_;
    Float4 slowness_, rounding_;
    Float4 outOfReach_;  // a gap this wide never closes
};

}  // namespace flatland::detail
