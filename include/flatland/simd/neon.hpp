// The NEON back end, for 64-bit ARM. scalar.hpp says what each operation means.
#pragma once

#include "../base/config.hpp"
#include "target.hpp"

#include <arm_neon.h>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace flatland::detail::neon {

using Floats = float32x4_t;
using Mask = uint32x4_t;

FLATLAND_INLINE Floats all(float value) { return vdupq_n_f32(value); }
FLATLAND_INLINE Floats of(float a, float b, float c, float d) {
    return vsetq_lane_f32(d, vsetq_lane_f32(c, vsetq_lane_f32(b, all(a), 1), 2), 3);
}
FLATLAND_INLINE Floats load(const float* from) { return vld1q_f32(from); }
FLATLAND_INLINE Floats loadPair(const void* from) {
    float32x2_t pair;
    std::memcpy(&pair, from, sizeof pair);
    return vcombine_f32(pair, vdup_n_f32(0));
}
FLATLAND_INLINE void store(float* to, Floats a) { vst1q_f32(to, a); }
FLATLAND_INLINE float first(Floats a) { return vgetq_lane_f32(a, 0); }

template <int I, int J, int K, int L>
FLATLAND_INLINE Floats shuffle(Floats a, Floats b) {
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 12)
    // NEON has no general shuffle: this leaves the compiler to pick among its zips, extractions and reversals.
    return __builtin_shufflevector(a, b, I, J, K + 4, L + 4);
#else
    return of(vgetq_lane_f32(a, I), vgetq_lane_f32(a, J), vgetq_lane_f32(b, K), vgetq_lane_f32(b, L));
#endif
}
template <int I, int J, int K, int L>
FLATLAND_INLINE Floats permute(Floats a) {
    return shuffle<I, J, K, L>(a, a);
}

FLATLAND_INLINE Mask isLess(Floats a, Floats b) { return vcltq_f32(a, b); }
FLATLAND_INLINE Mask isAtMost(Floats a, Floats b) { return vcleq_f32(a, b); }
FLATLAND_INLINE Mask isEqual(Floats a, Floats b) { return vceqq_f32(a, b); }
FLATLAND_INLINE Mask both(Mask a, Mask b) { return vandq_u32(a, b); }
FLATLAND_INLINE Mask either(Mask a, Mask b) { return vorrq_u32(a, b); }
FLATLAND_INLINE unsigned bits(Mask a) {
    static constexpr std::uint32_t bitOfLane[]{1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(a, vld1q_u32(bitOfLane)));
}
FLATLAND_INLINE Floats select(Mask where, Floats a, Floats b) { return vbslq_f32(where, a, b); }
FLATLAND_INLINE unsigned signs(Floats a) { return bits(vcltq_s32(vreinterpretq_s32_f32(a), vdupq_n_s32(0))); }
FLATLAND_INLINE Floats keep(Mask where, Floats a) {
    return vreinterpretq_f32_u32(vandq_u32(where, vreinterpretq_u32_f32(a)));
}

FLATLAND_INLINE Floats add(Floats a, Floats b) { return vaddq_f32(a, b); }
FLATLAND_INLINE Floats subtract(Floats a, Floats b) { return vsubq_f32(a, b); }
FLATLAND_INLINE Floats multiply(Floats a, Floats b) {
    Floats product = vmulq_f32(a, b);
#ifdef FLATLAND_BARRIER_BY_ASM
    __asm__("" : "+w"(product));
#endif
    return product;
}
FLATLAND_INLINE Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
FLATLAND_INLINE Floats squareRoot(Floats a) { return vsqrtq_f32(a); }
FLATLAND_INLINE double squareRoot(double a) { return std::sqrt(a); }
// NEON's own minimum and maximum put -0 below +0 and treat a NaN alike on both sides, so they give other bits.
FLATLAND_INLINE Floats lesser(Floats a, Floats b) { return select(isLess(a, b), a, b); }
FLATLAND_INLINE Floats greater(Floats a, Floats b) { return select(isLess(b, a), a, b); }
FLATLAND_INLINE Floats absolute(Floats a) { return vabsq_f32(a); }
FLATLAND_INLINE Floats flipSign(Floats a, Floats by) {
    const uint32x4_t signBits = vandq_u32(vreinterpretq_u32_f32(by), vdupq_n_u32(0x80000000U));
    return vreinterpretq_f32_u32(veorq_u32(vreinterpretq_u32_f32(a), signBits));
}
FLATLAND_INLINE Floats nearestWhole(Floats a) { return vcvtq_f32_s32(vcvtnq_s32_f32(a)); }

}  // namespace flatland::detail::neon
