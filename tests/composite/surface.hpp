// The slow reference for joined shapes: the surface of their union, by brute force in double.
#pragma once

#include "../support/reference.hpp"

#include <vector>

namespace flatland::test {

/// It is for unrounded figures of about unit size, whose flush edges line up as well as doubles can.
class Surface {
public:
    explicit Surface(std::vector<Figure> figures);

    /// Negative inside, as a buried seam is.
    double signedDistance(Point point) const;
    /// Whether the surface has this outward normal, within `angle`, at some place within `reach` of the point.
    bool hasNormal(Point point, Point normal, double reach, double angle) const;

    /// The distance to the nearest convex part, or minus the depth in the deepest. It may stop early, with any value
    /// that is under `enough`.
    double gapTo(const Figure& convex, double enough = -1e9) const;
    /// At least how deep a convex figure is in the solid, or minus its distance. Unlike gapTo, it sees into seams.
    double depthOf(const Figure& convex) const;

private:
    struct Face {
        Point from, to, outward;
    };

    bool covers(Point point) const;
    void addExposedSides(Point from, Point to);
    bool cornerHasNormal(Point corner, Point normal, double angle) const;

    std::vector<Figure> figures_, parts_;
    std::vector<Face> faces_;
};

}  // namespace flatland::test
