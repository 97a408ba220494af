// What collideAll and pushOut promise besides their answers: assertions, no allocation, and no harm from bad floats.
#include "../support/allocations.hpp"
#include "../support/assertion.hpp"
#include "../support/shapes.hpp"
#include "levels.hpp"

#include <doctest/doctest.h>

namespace flatland::test {
namespace {

TEST_CASE("collideAll asserts on a negative margin, and then takes it as 0") {
    const Shape ball = Circle{{0, 0.75F}, 1};
    const std::vector<Shape> floor{AABB{{-4, -4}, {4, 0}}};
    std::vector<Collision> contacts, inWorld;
    CHECK(asserts("margin", [&] { collideAll(ball, floor, contacts, -1); }));
    CHECK(asserts("margin", [&] { worldOf(floor).collideAll(ball, inWorld, -1); }));
    CHECK_EQ(contacts.size(), 1);
    CHECK_EQ(inWorld.size(), 1);
}

TEST_CASE("pushOut asserts on a concave mover") {
    const Shape dart = Polygon{{{0, 0}, {4, 2}, {0, 4}, {2, 2}}};
    const std::vector<Shape> floor{AABB{{-4, -4}, {4, 1}}};
    CHECK(asserts("concave", [&] { return pushOut(dart, floor); }));
    CHECK(asserts("concave", [&] { return worldOf(floor).pushOut(dart); }));
}

std::string allocationLaws(const Level& level, Random& random, Verdict& verdict) {
    const Shape mover = moverIn(level, random), outline = outlineIn(level, random);
    std::vector<Collision> contacts;
    contacts.reserve(1000);
    const Allocations taken = allocationsIn([&] {
        for (const Shape* shape : {&mover, &outline}) {
            collideAll(*shape, level.shapes, contacts, 0.25F);
            level.world.collideAll(*shape, contacts, 0.25F);
        }
        return pushOut(mover, level.shapes) + level.world.pushOut(mover);
    });
    verdict.expect(taken.count == 0, "nothing is allocated");
    return text(mover) + " and " + text(outline);
}

TEST_CASE("collideAll and pushOut allocate nothing") {
    CHECK_EQ(complaintsInLevels(Placing::onGrid, 2, allocationLaws), "");
}

TEST_CASE("any float bits at all do collideAll and pushOut no harm" * doctest::test_suite("strict")) {
    Random random(1);
    std::vector<Collision> contacts;
    bool wellFormed = true;
    const auto anyShape = [&] {
        const Kind kind = allKinds[random.below(allKinds.size())];
        return random.oneIn(2) ? wildShape(random, kind, 5) : gridShape(random, kind, {0, 0}, 3);
    };
    const auto checkContacts = [&] {
        for (const Collision& contact : contacts)
            wellFormed = wellFormed && contact.id < 3 && contact.manifold.count <= 2;
    };
    const auto tryOne = [&] {
        const std::vector<Shape> level{anyShape(), anyShape(), anyShape()};
        const World world = worldOf(level);
        const Shape shape = anyShape();
        const float margin = random.oneIn(4) ? random.wildFloat() : 0;
        collideAll(shape, level, contacts, margin);
        checkContacts();
        world.collideAll(shape, contacts, margin);
        checkContacts();
        return pushOut(shape, level) + world.pushOut(shape);
    };
    for (int round = 0; round < 600; ++round) assertionFrom(tryOne);
    CHECK(wellFormed);
}

}  // namespace
}  // namespace flatland::test
