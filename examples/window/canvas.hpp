// Drawing flatland's shapes with SDL's renderer. Everything is made of triangles, in pixels, with y down.
#pragma once

#include <flatland/flatland.hpp>

#include <SDL3/SDL.h>

#include <cmath>
#include <numbers>
#include <string>
#include <variant>
#include <vector>

namespace fl = flatland;

struct Color {
    Uint8 r, g, b;
    float opacity = 1;

    constexpr Color faded(float share) const { return {r, g, b, opacity * share}; }
};

namespace colors {
constexpr Color night{18, 22, 31}, panel{11, 14, 20}, grid{29, 35, 48}, grey{140, 152, 175}, white{255, 255, 255};
constexpr Color amber{255, 184, 48}, red{255, 92, 92}, green{79, 214, 130}, blue{90, 169, 255}, cyan{82, 212, 232};
constexpr Color violet{199, 146, 255}, pink{255, 126, 182}, yellow{255, 236, 140};
}  // namespace colors

/// The points round a shape. Round ones are sampled by asking for their farthest point in each direction.
inline fl::Polygon outlineOf(const fl::Shape& shape) {
    if (const auto* polygon = std::get_if<fl::Polygon>(&shape)) return *polygon;
    fl::Polygon outline;
    if (const auto* convex = std::get_if<fl::ConvexPolygon>(&shape); convex != nullptr && convex->radius() == 0) {
        for (const fl::Vec2 corner : fl::corners(*convex)) outline.points.push_back(corner);
        return outline;
    }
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
    static constexpr float letterSize = SDL_DEBUG_TEXT_FONT_CHARACTER_SIZE;

    explicit Canvas(SDL_Renderer* renderer) : renderer_(renderer) {}

    /// A canvas on the same window, whose top left corner shows the point `corner`.
    Canvas scrolledTo(fl::Vec2 corner) const {
        Canvas scrolled = *this;
        scrolled.corner_ = corner;
        return scrolled;
    }

    /// Fills a convex outline.
    void fan(const std::vector<fl::Vec2>& points, Color color) const {
        std::vector<SDL_Vertex> vertices;
        for (std::size_t i = 2; i < points.size(); ++i)
            for (const fl::Vec2 point : {points[0], points[i - 1], points[i]})
                vertices.push_back({fl::fromVec2<SDL_FPoint>(point - corner_), toSdl(color), {}});
        if (vertices.empty()) return;
        SDL_RenderGeometry(renderer_, nullptr, vertices.data(), static_cast<int>(vertices.size()), nullptr, 0);
    }

    /// An outline whose edges cross has no triangles, and is left empty.
    void fill(const fl::Shape& shape, Color color) const {
        const fl::Polygon outline = outlineOf(shape);
        const std::vector<fl::Vec2>& p = outline.points;
        if (const auto* box = std::get_if<fl::AABB>(&shape)) {
            const fl::Vec2 at = box->min - corner_, size = box->max - box->min;
            const SDL_FRect area{at.x, at.y, size.x, size.y};
            use(color);
            SDL_RenderFillRect(renderer_, &area);
        } else if (!std::holds_alternative<fl::Polygon>(shape)) {
            fan(p, color);
        } else if (const auto triangles = fl::triangulate(outline)) {
            for (const auto [a, b, c] : *triangles) fan({p[a], p[b], p[c]}, color);
        }
    }

    void stroke(const fl::Shape& shape, Color color, float width = 2) const {
        const auto edges = fl::edges(outlineOf(shape));
        const std::size_t count = edges.size();
        // Along a curve, neighbouring edges share their ends, so that no cracks show.
        const auto side = [&](std::size_t edge, std::size_t neighbour) {
            const fl::Vec2 own = fl::normalOf(edges[edge]), other = fl::normalOf(edges[neighbour % count]);
            return (fl::dot(own, other) > 0.9F ? (own + other).normalized() : own) * (width / 2);
        };
        for (std::size_t i = 0; i < count; ++i) {
            const auto [a, b] = edges[i];
            const fl::Vec2 atA = side(i, i + count - 1), atB = side(i, i + 1);
            fan({a + atA, b + atB, b - atB, a - atA}, color);
        }
    }

    /// A solid rim round a faint inside.
    void paint(const fl::Shape& shape, Color color, float inside = 0.18F) const {
        fill(shape, color.faded(inside));
        stroke(shape, color);
    }

    void line(fl::Segment segment, Color color, float width = 2) const {
        const fl::Vec2 side = fl::normalOf(segment) * (width / 2);
        fan({segment.a + side, segment.b + side, segment.b - side, segment.a - side}, color);
    }

    void arrow(fl::Vec2 from, fl::Vec2 by, Color color) const {
        const fl::Vec2 tip = from + by, head = by.normalized() * std::fmin(10.0F, by.length()), neck = tip - head;
        line({from, neck}, color);
        fan({tip, neck + head.perp() * 0.45F, neck - head.perp() * 0.45F}, color);
    }

    void dot(fl::Vec2 at, float radius, Color color) const { fill(fl::Circle{at, radius}, color); }

    /// `at` is the top left corner. It is moved to a whole pixel, to keep the letters sharp.
    void text(fl::Vec2 at, const std::string& words, Color color) const {
        use(color);
        SDL_RenderDebugText(renderer_, std::round(at.x - corner_.x), std::round(at.y - corner_.y), words.c_str());
    }
    static float widthOf(const std::string& words) { return letterSize * static_cast<float>(words.size()); }

    void clear(Color color) const {
        use(color);
        SDL_RenderClear(renderer_);
    }

private:
    static SDL_FColor toSdl(Color color) {
        const auto share = [](Uint8 level) { return static_cast<float>(level) / 255; };
        return {share(color.r), share(color.g), share(color.b), color.opacity};
    }

    void use(Color color) const {
        const auto [r, g, b, a] = toSdl(color);
        SDL_SetRenderDrawColorFloat(renderer_, r, g, b, a);
    }

    SDL_Renderer* renderer_;
    fl::Vec2 corner_{0, 0};
};
