// A picture of shapes and results, for looking at a puzzling collision in a browser.
#pragma once

#include "svg_page.hpp"

#include <fstream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace flatland {

/// How one item of an Svg is drawn.
struct SvgStyle {
    std::string label = {};
    std::string color = {};  // any SVG colour. Empty: shapes take turns from a palette, and the rest is near white
    float fill = 0.2F;       // the opacity of a shape's inside
    bool dashed = false;
};

/// The size, view and background of an Svg.
struct SvgOptions {
    float size = 640;               // pixels along the longer side. Labels that stick out add to it
    bool yUp = false;               // whether y runs up the page. By default it runs down
    std::optional<AABB> view = {};  // the part to show; by default, everything
    std::string background = "#161b26";
};

/// A debug picture of shapes and query results, scaled to fit. It collects things in any unit and at any place, and
/// scales them when it is written. Labels stay text, and hovering over a thing shows its exact numbers. One with a NaN
/// or an infinity is listed under the picture.
class Svg {
public:
    Svg() = default;
    /// An empty picture with these options.
    explicit Svg(SvgOptions options) : options_(std::move(options)) {}

    /// Draws a shape, a level or a point. A point, or a shape too small to see, is drawn as a dot. An empty polygon
    /// draws nothing.
    template <AnyShape S>
    Svg& add(const S& shape, SvgStyle style = {}) {
        return keep(markOf(shape), colored(style), toString(shape));
    }
    template <detail::OneOf<Polyline, Region> S>
    Svg& add(const S& drawing, SvgStyle style = {}) {
        return keep(outlineOf(drawing), colored(style), toString(drawing));
    }

    /// Draws a shape, a level or a point. A Compound's shapes or Regions are in one colour. Hovering shows each one's
    /// first part.
    template <std::same_as<Compound> C>
    Svg& add(const C& compound, SvgStyle style = {}) {
        colored(style);
        const detail::CompoundSource source(compound);
        for (std::size_t i = 0; i < source.shapes.size() + source.regions.size(); ++i) {
            const Mark local = source.regions.empty() ? markOf(source.shapes[i]) : outlineOf(source.regions[i]);
            keep(placed(local, detail::CompoundAccess::place(compound)), labelOnce(style),
                 "part " + std::to_string(detail::CompoundAccess::data(compound)->pieces[i].firstPart));
        }
        return *this;
    }

    /// Draws a shape, a level or a point. A TileGrid's tiles are in one colour, with each run of a full tile as one
    /// box. Hovering shows the cell and its tile.
    template <std::same_as<TileGrid> G>
    Svg& add(const G& grid, SvgStyle style = {}) {
        colored(style);
        const detail::GridData<>& data = detail::GridAccess::data(grid);
        detail::forEachRunOf(grid, [&](Cell start, int count, std::uint8_t tile) {
            const auto draw = [&](Cell cell, const Mark& mark) {
                keep(mark, labelOnce(style), toString(cell) + ": tile " + std::to_string(tile));
            };
            const Cell last{start.column + count - 1, start.row};
            if (data.kinds[tile] == detail::TileKind::full)
                draw(start, outlineOf(merged(grid.boundsOf(start), grid.boundsOf(last))));
            if (data.kinds[tile] != detail::TileKind::shaped) return;
            for (Cell cell = start; cell.column <= last.column; ++cell.column) draw(cell, markOf(grid.shapeAt(cell)));
        });
        return *this;
    }

    Svg& add(Vec2 point, const SvgStyle& style = {}) { return keep({.points = {point}}, style, toString(point)); }

    /// Draws a ray, out to the edge of the picture.
    Svg& add(const Ray& ray, const SvgStyle& style = {}) {
        return keep({.kind = Kind::ray, .points = {ray.origin}, .direction = ray.dir}, style, toString(ray));
    }

    /// Draws each contact point as a dot, with a short arrow along the normal.
    template <detail::OneOf<RayHit, WorldRayHit, CastContact, SlideContact> Hit>
    Svg& add(const Hit& hit, const SvgStyle& style = {}) {
        return contact(hit.point, hit.normal, style, toString(hit));
    }
    Svg& add(const CastHit& hit, SvgStyle style = {}) {
        for (const Vec2 point : detail::firstEntries(hit.points, hit.count))
            contact(point, hit.normal, labelOnce(style), toString(hit));
        return *this;
    }
    Svg& add(const Manifold& manifold, SvgStyle style = {}) {
        for (const ContactPoint& each : detail::firstEntries(manifold.points, manifold.count))
            contact(each.point, manifold.normal, labelOnce(style), toString(manifold));
        return *this;
    }
    Svg& add(const Slide& slide, SvgStyle style = {}) {
        for (const SlideContact& each : detail::firstEntries(slide.contacts, slide.count)) add(each, labelOnce(style));
        return *this;
    }

    /// Draws the two points, and an arrow from A's to B's.
    Svg& add(const ClosestPoints& closest, const SvgStyle& style = {}) {
        add(closest.onA, {.color = style.color}).add(closest.onB, {.color = style.color});
        return keep({.kind = Kind::arrow, .points = {closest.onA, closest.onB}}, style, toString(closest));
    }

    /// Draws whatever the optional, Result or vector holds. An empty optional draws nothing.
    template <class T>
    Svg& add(const std::optional<T>& maybe, const SvgStyle& style = {}) {
        return maybe ? add(*maybe, style) : *this;
    }
    /// Draws whatever the optional, Result or vector holds. A fault is described under the picture.
    template <class T>
    Svg& add(const Result<T>& result, const SvgStyle& style = {}) {
        if (result) return add(*result, style);
        footnotes_.push_back(toString(result.error()));
        footnotes_.emplace_back(describe(result.error().fault));
        return *this;
    }
    /// Draws whatever the optional, Result or vector holds. The label goes on the first item.
    template <class T>
    Svg& add(const std::vector<T>& items, SvgStyle style = {}) {
        for (const T& item : items) add(item, labelOnce(style));
        return *this;
    }

    /// Draws an arrow to scale, such as a motion or a push.
    Svg& arrow(Vec2 from, Vec2 by, const SvgStyle& style = {}) {
        return keep({.kind = Kind::arrow, .points = {from, from + by}}, style, toString(by));
    }

    /// Draws the style's label, centred on `at`.
    Svg& text(Vec2 at, const SvgStyle& style) {
        return keep({.kind = Kind::text, .points = {at}}, style, toString(at));
    }

    /// The whole SVG document. A view that validate rejects is ignored.
    std::string str() const {
        const bool cropped = options_.view && !validate(*options_.view);
        const float size = detail::clamped(options_.size, 1.0F, largestSize);
        detail::SvgPage page(cropped ? *options_.view : extent(), detail::widen(size), options_.yUp, cropped);
        for (const Mark& mark : marks_) page.draw(mark);
        for (const std::string& note : footnotes_) page.footnote({.color = warning, .label = note});
        return page.document(options_.background);
    }

    /// Writes the document to a file, and returns whether that worked.
    [[nodiscard]] bool save(const std::string& path) const {
        std::ofstream file(path, std::ios_base::binary);
        file << str();
        file.close();
        return !file.fail();
    }

    /// Writes the document to a stream.
    friend std::ostream& operator<<(std::ostream& out, const Svg& svg) { return out << svg.str(); }

private:
    using Mark = detail::SvgMark;
    using Kind = Mark::Kind;

    static constexpr std::array palette{"#5aa9ff", "#4fd6a0", "#c792ff", "#ff8f6b", "#52d4e8", "#ff7eb6"};
    static constexpr const char *ink = "#e6ebf5", *warning = "#ff6b6b";
    static constexpr float largestSize = 100'000;

    static Mark outlineOf(const Segment& segment) { return {.points = {segment.a, segment.b}}; }
    static Mark outlineOf(const Circle& circle) { return {.points = {circle.center}, .radius = circle.radius}; }
    static Mark outlineOf(const Capsule& capsule) {
        return {.points = {capsule.a, capsule.b}, .radius = capsule.radius};
    }
    template <detail::OneOf<AABB, OBB, ConvexPolygon, Polygon> S>
    static Mark outlineOf(const S& shape) {
        Mark mark;
        for (const Vec2 corner : corners(shape)) mark.points.push_back(corner);
        if constexpr (std::same_as<S, ConvexPolygon>) mark.radius = shape.radius();
        return mark;
    }

    static Mark outlineOf(const Polyline& line) { return {.kind = Kind::line, .points = line.points}; }
    static Mark outlineOf(const Region& region) { return {.points = region.outline.points, .holes = region.holes}; }
    template <AnyShape S>
    static Mark markOf(const S& shape) {
        return detail::withKind(shape, [](const auto& kind) { return outlineOf(kind); });
    }

    static Mark placed(Mark mark, const detail::Affine* place) {
        if (place == nullptr) return mark;
        for (Vec2& point : mark.points) point = place->point(point);
        for (Polygon& hole : mark.holes)
            for (Vec2& point : hole.points) point = place->point(point);
        mark.radius = place->radius(mark.radius);
        return mark;
    }

    /// Gives a style with no colour the next one.
    SvgStyle& colored(SvgStyle& style) {
        if (style.color.empty()) style.color = palette[shapeCount_++ % palette.size()];
        return style;
    }

    /// The style as it is, leaving it without its label for next time.
    static SvgStyle labelOnce(SvgStyle& style) {
        SvgStyle labelled = style;
        style.label.clear();
        return labelled;
    }

    static AABB extentOf(const Mark& mark) {
        return detail::grownBox(boundsOf(mark.points), detail::maxOf(mark.radius, 0.0F));
    }
    AABB extent() const {
        AABB all = marks_.empty() ? AABB{} : extentOf(marks_.front());
        for (const Mark& mark : marks_) all = merged(all, extentOf(mark));
        return all;
    }

    Svg& contact(Vec2 point, Vec2 normal, const SvgStyle& style, std::string tooltip) {
        return keep({.kind = Kind::normal, .points = {point}, .direction = normal}, style, std::move(tooltip));
    }

    Svg& keep(Mark mark, const SvgStyle& style, std::string tooltip) {
        if (mark.points.empty()) return *this;
        bool hasBadHole = false;
        for (const Polygon& hole : mark.holes) hasBadHole = hasBadHole || detail::finiteProblem(hole.points);
        if (hasBadHole || detail::finiteProblem(mark.points) || !detail::isFinite(mark.radius) ||
            !detail::isFinite(mark.direction) || validate(extentOf(mark))) {
            constexpr std::size_t longest = 100;
            footnotes_.push_back("Not finite: " + (style.label.empty() ? "" : style.label + " ") +
                                 tooltip.substr(0, longest));
            return *this;
        }
        mark.color = style.color.empty() ? ink : style.color;
        mark.label = style.label;
        mark.tooltip = std::move(tooltip);
        mark.fill = style.fill;
        mark.dashed = style.dashed;
        marks_.push_back(std::move(mark));
        return *this;
    }

    SvgOptions options_;
    std::vector<Mark> marks_;
    std::vector<std::string> footnotes_;
    std::size_t shapeCount_ = 0;
};

}  // namespace flatland
