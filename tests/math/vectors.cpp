#include "../support/about.hpp"
#include "../support/random.hpp"

#include <doctest/doctest.h>

#include <flatland/math/interval.hpp>
#include <flatland/math/transform.hpp>

namespace flatland::test {
namespace {

TEST_CASE("vector arithmetic") {
    constexpr Vec2 a{3, 4}, b{-1, 2};
    static_assert(a + b == Vec2{2, 6} && a - b == Vec2{4, 2} && -a == Vec2{-3, -4});
    static_assert(a * 2 == Vec2{6, 8} && 2 * a == Vec2{6, 8} && a / 2 == Vec2{1.5F, 2});
    CHECK(dot(a, b) == 5);
    CHECK(dot(a, b) * a == Vec2{15, 20});
    CHECK(cross(a, b) == 10);
    CHECK(Vec2{1, 0}.perp() == Vec2{0, 1});
    CHECK(a.lengthSq() == 25);
    CHECK(a.length() == 5);
    CHECK(isAbout(a.normalized(), {0.6F, 0.8F}, 1e-7));
    CHECK(Vec2{0, 0}.normalized() == Vec2{0, 0});
    CHECK(distance(Vec2{1, 1}, Vec2{6, 13}) == 13);
    CHECK(lerp(a, b, 0.25F) == Vec2{2, 3.5F});
    CHECK(lerp(a, b, 2) == Vec2{-5, 0});

    Vec2 v = a;
    CHECK((v += b) == Vec2{2, 6});
    CHECK((v *= 3) == Vec2{6, 18});
    CHECK((v -= a) == Vec2{3, 14});
    CHECK((v /= 2) == Vec2{1.5F, 7});
}

TEST_CASE("a transform turns +x toward +y, and then moves") {
    const Transform quarter = Transform::fromAngle({10, 20}, static_cast<float>(halfTurn / 2));
    CHECK(isAbout(transformed(Vec2{1, 0}, quarter), {10, 21}));
    CHECK(isAbout(transformed(Vec2{0, 1}, quarter), {9, 20}));
    CHECK(transformed(Vec2{3, 4}, Transform{}) == Vec2{3, 4});
}

TEST_CASE("transforms compose inner first, and invert") {
    Random random(2);
    for (int round = 0; round < 200; ++round) {
        const Transform outer{random.point(10), random.direction()}, inner{random.point(10), random.direction()};
        const Vec2 p = random.point(10);
        CHECK(isAbout(transformed(p, outer * inner), transformed(transformed(p, inner), outer), 2e-5));
        CHECK(isAbout(transformed(transformed(p, outer), inverse(outer)), p, 2e-5));
    }
}

TEST_CASE("a long chain of transforms keeps its scale") {
    const Transform step = Transform::fromAngle({0, 0}, 0.01F);
    Transform total;
    for (int i = 0; i < 20000; ++i) total = step * total;
    CHECK(isAbout(total.axis.length(), 1, 2e-7));
}

TEST_CASE("intervals that touch overlap") {
    CHECK(overlaps(Interval{0, 1}, Interval{1, 2}));
    CHECK(overlaps(Interval{0, 5}, Interval{2, 2}));
    CHECK_FALSE(overlaps(Interval{0, 1}, Interval{1.5F, 2}));
    CHECK_FALSE(overlaps(Interval{1.5F, 2}, Interval{0, 1}));
}

TEST_SUITE("strict") {
    TEST_CASE("lengths neither underflow nor overflow") {
        CHECK(Vec2{3 * 0x1p-120F, 4 * 0x1p-120F}.length() == 5 * 0x1p-120F);
        CHECK(Vec2{3 * 0x1p120F, 4 * 0x1p120F}.length() == 5 * 0x1p120F);
        CHECK(Vec2{0, FLT_TRUE_MIN}.normalized() == Vec2{0, 1});
        CHECK(isAbout(Vec2{FLT_MAX, -FLT_MAX}.normalized(), {rootHalf, -rootHalf}, 1e-7));
    }

    TEST_CASE("lerp ends exactly on its points") {
        const Vec2 a{0.1F, 1e9F}, b{-1e7F, 1e-6F};
        CHECK(lerp(a, b, 0) == a);
        CHECK(lerp(a, b, 1) == b);
    }
}

}  // namespace
}  // namespace flatland::test
