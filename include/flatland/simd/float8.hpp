// Eight floats, as two Float4: one lane for each corner or edge of a ConvexPolygon.
#pragma once

#include "float4.hpp"

namespace flatland::detail {

struct Mask8 {
    Mask4 low, high;

    FLATLAND_INLINE unsigned bits() const { return low.bits() | high.bits() << 4U; }
    FLATLAND_INLINE bool any() const { return (low | high).any(); }
    FLATLAND_INLINE bool all() const { return (low & high).all(); }
    FLATLAND_INLINE unsigned ifAny() const { return (low | high).ifAny(); }
    FLATLAND_INLINE unsigned ifAll() const { return (low & high).ifAll(); }

    friend FLATLAND_INLINE Mask8 operator&(Mask8 a, Mask8 b) { return {a.low & b.low, a.high & b.high}; }
    friend FLATLAND_INLINE Mask8 operator|(Mask8 a, Mask8 b) { return {a.low | b.low, a.high | b.high}; }
};

struct Float8 {
    Float4 low, high;

    Float8() = default;
    FLATLAND_INLINE Float8(Float4 lowLanes, Float4 highLanes) : low(lowLanes), high(highLanes) {}
    /// The same four lanes twice.
    FLATLAND_INLINE Float8(Float4 lanes) : low(lanes), high(lanes) {}
    FLATLAND_INLINE Float8(float value) : Float8(Float4(value)) {}

    static FLATLAND_INLINE Float8 load(const float* from) { return {Float4::load(from), Float4::load(from + 4)}; }
    static FLATLAND_INLINE Float8 loadAligned(const float* from) {
        return {Float4::loadAligned(from), Float4::loadAligned(from + 4)};
    }
    FLATLAND_INLINE void store(float* to) const {
        low.store(to);
        high.store(to + 4);
    }
    FLATLAND_INLINE std::array<float, 8> stored() const {
        std::array<float, 8> values;
        store(values.data());
        return values;
    }

    friend FLATLAND_INLINE Float8 operator+(Float8 a, Float8 b) { return {a.low + b.low, a.high + b.high}; }
    friend FLATLAND_INLINE Float8 operator-(Float8 a, Float8 b) { return {a.low - b.low, a.high - b.high}; }
    friend FLATLAND_INLINE Float8 operator*(Float8 a, Float8 b) { return {a.low * b.low, a.high * b.high}; }
    friend FLATLAND_INLINE Float8 operator/(Float8 a, Float8 b) { return {a.low / b.low, a.high / b.high}; }
    friend FLATLAND_INLINE Float8 operator-(Float8 a) { return {-a.low, -a.high}; }

    friend FLATLAND_INLINE Mask8 operator<(Float8 a, Float8 b) { return {a.low < b.low, a.high < b.high}; }
    friend FLATLAND_INLINE Mask8 operator<=(Float8 a, Float8 b) { return {a.low <= b.low, a.high <= b.high}; }
    friend FLATLAND_INLINE Mask8 operator>(Float8 a, Float8 b) { return b < a; }
    friend FLATLAND_INLINE Mask8 operator>=(Float8 a, Float8 b) { return b <= a; }
};

FLATLAND_INLINE Float8 minOf(Float8 a, Float8 b) { return {minOf(a.low, b.low), minOf(a.high, b.high)}; }
FLATLAND_INLINE Float8 maxOf(Float8 a, Float8 b) { return {maxOf(a.low, b.low), maxOf(a.high, b.high)}; }
FLATLAND_INLINE Float8 absOf(Float8 a) { return {absOf(a.low), absOf(a.high)}; }
FLATLAND_INLINE Float8 sqrtOf(Float8 a) { return {sqrtOf(a.low), sqrtOf(a.high)}; }
FLATLAND_INLINE Float8 flipSign(Float8 a, Float8 by) { return {flipSign(a.low, by.low), flipSign(a.high, by.high)}; }
FLATLAND_INLINE unsigned negativeLanes(Float8 a) { return negativeLanes(a.low) | negativeLanes(a.high) << 4U; }
FLATLAND_INLINE Float8 keep(Mask8 where, Float8 a) { return {keep(where.low, a.low), keep(where.high, a.high)}; }
FLATLAND_INLINE Float8 select(Mask8 where, Float8 a, Float8 b) {
    return {select(where.low, a.low, b.low), select(where.high, a.high, b.high)};
}
/// Down to four lanes, from four or eight.
FLATLAND_INLINE Float4 lesserHalf(Float4 a) { return a; }
FLATLAND_INLINE Float4 lesserHalf(Float8 a) { return minOf(a.low, a.high); }
FLATLAND_INLINE Float4 greaterHalf(Float4 a) { return a; }
FLATLAND_INLINE Float4 greaterHalf(Float8 a) { return maxOf(a.low, a.high); }
FLATLAND_INLINE Float4 leastLane(Float8 a) { return leastLane(minOf(a.low, a.high)); }
FLATLAND_INLINE Float4 greatestLane(Float8 a) { return greatestLane(maxOf(a.low, a.high)); }

/// Lanes 1 to 7 of `a`, then lane 0 of `next`.
FLATLAND_INLINE Float8 shiftedDown(Float8 a, Float4 next) {
    return {shuffled<1, 2, 0, 2>(a.low, shuffled<3, 3, 0, 0>(a.low, a.high)),
            shuffled<1, 2, 0, 2>(a.high, shuffled<3, 3, 0, 0>(a.high, next))};
}

}  // namespace flatland::detail
