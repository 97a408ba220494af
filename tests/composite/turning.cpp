// Casts that turn, at the seams of levels: worked cases, and random levels against the slow reference.
#include "../support/about.hpp"
#include "levels.hpp"

#include <doctest/doctest.h>

#include <flatland/flatland.hpp>

namespace flatland::test {
namespace {

/// One floor from x = -160 to 160 with its top at y = 0 and a seam every 16, as each kind of level.
std::vector<World> floorsAt(Transform place) {
    std::vector<Shape> tiles, links;
    Polygon ground{{{160, 90}, {161, 90}, {161, -16}, {-160, -16}, {-160, 0}}};  // a post at one end makes it concave
    TileGrid grid = *makeTileGrid(place.position - Vec2{160, 16}, {16, 16}, 20, 1);
    for (int i = 0; i < 20; ++i) {
        const float x = static_cast<float>(i - 10) * 16;
        tiles.push_back(transformed(Shape(Polygon{{{x, -16}, {x + 16, -16}, {x + 16, 0}, {x, 0}}}), place));
        links.push_back(transformed(Shape(Segment{{x, 0}, {x + 16, 0}}), place));
        ground.points.push_back({x + 16, 0});
        grid.set({i, 0}, 1);
    }
    std::vector<World> floors{worldOf(tiles), worldOf(links), worldOf({transformed(ground, place)}), {}};
    floors.back().add(transformed(*makeCompound(ground), place));
    if (place.axis.y == 0) floors.emplace_back().add(grid);
    return floors;
}

/// Calls `check(floor, sweep, up)`, for floors that are level or not, and near the origin or far from it. `sweep`
/// makes a Sweep from a start, a motion and a turn in the floor's own frame.
template <class Check>
void onEveryFloor(Check check) {
    for (const Transform place : {Transform{}, Transform::fromAngle({30, -20}, 0.4F), Transform{{3000, -2000}},
                                  Transform::fromAngle({-1000, 700}, -2)}) {
        int kind = 0;
        for (const World& floor : floorsAt(place)) {
            ++kind;
            INFO("floor " << kind << " at " << text(place.position));
            const auto sweep = [place](Vec2 start, Vec2 motion, float turn) {
                return Sweep{{transformed(start, place), place.axis}, transformed(motion, {{0, 0}, place.axis}), turn};
            };
            check(floor, sweep, place.axis.perp());
        }
    }
}

constexpr float quarterTurn = 1.57079637F;

TEST_CASE("what rolls, slides or grazes while it turns meets no seam") {
    onEveryFloor([](const World& floor, auto sweep, Vec2 up) {
        CHECK_FALSE(floor.timeOfImpact(Shape(Circle{{0, 0}, 10}), sweep({-100, 10}, {200, 0}, -20)));
        // Rounding decides which side of a slanted Segment another one lies on, so there it starts with one end up.
        const bool hasTwoSides = up.x != 0 && floor.size() > 1 && std::holds_alternative<Segment>(floor.shape(0));
        for (const Shape& plank :
             {Shape(AABB{{0, 0}, {40, 4}}), Shape(Segment{{0, 0}, {40, hasTwoSides ? 1.0F : 0.0F}})}) {
            CHECK_FALSE(floor.timeOfImpact(plank, sweep({0, 0}, {0, 0}, 1.5F)));
            CHECK_FALSE(floor.timeOfImpact(plank, sweep({-90, 0}, {150, 0}, 1.5F)));
            CHECK_FALSE(floor.timeOfImpact(plank, sweep({60, 0}, {-150, 0}, 0.3F)));
        }
        // The tip's arc just touches the floor, at a seam.
        CHECK_FALSE(floor.timeOfImpact(Shape(Segment{{0, 0}, {60, 0}}), sweep({0, 60}, {0, 0}, -3)));
        CHECK_FALSE(floor.timeOfImpact(Shape(Capsule{{0, 0}, {59, 0}, 1}), sweep({0, 60}, {0, 0}, -3)));
    });
}

TEST_CASE("a plank that slides over seams as it tips hits only when it lands") {
    onEveryFloor([](const World& floor, auto sweep, Vec2 up) {
        const auto hit = floor.timeOfImpact(Shape(AABB{{0, 0}, {40, 4}}), sweep({-90, 0}, {150, 0}, 2 * quarterTurn));
        REQUIRE(hit);
        CHECK((isAbout(hit->t, 0.5, 1e-3) && isAbout(hit->normal, up, 2e-3) && !hit->startedInside));
    });
}

TEST_CASE("a tip that lands square on a seam hits the surface") {
    onEveryFloor([](const World& floor, auto sweep, Vec2 up) {
        // After a quarter turn the tip is at (32, 0), and going straight down.
        for (const Shape& blade : {Shape(Circle{{0, 64}, 0}), Shape(Segment{{0, 64}, {-10, 64}}),
                                   Shape(Polygon{{{0, 64}, {-20, 63}, {-20, 65}}})}) {
            const auto hit = floor.timeOfImpact(blade, sweep({-32, 0}, {0, 0}, -2 * quarterTurn));
            REQUIRE(hit);
            CHECK((isAbout(hit->t, 0.5, 1e-4) && isAbout(hit->normal, up, 1e-3)));
        }
        const auto straight = floor.timeOfImpact(Shape(Segment{{0, 0}, {0, 9}}), sweep({32, 5}, {0, -10}, 1e-9F));
        REQUIRE(straight);
        CHECK((isAbout(straight->t, 0.5, 1e-3) && isAbout(straight->normal, up, 1e-3)));
    });
}

TEST_CASE("a blade that lies on the bend of a thin ledge lifts off it") {
    const Compound ledge = *makeCompound(Polyline{{{0, 16}, {32, 16}, {48, 0}}});
    for (const float start : {5.0F, -8.0F})
        CHECK_FALSE(timeOfImpact(Shape(Segment{{0, 0}, {40, 0}}), {{{start, 16.0001F}}, {0, 3}, 0.05F}, ledge));
}

TEST_CASE("a blade that spins with its tips grazing a seam does not hit it") {
    const World floor = worldOf({AABB{{38.16F, 21.48F}, {38.64F, 21.96F}}, AABB{{38.64F, 21.48F}, {39.12F, 21.96F}}});
    const Sweep spin{{{38.64F, 22.1699982F}, {-0.295609385F, 0.955308914F}}, {0.0003F, 0}, maxTurn};
    CHECK_FALSE(floor.timeOfImpact(Shape(Segment{{-0.21F, 0}, {0.21F, 0}}), spin));
}

TEST_CASE("a sweep so long that tiles are smaller than its tolerance still ends, and stops at a wall of them") {
    TileGrid grid = *makeTileGrid({0, 0}, {16, 16}, 200, 60);
    for (int i = 0; i < 200 * 30; ++i) grid.set({i % 200, i / 200}, 1);
    const Shape blade = Capsule{{0, 0}, {60, 0}, 1};
    CHECK_FALSE(timeOfImpact(blade, {{{100, 530}}, {1e8F, 5}, 1}, grid));
    const auto hit = timeOfImpact(blade, {{{-5000, 200}}, {1e8F, 5}, 1}, grid);
    CHECK((hit && isAbout(hit->t * 1e8F, 4940, 800)));
}

TEST_CASE("a turning mover that starts across a seam is led out of the whole solid") {
    const World floor = floorsAt({})[0];
    const auto hit = floor.timeOfImpact(Shape(AABB{{-5, -3}, {1, 3}}), {{{0, 1}}, {9, 0}, 2});
    REQUIRE(hit);
    CHECK((hit->startedInside && hit->t == 0 && hit->normal == Vec2{0, 1}));
}

TEST_CASE("a point that swings about in a closed room of thin walls stays in it") {
    Random random(5);
    const OBB room{{90, 70}, {8, 5}, 0.3F};
    const std::array<Segment, 4> walls = edges(room);
    const World world = worldOf({walls.begin(), walls.end()});
    Vec2 place = room.center;
    for (int frame = 0; frame < 4000; ++frame) {
        // As often as not, it is aimed at a corner.
        const Vec2 pivot = place + random.point(3),
                   aim = random.oneIn(2) ? walls[random.below(4)].a : place + random.point(9);
        const Sweep sweep{
            {pivot}, (aim - place) * random.uniform(0.9F, 1.5F), random.oneIn(2) ? 1e-7F : random.angle()};
        const Vec2 local = place - pivot;
        if (!contains(room, local + pivot) || signedDistance(room, local + pivot) > -1e-5F) continue;
        const auto hit = world.timeOfImpact(Shape(Circle{local, 0}), sweep);
        place = transformed(local, transformAt(sweep, hit ? hit->t : 1));
        INFO(text(local) << ", " << text(sweep));
        REQUIRE(signedDistanceTo(figureOf(room), place) < 0);
    }
}

std::string turningSeamLaws(const Level& level, Random& random, Verdict& verdict) {
    const Shape mover = moverIn(level, random);
    const Figure figure = figureOf(mover), part = figureOf(level.shapes[random.below(level.shapes.size())]);
    if (level.surface.depthOf(figure) > level.tolerance / 8) return "";

    // Half way through, a corner of the mover comes to a corner of the level.
    const Vec2 pivot = figure.corner(random.bits()).rounded();
    const Shape local = translated(mover, -pivot);
    const float turn = random.oneIn(3) ? 2 * quarterTurn : random.oneIn(2) ? 1e-6F : random.angle();
    const Vec2 tip =
        transformed(figureOf(local).corner(random.bits()).rounded(), Transform::fromAngle(pivot, turn / 2));
    const Sweep sweep{{pivot}, (part.corner(random.bits()).rounded() - tip) * 2, turn};
    const std::optional<CastContact> hit = level.world.timeOfImpact(local, sweep);

    const auto depthAt = [&](float t) {
        return level.surface.depthOf(figureOf(transformed(local, transformAt(sweep, t))));
    };
    const double slack = 4 * (level.tolerance + 2e-6 * precise(sweep.motion.length()));
    for (int i = 1; i <= 12; ++i)
        verdict.atMost(depthAt((hit ? hit->t : 1) * static_cast<float>(i) / 12), slack, "depth on the way");
    std::vector<CastContact> all;
    level.world.timeOfImpactAll(local, sweep, all);
    verdict.expect(hit ? !all.empty() && all[0] == *hit : all.empty(), "the first of all the contacts is the first");
    if (hit) {
        verdict.expect(!hit->startedInside, "a mover that only touches does not start inside");
        verdict.atMost(-depthAt(hit->t), slack, "the gap at a hit");
        // As in a plain cast, a mover with no width that starts across a joint may get a buried face's normal.
        if (hit->t > 0 || hasWidth(figure))
            verdict.expect(level.surface.hasNormal(hit->point, hit->normal, 2 * slack, 32 * slack),
                           "the surface has the normal");
    }
    if (verdict.passed()) return "";
    return "world.timeOfImpact(" + text(local) + ", " + text(sweep) + "), which gave " +
           (hit ? "t " + text(hit->t) + " and normal " + text(hit->normal) + " at " + text(hit->point) : "nothing");
}

TEST_CASE("in a level, a turning cast at a seam stops at the surface, with its normal" *
          doctest::test_suite("strict")) {
    for (const Placing placing : placings) CHECK_EQ(complaintsInLevels(placing, 10, turningSeamLaws), "");
}

}  // namespace
}  // namespace flatland::test
