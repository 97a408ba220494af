// What queries return.
#pragma once

#include "../base/id.hpp"
#include "../math/vec2.hpp"

#include <array>
#include <cstdint>

namespace flatland {

/// The mass properties of a rigid body.
struct Mass {
    float mass;
    Vec2 center;
    float inertia;  // the moment of inertia about `center`

    bool operator==(const Mass&) const = default;
};

/// A triangle in positive winding, as indices into the outline's points followed by each hole's.
using Triangle = std::array<std::uint32_t, 3>;

/// One point of a Manifold.
struct ContactPoint {
    Vec2 point;             // midway between the two surfaces
    float depth;            // negative where the shapes are apart
    std::uint32_t feature;  // stays the same while the same corners and edges touch

    bool operator==(const ContactPoint&) const = default;
};

/// How two shapes, A and B, touch or overlap. Moving B by `normal * depth` is the shortest move that leaves A and B
/// just touching.
struct Manifold {
    Vec2 normal;  // a unit vector, from A toward B
    float depth;  // how far B must move along the normal to just touch A
    int count;    // how many of `points` are filled: 1, or 2 for flat against flat
    std::array<ContactPoint, 2> points;

    bool operator==(const Manifold&) const = default;
};

/// A contact from collideAll, between a part of A and a part of B. A part is an edge, a cell or a shape. A convex shape
/// is part 0, and edge i of a concave Polygon, from point i to the next, is part i.
struct Collision {
    Id id;  // the index of B in a range, its id in a World, or 0 for a single shape
    std::uint32_t partA, partB;
    Manifold manifold;  // its normal points from A toward B

    bool operator==(const Collision&) const = default;
};

/// The nearest points of two shapes, and the distance between them.
struct ClosestPoints {
    Vec2 onA, onB;
    float distance;

    bool operator==(const ClosestPoints&) const = default;
};

/// Where a ray hit, and the surface's normal there.
struct RayHit {
    float t;  // the distance from the ray's origin
    Vec2 point, normal;
    bool startedInside;

    bool operator==(const RayHit&) const = default;
};

/// A RayHit, with the id of the member that was hit.
struct WorldRayHit {
    float t;
    Id id;
    Vec2 point, normal;
    bool startedInside;
};

/// The member of a World that is nearest to a shape, from World::nearest.
struct Nearest {
    Id id;
    Vec2 point;  // the nearest point of the member `id`
    float distance;

    bool operator==(const Nearest&) const = default;
};

/// When and where a moving shape hit its target.
struct CastHit {
    float t;      // the fraction of the motion, from 0 to 1
    Vec2 normal;  // points out of the target, at the mover
    int count;    // how many of `points` are filled: 1, or 2 for flat against flat
    std::array<Vec2, 2> points;
    bool startedInside;

    bool operator==(const CastHit&) const = default;
};

/// One contact point of a shape cast against many targets.
struct CastContact {
    float t;           // the fraction of the motion, from 0 to 1
    std::uint32_t id;  // the target's index in a range, its id in a World, or the part of a level
    Vec2 point, normal;
    bool startedInside;

    bool operator==(const CastContact&) const = default;
};

}  // namespace flatland
