// A boolean operation on two operands, as one overlay.
//
// Each operand is the union of its figures. So each figure is drawn to wind once round its own inside, and a place is
// in the operand if anything winds round it. A figure that crosses itself takes an overlay of its own to get that form.
#pragma once

#include "../bvh/packed_bvh.hpp"
#include "../bvh/traverse.hpp"
#include "operand.hpp"
#include "outline_of.hpp"
#include "soundness.hpp"

#include <array>

namespace flatland::detail {

enum class Operation { unite, intersect, subtract };

template <class T = void>
class Combination {
public:
    static Result<Regions> of(const Operand& first, Operation operation, const Operand& second) {
        if (first.pointCount() + second.pointCount() > maxOutlinePoints) return tooManyPoints;
        if (const Problem problem = firstOf(first.problem(), second.problem())) return problem;
        return Combination(first, operation, second).run();
    }

private:
    Combination(const Operand& first, Operation operation, const Operand& second)
        : operands_{first, second}, operation_(operation) {}

    Result<Regions> run() {
        findBoxes();
        for (std::size_t side = 0, i = 0; side < 2; ++side) {
            for (std::size_t own = 0; own < operands_[side].size(); ++own, ++i) {
                if (isInsideOut(boxes_[i].box)) continue;
                if (const Problem problem = add(operands_[side][own], side, i)) return problem;
                if (drawing_.points.size() > maxOutlinePoints) return tooManyPoints;
            }
        }
        return overlayOf(
            drawing_, [this](Winding winding) { return isInside(winding); }, std::move(untouched_));
    }

    bool isInside(Winding winding) const {
        // Rounding can turn a sliver inside out, to a winding number below zero.
        const bool inFirst = isEvenOdd_[0] ? winding.first % 2 != 0 : winding.first > 0;
        const bool inSecond = isEvenOdd_[1] ? winding.second % 2 != 0 : winding.second > 0;
        if (operation_ == Operation::unite) return inFirst || inSecond;
        return inFirst && inSecond == (operation_ == Operation::intersect);
    }

    /// A figure that can have no effect gets noBox. The boxes are grown by more than the overlay moves anything.
    void findBoxes() {
        std::array<AABB, 2> wholes{noBox, noBox};
        for (std::size_t side = 0; side < 2; ++side) {
            for (std::size_t i = 0; i < operands_[side].size(); ++i) {
                boxes_.push_back({boxRound(operands_[side][i]), allLayers});
                wholes[side] = merged(wholes[side], boxes_.back().box);
            }
        }
        const float margin = minOf(toleranceOf(merged(wholes[0], wholes[1])), worldEdge);
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            const bool isFirst = i < operands_[0].size();
            const bool needsOther =
                operation_ == Operation::intersect || (operation_ == Operation::subtract && !isFirst);
            AABB& box = boxes_[i].box;
            const bool isIdle = isInsideOut(box) || (needsOther && !boxesTouch(box, wholes[isFirst ? 1 : 0]));
            box = isIdle ? noBox : withinWorld(grownBox(box, margin));
        }
    }

    /// Round the figure as it will be drawn. Holes only take away, wherever they are.
    static AABB boxRound(const Figure& figure) {
        return withKind(figure.shape, []<class Kind>(const Kind& kind) {
            const AABB box = boundsOf(kind);
            if constexpr (OneOf<Kind, Circle, Capsule, ConvexPolygon>)
                return grownBox(box, cornerListOf(kind).radius / 256 + 2 * toleranceOf(box));
            else return isInsideOut(box) ? noBox : box;
        });
    }

    static bool boxesTouch(const AABB& a, const AABB& b) {
        return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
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

    Problem add(const Figure& figure, std::size_t side, std::size_t index) {
        const Winding inside = side == 0 ? Winding{1, 0} : Winding{0, 1};
        if (figure.outline() == nullptr) {
            outlineInto<T>(figure.shape, 0, outline_);
            drawing_.add(outline_, inside);
            return {};
        }
        const Rings rings = figure.rings();
        const bool isOnlyFigure = boxes_.size() == 1;
        if (operands_[side].size() == 1 && rings.holes.empty() && !(isOnlyFigure && isPlainlySimple(rings.outline))) {
            isEvenOdd_[side] = true;  // there is no other figure for it to cancel
            drawing_.add(rings.outline, inside);
            return {};
        }

        const Soundness soundness = soundnessOf<T>(rings, boundary_);
        if (soundness == Soundness::unsound) return addMended(figure, inside);
        if (soundness == Soundness::sound || !isAlone(index)) addSound(rings, inside);
        else if (operation_ == Operation::unite || (operation_ == Operation::subtract && side == 0)) copy(rings);
        return {};
    }

    /// Whether a ring of a sound figure has the inside on its right.
    static bool isBackward(const Rings& rings, std::size_t i) { return (windingOf(rings[i]) > 0) != (i == 0); }

    void addSound(const Rings& rings, Winding inside) {
        for (std::size_t i = 0; i < rings.size(); ++i) drawing_.add(rings[i], isBackward(rings, i) ? -inside : inside);
    }

    Problem addMended(const Figure& figure, Winding inside) {
        const Operand outline(*figure.outline()), holes(figure.holes);
        const Result<Regions> mended = Combination(outline, Operation::subtract, holes).run();
        if (!mended) return mended.error();
        for (const Region& region : ResultAccess::value(mended)) addSound(ringsOf(region), inside);
        return {};
    }

    void copy(const Rings& rings) {
        Region& region = untouched_.emplace_back();
        region.holes.resize(rings.holes.size());
        for (std::size_t i = 0; i < rings.size(); ++i) {
            std::vector<Vec2>& points = i == 0 ? region.outline.points : region.holes[i - 1].points;
            points.assign(rings[i].begin(), rings[i].end());
            if (isBackward(rings, i)) reverseFrom(points, 1);
        }
    }

    std::array<Operand, 2> operands_;
    Operation operation_;
    std::array<bool, 2> isEvenOdd_{};

    List<Extent> boxes_;  // of the first operand's figures, and then the second's
    PackedBvh<T> tree_;
    bool hasTree_ = false;

    Drawing<T> drawing_;
    Regions untouched_;
    std::vector<Vec2> outline_;
    Boundary boundary_;
};

template <class T = void>
Result<Regions> combined(const Operand& first, Operation operation, const Operand& second) {
    return Combination<T>::of(first, operation, second);
}
FLATLAND_COMPILED(Result<Regions> combined(const Operand&, Operation, const Operand&));

}  // namespace flatland::detail
