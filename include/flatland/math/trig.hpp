// Sine, cosine and arctangent from + - * / and sqrt alone, so that every platform gives the same bits.
#pragma once

#include "scalar.hpp"

#include <array>
#include <cstddef>

namespace flatland::detail {

/// An angle as whole quarter turns (modulo 4) and a rest within an eighth of a turn.
struct ReducedAngle {
    unsigned quarters;
    double rest;
};

/// Accurate for every float, by Payne and Hanek's method: multiply by only those bits of 2/pi that can affect the
/// result modulo 4. An angle that is not finite reduces to something, harmlessly.
inline ReducedAngle reduced(float angle) {
    if (std::abs(angle) < 0.75F) return {0, widen(angle)};

    // The binary fraction of 2/pi, behind one word of zeros.
    static constexpr std::array<std::uint32_t, 8> twoOverPi{0,          0xa2f9836e, 0x4e441529, 0xfc2757d1,
                                                            0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
    const auto wordAt = [](std::size_t bit) {
        const std::uint64_t pair = std::uint64_t{twoOverPi[bit / 32]} << 32U | twoOverPi[bit / 32 + 1];
        return pair << (bit % 32) >> 32U;
    };
    const auto bits = bitCast<std::uint32_t>(angle);
    const std::uint64_t mantissa = (bits & 0x7fffffU) | 0x800000U;
    const std::size_t first = maxOf(bits >> 23U & 0xffU, 120U) - 120U;

    // Quarter turns in fixed point, with 62 bits after the point. Whole turns overflow and are gone.
    std::uint64_t turned =
        (mantissa * wordAt(first) << 32U) + mantissa * wordAt(first + 32) + (mantissa * wordAt(first + 64) >> 32U);
    if (angle < 0) turned = 0 - turned;
    const std::uint64_t quarters = (turned + (std::uint64_t{1} << 61U)) >> 62U;
    const auto rest = static_cast<std::int64_t>(turned - (quarters << 62U));
    return {static_cast<unsigned>(quarters), static_cast<double>(rest) * (pi / 2 * 0x1p-62)};
}

struct CosSin {
    double cos, sin;
};

/// Within 1e-15 of the truth.
inline CosSin cosSin(float angle) {
    const auto [quarters, x] = reduced(angle);
    // Taylor's series, nested: cos x = 1 - x^2/(1*2) * (1 - x^2/(3*4) * ...), and likewise sin x / x.
    static constexpr auto factors = [] {
        std::array<CosSin, 8> table{};
        double n = 2.0 * table.size();
        for (CosSin& factor : table) {
            factor = {1 / (n * (n - 1)), 1 / (n * (n + 1))};
            n -= 2;
        }
        return table;
    }();
    double c = 1, s = 1;
    for (const CosSin& factor : factors) {
        c = 1 - x * x * factor.cos * c;
        s = 1 - x * x * factor.sin * s;
    }
    s *= x;
    switch (quarters) {
    case 0: return {c, s};
    case 1: return {-s, c};
    case 2: return {-c, -s};
    default: return {s, -c};
    }
}

/// For a sweep's turn so far, which is a double. It is only within 1e-10, but each step of a cast that turns waits for
/// it. An angle that is huge, or not finite, gives something, harmlessly.
inline CosSin fastCosSin(double angle) {
    double x = angle, sign = 1;
    if (!(std::abs(angle) <= pi / 2)) {
        const double halfTurns = clamped(angle / pi, -0x1p30, 0x1p30);
        const auto whole = static_cast<std::int32_t>(halfTurns + (angle < 0 ? -0.5 : 0.5));
        x = (halfTurns - whole) * pi;
        sign = whole % 2 == 0 ? 1 : -1;
    }
    // Taylor's series by Estrin's scheme, whose terms do not wait for each other.
    static constexpr auto terms = [] {
        std::array<CosSin, 8> table{};
        double term = 1, n = 0;
        for (CosSin& each : table) {
            each = {term, term / (n + 1)};
            term /= -(n + 1) * (n + 2);
            n += 2;
        }
        return table;
    }();
    const double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    const auto plus = [](CosSin low, CosSin high, double power) {
        return CosSin{low.cos + high.cos * power, low.sin + high.sin * power};
    };
    const CosSin sum = plus(plus(plus(terms[0], terms[1], x2), plus(terms[2], terms[3], x2), x4),
                            plus(plus(terms[4], terms[5], x2), plus(terms[6], terms[7], x2), x4), x8);
    return {sum.cos * sign, sum.sin * (x * sign)};
}

/// The angle of (x, y), in (-pi, pi]; 0 for the zero vector.
inline double arctangent(double y, double x) {
    const double larger = maxOf(std::abs(x), std::abs(y));
    if (larger == 0) return 0;
    // Halving the angle twice brings its tangent under 0.2, where Gregory's series converges quickly.
    double tangent = minOf(std::abs(x), std::abs(y)) / larger;
    for (int i = 0; i < 2; ++i) tangent /= 1 + ieeeSqrt(1 + tangent * tangent);
    double series = 0;
    for (int n = 19; n > 0; n -= 2) series = 1.0 / n - tangent * tangent * series;

    double angle = 4 * tangent * series;
    if (std::abs(y) > std::abs(x)) angle = pi / 2 - angle;
    if (x < 0) angle = pi - angle;
    return y < 0 ? -angle : angle;
}

}  // namespace flatland::detail
