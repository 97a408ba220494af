// bounds, corners, isConvex and inflate, each beside the version in a textbook. Those round to nearest, take no care of
// collapsed shapes, and call a one-stroke star convex.
#include "cases.hpp"

#include <algorithm>

namespace flatland::bench {
namespace {
namespace textbook {

AABB bounds(const Circle& circle) {
    const Vec2 reach{circle.radius, circle.radius};
    return {circle.center - reach, circle.center + reach};
}

AABB bounds(const Capsule& c) {
    return {{std::min(c.a.x, c.b.x) - c.radius, std::min(c.a.y, c.b.y) - c.radius},
            {std::max(c.a.x, c.b.x) + c.radius, std::max(c.a.y, c.b.y) + c.radius}};
}

AABB bounds(const OBB& box) {
    const float cos = std::abs(std::cos(box.angle)), sin = std::abs(std::sin(box.angle));
    const Vec2 reach{cos * box.half.x + sin * box.half.y, sin * box.half.x + cos * box.half.y};
    return {box.center - reach, box.center + reach};
}

template <class Points>
AABB boundsOfPoints(const Points& points) {
    AABB box{points[0], points[0]};
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 p = points[i];
        box = {{std::min(box.min.x, p.x), std::min(box.min.y, p.y)},
               {std::max(box.max.x, p.x), std::max(box.max.y, p.y)}};
    }
    return box;
}
AABB bounds(const Polygon& polygon) { return boundsOfPoints(polygon.points); }
AABB bounds(const ConvexPolygon& polygon) { return boundsOfPoints(polygon); }

std::array<Vec2, 4> cornersOf(const OBB& box) {
    const Vec2 axis{std::cos(box.angle), std::sin(box.angle)}, x = axis * box.half.x, y = axis.perp() * box.half.y;
    return {box.center - x - y, box.center + x - y, box.center + x + y, box.center - x + y};
}

bool turnsOneWay(const Polygon& polygon) {
    const std::vector<Vec2>& p = polygon.points;
    bool left = false, right = false;
    Vec2 from = p[p.size() - 2], corner = p.back();
    for (const Vec2 to : p) {
        const float turn = cross(corner - from, to - corner);
        left = left || turn > 0;
        right = right || turn < 0;
        if (left && right) return false;
        from = corner;
        corner = to;
    }
    return true;
}

/// For a convex polygon in positive winding.
Polygon mitred(const Polygon& polygon, float amount) {
    const std::vector<Vec2>& p = polygon.points;
    const auto outward = [](Vec2 edge) { return -edge.perp() / std::sqrt(edge.lengthSq()); };
    Polygon grown{std::vector<Vec2>(p.size())};
    Vec2 in = outward(p.front() - p.back());
    for (std::size_t i = 0; i < p.size(); ++i) {
        const Vec2 out = outward(p[i + 1 == p.size() ? 0 : i + 1] - p[i]);
        grown.points[i] = p[i] + (in + out) * (amount / (1 + dot(in, out)));
        in = out;
    }
    return grown;
}

}  // namespace textbook

float widthOf(const AABB& box) { return box.max.x - box.min.x; }

template <class S>
void addBoundsRow(const std::string& name, const std::vector<S>& cases) {
    const std::string row = "One shape: boundsOf, " + name;
    addTiming(
        row, "flatland", cases, [](const S& shape) { return boundsOf(shape); }, widthOf);
    addTiming(
        row, "textbook", cases, [](const S& shape) { return textbook::bounds(shape); }, widthOf);
}

void addCornersRow() {
    const std::string row = "One shape: corners, OBB";
    const auto diagonal = [](const std::array<Vec2, 4>& p) { return std::abs(p[2].x - p[0].x); };
    addTiming(
        row, "flatland", singleCases<OBB>(), [](const OBB& box) { return corners(box); }, diagonal);
    addTiming(
        row, "textbook", singleCases<OBB>(), [](const OBB& box) { return textbook::cornersOf(box); }, diagonal);
}

/// Every other polygon has one corner pushed through to its middle, unless it is a triangle.
void addConvexityRow(const std::string& name, std::vector<Polygon> cases) {
    test::Random random(11);
    for (std::size_t i = 0; i < cases.size(); i += 2)
        cases[i].points[random.below(cases[i].points.size())] = centroid(cases[i]);
    const std::string row = "One shape: isConvex, " + name;
    addTiming(row, "flatland", cases, [](const Polygon& polygon) { return isConvex(polygon); });
    addTiming(row, "textbook", cases, [](const Polygon& polygon) { return textbook::turnsOneWay(polygon); });
}

void addInflateRow(const std::string& name, const std::vector<Polygon>& cases) {
    const std::string row = "One shape: inflate, " + name;
    const auto areaOf = [](const Polygon& polygon) { return area(polygon); };
    addTiming(
        row, "flatland", cases, [](const Polygon& polygon) { return inflate(polygon, 0.25F); }, areaOf);
    addTiming(
        row, "textbook", cases, [](const Polygon& polygon) { return textbook::mitred(polygon, 0.25F); }, areaOf);
}

void addBoxInflateRow() {
    const std::string row = "One shape: inflate, AABB";
    const std::vector<AABB> cases = singleCases<AABB>();
    addTiming(
        row, "flatland", cases, [](const AABB& box) { return inflate(box, 0.25F); }, widthOf);
    const auto grown = [](const AABB& box) { return AABB{box.min - Vec2{0.25F, 0.25F}, box.max + Vec2{0.25F, 0.25F}}; };
    addTiming(row, "textbook", cases, grown, widthOf);
}

const bool oneShapeRowsAdded = [] {
    test::Random random(12);
    const std::vector<Polygon> few = singleCases<Polygon>();
    std::vector<Polygon> many(caseCount / 8);
    for (Polygon& polygon : many) polygon = test::convexPolygon(random, 64, random.point(100), 5);

    addBoundsRow("Circle", singleCases<Circle>());
    addBoundsRow("Capsule", singleCases<Capsule>());
    addBoundsRow("OBB", singleCases<OBB>());
    addBoundsRow("ConvexPolygon", singleCases<ConvexPolygon>());
    addBoundsRow("Polygon of 64 corners", many);
    addCornersRow();
    addConvexityRow("3 to 8 corners", few);
    addConvexityRow("64 corners", many);
    addBoxInflateRow();
    addInflateRow("convex Polygon of 3 to 8 corners", few);
    addInflateRow("convex Polygon of 64 corners", many);
    return true;
}();

}  // namespace
}  // namespace flatland::bench
