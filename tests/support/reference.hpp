// The slow reference: geometry by brute force in double, sharing no code with the library.
#pragma once

#include <flatland/shapes/shape.hpp>

#include <vector>

namespace flatland::test {

struct Point {
    double x, y;

    Point(double atX, double atY) : x(atX), y(atY) {}
    Point(Vec2 v) : x(static_cast<double>(v.x)), y(static_cast<double>(v.y)) {}

    Vec2 rounded() const { return {static_cast<float>(x), static_cast<float>(y)}; }
    double dot(Point p) const { return x * p.x + y * p.y; }
    double cross(Point p) const { return x * p.y - y * p.x; }
    double length() const { return std::sqrt(dot(*this)); }

    Point operator+(Point p) const { return {x + p.x, y + p.y}; }
    Point operator-(Point p) const { return {x - p.x, y - p.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
    bool operator==(const Point&) const = default;
};

constexpr double precise(float value) { return static_cast<double>(value); }

/// Every point within `radius` of a ring that is filled even-odd.
struct Figure {
    std::vector<Point> ring;
    double radius = 0;
    bool convex = true;
    bool exact = false;  // of a kind for which overlaps and contains are promised to be exact

    Point corner(std::size_t i) const { return ring[i % ring.size()]; }
    Figure edge(std::size_t i) const { return {{corner(i), corner(i + 1)}}; }
};

Figure figureOf(Point point);
Figure figureOf(const Shape& shape);
Figure moved(Figure figure, Point by);
/// All that a convex figure covers on its way.
Figure swept(const Figure& figure, Point motion);

/// The sign of cross(b - a, c - a); exact, in whole-number arithmetic, when the coordinates are floats.
int sideOf(Point a, Point b, Point c);

/// The accuracy that the library promises for a query on these two.
double toleranceFor(const Figure& a, const Figure& b);

/// The greatest dot(point, axis) in the figure, for a unit axis, measured from `origin`.
double reachAlong(const Figure& figure, Point axis, Point origin = {0, 0});
/// How far `b` must move along the unit `axis` to be just clear of `a`'s shadow on it.
double overlapAlong(const Figure& a, const Figure& b, Point axis);

/// Whether the filled rings share a point, leaving the radii out.
bool ringsMeet(const Figure& a, const Figure& b);
/// The distance between two figures, or minus the depth of their overlap. For a concave one the depth is that of its
/// deepest convex part, so it may be too small but is never too great.
double gapBetween(const Figure& a, const Figure& b);
/// To the boundary, which a slit is no part of, and negative inside.
double signedDistanceTo(const Figure& figure, Point point);

/// How far `inner` sticks out of `outer`, or minus the room that it has. For a concave `outer` only the sign is sure.
double protrusion(const Figure& outer, const Figure& inner);

/// Convex pieces that cover a filled ring once.
std::vector<Figure> trapezoidsOf(const Figure& figure);
bool hasWidth(const Figure& figure);

}  // namespace flatland::test
