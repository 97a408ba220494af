// The output side of snap rounding: the hot pixels of one column, and the edges that are bent through them.
//
// A pixel is the square of points that round to one grid point. It has its lower and left sides, and not the others.
#pragma once

#include "../../base/sort.hpp"
#include "graph.hpp"

#include <cstdlib>
#include <utility>

namespace flatland::detail {

struct RowRange {
    std::int32_t low, high;
};

/// The rows of the pixels that a segment passes through in a column, which it must reach.
inline RowRange rowsInColumn(const GridSegment& segment, std::int32_t column) {
    const GridPoint run = segment.run();
    if (run.x == 0 || run.y == 0) return {segment.left.y, segment.right.y};
    // The row is floor(y + 1/2). The column's right side is not its own, so a rise that gets to a new row only there
    // does not count.
    const auto rowAt = [&](Int64 halfX, bool stopsShort) {
        const Int64 rise = run.y * (halfX - 2 * Int64{segment.left.x});
        return segment.left.y +
               static_cast<std::int32_t>(floorOf(rise + run.x - (stopsShort ? 1 : 0), 2 * Int64{run.x}));
    };
    const std::int32_t in = column == segment.left.x ? segment.left.y : rowAt(2 * Int64{column} - 1, false);
    const std::int32_t out = column == segment.right.x ? segment.right.y : rowAt(2 * Int64{column} + 1, run.y > 0);
    return run.y > 0 ? RowRange{in, out} : RowRange{out, in};
}

template <class T = void>
class HotPixels {
public:
    /// Past `mostKept` pieces of edges, it only counts them.
    HotPixels(const Graph<T>& input, std::size_t mostKept)
        : input_(input), lastNodeOf_(input.edges.size(), noIndex), mostKept_(mostKept) {
        output_.nodes.reserve(input.nodes.size() + input.nodes.size() / 8);
        pieces_.reserve(input.edges.size() + input.edges.size() / 4);
    }

    std::size_t pieceCount() const { return pieceCount_; }
    bool hasKeptAll() const { return pieceCount_ <= mostKept_; }

    void startColumn(std::int32_t column) {
        column_ = column;
        rows_.clear();
        isSorted_ = true;
    }

    void heat(std::int32_t row) {
        if (!rows_.empty() && rows_.back() == row) return;
        isSorted_ = isSorted_ && (rows_.empty() || rows_.back() < row);
        rows_.push_back(row);
    }

    /// Makes each hot pixel a node. False if there is none.
    bool finishHeating() {
        if (!isSorted_) sortRows();
        firstNode_ = toIndex(output_.nodes.size());
        if (!hasKeptAll()) return !rows_.empty();
        for (const std::int32_t row : rows_) {
            output_.nodes.push_back({column_, row});
            output_.isBentAt.push_back(0);
        }
        return !rows_.empty();
    }

    /// Takes an edge through the middle of each hot pixel that it meets in this column. False if it meets none.
    bool bend(Index edge, const GridSegment& segment) {
        if (rows_.size() == 1 && (segment.left.x == column_ || segment.right.x == column_)) {
            passThrough(edge, 0);  // its own end
            return true;
        }
        // Most pass well above or below them all. From a pixel's middle to a corner, sideOf changes by no more than
        // this.
        const Int64 mostForCorner = (Int64{segment.run().x} + std::abs(segment.run().y)) / 2;
        if (maxOf(segment.sideOf({column_, rows_[0]}), -segment.sideOf({column_, rows_.back()})) > mostForCorner)
            return false;
        const RowRange range = rowsInColumn(segment, column_);
        const std::size_t first = partitionPoint(rows_, [&](std::int32_t row) { return row < range.low; });
        std::size_t end = first;
        while (end < rows_.size() && rows_[end] <= range.high) ++end;
        const bool rises = segment.left.y <= segment.right.y;
        for (std::size_t i = first; i < end; ++i) {
            if (hasKeptAll() && segment.sideOf({column_, rows_[i]}) != 0) output_.isBentAt[firstNode_ + i] = 1;
            passThrough(edge, rises ? i : first + end - 1 - i);
        }
        return first < end;
    }

    /// It must have kept all.
    Graph<T> finish() {
        output_.setEdges(pieces_);
        return std::move(output_);
    }

private:
    void sortRows() {
        stableSort(rows_, [](std::int32_t a, std::int32_t b) { return a < b; });
        std::size_t kept = 1;
        for (const std::int32_t row : rows_)
            if (row != rows_[kept - 1]) rows_[kept++] = row;
        rows_.resize(kept);
    }

    void passThrough(Index edge, std::size_t hotRow) {
        const Index node = firstNode_ + toIndex(hotRow), last = std::exchange(lastNodeOf_[edge], node);
        if (last != noIndex && ++pieceCount_ <= mostKept_)
            pieces_.push_back(GraphEdge::along(last, node, input_.edges[edge].step));
    }

    const Graph<T>& input_;
    Graph<T> output_;
    List<GraphEdge> pieces_;
    List<Index> lastNodeOf_;  // for each edge of the input, how far its pieces have got
    std::size_t pieceCount_ = 0, mostKept_;

    std::int32_t column_ = 0;
    List<std::int32_t> rows_;
    bool isSorted_ = true;
    Index firstNode_ = 0;
};

}  // namespace flatland::detail
