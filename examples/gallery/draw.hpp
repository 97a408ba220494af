// One frame of the gallery.
#pragma once

#include "caption_layout.hpp"
#include "gallery.hpp"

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
    if (problem) canvas.text({16, 10}, std::string(fl::describe(problem.fault)), colors::red);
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

/// A line ties a caption that had to move away to its exhibit.
inline void drawLeader(const Canvas& canvas, const Caption& caption) {
    const fl::Shape subject = subjectOf(*caption.exhibit);
    if (fl::distance(caption.box, fl::boundsOf(subject)) <= Caption::gap + 1) return;
    const fl::ClosestPoints ends = fl::closestPoints(caption.box, subject);
    canvas.line({ends.onA, ends.onB}, caption.exhibit->color.faded(0.5F), 1);
}

inline void drawCaption(const Canvas& canvas, const Caption& caption) {
    canvas.fill(caption.box, colors::panel.faded(0.7F));
    for (std::size_t i = 0; i < caption.lines.size(); ++i)
        canvas.text(caption.box.min +
                        fl::Vec2{Caption::padding, Caption::padding + Caption::lineHeight * static_cast<float>(i)},
                    caption.lines[i], i == 0 ? caption.exhibit->color : colors::white.faded(0.75F));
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
    const std::vector<Caption> captions = placeCaptions(gallery);
    for (const Caption& caption : captions) drawLeader(canvas, caption);
    for (const Caption& caption : captions) drawCaption(canvas, caption);
    for (const fl::Manifold& manifold : gallery.collisions()) drawCollision(canvas, manifold);

    for (const Exhibit& exhibit : gallery.exhibits)
        if (gallery.isShown(exhibit))
            for (const fl::Vec2 handle : exhibit.handles) canvas.dot(handle, 5, colors::amber);
    if (const auto& grip = gallery.grip; grip && grip->handle)
        canvas.dot(gallery.exhibits[grip->exhibit].handles[*grip->handle], 6, colors::white);
    drawKeys(canvas, gallery);
}
