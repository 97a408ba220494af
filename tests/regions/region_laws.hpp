// What is promised of every operation on regions, checked by brute force. Each check returns what is wrong, or nothing.
#pragma once

#include "../outline/brute_force.hpp"

#include <flatland/regions.hpp>

#include <string>
#include <vector>

namespace flatland::test::regions {

using Rings = std::vector<Polygon>;

inline Rings ringsIn(const Regions& regions) {
    Rings rings;
    for (const Region& region : regions) {
        rings.push_back(region.outline);
        rings.insert(rings.end(), region.holes.begin(), region.holes.end());
    }
    return rings;
}

inline std::size_t pointsIn(const Regions& regions) {
    std::size_t count = 0;
    for (const Polygon& ring : ringsIn(regions)) count += ring.points.size();
    return count;
}

inline double areaOf(const Regions& regions) {
    double twice = 0;
    for (const Polygon& ring : ringsIn(regions))
        for (const Segment edge : edges(ring))
            twice += (Point(edge.a) - ring.points[0]).cross(Point(edge.b) - ring.points[0]);
    return twice / 2;
}

/// For a point that is clear of the ring.
inline int windingRound(const Polygon& ring, Point point) {
    int winding = 0;
    for (const Segment edge : edges(ring)) {
        const Point a = edge.a, b = edge.b;
        if ((a.y <= point.y) != (b.y <= point.y) && ((b - a).cross(point - a) > 0) == (a.y < b.y))
            winding += a.y < b.y ? 1 : -1;
    }
    return winding;
}

inline bool fills(const Rings& rings, FillRule rule, Point point) {
    int winding = 0;
    for (const Polygon& ring : rings) winding += windingRound(ring, point);
    return (rule == FillRule::evenOdd ? winding % 2 : winding) != 0;
}

/// How many of the regions have the point in their outline, less how many have it in a hole.
inline int coversOf(const Regions& regions, Point point) {
    int covers = 0;
    for (const Region& region : regions) {
        int own = windingRound(region.outline, point);
        for (const Polygon& hole : region.holes) own += windingRound(hole, point);
        covers += own * own;
    }
    return covers;
}

inline std::string uncleanness(const Result<Regions>& result) {
    if (!result) return "it was refused";
    std::vector<Segment> all;
    for (const Region& region : *result) {
        if (!triangulate(region) || !decompose(region)) return "a Region cannot be split up";
        for (const Polygon& ring : ringsIn({region})) {
            const std::size_t count = ring.points.size();
            if (count < 3 || !outline::isSimpleByBruteForce(ring)) return "a ring is not simple";
            if (outline::windsPositively(ring) != (ring == region.outline)) return "a ring winds the wrong way";
            for (std::size_t i = 0; i < count; ++i)
                if (sideOf(ring.points[i], ring.points[(i + 1) % count], ring.points[(i + 2) % count]) == 0)
                    return "a ring has a straight point";
            for (const Segment edge : edges(ring)) all.push_back(edge);
        }
    }
    for (std::size_t i = 0; i < all.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (overlaps(boundsOf(all[i]), boundsOf(all[j])) &&
                (outline::crossProperly(all[i], all[j]) || outline::runAlong(all[i], all[j])))
                return "two rings meet in more than a point";
    return makeCompound(*result) ? "" : "it makes no Compound";
}

inline double toleranceFor(const Rings& rings) {
    AABB box = boundsOf(Polygon{});
    for (const Polygon& ring : rings) box = merged(box, boundsOf(ring));
    const Point size = Point(box.max) - box.min;
    const double magnitude = precise(std::max({-box.min.x, -box.min.y, box.max.x, box.max.y}));
    return 2e-6 * std::max(size.x, size.y) + 2.5e-7 * magnitude;
}

/// Looks just beside each edge, of the input and of the result. Wherever that is more than the tolerance from the
/// input's edges, the result must cover the point once if `isInside(point)`, and otherwise not at all.
template <class IsInside>
std::string wrongCover(const Regions& result, const Rings& input, IsInside isInside) {
    const double tolerance = toleranceFor(input);
    Rings all = ringsIn(result);
    all.insert(all.end(), input.begin(), input.end());
    for (const Polygon& ring : all) {
        for (const Segment edge : outline::realEdges(ring)) {
            const Point along = Point(edge.b) - edge.a, aside = Point{-along.y, along.x} * (tolerance / along.length());
            for (const double side : {-1.25, 1.25}) {
                const Point point = Point(edge.a) + along * (0.5 + side / 7) + aside * side;
                bool isClear = true;
                for (const Polygon& given : input)
                    isClear = isClear && (given.points.empty() || outline::distanceToEdges(given, point) > tolerance);
                if (isClear && coversOf(result, point) != (isInside(point) ? 1 : 0))
                    return "it is wrong at " + text(point.x) + ", " + text(point.y);
            }
        }
    }
    return "";
}

/// Each operation on two lists of even-odd Polygons, and each fill of the first.
inline std::string booleanComplaint(const Rings& a, const Rings& b) {
    const auto inAny = [](const Rings& rings, Point point) {
        bool inside = false;
        for (const Polygon& ring : rings) inside = inside || windingRound(ring, point) % 2 != 0;
        return inside;
    };
    Rings both = a;
    both.insert(both.end(), b.begin(), b.end());
    std::string complaint;
    const auto check = [&](const char* name, const Result<Regions>& result, const Rings& input, auto isInside) {
        std::string own = uncleanness(result);
        if (own.empty()) own = wrongCover(*result, input, isInside);
        if (!own.empty()) complaint += name + (": " + own + "\n");
    };
    check("united", united(a, b), both, [&](Point p) { return inAny(a, p) || inAny(b, p); });
    check("intersected", intersected(a, b), both, [&](Point p) { return inAny(a, p) && inAny(b, p); });
    check("subtracted", subtracted(a, b), both, [&](Point p) { return inAny(a, p) && !inAny(b, p); });
    for (const FillRule rule : {FillRule::evenOdd, FillRule::nonZero})
        check("filled", filled(both, rule), both, [&](Point p) { return fills(both, rule, p); });
    return complaint;
}

inline std::string sourceOf(const Rings& rings) {
    std::string source;
    for (const Polygon& ring : rings) source += text(ring) + ", ";
    return "{" + source + "}";
}

}  // namespace flatland::test::regions
