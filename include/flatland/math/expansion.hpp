// Sums and products with no rounding, for the signs that are too close for double to call. The method is Shewchuk's
// ("Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates").
#pragma once

#include "../base/config.hpp"
#include "vec2d.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace flatland::detail {

/// A number held as doubles of rising size with no binary digit in common. So it has no more parts than terms were
/// added, nor than the sum has binary places: `Capacity` must cover one or the other.
template <std::size_t Capacity>
class Expansion {
public:
    int sign() const { return count_ == 0 ? 0 : signOf(parts_[count_ - 1]); }

    /// Within a rounding of the number, so its sign is exact.
    double rounded() const {
        double total = 0;
        for (std::size_t i = 0; i < count_; ++i) total += parts_[i];
        return total;
    }

    void add(double term) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count_; ++i) {
            const double sum = asRounded(term + parts_[i]), lost = sumError(term, parts_[i], sum);
            if (lost != 0) parts_[kept++] = lost;
            term = sum;
        }
        // Only a NaN, or inexact arithmetic, could run out of room.
        if (term != 0 && kept < Capacity) parts_[kept++] = term;
        count_ = kept;
    }

    /// Two terms. The coordinates must be floats, whose products are exact in double, fused or not.
    void addCross(Vec2d a, Vec2d b) {
        add(a.x * b.y);
        add(-a.y * b.x);
    }

    /// Up to nine terms for each pair of parts.
    template <std::size_t Parts>
    void addProduct(const Expansion<Parts>& a, const Expansion<Parts>& b) {
        a.forEachShortPiece([&](double x) { b.forEachShortPiece([&](double y) { add(x * y); }); });
    }

    /// Cuts each part into pieces of 26 bits, so that the product of two is exact.
    template <class Use>
    void forEachShortPiece(Use use) const {
        constexpr std::uint64_t leadingBits = ~std::uint64_t{0} << 27U;
        for (std::size_t i = 0; i < count_; ++i) {
            double rest = parts_[i];
            for (int n = 0; n < 3 && rest != 0; ++n) {
                const auto piece = bitCast<double>(bitCast<std::uint64_t>(rest) & leadingBits);
                use(piece);
                rest -= piece;
            }
        }
    }

private:
    std::array<double, Capacity> parts_;  // not cleared: there may be a thousand, and few are used
    std::size_t count_ = 0;
};

/// cross(b - a, d - c), for coordinates that are floats.
FLATLAND_COLD Expansion<8> expandedCross(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
    Expansion<8> sum{};
    sum.addCross(b, d);
    sum.addCross(c, b);
    sum.addCross(d, a);
    sum.addCross(a, c);
    return sum;
}

}  // namespace flatland::detail
