// The gallery's state, how the mouse changes it, and the questions that it asks flatland.
#pragma once

#include "exhibit.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

enum class Split { off, triangles, pieces };

/// What the mouse holds: a handle, or else the whole exhibit.
struct Grip {
    std::size_t exhibit;
    std::optional<std::size_t> handle;
    fl::Vec2 mouse;
};

/// `collide` takes convex shapes, so a concave polygon is split. One whose edges cross has no pieces.
inline std::vector<fl::Shape> convexParts(const fl::Shape& shape) {
    const auto* polygon = std::get_if<fl::Polygon>(&shape);
    if (polygon == nullptr || fl::isConvex(*polygon)) return {shape};
    const auto pieces = fl::decompose(*polygon);
    return pieces ? std::vector<fl::Shape>(pieces->begin(), pieces->end()) : std::vector<fl::Shape>{};
}

struct Gallery {
    static constexpr fl::Vec2 size{1000, 700};
    static constexpr fl::AABB floor{{0, 0}, {size.x, size.y - 36}};  // the keys are listed below it

    // The solids come first, so that their ids in a cast are also their places here.
    std::vector<Exhibit> exhibits{
        {Kind::circle, "Circle", colors::blue, {{130, 130}, {195, 130}}},
        {Kind::aabb, "AABB", colors::green, {{290, 75}, {440, 185}}},
        {Kind::obb, "OBB", colors::violet, {{620, 125}, {692, 155}, {605, 161}}},
        {Kind::segment, "Segment", colors::cyan, {{800, 185}, {930, 75}}},
        {Kind::capsule, "Capsule", colors::pink, {{360, 480}, {460, 405}, {434, 474.5F}}},
        {Kind::polygon,
         "Polygon",
         colors::blue,
         {{650, 400}, {730, 330}, {795, 385}, {880, 340}, {925, 440}, {850, 520}, {775, 475}, {680, 505}}},
        {Kind::ray, "Ray", colors::yellow, {{70, 490}, {170, 470}}},
        {Kind::cast, "shapeCastAll", colors::cyan, {{60, 340}, {950, 390}}},
        {Kind::swing, "timeOfImpact", colors::green, {{560, 640}, {560, 450}, {610, 640}, {800, 640}}},
    };
    std::optional<Grip> grip;
    std::optional<std::size_t> lastDragged;
    bool showBounds = false, showInflated = false, showCast = false, showSwing = false;
    Split split = Split::off;

    bool isShown(const Exhibit& exhibit) const {
        return (exhibit.kind != Kind::cast || showCast) && (exhibit.kind != Kind::swing || showSwing);
    }

    /// Takes the nearest handle in reach, or else the topmost shape. Of two handles on one spot it takes the later,
    /// which is the one that opens a collapsed shape up again.
    void grab(fl::Vec2 mouse, float fingerRadius = 0) {
        grip.reset();
        float nearest = std::max(15.0F, fingerRadius);
        for (std::size_t e = 0; e < exhibits.size(); ++e) {
            if (!isShown(exhibits[e])) continue;
            for (std::size_t h = 0; h < exhibits[e].handles.size(); ++h) {
                const float away = fl::distance(mouse, exhibits[e].handles[h]);
                if (away > nearest) continue;
                nearest = away;
                grip = Grip{e, h, mouse};
            }
            const bool holdsHandle = grip && grip->handle;
            if (!holdsHandle && fl::distance(exhibits[e].shape(), mouse) <= std::max(6.0F, fingerRadius))
                grip = Grip{e, std::nullopt, mouse};
        }
    }

    void drag(fl::Vec2 mouse) {
        if (!grip) return;
        mouse = fl::closestPoint(floor, mouse);  // nothing can be lost off the edge
        Exhibit& exhibit = exhibits[grip->exhibit];
        if (grip->handle) exhibit.dragHandle(*grip->handle, mouse);
        else exhibit.moveBy(mouse - grip->mouse);
        grip->mouse = mouse;
        lastDragged = grip->exhibit;
    }

    std::vector<fl::Shape> solids() const {
        std::vector<fl::Shape> shapes;
        for (const Exhibit& exhibit : exhibits)
            if (exhibit.isSolid()) shapes.push_back(exhibit.shape());
        return shapes;
    }

    bool overlapsAnother(const Exhibit& exhibit) const {
        return exhibit.isSolid() && std::any_of(exhibits.begin(), exhibits.end(), [&](const Exhibit& other) {
                   return &other != &exhibit && other.isSolid() && fl::overlaps(exhibit.shape(), other.shape());
               });
    }

    /// Each normal points toward the shape that was dragged last, or else toward the later of the two.
    std::vector<fl::Manifold> collisions() const {
        std::vector<fl::Manifold> found;
        const std::vector<fl::Shape> shapes = solids();
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            for (std::size_t j = i + 1; j < shapes.size(); ++j) {
                const bool swapped = lastDragged == i;
                for (const fl::Shape& fixed : convexParts(shapes[swapped ? j : i]))
                    for (const fl::Shape& pushed : convexParts(shapes[swapped ? i : j]))
                        if (const auto manifold = fl::collide(fixed, pushed)) found.push_back(*manifold);
            }
        }
        return found;
    }

    std::optional<fl::RayHit> firstHit(const fl::Ray& ray) const {
        std::optional<fl::RayHit> first;
        for (const fl::Shape& shape : solids())
            if (const auto hit = fl::raycast(ray, shape); hit && (!first || hit->t < first->t)) first = hit;
        return first;
    }

    std::vector<fl::CastContact> contactsAlong(const Exhibit& cast) const {
        std::vector<fl::CastContact> contacts;
        fl::shapeCastAll(cast.mover(), cast.handles[1] - cast.handles[0], solids(), contacts);
        return contacts;
    }

    /// A game would keep its World from frame to frame.
    std::optional<fl::CastContact> firstImpact(const Exhibit& swing) const {
        fl::World world;
        for (const fl::Shape& shape : solids()) world.add(shape);
        return world.timeOfImpact(swing.blade(), swing.sweep());
    }
};
