// The level: every kind of ground, in one World. Pixels, with y down.
#pragma once

#include <flatland/flatland.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace fl = flatland;

enum class Thing { tile, slope, terrain, oneWay, moving, pane, coin };

namespace layer {
constexpr std::uint32_t solid = 1, oneWay = 2, pickup = 4;
}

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
    // # tile    < > slopes    - one-way platform    | pane of glass    o coin
    static constexpr std::array<std::string_view, 18> map{
        "################################",  //
        "#                              #",  //
        "#                              #",  //
        "#                              #",  //
        "#                 ######       #",  //
        "#          o      | o  |       #",  //
        "#         ----    |    |       #",  //
        "#                 ##########   #",  //
        "#     o                        #",  //
        "#    ----                      #",  //
        "#          ###       o         #",  //
        "#           |                  #",  //
        "# ----      | o                #",  //
        "#        <####>                #",  //
        "#       <######>               #",  //
        "################          ##   #",  //
        "################          ##   #",  //
        "################################",  //
    };

    fl::World world;
    std::vector<Thing> things;  // by id
    int coinCount = 0;
    std::array<Platform, 2> platforms{{
        {.home = {{470, 375}, {560, 389}}, .travel = {220, 0}, .period = 7},
        {.home = {{840, 450}, {930, 750}}, .travel = {0, -240}, .period = 7},
    }};

    Level() {
        for (std::size_t row = 0; row < map.size(); ++row)
            for (std::size_t column = 0; column < map[row].size(); ++column)
                addTile(map[row][column], fl::Vec2{static_cast<float>(column), static_cast<float>(row)} * tileSize);
        // Concave, and added as it is.
        add(Thing::terrain, fl::Polygon{{{480, 450},
                                         {505, 458},
                                         {540, 486},
                                         {572, 496},
                                         {605, 488},
                                         {640, 464},
                                         {670, 460},
                                         {700, 476},
                                         {730, 474},
                                         {760, 454},
                                         {780, 450},
                                         {780, 510},
                                         {480, 510}}});
        for (Platform& platform : platforms) platform.id = add(Thing::moving, platform.home);
    }

private:
    fl::Id add(Thing thing, const fl::Shape& shape, std::uint32_t layers = layer::solid) {
        const fl::Id id = world.add(shape, layers);
        if (id >= things.size()) things.resize(id + 1);
        things[id] = thing;
        if (thing == Thing::coin) ++coinCount;
        return id;
    }

    void addTile(char symbol, fl::Vec2 at) {
        const fl::AABB cell{at, at + fl::Vec2{tileSize, tileSize}};
        const auto [topLeft, topRight, bottomRight, bottomLeft] = fl::corners(cell);
        switch (symbol) {
        case '#': add(Thing::tile, cell); break;
        case '<': add(Thing::slope, *fl::makeConvex({bottomLeft, bottomRight, topRight})); break;
        case '>': add(Thing::slope, *fl::makeConvex({bottomLeft, bottomRight, topLeft})); break;
        case '-': add(Thing::oneWay, fl::AABB{topLeft, topRight + fl::Vec2{0, 6}}, layer::oneWay); break;
        case '|': add(Thing::pane, fl::translated(fl::Segment{topLeft, bottomLeft}, {tileSize / 2, 0})); break;
        case 'o': add(Thing::coin, fl::Circle{fl::centroid(cell), 8}, layer::pickup); break;
        default: break;
        }
    }
};
