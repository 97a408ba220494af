// Drawing flatland's shapes on a Surface. Everything but text is made of triangles.
#pragma once

#include "surface.hpp"

#include <flatland/flatland.hpp>

#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace colors {
constexpr Color night{18, 22, 31}, panel{11, 14, 20}, grid{29, 35, 48}, grey{140, 152, 175}, white{255, 255, 255};
constexpr Color amber{255, 184, 48}, red{255, 92, 92}, green{79, 214, 130}, blue{90, 169, 255}, cyan{82, 212, 232};
constexpr Color violet{199, 146, 255}, pink{255, 126, 182}, yellow{255, 236, 140};
}  // namespace colors

/// The points round a shape. Round ones are sampled by asking for their farthest point in each direction.
inline fl::Polygon outlineOf(const fl::Shape& shape) {
    const auto* convex = std::get_if<fl::ConvexPolygon>(&shape);
    fl::Polygon outline = convex != nullptr && convex->radius() > 0 ? fl::Polygon{} : fl::toPolygon(fl::corners(shape));
    if (!outline.points.empty()) return outline;
    const int steps = fl::perimeter(shape) < 100 ? 16 : 48;
    for (int i = 0; i < steps; ++i) {
        const float angle = (static_cast<float>(i) + 0.5F) * 2 * std::numbers::pi_v<float> / static_cast<float>(steps);
        const fl::Vec2 point = fl::support(shape, fl::Vec2::fromAngle(angle));
        if (outline.points.empty() || point != outline.points.back()) outline.points.push_back(point);
    }
    return outline;
}

class Canvas {
public:
    explicit Canvas(Surface& surface) : surface_(&surface) {}

    /// A canvas on the same window, whose top left corner shows the point `corner`.
    Canvas scrolledTo(fl::Vec2 corner) const {
        Canvas scrolled = *this;
        scrolled.corner_ = corner;
        return scrolled;
    }

    /// Each three points are a triangle. Those that make one shape go in one call, so that no seams show between them.
    void triangles(std::vector<fl::Vec2> points, Color color) const {
        for (fl::Vec2& point : points) point -= corner_;
        if (!points.empty()) surface_->fillTriangles(points, color);
    }

    /// An outline whose edges cross has no triangles, and is left empty.
    void fill(const fl::Shape& shape, Color color) const {
        const fl::Polygon outline = outlineOf(shape);
        const std::vector<fl::Vec2>& p = outline.points;
        std::vector<fl::Vec2> points;
        if (!std::holds_alternative<fl::Polygon>(shape)) addFan(points, p);
        else if (const auto found = fl::triangulate(outline))
            for (const auto [a, b, c] : *found) addFan(points, {p[a], p[b], p[c]});
        triangles(std::move(points), color);
    }

    void stroke(const fl::Shape& shape, Color color, float width = 2) const {
        const auto edges = fl::edges(outlineOf(shape));
        const std::size_t count = edges.size();
        // Along a curve, neighbouring edges share their ends, so that no cracks show.
        const auto side = [&](std::size_t edge, std::size_t neighbour) {
            const fl::Vec2 own = fl::normalOf(edges[edge]), other = fl::normalOf(edges[neighbour % count]);
            return (fl::dot(own, other) > 0.9F ? (own + other).normalized() : own) * (width / 2);
        };
        std::vector<fl::Vec2> points;
        for (std::size_t i = 0; i < count; ++i) {
            const auto [a, b] = edges[i];
            const fl::Vec2 atA = side(i, i + count - 1), atB = side(i, i + 1);
            addFan(points, {a + atA, b + atB, b - atB, a - atA});
        }
        triangles(std::move(points), color);
    }

    /// A solid rim round a faint inside.
    void paint(const fl::Shape& shape, Color color, float inside = 0.18F) const {
        fill(shape, color.faded(inside));
        stroke(shape, color);
    }

    void line(fl::Segment segment, Color color, float width = 2) const {
        const fl::Vec2 side = fl::normalOf(segment) * (width / 2);
        std::vector<fl::Vec2> points;
        addFan(points, {segment.a + side, segment.b + side, segment.b - side, segment.a - side});
        triangles(std::move(points), color);
    }

    void arrow(fl::Vec2 from, fl::Vec2 by, Color color) const {
        const fl::Vec2 tip = from + by, head = by.normalized() * std::fmin(10.0F, by.length()), neck = tip - head;
        line({from, neck}, color);
        triangles({tip, neck + head.perp() * 0.45F, neck - head.perp() * 0.45F}, color);
    }

    void dot(fl::Vec2 at, float radius, Color color) const { fill(fl::Circle{at, radius}, color); }

    /// `at` is the top left corner. It is moved to a whole pixel, to keep the letters sharp.
    void text(fl::Vec2 at, const std::string& words, Color color) const {
        surface_->text({std::round(at.x - corner_.x), std::round(at.y - corner_.y)}, words, color);
    }
    static float widthOf(const std::string& words) { return Surface::letterSize * static_cast<float>(words.size()); }

    void clear(Color color) const { surface_->clear(color); }

private:
    /// Adds the triangles of a convex outline.
    static void addFan(std::vector<fl::Vec2>& points, const std::vector<fl::Vec2>& outline) {
        for (std::size_t i = 2; i < outline.size(); ++i)
            points.insert(points.end(), {outline[0], outline[i - 1], outline[i]});
    }

    Surface* surface_;
    fl::Vec2 corner_{0, 0};
};
