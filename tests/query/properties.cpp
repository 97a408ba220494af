// Every pair of kinds, in every family of scenes, against the slow reference.
#include "../support/shapes.hpp"
#include "scenes.hpp"

#include <doctest/doctest.h>

#include <flatland/flatland.hpp>

namespace flatland::test {
namespace {

std::string pairLaws(const Scene& scene, Random& /*random*/) { return brokenPairLaws(scene.a, scene.b, scene.rigour); }

std::string collideLaws(const Scene& scene, Random& /*random*/) {
    return brokenCollideLaws(scene.a, scene.b, scene.margin, scene.rigour);
}

std::string rayLaws(const Scene& scene, Random& random) {
    const Figure from = operandFigure(scene.a);
    const Ray ray{from.corner(random.bits()).rounded(), scene.motion.normalized()};
    return brokenRayLaws(ray, scene.target(), random.oneIn(2) ? FLT_MAX : scene.motion.length(), scene.rigour);
}

std::string castLaws(const Scene& scene, Random& /*random*/) {
    return brokenCastLaws(scene.a, scene.motion, scene.target(), scene.rigour);
}

/// The target, a twin that ties with it, and one further along or to the side.
std::string contactLaws(const Scene& scene, Random& random) {
    const Vec2 aside = random.oneIn(2) ? scene.motion * 0.5F : halfSize(boundsOf(scene.target())).perp();
    std::vector<Shape> targets{scene.target(), translated(scene.target(), aside)};
    if (random.oneIn(4)) targets.push_back(scene.target());
    random.shuffle(targets);
    return brokenContactLaws(scene.a, scene.motion, targets);
}

void checkFamily(Family family) {
    CHECK_EQ(complaintsAbout(family, 12, pairLaws), "");
    CHECK_EQ(complaintsAbout(family, 20, collideLaws), "");
    CHECK_EQ(complaintsAbout(family, 6, rayLaws), "");
    CHECK_EQ(complaintsAbout(family, 8, castLaws), "");
    CHECK_EQ(complaintsAbout(family, 2, contactLaws), "");
}

TEST_CASE("the laws hold for ordinary shapes") { checkFamily(Family::ordinary); }

TEST_SUITE("strict") {
    TEST_CASE("the laws hold on a small grid") { checkFamily(Family::grid); }
    TEST_CASE("the laws hold for outlines as people draw them") { checkFamily(Family::redrawn); }
    TEST_CASE("the laws hold on a skewed grid") { checkFamily(Family::skewedGrid); }
    TEST_CASE("the laws hold for shapes that graze") { checkFamily(Family::grazing); }
    TEST_CASE("the laws hold for a small shape and a huge one") { checkFamily(Family::lopsided); }
    TEST_CASE("the laws hold for slivers") { checkFamily(Family::slivers); }
    TEST_CASE("the laws hold far from the origin") { checkFamily(Family::distant); }
    TEST_CASE("the laws hold for tiny shapes") { checkFamily(Family::tiny); }
}

}  // namespace
}  // namespace flatland::test
