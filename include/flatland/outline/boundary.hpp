// The rings of an outline and its holes as linked corners, with the inside on the left of every edge.
#pragma once

#include "../base/list.hpp"
#include "clean.hpp"
#include "winding.hpp"

namespace flatland::detail {

using Index = std::uint32_t;
inline constexpr Index noIndex = ~Index{0};

constexpr Index toIndex(std::size_t i) { return static_cast<Index>(i); }

/// A corner also stands for the edge that leaves it.
struct Corner {
    Vec2 at;
    Index prev, next;
    Index point, edge;  // as the caller numbers them: the outline's first, then each hole's
};

using Boundary = List<Corner>;

/// A straight way through the inside from a corner that juts leftward, back to an earlier one. No two of them cross.
struct Sightline {
    Index from, to;
};

enum class StraightPoints { drop, keep };

/// Links in a ring that is not all on one line, in the given winding, from its leftmost point, and without repeats.
/// `firstPoint` is the caller's number for `ring[0]`.
template <class = void>
void addRing(Boundary& boundary, Ring ring, std::size_t firstPoint, int winding, StraightPoints straight) {
    const std::size_t count = ring.size(), first = boundary.size();
    const bool forward = windingOf(ring) == winding;
    boundary.resize(first + count);
    Corner* const corners = &boundary[first];
    std::size_t kept = 0;
    const auto dropIfStraight = [&](Vec2 next) FLATLAND_INLINE_LAMBDA {
        if (straight == StraightPoints::keep || kept < 2) return;
        if (goesStraight(corners[kept - 2].at, corners[kept - 1].at, next)) --kept;
    };

    // Of a run of repeats the last is kept, since the edge with its number is the one that has a length.
    const auto repeats = [&](std::size_t i) { return ring[i] == ring[after(i, count)]; };
    std::size_t i = leftmost(ring);
    for (std::size_t n = 0; n < count && repeats(i); ++n) i = after(i, count);
    for (std::size_t n = 0; n < count; ++n, i = forward ? after(i, count) : before(i, count)) {
        if (repeats(i)) continue;
        dropIfStraight(ring[i]);
        corners[kept].at = ring[i];
        corners[kept++].point = toIndex(firstPoint + i);
    }
    dropIfStraight(ring[i]);

    boundary.resize(first + kept);
    for (std::size_t k = 0; k < kept; ++k) {
        Corner& corner = corners[k];
        corner.prev = toIndex(first + before(k, kept));
        corner.next = toIndex(first + after(k, kept));
        corner.edge = forward ? corner.point : boundary[corner.next].point;
    }
}

/// Makes the edge that leaves `from` end at `to`.
template <class = void>
void link(Boundary& boundary, Index from, Index to) {
    boundary[from].next = to;
    boundary[to].prev = from;
}

}  // namespace flatland::detail
