// A game's first use of flatland. It prints the version if the answers are right.
#include <flatland/flatland.hpp>

#include <cstdio>

namespace fl = flatland;

int main() {
    const fl::AABB wall{{0, 0}, {100, 20}};
    const fl::Circle ball{{50, 26}, 10};
    if (!fl::overlaps(wall, ball)) return 1;

    const auto hit = fl::collide(wall, ball);
    if (!hit || hit->depth != 4 || hit->normal != fl::Vec2{0, 1}) return 2;
    if (fl::translated(ball, hit->normal * hit->depth).center != fl::Vec2{50, 30}) return 3;

    std::printf("%d.%d.%d\n", FLATLAND_VERSION_MAJOR, FLATLAND_VERSION_MINOR, FLATLAND_VERSION_PATCH);
}
