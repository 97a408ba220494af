// Single numbers: limits, comparisons, and rounding in a chosen direction.
#pragma once

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <limits>

namespace flatland::detail {

// -ffast-math lets the compiler assume that no infinity exists, so there the largest float stands in.
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
inline constexpr float infinity = FLT_MAX;
inline constexpr double doubleInfinity = DBL_MAX;
#else
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr double doubleInfinity = std::numeric_limits<double>::infinity();
#endif

inline constexpr double pi = 3.14159265358979323846;

/// std::bit_cast, which older Emscripten and Apple standard libraries lack.
template <class To, class From>
constexpr To bitCast(const From& from) {
    return __builtin_bit_cast(To, from);
}

// windows.h takes the names min and max. Both give `b` on a tie or a NaN, as every SIMD back end does.
template <class T>
constexpr T minOf(T a, T b) {
    return a < b ? a : b;
}
template <class T>
constexpr T maxOf(T a, T b) {
    return a > b ? a : b;
}
/// A NaN gives `low`.
template <class T>
constexpr T clamped(T value, T low, T high) {
    return minOf(maxOf(value, low), high);
}

/// `condition ? a : b` with no branch, for a choice that a processor could not predict.
constexpr std::uint32_t chosen(bool condition, std::uint32_t a, std::uint32_t b) {
    return b ^ ((a ^ b) & (0U - std::uint32_t{condition}));
}

template <class T>
constexpr int signOf(T value) {
    return int{value > 0} - int{value < 0};
}

/// Read from the bits, which -ffast-math cannot assume away.
constexpr bool isFinite(float value) { return (bitCast<std::uint32_t>(value) & 0x7f800000U) != 0x7f800000U; }

// On x86, GCC 11 and 12 vectorize double -> float -> double into nothing, so the rounding to float is lost. The float
// may be the game's own, so the barrier that hides where it came from has to be on this side.
#if defined(__GNUC__) && __GNUC__ < 14 && !defined(__clang__) && defined(__SSE2_MATH__) && defined(__OPTIMIZE__)
__attribute__((always_inline)) constexpr double widen(float value) {
    if (!__builtin_is_constant_evaluated() && !__builtin_constant_p(value)) __asm__("" : "+x"(value));
    return static_cast<double>(value);
}
#else
constexpr double widen(float value) { return static_cast<double>(value); }
#endif
constexpr float narrow(double value) { return static_cast<float>(value); }

/// The correctly rounded square root. In code that is not optimised for speed, MinGW's std::sqrt of a double goes
/// through the x87 unit, which rounds twice.
template <class T>
inline T ieeeSqrt(T value) {
#if defined(__MINGW32__) && defined(__SSE2_MATH__)
    if constexpr (sizeof(T) == sizeof(double)) {
        __asm__("sqrtsd %0, %0" : "+x"(value));
        return value;
    }
#endif
    return std::sqrt(value);
}

/// The next float toward +infinity. An infinity or a NaN stays as it is.
constexpr float nextUp(float value) {
    if (!isFinite(value)) return value;
    if (value == 0) return FLT_TRUE_MIN;
    const auto bits = bitCast<std::uint32_t>(value);
    return bitCast<float>(value > 0 ? bits + 1 : bits - 1);
}

constexpr float roundedUp(double value) {
    const float nearest = narrow(value);
    return widen(nearest) < value ? nextUp(nearest) : nearest;
}
constexpr float roundedDown(double value) { return -roundedUp(-value); }

/// Keeps -ffast-math from cancelling the step that made a double, which the exact signs depend on. Otherwise a no-op.
template <class T>
constexpr T asRounded(T value) {
    return value;
}
#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
inline double asRounded(double value) {
    const volatile double stored = value;
    return stored;
}
#endif

/// What rounding took from `a + b` to make `sum`, exactly (Knuth's two-sum).
template <class T>
constexpr T sumError(T a, T b, T sum) {
    const T partOfB = asRounded(sum - a), partOfA = asRounded(sum - partOfB);
    return asRounded(a - partOfA) + asRounded(b - partOfB);
}

/// The least float that is not below the exact `a + b`.
constexpr float sumRoundedUp(float a, float b) {
    const float sum = a + b;
    return sumError(a, b, sum) > 0 ? nextUp(sum) : sum;
}

}  // namespace flatland::detail
