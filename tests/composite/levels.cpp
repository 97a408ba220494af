#include "levels.hpp"

#include "../support/assertion.hpp"
#include "../support/shapes.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

namespace flatland::test {
namespace {

enum class Style { tiles, triangles, boxes, segments, outline, mixed };

constexpr int casesInALevel = 8;

/// A corner of the cells, which are 2 wide.
Vec2 cellCorner(Random& random) { return random.gridPoint(1) * 2; }

Shape cellTriangle(Random& random, Vec2 low) {
    std::vector<Vec2> points{low, low + Vec2{2, 0}, low + Vec2{2, 2}, low + Vec2{0, 2}};
    points.erase(points.begin() + random.whole(0, 3));
    if (random.oneIn(2)) return *makeConvex(Polygon{points});
    return Polygon{points};
}

/// Hills and cliffs on a flat base, with a pit in the middle so that it is concave.
Polygon skyline(Random& random) {
    Polygon outline{{{4, -2}, {-2, -2}}};
    for (const float x : {-2.0F, 0.0F, 2.0F}) {
        const auto height = [&] { return static_cast<float>(x == 0 ? random.whole(-1, 0) : random.whole(1, 3)); };
        const float left = height(), right = random.oneIn(2) ? left : height();
        outline.points.insert(outline.points.end(), {{x, left}, {x + 2, right}});
    }
    return random.oneIn(2) ? outline : redrawn(random, outline);
}

void addShapes(Random& random, Style style, std::vector<Shape>& shapes) {
    const Vec2 low = cellCorner(random);
    switch (style) {
    case Style::tiles: shapes.emplace_back(AABB{low, low + Vec2{2, 2}}); break;
    case Style::triangles: shapes.push_back(cellTriangle(random, low)); break;
    case Style::boxes: {
        const Vec2 corner = random.gridPoint(2);
        shapes.emplace_back(AABB{corner, corner + Vec2{2, 2} + random.gridPoint(1)});
        break;
    }
    case Style::segments: {
        const Vec2 step = cellCorner(random), stride = step == Vec2{0, 0} ? Vec2{2, 0} : step;
        shapes.emplace_back(Segment{low, low + stride});
        if (random.oneIn(2)) shapes.emplace_back(Segment{low - stride, low});
        break;
    }
    case Style::outline: shapes.emplace_back(translated(skyline(random), shapes.empty() ? Vec2{0, 0} : low)); break;
    case Style::mixed: addShapes(random, static_cast<Style>(random.below(5)), shapes); break;
    }
}

Figure placedExactly(Figure figure, Point position, float angle) {
    const Point x{std::cos(precise(angle)), std::sin(precise(angle))}, y{-x.y, x.x};
    for (Point& point : figure.ring) point = position + x * point.x + y * point.y;
    return figure;
}

Level levelOf(Random& random, Style style, Placing placing) {
    std::vector<Shape> shapes;
    for (int left = style == Style::outline ? random.whole(1, 2) : random.whole(2, 8); left > 0; --left)
        addShapes(random, style, shapes);

    const bool turns = placing == Placing::turned || (placing == Placing::distant && random.oneIn(2));
    const float angle = turns ? random.angle() : 0;
    const Vec2 position = placing == Placing::distant ? random.direction() * 1000 : Vec2{0, 0};
    const Transform place = Transform::fromAngle(position, angle);
    std::vector<Figure> figures;
    for (Shape& shape : shapes) {
        figures.push_back(placedExactly(figureOf(shape), position, angle));
        shape = turns ? transformed(shape, place) : translated(shape, position);
    }
    // A level and its movers fit in a box of this size.
    constexpr double size = 16;
    const double tolerance = 2e-6 * size + 2.5e-7 * (Point(position).length() + size / 2);
    return {placing, place, shapes, worldOf(shapes), Surface(figures), tolerance};
}

Shape placedIn(const Level& level, const Shape& shape) {
    const Vec2 origin = transformed(Vec2{0, 0}, level.place);
    return level.place == Transform{origin} ? translated(shape, origin) : transformed(shape, level.place);
}

int numberFromEnvironment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? static_cast<int>(std::strtol(value, nullptr, 10)) : 1;
}

std::string levelText(const Level& level) {
    std::string list;
    for (const Shape& shape : level.shapes) list += (list.empty() ? "" : ", ") + text(shape);
    return "\n  in std::vector<Shape>{" + list + "}\n";
}

}  // namespace

World worldOf(const std::vector<Shape>& shapes) {
    World world;
    for (const Shape& shape : shapes) world.add(shape);
    return world;
}

Shape moverIn(const Level& level, Random& random) {
    const bool linesUp = random.oneIn(2);
    const Vec2 center = Vec2{1, 1} + (linesUp ? random.gridPoint(8) * 0.5F : random.point(4));
    if (random.oneIn(8)) return placedIn(level, Circle{center, 0});
    const Kind kind = convexKinds[random.below(convexKinds.size())];
    if (!linesUp) return placedIn(level, randomShape(random, kind, center, random.uniform(0.3F, 1.5F)));
    const Shape shape = scaled(gridShape(random, kind, {0, 0}, 2), 0.5F);
    return placedIn(level, translated(shape, center));
}

Shape outlineIn(const Level& level, Random& random) {
    if (random.oneIn(2)) return placedIn(level, starPolygon(random, 7, random.point(4), 0.4F, 2));
    const Polygon outline = scaled(skyline(random), random.oneIn(2) ? 1 : 0.5F);
    return placedIn(level, translated(outline, random.gridPoint(8) * 0.5F));
}

std::string complaintsInLevels(Placing placing, int rounds, LevelLaws laws) {
    Random random(static_cast<std::uint64_t>(numberFromEnvironment("FLATLAND_SEED")) * 100 +
                  static_cast<std::uint64_t>(placing));
    std::map<std::string, std::pair<int, std::string>> broken;
    const int styles = static_cast<int>(Style::mixed) + 1;
    for (int round = styles * rounds * numberFromEnvironment("FLATLAND_ROUNDS"); round > 0; --round) {
        const Level level = levelOf(random, static_cast<Style>(round % styles), placing);
        for (int i = 0; i < casesInALevel; ++i) {
            Verdict verdict;
            std::string call;
            const std::string tripped(assertionFrom([&] { call = laws(level, random, verdict); }));
            verdict.expect(tripped.empty(), tripped.c_str());
            const std::string complaint = verdict.report([&] { return call + levelText(level); });
            if (complaint.empty()) continue;
            auto& [count, shortest] = broken[complaint.substr(0, complaint.find_first_of(":\n"))];
            if (count++ == 0 || complaint.size() < shortest.size()) shortest = complaint;
        }
    }
    std::string complaints;
    for (const auto& [law, found] : broken)
        complaints += "\n" + std::to_string(found.first) + " times: " + found.second;
    return complaints;
}

}  // namespace flatland::test
