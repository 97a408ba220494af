// The level: a TileGrid, some Compounds and a few loose shapes, in one World. Pixels, with y down.
#pragma once

#include "platform.hpp"

#include <flatland/flatland.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace fl = flatland;

namespace layer {
constexpr std::uint32_t solid = 1, oneWay = 2, crate = 4, pickup = 8;
}

namespace tile {
constexpr std::uint8_t empty = 0, block = 1, slopeUp = 2, slopeDown = 3, glass = 4;
constexpr std::string_view symbols = " #<>|";  // in the map, by number
}  // namespace tile

struct Level {
    static constexpr float tileSize = 30;
    static constexpr int columns = 76, rows = 18;
    static constexpr float width = columns * tileSize;
    // # block    < > slopes    | glass    o coin
    static constexpr std::array<std::string_view, rows> map{
        "############################################################################",
        "#                                                                          #",
        "#                                                                          #",
        "#                                                                          #",
        "#                                                              ######      #",
        "#          o                                              o    |  o |      #",
        "#                                                              |    |      #",
        "#                                                              #########   #",
        "#     o                                                                    #",
        "#                                                                          #",
        "#          ###       o         o                    o                      #",
        "#           |                                     #####                    #",
        "#           | o                                   #####                    #",
        "#        <####>                                   ######                   #",
        "#       <######>                                  ######                   #",
        "################          ###############         ##########################",
        "################          ##################################################",
        "############################################################################",
    };

    // clang-format off
    fl::Polygon hills{{{480, 450}, {505, 458}, {540, 486}, {572, 496}, {605, 488}, {640, 464}, {670, 460},
                       {700, 476}, {730, 474}, {760, 454}, {780, 450}, {780, 510}, {480, 510}}};
    fl::Polygon stairs{{{840, 450}, {840, 435}, {870, 435}, {870, 420}, {900, 420}, {900, 405}, {930, 405}, {930, 390},
                        {990, 390}, {990, 405}, {1020, 405}, {1020, 420}, {1050, 420}, {1050, 435}, {1080, 435},
                        {1080, 450}}};
    // clang-format on
    fl::Polygon cliff{{{1413.4F, 480}, {1500, 330}, {1500, 480}}};  // 60 degrees, and too high for one jump
    std::vector<fl::AABB> ledges{{{60, 360}, {180, 366}}, {{150, 270}, {270, 276}}, {{300, 180}, {420, 186}}};
    std::array<Platform, 4> platforms{{
        {.name = "ferry", .size = {90, 14}, .home = {530, 382}, .travel = {205, 0}, .period = 7},
        {.name = "crusher", .size = {60, 60}, .home = {1590, 170}, .travel = {0, 130}, .period = 3},
        {.name = "turning platform", .size = {150, 14}, .home = {1765, 300}, .spin = 0.4F},
        {.name = "lift", .size = {90, 14}, .home = {2205, 443}, .travel = {0, -226}, .period = 7},
    }};

    static constexpr fl::AABB crateShape{{-25, -25}, {25, 25}};
    static constexpr fl::Vec2 crateStart{1165, 424};
    /// From left to right. The player starts at the first, and when crushed goes back to the last one reached.
    static constexpr std::array<fl::Vec2, 3> checkpoints{{{105, 428}, {1520, 308}, {2040, 428}}};

    fl::World world;
    fl::Id gridId, hillsId, stairsId, cliffId, ledgesId, crateId;
    std::size_t coinCount;

    Level() {
        // Every grid starts with tile 0 empty and tile 1 full.
        fl::TileGrid tiles = *fl::makeTileGrid({0, 0}, {tileSize, tileSize}, columns, rows);
        tiles.define(tile::slopeUp, fl::Polygon{{{0, 1}, {1, 1}, {1, 0}}});
        tiles.define(tile::slopeDown, fl::Polygon{{{0, 1}, {1, 1}, {0, 0}}});
        tiles.define(tile::glass, fl::Segment{{0.5F, 0}, {0.5F, 1}});
        for (int row = 0; row < rows; ++row)
            for (int column = 0; column < columns; ++column) {
                const fl::Cell cell{column, row};
                const char symbol = map[row][column];
                if (symbol == 'o') world.add(fl::Circle{fl::centroid(tiles.boundsOf(cell)), 8}, layer::pickup);
                else tiles.set(cell, static_cast<std::uint8_t>(tile::symbols.find(symbol)));
            }
        coinCount = world.size();  // nothing else is in it yet

        gridId = world.add(std::move(tiles), layer::solid);
        hillsId = world.add(*fl::makeCompound(hills), layer::solid);
        stairsId = world.add(*fl::makeCompound(stairs), layer::solid);
        cliffId = world.add(cliff, layer::solid);
        ledgesId = world.add(*fl::makeCompound(ledges), layer::oneWay);
        crateId = world.add(fl::translated(crateShape, crateStart), layer::crate);
        for (Platform& platform : platforms)
            platform.id = world.add(fl::transformed(platform.local(), platform.poseAt(0)), layer::solid);
    }

    const fl::TileGrid& grid() const { return *world.grid(gridId); }

    /// The cell that a contact with the grid is on. The contact's id names only the grid as a whole.
    fl::Cell cellHit(fl::Vec2 point, fl::Vec2 normal) const { return grid().cellOf(fl::partAt(grid(), point, normal)); }

    std::string_view nameOf(const fl::SlideContact& contact) const {
        if (contact.id == hillsId) return "terrain";
        if (contact.id == stairsId) return "stairs";
        if (contact.id == cliffId) return "cliff";
        if (contact.id == ledgesId) return "one-way platform";
        if (contact.id == crateId) return "crate";
        for (const Platform& platform : platforms)
            if (contact.id == platform.id) return platform.name;
        const std::uint8_t kind = grid().at(cellHit(contact.point, contact.normal));
        return kind == tile::slopeUp || kind == tile::slopeDown ? "slope" : "tiles";
    }
};
