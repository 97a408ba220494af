// Queries on joined shapes, with answers from paper.
#include "../support/about.hpp"
#include "levels.hpp"

#include <doctest/doctest.h>

#include <flatland/query/cast_many.hpp>

#include <algorithm>

namespace flatland::test {
namespace {

using Shapes = std::vector<Shape>;

std::vector<Collision> collisionsOf(const Shape& shape, const Shapes& level, float margin = 0) {
    std::vector<Collision> contacts;
    collideAll(shape, level, contacts, margin);
    return contacts;
}

bool isContact(const Collision& contact, Id id, std::uint32_t partB, Vec2 normal, double depth) {
    return contact.id == id && contact.partB == partB && isAbout(contact.manifold.normal, normal) &&
           isAbout(contact.manifold.depth, depth);
}

/// Whether there are contacts, and all have this normal.
bool allPushAlong(const std::vector<Collision>& contacts, Vec2 normal) {
    const auto agrees = [&](const Collision& contact) { return isAbout(contact.manifold.normal, normal); };
    return !contacts.empty() && std::all_of(contacts.begin(), contacts.end(), agrees);
}

/// Their tops are at y = 0, and the seam is at x = 0.
Shapes twoTiles() { return {AABB{{-16, -16}, {0, 0}}, AABB{{0, -16}, {16, 0}}}; }

/// Edge 3 is the floor at y = 0, and edge 4 is the wall at x = 0.
Polygon floorAndWall() { return {{{-4, -4}, {16, -4}, {16, -2}, {16, 0}, {0, 0}, {0, 16}, {-4, 16}}}; }

TEST_CASE("a box that has just crossed a seam is pushed up by both tiles, and back by neither") {
    const Shape box = AABB{{-7.75F, -1}, {0.25F, 7}};
    const std::vector<Collision> contacts = collisionsOf(box, twoTiles());
    REQUIRE_EQ(contacts.size(), 2);
    CHECK(isContact(contacts[0], 0, 0, {0, -1}, 1));
    CHECK(isContact(contacts[1], 1, 0, {0, -1}, 1));
    CHECK(isAbout(pushOut(box, twoTiles()), {0, 1}));
}

TEST_CASE("an id is an index in the range, and a part is an edge of a concave outline") {
    const Shape ball = Circle{{1.5F, 1}, 2};
    const std::vector<Collision> contacts = collisionsOf(ball, {Circle{{99, 0}, 1}, floorAndWall()});
    REQUIRE_EQ(contacts.size(), 2);
    CHECK(isContact(contacts[0], 1, 3, {0, -1}, 1));
    CHECK(isContact(contacts[1], 1, 4, {-1, 0}, 0.5));
    CHECK((contacts[0].partA == 0 && contacts[1].partA == 0));
    CHECK(isAbout(contacts[0].manifold.points[0].point, {1.5F, -0.5F}));
    CHECK(isAbout(pushOut(ball, Shape(floorAndWall())), {0.5F, 1}));
}

TEST_CASE("with the outline as A, its edges are partA and the normals turn round") {
    std::vector<Collision> contacts;
    collideAll(Shape(floorAndWall()), Shape(Circle{{1.5F, 1}, 2}), contacts);
    REQUIRE_EQ(contacts.size(), 2);
    CHECK(isContact(contacts[0], 0, 0, {0, 1}, 1));
    CHECK(isContact(contacts[1], 0, 0, {1, 0}, 0.5));
    CHECK((contacts[0].partA == 3 && contacts[1].partA == 4));
}

TEST_CASE("a margin gives contacts of negative depth, and none with the next tile's corner") {
    const Shape ball = Circle{{-1, 3}, 2};
    CHECK(collisionsOf(ball, twoTiles(), 0.75F).empty());
    const std::vector<Collision> contacts = collisionsOf(ball, twoTiles(), 2);
    REQUIRE(allPushAlong(contacts, {0, -1}));
    CHECK(isContact(contacts[0], 0, 0, {0, -1}, -1));
}

TEST_CASE("features stay the same while a box slides on one tile") {
    const auto featuresAt = [](int step) {
        const Vec2 center{2.5F + static_cast<float>(step) / 4, 1.9F};
        std::vector<std::uint32_t> names;
        for (const Collision& contact : collisionsOf(boxFromCenter(center, {2, 2}), twoTiles())) {
            const auto& [first, second] = contact.manifold.points;
            names.insert(names.end(), {contact.id, contact.partA, contact.partB, first.feature, second.feature});
        }
        return names;
    };
    const std::vector<std::uint32_t> atFirst = featuresAt(0);
    REQUIRE_EQ(atFirst.size(), 5);
    CHECK_NE(atFirst[3], atFirst[4]);
    for (int step = 1; step <= 44; ++step) CHECK(featuresAt(step) == atFirst);
}

TEST_CASE("a keyhole polygon's slit gives no normal") {
    // A room from -4 to 4, whose slit runs down through its floor at x = 0.
    const Shapes room{Polygon{
        {{0, -8}, {8, -8}, {8, 8}, {-8, 8}, {-8, -8}, {0, -8}, {0, -4}, {-4, -4}, {-4, 4}, {4, 4}, {4, -4}, {0, -4}}}};
    for (const float x : {-1.0F, -0.875F, -0.25F, 0.0F, 0.25F, 0.875F, 1.0F}) {
        CAPTURE(x);
        for (const Shape& body : Shapes{Circle{{x, -3.25F}, 1}, boxFromCenter({x, -3.25F}, {1, 1})}) {
            CHECK(allPushAlong(collisionsOf(body, room), {0, -1}));
            CHECK(allPushAlong(collisionsOf(body, room, 0.5F), {0, -1}));
            CHECK(isAbout(pushOut(body, room), {0, 0.25F}));
        }
    }
    const std::optional<WorldRayHit> hit = worldOf(room).raycast({{0, 0}, {0, -1}});
    CHECK((hit && isAbout(hit->t, 4) && isAbout(hit->normal, {0, 1})));
}

TEST_CASE("a box finds a slot that it just fits" * doctest::test_suite("strict")) {
    const Shapes slot{AABB{{-16, -16}, {0, 16}}, AABB{{4, -16}, {20, 16}}};
    const Shape fitted = AABB{{0, 0}, {4, 4}};
    CHECK(pushOut(fitted, slot) == Vec2{0, 0});
    CHECK(isAbout(pushOut(translated(fitted, {1, 0}), slot), {-1, 0}));
    CHECK(isAbout(pushOut(Shape(Circle{{1, 0}, 2}), slot), {1, 0}));
    const std::vector<Collision> contacts = collisionsOf(fitted, slot, 0.5F);
    REQUIRE_EQ(contacts.size(), 2);
    CHECK(isContact(contacts[0], 0, 0, {-1, 0}, 0));
    CHECK(isContact(contacts[1], 1, 0, {1, 0}, 0));
    // One that is a little too wide leaves by the end.
    CHECK(isAbout(pushOut(Shape(AABB{{0, 13}, {4.125F, 17}}), slot), {0, 3}));
}

TEST_CASE("a ray that starts in a buried seam starts inside") {
    const World world = worldOf(twoTiles());
    for (const Vec2 way : {Vec2{0, 1}, Vec2{0, -1}, Vec2{1, 0}, Vec2{-0.6F, 0.8F}}) {
        const std::optional<WorldRayHit> hit = world.raycast({{0, -8}, way});
        CHECK((hit && hit->startedInside && hit->t == 0 && hit->normal == -way));
    }
    CHECK_FALSE(world.raycast({{0, 0}, {0, 1}}));
    CHECK(isAbout(world.pushOut(Shape(Circle{{0, -3}, 0})), {0, 3}, 1e-4));
}

TEST_CASE("a box that reaches round a sharp tip, clear of it, has no contact with any depth") {
    const Polygon lip{{{0, 0}, {60, 0}, {60, 60}, {50, 30}, {1, 1}}};
    std::vector<Collision> contacts;
    collideAll(OBB{{-16, -6}, {15, 15}, 0.8F}, lip, contacts, 2);
    REQUIRE_FALSE(contacts.empty());
    for (const Collision& contact : contacts) CHECK(contact.manifold.depth < -0.45F);
}

TEST_CASE("a member that a filter leaves out gives no contact, and buries nothing") {
    World world = worldOf(twoTiles());
    world.setLayers(0, 2);
    const Shape box = AABB{{-7.75F, -1}, {0.25F, 7}};
    std::vector<Collision> contacts;
    for (const Filter filter : {Filter{1, noId}, Filter{~0U, 0}}) {
        world.collideAll(box, contacts, 0, filter);
        CHECK((contacts.size() == 1 && isContact(contacts[0], 1, 0, {1, 0}, 0.25)));
        CHECK(isAbout(world.pushOut(box, filter), {-0.25F, 0}));
        const std::optional<WorldRayHit> hit = world.raycast({{-8, -8}, {1, 0}}, 99, filter);
        CHECK((hit && hit->id == 1 && isAbout(hit->normal, {-1, 0})));
    }
    world.collideAll(box, contacts, 0, {4, noId});
    CHECK(contacts.empty());
    CHECK(world.pushOut(box, {4, noId}) == Vec2{0, 0});
}

TEST_CASE("an empty range or Polygon touches nothing, and the old contacts go") {
    const Shape ball = Circle{{0, 0}, 1}, nothing = Polygon{};
    for (const auto& [shape, level] : {std::pair{ball, Shapes{}}, {ball, Shapes{nothing}}, {nothing, twoTiles()}}) {
        std::vector<Collision> contacts(3), inWorld(3);
        collideAll(shape, level, contacts, 1);
        worldOf(level).collideAll(shape, inWorld, 1);
        CHECK((contacts.empty() && inWorld.empty()));
        CHECK(pushOut(shape, level) == Vec2{0, 0});
        CHECK(worldOf(level).pushOut(shape) == Vec2{0, 0});
    }
}

TEST_CASE("a plank that lands on a saw meets all 1,000 teeth at once") {
    Polygon saw{{{2000, -4}, {0, -4}, {0, 0}}};
    for (int i = 0; i < 1000; ++i) {
        const auto x = static_cast<float>(2 * i);
        saw.points.insert(saw.points.end(), {{x + 1, 1}, {x + 2, 0}});
    }
    const Shape plank = AABB{{0, 3}, {2000, 4}};
    const Shapes level{saw};
    std::vector<CastContact> contacts, inWorld;
    shapeCastEarliest(plank, {0, -4}, level, contacts);
    worldOf(level).shapeCastEarliest(plank, {0, -4}, inWorld);
    CHECK(contacts == inWorld);
    REQUIRE_EQ(contacts.size(), 1000);

    std::sort(contacts.begin(), contacts.end(), [](auto& a, auto& b) { return a.point.x < b.point.x; });
    int onTips = 0;
    for (const CastContact& hit : contacts) {
        const Vec2 tip{static_cast<float>(2 * onTips + 1), 1};
        if (isAbout(hit.t, 0.5, 2e-3) && isAbout(hit.point, tip, 5e-3) && isAbout(hit.normal, {0, 1})) ++onTips;
    }
    CHECK_EQ(onTips, 1000);
}

TEST_CASE("collinear points change no cast contacts") {
    const Polygon plain{{{-4, -4}, {16, -4}, {16, 0}, {0, 0}, {0, 16}, {-4, 16}}};
    Polygon dotted;
    for (std::size_t i = 0; i < plain.points.size(); ++i)
        for (int k = 0; k < 16; ++k)
            dotted.points.push_back(lerp(plain.points[i], plain.points[(i + 1) % 6], static_cast<float>(k) / 16));

    const auto isSame = [](const CastContact& a, const CastContact& b) {
        return isAbout(a.t, precise(b.t)) && isAbout(a.point, b.point, 1e-4) && isAbout(a.normal, b.normal);
    };
    for (const Shape& mover :
         Shapes{AABB{{4, 4}, {8, 8}}, Circle{{6, 6}, 2}, Capsule{{5, 5}, {9, 5}, 1}, Segment{{4, 4}, {8, 4}}}) {
        for (const Vec2 motion : {Vec2{0, -8}, Vec2{-8, -8}, Vec2{-8, 1}, Vec2{3, -8}}) {
            INFO(text(mover), " by ", text(motion));
            std::vector<CastContact> expected, found, inWorld;
            shapeCastEarliest(mover, motion, Shapes{plain}, expected);
            shapeCastEarliest(mover, motion, Shapes{dotted}, found);
            worldOf({dotted}).shapeCastEarliest(mover, motion, inWorld);
            CHECK_FALSE(expected.empty());
            CHECK(std::is_permutation(found.begin(), found.end(), expected.begin(), expected.end(), isSame));
            CHECK(inWorld == found);
        }
    }
}

TEST_CASE("a box that overhangs a ledge of segments does not meet the inside of the wall" *
          doctest::test_suite("strict")) {
    const std::vector<Shape> ledge{Segment{{0, 64}, {224, 64}}, Segment{{224, 64}, {224, 0}}};
    std::vector<Collision> contacts;
    collideAll(Shape(AABB{{209, 62.75F}, {225, 87}}), ledge, contacts);
    REQUIRE(contacts.size() == 1);
    CHECK((contacts[0].manifold.normal == Vec2{0, -1} && contacts[0].manifold.depth == 1.25F));
}

TEST_CASE("a loose segment behind another still has its contact" * doctest::test_suite("strict")) {
    const std::vector<Shape> rails{Segment{{-9, 0}, {9, 0}}, Segment{{-9, 1}, {9, 1}}};
    std::vector<Collision> contacts;
    collideAll(Shape(AABB{{-4, -1}, {4, 7}}), rails, contacts);
    REQUIRE(contacts.size() == 2);
    CHECK((contacts[0].manifold.depth == 1 && contacts[1].manifold.depth == 2));
}

// It fails by hanging.
TEST_CASE("an outline whose first point is a NaN does no harm" * doctest::test_suite("strict")) {
    const Shape broken =
        Polygon{{{floatWithBits(0x7fc00000), 0}, {2.5F, 4.3F}, {-4.5F, 7.8F}, {-5, 0}, {-4.5F, -7.8F}, {2.5F, -4.3F}}};
    CHECK(assertionFrom([&] { return pushOut(Shape(Circle{{8, -4}, 1}), broken); }).empty());
}

TEST_CASE("a polygon that only rounding has dented is one part, as it is to collide") {
    const Polygon dented{{{0, 0}, {4, 1e-7F}, {8, 0}, {8, 8}, {0, 8}}};
    const Shape ball = Circle{{4, -0.5F}, 1};
    std::vector<Collision> contacts;
    collideAll(ball, Shape(dented), contacts);
    CHECK(contacts == std::vector<Collision>{{0, 0, 0, collide(ball, Shape(dented)).value()}});
}

}  // namespace
}  // namespace flatland::test
