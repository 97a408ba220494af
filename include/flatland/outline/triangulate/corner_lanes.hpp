// What a CornerTree does, for a small boundary: it looks at every corner, four at a time, and allocates nothing.
#pragma once

#include "../../simd/points.hpp"
#include "corner_tree.hpp"

namespace flatland::detail {

template <class = void>
class CornerLanes {
public:
    static constexpr std::size_t mostCorners = 160;

    /// Of the boundary's corners for which `isMember(index)` holds.
    template <class IsMember>
    CornerLanes(const Boundary& boundary, IsMember isMember) {
        for (Index i = 0; i < boundary.size(); ++i) {
            const bool joins = isMember(i);
            put(count_, boundary[i].at, i);
            placeOf_[i] = chosen(joins, count_, noIndex);
            count_ += Index{joins};
        }
        for (Index spare = count_; spare < count_ + 3; ++spare) x_[spare] = y_[spare] = 0;
    }

    bool has(Index corner) const { return placeOf_[corner] != noIndex; }

    FLATLAND_INLINE bool hasCornerIn(Vec2 a, Vec2 b, Vec2 c) const {
        if (count_ == 0) return false;
        const Points4 p = a, q = b, r = c, pq = q - p, qr = r - q, rp = p - r;
        // It need only hold for a point that is in the triangle: any other is clear, whatever is said of it.
        const Float4 errorBound = turnErrorWithin(maxOf(maxOf(a, b), c) - minOf(minOf(a, b), c));
        for (Index i = 0; i < count_; i += 4) {
            const Points4 at{Float4::load(&x_[i]), Float4::load(&y_[i])}, fromP = at - p, fromR = at - r;
            const Float4 outside = maxOf(cross(fromP, pq), maxOf(cross(fromR, qr), cross(fromR, rp)));
            const auto isAt = [&](const Points4& point)
                                  FLATLAND_INLINE_LAMBDA { return isEqual(at.x, point.x) & isEqual(at.y, point.y); };
            const Mask4 isClear = (outside > errorBound) | isAt(p) | isAt(r);
            for (unsigned lanes = isClear.bits() ^ 0xfU; lanes != 0; lanes &= lanes - 1)
                if (const Index k = i + firstLane(lanes); k < count_ && TriangleProbe(a, b, c).holds({x_[k], y_[k]}))
                    return true;
        }
        return false;
    }

    void remove(Index corner) {
        --count_;
        put(placeOf_[corner], {x_[count_], y_[count_]}, cornerAt_[count_]);
        placeOf_[corner] = noIndex;
    }

private:
    void put(Index place, Vec2 at, Index corner) {
        x_[place] = at.x;
        y_[place] = at.y;
        cornerAt_[place] = corner;
        placeOf_[corner] = place;
    }

    std::array<float, mostCorners + 3> x_, y_;
    std::array<Index, mostCorners> cornerAt_, placeOf_;
    Index count_ = 0;
};

}  // namespace flatland::detail
