// The slab test that answers a mover's casts among boxes, against the general cast of the whole solid.
#include "../support/random.hpp"
#include "scene.hpp"

namespace flatland::test::character {
namespace {

/// Rooms of 16-pixel tiles, with a few planks, thin walls and slopes. Some tiles are one-way.
World tileRooms(Random& random, Vec2 origin) {
    World world;
    for (int cell = 0; cell < 100; ++cell) {
        const int row = cell / 10;
        const Vec2 corner = origin + Vec2{static_cast<float>(cell % 10), static_cast<float>(row)} * 16;
        if (row % 4 == 0 || random.oneIn(6)) world.add(AABB{corner, corner + Vec2{16, 16}}, random.oneIn(12) ? 2 : 1);
        else if (random.oneIn(20)) world.add(AABB{corner, corner + Vec2{random.uniform(1, 40), random.uniform(0, 3)}});
        else if (random.oneIn(20)) world.add(Segment{corner, corner + Vec2{0, 16}});
        else if (random.oneIn(20)) world.add(Polygon{{corner, corner + Vec2{16, 0}, corner + Vec2{16, 16}}});
    }
    return world;
}

Vec2 motionAmongTiles(Random& random) {
    const auto part = [&] { return random.oneIn(3) ? 0 : random.uniform(-1, 1) * (random.oneIn(4) ? 0.01F : 12); };
    const float x = part();
    return {x, part()};
}

/// Returns whether it is a hit. Parts that only tie may differ, and so may a point along a flat contact.
bool checkQuickCast(const World& world, detail::CharacterMover<>& mover, const Shape& body, Vec2 place, Vec2 motion) {
    detail::Impact quick;
    if (!mover.boxes().tryCast(place, motion, quick)) return false;
    const detail::Impact general = mover.obstacles().cast(mover.shapeAt(place), motion);
    const float tolerance = 2 * mover.tolerance();
    CHECK_FALSE(general.startedInside);
    if (quick.contacts.empty()) CHECK(general.contacts.empty());
    for (const SlideContact& contact : quick.contacts.all()) {
        CHECK(distance(contact.point, world.shape(contact.id)) == 0);
        CHECK(distance(contact.point, translated(body, place + motion * quick.t)) <= tolerance);
        const float approach = -dot(motion, contact.normal);
        CHECK(approach > 0);
        if (approach < motion.length() / 100) continue;  // near a face's end, the general cast may call that a graze
        CHECK(std::abs(quick.t - general.t) * approach <= tolerance);
        const auto squarest = detail::squarestAmong(general.contacts, -contact.normal);
        CHECK((squarest && distance(squarest->normal, contact.normal) < 1e-3F));
    }
    return !quick.contacts.empty();
}

TEST_CASE("a cast among boxes is the general cast, or has no answer") {
    Random random(18);
    const SlideOptions options{.up = {0, 1}, .oneWayLayers = 2};
    int hits = 0;
    for (int level = 0; level < 12; ++level) {
        const Vec2 origin = level % 2 == 0 ? Vec2{0, 0} : Vec2{random.uniform(-900, 900), -700};
        const World world = tileRooms(random, origin);
        detail::AcceptAll all;
        const auto seen = detail::WorldAccess::seen(world, {}, all);
        for (const Shape& body : everyKindOfBody()) {
            Vec2 place = origin + Vec2{random.uniform(0, 160), random.uniform(16, 130)};
            for (int step = 0; step < 12; ++step) {
                const Vec2 motion = motionAmongTiles(random);
                INFO(text(translated(body, place)) << " by " << text(motion) << " in level " << level);
                detail::withSurroundings(seen.members(), [&](const detail::Surroundings& around) {
                    detail::CharacterMover mover(around, options, body, place, motion, 0);
                    hits += checkQuickCast(world, mover, body, place, motion) ? 1 : 0;
                });
                place += moveAndSlide(world, translated(body, place), motion, options).moved;
            }
        }
    }
    CHECK(hits > 200);
}

TEST_CASE("the underside of a one-way outline is no floor to a mover within it") {
    World world;
    world.add(Polygon{{{0, 8}, {48, 8}, {48, 32}, {24, 32}, {24, 56}, {0, 56}}}, 2);
    const Slide slide = moveAndSlide(world, Circle{{-5, 20}, 3}, {30, -20}, {.up = {0, 1}, .oneWayLayers = 2});
    CHECK(slide.moved == Vec2{30, -20});
    CHECK(slide.count == 0);
}

TEST_CASE("a run that comes back to a corner is not shifted off it again") {
    World world;
    world.add(AABB{{32, 16}, {48, 48}});
    const Polygon wedge{{{24, 14}, {32, 15}, {27, 21}}};
    const Slide slide = moveAndSlide(world, wedge, {25, 6}, {.up = {0, 1}, .cornerCorrection = 8});
    // It slides down its own slanted face, whose normal is (6, 5) / sqrt(61).
    REQUIRE(slide.count == 1);
    CHECK(distance(slide.contacts[0].normal, Vec2{-6, -5}.normalized()) < 1e-5F);
    CHECK(slide.moved.x > 6);
}

}  // namespace
}  // namespace flatland::test::character
