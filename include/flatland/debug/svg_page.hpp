// Laying marks out on a page and writing them as SVG. Positions become pixels here, in double, because a viewer would
// garble small shapes far from the origin.
#pragma once

#include "print.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace flatland::detail {

/// One thing to draw, in the shapes' own units.
struct SvgMark {
    enum class Kind {
        outline,  // the points, joined up and grown by the radius
        line,     // the points, joined up and left open
        arrow,    // from the first point to the second
        normal,   // a dot at the point, with a short arrow along the direction
        ray,      // from the point along the direction, to the edge of the page
        text      // the label alone
    };

    Kind kind = Kind::outline;
    std::vector<Vec2> points = {};
    std::vector<Polygon> holes = {};
    float radius = 0;
    Vec2 direction = {0, 0};
    std::string color = {}, label = {}, tooltip = {};
    float fill = 0;
    bool dashed = false;
};

/// Safe both as an element's text and as an attribute's value.
inline std::string escapedXml(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        switch (c) {
        case '&': safe += "&amp;"; break;
        case '<': safe += "&lt;"; break;
        case '>': safe += "&gt;"; break;
        case '"': safe += "&quot;"; break;
        default: safe += static_cast<unsigned char>(c) < ' ' ? ' ' : c;  // XML forbids most control characters
        }
    }
    return safe;
}

class SvgPage {
public:
    /// Fits `view` into a square of `size` pixels, margins included. Unless `cropped`, the page grows to hold labels.
    SvgPage(const AABB& view, double size, bool yUp, bool cropped)
        : origin_{widen(view.min.x), widen(yUp ? view.max.y : view.min.y)}, ySign_(yUp ? -1 : 1), cropped_(cropped) {
        const Vec2d extent = widen(view.max) - widen(view.min);
        const double longer = maxOf(extent.x, extent.y), room = maxOf(size - 2 * margin, 1.0);
        if (longer > 0) scale_ = room / longer;
        high_ = extent * scale_ + Vec2d{margin, margin};
        for (std::stringstream* stream : {&drawing_, &labels_}) stream->precision(digits);
    }

    void draw(const SvgMark& mark) {
        const Vec2d start = place(mark.points.front());
        if (mark.kind == SvgMark::Kind::text) return label(mark, start);

        const std::string color = escapedXml(mark.color);
        drawing_ << R"(<g stroke=")" << color << R"(" fill=")" << color << R"("><title>)" << escapedXml(mark.tooltip)
                 << "</title>";
        const Vec2d along = Vec2d{widen(mark.direction.x), ySign_ * widen(mark.direction.y)}.normalized();
        if (mark.kind == SvgMark::Kind::outline || mark.kind == SvgMark::Kind::line) {
            label(mark, outline(mark));
        } else if (mark.kind == SvgMark::Kind::arrow) {
            const Vec2d tip = place(mark.points.back());
            arrow(start, tip, mark.dashed);
            labelBeside(mark, (start + tip) * 0.5, sideOf((tip - start).normalized()));
        } else if (mark.kind == SvgMark::Kind::normal) {
            dot(start);
            arrow(start, start + along * normalLength, false);
            labelBeside(mark, start + along * normalLength, along);
        } else {
            dot(start);
            arrow(start, start + along * reachToEdge(start, along), mark.dashed);
            labelBeside(mark, start, sideOf(along));
        }
        drawing_ << "</g>\n";
    }

    /// A line of text under all that has been drawn.
    void footnote(const SvgMark& mark) {
        cropped_ = false;
        label(mark, {(low_.x + high_.x) / 2, high_.y});
    }

    std::string document(std::string_view background) const {
        std::stringstream out = plainStream();
        const double x = std::floor(low_.x), y = std::floor(low_.y);
        const double width = std::ceil(high_.x) - x, height = std::ceil(high_.y) - y;
        const std::string paper = escapedXml(background);
        out << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << width << R"(" height=")" << height
            << R"(" viewBox=")" << x << ' ' << y << ' ' << width << ' ' << height << "\">\n"
            << R"(<rect x=")" << x << R"(" y=")" << y << R"(" width=")" << width << R"(" height=")" << height
            << R"(" rx="8" fill=")" << paper << "\"/>\n"
            << R"(<g stroke-width="2" stroke-linejoin="round" stroke-linecap="round" fill-rule="evenodd">)" << '\n'
            << drawing_.str() << "</g>\n"
            << R"(<g font-family="Helvetica, Arial, sans-serif" font-size=")" << fontSize
            << R"(" text-anchor="middle">)" << '\n'
            << labels_.str() << "</g>\n</svg>\n";
        return out.str();
    }

private:
    // In pixels.
    static constexpr double margin = 24, fontSize = 14, dotRadius = 3.5, normalLength = 34, headLength = 9;
    static constexpr int digits = 10;

    static double rounded(double pixels) { return std::floor(pixels * 100 + 0.5) / 100; }
    /// The perpendicular that points up the page.
    static Vec2d sideOf(Vec2d along) { return along.x > 0 ? -along.perp() : along.perp(); }

    Vec2d place(Vec2 point) const {
        const Vec2d offset = (widen(point) - origin_) * scale_;
        return {offset.x, ySign_ * offset.y};
    }

    double reachToEdge(Vec2d from, Vec2d along) const {
        const auto reach = [](double start, double step, double low, double high) {
            return step == 0 ? doubleInfinity : ((step > 0 ? high - margin / 2 : low + margin / 2) - start) / step;
        };
        const double least = minOf(reach(from.x, along.x, low_.x, high_.x), reach(from.y, along.y, low_.y, high_.y));
        return least < doubleInfinity ? maxOf(least, 0.0) : 0;
    }

    void makeRoom(Vec2d center, Vec2d half) {
        if (cropped_) return;
        low_ = {minOf(low_.x, center.x - half.x), minOf(low_.y, center.y - half.y)};
        high_ = {maxOf(high_.x, center.x + half.x), maxOf(high_.y, center.y + half.y)};
    }

    void step(const char* command, Vec2d to) { drawing_ << command << rounded(to.x) << ' ' << rounded(to.y); }
    void arc(double radius, Vec2d to) {
        step("A", {radius, radius});
        step(ySign_ > 0 ? " 0 0 1 " : " 0 0 0 ", to);
    }
    void beginPath() { drawing_ << R"(<path d=")"; }
    void endPath(float fill, bool dashed) {
        drawing_ << R"(" fill-opacity=")" << exactText(clamped(fill, 0.0F, 1.0F))
                 << (dashed ? R"(" stroke-width="1.25" stroke-dasharray="4 5"/>)" : R"("/>)");
    }

    void disc(Vec2d center, double radius, float fill, bool dashed) {
        beginPath();
        step("M", center + Vec2d{radius, 0});
        arc(radius, center - Vec2d{radius, 0});
        arc(radius, center + Vec2d{radius, 0});
        endPath(fill, dashed);
    }
    void dot(Vec2d center) { disc(center, dotRadius - 1, 1, false); }

    void arrow(Vec2d from, Vec2d tip, bool dashed) {
        const double length = (tip - from).length();
        if (length == 0) return;
        const Vec2d head = (tip - from).normalized() * minOf(headLength, length), neck = tip - head;
        beginPath();
        step("M", from);
        step("L", neck);
        endPath(0, dashed);
        beginPath();
        step("M", tip);
        step("L", neck + head.perp() * 0.35);
        step("L", neck - head.perp() * 0.35);
        drawing_ << 'Z';
        endPath(1, false);
        makeRoom(tip, {headLength, headLength});
    }

    /// Returns where the label belongs: in the middle, or above what has no room inside.
    Vec2d outline(const SvgMark& mark) {
        const AABB box = flatland::boundsOf(mark.points);
        const Vec2d middle = (place(box.min) + place(box.max)) * 0.5, span = (widen(box.max) - widen(box.min)) * scale_;
        const double radius = maxOf(widen(mark.radius), 0.0) * scale_;
        if (maxOf(span.x, span.y) + 2 * radius < 1) dot(middle);
        else if (box.min == box.max) disc(middle, radius, mark.fill, mark.dashed);
        else loop(mark, radius);

        const double height = span.y + 2 * radius;
        const bool roomy = height > 1.5 * fontSize && (mark.points.size() > 2 || radius > fontSize / 2);
        return roomy ? middle : middle - Vec2d{0, height / 2 + fontSize};
    }

    /// With a radius, the points are convex and in positive winding, and each corner becomes an arc.
    void loop(const SvgMark& mark, double radius) {
        const std::vector<Vec2>& points = mark.points;
        const auto outward = [&](std::size_t edge) {
            return outwardNormal(place(points[after(edge, points.size())]) - place(points[edge])) * (ySign_ * radius);
        };
        beginPath();
        for (std::size_t i = 0; i < points.size(); ++i) {
            step(i == 0 ? "M" : "L", place(points[i]) + outward(before(i, points.size())));
            if (radius > 0) arc(radius, place(points[i]) + outward(i));
        }
        if (mark.kind == SvgMark::Kind::line) return endPath(0, mark.dashed);
        if (points.size() > 2 || radius > 0) drawing_ << 'Z';
        for (const Polygon& hole : mark.holes) {
            for (std::size_t i = 0; i < hole.points.size(); ++i) step(i == 0 ? "M" : "L", place(hole.points[i]));
            drawing_ << 'Z';
        }
        endPath(mark.fill, mark.dashed);
    }

    /// A generous guess: the viewer chooses the font.
    static Vec2d halfSizeOf(const std::string& text) {
        return {0.26 * fontSize * static_cast<double>(text.size()), fontSize / 2};
    }

    void labelBeside(const SvgMark& mark, Vec2d at, Vec2d side) {
        if (side.x == 0 && side.y == 0) side = {0, -1};
        const Vec2d half = halfSizeOf(mark.label);
        label(mark, at + side * (std::abs(side.x) * half.x + std::abs(side.y) * half.y + fontSize / 2));
    }

    void label(const SvgMark& mark, Vec2d center) {
        if (mark.label.empty()) return;
        labels_ << R"(<text x=")" << rounded(center.x) << R"(" y=")" << rounded(center.y + 0.35 * fontSize)
                << R"(" fill=")" << escapedXml(mark.color) << R"(">)" << escapedXml(mark.label) << "</text>\n";
        makeRoom(center, halfSizeOf(mark.label) + Vec2d{fontSize, fontSize});
    }

    Vec2d origin_;
    double ySign_, scale_ = 1;
    bool cropped_;
    Vec2d low_{-margin, -margin}, high_{0, 0};
    std::stringstream drawing_ = plainStream(), labels_ = plainStream();
};

}  // namespace flatland::detail
