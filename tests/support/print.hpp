// Shapes as C++ source with every bit of each float, so that a failure can be pasted into a new test.
#pragma once

#include <flatland/math/sweep.hpp>
#include <flatland/shapes/corners.hpp>

#include <array>
#include <cstdio>
#include <string>

namespace flatland::test {

inline std::string text(double value) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.9g", value);
    return digits.data();
}
inline std::string text(float value) {
    const std::string digits = text(static_cast<double>(value));
    return digits.find_first_of(".e") == std::string::npos ? digits : digits + "F";
}
inline std::string text(Vec2 v) { return "{" + text(v.x) + ", " + text(v.y) + "}"; }

inline std::string text(const Sweep& s) {
    return "Sweep{{" + text(s.from.position) + ", " + text(s.from.axis) + "}, " + text(s.motion) + ", " + text(s.turn) +
           "}";
}

template <class Points>
std::string listed(const Points& points) {
    std::string list;
    for (const Vec2 point : points) list += (list.empty() ? "" : ", ") + text(point);
    return "{" + list + "}";
}

inline std::string text(const Segment& s) { return "Segment{" + text(s.a) + ", " + text(s.b) + "}"; }
inline std::string text(const Ray& s) { return "Ray{" + text(s.origin) + ", " + text(s.dir) + "}"; }
inline std::string text(const Circle& s) { return "Circle{" + text(s.center) + ", " + text(s.radius) + "}"; }
inline std::string text(const AABB& s) { return "AABB{" + text(s.min) + ", " + text(s.max) + "}"; }
inline std::string text(const OBB& s) {
    return "OBB{" + text(s.center) + ", " + text(s.half) + ", " + text(s.angle) + "}";
}
inline std::string text(const Capsule& s) {
    return "Capsule{" + text(s.a) + ", " + text(s.b) + ", " + text(s.radius) + "}";
}
inline std::string text(const Polygon& s) { return "Polygon{" + listed(s.points) + "}"; }
inline std::string text(const ConvexPolygon& s) {
    return "*makeConvex(" + listed(corners(s)) + ", " + text(s.radius()) + ")";
}
inline std::string text(const Shape& shape) {
    return std::visit([](const auto& kind) { return text(kind); }, shape);
}

}  // namespace flatland::test
