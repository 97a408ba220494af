// Which way round a ring goes, and turning it about.
#pragma once

#include "../math/expansion.hpp"
#include "../shapes/ring.hpp"

#include <utility>
#include <vector>

namespace flatland::detail {

/// The exact sign of the ring's area.
template <class = void>
int windingOf(Ring ring) {
    double sum = 0, size = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        const Vec2d a = widen(ring[i - 1]) - widen(ring[0]), b = widen(ring[i]) - widen(ring[0]);
        sum += cross(a, b);
        size += std::abs(a.x * b.y) + std::abs(a.y * b.x);
    }
    if (!(std::abs(sum) <= 2 * DBL_EPSILON * static_cast<double>(ring.size()) * size)) return signOf(sum);
    if (firstNotFinite(ring) < ring.size()) return 0;

    // A product of two floats lies between 2^-298 and 2^256, and there are under 2^64 of them.
    constexpr std::size_t binaryPlaces = 298 + 256 + 64;
    Expansion<binaryPlaces> area;
    for (std::size_t i = 0; i < ring.size(); ++i) area.addCross(widen(ring[i]), widen(ring[after(i, ring.size())]));
    return area.sign();
}

template <class T>
void reverseFrom(std::vector<T>& items, std::size_t first) {
    for (std::size_t end = items.size(); first + 1 < end; ++first, --end) std::swap(items[first], items[end - 1]);
}

}  // namespace flatland::detail
