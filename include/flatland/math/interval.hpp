// A closed range of numbers: a shape's shadow on an axis.
#pragma once

namespace flatland {

/// A range of numbers, with both ends included.
struct Interval {
    float min, max;

    bool operator==(const Interval&) const = default;
};

/// Whether two intervals overlap or touch.
constexpr bool overlaps(Interval a, Interval b) { return a.min <= b.max && b.min <= a.max; }

}  // namespace flatland
