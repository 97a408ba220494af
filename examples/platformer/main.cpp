// A small platformer on World and moveAndSlide: the keys, the clock and the drawing.
#include "../window/window.hpp"
#include "game.hpp"

#include <SDL3/SDL_main.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

namespace {

Color colorOf(std::uint8_t kind) {
    if (kind == tile::block) return colors::grey.faded(0.5F);
    return kind == tile::glass ? colors::cyan : colors::blue;
}

/// A Compound does not give its parts back, so those are drawn from what they were made of.
void drawLevel(const Level& level, const Canvas& canvas) {
    const auto paint = [&](const fl::Shape& shape, Color color) { canvas.paint(shape, color, 0.25F); };
    for (int row = 0; row < Level::rows; ++row)
        for (int column = 0; column < Level::columns; ++column) {
            const std::uint8_t kind = level.grid().at({column, row});
            if (kind != tile::empty) paint(level.grid().shapeAt({column, row}), colorOf(kind));
        }
    paint(level.hills, colors::green);
    for (const fl::AABB& ledge : level.ledges) paint(ledge, colors::violet);
    for (const Platform& platform : level.platforms) paint(level.world.shape(platform.id), colors::pink);
    level.world.forEachOverlap(fl::AABB{{0, 0}, Game::size},
                               [&](fl::Id coin) { paint(level.world.shape(coin), colors::amber); },
                               {.mask = layer::pickup});
}

Controls heldKeys() {
    const bool* held = SDL_GetKeyboardState(nullptr);
    const bool left = held[SDL_SCANCODE_LEFT] || held[SDL_SCANCODE_A];
    const bool right = held[SDL_SCANCODE_RIGHT] || held[SDL_SCANCODE_D];
    return {.run = (right ? 1.0F : 0.0F) - (left ? 1.0F : 0.0F),
            .drop = held[SDL_SCANCODE_DOWN] || held[SDL_SCANCODE_S]};
}

void play(Game& game, const Window& window) {
    bool jump = false, fire = false;  // a tap waits for the next tick, however short it was
    float owed = 0;
    for (Uint64 then = SDL_GetTicksNS();;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (asksToQuit(event)) return;
            if (event.type != SDL_EVENT_KEY_DOWN || event.key.repeat) continue;
            const SDL_Scancode key = event.key.scancode;
            jump = jump || key == SDL_SCANCODE_SPACE || key == SDL_SCANCODE_UP || key == SDL_SCANCODE_W;
            fire = fire || key == SDL_SCANCODE_X;
            if (key == SDL_SCANCODE_R) game = Game{};
        }
        // Fixed ticks make a jump the same height at any frame rate. After a stall, the lost time is dropped.
        const Uint64 now = SDL_GetTicksNS();
        owed = std::min(owed + static_cast<float>(now - then) / 1e9F, 0.25F);
        then = now;
        while (owed >= Game::tick) {
            Controls controls = heldKeys();
            controls.jump = std::exchange(jump, false);
            controls.fire = std::exchange(fire, false);
            game.step(controls);
            owed -= Game::tick;
        }
        window.show(game);
        SDL_Delay(1);  // in case the display does not set the pace
    }
}

}  // namespace

void draw(const Game& game, const Canvas& canvas) {
    const Level& level = game.level;
    canvas.clear(colors::night);
    drawLevel(level, canvas);
    for (const Trail& trail : game.trails)
        canvas.line(trail.path, colors::yellow.faded(1 - (game.time - trail.time) / Game::trailLife), 3);

    canvas.paint(game.player, colors::white, 0.3F);
    canvas.dot(game.player.a + fl::Vec2{5 * game.facing, 0}, 2.5F, colors::white);
    if (const auto& ground = game.slide.ground) canvas.dot(ground->point, 3, colors::red);

    canvas.fill(fl::AABB{{0, 0}, {Game::size.x, Level::tileSize - 1}}, colors::panel);
    canvas.text({16, 11}, "Arrows run    Space jump    Down drop through    X fire    R restart    Esc quit",
                colors::grey);
    canvas.text({860, 11}, "Coins " + std::to_string(game.coins) + "/" + std::to_string(level.coinCount),
                colors::amber);
}

int main(int argc, char** argv) { return launch(argc, argv, "Platformer", play); }
