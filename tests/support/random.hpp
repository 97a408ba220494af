// Seeded random numbers that are the same on every platform, which the distributions in <random> are not.
#pragma once

#include <flatland/math/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

namespace flatland::test {

inline float floatWithBits(std::uint32_t bits) {
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

/// Steele, Lea and Flood's SplitMix64. Draw twice in one expression only inside braces: the order in which a call's
/// arguments are worked out differs between compilers.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint32_t bits() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15U;
        mixed = (mixed ^ mixed >> 30U) * 0xbf58476d1ce4e5b9U;
        mixed = (mixed ^ mixed >> 27U) * 0x94d049bb133111ebU;
        return static_cast<std::uint32_t>((mixed ^ mixed >> 31U) >> 32U);
    }

    /// From 0 to `count - 1`.
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(std::uint64_t{bits()} * count >> 32U); }
    /// Both ends included.
    int whole(int low, int high) { return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1)); }
    bool oneIn(std::size_t count) { return below(count) == 0; }

    float uniform(float low, float high) {
        // The product is exact, so fused multiply-add changes nothing.
        const double share = static_cast<double>(bits() >> 8U) * 0x1p-24;
        return static_cast<float>(static_cast<double>(low) + static_cast<double>(high - low) * share);
    }
    float angle() { return uniform(-3.1415926F, 3.1415926F); }
    Vec2 direction() { return Vec2::fromAngle(angle()); }
    /// Up to `reach` from the origin in x and in y.
    Vec2 point(float reach) { return {uniform(-reach, reach), uniform(-reach, reach)}; }
    Vec2 gridPoint(int reach) {
        return {static_cast<float>(whole(-reach, reach)), static_cast<float>(whole(-reach, reach))};
    }

    /// Any bits at all, and often a NaN, an infinity, a zero, or the largest or least float.
    float wildFloat() {
        const std::uint32_t any = bits(), sign = any & 0x80000000U;
        switch (below(8)) {
        case 0: return floatWithBits(sign | 0x7fc00000U);
        case 1: return floatWithBits(sign | 0x7f800000U);
        case 2: return floatWithBits(sign | 0x7f7fffffU);
        case 3: return floatWithBits(sign | (any & 1U));
        default: return floatWithBits(any);
        }
    }

    template <class Items>
    void shuffle(Items& items) {
        for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
    }

private:
    std::uint64_t state_;
};

}  // namespace flatland::test
