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

/// About a corner of the shape, about a place near it, or about the origin with a turn that takes it as far.
std::pair<Shape, Sweep> sweepOf(const Shape& shape, Vec2 motion, Random& random) {
    const Figure figure = figureOf(shape);
    const float size = halfSize(boundsOf(shape)).length() + motion.length() / 4;
    const Vec2 corner = figure.corner(random.bits()).rounded();
    const std::array turns{random.uniform(-1, 1), random.uniform(-8, 8), random.uniform(-1e-4F, 1e-4F), 1.5707964F,
                           -maxTurn};
    const float turn = turns[random.below(random.oneIn(8) ? 5 : 4)];
    if (random.oneIn(6)) return {shape, {{}, motion, turn * std::min(1.0F, size / (corner.length() + FLT_MIN))}};

    const Vec2 pivot = random.oneIn(2) ? corner : corner + random.point(size);
    const Transform from{pivot, random.oneIn(2) ? Vec2{1, 0} : random.direction()};
    const Shape centered = translated(shape, -pivot);
    return {from.axis.y == 0 ? centered : transformed(centered, inverse({{0, 0}, from.axis})), {from, motion, turn}};
}

std::string turningLaws(const Scene& scene, Random& random) {
    const Vec2* point = std::get_if<Vec2>(&scene.a);
    const Shape mover = point != nullptr ? Circle{*point, 0} : std::get<Shape>(scene.a);
    const Vec2 motion = random.oneIn(4) ? Vec2{0, 0} : scene.motion;
    const auto [local, sweep] = sweepOf(mover, motion, random);
    if (!random.oneIn(3)) return brokenTurningLaws(local, sweep, scene.target(), {});
    const auto [target, targetSweep] = sweepOf(scene.target(), scene.motion * random.uniform(-1, 1), random);
    const float turn = random.oneIn(4) ? 0 : 1;
    return brokenTurningLaws(local, {sweep.from, motion, sweep.turn * turn}, target,
                             {targetSweep.from, targetSweep.motion, random.oneIn(4) ? 0 : targetSweep.turn});
}

void checkFamily(Family family) {
    CHECK_EQ(complaintsAbout(family, 12, pairLaws), "");
    CHECK_EQ(complaintsAbout(family, 20, collideLaws), "");
    CHECK_EQ(complaintsAbout(family, 6, rayLaws), "");
    CHECK_EQ(complaintsAbout(family, 8, castLaws), "");
    CHECK_EQ(complaintsAbout(family, 2, contactLaws), "");
    CHECK_EQ(complaintsAbout(family, 3, turningLaws), "");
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
