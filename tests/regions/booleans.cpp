// united, intersected, subtracted and filled.
#include "../outline/drawings.hpp"
#include "../outline/sketches.hpp"
#include "../support/allocations.hpp"
#include "../support/shapes.hpp"
#include "region_laws.hpp"

#include <doctest/doctest.h>

#include <limits>

namespace flatland::test::regions {
namespace {

Polygon boxRing(Vec2 low, Vec2 high) { return outlineOf(AABB{low, high}); }

/// The area that two convex figures share: one is cut by each edge of the other.
double sharedArea(const Figure& a, const Figure& b) {
    const auto twiceArea = [](const std::vector<Point>& ring) {
        double sum = 0;
        for (std::size_t i = 2; i < ring.size(); ++i) sum += (ring[i - 1] - ring[0]).cross(ring[i] - ring[0]);
        return sum;
    };
    if (std::abs(twiceArea(b.ring)) < 1e-7) return 0;  // too thin to have sides to cut by
    std::vector<Point> kept = a.ring;
    for (std::size_t i = 0; i < b.ring.size(); ++i) {
        if ((b.corner(i + 1) - b.corner(i)).length() < 1e-9) continue;  // a triangle's missing side
        std::vector<double> heights(kept.size());  // each once, since a second might be fused differently
        for (std::size_t j = 0; j < kept.size(); ++j)
            heights[j] = (b.corner(i + 1) - b.corner(i)).cross(kept[j] - b.corner(i)) * twiceArea(b.ring);
        std::vector<Point> cut;
        for (std::size_t j = 0; j < kept.size(); ++j) {
            const Point p = kept[j], q = kept[(j + 1) % kept.size()];
            const double atP = heights[j], atQ = heights[(j + 1) % kept.size()];
            if (atP >= 0) cut.push_back(p);
            if (atP * atQ < 0) cut.push_back(p + (q - p) * (atP / (atP - atQ)));
        }
        kept = cut;
    }
    return std::abs(twiceArea(kept)) / 2;
}

double sharedArea(const Polygon& a, const Polygon& b) {
    double sum = 0;
    const std::vector<Figure> pieces = trapezoidsOf(figureOf(Shape(b)));
    for (const Figure& one : trapezoidsOf(figureOf(Shape(a))))
        for (const Figure& other : pieces) sum += sharedArea(one, other);
    return sum;
}

/// On a small grid, where most edges overlap or meet at corners. Turned, those become near misses; and far away, a
/// cell is only some hundred floats wide.
Transform placeFor(Random& random, int round) {
    if (round % 4 == 0) return {};
    const Vec2 position = random.point(round % 4 == 1 ? 2.0F : round % 4 == 2 ? 900.0F : 200000.0F);
    return Transform::fromAngle(position, random.oneIn(4) ? 1e-4F : random.angle());
}

Rings scribbles(Random& random, std::size_t count, Transform place) {
    Rings rings;
    while (rings.size() < count)
        rings.push_back(transformed(outline::scribble(random, 3 + random.below(6), {0, 0}, 3), place));
    return rings;
}

}  // namespace

TEST_CASE("two boxes give what they do on paper") {
    const AABB a{{0, 0}, {4, 4}}, b{{2, 1}, {6, 3}};
    CHECK(*intersected(a, b) == Regions{{boxRing({2, 1}, {4, 3}), {}}});
    CHECK(*united(a, b) == Regions{{{{{0, 0}, {4, 0}, {4, 1}, {6, 1}, {6, 3}, {4, 3}, {4, 4}, {0, 4}}}, {}}});
    CHECK(*subtracted(b, a) == Regions{{boxRing({4, 1}, {6, 3}), {}}});
    CHECK(*subtracted(a, AABB{{1, 1}, {2, 3}}) == Regions{{outlineOf(a), {{{{1, 1}, {1, 3}, {2, 3}, {2, 1}}}}}});
    CHECK(subtracted(a, a)->empty());

    INFO("where they only touch");
    CHECK(*united(a, translated(a, {4, 0})) == Regions{{boxRing({0, 0}, {8, 4}), {}}});
    CHECK(intersected(a, translated(a, {4, 0}))->empty());
    CHECK(united(a, translated(a, {4, 4}))->size() == 2);
}

TEST_CASE("a hole that touches the outline is a ring of its own, and an island is a Region of its own") {
    const Regions bitten = *subtracted(AABB{{0, 0}, {4, 4}}, Polygon{{{0, 2}, {2, 1}, {2, 3}}});
    CHECK(bitten == Regions{{boxRing({0, 0}, {4, 4}), {{{{0, 2}, {2, 3}, {2, 1}}}}}});

    const Regions nested = *filled({boxRing({0, 0}, {9, 9}), boxRing({1, 1}, {8, 8}), boxRing({2, 2}, {7, 7}),
                                    boxRing({3, 3}, {4, 4}), boxRing({3, 5}, {4, 6})});
    REQUIRE(nested.size() == 2);
    CHECK((area(nested[0]) == 81 - 49 && area(nested[1]) == 25 - 2 && nested[1].holes.size() == 2));
}

TEST_CASE("filled mends a drawing by either rule") {
    const Polygon bowTie{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}};
    CHECK(describe(decompose(bowTie).error().fault).find("filled") != std::string_view::npos);
    CHECK(*filled(bowTie) == Regions{{{{{0, 0}, {2, 2}, {0, 4}}}, {}}, {{{{2, 2}, {4, 0}, {4, 4}}}, {}}});
    const Rings twice{boxRing({0, 0}, {4, 4}), boxRing({1, 1}, {3, 3})};
    CHECK(areaOf(*filled(twice)) == 12);
    CHECK(areaOf(*filled(twice, FillRule::nonZero)) == 16);
}

TEST_CASE("each figure of an operand is filled by itself, however it is drawn and wherever it lies") {
    const Polygon bowTie{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}}, backward{{{0, 0}, {0, 4}, {4, 4}, {4, 0}}};
    CHECK(areaOf(*united(Rings{bowTie, backward})) == 16);
    CHECK(areaOf(*united(Rings{backward, backward})) == 16);

    const Region leaky{backward, {boxRing({1, 1}, {3, 3}), boxRing({2, 2}, {6, 3}), {}, boxRing({7, 7}, {9, 9})}};
    CHECK(areaOf(*united(leaky)) == 16 - 4 - 1);
    const Polygon untidy{{{20, 0}, {20, 2}, {20, 4}, {24, 4}, {24, 4}, {24, 0}, {20, 0}}};
    const Regions far{leaky, {translated(bowTie, {10, 0}), {}}, {untidy, {}}, {translated(backward, {30, 0}), {}}};
    const Result<Regions> result = subtracted(far, Circle{{99, 0}, 1});
    CHECK(uncleanness(result) == "");
    CHECK(areaOf(*result) == 11 + 8 + 16 + 16);
}

TEST_CASE("a sliver that rounding turns over cuts nothing out of the figure under it" * doctest::test_suite("strict")) {
    Random random(7);
    const AABB box{{0, 0}, {1000, 1000}};
    for (int round = 0; round < 300; ++round) {
        const Vec2 a = random.point(15) + Vec2{20, 20}, b = random.point(15) + Vec2{20, 20};
        const Polygon sliver{{a, lerp(a, b, 0.4F), b}};
        REQUIRE(*united(std::vector<Shape>{box, sliver, OBB{a, {4, 1e-5F}, random.angle()}}) == *united(box));
    }
}

TEST_CASE("a clean Region that nothing comes near keeps every bit") {
    Random random(1);
    const Region islet{starPolygon(random, 30, {0.1F, 0.1F}, 0.01F, 0.02F), {}};
    const Regions land{islet, {boxRing({1000, 0}, {2000, 9}), {}}};
    CHECK(subtracted(land, Circle{{1500, 9}, 4})->front() == islet);
    CHECK(intersected(land, Circle{{1500, 9}, 4})->size() == 1);
}

TEST_CASE("scribbles give clean results that cover the right points" * doctest::test_suite("strict")) {
    Random random(1);
    for (int round = 0; round < 400; ++round) {
        const Transform place = placeFor(random, round);
        const Rings a = scribbles(random, 1 + random.below(3), place), b = scribbles(random, 1, place);
        INFO(sourceOf(a) << ", " << sourceOf(b));
        REQUIRE(booleanComplaint(a, b) == "");
    }
}

TEST_CASE("scribbles that are a few floats wide give clean results" * doctest::test_suite("strict")) {
    Random random(2);
    for (int round = 0; round < 600; ++round) {
        const Vec2 far{round % 2 == 0 ? 1.2e7F : -1.2e7F, 1e7F};
        const Rings rings{outline::scribble(random, 3 + random.below(14), far, 2 + round % 20)};
        INFO(sourceOf(rings));
        REQUIRE(uncleanness(filled(rings)) == "");
    }
}

TEST_CASE("areas agree with those of trapezoids") {
    Random random(3);
    const Polygon everywhere = boxRing({-999, -999}, {999, 999});
    for (int round = 0; round < 300; ++round) {
        const Rings rings = scribbles(random, 2, placeFor(random, round % 2));
        INFO(sourceOf(rings));
        const double a = sharedArea(rings[0], everywhere), b = sharedArea(rings[1], everywhere);
        const double both = sharedArea(rings[0], rings[1]);
        REQUIRE(std::abs(areaOf(*intersected(rings[0], rings[1])) - both) < 1e-4);
        REQUIRE(std::abs(areaOf(*united(rings[0], rings[1])) - (a + b - both)) < 1e-4);
        REQUIRE(std::abs(areaOf(*subtracted(rings[0], rings[1])) - (a - both)) < 1e-4);
    }
}

TEST_CASE("every kind of shape goes in as its outline" * doctest::test_suite("strict")) {
    Random random(4);
    for (int round = 0; round < 20; ++round) {
        std::vector<Shape> shapes;
        Rings outlines;
        for (const Kind kind : allKinds) {
            const Vec2 center = random.point(4);
            outlines.push_back(outlineOf(shapes.emplace_back(randomShape(random, kind, center, 2))));
        }
        const Result<Regions> whole = united(shapes);
        REQUIRE(uncleanness(whole) == "");
        CHECK(std::abs(areaOf(*whole) - areaOf(*united(outlines))) < 1e-4);
    }
}

TEST_CASE("results that are fed back grow neither points nor slivers" * doctest::test_suite("strict")) {
    Random random(5);
    const Regions ground = *united(starPolygon(random, 60, {3, 1}, 80, 100));
    std::vector<Circle> craters(12);
    for (Circle& crater : craters) crater = {random.direction() * 85, random.uniform(5, 20)};
    const Regions once = *subtracted(ground, craters), dug = *intersected(ground, craters);
    CHECK(intersected(once, craters)->empty());
    CHECK(pointsIn(*united(once, craters)) <= pointsIn(*united(ground, craters)) + 2 * craters.size());

    Regions land = once;
    for (int i = 0; i < 600; ++i) {
        const Circle& crater = craters[random.below(craters.size())];
        land = *(i % 3 == 0 ? united(land, *intersected(dug, crater)) : subtracted(land, crater));
    }
    land = *subtracted(land, craters);
    CHECK(uncleanness(land) == "");
    CHECK((land.size() == once.size() && pointsIn(land) < pointsIn(once) * 11 / 10));
    CHECK(std::abs(areaOf(land) - areaOf(once)) < 0.01);
}

TEST_CASE("cuts along one slanted line leave a straight side" * doctest::test_suite("strict")) {
    for (const float angle : {0.1F, 0.3F, 1.0F}) {
        const Vec2 start{100, 50}, way = Vec2::fromAngle(angle);
        Regions drilled = *united(AABB{{0, 0}, {1000, 400}}), filed = drilled;
        for (int i = 0; i < 120; ++i) {
            drilled = *subtracted(drilled, Capsule{start, start + way * (2 * static_cast<float>(i) + 10), 4});
            filed = *subtracted(filed, OBB{start + way * (0.3F * static_cast<float>(i)), {10, 4}, angle});
        }
        CHECK(uncleanness(drilled) + uncleanness(filed) == "");
        // Drawn once, they have 56 and 8.
        CHECK(pointsIn(drilled) < 80);
        CHECK(pointsIn(filed) < 30);
    }
}

TEST_CASE("taking away what was cut out leaves no hair" * doctest::test_suite("strict")) {
    Random random(8);
    int hairy = 0;
    for (int round = 0; round < 500; ++round) {
        const OBB plank{random.gridPoint(200) + Vec2{300, 300}, {80, 40}, random.angle()};
        const Circle bite{plank.center + random.gridPoint(60), 40};
        const Regions rest = *subtracted(plank, *intersected(plank, bite));
        hairy += pointsIn(rest) > pointsIn(*subtracted(plank, bite)) ? 1 : 0;
    }
    CHECK(hairy == 0);
}

TEST_CASE("tiles whose sides differ by a rounding are one piece" * doctest::test_suite("strict")) {
    for (const float size : {0.1F, 0.16F, 0.3F}) {
        std::vector<Shape> tiles;
        for (int cell = 0; cell < 40 * 30; ++cell) {
            const int row = cell / 40;
            const Vec2 low = Vec2{static_cast<float>(cell % 40), static_cast<float>(row)} * size - Vec2{3.3F, 0};
            const AABB box{low, low + Vec2{size, size}};
            tiles.push_back(cell % 7 == 0 ? Shape(outlineOf(box)) : Shape(box));
        }
        const Regions whole = *united(tiles);
        CHECK((whole.size() == 1 && pointsIn(whole) == 4));
    }
    INFO("a gap of one pixel stays, even where that is one float");
    CHECK(united({AABB{{1e7F, 0}, {1e7F + 4, 4}}, AABB{{1e7F + 5, 0}, {1e7F + 9, 4}}})->size() == 2);
}

TEST_CASE("thousands of bars that overlap on one baseline are not refused") {
    std::vector<AABB> bars;
    bars.reserve(5000);
    for (int i = 0; i < 5000; ++i) bars.push_back(translated(AABB{{0, 0}, {6000, 9}}, {static_cast<float>(i), 0}));
    CHECK(*united(bars) == *united(AABB{{0, 0}, {10999, 9}}));
}

TEST_CASE("empty input gives an empty result, and what has no area does nothing") {
    const AABB box{{0, 0}, {4, 4}};
    CHECK((united(Regions{})->empty() && united(Polygon{})->empty() && united(Region{})->empty()));
    CHECK((filled({})->empty() && filled(Rings{{}, {}})->empty() && intersected(box, Regions{})->empty()));
    const std::vector<Shape> flat{Segment{{-1, 2}, {9, 2}}, Circle{{2, 2}, 0}, Polygon{{{0, 0}, {2, 2}, {9, 9}}},
                                  Polygon{}};
    CHECK(united(flat)->empty());
    CHECK(*subtracted(box, flat) == *united(box));
}

TEST_CASE("a bad number is refused with its place" * doctest::test_suite("strict")) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const Polygon good = boxRing({0, 0}, {4, 4}), bad{{{0, 0}, {1, 0}, {nan, 1}}};
    CHECK(united(bad).error() == Problem{Fault::notFinite, 2});
    CHECK(subtracted(good, bad).error() == Problem{Fault::notFinite, 2});
    CHECK(filled({good, bad}).error() == Problem{Fault::notFinite, 6});
    CHECK(united(Regions{{good, {}}, {good, {bad}}}).error() == Problem{Fault::notFinite, 10});
    CHECK(intersected(good, std::vector<Shape>{good, bad}).error() == Problem{Fault::notFinite, 1, 2});
    CHECK(united(Circle{{0, 0}, -1}).error().fault == Fault::negativeSize);
    CHECK(united(AABB{{1, 1}, {0, 0}}).error().fault == Fault::insideOut);
    CHECK(united(OBB{{3e38F, 0}, {3e38F, 1e38F}, 0.3F}).error().fault == Fault::notFinite);
    CHECK(offset(good, nan).error().fault == Fault::notFinite);
    CHECK(offset(bad, 1).error() == Problem{Fault::notFinite, 2});
}

TEST_CASE("too many points or crossings are refused before they fill the memory") {
    std::vector<AABB> lattice;
    const auto weave = [&](int strips) {
        lattice.clear();
        for (int i = 0; i < strips; ++i) {
            const float at = 2 * static_cast<float>(i), end = 2 * static_cast<float>(strips);
            lattice.insert(lattice.end(), {{{at, -1}, {at + 1, end}}, {{-1, at}, {end, at + 1}}});
        }
    };
    weave(1100);
    Problem problem;
    CHECK(allocationsIn([&] { return problem = united(lattice).error(); }).bytes < 40'000'000);
    CHECK(problem.fault == Fault::tooLarge);

    INFO("under the limit, but past what is kept on trust");
    weave(190);
    const Regions woven = *united(lattice);
    CHECK((woven.size() == 1 && woven[0].holes.size() == std::size_t{189} * 189));

    Polygon huge;
    huge.points.resize(maxOutlinePoints + 1);
    CHECK(allocationsIn([&] { return problem = united(huge).error(); }).count == 0);
    CHECK((problem.fault == Fault::tooLarge && filled(huge).error() == problem));
}

TEST_CASE("any bits at all give a fault, or Regions that make a Compound" * doctest::test_suite("strict")) {
    Random random(6);
    for (int round = 0; round < 300; ++round) {
        std::vector<Shape> shapes(3);
        for (Shape& shape : shapes) shape = wildShape(random, allKinds[random.below(allKinds.size())], 12);
        const float amount = random.oneIn(3) ? random.wildFloat() : random.uniform(-2, 2);
        const OffsetOptions options{static_cast<Join>(round % 3), random.wildFloat(), std::abs(random.wildFloat())};
        for (const Result<Regions>& result :
             {subtracted(shapes[0], shapes), united(shapes), offset(shapes, amount, options)})
            CHECK((!result || makeCompound(*result)));
    }
}

}  // namespace flatland::test::regions
