// Lane numbers, and sets of lanes held as bits. Bit i of a set is lane i, as a mask's bits() gives it.
#pragma once

#include "../math/scalar.hpp"
#include "../simd/float4.hpp"

#include <array>
#include <bit>

namespace flatland::detail {

/// The set of lanes 0 to `count - 1`.
FLATLAND_INLINE unsigned lanesBelow(std::size_t count) { return (1U << count) - 1; }
/// 1 if the set holds the lane, and else 0.
FLATLAND_INLINE unsigned laneBit(unsigned lanes, unsigned lane) { return lanes >> lane & 1U; }
FLATLAND_INLINE bool hasLane(unsigned lanes, unsigned lane) { return laneBit(lanes, lane) != 0; }
FLATLAND_INLINE unsigned withoutFirstLane(unsigned lanes) { return lanes & (lanes - 1); }
FLATLAND_INLINE bool atMostOneLane(unsigned lanes) { return withoutFirstLane(lanes) == 0; }
FLATLAND_INLINE bool atMostTwoLanes(unsigned lanes) { return atMostOneLane(withoutFirstLane(lanes)); }
FLATLAND_INLINE bool noneOrAllLanes(unsigned lanes, unsigned count) { return lanes - 1 >= lanesBelow(count) - 1; }
/// Not 0 if a set of eight lanes is empty. Like a mask's ifAll(), it can be joined to other tests with no branch.
FLATLAND_INLINE unsigned ifNoLane(unsigned lanes) { return (lanes - 1) & 1U << 8U; }
/// The lanes of the set whose next lane up is not in it.
FLATLAND_INLINE unsigned endsOfRuns(unsigned lanes) { return lanes & ~(lanes >> 1U); }
/// The lane after each lane of the set, going round `count` of them.
FLATLAND_INLINE unsigned nextLanes(unsigned lanes, std::size_t count) { return lanes << 1U | lanes >> (count - 1); }
/// The lanes of the set whose previous lane, going round `count` of them, is not in it.
FLATLAND_INLINE unsigned startsOfRuns(unsigned lanes, std::size_t count) { return lanes & ~nextLanes(lanes, count); }

/// The set must not be empty.
FLATLAND_INLINE unsigned lastLane(unsigned lanes) { return 31 - static_cast<unsigned>(std::countl_zero(lanes)); }

/// The first lane of a mask. If a NaN has left it empty, `count - 1`.
template <class Mask>
FLATLAND_INLINE unsigned firstLaneOf(Mask mask, unsigned count) {
    return firstLane(mask.bits() | 1U << (count - 1));
}

FLATLAND_INLINE unsigned laneAfter(unsigned lane, unsigned count) { return chosen(lane + 1 == count, 0, lane + 1); }
FLATLAND_INLINE unsigned laneBefore(unsigned lane, unsigned count) { return (lane == 0 ? count : lane) - 1; }

/// The two lanes, swapped with no branch if `bit` is 1 and not 0.
FLATLAND_INLINE std::array<unsigned, 2> swappedIf(unsigned bit, unsigned first, unsigned second) {
    const unsigned difference = (first ^ second) & (0U - bit);
    return {first ^ difference, second ^ difference};
}

/// Whether `test(lane)` holds for any lane of the set.
template <class Test>
FLATLAND_INLINE bool anyLane(unsigned lanes, Test test) {
    for (; lanes != 0; lanes = withoutFirstLane(lanes))
        if (test(firstLane(lanes))) return true;
    return false;
}

/// Where two shapes are numbered together, A has lanes 0 to 7 and B has lanes 8 to 15.
inline constexpr unsigned lanesPerShape = 8, lanesPerPair = 2 * lanesPerShape;

FLATLAND_INLINE unsigned lanesOfBoth(unsigned ofA, unsigned ofB) { return ofA | ofB << lanesPerShape; }
/// 0 for A, and 1 for B.
FLATLAND_INLINE unsigned shapeOfLane(unsigned lane) { return lane / lanesPerShape; }

}  // namespace flatland::detail
