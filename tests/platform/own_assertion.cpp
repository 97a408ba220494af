// A game with a FLATLAND_ASSERT of its own, linked with an implementation that has never seen it. Each mistake must
// reach the game's handler, and the call go on.
#include "../support/assertion.hpp"

#include <flatland/flatland.hpp>

#include <vector>

namespace fl = flatland;

int main() {
    int unheard = 0;
    const auto expect = [&unheard](std::string_view word, auto mistake) {
        if (fl::test::asserts(word, mistake)) return;
        std::fprintf(stderr, "no assertion said \"%.*s\"\n", static_cast<int>(word.size()), word.data());
        ++unheard;
    };
    const fl::Circle ball{{0, 0}, 1};
    const fl::Shape shrunk = fl::Capsule{{-2, -2}, {2, 2}, -0.5F};
    const fl::Polygon notched{{{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}}};
    fl::World world;
    world.add(ball);
    std::vector<fl::CastContact> contacts;
    std::vector<fl::Collision> collisions;

    expect("negative radius", [&] { return fl::overlaps(ball, shrunk); });
    expect("negative radius", [&] { return fl::overlaps(ball, fl::Circle{{0, 0}, -1}); });
    expect("negative radius", [&] { fl::shapeCastAll(ball, {1, 0}, std::vector{shrunk}, contacts); });
    expect("boxFromCorners", [&] { return fl::distance(fl::AABB{{1, 1}, {0, 0}}, notched); });
    expect("decompose", [&] { return fl::collide(notched, ball); });
    expect("decompose", [&] { return fl::moveAndSlide(world, notched, {1, 0}); });
    fl::Character hero;
    expect("decompose", [&] { return fl::moveCharacter(world, notched, hero, 1); });
    expect("decompose", [&] { return world.pushOut(notched); });
    expect("length 1", [&] { return world.raycast({{0, 0}, {2, 0}}); });
    expect("length 1", [&] { world.set(0, ball, {{0, 0}, {2, 0}}); });
    expect("negative margin", [&] { world.collideAll(ball, collisions, -1); });
    expect("negative amount", [&] { return fl::inflate(notched, -1); });
    expect("negative tolerance", [&] { return fl::simplified(notched, -1); });
    expect("always empty", [&] { fl::TileGrid().define(0, ball); });
    expect("outside the TileGrid", [&] { fl::TileGrid().set({0, 0}, 1); });
    expect("no shape with this id", [&] { world.remove(7); });
    expect("a callback changed", [&] { world.forEachOverlap(ball, [&](fl::Id id) { world.remove(id); }); });
    return unheard;
}
