// One frame of the gallery.
#pragma once

#include "caption.hpp"
#include "gallery.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

inline void drawGrid(const Canvas& canvas) {
    canvas.clear(colors::night);
    for (int i = 1; i < 20; ++i) {
        const float at = 50 * static_cast<float>(i);
        canvas.fill(fl::AABB{{at, 0}, {at + 1, Gallery::size.y}}, colors::grid);
        canvas.fill(fl::AABB{{0, at}, {Gallery::size.x, at + 1}}, colors::grid);
    }
}

inline void drawContact(const Canvas& canvas, fl::Vec2 point, fl::Vec2 normal) {
    canvas.arrow(point, normal * 36, colors::white);
    canvas.dot(point, 4, colors::red);
}

inline void drawSplit(const Canvas& canvas, const fl::Polygon& polygon, Split split) {
    constexpr std::array tints{colors::pink, colors::green, colors::amber, colors::violet, colors::cyan, colors::red};
    const std::vector<fl::Vec2>& p = polygon.points;
    std::vector<fl::Shape> parts;
    fl::Problem problem;
    if (split == Split::triangles) {
        const auto triangles = fl::triangulate(polygon);
        if (!triangles) problem = triangles.error();
        else
            for (const auto [a, b, c] : *triangles) parts.emplace_back(fl::Polygon{{p[a], p[b], p[c]}});
    } else if (split == Split::pieces) {
        const auto pieces = fl::decompose(polygon);
        if (!pieces) problem = pieces.error();
        else parts.assign(pieces->begin(), pieces->end());
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        canvas.fill(parts[i], tints[i % tints.size()].faded(0.25F));
        canvas.stroke(parts[i], colors::white.faded(0.3F), 1);
    }
    if (problem) canvas.text({16, Gallery::floor.max.y - 18}, std::string(fl::describe(problem.fault)), colors::red);
}

/// At a dent, the outline turns against its winding.
inline void drawCornerRings(const Canvas& canvas, const fl::Polygon& polygon) {
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        const bool dent = (fl::signedArea(polygon) < 0 ? -1.0F : 1.0F) * fl::turnAt(polygon, i) < 0;
        canvas.stroke(fl::Circle{polygon.points[i], 10}, dent ? colors::red : colors::green, 3);
    }
}

inline void drawSolid(const Canvas& canvas, const Exhibit& exhibit, const Gallery& gallery) {
    const fl::Shape shape = exhibit.shape();
    if (gallery.showBounds) canvas.stroke(fl::boundsOf(shape), colors::grey, 1);
    if (gallery.showInflated) canvas.stroke(fl::inflate(shape, 16), exhibit.color.faded(0.6F), 1);
    const bool lit = gallery.overlapsAnother(exhibit);
    canvas.fill(shape, exhibit.color.faded(lit ? 0.45F : 0.14F));
    const auto* polygon = std::get_if<fl::Polygon>(&shape);
    if (polygon != nullptr) drawSplit(canvas, *polygon, gallery.split);
    canvas.stroke(shape, lit ? colors::yellow : exhibit.color, lit ? 3 : 2);
    if (polygon != nullptr) drawCornerRings(canvas, *polygon);
}

inline void drawRay(const Canvas& canvas, const Exhibit& exhibit, const Gallery& gallery) {
    const fl::Ray ray = exhibit.ray();
    const fl::Vec2 offScreen = fl::pointAt(ray, Gallery::size.length());
    const auto hit = gallery.firstHit(ray);
    canvas.line({ray.origin, offScreen}, exhibit.color.faded(0.18F), 1);
    canvas.line({ray.origin, hit ? hit->point : offScreen}, exhibit.color);
    if (hit) drawContact(canvas, hit->point, hit->normal);
    if (fl::isDegenerate(ray)) canvas.stroke(fl::Circle{ray.origin, 12}, colors::red, 3);
}

inline void drawCast(const Canvas& canvas, const Exhibit& cast, const Gallery& gallery) {
    const auto [from, to] = cast.spine();
    canvas.fill(fl::inflate(cast.spine(), cast.mover().radius), cast.color.faded(0.07F));
    canvas.line({from, to}, cast.color.faded(0.5F), 1);
    canvas.paint(cast.mover(), cast.color);
    for (const fl::CastContact& contact : gallery.contactsAlong(cast)) {
        canvas.stroke(fl::translated(cast.mover(), (to - from) * contact.t), cast.color, 1.5F);
        drawContact(canvas, contact.point, contact.normal);
    }
}

inline void drawSwing(const Canvas& canvas, const Exhibit& swing, const Gallery& gallery) {
    constexpr int steps = 16;
    for (int i = 1; i <= steps; ++i)
        canvas.fill(swing.bladeAt(static_cast<float>(i) / steps), swing.color.faded(0.07F));
    canvas.line({swing.handles[0], swing.handles[2]}, swing.color.faded(0.5F), 1);
    canvas.stroke(swing.bladeAt(1), swing.color.faded(0.35F), 1);
    canvas.paint(swing.bladeAt(0), swing.color);
    if (const auto hit = gallery.firstImpact(swing)) {
        canvas.stroke(swing.bladeAt(hit->t), swing.color, 1.5F);
        drawContact(canvas, hit->point, hit->normal);
    }
}

inline void drawCollision(const Canvas& canvas, const fl::Manifold& manifold) {
    const fl::Vec2 first = manifold.points[0].point, last = manifold.points[manifold.count > 1 ? 1 : 0].point;
    canvas.arrow(fl::lerp(first, last, 0.5F), manifold.normal * manifold.depth, colors::white);
    canvas.dot(first, 4, colors::red);
    canvas.dot(last, 4, colors::red);
}

/// The caption goes on the first side of the exhibit that is free, and always stays in the window.
inline void drawCaption(const Canvas& canvas, const Exhibit& exhibit, const Gallery& gallery,
                        std::vector<fl::Shape>& taken) {
    constexpr float lineHeight = 12, gap = 20;
    const Lines lines = captionOf(exhibit, gallery);
    fl::Vec2 half{0, lineHeight * static_cast<float>(lines.size()) / 2 + 3};
    for (const std::string& line : lines) half.x = std::max(half.x, Canvas::widthOf(line) / 2 + 5);

    if (exhibit.kind == Kind::swing) taken.insert(taken.end(), {exhibit.bladeAt(0), exhibit.bladeAt(1)});
    const bool moves = exhibit.kind == Kind::cast || exhibit.kind == Kind::swing;
    const fl::AABB around = fl::boundsOf(moves ? exhibit.mover() : exhibit.shape());
    const auto beside = [&](fl::Vec2 side) {
        const fl::Vec2 reach = fl::halfSize(around) + half + fl::Vec2{gap, gap};
        const fl::Vec2 center = fl::centroid(around) + fl::Vec2{side.x * reach.x, side.y * reach.y};
        return fl::boxFromCenter(fl::closestPoint(fl::AABB{half, Gallery::floor.max - half}, center), half);
    };
    const auto isFree = [&](fl::Vec2 side) {
        return std::ranges::none_of(taken, [&](const fl::Shape& other) { return fl::overlaps(beside(side), other); });
    };
    constexpr std::array<fl::Vec2, 4> sides{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
    const auto freeSide = std::ranges::find_if(sides, isFree);
    const fl::AABB box = beside(freeSide != sides.end() ? *freeSide : sides[0]);
    taken.emplace_back(box);

    canvas.fill(box, colors::panel.faded(0.7F));
    for (std::size_t i = 0; i < lines.size(); ++i)
        canvas.text(box.min + fl::Vec2{5, 5 + lineHeight * static_cast<float>(i)}, lines[i],
                    i == 0 ? exhibit.color : colors::white.faded(0.75F));
}

inline void drawKeys(const Canvas& canvas, const Gallery& gallery) {
    constexpr std::array splitNames{"T triangles, pieces", "T TRIANGLES, pieces", "T triangles, PIECES"};
    const std::array<std::pair<const char*, bool>, 7> keys{{
        {"Drag handles or shapes", false},
        {"B bounding boxes", gallery.showBounds},
        {splitNames[static_cast<std::size_t>(gallery.split)], gallery.split != Split::off},
        {"I inflated", gallery.showInflated},
        {"C shape cast", gallery.showCast},
        {"S swing", gallery.showSwing},
        {"Esc quit", false},
    }};
    canvas.fill(fl::AABB{{0, Gallery::floor.max.y}, Gallery::size}, colors::panel);
    fl::Vec2 at{16, Gallery::floor.max.y + 14};
    for (const auto& [key, on] : keys) {
        canvas.text(at, key, on ? colors::amber : colors::grey);
        at.x += Canvas::widthOf(key) + 36;
    }
}

inline void draw(const Gallery& gallery, const Canvas& canvas) {
    drawGrid(canvas);
    for (const Exhibit& exhibit : gallery.exhibits) {
        if (!gallery.isShown(exhibit)) continue;
        if (exhibit.isSolid()) drawSolid(canvas, exhibit, gallery);
        else if (exhibit.kind == Kind::ray) drawRay(canvas, exhibit, gallery);
        else if (exhibit.kind == Kind::cast) drawCast(canvas, exhibit, gallery);
        else drawSwing(canvas, exhibit, gallery);
    }
    std::vector<fl::Shape> taken = gallery.solids();
    for (const Exhibit& exhibit : gallery.exhibits)
        if (gallery.isShown(exhibit)) drawCaption(canvas, exhibit, gallery, taken);
    for (const fl::Manifold& manifold : gallery.collisions()) drawCollision(canvas, manifold);

    for (const Exhibit& exhibit : gallery.exhibits)
        if (gallery.isShown(exhibit))
            for (const fl::Vec2 handle : exhibit.handles) canvas.dot(handle, 5, colors::amber);
    if (const auto& grip = gallery.grip; grip && grip->handle)
        canvas.dot(gallery.exhibits[grip->exhibit].handles[*grip->handle], 6, colors::white);
    drawKeys(canvas, gallery);
}
