// offset and outlineOf.
#include "../outline/sketches.hpp"
#include "../support/about.hpp"
#include "../support/shapes.hpp"
#include "region_laws.hpp"

#include <doctest/doctest.h>

namespace flatland::test::regions {

TEST_CASE("a box grows and shrinks as on paper") {
    const AABB box{{0, 0}, {40, 20}};
    CHECK(*offset(box, 5) == *united(AABB{{-5, -5}, {45, 25}}));
    CHECK(*offset(box, 0) == *united(box));
    CHECK(areaOf(*offset(box, 5, {.join = Join::bevel})) == 1500 - 4 * 12.5);
    CHECK(*offset(box, 5, {.mitreLimit = 1}) == *offset(box, 5, {.join = Join::bevel}));
    CHECK(*offset(box, 5, {.mitreLimit = 1.5F}) == *offset(box, 5));
    // The cut's ends are 4 out and 3 along, and so 5 from the corner.
    CHECK(areaOf(*offset(box, 4, {.mitreLimit = 1.25F})) == 48 * 28 - 4 * 0.5);

    const double arcs = areaOf(*offset(box, 5, {.join = Join::round})) - 1400;
    CHECK((25 * halfTurn < arcs && arcs < 5.01 * 5.01 * halfTurn));
    for (const Join join : {Join::mitre, Join::round, Join::bevel}) {
        CHECK(*offset(box, -5, {.join = join}) == *united(AABB{{5, 5}, {35, 15}}));
        for (const float amount : {-10.0F, -11.0F, -25.0F, -1e6F}) CHECK(offset(box, amount, {.join = join})->empty());
    }
}

TEST_CASE("an offset merges parts, splits them, and opens and closes holes") {
    const std::vector<AABB> bells{{{0, 0}, {20, 20}}, {{20, 8}, {40, 12}}, {{40, 0}, {60, 20}}};
    const Regions parted = *offset(bells, -3);
    CHECK(parted == *united(AABB{{3, 3}, {17, 17}}, AABB{{43, 3}, {57, 17}}));
    CHECK(*offset(parted, 13) == *united(AABB{{-10, -10}, {70, 30}}));

    const Regions frame = *subtracted(AABB{{0, 0}, {20, 20}}, AABB{{8, 8}, {12, 12}});
    CHECK(areaOf(*offset(frame, 1)) == 22 * 22 - 4);
    CHECK(areaOf(*offset(frame, -1)) == 18 * 18 - 36);
    for (const float amount : {2.0F, 3.0F, 50.0F}) CHECK(offset(frame, amount)->front().holes.empty());
}

TEST_CASE("a line or a point grows with ends that suit the join") {
    const Segment line{{0, 0}, {10, 0}};
    CHECK(*offset(line, 2) == *united(AABB{{-2, -2}, {12, 2}}));
    CHECK(*offset(line, 2, {.join = Join::bevel}) == *united(AABB{{0, -2}, {10, 2}}));
    CHECK(std::abs(areaOf(*offset(line, 2, {.join = Join::round})) - 40 - 4 * halfTurn) < 0.05);
    CHECK(*offset(Circle{{1, 1}, 0}, 2) == *united(AABB{{-1, -1}, {3, 3}}));
    CHECK((offset(line, -2)->empty() && offset(Polygon{}, 2)->empty()));

    INFO("so does one that is a line but for rounding");
    CHECK(std::abs(areaOf(*offset(AABB{{0, 0}, {1000, 1e-5F}}, 10)) - 1020 * 20) < 1);
    for (int i = 0; i < 20; ++i) {
        const Polygon turned =
            transformed(Polygon{{{0, 0}, {4, 0}, {10, 0}}}, Transform::fromAngle({1, 2}, static_cast<float>(i)));
        CHECK(std::abs(areaOf(*offset(turned, 2, {.join = Join::round})) - 40 - 4 * halfTurn) < 0.05);
    }
}

TEST_CASE("a round offset is all that is within the amount, and the other joins lie either side of it") {
    Random random(1);
    for (int round = 0; round < 120; ++round) {
        Polygon drawn = outline::scribble(random, 3 + random.below(8), {0, 0}, 5);
        if (round % 2 == 1) drawn = outline::misplaced(random, drawn, 50);
        const Regions whole = *united(drawn);
        if (isDegenerate(drawn)) continue;
        const float amount = random.oneIn(2) ? random.uniform(0.05F, 4) : random.uniform(-1, -0.05F);
        INFO(text(drawn) << " by " << text(amount));
        const Result<Regions> curved = offset(drawn, amount, {.join = Join::round, .tolerance = 0.02F});
        const Result<Regions> mitred = offset(drawn, amount, {.mitreLimit = 3});
        const Result<Regions> bevelled = offset(drawn, amount, {.join = Join::bevel});
        REQUIRE(uncleanness(curved) + uncleanness(mitred) + uncleanness(bevelled) == "");

        for (int i = 0; i < 60; ++i) {
            const Point point = drawn.points[random.below(drawn.points.size())] + random.point(2 * std::abs(amount));
            double gap = 1e9;
            for (const Polygon& ring : ringsIn(whole)) gap = std::min(outline::distanceToEdges(ring, point), gap);
            // How many amounts it is past the boundary, in the direction that the boundary moves.
            const bool isAhead = (coversOf(whole, point) == 0) == (amount > 0);
            const double past = (isAhead ? gap : -gap) / std::abs(precise(amount));
            const auto isSwept = [&](const Result<Regions>& result) {
                return (coversOf(*result, point) == 1) == (amount > 0);
            };
            if (past < 0.999) REQUIRE((isSwept(curved) && isSwept(mitred)));
            if (past > 1.001 + 0.02 / std::abs(precise(amount))) REQUIRE_FALSE(isSwept(curved));
            if (past > 1.001) REQUIRE_FALSE(isSwept(bevelled));
            if (past < -0.001) REQUIRE(isSwept(bevelled));
            if (past > 3.001) REQUIRE_FALSE(isSwept(mitred));
        }
    }
}

TEST_CASE("a crack's mitre does not coarsen a shrunk result") {
    const Polygon cracked{{{0, 0}, {100, 0}, {100, 100}, {50.00001F, 100}, {50, 60}, {50, 100}, {0, 100}}};
    const Regions shrunk = *offset(cracked, -0.3F);
    REQUIRE(shrunk.size() == 2);
    CHECK(isAbout(boundsOf(shrunk[0]).min, {0.3F, 0.3F}, 2e-4));
}

TEST_CASE("a needle's far corner leaves whole pixels whole") {
    const std::vector<Shape> shapes{Polygon{{{0, 0}, {1000, 0}, {1000, 0.001F}}}, AABB{{101, 101}, {104, 104}}};
    const Regions grown = *offset(shapes, 10);
    REQUIRE(grown.size() == 2);
    CHECK((boundsOf(grown[0]).min.x < -1e6F && boundsOf(grown[1]) == AABB{{91, 91}, {114, 114}}));
    CHECK(asserts("negative tolerance", [&] { return offset(shapes, 1, {.tolerance = -1}); }));
}

TEST_CASE("bevels do not double the points for ever, and can shrink a fine curve away") {
    Regions disc = *united(Circle{{0, 0}, 100});
    for (int i = 0; i < 10; ++i) disc = *offset(disc, 1, {.join = Join::bevel});
    CHECK(pointsIn(disc) < 500);
    CHECK(offset(outlineOf(Circle{{0, 0}, 100}, 1e-4F), -110, {.join = Join::bevel})->empty());
}

TEST_CASE("outlineOf holds the shape, and is within the tolerance of it" * doctest::test_suite("strict")) {
    Random random(2);
    for (int round = 0; round < 300; ++round) {
        const Vec2 center = random.point(round % 3 == 0 ? 5000 : 5);
        const Shape shape = randomShape(random, convexKinds[random.below(convexKinds.size())], center, 4);
        const float tolerance = random.oneIn(2) ? 0 : random.uniform(0.001F, 3);
        const Polygon polygon = outlineOf(shape, tolerance);
        INFO(text(shape) << " within " << tolerance);
        const Figure figure = figureOf(shape);
        const double accuracy = toleranceFor({polygon});
        for (const Vec2 point : polygon.points)
            REQUIRE(signedDistanceTo(figure, point) <=
                    (tolerance > 0 ? precise(tolerance) : figure.radius / 500) + 2 * accuracy);
        if (figure.radius == 0) continue;
        REQUIRE((isConvex(polygon) && outline::windsPositively(polygon)));
        for (const Segment edge : edges(polygon))
            for (const Point corner : figure.ring)
                REQUIRE(outline::distanceTo(edge, corner) >= figure.radius * (1 - 1e-12));
    }
    CHECK(outlineOf(Circle{{0, 0}, 10}).points.size() == 52);
    CHECK(outlineOf(Circle{{0, 0}, 10}, 1e-30F).points.size() < 1200);
    const AABB box = boundsOf(outlineOf(Circle{{3, 4}, 10}));
    CHECK((isAbout(box.min, {-7, -6}) && isAbout(box.max, {13, 14})));
    CHECK(outlineOf(Segment{{0, 0}, {1, 1}}) == Polygon{{{0, 0}, {1, 1}}});
    CHECK(asserts("negative tolerance", [] { return outlineOf(Circle{{0, 0}, 1}, -1); }));
}

}  // namespace flatland::test::regions
