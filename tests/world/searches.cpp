// A World's nearest, anyOverlap, raycastAll and forEach, in cases that were worked out on paper.
#include "../support/about.hpp"
#include "../support/allocations.hpp"
#include "../support/assertion.hpp"
#include "../support/print.hpp"
#include "../support/shapes.hpp"
#include "mirror.hpp"

#include <doctest/doctest.h>

#include <limits>

namespace flatland::test::searches {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

std::vector<WorldRayHit> hitsAlong(const World& world, const Ray& ray, float maxDistance = endless) {
    std::vector<WorldRayHit> hits(1);
    world.raycastAll(ray, hits, maxDistance);
    return hits;
}

bool isAt(const std::optional<Nearest>& found, Id id, Vec2 point, double gap) {
    return found && found->id == id && isAbout(found->point, point) && isAbout(found->distance, gap);
}

bool isHit(const WorldRayHit& hit, Id id, double t, Vec2 normal) {
    return hit.id == id && isAbout(hit.t, t) && isAbout(hit.normal, normal) && !hit.startedInside;
}

/// 30 by 30 from the origin, with a hollow from (10, 10) to (20, 30).
Polygon cup() { return {{{0, 0}, {30, 0}, {30, 30}, {20, 30}, {20, 10}, {10, 10}, {10, 30}, {0, 30}}}; }

/// A World for each kind of member that has an index of its own, with the cup as member 1 and a ball at (15, 60).
std::vector<World> worldsOfCups() {
    TileGrid grid = *makeTileGrid({0, 0}, {10, 10}, 3, 3);
    for (int i = 0; i < 9; ++i) grid.set({i % 3, i / 3}, i == 4 || i == 7 ? 0 : 1);
    const std::vector<Shape> slabs{AABB{{0, 0}, {30, 10}}, AABB{{0, 10}, {10, 30}}, AABB{{20, 10}, {30, 30}}};
    const std::vector<Vec2> corners = cup().points;
    Polygon large;
    for (std::size_t i = 0; i < corners.size(); ++i)
        for (int step = 0; step < 8; ++step)
            large.points.push_back(lerp(corners[i], corners[(i + 1) % corners.size()], static_cast<float>(step) / 8));

    std::vector<World> worlds(4);
    for (World& world : worlds) world.add(Shape(Circle{{15, 60}, 2}));
    worlds[0].add(grid);
    worlds[1].add(*makeCompound(cup()));
    worlds[2].add(*makeCompound(slabs));
    worlds[3].add(Shape(large));
    return worlds;
}

TEST_CASE("nearest goes by the shapes, up to and including its limit" * doctest::test_suite("strict")) {
    World world;
    world.add(Shape(Circle{{24, 32}, 30}), 2);  // its box holds the origin's x, and is 2 away
    world.add(Shape(AABB{{3, 4}, {9, 9}}));
    world.add(Shape(AABB{{-9, -9}, {-4, -3}}));
    const Vec2 origin{0, 0};
    CHECK(world.nearest(origin) == Nearest{1, {3, 4}, 5});
    CHECK(world.nearest(origin, 5) == Nearest{1, {3, 4}, 5});
    CHECK_FALSE(world.nearest(origin, 4.9999F));
    CHECK(world.nearest(origin, 5, {.ignore = 1}) == Nearest{2, {-4, -3}, 5});
    CHECK(isAt(world.nearest(origin, endless, {.mask = 2}), 0, {6, 8}, 10));
    CHECK_FALSE(world.nearest(origin, endless, {.mask = 4}));
    CHECK(world.nearest(Vec2{8, 8}, 0) == Nearest{0, {8, 8}, 0});
    CHECK_FALSE(world.nearest(Vec2{8, 8}, -1));
}

TEST_CASE("a concave probe is nearest to what is in its hollow, and does not overlap it") {
    World world;
    world.add(Shape(Circle{{35, 15}, 1}));
    world.add(Shape(Circle{{14, 20}, 1}));
    CHECK(isAt(world.nearest(Shape(cup())), 1, {13, 20}, 3));
    CHECK_FALSE(world.anyOverlap(Shape(cup())));
}

TEST_CASE("of many that are equally near, the lowest id wins wherever it is in the tree" *
          doctest::test_suite("strict")) {
    for (Id first = 0; first < 40; ++first) {
        World world;
        for (Id i = 0; i < 40; ++i) {
            const auto x = static_cast<float>((first + i) % 40);
            world.add(Shape(AABB{{x, 0}, {x + 1, 1}}));
        }
        CHECK(world.nearest(Shape(Segment{{0, 4}, {40, 4}})).value().id == 0);
        CHECK(world.nearest(Shape(AABB{{0, 0}, {40, 4}})).value().id == 0);
    }
}

TEST_CASE("nearest, anyOverlap and raycastAll go by the parts of a level or a large Polygon") {
    int kind = 0;
    for (const World& world : worldsOfCups()) {
        INFO("kind ", kind);
        CHECK(isAt(world.nearest(Vec2{13, 22}), 1, {10, 22}, 3));
        CHECK(isAt(world.nearest(Vec2{13, 22}, 3), 1, {10, 22}, 3));
        CHECK_FALSE(world.nearest(Vec2{13, 22}, 2.999F));
        CHECK(isAt(world.nearest(Vec2{33, -4}), 1, {30, 0}, 5));
        CHECK(isAt(world.nearest(Vec2{4, 5}), 1, {4, 5}, 0));
        CHECK(isAt(world.nearest(Vec2{15, 44}), 0, {15, 58}, 14));  // as far as the cup's bounds are
        CHECK(isAt(world.nearest(Shape(Circle{{15, 13}, 1})), 1, {15, 10}, 2));
        CHECK(isAt(world.nearest(Shape(Polygon{{{12, 15}, {15, 18}, {19, 16}, {15, 25}}})), 1, {20, 16}, 1));
        const Nearest shared = world.nearest(Shape(AABB{{8, 14}, {12, 16}})).value();
        CHECK((shared.id == 1 && shared.distance == 0 && overlaps(AABB{{8, 14}, {10, 16}}, shared.point)));
        const Nearest around = world.nearest(Shape(AABB{{-9, -9}, {39, 39}})).value();
        CHECK((around.id == 1 && around.distance == 0 && overlaps(cup(), around.point)));

        CHECK_FALSE(world.anyOverlap(Shape(AABB{{11, 11}, {19, 50}})));
        CHECK(world.anyOverlap(Shape(AABB{{11, 10}, {19, 50}})));
        CHECK(world.anyOverlap(Shape(Segment{{2, 2}, {3, 3}})));
        CHECK_FALSE(world.anyOverlap(Vec2{15, 15}));

        const std::vector<WorldRayHit> down = hitsAlong(world, {{15, 70}, {0, -1}});
        CHECK((down.size() == 2 && isHit(down[0], 0, 8, {0, 1}) && isHit(down[1], 1, 60, {0, 1})));
        CHECK(hitsAlong(world, {{15, 70}, {0, -1}}, 60).size() == 2);
        CHECK(hitsAlong(world, {{15, 70}, {0, -1}}, 59).size() == 1);
        const std::vector<WorldRayHit> across = hitsAlong(world, {{-5, 20}, {1, 0}});
        CHECK((across.size() == 1 && isHit(across[0], 1, 5, {-1, 0})));
        const std::vector<WorldRayHit> out = hitsAlong(world, {{15, 5}, {0, 1}});
        CHECK((out.size() == 2 && out[0].id == 1 && out[0].startedInside && isHit(out[1], 0, 53, {0, -1})));
        ++kind;
    }
}

TEST_CASE("a line of sight is the same both ways, even where it grazes") {
    Random random(1);
    int blocked = 0;
    for (std::size_t i = 0; i < 1800; ++i) {
        const Shape shape = randomShape(random, allKinds[i % allKinds.size()], random.point(100), 3);
        World world;
        world.add(shape);
        const Vec2 afar = centroid(boundsOf(shape)) + random.direction() * 20, touch = closestPoint(shape, afar);
        const Vec2 along{touch.y - afar.y, afar.x - touch.x};
        const Vec2 a = touch + along * random.uniform(0.1F, 1), b = touch - along * random.uniform(0.1F, 1);
        INFO(text(shape), ", ", text(Segment{a, b}));
        const bool isBlocked = world.anyOverlap(Segment{a, b});
        REQUIRE(world.anyOverlap(Segment{b, a}) == isBlocked);
        REQUIRE(world.anyOverlap(Shape(Segment{b, a})) == isBlocked);
        blocked += isBlocked ? 1 : 0;
    }
    CHECK((blocked > 300 && blocked < 1500));
}

TEST_CASE("a line of sight is blocked by a touch, and by tiles that meet at a corner") {
    World world;
    world.add(Shape(AABB{{0, 0}, {1, 1}}));
    world.add(Shape(AABB{{1, 1}, {2, 2}}));
    CHECK(world.anyOverlap(Segment{{0, 2}, {2, 0}}));
    CHECK(world.anyOverlap(Segment{{-5, 0.5F}, {0, 0.5F}}));
    CHECK_FALSE(world.anyOverlap(Segment{{0, 2}, {0.9F, 1.1F}}));
}

TEST_CASE("a shape whose bounds round onto a flat box need not overlap it" * doctest::test_suite("strict")) {
    // It crosses y = 50000 at x = 0, and is 1e-4 off that line where the box begins.
    World world;
    world.add(Shape(OBB{{0, 50000}, {1.5F, 0}, 1e-4F}));
    const AABB flat{{1, 50000}, {9, 50000}};
    REQUIRE_FALSE(overlaps(flat, world.shape(0)));
    CHECK_FALSE(world.anyOverlap(flat));
    CHECK(idsOverlapping(world, flat).empty());
}

TEST_CASE("raycastAll gives the surface's normal at a seam" * doctest::test_suite("strict")) {
    World world;
    for (int i = 0; i < 8; ++i) world.add(Shape(translated(AABB{{0, -16}, {16, 0}}, {16 * static_cast<float>(i), 0})));
    for (Id right = 1; right < 8; ++right) {
        const Vec2 seam{16 * static_cast<float>(right), 0};
        for (const Vec2 from : {Vec2{-8, 8}, Vec2{8, 8}, Vec2{0, 8}}) {
            const std::vector<WorldRayHit> hits = hitsAlong(world, rayToward(seam + from, seam), 12);
            REQUIRE(hits.size() == 2);
            CHECK((hits[0].id == right - 1 && hits[1].id == right));
            for (const WorldRayHit& hit : hits) CHECK((hit.normal == Vec2{0, 1} && isAbout(hit.point, seam)));
        }
        const std::vector<WorldRayHit> inSeam = hitsAlong(world, {seam - Vec2{0, 8}, {0, 1}});
        CHECK((inSeam.size() == 2 && inSeam[0].startedInside && inSeam[1].startedInside));
    }

    // A side that is buried has no surface to give, so it keeps its own normal.
    const std::vector<WorldRayHit> through = hitsAlong(world, {{200, -8}, {-1, 0}});
    REQUIRE(through.size() == 8);
    for (Id i = 0; i < 8; ++i) CHECK(isHit(through[i], 7 - i, 72 + 16.0 * i, {1, 0}));
}

TEST_CASE("a ray that starts in one member does not start in another that it grazes" * doctest::test_suite("strict")) {
    World world;
    world.add(Shape(AABB{{-2, -2}, {2, 2}}));
    world.add(Shape(Capsule{{7, 1}, {7, 5}, 1}));
    world.add(*makeConvex(AABB{{12, 1}, {14, 3}}, 1));
    const std::vector<WorldRayHit> hits = hitsAlong(world, {{0, 0}, {1, 0}});
    REQUIRE(hits.size() == 3);
    CHECK((hits[0].id == 0 && hits[0].startedInside));
    CHECK(isHit(hits[1], 1, 7, {0, -1}));
    CHECK(isHit(hits[2], 2, 12, {0, -1}));
}

TEST_CASE("raycastAll orders a long list by t, then id") {
    World world;
    for (int i = 0; i < 300; ++i) {
        const auto x = static_cast<float>(i * 7 % 10);
        world.add(Shape(AABB{{x, -1 - static_cast<float>(i % 13)}, {x + 0.5F, 1}}));
    }
    const std::vector<WorldRayHit> hits = hitsAlong(world, {{-1, 0}, {1, 0}});
    REQUIRE(hits.size() == 300);
    for (Id i = 0; i < 300; ++i) {
        const Id x = i / 30;
        CHECK(isHit(hits[i], x * 3 % 10 + i % 30 * 10, x + 1, {-1, 0}));
    }
    CHECK(hitsAlong(world, {{0.25F, 0}, {0, 0}}).size() == 30);
    CHECK(hitsAlong(world, {{0.25F, 0}, {1, 0}}, -1).empty());
    CHECK(asserts("length 1", [&] { return hitsAlong(world, {{0, 0}, {5, 0}}); }));
}

TEST_CASE("forEach goes in order of id, through the members that pass, until it is stopped") {
    World world;
    for (const std::uint32_t layers : {1U, 2U, 0U, 3U, 1U, 2U}) world.add(Shape(Polygon{}), layers);
    world.remove(4);
    CHECK(idsIn(world) == std::vector<Id>{0, 1, 3, 5});
    CHECK(idsIn(world, {.mask = 2, .ignore = 1}) == std::vector<Id>{3, 5});
    Id last = noId;
    world.forEach([&](Id id) { return (last = id) < 2; });
    CHECK(last == 3);
    CHECK(asserts("callback changed", [&] { world.forEach([&](Id id) { world.remove(id); }); }));
    CHECK(idsIn(world) == std::vector<Id>{1, 3, 5});
}

TEST_CASE("an empty World has nothing to find, and an empty Polygon finds nothing and is not found") {
    World world;
    for (int round = 0; round < 2; ++round) {
        CHECK_FALSE(world.nearest(Vec2{0, 0}));
        CHECK_FALSE(world.anyOverlap(Vec2{0, 0}));
        CHECK(hitsAlong(world, {{0, 0}, {1, 0}}).empty());
        CHECK(idsIn(world).size() == world.size());
        world.add(Shape(Polygon{}));
        world.add(*makeTileGrid({-1, -1}, {1, 1}, 2, 2));
        world.add(Compound{});
    }
    for (const World& cups : worldsOfCups()) {
        CHECK_FALSE(cups.nearest(Shape(Polygon{})));
        CHECK_FALSE(cups.anyOverlap(Shape(Polygon{})));
    }
}

TEST_CASE("a search with a NaN or an infinity ends, and names only members" * doctest::test_suite("strict")) {
    Random random(2);
    for (World& world : worldsOfCups()) {
        for (const Kind kind : allKinds) world.add(randomShape(random, kind, random.point(9), 3));
        for (std::size_t i = 0; i < 270; ++i) {
            // Wild numbers may break a precondition too.
            assertionFrom([&] {
                const Shape probe = wildShape(random, allKinds[i % allKinds.size()]);
                const float range = i % 2 == 0 ? endless : random.wildFloat();
                const std::optional<Nearest> found = world.nearest(probe, range);
                CHECK((!found || world.has(found->id)));
                static_cast<void>(world.anyOverlap(probe));
                const Vec2 wild{random.wildFloat(), random.wildFloat()};
                const Ray ray = i % 3 == 0 ? Ray{{1, 1}, wild} : Ray{i % 3 == 1 ? wild : Vec2{1, 1}, {0.6F, 0.8F}};
                for (const WorldRayHit& hit : hitsAlong(world, ray, range)) CHECK(world.has(hit.id));
            });
        }
        const float nan = std::numeric_limits<float>::quiet_NaN();
        CHECK_FALSE(world.nearest(Vec2{4, 5}, nan));
        CHECK(hitsAlong(world, {{4, 5}, {1, 0}}, nan).empty());
    }
}

TEST_CASE("once warm, the searches allocate nothing") {
    Random random(3);
    const Shape concave = translated(cup(), {45, 0}), round = Circle{{15, 20}, 6};
    for (World& world : worldsOfCups()) {
        for (std::size_t i = 0; i < 90; ++i) world.add(randomShape(random, allKinds[i % allKinds.size()], {-9, 20}, 3));
        std::vector<WorldRayHit> hits;
        std::size_t found = 0;
        const auto frame = [&] {
            for (const Shape* probe : {&concave, &round})
                found += (world.nearest(*probe) ? 1U : 0U) + (world.anyOverlap(*probe) ? 1U : 0U);
            world.raycastAll({{-20, 20}, {1, 0}}, hits);
            world.forEach([&](Id) { ++found; });
        };
        frame();
        CHECK(allocationsIn(frame).count == 0);
        CHECK((found == std::size_t{2} * (3 + 92) && hits.size() > 60));
    }
}

}  // namespace
}  // namespace flatland::test::searches
