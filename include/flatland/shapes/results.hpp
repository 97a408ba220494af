// What queries return.
#pragma once

#include "../base/id.hpp"
#include "../math/vec2.hpp"

#include <array>
#include <cstdint>

namespace flatland {

struct Mass {
    float mass;
    Vec2 center;
    float inertia;  // about `center`

    bool operator==(const Mass&) const = default;
};

/// Indices into the outline's points, then each hole's, in positive winding.
using Triangle = std::array<std::uint32_t, 3>;

struct ContactPoint {
    Vec2 point;             // midway between the two surfaces
    float depth;            // negative where they are apart
    std::uint32_t feature;  // stays the same while the same corners and edges touch

    bool operator==(const ContactPoint&) const = default;
};

/// Moving B by `normal * depth` is the shortest move that leaves A and B just touching.
struct Manifold {
    Vec2 normal;  // a unit vector, from A toward B
    float depth;
    int count;  // 1, or 2 for flat against flat
    std::array<ContactPoint, 2> points;

    bool operator==(const Manifold&) const = default;
};

/// A contact between a part of A and a part of B. A convex shape is part 0, and edge i of a concave Polygon, from point
/// i to the next, is part i.
struct Collision {
    Id id;  // of B: its index in a range, its id in a World, or 0 for a single shape
    std::uint32_t partA, partB;
    Manifold manifold;  // the normal is from A toward B

    bool operator==(const Collision&) const = default;
};

struct ClosestPoints {
    Vec2 onA, onB;
    float distance;

    bool operator==(const ClosestPoints&) const = default;
};

struct RayHit {
    float t;  // the distance from the ray's origin
    Vec2 point, normal;
    bool startedInside;

    bool operator==(const RayHit&) const = default;
};

/// A RayHit, and the shape that was hit.
struct WorldRayHit {
    float t;
    Id id;
    Vec2 point, normal;
    bool startedInside;
};

/// The member of a World that is nearest to a shape.
struct Nearest {
    Id id;
    Vec2 point;  // on that member
    float distance;

    bool operator==(const Nearest&) const = default;
};

struct CastHit {
    float t;      // the fraction of the motion, from 0 to 1
    Vec2 normal;  // the target's, pointing out at the mover
    int count;    // 1, or 2 for flat against flat
    std::array<Vec2, 2> points;
    bool startedInside;

    bool operator==(const CastHit&) const = default;
};

struct CastContact {
    float t;
    std::uint32_t id;  // of the target
    Vec2 point, normal;
    bool startedInside;

    bool operator==(const CastContact&) const = default;
};

}  // namespace flatland
