// collideAll in random levels, against the slow reference.
#include "../support/shapes.hpp"
#include "levels.hpp"

#include <doctest/doctest.h>

#include <flatland/shapes/measures.hpp>

#include <algorithm>
#include <tuple>

namespace flatland::test {
namespace {

float someMargin(Random& random) { return random.oneIn(2) ? 0 : 0.25F * static_cast<float>(random.whole(1, 3)); }

double deepestOf(const std::vector<Collision>& contacts) {
    double deepest = -1e9;
    for (const Collision& contact : contacts) deepest = std::max(deepest, precise(contact.manifold.depth));
    return deepest;
}

/// The contacts with the range, which must be well formed and the same as with the World.
std::vector<Collision> checkedContacts(const Level& level, const Shape& shape, float margin, Verdict& verdict) {
    std::vector<Collision> contacts, inWorld;
    collideAll(shape, level.shapes, contacts, margin);
    level.world.collideAll(shape, inWorld, margin);
    verdict.expect(contacts == inWorld, "a World gives what a range gives");

    const auto outOfOrder = [](const Collision& a, const Collision& b) {
        return std::tie(a.id, a.partB, a.partA) >= std::tie(b.id, b.partB, b.partA);
    };
    verdict.expect(std::adjacent_find(contacts.begin(), contacts.end(), outOfOrder) == contacts.end(),
                   "contacts come in order of id, partB and partA");
    for (const Collision& contact : contacts) {
        verdict.unit(contact.manifold.normal, "the normal is a unit vector");
        verdict.expect(contact.manifold.count == 1 || contact.manifold.count == 2, "there are one or two points");
        verdict.atMost(-precise(contact.manifold.depth), precise(margin) + level.tolerance,
                       "a contact is within the margin");
    }
    return contacts;
}

std::string collisionsText(const std::vector<Collision>& contacts) {
    std::string list;
    for (const Collision& contact : contacts) {
        const Manifold& manifold = contact.manifold;
        list += " [id " + std::to_string(contact.id) + " normal " + text(manifold.normal);
        for (int i = 0; i < manifold.count; ++i) {
            const ContactPoint& end = manifold.points.at(static_cast<std::size_t>(i));
            list += " at " + text(end.point) + " depth " + text(end.depth);
        }
        list += "]";
    }
    return contacts.empty() ? " nothing" : list;
}

std::string contactsCall(const Shape& shape, float margin, const std::vector<Collision>& contacts) {
    return "collideAll(" + text(shape) + ", level, out, " + text(margin) + "), which gave" + collisionsText(contacts);
}

/// Where the shape's own face meets a corner, clipping adds a second point along the corner's edge, as collide does. So
/// the normal need be the surface's at only one of the two.
void checkOnSurface(const Level& level, const std::vector<Collision>& contacts, Verdict& verdict) {
    bool allExposed = true, noGhosts = true;
    for (const Collision& contact : contacts) {
        const Manifold& manifold = contact.manifold;
        bool hasNormal = false;
        for (int i = 0; i < manifold.count; ++i) {
            const ContactPoint& end = manifold.points.at(static_cast<std::size_t>(i));
            const Point onSolid = Point(end.point) - Point(manifold.normal) * precise(end.depth / 2);
            // The point, its depth, its normal and the level's corners may each put this off by a tolerance.
            allExposed = allExposed && std::abs(level.surface.signedDistance(onSolid)) <= 4 * level.tolerance;
            hasNormal = hasNormal || level.hasNormal(onSolid, -manifold.normal);
        }
        noGhosts = noGhosts && hasNormal;
    }
    if (verdict.expect(allExposed, "a contact is on exposed surface"))
        verdict.expect(noGhosts, "the surface has the contact's normal");
}

std::string convexContactLaws(const Level& level, Random& random, Verdict& verdict) {
    const Shape shape = moverIn(level, random);
    const float margin = someMargin(random);
    const std::vector<Collision> contacts = checkedContacts(level, shape, margin, verdict);
    checkOnSurface(level, contacts, verdict);

    // One tolerance for the query, and one for the rounding of the level's corners.
    const double depth = level.surface.depthOf(figureOf(shape)), slack = 2 * level.tolerance;
    if (depth > slack && hasWidth(figureOf(shape)))
        verdict.expect(deepestOf(contacts) > 0, "a shape with width that overlaps is pushed");
    else if (depth > slack) verdict.expect(!contacts.empty(), "a shape that overlaps has a contact");
    else if (depth < -precise(margin) - slack) verdict.expect(contacts.empty(), "past the margin there is no contact");
    else if (margin > 0 && depth > slack - precise(margin))
        verdict.expect(!contacts.empty(), "within the margin there is a contact");

    if (const auto* circle = std::get_if<Circle>(&shape)) {
        const double away = level.surface.signedDistance(circle->center), sunk = precise(circle->radius) - away;
        if (away > slack && sunk > slack - precise(margin))
            verdict.within(deepestOf(contacts) - sunk, slack, "a circle's deepest contact is the true one");
    }
    return verdict.passed() ? "" : contactsCall(shape, margin, contacts);
}

std::string concaveContactLaws(const Level& level, Random& random, Verdict& verdict) {
    const Shape shape = outlineIn(level, random);
    const float margin = someMargin(random);
    const std::vector<Collision> contacts = checkedContacts(level, shape, margin, verdict);
    double gap = 1e9;
    for (const Figure& part : trapezoidsOf(figureOf(shape))) gap = std::min(gap, level.surface.gapTo(part));
    // As for a convex shape, but here both sides have corners that are rounded.
    const double slack = 4 * level.tolerance;
    if (gap < -slack) verdict.expect(!contacts.empty(), "an outline that overlaps has a contact");
    if (gap > precise(margin) + slack) verdict.expect(contacts.empty(), "past the margin there is no contact");
    checkOnSurface(level, contacts, verdict);
    return verdict.passed() ? "" : contactsCall(shape, margin, contacts);
}

std::string convexPairLaws(const Level& level, Random& random, Verdict& verdict) {
    const Shape a = moverIn(level, random), other = moverIn(level, random);
    const Shape b = translated(other, centroid(a) - centroid(other) + random.gridPoint(2) * 0.5F);
    const auto* outline = std::get_if<Polygon>(&b);
    if (outline != nullptr && !isConvex(*outline)) return "";
    const float margin = someMargin(random);
    std::vector<Collision> contacts, expected;
    collideAll(a, b, contacts, margin);
    if (const std::optional<Manifold> manifold = collide(a, b, margin)) expected.push_back({0, 0, 0, *manifold});
    verdict.expect(contacts == expected, "two convex shapes give what collide gives");
    return verdict.passed() ? ""
                            : "collideAll(" + text(a) + ", " + text(b) + ", out, " + text(margin) + ") gave" +
                                  collisionsText(contacts) + ", and collide gave" + collisionsText(expected);
}

TEST_SUITE("strict") {
    TEST_CASE("in a level, a convex shape's contacts keep the laws") {
        for (const Placing placing : placings) CHECK_EQ(complaintsInLevels(placing, 30, convexContactLaws), "");
    }
    TEST_CASE("in a level, a concave outline's contacts keep the laws") {
        for (const Placing placing : placings) CHECK_EQ(complaintsInLevels(placing, 4, concaveContactLaws), "");
    }
    TEST_CASE("in a level, two convex shapes by themselves give what collide gives") {
        for (const Placing placing : placings) CHECK_EQ(complaintsInLevels(placing, 10, convexPairLaws), "");
    }
}

}  // namespace
}  // namespace flatland::test
