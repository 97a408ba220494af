// What a Compound or a TileGrid was made of, read back for printing and drawing.
#pragma once

#include "../level/compound.hpp"
#include "../level/tile_grid.hpp"

#include <vector>

namespace flatland::detail {

/// In the Compound's own frame. One of the two lists is empty, and a Polyline reads as its Segments.
struct CompoundSource {
    std::vector<Shape> shapes;
    std::vector<Region> regions;

    explicit CompoundSource(const Compound& compound) {
        const CompoundData<>* data = CompoundAccess::data(compound);
        if (data == nullptr) return;
        for (const Piece& piece : data->pieces) {
            if (!piece.isOutline())
                withKind(data->shapeOf(piece), [this](const auto& kind) { shapes.emplace_back(kind); });
            else if (data->isOfRegions) regions.push_back(regionOf(data->outlines[piece.shape.number]));
            else shapes.emplace_back(regionOf(data->outlines[piece.shape.number]).outline);
        }
    }

private:
    static Region regionOf(const IndexedOutline<>& outline) {
        Region region;
        for (const auto& loop : outline.loops) {
            const Ring ring = outline.ringOf(loop);
            (loop.first == 0 ? region.outline : region.holes.emplace_back()).points.assign(ring.begin(), ring.end());
        }
        return region;
    }
};

/// Calls `visit(start, count, tile)` for each run of one tile in a row, row by row.
template <class Visit>
void forEachRunOf(const TileGrid& grid, Visit visit) {
    for (int row = 0; row < grid.rows() && grid.columns() > 0; ++row) {
        for (int start = 0, end = 0; start < grid.columns(); start = end) {
            while (end < grid.columns() && grid.at({end, row}) == grid.at({start, row})) ++end;
            visit(Cell{start, row}, end - start, grid.at({start, row}));
        }
    }
}

}  // namespace flatland::detail
