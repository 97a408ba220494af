// Contact points by clipping, for the float kernels and the exact path alike. The usual method clips the incident edge
// to the reference edge's side planes. Here each edge is clipped to the other, so it does not matter which is which.
//   1. Measure the four ends across the normal (`side`) and along it (`height`).
//   2. Cut both edges down to the stretch of `side` that they share.
//   3. At each end of that stretch, the depth is the difference of the two heights, radii included.
//
//            B  *-----------*          ^ normal
//               :     :                |
//      A  *-----------*
//              high  low
#pragma once

#include "../simd/points.hpp"
#include "lanes.hpp"
#include "results.hpp"

#include <cstdint>
#include <optional>

namespace flatland::detail {

// A contact's feature names one part of each shape: a corner, or the edge that starts at a corner.

constexpr std::uint32_t cornerPart(std::uint32_t corner) { return 2 * corner; }
constexpr std::uint32_t edgePart(std::uint32_t start) { return 2 * start + 1; }

constexpr std::uint32_t featureOf(std::uint32_t partOfA, std::uint32_t partOfB) {
    return partOfA << 16U | (partOfB & 0xffffU);
}

constexpr std::uint32_t reversedFeature(std::uint32_t feature) { return feature << 16U | feature >> 16U; }

/// An edge in positive winding, as seen from some nearby origin.
struct Face {
    Float4 ends;  // (from.x, to.x, from.y, to.y)
    std::uint32_t fromIndex, toIndex;
};

FLATLAND_INLINE Face faceBetween(Vec2 from, Vec2 to, std::uint32_t fromIndex, std::uint32_t toIndex,
                                 Vec2 origin = {0, 0}) {
    return {Float4(from.x, to.x, from.y, to.y) - Float4(origin.x, origin.x, origin.y, origin.y), fromIndex, toIndex};
}

/// What is the same for both faces of a contact.
struct ContactFrame {
    Vec2 origin;
    Vec2 normal;  // from A toward B
    float radiusA, radiusB;
    float slack;  // lengths this close are equal
};

/// The two ends of the shared stretch. Seen along the normal, "low" is on the right and "high" on the left.
class Clip {
public:
    FLATLAND_INLINE Clip(const ContactFrame& frame, const Face& a, const Face& b) : frame_(frame), a_(a), b_(b) {
        // The lanes are A's low end, A's high end, B's low end and B's high end.
        const Points4 ends{shuffled<0, 1, 1, 0>(a.ends, b.ends), shuffled<2, 3, 3, 2>(a.ends, b.ends)};
        const Points4 normal = frame.normal;
        const Float4 side = cross(normal, ends), height = dot(normal, ends);

        const Float4 sideOfOther = side.permuted<2, 3, 0, 1>();
        side_ = shuffled<0, 0, 1, 1>(maxOf(side, sideOfOther), minOf(side, sideOfOther)).permuted<0, 2, 0, 2>();
        const Float4 cut = side_ - side;
        uncut_ = (absOf(cut) <= frame.slack).bits();
        // A face with no width gives a NaN, which the clamp makes 0.
        const Float4 fraction = minOf(maxOf(cut * (Float4(1.0F) / (side.permuted<1, 0, 3, 2>() - side)), 0.0F), 1.0F);
        const Float4 surface = height + (height.permuted<1, 0, 3, 2>() - height) * fraction +
                               Float4(frame.radiusA, frame.radiusA, -frame.radiusB, -frame.radiusB);
        surfaceOfB_ = surface.permuted<2, 3, 0, 1>();
        depths_ = surface - surfaceOfB_;
        faceDepth_ = maxOf(height.lane<0>(), height.lane<1>()) - minOf(height.lane<2>(), height.lane<3>()) +
                     (frame.radiusA + frame.radiusB);
    }

    /// How far the whole faces overlap along the normal. It is exact for whole numbers along an axis.
    FLATLAND_INLINE float faceDepth() const { return faceDepth_; }

    /// Whether the faces do share a stretch, and the shapes' true depth is found on it.
    FLATLAND_INLINE bool reaches(float trueDepth) const {
        return minOf(width(), deepest() - trueDepth) >= -frame_.slack;
    }

    /// The depth at the deeper end.
    FLATLAND_INLINE float deepest() const { return maxOf(depths_.lane<0>(), depths_.lane<1>()); }

    /// End 0 is the low one and end 1 the high one.
    FLATLAND_INLINE std::size_t deeperEnd() const { return (depths_ < depths_.permuted<1, 0, 3, 2>()).bits() & 1U; }

    /// Whether the ends are more than `apart` from each other, and both are at least as deep as `shallowest`.
    FLATLAND_INLINE bool bothEndsCount(float shallowest, float apart) const {
        const float shallower = minOf(depths_.lane<0>(), depths_.lane<1>());
        return minOf(shallower - shallowest + frame_.slack, width() - apart) > 0;
    }

    /// The two ends, at `share` of the way from B's surface to A's.
    FLATLAND_INLINE Points4 ends(float share) const {
        const Float4 height = surfaceOfB_ + depths_ * share;
        return {height * frame_.normal.x - side_ * frame_.normal.y + frame_.origin.x,
                height * frame_.normal.y + side_ * frame_.normal.x + frame_.origin.y};
    }

    /// The deeper end first. The other is left out if it falls short of `shallowest`, which `trueDepth` does not.
    FLATLAND_INLINE std::optional<Manifold> manifold(float trueDepth, float shallowest) const {
        const Float4 depths = minOf(maxOf(depths_, shallowest), trueDepth);
        const Points4 points = ends(0.5F);
        const auto [low, high] = endFeatures();
        std::optional<Manifold> manifold(std::in_place);
        manifold->normal = frame_.normal;
        manifold->depth = trueDepth;
        manifold->count = 1 + int{bothEndsCount(shallowest, frame_.slack)};
        manifold->points[deeperEnd()] = {firstOf(points), depths.lane<0>(), low};
        manifold->points[deeperEnd() ^ 1U] = {firstOf(spread<1>(points)), depths.lane<1>(), high};
        return manifold;
    }

private:
    struct EndFeatures {
        std::uint32_t low, high;
    };

    /// At each end, a face that was cut is named by its edge, and one that was not by its corner. To choose with no
    /// branch, start from both edges, and flip the bits in which a corner's name differs.
    FLATLAND_INLINE EndFeatures endFeatures() const {
        constexpr std::uint32_t bitsOfA = featureOf(~0U, 0), bitsOfB = featureOf(0, ~0U);
        const std::uint32_t edges = featureOf(edgePart(a_.fromIndex), edgePart(b_.fromIndex));
        constexpr std::uint32_t fromFlips = featureOf(1, 1);
        const std::uint32_t toFlips = edges ^ featureOf(cornerPart(a_.toIndex), cornerPart(b_.toIndex));
        return {edges ^ (fromFlips & bitsOfA) * laneBit(uncut_, 0) ^ (toFlips & bitsOfB) * laneBit(uncut_, 2),
                edges ^ (fromFlips & bitsOfB) * laneBit(uncut_, 3) ^ (toFlips & bitsOfA) * laneBit(uncut_, 1)};
    }

    FLATLAND_INLINE float width() const { return side_.lane<1>() - side_.lane<0>(); }

    ContactFrame frame_;
    Face a_, b_;
    Float4 side_, surfaceOfB_, depths_;
    float faceDepth_;
    unsigned uncut_;  // the lanes whose end was not cut
};

/// Filled in place: a copy would read it back before its many small stores have landed, which stalls.
FLATLAND_INLINE std::optional<Manifold> singleContact(Vec2 normal, float depth, Vec2 point, std::uint32_t feature) {
    std::optional<Manifold> manifold(std::in_place);
    manifold->normal = normal;
    manifold->depth = depth;
    manifold->count = 1;
    manifold->points[0] = {point, depth, feature};
    return manifold;
}

}  // namespace flatland::detail
