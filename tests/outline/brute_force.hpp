// Slow, plain answers about outlines, which share no code with outline/.
#pragma once

#include "../support/print.hpp"
#include "../support/reference.hpp"

#include <flatland/base/result.hpp>

#include <algorithm>
#include <cmath>
#include <string>

namespace flatland::test::outline {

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

}  // namespace flatland::test::outline
