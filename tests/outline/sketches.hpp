// Drawings on small grids, where rings touch, overlap and line up all the time.
#pragma once

#include "../support/random.hpp"
#include "outline_laws.hpp"

#include <flatland/shapes/transformed.hpp>

namespace flatland::test::outline {

inline Polygon scribble(Random& random, std::size_t count, Vec2 center, int reach) {
    Polygon ring;
    while (ring.points.size() < count) ring.points.push_back(center + random.gridPoint(reach));
    return ring;
}

/// The drawing with one more point, or one more hole.
inline Drawing extended(Random& random, Drawing drawing, int reach, bool withHoles) {
    if (withHoles && random.oneIn(3)) {
        const Vec2 center = random.gridPoint(reach - 1);
        drawing.rings.push_back(scribble(random, 3, center, random.whole(1, 2)));
        return drawing;
    }
    std::vector<Vec2>& points = drawing.rings[random.below(drawing.rings.size())].points;
    const std::size_t place = random.below(points.size());
    const Vec2 point = random.oneIn(2) ? random.gridPoint(reach) : points[place] + random.gridPoint(2);
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(place), point);
    return drawing;
}

/// A drawing grown by random changes, keeping those that `accepts`.
template <class Accept>
Drawing grownSketch(Random& random, int reach, int changes, bool withHoles, Accept accepts) {
    const auto r = static_cast<float>(reach);
    Drawing drawing{{{{{-r, -r}, {r, -r}, {r, r}, {-r, r}}}}};
    if (random.oneIn(2)) drawing.rings[0].points = {{-r, -r}, {0, r}, {r, 0}};
    for (int i = 0; i < changes; ++i)
        if (const Drawing changed = extended(random, drawing, reach, withHoles); accepts(changed)) drawing = changed;
    return drawing;
}

inline Polygon simpleSketch(Random& random, int reach, int changes) {
    const auto staysSimple = [](const Drawing& drawing) { return isSimple(drawing.outline()); };
    return grownSketch(random, reach, changes, false, staysSimple).outline();
}

/// Turned, and moved up to `reach` away, so that its points are rounded.
inline Polygon misplaced(Random& random, Polygon polygon, float reach) {
    const Transform place{random.point(reach), random.direction()};
    for (Vec2& point : polygon.points) point = transformed(point, place);
    return polygon;
}

}  // namespace flatland::test::outline
