// Rays and casts that are aimed at the seams of random levels, against the slow reference.
#include "levels.hpp"

#include <doctest/doctest.h>

#include <flatland/query/cast_many.hpp>

namespace flatland::test {
namespace {

/// A corner of one of the level's shapes, or the middle of an edge.
Vec2 seamIn(const Level& level, Random& random) {
    const Figure figure = figureOf(level.shapes[random.below(level.shapes.size())]);
    const std::size_t i = random.below(figure.ring.size());
    return ((figure.corner(i) + figure.corner(random.oneIn(4) ? i + 1 : i)) * 0.5).rounded();
}

std::string seamRayLaws(const Level& level, Random& random, Verdict& verdict) {
    const Vec2 origin = transformed(random.oneIn(2) ? random.gridPoint(6) : random.point(6), level.place);
    const Vec2 seam = seamIn(level, random);
    if (distance(origin, seam) < 0.25F) return "";
    const Ray ray = rayToward(origin, seam);
    const std::optional<WorldRayHit> hit = level.world.raycast(ray);

    // The slack is that of Level::hasNormal.
    const double away = level.surface.signedDistance(origin), slack = 4 * level.tolerance;
    if (away < -slack) verdict.expect(hit && hit->startedInside, "a ray from inside starts inside");
    if (away > slack) verdict.expect(!hit || !hit->startedInside, "a ray from outside does not start inside");
    if (away > slack && level.surface.signedDistance(seam) < -slack)
        verdict.expect(hit && hit->t < distance(origin, seam), "a ray does not reach a buried seam");
    if (hit && !hit->startedInside)
        verdict.expect(level.hasNormal(hit->point, hit->normal), "the surface has the ray's normal");
    if (verdict.passed()) return "";
    return "world.raycast(" + text(ray) + "), which gave " +
           (hit ? "normal " + text(hit->normal) + " at " + text(hit->point) : "nothing");
}

std::string seamCastLaws(const Level& level, Random& random, Verdict& verdict) {
    const Shape mover = moverIn(level, random);
    const Figure figure = figureOf(mover);
    if (level.surface.depthOf(figure) > level.tolerance / 8) return "";
    const Vec2 seam = seamIn(level, random);
    const Vec2 motion = (seam - figure.corner(random.below(figure.ring.size())).rounded()) * 1.5F;
    std::vector<CastContact> contacts, inWorld;
    shapeCastEarliest(mover, motion, level.shapes, contacts);
    level.world.shapeCastEarliest(mover, motion, inWorld);
    verdict.expect(contacts == inWorld, "a World gives what a range gives");

    std::string ghosts;
    for (const CastContact& contact : contacts)
        if (!contact.startedInside && !level.hasNormal(contact.point, contact.normal))
            ghosts += " [normal " + text(contact.normal) + " at " + text(contact.point) + " t " + text(contact.t) + "]";
    verdict.expect(ghosts.empty(), "the surface has the cast's normal");
    if (verdict.passed()) return "";
    return "shapeCastEarliest(" + text(mover) + ", " + text(motion) + ", level, out), which gave" + ghosts;
}

TEST_SUITE("strict") {
    TEST_CASE("in a level, a ray at a seam gets a normal of the surface") {
        for (const Placing placing : placings) CHECK_EQ(complaintsInLevels(placing, 30, seamRayLaws), "");
    }
    TEST_CASE("in a level, a cast at a seam gets normals of the surface") {
        for (const Placing placing : placings) CHECK_EQ(complaintsInLevels(placing, 30, seamCastLaws), "");
    }
}

}  // namespace
}  // namespace flatland::test
