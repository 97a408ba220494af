// Where the captions go: each as near to its exhibit as it can be, and clear of the others.
#pragma once

#include "caption.hpp"
#include "gallery.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <utility>
#include <vector>

struct Caption {
    static constexpr float lineHeight = 12, padding = 5;
    static constexpr float gap = 20;  // from its exhibit's bounds, where there is room

    const Exhibit* exhibit;
    Lines lines;
    fl::AABB box;
};

/// The part of an exhibit that its caption goes beside.
inline fl::Shape subjectOf(const Exhibit& exhibit) {
    if (exhibit.kind == Kind::cast || exhibit.kind == Kind::swing) return exhibit.mover();
    return exhibit.shape();
}

inline fl::Vec2 halfSizeOf(const Lines& lines) {
    float width = 0;
    for (const std::string& line : lines) width = std::max(width, Canvas::widthOf(line));
    const float height = Caption::lineHeight * static_cast<float>(lines.size() - 1) + Surface::letterSize;
    return {width / 2 + Caption::padding, height / 2 + Caption::padding};
}

/// Tries each side and corner of `around`, further and further out. It covers a shape only to save going far.
inline fl::AABB placeBeside(const fl::AABB& around, fl::Vec2 half, const std::vector<Caption>& placed,
                            const std::vector<fl::Shape>& shapes) {
    constexpr std::array<fl::Vec2, 8> sides{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    constexpr float stride = 16, costOfCovering = 160;
    constexpr fl::Vec2 topMargin{0, 24};  // a polygon's fault is written there
    const fl::AABB centersInView{topMargin + half, Gallery::floor.max - half};

    fl::AABB best = fl::boxFromCenter(half, half);  // only if the window is full of captions
    float leastCost = std::numeric_limits<float>::max();
    for (int ring = 0; stride * static_cast<float>(ring) < std::min(leastCost, 2 * Gallery::size.x); ++ring) {
        const float extra = stride * static_cast<float>(ring);
        const fl::Vec2 reach = fl::halfSize(fl::inflate(around, Caption::gap + extra)) + half;
        for (const fl::Vec2 side : sides) {
            const fl::Vec2 center = fl::centroid(around) + fl::Vec2{side.x * reach.x, side.y * reach.y};
            const fl::AABB box = fl::boxFromCenter(fl::closestPoint(centersInView, center), half);
            const auto isCovered = [&](const auto& other) { return fl::overlaps(box, other); };
            if (std::any_of(placed.begin(), placed.end(), [&](const Caption& other) { return isCovered(other.box); }))
                continue;
            const float cost = extra + (std::any_of(shapes.begin(), shapes.end(), isCovered) ? costOfCovering : 0);
            if (cost >= leastCost) continue;
            leastCost = cost;
            best = box;
        }
    }
    return best;
}

inline std::vector<Caption> placeCaptions(const Gallery& gallery) {
    std::vector<fl::Shape> shapes = gallery.solids();
    for (const Exhibit& exhibit : gallery.exhibits)
        if (exhibit.kind == Kind::swing && gallery.isShown(exhibit))
            shapes.insert(shapes.end(), {exhibit.bladeAt(0), exhibit.bladeAt(1)});

    std::vector<Caption> placed;
    for (const Exhibit& exhibit : gallery.exhibits) {
        if (!gallery.isShown(exhibit)) continue;
        Lines lines = captionOf(exhibit, gallery);
        const fl::AABB box = placeBeside(fl::boundsOf(subjectOf(exhibit)), halfSizeOf(lines), placed, shapes);
        placed.push_back({&exhibit, std::move(lines), box});
    }
    return placed;
}
