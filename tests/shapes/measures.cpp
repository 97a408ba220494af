// Area, perimeter, centroid and mass.
#include "../support/about.hpp"
#include "../support/print.hpp"
#include "../support/reference.hpp"
#include "../support/shapes.hpp"

#include <doctest/doctest.h>

#include <flatland/shapes/measures.hpp>
#include <flatland/shapes/transformed.hpp>

#include <forward_list>

namespace flatland::test {
namespace {

/// The ring of a figure in positive winding, with an arc of 1,000 steps round each corner if it has a radius.
std::vector<Point> finePolygonOf(const Figure& figure) {
    if (figure.radius == 0) return figure.ring;
    const auto heading = [&](std::size_t i) {
        const Point edge = figure.corner(i + 1) - figure.corner(i);
        return std::atan2(edge.y, edge.x);
    };
    std::vector<Point> points;
    for (std::size_t i = 0; i < figure.ring.size(); ++i) {
        const double from = heading(i), turn = heading(i + 1) - from + (heading(i + 1) > from ? 0 : 2 * halfTurn);
        for (int step = 0; step <= 1000; ++step) {
            const double angle = from + turn * step / 1000;
            points.push_back(figure.corner(i + 1) + Point{std::sin(angle), -std::cos(angle)} * figure.radius);
        }
    }
    return points;
}

/// Integrals over a simple outline, by Green's theorem, with positions taken from `origin`.
struct Integrals {
    double area = 0, perimeter = 0, second = 0;
    Point first{0, 0};

    Integrals(const std::vector<Point>& ring, Point origin) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point a = ring[i] - origin, b = ring[(i + 1) % ring.size()] - origin;
            area += a.cross(b) / 2;
            perimeter += (b - a).length();
            first = first + (a + b) * (a.cross(b) / 6);
            second += a.cross(b) * (a.dot(a) + a.dot(b) + b.dot(b)) / 12;
        }
    }
};

TEST_CASE("measures worked on paper") {
    const AABB box{{430, 150}, {580, 260}};
    CHECK(centroid(box) == Vec2{505, 205});
    CHECK(area(box) == 16500);
    CHECK(perimeter(box) == 520);
    CHECK(isAbout(massOf(OBB{{1, 1}, {3, 1.5F}, 1}, 2).inertia, 36.0 * (36 + 9) / 12, 1e-4));

    const Mass disc = massOf(Circle{{5, 6}, 2}, 3);
    CHECK(isAbout(disc.mass, 12 * halfTurn));
    CHECK(disc.center == Vec2{5, 6});
    CHECK(isAbout(disc.inertia, 24 * halfTurn));
    CHECK(isAbout(area(Capsule{{0, 0}, {3, 4}, 1}), 10 + halfTurn));
    CHECK(isAbout(perimeter(Capsule{{0, 0}, {3, 4}, 1}), 10 + 2 * halfTurn));
    CHECK(isAbout(area(*makeConvex({{0, 0}, {4, 0}, {0, 3}}, 1)), 6 + 12 + halfTurn));

    const Polygon ell{{{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}}};
    CHECK(signedArea(ell) == 12);
    CHECK(signedArea(mirroredX(ell)) == -12);
    CHECK(area(mirroredX(ell)) == 12);
    CHECK(isAbout(centroid(ell), {5 / 3.0F, 5 / 3.0F}));
}

TEST_CASE("a collapsed shape has no mass, and its centre is its middle") {
    for (const Shape& shape : std::vector<Shape>{Segment{{0, 2}, {6, 2}}, AABB{{0, 2}, {6, 2}}, OBB{{3, 2}, {3, 0}, 0},
                                                 Capsule{{0, 2}, {6, 2}, 0}, *makeConvex({{0, 2}, {6, 2}}),
                                                 Polygon{{{0, 2}, {1, 2}, {6, 2}}}}) {
        INFO(text(shape));
        CHECK(massOf(shape) == Mass{0, {3, 2}, 0});
        CHECK(perimeter(shape) == 12);
    }
    CHECK(massOf(Circle{{3, 2}, 0}) == Mass{0, {3, 2}, 0});
    CHECK(massOf(Polygon{}) == Mass{0, {0, 0}, 0});
    CHECK(perimeter(Polygon{}) == 0);
}

TEST_CASE("a polygon that crosses itself is measured even-odd") {
    const Polygon bowTie{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}};
    CHECK(signedArea(bowTie) == 0);
    CHECK(area(bowTie) == 8);
    CHECK(isAbout(centroid(bowTie), {2, 2}));

    const std::vector<Vec2> square{{0, 0}, {4, 0}, {4, 4}, {0, 4}};
    Polygon laps;
    for (const float expected : {16.0F, 0.0F, 16.0F}) {
        laps.points.insert(laps.points.end(), square.begin(), square.end());
        CHECK(isAbout(area(laps), precise(expected)));
    }
}

TEST_CASE("a scribble weighs what its trapezoids do" * doctest::test_suite("strict")) {
    Random random(12);
    for (int round = 0; round < 600; ++round) {
        Polygon scribble{std::vector<Vec2>(4 + random.below(9))};
        for (Vec2& point : scribble.points) point = round % 3 == 0 ? random.point(3) : random.gridPoint(3);
        if (round % 3 == 1) scribble = transformed(scribble, Transform::fromAngle({0, 0}, random.uniform(0, 6)));
        const Mass mass = massOf(scribble);
        double total = 0, inertia = 0;
        Point lever{0, 0};
        for (const Figure& trapezoid : trapezoidsOf(figureOf(scribble))) {
            const Integrals part(trapezoid.ring, mass.center);
            total += part.area;
            lever = lever + part.first;
            inertia += part.second;
        }
        INFO(text(scribble));
        CHECK(isAbout(mass.mass, total, 1e-5));
        CHECK(isAbout(mass.inertia, inertia, 1e-4));
        CHECK(lever.length() < 1e-4);
    }
}

TEST_CASE("the masses of two halves merge into that of the whole") {
    const Mass both = merged(massOf(AABB{{0, 0}, {1, 3}}), massOf(AABB{{1, 0}, {4, 3}}));
    CHECK(both.mass == 12);
    CHECK(isAbout(both.center, {2, 1.5F}));
    CHECK(isAbout(both.inertia, 25));
    CHECK(merged(Mass{0, {9, 9}, 0}, Mass{2, {1, 1}, 3}) == Mass{2, {1, 1}, 3});
    CHECK(merged(Mass{0, {0, 0}, 0}, Mass{0, {2, 4}, 0}) == Mass{0, {1, 2}, 0});
}

TEST_CASE("measures match a fine polygon's, wherever the shape is and however it is drawn") {
    Random random(11);
    for (int round = 0; round < 30; ++round) {
        for (const Kind kind : allKinds) {
            if (kind == Kind::segment || kind == Kind::tangled) continue;
            const Vec2 center = random.point(round % 2 == 0 ? 10 : 1e5F);
            Shape shape = randomShape(random, kind, center, 10);
            const Figure figure = figureOf(shape);
            const Integrals truth(finePolygonOf(figure), center);
            const Point offset = truth.first * (1 / truth.area);
            const double inertia = truth.second - truth.area * offset.dot(offset);
            if (Polygon* polygon = std::get_if<Polygon>(&shape)) *polygon = redrawn(random, *polygon);

            INFO(text(shape));
            const Mass mass = massOf(shape, 2);
            CHECK(isAbout(area(shape), truth.area, 1e-5 * truth.area));
            CHECK(isAbout(perimeter(shape), truth.perimeter, 1e-5 * truth.perimeter));
            CHECK(isAbout(mass.mass, 2 * precise(area(shape)), 1e-6 * truth.area));
            CHECK(isAbout(mass.inertia, 2 * inertia, 4e-5 * inertia));
            CHECK(isAbout(mass.center, (offset + center).rounded(), toleranceFor(figure, figure)));
            CHECK(centroid(shape) == mass.center);
        }
    }
}

template <class Pieces>
concept HasMass = requires(const Pieces& pieces) {
    massOf(pieces);
};
static_assert(!HasMass<std::vector<Vec2>>, "points are an outline, which would silently weigh nothing");

TEST_CASE("pieces weigh what the shape that they make up does, however many and however far out") {
    for (const float far : {0.0F, 4e6F}) {
        // A box of 300 by 40 in unit squares, after a piece with no area that is somewhere else.
        std::vector<Shape> pieces{Segment{{-1e9F, 0}, {-1e9F, 1}}};
        for (int x = 0; x < 300; ++x)
            for (int y = 0; y < 40; ++y)
                pieces.emplace_back(boxFromSize({far + static_cast<float>(x), static_cast<float>(y)}, {1, 1}));
        const Mass mass = massOf(pieces, 2);
        CHECK(mass.mass == 24000);
        CHECK(mass.center == Vec2{far + 150, 20});
        CHECK(isAbout(mass.inertia, 24000.0 * (300 * 300 + 40 * 40) / 12, 16));
    }

    const std::forward_list<Circle> dumbbell{{{-3, 0}, 1}, {{3, 0}, 1}};
    CHECK(isAbout(massOf(dumbbell).inertia, 2 * halfTurn * (0.5 + 9)));
}

TEST_CASE("pieces with no area have no mass, at the middle of their bounds") {
    const Mass lines = massOf(std::vector<Segment>{{{0, 0}, {2, 0}}, {{4, 6}, {4, 8}}});
    CHECK((lines.mass == 0 && lines.center == Vec2{2, 4} && lines.inertia == 0));
    const Mass nothing = massOf(std::vector<Polygon>{});
    CHECK((nothing.mass == 0 && nothing.center == Vec2{0, 0} && nothing.inertia == 0));
}

}  // namespace
}  // namespace flatland::test
