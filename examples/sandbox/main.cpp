// Balls and crates on ground that a click blasts away: the mouse and the keys. The scene is in sandbox.hpp.
#include "../window/window.hpp"
#include "draw.hpp"
#include "sandbox.hpp"
#include "script.hpp"

#include <string_view>

namespace {

class SandboxProgram final : public Program {
public:
    SandboxProgram() : Program("Sandbox", Sandbox::size, Solver::tick) {}

    void onPointer(const Pointer& pointer) override {
        // The window may be wider or taller than the scene.
        pointer_ = fl::closestPoint(fl::AABB{{0, 0}, Sandbox::size}, pointer.at);
        if (pointer.action == Pointer::Action::press) sandbox_.blast(pointer.at);
    }

    void onKey(const Key& key) override {
        if (key.action == Key::Action::release) return;
        if (key.name == "B") sandbox_.add(ball(pointer_));
        if (key.name == "C") sandbox_.add(crate(pointer_));
        if (key.name == "R") sandbox_ = Sandbox{};
    }

    void step() override { sandbox_.step(); }
    void show(Surface& surface) const override { draw(sandbox_, Canvas(surface)); }

private:
    Sandbox sandbox_;
    fl::Vec2 pointer_{Sandbox::size.x / 2, 60};
};

}  // namespace

int main(int argc, char** argv) {
    if (argc == 2 && std::string_view(argv[1]) == "--script") return runScript();
    return launch(argc, argv, std::make_unique<SandboxProgram>());
}
