// A small platformer on World and moveCharacter: the keys and the clock. The rules are in game.hpp.
#include "../window/window.hpp"
#include "draw.hpp"
#include "game.hpp"

#include <SDL3/SDL_main.h>

#include <algorithm>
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
            for (const std::string& event : game.events) std::cout << event << '\n' << std::flush;
            owed -= Game::tick;
        }
        window.show(game);
        SDL_Delay(1);  // in case the display does not set the pace
    }
}

}  // namespace

int main(int argc, char** argv) { return launch(argc, argv, "Platformer", play); }
