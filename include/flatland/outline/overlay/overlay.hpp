// The overlay: any rings in, and clean Regions out. Every boolean operation, fill and offset is one of these.
//  1. The points are rounded to a grid that floats hold exactly (grid, welds, drawing).
//  2. Crossings become nodes of that grid, with no new crossing made (snap_rounding).
//  3. The winding numbers say which edges have the inside on one side only (borders).
//  4. Those are followed round into rings, less the kinks and slivers of rounding (rings, straighten).
// After step 1 all is in whole numbers, so the result is valid as it stands, and the same on every platform.
#pragma once

#include "../validate.hpp"
#include "drawing.hpp"
#include "rings.hpp"
#include "snap_rounding.hpp"

namespace flatland::detail {

/// Adds to `regions` the places that pass the test. False if the rings cross more than `mostCrossings` times. The grid
/// must hold the drawing.
template <class T>
FLATLAND_NOINLINE bool addOverlay(const Drawing<T>& drawing, const Grid& grid, InsideTest isInside,
                                  std::size_t mostCrossings, std::vector<Region>& regions) {
    if (drawing.points.empty()) return true;
    Graph<T> graph = graphOf(drawing, grid);
    if (!SnapRounding<T>::apply(graph, mostCrossings)) return false;
    RingTracer<T>::trace(graph, BorderSweep<T>::over(graph, isInside), grid, regions);
    return true;
}

/// The same within the limits, added to any Regions that are known to be clean and clear of it.
template <class T>
Result<std::vector<Region>> overlayOf(const Drawing<T>& drawing, const Grid& grid, InsideTest isInside,
                                      std::vector<Region> regions = {}) {
    if (!addOverlay(drawing, grid, isInside, maxOutlinePoints, regions)) return tooManyPoints;
    std::size_t points = 0;
    for (const Region& region : regions) points += ringsOf(region).pointCount();
    if (points > maxOutlinePoints) return tooManyPoints;
    return regions;
}

}  // namespace flatland::detail
