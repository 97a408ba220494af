// Points and Segments as characters, among shapes of very different sizes.
#include "../support/print.hpp"
#include "../support/shapes.hpp"

#include <flatland/flatland.hpp>

#include <doctest/doctest.h>

#include <vector>

namespace flatland::test {
namespace {

/// A point, and Segments that stand, lie and lean, each with its lowest end at `foot`.
std::vector<Shape> thinMoversAt(Vec2 foot) {
    return {Circle{foot, 0}, Segment{foot, foot + Vec2{0, 5}}, Segment{foot, foot + Vec2{3, 0}},
            Segment{foot, foot + Vec2{1, 4}}, Circle{foot, 1e-4F}};
}

constexpr SlideOptions upright{.up = {0, 1}};
constexpr std::array<Vec2, 3> thinOrigins{{{0, 0}, {700, -300}, {-20000, 30000}}};

void walkOnto(const World& world, Shape mover, Vec2 step, int frames) {
    mover = translated(mover, moveAndSlide(world, mover, {0, -40}, upright).moved);
    for (int frame = 0; frame < frames; ++frame) {
        INFO("frame " << frame << ": " << text(mover) << " by " << text(step));
        REQUIRE(moveAndSlide(world, mover, {0, 0}, upright).ground);
        const Slide slide = moveAndSlide(world, mover, step, upright);
        REQUIRE(slide.ground);
        REQUIRE(std::abs(slide.moved.x - step.x) < 0.02F);
        mover = translated(mover, slide.moved);
    }
}

void restInWedge(const World& world, Shape mover, Random& random) {
    for (int frame = 0; frame < 60; ++frame) {
        const float fall = frame < 20 ? 12 : frame < 40 ? 3 * static_cast<float>(frame) : random.uniform(12, 300);
        const Slide slide = moveAndSlide(world, mover, {0, -fall}, upright);
        INFO("frame " << frame << ": " << text(mover) << " moved " << text(slide.moved));
        REQUIRE_FALSE(slide.stuck);
        if (frame >= 20) REQUIRE(slide.moved == Vec2{0, 0});
        mover = translated(mover, slide.moved);
    }
}

void pushIntoCorners(const Polygon& room, Random& random) {
    World world;
    for (const Segment wall : edges(room)) world.add(wall);
    for (Shape mover : thinMoversAt(centroid(room))) {
        if (!contains(room, inflate(mover, 1))) continue;
        Vec2 aim{0, 0};
        for (int frame = 0; frame < 60; ++frame) {
            if (frame % 10 == 0)
                aim = room.points[random.below(room.points.size())] + random.point(random.oneIn(2) ? 9 : 0);
            const Vec2 wish =
                (aim - centroid(mover)) * random.uniform(0, 3) + random.point(random.oneIn(2) ? 0.01F : 0);
            INFO(text(room) << ": " << text(mover) << " by " << text(wish));
            const Slide slide = moveAndSlide(world, mover, wish, frame % 20 < 10 ? upright : SlideOptions{});
            mover = translated(mover, slide.moved);
            REQUIRE_FALSE(slide.stuck);
            REQUIRE(overlaps(room, centroid(mover)));
        }
    }
}

void checkSlabs(Vec2 origin, Random& random) {
    for (const bool areLines : {false, true}) {
        World world;
        const auto addFloor = [&](float from, float to) {
            const AABB box = translated(AABB{{from, -16}, {to, 0}}, origin);
            areLines ? world.add(edges(box)[2]) : world.add(box);
        };
        addFloor(-random.uniform(100, 9000), 0);
        for (const float x : {0.0F, 16.0F, 32.0F}) addFloor(x, x + 16);
        addFloor(48, random.uniform(100, 9000));
        for (const float fall : {0.0F, 0.3F}) {
            const float speed = random.oneIn(2) ? 2 : random.uniform(1.5F, 3);
            for (const Shape& mover : thinMoversAt(origin + Vec2{-10, 3})) walkOnto(world, mover, {speed, -fall}, 32);
            for (const Shape& mover : thinMoversAt(origin + Vec2{58, 3})) walkOnto(world, mover, {-speed, -fall}, 32);
        }
    }
}

void checkWedges(Vec2 origin, Random& random) {
    const Vec2 left = origin + Vec2{-random.uniform(15, 200), 250}, right = origin + Vec2{random.uniform(15, 200), 250};
    World lines, solids, outline;
    lines.add(Segment{left, origin});
    lines.add(Segment{origin, right});
    const Vec2 base = origin - Vec2{0, 900};
    solids.add(Polygon{{left, origin, base}});
    solids.add(Polygon{{right, origin, base}});
    outline.add(Polygon{{left, origin, right, base}});
    for (const World* world : {&lines, &solids, &outline})
        for (const Shape& mover : thinMoversAt(origin + Vec2{random.uniform(-2, 0), 100}))
            restInWedge(*world, mover, random);
}

TEST_SUITE("strict") {
    TEST_CASE("a point or a Segment keeps its ground between a slab and tiles") {
        Random random(4);
        for (const Vec2 origin : thinOrigins) checkSlabs(origin, random);
    }

    TEST_CASE("a point or a Segment rests in a wedge, however hard it is pressed") {
        Random random(5);
        for (const Vec2 origin : thinOrigins) checkWedges(origin, random);
    }

    TEST_CASE("a point or a Segment that is pushed into sharp corners stays in the room") {
        Random random(6);
        for (const Vec2 origin : thinOrigins)
            for (const float size : {100.0F, 3000.0F})
                pushIntoCorners(starPolygon(random, 3 + random.below(5), origin, size / 8, size), random);
    }

    TEST_CASE("a point that starts right on a floor with no thickness stands on it") {
        World world;
        world.add(Segment{{-50, 0}, {50, 0}});
        for (const Vec2 start : {Vec2{0, 0}, Vec2{7, 0}}) {
            const Slide slide = moveAndSlide(world, start, {0, -3}, upright);
            CHECK((slide.ground && slide.moved.y > 0 && slide.moved.y < 1e-3F));
        }
    }
}

TEST_CASE("a Segment that is too deep to push out is stuck, and is not left lying through a hole's corner") {
    const Region rock{{{{11.57F, 3.37F}, {6.5F, 8.5F}, {-2.4F, 2.4F}, {1.5F, -4.5F}, {7.6F, -5.7F}}},
                      {{{{7.86515331F, 0.837195158F},
                         {6.98960829F, 1.20947576F},
                         {5.18454361F, 0.453860402F},
                         {5.14811134F, -0.96353054F},
                         {6.76440334F, -1.53781223F}}},
                       {{{2.44202399F, 3.61327267F},
                         {2.06669044F, 1.83923197F},
                         {2.86287642F, 1.28226733F},
                         {4.25200987F, 1.27742863F},
                         {4.8336091F, 2.15181637F},
                         {4.00779009F, 3.45260215F}}}}};
    const Segment rod{{5.15350389F, 0.344406128F}, {3.95848036F, 3.31674433F}};
    const Slide slide = moveAndSlide(*makeCompound(rock), rod, {-1.5F, -4.7F}, {.up = {0, 1}});
    CHECK((slide.stuck && slide.moved == Vec2{0, 0}));
}

}  // namespace
}  // namespace flatland::test
