// Joining each hole to what surrounds it, so that every part of the inside has one unbroken boundary.
#pragma once

#include "../boundary.hpp"

namespace flatland::detail {

/// Whether the way from the corner to `target` starts strictly within the corner's wedge of the inside.
template <class = void>
bool opensToward(const Boundary& boundary, Index index, Vec2 target) {
    const Vec2 from = boundary[boundary[index].prev].at, at = boundary[index].at,
               to = boundary[boundary[index].next].at;
    const bool leftOfIn = orientation(from, at, target) > 0, leftOfOut = orientation(at, to, target) > 0;
    return orientation(from, at, to) > 0 ? leftOfIn && leftOfOut : leftOfIn || leftOfOut;
}

/// A loop is round a hole if it juts into the inside at its leftmost point. This keeps the sightlines from there.
template <class = void>
void keepSightlinesFromHoles(const Boundary& boundary, List<Sightline>& sightlines) {
    List<Index> isSeen(boundary.size());
    std::size_t kept = 0;
    for (const Sightline line : sightlines) {
        bool isLeftmost = isSeen[line.from] == 0;
        for (Index i = line.from; isSeen[i] == 0; i = boundary[i].next) {
            isSeen[i] = 1;
            isLeftmost = isLeftmost && !comesBefore(boundary[i].at, boundary[line.from].at);
        }
        if (isLeftmost) sightlines[kept++] = line;
    }
    sightlines.resize(kept);
}

/// Cuts along a sightline from each hole, and leaves only those in the list. Each cut adds two corners to the
/// boundary, copies of `from` and then of `to`, whose edges are the cut's two sides.
template <class = void>
void bridgeHoles(Boundary& boundary, List<Sightline>& sightlines) {
    if (!sightlines.empty()) keepSightlinesFromHoles(boundary, sightlines);
    if (sightlines.empty()) return;

    // A corner that has been cut shares its wedge with a chain of copies.
    List<Index> nextCopy(boundary.size() + 2 * sightlines.size(), noIndex);
    const auto divertToCopy = [&](Index corner, Index destination) {
        const Index copy = toIndex(boundary.size());
        boundary.push_back(boundary[corner]);
        nextCopy[copy] = nextCopy[corner];
        nextCopy[corner] = copy;
        boundary[boundary[copy].prev].next = copy;
        boundary[copy].next = destination;
        return copy;
    };
    for (const Sightline line : sightlines) {
        Index to = line.to;
        while (nextCopy[to] != noIndex && !opensToward(boundary, to, boundary[line.from].at)) to = nextCopy[to];
        const Index there = divertToCopy(line.from, to), back = divertToCopy(to, line.from);
        link(boundary, there, to);
        link(boundary, back, line.from);
    }
}

}  // namespace flatland::detail
