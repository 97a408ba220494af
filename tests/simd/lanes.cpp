// The lane types against plain floats. This tests whichever back end the build chose.
#include "../support/about.hpp"
#include "../support/random.hpp"

#include <doctest/doctest.h>

#include <flatland/simd/axes.hpp>
#include <flatland/simd/points.hpp>

#include <algorithm>
#include <limits>

namespace flatland::test {
namespace {

using detail::Float4, detail::Float8, detail::Points4, detail::Points8;
using Four = std::array<float, 4>;
using Eight = std::array<float, 8>;

/// Any NaN is as good as another; zeros must have the same sign.
bool isSameFloat(float a, float b) {
    return (a == b && std::signbit(a) == std::signbit(b)) || (std::isnan(a) && std::isnan(b));
}

template <class Lanes, std::size_t Count>
void checkAgainstFloats(const std::array<float, Count>& x, const std::array<float, Count>& y) {
    const Lanes a = Lanes::load(x.data()), b = Lanes::load(y.data());
    const auto matches = [&](Lanes lanes, float (*plain)(float, float)) {
        bool same = true;
        for (std::size_t i = 0; i < Count; ++i) same = same && isSameFloat(lanes.stored()[i], plain(x[i], y[i]));
        return same;
    };
    CHECK(matches(a + b, [](float p, float q) { return p + q; }));
    CHECK(matches(a - b, [](float p, float q) { return p - q; }));
    CHECK(matches(a * b, [](float p, float q) { return p * q; }));
    CHECK(matches(a / b, [](float p, float q) { return p / q; }));
    CHECK(matches(-a, [](float p, float) { return -p; }));
    CHECK(matches(absOf(a), [](float p, float) { return std::abs(p); }));
    CHECK(matches(sqrtOf(a), [](float p, float) { return std::sqrt(p); }));
    CHECK(matches(minOf(a, b), [](float p, float q) { return p < q ? p : q; }));
    CHECK(matches(maxOf(a, b), [](float p, float q) { return p > q ? p : q; }));
    CHECK(matches(flipSign(a, b), [](float p, float q) { return std::signbit(q) ? -p : p; }));
    CHECK(matches(select(a <= b, a, b), [](float p, float q) { return p <= q ? p : q; }));
    CHECK(matches(keep(a > b, a), [](float p, float q) { return p > q ? p : 0; }));
    CHECK(matches(keep((a >= b) & (b < 0.0F), a), [](float p, float q) { return p >= q && q < 0 ? p : 0; }));
    CHECK(matches(keep((a >= b) | (b < 0.0F), a), [](float p, float q) { return p >= q || q < 0 ? p : 0; }));

    unsigned negative = 0;
    for (std::size_t i = 0; i < Count; ++i) negative |= (std::signbit(x[i]) ? 1U : 0U) << i;
    CHECK(negativeLanes(a) == negative);

    unsigned less = 0;
    for (std::size_t i = 0; i < Count; ++i) less |= (x[i] < y[i] ? 1U : 0U) << i;
    CHECK((a < b).bits() == less);
    CHECK((a < b).any() == (less != 0));
    CHECK(((a < b).ifAll() != 0) == (less == (1U << Count) - 1));
    CHECK((a < b).all() == (less == (1U << Count) - 1));
}

template <class Numbers>
Numbers laneNumbers(Random& random) {
    Numbers numbers{};
    for (float& number : numbers) number = random.oneIn(2) ? random.wildFloat() : random.gridPoint(2).x;
    return numbers;
}

TEST_CASE("lanes are built, read and rearranged in order") {
    const Float4 a(1, 2, 3, 4), b(Vec2{5, 6}, Vec2{7, 8});
    CHECK(b.stored() == Four{5, 6, 7, 8});
    CHECK(Float4(9.0F).stored() == Four{9, 9, 9, 9});
    CHECK(Four{a.lane<0>(), a.lane<1>(), a.lane<2>(), a.lane<3>()} == Four{1, 2, 3, 4});
    CHECK(a.lowPair() == Vec2{1, 2});
    CHECK(a.highPair() == Vec2{3, 4});
    CHECK(a.permuted<3, 0, 0, 2>().stored() == Four{4, 1, 1, 3});
    CHECK(a.spread<2>().stored() == Four{3, 3, 3, 3});
    CHECK(detail::shuffled<3, 1, 0, 2>(a, b).stored() == Four{4, 2, 5, 7});
    CHECK(shiftedDown(Float8(a, b), Float4(9, 0, 0, 0)).stored() == Eight{2, 3, 4, 5, 6, 7, 8, 9});
    CHECK(isEqual(a, Float4(1, 0, 0, 4)).bits() == 0b1001);
    CHECK(sumsOfPairs(a).stored() == Four{3, 3, 7, 7});
    CHECK(detail::sqrtOf(6.25) == 2.5);
    CHECK(detail::firstLane(0b1100) == 2);

    std::array<float, 6> unaligned{};
    a.store(&unaligned[1]);
    CHECK(unaligned == std::array<float, 6>{0, 1, 2, 3, 4, 0});
    CHECK(Float4::load(&unaligned[1]).stored() == a.stored());
}

TEST_CASE("the least and greatest lane are found wherever they are") {
    Eight x{1, 2, 3, 4, 5, 6, 7, 8}, y{-10, -20, -30, -40, -50, -60, -70, -80};
    for (int turn = 0; turn < 8; ++turn) {
        const Points8 points{Float8::load(x.data()), Float8::load(y.data())};
        CHECK(leastLane(points.x).stored() == Four{1, 1, 1, 1});
        CHECK(greatestLane(points.x).stored() == Four{8, 8, 8, 8});
        CHECK(extremesOf(points).stored() == Four{1, -80, 8, -10});
        std::rotate(x.begin(), x.begin() + 1, x.end());
        std::rotate(y.begin(), y.begin() + 3, y.end());
    }
}

TEST_CASE("points in lanes behave as Vec2 does") {
    const Points4 points{Float4(1, 2, 3, 4), Float4(-1, 0, 5, 2)}, other = Vec2{2, 3};
    CHECK(dot(points, other).stored() == Four{-1, 4, 21, 14});
    CHECK(cross(points, other).stored() == Four{5, 6, -1, 8});
    CHECK(points.lengthSq().stored() == Four{2, 4, 34, 20});
    CHECK(stored((points - other).perp() * 2.0F + other)[2] == Vec2{-2, 5});
    CHECK(stored(Points8(points))[6] == Vec2{3, 5});
}

TEST_SUITE("strict") {
    TEST_CASE("each lane gives the bits that plain floats do, for any input") {
        Random random(7);
        for (int round = 0; round < 500; ++round) {
            const auto a = laneNumbers<Four>(random), b = laneNumbers<Four>(random);
            checkAgainstFloats<Float4>(a, b);
            const auto c = laneNumbers<Eight>(random), d = laneNumbers<Eight>(random);
            checkAgainstFloats<Float8>(c, d);
        }
    }

    TEST_CASE("lanes round to even, and sums round up") {
        CHECK(nearestWhole(Float4(0.5F, 1.5F, -2.5F, -2.51F)).stored() == Four{0, 2, -2, -3});
        CHECK(isSameFloat(nearestWhole(Float4(-0.25F)).lane<0>(), 0));
        const Four sums = sumRoundedUp(Float4(1, 1, -1, -1), Float4(0x1p-30F, -0x1p-30F, 0x1p-30F, 3)).stored();
        CHECK(sums == Four{1 + 0x1p-23F, 1, -1 + 0x1p-24F, 2});
    }

    TEST_CASE("two axes at once are accurate, and neither depends on the other") {
        CHECK(fullTurnAxes(detail::halfTurnAxes(0, 0)).stored() == Four{1, 0, 1, 0});
        Random random(8);
        for (int round = 0; round < 5000; ++round) {
            const float reach = round % 2 == 0 ? 7 : 2000;
            const float a = random.uniform(-reach, reach), b = random.uniform(-2000, 2000);
            const Float4 axes = fullTurnAxes(detail::halfTurnAxes(a, b));
            CHECK(isAbout(axes.lane<0>(), std::cos(static_cast<double>(a)), 2e-7));
            CHECK(isAbout(axes.lane<1>(), std::sin(static_cast<double>(a)), 2e-7));
            CHECK(axes.highPair() == fullTurnAxes(detail::halfTurnAxes(b, 0)).lowPair());
        }
    }
}

}  // namespace
}  // namespace flatland::test
