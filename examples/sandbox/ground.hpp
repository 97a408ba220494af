// Ground that can be cut. Its Regions are the truth, and the collider and the triangles are made afresh from them.
#pragma once

#include <flatland/regions.hpp>

#include <vector>

namespace fl = flatland;

struct Ground {
    fl::Regions regions;
    fl::Compound collider;
    std::vector<fl::Vec2> triangles;  // to draw: three points each

    explicit Ground(const fl::Polygon& outline) { become(*fl::filled(outline)); }

    /// Takes a shape away, which may open a cave or cut off an island. If it is refused, the ground stays as it was.
    fl::Problem cut(const fl::Shape& hole) {
        const fl::Result<fl::Regions> rest = fl::subtracted(regions, hole);
        if (!rest) return rest.error();
        become(*rest);
        return {};
    }

    float area() const {
        float sum = 0;
        for (const fl::Region& region : regions) sum += fl::area(region);
        return sum;
    }

private:
    /// makeCompound and triangulate take whatever filled and subtracted give, so their results need no check.
    void become(const fl::Regions& clean) {
        regions = clean;
        collider = *fl::makeCompound(regions);
        triangles.clear();
        for (const fl::Region& region : regions) {
            // A triangle's indices count the outline's points, and then each hole's.
            std::vector<fl::Vec2> points = region.outline.points;
            for (const fl::Polygon& hole : region.holes)
                points.insert(points.end(), hole.points.begin(), hole.points.end());
            for (const auto [a, b, c] : *fl::triangulate(region))
                triangles.insert(triangles.end(), {points[a], points[b], points[c]});
        }
    }
};
