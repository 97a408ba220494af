// The desktop back end: an SDL3 window that follows the display's scale and can be resized.
#include "clock.hpp"
#include "window.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <climits>
#include <iostream>
#include <string_view>

namespace {

static_assert(Surface::letterSize == SDL_DEBUG_TEXT_FONT_CHARACTER_SIZE);

SDL_FColor toSdl(Color color) {
    const auto share = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
    return {share(color.r), share(color.g), share(color.b), color.opacity};
}

class SdlSurface final : public Surface {
public:
    explicit SdlSurface(SDL_Renderer* renderer) : renderer_(renderer) {}

    void clear(Color color) override {
        use(color);
        SDL_RenderClear(renderer_);
    }

    void fillTriangles(const std::vector<fl::Vec2>& points, Color color) override {
        std::vector<SDL_Vertex> vertices;
        vertices.reserve(points.size());
        for (const fl::Vec2 point : points) vertices.push_back({fl::fromVec2<SDL_FPoint>(point), toSdl(color), {}});
        SDL_RenderGeometry(renderer_, nullptr, vertices.data(), static_cast<int>(vertices.size()), nullptr, 0);
    }

    void text(fl::Vec2 at, const std::string& words, Color color) override {
        use(color);
        SDL_RenderDebugText(renderer_, at.x, at.y, words.c_str());
    }

private:
    void use(Color color) const {
        const auto [r, g, b, a] = toSdl(color);
        SDL_SetRenderDrawColorFloat(renderer_, r, g, b, a);
    }

    SDL_Renderer* renderer_;
};

/// How much a scene is scaled to fit in `room`.
float scaleToFit(fl::Vec2 scene, fl::Vec2 room) { return std::min(room.x / scene.x, room.y / scene.y); }

/// As large as the display's scale asks for, if that fits. Where the system does the scaling itself, as macOS and
/// Wayland do, that scale is 1, and the window has more pixels than its size says.
SDL_Point firstWindowSize(fl::Vec2 scene) {
    const SDL_DisplayID display = SDL_GetPrimaryDisplay();
    float scale = std::max(SDL_GetDisplayContentScale(display), 1.0F);
    if (SDL_Rect usable; SDL_GetDisplayUsableBounds(display, &usable))
        scale = std::min(scale, scaleToFit(scene, fl::halfSize(fl::toAABB(usable)) * 2));
    return fl::fromVec2<SDL_Point>(scene * scale);
}

class Window {
public:
    explicit Window(const Program& program) : program_(program) {
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
        if (!SDL_Init(SDL_INIT_VIDEO)) return;
        const SDL_Point size = firstWindowSize(program.size), scene = fl::fromVec2<SDL_Point>(program.size);
        if (!SDL_CreateWindowAndRenderer(program.title, size.x, size.y,
                                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY, &window_, &renderer_))
            return;
        SDL_SetRenderLogicalPresentation(renderer_, scene.x, scene.y, SDL_LOGICAL_PRESENTATION_LETTERBOX);
        SDL_SetRenderVSync(renderer_, 1);
        SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    }
    ~Window() {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    bool isOpen() const { return renderer_ != nullptr; }

    /// The next event, if there is one, with its position in the scene's pixels.
    bool poll(SDL_Event& event) const {
        if (!SDL_PollEvent(&event)) return false;
        SDL_ConvertEventToRenderCoordinates(renderer_, &event);
        return true;
    }

    void show() {
        render();
        SDL_RenderPresent(renderer_);
    }

    bool saveScreenshot(const char* path) {
        render();
        SDL_Surface* pixels = SDL_RenderReadPixels(renderer_, nullptr);
        const bool saved = pixels != nullptr && SDL_SaveBMP(pixels, path);
        SDL_DestroySurface(pixels);
        return saved;
    }

private:
    // SDL's triangles have jagged edges, so each frame is drawn larger and then shrunk.
    static constexpr float oversampling = 2;

    void render() {
        SDL_FRect shown{};
        SDL_GetRenderLogicalPresentationRect(renderer_, &shown);
        const auto limit = static_cast<float>(SDL_GetNumberProperty(
            SDL_GetRendererProperties(renderer_), SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, INT_MAX));
        const float scale =
            std::min(oversampling * shown.w / program_.size.x, scaleToFit(program_.size, {limit, limit}));
        resizeFrame(fl::fromVec2<SDL_Point>(program_.size * scale));

        SdlSurface surface(renderer_);
        SDL_SetRenderTarget(renderer_, frame_);
        SDL_SetRenderScale(renderer_, scale, scale);
        program_.show(surface);
        SDL_SetRenderTarget(renderer_, nullptr);
        surface.clear({0, 0, 0});
        SDL_RenderTexture(renderer_, frame_, nullptr, nullptr);
    }

    void resizeFrame(SDL_Point size) {
        if (frame_ != nullptr && frame_->w == size.x && frame_->h == size.y) return;
        SDL_DestroyTexture(frame_);
        frame_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_TARGET, size.x, size.y);
    }

    const Program& program_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* frame_ = nullptr;
};

bool asksToQuit(const SDL_Event& event) {
    return event.type == SDL_EVENT_QUIT || (event.type == SDL_EVENT_KEY_DOWN && event.key.key == SDLK_ESCAPE);
}

void handle(const SDL_Event& event, Program& program) {
    if (event.type == SDL_EVENT_MOUSE_MOTION) {
        program.onPointer({Pointer::Action::move, fl::toVec2(event.motion)});
    } else if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN || event.type == SDL_EVENT_MOUSE_BUTTON_UP) {
        const auto action = event.button.down ? Pointer::Action::press : Pointer::Action::release;
        if (event.button.button == SDL_BUTTON_LEFT) program.onPointer({action, fl::toVec2(event.button)});
    } else if (event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP) {
        const auto down = event.key.repeat ? Key::Action::repeat : Key::Action::press;
        program.onKey({event.key.down ? down : Key::Action::release, SDL_GetKeyName(event.key.key),
                       SDL_GetScancodeName(event.key.scancode)});
    }
}

void play(Program& program, Window& window) {
    for (Clock clock(program.tick);;) {
        for (SDL_Event event; window.poll(event);) {
            if (asksToQuit(event)) return;
            handle(event, program);
        }
        for (int ticks = clock.ticksDue(); ticks > 0; --ticks) program.step();
        window.show();
        if (program.tick == 0) SDL_WaitEvent(nullptr);
        else SDL_Delay(1);  // in case the display does not set the pace
    }
}

}  // namespace

int launch(int argc, char** argv, std::unique_ptr<Program> program) {
    const bool screenshot = argc == 3 && std::string_view(argv[1]) == "--screenshot";
    if (argc > 1 && !screenshot) {
        std::cerr << "usage: " << argv[0] << " [--screenshot FILE.bmp]\n";
        return 2;
    }
    Window window(*program);
    if (!window.isOpen()) {
        std::cerr << "Cannot open a window: " << SDL_GetError() << '\n';
        return 1;
    }
    if (screenshot) {
        if (window.saveScreenshot(argv[2])) return 0;
        std::cerr << "Cannot save the screenshot: " << SDL_GetError() << '\n';
        return 1;
    }
    // With no display, SDL falls back on a driver that shows nothing, and the program would seem to hang.
    if (const std::string_view driver = SDL_GetCurrentVideoDriver(); driver == "offscreen" || driver == "dummy") {
        std::cerr << "There is no display to open a window on. --screenshot FILE.bmp works without one.\n";
        return 1;
    }
    play(*program, window);
    return 0;
}
