// What must hold of the outline functions, checked by brute force. Each check returns what is wrong, or nothing.
#pragma once

#include "../support/print.hpp"
#include "../support/reference.hpp"

#include <flatland/outline/decompose.hpp>
#include <flatland/outline/enclose.hpp>
#include <flatland/outline/inflate.hpp>
#include <flatland/outline/simplify.hpp>
#include <flatland/outline/triangulate.hpp>

#include <algorithm>
#include <map>
#include <string>

namespace flatland::test::outline {

using Complaint = std::string_view;

/// An outline, then its holes.
struct Drawing {
    std::vector<Polygon> rings;

    const Polygon& outline() const { return rings[0]; }
    std::span<const Polygon> holes() const { return std::span(rings).subspan(1); }

    std::vector<Segment> allEdges() const {
        std::vector<Segment> all;
        for (const Polygon& ring : rings)
            for (const Segment edge : edges(ring)) all.push_back(edge);
        return all;
    }

    std::string source() const {
        std::string all;
        for (const Polygon& ring : rings) all += text(ring) + ", ";
        return all;
    }
};

inline bool liesOn(Vec2 p, const Segment& s) {
    return std::min(s.a.x, s.b.x) <= p.x && p.x <= std::max(s.a.x, s.b.x) && std::min(s.a.y, s.b.y) <= p.y &&
           p.y <= std::max(s.a.y, s.b.y) && sideOf(s.a, s.b, p) == 0;
}
inline bool liesWithin(Vec2 p, const Segment& s) { return p != s.a && p != s.b && liesOn(p, s); }

inline bool crossProperly(const Segment& s, const Segment& t) {
    const auto isBeyond = [](const Segment& p, const Segment& q) {
        return std::min(p.a.x, p.b.x) > std::max(q.a.x, q.b.x) || std::min(p.a.y, p.b.y) > std::max(q.a.y, q.b.y);
    };
    return !isBeyond(s, t) && !isBeyond(t, s) && sideOf(s.a, s.b, t.a) * sideOf(s.a, s.b, t.b) < 0 &&
           sideOf(t.a, t.b, s.a) * sideOf(t.a, t.b, s.b) < 0;
}

inline bool meet(const Segment& s, const Segment& t) {
    return crossProperly(s, t) || liesOn(s.a, t) || liesOn(s.b, t) || liesOn(t.a, s) || liesOn(t.b, s);
}

inline bool runAlong(const Segment& s, const Segment& t) {
    std::vector<Vec2> shared;
    for (const Vec2 end : {s.a, s.b, t.a, t.b})
        if (liesOn(end, s) && liesOn(end, t)) shared.push_back(end);
    return std::any_of(shared.begin(), shared.end(), [&](Vec2 point) { return point != shared[0]; });
}

/// Those that have a length.
inline std::vector<Segment> realEdges(const Polygon& ring) {
    std::vector<Segment> all;
    for (const Segment edge : edges(ring))
        if (edge.a != edge.b) all.push_back(edge);
    return all;
}

inline bool isFlat(const Polygon& ring) {
    const std::vector<Segment> all = realEdges(ring);
    return std::all_of(all.begin(), all.end(), [&](const Segment& e) { return sideOf(all[0].a, all[0].b, e.a) == 0; });
}

inline double twiceArea(const Polygon& ring) {
    double sum = 0;
    for (const Segment e : edges(ring)) sum += (Point(e.a) - ring.points[0]).cross(Point(e.b) - ring.points[0]);
    return sum;
}

/// Even-odd, for a point that is not on the ring.
inline bool encloses(const Polygon& ring, Vec2 p) {
    bool inside = false;
    for (const Segment e : edges(ring))
        if ((e.a.y > p.y) != (e.b.y > p.y) && (sideOf(e.a, e.b, p) > 0) == (e.b.y > p.y)) inside = !inside;
    return inside;
}

inline double distanceTo(const Segment& s, Point p) {
    const Point along = Point(s.b) - s.a, out = p - s.a, back = p - s.b;
    if (out.dot(along) <= 0) return out.length();
    if (back.dot(along) >= 0) return back.length();
    return std::abs(along.cross(out)) / along.length();
}

inline double distanceToEdges(const Polygon& ring, Point p) {
    double least = DBL_MAX;
    for (const Segment edge : edges(ring)) least = std::min(least, distanceTo(edge, p));
    return least;
}

inline bool isSimpleByBruteForce(const Polygon& ring) {
    const std::vector<Segment> all = realEdges(ring);
    for (std::size_t i = 0; i < all.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (j + 1 == i || i + 1 - j == all.size() ? runAlong(all[i], all[j]) : meet(all[i], all[j])) return false;
    return !isFlat(ring);
}

/// A simple ring winds the way that it turns at its leftmost corner.
inline bool windsPositively(const Polygon& simple) {
    const std::vector<Segment> all = realEdges(simple);
    std::size_t in = 0;
    for (std::size_t i = 0; i < all.size(); ++i)
        if (std::array{all[i].b.x, all[i].b.y} < std::array{all[in].b.x, all[in].b.y}) in = i;
    return sideOf(all[in].a, all[in].b, all[(in + 1) % all.size()].b) > 0;
}

/// Whether one path through `point` has the two ends of another on opposite sides.
inline bool pathsCrossAt(Vec2 point, const Drawing& drawing) {
    const auto angleTo = [&](Vec2 end) { return std::atan2(precise(end.y - point.y), precise(end.x - point.x)); };
    std::vector<std::array<double, 2>> paths;
    for (const Polygon& ring : drawing.rings) {
        const std::vector<Segment> all = realEdges(ring);
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (liesWithin(point, all[i])) paths.push_back({angleTo(all[i].a), angleTo(all[i].b)});
            if (all[i].b == point) paths.push_back({angleTo(all[i].a), angleTo(all[(i + 1) % all.size()].b)});
        }
    }
    for (const auto& path : paths) {
        const auto isBetween = [&](double angle) { return (angle < path[0]) != (angle < path[1]); };
        for (const auto& other : paths)
            if (&other != &path && isBetween(other[0]) != isBetween(other[1])) return true;
    }
    return false;
}

/// For small whole coordinates.
inline Fault faultByBruteForce(const Drawing& drawing) {
    if (std::any_of(drawing.rings.begin(), drawing.rings.end(), isFlat)) return Fault::noArea;
    const std::vector<Segment> all = drawing.allEdges();
    for (std::size_t i = 0; i < all.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (crossProperly(all[i], all[j]) || runAlong(all[i], all[j])) return Fault::edgesCross;
    for (const Segment& edge : all)
        if (pathsCrossAt(edge.a, drawing)) return Fault::edgesCross;

    for (const Polygon& hole : drawing.holes()) {
        const Vec2 offTheGrid = pointAt(realEdges(hole)[0], 1.0F / 1024);
        for (const Polygon& ring : drawing.rings)
            if (&ring != &hole && encloses(ring, offTheGrid) != (&ring == &drawing.outline()))
                return Fault::holeOutside;
    }
    return Fault::none;
}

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
