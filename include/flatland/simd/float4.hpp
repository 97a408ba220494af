// Four floats worked on at once. This is the only file that knows which back end does it.
#pragma once

#include "../base/config.hpp"
#include "../math/vec2.hpp"
#include "target.hpp"

#if !defined(FLATLAND_NO_SIMD) && defined(FLATLAND_TARGET_SSE2)
#include "sse2.hpp"
namespace flatland::detail {
namespace backend = sse2;
}
// 32-bit ARM is left to the scalar back end: its NEON flushes tiny numbers to zero and cannot divide.
#elif !defined(FLATLAND_NO_SIMD) && defined(FLATLAND_TARGET_NEON)
#include "neon.hpp"
namespace flatland::detail {
namespace backend = neon;
}
#elif !defined(FLATLAND_NO_SIMD) && defined(__wasm_simd128__)
#include "wasm.hpp"
namespace flatland::detail {
namespace backend = wasm;
}
#else
#include "scalar.hpp"
namespace flatland::detail {
namespace backend = scalar;
}
#endif

#include <array>
#include <cstddef>

namespace flatland::detail {

/// The products, each rounded before anything is added to it. With GNU asm, the back end sees to that.
FLATLAND_INLINE backend::Floats unfusedProduct(backend::Floats a, backend::Floats b) {
#ifdef FLATLAND_BARRIER_BY_SUM
    // Adding -0 changes no number, fused or not, and it takes up the one addition that a product can be fused with.
    static const volatile float negativeZero = -0.0F;
    return backend::add(backend::multiply(a, b), backend::all(negativeZero));
#else
    return backend::multiply(a, b);
#endif
}

/// A yes or no for each of four lanes.
struct Mask4 {
    backend::Mask lanes;

    /// Bit i is lane i.
    FLATLAND_INLINE unsigned bits() const { return backend::bits(lanes); }
    FLATLAND_INLINE bool any() const { return bits() != 0; }
    FLATLAND_INLINE bool all() const { return bits() == 0xfU; }
    /// The same two tests as numbers that are 0 for no. Joined with |, several cost one branch, where || costs one
    /// each.
    FLATLAND_INLINE unsigned ifAny() const { return bits(); }
    FLATLAND_INLINE unsigned ifAll() const { return (bits() + 1) & 16U; }

    friend FLATLAND_INLINE Mask4 operator&(Mask4 a, Mask4 b) { return {backend::both(a.lanes, b.lanes)}; }
    friend FLATLAND_INLINE Mask4 operator|(Mask4 a, Mask4 b) { return {backend::either(a.lanes, b.lanes)}; }
};

struct Float4 {
    backend::Floats lanes;

    Float4() = default;
    FLATLAND_INLINE Float4(backend::Floats raw) : lanes(raw) {}
    /// The same value in every lane.
    FLATLAND_INLINE Float4(float value) : lanes(backend::all(value)) {}
    FLATLAND_INLINE Float4(float a, float b, float c, float d) : lanes(backend::of(a, b, c, d)) {}
    /// (a.x, a.y, b.x, b.y)
    FLATLAND_INLINE Float4(const Vec2& a, const Vec2& b)
        : lanes(backend::shuffle<0, 1, 0, 1>(backend::loadPair(&a), backend::loadPair(&b))) {}

    /// (v.x, v.y, 0, 0)
    static FLATLAND_INLINE Float4 pairOf(const Vec2& v) { return backend::loadPair(&v); }
    static FLATLAND_INLINE Float4 load(const float* from) { return backend::load(from); }
    /// From a multiple of 16 bytes, which lets the load be part of the next instruction.
    static FLATLAND_INLINE Float4 loadAligned(const float* from) {
#ifdef __GNUC__
        return load(static_cast<const float*>(__builtin_assume_aligned(from, 16)));
#else
        return load(from);
#endif
    }
    FLATLAND_INLINE void store(float* to) const { backend::store(to, lanes); }
    FLATLAND_INLINE std::array<float, 4> stored() const {
        std::array<float, 4> values;
        store(values.data());
        return values;
    }

    template <int I, int J, int K, int L>
    FLATLAND_INLINE Float4 permuted() const {
        return backend::permute<I, J, K, L>(lanes);
    }
    /// Lane I, in every lane.
    template <int I>
    FLATLAND_INLINE Float4 spread() const {
        return permuted<I, I, I, I>();
    }
    template <int I>
    FLATLAND_INLINE float lane() const {
        return backend::first(I == 0 ? lanes : spread<I>().lanes);
    }
    FLATLAND_INLINE Vec2 lowPair() const { return bitCast<std::array<Vec2, 2>>(stored())[0]; }
    FLATLAND_INLINE Vec2 highPair() const { return bitCast<std::array<Vec2, 2>>(stored())[1]; }

    friend FLATLAND_INLINE Float4 operator+(Float4 a, Float4 b) { return backend::add(a.lanes, b.lanes); }
    friend FLATLAND_INLINE Float4 operator-(Float4 a, Float4 b) { return backend::subtract(a.lanes, b.lanes); }
    friend FLATLAND_INLINE Float4 operator*(Float4 a, Float4 b) { return unfusedProduct(a.lanes, b.lanes); }
    friend FLATLAND_INLINE Float4 operator/(Float4 a, Float4 b) { return backend::divide(a.lanes, b.lanes); }
    friend FLATLAND_INLINE Float4 operator-(Float4 a) { return backend::flipSign(a.lanes, backend::all(-1)); }

    friend FLATLAND_INLINE Mask4 operator<(Float4 a, Float4 b) { return {backend::isLess(a.lanes, b.lanes)}; }
    friend FLATLAND_INLINE Mask4 operator<=(Float4 a, Float4 b) { return {backend::isAtMost(a.lanes, b.lanes)}; }
    friend FLATLAND_INLINE Mask4 operator>(Float4 a, Float4 b) { return b < a; }
    friend FLATLAND_INLINE Mask4 operator>=(Float4 a, Float4 b) { return b <= a; }
};

FLATLAND_INLINE Mask4 isEqual(Float4 a, Float4 b) { return {backend::isEqual(a.lanes, b.lanes)}; }
FLATLAND_INLINE Float4 minOf(Float4 a, Float4 b) { return backend::lesser(a.lanes, b.lanes); }
FLATLAND_INLINE Float4 maxOf(Float4 a, Float4 b) { return backend::greater(a.lanes, b.lanes); }
FLATLAND_INLINE Float4 absOf(Float4 a) { return backend::absolute(a.lanes); }
FLATLAND_INLINE Float4 sqrtOf(Float4 a) { return backend::squareRoot(a.lanes); }
/// Unlike std::sqrt, these have no branch to set errno on x86.
FLATLAND_INLINE float sqrtOf(float a) { return sqrtOf(Float4(a)).lane<0>(); }
FLATLAND_INLINE double sqrtOf(double a) { return backend::squareRoot(a); }
FLATLAND_INLINE Float4 nearestWhole(Float4 a) { return backend::nearestWhole(a.lanes); }
/// `a`, negated where `by` is negative.
FLATLAND_INLINE Float4 flipSign(Float4 a, Float4 by) { return backend::flipSign(a.lanes, by.lanes); }
/// The lanes whose sign bit is set, as a mask's bits. It saves a comparison where -0 may count either way.
FLATLAND_INLINE unsigned negativeLanes(Float4 a) { return backend::signs(a.lanes); }
FLATLAND_INLINE Float4 select(Mask4 where, Float4 a, Float4 b) {
    return backend::select(where.lanes, a.lanes, b.lanes);
}
/// `a` inside the mask, and zero outside it.
FLATLAND_INLINE Float4 keep(Mask4 where, Float4 a) { return backend::keep(where.lanes, a.lanes); }

/// Lanes I and J of `a`, then lanes K and L of `b`.
template <int I, int J, int K, int L>
FLATLAND_INLINE Float4 shuffled(Float4 a, Float4 b) {
    return backend::shuffle<I, J, K, L>(a.lanes, b.lanes);
}

/// The least lane, in every lane.
FLATLAND_INLINE Float4 leastLane(Float4 a) {
    a = minOf(a, a.permuted<2, 3, 0, 1>());
    return minOf(a, a.permuted<1, 0, 3, 2>());
}
/// The greatest lane, in every lane.
FLATLAND_INLINE Float4 greatestLane(Float4 a) {
    a = maxOf(a, a.permuted<2, 3, 0, 1>());
    return maxOf(a, a.permuted<1, 0, 3, 2>());
}

/// Of (x, y, x, y), each pair's x + y, in both its lanes.
FLATLAND_INLINE Float4 sumsOfPairs(Float4 pairs) { return pairs + pairs.permuted<1, 0, 3, 2>(); }

/// The lowest set bit of a mask's bits, which must not be zero.
FLATLAND_INLINE unsigned firstLane(unsigned bits) { return static_cast<unsigned>(std::countr_zero(bits)); }

/// The least floats that are not below the exact sums.
FLATLAND_INLINE Float4 sumRoundedUp(Float4 a, Float4 b) {
    const Float4 sum = a + b;
    // Adding a hair over half a step rounds to the next float (Rump, Zimmermann, Boldo and Melquiond).
    return sum + keep(sumError(a, b, sum) > 0.0F, absOf(sum) * 0x1.000002p-24F);
}

}  // namespace flatland::detail
