// What holds of every query: no allocation, no harm from bad numbers, and one answer whether or not through Shape.
#include "../support/allocations.hpp"
#include "worked.hpp"

namespace flatland::test {
namespace {

template <class A, class B>
concept CanOverlap = requires(A a, B b) {
    overlaps(a, b);
};
template <class S>
concept HasBounds = requires(S shape) {
    boundsOf(shape);
};
static_assert(CanOverlap<Shape, Ray> && CanOverlap<Vec2, Polygon> && !CanOverlap<Circle, float>);
static_assert(HasBounds<Shape> && !HasBounds<Ray>);

/// Asks all that one shape can say of itself without making another.
float askOneShape(const Shape& shape, Vec2 v) {
    const Mass mass = massOf(shape, v.x);
    float sum = boundsOf(shape).min.x + area(shape) + perimeter(shape) + mass.inertia + support(shape, v).x +
                project(shape, v).max + (isDegenerate(shape) ? 1.0F : 0.0F);
    if (const Polygon* polygon = std::get_if<Polygon>(&shape)) {
        for (const Segment edge : edges(*polygon)) sum += length(edge);
        sum += signedArea(*polygon) + turnAt(*polygon, 0) + (isConvex(*polygon) && makeConvex(*polygon) ? 1.0F : 0.0F);
    }
    return sum;
}

TEST_CASE("queries allocate nothing") {
    REQUIRE(allocationsIn([] { return text(letterU()); }).count > 0);
    Random random(11);
    std::vector<CastContact> contacts;
    contacts.reserve(64);
    volatile float sink = 0;
    for (int round = 0; round < 3; ++round) {
        for (const Kind first : allKinds) {
            for (const Kind second : allKinds) {
                const Shape a = round == 0 ? gridShape(random, first, {}, 2) : randomShape(random, first, {0, 0}, 2);
                const Vec2 at = random.point(3);
                const Operand moving = a, still = randomShape(random, second, at, 2);
                const std::span<const Shape> targets(&std::get<Shape>(still), 1);
                const auto ask = [&] {
                    askEveryPairQuery(moving, still, 1);
                    shapeCastEarliest(a, at, targets, contacts);
                    shapeCastAll(a, at, targets, contacts);
                    sink = askOneShape(a, at) + shapeCast(a, at, targets[0]).value_or(CastHit{}).t +
                           raycast(rayToward(at, {0, 0}), a).value_or(RayHit{}).t;
                };
                INFO(text(a), ", ", textOf(still));
                CHECK(allocationsIn([&] { return assertionFrom(ask); }).count == 0);
            }
        }
    }
}

// Where multiply-adds are fused, two inlined copies of one query may round differently.
bool isAlike(const Manifold& a, const Manifold& b) {
    return isAbout(a.normal, b.normal) && isAbout(a.depth, precise(b.depth)) && a.count == b.count &&
           isAbout(a.points[0].point, b.points[0].point) && a.points[0].feature == b.points[0].feature;
}
bool isAlike(const CastHit& a, const CastHit& b) {
    return isAbout(a.t, precise(b.t)) && isAbout(a.normal, b.normal) && a.count == b.count &&
           isAbout(a.points[0], b.points[0]) && a.startedInside == b.startedInside;
}
bool isAlike(const RayHit& a, const RayHit& b) {
    return isAbout(a.t, precise(b.t)) && isAbout(a.point, b.point) && isAbout(a.normal, b.normal) &&
           a.startedInside == b.startedInside;
}
template <class Answer>
bool isAlike(const std::optional<Answer>& a, const std::optional<Answer>& b) {
    return a && b ? isAlike(*a, *b) : a.has_value() == b.has_value();
}

template <class A, class B>
void checkTypedPair(Kind first, Kind second) {
    Random random(12);
    for (int round = 0; round < 300; ++round) {
        const Vec2 at = random.point(3), motion = random.gridPoint(5);
        const Shape a = round % 2 == 0 ? gridShape(random, first, {}, 2) : randomShape(random, first, {0, 0}, 2);
        const Shape b = round % 2 == 0 ? gridShape(random, second, {}, 2) : randomShape(random, second, at, 2);
        const A& typedA = std::get<A>(a);
        const B& typedB = std::get<B>(b);
        INFO(text(a), ", ", text(motion), ", ", text(b));
        CHECK(overlaps(typedA, typedB) == overlaps(a, b));
        CHECK(isAlike(collide(typedA, typedB, 1), collide(a, b, 1)));
        CHECK(isAbout(distance(typedA, typedB), precise(distance(a, b))));
        CHECK(isAlike(shapeCast(typedA, motion, typedB), shapeCast(a, motion, b)));
        // These are worked out in one place, so fusing makes no difference.
        if (first == second && (first == Kind::aabb || first == Kind::circle))
            CHECK(shapeCast(typedA, motion, typedB) == shapeCast(a, motion, b));
        CHECK(isAlike(raycast(rayToward(motion, at), typedB), raycast(rayToward(motion, at), b)));
        CHECK(overlaps(typedA, motion) == overlaps(a, motion));
    }
}

TEST_SUITE("strict") {
    // Each kind comes first and second, with every pair that has a closed form of its own.
    TEST_CASE("a typed call gives the answer of one through Shape") {
        checkTypedPair<AABB, AABB>(Kind::aabb, Kind::aabb);
        checkTypedPair<OBB, OBB>(Kind::obb, Kind::obb);
        checkTypedPair<AABB, Circle>(Kind::aabb, Kind::circle);
        checkTypedPair<Circle, AABB>(Kind::circle, Kind::aabb);
        checkTypedPair<Circle, Circle>(Kind::circle, Kind::circle);
        checkTypedPair<Circle, ConvexPolygon>(Kind::circle, Kind::prepared);
        checkTypedPair<Segment, Capsule>(Kind::segment, Kind::capsule);
        checkTypedPair<Capsule, ConvexPolygon>(Kind::capsule, Kind::prepared);
        checkTypedPair<ConvexPolygon, Polygon>(Kind::prepared, Kind::convex);
        checkTypedPair<Polygon, Segment>(Kind::convex, Kind::segment);
    }

    // It fails by hanging, by crashing, or under the sanitizers.
    TEST_CASE("any bits at all in a float do no harm") {
        Random random(13);
        volatile float sink = 0;
        for (std::size_t round = 0; round < 60; ++round) {
            for (const Kind first : allKinds) {
                for (const Kind second : allKinds) {
                    const std::size_t rarity = 1 + round % 12;
                    const auto number = [&] {
                        return random.oneIn(rarity) ? random.wildFloat() : random.uniform(0, 5);
                    };
                    const Shape a = wildShape(random, first, rarity);
                    const std::array<Shape, 2> targets{wildShape(random, second, rarity),
                                                       gridShape(random, second, {}, 3)};
                    const Vec2 v{number(), number()};
                    askEveryPairQuery(a, targets[0], number());
                    askEveryCast(a, v, targets, number());
                    assertionFrom([&] {
                        const Shape moved = transformed(mirroredX(scaled(a, number())), Transform::fromAngle(v, v.x));
                        sink = askOneShape(a, v) + askOneShape(moved, v);
                        CHECK(moved.index() == (first == Kind::aabb ? Shape(OBB{}).index() : a.index()));
                    });
                }
            }
        }
    }
}

}  // namespace
}  // namespace flatland::test
