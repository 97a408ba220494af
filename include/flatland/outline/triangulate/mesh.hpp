// Convex faces that know their neighbours: triangles at first, then bigger as the seams between them are taken out.
#pragma once

#include "../../shapes/convex_access.hpp"
#include "../boundary.hpp"

namespace flatland::detail {

/// A corner of the shape, and the corners before and after it on the boundary.
struct Wedge {
    Vec2 from, at, to;

    /// Whether it is a dent that a single seam to `target` divides into two convex parts.
    bool isResolvedBy(Vec2 target) const {
        return orientation(from, at, to) < 0 && orientation(from, at, target) >= 0 && orientation(at, to, target) >= 0;
    }
};

template <class = void>
class Mesh {
public:
    explicit Mesh(List<Wedge> wedges)
        : wedges_(std::move(wedges)), sides_(3 * wedges_.size(), {0, 0, 0, noIndex, noIndex}),
          faces_(wedges_.size(), {noIndex, 0}) {}

    /// Returns the number of its side from `a` to `b`; the other two follow. It is filed under its tip `b`, which no
    /// other may have, so that triangles that are close together are close in memory too.
    Index addTriangle(Index a, Index b, Index c) {
        const Index first = 3 * b;
        sides_[first].wedge = a;
        sides_[first + 1].wedge = b;
        sides_[first + 2].wedge = c;
        sides_[first].face = b;
        faces_[b] = {b, 3};
        closeTriangle(first, first + 1, first + 2);
        return first;
    }

    void addSeam(Index side, Index twin) {
        sides_[side].twin = twin;
        sides_[twin].twin = side;
    }

    /// Hertel and Mehlhorn: take out every seam that the faces can spare. Which ones remain depends on the order, so
    /// those that resolve dents are sought out first, and offered last.
    void mergeFaces() {
        seams_.reserve(wedges_.size());
        for (Index side = 0; side < sides_.size(); ++side)
            if (sides_[side].twin < side) seams_.push_back(side);
        for (const Index seam : seams_) flipIfBetter(seam);
        offerSeams(0);
        offerSeams(1);
        // A merge can straighten corners away, and so make room for one that was refused.
        while (offerSeams(mostWorth)) {
        }
    }

    template <class Piece>
    std::vector<Piece> pieces() {
        std::size_t count = 0;
        for (Index face = 0; face < faces_.size(); ++face) count += std::size_t{faces_[face].mergedInto == face};
        std::vector<Piece> all;
        all.reserve(count);
        for (Index side = 0; side < sides_.size(); ++side)
            if (sides_[side].face != noIndex) all.push_back(takePiece(side));
        return all;
    }

private:
    static constexpr int mostWorth = 2;

    /// One face's side of an edge.
    struct Side {
        Index wedge;  // where it starts
        Index prev, next;
        Index twin;  // across the seam, or noIndex on the boundary
        Index face;  // or noIndex once it is gone
    };

    struct Face {
        Index mergedInto, cornerCount;
    };

    Vec2 startOf(Index side) const { return wedges_[sides_[side].wedge].at; }

    void chain(Index side, Index next) {
        sides_[side].next = next;
        sides_[next].prev = side;
    }

    void closeTriangle(Index a, Index b, Index c) {
        chain(a, b);
        chain(b, c);
        chain(c, a);
        sides_[b].face = sides_[c].face = sides_[a].face;
    }

    /// Takes out what it can of the seams worth no more than `worth`, and returns whether it took any. Faces only
    /// grow, so a seam that would leave a dent is never offered again.
    bool offerSeams(int worth) {
        bool tookAny = false;
        std::size_t waiting = 0;
        for (const Index seam : seams_) {
            const Index twin = sides_[seam].twin;
            const int startTurn = turnWithout(seam), endTurn = turnWithout(twin);
            if (startTurn < 0 || endTurn < 0) continue;
            if (worthOf(seam, twin) <= worth && takeOut(seam, static_cast<Index>(startTurn + endTurn))) tookAny = true;
            else seams_[waiting++] = seam;
        }
        seams_.resize(waiting);
        return tookAny;
    }

    /// How the merged face would turn at the start of this side, were its seam taken out.
    int turnWithout(Index side) const {
        const Index onward = sides_[sides_[side].twin].next;
        return orientation(startOf(sides_[side].prev), startOf(side), startOf(sides_[onward].next));
    }

    /// How many dents a seam between the starts of these sides resolves.
    int worthOf(Index a, Index b) const {
        const Wedge &first = wedges_[sides_[a].wedge], &second = wedges_[sides_[b].wedge];
        return int{first.isResolvedBy(second.at)} + int{second.isResolvedBy(first.at)};
    }

    /// Swaps the seam between two triangles for their other diagonal, if that is worth more, or as much and shorter.
    void flipIfBetter(Index seam) {
        const Side here = sides_[seam], there = sides_[here.twin];
        const Vec2 a = startOf(seam), b = startOf(there.prev), c = startOf(here.twin), d = startOf(here.prev);
        if (orientation(d, a, b) <= 0 || orientation(b, c, d) <= 0) return;
        const int gain = worthOf(here.prev, there.prev) - worthOf(seam, here.twin);
        const bool isShorter = (widen(d) - widen(b)).lengthSq() < (widen(c) - widen(a)).lengthSq();
        if (gain < 0 || (gain == 0 && !isShorter)) return;

        sides_[seam].wedge = sides_[there.prev].wedge;
        sides_[here.twin].wedge = sides_[here.prev].wedge;
        closeTriangle(seam, here.prev, there.next);
        closeTriangle(here.twin, there.prev, here.next);
    }

    Index faceOf(Index side) {
        Index face = sides_[side].face;
        while (faces_[face].mergedInto != face)
            face = faces_[face].mergedInto = faces_[faces_[face].mergedInto].mergedInto;
        return face;
    }

    /// Merges the faces on both sides, if they fit a ConvexPolygon. `endsThatTurn` of the seam's ends stay corners.
    bool takeOut(Index seam, Index endsThatTurn) {
        const Side here = sides_[seam], there = sides_[here.twin];
        const Index face = faceOf(seam), other = faceOf(here.twin);
        const Index cornerCount = faces_[face].cornerCount + faces_[other].cornerCount - 4 + endsThatTurn;
        if (face == other || cornerCount > ConvexPolygon::maxCorners) return false;

        faces_[other].mergedInto = face;
        faces_[face].cornerCount = cornerCount;
        chain(here.prev, there.next);
        chain(there.prev, here.next);
        sides_[seam].face = sides_[here.twin].face = noIndex;
        return true;
    }

    ConvexPolygon takePiece(Index first) {
        std::array<Vec2, ConvexPolygon::maxCorners> points{};
        std::size_t count = 0;
        for (Index side = first; sides_[side].face != noIndex; side = sides_[side].next) {
            sides_[side].face = noIndex;
            const bool turns = orientation(startOf(sides_[side].prev), startOf(side), startOf(sides_[side].next)) > 0;
            if (turns && count < points.size()) points[count++] = startOf(side);
        }
        return ConvexAccess::fromCorners({points.data(), maxOf(count, std::size_t{1})}, 0);
    }

    List<Wedge> wedges_;
    List<Side> sides_;
    List<Face> faces_;
    List<Index> seams_;  // one side of each that may yet be taken out
};

}  // namespace flatland::detail
