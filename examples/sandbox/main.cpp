// Balls and crates on ground that a click blasts away: the mouse and the keys. The scene is in sandbox.hpp.
#include "../window/clock.hpp"
#include "../window/window.hpp"
#include "draw.hpp"
#include "sandbox.hpp"
#include "script.hpp"

#include <SDL3/SDL_main.h>

#include <string_view>

namespace {

void play(Sandbox& sandbox, const Window& window) {
    fl::Vec2 pointer{Sandbox::size.x / 2, 60};
    for (Clock clock(Solver::tick);;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (asksToQuit(event)) return;
            if (event.type == SDL_EVENT_MOUSE_MOTION) pointer = fl::toVec2(event.motion);
            if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN && event.button.button == SDL_BUTTON_LEFT)
                sandbox.blast(fl::toVec2(event.button));
            if (event.type != SDL_EVENT_KEY_DOWN) continue;
            if (event.key.key == SDLK_B) sandbox.add(ball(pointer));
            if (event.key.key == SDLK_C) sandbox.add(crate(pointer));
            if (event.key.key == SDLK_R) sandbox = Sandbox{};
        }
        for (int ticks = clock.ticksDue(); ticks > 0; --ticks) sandbox.step();
        window.show(sandbox);
        SDL_Delay(1);  // in case the display does not set the pace
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc == 2 && std::string_view(argv[1]) == "--script") return runScript();
    return launch(argc, argv, "Sandbox", play);
}
