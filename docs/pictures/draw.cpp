// Draws the manual's pictures into the current folder. Every contact, piece and path in them is flatland's own answer.
#include <flatland/debug.hpp>
#include <flatland/regions.hpp>

#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

namespace fl = flatland;

namespace {

constexpr const char *blue = "#5aa9ff", *green = "#4fd6a0", *violet = "#c792ff", *amber = "#ffb830", *red = "#ff6b6b",
                     *grey = "#8c98af";

fl::SvgStyle solid(const char* color, const char* label = "") { return {.label = label, .color = color}; }
fl::SvgStyle ghost(const char* color) { return {.color = color, .fill = 0, .dashed = true}; }

/// A page on which one unit is one pixel.
fl::Svg page(float height) { return fl::Svg({.size = 768, .view = fl::AABB{{0, 0}, {720, height}}}); }

void save(const fl::Svg& svg, const std::string& name) {
    if (svg.save(name + ".svg")) return;
    std::cerr << "Cannot write " << name << ".svg\n";
    std::exit(1);
}

void caption(fl::Svg& svg, fl::Vec2 at, const char* words) { svg.text(at, {.label = words}); }

fl::Polygon notched(fl::Vec2 at) {
    return fl::translated(fl::Polygon{{{0, 0}, {45, 0}, {55, 75}, {115, 75}, {125, 0}, {170, 0}, {170, 120}, {0, 120}}},
                          at);
}

void shapes() {
    fl::Svg svg = page(300);
    const fl::Segment segment{{25, 90}, {140, 20}};
    svg.add(segment).add(segment.a, solid(amber, "a")).add(segment.b, solid(amber, "b"));
    const fl::Circle circle{{270, 55}, 52};
    svg.add(circle).add(circle.center, solid(amber, "center")).arrow(circle.center, {52, 0}, solid(amber));
    svg.text({290, 69}, solid(amber, "radius"));
    const fl::AABB box{{390, 20}, {510, 95}};
    svg.add(box).add(box.min, solid(amber, "min")).add(box.max, solid(amber)).text({530, 103}, solid(amber, "max"));
    const fl::OBB turned{{635, 55}, {62, 32}, -0.4F};
    const fl::Vec2 axis = fl::Vec2::fromAngle(turned.angle);
    svg.add(turned).add(turned.center, solid(amber)).arrow(turned.center, axis * turned.half.x, solid(amber, "half"));
    svg.arrow(turned.center, axis.perp() * turned.half.y, solid(amber));

    const fl::Capsule capsule{{45, 240}, {120, 205}, 30};
    svg.add(capsule).add(capsule.a, solid(amber, "a")).add(capsule.b, solid(amber, "b"));
    const std::vector<fl::Vec2> core{{225, 245}, {235, 195}, {290, 182}, {320, 225}, {285, 255}};
    svg.add(fl::makeConvex(core, 14)).add(fl::Polygon{core}, ghost(amber));
    svg.add(fl::Polygon{{{390, 185}, {445, 210}, {495, 170}, {515, 255}, {455, 240}, {405, 268}}});
    svg.add(fl::rayToward({580, 255}, {680, 215}), solid(green)).text({580, 235}, solid(amber, "origin"));

    const std::vector<const char*> names{"Segment", "Circle",        "AABB",    "OBB",
                                         "Capsule", "ConvexPolygon", "Polygon", "Ray"};
    for (std::size_t i = 0; i < names.size(); ++i)
        caption(svg, {85 + 183 * static_cast<float>(i % 4), i < 4 ? 128.0F : 294.0F}, names[i]);
    save(svg, "shapes");
}

void inflation() {
    fl::Svg svg = page(180);
    const std::vector<fl::Shape> all{
        fl::Segment{{20, 115}, {85, 35}}, fl::AABB{{150, 40}, {230, 115}},
        *fl::makeConvex({{295, 115}, {375, 115}, {335, 35}}), fl::Polygon{{{450, 115}, {530, 115}, {490, 35}}},
        fl::Polygon{{{595, 30}, {640, 30}, {645, 85}, {660, 85}, {665, 45}, {705, 45}, {705, 115}, {595, 115}}}};
    const std::vector<const char*> names{"Segment", "AABB", "ConvexPolygon", "Polygon", "a notch closes"};
    for (std::size_t i = 0; i < all.size(); ++i) {
        const fl::Shape grown = fl::inflate(all[i], 15);
        svg.add(grown, {.color = amber, .fill = 0.06F, .dashed = true}).add(all[i], solid(blue));
        caption(svg, {fl::centroid(fl::boundsOf(grown)).x, 168}, names[i]);
    }
    save(svg, "inflate");
}

void overlap() {
    fl::Svg svg = page(190);
    const auto pair = [&](const fl::Shape& a, const fl::Shape& b, float x, const std::string& words) {
        const bool touching = fl::overlaps(a, b);
        svg.add(a, solid(blue)).add(b, solid(touching ? amber : green));
        svg.text({x, 160}, solid(grey, words.c_str())).text({x, 182}, {.label = touching ? "true" : "false"});
    };
    pair(fl::AABB{{0, 30}, {70, 120}}, fl::Circle{{105, 75}, 35}, 70, "touching");
    pair(fl::Circle{{250, 70}, 60}, fl::OBB{{255, 75}, {28, 16}, 0.6F}, 250, "inside");
    pair(fl::Segment{{365, 120}, {480, 25}}, fl::Segment{{375, 30}, {475, 115}}, 425, "crossing");
    pair(notched({545, 10}), fl::Circle{{630, 45}, 24}, 630, "in a notch");
    save(svg, "overlaps");
}

void manifolds() {
    fl::Svg svg = page(230);
    const auto pair = [&](const fl::Shape& a, const fl::Shape& b, float margin) {
        const fl::Manifold manifold = fl::collide(a, b, margin).value();
        svg.add(a, solid(blue)).add(b, solid(green)).add(manifold, solid(amber));
        svg.add(fl::translated(b, manifold.normal * manifold.depth), ghost(green));
        svg.text({fl::centroid(a).x, 172}, solid(blue, "A"));
        svg.text(fl::centroid(b) - fl::Vec2{0, margin > 0 ? 28.0F : 8.0F}, solid(green, "B"));
    };
    pair(fl::AABB{{10, 120}, {200, 190}}, fl::OBB{{105, 82}, {48, 40}, 0.6F}, 0);
    pair(fl::AABB{{265, 120}, {455, 190}}, fl::AABB{{305, 55}, {415, 144}}, 0);
    pair(fl::AABB{{520, 120}, {710, 190}}, fl::Circle{{615, 42}, 46}, 40);
    caption(svg, {105, 220}, "a corner: one point");
    caption(svg, {360, 220}, "flat on flat: two points");
    caption(svg, {615, 220}, "within the margin: depth < 0");
    save(svg, "collide");
}

void distances() {
    fl::Svg svg = page(190);
    const fl::OBB box{{70, 75}, {55, 40}, 0.5F};
    const fl::Capsule capsule{{265, 30}, {235, 120}, 26};
    svg.add(box, solid(blue, "A")).add(capsule, solid(green, "B")).add(fl::closestPoints(box, capsule), solid(amber));
    caption(svg, {150, 182}, "closestPoints(A, B)");

    const fl::Polygon cup = fl::scaled(notched({370, 8}), 1.15F);
    svg.add(cup, solid(blue));
    for (const fl::Vec2 point : {fl::Vec2{695, 70}, fl::Vec2{535, 38}}) {
        const std::string label = std::to_string(std::lround(fl::signedDistance(cup, point)));
        svg.add(point, {.label = label}).arrow(point, fl::closestPoint(cup, point) - point, solid(amber));
    }
    const fl::Vec2 inside{470, 125};
    svg.add(inside, {.label = std::to_string(std::lround(fl::signedDistance(cup, inside)))});
    caption(svg, {560, 182}, "closestPoint and signedDistance");
    save(svg, "distance");
}

void rays() {
    fl::Svg svg = page(210);
    const std::vector<fl::Shape> targets{fl::OBB{{300, 175}, {110, 18}, 0.04F}, fl::Circle{{545, 28}, 42}};
    svg.add(targets, solid(blue));
    fl::Ray ray = fl::rayToward({20, 45}, {270, 155});
    svg.add(ray.origin, solid(amber, "origin"));
    for (const fl::Shape& target : targets) {
        const fl::RayHit hit = fl::raycast(ray, target).value();
        svg.arrow(ray.origin, hit.point - ray.origin, solid(amber, "t")).add(hit, {.label = "normal"});
        ray = {hit.point, ray.dir - hit.normal * (2 * fl::dot(ray.dir, hit.normal))};
    }
    svg.add(ray, ghost(amber));
    save(svg, "raycast");
}

/// The mover at its start, and as a ghost where it stops.
void drawMove(fl::Svg& svg, const fl::Shape& mover, fl::Vec2 moved) {
    svg.add(mover, solid(green)).add(fl::translated(mover, moved), ghost(green));
    svg.arrow(fl::centroid(mover), moved, solid(green));
}

void earliest() {
    fl::Svg svg = page(230);
    std::vector<fl::CastContact> contacts;
    const auto cast = [&](const fl::Shape& mover, fl::Vec2 motion, const std::vector<fl::Shape>& targets) {
        fl::shapeCastEarliest(mover, motion, targets, contacts);
        svg.add(targets, solid(blue));
        drawMove(svg, mover, motion * (contacts.empty() ? 1 : contacts.front().t));
        svg.add(contacts, solid(amber));
    };
    cast(fl::Circle{{40, 40}, 42}, {200, 200}, {fl::AABB{{20, 170}, {170, 195}}, fl::AABB{{170, 20}, {195, 195}}});
    cast(fl::Circle{{350, 28}, 42}, {0, 200},
         {fl::Polygon{{{255, 85}, {350, 180}, {445, 85}, {445, 195}, {255, 195}}}});
    cast(fl::AABB{{500, 10}, {570, 55}}, {150, 200}, {fl::AABB{{510, 170}, {715, 195}}});
    caption(svg, {105, 222}, "both walls of a corner");
    caption(svg, {350, 222}, "both sides of a notch");
    caption(svg, {612, 222}, "both ends of a flat contact");
    save(svg, "earliest");
}

void everyContact() {
    fl::Svg svg = page(160);
    const fl::Circle mover{{25, 80}, 26};
    const fl::Vec2 motion{670, 0};
    const std::vector<fl::Shape> targets{fl::Circle{{200, 32}, 38}, fl::OBB{{400, 122}, {48, 24}, -0.35F},
                                         fl::Segment{{575, 10}, {615, 150}}};
    std::vector<fl::CastContact> contacts;
    fl::shapeCastAll(mover, motion, targets, contacts);
    svg.add(targets, solid(blue)).add(mover, solid(green)).arrow(mover.center, motion, solid(green));
    for (const fl::CastContact& contact : contacts) {
        const fl::Circle there = fl::translated(mover, motion * contact.t);
        svg.add(there, ghost(green)).add(contact, solid(amber));
        const std::string label = "t = " + std::to_string(contact.t).substr(0, 4);
        svg.text(there.center + fl::Vec2{-15, contact.normal.y > 0 ? 44.0F : -44.0F}, {.label = label});
    }
    save(svg, "cast-all");
}

void turning() {
    fl::Svg svg = page(290);
    const fl::Capsule blade{{0, 0}, {240, 0}, 8};
    const fl::Sweep sweep{fl::Transform::fromAngle({310, 250}, -2.85F), {100, 0}, 2.6F};
    const fl::Circle ball{{468, 75}, 14};
    const fl::CastHit hit = fl::timeOfImpact(blade, sweep, ball).value();
    const auto bladeAt = [&](float t) { return fl::transformed(blade, fl::transformAt(sweep, t)); };

    constexpr int steps = 12;
    for (int i = 1; i < steps; ++i) svg.add(bladeAt(static_cast<float>(i) / steps), {.color = "#2a4444", .fill = 0});
    svg.add(ball, solid(blue)).add(bladeAt(0), solid(green)).add(bladeAt(1), ghost(green));
    svg.arrow(sweep.from.position, sweep.motion, solid(green)).text({360, 278}, solid(green, "motion"));
    svg.add(bladeAt(hit.t), solid(amber)).add(hit, {.label = "normal"});
    svg.text(bladeAt(0).b + fl::Vec2{0, 34}, solid(green, "t = 0"));
    svg.text(bladeAt(1).b + fl::Vec2{0, 34}, solid(green, "t = 1"));
    svg.text(bladeAt(hit.t).b - fl::Vec2{0, 24},
             {.label = "t = " + std::to_string(hit.t).substr(0, 4), .color = amber});
    save(svg, "turning");
}

void pieces() {
    fl::Svg svg = page(215);
    const fl::Polygon outline{{{0, 60}, {55, 0}, {110, 35}, {190, 5}, {210, 110}, {165, 175}, {105, 150}, {25, 175}}};
    const std::vector<fl::Polygon> holes{{{{70, 75}, {140, 70}, {125, 115}, {80, 110}}}};
    svg.add(outline, solid(blue))
        .add(holes[0], {.color = "#161b26", .fill = 1})
        .add(holes[0], {.color = blue, .fill = 0});

    std::vector<fl::Vec2> p = outline.points;
    p.insert(p.end(), holes[0].points.begin(), holes[0].points.end());
    for (const auto [a, b, c] : *fl::triangulate(outline, holes))
        svg.add(fl::translated(fl::Polygon{{p[a], p[b], p[c]}}, {255, 0}), solid(violet));
    for (const fl::ConvexPolygon& piece : *fl::decompose(outline, holes)) svg.add(fl::translated(piece, {510, 0}));
    caption(svg, {105, 207}, "an outline with a hole");
    caption(svg, {360, 207}, "triangulate");
    caption(svg, {615, 207}, "decompose");
    save(svg, "outlines");
}

void addRegions(fl::Svg& svg, const fl::Result<fl::Regions>& regions, const char* color) {
    for (const fl::Region& region : *regions) svg.add(region, solid(color));
}

void booleans() {
    fl::Svg svg = page(190);
    const std::vector<const char*> names{"united", "intersected", "subtracted"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const fl::Vec2 at{10 + 245 * static_cast<float>(i), 35};
        const fl::Polygon block = notched(at);
        const fl::Circle disc{at + fl::Vec2{150, 25}, 52};
        svg.add(block, ghost(grey)).add(disc, ghost(grey));
        addRegions(svg,
                   i == 0   ? fl::united(block, disc)
                   : i == 1 ? fl::intersected(block, disc)
                            : fl::subtracted(block, disc),
                   green);
        caption(svg, at + fl::Vec2{85, 143}, names[i]);
    }
    save(svg, "booleans");
}

void offsets() {
    fl::Svg svg = page(170);
    const fl::Polygon ell{{{0, 0}, {35, 0}, {35, 50}, {95, 60}, {80, 90}, {0, 90}}};
    const std::vector<const char*> names{"mitre", "round", "bevel"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const fl::Vec2 at{25 + 155 * static_cast<float>(i), 25};
        addRegions(svg, fl::offset(fl::translated(ell, at), 16, {.join = static_cast<fl::Join>(i)}), green);
        svg.add(fl::translated(ell, at), ghost(grey));
        caption(svg, at + fl::Vec2{45, 133}, names[i]);
    }
    const std::vector<fl::AABB> rooms{{{490, 15}, {575, 130}}, {{575, 60}, {625, 85}}, {{625, 15}, {710, 130}}};
    svg.add(fl::united(rooms)->front(), ghost(grey));
    addRegions(svg, fl::offset(rooms, -16, {.join = fl::Join::round}), violet);
    caption(svg, {600, 158}, "round, shrunk");
    save(svg, "offset");
}

void tracing() {
    fl::Svg svg = page(200);
    const auto isOpaque = [](int column, int row) {
        const fl::Vec2 at{static_cast<float>(column), static_cast<float>(row)};
        const float fromHub = fl::distance(at, fl::Vec2{11, 11});
        return (fromHub < 11.4F && fromHub > 4.6F) || fl::distance(fl::Segment{{20, 11}, {29, 17}}, at) < 2.4F;
    };
    const fl::Region key = fl::traced(32, 24, isOpaque).front(), thin = fl::simplified(key, 1.1F);
    const auto placed = [](const fl::Region& region, float x) { return fl::translated(fl::scaled(region, 7), {x, 8}); };
    svg.add(placed(key, 3), solid(blue)).add(placed(thin, 248), solid(green));
    for (const fl::ConvexPolygon& piece : *fl::decompose(placed(thin, 493))) svg.add(piece);
    caption(svg, {100, 190}, "traced");
    caption(svg, {345, 190}, "simplified");
    caption(svg, {590, 190}, "decompose");
    save(svg, "traced");
}

void world() {
    fl::Svg svg = page(240);
    fl::World world;
    for (int i = 0; i < 60; ++i) {
        const auto step = static_cast<float>(i);
        const int column = i % 15, row = i / 15;
        const fl::Vec2 at = fl::Vec2{static_cast<float>(column) * 49 + 17, static_cast<float>(row) * 54 + 18} +
                            fl::Vec2::fromAngle(step * 2.4F) * 8;
        if (fl::distance(fl::Segment{{365, 215}, {520, 134}}, at) < 22) continue;  // a clearing for the ray
        if (i % 3 == 0) world.add(fl::Circle{at, 12});
        else if (i % 4 == 0) world.add(fl::inflate(fl::Segment{at, at + fl::Vec2::fromAngle(step) * 12}, 7));
        else world.add(fl::OBB{at, {13, 8}, step});
    }
    const fl::Circle blast{{150, 100}, 78};
    const fl::Ray ray = fl::rayToward({365, 215}, {700, 40});
    const fl::WorldRayHit hit = world.raycast(ray).value();
    std::vector<const char*> colors(world.size(), grey);
    world.forEachOverlap(blast, [&](fl::Id id) { colors[id] = green; });
    colors[hit.id] = amber;
    for (fl::Id id = 0; id < world.size(); ++id) svg.add(world.shape(id), solid(colors[id]));
    svg.add(blast, ghost(green)).add(ray.origin, solid(amber)).arrow(ray.origin, hit.point - ray.origin, solid(amber));
    svg.text({150, 232}, solid(green, "forEachOverlap")).text({400, 232}, solid(amber, "raycast"));
    save(svg, "world");
}

void character() {
    fl::Svg svg = page(215);
    fl::World world;
    for (int i = 0; i < 7; ++i)
        world.add(fl::translated(fl::AABB{{0, 170}, {40, 210}}, {40 * static_cast<float>(i), 0}));
    world.add(fl::Polygon{{{280, 170}, {440, 100}, {520, 100}, {600, 145}, {680, 145}, {680, 210}, {280, 210}}});
    world.add(fl::AABB{{680, 20}, {720, 210}});
    for (fl::Id id = 0; id < world.size(); ++id) svg.add(world.shape(id), solid(blue));

    fl::Capsule player{{25, 20}, {25, 50}, 16};
    svg.add(player, solid(green));
    fl::Slide slide{};
    for (int frame = 0; frame < 8; ++frame) {
        slide = fl::moveAndSlide(world, player, {88, 60}, {.up = {0, -1}, .snapDistance = slide.ground ? 30.0F : 0});
        svg.arrow(fl::centroid(player), slide.moved, solid(green));
        player = fl::translated(player, slide.moved);
        svg.add(player, ghost(green));
        if (slide.ground) svg.add(slide.ground->point, solid(amber));
    }
    svg.text({260, 20}, solid(green, "moved, for the same motion eight times"))
        .text({370, 168}, solid(amber, "ground"));
    save(svg, "characters");
}

void tileGrid() {
    const std::vector<std::string> map{"1.................", "1.....444.........", "1..............211",
                                       "13.......213..2111", "1135....2111111111", "111111111111111111"};
    fl::TileGrid grid = *fl::makeTileGrid({0, 0}, {40, 40}, 18, 6);
    grid.define(2, fl::Polygon{{{0, 1}, {1, 0}, {1, 1}}});
    grid.define(3, fl::Polygon{{{0, 0}, {1, 1}, {0, 1}}});
    grid.define(4, fl::AABB{{0, 0}, {1, 0.3F}});
    grid.define(5, fl::Circle{{0.5F, 0.6F}, 0.4F});
    for (std::uint32_t part = 0; part < 18 * 6; ++part) {
        const char tile = map[part / 18][part % 18];
        grid.set(grid.cellOf(part), static_cast<std::uint8_t>(tile == '.' ? 0 : tile - '0'));
    }
    fl::Svg svg = page(240);
    svg.add(grid, solid(blue));

    const fl::Ray ray = fl::rayToward({110, 50}, {340, 178});
    const fl::RayHit hit = fl::raycast(ray, grid).value();
    svg.add(grid.shapeAt(grid.cellOf(fl::partAt(grid, hit.point, hit.normal))), {.color = amber, .fill = 0.5F});
    svg.arrow(ray.origin, ray.dir * hit.t, solid(green))
        .add(hit, solid(amber))
        .text({330, 115}, solid(amber, "partAt"));

    const fl::Circle blast{{560, 135}, 52};
    fl::forEachPart(grid, blast, [&](std::uint32_t part) {
        svg.add(grid.shapeAt(grid.cellOf(part)), {.color = red, .fill = 0.5F});
    });
    svg.add(blast, ghost(red)).text({545, 66}, solid(red, "forEachPart"));
    save(svg, "tile-grid");
}

void compounds() {
    fl::Svg svg = page(220);
    const auto number = [&svg](const fl::Compound& level, const fl::Ray& toPart) {
        const fl::RayHit hit = fl::raycast(toPart, level).value();
        svg.text(hit.point + hit.normal * 13,
                 {.label = std::to_string(fl::partAt(level, hit.point, hit.normal)), .color = amber});
    };
    const auto numberEdge = [&](const fl::Compound& level, fl::Segment edge) {
        number(level, {fl::pointAt(edge, 0.5F) - fl::normalOf(edge) * 5, fl::normalOf(edge)});
    };

    const fl::Region hill{{{{20, 60}, {120, 15}, {240, 70}, {240, 170}, {20, 170}}},
                          {{{{60, 140}, {200, 140}, {125, 60}}}}};
    const fl::Compound ground = *fl::makeCompound(hill);
    svg.add(ground, solid(blue));
    for (const fl::Polygon& ring : {hill.outline, hill.holes[0]})
        for (const fl::Segment edge : fl::edges(ring)) numberEdge(ground, edge);

    const fl::Polyline track{{{295, 50}, {335, 140}, {400, 155}, {440, 95}, {490, 110}}};
    svg.add(fl::makeCompound(track), solid(green));
    for (std::size_t i = 0; i + 1 < track.points.size(); ++i)
        numberEdge(*fl::makeCompound(track), {track.points[i], track.points[i + 1]});

    const std::vector<fl::Shape> shapes{fl::Capsule{{-70, 0}, {40, 0}, 9}, fl::AABB{{25, -35}, {65, 35}},
                                        fl::Circle{{-70, 0}, 20}};
    const fl::Transform place = fl::Transform::fromAngle({625, 95}, -0.5F);
    const fl::Compound hammer = fl::transformed(*fl::makeCompound(shapes), place);
    svg.add(hammer, solid(violet));
    for (const float x : {-15.0F, 45.0F, -70.0F}) number(hammer, fl::transformed(fl::Ray{{x, -99}, {0, 1}}, place));

    caption(svg, {130, 214}, "Region");
    caption(svg, {390, 214}, "Polyline");
    caption(svg, {620, 214}, "shapes, transformed");
    save(svg, "compound");
}

void faults() {
    fl::Svg svg = page(170);
    const fl::Polygon bow{{{230, 15}, {490, 135}, {490, 15}, {230, 135}}};
    const fl::Problem problem = fl::validate(bow);
    svg.add(bow, solid(blue))
        .add(fl::edges(bow)[problem.at], solid(red))
        .add(fl::edges(bow)[problem.other], solid(red));
    for (std::size_t i = 0; i < bow.points.size(); ++i)
        svg.text(bow.points[i] + fl::Vec2{bow.points[i].x < 300 ? -16.0F : 16.0F, 0}, {.label = std::to_string(i)});
    svg.text({360, 165}, {.label = fl::toString(problem), .color = red});
    save(svg, "fault");
}

/// As in the snippet of debugging.md.
void puzzle() {
    const fl::OBB crate{{0, 0}, {2, 1}, 0.3F};
    const fl::Capsule player{{2.4F, -2.2F}, {2.2F, 0.2F}, 0.6F};
    fl::Svg svg({.size = 420});
    svg.add(crate, {.label = "crate"}).add(player, {.label = "player"}).add(fl::collide(crate, player));
    save(svg, "debugging");
}

}  // namespace

int main() {
    for (const auto draw : {shapes, inflation, overlap, manifolds, distances, rays, earliest, everyContact, turning,
                            pieces, booleans, offsets, tracing, world, character, tileGrid, compounds, faults, puzzle})
        draw();
}
