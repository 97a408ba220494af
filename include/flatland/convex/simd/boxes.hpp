// Closed forms for boxes (Ericson, Real-Time Collision Detection, sections 4.2, 4.4 and 5.1.3).
//   Two AABBs        the SAT on x and y. The least of the four penetrations gives the normal, and the overlap along
//                    that face gives the points.
//   Two OBBs         the SAT on the two axes of each box, then the same clip as for polygons.
//   AABB and circle  the centre, clamped to the box, is the box's nearest point.
#pragma once

#include "../../math/tolerance.hpp"
#include "../../simd/axes.hpp"
#include "../clip.hpp"
#include "../exact/manifold.hpp"
#include "../forms.hpp"
#include "../lanes.hpp"
#include "../shape_proxy.hpp"
#include "manifold.hpp"
#include "overlap.hpp"

#include <array>
#include <optional>

namespace flatland::detail {

FLATLAND_INLINE bool boxesTouch(const AABB& a, const AABB& b) {
    return boxesTouch(Float4(a.min, a.max), Float4(b.min, b.max));
}
FLATLAND_INLINE bool touches(const AABB& a, const AABB& b) { return boxesTouch(a, b); }

/// The square of the distance between two boxes.
inline double distanceSqBetween(const AABB& a, const AABB& b) {
    const Vec2d right = widen(b.min) - widen(a.max), left = widen(a.min) - widen(b.max);
    return Vec2d{maxOf(maxOf(right.x, left.x), 0.0), maxOf(maxOf(right.y, left.y), 0.0)}.lengthSq();
}

/// The circle touches the box if it touches the box's nearest point, which is a float.
FLATLAND_INLINE bool touches(const AABB& box, const Circle& circle) {
    const Float4 center(circle.center, circle.center);
    const Float4 nearest = minOf(maxOf(center, Float4(box.min, box.min)), Float4(box.max, box.max));
    const float apartSq = lengthSqOfPair(center - nearest), radiusSq = circle.radius * circle.radius;
    if (isSurelyMore(apartSq, radiusSq)) return false;
    return isSurelyMore(radiusSq, apartSq) || exactCloseCall(Circle{nearest.lowPair(), 0}, circle);
}

/// The vector's x and y in the first frame of `axes`, then in the second.
FLATLAND_INLINE Float4 inBothFrames(Vec2 v, Float4 axes) {
    const Float4 twice(v, v);
    return axes.permuted<0, 0, 2, 2>() * twice +
           axes.permuted<1, 1, 3, 3>() * flipSign(twice.permuted<1, 0, 1, 0>(), Float4(1, -1, 1, -1));
}

/// The separating axis test for two OBBs. The lanes are A's x and y axes, then B's. Swapping the boxes only swaps
/// lanes, so the float result can be the answer with no exact path.
struct BoxPair {
    HalfTurnAxes turn;
    Vec2 offset;
    Float4 centersApart, gap;

    FLATLAND_INLINE BoxPair(const OBB& a, const OBB& b)
        : turn(halfTurnAxes(a.angle, b.angle)), offset(b.center - a.center) {
        const Float4 axes = turn.axes;
        centersApart = inBothFrames(offset, axes);
        const Float4 straight = axes * axes.permuted<2, 3, 0, 1>(), across = axes * axes.permuted<3, 2, 1, 0>();
        const Float4 cos = absOf(straight + straight.permuted<1, 0, 3, 2>());
        const Float4 sin = absOf(across - across.permuted<1, 0, 3, 2>());
        const Float4 half(a.half, b.half);
        gap = (absOf(centersApart) - half) - (half.permuted<2, 3, 0, 1>() * cos + half.permuted<3, 2, 1, 0>() * sin);
    }

    FLATLAND_INLINE bool touching() const { return (gap <= 0.0F).all(); }
};

FLATLAND_INLINE bool touches(const OBB& a, const OBB& b) { return BoxPair(a, b).touching(); }

/// For boxes that are apart with a margin, or too thin for the clip.
template <class Box>
FLATLAND_NOINLINE std::optional<Manifold> exactBoxContact(const Box& a, const Box& b, float margin) {
    const ConvexProxy coreA = convexOf(ShapeProxy(a)), coreB = convexOf(ShapeProxy(b));
    return collideExactly(coreA, coreB, separationOf(coreA, coreB), touches(a, b), margin);
}
FLATLAND_COMPILED(std::optional<Manifold> exactBoxContact(const AABB&, const AABB&, float));

// The corners and faces of a box, in its own frame. Face i runs from corner i to the next.
//
//     3 ---2--- 2      y
//     3         1      ^
//     0 ---0--- 1      +--> x

constexpr unsigned oppositeFace(unsigned face) { return face ^ 2U; }

/// The corner at a face's lesser coordinate (end 0) or its greater (end 1). Faces 2 and 3 run backward.
constexpr std::uint32_t cornerAtEnd(unsigned face, std::size_t end) {
    return static_cast<std::uint32_t>((face + ((face / 2) ^ end)) % 4);
}

/// The features of two boxes that lie flat, named as in clip.hpp: by A's face, by which face is clearly the longer (1
/// for A's, 2 for B's), and by end.
inline constexpr auto flatBoxFeatures = [] {
    std::array<std::array<std::array<std::uint32_t, 2>, 4>, 4> features{};
    for (unsigned face = 0; face < 4; ++face) {
        for (unsigned longer = 0; longer < 4; ++longer) {
            for (unsigned end = 0; end < 2; ++end) {
                const auto partOf = [end](unsigned own, bool isLonger) {
                    return isLonger ? edgePart(own) : cornerPart(cornerAtEnd(own, end));
                };
                features[face][longer][end] =
                    featureOf(partOf(face, longer == 1), partOf(oppositeFace(face), longer == 2));
            }
        }
    }
    return features;
}();

/// The part of a box's face that is at the coordinate `at` along it.
inline std::uint32_t boxPartAt(const AABB& box, unsigned face, float at) {
    const auto isAt = [&](Vec2 corner) { return (face % 2 == 0 ? corner.x : corner.y) == at; };
    if (isAt(box.min)) return cornerPart(cornerAtEnd(face, 0));
    return isAt(box.max) ? cornerPart(cornerAtEnd(face, 1)) : edgePart(face);
}

FLATLAND_INLINE Face boxFace(const Points4& corners, unsigned face) {
    const StoredPoints<4> points = stored(corners);
    return faceBetween(points[face], points[(face + 1) % 4], face, (face + 1) % 4);
}

inline std::optional<Manifold> contact(const AABB& a, const AABB& b, float margin) {
    // The lanes are the depths behind A's four faces.
    const Float4 ofA(a.min, a.max), ofB(b.min, b.max);
    const Float4 maxes = shuffled<2, 3, 2, 3>(ofB, ofA).permuted<1, 2, 3, 0>();
    const Float4 mins = shuffled<0, 1, 0, 1>(ofA, ofB).permuted<1, 2, 3, 0>(), depths = maxes - mins;
    if (!(depths >= -margin).all()) return std::nullopt;
    const Float4 least = leastLane(depths);
    const unsigned face = firstLaneOf(depths <= least, 4);

    const Float4 low = maxOf(ofA, ofB), high = minOf(ofA, ofB).permuted<2, 3, 2, 3>();
    const float midway = (mins + depths * 0.5F).stored()[face];
    const std::size_t along = face % 2;  // the axis that the face runs along
    const float from = low.stored()[along], to = high.stored()[along];
    if (from > to) return exactBoxContact(a, b, margin);

    static constexpr std::array<Vec2, 4> normals{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    const float depth = least.lane<0>();
    const auto contactPoint = [&](float at, std::uint32_t feature) FLATLAND_INLINE_LAMBDA {
        std::array<float, 2> point{midway, midway};
        point[along] = at;
        return ContactPoint{{point[0], point[1]}, depth, feature};
    };
    if (!(from < to)) [[unlikely]] {
        const ContactPoint only =
            contactPoint(from, featureOf(boxPartAt(a, face, from), boxPartAt(b, oppositeFace(face), from)));
        return Manifold{normals[face], depth, 1, {only, only}};
    }

    const Float4 sizes = shuffled<2, 3, 2, 3>(ofA, ofB) - shuffled<0, 1, 0, 1>(ofA, ofB);
    const Float4 lengths = sizes.permuted<0, 2, 1, 3>();  // A's and B's along x, then along y
    const unsigned longer = (lengths > lengths.permuted<1, 0, 3, 2>() * longerFaceRatio).bits() >> (2 * along);
    const std::array<std::uint32_t, 2>& features = flatBoxFeatures[face][longer % 4];
    return Manifold{normals[face], depth, 2, {contactPoint(from, features[0]), contactPoint(to, features[1])}};
}

template <std::same_as<Circle> Round>
FLATLAND_NOINLINE std::optional<Manifold> contactFromInside(const AABB& box, const Round& circle, float margin) {
    const ConvexPolygon polygon = polygonOf(box);
    return contact(Polygon4{{&polygon, {0, 0}}}, circle, margin);
}

/// While the centre is outside, the box's nearest point gives the normal and the depth.
template <std::same_as<Circle> Round>
FLATLAND_INLINE std::optional<Manifold> contact(const AABB& box, const Round& circle, float margin) {
    const Float4 center(circle.center, circle.center);
    const Float4 offset = center - minOf(maxOf(center, Float4(box.min, box.min)), Float4(box.max, box.max));
    const float apartSq = lengthSqOfPair(offset), limit = circle.radius + margin;
    if (isSurelyMore(apartSq, limit * limit)) return std::nullopt;
    if (!(apartSq > shortestLaneEdgeSq)) return contactFromInside(box, circle, margin);

    // Which way the centre is off the box (bits: -x, -y, +x, +y) tells the nearest corner or face.
    static constexpr std::array<std::uint8_t, 16> parts{0, 7, 1, 0, 3, 0, 2, 0, 5, 6, 0, 0, 4, 0, 0, 0};
    const std::uint32_t part = parts[(offset * Float4(-1, -1, 1, 1) > 0.0F).bits()];
    const Float4 apart = sqrtOf(Float4(apartSq));
    const float depth = depthWithExactSign(circle.radius - apart.lane<0>(), errorBoundFor(circle.radius),
                                           [&]() FLATLAND_INLINE_LAMBDA { return touches(box, circle); });
    return contactAt(circle.center, circle.radius, (offset / apart).lowPair(), depth, margin, featureOf(part, 0));
}

inline std::optional<Manifold> contact(const OBB& a, const OBB& b, float margin) {
    const BoxPair pair(a, b);
    if (!(pair.gap <= margin).all()) return std::nullopt;
    const Float4 best = greatestLane(pair.gap);
    const unsigned lane = firstLaneOf(pair.gap >= best, 4);
    const Float4 halfTurn = pair.turn.axes;
    const Points4 toward{flipSign(halfTurn * Float4(1, -1, 1, -1), pair.centersApart) + 0.0F,
                         flipSign(halfTurn.permuted<1, 0, 3, 2>(), pair.centersApart) + 0.0F};
    const Vec2 normal = stored(toward)[lane];

    // In each box's own frame, the normal's larger part picks the face.
    const Float4 axes = fullTurnAxes(pair.turn);
    const Float4 local = inBothFrames(normal, axes);
    const Float4 other = local.permuted<1, 0, 3, 2>();
    const unsigned halves = (local * Float4(1, -1, 1, -1) + other > 0.0F).bits();  // x + y > 0, then x - y > 0
    const unsigned halvesOfA = halves % 4, halvesOfB = halves / 4;
    static constexpr std::array<unsigned, 4> faceByHalves{3, 2, 0, 1};

    const float span = manhattan(a.half) + manhattan(b.half) + manhattan(pair.offset);
    const Clip clip({a.center, normal, 0, 0, slackWithin(2 * span)},
                    boxFace(cornerOffsets(a.half, axes), faceByHalves[halvesOfA]),
                    boxFace(cornerOffsets(b.half, axes.permuted<2, 3, 2, 3>()) + pair.offset,
                            oppositeFace(faceByHalves[halvesOfB])));
    const float depth = 0 - best.lane<0>();
    if (!clip.reaches(depth)) [[unlikely]]
        return exactBoxContact(a, b, margin);
    return clip.manifold(depth, 0 - margin);
}

}  // namespace flatland::detail
