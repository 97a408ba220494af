#include "../support/assertion.hpp"
#include "../support/shapes.hpp"
#include "drawings.hpp"
#include "sketches.hpp"

#include <doctest/doctest.h>

namespace flatland::test::outline {
namespace {

void checkInflate(const Polygon& polygon, float amount) {
    INFO(text(polygon), ", ", text(amount));
    CHECK(inflateComplaint(polygon, amount) == "");
}

/// From 2^low to 2^high, with every scale as likely as any other.
float anyScale(Random& random, int low, int high) {
    const float digits = random.uniform(1, 2);
    return std::ldexp(digits, random.whole(low, high - 1));
}

TEST_CASE("round shapes gain radius, and boxes' faces move out") {
    CHECK(inflate(Segment{{1, 2}, {3, 4}}, 2) == Capsule{{1, 2}, {3, 4}, 2});
    CHECK(inflate(Circle{{1, 2}, 3}, 2) == Circle{{1, 2}, 5});
    CHECK(inflate(Capsule{{1, 2}, {3, 4}, 1}, 2) == Capsule{{1, 2}, {3, 4}, 3});
    CHECK(inflate(AABB{{1, 2}, {3, 4}}, 2) == AABB{{-1, 0}, {5, 6}});
    CHECK(inflate(OBB{{1, 2}, {3, 4}, 1}, 2) == OBB{{1, 2}, {5, 6}, 1});
    CHECK(inflate(*makeConvex(square({0, 0}, 4), 1), 2) == *makeConvex(square({0, 0}, 4), 3));
    CHECK(inflate(square({0, 0}, 4), 2) == square({-2, -2}, 8));
    CHECK((inflate(Shape(Segment{{1, 2}, {3, 4}}), 2) == Shape(Capsule{{1, 2}, {3, 4}, 2})));
    CHECK((inflate(Shape(square({0, 0}, 4)), 2) == Shape(square({-2, -2}, 8))));
}

TEST_CASE("an amount too small for a float to hold still grows a shape" * doctest::test_suite("strict")) {
    constexpr float speck = 1e-9F;
    CHECK(inflate(Circle{{0, 0}, 100}, speck).radius > 100);
    CHECK(inflate(Capsule{{0, 0}, {1, 0}, 100}, speck).radius > 100);
    CHECK(inflate(AABB{{50, 50}, {100, 100}}, speck).min.y < 50);
    CHECK(inflate(OBB{{0, 0}, {50, 100}, 1}, speck).half.y > 100);
    CHECK(inflate(*makeConvex({{0, 0}}, 100), speck).radius() > 100);
    checkInflate(square({50, 50}, 50), speck);
}

TEST_CASE("a negative amount asserts, and changes nothing") {
    CHECK(asserts("negative", [] { return inflate(Circle{{0, 0}, 3}, -1); }));
    Shape box, polygon;
    CHECK(asserts("negative", [&] { return box = inflate(AABB{{0, 0}, {3, 3}}, -1); }));
    CHECK(asserts("negative", [&] { return polygon = inflate(square({0, 0}, 3), -1); }));
    CHECK((box == Shape(AABB{{0, 0}, {3, 3}})));
    CHECK((polygon == Shape(square({0, 0}, 3))));
}

TEST_CASE("every edge of a long thin triangle moves the full amount, and its tip goes far out") {
    const Polygon thin{{{0, -1}, {100, 0}, {0, 1}}}, grown = inflate(thin, 2);
    REQUIRE(grown.points.size() == 3);
    for (std::size_t i = 0; i < 3; ++i) CHECK(distanceTo(edges(grown)[i], thin.points[i]) == doctest::Approx(2));
    CHECK(precise(grown.points[1].x) == doctest::Approx(100 + 2 * std::sqrt(10001.0)));
}

TEST_CASE("a polygon with no interior is unchanged") {
    for (const Polygon& flat :
         {Polygon{}, Polygon{{{1, 2}}}, Polygon{{{0, 0}, {4, 4}, {1, 1}}}, Polygon{{{0, 0}, {4, 0}, {4, 4}, {4, 0}}}})
        CHECK(inflate(flat, 1) == flat);
}

TEST_CASE("whole pixels stay whole as a notch narrows and closes") {
    const Polygon cup{{{0, 0}, {10, 0}, {10, 10}, {7, 10}, {7, 2}, {3, 2}, {3, 10}, {0, 10}}};
    CHECK(inflate(cup, 1) == Polygon{{{-1, -1}, {11, -1}, {11, 11}, {6, 11}, {6, 3}, {4, 3}, {4, 11}, {-1, 11}}});
    CHECK(inflate(cup, 2) == square({-2, -2}, 14));
    CHECK(inflate(cup, 50) == square({-50, -50}, 110));
}

TEST_CASE("a pocket whose mouth closes is filled") {
    const Polygon jar{
        {{0, 0}, {20, 0}, {20, 20}, {11, 20}, {11, 18}, {18, 18}, {18, 2}, {2, 2}, {2, 18}, {9, 18}, {9, 20}, {0, 20}}};
    CHECK(inflate(jar, 0.5F).points.size() == 12);
    CHECK(inflate(jar, 1) == square({-1, -1}, 22));
}

TEST_CASE("needles keep their far corners, unless those leave float's range" * doctest::test_suite("strict")) {
    const Polygon level{{{0, 0}, {1, 0}, {0, 1e-30F}}}, slanted{{{0, 0}, {1000, 1000}, {1e-6F, 0}}};
    CHECK(precise(boundsOf(inflate(level, 1)).max.x) == doctest::Approx(2e30));
    CHECK(precise(boundsOf(inflate(level, 1e9F)).max.x) == doctest::Approx(1e9));
    // This wedge passes between the floats, and chasing a float within it would never end.
    CHECK(precise(boundsOf(inflate(slanted, 1)).max.x) == doctest::Approx(2e9 * std::sqrt(2.0)));
    checkInflate(level, 1e9F);
    checkInflate(slanted, 1);
}

TEST_CASE("a mitre that lands on an axis is not cut off" * doctest::test_suite("strict")) {
    checkInflate({{{-4, -4}, {-1, -3}, {-1, -2}, {1, -2}, {2, 0}, {-1, 4}}}, 1);
}

TEST_CASE("a crossing that lies on an axis is kept" * doctest::test_suite("strict")) {
    checkInflate(
        {{{3, 1}, {5, -1}, {5, 1}, {6, 2}, {7, 2}, {5, 3}, {0, 1}, {2, 5}, {4, 6}, {7, 3}, {6, 8}, {-9, 8}, {2, -12}}},
        2);
}

TEST_CASE("a crossing that rounding makes sharp grows no mitre" * doctest::test_suite("strict")) {
    checkInflate({{{-327745.438F, 5642924},
                   {-327744.688F, 5642922.5F},
                   {-327746.562F, 5642921.5F},
                   {-327747.125F, 5642920.5F},
                   {-327743.75F, 5642922.5F},
                   {-327746.188F, 5642920.5F},
                   {-327744.344F, 5642921.5F},
                   {-327742.844F, 5642923},
                   {-327743.031F, 5642921},
                   {-327748.062F, 5642920},
                   {-327748.781F, 5642922},
                   {-327748.219F, 5642923},
                   {-327747.281F, 5642923.5F},
                   {-327747.5F, 5642921.5F},
                   {-327746.719F, 5642925},
                   {-327746.344F, 5642924}}},
                 0.0729823634F);
}

TEST_CASE("convex outlines stay convex, even if rounding has dented them" * doctest::test_suite("strict")) {
    Random random(11);
    for (int i = 0; i < 400; ++i) {
        Polygon outline = wrapped(scribble(random, 7, {0, 0}, 9).points);
        const float amount = anyScale(random, -20, 5);
        checkInflate(outline, amount);
        outline = misplaced(random, redrawn(random, outline), anyScale(random, 0, 12));
        checkInflate(outline, amount);
        CHECK(isConvex(inflate(outline, amount)));
    }
}

TEST_CASE("a ramp's level and upright edges move by exactly the amount" * doctest::test_suite("strict")) {
    // Its inscribed circle has radius 1, so it doubles in size about that circle's centre.
    const Polygon doubled{{{-1, -1}, {7, -1}, {-1, 5}}};
    CHECK(inflate(Polygon{{{0, 0}, {4, 0}, {0, 3}}}, 1) == doubled);
    CHECK(inflate(Polygon{{{0, 0}, {0, 3}, {4, 0}, {0, 0}}}, 1) == doubled);
    const AABB box = boundsOf(inflate(Polygon{{{1000, 0}, {1010, 0}, {1010, 7}}}, 1));
    CHECK((box.min.y == -1 && box.max.x == 1011));
}

TEST_CASE("convex corners keep their margin at any sharpness, size and winding" * doctest::test_suite("strict")) {
    Random random(17);
    for (int i = 0; i < 400; ++i) {
        Polygon outline = wrapped(scribble(random, 3 + random.below(12), {0, 0}, 9).points);
        const float squash = anyScale(random, -5, 1), size = anyScale(random, -24, 30);
        for (Vec2& point : outline.points) point.y *= squash;
        if (random.oneIn(2)) outline = misplaced(random, outline, anyScale(random, -4, 10));
        if (random.oneIn(2)) std::reverse(outline.points.begin(), outline.points.end());
        checkInflate(scaled(outline, size), size * anyScale(random, -10, 14));
    }
}

TEST_CASE("whatever collide takes as convex comes out convex" * doctest::test_suite("strict")) {
    Random random(16);
    for (int i = 0; i < 400; ++i) {
        Polygon outline = misplaced(random, redrawn(random, wrapped(scribble(random, 7, {0, 0}, 9).points)), 10);
        for (Vec2& point : outline.points) point += random.point(2e-5F);
        const float amount = anyScale(random, -20, 5);
        checkInflate(outline, amount);
        if (detail::isNearlyConvex(outline.points)) CHECK(isConvex(inflate(outline, amount)));
    }
}

TEST_CASE("a spike that prolongs an edge is not filled in to the hull") {
    const Polygon flag{{{0, 0}, {40, 0}, {10, 0}, {10, 10}, {0, 10}}};
    CHECK(encloses(inflate(flag, 1), Vec2{40, 0}));
    CHECK_FALSE(encloses(inflate(flag, 1), Vec2{20, 5}));
}

TEST_CASE("concave and tangled outlines inflate to one simple outline" * doctest::test_suite("strict")) {
    Random random(12);
    for (int i = 0; i < 400; ++i) {
        const int reach = random.whole(2, 7);
        const Polygon outline = i % 3 == 0 ? scribble(random, 9, {0, 0}, reach) : simpleSketch(random, reach, 30);
        checkInflate(outline, static_cast<float>(random.whole(1, 8)) / 4);
        const float amount = anyScale(random, -24, 5);
        checkInflate(misplaced(random, outline, 3), amount);
        checkInflate(misplaced(random, outline, 3e5F), amount);
    }
}

TEST_CASE("outlines that touch themselves inflate to one simple outline" * doctest::test_suite("strict")) {
    Random random(15);
    const auto isValid = [](const Drawing& drawing) { return !validate(drawing.outline()); };
    for (int i = 0; i < 150; ++i) {
        const Polygon outline = grownSketch(random, 2 + i % 4, 60, false, isValid).outline();
        checkInflate(outline, anyScale(random, -24, 2));
        checkInflate(outline, 0.5F);
    }
}

TEST_CASE("a Polygon of too many points is not inflated") {
    Polygon huge{{{0, 0}, {4, 0}, {0, 4}}};
    huge.points.resize(maxOutlinePoints + 1, {0, 4});
    CHECK(asserts("maxOutlinePoints", [&] { CHECK((inflate(huge, 1) == huge)); }));
    huge.points.pop_back();
    CHECK(inflate(huge, 1).points.size() == 3);
}

TEST_CASE("every way of writing a concave outline inflates alike" * doctest::test_suite("strict")) {
    Random random(13);
    for (int i = 0; i < 100; ++i) {
        const Polygon outline = simpleSketch(random, 6, 40);
        if (!isConvex(outline)) CHECK(inflate(redrawn(random, outline), 0.3F) == inflate(outline, 0.3F));
    }
}

TEST_CASE("coastlines, from a few float steps to a good part of their size" * doctest::test_suite("strict")) {
    Random random(14);
    checkInflate(coastline(random, 2000, 0.15F), 3);
    for (const float amount : {1e-4F, 0.2F, 200.0F}) {
        checkInflate(misplaced(random, coastline(random, 300, 0.25F), 1e6F), amount);
        checkInflate(noisyRing(random, 300, 0.3F), amount);
    }
}

}  // namespace
}  // namespace flatland::test::outline
