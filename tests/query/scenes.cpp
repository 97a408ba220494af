#include "scenes.hpp"

#include "../support/assertion.hpp"
#include "../support/shapes.hpp"

#include <flatland/shapes/bounds.hpp>

#include <cstdlib>
#include <map>
#include <optional>

namespace flatland::test {
namespace {

/// Nothing stands for a bare point.
using Choice = std::optional<Kind>;

int setting(const char* name, int otherwise) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
    return value != nullptr ? static_cast<int>(std::strtol(value, nullptr, 10)) : otherwise;
}

float powerOfTen(Random& random, int low, int high) {
    float power = random.uniform(1, 10);
    const int exponent = random.whole(low, high);
    for (int i = 0; i < std::abs(exponent); ++i) power *= exponent > 0 ? 10.0F : 0.1F;
    return power;
}

Operand anywhere(Random& random, Choice kind, Vec2 center, float size) {
    return kind ? Operand(randomShape(random, *kind, center, size)) : Operand(center);
}

Operand onGrid(Random& random, Choice kind, Vec2 center, int reach) {
    if (!kind) return center + random.gridPoint(reach);
    return gridShape(random, *kind, center, reach);
}

Operand shifted(const Operand& operand, Vec2 by) {
    return std::visit([by](const auto& shape) { return Operand(translated(shape, by)); }, operand);
}

Scene looseScene(Random& random, Choice first, Choice second, Vec2 center, float sizeA, float sizeB) {
    const float size = sizeA + sizeB;
    const Vec2 offset = random.point(size * 0.8F), aim = random.point(size * 0.6F);
    const float overshoot = random.oneIn(6) && size < 1e4F ? powerOfTen(random, 1, 3) : random.uniform(-0.3F, 2);
    const Vec2 lead = random.oneIn(8) && size < 1e4F ? offset * powerOfTen(random, 0, 3) : offset;
    return {anywhere(random, first, center + lead, sizeA), anywhere(random, second, center, sizeB),
            (aim - lead) * (lead == offset ? overshoot : 2), size * random.uniform(0, 0.3F), Rigour::strict};
}

Scene gridScene(Random& random, Choice first, Choice second, int reach) {
    const Vec2 offset = random.gridPoint(reach + 1);
    Vec2 motion = random.gridPoint(reach + 1) - offset;
    if (random.oneIn(3)) (random.oneIn(2) ? motion.x : motion.y) = 0;
    return {onGrid(random, first, offset, reach), onGrid(random, second, {0, 0}, random.whole(reach, 2 * reach)),
            motion, static_cast<float>(random.whole(0, 2)), Rigour::grid};
}

Scene redrawnScene(Random& random, Choice first, Choice second) {
    Scene scene = gridScene(random, first, second, random.whole(2, 8));
    for (Operand* operand : {&scene.a, &scene.b})
        if (Polygon* polygon = std::get_if<Polygon>(std::get_if<Shape>(operand))) *polygon = redrawn(random, *polygon);
    return scene;
}

Scene skewedScene(Random& random, Choice first, Choice second) {
    Scene scene = gridScene(random, first, second, 2);
    const float scale = powerOfTen(random, -2, 2);
    const Transform place{random.point(scale * 10), random.oneIn(2) ? Vec2{1, 0} : random.direction()};
    for (Operand* operand : {&scene.a, &scene.b}) {
        if (Vec2* point = std::get_if<Vec2>(operand)) *point = transformed(*point * scale, place);
        else if (place.axis.y == 0) *operand = translated(scaled(std::get<Shape>(*operand), scale), place.position);
        else *operand = transformed(scaled(std::get<Shape>(*operand), scale), place);
    }
    return {scene.a, scene.b, transformed(scene.motion * scale, {{0, 0}, place.axis}), scene.margin * scale,
            Rigour::strict};
}

/// Moves `a` in from afar until it touches, by steps as long as the gap, and then a hair on or back.
Scene grazingScene(Random& random, Choice first, Choice second) {
    const float size = powerOfTen(random, -1, 2);
    const Vec2 center = random.point(size * 4), heading = random.direction();
    Scene scene{anywhere(random, first, center - heading * (size * 3), size), anywhere(random, second, center, size),
                random.point(size), size * 1e-6F, Rigour::strict};
    const Figure a = operandFigure(scene.a), b = operandFigure(scene.b);
    double travel = 0;
    for (int step = 0; step < 24 && travel < precise(size) * 4; ++step) {
        const double gap = gapBetween(moved(a, Point(heading) * travel), b);
        if (gap < precise(size) * 1e-9) break;
        travel += gap;
    }
    scene.a = shifted(scene.a, (Point(heading) * travel + random.point(size * powerOfTen(random, -8, -6))).rounded());
    return scene;
}

Operand sliver(Random& random, Choice kind, Vec2 center, float angle) {
    const float length = random.uniform(20, 100), width = powerOfTen(random, -5, -1);
    const Vec2 along = Vec2::fromAngle(angle);
    if (kind == Kind::obb) return OBB{center, {length, width}, angle};
    if (kind == Kind::aabb) return boxFromCenter(center, {length, width});
    if (kind == Kind::capsule) return Capsule{center - along * length, center + along * length, width};
    if (kind == Kind::segment) return Segment{center - along * length, center + along * length};
    if (!kind || kind == Kind::circle) return anywhere(random, kind, center, width);

    Polygon outline = starPolygon(random, 3 + random.below(6), {0, 0}, 0.5F, 1);
    for (Vec2& p : outline.points) p = center + along * (p.x * length) + along.perp() * (p.y * width);
    if (kind == Kind::prepared) return *makeConvex(wrapped(outline.points));
    return kind == Kind::convex ? wrapped(outline.points) : outline;
}

Scene sliverScene(Random& random, Choice first, Choice second) {
    const float angle = random.oneIn(2) ? 0 : random.angle(), tilt = powerOfTen(random, -8, -2);
    const Vec2 along = Vec2::fromAngle(angle), across = along.perp() * powerOfTen(random, -4, -1);
    const Vec2 center{300, 300}, offset = along * random.uniform(-100, 100);
    return {sliver(random, first, center + offset + across, angle + tilt), sliver(random, second, center, angle),
            -(offset + across * random.uniform(0, 3)), 0.01F, Rigour::strict};
}

Scene sceneOf(Random& random, Family family, Choice first, Choice second) {
    const float size = powerOfTen(random, -1, 2);
    const Vec2 nearby = random.point(3);
    switch (family) {
    case Family::redrawn: return redrawnScene(random, first, second);
    case Family::grid: return gridScene(random, first, second, random.whole(1, 3));
    case Family::skewedGrid: return skewedScene(random, first, second);
    case Family::grazing: return grazingScene(random, first, second);
    case Family::slivers: return sliverScene(random, first, second);
    case Family::lopsided: {
        const float other = size * powerOfTen(random, 2, 4);
        if (random.oneIn(2)) return looseScene(random, first, second, nearby * size, size, other);
        return looseScene(random, first, second, nearby * size, other, size);
    }
    case Family::distant: {
        const float away = powerOfTen(random, 3, 7) * 3, across = away * powerOfTen(random, -6, -4);
        return looseScene(random, first, second, nearby * away, across, across);
    }
    case Family::tiny: return looseScene(random, first, second, nearby * 1e-5F, 3e-6F, 3e-6F);
    case Family::ordinary: break;
    }
    Scene scene = looseScene(random, first, second, nearby * size, size, size * random.uniform(0.3F, 3));
    scene.rigour = Rigour::ordinary;
    return scene;
}

}  // namespace

Shape Scene::target() const {
    const Vec2* point = std::get_if<Vec2>(&b);
    return point != nullptr ? Shape(Polygon{{*point}}) : std::get<Shape>(b);
}

std::string complaintsAbout(Family family, int rounds,
                            const std::function<std::string(const Scene&, Random&)>& brokenLaws) {
    std::vector<Choice> choices(allKinds.begin(), allKinds.end());
    choices.emplace_back();
    Random random(static_cast<std::uint64_t>(setting("FLATLAND_SEED", 1)) * 100 + static_cast<std::uint64_t>(family));

    // For each law that is broken, how often, and the case that is shortest to read.
    std::map<std::string, std::pair<int, std::string>> broken;
    for (int round = rounds * setting("FLATLAND_ROUNDS", 1); round > 0; --round) {
        for (const Choice first : choices) {
            for (const Choice second : choices) {
                const Scene scene = sceneOf(random, family, first, second);
                std::string complaint;
                const std::string_view tripped = assertionFrom([&] { complaint = brokenLaws(scene, random); });
                if (!tripped.empty())
                    complaint = std::string(tripped) + "\n  for " + textOf(scene.a) + ", " + text(scene.motion) + ", " +
                                textOf(scene.b);
                if (complaint.empty()) continue;
                auto& [count, shortest] = broken[complaint.substr(0, complaint.find_first_of(":\n"))];
                if (count++ == 0 || complaint.size() < shortest.size()) shortest = complaint;
            }
        }
    }
    std::string report;
    for (const auto& [law, cases] : broken) report += "\n" + std::to_string(cases.first) + " times: " + cases.second;
    return report;
}

}  // namespace flatland::test
