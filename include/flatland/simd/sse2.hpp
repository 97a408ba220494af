// The SSE2 back end. scalar.hpp says what each operation means.
#pragma once

#include "../base/config.hpp"
#include "target.hpp"

#include <emmintrin.h>

namespace flatland::detail::sse2 {

using Floats = __m128;
using Mask = __m128;

FLATLAND_INLINE Floats all(float value) { return _mm_set1_ps(value); }
FLATLAND_INLINE Floats of(float a, float b, float c, float d) { return _mm_setr_ps(a, b, c, d); }
FLATLAND_INLINE Floats load(const float* from) { return _mm_loadu_ps(from); }
FLATLAND_INLINE Floats loadPair(const void* from) {
    return _mm_castsi128_ps(_mm_loadl_epi64(static_cast<const __m128i*>(from)));
}
FLATLAND_INLINE void store(float* to, Floats a) { _mm_storeu_ps(to, a); }
FLATLAND_INLINE float first(Floats a) { return _mm_cvtss_f32(a); }

template <int I, int J, int K, int L>
FLATLAND_INLINE Floats shuffle(Floats a, Floats b) {
    return _mm_shuffle_ps(a, b, _MM_SHUFFLE(L, K, J, I));
}
template <int I, int J, int K, int L>
FLATLAND_INLINE Floats permute(Floats a) {
    // The integer shuffle leaves its source alone, which saves a copy.
    return _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(a), _MM_SHUFFLE(L, K, J, I)));
}

FLATLAND_INLINE Floats add(Floats a, Floats b) { return _mm_add_ps(a, b); }
FLATLAND_INLINE Floats subtract(Floats a, Floats b) { return _mm_sub_ps(a, b); }
FLATLAND_INLINE Floats multiply(Floats a, Floats b) {
    Floats product = _mm_mul_ps(a, b);
#ifdef FLATLAND_BARRIER_BY_ASM
    __asm__("" : "+x"(product));
#endif
    return product;
}
FLATLAND_INLINE Floats divide(Floats a, Floats b) { return _mm_div_ps(a, b); }
FLATLAND_INLINE Floats squareRoot(Floats a) { return _mm_sqrt_ps(a); }
FLATLAND_INLINE double squareRoot(double a) { return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set1_pd(a))); }
FLATLAND_INLINE Floats lesser(Floats a, Floats b) { return _mm_min_ps(a, b); }
FLATLAND_INLINE Floats greater(Floats a, Floats b) { return _mm_max_ps(a, b); }
FLATLAND_INLINE Floats signBits(Floats a) {
    // GCC folds the integer form if `a` is a constant.
    return _mm_castsi128_ps(_mm_and_si128(_mm_castps_si128(a), _mm_set1_epi32(-0x7fffffff - 1)));
}
FLATLAND_INLINE Floats absolute(Floats a) { return _mm_and_ps(a, _mm_castsi128_ps(_mm_set1_epi32(0x7fffffff))); }
FLATLAND_INLINE Floats flipSign(Floats a, Floats by) { return _mm_xor_ps(a, signBits(by)); }
FLATLAND_INLINE Floats nearestWhole(Floats a) { return _mm_cvtepi32_ps(_mm_cvtps_epi32(a)); }

FLATLAND_INLINE Mask isLess(Floats a, Floats b) { return _mm_cmplt_ps(a, b); }
FLATLAND_INLINE Mask isAtMost(Floats a, Floats b) { return _mm_cmple_ps(a, b); }
FLATLAND_INLINE Mask isEqual(Floats a, Floats b) { return _mm_cmpeq_ps(a, b); }
FLATLAND_INLINE Mask both(Mask a, Mask b) { return _mm_and_ps(a, b); }
FLATLAND_INLINE Mask either(Mask a, Mask b) { return _mm_or_ps(a, b); }
FLATLAND_INLINE unsigned bits(Mask a) { return static_cast<unsigned>(_mm_movemask_ps(a)); }
FLATLAND_INLINE unsigned signs(Floats a) { return bits(a); }
FLATLAND_INLINE Floats keep(Mask where, Floats a) { return _mm_and_ps(where, a); }
FLATLAND_INLINE Floats select(Mask where, Floats a, Floats b) {
    return _mm_or_ps(_mm_and_ps(where, a), _mm_andnot_ps(where, b));
}

}  // namespace flatland::detail::sse2
