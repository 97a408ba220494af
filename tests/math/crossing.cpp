#include "../support/random.hpp"

#include <doctest/doctest.h>

#include <flatland/math/crossing.hpp>

namespace flatland::test {
namespace {

TEST_SUITE("strict") {
    TEST_CASE("a level or upright segment is crossed exactly, whichever comes first") {
        Random random(8);
        for (int round = 0; round < 1000; ++round) {
            const Vec2 a = Vec2{-50, -50} + random.point(40), b = Vec2{50, 50} + random.point(40), p = random.point(9);
            CHECK(detail::crossingPoint(a, b, {-99, p.y}, {99, p.y}).y == detail::widen(p.y));
            CHECK(detail::crossingPoint({p.x, -99}, {p.x, 99}, a, b).x == detail::widen(p.x));
        }
    }

    TEST_CASE("a crossing near one end of a very long segment is not lost") {
        const Vec2 nearby{-1, -1}, afar{1e30F, 1e30F}, c{0, 4}, d{4, 0};
        CHECK(detail::narrow(detail::crossingPoint(nearby, afar, c, d)) == Vec2{2, 2});
        CHECK(detail::narrow(detail::crossingPoint(afar, nearby, c, d)) == Vec2{2, 2});
    }
}

}  // namespace
}  // namespace flatland::test
