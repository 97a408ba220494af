// The browser's back end. site/canvas.js owns the canvas and the events: it calls the three exported functions, and is
// called through web_imports.js.
#include "clock.hpp"
#include "window.hpp"

#include <cstddef>
#include <optional>
#include <utility>

extern "C" {
void canvasOpen(float width, float height, float letterSize);
void canvasColor(int red, int green, int blue, float opacity);
void canvasClear();
void canvasTriangles(const fl::Vec2* points, std::size_t count);
void canvasText(float x, float y, const char* words);
}

namespace {

class WebSurface final : public Surface {
public:
    void clear(Color color) override {
        use(color);
        canvasClear();
    }

    void fillTriangles(const std::vector<fl::Vec2>& points, Color color) override {
        use(color);
        canvasTriangles(points.data(), points.size());
    }

    void text(fl::Vec2 at, const std::string& words, Color color) override {
        use(color);
        canvasText(at.x, at.y, words.c_str());
    }

private:
    static void use(Color color) { canvasColor(color.r, color.g, color.b, color.opacity); }
};

// A page cannot wait in a loop, so main returns at once and these outlive it.
std::unique_ptr<Program> running;
std::optional<Clock> ticks;

}  // namespace

extern "C" {

void onPointer(Pointer::Action action, float x, float y, float radius) { running->onPointer({action, {x, y}, radius}); }

void onKey(Key::Action action, const char* name, const char* place) { running->onKey({action, name, place}); }

/// `isStale` says that there has been input, or a change of size, since the last frame.
void onFrame(bool isStale) {
    const int due = ticks->ticksDue();
    for (int i = 0; i < due; ++i) running->step();
    WebSurface surface;
    if (isStale || due > 0) running->show(surface);
}
}

int launch(int /*argc*/, char** /*argv*/, std::unique_ptr<Program> program) {
    running = std::move(program);
    ticks.emplace(running->tick);
    canvasOpen(running->size.x, running->size.y, Surface::letterSize);
    return 0;
}
