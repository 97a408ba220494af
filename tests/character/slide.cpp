// moveAndSlide and clipped: cases worked on paper, with y up.
#include "../support/allocations.hpp"
#include "../support/shapes.hpp"

#include <flatland/flatland.hpp>

#include <doctest/doctest.h>

#include <initializer_list>

using namespace flatland;
using namespace flatland::test;

namespace {

constexpr SlideOptions sideOn{.up = {0, 1}};
constexpr AABB flatGround{{-100, -10}, {100, 0}};
constexpr AABB crate{{-1, 0}, {1, 2}};

World worldOf(std::initializer_list<Shape> shapes) {
    World world;
    for (const Shape& shape : shapes) world.add(shape);
    return world;
}

bool movedBy(const Slide& slide, Vec2 expected) {
    INFO(slide.moved.x << ", " << slide.moved.y);
    CHECK_FALSE(slide.stuck);
    return distance(slide.moved, expected) < 1e-3F;
}

/// Rises to the right from `foot`.
Shape ramp(Vec2 foot, Vec2 size) { return Polygon{{foot, foot + Vec2{size.x, 0}, foot + size}}; }

/// Square tiles that fill x from 0 to 96, and y from -96 to 0.
World blockOfTiles(int across, Transform pose = {}) {
    World world;
    const float side = 96 / static_cast<float>(across);
    for (int column = 0; column < across; ++column) {
        for (int row = 0; row < across; ++row) {
            const Vec2 corner = Vec2{static_cast<float>(column), static_cast<float>(row - across)} * side;
            world.add(transformed(AABB{corner, corner + Vec2{side, side}}, pose));
        }
    }
    return world;
}

}  // namespace

TEST_CASE("a mover goes freely, slides along a wall, and stops in a corner" * doctest::test_suite("strict")) {
    const World world = worldOf({flatGround, AABB{{10, 0}, {12, 50}}});
    const Shape ball = Circle{{0, 3}, 1};
    const Slide clear = moveAndSlide(world, ball, {2, 1});
    CHECK((clear.moved == Vec2{2, 1} && clear.count == 0));

    const Slide along = moveAndSlide(world, ball, {4, -8});
    CHECK(movedBy(along, {4, -2}));
    CHECK((along.count == 1 && along.contacts[0].id == 0 && !along.ground));
    CHECK(distance(along.contacts[0].point, {1, 0}) < 1e-3F);
    CHECK(clipped({4, -8}, along) == Vec2{4, 0});
    CHECK(clipped({4, 8}, along) == Vec2{4, 8});

    const Slide cornered = moveAndSlide(world, ball, {20, -8});
    CHECK(movedBy(cornered, {9, -2}));
    CHECK((cornered.count == 2 && cornered.contacts[1].id == 1));
    CHECK(clipped({40, -8}, cornered) == Vec2{0, 0});
    CHECK(clipped({40, 8}, cornered) == Vec2{0, 8});
    CHECK(movedBy(moveAndSlide(world, ball, {40, -8}, {.filter = {.ignore = 1}}), {40, -2}));
}

TEST_CASE("ground is what the mover stands on at the end" * doctest::test_suite("strict")) {
    const World world = worldOf({flatGround});
    const Slide still = moveAndSlide(world, crate, {0, 0}, sideOn);
    REQUIRE(still.ground);
    CHECK((still.moved == Vec2{0, 0} && still.ground->id == 0 && still.ground->normal == Vec2{0, 1}));
    CHECK(moveAndSlide(world, crate, {3, -1}, sideOn).moved == Vec2{3, 0});
    CHECK_FALSE(moveAndSlide(world, crate, {0, 0.01F}, sideOn).ground);
    CHECK_FALSE(moveAndSlide(world, crate, {150, -1}, sideOn).ground);
    CHECK_FALSE(moveAndSlide(world, crate, {0, 0}, {.up = {0, -1}}).ground);
    CHECK(moveAndSlide(world, translated(crate, {0, -12}), {0, 0}, {.up = {0, -7}}).ground);

    for (const Shape& mover : {Shape(translated(crate, {0, 300.3F})), Shape(Circle{{0, 3.3F}, 0})}) {
        const Shape landed =
            translated(mover, moveAndSlide(world, mover, {0, -2 * boundsOf(mover).min.y}, sideOn).moved);
        CHECK(moveAndSlide(world, landed, {0, 0}, sideOn).ground);
    }
}

TEST_CASE("a gentle slope is stood on and walked, and a steep one is slid down") {
    const World gentle = worldOf({ramp({-40, -30}, {80, 60})});
    const Shape ball = Circle{{-3, 4}, 5};
    CHECK(moveAndSlide(gentle, ball, {0, -2}, sideOn).moved == Vec2{0, 0});
    CHECK(moveAndSlide(gentle, ball, {0, -2}, sideOn).ground);
    CHECK(movedBy(moveAndSlide(gentle, ball, {5, -2}, sideOn), {4, 3}));
    CHECK(movedBy(moveAndSlide(gentle, ball, {-4, -9}, sideOn), {-4, -3}));
    CHECK(movedBy(moveAndSlide(gentle, ball, {0, -5}), {-2.4F, -1.8F}));

    const SlideOptions fussy{.up = {0, 1}, .maxSlope = 0.6F};
    for (const float push : {0.0F, 9.0F}) {
        const Slide slide = moveAndSlide(gentle, ball, {push, -5}, fussy);
        CHECK(movedBy(slide, {-2.4F, -1.8F}));
        CHECK_FALSE(slide.ground);
    }
    CHECK(movedBy(moveAndSlide(gentle, ball, {9, 0.3F}, fussy), {0.4F, 0.3F}));

    const Slide atFoot = moveAndSlide(worldOf({ramp({3, 0}, {10, 20}), flatGround}), crate, {9, -1}, sideOn);
    CHECK(movedBy(atFoot, {2, 0}));
    CHECK((atFoot.ground && atFoot.ground->id == 1));
}

TEST_CASE("a box walks from the floor onto the flush tip of a ramp") {
    for (const float size : {1.0F, 1000.0F}) {
        const Vec2 top = Vec2{3, 0} + Vec2{8, 6} * size;
        const Polygon inOnePiece{{{-9, 0}, {3, 0}, top, {top.x, -9}, {-9, -9}}};
        for (const World& world : {worldOf({flatGround, ramp({3, 0}, Vec2{8, 6} * size)}), worldOf({inOnePiece}),
                                   worldOf({Segment{{-9, 0}, {3, 0}}, Segment{{3, 0}, top}})}) {
            for (const Shape& mover : {Shape(crate), Shape(Segment{{-1, 0.5F}, {1, 0.5F}})}) {
                const float drop = boundsOf(mover).min.y;
                const Shape standing = translated(mover, moveAndSlide(world, mover, {0, -1}).moved);
                for (const float fall : {0.0F, -0.1F, -20.0F}) {
                    INFO("size " << size << ", shapes " << world.size() << ", drop " << drop << ", fall " << fall);
                    CHECK(distance(moveAndSlide(world, standing, {7, fall}, sideOn).moved, {6, 3}) < 0.002F * size);
                }
                CHECK(distance(moveAndSlide(world, standing, {7, 0}).moved, {5.2F, 2.4F}) < 0.002F * size);
            }
        }
    }
}

TEST_CASE("a corner that rounding has sunk in a slope does not catch on the side of the next tile" *
          doctest::test_suite("strict")) {
    const auto tile = [](Vec2 at) { return Polygon{{at, at + Vec2{1, 0.5F}, at + Vec2{1, -0.5F}, at + Vec2{0, -1}}}; };
    const World world = worldOf({tile({-49998, 50001}), tile({-49997, 50001.5F})});
    const Shape mover = OBB{{-49997.4102F, 50001.543F}, {0.35F, 0.2F}, 0.4F};
    const Vec2 way = Vec2{2, 1}.normalized();
    for (const float press : {0.33F, 0.44F, 2.0F})
        CHECK(dot(moveAndSlide(world, mover, way * 0.125F - way.perp() * press).moved, way) > 0.1F);
}

TEST_CASE("a tilted box whose face passes within the tolerance of the next tile does not catch on it" *
          doctest::test_suite("strict")) {
    const World wall = worldOf({AABB{{-50000, 50007}, {-49999, 50008}}, AABB{{-50000, 50008}, {-49999, 50009}}});
    const Shape mover = OBB{{-50000.4023F, 50008.0156F}, {0.35F, 0.2F}, 0.4F};
    CHECK(moveAndSlide(wall, mover, {0.448572F, 0.167332F}).moved.y > 0.16F);
}

TEST_CASE("a box is not thrown by the round end of a link in a chain of capsules") {
    const World chain = worldOf({Capsule{{5000, 0}, {5032, 0}, 2}, Capsule{{5032, 0}, {5064, 0}, 2}});
    const Slide slide = moveAndSlide(chain, Shape(AABB{{5032.04F, 2}, {5044.04F, 20}}), {-5, -0.25F}, sideOn);
    CHECK((movedBy(slide, {-5, 0}) && slide.ground));
}

TEST_CASE("a platform shoves a ball over the crest that it rests on") {
    const World world = worldOf({Polygon{{{96, 32}, {112, 32}, {96, 48}}}, OBB{{113.27984F, 48}, {8, 48}, 0}});
    CHECK(
        movedBy(moveAndSlide(world, Shape(Circle{{99.99984F, 51.919758F}, 5.6F}), {0, 0}, sideOn), {-0.32F, 0.3015F}));
}

TEST_CASE("a mover comes up out of tiles that overlap a little") {
    const World world =
        worldOf({AABB{{-500, 0}, {500, 16.01F}}, AABB{{-500, 16}, {500, 32.01F}}, AABB{{-500, 32}, {500, 48}}});
    CHECK(movedBy(moveAndSlide(world, Shape(Circle{{0, 30}, 5}), {0, 0}, sideOn), {0, 23}));
}

TEST_CASE("a mover snaps down only as far as it may, and only onto ground") {
    const World stairs = worldOf({AABB{{-9, -9}, {1, 0}}, AABB{{1, -9}, {9, -2}}, ramp({10, -9}, {2, 8})});
    const Slide snapped = moveAndSlide(stairs, crate, {3, 0}, {.up = {0, 1}, .snapDistance = 2});
    CHECK(movedBy(snapped, {3, -2}));
    CHECK((snapped.ground && snapped.ground->id == 1));
    CHECK(movedBy(moveAndSlide(stairs, crate, {3, 0}, {.up = {0, 1}, .snapDistance = 1.9F}), {3, 0}));
    CHECK(movedBy(moveAndSlide(stairs, crate, {3, 0}, {.snapDistance = 5}), {3, 0}));
    CHECK(movedBy(moveAndSlide(stairs, crate, {10.5F, 0}, {.up = {0, 1}, .snapDistance = 9}), {10.5F, 0}));
}

TEST_CASE("a one-way platform blocks only as ground") {
    const SlideOptions options{.up = {0, 1}, .oneWayLayers = 2};
    for (const Shape& platform : {Shape(AABB{{-5, -1}, {5, 0}}), Shape(Segment{{-5, 0}, {5, 0}})}) {
        World world;
        world.add(platform, 2);
        const auto from = [&](Vec2 offset, Vec2 motion) {
            return moveAndSlide(world, translated(crate, offset), motion, options);
        };
        CHECK(movedBy(from({0, 3}, {1, -9}), {1, -3}));
        CHECK(from({0, 3}, {1, -9}).ground);
        CHECK(movedBy(from({0, -5}, {0, 9}), {0, 9}));
        CHECK(movedBy(from({-9, -1}, {20, 0}), {20, 0}));
        CHECK(movedBy(from({0, -0.1F}, {0, -5}), {0, -5}));
        CHECK_FALSE(from({0, -0.1F}, {0, 0}).ground);
        CHECK(movedBy(moveAndSlide(world, translated(crate, {0, -5}), {0, 9}, {.oneWayLayers = 2}),
                      {0, 3 + boundsOf(platform).min.y}));
    }
    World tiles;
    tiles.add(AABB{{-4, -1}, {0, 0}}, 2);
    tiles.add(AABB{{0, -1}, {4, 0}}, 2);
    CHECK(movedBy(moveAndSlide(tiles, Shape(Circle{{0, 2}, 0}), {0, -9}, options), {0, -2}));
    CHECK(movedBy(moveAndSlide(tiles, Shape(Circle{{0, -2}, 0}), {0, 9}, options), {0, 9}));
}

TEST_CASE("a mover inside a one-way platform meets none of its seams") {
    const SlideOptions options{.up = {0, 1}, .oneWayLayers = 2, .snapDistance = 1};
    World boxes, lines, rods, slope;
    for (int i = -2; i < 6; ++i) {
        const float x = 16 * static_cast<float>(i);
        boxes.add(AABB{{x, -4}, {x + 16, 0}}, 2);
        lines.add(Segment{{x, 0}, {x + 16, 0}}, 2);
        rods.add(Capsule{{x, -1}, {x + 16, -1}, 1}, 2);
        slope.add(Segment{{x, -x / 2}, {x + 16, -x / 2 - 8}}, 2);
    }
    for (const World* world : {&boxes, &lines, &rods}) {
        for (const Shape& mover : {Shape(Circle{{8, 6}, 8}), Shape(Capsule{{8, 7.5F}, {8, 20}, 8}),
                                   Shape(Polygon{{{8, -2}, {15, 2}, {8, 9}, {1, 2}}})}) {
            for (const Vec2 motion : {Vec2{8, 0}, Vec2{-8, -0.5F}, Vec2{60, 0}, Vec2{5, 0}}) {
                const Slide slide = moveAndSlide(*world, mover, motion, options);
                CHECK((movedBy(slide, motion) && slide.count == 0 && !slide.ground));
            }
            const Shape standing = translated(mover, {0, -boundsOf(mover).min.y});
            CHECK(movedBy(moveAndSlide(*world, standing, {40, -3}, options), {40, 0}));
        }
    }
    CHECK(movedBy(moveAndSlide(slope, AABB{{12, -7}, {20, 1}}, {0, -5}, options), {0, -5}));

    INFO("a one-way floor still bears a mover that is passing through something on it");
    boxes.add(AABB{{16, 0}, {32, 16}}, 2);
    for (Shape mover : {Shape(Circle{{0, 8}, 8}), Shape(crate)}) {
        for (int frame = 0; frame < 24; ++frame) {
            const Slide slide = moveAndSlide(boxes, mover, {2, -1}, options);
            REQUIRE((movedBy(slide, {2, 0}) && slide.ground));
            mover = translated(mover, slide.moved);
        }
    }
}

TEST_CASE("a box that is pressed down does not hop on a floor of triangles") {
    World world;
    for (int i = -1; i < 5; ++i) {
        const float x = 16 * static_cast<float>(i);
        world.add(Polygon{{{x, 0}, {x + 16, 0}, {x, -16}}});
        world.add(Polygon{{{x + 16, -16}, {x + 16, 0}, {x, -16}}});
    }
    for (const Vec2 motion : {Vec2{1, -8}, Vec2{-1, -8}, Vec2{2, -1}, Vec2{-2, -2}}) {
        for (const SlideOptions& options : {sideOn, SlideOptions{}}) {
            Shape box = AABB{{24, 0}, {40, 16}};
            for (int frame = 0; frame < 12; ++frame) {
                const Slide slide = moveAndSlide(world, box, motion, options);
                REQUIRE(movedBy(slide, {motion.x, 0}));
                box = translated(box, slide.moved);
            }
        }
    }
}

TEST_CASE("a box that is pressed down does not stick on a ramp of columns") {
    for (const float rise : {4.0F, 8.0F, 16.0F}) {
        World world = worldOf({AABB{{-99, -16}, {0, 0}}});
        for (int i = 0; i < 4; ++i) {
            const Vec2 foot = Vec2{16, rise} * static_cast<float>(i);
            world.add(Polygon{{foot, {foot.x, -16}, {foot.x + 16, -16}, foot + Vec2{16, rise}}});
        }
        for (const Vec2 motion : {Vec2{1, -1}, Vec2{1, -8}, Vec2{2, -4}, Vec2{3, -0.5F}}) {
            INFO("rise " << rise << ", motion " << motion.x << ", " << motion.y);
            AABB box{{-18, 0}, {-6, 20}};
            for (int frame = 0; frame < 42 / static_cast<int>(motion.x); ++frame)
                box = translated(box, moveAndSlide(world, box, motion, sideOn).moved);
            CHECK(distance({box.max.x, box.min.y}, Vec2{16, rise}.normalized() * 36) < 0.01F);
        }
    }
}

TEST_CASE("a mover that is buried in a block of tiles comes out as from one piece") {
    for (const int across : {6, 24}) {
        const World world = blockOfTiles(across);
        for (const float depth : {14.0F, 22.0F, 26.0F, 28.0F, 30.0F, 32.0F, 45.0F}) {
            INFO(across << " across, depth " << depth);
            for (const Shape& mover :
                 {Shape(AABB{{42, -depth}, {54, 12 - depth}}), Shape(Circle{{46, 6 - depth}, 6})}) {
                const Slide slide = moveAndSlide(world, mover, {0, 0}, sideOn);
                CHECK((movedBy(slide, {0, depth}) && slide.ground && slide.count > 0));
            }
        }
        CHECK(movedBy(moveAndSlide(world, AABB{{18, -54}, {30, -42}}, {0, 0}), {-30, 0}));
        CHECK(movedBy(moveAndSlide(world, AABB{{42, -78}, {54, -66}}, {0, 0}, sideOn), {0, -30}));
    }
    const Transform pose = Transform::fromAngle({5, 7}, 0.5F);
    CHECK(movedBy(moveAndSlide(blockOfTiles(6, pose), transformed(Circle{{46, -24}, 6}, pose), {0, 0}),
                  pose.axis.perp() * 30));
}

TEST_CASE("a mover that is crushed between tiles is not taken for buried") {
    for (const float gap : {11.0F, 5.0F, 0.5F}) {
        World world = blockOfTiles(6);
        for (Id id = 0; id < 36; ++id) world.add(translated(world.shape(id), {0, 96 + gap}));
        for (const float feet : {0.0F, -3.0F, -8.0F}) {
            INFO("gap " << gap << ", feet " << feet);
            if (feet + 12 < gap) continue;
            CHECK(moveAndSlide(world, AABB{{42, feet}, {54, feet + 12}}, {0, 0}, sideOn).stuck);
            CHECK(moveAndSlide(world, Circle{{46, feet + 6}, 6}, {0, 0}).stuck);
        }
    }
    INFO("a crusher that has closed does not push it through the floor");
    CHECK(moveAndSlide(worldOf({flatGround, AABB{{-50, 0}, {50, 20}}}), crate, {0, 0}, sideOn).moved.y >= 0);
}

TEST_CASE("a mover with no thickness that starts right on a floor with none stays on top") {
    for (const Segment floor :
         {Segment{{-50, 0}, {50, 0}}, Segment{{50, 0}, {-50, 0}}, Segment{{50, 10}, {-50, -10}}}) {
        for (const Shape& mover : {Shape(Circle{{0, 0}, 0}), Shape(Segment{floor.a / 16, floor.b / 16})}) {
            for (const std::uint32_t oneWayLayers : {0U, 1U}) {
                const Slide slide =
                    moveAndSlide(worldOf({floor}), mover, {0, -5}, {.up = {0, 1}, .oneWayLayers = oneWayLayers});
                CHECK(movedBy(slide, {0, 0}));
                CHECK(slide.ground);
            }
        }
    }
}

TEST_CASE("ground that a move found just past a crest is still there at rest" * doctest::test_suite("strict")) {
    const Vec2 crest{-180, -265.772675F};
    const World world = worldOf({Segment{{-181, -266.196381F}, crest}, Segment{crest, {-179, -265.807831F}}});
    const Circle ball{{-180.008636F, -265.185303F}, 0.4F};
    const SlideOptions options{.up = {0, 1}, .oneWayLayers = 1};
    const Slide slide = moveAndSlide(world, ball, {-0.100090079F, -0.227777869F}, options);
    CHECK(slide.ground);
    CHECK(moveAndSlide(world, translated(ball, slide.moved), {0, 0}, options).ground);
}

TEST_CASE("the side of a one-way box does not stop a flat mover that is rising") {
    const Slide slide = moveAndSlide(worldOf({AABB{{10, -5}, {20, 5}}}), Segment{{0, 0}, {8, 0}}, {4, 3},
                                     {.up = {0, 1}, .oneWayLayers = 1});
    CHECK(movedBy(slide, {4, 3}));
}

TEST_CASE("a mover is pushed out by the shortest way" * doctest::test_suite("strict")) {
    const Slide lifted = moveAndSlide(worldOf({translated(flatGround, {0, 0.25F})}), crate, {3, -1}, sideOn);
    CHECK((lifted.moved == Vec2{3, 0.25F} && lifted.ground && lifted.count == 1));
    CHECK(movedBy(moveAndSlide(worldOf({flatGround, AABB{{-9, 0}, {-0.5F, 9}}}), crate, {0, 0}), {0.5F, 0}));
    CHECK(movedBy(moveAndSlide(worldOf({flatGround, AABB{{0.5F, -9}, {9, 9}}}), translated(crate, {0, -0.2F}), {0, 0}),
                  {-0.5F, 0.2F}));

    INFO("a platform shoves it up a slope");
    CHECK(movedBy(moveAndSlide(worldOf({ramp({1, 0}, {40, 30}), AABB{{-9, 0}, {-0.6F, 9}}}), crate, {0, 0}),
                  {0.4F, 0.3F}));

    INFO("sunk across a seam, where each tile alone would push it sideways");
    const World tiles = worldOf({AABB{{-9, -9}, {0, 0}}, AABB{{0, -9}, {9, 0}}});
    for (const float x : {0.0F, 0.2F, -0.9F})
        CHECK(movedBy(moveAndSlide(tiles, translated(crate, {x, -1.5F}), {0, 0}), {0, 1.5F}));

    const Polygon valley{{{-9, 9}, {-9, -9}, {9, -9}, {9, 9}, {0, 0}}};
    CHECK(movedBy(moveAndSlide(worldOf({valley}), translated(crate, {0, 0.5F}), {0, 0}), {0, 0.5F}));
}

TEST_CASE("a crushed mover is stuck, and is never pushed through the floor") {
    for (const Shape& floor : {Shape(flatGround), Shape(Segment{{-100, 0}, {100, 0}})}) {
        for (const float ceiling : {1.99F, 1.5F, 0.4F}) {
            const World world = worldOf({floor, AABB{{-50, ceiling}, {50, 20}}});
            for (const Shape& mover : {Shape(crate), Shape(Circle{{0, 1}, 1})}) {
                const Slide slide = moveAndSlide(world, mover, {1, -1}, sideOn);
                CHECK((slide.stuck && slide.moved == Vec2{0, 0} && slide.count == 2));
                CHECK((slide.ground && slide.ground->id == 0));
            }
        }
    }
    INFO("only just under the edge, it slips out");
    CHECK(movedBy(moveAndSlide(worldOf({flatGround, AABB{{0.5F, 1.75F}, {50, 20}}}), crate, {0, 0}), {-0.5F, 0}));
}

TEST_CASE("a ceiling does not squeeze a mover off the end of a short platform") {
    for (const float end : {0.0F, 1.0F, 2.0F}) {
        const World world = worldOf({AABB{{-2, -1}, {end, 0}}, AABB{{-50, 1.75F}, {50, 20}}});
        CHECK(moveAndSlide(world, crate, {0, 0}, sideOn).stuck);
    }
}

TEST_CASE("a mover comes to rest in an acute wedge, and can leave it") {
    Random random(3);
    for (int i = 0; i < 42; ++i) {
        const Vec2 tip = random.point(i % 2 == 0 ? 5 : 50000), way = random.direction();
        const float spread = random.uniform(0.02F, 0.5F);
        const Vec2 left = tip - (way + way.perp() * spread) * 900, right = tip - (way - way.perp() * spread) * 900;
        const World world = i % 3 == 0 ? worldOf({Polygon{{left, tip, right, tip + way * 900}}})
                                       : worldOf({Segment{tip, left}, Segment{tip, right}});
        Shape mover =
            randomShape(random, convexKinds[static_cast<std::size_t>(i) % convexKinds.size()], tip - way * 600, 8);
        const Vec2 push = way * 50 + random.point(10);
        INFO("case " << i);
        for (int frame = 0; frame < 25; ++frame) mover = translated(mover, moveAndSlide(world, mover, push).moved);
        const Slide rest = moveAndSlide(world, mover, push);
        CHECK((rest.moved == Vec2{0, 0} && !rest.stuck));
        CHECK(clipped(push, rest) == Vec2{0, 0});
        CHECK(distance(moveAndSlide(world, mover, way * -20).moved, way * -20) < 0.1F);
    }
}

TEST_CASE("a mover slides down a corridor that it just fits" * doctest::test_suite("strict")) {
    for (const float angle : {0.0F, 0.3F, 2.0F}) {
        for (const Vec2 origin : {Vec2{0, 0}, Vec2{50000, -50000}}) {
            const Transform pose = Transform::fromAngle(origin, angle);
            World world;
            for (int i = -1; i < 30; ++i)
                for (const float y : {-16.0F, 16.0F})
                    world.add(transformed(boxFromCenter({16 * static_cast<float>(i), y}, {8, 8}), pose));
            for (const Shape& local : {Shape(Circle{{0, 0}, 8}), Shape(AABB{{-8, -8}, {8, 8}})}) {
                Shape mover = transformed(local, pose);
                for (int frame = 0; frame < 100; ++frame) {
                    INFO("angle " << angle << " at " << origin.x << " kind " << local.index() << " frame " << frame);
                    const Slide slide = moveAndSlide(world, mover, pose.axis * 4 + pose.axis.perp());
                    REQUIRE(distance(slide.moved, pose.axis * 4) < 0.05F);
                    mover = translated(mover, slide.moved);
                }
            }
        }
    }
}

TEST_CASE("a wall is among the contacts however many tiles the mover stands on") {
    World world;
    for (int i = -20; i < 20; ++i) world.add(boxFromCenter({static_cast<float>(i), -0.5F}, {0.5F, 0.5F}));
    world.add(AABB{{10, 0}, {11, 9}});
    const Slide slide = moveAndSlide(world, AABB{{-10, 0}, {10, 1}}, {1, -1});
    CHECK(slide.count == 8);
    CHECK(clipped({1, -1}, slide) == Vec2{0, 0});
}

TEST_CASE("moveAndSlide allocates nothing, and refuses a concave mover") {
    Random random(5);
    const World world = worldOf({flatGround, starPolygon(random, 12, {9, 2}, 2, 4)});
    for (const Shape& mover :
         {Shape(crate), Shape(convexPolygon(random, 5, {0, 0.5F}, 1)), Shape(convexPolygon(random, 30, {0, 0.5F}, 1))})
        CHECK(allocationsIn([&] { return moveAndSlide(world, mover, {12, -1}, sideOn); }).count == 0);
    CHECK(asserts("decompose", [&] { return moveAndSlide(world, world.shape(1), {1, 0}); }));
}

TEST_CASE("any bits at all end in some Slide" * doctest::test_suite("strict")) {
    Random random(9);
    for (int i = 0; i < 100; ++i) {
        World world;
        for (const Kind kind : allKinds) {
            const Shape shape = wildShape(random, kind, 12);
            assertionFrom([&] { return world.add(shape, 1 + (random.bits() & 1U)); });
        }
        const Shape mover = wildShape(random, convexKinds[random.below(convexKinds.size())], 12);
        const auto number = [&] { return random.oneIn(6) ? random.wildFloat() : random.uniform(-4, 4); };
        const Vec2 motion{number(), number()};
        const SlideOptions options{{}, {number(), number()}, number(), 2, number()};
        assertionFrom([&] { CHECK(moveAndSlide(world, mover, motion, options).count <= 8); });
    }
}
