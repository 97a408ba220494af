// collide, and distances.
#include "worked.hpp"

namespace flatland::test {
namespace {

Manifold manifoldBetween(const Shape& a, const Shape& b, float margin = 0) {
    const std::optional<Manifold> manifold = collide(a, b, margin);
    CHECK(manifold);
    return manifold.value_or(Manifold{});
}

bool hasPoints(const Manifold& manifold, Vec2 first, Vec2 second) {
    const Vec2 a = manifold.points[0].point, b = manifold.points[1].point;
    return manifold.count == 2 &&
           ((isAbout(a, first) && isAbout(b, second)) || (isAbout(a, second) && isAbout(b, first)));
}

/// The features from left to right.
std::vector<std::uint32_t> featuresOf(const Manifold& manifold) {
    const auto& [first, second] = manifold.points;
    if (manifold.count == 1) return {first.feature};
    return first.point.x < second.point.x ? std::vector{first.feature, second.feature}
                                          : std::vector{second.feature, first.feature};
}

TEST_CASE("two circles meet midway") {
    const Manifold manifold = manifoldBetween(Circle{{0, 0}, 3}, Circle{{3, 4}, 4});
    CHECK(isAbout(manifold.normal, {0.6F, 0.8F}));
    CHECK(isAbout(manifold.depth, 2));
    CHECK(manifold.count == 1);
    CHECK(isAbout(manifold.points[0].point, {1.2F, 1.6F}));

    const Manifold concentric = manifoldBetween(Circle{{1, 1}, 3}, Circle{{1, 1}, 4});
    CHECK(isAbout(concentric.normal.length(), 1));
    CHECK(isAbout(concentric.depth, 7));
}

TEST_CASE("flat against flat gives two points, however the boxes are written") {
    for (const Shape& floor : spellingsOf(AABB{{0, 0}, {16, 4}})) {
        for (const Shape& crate : spellingsOf(AABB{{12, 3}, {20, 11}})) {
            INFO(text(floor), ", ", text(crate));
            const Manifold manifold = manifoldBetween(floor, crate);
            CHECK(isAbout(manifold.normal, {0, 1}));
            CHECK(isAbout(manifold.depth, 1));
            CHECK(hasPoints(manifold, {12, 3.5F}, {16, 3.5F}));
            CHECK(isAbout(manifoldBetween(crate, floor).normal, {0, -1}));
        }
        CHECK(hasPoints(manifoldBetween(floor, Capsule{{2, 5}, {30, 5}, 2}), {2, 3.5F}, {16, 3.5F}));
    }
    CHECK(hasPoints(manifoldBetween(Capsule{{0, 0}, {8, 0}, 1}, Capsule{{9, 1}, {5, 1}, 1}), {5, 0.5F}, {8, 0.5F}));
}

TEST_CASE("the normal at a corner does not snap to an axis, and a shape inside leaves by the nearest face") {
    for (const Shape& box : spellingsOf(AABB{{0, 0}, {10, 10}})) {
        INFO(text(box));
        CHECK(isAbout(manifoldBetween(box, Circle{{13, 14}, 6}).normal, {0.6F, 0.8F}));
        const Manifold inside = manifoldBetween(box, Circle{{3, 5}, 1});
        CHECK(isAbout(inside.normal, {-1, 0}));
        CHECK(isAbout(inside.depth, 4));
    }
}

TEST_CASE("a margin gives negative depths, as far as the true distance") {
    for (const Shape& box : spellingsOf(AABB{{0, 0}, {10, 10}})) {
        INFO(text(box));
        const Shape above = AABB{{2, 12}, {4, 14}}, diagonal = AABB{{13, 14}, {20, 20}};
        const Manifold flat = manifoldBetween(box, above, 3);
        CHECK(isAbout(flat.depth, -2));
        CHECK(hasPoints(flat, {2, 11}, {4, 11}));
        CHECK_FALSE(collide(box, diagonal, 4.5F));
        const Manifold cornerToCorner = manifoldBetween(box, diagonal, 5.5F);
        CHECK(isAbout(cornerToCorner.depth, -5));
        CHECK(isAbout(cornerToCorner.normal, {0.6F, 0.8F}));
    }
}

TEST_CASE("features stay fixed while a crate slides and rocks on a floor") {
    const auto crates = [](Vec2 at, float tilt) {
        const Transform place = Transform::fromAngle(at, tilt);
        std::vector<Shape> list = spellingsOf(AABB{{-2, -1}, {2, 1}});
        list.insert(list.end(),
                    {Capsule{{-2, 0}, {2, 0}, 1}, Circle{{0, 0}, 1}, *makeConvex(AABB{{-2, -0.5F}, {2, 0.5F}}, 0.5F)});
        // The outline with a collinear point is left out: rounding decides whether that point is a corner.
        list.erase(list.begin() + 4);
        for (Shape& shape : list) shape = transformed(shape, place);
        return list;
    };
    std::vector<Shape> floors = spellingsOf(AABB{{-20, -4}, {20, 0}});
    floors.insert(floors.end(), {Capsule{{-20, -2}, {20, -2}, 2}, Segment{{-20, 0}, {20, 0}}});
    const std::vector<Shape> level = crates({0, 0.9F}, 0);
    Random random(2);
    for (int round = 0; round < 60; ++round) {
        const Vec2 at{random.uniform(-10, 10), random.uniform(0.85F, 0.95F)};
        const std::vector<Shape> rocked = crates(at, random.point(round % 2 == 0 ? 1e-7F : 1e-2F).x);
        for (const Shape& floor : floors) {
            for (std::size_t i = 0; i < level.size(); ++i) {
                INFO(text(floor), ", ", text(level[i]), " and then ", text(rocked[i]));
                CHECK(featuresOf(manifoldBetween(floor, rocked[i])) == featuresOf(manifoldBetween(floor, level[i])));
                CHECK(featuresOf(manifoldBetween(rocked[i], floor)) == featuresOf(manifoldBetween(level[i], floor)));
            }
        }
    }
}

TEST_CASE("features change when another corner touches") {
    const Shape floor = AABB{{-20, -4}, {20, 0}};
    const auto onCorner = [&](float angle) {
        return featuresOf(manifoldBetween(floor, OBB{{0, 1.3F}, {1, 1}, angle}));
    };
    CHECK(onCorner(0.75F) == onCorner(0.8F));
    CHECK(onCorner(0.8F) != onCorner(2.4F));
}

TEST_CASE("collide takes convex polygons of any size") {
    Random random(3);
    for (int round = 0; round < 24; ++round) {
        const Polygon big = convexPolygon(random, round < 2 ? 500 : 60, {0, 0}, 100);
        const Vec2 center = random.point(130);
        const Shape other = round % 3 == 0 ? Shape(redrawn(random, convexPolygon(random, 90, center, 50)))
                                           : randomShape(random, convexKinds[random.below(7)], center, 50);
        CHECK_EQ(brokenCollideLaws(redrawn(random, big), other, 20, Rigour::ordinary), "");
        CHECK_EQ(brokenCastLaws(other, random.point(100), big, Rigour::ordinary), "");
    }
}

TEST_CASE("collide's preconditions name the remedy") {
    const Shape disc = Circle{{3, 3}, 2};
    CHECK(asserts("decompose", [&] { return collide(disc, Shape(letterU())); }));
    CHECK(asserts("decompose", [&] { return collide(Shape(pentagram()), disc); }));
    CHECK(asserts("decompose", [&] { return collide(Shape(letterU()), Shape(Circle{{100, 100}, 1})); }));
    CHECK(asserts("negative margin", [&] { return collide(disc, disc, -1); }));
    CHECK(asserts("negative radius", [&] { return overlaps(disc, Shape(Circle{{0, 0}, -1})); }));
    CHECK(asserts("negative half-size", [&] { return distance(disc, Shape(OBB{{0, 0}, {1, -1}, 0})); }));
    CHECK(asserts("boxFromCorners", [&] { return collide(disc, Shape(AABB{{1, 1}, {0, 0}})); }));
}

TEST_CASE("distances and closest points worked on paper") {
    const Shape slotted = letterU(), ball = Circle{{2.75F, 5}, 0.5F};
    const ClosestPoints closest = closestPoints(slotted, ball);
    CHECK(isAbout(closest.distance, 0.25));
    CHECK(isAbout(closest.onA, {2, 5}));
    CHECK(isAbout(closest.onB, {2.25F, 5}));
    CHECK(isAbout(distance(Shape(Capsule{{0, 0}, {10, 0}, 1}), Shape(Segment{{13, 4}, {20, 9}})), 4));

    CHECK(isAbout(signedDistance(slotted, {3, 4}), 1));
    CHECK(isAbout(signedDistance(slotted, {1.7F, 1.6F}), -0.5));
    CHECK(signedDistance(slotted, {2, 4}) == 0);
    CHECK(closestPoint(slotted, {1, 1}) == Vec2{1, 1});
    CHECK(closestPoint(AABB{{0, 0}, {4, 4}}, {9, 1}) == Vec2{4, 1});
    CHECK(closestPoint(Ray{{1, 1}, {1, 0}}, {500, 7}) == Vec2{500, 1});
    CHECK(closestPoint(Ray{{1, 1}, {1, 0}}, {-5, 7}) == Vec2{1, 1});
    CHECK(closestPoint(Ray{{1, 1}, {0, 0}}, {5, 7}) == Vec2{1, 1});
}

TEST_CASE("long concave outlines are measured as short ones are") {
    Random random(4);
    for (int round = 0; round < 20; ++round) {
        const Shape coast = starPolygon(random, 150, {0, 0}, 80, 100);
        const Shape island = starPolygon(random, 70, random.direction() * random.uniform(115, 160), 25, 30);
        const Figure a = figureOf(coast), b = figureOf(island);
        const bool meet = ringsMeet(a, b);
        CHECK(overlaps(coast, island) == meet);
        CHECK(isAbout(distance(coast, island), meet ? 0 : gapBetween(a, b), toleranceFor(a, b)));
        CHECK(signedDistanceTo(a, closestPoints(island, coast).onB) <= toleranceFor(a, b));
        CHECK(contains(coast, scaled(island, 0.35F)));
    }
}

TEST_SUITE("strict") {
    TEST_CASE("whole-pixel boxes and circles give whole-pixel depths") {
        Random random(5);
        for (int round = 0; round < 200; ++round) {
            const Vec2 at = random.gridPoint(50000), half{static_cast<float>(random.whole(20, 300)), 17};
            const auto depth = static_cast<float>(random.whole(0, 7));
            const Vec2 above = at + Vec2{random.gridPoint(10).x, half.y + 11 - depth};
            for (const Shape& floor : spellingsOf(boxFromCenter(at, half))) {
                std::vector<Shape> resting = spellingsOf(boxFromCenter(above, {13, 11}));
                resting.emplace_back(Circle{above, 11});
                for (const Shape& shape : resting) {
                    INFO(text(floor), ", ", text(shape));
                    const Manifold manifold = manifoldBetween(floor, shape);
                    CHECK(manifold.depth == depth);
                    CHECK(manifold.normal == Vec2{0, 1});
                }
            }
            CHECK(manifoldBetween(Circle{at, 30 + depth}, Circle{at + Vec2{25, 60}, 35}).depth == depth);
        }
    }

    TEST_CASE("collide takes the hull of an outline that rounding has dented") {
        const Polygon box{{{0, 0}, {3, 0}, {7, 0}, {10, 0}, {10, 4}, {5, 4}, {0, 4}}};
        Random random(6);
        for (int round = 0; round < 500; ++round) {
            const Transform place{random.point(1000), random.direction()};
            const Polygon dented = transformed(box, place);
            const Vec2 center = transformed(random.point(6) + Vec2{5, 2}, place);
            const Shape other = randomShape(random, convexKinds[random.below(7)], center, 3);
            const Figure hull = figureOf(wrapped(dented.points)), figure = figureOf(other);
            const double gap = gapBetween(hull, figure), tol = toleranceFor(hull, figure);
            INFO(text(dented), ", ", text(other));
            CHECK(isAbout(manifoldBetween(dented, other, 100).depth, -gap, tol));
            CHECK(shapeCast(Shape(dented), {0, 0}, other).has_value() == (gap < 0));
        }
    }
}

}  // namespace
}  // namespace flatland::test
