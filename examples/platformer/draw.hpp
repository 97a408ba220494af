// Drawing the game, through a camera that follows the player.
#pragma once

#include "../window/canvas.hpp"
#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>

/// The part of the level that the window shows. It moves by whole pixels, to keep the tiles' edges from shimmering.
inline fl::AABB viewOf(const Game& game) {
    const float centered = std::round(game.player.position.x - Game::size.x / 2);
    const fl::Vec2 corner{std::clamp(centered, 0.0F, Level::width - Game::size.x), 0};
    return {corner, corner + Game::size};
}

inline Color colorOf(std::uint8_t kind) {
    if (kind == tile::block) return colors::grey.faded(0.5F);
    return kind == tile::glass ? colors::cyan : colors::blue;
}

/// A Compound does not give its parts back, so those are drawn from what they were made of.
inline void drawLevel(const Level& level, const fl::AABB& view, const Canvas& canvas) {
    const auto paint = [&](const fl::Shape& shape, Color color) {
        if (fl::overlaps(fl::boundsOf(shape), view)) canvas.paint(shape, color, 0.25F);
    };
    for (int row = 0; row < Level::rows; ++row)
        for (int column = 0; column < Level::columns; ++column) {
            const std::uint8_t kind = level.grid().at({column, row});
            if (kind != tile::empty) paint(level.grid().shapeAt({column, row}), colorOf(kind));
        }
    paint(level.hills, colors::green);
    paint(level.stairs, colors::blue);
    paint(level.cliff, colors::green);
    for (const fl::AABB& ledge : level.ledges) paint(ledge, colors::violet);
    for (const Platform& platform : level.platforms) {
        const bool isCrusher = platform.name == "crusher";
        const fl::Shape shape = level.world.shape(platform.id);
        paint(shape, isCrusher ? colors::red : colors::pink);
        if (isCrusher)  // it hangs on a rod, which is only drawn
            canvas.line({{platform.home.x, 0}, {platform.home.x, fl::boundsOf(shape).min.y}}, colors::red.faded(0.3F),
                        6);
        if (platform.spin != 0) canvas.dot(platform.home, 3, colors::pink);
    }
    level.world.forEachOverlap(view, [&](fl::Id coin) { paint(level.world.shape(coin), colors::amber); },
                               {.mask = layer::pickup});
}

inline void drawCheckpoints(const Game& game, const Canvas& canvas) {
    for (std::size_t i = 0; i < Level::checkpoints.size(); ++i) {
        const fl::Vec2 top = Level::checkpoints[i] - fl::Vec2{16, 38};
        const Color color = i == game.checkpoint ? colors::green : colors::grey;
        canvas.line({top, top + fl::Vec2{0, 60}}, color.faded(0.6F));
        canvas.fill(fl::Polygon{{top, top + fl::Vec2{18, 6}, top + fl::Vec2{0, 12}}}, color);
    }
}

inline void drawCrate(const Game& game, const Canvas& canvas) {
    const fl::AABB box = fl::translated(Level::crateShape, game.crate.position);
    canvas.paint(box, colors::amber);
    canvas.line({box.min, box.max}, colors::amber.faded(0.5F));
    canvas.line({{box.min.x, box.max.y}, {box.max.x, box.min.y}}, colors::amber.faded(0.5F));
}

/// The dots show what it touches.
inline void drawPlayer(const Game& game, const Canvas& canvas) {
    const fl::Capsule body = game.playerBody();
    canvas.paint(body, colors::white, 0.3F);
    canvas.dot(body.a + fl::Vec2{5 * game.facing, 0}, 2.5F, colors::white);
    for (const auto& contact : {game.player.ground, game.player.wall, game.player.ceiling})
        if (contact) canvas.dot(contact->point, 3, colors::red);
}

inline void drawPanel(const Game& game, const Canvas& canvas) {
    canvas.fill(fl::AABB{{0, 0}, {Game::size.x, Level::tileSize - 1}}, colors::panel);
    canvas.text({16, 11}, "Arrows run    Space jump    Down drop through    X fire    R restart    Esc quit",
                colors::grey);
    canvas.text({860, 11}, "Coins " + std::to_string(game.coins) + "/" + std::to_string(game.level.coinCount),
                colors::amber);
}

inline void draw(const Game& game, const Canvas& window) {
    const fl::AABB view = viewOf(game);
    const Canvas scene = window.scrolledTo(view.min);
    window.clear(colors::night);
    drawCheckpoints(game, scene);
    drawLevel(game.level, view, scene);
    drawCrate(game, scene);
    for (const Trail& trail : game.trails)
        scene.line(trail.path, colors::yellow.faded(1 - (game.time - trail.time) / Game::trailLife), 3);
    drawPlayer(game, scene);
    drawPanel(game, window);
}
