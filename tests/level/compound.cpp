// Compound, with answers from paper.
#include "../support/about.hpp"
#include "../support/allocations.hpp"
#include "../support/assertion.hpp"
#include "../support/reference.hpp"
#include "stage.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <limits>

namespace flatland::test {
namespace {

Polygon squareFrom(Vec2 low, float side) {
    return {{low, low + Vec2{side, 0}, low + Vec2{side, side}, low + Vec2{0, side}}};
}

/// 10 by 10, with a room of 4 by 4 from (2, 2). The room's edges are 4 to 7, from its floor round.
Region cellar() { return {squareFrom({0, 0}, 10), {squareFrom({2, 2}, 4)}}; }

template <class L>
std::vector<int> partsOverlapping(const L& level, const Shape& region) {
    std::vector<int> parts;
    forEachPart(level, region, [&](std::uint32_t part) { parts.push_back(static_cast<int>(part)); });
    std::sort(parts.begin(), parts.end());
    return parts;
}

TEST_CASE("a Region's edges are numbered through its holes, and on through the next Region") {
    const Compound level = *makeCompound(std::vector<Region>{cellar(), {}, {squareFrom({20, 0}, 2), {}}});
    CHECK(level.size() == 12);
    const auto partHitBy = [&](Ray ray) {
        const RayHit hit = raycast(ray, level).value();
        return partAt(level, hit.point, hit.normal);
    };
    CHECK(partHitBy({{5, 15}, {0, -1}}) == 2);
    CHECK(partHitBy({{4, 4}, {0, -1}}) == 4);
    CHECK(partHitBy({{4, 4}, {-1, 0}}) == 7);
    CHECK(partHitBy({{15, 1}, {1, 0}}) == 11);
    CHECK(partHitBy({{9, 5}, {0, 1}}) == 1);  // it starts inside, nearest to that edge
    CHECK(partAt(level, {4, 4}, {0, 1}) == noId);
    CHECK(partAt(level, {2, 2}, {0, 1}) == 4);
    CHECK(partAt(level, {2, 2}, {1, 0}) == 7);
    CHECK(partsOverlapping(level, Circle{{2.5F, 2.5F}, 1}) == std::vector{4, 7});
    CHECK(partsOverlapping(level, Circle{{8, 8}, 1}).empty());
}

TEST_CASE("a hole is the open") {
    const Compound level = *makeCompound(cellar());
    CHECK_FALSE(overlaps(level, {4, 4}));
    CHECK(overlaps(Circle{{8, 8}, 1}, level));
    CHECK(distance(Circle{{4, 3.5F}, 1}, level) == 0.5F);
    CHECK(closestPoint(level, {5.5F, 4}) == Vec2{6, 4});
    CHECK(isAbout(pushOut(Circle{{2.5F, 2.5F}, 1}, level), {0.5F, 0.5F}));
    CHECK(contains(level, AABB{{0, 0}, {10, 2}}));
    CHECK_FALSE(contains(level, AABB{{1, 1}, {7, 7}}));  // round the room, with its own boundary all in the solid
    CHECK(contains(AABB{{0, 0}, {10, 10}}, level));
    CHECK_FALSE(contains(Circle{{5, 5}, 7}, level));
    CHECK(contains(*makeCompound(cellar().outline), level));
    CHECK_FALSE(contains(level, *makeCompound(cellar().outline)));
}

TEST_CASE("shapeCastAll names each edge by which a mover goes into a Region" * doctest::test_suite("strict")) {
    std::vector<CastContact> contacts;
    shapeCastAll(Circle{{4, 13}, 1}, {0, -20}, *makeCompound(cellar()), contacts);
    REQUIRE(contacts.size() == 2);
    CHECK((contacts[0].id == 2 && isAbout(contacts[0].t, 0.1) && contacts[0].normal == Vec2{0, 1}));
    CHECK((contacts[1].id == 4 && isAbout(contacts[1].t, 0.5) && contacts[1].normal == Vec2{0, 1}));
}

TEST_CASE("a Polyline blocks from both sides, and has no inside") {
    const Compound cup = *makeCompound(Polyline{{{0, 4}, {0, 0}, {0, 0}, {4, 0}, {4, 4}}});
    CHECK(cup.size() == 4);
    CHECK_FALSE(overlaps(cup, Circle{{2, 2}, 1}));
    CHECK(raycast({{2, 9}, {0, -1}}, cup).value().normal == Vec2{0, 1});
    CHECK(raycast({{2, -9}, {0, 1}}, cup).value().normal == Vec2{0, -1});
    CHECK(partsOverlapping(cup, Circle{{0, 0}, 1}) == std::vector{0, 2});
    CHECK(area(cup) == 0);
    CHECK(centroid(cup) == Vec2{2, 2});
    CHECK(distance(*makeCompound(Polyline{{{3, 4}}}), {0, 0}) == 5);
    CHECK(distance(*makeCompound(Polygon{{{0, 0}, {1, 0}, {5, 0}}}), {3, 2}) == 2);
}

TEST_CASE("a concave shape is one part, and can touch with two edges" * doctest::test_suite("strict")) {
    const Polygon corner{{{0, 0}, {10, 0}, {10, 2}, {2, 2}, {2, 10}, {0, 10}}};
    const Compound level = *makeCompound(std::vector<Shape>{Circle{{50, 0}, 1}, corner});
    std::vector<Collision> contacts;
    collideAll(Circle{{3, 3}, 2}, level, contacts);
    REQUIRE(contacts.size() == 2);
    CHECK((contacts[0].partB == 1 && contacts[1].partB == 1));
    CHECK((contacts[0].manifold.normal == Vec2{0, -1} && contacts[1].manifold.normal == Vec2{-1, 0}));
    CHECK(contacts[0].manifold.points[0].feature != contacts[1].manifold.points[0].feature);
    CHECK(partsOverlapping(level, Circle{{1, 5}, 0.5F}) == std::vector{1});
}

TEST_CASE("a Compound's mass is the sum of its parts', wherever it is") {
    // 100 less 16, about (5, 5) and (4, 4). A square's inertia is its side to the fourth, over 6.
    const Mass mass = massOf(*makeCompound(cellar()), 2);
    const double shift = 16.0 / 84;
    CHECK(mass.mass == 168);
    CHECK(isAbout(mass.center.x, 5 + shift));
    CHECK(isAbout(mass.inertia, 2 * ((10000.0 - 256) / 6 - 16 * 2 - 84 * 2 * shift * shift), 1e-3));

    const Compound bar = *makeCompound(std::array{AABB{{0, 0}, {2, 2}}, AABB{{2, 0}, {4, 2}}});
    const Compound turned = transformed(translated(bar, {1, 0}), {{100, 0}, {0, 1}});
    CHECK(boundsOf(turned) == AABB{{98, 1}, {100, 5}});
    CHECK(centroid(turned) == Vec2{99, 3});
    CHECK(isAbout(massOf(turned).inertia, 8.0 * (16 + 4) / 12));
}

TEST_CASE("a turned Compound's bounds are tight, and it does not warp") {
    const Compound bar = *makeCompound(std::array{Capsule{{-3, -3}, {3, 3}, 1}});
    const AABB level = boundsOf(transformed(bar, {{0, 0}, {rootHalf, -rootHalf}}));
    CHECK(isAbout(level.max, {6 * rootHalf + 1, 1}));
    CHECK(isAbout(level.min, -level.max));

    Compound spun = bar;
    for (int i = 0; i < 10000; ++i) spun = transformed(spun, Transform::fromAngle({0, 0}, 0.37F));
    CHECK(isAbout(distance(spun, {0, 0}), 0));
    const AABB box = boundsOf(spun);
    CHECK(isAbout((box.max - Vec2{1, 1}).length(), 6 * precise(rootHalf)));
}

TEST_CASE("a Compound that is moved from far away keeps its detail") {
    const Compound close = translated(*makeCompound(squareFrom({1e6F, 1e6F}, 1)), {-1e6F, -1e6F});
    const Compound turned = transformed(close, Transform::fromAngle({0, 0}, 0.5F));
    CHECK(isAbout(distance(turned, Vec2::fromAngle(0.5F) * 3), 2));
}

TEST_CASE("a body of several parts rests on a level with no ghost collision" * doctest::test_suite("strict")) {
    const Compound table = *makeCompound(std::array{AABB{{0, 0}, {1, 2}}, AABB{{0, 2}, {4, 3}}, AABB{{3, 0}, {4, 2}}});
    GridStage floor({-4, -2}, {1, 1}, 14, 2);
    for (int i = 0; i < 28; ++i) floor.set({i % 14, i / 14}, 1);
    std::vector<Collision> contacts;
    for (int step = 0; step < 32; ++step) {
        collideAll(translated(table, {static_cast<float>(step) / 32, -0.125F}), floor.grid(), contacts);
        REQUIRE(contacts.size() >= 2);
        for (const Collision& contact : contacts)
            REQUIRE((contact.manifold.normal == Vec2{0, -1} && contact.manifold.depth == 0.125F && contact.partA != 1));
    }
}

TEST_CASE("a body that is a hair out of level rests on every tile under it, with the floor's normal") {
    GridStage floor({0, -1}, {1, 1}, 9, 1);
    for (int column = 0; column < 9; ++column) floor.set({column, 0}, 1);
    const Polygon notched{{{0, 0}, {4, 0}, {4, 1}, {2, 0.5F}, {0, 1}}};
    std::vector<Collision> contacts;
    for (const Compound& body : {*makeCompound({AABB{{0, 0}, {4, 1}}}), *makeCompound(notched),
                                 *makeCompound({AABB{{0, 0}, {1.5F, 1}}, AABB{{1.5F, 0}, {4, 1}}})}) {
        collideAll(transformed(body, Transform::fromAngle({2.25F, -0.04F}, 0.002F)), floor.grid(), contacts);
        INFO(body.size(), " parts");
        std::array<bool, 9> bears{};
        for (const Collision& contact : contacts) {
            CHECK(isAbout(contact.manifold.normal, {0, -1}));
            bears.at(contact.partB) = true;
        }
        CHECK(bears == std::array{false, false, true, true, true, true, true, false, false});
    }
}

TEST_CASE("a bullet that is aimed right into a corner of a Polyline comes back out" * doctest::test_suite("strict")) {
    for (const float shift : {0.0F, 777.7F, 50000.0F}) {
        for (const Polyline& room : {Polyline{{{32, 32}, {-32, 32}, {-32, -32}, {32, -32}, {32, 32}}},
                                     Polyline{{{32, 0}, {0, 32}, {-32, 0}, {0, -32}, {32, 0}}}}) {
            const Vec2 middle{shift, shift};
            const Compound walls = translated(*makeCompound(room), middle);
            for (const bool isRay : {true, false}) {
                Ray bullet = rayToward(middle, middle + room.points[0]);
                for (int bounce = 0; bounce < 2; ++bounce) {
                    const RayHit hit = raycast(bullet, walls).value();
                    const CastHit cast = shapeCast(bullet.origin, bullet.dir * 64, walls).value();
                    const Vec2 normal = isRay ? hit.normal : cast.normal;
                    bullet = {isRay ? hit.point : bullet.origin + bullet.dir * 64 * cast.t,
                              (bullet.dir - normal * (2 * dot(bullet.dir, normal))).normalized()};
                }
                INFO(shift, " ", text(room.points[0]), " ", isRay);
                CHECK(isAbout(bullet.dir, -room.points[0].normalized(), 1e-3));
            }
        }
    }
}

TEST_CASE("two levels that coincide still push each other" * doctest::test_suite("strict")) {
    const Compound block = *makeCompound(std::array{AABB{{0, 0}, {2, 2}}, AABB{{2, 0}, {4, 2}}});
    std::vector<Collision> contacts;
    for (const Compound& same : {block, *makeCompound(cellar())}) {
        collideAll(same, same, contacts);
        CHECK(std::any_of(contacts.begin(), contacts.end(), [](const Collision& c) { return c.manifold.depth > 1; }));
    }
    collideAll(block, std::array{Circle{{9, 9}, 1}, Circle{{3, 2.5F}, 1}}, contacts);
    REQUIRE(contacts.size() == 1);
    CHECK((contacts[0].id == 1 && contacts[0].partA == 1 && contacts[0].manifold.normal == Vec2{0, 1}));
}

TEST_CASE("makeCompound names the fault and the place" * doctest::test_suite("strict")) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Polygon bowTie{{{20, 0}, {24, 4}, {24, 0}, {20, 4}}};
    CHECK(makeCompound(Polyline{{{0, 0}, {1, 1}, {nan, 0}}}).error() == Problem{Fault::notFinite, 2});
    CHECK(makeCompound(Polygon{{{0, 0}, {1, nan}, {2, 0}}}).error() == Problem{Fault::notFinite, 1});
    CHECK(makeCompound(bowTie).error() == Problem{Fault::edgesCross, 0, 2});
    CHECK(makeCompound(std::vector<Region>{cellar(), {bowTie, {}}}).error() == Problem{Fault::edgesCross, 8, 10});
    CHECK(makeCompound(std::vector<Region>{cellar(), {squareFrom({20, 0}, 4), {squareFrom({30, 0}, 1)}}}).error() ==
          Problem{Fault::holeOutside, 12, 0});
    CHECK(makeCompound(std::vector<Shape>{Circle{{0, 0}, 1}, Circle{{0, 0}, -1}}).error() ==
          Problem{Fault::negativeSize, 1});
    CHECK(makeCompound(std::vector<Shape>{bowTie, Circle{}}).error() == Problem{Fault::edgesCross, 0, 0});
    CHECK(makeCompound(std::array{Segment{}, Segment{}, Segment{{0, 0}, {0, nan}}}).error() ==
          Problem{Fault::notFinite, 2, 1});
}

TEST_CASE("a Compound past the limit is refused before anything is allocated") {
    Region huge{{std::vector<Vec2>(maxOutlinePoints + 1)}, {}};
    CHECK(allocationsIn([&] { CHECK(makeCompound(huge).error().fault == Fault::tooLarge); }).count == 0);
    CHECK(allocationsIn([&] { CHECK(makeCompound(huge.outline).error().fault == Fault::tooLarge); }).count == 0);
    CHECK(makeCompound(std::span(&huge.outline, 1)).error().fault == Fault::tooLarge);
    CHECK(makeCompound(Polyline{std::move(huge.outline.points)}).error().fault == Fault::tooLarge);
}

TEST_CASE("copying or moving a Compound allocates nothing, and a copy outlives the original") {
    std::optional<Compound> original = *makeCompound(cellar());
    Compound copy;
    CHECK(allocationsIn([&] { copy = transformed(translated(*original, {1, 0}), {{0, 1}}); }).count == 0);
    original.reset();
    CHECK(boundsOf(copy) == AABB{{1, 1}, {11, 11}});
    CHECK(asserts("length 1", [&] { return transformed(copy, {{0, 0}, {2, 0}}); }));
}

}  // namespace
}  // namespace flatland::test
