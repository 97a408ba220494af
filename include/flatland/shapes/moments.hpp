// The integrals behind area, centroid and mass.
#pragma once

#include "convexity.hpp"
#include "edge_survey.hpp"

namespace flatland::detail {

/// The area and its first and second moments about `origin`, added up part by part.
struct Moments {
    Vec2d origin{0, 0};
    double area = 0;
    Vec2d first{0, 0};
    double second = 0;

    /// The triangle of the origin, `a` and `b`; negative if it winds negatively.
    void addTriangle(Vec2d a, Vec2d b, double share = 1) {
        const double part = share * cross(a, b) / 2;
        area += part;
        first = first + (a + b) * (part / 3);
        second += part / 6 * (dot(a, a) + dot(a, b) + dot(b, b));
    }

    /// Moments about another origin, by the parallel axis theorem.
    void add(const Moments& other) {
        const Vec2d apart = other.origin - origin;
        area += other.area;
        first = first + other.first + apart * other.area;
        second += other.second + 2 * dot(apart, other.first) + other.area * apart.lengthSq();
    }

    void addRectangle(Vec2d center, double length, double width) {
        const double part = length * width;
        area += part;
        first = first + center * part;
        second += part * ((length * length + width * width) / 12 + center.lengthSq());
    }

    /// The slice of a disc that turns through `angle`, from the unit vector `from` to the unit vector `to`.
    void addSector(Vec2d center, double radius, double angle, Vec2d from, Vec2d to) {
        const double part = angle * radius * radius / 2;
        const Vec2d lever = (from - to).perp() * (radius * radius * radius / 3);
        area += part;
        first = first + center * part + lever;
        second += part * (radius * radius / 2 + center.lengthSq()) + 2 * dot(center, lever);
    }
};

/// Looking for crossings with no memory takes time that grows as the square of the points, so it stops here.
inline constexpr std::size_t mostPointsSurveyed = 1024;

/// Each leg of an edge counts for the side that has the solid. Edges that run along each other share it.
inline Moments evenOddMoments(Ring ring) {
    Moments moments{widen(ring[0])};
    for (std::size_t i = 0; i < ring.size(); ++i) {
        forEachLegOf(ring, i, [&](Vec2d from, Vec2d to, const Leg& leg) {
            const double share = (int{leg.solidOnLeft} - int{leg.solidOnRight}) / static_cast<double>(leg.edges);
            moments.addTriangle(from - moments.origin, to - moments.origin, share);
        });
    }
    return moments;
}

/// Of an outline in either winding; or of convex corners in positive winding, grown by a radius.
inline Moments momentsOf(Ring ring, double radius) {
    if (ring.empty()) return {};
    if (ring.size() <= mostPointsSurveyed && !isConvexRing(ring)) return evenOddMoments(ring);
    Moments moments{widen(ring[0])};
    const auto corner = [&](std::size_t i) { return widen(ring[i % ring.size()]) - moments.origin; };
    for (std::size_t i = 2; i < ring.size(); ++i) moments.addTriangle(corner(i - 1), corner(i));
    if (moments.area < 0) moments = {moments.origin, -moments.area, -moments.first, -moments.second};
    if (!(radius > 0)) return moments;

    if (ring.size() == 1) {
        moments.addSector({0, 0}, radius, 2 * pi, {1, 0}, {1, 0});
        return moments;
    }
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2d from = corner(i), to = corner(i + 1);
        const Vec2d normal = outwardNormal(to - from), nextNormal = outwardNormal(corner(i + 2) - to);
        moments.addRectangle((from + to + normal * radius) / 2, (to - from).length(), radius);
        const double turn = arctangent(std::abs(cross(normal, nextNormal)), dot(normal, nextNormal));
        moments.addSector(to, radius, turn, normal, nextNormal);
    }
    return moments;
}

inline Moments boxMoments(Vec2d center, Vec2d size) {
    Moments moments{center};
    moments.addRectangle({0, 0}, size.x, size.y);
    return moments;
}

}  // namespace flatland::detail
