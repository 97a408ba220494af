// Which id a member gets: the lowest free one from add, or a given one from put.
#include "../support/allocations.hpp"
#include "../support/assertion.hpp"
#include "../support/shapes.hpp"
#include "mirror.hpp"

#include <doctest/doctest.h>

namespace flatland::test::ids {
namespace {

Shape ballAt(float x) { return Circle{{x, 0}, 1}; }

TEST_CASE("put adds or replaces a member of any kind, layers and all") {
    TileGrid grid = *makeTileGrid({0, 0}, {4, 4}, 1, 1);
    grid.set({0, 0}, 1);
    World world;
    world.put(2, ballAt(9), 6);
    CHECK((world.size() == 1 && !world.has(0) && !world.has(1) && world.layers(2) == 6));
    world.put(2, grid);
    CHECK((world.size() == 1 && world.grid(2) != nullptr && world.layers(2) == 1));
    world.put(4, *makeCompound(Polygon{{{0, 0}, {4, 0}, {0, 4}}}), 2);
    CHECK(pairsIn(world) == IdPairs{{2, 4}});
    world.put(2, ballAt(9), 4);
    CHECK((world.grid(2) == nullptr && world.layers(2) == 4 && pairsIn(world).empty()));
    for (const Id free : {0U, 1U, 3U, 5U}) CHECK(world.add(ballAt(0)) == free);

    world.put(200, ballAt(0));
    world.clear();
    world.put(1, ballAt(0));
    for (const Id free : {0U, 2U, 3U}) CHECK(world.add(ballAt(0)) == free);
}

TEST_CASE("a World that is loaded in any order has the answers and the next ids of the one that was saved") {
    Random random(1);
    Mirror played;
    for (std::size_t i = 0; i < 150; ++i)
        played.add(gridShape(random, allKinds[i % allKinds.size()], random.gridPoint(12), 2), i % 2 == 0 ? 1 : 6);
    for (Id id = 149; id > 0; --id)
        if (random.oneIn(3)) played.remove(id);
    for (const Id id : {191U, 192U, 4095U, 4096U, 4200U, 262'143U, 262'144U, 262'300U})
        played.put(id, ballAt(static_cast<float>(id % 19)), 2);

    std::vector<Id> saved = idsIn(played.world);
    random.shuffle(saved);
    World loaded;
    for (const Id id : saved) {
        loaded.put(id, played.world.shape(id), played.world.layers(id));
        if (id % 40 == 0) CHECK(loaded.anyOverlap(played.world.shape(id)));  // so that its tree has another history
    }

    std::sort(saved.begin(), saved.end());
    CHECK((loaded.size() == saved.size() && idsIn(loaded) == saved));
    CHECK(pairsIn(loaded) == pairsIn(played.world));
    CHECK(played.agreesOnNearest(Vec2{18, 0}, 9, {}));
    std::vector<WorldRayHit> expected, found;
    for (int i = 0; i < 30; ++i) {
        const Ray ray{random.gridPoint(19), random.direction()};
        CHECK(loaded.nearest(ray.origin) == played.world.nearest(ray.origin));
        played.world.raycastAll(ray, expected);
        loaded.raycastAll(ray, found);
        CHECK(areSameHits(found, expected));
    }
    for (Id free = 0; free < 4300; ++free)
        if (!played.has(free)) REQUIRE(loaded.add(ballAt(0)) == free);
}

TEST_CASE("add gives the lowest free id, however far apart they are") {
    constexpr Id count = 262'200;
    const Shape ball = ballAt(0);
    World world;
    world.put(count - 1, ball);
    Id next = 0;
    while (next < count - 1 && world.add(ball) == next) ++next;
    REQUIRE(next == count - 1);

    const std::vector<Id> freed{0, 63, 64, 4095, 4096, 4160, 262'143, 262'144, count - 1};
    std::vector<Id> shuffled = freed;
    Random(1).shuffle(shuffled);
    for (const Id id : shuffled) world.remove(id);
    for (const Id id : freed) CHECK(world.add(ball) == id);
    CHECK(world.add(ball) == count);
}

TEST_CASE("put of an id past its limit trips the assertion, and changes and allocates nothing") {
    const Shape arrow = Polygon{{{0, 0}, {4, 0}, {2, 1}, {0, 4}}};
    const Compound body = *makeCompound(std::get<Polygon>(arrow));
    World world;
    world.add(ballAt(9));
    for (const Id id : {maxPutIds, maxPutIds + 1, noId - 1, noId}) {
        const auto putShape = [&] { world.put(id, arrow); };
        const auto putLevel = [&] { world.put(id, body); };
        CHECK(asserts("maxPutIds (16,777,216)", putShape));
        CHECK(asserts("maxPutIds (16,777,216)", putLevel));
        CHECK(allocationsIn([&] { return assertionFrom(putShape).size() + assertionFrom(putLevel).size(); }).count ==
              0);
        CHECK_FALSE(world.has(id));
    }
    static_assert(maxPutIds == 16'777'216);
    CHECK((world.size() == 1 && !world.anyOverlap(arrow) && world.add(arrow) == 1));
}

TEST_CASE("remove allocates nothing, even the first time or in a copy") {
    Random random(2);
    World world;
    for (std::size_t i = 0; i < 300; ++i) world.add(randomShape(random, allKinds[i % allKinds.size()], {0, 0}, 1));
    world.add(*makeTileGrid({0, 0}, {1, 1}, 2, 2));
    World copy = world;
    for (World* each : {&world, &copy}) {
        const auto removeAll = [&] {
            for (Id id = 0; id <= 300; ++id) each->remove(id);
        };
        CHECK(allocationsIn(removeAll).count == 0);
        CHECK(each->size() == 0);
    }
}

}  // namespace
}  // namespace flatland::test::ids
