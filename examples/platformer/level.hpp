// The level: a TileGrid, two Compounds and a few loose shapes, in one World. Pixels, with y down.
#pragma once

#include <flatland/flatland.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace fl = flatland;

namespace layer {
constexpr std::uint32_t solid = 1, oneWay = 2, pickup = 4;
}

namespace tile {
constexpr std::uint8_t empty = 0, block = 1, slopeUp = 2, slopeDown = 3, glass = 4;
constexpr std::string_view symbols = " #<>|";  // in the map, by number
}  // namespace tile

/// A platform that swings between `home` and `home + travel`.
struct Platform {
    fl::AABB home;
    fl::Vec2 travel;
    float period;
    fl::Id id = fl::noId;

    fl::Vec2 offsetAt(float time) const { return travel * (0.5F - 0.5F * std::cos(6.2831853F * time / period)); }
};

struct Level {
    static constexpr float tileSize = 30;
    static constexpr int columns = 32, rows = 18;
    // # block    < > slopes    | glass    o coin
    static constexpr std::array<std::string_view, rows> map{
        "################################",  //
        "#                              #",  //
        "#                              #",  //
        "#                              #",  //
        "#                 ######       #",  //
        "#          o      | o  |       #",  //
        "#                 |    |       #",  //
        "#                 ##########   #",  //
        "#     o                        #",  //
        "#                              #",  //
        "#          ###       o         #",  //
        "#           |                  #",  //
        "#           | o                #",  //
        "#        <####>                #",  //
        "#       <######>               #",  //
        "################          ##   #",  //
        "################          ##   #",  //
        "################################",  //
    };

    // clang-format off
    fl::Polygon hills{{{480, 450}, {505, 458}, {540, 486}, {572, 496}, {605, 488}, {640, 464}, {670, 460},
                       {700, 476}, {730, 474}, {760, 454}, {780, 450}, {780, 510}, {480, 510}}};
    // clang-format on
    std::vector<fl::AABB> ledges{{{60, 360}, {180, 366}}, {{150, 270}, {270, 276}}, {{300, 180}, {420, 186}}};
    std::array<Platform, 2> platforms{{
        {.home = {{470, 375}, {560, 389}}, .travel = {220, 0}, .period = 7},
        {.home = {{840, 450}, {930, 750}}, .travel = {0, -240}, .period = 7},
    }};

    fl::World world;
    fl::Id gridId, hillsId, ledgesId;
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
        ledgesId = world.add(*fl::makeCompound(ledges), layer::oneWay);
        for (Platform& platform : platforms) platform.id = world.add(platform.home, layer::solid);
    }

    const fl::TileGrid& grid() const { return *world.grid(gridId); }

    /// The cell that a contact with the grid is on. The contact's id names only the grid as a whole.
    fl::Cell cellHit(fl::Vec2 point, fl::Vec2 normal) const { return grid().cellOf(fl::partAt(grid(), point, normal)); }
};
