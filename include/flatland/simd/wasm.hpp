// The WebAssembly SIMD back end, in use under -msimd128. scalar.hpp says what each operation means.
#pragma once

#include "../base/config.hpp"

#include <cmath>
#include <wasm_simd128.h>

namespace flatland::detail::wasm {

using Floats = v128_t;
using Mask = v128_t;

/// LLVM 14 merges the load of a float into the instruction that spreads it over the lanes, and may then move it past a
/// store to the same place. This keeps the two apart.
FLATLAND_INLINE float loaded(float value) {
    if (!__builtin_constant_p(value)) __asm__("" : "+r"(value));
    return value;
}

FLATLAND_INLINE Floats all(float value) { return wasm_f32x4_splat(loaded(value)); }
FLATLAND_INLINE Floats of(float a, float b, float c, float d) {
    return wasm_f32x4_make(loaded(a), loaded(b), loaded(c), loaded(d));
}
FLATLAND_INLINE Floats load(const float* from) { return wasm_v128_load(from); }
FLATLAND_INLINE Floats loadPair(const void* from) { return wasm_v128_load64_zero(from); }
FLATLAND_INLINE void store(float* to, Floats a) { wasm_v128_store(to, a); }
FLATLAND_INLINE float first(Floats a) { return wasm_f32x4_extract_lane(a, 0); }

template <int I, int J, int K, int L>
FLATLAND_INLINE Floats shuffle(Floats a, Floats b) {
    return wasm_i32x4_shuffle(a, b, I, J, K + 4, L + 4);
}
template <int I, int J, int K, int L>
FLATLAND_INLINE Floats permute(Floats a) {
    return shuffle<I, J, K, L>(a, a);
}

FLATLAND_INLINE Floats add(Floats a, Floats b) { return wasm_f32x4_add(a, b); }
FLATLAND_INLINE Floats subtract(Floats a, Floats b) { return wasm_f32x4_sub(a, b); }
// WebAssembly never fuses this with an addition: its multiply-add is another instruction, which nothing here asks for.
FLATLAND_INLINE Floats multiply(Floats a, Floats b) { return wasm_f32x4_mul(a, b); }
FLATLAND_INLINE Floats divide(Floats a, Floats b) { return wasm_f32x4_div(a, b); }
FLATLAND_INLINE Floats squareRoot(Floats a) { return wasm_f32x4_sqrt(a); }
FLATLAND_INLINE double squareRoot(double a) { return std::sqrt(a); }
// pmin and pmax give their first operand on a tie or a NaN.
FLATLAND_INLINE Floats lesser(Floats a, Floats b) { return wasm_f32x4_pmin(b, a); }
FLATLAND_INLINE Floats greater(Floats a, Floats b) { return wasm_f32x4_pmax(b, a); }
FLATLAND_INLINE Floats absolute(Floats a) { return wasm_f32x4_abs(a); }
FLATLAND_INLINE Floats flipSign(Floats a, Floats by) {
    return wasm_v128_xor(a, wasm_v128_and(by, wasm_i32x4_splat(-0x7fffffff - 1)));
}
FLATLAND_INLINE Floats nearestWhole(Floats a) { return add(wasm_f32x4_nearest(a), all(0)); }

FLATLAND_INLINE Mask isLess(Floats a, Floats b) { return wasm_f32x4_lt(a, b); }
FLATLAND_INLINE Mask isAtMost(Floats a, Floats b) { return wasm_f32x4_le(a, b); }
FLATLAND_INLINE Mask isEqual(Floats a, Floats b) { return wasm_f32x4_eq(a, b); }
FLATLAND_INLINE Mask both(Mask a, Mask b) { return wasm_v128_and(a, b); }
FLATLAND_INLINE Mask either(Mask a, Mask b) { return wasm_v128_or(a, b); }
FLATLAND_INLINE unsigned bits(Mask a) { return static_cast<unsigned>(wasm_i32x4_bitmask(a)); }
FLATLAND_INLINE unsigned signs(Floats a) { return bits(a); }
FLATLAND_INLINE Floats keep(Mask where, Floats a) { return wasm_v128_and(where, a); }
FLATLAND_INLINE Floats select(Mask where, Floats a, Floats b) { return wasm_v128_bitselect(a, b, where); }

}  // namespace flatland::detail::wasm
