// A small platformer on World and moveCharacter: the keys and the clock. The rules are in game.hpp.
#include "../window/clock.hpp"
#include "../window/window.hpp"
#include "draw.hpp"
#include "game.hpp"

#include <SDL3/SDL_main.h>

#include <iostream>
#include <string>
#include <utility>

namespace {

Controls heldKeys() {
    const bool* held = SDL_GetKeyboardState(nullptr);
    const bool left = held[SDL_SCANCODE_LEFT] || held[SDL_SCANCODE_A];
    const bool right = held[SDL_SCANCODE_RIGHT] || held[SDL_SCANCODE_D];
    return {.run = (right ? 1.0F : 0.0F) - (left ? 1.0F : 0.0F),
            .drop = held[SDL_SCANCODE_DOWN] || held[SDL_SCANCODE_S]};
}

void play(Game& game, const Window& window) {
    bool jump = false, fire = false;  // a tap waits for the next tick, however short it was
    for (Clock clock(Game::tick);;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (asksToQuit(event)) return;
            if (event.type != SDL_EVENT_KEY_DOWN || event.key.repeat) continue;
            const SDL_Scancode key = event.key.scancode;
            jump = jump || key == SDL_SCANCODE_SPACE || key == SDL_SCANCODE_UP || key == SDL_SCANCODE_W;
            fire = fire || key == SDL_SCANCODE_X;
            if (key == SDL_SCANCODE_R) game = Game{};
        }
        for (int ticks = clock.ticksDue(); ticks > 0; --ticks) {
            Controls controls = heldKeys();
            controls.jump = std::exchange(jump, false);
            controls.fire = std::exchange(fire, false);
            game.step(controls);
            for (const std::string& event : game.events) std::cout << event << '\n' << std::flush;
        }
        window.show(game);
        SDL_Delay(1);  // in case the display does not set the pace
    }
}

}  // namespace

int main(int argc, char** argv) { return launch(argc, argv, "Platformer", play); }
