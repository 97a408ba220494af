// Sums of any length with no rounding, for the signs that are too close for double to call.
#pragma once

#include "../shapes/ring.hpp"
#include "list.hpp"

namespace flatland::detail {

/// A number held as doubles of rising size with no binary digit in common (Shewchuk's expansion).
template <class = void>
class Expansion {
public:
    void clear() { parts_.clear(); }
    int sign() const { return parts_.empty() ? 0 : signOf(parts_.back()); }

    void add(double term) {
        std::size_t kept = 0;
        for (const double part : parts_) {
            const double sum = term + part, lost = sumError(term, part, sum);
            if (lost != 0) parts_[kept++] = lost;
            term = sum;
        }
        parts_.resize(kept);
        if (term != 0) parts_.push_back(term);
    }

    void addCross(Vec2 a, Vec2 b) {
        add(widen(a.x) * widen(b.y));
        add(-widen(a.y) * widen(b.x));
    }

    /// Becomes cross(b - a, d - c).
    void setToCross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
        clear();
        addCross(b, d);
        addCross(c, b);
        addCross(d, a);
        addCross(a, c);
    }

    void addProduct(const Expansion& a, const Expansion& b) {
        a.forEachShortPart([&](double x) { b.forEachShortPart([&](double y) { add(x * y); }); });
    }

private:
    /// Pieces of 26 bits, so that the product of two is exact, fused or not.
    template <class Use>
    void forEachShortPart(Use use) const {
        constexpr std::uint64_t leadingBits = ~std::uint64_t{0} << 27U;
        for (double rest : parts_) {
            for (int i = 0; i < 3 && rest != 0; ++i) {
                const auto piece = bitCast<double>(bitCast<std::uint64_t>(rest) & leadingBits);
                use(piece);
                rest -= piece;
            }
        }
    }

    List<double> parts_;
};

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

    Expansion<> area;
    for (std::size_t i = 0; i < ring.size(); ++i) area.addCross(ring[i], ring[after(i, ring.size())]);
    return area.sign();
}

}  // namespace flatland::detail
