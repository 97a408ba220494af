// Heaps the gallery's exhibits on one another, and drags their handles about. No caption may cover another, or leave
// the window.
#include "../../examples/gallery/caption_layout.hpp"
#include "../support/random.hpp"

#include <iostream>

namespace {

/// On the boxes' own numbers, and not with the query that placed them.
bool areClear(const std::vector<Caption>& captions) {
    for (std::size_t i = 0; i < captions.size(); ++i) {
        const fl::AABB& a = captions[i].box;
        if (a.min.x < -0.01F || a.min.y < -0.01F || a.max.x > Gallery::floor.max.x + 0.01F ||
            a.max.y > Gallery::floor.max.y)
            return false;
        for (std::size_t j = 0; j < i; ++j) {
            const fl::AABB& b = captions[j].box;
            if (a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y) return false;
        }
    }
    return true;
}

}  // namespace

int main() {
    fl::test::Random random(1);
    const auto anywhere = [&] { return fl::closestPoint(Gallery::floor, Gallery::size / 2 + random.point(700)); };
    for (int round = 0; round < 300; ++round) {
        Gallery gallery;
        gallery.showCast = gallery.showSwing = true;
        const fl::Vec2 heap = anywhere();  // often on an edge, or in a corner
        for (Exhibit& exhibit : gallery.exhibits) {
            exhibit.moveBy(heap + random.point(static_cast<float>(round % 3) * 60) - exhibit.handles[0]);
            if (round % 2 == 1) exhibit.dragHandle(1, anywhere());
        }
        const std::vector<Caption> captions = placeCaptions(gallery);
        if (captions.size() == gallery.exhibits.size() && areClear(captions)) continue;
        std::cerr << "FAILED: captions overlap or leave the window, in round " << round << '\n';
        return 1;
    }
    std::cout << "ok: no caption covers another\n";
}
