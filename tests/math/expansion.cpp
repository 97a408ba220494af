#include "../support/random.hpp"

#include <doctest/doctest.h>

#include <flatland/math/expansion.hpp>

#include <limits>

namespace flatland::test {
namespace {

TEST_SUITE("strict") {
    TEST_CASE("an expansion keeps its least term while all the others come and go") {
        detail::Expansion<64> sum;
        CHECK(sum.sign() == 0);
        sum.add(-0x1p-1000);
        for (const double side : {1.0, -1.0}) {
            for (int exponent = -900; exponent <= 900; exponent += 60) sum.add(std::ldexp(side, exponent));
            CHECK(sum.sign() == (side > 0 ? 1 : -1));
        }
        CHECK(sum.rounded() == -0x1p-1000);
    }

    TEST_CASE("products of expansions are exact over the whole range of floats") {
        Random random(7);
        const auto anyFloat = [&] {
            const float digits = random.uniform(-1, 1);
            return detail::widen(std::ldexp(digits, random.whole(-140, 127)));
        };
        for (int round = 0; round < 500; ++round) {
            std::array<detail::Vec2d, 4> v{};
            for (detail::Vec2d& point : v) point = {anyFloat(), anyFloat()};
            const detail::Vec2d origin{anyFloat(), anyFloat()};
            const auto area = [&](std::size_t i, std::size_t k) {
                return detail::expandedCross(origin, v.at(i), origin, v.at(k));
            };
            // Pluecker's identity: these three products sum to zero.
            detail::Expansion<std::size_t{3} * 9 * 8 * 8> sum;
            sum.addProduct(area(0, 1), area(2, 3));
            CHECK(sum.sign() == area(0, 1).sign() * area(2, 3).sign());
            sum.addProduct(area(0, 2), area(3, 1));
            sum.addProduct(area(0, 3), area(1, 2));
            CHECK(sum.sign() == 0);
        }
    }

    TEST_CASE("an expansion stays in bounds however many NaNs it is given") {
        detail::Expansion<2> sum;
        for (int i = 0; i < 9; ++i) sum.add(std::numeric_limits<double>::quiet_NaN());
        CHECK(std::isnan(sum.rounded()));
    }
}

}  // namespace
}  // namespace flatland::test
