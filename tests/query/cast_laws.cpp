#include "../support/assertion.hpp"
#include "laws.hpp"
#include "verdict.hpp"

#include <flatland/flatland.hpp>

#include <algorithm>
#include <optional>

namespace flatland::test {
namespace {

std::optional<CastHit> castOf(const Operand& mover, Vec2 motion, const Shape& target) {
    return std::visit([&](const auto& shape) { return shapeCast(shape, motion, target); }, mover);
}

struct Contacts {
    std::vector<CastContact> earliest, all;
};

Contacts contactsOf(const Operand& mover, Vec2 motion, std::span<const Shape> targets) {
    const CastContact stale{-1, 0, {0, 0}, {0, 0}, false};
    Contacts found{{stale}, {stale}};
    std::visit(
        [&](const auto& shape) {
            shapeCastEarliest(shape, motion, targets, found.earliest);
            shapeCastAll(shape, motion, targets, found.all);
        },
        mover);
    return found;
}

/// Whether a line square to `normal` runs between the mover and a part of the target that it touches.
bool separates(const Figure& target, const Figure& mover, Point normal, double tol) {
    if (target.convex) return std::abs(overlapAlong(target, mover, normal)) <= tol;
    for (std::size_t i = 0; i < target.ring.size(); ++i)
        if (separates(target.edge(i), mover, normal, tol) && gapBetween(target.edge(i), mover) <= tol) return true;
    return false;
}

/// A convex figure on its way toward a target. Times are fractions of the motion.
struct Cast {
    Figure mover, target;
    Point motion;
    double tol;
    bool hasNeighbours = false;  // there are other targets
    double tie = 0;              // how much further on the contact may be, and still share the first one's t

    Cast(Figure moving, Point by, Figure still)
        : mover(std::move(moving)), target(std::move(still)), motion(by),
          tol(toleranceFor(swept(mover, motion), target)) {}

    Figure at(double t) const { return moved(mover, motion * t); }
    double depthAt(double t) const { return -gapBetween(at(t), target); }
    /// Also above 0 for a path that goes right through.
    double depthOfPathTo(double t) const { return -gapBetween(swept(mover, motion * t), target); }
    /// A mover with no width may be stopped by a seam that neither side would stop alone.
    bool mayMeetSeam() const { return (hasNeighbours || !target.convex) && -gapBetween(mover, mover) <= tol; }
    /// The reference may understate a depth in a concave target. There it tries moves of that length instead.
    bool startsDeeperThan(double limit) const {
        if (target.convex || depthAt(0) > limit) return depthAt(0) > limit;
        for (int i = 0; i < 64; ++i) {
            const Point way = Vec2::fromAngle(static_cast<float>(i) * 0.09817477F);
            if (gapBetween(moved(mover, way * limit), target) > 0) return false;
        }
        return depthAt(0) > 0;
    }
};

/// Whether another target is at a point of this one's surface, which may then be no surface of the whole solid.
/// The point, the gap that is left and the seam between the two may each be a tolerance, here and in isJoined.
bool isCovered(Point point, std::span<const Shape> targets, std::size_t id, double tol) {
    for (std::size_t other = 0; other < targets.size(); ++other)
        if (other != id && signedDistanceTo(figureOf(targets[other]), point) <= 3 * tol) return true;
    return false;
}

/// Whether another target meets this one, so that its own way out may not be a way out of the whole solid.
bool isJoined(std::span<const Shape> targets, std::size_t id, double tol) {
    for (std::size_t other = 0; other < targets.size(); ++other)
        if (other != id && gapBetween(figureOf(targets[other]), figureOf(targets[id])) <= 3 * tol) return true;
    return false;
}

void checkStartInside(Verdict& verdict, const Cast& cast, float t, Vec2 normal, bool isJoined = false) {
    const double depth = cast.depthAt(0);
    verdict.expect(t == 0, "a start inside is at t = 0");
    verdict.expect(cast.startsDeeperThan(cast.tol / 4), "touching is not inside");
    if (cast.target.convex && !isJoined)
        verdict.within(overlapAlong(cast.target, cast.mover, normal) - depth, cast.tol, "the normal leads out");
}

void checkArrival(Verdict& verdict, const Cast& cast, double t, Point normal, std::span<const Vec2> points) {
    verdict.expect(t >= 0 && t <= 1, "t is on the path");
    verdict.atMost(cast.depthOfPathTo(t), cast.tol, "the path up to t is clear");
    verdict.atMost(-cast.depthAt(t), cast.tol + cast.tie, "they touch at t");
    verdict.atMost(normal.dot(cast.motion), 1e-7 * cast.motion.length(), "the normal faces the motion");
    const bool closesSeam = cast.mayMeetSeam() && normal.dot(cast.motion) < -0.9999 * cast.motion.length();
    // The edges of one concave target tie as separate targets do.
    const double reach = cast.tol + (cast.target.convex ? cast.tie : cast.tol);
    verdict.expect(closesSeam || separates(cast.target, cast.at(t), normal, reach),
                   "the normal is square to the contact");
    // A point may be off by one tolerance, and the mover may stop short by another.
    for (const Vec2 point : points) {
        verdict.within(signedDistanceTo(cast.target, point), cast.tol, "the point is on the target");
        verdict.within(signedDistanceTo(cast.at(t), point), 2 * cast.tol + cast.tie, "the point is on the mover");
    }
}

/// On a grid, a path either cuts well into the target or only touches it.
void checkGridPath(Verdict& verdict, const Cast& cast, bool hit) {
    if (hit && (hasWidth(cast.mover) || (cast.target.convex && hasWidth(cast.target))))
        verdict.expect(cast.depthOfPathTo(1.01) > 1e-11, "sliding or leaving is no hit");
    // This looks past the path's end, where a graze that was within the tolerance has had room to deepen.
    if (!hit && cast.depthAt(1) >= 0)
        verdict.atMost(cast.depthOfPathTo(1.001), 8 * cast.tol, "a hit at the very end counts");
}

/// Whether the mover has cut into an edge of a concave target so slightly that this cast calls it touching, and is
/// still at that edge where it stops. A shorter cast has a finer tolerance, and may call the same depth inside.
bool stopsInGraze(const Cast& cast, double t) {
    for (std::size_t i = 0; i < cast.target.ring.size() && !cast.target.convex; ++i) {
        const Cast alone(cast.mover, cast.motion, cast.target.edge(i));
        if (alone.depthOfPathTo(t) > 0 && alone.depthOfPathTo(1) <= cast.tol && alone.depthAt(t) > -cast.tol)
            return true;
    }
    return false;
}

void checkNextCast(Verdict& verdict, const Operand& mover, Vec2 motion, const Shape& target, float t) {
    const Operand stopped =
        std::visit([&](const auto& shape) { return Operand(translated(shape, motion * t)); }, mover);
    const Figure figure = operandFigure(stopped), still = figureOf(target);
    // Rounding may dent a plain polygon, and then the reference cannot sweep it.
    const Cast next(swept(figure, {0, 0}), {0, 0}, still);
    verdict.atMost(next.depthAt(0), next.tol, "the mover stops outside");
    const std::optional<CastHit> hit = castOf(stopped, motion * 1e-9F, target);
    verdict.expect(!hit || !hit->startedInside, "the next cast does not start inside");
}

bool isOrdered(const std::vector<CastContact>& contacts) {
    return std::is_sorted(contacts.begin(), contacts.end(), [](const CastContact& a, const CastContact& b) {
        return a.t < b.t || (a.t == b.t && a.id < b.id);
    });
}

}  // namespace

std::string brokenRayLaws(const Ray& ray, const Shape& target, float maxDistance, Rigour rigour) {
    const Figure figure = figureOf(target), origin = figureOf(Point(ray.origin));
    const Point dir = ray.dir;
    const double beyond = 2 * std::max(reachAlong(figure, dir, ray.origin), 0.0);
    const bool endless = maxDistance > 1e30F;
    const double reach = endless ? beyond : precise(maxDistance);
    Cast cast(origin, dir * reach, figure);
    if (endless) cast.tol = toleranceFor(origin, figure);
    const double start = signedDistanceTo(figure, ray.origin);
    const std::optional<RayHit> hit = endless ? raycast(ray, target) : raycast(ray, target, maxDistance);

    Verdict verdict;
    if (start < -cast.tol) verdict.expect(hit && hit->startedInside, "a ray from inside starts inside");
    // A ray that starts on the surface may leave it.
    if (!hit && start > cast.tol) verdict.atMost(cast.depthOfPathTo(1), cast.tol, "a ray through the target hits");
    if (!hit && figure.convex && hasWidth(figure)) verdict.atMost(cast.depthOfPathTo(1), cast.tol, "going in hits");
    if (!hit && rigour == Rigour::grid && figure.exact && start > cast.tol && dir.x * dir.y == 0)
        verdict.expect(!ringsMeet(swept(origin, cast.motion), figure), "a ray that only touches hits");
    if (hit && hit->startedInside) {
        verdict.atMost(start, cast.tol, "a ray from outside does not start inside");
        verdict.expect(hit->t == 0 && hit->point == ray.origin, "a start inside is at the origin");
        if (ray.dir != Vec2{0, 0}) verdict.within((dir + hit->normal).length(), 1e-6, "its normal is -dir");
    } else if (hit) {
        verdict.expect(hit->t >= 0 && hit->t <= maxDistance, "t is within reach");
        cast.motion = dir * precise(hit->t);
        checkArrival(verdict, cast, 1, hit->normal, {&hit->point, 1});
    }
    if (hit) verdict.unit(hit->normal, "the normal has length 1");

    const double gap = gapBetween(swept(origin, dir * beyond), figure);
    if (std::abs(gap) > toleranceFor(origin, figure)) verdict.expect(overlaps(ray, target) == (gap < 0), "overlaps");
    if (rigour != Rigour::ordinary)
        verdict.expect(overlaps(ray, target) == overlaps(target, ray), "overlaps is the same both ways");
    return verdict.report([&] { return text(ray) + ", " + text(target) + ", " + text(maxDistance); });
}

std::string brokenCastLaws(const Operand& mover, Vec2 motion, const Shape& target, Rigour rigour) {
    const Figure figure = operandFigure(mover);
    if (!figure.convex) return "";
    const Cast cast(figure, motion, figureOf(target));
    const std::optional<CastHit> hit = castOf(mover, motion, target);

    Verdict verdict;
    if (cast.depthAt(0) > cast.tol) verdict.expect(hit && hit->startedInside, "a mover that is inside starts inside");
    if (!hit) verdict.atMost(cast.depthOfPathTo(1), cast.tol, "nothing tunnels");
    if (hit) verdict.unit(hit->normal, "the normal has length 1");
    if (hit && hit->startedInside) {
        checkStartInside(verdict, cast, hit->t, hit->normal);
    } else if (hit && verdict.expect(hit->count == 1 || hit->count == 2, "there are one or two points")) {
        checkArrival(verdict, cast, precise(hit->t), hit->normal,
                     std::span(hit->points).first(static_cast<std::size_t>(hit->count)));
        // A mover that was already touching, or slid on the way, may be deeper than a shorter cast would allow.
        if (rigour != Rigour::ordinary && cast.depthAt(0) <= 0 && !stopsInGraze(cast, precise(hit->t)))
            checkNextCast(verdict, mover, motion, target, hit->t);
    }
    if (rigour == Rigour::grid && !(hit && hit->startedInside)) checkGridPath(verdict, cast, hit.has_value());
    return verdict.report([&] { return textOf(mover) + ", " + text(motion) + ", " + text(target); });
}

std::string brokenContactLaws(const Operand& mover, Vec2 motion, std::span<const Shape> targets) {
    const Figure figure = operandFigure(mover);
    if (!figure.convex) return "";
    const auto [earliest, all] = contactsOf(mover, motion, targets);
    const double travel = Point(motion).length();
    double tol = 0;
    for (const Shape& target : targets) tol = std::max(tol, Cast(figure, motion, figureOf(target)).tol);

    Verdict verdict;
    verdict.expect(isOrdered(earliest) && isOrdered(all), "contacts are ordered by t, then id");
    verdict.expect(earliest.empty() == all.empty(), "both lists are empty or neither is");
    for (const std::vector<CastContact>* list : {&earliest, &all}) {
        for (const CastContact& contact : *list) {
            if (!verdict.expect(contact.id < targets.size() && contact.t >= 0, "the list is replaced")) break;
            Cast cast(figure, motion, figureOf(targets[contact.id]));
            verdict.unit(contact.normal, "the normal has length 1");
            if (contact.startedInside)
                checkStartInside(verdict, cast, contact.t, contact.normal, isJoined(targets, contact.id, tol));
            cast.tol = cast.tie = tol;
            cast.hasNeighbours = targets.size() > 1;
            if (!contact.startedInside)
                checkArrival(verdict, cast, precise(contact.t), contact.normal, {&contact.point, 1});
        }
    }
    if (!earliest.empty() && !all.empty()) {
        verdict.within(precise(earliest.front().t - all.front().t) * travel, tol, "both lists start together");
        verdict.atMost(precise(earliest.back().t - earliest.front().t) * travel, tol, "the earliest are ties");
    }
    for (std::size_t id = 0; id < targets.size() && verdict.passed(); ++id) {
        const std::optional<CastHit> alone = castOf(mover, motion, targets[id]);
        const auto hasId = [id](const CastContact& contact) { return contact.id == id; };
        const auto first = std::find_if(all.begin(), all.end(), hasId);
        if (!alone)
            verdict.expect(first == all.end() || -gapBetween(figure, figure) <= tol, "shapeCastAll adds no target");
        // At a seam, a depth that the contract leaves open is taken for touching.
        if (alone && first == all.end() && isCovered(alone->points[0], targets, id, tol) &&
            Cast(figure, motion, figureOf(targets[id])).depthOfPathTo(1) <= tol)
            continue;
        if (!alone || !verdict.expect(first != all.end(), "shapeCastAll has every target")) continue;
        verdict.atMost(precise(first->t - alone->t) * travel, tol, "shapeCastAll has the first contact");
        if (alone->t <= earliest.front().t && (alone->startedInside || !isCovered(alone->points[0], targets, id, tol)))
            verdict.expect(std::any_of(earliest.begin(), earliest.end(), hasId), "shapeCastEarliest has every tie");
    }
    return verdict.report([&] {
        std::string whole = textOf(mover) + ", " + text(motion);
        for (const Shape& target : targets) whole += ", " + text(target);
        return whole;
    });
}

void askEveryCast(const Operand& mover, Vec2 motion, std::span<const Shape> targets, float maxDistance) {
    [[maybe_unused]] static volatile float sink = 0;
    assertionFrom([&] {
        const Vec2 origin = std::visit([](const auto& shape) { return boundsOf(shape).min; }, mover);
        auto sum = static_cast<float>(contactsOf(mover, motion, targets).all.size());
        for (const Shape& target : targets) {
            const CastHit hit = castOf(mover, motion, target).value_or(CastHit{});
            if (hit.count < 0 || hit.count > 2) std::abort();
            sum += hit.t + hit.points[0].x + hit.normal.x;
            for (const Ray ray : {Ray{origin, motion}, Ray{origin, motion.normalized()}})
                sum += raycast(ray, target, maxDistance).value_or(RayHit{}).normal.x +
                       (overlaps(ray, target) ? 1.0F : 0.0F);
        }
        sink = sum;
    });
}

}  // namespace flatland::test
