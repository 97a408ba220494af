// What the examples share: a window, and the command line.
#pragma once

#include "canvas.hpp"

#include <SDL3/SDL.h>

#include <iostream>
#include <string>
#include <string_view>

class Window {
public:
    Window(const char* title, fl::Vec2 size) {
        const auto [width, height] = fl::fromVec2<SDL_Point>(size);
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
        if (!SDL_Init(SDL_INIT_VIDEO) || !SDL_CreateWindowAndRenderer(title, width, height, 0, &window_, &renderer_))
            return;
        SDL_SetRenderVSync(renderer_, 1);
        SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
        frame_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_TARGET, width * oversampling,
                                   height * oversampling);
    }
    ~Window() {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    bool isOpen() const { return frame_ != nullptr; }
    void setTitle(const std::string& title) const { SDL_SetWindowTitle(window_, title.c_str()); }

    /// Shows what `draw(scene, canvas)` draws.
    template <class Scene>
    void show(const Scene& scene) const {
        render(scene);
        SDL_RenderPresent(renderer_);
    }

    template <class Scene>
    bool saveScreenshot(const Scene& scene, const char* path) const {
        render(scene);
        SDL_Surface* pixels = SDL_RenderReadPixels(renderer_, nullptr);
        const bool saved = pixels != nullptr && SDL_SaveBMP(pixels, path);
        SDL_DestroySurface(pixels);
        return saved;
    }

private:
    // SDL's triangles have jagged edges, so each frame is drawn larger and then shrunk.
    static constexpr int oversampling = 2;

    template <class Scene>
    void render(const Scene& scene) const {
        SDL_SetRenderTarget(renderer_, frame_);
        SDL_SetRenderScale(renderer_, oversampling, oversampling);
        draw(scene, Canvas(renderer_));
        SDL_SetRenderTarget(renderer_, nullptr);
        SDL_RenderTexture(renderer_, frame_, nullptr, nullptr);
    }

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* frame_ = nullptr;
};

inline bool asksToQuit(const SDL_Event& event) {
    return event.type == SDL_EVENT_QUIT || (event.type == SDL_EVENT_KEY_DOWN && event.key.key == SDLK_ESCAPE);
}

/// Opens a window and calls `play` with a new Scene, or, given `--screenshot FILE.bmp`, saves that Scene's first frame.
/// Returns the program's exit status.
template <class Scene>
int launch(int argc, char** argv, const char* title, void (*play)(Scene&, const Window&)) {
    const bool screenshot = argc == 3 && std::string_view(argv[1]) == "--screenshot";
    if (argc > 1 && !screenshot) {
        std::cerr << "usage: " << argv[0] << " [--screenshot FILE.bmp]\n";
        return 2;
    }
    const Window window(title, Scene::size);
    if (!window.isOpen()) {
        std::cerr << "Cannot open a window: " << SDL_GetError() << '\n';
        return 1;
    }
    Scene scene;
    if (screenshot) {
        if (window.saveScreenshot(scene, argv[2])) return 0;
        std::cerr << "Cannot save the screenshot: " << SDL_GetError() << '\n';
        return 1;
    }
    // With no display, SDL falls back on a driver that shows nothing, and the program would seem to hang.
    if (const std::string_view driver = SDL_GetCurrentVideoDriver(); driver == "offscreen" || driver == "dummy") {
        std::cerr << "There is no display to open a window on. --screenshot FILE.bmp works without one.\n";
        return 1;
    }
    play(scene, window);
    return 0;
}
