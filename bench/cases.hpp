// Seeded shapes about a metre across, in a level 200 metres wide: the scale that Box2D is tuned for.
#pragma once

#include "rows.hpp"
#include "support/shapes.hpp"

#include <flatland/flatland.hpp>

namespace flatland::bench {

/// A polygon has 3 to 8 corners, and no radius.
template <class S>
S shapeAt(test::Random& random, Vec2 center) {
    if constexpr (std::same_as<S, Polygon>) {
        const std::size_t count = 3 + random.below(6);
        return test::convexPolygon(random, count, center, random.uniform(0.5F, 1));
    } else if constexpr (std::same_as<S, ConvexPolygon>) {
        return *makeConvex(shapeAt<Polygon>(random, center));
    } else {
        return std::get<S>(test::randomShape(random, static_cast<test::Kind>(Shape(S{}).index()), center, 1));
    }
}

template <class S>
std::vector<S> singleCases() {
    test::Random random(2);
    std::vector<S> cases;
    while (cases.size() < caseCount) cases.push_back(shapeAt<S>(random, random.point(100)));
    return cases;
}

template <class A, class B>
struct PairCase {
    A a;
    B b;
    Vec2 motion;  // of `a`, in a cast
};

/// Pairs that are near each other, as a broad phase would hand them over. Exactly half overlap.
template <class A, class B>
std::vector<PairCase<A, B>> pairCases() {
    test::Random random(3);
    std::vector<PairCase<A, B>> cases;
    while (cases.size() < caseCount) {
        const Vec2 center = random.point(100), offset = random.point(1.5F);
        const PairCase<A, B> pair{shapeAt<A>(random, center + offset), shapeAt<B>(random, center), {0, 0}};
        if (overlaps(Shape(pair.a), Shape(pair.b)) == (cases.size() % 2 == 0)) cases.push_back(pair);
    }
    return cases;
}

/// Movers that start clear of their targets and pass near them. Exactly half hit.
template <class A, class B>
std::vector<PairCase<A, B>> castCases() {
    test::Random random(4);
    std::vector<PairCase<A, B>> cases;
    while (cases.size() < caseCount) {
        const Vec2 center = random.point(100), offset = random.direction() * 4, aim = random.point(2);
        const PairCase<A, B> pair{shapeAt<A>(random, center + offset), shapeAt<B>(random, center),
                                  (aim - offset) * 1.5F};
        if (shapeCast(Shape(pair.a), pair.motion, Shape(pair.b)).has_value() == (cases.size() % 2 == 0))
            cases.push_back(pair);
    }
    return cases;
}

inline constexpr auto askOverlaps = [](const auto& pair) { return overlaps(pair.a, pair.b); };
inline constexpr auto askCollide = [](const auto& pair) { return collide(pair.a, pair.b); };
inline constexpr auto askDistance = [](const auto& pair) { return distance(pair.a, pair.b); };
inline constexpr auto askShapeCast = [](const auto& pair) { return shapeCast(pair.a, pair.motion, pair.b); };

}  // namespace flatland::bench
