// A grid's bytes, and a pyramid of bits over them that lets a search skip what is empty.
//
// A block of tier 1 is 4 by 4 cells, one of tier 2 is 4 by 4 of those, and so on, up to a single block. A block's bit
// is set if it has any tile but 0. That costs under a hundredth of a byte a cell, or a twentieth in a single row.
#pragma once

#include "../base/list.hpp"
#include "../shapes/level_types.hpp"

#include <array>
#include <utility>

namespace flatland::detail {

template <class = void>
class TileMap {
public:
    static constexpr int blockShift = 2, blockSide = 1 << blockShift;

    TileMap() = default;
    TileMap(const TileMap&) = default;
    TileMap(TileMap&& other) noexcept { swap(other); }
    /// By way of a copy, so that running out of memory changes nothing.
    TileMap& operator=(const TileMap& other) { return *this = TileMap(other); }
    TileMap& operator=(TileMap&& other) noexcept {
        TileMap(std::move(other)).swap(*this);
        return *this;
    }
    ~TileMap() = default;

    /// Neither may be negative.
    TileMap(int columns, int rows) : columns_(columns), rows_(rows), tiles_(sizeOf(columns) * sizeOf(rows)) {
        if (tiles_.empty()) return;
        std::size_t blocks = 0;
        while (columnsAt(height_) > 1 || rowsAt(height_) > 1) {
            firstBlock_[sizeOf(++height_)] = blocks;
            blocks += sizeOf(columnsAt(height_)) * sizeOf(rowsAt(height_));
        }
        bits_.resize(blocks / 8 + 1);
    }

    int columns() const { return columns_; }
    int rows() const { return rows_; }
    bool hasCells() const { return !tiles_.empty(); }
    int height() const { return height_; }

    /// Tier 0 is the cells.
    bool has(Cell block, int tier = 0) const {
        return block.column >= 0 && block.row >= 0 && block.column < columnsAt(tier) && block.row < rowsAt(tier);
    }

    // The rest take only a cell or a block that it has.

    std::size_t indexOf(Cell cell) const { return sizeOf(cell.row) * sizeOf(columns_) + sizeOf(cell.column); }
    std::uint8_t tileAt(int index) const { return tiles_[sizeOf(index)]; }
    std::uint8_t operator[](Cell cell) const { return tiles_[indexOf(cell)]; }

    bool isOccupied(Cell block, int tier) const {
        if (tier == 0) return (*this)[block] != 0;
        const std::size_t bit = bitOf(block, tier);
        return (bits_[bit / 8] & 1U << bit % 8) != 0;
    }

    /// Counting row by row. It may lie outside the grid.
    static Cell childOf(Cell block, unsigned i) {
        const int index = static_cast<int>(i);
        return {block.column * blockSide + index % blockSide, block.row * blockSide + index / blockSide};
    }

    /// It goes up the pyramid only as far as bits change.
    void set(Cell block, std::uint8_t tile) {
        tiles_[indexOf(block)] = tile;
        for (int tier = 1; tier <= height_; ++tier) {
            block = {block.column >> blockShift, block.row >> blockShift};
            if (isOccupied(block, tier) == (tile != 0 || hasOccupiedChild(block, tier))) return;
            const std::size_t bit = bitOf(block, tier);
            bits_[bit / 8] = static_cast<std::uint8_t>(bits_[bit / 8] ^ 1U << bit % 8);
        }
    }

private:
    void swap(TileMap& other) noexcept {
        std::swap(columns_, other.columns_);
        std::swap(rows_, other.rows_);
        std::swap(height_, other.height_);
        std::swap(firstBlock_, other.firstBlock_);
        tiles_.swap(other.tiles_);
        bits_.swap(other.bits_);
    }

    static std::size_t sizeOf(int count) { return static_cast<std::size_t>(count); }
    int columnsAt(int tier) const { return ((columns_ - 1) >> (blockShift * tier)) + 1; }
    int rowsAt(int tier) const { return ((rows_ - 1) >> (blockShift * tier)) + 1; }

    std::size_t bitOf(Cell block, int tier) const {
        return firstBlock_[sizeOf(tier)] + sizeOf(block.row) * sizeOf(columnsAt(tier)) + sizeOf(block.column);
    }

    bool hasOccupiedChild(Cell block, int tier) const {
        for (unsigned i = 0; i < blockSide * blockSide; ++i)
            if (has(childOf(block, i), tier - 1) && isOccupied(childOf(block, i), tier - 1)) return true;
        return false;
    }

    int columns_ = 0, rows_ = 0, height_ = 0;
    List<std::uint8_t> tiles_, bits_;
    std::array<std::size_t, 16> firstBlock_{};  // by tier: 15 of them reach 2^30 cells in a row
};

}  // namespace flatland::detail
