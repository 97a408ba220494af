// The same cases for Box2D 2.4, prepared beforehand, and its quickest call for each question.
#pragma once

#ifdef FLATLAND_BENCH_BOX2D

#include "cases.hpp"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

namespace flatland::bench::peer {

inline const b2Transform unmoved{{0, 0}, b2Rot(0)};

inline b2CircleShape shapeOf(const Circle& circle) {
    b2CircleShape shape;
    shape.m_p = fromVec2<b2Vec2>(circle.center);
    shape.m_radius = circle.radius;
    return shape;
}

/// With no skin, so that the answers can be compared.
inline b2PolygonShape shapeOf(const ConvexPolygon& polygon) {
    b2PolygonShape shape;
    shape.m_count = 0;
    for (const Segment edge : edges(polygon)) {
        shape.m_vertices[shape.m_count] = fromVec2<b2Vec2>(edge.a);
        shape.m_normals[shape.m_count++] = fromVec2<b2Vec2>(-normalOf(edge));
    }
    shape.m_centroid = fromVec2<b2Vec2>(centroid(polygon));
    shape.m_radius = polygon.radius();
    return shape;
}

/// Box2D 2.4 has no capsule, but its distance and cast functions take a rounded polygon with two corners.
inline b2PolygonShape shapeOf(const Capsule& capsule) {
    return shapeOf(*makeConvex({capsule.a, capsule.b}, capsule.radius));
}

template <detail::OneOf<AABB, OBB, Polygon> S>
b2PolygonShape shapeOf(const S& shape) {
    return shapeOf(*makeConvex(shape));
}

template <class A, class B>
auto casesOf(const std::vector<PairCase<A, B>>& cases) {
    using Prepared = PairCase<decltype(shapeOf(A{})), decltype(shapeOf(B{}))>;
    return converted(cases, [](const auto& pair) { return Prepared{shapeOf(pair.a), shapeOf(pair.b), pair.motion}; });
}

inline b2Manifold manifoldOf(const b2CircleShape& a, const b2Transform& placeA, const b2CircleShape& b,
                             const b2Transform& placeB) {
    b2Manifold manifold;
    b2CollideCircles(&manifold, &a, placeA, &b, placeB);
    return manifold;
}
inline b2Manifold manifoldOf(const b2PolygonShape& a, const b2Transform& placeA, const b2CircleShape& b,
                             const b2Transform& placeB) {
    b2Manifold manifold;
    b2CollidePolygonAndCircle(&manifold, &a, placeA, &b, placeB);
    return manifold;
}
inline b2Manifold manifoldOf(const b2PolygonShape& a, const b2Transform& placeA, const b2PolygonShape& b,
                             const b2Transform& placeB) {
    b2Manifold manifold;
    b2CollidePolygons(&manifold, &a, placeA, &b, placeB);
    return manifold;
}

/// A normal, points and depths in the world, as collide gives them.
struct Contacts {
    b2WorldManifold world;
    int count;

    explicit operator bool() const { return count > 0; }
};

template <class A, class B>
Contacts contactsOf(const A& a, const b2Transform& placeA, const B& b, const b2Transform& placeB) {
    const b2Manifold manifold = manifoldOf(a, placeA, b, placeB);
    Contacts contacts;
    contacts.count = manifold.pointCount;
    if (contacts) contacts.world.Initialize(&manifold, placeA, a.m_radius, placeB, b.m_radius);
    return contacts;
}

inline constexpr auto askOverlaps = [](const auto& pair) {
    return manifoldOf(pair.a, unmoved, pair.b, unmoved).pointCount > 0;
};
inline constexpr auto askCollide = [](const auto& pair) { return contactsOf(pair.a, unmoved, pair.b, unmoved); };

inline constexpr auto askDistance = [](const auto& pair) {
    b2DistanceInput input;
    input.proxyA.Set(&pair.a, 0);
    input.proxyB.Set(&pair.b, 0);
    input.transformA = input.transformB = unmoved;
    input.useRadii = true;
    b2SimplexCache cache;
    cache.count = 0;
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    return output.distance;
};

inline bool casts(const b2Shape& mover, Vec2 motion, const b2Shape& target, b2ShapeCastOutput& output) {
    b2ShapeCastInput input;
    input.proxyA.Set(&target, 0);
    input.proxyB.Set(&mover, 0);
    input.transformA = input.transformB = unmoved;
    input.translationB = fromVec2<b2Vec2>(motion);
    return b2ShapeCast(&output, &input);
}
inline bool casts(const b2Shape& mover, Vec2 motion, const b2Shape& target) {
    b2ShapeCastOutput output;
    return casts(mover, motion, target, output);
}

}  // namespace flatland::bench::peer

#endif
