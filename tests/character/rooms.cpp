// Movers at play for many frames, in pixels and in metres, at the origin and far from it.
#include "../support/print.hpp"
#include "../support/shapes.hpp"

#include <flatland/flatland.hpp>

#include <doctest/doctest.h>

#include <vector>

using namespace flatland;
using namespace flatland::test;

namespace {

/// Turns tile coordinates into a game's own.
struct Setting {
    float tile;
    Vec2 origin;

    Vec2 at(float x, float y) const { return origin + Vec2{x, y} * tile; }
    AABB tileAt(int column, int row) const {
        const auto x = static_cast<float>(column), y = static_cast<float>(row);
        return {at(x, y), at(x + 1, y + 1)};
    }
    /// The library's accuracy for a query that spans this many tiles.
    float tolerance(float tiles) const {
        return 2e-6F * tiles * tile + 2.5e-7F * (detail::maxOf(std::abs(origin.x), std::abs(origin.y)) + 64 * tile);
    }

    /// A box, a capsule, a circle, a turned box, a segment and a point, each within half a tile of `center`.
    std::vector<Shape> movers(Vec2 center) const {
        const Vec2 arm = Vec2{0, 0.2F} * tile;
        return {boxFromCenter(center, Vec2{0.375F, 0.45F} * tile),
                Capsule{center - arm, center + arm, 0.28F * tile},
                Circle{center, 0.4F * tile},
                OBB{center, Vec2{0.35F, 0.2F} * tile, 0.4F},
                Segment{center - arm, center + arm},
                Circle{center, 0}};
    }
};

constexpr std::array<Setting, 4> settings{
    {{16, {0, 0}}, {0.7F, {-3, -2}}, {16, {50000, -50000}}, {1, {-50000, 50000}}}};

constexpr int roomSide = 14;
enum class Walls { tiles, outline, lines };

/// The corners of a cave that keeps clear of the middle of the room.
Polygon caveOutline(Random& random, const Setting& setting) {
    return starPolygon(random, 22, setting.at(7, 7), 3 * setting.tile, 6.9F * setting.tile);
}

void addTiles(std::vector<Shape>& shapes, Random& random, const Setting& setting) {
    for (int row = 0; row < roomSide; ++row) {
        for (int column = 0; column < roomSide; ++column) {
            const AABB box = setting.tileAt(column, row);
            const std::array<Vec2, 4> c = corners(box);
            const std::size_t turn = random.below(4);
            const bool border = row % (roomSide - 1) == 0 || column % (roomSide - 1) == 0;
            if (std::abs(row - 7) < 2 && std::abs(column - 7) < 2) continue;
            if (border || random.oneIn(7)) shapes.emplace_back(box);
            else if (random.oneIn(9)) shapes.emplace_back(*makeConvex({c[turn], c[(turn + 1) % 4], c[(turn + 2) % 4]}));
        }
    }
}

struct Room {
    std::vector<Shape> solids;
    Polygon interior;
    World world;

    Room(Random& random, const Setting& setting, Walls walls) : interior(caveOutline(random, setting)) {
        if (walls == Walls::tiles) {
            addTiles(solids, random, setting);
            interior = {
                {setting.at(0.5F, 0.5F), setting.at(13.5F, 0.5F), setting.at(13.5F, 13.5F), setting.at(0.5F, 13.5F)}};
        } else if (walls == Walls::lines) {
            for (const Segment edge : edges(interior)) solids.emplace_back(edge);
        } else {
            // Two overlapping arcs of rock, each a concave polygon.
            for (const std::size_t start : {std::size_t{0}, std::size_t{11}}) {
                Polygon rock;
                for (std::size_t i = 0; i <= 12; ++i) rock.points.push_back(interior.points[(start + i) % 22]);
                for (std::size_t i = 13; i-- > 0;)
                    rock.points.push_back(setting.at(7, 7) +
                                          (rock.points[i] - setting.at(7, 7)).normalized() * (9 * setting.tile));
                solids.emplace_back(rock);
            }
        }
        for (const Shape& solid : solids) world.add(solid);
        for (int i = 0; i < 3; ++i) world.add(setting.tileAt(6 + i, 5), 2);
    }
};

void play(const Room& room, const Setting& setting, Shape mover, Random& random, int frames) {
    Vec2 wish{0, 0};
    SlideOptions options;
    for (int frame = 0; frame < frames; ++frame) {
        if (frame % 12 == 0) {
            wish = random.oneIn(4) ? random.gridPoint(1) : random.point(1);
            wish *= setting.tile * (random.oneIn(8) ? 30 : random.oneIn(8) ? 0.01F : 0.5F);
            options = {.filter = {1}};
            if (random.oneIn(2)) options = {{}, {0, 1}, 0.8F, 2, random.oneIn(2) ? setting.tile / 4 : 0};
        }
        INFO("frame " << frame << ": " << text(mover) << " by " << text(wish) << " up " << options.up.y);
        const Slide slide = moveAndSlide(room.world, mover, wish, options);
        REQUIRE_FALSE(slide.stuck);
        REQUIRE(slide.moved.length() <= wish.length() + options.snapDistance + 8 * setting.tolerance(60));
        mover = translated(mover, slide.moved);

        const Vec2 center = lerp(boundsOf(mover).min, boundsOf(mover).max, 0.5F);
        const bool thinWalls = std::holds_alternative<Segment>(room.solids[0]);
        REQUIRE(distance(room.interior, center) <= (thinWalls ? 0 : setting.tolerance(20)));
        const auto next = room.world.shapeCast(mover, {0, 0}, {1});
        REQUIRE_FALSE((next && next->startedInside));
    }
}

}  // namespace

TEST_CASE("movers never escape a room, stick in it or end inside it" * doctest::test_suite("strict")) {
    Random random(1);
    for (const Setting& setting : settings) {
        for (const Walls walls : {Walls::tiles, Walls::outline, Walls::lines}) {
            const Room room(random, setting, walls);
            INFO("tile " << setting.tile << " at " << setting.origin.x << ", walls " << static_cast<int>(walls));
            for (const Shape& mover : setting.movers(setting.at(7, 7)))
                play(room, setting, mover, random, walls == Walls::tiles ? 1200 : 200);
        }
    }
}

TEST_CASE("no speed is lost at a seam, on a floor, wall, ceiling or slope" * doctest::test_suite("strict")) {
    Random random(6);
    for (const Setting& setting : settings) {
        for (const Vec2 stride : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}, Vec2{1, 0.5F}, Vec2{1, -1}}) {
            const Vec2 way = stride.normalized(), out = way.perp();
            const Vec2 depth = (stride.x == 1 ? Vec2{0, -1} : -out) * setting.tile;
            World world;
            for (int i = -3; i < 60; ++i) {
                const auto corner = [&](int n) {
                    return setting.at(stride.x * static_cast<float>(n), stride.y * static_cast<float>(n));
                };
                if (stride.x * stride.y == 0) world.add(boxFromCorners(corner(i), corner(i + 1) + depth));
                else world.add(Polygon{{corner(i), corner(i + 1), corner(i + 1) + depth, corner(i) + depth}});
            }
            for (Shape mover : setting.movers(setting.at(out.x, out.y))) {
                mover = translated(mover, moveAndSlide(world, mover, out * (-2 * setting.tile)).moved);
                for (int frame = 0; frame < 120; ++frame) {
                    const float speed = setting.tile * (frame < 40 ? 0.125F : random.uniform(0, 0.6F));
                    const float press = setting.tile * (random.oneIn(3) ? 0 : random.uniform(0, 0.5F));
                    INFO(text(mover) << " along " << text(stride) << " at " << speed << " pressing " << press);
                    const Slide slide = moveAndSlide(world, mover, way * speed - out * press);
                    REQUIRE(std::abs(dot(slide.moved, way) - speed) <= 4 * setting.tolerance(2));
                    REQUIRE(std::abs(dot(slide.moved, out)) <= 4 * setting.tolerance(2));
                    mover = translated(mover, slide.moved);
                }
            }
        }
    }
}

TEST_CASE("a walker keeps its footing over hills, and does not creep when it stands" * doctest::test_suite("strict")) {
    Random random(99);
    for (const Setting& setting : settings) {
        Polygon hills{{setting.at(40, -30), setting.at(-2, -30)}};
        World lines;
        float height = 0;
        for (int i = -2; i <= 40; ++i) {
            hills.points.push_back(setting.at(static_cast<float>(i), height));
            if (i > -2) lines.add(Segment{hills.points[hills.points.size() - 2], hills.points.back()}, 2);
            height += i > 0 ? random.uniform(-0.6F, 0.6F) : 0;
        }
        World solid;
        solid.add(hills);
        const SlideOptions options{{}, {0, 1}, 0.8F, 2, setting.tile / 2};
        for (const World* world : {&solid, &lines}) {
            for (Shape mover : setting.movers(setting.at(0, 0.7F))) {
                for (int frame = 0; frame < 150; ++frame) {
                    const float speed = frame % 6 >= 4 ? 0 : 0.25F * setting.tile;
                    INFO("frame " << frame << ": " << text(mover) << " on " << world->size());
                    const Slide slide = moveAndSlide(*world, mover, {speed, -0.3F * setting.tile}, options);
                    REQUIRE(slide.ground);
                    REQUIRE(slide.moved.x >= 0.8F * speed - 3 * setting.tolerance(50));
                    if (frame % 6 == 5) REQUIRE(slide.moved == Vec2{0, 0});
                    mover = translated(mover, slide.moved);
                }
            }
        }
    }
}

TEST_CASE("a piston shoves a mover over tiles and up a ramp, and only then crushes it" *
          doctest::test_suite("strict")) {
    Random random(8);
    for (const Setting& setting : settings) {
        World world;
        for (int i = -4; i < 6; ++i) world.add(setting.tileAt(i, -1));
        world.add(Polygon{{setting.at(6, 0), setting.at(10, 0), setting.at(10, 2)}});
        world.add(AABB{setting.at(10, -9), setting.at(12, 40)});
        const Id piston = world.add(AABB{});
        for (Shape mover : setting.movers(setting.at(1, 0.5F))) {
            bool stuck = false;
            float face = 0;
            while (face < 10.2F && !stuck) {
                const AABB head{setting.at(face - 30, -30), setting.at(face, 40)};
                world.set(piston, head);
                INFO(text(mover) << " with the piston at " << face);
                const Slide slide = moveAndSlide(world, mover, {0, -0.2F * setting.tile}, {.up = {0, 1}});
                mover = translated(mover, slide.moved);
                stuck = slide.stuck;
                const AABB box = boundsOf(mover);
                const float room = setting.at(10, 0).x - head.max.x - (box.max.x - box.min.x);
                const float slack = 4 * setting.tolerance(80);
                REQUIRE((stuck ? room < slack : box.min.x > head.max.x - slack));
                REQUIRE(box.max.x < setting.at(10, 0).x + slack);
                REQUIRE(box.min.y > setting.origin.y - slack);
                face += random.uniform(0, 0.06F);
            }
            CHECK(stuck);
        }
    }
}
