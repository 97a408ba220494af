// Trigonometry against the C library, orientation against whole-number arithmetic, and directed rounding.
#include "../support/about.hpp"
#include "../support/random.hpp"
#include "../support/reference.hpp"

#include <doctest/doctest.h>

#include <flatland/base/config.hpp>
#include <flatland/math/orientation.hpp>
#include <flatland/math/tolerance.hpp>

#include <limits>

namespace flatland::test {
namespace {

bool hasTrueAxis(float angle) {
    const Vec2 axis = Vec2::fromAngle(angle);
    return isAbout(axis.x, std::cos(precise(angle)), 3.1e-8) && isAbout(axis.y, std::sin(precise(angle)), 3.1e-8);
}

TEST_CASE("fromAngle and angleOf are right to the last bit") {
    CHECK(Vec2::fromAngle(0) == Vec2{1, 0});
    CHECK(angleOf({0, 0}) == 0);
    CHECK(angleOf({5, 0}) == 0);
    CHECK(isAbout(angleOf({0, 2}), halfTurn / 2, 1e-7));
    CHECK(isAbout(angleOf({-1, 0}), halfTurn, 1e-7));
    CHECK(isAbout(angleOf({-1, -1}), -0.75 * halfTurn, 1e-7));

    Random random(3);
    for (int round = 0; round < 3000; ++round) {
        CHECK(hasTrueAxis(random.uniform(-20, 20)));
        const Vec2 v = random.point(round % 2 == 0 ? 1e-6F : 1e9F);
        CHECK(isAbout(angleOf(v), std::atan2(precise(v.y), precise(v.x)), 1.2e-7));
    }
}

TEST_CASE("the tolerance is a share of the size and of the magnitude") {
    CHECK(isAbout(detail::toleranceOf({-4000, 0}, {-3000, 500}), 2e-3 + 1e-3, 1e-9));
    CHECK(detail::toleranceOf({0, 0}, {0, 0}) == 0);
}

TEST_SUITE("strict") {
    TEST_CASE("huge angles are reduced with no loss") {
        // Not every C library manages these, so the answers were worked out with pi to 80 places.
        CHECK(isAbout(Vec2::fromAngle(0x1p20F), {0.94380839F, 0.33049314F}, 1e-7));
        CHECK(isAbout(Vec2::fromAngle(0x1p50F), {0.86809590F, 0.49639652F}, 1e-7));
        CHECK(isAbout(Vec2::fromAngle(0x1p90F), {0.42661940F, -0.90443125F}, 1e-7));
        CHECK(isAbout(Vec2::fromAngle(-0x1p127F), {0.78191464F, -0.62338551F}, 1e-7));

        // Doubling an angle squares its axis.
        Random random(4);
        for (int exponent = -20; exponent < 126; ++exponent) {
            const float angle = std::ldexp(random.uniform(-2, 2), exponent);
            const Vec2 axis = Vec2::fromAngle(angle);
            CHECK(isAbout(Vec2::fromAngle(2 * angle), {axis.x * axis.x - axis.y * axis.y, 2 * axis.x * axis.y}, 3e-7));
        }
    }

    TEST_CASE("orientation is exact for points that are all but on one line") {
        // A line from afar that misses the origin by less than doubles can tell.
        CHECK(detail::orientation(Vec2{1e9F, 1e9F}, Vec2{-1e9F, -1e9F}, Vec2{1e-30F, 0}) == 1);
        CHECK(detail::orientation(Vec2{1e9F, 1e9F}, Vec2{-1e9F, -1e9F}, Vec2{0, 1e-30F}) == -1);
        CHECK(detail::orientation(Vec2{1e9F, 1e9F}, Vec2{-1e9F, -1e9F}, Vec2{1e-30F, 1e-30F}) == 0);

        Random random(5);
        std::array<int, 3> seen{};
        for (int round = 0; round < 20000; ++round) {
            const Vec2 along = random.gridPoint(5);
            const auto onLine = [&] {
                const auto steps = static_cast<float>(random.whole(-1000, 1000));
                Vec2 p = along * std::ldexp(steps, random.whole(-40, 20));
                if (random.oneIn(3)) p.x = std::nextafter(p.x, 1.0F);
                return p;
            };
            const Vec2 a = onLine(), b = onLine(), c = onLine();
            const int side = sideOf(a, b, c);
            CHECK(detail::orientation(a, b, c) == side);
            ++seen.at(side < 0 ? 0 : side == 0 ? 1 : 2);
        }
        for (const int count : seen) CHECK(count > 1000);
    }

    TEST_CASE("a point that goes from double to float and back is rounded on the way") {
        volatile double tenth = 0.1, third = 1.0 / 3;
        detail::Vec2d point{tenth, third};
        // Through a pointer, so that the compiler sees two numbers side by side and vectorizes them.
        void (*volatile roundTrip)(detail::Vec2d&) = [](detail::Vec2d& v) { v = detail::widen(detail::narrow(v)) * 2; };
        roundTrip(point);
        CHECK(point.x == 0x1.99999ap-3);
        CHECK(point.y == 0x1.555556p-1);
    }

    TEST_CASE("directed rounding gives the nearest float on the chosen side") {
        const float infinity = std::numeric_limits<float>::infinity();
        CHECK(detail::nextUp(infinity) == infinity);
        for (const float value : {0.0F, -0.0F, 1.0F, -1.0F, FLT_MIN, -FLT_TRUE_MIN, FLT_MAX}) {
            CHECK(detail::nextUp(value) == std::nextafter(value, infinity));
        }
        Random random(6);
        for (int round = 0; round < 2000; ++round) {
            const float a = random.uniform(-1000, 1000), b = random.uniform(-1, 1);
            const double sum = precise(a) + precise(b);
            const float up = detail::roundedUp(sum), down = detail::roundedDown(sum);
            CHECK((precise(up) >= sum && precise(std::nextafter(up, -infinity)) < sum));
            CHECK((precise(down) <= sum && precise(std::nextafter(down, infinity)) > sum));
            CHECK(detail::sumRoundedUp(a, b) == up);
        }
    }
}

/// Cold code is optimised for size, so a compiler calls its library here and does not inline a square root.
FLATLAND_COLD double coldSqrt(double value) { return detail::ieeeSqrt(value); }

TEST_CASE("a square root is rounded once" * doctest::test_suite("strict")) {
    // The root of 1 - e is just under 1 - e/2, which is midway to 1. Rounded twice, it would become 1.
    const volatile double justUnderOne = 1 - 0x1p-53;
    CHECK(coldSqrt(justUnderOne) == 1 - 0x1p-53);
}

}  // namespace
}  // namespace flatland::test
