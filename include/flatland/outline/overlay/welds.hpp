// Closing the cracks between tiles. One tile ends at x + size and the next starts at (column + 1) * size, and in floats
// those may differ by a step. So grid lines that have a side of a figure on them, and are that near, count as one.
#pragma once

#include "../../base/list.hpp"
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
        if (lines_.empty()) return line;
        std::size_t first = 0;
        for (std::size_t count = lines_.size(); count > 1; count -= count / 2)
            first += lines_[first + count / 2] <= line ? count / 2 : 0;
        return lines_[first] <= line && line - lines_[first] <= reach_ ? lines_[first] : line;
    }

private:
    List<std::uint32_t> lines_;  // the first of each run that is welded
    std::uint32_t reach_ = 0;
};

}  // namespace flatland::detail
