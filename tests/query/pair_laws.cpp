#include "../support/assertion.hpp"
#include "laws.hpp"
#include "verdict.hpp"

#include <flatland/flatland.hpp>

#include <algorithm>
#include <optional>

namespace flatland::test {
namespace {

bool overlapping(const Operand& a, const Operand& b) {
    return std::visit([](const auto& p, const auto& q) { return overlaps(p, q); }, a, b);
}
bool containing(const Operand& a, const Operand& b) {
    return std::visit([](const auto& p, const auto& q) { return contains(p, q); }, a, b);
}
float distanceOf(const Operand& a, const Operand& b) {
    return std::visit([](const auto& p, const auto& q) { return distance(p, q); }, a, b);
}
ClosestPoints closestOf(const Operand& a, const Operand& b) {
    return std::visit([](const auto& p, const auto& q) { return closestPoints(p, q); }, a, b);
}
std::optional<Manifold> manifoldOf(const Operand& a, const Operand& b) {
    return std::visit([](const auto& p, const auto& q) { return collide(p, q); }, a, b);
}
std::optional<Manifold> manifoldOf(const Operand& a, const Operand& b, float margin) {
    return std::visit([margin](const auto& p, const auto& q) { return collide(p, q, margin); }, a, b);
}

/// Far below any gap that small whole numbers can make, and far above the reference's own rounding.
constexpr double gridNoise = 1e-11;

struct Pair {
    Figure a, b;
    double tol;
    Rigour rigour;

    Pair(const Operand& first, const Operand& second, Rigour how)
        : a(operandFigure(first)), b(operandFigure(second)), tol(toleranceFor(a, b)), rigour(how) {}

    bool exact() const { return rigour != Rigour::ordinary && a.exact && b.exact; }
    /// Whole-number shapes that are not turned, which must touch exactly when they do on paper.
    bool plain() const {
        const auto whole = [](const Figure& figure) {
            return std::all_of(figure.ring.begin(), figure.ring.end(), [](Point p) {
                return p.x * 2 == std::floor(p.x * 2) && p.y * 2 == std::floor(p.y * 2);
            });
        };
        return rigour == Rigour::grid && whole(a) && whole(b);
    }
    /// As gapBetween, but quicker where only the sign matters.
    double gap() const { return !(a.convex && b.convex) && exact() && ringsMeet(a, b) ? 0 : gapBetween(a, b); }
};

void checkOverlap(Verdict& verdict, const Pair& pair, double gap, bool said) {
    if (pair.exact()) verdict.expect(said == ringsMeet(pair.a, pair.b), "overlaps is exact");
    else if (std::abs(gap) > pair.tol) verdict.expect(said == (gap < 0), "overlaps is right");
    else if (pair.plain() && gap <= gridNoise) verdict.expect(said, "touching on a grid overlaps");
}

void checkClosest(Verdict& verdict, const Pair& pair, double gap, const ClosestPoints& closest) {
    verdict.within(precise(closest.distance) - std::max(gap, 0.0), pair.tol, "closestPoints has the distance");
    verdict.atMost(signedDistanceTo(pair.a, closest.onA), pair.tol, "onA is in A");
    verdict.atMost(signedDistanceTo(pair.b, closest.onB), pair.tol, "onB is in B");
    // Each point may be off by a tolerance.
    verdict.within((Point(closest.onA) - closest.onB).length() - std::max(gap, 0.0), 2 * pair.tol,
                   "the closest points are the distance apart");
}

void checkContains(Verdict& verdict, const Pair& pair, bool said) {
    const double out = protrusion(pair.a, pair.b);
    if (pair.exact() && pair.a.convex) {
        const auto isIn = [&](Point p) { return ringsMeet(pair.a, figureOf(p)); };
        verdict.expect(said == std::all_of(pair.b.ring.begin(), pair.b.ring.end(), isIn), "contains is exact");
    } else if (pair.exact() && pair.plain()) {
        verdict.expect(said == (out <= gridNoise), "contains is exact on a grid");
    } else if (out < -pair.tol || (pair.plain() && out <= gridNoise)) {
        verdict.expect(said, "contains what is inside");
    } else if (out > pair.tol) {
        verdict.expect(!said, "does not contain what sticks out");
    }
}

void checkPoint(Verdict& verdict, const Pair& pair, const Shape& shape, Vec2 point) {
    const double truth = signedDistanceTo(pair.a, point);
    const float said = signedDistance(shape, point);
    verdict.within(precise(said) - truth, pair.tol, "signedDistance");
    if (pair.rigour != Rigour::ordinary)
        verdict.expect((said <= 0) == overlaps(shape, point), "signedDistance agrees with overlaps");
    const Point nearest = closestPoint(shape, point);
    verdict.atMost(signedDistanceTo(pair.a, nearest), pair.tol, "closestPoint is in the shape");
    verdict.within((nearest - point).length() - std::max(truth, 0.0), pair.tol, "closestPoint is the closest");
}

void checkManifold(Verdict& verdict, const Pair& pair, double gap, const Manifold& manifold) {
    const Point normal = manifold.normal;
    verdict.unit(manifold.normal, "the normal has length 1");
    verdict.within(precise(manifold.depth) + gap, pair.tol, "the depth is the least");
    verdict.within(overlapAlong(pair.a, pair.b, normal) - precise(manifold.depth), pair.tol,
                   "normal * depth leaves them just touching");
    if (!verdict.expect(manifold.count == 1 || manifold.count == 2, "there are one or two points")) return;

    const ContactPoint& deepest =
        manifold.points[manifold.count == 2 && manifold.points[1].depth > manifold.points[0].depth ? 1 : 0];
    verdict.within(precise(deepest.depth - manifold.depth), pair.tol, "the deepest point has the manifold's depth");
    double leastOff = 1e300;
    for (const ContactPoint& contact : std::span(manifold.points).first(static_cast<std::size_t>(manifold.count))) {
        const Point half = normal * (precise(contact.depth) / 2);
        const double offA = signedDistanceTo(pair.a, Point(contact.point) + half);
        const double offB = signedDistanceTo(pair.b, Point(contact.point) - half);
        // On a rounded side that is tilted, the shallower point is on a circle within the shape, not on its surface.
        verdict.atMost(pair.a.radius > 0 ? offA : std::abs(offA), pair.tol, "half a depth on is A's surface");
        verdict.atMost(pair.b.radius > 0 ? offB : std::abs(offB), pair.tol, "half a depth back is B's surface");
        leastOff = std::min(leastOff, std::max(std::abs(offA), std::abs(offB)));
    }
    verdict.atMost(leastOff, pair.tol, "a point is midway between the surfaces");
    if (manifold.count == 2)
        verdict.expect(manifold.points[0].feature != manifold.points[1].feature, "two points have two features");
}

/// How long a stretch of each figure's flat side, square to `normal`, faces the other's.
double flatContactLength(const Pair& pair, Point normal) {
    double low = -1e300, high = 1e300;
    for (const auto& [figure, outward] : {std::pair{&pair.a, normal}, std::pair{&pair.b, normal * -1}}) {
        double first = 1e300, last = -1e300;
        for (const Point p : figure->ring) {
            if (reachAlong(*figure, outward, p) - figure->radius > gridNoise) continue;
            first = std::min(first, normal.cross(p));
            last = std::max(last, normal.cross(p));
        }
        low = std::max(low, first);
        high = std::min(high, last);
    }
    return high - low;
}

}  // namespace

std::string brokenPairLaws(const Operand& a, const Operand& b, Rigour rigour) {
    const Pair pair(a, b, rigour);
    const double gap = pair.gap();
    const bool overlap = overlapping(a, b), inside = containing(a, b);
    const float apart = distanceOf(a, b);
    const ClosestPoints closest = closestOf(a, b);

    Verdict verdict;
    checkOverlap(verdict, pair, gap, overlap);
    verdict.within(precise(apart) - std::max(gap, 0.0), pair.tol, "distance");
    checkClosest(verdict, pair, gap, closest);
    checkContains(verdict, pair, inside);
    if (rigour != Rigour::ordinary) {
        verdict.expect(overlapping(b, a) == overlap, "overlaps is the same both ways");
        verdict.expect(overlap ? apart == 0 : apart > 0, "distance is 0 just when they overlap");
        verdict.expect(overlap ? closest.distance == 0 : closest.distance > 0, "closestPoints agrees with overlaps");
        verdict.expect(overlap || !inside, "what is contained overlaps");
    }
    if (std::holds_alternative<Shape>(a) && std::holds_alternative<Vec2>(b))
        checkPoint(verdict, pair, std::get<Shape>(a), std::get<Vec2>(b));
    return verdict.report([&] { return textOf(a) + ", " + textOf(b); });
}

std::string brokenCollideLaws(const Operand& a, const Operand& b, float margin, Rigour rigour) {
    const Pair pair(a, b, rigour);
    if (!pair.a.convex || !pair.b.convex) return "";
    const double gap = pair.gap();
    const std::optional<Manifold> touching = manifoldOf(a, b), nearby = manifoldOf(a, b, margin);

    Verdict verdict;
    checkOverlap(verdict, pair, gap, touching.has_value());
    if (rigour != Rigour::ordinary)
        verdict.expect(touching.has_value() == overlapping(a, b), "collide agrees with overlaps");
    if (touching) {
        checkManifold(verdict, pair, gap, *touching);
        verdict.expect(touching->depth >= 0, "with no margin the depth is not negative");
        verdict.expect(nearby.has_value() || rigour == Rigour::ordinary, "a margin loses no contact");
        // Each end of each face may be off by a tolerance, so a shorter contact may be one point.
        if (flatContactLength(pair, touching->normal) > 4 * pair.tol)
            verdict.expect(touching->count == 2, "flat against flat gives two points");
    }
    if (std::abs(gap - precise(margin)) > pair.tol)
        verdict.expect(nearby.has_value() == (gap < precise(margin)), "collide reaches as far as the margin");
    if (nearby && verdict.passed()) {
        checkManifold(verdict, pair, gap, *nearby);
        verdict.expect(verdict.passed(), "(that was with the margin)");
    }
    return verdict.report([&] { return textOf(a) + ", " + textOf(b) + ", margin " + text(margin); });
}

void askEveryPairQuery(const Operand& a, const Operand& b, float margin) {
    // The sum keeps the calls from being optimised away.
    [[maybe_unused]] static volatile float sink = 0;
    assertionFrom([&] {
        const Manifold touching = manifoldOf(a, b).value_or(Manifold{});
        const Manifold nearby = manifoldOf(a, b, margin).value_or(Manifold{});
        if (touching.count < 0 || touching.count > 2 || nearby.count < 0 || nearby.count > 2) std::abort();
        float sum = touching.points[0].point.x + nearby.points[1].point.y + distanceOf(a, b) + closestOf(a, b).onB.x;
        sum += (overlapping(a, b) ? 1.0F : 0.0F) + (containing(a, b) ? 1.0F : 0.0F);
        if (const Shape* shape = std::get_if<Shape>(&a)) {
            const Vec2 point = std::holds_alternative<Vec2>(b) ? std::get<Vec2>(b) : Vec2{margin, 1};
            sum += signedDistance(*shape, point) + closestPoint(*shape, point).x;
        }
        sink = sum;
    });
}

}  // namespace flatland::test
