// What must hold of the outline functions, checked by brute force. Each check returns what is wrong, or nothing.
#pragma once

#include "brute_force.hpp"

#include <flatland/outline/decompose.hpp>
#include <flatland/outline/enclose.hpp>
#include <flatland/outline/inflate.hpp>
#include <flatland/outline/simplify.hpp>
#include <flatland/outline/triangulate.hpp>

#include <map>

namespace flatland::test::outline {

using Complaint = std::string_view;

/// Convex pieces in positive winding cover a shape once exactly when their edges cancel but for its boundary.
inline Complaint coverComplaint(const Drawing& drawing, const std::vector<Polygon>& pieces) {
    const std::vector<Segment> given = drawing.allEdges();
    std::map<std::array<float, 4>, int> steps;
    const auto addEdges = [&](const Polygon& ring, int weight) {
        for (const Segment& edge : realEdges(ring)) {
            std::vector<std::array<float, 2>> stops;
            for (const Segment& other : given)
                if (liesOn(other.a, edge)) stops.push_back({other.a.x, other.a.y});
            std::sort(stops.begin(), stops.end());
            const int sign = std::array{edge.a.x, edge.a.y} < std::array{edge.b.x, edge.b.y} ? weight : -weight;
            for (std::size_t i = 1; i < stops.size(); ++i)
                if (stops[i - 1] != stops[i])
                    steps[{stops[i - 1][0], stops[i - 1][1], stops[i][0], stops[i][1]}] += sign;
        }
    };
    for (const Polygon& piece : pieces) {
        if (piece.points.size() < 3) return "a piece has no area";
        for (const Segment edge : edges(piece)) {
            if (std::none_of(given.begin(), given.end(), [&](const Segment& e) { return e.a == edge.a; }))
                return "a piece has a point that was not given";
            for (const Vec2 point : piece.points)
                if (point != edge.a && point != edge.b && sideOf(edge.a, edge.b, point) <= 0)
                    return "a piece is not strictly convex and in positive winding";
        }
        if (isFlat(piece)) return "a piece has no area";
        addEdges(piece, 1);
    }
    for (const Polygon& ring : drawing.rings)
        addEdges(ring, (twiceArea(ring) > 0) == (&ring == &drawing.outline()) ? -1 : 1);
    const bool cancels = std::all_of(steps.begin(), steps.end(), [](const auto& step) { return step.second == 0; });
    return cancels ? "" : "the pieces do not cover the shape once";
}

inline std::vector<Polygon> asPolygons(const Drawing& drawing, const std::vector<Triangle>& triangles) {
    const std::vector<Segment> all = drawing.allEdges();
    std::vector<Polygon> polygons;
    polygons.reserve(triangles.size());
    for (const Triangle& t : triangles) polygons.push_back({{all.at(t[0]).a, all.at(t[1]).a, all.at(t[2]).a}});
    return polygons;
}

inline std::vector<Polygon> asPolygons(const std::vector<ConvexPolygon>& pieces) {
    std::vector<Polygon> polygons(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i)
        for (const Vec2 corner : corners(pieces[i])) polygons[i].points.push_back(corner);
    return polygons;
}

inline bool wouldFitTogether(const Polygon& a, const Polygon& b) {
    const std::size_t m = a.points.size(), n = b.points.size();
    for (std::size_t i = 0; i < m; ++i) {
        for (std::size_t j = 0; j < n; ++j) {
            if (a.points[i] != b.points[(j + 1) % n] || a.points[(i + 1) % m] != b.points[j]) continue;
            const int first = sideOf(a.points[(i + m - 1) % m], a.points[i], b.points[(j + 2) % n]);
            const int second = sideOf(b.points[(j + n - 1) % n], b.points[j], a.points[(i + 2) % m]);
            return first >= 0 && second >= 0 && static_cast<int>(m + n) - 4 + first + second <= 8;
        }
    }
    return false;
}

/// For a sound drawing.
inline Complaint piecesComplaint(const Drawing& drawing) {
    const auto triangles = triangulate(drawing.outline(), drawing.holes());
    const auto convex = decompose(drawing.outline(), drawing.holes());
    if (!triangles || !convex) return "a sound drawing was refused";
    const std::vector<Polygon> pieces = asPolygons(*convex);
    for (const std::vector<Polygon>& cover : {asPolygons(drawing, *triangles), pieces})
        if (const Complaint complaint = coverComplaint(drawing, cover); !complaint.empty()) return complaint;
    for (std::size_t i = 0; i < pieces.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (wouldFitTogether(pieces[i], pieces[j])) return "two pieces could have been one";
    return "";
}

/// For any drawing with small whole coordinates.
inline Complaint gridComplaint(const Drawing& drawing) {
    const Polygon& outline = drawing.outline();
    if (isSimple(outline) != isSimpleByBruteForce(outline)) return "isSimple is wrong";
    const Fault alone = faultByBruteForce({{outline}});
    if (validate(outline).fault != (alone == Fault::noArea ? Fault::none : alone)) return "validate is wrong";

    const Problem problem = triangulate(outline, drawing.holes()).error();
    if (problem.fault != faultByBruteForce(drawing)) return "triangulate's fault is wrong";
    if (problem != decompose(outline, drawing.holes()).error()) return "decompose's fault is not triangulate's";
    if (problem.fault == Fault::edgesCross) {
        const std::vector<Segment> all = drawing.allEdges();
        const Segment first = all.at(problem.at), second = all.at(problem.other);
        if (problem.at >= problem.other || first.a == first.b || second.a == second.b || !meet(first, second))
            return "the edges named do not meet";
    }
    return problem ? "" : piecesComplaint(drawing);
}

/// A strip swept by an edge, or a convex corner's mitre: the points p with dot(p - origin, normal) <= reach.
struct HalfPlane {
    Point origin, normal;
    double reach;
};
using Margin = std::array<HalfPlane, 4>;

inline std::vector<Margin> marginsOf(const Polygon& simple, double amount) {
    const std::vector<Segment> all = realEdges(simple);
    const double winding = windsPositively(simple) ? 1 : -1;
    const auto along = [](const Segment& e) { return (Point(e.b) - e.a) * (1 / (Point(e.b) - e.a).length()); };
    const auto outward = [&](const Segment& e) { return Point(along(e).y, -along(e).x) * winding; };
    std::vector<Margin> margins;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Segment &e = all[i], &next = all[(i + 1) % all.size()];
        margins.push_back(
            {{{e.a, outward(e), amount}, {e.a, outward(e) * -1, 0}, {e.a, along(e) * -1, 0}, {e.b, along(e), 0}}});
        if (sideOf(e.a, e.b, next.b) * winding > 0)
            margins.push_back({{{e.b, outward(e), amount},
                                {e.b, outward(next), amount},
                                {e.b, along(e) * -1, 0},
                                {e.b, along(next), 0}}});
    }
    return margins;
}

inline double excessOver(const std::vector<Margin>& margins, Point point) {
    double least = DBL_MAX;
    for (const Margin& margin : margins) {
        double excess = 0;
        for (const HalfPlane& side : margin)
            excess = std::max(excess, (point - side.origin).dot(side.normal) - side.reach);
        least = std::min(least, excess);
    }
    return least;
}

/// For an amount above zero.
inline Complaint inflateComplaint(const Polygon& polygon, float amount) {
    const Polygon grown = inflate(polygon, amount);
    if (cleaned(polygon).points.size() < 3) return grown == polygon ? "" : "it has no interior, but changed";
    if (!isSimpleByBruteForce(grown) || !windsPositively(grown)) return "it is not simple and in positive winding";

    const AABB box = boundsOf(grown);
    const double magnitude = precise(std::max({-box.min.x, -box.min.y, box.max.x, box.max.y}));
    const double least = precise(amount) - 1e-15 * magnitude;
    for (const Vec2 point : polygon.points)
        if (!encloses(grown, point) || distanceToEdges(grown, point) < least) return "a corner lacks its margin";
    for (const Segment edge : edges(grown)) {
        if (distanceToEdges(polygon, edge.a) < least) return "an edge lacks its margin";
        for (const Segment other : edges(polygon))
            if (crossProperly(edge, other)) return "it crosses the original";
    }
    if (!isSimpleByBruteForce(polygon)) return "";

    const double tolerance =
        2e-6 * precise(std::max(box.max.x - box.min.x, box.max.y - box.min.y)) + 2.5e-7 * magnitude;
    const std::vector<Margin> margins = marginsOf(polygon, precise(amount));
    // Concave outlines are rounded outward more than once.
    const double allowed = isConvex(polygon) ? tolerance : 3 * tolerance;
    for (const Segment edge : edges(grown))
        for (const Point point : {Point(edge.a), (Point(edge.a) + edge.b) * 0.5})
            if (excessOver(margins, point) > allowed) return "it is larger than it need be";
    if (isConvex(grown)) return "";
    for (const Margin& margin : margins) {
        const Point sum = margin[0].normal + margin[1].normal;
        if (margin[1].reach == 0 || sum.length() < 1e-5) continue;
        const Point tip = margin[0].origin + sum * (2 * precise(amount) / sum.dot(sum));
        if (!encloses(grown, tip.rounded()) && distanceToEdges(grown, tip) > tolerance) return "a mitre is cut off";
    }
    return "";
}

inline Complaint simplifyComplaint(const Polygon& polygon, float tolerance) {
    const Polygon thinned = simplified(polygon, tolerance);
    if (isSimpleByBruteForce(polygon) && !(isSimpleByBruteForce(thinned) && windsPositively(thinned)))
        return "it is no longer simple and in positive winding";
    const double allowed = precise(tolerance) * (1 + 1e-9) + 1e-9;
    for (const Segment edge : edges(thinned)) {
        if (std::find(polygon.points.begin(), polygon.points.end(), edge.a) == polygon.points.end())
            return "it has a new point";
        if (distanceToEdges(polygon, (Point(edge.a) + edge.b) * 0.5) > allowed) return "a new edge strays";
    }
    for (const Vec2 point : polygon.points)
        if (distanceToEdges(thinned, point) > allowed) return "a point is left too far away";
    return "";
}

/// For any bits at all. Every call must come back, and what is finite must still give finite answers.
inline Complaint wildComplaint(const Drawing& drawing, float amount) {
    const Polygon& outline = drawing.outline();
    const auto isFinite = [](const Polygon& polygon) { return validate(polygon).fault != Fault::notFinite; };
    for (const Polygon& result :
         {cleaned(outline), convexHull(outline.points), simplified(outline, amount), inflate(outline, amount)})
        if (isFinite(outline) && !isFinite(result)) return "a finite outline gave one that is not";
    static_cast<void>(boundingCircle(outline.points));
    static_cast<void>(boundingOBB(outline.points));

    const auto triangles = triangulate(outline, drawing.holes());
    if (triangles.error() != decompose(outline, drawing.holes()).error())
        return "decompose's fault is not triangulate's";
    if (isSimple(outline) && !triangulate(outline)) return "a simple outline was refused";
    return "";
}

}  // namespace flatland::test::outline
