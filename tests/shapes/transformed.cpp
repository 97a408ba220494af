// Moving, turning, scaling and mirroring.
#include "../support/about.hpp"
#include "../support/assertion.hpp"
#include "../support/print.hpp"
#include "../support/reference.hpp"
#include "../support/shapes.hpp"

#include <doctest/doctest.h>

#include <flatland/shapes/transformed.hpp>

#include <functional>

namespace flatland::test {
namespace {

static_assert(std::same_as<decltype(transformed(AABB{}, Transform{})), OBB>);
static_assert(std::same_as<decltype(transformed(Capsule{}, Transform{})), Capsule>);

/// Whether `result` reaches as far every way as `original` does once `move` is applied to its points.
bool isImageOf(const Shape& result, const Shape& original, double scale, const std::function<Point(Point)>& move) {
    Figure expected = figureOf(original);
    for (Point& p : expected.ring) p = move(p);
    expected.radius *= scale;
    const Figure actual = figureOf(result);
    const double tol = toleranceFor(expected, figureOf(original));
    for (int step = 0; step < 16; ++step) {
        const Point axis{std::cos(step), std::sin(step)};
        if (std::abs(reachAlong(actual, axis) - reachAlong(expected, axis)) > tol) return false;
    }
    return true;
}

bool isStrictlyConvex(const ConvexPolygon& polygon) {
    const Figure figure = figureOf(polygon);
    if (polygon.size() == 2) return polygon[0] != polygon[1];
    for (std::size_t i = 0; i < polygon.size(); ++i)
        for (std::size_t k = 2; k < polygon.size(); ++k)
            if (sideOf(figure.corner(i), figure.corner(i + 1), figure.corner(i + k)) <= 0) return false;
    return true;
}

TEST_CASE("transforms worked on paper") {
    const Transform quarter{{10, 0}, {0, 1}};
    CHECK(translated(AABB{{0, 0}, {1, 2}}, {3, 4}) == AABB{{3, 4}, {4, 6}});
    CHECK(translated(Ray{{0, 0}, {1, 0}}, {3, 4}) == Ray{{3, 4}, {1, 0}});
    CHECK(transformed(Ray{{1, 0}, {1, 0}}, quarter) == Ray{{10, 1}, {0, 1}});
    CHECK(scaled(Circle{{1, 2}, 3}, -2) == Circle{{-2, -4}, 6});
    CHECK(scaled(AABB{{1, 2}, {3, 4}}, -1) == AABB{{-3, -4}, {-1, -2}});
    CHECK(scaled(*makeConvex({{0, 0}, {4, 0}, {0, 3}}, 1), 0) == ConvexPolygon{});
    CHECK(mirroredX(AABB{{1, 2}, {3, 4}}) == AABB{{-3, 2}, {-1, 4}});
    CHECK(mirroredX(OBB{{1, 2}, {3, 4}, 0.5F}) == OBB{{-1, 2}, {3, 4}, -0.5F});
    CHECK(mirroredX(Polygon{{{1, 0}, {2, 0}, {1, 5}}}) == Polygon{{{-1, 0}, {-2, 0}, {-1, 5}}});

    const OBB turned = transformed(AABB{{0, 0}, {4, 2}}, quarter);
    CHECK(turned.center == Vec2{9, 2});
    CHECK(turned.half == Vec2{2, 1});
    CHECK(isAbout(turned.angle, halfTurn / 2));
    CHECK(transformed(turned, Transform{}) == turned);
    CHECK(asserts("fromAngle", [&] { return transformed(turned, Transform{{0, 0}, {2, 0}}); }));
}

TEST_CASE("every shape moves as its points do") {
    Random random(12);
    for (int round = 0; round < 60; ++round) {
        for (const Kind kind : allKinds) {
            const Shape shape = round % 2 == 0 ? randomShape(random, kind, {7, -3}, 5) : gridShape(random, kind, {}, 2);
            const Transform place{random.point(20), random.direction()};
            const float factor = random.uniform(-3, 3);
            const Point axis = place.axis;
            INFO(text(shape));
            CHECK(isImageOf(translated(shape, place.position), shape, 1, [&](Point p) { return p + place.position; }));
            CHECK(isImageOf(mirroredX(shape), shape, 1, [](Point p) { return Point{-p.x, p.y}; }));
            CHECK(isImageOf(scaled(shape, factor), shape, std::abs(precise(factor)),
                            [&](Point p) { return p * precise(factor); }));
            CHECK(isImageOf(transformed(shape, place), shape, 1, [&](Point p) {
                return axis * p.x + Point{-axis.y, axis.x} * p.y + place.position;
            }));
        }
    }
}

TEST_SUITE("strict") {
    TEST_CASE("a ConvexPolygon stays convex through any run of transforms") {
        Random random(13);
        for (int round = 0; round < 200; ++round) {
            // Flat enough, and taken far enough away, for rounding to fold or merge corners.
            Polygon outline = convexPolygon(random, 8, {0, 0}, 1);
            for (Vec2& p : outline.points) p.y *= round % 2 == 0 ? 1e-5F : 1;
            ConvexPolygon polygon = *makeConvex(outline);
            for (int step = 0; step < 30; ++step) {
                const Vec2 by = random.point(std::ldexp(1.0F, step * round / 250));
                switch (random.below(8)) {
                case 0: polygon = mirroredX(polygon); break;
                case 1: polygon = scaled(polygon, random.uniform(-2, 2)); break;
                case 2:
                case 3: polygon = translated(polygon, by); break;
                default: polygon = transformed(polygon, Transform{by, random.direction()});
                }
                INFO(text(polygon));
                REQUIRE(isStrictlyConvex(polygon));
            }
        }
    }
}

}  // namespace
}  // namespace flatland::test
