// Building shapes, and telling what is wrong with them.
#include "../support/about.hpp"
#include "../support/assertion.hpp"
#include "../support/print.hpp"
#include "../support/reference.hpp"
#include "../support/shapes.hpp"

#include <doctest/doctest.h>

#include <flatland/shapes/validate.hpp>

#include <algorithm>
#include <limits>
#include <type_traits>

namespace flatland::test {
namespace {

static_assert(std::is_aggregate_v<Segment> && std::is_aggregate_v<Ray> && std::is_aggregate_v<Circle> &&
              std::is_aggregate_v<AABB> && std::is_aggregate_v<OBB> && std::is_aggregate_v<Capsule> &&
              std::is_aggregate_v<Polygon> && std::is_aggregate_v<Transform>);
static_assert(std::is_trivially_copyable_v<ConvexPolygon>);

std::vector<Vec2> cornerList(const ConvexPolygon& polygon) {
    std::vector<Vec2> list;
    for (const Vec2 corner : corners(polygon)) list.push_back(corner);
    return list;
}

TEST_CASE("boxes from corners and from a centre") {
    const AABB box{{430, 150}, {580, 260}};
    CHECK(boxFromCorners({580, 150}, {430, 260}) == box);
    CHECK(boxFromCenter({505, 205}, {75, 55}) == box);
    CHECK(boxFromCenter({505, 205}, {-75, 55}) == box);
    CHECK(halfSize(box) == Vec2{75, 55});
}

TEST_CASE("segments, rays and points along them") {
    const Segment segment{{1, 1}, {4, 5}}, dot{{2, 2}, {2, 2}};
    CHECK(length(segment) == 5);
    CHECK(isAbout(direction(segment), {0.6F, 0.8F}));
    CHECK(isAbout(normalOf(segment), {-0.8F, 0.6F}));
    CHECK(direction(dot) == Vec2{0, 0});
    CHECK(normalOf(dot) == Vec2{0, 0});
    CHECK(pointAt(segment, 0.5F) == Vec2{2.5F, 3});
    CHECK(isAbout(pointAt(rayToward({1, 1}, {4, 5}), 10), {7, 9}));
    CHECK(rayToward({1, 1}, {1, 1}) == Ray{{1, 1}, {0, 0}});
    CHECK(isAbout(pointAt(Circle{{1, 1}, 2}, static_cast<float>(halfTurn / 2)), {1, 3}));
}

TEST_CASE("a ConvexPolygon is one point by default, and guards its index") {
    const ConvexPolygon point;
    CHECK(cornerList(point) == std::vector<Vec2>{{0, 0}});
    CHECK(point.radius() == 0);
    CHECK(asserts("size()", [&] { return point[1]; }));
    CHECK(asserts("size()", [&] { return point[1000]; }));
}

TEST_CASE("makeConvex cleans an outline and winds it positively") {
    const std::vector<Vec2> triangle{{0, 0}, {4, 0}, {0, 3}};
    CHECK(cornerList(*makeConvex({{0, 0}, {4, 0}, {0, 3}})) == triangle);
    CHECK(cornerList(*makeConvex({{0, 0}, {0, 3}, {0, 3}, {4, 0}, {2, 0}, {0, 0}})) == triangle);
    CHECK(*makeConvex(Polygon{triangle}, 2) == *makeConvex(triangle, 2));
    CHECK(*makeConvex(triangle, 2) != *makeConvex(triangle, 1));
    CHECK(makeConvex(triangle, 2)->radius() == 2);
    CHECK(cornerList(*makeConvex(AABB{{1, 2}, {3, 5}})) == std::vector<Vec2>{{1, 2}, {3, 2}, {3, 5}, {1, 5}});
    CHECK(*makeConvex(OBB{{2, 3.5F}, {1, 1.5F}, 0}) == *makeConvex(AABB{{1, 2}, {3, 5}}));
}

TEST_CASE("makeConvex takes collapsed outlines") {
    CHECK(makeConvex({{1, 1}, {1, 1}, {1, 1}})->size() == 1);
    CHECK(cornerList(*makeConvex({{1, 1}, {0, 0}, {3, 3}, {2, 2}})) == std::vector<Vec2>{{0, 0}, {3, 3}});
    CHECK(makeConvex(AABB{{1, 2}, {1, 5}})->size() == 2);
    CHECK(makeConvex(OBB{{1, 2}, {0, 0}, 1})->size() == 1);
}

TEST_CASE("makeConvex names the fault and the corner") {
    CHECK(makeConvex({{0, 0}, {4, 0}, {2, 1}, {0, 4}}).error() == Problem{Fault::notConvex, 2});
    CHECK(makeConvex({{0, 0}, {4, 4}, {4, 0}, {0, 4}}).error().fault == Fault::notConvex);
    CHECK(makeConvex({{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}}).error().fault == Fault::notConvex);
    CHECK(makeConvex({{0, 0}, {4, 0}, {0, 4}, {0, 0}, {4, 0}, {0, 4}}).error().fault == Fault::notConvex);
    CHECK(makeConvex(Polygon{}).error().fault == Fault::noArea);
    CHECK(makeConvex({{0, 0}}, -1).error().fault == Fault::negativeSize);
    CHECK(makeConvex(AABB{{1, 0}, {0, 1}}).error().fault == Fault::insideOut);
    CHECK(makeConvex(OBB{{0, 0}, {1, -1}, 0}).error().fault == Fault::negativeSize);
    Random random(1);
    CHECK(makeConvex(convexPolygon(random, 8, {0, 0}, 10))->size() == 8);
    CHECK(makeConvex(convexPolygon(random, 9, {0, 0}, 10)).error().fault == Fault::tooManyCorners);
}

TEST_CASE("makeConvex counts corners after cleaning") {
    const Polygon octagon{{{2, 0}, {4, 0}, {6, 2}, {6, 4}, {4, 6}, {2, 6}, {0, 4}, {0, 2}}};
    Random random(2);
    for (int round = 0; round < 100; ++round) {
        const Result<ConvexPolygon> made = makeConvex(redrawn(random, redrawn(random, octagon)));
        REQUIRE(made);
        std::vector<Vec2> list = cornerList(*made);
        std::rotate(list.begin(), std::find(list.begin(), list.end(), Vec2{2, 0}), list.end());
        CHECK(list == octagon.points);
    }
}

TEST_CASE("validate names what is wrong, and passes collapsed shapes") {
    CHECK(validate(Circle{{0, 0}, -1}).fault == Fault::negativeSize);
    CHECK(validate(Capsule{{0, 0}, {1, 1}, -1}).fault == Fault::negativeSize);
    CHECK(validate(OBB{{0, 0}, {-1, 1}, 0}).fault == Fault::negativeSize);
    CHECK(validate(OBB{{0, 0}, {1, -1}, 0}).fault == Fault::negativeSize);
    CHECK(validate(AABB{{2, 0}, {1, 1}}).fault == Fault::insideOut);
    CHECK(validate(AABB{{0, 2}, {1, 1}}).fault == Fault::insideOut);
    CHECK(validate(Ray{{0, 0}, {3, 4}}).fault == Fault::notUnitLength);
    CHECK(validate(Ray{{0, 0}, {0.1F, 0}}).fault == Fault::notUnitLength);

    CHECK_FALSE(validate(Ray{{0, 0}, {0.7071F, 0.7071F}}));
    CHECK_FALSE(validate(Ray{{0, 0}, {0, 0}}));
    CHECK_FALSE(validate(Segment{{1, 1}, {1, 1}}));
    CHECK_FALSE(validate(Circle{{0, 0}, 0}));
    CHECK_FALSE(validate(AABB{{1, 1}, {1, 1}}));
    CHECK_FALSE(validate(OBB{{0, 0}, {0, 0}, 100}));
    CHECK_FALSE(validate(Capsule{{0, 0}, {0, 0}, 0}));
    CHECK_FALSE(validate(ConvexPolygon{}));
}

TEST_CASE("a shape is degenerate when it has no width, or a segment no length") {
    CHECK(isDegenerate(Ray{{1, 1}, {0, 0}}));
    CHECK_FALSE(isDegenerate(Ray{{1, 1}, {1, 0}}));
    CHECK(isDegenerate(Polygon{}));
    Random random(3);
    for (int round = 0; round < 100; ++round) {
        for (const Kind kind : convexKinds) {
            const Shape shape = gridShape(random, kind, {0, 0}, 1);
            const Figure figure = figureOf(shape);
            INFO(text(shape));
            CHECK(isDegenerate(shape) ==
                  (kind == Kind::segment ? figure.ring[0] == figure.ring[1] : !hasWidth(figure)));
        }
    }
}

TEST_SUITE("strict") {
    TEST_CASE("a number that is not finite is found, with its point") {
        for (const float bad : {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity()}) {
            CHECK(validate(Segment{{0, 0}, {0, bad}}) == Problem{Fault::notFinite, 1});
            CHECK(validate(Ray{{0, 0}, {bad, 0}}) == Problem{Fault::notFinite, 1});
            CHECK(validate(AABB{{bad, 0}, {1, 1}}) == Problem{Fault::notFinite, 0});
            CHECK(validate(Circle{{0, 0}, bad}).fault == Fault::notFinite);
            CHECK(validate(Capsule{{0, 0}, {bad, 1}, 1}).fault == Fault::notFinite);
            CHECK(validate(OBB{{0, 0}, {1, bad}, 0}).fault == Fault::notFinite);
            CHECK(validate(OBB{{0, 0}, {1, 1}, bad}).fault == Fault::notFinite);
            CHECK(validate(translated(ConvexPolygon{}, {bad, 0})).fault == Fault::notFinite);
            CHECK(makeConvex({{0, 0}, {1, 0}, {bad, 1}}).error() == Problem{Fault::notFinite, 2});
            CHECK(makeConvex({{0, 0}}, bad).error().fault == Fault::notFinite);
            CHECK(makeConvex(OBB{{0, 0}, {1, 1}, bad}).error().fault == Fault::notFinite);
        }
    }

    TEST_CASE("makeConvex takes the dents that rounding makes, and no deeper ones") {
        const Polygon box{{{0, 0}, {3, 0}, {7, 0}, {10, 0}, {10, 4}, {5, 4}, {0, 4}}};
        Random random(4);
        int dented = 0;
        for (int round = 0; round < 500; ++round) {
            const Polygon turned = transformed(box, Transform{random.point(1000), random.direction()});
            const Result<ConvexPolygon> made = makeConvex(turned);
            INFO(text(turned));
            REQUIRE(made);
            CHECK(figureOf(Polygon{cornerList(*made)}).convex);
            for (const Vec2 point : turned.points) CHECK(ringsMeet(figureOf(*made), figureOf(Point(point))));
            dented += figureOf(turned).convex ? 0 : 1;
        }
        CHECK(dented > 100);
        // The tolerance here is 2.25e-5.
        CHECK(makeConvex({{0, 0}, {5, 2e-5F}, {10, 0}, {10, 4}, {0, 4}})->size() == 4);
        CHECK(makeConvex({{0, 0}, {5, 1e-4F}, {10, 0}, {10, 4}, {0, 4}}).error() == Problem{Fault::notConvex, 1});
    }

    TEST_CASE("on a grid, makeConvex takes just the outlines that are convex") {
        Random random(5);
        for (int round = 0; round < 4000; ++round) {
            const Polygon outline = std::get<Polygon>(gridShape(random, Kind::tangled, {0, 0}, 1 + round % 3));
            const Result<ConvexPolygon> made = makeConvex(outline);
            INFO(text(outline));
            if (figureOf(outline).convex) REQUIRE(made);
            if (!made) continue;
            CHECK(made->size() == wrapped(outline.points).points.size());
            CHECK(protrusion(figureOf(outline), figureOf(*made)) < 1e-9);
        }
    }
}

}  // namespace
}  // namespace flatland::test
