// cleaned, simplified, convexHull, boundingCircle and boundingOBB.
#include "../support/shapes.hpp"
#include "drawings.hpp"
#include "sketches.hpp"

#include <doctest/doctest.h>

namespace flatland::test::outline {
namespace {

/// The smallest circle's centre is midway between two points, or equally far from three.
double leastRadiusByBruteForce(const std::vector<Vec2>& points) {
    double least = DBL_MAX;
    const auto tryCenter = [&](Point center) {
        double radius = 0;
        for (const Point point : points) radius = std::max(radius, (point - center).length());
        least = std::min(least, radius);
    };
    for (const Point a : points) {
        for (const Point b : points) {
            const Point middle = (a + b) * 0.5, across(a.y - b.y, b.x - a.x);
            tryCenter(middle);
            for (const Point c : points)
                if (sideOf(a, b, c) > 0) tryCenter(middle + across * ((c - a).dot(c - b) / (2 * across.dot(c - a))));
        }
    }
    return least;
}

double leastBoxAreaByBruteForce(const std::vector<Vec2>& points) {
    Figure cloud;
    cloud.ring.assign(points.begin(), points.end());
    const auto width = [&](Point axis) { return reachAlong(cloud, axis) + reachAlong(cloud, axis * -1); };
    double least = width({1, 0}) * width({0, 1});
    for (const Point a : points) {
        for (const Point b : points) {
            if (a == b) continue;
            const Point axis = (b - a) * (1 / (b - a).length());
            least = std::min(least, width(axis) * width({-axis.y, axis.x}));
        }
    }
    return least;
}

TEST_CASE("cleaned leaves only corners, in positive winding") {
    CHECK(cleaned({{{0, 0}, {0, 2}, {0, 4}, {0, 4}, {4, 4}, {4, 0}, {1, 0}, {0, 0}}}) == square({0, 0}, 4));
    CHECK(cleaned({{{0, 2}, {0, 0}, {4, 0}, {9, 9}, {4, 0}, {4, 4}, {0, 4}}}) == square({0, 0}, 4));
    CHECK(cleaned({{{1, 1}, {3, 3}, {0, 0}, {2, 2}}}) == Polygon{{{0, 0}, {3, 3}}});
    CHECK(cleaned({{{1, 1}, {1, 1}}}) == Polygon{{{1, 1}}});
    CHECK(cleaned({}).points.empty());

    Random random(21);
    for (int i = 0; i < 1000; ++i) {
        const Polygon messy = scribble(random, random.below(12), {0, 0}, 2), clean = cleaned(messy);
        INFO(text(messy));
        CHECK(twiceArea(clean) == std::abs(twiceArea(messy)));
        for (std::size_t k = 0; clean.points.size() > 2 && k < clean.points.size(); ++k) CHECK(turnAt(clean, k) != 0);
    }
}

TEST_CASE("the winding of a sliver is exact" * doctest::test_suite("strict")) {
    const Polygon sliver{{{1e9F, 1e9F}, {0, 0}, {1e-20F, 0}}}, backward{{{1e9F, 1e9F}, {1e-20F, 0}, {0, 0}}};
    CHECK(cleaned(sliver) == sliver);
    CHECK(cleaned(backward) == sliver);
    CHECK(triangulate(backward)->size() == 1);
}

TEST_CASE("convexHull agrees with gift wrapping") {
    CHECK(convexHull({{4, 4}, {1, 2}, {0, 4}, {2, 0}, {4, 0}, {0, 0}, {4, 4}}) == square({0, 0}, 4));
    CHECK(convexHull({}).points.empty());
    Random random(22);
    for (int i = 0; i < 500; ++i) {
        const std::vector<Vec2> points = scribble(random, 1 + random.below(40), {0, 0}, 1 + i % 7).points;
        const std::vector<Vec2> hull = convexHull(points).points;
        std::vector<Vec2> expected = wrapped(points).points;
        std::rotate(expected.begin(), std::find(expected.begin(), expected.end(), hull[0]), expected.end());
        CHECK((hull == expected));
    }
}

TEST_CASE("a shaky square is simplified to its corners") {
    Random random(23);
    Polygon shaky;
    for (const Segment side : edges(square({0, 0}, 100)))
        for (std::size_t i = 0; i < 20; ++i) shaky.points.push_back(pointAt(side, shareOf(i, 20)) + random.point(0.3F));
    std::rotate(shaky.points.begin(), shaky.points.begin() + 7, shaky.points.end());
    CHECK(simplified(shaky, 1).points.size() == 4);
    CHECK(isSimple(simplified(shaky, 1000)));
    CHECK(simplified(shaky, 0) == cleaned(shaky));
    CHECK(asserts("negative", [&] { return simplified(shaky, -1); }));
}

TEST_CASE("simplified stays close and stays simple") {
    const auto check = [](const Polygon& outline, float tolerance) {
        INFO(text(outline), ", ", text(tolerance));
        CHECK(simplifyComplaint(outline, tolerance) == "");
    };
    Random random(24);
    for (int i = 0; i < 300; ++i) {
        const Polygon outline = i % 4 == 0 ? scribble(random, 9, {0, 0}, 4) : simpleSketch(random, 6, 60);
        check(outline, random.uniform(0, 5));
    }
    for (const Polygon& outline : {spiral(600, 6), comb(400), coastline(random, 500, 0.15F)}) {
        check(outline, 80);
        CHECK(simplified(outline, 120).points.size() < outline.points.size() / 2);
    }
}

TEST_CASE("bounding circles and boxes of plain shapes are plain") {
    CHECK(boundingCircle({{0, 0}, {6, 0}, {6, 8}, {0, 8}, {2, 2}}) == Circle{{3, 4}, 5});
    CHECK(boundingCircle({{0, 0}, {4, 1}, {10, 0}}) == Circle{{5, 0}, 5});
    CHECK(boundingCircle({{1, 2}}) == Circle{{1, 2}, 0});
    CHECK(boundingCircle({}) == Circle{{0, 0}, 0});
    CHECK(boundingOBB({{0, 0}, {6, 0}, {6, 8}, {0, 8}, {2, 2}}) == OBB{{3, 4}, {3, 4}, 0});
    CHECK(boundingOBB({{1, 2}, {1, 8}}) == OBB{{1, 5}, {0, 3}, 0});
    CHECK(boundingOBB({{1, 2}}) == OBB{{1, 2}, {0, 0}, 0});
    CHECK(boundingOBB({}) == OBB{{0, 0}, {0, 0}, 0});
}

TEST_CASE("bounding circles and boxes hold every point, and are the smallest" * doctest::test_suite("strict")) {
    Random random(25);
    for (int i = 0; i < 400; ++i) {
        Polygon cloud = i % 4 == 0 ? noisyRing(random, 12, 0) : scribble(random, 1 + random.below(10), {0, 0}, 4);
        if (i % 3 != 0) cloud = misplaced(random, cloud, i % 3 == 1 ? 1 : 1e4F);
        INFO(text(cloud));
        const Circle circle = boundingCircle(cloud.points);
        const OBB box = boundingOBB(cloud.points);
        for (const Vec2 point : cloud.points) {
            CHECK(signedDistanceTo(figureOf(circle), point) <= 1e-11);
            CHECK(signedDistanceTo(figureOf(box), point) <= 1e-11);
        }
        const double tolerance = toleranceFor(figureOf(cloud), figureOf(cloud));
        CHECK(precise(circle.radius) <= leastRadiusByBruteForce(cloud.points) + tolerance);
        const Point size = Point(box.half) * 2;
        CHECK(size.x * size.y <= leastBoxAreaByBruteForce(cloud.points) + 2 * tolerance * (size.x + size.y));
    }
}

}  // namespace
}  // namespace flatland::test::outline
