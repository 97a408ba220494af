// Compiled twice, with different flags, into one program. Each half queries the shapes and the World of the other.
#include <flatland/flatland.hpp>

#include <cmath>

namespace fl = flatland;

struct Level {
    fl::ConvexPolygon crate;
    fl::Shape ball;
    fl::World world;
};

struct Half {
    std::size_t levelSize;
    Level (*make)();
    bool (*play)(Level&);
};

namespace {

Level makeLevel() {
    Level level{*fl::makeConvex({{0, 0}, {16, 0}, {16, 16}, {0, 16}}), fl::Circle{{8, 20}, 6}, {}};
    for (int i = 0; i < 100; ++i) level.world.add(fl::translated(level.crate, {16 * static_cast<float>(i), 0}));
    return level;
}

bool isAbout(float value, float expected) { return std::abs(value - expected) < 1e-3F; }

bool play(Level& level) {
    const auto push = fl::collide(level.crate, level.ball);
    level.world.set(99, fl::AABB{{100, 16}, {110, 50}});
    const auto wall = level.world.raycast({{0, 30}, {1, 0}});
    const fl::Slide slide = fl::moveAndSlide(level.world, fl::Circle{{8, 30}, 6}, {200, -100});
    return push && isAbout(push->depth, 2) && wall && wall->id == 99 && isAbout(wall->t, 100) &&
           isAbout(slide.moved.x, 86) && isAbout(slide.moved.y, -8);
}

constexpr Half thisHalf{sizeof(Level), makeLevel, play};

}  // namespace

Half otherHalf();

#ifdef FLATLAND_TEST_MAIN
int main() {
    const Half other = otherHalf();
    if (other.levelSize != thisHalf.levelSize) return 1;
    Level ours = thisHalf.make(), theirs = other.make();
    return thisHalf.play(theirs) && other.play(ours) ? 0 : 1;
}
#else
Half otherHalf() { return thisHalf; }
#endif
