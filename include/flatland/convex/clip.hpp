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
//
// A contact's feature names one part of each shape: a corner, or the edge that starts at a corner. Which face was cut
// is a tie for equal boxes in a stack, so it has no say:
//   - Flat faces are each named by their own corner at that end. Only one that is clearly the longer is named by its
//     edge, so a crate's corner keeps its name as the crate tips over on a floor.
//   - Otherwise a face that is square to the normal is named by its edge, and any other by its corner.
#pragma once

#include "../math/tolerance.hpp"
#include "../shapes/results.hpp"
#include "../simd/points.hpp"
#include "lanes.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace flatland::detail {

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
    float slack;                         // lengths this close are equal
    float flatSlope = flatContactSlope;  // a face that is tilted more than this is named by a corner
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
        cut_ = side_ - side;
        run_ = side.permuted<1, 0, 3, 2>() - side;
        rise_ = height.permuted<1, 0, 3, 2>() - height;
        // A face with no width gives a NaN, which the clamp makes 0.
        const Float4 fraction = minOf(maxOf(cut_ / run_, 0.0F), 1.0F);
        const Float4 surface =
            (height + Float4(frame.radiusA, frame.radiusA, -frame.radiusB, -frame.radiusB)) + rise_ * fraction;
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

    /// Whether the faces lie flat against each other, along a stretch.
    FLATLAND_INLINE bool isFlat() const { return width() > frame_.slack && level().all(); }

    /// The feature at the deeper end.
    FLATLAND_INLINE std::uint32_t deeperFeature() const {
        const auto [low, high] = endFeatures();
        return deeperEnd() == 0 ? low : high;
    }

private:
    struct EndFeatures {
        std::uint32_t low, high;
    };

    /// The faces that are nearly square to the normal. A lone corner is not one.
    FLATLAND_INLINE Mask4 level() const { return absOf(rise_) < absOf(run_) * frame_.flatSlope; }

    FLATLAND_INLINE EndFeatures endFeatures() const {
        if (!(width() > frame_.slack)) [[unlikely]] {
            const std::uint32_t feature = featureOfOnlyPoint();
            return {feature, feature};
        }
        // A face that is not level touches with a corner, so it counts as having no length.
        const Float4 length = keep(level(), absOf(run_));
        const unsigned longer = (length > length.permuted<2, 3, 0, 1>() * longerFaceRatio).bits();
        // To choose with no branch, start from the corners, and flip the bits in which an edge's name differs.
        static constexpr std::array<std::uint32_t, 4> bitsOfFace{0, featureOf(~0U, 0), featureOf(0, ~0U), 0};
        const std::uint32_t ofLonger = bitsOfFace[longer / 2 % 4];
        const std::uint32_t edges = featureOf(edgePart(a_.fromIndex), edgePart(b_.fromIndex));
        const std::uint32_t low = featureOf(cornerPart(a_.fromIndex), cornerPart(b_.toIndex));
        const std::uint32_t high = featureOf(cornerPart(a_.toIndex), cornerPart(b_.fromIndex));
        return {low ^ ((low ^ edges) & ofLonger), high ^ ((high ^ edges) & ofLonger)};
    }

    /// Where the stretch has no width, either end may seem the deeper. Each face gives its corner that is nearest to
    /// the contact, unless it is level and the contact is clear of both its ends.
    FLATLAND_INLINE std::uint32_t featureOfOnlyPoint() const {
        const Float4 toEnd = absOf(cut_), toOtherEnd = toEnd.permuted<1, 0, 3, 2>();
        const unsigned nearest = (toOtherEnd - toEnd + rise_ * Float4(-1, -1, 1, 1) > 0.0F).bits();
        const unsigned edges = (level() & (minOf(toEnd, toOtherEnd) > frame_.slack)).bits();
        const auto partOf = [&](const Face& face, unsigned laneOfStart) FLATLAND_INLINE_LAMBDA {
            if (hasLane(edges, laneOfStart)) return edgePart(face.fromIndex);
            return cornerPart(hasLane(nearest, laneOfStart) ? face.fromIndex : face.toIndex);
        };
        return featureOf(partOf(a_, 0), partOf(b_, 3));
    }

    FLATLAND_INLINE float width() const { return side_.lane<1>() - side_.lane<0>(); }

    ContactFrame frame_;
    Face a_, b_;
    Float4 side_, surfaceOfB_, depths_;
    Float4 cut_;         // from each end to the shared stretch, across the normal
    Float4 run_, rise_;  // from each end to the other end of its face, across the normal and along it
    float faceDepth_;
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
