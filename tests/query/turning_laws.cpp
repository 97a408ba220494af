// All that timeOfImpact promises, held against many small steps of the slow reference.
#include "laws.hpp"
#include "verdict.hpp"

#include <flatland/flatland.hpp>

#include <algorithm>
#include <cmath>

namespace flatland::test {
namespace {

/// A figure on its sweep, in double and with the standard library's trigonometry.
class SweptFigure {
public:
    SweptFigure(const Shape& local, const Sweep& sweep) : local_(figureOf(local)), sweep_(sweep) {
        if (sweep == Sweep{}) return;
        for (const Point corner : local_.ring) arm_ = std::max(arm_, corner.length());
    }

    Figure at(double t) const {
        const double angle =
            std::atan2(precise(sweep_.from.axis.y), precise(sweep_.from.axis.x)) + precise(sweep_.turn) * t;
        const Point axis{std::cos(angle), std::sin(angle)},
            pivot = Point(sweep_.from.position) + Point(sweep_.motion) * t;
        Figure figure = local_;
        for (Point& p : figure.ring) p = pivot + Point{axis.x * p.x - axis.y * p.y, axis.y * p.x + axis.x * p.y};
        return figure;
    }

    /// Its corners all along the way.
    Figure whole() const {
        Figure all{{}, local_.radius};
        const int count = 8 + static_cast<int>(std::abs(sweep_.turn) * 4);
        for (int i = 0; i <= count; ++i)
            for (const Point corner : at(static_cast<double>(i) / count).ring) all.ring.push_back(corner);
        return all;
    }

    double arm() const { return arm_; }
    double topSpeed() const { return Point(sweep_.motion).length() + std::abs(precise(sweep_.turn)) * arm_; }

private:
    Figure local_;
    Sweep sweep_;
    double arm_ = 0;
};

class TurningJudge {
public:
    TurningJudge(const Shape& local, const Sweep& sweep, const Shape& target, const Sweep& targetSweep)
        : a_(local, sweep), b_(target, targetSweep),
          // As the manual says, a shape that is far from its pivot counts as that far from the origin.
          tolerance_(std::max(toleranceFor(a_.whole(), b_.whole()), 2.5e-7 * std::max(a_.arm(), b_.arm()))) {}

    double tolerance() const { return tolerance_; }
    double gapAt(double t) const { return gapBetween(a_.at(t), b_.at(t)); }

    /// In steps that are no longer than the gap allows, but for a least length.
    double deepestUntil(double end) const {
        const double speed = a_.topSpeed() + b_.topSpeed();
        double deepest = -gapAt(end);
        for (double t = 0, gap = 0; t < end && speed > 0;) {
            gap = gapAt(t);
            deepest = std::max(deepest, -gap);
            t += std::max(gap / speed, end / 48);
        }
        return deepest;
    }

    /// Whether, soon after `t`, they are in by more than touching. Two slivers need only go through.
    bool pushesAfter(double t) const {
        if (isSliver(a_.at(0)) && isSliver(b_.at(0))) return true;
        for (int i = 0; i < 400; ++i)
            if (gapAt(t + 1e-9 * std::pow(1.055, i)) < -tolerance_ / 2) return true;
        return false;
    }

    /// Whether they were well apart a moment before, so that the hit is no graze.
    bool closesSquarelyAt(double t) const {
        const double earlier = t - 64 * tolerance_ / (a_.topSpeed() + b_.topSpeed());
        return earlier > 0 && gapAt(earlier) > 8 * tolerance_;
    }

    /// The manual promises less for a concave target that is only a few tolerances across.
    bool isTargetASpeck() const { return sizeOf(b_.at(0)) < 128 * tolerance_; }

private:
    static double sizeOf(const Figure& figure) {
        return overlapAlong(figure, figure, {1, 0}) + overlapAlong(figure, figure, {0, 1});
    }
    bool isSliver(const Figure& convex) const {
        return -gapBetween(convex, convex) < 8 * tolerance_ + sizeOf(convex) / 64;
    }

    SweptFigure a_, b_;
    double tolerance_;
};

}  // namespace

std::string brokenTurningLaws(const Shape& local, const Sweep& sweep, const Shape& target, const Sweep& targetSweep) {
    if (!figureOf(local).convex) return "";
    const std::optional<CastHit> hit = timeOfImpact(local, sweep, target, targetSweep);
    const TurningJudge judge(local, sweep, target, targetSweep);
    const bool isPlainCast = sweep.turn == 0 && targetSweep.turn == 0;
    const double tolerance = 4 * judge.tolerance(), startGap = judge.gapAt(0);
    const bool isConvexTarget = figureOf(target).convex;

    if (!isConvexTarget && judge.isTargetASpeck()) return "";

    Verdict verdict;
    const bool startedInside = hit && hit->startedInside;
    if (startGap < -tolerance) verdict.expect(startedInside, "a mover that is deep in starts inside");
    // The reference may find too little depth in a concave target.
    if (startGap > (isConvexTarget && !isPlainCast ? -tolerance / 4 : tolerance / 4))
        verdict.expect(!startedInside, "a mover that only touches does not start inside");
    if (!startedInside) verdict.atMost(judge.deepestUntil(hit ? precise(hit->t) : 1), tolerance, "depth on the way");

    if (hit) {
        verdict.expect(startedInside ? hit->t == 0 : 0 <= hit->t && hit->t <= 1, "t is in the sweep");
        verdict.unit(hit->normal, "the normal is a unit vector");
        const Transform place = transformAt(sweep, hit->t), targetPlace = transformAt(targetSweep, hit->t);
        const Shape placedMover = transformed(local, place), placedTarget = transformed(target, targetPlace);
        const Figure a = figureOf(placedMover), b = figureOf(placedTarget);
        for (std::size_t i = 0; i < static_cast<std::size_t>(hit->count); ++i) {
            verdict.atMost(signedDistanceTo(b, hit->points[i]), tolerance, "a point is on the target");
            if (!startedInside)
                verdict.atMost(signedDistanceTo(a, hit->points[i]), 2 * tolerance, "a point is on the mover");
        }
        if (!startedInside) {
            verdict.atMost(gapBetween(a, b), tolerance, "the gap at a hit");
            if (isConvexTarget) verdict.within(overlapAlong(b, a, hit->normal), tolerance, "the normal separates them");
            if (isConvexTarget && !isPlainCast) verdict.expect(judge.pushesAfter(precise(hit->t)), "a hit is a push");
        }
        // A graze may leave a mover a hair deep. So may a corner of an outline that a mover with no width has just cut.
        const bool mayCutCorner = !isConvexTarget && !hasWidth(a);
        if (startGap > tolerance && judge.closesSquarelyAt(precise(hit->t)) && !mayCutCorner) {
            if (!isPlainCast) verdict.atMost(-gapBetween(a, b), 0, "t errs early");
            const auto next = timeOfImpact(local, {place, {0, 0}, 1e-9F}, target, {targetPlace, {0, 0}, 0});
            verdict.expect(!next || !next->startedInside, "the next cast does not start inside");
        }
    }
    return verdict.report([&] {
        return "timeOfImpact(" + text(local) + ", " + text(sweep) + ", " + text(target) + ", " + text(targetSweep) +
               "), which gave " + (hit ? "t " + text(hit->t) + " and normal " + text(hit->normal) : "nothing") +
               " with tol " + text(judge.tolerance());
    });
}

}  // namespace flatland::test
