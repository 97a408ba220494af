// Closing the cracks between tiles. One tile ends at x + size and the next starts at (column + 1) * size, and in floats
// those may differ by a step. So grid lines that have a side of a figure on them, and are that near, count as one.
#pragma once

#include "../../base/list.hpp"
#include "../../base/sort.hpp"
#include "../../math/radix_sort.hpp"

#include <cstdint>

namespace flatland::detail {

/// Along one axis. With none, every line is itself.
class Welds {
public:
    Welds() = default;

    /// `sides` has the grid lines, made positive, as its keys. Lines up to `reach` apart are welded.
    Welds(List<Keyed> sides, std::uint32_t reach) : reach_(reach) {
        List<Keyed> spare(sides.size());
        radixSort({sides.data(), sides.size()}, spare.data());
        for (std::size_t start = 0, end = 0; start < sides.size(); start = end) {
            while (end < sides.size() && sides[end].key() - sides[start].key() <= reach) ++end;
            if (sides[end - 1].key() != sides[start].key()) lines_.push_back(sides[start].key());
        }
    }

    /// The line that stands for this one. It keeps the order of all lines.
    std::uint32_t operator()(std::uint32_t line) const {
        const std::size_t past = partitionPoint(lines_, [line](std::uint32_t first) { return first <= line; });
        return past > 0 && line - lines_[past - 1] <= reach_ ? lines_[past - 1] : line;
    }

private:
    List<std::uint32_t> lines_;  // the first of each run that is welded
    std::uint32_t reach_ = 0;
};

}  // namespace flatland::detail
