// A TileGrid's tiles as the members of a solid.
#pragma once

#include "cell_walk.hpp"
#include "compound_members.hpp"
#include "ray_steps.hpp"
#include "tile_grid.hpp"

namespace flatland::detail {

template <class T = void>
class GridMembers {
public:
    GridMembers(const TileGrid& grid, Id id) : grid_(GridAccess::data(grid)), id_(id) {}

    AABB bounds() const { return indexable(grid_.bounds()); }
    bool hasOutlines() const { return grid_.hasOutlines; }

    template <class Visit>
    FLATLAND_INLINE void forEachNear(const Search& search, Visit visit) const {
        // Only a search at rest goes deep enough to gain by knowing which tiles are enclosed.
        const bool isAtRest = search.motion == Vec2{0, 0};
        CellWalk<T>::over(grid_, search, [&](Cell cell) { return visitTile(cell, isAtRest, visit); });
    }

    void findBest(BestFirst& search) const {
        if (grid_.map.hasCells()) findBestIn({0, 0}, grid_.map.height(), search);
    }

    Verdict tryRay(const Ray& ray, float limit, LevelRayHit& found) const { return stepRay(grid_, ray, limit, found); }

private:
    using Map = TileMap<T>;

    template <class Visit>
    FLATLAND_INLINE float visitTile(Cell cell, bool looksAround, Visit& visit) const {
        const std::uint8_t tile = grid_.map[cell];
        if (grid_.kinds[tile] == TileKind::empty) return searchOn;
        const MemberId id{id_, static_cast<std::uint32_t>(grid_.map.indexOf(cell)), true};
        const AABB box = grid_.boundsOf(cell);
        if (grid_.kinds[tile] == TileKind::full)
            return visit(id, ConvexMember{id, ShapeProxy(box), looksAround && isEnclosed(cell)});

        const Affine place = fromUnitSquareTo(box);
        const CompoundData<T>& shape = *CompoundAccess::data(grid_.shapes[tile]);
        return visitPiece(shape, shape.pieces[0], id, &place, visit);
    }

    bool isEnclosed(Cell cell) const {
        const auto isFull = [&](int right, int down) {
            const Cell next{cell.column + right, cell.row + down};
            return grid_.map.has(next) && grid_.kinds[grid_.map[next]] == TileKind::full;
        };
        return isFull(0, -1) && isFull(0, 1) && isFull(-1, 0) && isFull(1, 0);
    }

    void findBestIn(Cell block, int tier, BestFirst& search) const {
        auto offer = offerTo(search);
        if (tier == 0) return static_cast<void>(visitTile(block, false, offer));
        const int side = 1 << (Map::blockShift * (tier - 1));
        const auto costOf = [&](unsigned i) {
            const Cell child = Map::childOf(block, i);
            if (!grid_.map.has(child, tier - 1) || !grid_.map.isOccupied(child, tier - 1)) return search.least;
            return search.leastCostIn(grid_.boundsOf({child.column * side, child.row * side}, side));
        };
        forEachCheapestFirst<Map::blockSide * Map::blockSide>(
            costOf, search.least, [&](unsigned i) { findBestIn(Map::childOf(block, i), tier - 1, search); });
    }

    const GridData<T>& grid_;
    Id id_;
};

}  // namespace flatland::detail
