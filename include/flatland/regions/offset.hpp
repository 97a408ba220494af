// Growing and shrinking regions: the raw offset path of each ring, put through the overlay.
#pragma once

#include "../outline/offset/joins.hpp"
#include "../outline/offset/raw_path.hpp"
#include "combination.hpp"

#include <array>
#include <vector>

namespace flatland {

/// How `offset` finishes a corner: with a sharp point, an arc or a straight cut. It applies where the moved edges part.
/// For a mitre, they are extended to meet.
enum class Join { mitre, round, bevel };

/// The settings of `offset`.
struct OffsetOptions {
    Join join = Join::mitre;
    /// How far a mitre may reach from its corner before it is cut off, in multiples of the amount. 1 or less is a
    /// bevel.
    float mitreLimit = detail::infinity;
    /// How far a round join may lie outside the true arc, where 0 means a 500th of the amount. It never cuts into the
    /// arc.
    float tolerance = 0;
};

namespace detail {

/// To shrink a region is to grow what is outside it. So then each ring is taken backward, and its path counts against.
template <class T = void>
class OffsetPaths {
public:
    /// `box` is round all that will be added.
    OffsetPaths(float amount, const OffsetOptions& options, const AABB& box)
        : grows_(amount > 0), amount_(std::abs(widen(amount))), isRound_(options.join == Join::round),
          limit_(mitreLimitFor(options, box)),
          harmlessLimit_(1 + minOf(widen(toleranceOf(box)) / amount_, widen(usualBulge))),
          round_(amount_, options.tolerance, toleranceOf(grownBox(box, std::abs(amount)))) {}

    const Drawing<T>& drawing() const { return drawing_; }
    /// A dent takes three points, so no outline within the limit gets here but by its round joins. Nothing more is
    /// added.
    bool isTooLarge() const { return drawing_.points.size() + path_.size() > 3 * maxOutlinePoints; }

    /// For a clean one.
    void addRegion(const Region& region) {
        if (!grows_ && isNarrow(region.outline.points)) return;
        addRing(region.outline.points);
        for (const Polygon& hole : region.holes)
            if (!grows_ || !isNarrow(hole.points)) addRing(hole.points);
    }

    /// A shape with no width has no place in a Region, but it grows as the line or the point that it is.
    void addLine(const Segment& line) {
        if (line.a != line.b) return addRing(std::array{line.a, line.b});
        forEachJointRound(line.a, [this](const Joint& joint) { addJoin(joint); });
        closePath();
    }

private:
    /// A needle's far corner coarsens the grid for all the rest, so even an unlimited mitre has an end. In shrinking,
    /// it need only be cut off clear of the box.
    double mitreLimitFor(const OffsetOptions& options, const AABB& box) const {
        const double across = (widen(box.max) - widen(box.min)).length() + amount_;
        const double longest = grows_ ? furthestMitreFactor * (widen(box.min).length() + across) : 2 * across;
        return options.join == Join::bevel || options.mitreLimit < 1
                   ? 1
                   : minOf(widen(options.mitreLimit), longest / amount_);
    }

    /// Whether each join covers the arc round its corner. A bevel, or a mitre that is cut off as short, does not.
    bool joinsCoverArcs() const { return isRound_ || limit_ * limit_ >= 2; }

    /// Whether all inside the ring is within the amount of it, and so goes. Its path would cross itself all over.
    bool isNarrow(Ring ring) const {
        const AABB box = boxAround(ring);
        const Vec2d size = widen(box.max) - widen(box.min);
        return minOf(size.x, size.y) <= 2 * amount_ && (joinsCoverArcs() || isConvexRing(ring));
    }

    void closePath() {
        if (isTooLarge()) return;
        drawing_.add(path_, {grows_ ? 1 : -1, 0});
        path_.clear();
    }

    void addRing(Ring ring) {
        ring_.assign(ring.begin(), ring.end());
        if (!grows_) reverseFrom(ring_, 0);
        if (isTooLarge()) return;
        addRawOffsetPath(ring_, amount_, path_, [this](const Joint& joint) { addJoin(joint); });
        closePath();
    }

    void addJoin(const Joint& joint) {
        if (isTooLarge()) return;
        if (isRound_) round_.add(joint, path_);
        else if (joint.hasMitreWithin(maxOf(limit_, harmlessLimit_))) addConvexCorner<T>(joint, amount_, path_);
        else addCutMitre<T>(joint, amount_, limit_, path_);
    }

    bool grows_;
    double amount_;
    bool isRound_;
    double limit_;
    double harmlessLimit_;  // to cut off a mitre this short would only double the points, on every call
    RoundJoin<T> round_;
    std::vector<Vec2> ring_, path_;
    Drawing<T> drawing_;
};

/// Adds the figures that are too thin for a grid on this box to be sure to keep.
template <class T = void>
void findLines(const Operand& operand, const AABB& box, List<Segment>& lines) {
    const double width = (2 * widestSliver + mostOverlaySlack) * Grid(box).cell();
    const auto addIfThin = [&](Ring ring) {
        if (!ring.empty() && isNarrowerThan<T>(width, ring)) lines.push_back(longChord(ring));
    };
    std::vector<Vec2> outline;
    for (std::size_t i = 0; i < operand.size(); ++i) {
        const ShapeRef shape = operand[i].shape;
        withKind(shape, [&]<class Kind>(const Kind& kind) {
            if constexpr (std::same_as<Kind, Polygon>) addIfThin(kind.points);
            else {
                // A round shape is at least as wide as its radius, and that saves outlining it.
                if constexpr (OneOf<Kind, Circle, Capsule, ConvexPolygon>)
                    if (widen(cornerListOf(kind).radius) > width) return;
                outlineInto<T>(shape, 0, outline);
                addIfThin(outline);
            }
        });
    }
}

/// The union of the figures. It sets `box` round them all.
template <class T = void>
Result<Regions> unitedWithin(const Operand& operand, AABB& box) {
    Combination<T> combination(operand, Operation::unite, {});
    Result<Regions> whole = combination.result();
    box = combination.extent();
    return whole;
}

template <class T = void>
Result<Regions> offsetOf(const Operand& operand, float amount, const OffsetOptions& options) {
    if (!isFinite(amount)) return Problem{Fault::notFinite, noIndex};
    AABB box{};
    Result<Regions> whole = unitedWithin<T>(operand, box);
    if (!whole || amount == 0) return whole;
    const Regions& regions = ResultAccess::value(whole);
    if (isInsideOut(box)) return whole;
    List<Segment> lines;
    if (amount > 0) findLines<T>(operand, box, lines);

    OffsetPaths<T> paths(amount, options, box);
    for (const Region& region : regions) paths.addRegion(region);
    for (const Segment& line : lines) paths.addLine(line);
    if (paths.isTooLarge()) return tooManyPoints;
    return overlayOf(paths.drawing(), paths.drawing().finestGrid(), [](Winding winding) { return winding.first > 0; });
}
FLATLAND_COMPILED(Result<Regions> offsetOf(const Operand&, float, const OffsetOptions&));

}  // namespace detail

/// Grows `x` by `amount`, or shrinks it if that is negative. Every edge of united(x) moves outward or inward by that
/// much. Parts may merge, split or vanish. A shape with no area, such as a Segment, grows as a line with ends that suit
/// the join. The result is clean, and the faults are those of united. An amount that is not finite gives notFinite,
/// with noId for its place. A negative tolerance breaks the precondition (release: as for zero).
template <RegionOperand X = detail::BracedShapes>
Result<Regions> offset(const X& x, float amount, const OffsetOptions& options = {}) {
    FLATLAND_ASSERT(!(options.tolerance < 0), "offset was given a negative tolerance: give zero or more");
    return detail::offsetOf(detail::Operand(x), amount, options);
}

}  // namespace flatland
