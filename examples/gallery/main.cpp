// Shape Gallery: every shape, to drag about, with flatland's answers drawn live.
#include "../window/window.hpp"
#include "draw.hpp"
#include "gallery.hpp"

#include <SDL3/SDL_main.h>

#include <iostream>

namespace {

/// A dropped exhibit's caption also goes to the terminal, where it can be copied.
void drop(Gallery& gallery) {
    if (!gallery.grip) return;
    for (const std::string& line : captionOf(gallery.exhibits[gallery.grip->exhibit], gallery))
        std::cout << line << "; ";
    std::cout << '\n' << std::flush;
    gallery.grip.reset();
}

void press(Gallery& gallery, SDL_Keycode key) {
    switch (key) {
    case SDLK_B: gallery.showBounds = !gallery.showBounds; break;
    case SDLK_I: gallery.showInflated = !gallery.showInflated; break;
    case SDLK_C: gallery.showCast = !gallery.showCast; break;
    case SDLK_S: gallery.showSwing = !gallery.showSwing; break;
    case SDLK_T: gallery.split = static_cast<Split>((static_cast<int>(gallery.split) + 1) % 3); break;
    default: break;
    }
}

void play(Gallery& gallery, const Window& window) {
    // Nothing moves by itself, so a frame is drawn only once the events so far have been dealt with.
    do {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (asksToQuit(event)) return;
            if (event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat) press(gallery, event.key.key);
            if (event.type == SDL_EVENT_MOUSE_MOTION) gallery.drag(fl::toVec2(event.motion));
            if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN && event.button.button == SDL_BUTTON_LEFT)
                gallery.grab(fl::toVec2(event.button));
            if (event.type == SDL_EVENT_MOUSE_BUTTON_UP && event.button.button == SDL_BUTTON_LEFT) drop(gallery);
        }
        window.show(gallery);
    } while (SDL_WaitEvent(nullptr));
}

}  // namespace

int main(int argc, char** argv) { return launch(argc, argv, "Shape Gallery", play); }
