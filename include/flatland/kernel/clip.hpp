// Contact points: the two faces that look at each other, cut down to the stretch that they share.
#pragma once

#include "answers.hpp"
#include "separation.hpp"

namespace flatland::detail {

/// A feature names one part of each shape: corner i is part 2i, and the edge that starts there is part 2i + 1.
constexpr std::uint32_t featureOf(std::uint32_t partOfA, std::uint32_t partOfB) {
    return partOfA << 16U | (partOfB & 0xffffU);
}

/// An edge in positive winding, as seen from some nearby origin.
struct Face {
    Vec2 from, to;
    std::uint32_t fromIndex, toIndex;
};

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
        const Float4 endsOfA(a.from, a.to), endsOfB(b.to, b.from);
        const Points4 ends{shuffled<0, 2, 0, 2>(endsOfA, endsOfB), shuffled<1, 3, 1, 3>(endsOfA, endsOfB)};
        const Points4 normal = frame.normal;
        const Float4 side = cross(normal, ends), height = dot(normal, ends);

        const Float4 sideOfOther = side.permuted<2, 3, 0, 1>();
        side_ = shuffled<0, 0, 1, 1>(maxOf(side, sideOfOther), minOf(side, sideOfOther)).permuted<0, 2, 0, 2>();
        const Float4 cut = side_ - side;
        uncut_ = (absOf(cut) <= frame.slack).bits();
        // A face with no width gives 0/0, which the clamp makes 0.
        const Float4 fraction = minOf(maxOf(cut / (side.permuted<1, 0, 3, 2>() - side), 0.0F), 1.0F);
        const Float4 surface = height + (height.permuted<1, 0, 3, 2>() - height) * fraction +
                               Float4(frame.radiusA, frame.radiusA, -frame.radiusB, -frame.radiusB);
        const Float4 otherSurface = surface.permuted<2, 3, 0, 1>();
        depths_ = surface - otherSurface;
        faceDepth_ = maxOf(height.lane<0>(), height.lane<1>()) - minOf(height.lane<2>(), height.lane<3>()) +
                     (frame.radiusA + frame.radiusB);
        middle_ = (surface + otherSurface) * 0.5F;
    }

    /// How far the whole faces overlap along the normal. It is exact for whole numbers along an axis.
    FLATLAND_INLINE float faceDepth() const { return faceDepth_; }

    /// Whether the faces do share a stretch, and the shapes' true depth is found on it.
    FLATLAND_INLINE bool reaches(float trueDepth) const {
        return minOf(width(), maxOf(depths_.lane<0>(), depths_.lane<1>()) - trueDepth) >= -frame_.slack;
    }

    /// The deeper end first. The other is left out if it falls short of `shallowest`, which `trueDepth` does not.
    FLATLAND_INLINE Manifold manifold(float trueDepth, float shallowest) const {
        const Vec2 normal = frame_.normal;
        const Float4 depths = minOf(maxOf(depths_, shallowest), trueDepth);
        const Points4 points{middle_ * normal.x - side_ * normal.y + frame_.origin.x,
                             middle_ * normal.y + side_ * normal.x + frame_.origin.y};
        const auto part = [this](unsigned lane, std::uint32_t corner, std::uint32_t edge) {
            return (uncut_ >> lane & 1U) != 0 ? 2 * corner : 2 * edge + 1;
        };
        const std::array<ContactPoint, 2> ends{
            ContactPoint{{points.x.lane<0>(), points.y.lane<0>()},
                         depths.lane<0>(),
                         featureOf(part(0, a_.fromIndex, a_.fromIndex), part(2, b_.toIndex, b_.fromIndex))},
            ContactPoint{{points.x.lane<1>(), points.y.lane<1>()},
                         depths.lane<1>(),
                         featureOf(part(1, a_.toIndex, a_.fromIndex), part(3, b_.fromIndex, b_.fromIndex))}};

        const std::size_t deeper = depths_.lane<1>() > depths_.lane<0>() ? 1 : 0;
        const float shallower = minOf(depths_.lane<0>(), depths_.lane<1>());
        const bool both = minOf(shallower - shallowest + frame_.slack, width() - frame_.slack) > 0;
        return {normal, trueDepth, both ? 2 : 1, {ends[deeper], ends[1 - deeper]}};
    }

private:
    FLATLAND_INLINE float width() const { return side_.lane<1>() - side_.lane<0>(); }

    ContactFrame frame_;
    Face a_, b_;
    Float4 side_, middle_, depths_;
    float faceDepth_;
    unsigned uncut_;
};

constexpr Manifold singleContact(Vec2 normal, float depth, Vec2 point, std::uint32_t feature) {
    return {normal, depth, 1, {ContactPoint{point, depth, feature}, ContactPoint{}}};
}

/// The contacts of two cores along `normal`, where they overlap by `depth`; nothing if their faces share no stretch.
inline std::optional<Manifold> clippedContacts(const Core& a, const Core& b, Wide normal, double depth,
                                               float shallowest, float leastSlack = 0) {
    const CoreEdge edgeA = a.faceToward(normal), edgeB = b.faceToward(-normal);
    const Vec2 origin = narrow(edgeA.from);
    const auto faceOf = [origin](const CoreEdge& edge) {
        return Face{narrow(edge.from - wide(origin)), narrow(edge.to - wide(origin)),
                    static_cast<std::uint32_t>(edge.fromIndex), static_cast<std::uint32_t>(edge.toIndex)};
    };
    const Face faceA = faceOf(edgeA), faceB = faceOf(edgeB);
    const float span =
        maxOf(manhattan(faceA.to), maxOf(manhattan(faceB.from), manhattan(faceB.to))) + narrow(a.radius() + b.radius());
    const Clip clip(
        {origin, narrow(normal), narrow(a.radius()), narrow(b.radius()), maxOf(slackWithin(span), leastSlack)}, faceA,
        faceB);
    if (!clip.reaches(narrow(depth))) return std::nullopt;
    return clip.manifold(narrow(depth), shallowest);
}

/// The point midway between the nearest, or deepest, points of the two surfaces.
inline Wide midwayPoint(const Core& a, const Core& b, const Separation& separation) {
    return (separation.coreA + separation.coreB + separation.normal * (a.radius() - b.radius())) / 2;
}

/// The manifold of two cores that are known to be `touching`, or not.
FLATLAND_NOINLINE std::optional<Manifold> collideCarefully(const Core& a, const Core& b, const Separation& separation,
                                                           bool touching, float margin) {
    const float depth = touching ? maxOf(narrow(-separation.gap), 0.0F) : -distanceApart(separation.gap);
    if (!(depth >= -margin)) return std::nullopt;
    if (const auto clipped = clippedContacts(a, b, separation.normal, wide(depth), 0 - margin)) return clipped;
    const auto cornerPart = [](const Core& core, Wide toward) {
        const CoreEdge face = core.faceToward(toward);
        return static_cast<std::uint32_t>(2 * (dot(face.to - face.from, toward) > 0 ? face.toIndex : face.fromIndex));
    };
    return singleContact(narrow(separation.normal), depth, narrow(midwayPoint(a, b, separation)),
                         featureOf(cornerPart(a, separation.normal), cornerPart(b, -separation.normal)));
}

}  // namespace flatland::detail
