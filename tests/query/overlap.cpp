// overlaps, contains and intersection.
#include "worked.hpp"

namespace flatland::test {
namespace {

bool touch(const Shape& a, const Shape& b) { return overlaps(a, b); }
bool holds(const Shape& a, const Shape& b) { return contains(a, b); }

TEST_CASE("touching is overlapping, and so is lying inside") {
    for (const Shape& box : spellingsOf(AABB{{0, 0}, {16, 16}})) {
        INFO(text(box));
        CHECK(touch(box, AABB{{16, 16}, {32, 32}}));
        CHECK(touch(box, Circle{{19, 20}, 5}));
        CHECK(touch(box, Capsule{{-9, 18}, {30, 18}, 2}));
        CHECK(touch(box, Segment{{7, 7}, {8, 9}}));
        CHECK(touch(box, Segment{{-4, 4}, {4, -4}}));
        CHECK_FALSE(touch(box, Circle{{20, 20}, 5}));
        CHECK_FALSE(touch(box, Segment{{-4, 3}, {3, -4}}));
    }
    CHECK(touch(Circle{{0, 0}, 2}, Circle{{3, 4}, 3}));
    CHECK(touch(AABB{{-5, -1}, {5, 1}}, AABB{{-1, -5}, {1, 5}}));  // a cross: no corner is in the other
    CHECK(touch(Segment{{0, 0}, {2, 2}}, Segment{{2, 2}, {5, 5}}));
    CHECK_FALSE(touch(Segment{{0, 0}, {2, 2}}, Segment{{3, 3}, {5, 5}}));
}

TEST_CASE("a concave polygon is not its hull, and one that crosses itself is filled even-odd") {
    CHECK_FALSE(touch(letterU(), Circle{{3, 4}, 0.9F}));
    CHECK(touch(letterU(), Circle{{3, 4}, 1}));
    CHECK_FALSE(touch(letterU(), translated(scaled(letterU(), 0.25F), {2.25F, 3})));
    CHECK(touch(letterU(), translated(scaled(letterU(), 0.25F), {0.25F, 3})));
    CHECK_FALSE(touch(pentagram(), Circle{{0, 0}, 1}));
    CHECK_FALSE(contains(pentagram(), {0, 0}));
    CHECK(contains(pentagram(), {0, 6}));
}

TEST_CASE("a collapsed shape is the point that it is") {
    for (const Shape& a : spellingsOf(Vec2{1, 2})) {
        INFO(text(a));
        for (const Shape& b : spellingsOf(Vec2{1, 2})) CHECK((touch(a, b) && holds(a, b)));
        for (const Shape& b : spellingsOf(Vec2{4, 6}))
            CHECK((!touch(a, b) && !holds(a, b) && isAbout(distance(a, b), 5)));
    }
}

TEST_CASE("an empty polygon touches nothing and is infinitely far away") {
    const Shape empty = Polygon{};
    std::vector<Shape> others = spellingsOf(AABB{{-1, -1}, {1, 1}});
    others.insert(others.end(), {Circle{{0, 0}, 1}, Capsule{{0, 0}, {1, 1}, 1}, letterU(), empty});
    for (const Shape& other : others) {
        INFO(text(other));
        CHECK_FALSE((touch(empty, other) || touch(other, empty) || holds(empty, other) || holds(other, empty)));
        CHECK(distance(empty, other) >= FLT_MAX);
        CHECK(distance(other, empty) >= FLT_MAX);
        CHECK(closestPoints(other, empty).distance >= FLT_MAX);
        CHECK_FALSE(shapeCast(empty, {1, 1}, other));
    }
    const Shape disc = Circle{{0, 0}, 1};
    CHECK_FALSE(collide(empty, disc, 100));
    CHECK_FALSE(collide(disc, empty));
    CHECK_FALSE(shapeCast(disc, {1, 1}, empty));
    CHECK_FALSE(raycast(Ray{{0, 0}, {1, 0}}, empty));
    CHECK_FALSE(overlaps(Ray{{0, 0}, {1, 0}}, empty));
    CHECK(signedDistance(empty, {0, 0}) >= FLT_MAX);
    CHECK(closestPoint(empty, {1, 2}) == Vec2{1, 2});
}

TEST_CASE("contains means all of it, up to the boundary") {
    for (const Shape& box : spellingsOf(AABB{{0, 0}, {10, 10}})) {
        INFO(text(box));
        CHECK(contains(box, {10, 3}));
        CHECK(holds(box, box));
        CHECK(holds(box, Circle{{5, 5}, 5}));
        CHECK(holds(box, letterU()));
        CHECK_FALSE(holds(box, Circle{{5, 4}, 5}));
        CHECK(holds(Circle{{5, 5}, 7.1F}, box));
        CHECK_FALSE(holds(Circle{{5, 5}, 7}, box));
    }
    CHECK(contains(AABB{{0, 0}, {10, 10}}, {3, 4}));
    CHECK(holds(Capsule{{0, 0}, {10, 0}, 3}, Circle{{11, 0}, 2}));
    CHECK(holds(Segment{{0, 0}, {6, 3}}, Segment{{2, 1}, {4, 2}}));

    CHECK(holds(letterU(), letterU()));
    CHECK(holds(letterU(), Segment{{0, 2}, {6, 2}}));
    CHECK_FALSE(holds(letterU(), Segment{{1, 5}, {5, 5}}));  // both ends are inside
    CHECK_FALSE(holds(letterU(), AABB{{2, 2}, {4, 6}}));     // all the corners are
    CHECK_FALSE(holds(pentagram(), OBB{{0, 0}, {1, 1}, 0}));

    // A frame, drawn as one outline, holds the whole boundary of this box and not its middle.
    const Polygon frame{{{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}}};
    CHECK_FALSE(holds(frame, AABB{{1, 1}, {5, 5}}));
    CHECK_FALSE(holds(frame, AABB{{2, 2}, {4, 4}}));
    CHECK(holds(frame, AABB{{0, 0}, {2, 5}}));
}

TEST_CASE("rays overlap what they reach") {
    const Ray right{{0, 0}, {1, 0}};
    CHECK(overlaps(right, Vec2{1e6F, 0}));
    CHECK_FALSE(overlaps(Vec2{-1, 0}, right));
    CHECK(overlaps(right, Shape(AABB{{-2, -1}, {0, 1}})));  // by its origin alone
    CHECK(overlaps(right, Ray{{5, 5}, {0, -1}}));
    CHECK_FALSE(overlaps(right, Ray{{5, 5}, {0, 1}}));
    CHECK_FALSE(overlaps(right, Ray{{-5, 5}, {0, -1}}));
    CHECK_FALSE(overlaps(right, Ray{{0, 1}, {1, 0}}));
    CHECK(overlaps(right, Ray{{9, 0}, {-1, 0}}));
    CHECK(overlaps(right, Ray{{-9, 0}, {1, 0}}));
    CHECK_FALSE(overlaps(right, Ray{{-1, 0}, {-1, 0}}));
    CHECK(overlaps(right, Ray{{3, 0}, {0, 0}}));
    CHECK_FALSE(overlaps(Ray{{0, 0}, {0, 0}}, Ray{{3, 0}, {0, 0}}));
}

TEST_CASE("the intersection of two boxes") {
    CHECK(intersection(AABB{{0, 0}, {4, 4}}, AABB{{2, -1}, {6, 3}}) == AABB{{2, 0}, {4, 3}});
    CHECK(intersection(AABB{{0, 0}, {4, 4}}, AABB{{4, 1}, {6, 9}}) == AABB{{4, 1}, {4, 4}});
    CHECK_FALSE(intersection(AABB{{0, 0}, {4, 4}}, AABB{{1, 5}, {2, 6}}));
}

TEST_CASE("the intersection of two segments") {
    CHECK(intersection(Segment{{0, 0}, {4, 4}}, Segment{{0, 4}, {4, 0}}) == Segment{{2, 2}, {2, 2}});
    CHECK(intersection(Segment{{4, 4}, {0, 0}}, Segment{{1, 1}, {9, 9}}) == Segment{{4, 4}, {1, 1}});
    CHECK_FALSE(intersection(Segment{{0, 0}, {4, 4}}, Segment{{0, 1}, {4, 5}}));

    Random random(1);
    for (int round = 0; round < 5000; ++round) {
        const Segment a{random.gridPoint(2), random.gridPoint(2)}, b{random.gridPoint(2), random.gridPoint(2)};
        const std::optional<Segment> shared = intersection(a, b);
        const Figure first = figureOf(a), second = figureOf(b);
        INFO(text(a), ", ", text(b));
        REQUIRE(shared.has_value() == ringsMeet(first, second));
        if (!shared) continue;
        CHECK(protrusion(first, figureOf(*shared)) < 1e-6);
        CHECK(protrusion(second, figureOf(*shared)) < 1e-6);
        for (const Vec2 end : {a.a, a.b, b.a, b.b})
            if (ringsMeet(first, figureOf(Point(end))) && ringsMeet(second, figureOf(Point(end))))
                CHECK((end == shared->a || end == shared->b));
    }
}

TEST_SUITE("strict") {
    TEST_CASE("the least gap that floats can hold is a gap") {
        const Shape triangle = Polygon{{{-1e9F, -1e9F}, {1e9F, 1e9F}, {-1e9F, 1e9F}}};
        for (const Shape& speck : spellingsOf(Vec2{1e-30F, 0})) {
            if (!figureOf(speck).exact) continue;
            INFO(text(speck));
            CHECK_FALSE(touch(triangle, speck));
            CHECK(distance(triangle, speck) > 0);
            CHECK_FALSE(collide(triangle, speck));
            CHECK(holds(triangle, mirroredX(speck)));
        }
        const Shape left = AABB{{-1, 0}, {0, 1}}, right = AABB{{FLT_TRUE_MIN, 0}, {1, 1}};
        CHECK(distance(left, right) > 0);
    }

    TEST_CASE("the queries agree on circles that are a few float steps from touching") {
        Random random(15);
        for (int round = 0; round < 2000; ++round) {
            const Circle a{random.point(1), random.uniform(1, 2)};
            const float radius = random.uniform(0, 2),
                        apart = (a.radius + radius) * (1 + random.uniform(-1, 1) * 1e-6F);
            const Circle b{a.center + random.direction() * apart, radius};
            const bool touching = overlaps(a, b);
            INFO(text(a), ", ", text(b));
            CHECK((overlaps(b, a) == touching && collide(a, b).has_value() == touching &&
                   (distance(a, b) == 0) == touching));
            if ((Point(b.center) - Point(a.center)).length() <= precise(a.radius) + precise(radius)) CHECK(touching);
        }
    }

    TEST_CASE("the queries agree on a turned box that grazes a polygon") {
        const OBB box{{0.205960572F, 3.08737898F}, {0.407717317F, 0.317863345F}, -5.93127871F};
        const Polygon polygon{{{-1.26123333F, 2.36817861F},
                               {-1.0986681F, 1.69715214F},
                               {-0.664103508F, 1.47327662F},
                               {-0.140319675F, 1.61630106F},
                               {0.123853505F, 2.04837871F},
                               {-0.0160431862F, 2.61863732F},
                               {-0.468556881F, 2.88244104F},
                               {-1.00136781F, 2.74890137F}}};
        CHECK_EQ(brokenPairLaws(box, polygon, Rigour::strict), "");
    }

    TEST_CASE("contains is exact for a concave outline, down to one float step") {
        const float over = std::nextafter(2.0F, 3.0F);
        CHECK(holds(letterU(), Segment{{1, 1}, {5, 2}}));
        CHECK_FALSE(holds(letterU(), Segment{{1, 2}, {5, over}}));
        CHECK_FALSE(holds(letterU(), AABB{{0, 0}, {over, 6}}));
        CHECK(holds(notchedBlock(), Segment{{-3, -1}, {3, 1}}));
        CHECK_FALSE(holds(notchedBlock(), Segment{{-3, -1}, {3, std::nextafter(1.0F, 2.0F)}}));
    }
}

TEST_CASE("a circle that exactly touches a box's side touches it in every query" * doctest::test_suite("strict")) {
    const AABB box{{-0.686796665F, -2.10144877F}, {1.36152935F, -0.137852535F}};
    const Circle circle{{-1.15880561F, -1.49819565F}, 0.472008944F};
    REQUIRE(static_cast<double>(box.min.x) - static_cast<double>(circle.center.x) ==
            static_cast<double>(circle.radius));
    for (const Shape& spelling : {Shape(box), Shape(*makeConvex(box))}) {
        CHECK(overlaps(spelling, circle));
        CHECK(collide(circle, spelling));
        CHECK(distance(spelling, circle) == 0);
    }
}

}  // namespace
}  // namespace flatland::test
