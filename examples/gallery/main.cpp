// Shape Gallery: every shape, to drag about, with flatland's answers drawn live.
#include "../window/window.hpp"
#include "draw.hpp"
#include "gallery.hpp"

#include <iostream>

namespace {

class ShapeGallery final : public Program {
public:
    ShapeGallery() : Program("Shape Gallery", Gallery::size) {}

    void onPointer(const Pointer& pointer) override {
        switch (pointer.action) {
        case Pointer::Action::press: gallery_.grab(pointer.at, pointer.radius); break;
        case Pointer::Action::move: gallery_.drag(pointer.at); break;
        case Pointer::Action::release: drop(); break;
        }
    }

    void onKey(const Key& key) override {
        if (key.action != Key::Action::press) return;
        if (key.name == "B") gallery_.showBounds = !gallery_.showBounds;
        if (key.name == "I") gallery_.showInflated = !gallery_.showInflated;
        if (key.name == "C") gallery_.showCast = !gallery_.showCast;
        if (key.name == "S") gallery_.showSwing = !gallery_.showSwing;
        if (key.name == "T") gallery_.split = static_cast<Split>((static_cast<int>(gallery_.split) + 1) % 3);
    }

    void show(Surface& surface) const override { draw(gallery_, Canvas(surface)); }

private:
    /// A dropped exhibit's caption also goes to the terminal, where it can be copied.
    void drop() {
        if (!gallery_.grip) return;
        for (const std::string& line : captionOf(gallery_.exhibits[gallery_.grip->exhibit], gallery_))
            std::cout << line << "; ";
        std::cout << '\n' << std::flush;
        gallery_.grip.reset();
    }

    Gallery gallery_;
};

}  // namespace

int main(int argc, char** argv) { return launch(argc, argv, std::make_unique<ShapeGallery>()); }
