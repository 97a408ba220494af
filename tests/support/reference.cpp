#include "reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace flatland::test {
namespace {

constexpr double huge = 1e300;

/// The sign of a sum of products of floats, added up in digits of 16 bits.
int signOfSum(const std::array<double, 6>& terms) {
    std::array<std::int64_t, 48> digits{};
    for (const double term : terms) {
        int exponent = 0;
        auto mantissa = static_cast<std::int64_t>(std::ldexp(std::frexp(term, &exponent), 53));
        const int lowestBit = exponent + 320;
        for (auto place = static_cast<std::size_t>(lowestBit / 16); mantissa != 0; ++place, mantissa /= 65536)
            digits.at(place) += mantissa % 65536 * (std::int64_t{1} << lowestBit % 16);
    }
    std::int64_t carry = 0, leading = 0;
    for (const std::int64_t digit : digits) {
        if ((digit + carry) % 65536 != 0) leading = (digit + carry) % 65536;
        carry = (digit + carry) / 65536;
    }
    return int{leading > 0} - int{leading < 0};
}

bool isFloat(Point p) { return Point(p.rounded()) == p; }

bool boxesMeet(Point a, Point b, Point c, Point d) {
    return std::min(a.x, b.x) <= std::max(c.x, d.x) && std::min(c.x, d.x) <= std::max(a.x, b.x) &&
           std::min(a.y, b.y) <= std::max(c.y, d.y) && std::min(c.y, d.y) <= std::max(a.y, b.y);
}

bool edgesMeet(Point a, Point b, Point c, Point d) {
    return boxesMeet(a, b, c, d) && sideOf(a, b, c) * sideOf(a, b, d) <= 0 && sideOf(c, d, a) * sideOf(c, d, b) <= 0;
}

/// Even-odd. A point on an edge may go either way.
bool encloses(const Figure& figure, Point p) {
    bool inside = false;
    for (std::size_t i = 0; i < figure.ring.size(); ++i) {
        const Point a = figure.corner(i), b = figure.corner(i + 1);
        if ((a.y > p.y) != (b.y > p.y) && (sideOf(a, b, p) > 0) == (b.y > a.y)) inside = !inside;
    }
    return inside;
}

double distanceToSegment(Point a, Point b, Point p) {
    const Point from = p - a, edge = b - a;
    const double share = edge.dot(edge) > 0 ? std::clamp(from.dot(edge) / edge.dot(edge), 0.0, 1.0) : 0;
    return (from - edge * share).length();
}

double distanceToEdges(const Figure& figure, Point p) {
    double least = huge;
    for (std::size_t i = 0; i < figure.ring.size(); ++i)
        least = std::min(least, distanceToSegment(figure.corner(i), figure.corner(i + 1), p));
    return least;
}

/// For rings whose edges do not cross.
double distanceBetweenRings(const Figure& a, const Figure& b) {
    double least = huge;
    for (const Point p : a.ring) least = std::min(least, distanceToEdges(b, p));
    for (const Point p : b.ring) least = std::min(least, distanceToEdges(a, p));
    return least;
}

/// For convex figures whose rings meet: the least overlap along any edge's normal.
double convexDepth(const Figure& a, const Figure& b) {
    double least = std::min(overlapAlong(a, b, {1, 0}), overlapAlong(a, b, {-1, 0}));
    for (const Figure* figure : {&a, &b}) {
        for (std::size_t i = 0; i < figure->ring.size(); ++i) {
            const Point edge = figure->corner(i + 1) - figure->corner(i);
            if (edge.length() == 0) continue;
            const Point normal = Point{edge.y, -edge.x} * (1 / edge.length());
            least = std::min({least, overlapAlong(a, b, normal), overlapAlong(b, a, normal)});
        }
    }
    return std::max(least, 0.0);
}

std::vector<Point> hullOf(std::vector<Point> points) {
    std::sort(points.begin(), points.end(), [](Point a, Point b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) return points;
    std::vector<Point> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Point p : points) {
            while (hull.size() >= start + 2 && sideOf(hull[hull.size() - 2], hull.back(), p) <= 0) hull.pop_back();
            hull.push_back(p);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

/// Whether the ring goes once round its own hull, or has no width.
bool followsItsHull(const Figure& figure) {
    const Figure hull{hullOf(figure.ring)};
    if (hull.ring.size() < 3) return true;
    std::array<std::size_t, 2> forwardAndBack{0, 0};
    std::size_t arrivals = 0;
    for (std::size_t i = 0; i < figure.ring.size(); ++i) {
        const Point a = figure.corner(i), b = figure.corner(i + 1);
        if (a == b) continue;
        std::size_t k = 0;
        const auto isOnSide = [&](Point p) { return sideOf(hull.corner(k), hull.corner(k + 1), p) == 0; };
        while (k < hull.ring.size() && !(isOnSide(a) && isOnSide(b))) ++k;
        if (k == hull.ring.size()) return false;
        ++forwardAndBack.at((b - a).dot(hull.corner(k + 1) - hull.corner(k)) > 0 ? 0 : 1);
        if (b == hull.ring[0]) ++arrivals;
    }
    return arrivals == 1 && (forwardAndBack[0] == 0 || forwardAndBack[1] == 0);
}

/// Where along ab, from 0 to 1 and in order, the figure's edges may begin, end or cross it.
std::vector<double> cutsAlong(Point a, Point b, const Figure& figure) {
    std::vector<double> cuts{0, 1};
    const Point along = b - a;
    for (std::size_t i = 0; i < figure.ring.size() && a != b; ++i) {
        const Point c = figure.corner(i), edge = figure.corner(i + 1) - c;
        if (!edgesMeet(a, b, c, figure.corner(i + 1))) continue;
        const bool parallel = along.cross(edge) == 0;
        const double cut = parallel ? (c - a).dot(along) / along.dot(along) : (c - a).cross(edge) / along.cross(edge);
        cuts.push_back(std::clamp(cut, 0.0, 1.0));
    }
    std::sort(cuts.begin(), cuts.end());
    return cuts;
}

/// Whether the figure is solid on both sides of `p`, a point of the edge from a to b that no edge crosses: an even
/// number of edges run along there, and an odd number cross the line ahead.
bool isInSlit(const Figure& figure, Point a, Point b, Point p) {
    bool even = true, solid = false;
    const auto isAhead = [&](Point q) { return (q - p).dot(b - a) > 0; };
    for (std::size_t i = 0; i < figure.ring.size(); ++i) {
        const Point c = figure.corner(i), d = figure.corner(i + 1);
        const int sideOfC = sideOf(a, b, c), sideOfD = sideOf(a, b, d);
        if (sideOfC == 0 && sideOfD == 0 && isAhead(c) != isAhead(d)) even = !even;
        if ((sideOfC > 0) == (sideOfD > 0)) continue;
        if (isAhead(c + (d - c) * ((a - c).cross(b - a) / (d - c).cross(b - a)))) solid = !solid;
    }
    return even && solid;
}

/// The edges, less their slits, as figures.
std::vector<Figure> boundaryOf(const Figure& figure) {
    std::vector<Figure> stretches;
    for (std::size_t i = 0; i < figure.ring.size(); ++i) {
        const Point a = figure.corner(i), b = figure.corner(i + 1);
        const std::vector<double> cuts = cutsAlong(a, b, figure);
        for (std::size_t k = 1; k < cuts.size() && a != b; ++k) {
            const Point from = a + (b - a) * cuts[k - 1], to = a + (b - a) * cuts[k];
            if (cuts[k] - cuts[k - 1] > 1e-12 && !isInSlit(figure, a, b, (from + to) * 0.5))
                stretches.push_back({{from, to}});
        }
    }
    return stretches;
}

bool hasDoubledEdges(const Figure& figure) {
    for (std::size_t i = 0; i < figure.ring.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            const Point a = figure.corner(i), b = figure.corner(i + 1), c = figure.corner(k), d = figure.corner(k + 1);
            if (sideOf(a, b, c) != 0 || sideOf(a, b, d) != 0) continue;
            const double atC = (c - a).dot(b - a), atD = (d - a).dot(b - a);
            if (std::min(std::max(atC, atD), (b - a).dot(b - a)) > std::max(std::min(atC, atD), 0.0)) return true;
        }
    }
    return false;
}

/// For a figure whose boundary does not cross the edges of `other`.
double distanceToBoundary(const Figure& figure, const Figure& other) {
    if (figure.convex || !hasDoubledEdges(figure)) return distanceBetweenRings(figure, other);
    double least = huge;
    for (const Figure& stretch : boundaryOf(figure)) least = std::min(least, distanceBetweenRings(stretch, other));
    return least;
}

/// The corners of `figure`, and a point of each stretch into which `cutter` divides its edges.
std::vector<Point> edgeSamples(const Figure& figure, const Figure& cutter) {
    std::vector<Point> samples = figure.ring;
    for (std::size_t i = 0; i < figure.ring.size(); ++i) {
        const Point a = figure.corner(i), b = figure.corner(i + 1);
        const std::vector<double> cuts = cutsAlong(a, b, cutter);
        for (std::size_t k = 1; k < cuts.size(); ++k) samples.push_back(a + (b - a) * ((cuts[k - 1] + cuts[k]) / 2));
    }
    return samples;
}

using Trapezoid = std::array<Point, 4>;
Point middleOf(const Trapezoid& t) { return (t[0] + t[1] + t[2] + t[3]) * 0.25; }

/// The cells between the edges of both rings, cut by an upright line through every corner and crossing.
std::vector<Trapezoid> cellsBetween(const Figure& first, const Figure& second) {
    std::vector<std::array<Point, 2>> edges;
    std::vector<double> xs;
    for (const Figure* figure : {&first, &second}) {
        for (std::size_t i = 0; i < figure->ring.size(); ++i) {
            const Point a = figure->corner(i), b = figure->corner(i + 1);
            edges.push_back({a, b});
            xs.push_back(a.x);
            for (const Figure* cutter : {&first, &second})
                for (const double cut : cutsAlong(a, b, *cutter))
                    if (cut > 0 && cut < 1) xs.push_back(a.x + (b.x - a.x) * cut);
        }
    }
    std::sort(xs.begin(), xs.end());
    std::vector<Trapezoid> cells;
    for (std::size_t k = 1; k < xs.size(); ++k) {
        const double left = xs[k - 1], right = xs[k], middle = (left + right) / 2;
        if (right - left <= 1e-12 * (xs.back() - xs.front())) continue;
        std::vector<std::array<double, 3>> heights;  // at the middle, the left and the right
        for (const auto& [a, b] : edges) {
            if ((a.x < middle) == (b.x < middle)) continue;
            const auto at = [from = a, step = b - a](double x) { return from.y + step.y * ((x - from.x) / step.x); };
            heights.push_back({at(middle), at(left), at(right)});
        }
        std::sort(heights.begin(), heights.end());
        for (std::size_t i = 1; i < heights.size(); ++i) {
            const std::array<double, 3>&low = heights[i - 1], &high = heights[i];
            cells.push_back({{{left, low[1]}, {right, low[2]}, {right, high[2]}, {left, high[1]}}});
        }
    }
    return cells;
}

/// The figure if it is convex. If not, its trapezoids and its edges, with each straight run of them as one.
std::vector<Figure> convexPartsOf(const Figure& figure) {
    if (figure.convex) return {figure};
    std::vector<Figure> parts = trapezoidsOf(figure);
    for (std::size_t i = 0; i < figure.ring.size(); ++i) {
        const Point from = figure.corner(i);
        std::size_t end = i + 1;
        const auto goesOn = [&](Point at, Point next) { return edgesMeet(from, next, at, at); };
        while (end < i + figure.ring.size() && goesOn(figure.corner(end), figure.corner(end + 1))) ++end;
        parts.push_back({{from, figure.corner(end)}});
    }
    return parts;
}

struct Lowering {
    Figure operator()(const Segment& s) const { return {{s.a, s.b}, 0, true, true}; }
    Figure operator()(const Circle& s) const { return {{s.center}, precise(s.radius)}; }
    Figure operator()(const Capsule& s) const { return {{s.a, s.b}, precise(s.radius)}; }
    Figure operator()(const AABB& s) const {
        return {{s.min, Vec2{s.max.x, s.min.y}, s.max, Vec2{s.min.x, s.max.y}}, 0, true, true};
    }
    Figure operator()(const OBB& s) const {
        const double cos = std::cos(precise(s.angle)), sin = std::sin(precise(s.angle));
        const Point c = s.center, x = Point{cos, sin} * precise(s.half.x), y = Point{-sin, cos} * precise(s.half.y);
        return {{c - x - y, c + x - y, c + x + y, c - x + y}};
    }
    Figure operator()(const ConvexPolygon& s) const {
        Figure figure{{}, precise(s.radius()), true, s.radius() == 0};
        for (std::size_t i = 0; i < s.size(); ++i) figure.ring.emplace_back(s[i]);
        return figure;
    }
    Figure operator()(const Polygon& s) const {
        Figure figure{{s.points.begin(), s.points.end()}, 0, true, true};
        figure.convex = followsItsHull(figure);
        return figure;
    }
};

}  // namespace

Figure figureOf(Point point) { return {{point}, 0, true, true}; }
Figure figureOf(const Shape& shape) { return std::visit(Lowering{}, shape); }

Figure moved(Figure figure, Point by) {
    for (Point& p : figure.ring) p = p + by;
    return figure;
}

Figure swept(const Figure& figure, Point motion) {
    std::vector<Point> points = figure.ring;
    for (const Point p : figure.ring) points.push_back(p + motion);
    return {hullOf(points), figure.radius};
}

int sideOf(Point a, Point b, Point c) {
    const double left = (b.x - a.x) * (c.y - a.y), right = (b.y - a.y) * (c.x - a.x);
    if (std::abs(left - right) > 1e-14 * (std::abs(left) + std::abs(right))) return left > right ? 1 : -1;
    if (a == b || b == c || c == a || !isFloat(a) || !isFloat(b) || !isFloat(c)) return 0;
    return signOfSum({a.x * b.y, -a.y * b.x, b.x * c.y, -b.y * c.x, c.x * a.y, -c.y * a.x});
}

double toleranceFor(const Figure& a, const Figure& b) {
    const auto reach = [&](Point axis) { return std::max(reachAlong(a, axis), reachAlong(b, axis)); };
    const double left = reach({-1, 0}), right = reach({1, 0}), down = reach({0, -1}), up = reach({0, 1});
    return 2e-6 * std::max(left + right, down + up) + 2.5e-7 * std::max({left, right, down, up});
}

double reachAlong(const Figure& figure, Point axis, Point origin) {
    double most = -huge;
    for (const Point p : figure.ring) most = std::max(most, (p - origin).dot(axis));
    return most + figure.radius;
}

double overlapAlong(const Figure& a, const Figure& b, Point axis) {
    return reachAlong(a, axis, a.ring[0]) + reachAlong(b, axis * -1, a.ring[0]);
}

bool ringsMeet(const Figure& a, const Figure& b) {
    for (std::size_t i = 0; i < a.ring.size(); ++i)
        for (std::size_t k = 0; k < b.ring.size(); ++k)
            if (edgesMeet(a.corner(i), a.corner(i + 1), b.corner(k), b.corner(k + 1))) return true;
    return encloses(a, b.ring[0]) || encloses(b, a.ring[0]);
}

double gapBetween(const Figure& a, const Figure& b) {
    if (!ringsMeet(a, b)) return distanceBetweenRings(a, b) - a.radius - b.radius;
    if (a.convex && b.convex) return -convexDepth(a, b);

    double depth = a.radius + b.radius;
    const std::vector<Figure> partsOfB = convexPartsOf(b);
    for (const Figure& partOfA : convexPartsOf(a))
        for (const Figure& partOfB : partsOfB)
            if (ringsMeet(partOfA, partOfB)) depth = std::max(depth, convexDepth(partOfA, partOfB));
    // A figure with no width can lie along a cut between two parts.
    for (const Point p : edgeSamples(a, b)) depth = std::max(depth, a.radius - signedDistanceTo(b, p));
    for (const Point p : edgeSamples(b, a)) depth = std::max(depth, b.radius - signedDistanceTo(a, p));
    return -depth;
}

double signedDistanceTo(const Figure& figure, Point point) {
    const double toEdges = distanceToEdges(figure, point);
    if (toEdges > 0 && !encloses(figure, point)) return toEdges - figure.radius;
    return -distanceToBoundary(figure, figureOf(point)) - figure.radius;
}

double protrusion(const Figure& outer, const Figure& inner) {
    std::vector<Point> samples = outer.convex ? inner.ring : edgeSamples(inner, outer);
    if (!outer.convex)
        for (const Trapezoid& cell : cellsBetween(outer, inner))
            if (encloses(inner, middleOf(cell))) samples.push_back(middleOf(cell));

    double most = -huge;
    for (const Point p : samples) most = std::max(most, signedDistanceTo(outer, p));
    if (!outer.convex) most = std::max(most, -distanceToBoundary(outer, inner));
    return most + inner.radius;
}

std::vector<Figure> trapezoidsOf(const Figure& figure) {
    std::vector<Figure> pieces;
    for (const Trapezoid& cell : cellsBetween(figure, {}))
        if (encloses(figure, middleOf(cell))) pieces.push_back({{cell.begin(), cell.end()}});
    return pieces;
}

bool hasWidth(const Figure& figure) { return figure.radius > 0 || hullOf(figure.ring).size() > 2; }

}  // namespace flatland::test
