#include "surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace flatland::test {
namespace {

constexpr double samePlace = 1e-9, sideStep = 1e-6;

Point unitAlong(Point v) { return v * (1 / v.length()); }

double distanceToStretch(Point from, Point to, Point point) {
    const Point along = to - from;
    return (point - from - along * std::clamp((point - from).dot(along) / along.dot(along), 0.0, 1.0)).length();
}

/// Where the figures' edges meet the one from `from` to `to`, from 0 to 1 and in order.
std::vector<double> meetingsAlong(Point from, Point to, const std::vector<Figure>& figures) {
    std::vector<double> shares{0, 1};
    const Point along = to - from;
    for (const Figure& figure : figures) {
        for (std::size_t i = 0; i < figure.ring.size(); ++i) {
            const Point start = figure.corner(i), end = figure.corner(i + 1), edge = end - start;
            if (std::abs(along.cross(edge)) < samePlace) {
                if (distanceToStretch(from, to, start) < samePlace)
                    shares.push_back((start - from).dot(along) / along.dot(along));
                continue;
            }
            const double share = (start - from).cross(edge) / along.cross(edge);
            if (share > 0 && share < 1 && distanceToStretch(start, end, from + along * share) < samePlace)
                shares.push_back(share);
        }
    }
    std::sort(shares.begin(), shares.end());
    return shares;
}

bool ringEncloses(const Figure& figure, Point point) {
    bool inside = false;
    for (std::size_t i = 0; i < figure.ring.size() && figure.ring.size() > 2; ++i) {
        const Point a = figure.corner(i), b = figure.corner(i + 1);
        if ((a.y > point.y) != (b.y > point.y) && ((b - a).cross(point - a) > 0) == (b.y > a.y)) inside = !inside;
    }
    return inside;
}

}  // namespace

Surface::Surface(std::vector<Figure> figures) : figures_(std::move(figures)) {
    for (const Figure& figure : figures_) {
        const std::vector<Figure> parts = figure.convex ? std::vector<Figure>{figure} : trapezoidsOf(figure);
        parts_.insert(parts_.end(), parts.begin(), parts.end());
        for (std::size_t i = 0; i < figure.ring.size(); ++i) {
            const Point from = figure.corner(i), along = figure.corner(i + 1) - from;
            if (along.length() < samePlace) continue;
            const std::vector<double> shares = meetingsAlong(from, from + along, figures_);
            for (std::size_t k = 1; k < shares.size(); ++k)
                if (shares[k] - shares[k - 1] > sideStep)
                    addExposedSides(from + along * shares[k - 1], from + along * shares[k]);
        }
    }
}

void Surface::addExposedSides(Point from, Point to) {
    const Point along = unitAlong(to - from);
    for (const Point side : {Point{along.y, -along.x}, Point{-along.y, along.x}})
        if (!covers((from + to) * 0.5 + side * sideStep)) faces_.push_back({from, to, side});
}

bool Surface::covers(Point point) const {
    // A step in no special direction keeps the point off the seams.
    const Point aside = point + Point{0.731, 0.457} * samePlace;
    return std::any_of(figures_.begin(), figures_.end(), [&](const Figure& each) { return ringEncloses(each, aside); });
}

double Surface::signedDistance(Point point) const {
    double least = 1e9;
    for (const Face& face : faces_) least = std::min(least, distanceToStretch(face.from, face.to, point));
    return covers(point) ? -least : least;
}

bool Surface::hasNormal(Point point, Point normal, double reach, double angle) const {
    for (const Face& face : faces_) {
        if (distanceToStretch(face.from, face.to, point) > reach) continue;
        if ((face.outward - normal).length() <= angle) return true;
        for (const Point corner : {face.from, face.to})
            if ((corner - point).length() <= reach && cornerHasNormal(corner, normal, angle)) return true;
    }
    return false;
}

/// It has if the normal leads into the open, and no face from the corner rises toward it.
bool Surface::cornerHasNormal(Point corner, Point normal, double angle) const {
    const auto rises = [&](Point near, Point distant) {
        return (near - corner).length() < sideStep && unitAlong(distant - near).dot(normal) > angle;
    };
    const auto blocks = [&](const Face& face) { return rises(face.from, face.to) || rises(face.to, face.from); };
    return !covers(corner + normal * sideStep) && std::none_of(faces_.begin(), faces_.end(), blocks);
}

double Surface::gapTo(const Figure& convex, double enough) const {
    double least = 1e9;
    for (const Figure& part : parts_) {
        double boxGap = -1e9;
        for (const Point axis : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
            boxGap = std::max(boxGap, -overlapAlong(part, convex, axis));
        if (boxGap < least) least = std::min(least, gapBetween(part, convex));
        if (least < enough) break;
    }
    return least;
}

double Surface::depthOf(const Figure& convex) const {
    double depth = -gapTo(convex);
    const Point from = convex.corner(0), along = convex.corner(convex.ring.size() / 2) - from;
    for (int i = 0; i <= 16; ++i) depth = std::max(depth, -signedDistance(from + along * (i / 16.0)));
    return depth;
}

}  // namespace flatland::test
