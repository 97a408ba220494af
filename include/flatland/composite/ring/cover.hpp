// Whether one outline covers another, both filled even-odd, on exact orientation.
#pragma once

#include "../../shapes/edge_survey.hpp"
#include "../any_pair.hpp"

namespace flatland::detail {

/// Whether, all along an edge, the outer ring has whatever the inner one has.
inline bool coversAlong(const EdgeSurvey& edge, Ring outer, Ring inner) {
    Station station = edge.start();
    for (std::size_t n = 0; n <= outer.size() + inner.size() && !edge.isEnd(station); ++n) {
        const Leg has = edge.legFrom(station, outer), needs = edge.legFrom(station, inner);
        if ((needs.solidOnLeft && !has.solidOnLeft) || (needs.solidOnRight && !has.solidOnRight)) return false;
        if (needs.edges > 0 && !(has.solidOnLeft || has.solidOnRight || has.edges > 0)) return false;
        station = edge.earlierOf(has.end, needs.end);
    }
    return true;
}

/// Neither may be empty. It takes about n log n time while the boundaries keep apart, and n squared if they touch.
inline bool covers(Ring outer, Ring inner) {
    const AABB box = boxAround(inner), room = boxAround(outer);
    if (merged(room, box) != room || !encloses(outer, widen(inner[0]))) return false;
    if (!boundariesMeet(outer, inner)) return true;
    for (const Ring& ring : {inner, outer}) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Capsule edge = edgeOf(ring, i);
            if (boxesTouch(boxFromCorners(edge.a, edge.b), box) && !coversAlong({edge.a, edge.b}, outer, inner))
                return false;
        }
    }
    return true;
}

}  // namespace flatland::detail
