// validate, isSimple, triangulate and decompose.
#include "../support/shapes.hpp"
#include "drawings.hpp"
#include "sketches.hpp"

#include <doctest/doctest.h>

namespace flatland::test::outline {
namespace {

Problem problemOf(const Drawing& drawing) { return triangulate(drawing.outline(), drawing.holes()).error(); }

double twiceAreaOf(const std::vector<Polygon>& pieces) {
    double sum = 0;
    for (const Polygon& piece : pieces) sum += std::abs(twiceArea(piece));
    return sum;
}

void checkOnGrid(const Drawing& drawing) {
    INFO(drawing.source());
    CHECK(gridComplaint(drawing) == "");
}

TEST_CASE("validate names the edges that cross, as they were given") {
    CHECK(validate(Polygon{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}}) == Problem{Fault::edgesCross, 0, 2});
    const Polygon padded{{{0, 0}, {0, 0}, {1, 1}, {4, 4}, {4, 0}, {3, 1}, {3, 1}, {0, 4}, {0, 0}}};
    CHECK(validate(padded) == Problem{Fault::edgesCross, 2, 6});
    CHECK(validate(Shape(padded)) == validate(padded));
    CHECK(validate(Shape(Circle{{0, 0}, -1})).fault == Fault::negativeSize);
}

TEST_CASE("an outline may touch itself, but not cross through a shared corner") {
    const Polygon touching{{{0, 0}, {2, 2}, {4, 0}, {4, 4}, {2, 2}, {0, 4}}};
    const Polygon crossing{{{0, 0}, {2, 2}, {4, 4}, {4, 0}, {2, 2}, {0, 4}}};
    const Polygon cornerOnEdge{{{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}}};
    const Polygon pinwheel{{{0, 0}, {2, 0}, {2, 2}, {0, 0}, {-2, -2}, {0, -2}, {0, 0}, {0, 2}, {-2, 0}}};
    CHECK(triangulate(touching)->size() == 2);
    CHECK(triangulate(cornerOnEdge)->size() == 2);
    CHECK(validate(crossing).fault == Fault::edgesCross);
    CHECK(validate(pinwheel).fault == Fault::edgesCross);
    for (const Polygon& outline : {touching, crossing, cornerOnEdge, pinwheel}) {
        CHECK(!isSimple(outline));
        checkOnGrid({{outline}});
    }
}

TEST_CASE("a collapsed outline is valid, but has no area to cover") {
    for (const Polygon& flat : {Polygon{}, Polygon{{{1, 2}}}, Polygon{{{0, 0}, {2, 2}, {1, 1}}}}) {
        CHECK(!validate(flat));
        CHECK(!isSimple(flat));
        CHECK(problemOf({{flat}}) == Problem{Fault::noArea});
    }
}

TEST_CASE("a spike is refused until it is cleaned") {
    const Polygon spiked{{{0, 0}, {4, 0}, {6, 0}, {4, 0}, {4, 4}}};
    CHECK(validate(spiked) == Problem{Fault::edgesCross, 1, 2});
    CHECK(triangulate(cleaned(spiked))->size() == 1);
}

TEST_CASE("holes may be given in braces") {
    const Polygon room{{{0, 0}, {9, 0}, {9, 9}, {0, 9}}}, pillar{{{3, 3}, {6, 3}, {6, 6}, {3, 6}}};
    CHECK(triangulate(room, {})->size() == 2);
    CHECK(triangulate(room, {pillar})->size() == 8);
    CHECK(decompose(room, {pillar})->size() >= 4);
    CHECK(decompose(room, {pillar, translated(pillar, {20, 0})}).error().fault == Fault::holeOutside);
}

TEST_CASE("a bad hole is named") {
    const Polygon outline = square({0, 0}, 10), fine = square({1, 1}, 4);
    CHECK(!problemOf({{outline, fine}}));
    CHECK(problemOf({{outline, fine, square({20, 0}, 1)}}) == Problem{Fault::holeOutside, 8, 1});
    CHECK(problemOf({{outline, square({2, 2}, 1), fine}}) == Problem{Fault::holeOutside, 4, 0});
    CHECK(problemOf({{fine, outline}}).fault == Fault::holeOutside);
    CHECK(problemOf({{outline, fine, square({9, 9}, 2)}}).fault == Fault::edgesCross);
    CHECK(problemOf({{outline, square({0, 2}, 2)}}).fault == Fault::edgesCross);
    CHECK(problemOf({{outline, fine, {{{7, 7}, {8, 8}}}}}) == Problem{Fault::noArea, 8, 1});
}

TEST_CASE("too many points are refused") {
    static_assert(maxOutlinePoints >= 1'000'000);
    const Polygon huge{std::vector<Vec2>(maxOutlinePoints + 1)};
    CHECK(validate(huge).fault == Fault::tooLarge);
    CHECK(triangulate(huge).error().fault == Fault::tooLarge);
    CHECK(decompose(square({0, 0}, 1), {&huge, 1}).error().fault == Fault::tooLarge);
}

TEST_CASE("a convex outline of up to 8 corners stays one piece") {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const Polygon outline = wrapped(scribble(random, 8, {0, 0}, 20).points);
        if (!isFlat(outline)) CHECK(decompose(redrawn(random, outline))->size() == 1);
    }
}

TEST_CASE("an L becomes two pieces, however fat, turned or sheared") {
    Random random(2);
    for (int i = 0; i < 300; ++i) {
        const Vec2 dent = Vec2{10, 10} + random.gridPoint(9), u = random.gridPoint(5), v = random.gridPoint(5);
        if (cross(u, v) == 0) continue;
        Polygon shape{{{0, 0}, {20, 0}, {20, dent.y}, dent, {dent.x, 20}, {0, 20}}};
        for (Vec2& point : shape.points) point = u * point.x + v * point.y;
        INFO(text(shape));
        CHECK(decompose(shape)->size() == 2);
    }
}

TEST_CASE("scribbles get the fault that brute force finds") {
    Random random(3);
    for (int i = 0; i < 1500; ++i) {
        Drawing drawing{{scribble(random, 3 + random.below(5), {0, 0}, random.whole(1, 4))}};
        while (random.oneIn(3)) drawing.rings.push_back(scribble(random, 3, {0, 0}, 2));
        checkOnGrid(drawing);
    }
}

TEST_CASE("crowded drawings, whose rings touch all over, are covered once") {
    Random random(4);
    std::size_t holes = 0, touching = 0;
    for (int i = 0; i < 120; ++i) {
        const Drawing drawing = grownSketch(random, 2 + i % 5, 150, i % 3 != 0, [&](const Drawing& changed) {
            if (random.oneIn(30)) checkOnGrid(changed);
            return !problemOf(changed);
        });
        checkOnGrid(drawing);
        holes += drawing.holes().size();
        touching += isSimple(drawing.outline()) ? 0 : 1;
    }
    CHECK(holes > 50);
    CHECK(touching > 50);
}

TEST_CASE("every way of writing an outline gives the same n - 2 triangles") {
    Random random(5);
    for (int i = 0; i < 150; ++i) {
        const Drawing clean{{cleaned(simpleSketch(random, 6, 40))}}, messy{{redrawn(random, clean.outline())}};
        INFO(messy.source());
        const std::vector<Triangle> triangles = *triangulate(clean.outline());
        CHECK(triangles.size() == clean.outline().points.size() - 2);
        CHECK((asPolygons(messy, *triangulate(messy.outline())) == asPolygons(clean, triangles)));
        CHECK((*decompose(messy.outline()) == *decompose(clean.outline())));
    }
}

template <class Corners>
std::vector<Triangle> earsOf(detail::Boundary boundary) {
    std::vector<Triangle> ears;
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, bool /*isLast*/) {
        ears.push_back({a, b, c});
    };
    CHECK(!detail::EarClipper<Corners>::clipAll(boundary, add));
    return ears;
}

/// Returns whether the drawing is sound and has no touches.
bool checkBesideSweepAndTree(const Drawing& drawing) {
    INFO(drawing.source());
    const detail::Rings rings{drawing.outline().points, drawing.holes()};
    if (detail::plainProblem(rings)) return false;
    detail::Boundary boundary;
    for (std::size_t i = 0; i < rings.size(); ++i)
        detail::addRing(boundary, rings[i], 0, i == 0 ? 1 : -1, detail::StraightPoints::drop);
    detail::List<detail::Sightline> seen;
    const bool isClear = detail::isSmallAndClear(boundary, rings.holes.size(), seen);
    detail::SweepLineReport report = detail::BoundarySweep<>::over(boundary);
    CHECK(isClear == (!report.problem && !report.touches));
    if (report.problem) return false;

    detail::bridgeHoles(boundary, report.sightlines);
    const auto isSame = [](detail::Sightline a, detail::Sightline b) { return a.from == b.from && a.to == b.to; };
    if (isClear)
        CHECK(std::equal(seen.begin(), seen.end(), report.sightlines.begin(), report.sightlines.end(), isSame));
    CHECK((earsOf<detail::CornerLanes<>>(boundary) == earsOf<detail::CornerTree<>>(boundary)));
    return isClear;
}

TEST_CASE("a small outline gets the answers that the sweep line and the tree would give" *
          doctest::test_suite("strict")) {
    Random random(9);
    std::size_t holes = 0;
    for (int i = 0; i < 40; ++i) {
        Drawing drawing = grownSketch(random, 5 + i % 8, 50, true, checkBesideSweepAndTree);
        holes += drawing.holes().size();
        // Rounded, and at sizes where a cross product of floats overflows or underflows.
        const Transform place{random.point(3), random.direction()};
        const float size = std::ldexp(1.0F, 35 * (i % 5 - 2));
        for (Polygon& ring : drawing.rings)
            for (Vec2& point : ring.points) point = transformed(point, place) * size;
        checkBesideSweepAndTree(drawing);
    }
    CHECK(holes > 30);
}

TEST_CASE("big outlines keep their area") {
    Random random(6);
    constexpr std::size_t count = 2000;
    for (const Drawing& drawing : {Drawing{{noisyRing(random, count, 0.4F)}}, Drawing{{spiral(count, 9)}},
                                   Drawing{{comb(count)}}, Drawing{sieve(random, count)}, Drawing{lattice(count)}}) {
        const double expected = 2 * std::abs(twiceArea(drawing.outline())) - twiceAreaOf(drawing.rings);
        const auto triangles = asPolygons(drawing, *triangulate(drawing.outline(), drawing.holes()));
        CHECK(triangles.size() == drawing.allEdges().size() + 2 * drawing.holes().size() - 2);
        CHECK(std::abs(twiceAreaOf(triangles) / expected - 1) < 1e-12);
        CHECK(std::abs(twiceAreaOf(asPolygons(*decompose(drawing.outline(), drawing.holes()))) / expected - 1) < 1e-12);
    }
}

TEST_CASE("near misses are told from touches and crossings" * doctest::test_suite("strict")) {
    Random random(7);
    int sound = 0;
    for (int i = 0; i < 200; ++i) {
        const auto isValid = [](const Drawing& changed) { return !problemOf(changed); };
        const Polygon outline = misplaced(random, grownSketch(random, 4, 25, false, isValid).outline(), 3);
        INFO(text(outline));
        CHECK(isSimple(outline) == isSimpleByBruteForce(outline));
        if (validate(outline)) continue;
        ++sound;
        CHECK(piecesComplaint({{outline}}) == "");
    }
    CHECK(sound > 50);
}

TEST_CASE("a NaN is named, and no bits do harm" * doctest::test_suite("strict")) {
    Polygon hole = square({1, 1}, 1);
    hole.points[2].y = std::numeric_limits<float>::quiet_NaN();
    CHECK(validate(hole) == Problem{Fault::notFinite, 2});
    CHECK(problemOf({{square({0, 0}, 4), hole}}) == Problem{Fault::notFinite, 6});

    Random random(8);
    for (int i = 0; i < 1500; ++i) {
        Polygon outline = scribble(random, random.below(9), {0, 0}, 4);
        for (Vec2& point : outline.points)
            if (random.oneIn(4)) (random.oneIn(2) ? point.x : point.y) = random.wildFloat();
        const float amount = random.oneIn(2) ? 1 : std::abs(random.wildFloat());
        INFO(text(outline), ", ", text(amount));
        CHECK(wildComplaint({{outline}}, amount) == "");
    }
}

}  // namespace
}  // namespace flatland::test::outline
