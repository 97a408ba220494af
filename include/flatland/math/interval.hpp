// A closed range of numbers: a shape's shadow on an axis.
#pragma once

namespace flatland {

struct Interval {
    float min, max;

    bool operator==(const Interval&) const = default;
};

/// Intervals that only touch overlap.
constexpr bool overlaps(Interval a, Interval b) { return a.min <= b.max && b.min <= a.max; }

}  // namespace flatland
