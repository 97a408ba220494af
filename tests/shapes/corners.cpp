// Corners, edges, turns, bounds and support.
#include "../support/about.hpp"
#include "../support/allocations.hpp"
#include "../support/assertion.hpp"
#include "../support/print.hpp"
#include "../support/reference.hpp"
#include "../support/shapes.hpp"

#include <doctest/doctest.h>

#include <flatland/shapes/bounds.hpp>
#include <flatland/shapes/make_convex.hpp>
#include <flatland/shapes/shape_corners.hpp>
#include <flatland/shapes/support.hpp>

#include <iterator>

namespace flatland::test {
namespace {

static_assert(std::forward_iterator<decltype(edges(ConvexPolygon{}).begin())>);
static_assert(std::forward_iterator<decltype(corners(ConvexPolygon{}).begin())>);

TEST_CASE("a box's corners wind positively from (-x, -y)") {
    CHECK(corners(AABB{{1, 2}, {3, 5}}) == std::array<Vec2, 4>{{{1, 2}, {3, 2}, {3, 5}, {1, 5}}});
    CHECK(corners(OBB{{2, 3.5F}, {1, 1.5F}, 0}) == corners(AABB{{1, 2}, {3, 5}}));
    CHECK(edges(AABB{{1, 2}, {3, 5}})[3] == Segment{{1, 5}, {1, 2}});

    const OBB box{{100, 100}, {40, 20}, static_cast<float>(halfTurn / 6)};
    CHECK(isAbout(corners(box)[2], {124.641F, 137.3205F}, 1e-3));
    CHECK(isAbout(corners(box)[0], {75.359F, 62.6795F}, 1e-3));
    CHECK(edges(box)[1] == Segment{corners(box)[1], corners(box)[2]});

    Random random(6);
    for (int round = 0; round < 200; ++round) {
        const OBB turned{random.point(10), {3, 1}, random.uniform(-30, 30)};
        for (std::size_t i = 0; i < 4; ++i) CHECK(isAbout(corners(turned)[i], figureOf(turned).ring[i].rounded()));
    }
}

TEST_CASE("a polygon's corners and edges follow the points given") {
    const Polygon polygon{{{0, 0}, {0, 3}, {0, 3}, {4, 0}}};
    CHECK(corners(polygon).data() == polygon.points.data());
    CHECK(edges(polygon).size() == 4);
    CHECK(edges(polygon)[1] == Segment{{0, 3}, {0, 3}});
    CHECK(edges(polygon)[3] == Segment{{4, 0}, {0, 0}});
    CHECK(edges(Polygon{}).empty());

    // Ranges over temporaries keep them alive.
    float around = 0, xs = 0;
    for (const Segment edge : edges(Polygon(polygon))) around += length(edge);
    for (const Segment edge : edges(*makeConvex(polygon))) around += length(edge);
    for (const Vec2 corner : corners(Polygon(polygon))) xs += corner.x;
    CHECK(around == 24);
    CHECK(xs == 4);

    const auto range = corners(*makeConvex(polygon));
    auto next = range.begin();
    CHECK(*next++ == Vec2{0, 0});
    CHECK(*next == Vec2{4, 0});
}

TEST_CASE("the corners and edges of a const temporary are its own") {
    Polygon polygon{{{0, 0}, {0, 3}, {4, 0}}};
    const auto points = corners(static_cast<const Polygon&&>(polygon));
    const auto sides = edges(static_cast<const Polygon&&>(polygon));
    polygon.points[1] = {9, 9};
    CHECK(points[1] == Vec2{0, 3});
    CHECK(sides[1] == Segment{{0, 3}, {4, 0}});
}

TEST_CASE("an iterator over corners or edges outlives its range") {
    const Polygon polygon{{{0, 0}, {4, 0}, {0, 3}}}, other{{{7, 7}}};
    auto sides = edges(polygon);
    auto points = corners(*makeConvex(polygon));
    auto side = sides.begin();
    auto point = points.begin();
    sides = edges(other);
    points = corners(ConvexPolygon{});
    CHECK(*++side == Segment{{4, 0}, {0, 3}});
    CHECK(*++point == Vec2{4, 0});
}

TEST_CASE("turnAt is the cross of the edge in and the edge out") {
    const Polygon dart{{{0, 0}, {4, 0}, {2, 1}, {0, 4}}};
    CHECK(std::array{turnAt(dart, 0), turnAt(dart, 1), turnAt(dart, 2), turnAt(dart, 3)} ==
          std::array<float, 4>{16, 4, -4, 8});
    CHECK(turnAt(Polygon{{{0, 0}, {1, 0}, {2, 0}, {0, 1}}}, 1) == 0);
    CHECK(turnAt(Polygon{{{5, 5}}}, 0) == 0);
    CHECK(asserts("points.size()", [&] { CHECK(turnAt(dart, 4) == 0); }));
}

TEST_CASE("isConvex") {
    CHECK(isConvex(Polygon{{{0, 0}, {0, 4}, {0, 4}, {4, 4}, {4, 2}, {4, 0}, {0, 0}}}));
    CHECK(isConvex(Polygon{{{0, 0}, {3, 3}, {1, 1}, {2, 2}, {-1, -1}}}));
    CHECK(isConvex(Polygon{}));
    CHECK_FALSE(isConvex(Polygon{{{0, 0}, {4, 0}, {2, 1}, {0, 4}}}));
    CHECK_FALSE(isConvex(Polygon{{{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}}}));   // a star in one stroke
    CHECK_FALSE(isConvex(Polygon{{{0, 0}, {6, 0}, {4, 0}, {4, 4}, {0, 4}}}));          // a spike
    CHECK_FALSE(isConvex(Polygon{{{0, 0}, {4, 0}, {0, 4}, {0, 0}, {4, 0}, {0, 4}}}));  // twice round

    Random random(7);
    for (int round = 0; round < 3000; ++round) {
        const Kind kind = round % 3 == 0 ? Kind::convex : Kind::tangled;
        const Polygon outline = std::get<Polygon>(gridShape(random, kind, {0, 0}, 1 + round % 2));
        INFO(text(outline));
        CHECK(isConvex(outline) == figureOf(outline).convex);
        CHECK(isConvex(redrawn(random, outline)) == figureOf(outline).convex);
    }
}

TEST_CASE("whole-pixel shapes have whole-pixel bounds") {
    CHECK(boundsOf(Segment{{5, 1}, {2, 7}}) == AABB{{2, 1}, {5, 7}});
    CHECK(boundsOf(Circle{{100, 200}, 16}) == AABB{{84, 184}, {116, 216}});
    CHECK(boundsOf(Capsule{{5, 1}, {2, 7}, 3}) == AABB{{-1, -2}, {8, 10}});
    CHECK(boundsOf(OBB{{10, 20}, {3, 4}, 0}) == AABB{{7, 16}, {13, 24}});
    CHECK(boundsOf(*makeConvex({{0, 0}, {4, 0}, {0, 3}}, 1)) == AABB{{-1, -1}, {5, 4}});
    CHECK(boundsOf({{3, 1}, {1, 2}}) == AABB{{1, 1}, {3, 2}});
    CHECK(boundsOf(std::vector<Vec2>{{3, 1}, {1, 2}, {2, -5}}) == AABB{{1, -5}, {3, 2}});
    CHECK(merged(AABB{{0, 0}, {1, 5}}, AABB{{-2, 1}, {0, 7}}) == AABB{{-2, 0}, {1, 7}});
}

TEST_CASE("an empty polygon adds nothing to bounds, and casts no shadow") {
    const AABB box{{10, 10}, {11, 12}};
    CHECK(merged(boundsOf(Polygon{}), box) == box);
    CHECK(merged(box, boundsOf(Polygon{})) == box);
    CHECK_FALSE(overlaps(project(Polygon{}, {1, 0}), Interval{-1e9F, 1e9F}));
    CHECK(support(Polygon{}, {1, 0}) == Vec2{0, 0});
}

TEST_CASE("support and project reach as far as the shape does") {
    CHECK(project(Circle{{1, 2}, 3}, {0, 2}) == Interval{-2, 10});
    CHECK(support(Circle{{1, 2}, 3}, {0, -100}) == Vec2{1, -1});
    Random random(8);
    for (int round = 0; round < 100; ++round) {
        for (const Kind kind : allKinds) {
            const Vec2 center = random.point(100);
            const Shape shape = round % 2 == 0 ? randomShape(random, kind, center, 10) : gridShape(random, kind, {}, 2);
            const Figure figure = figureOf(shape);
            const double tol = toleranceFor(figure, figure);
            const Vec2 axis = random.direction(), furthest = support(shape, axis * (round % 3 == 0 ? 1e-9F : 50));
            INFO(text(shape), " along ", text(axis));
            CHECK(signedDistanceTo(figure, furthest) <= tol);
            CHECK(reachAlong(figure, axis, furthest) <= tol);
            CHECK(signedDistanceTo(figure, support(shape, {0, 0})) <= tol);
            CHECK(isAbout(project(shape, axis).max, reachAlong(figure, axis), tol));
            CHECK(isAbout(project(shape, axis).min, -reachAlong(figure, -axis), tol));
        }
    }
}

TEST_SUITE("strict") {
    TEST_CASE("bounds are tight, and rounded outward") {
        Random random(9);
        for (int round = 0; round < 400; ++round) {
            const float size = round % 2 == 0 ? 1e-5F : 30, away = round % 4 < 2 ? size : size * 1e5F;
            for (const Kind kind : allKinds) {
                const Vec2 center = random.point(away);
                const Shape shape = randomShape(random, kind, center, size);
                const Figure figure = figureOf(shape);
                const AABB box = boundsOf(shape);
                INFO(text(shape));
                for (const double spare :
                     {-reachAlong(figure, {1, 0}, box.max), -reachAlong(figure, {0, 1}, box.max),
                      -reachAlong(figure, {-1, 0}, box.min), -reachAlong(figure, {0, -1}, box.min)})
                    CHECK((spare >= 0 && spare <= toleranceFor(figure, figure)));
            }
        }
    }

    TEST_CASE("turnAt and isConvex see a dent of one float step") {
        const Polygon faint{{{-1e9F, -1e9F}, {0, 1e-30F}, {1e9F, 1e9F}, {-1e9F, 1e9F}}};
        CHECK(turnAt(faint, 1) < 0);
        CHECK_FALSE(isConvex(faint));
        CHECK(turnAt(Polygon{{{0, 0}, {1e-30F, 0}, {0, 1e-30F}}}, 0) > 0);

        const Polygon box{{{0, 0}, {3, 0}, {10, 0}, {10, 4}, {0, 4}}};
        Random random(10);
        for (int round = 0; round < 1000; ++round) {
            const Polygon turned = transformed(box, Transform{random.point(1), random.direction()});
            const int side = sideOf(turned.points[0], turned.points[1], turned.points[2]);
            INFO(text(turned));
            CHECK((turnAt(turned, 1) > 0) == (side > 0));
            CHECK((turnAt(turned, 1) < 0) == (side < 0));
            CHECK(isConvex(turned) == (side >= 0));
        }
    }
}

template <class Range>
auto listed(const Range& range) {
    std::vector<decltype(range[0])> items;
    for (const auto item : range) items.push_back(item);
    REQUIRE(items.size() == range.size());
    for (std::size_t i = 0; i < items.size(); ++i) CHECK(range[i] == items[i]);
    return items;
}

TEST_CASE("a Shape has the corners of what it holds, and a round one has none") {
    const std::vector<Vec2> square{{1, 2}, {3, 2}, {3, 5}, {1, 5}}, dart{{0, 0}, {0, 4}, {2, 1}, {4, 0}, {4, 0}};
    const std::vector<std::pair<Shape, std::vector<Vec2>>> cases{
        {AABB{{1, 2}, {3, 5}}, square},
        {OBB{{2, 3.5F}, {1, 1.5F}, 0}, square},
        {*makeConvex(AABB{{1, 2}, {3, 5}}, 0.5F), square},
        {Polygon{dart}, dart},
        {Polygon{}, {}},
        {Segment{{1, 2}, {3, 4}}, {{1, 2}, {3, 4}}},
        {Segment{{1, 2}, {1, 2}}, {{1, 2}}},
        {Circle{{1, 2}, 3}, {}},
        {Capsule{{1, 2}, {3, 4}, 5}, {}},
    };
    for (const auto& each : cases) {
        const Shape& shape = each.first;
        const std::vector<Vec2>& points = each.second;
        INFO(text(shape));
        std::vector<Segment> sides;
        for (std::size_t i = 0; i < points.size(); ++i) sides.push_back({points[i], points[(i + 1) % points.size()]});
        CHECK(listed(corners(shape)) == points);
        CHECK(listed(edges(shape)) == sides);
        CHECK(listed(corners(Shape(shape))) == points);
        CHECK(listed(edges(Shape(shape))) == sides);
        CHECK(corners(shape).empty() == points.empty());
    }
}

TEST_CASE("the corners of a Shape allocate nothing, and outlive a temporary") {
    const Polygon triangle{{{0, 0}, {4, 0}, {0, 3}}};
    Shape shape = triangle;
    float total = 0;
    CHECK(allocationsIn([&] {
              for (const Segment edge : edges(shape)) total += length(edge);
              for (const Segment edge : edges(std::move(shape))) total += length(edge);
          }).count == 0);
    CHECK(total == 24);

    const auto ofTemporary = corners(Shape(triangle));
    const auto ofConstTemporary = corners(static_cast<const Shape&&>(Shape(triangle)));
    CHECK(listed(ofTemporary) == triangle.points);
    CHECK(listed(ofConstTemporary) == triangle.points);
}

}  // namespace
}  // namespace flatland::test
