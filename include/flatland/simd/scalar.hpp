// The back end in plain C++. It is also the definition: the others give the same bits, lane for lane.
#pragma once

#include "../base/config.hpp"
#include "../math/scalar.hpp"
#include "target.hpp"

#include <cstring>

namespace flatland::detail::scalar {

struct Floats {
    float a, b, c, d;
};
using Mask = unsigned;  // bit i is lane i

template <int I>
FLATLAND_INLINE float lane(Floats v) {
    return I == 0 ? v.a : I == 1 ? v.b : I == 2 ? v.c : v.d;
}
template <class Operation>
FLATLAND_INLINE Floats each(Floats v, Floats w, Operation operation) {
    return {operation(v.a, w.a), operation(v.b, w.b), operation(v.c, w.c), operation(v.d, w.d)};
}
FLATLAND_INLINE Mask maskOf(bool a, bool b, bool c, bool d) {
    return unsigned{a} | unsigned{b} << 1U | unsigned{c} << 2U | unsigned{d} << 3U;
}

FLATLAND_INLINE Floats all(float value) { return {value, value, value, value}; }
FLATLAND_INLINE Floats of(float a, float b, float c, float d) { return {a, b, c, d}; }
/// Four floats from memory, with no need of alignment.
FLATLAND_INLINE Floats load(const float* from) {
    Floats v;
    std::memcpy(&v, from, sizeof v);
    return v;
}
/// Two floats from memory, then two zeros.
FLATLAND_INLINE Floats loadPair(const void* from) {
    Floats v{};
    std::memcpy(&v, from, 2 * sizeof(float));
    return v;
}
FLATLAND_INLINE void store(float* to, Floats v) { std::memcpy(to, &v, sizeof v); }
FLATLAND_INLINE float first(Floats v) { return v.a; }

/// Lanes I and J of `v`, then lanes K and L of `w`.
template <int I, int J, int K, int L>
FLATLAND_INLINE Floats shuffle(Floats v, Floats w) {
    return {lane<I>(v), lane<J>(v), lane<K>(w), lane<L>(w)};
}
template <int I, int J, int K, int L>
FLATLAND_INLINE Floats permute(Floats v) {
    return shuffle<I, J, K, L>(v, v);
}

FLATLAND_INLINE Floats add(Floats v, Floats w) { return {v.a + w.a, v.b + w.b, v.c + w.c, v.d + w.d}; }
FLATLAND_INLINE Floats subtract(Floats v, Floats w) { return {v.a - w.a, v.b - w.b, v.c - w.c, v.d - w.d}; }
/// The empty asm keeps it from being fused with a later addition: target.hpp says why.
FLATLAND_INLINE Floats multiply(Floats v, Floats w) {
    Floats product{v.a * w.a, v.b * w.b, v.c * w.c, v.d * w.d};
#ifdef FLATLAND_BARRIER_BY_ASM
    __asm__("" : "+m"(product));
#endif
    return product;
}
FLATLAND_INLINE Floats divide(Floats v, Floats w) { return {v.a / w.a, v.b / w.b, v.c / w.c, v.d / w.d}; }
FLATLAND_INLINE Floats squareRoot(Floats v) { return {ieeeSqrt(v.a), ieeeSqrt(v.b), ieeeSqrt(v.c), ieeeSqrt(v.d)}; }
FLATLAND_INLINE double squareRoot(double value) { return ieeeSqrt(value); }
/// `w` on a tie or a NaN.
FLATLAND_INLINE Floats lesser(Floats v, Floats w) {
    return {minOf(v.a, w.a), minOf(v.b, w.b), minOf(v.c, w.c), minOf(v.d, w.d)};
}
/// `w` on a tie or a NaN.
FLATLAND_INLINE Floats greater(Floats v, Floats w) {
    return {maxOf(v.a, w.a), maxOf(v.b, w.b), maxOf(v.c, w.c), maxOf(v.d, w.d)};
}
FLATLAND_INLINE Floats absolute(Floats v) { return {std::abs(v.a), std::abs(v.b), std::abs(v.c), std::abs(v.d)}; }
/// `v`, negated where the sign bit of `by` is set.
FLATLAND_INLINE Floats flipSign(Floats v, Floats by) {
    return each(v, by, [](float value, float sign) { return std::signbit(sign) ? -value : value; });
}
/// Ties go to even, and zero comes out positive. Only for sizes under 2^31.
FLATLAND_INLINE Floats nearestWhole(Floats v) {
    return add({std::rint(v.a), std::rint(v.b), std::rint(v.c), std::rint(v.d)}, all(0));
}

FLATLAND_INLINE Mask isLess(Floats v, Floats w) { return maskOf(v.a < w.a, v.b < w.b, v.c < w.c, v.d < w.d); }
FLATLAND_INLINE Mask isAtMost(Floats v, Floats w) { return maskOf(v.a <= w.a, v.b <= w.b, v.c <= w.c, v.d <= w.d); }
FLATLAND_INLINE Mask isEqual(Floats v, Floats w) { return maskOf(v.a == w.a, v.b == w.b, v.c == w.c, v.d == w.d); }
FLATLAND_INLINE Mask both(Mask a, Mask b) { return a & b; }
FLATLAND_INLINE Mask either(Mask a, Mask b) { return a | b; }
FLATLAND_INLINE unsigned bits(Mask mask) { return mask; }
/// Bit i is the sign bit of lane i.
FLATLAND_INLINE unsigned signs(Floats v) {
    return maskOf(std::signbit(v.a), std::signbit(v.b), std::signbit(v.c), std::signbit(v.d));
}
FLATLAND_INLINE Floats select(Mask where, Floats v, Floats w) {
    return {(where & 1U) != 0 ? v.a : w.a, (where & 2U) != 0 ? v.b : w.b, (where & 4U) != 0 ? v.c : w.c,
            (where & 8U) != 0 ? v.d : w.d};
}
/// Zero outside the mask.
FLATLAND_INLINE Floats keep(Mask where, Floats v) { return select(where, v, all(0)); }

}  // namespace flatland::detail::scalar
