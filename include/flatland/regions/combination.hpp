// A boolean operation on two operands, as one overlay.
//
// Each operand is the union of its figures. So each figure is drawn to wind once round its own inside, and a place is
// in the operand if anything winds round it. A figure takes one of these routes:
//
//     it is clear of the other operand, and counts only there     it is left out
//     it is clean, and clear of all else                          it is copied
//     it is its operand's only ring                               it is drawn as it is, and filled even-odd
//     it is sound                                                 it is drawn with each ring the right way round
//     it crosses itself                                           it is mended by an overlay of its own, and then drawn
//
// Soundness is judged on the grid. Rounding can turn a sliver over, which would then cancel the figure under it.
#pragma once

#include "../bvh/packed_bvh.hpp"
#include "../bvh/traverse.hpp"
#include "../convex/simd/boxes.hpp"
#include "operand.hpp"
#include "outline_of.hpp"
#include "soundness.hpp"

#include <array>
#include <utility>
#include <vector>

namespace flatland::detail {

enum class Operation { unite, intersect, subtract };

template <class T = void>
class Combination {
public:
    Combination(const Operand& first, Operation operation, const Operand& second)
        : operands_{first, second}, operation_(operation) {}

    /// Call it once.
    Result<Regions> result() {
        if (operands_[0].pointCount() + operands_[1].pointCount() > maxOutlinePoints) return tooManyPoints;
        if (const Problem problem = findBoxes()) return problem;
        if (isInsideOut(extent_)) return Regions{};
        Grid grid(extent_);
        if (tiles_.size() > 1) grid.weldSidesOf<T>(tiles_);
        return run(grid);
    }

    /// Round the figures that went into the result.
    const AABB& extent() const { return extent_; }

private:
    /// A figure that is left out gets noBox. The others' boxes are grown by more than the overlay moves anything.
    Problem findBoxes() {
        std::array<AABB, 2> wholes{emptyBox, emptyBox};
        for (std::size_t side = 0; side < 2; ++side) {
            const auto add = [&](const AABB& box) {
                boxes_.push_back({box, allLayers});
                wholes[side] = merged(wholes[side], box);
            };
            if (const Problem problem = operands_[side].forEachBounds(add)) return problem;
        }
        const std::size_t firstCount = operands_[0].size();
        const float margin = minOf(toleranceOf(merged(wholes[0], wholes[1])), worldEdge);
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            const std::size_t side = i < firstCount ? 0 : 1;
            AABB& box = boxes_[i].box;
            const bool counts = !isInsideOut(box) && (countsAlone(side) || boxesTouch(box, wholes[1 - side]));
            if (counts) extent_ = merged(extent_, box);
            if (counts && operands_[side][i - side * firstCount].hasExactBounds()) tiles_.push_back(box);
            box = counts ? withinWorld(grownBox(box, margin)) : noBox;
        }
        return {};
    }

    /// Whether a place that is in this operand only is in the result.
    bool countsAlone(std::size_t side) const { return isInResult(side == 0, side == 1); }

    bool isInResult(bool inFirst, bool inSecond) const {
        if (operation_ == Operation::unite) return inFirst || inSecond;
        return operation_ == Operation::intersect ? inFirst && inSecond : inFirst && !inSecond;
    }

    Result<Regions> run(const Grid& grid) {
        for (std::size_t side = 0, i = 0; side < 2; ++side) {
            for (std::size_t own = 0; own < operands_[side].size(); ++own, ++i) {
                if (boxes_[i].box == noBox || isDoneAlone(operands_[side][own], side, i)) continue;
                if (const Problem problem = draw(operands_[side][own], side, grid)) return problem;
                if (drawing_.points.size() > maxOutlinePoints) return tooManyPoints;
            }
        }
        const auto isIn = [this](std::size_t side, std::int32_t winding) {
            return (isEvenOdd_[side] ? winding % 2 : winding) != 0;
        };
        const auto isInside = [&](Winding winding) {
            return isInResult(isIn(0, winding.first), isIn(1, winding.second));
        };
        return overlayOf(drawing_, grid, isInside, std::move(copied_));
    }

    bool isOnlyRing(const Figure& figure, std::size_t side) const {
        return operands_[side].size() == 1 && figure.holes.empty();
    }

    /// Copies the figure, or leaves it out, if it needs no overlay.
    bool isDoneAlone(const Figure& figure, std::size_t side, std::size_t index) {
        if (figure.outline() == nullptr || !isAlone(index)) return false;
        if (!countsAlone(side)) return true;
        const Rings rings = figure.rings();
        // A lone ring that is not plainly simple is as quick to overlay as to check.
        if (isOnlyRing(figure, side) ? !isPlainlySimple(rings.outline)
                                     : soundnessOf<T>(rings, boundary_) != Soundness::clean)
            return false;
        Region& region = copied_.emplace_back();
        region.holes.resize(rings.holes.size());
        for (std::size_t i = 0; i < rings.size(); ++i) {
            std::vector<Vec2>& points = i == 0 ? region.outline.points : region.holes[i - 1].points;
            points.assign(rings[i].begin(), rings[i].end());
            if (isBackward(rings, i)) reverseFrom(points, 1);
        }
        return true;
    }

    /// Whether no other figure comes near the one with this box.
    bool isAlone(std::size_t index) {
        if (!std::exchange(hasTree_, true)) tree_ = PackedBvh<T>(boxes_);
        bool alone = true;
        const auto noPreview = [](const BvhNode& /*leaf*/, unsigned /*lanes*/) { return 0U; };
        for (const BvhView tree : tree_.trees())
            forEachBoxTouching(tree, boxes_[index].box, allLayers, noPreview,
                               [&](Id other, bool /*isSure*/) { return alone = alone && other == index; });
        return alone;
    }

    Problem draw(const Figure& figure, std::size_t side, const Grid& grid) {
        const Winding inside = side == 0 ? Winding{1, 0} : Winding{0, 1};
        outlineInto<T>(figure.shape, 0, onGrid_.outline.points);
        isEvenOdd_[side] = isOnlyRing(figure, side);
        // No rounding turns a box over.
        if (isEvenOdd_[side] || kindIf<AABB>(figure.shape) != nullptr) {
            drawing_.add(onGrid_.outline.points, inside);
            return {};
        }

        onGrid_.holes.assign(figure.holes.begin(), figure.holes.end());
        grid.snap(onGrid_.outline.points);
        for (Polygon& hole : onGrid_.holes) grid.snap(hole.points);
        if (soundnessOf<T>(ringsOf(onGrid_), boundary_) != Soundness::unsound) {
            drawSound(ringsOf(onGrid_), inside);
            return {};
        }

        Combination mending(Operand(onGrid_.outline), Operation::subtract, Operand(onGrid_.holes));
        if (const Problem problem = mending.findBoxes()) return problem;
        const Result<Regions> mended = mending.run(grid);
        for (const Region& region : ResultAccess::value(mended)) drawSound(ringsOf(region), inside);
        return mended.error();
    }

    /// Whether a ring of a sound figure has the inside on its right.
    static bool isBackward(const Rings& rings, std::size_t i) { return (windingOf(rings[i]) > 0) != (i == 0); }

    void drawSound(const Rings& rings, Winding inside) {
        for (std::size_t i = 0; i < rings.size(); ++i) drawing_.add(rings[i], isBackward(rings, i) ? -inside : inside);
    }

    std::array<Operand, 2> operands_;
    Operation operation_;
    std::array<bool, 2> isEvenOdd_{};

    List<Extent> boxes_;      // of the first operand's figures, and then the second's
    AABB extent_ = emptyBox;  // of those that are not left out
    List<AABB> tiles_;        // the bounds of those that may be tiles
    PackedBvh<T> tree_;
    bool hasTree_ = false;

    Drawing<T> drawing_;
    Regions copied_;
    Region onGrid_;  // the figure at hand
    Boundary boundary_;
};

template <class T = void>
Result<Regions> combined(const Operand& first, Operation operation, const Operand& second) {
    return Combination<T>(first, operation, second).result();
}
FLATLAND_COMPILED(Result<Regions> combined(const Operand&, Operation, const Operand&));

}  // namespace flatland::detail
