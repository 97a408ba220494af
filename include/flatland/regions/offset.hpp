// Growing and shrinking regions: the raw offset path of each ring, put through the overlay.
#pragma once

#include "../outline/offset/joins.hpp"
#include "../outline/offset/raw_path.hpp"
#include "combination.hpp"

#include <limits>

namespace flatland {

/// What goes round a corner where the moved edges part: they are extended to meet, or joined by an arc or by a line.
enum class Join { mitre, round, bevel };

struct OffsetOptions {
    Join join = Join::mitre;
    /// A mitre is cut off where it gets this many times the amount from its corner. 1 or less is a bevel.
    float mitreLimit = std::numeric_limits<float>::infinity();
    /// How far a round join may be past the true arc, which it never cuts into. Zero means a 500th of the amount.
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
          limit_(options.join == Join::bevel ? 1 : mitreLimitFor(options, box)),
          round_(amount_, options.tolerance, toleranceOf(grownBox(box, std::abs(amount)))) {}

    const Drawing<T>& drawing() const { return drawing_; }

    /// For a clean one.
    void addRegion(const Region& region) {
        if (!grows_ && isNarrow(region.outline.points)) return;
        addRing(region.outline.points);
        for (const Polygon& hole : region.holes)
            if (!grows_ || !isNarrow(hole.points)) addRing(hole.points);
    }

    /// A shape with no area has no place in a Region, but it grows as the line or the point that it is.
    void addCollapsed(Ring points) {
        const std::vector<Vec2> ends = hullOf(points).points;
        if (ends.size() != 1) return addRing(ends);
        path_.clear();
        forEachJointRound(ends[0], [this](const Joint& joint) { addJoin(joint); });
        drawing_.add(path_, {1, 0});
    }

private:
    /// A needle's far corner would coarsen the grid for all the rest. In shrinking, it does nothing once it is well out
    /// of the box.
    double mitreLimitFor(const OffsetOptions& options, const AABB& box) const {
        const double asked = options.mitreLimit < 1 ? 1 : minOf(widen(options.mitreLimit), widen(FLT_MAX));
        return grows_ ? asked : minOf(asked, 2 + 2 * (widen(box.max) - widen(box.min)).length() / amount_);
    }

    /// Whether all inside the ring is within the amount of it, and so goes. Its path would cross itself all over. A
    /// bevel cuts corners, and may leave some.
    bool isNarrow(Ring ring) const {
        const AABB box = boxAround(ring);
        const Vec2d size = widen(box.max) - widen(box.min);
        return minOf(size.x, size.y) <= 2 * amount_ && (isRound_ || limit_ * limit_ >= 2);
    }

    void addRing(Ring ring) {
        ring_.assign(ring.begin(), ring.end());
        if (!grows_) reverseFrom(ring_, 0);
        path_.clear();
        addRawOffsetPath(ring_, amount_, path_, [this](const Joint& joint) { addJoin(joint); });
        drawing_.add(path_, {grows_ ? 1 : -1, 0});
    }

    void addJoin(const Joint& joint) {
        if (isRound_) round_.add(joint, path_);
        else addLimitedMitre<T>(joint, amount_, limit_, path_);
    }

    bool grows_;
    double amount_;
    bool isRound_;
    double limit_;
    RoundJoin<T> round_;
    std::vector<Vec2> ring_, path_;
    Drawing<T> drawing_;
};

inline bool hasNoArea(ShapeRef shape) {
    return withKind(shape,
                    []<class Kind>(const Kind& kind) { return std::same_as<Kind, Segment> || isDegenerate(kind); });
}

template <class T = void>
Result<Regions> offsetOf(const Operand& operand, float amount, const OffsetOptions& options) {
    if (!isFinite(amount)) return Problem{Fault::notFinite, noIndex};
    Result<Regions> whole = combined<T>(operand, Operation::unite, {});
    if (!whole || amount == 0) return whole;
    const Regions& regions = ResultAccess::value(whole);

    AABB box = noBox;
    for (const Region& region : regions) box = merged(box, boxAround(region.outline.points));
    std::vector<Polygon> collapsed;
    for (std::size_t i = 0; i < operand.size() && amount > 0; ++i) {
        if (!hasNoArea(operand[i].shape)) continue;
        outlineInto<T>(operand[i].shape, 0, collapsed.emplace_back().points);
        box = merged(box, boxAround(collapsed.back().points));
    }
    if (isInsideOut(box)) return whole;

    OffsetPaths<T> paths(amount, options, box);
    const auto isTooLarge = [&paths] { return paths.drawing().points.size() > 3 * maxOutlinePoints; };
    for (std::size_t i = 0; i < regions.size() && !isTooLarge(); ++i) paths.addRegion(regions[i]);
    for (std::size_t i = 0; i < collapsed.size() && !isTooLarge(); ++i) paths.addCollapsed(collapsed[i].points);
    if (isTooLarge()) return tooManyPoints;
    return overlayOf(paths.drawing(), [](Winding winding) { return winding.first > 0; });
}
FLATLAND_COMPILED(Result<Regions> offsetOf(const Operand&, float, const OffsetOptions&));

}  // namespace detail

/// united(x), with every edge moved outward by `amount`, or inward if that is negative. Parts may merge, split or
/// vanish. A shape with no area, such as a Segment, grows as a line with ends that suit the join. The result is clean,
/// and the faults are those of united. An amount that is not finite gives notFinite, with noId for its place.
template <RegionOperand X>
Result<Regions> offset(const X& x, float amount, const OffsetOptions& options = {}) {
    return detail::offsetOf(detail::Operand(x), amount, options);
}

}  // namespace flatland
