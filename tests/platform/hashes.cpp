// One seeded run over every kind of query. It prints a hash of all the answers of each kind, and then one of the whole.
// Built with -ffp-contract=off, it must print the same on every platform.
#include "../support/shapes.hpp"
#include "hash.hpp"

#include <flatland/regions.hpp>

#include <cstddef>
#include <variant>
#include <vector>

namespace flatland::test {
namespace {

/// Where a round takes place: on a small grid, where ties are common, or at some size and distance from the origin.
class Scene {
public:
    explicit Scene(Random& random) : random_(random), onGrid_(random.oneIn(3)) {
        constexpr std::array sizes{1e-4F, 1.0F, 64.0F, 1e5F};
        size_ = onGrid_ ? 4 : sizes[random.below(sizes.size())];
        center_ = random.oneIn(2) ? Vec2{0, 0} : random.gridPoint(1000) * size_;
    }

    float size() const { return size_; }
    Vec2 step() { return onGrid_ ? random_.gridPoint(8) : random_.point(3 * size_); }
    Vec2 point() { return center_ + step() * 0.5F; }
    Ray ray() {
        const Vec2 origin = center_ + step();
        return rayToward(origin, point());
    }
    Shape convexShape() { return shapeOf(convexKinds[random_.below(convexKinds.size())]); }
    Shape anyShape() { return shapeOf(allKinds[random_.below(allKinds.size())]); }
    template <class S>
    S one(Kind kind) {
        const Shape shape = shapeOf(kind);
        return *std::get_if<S>(&shape);
    }

private:
    Shape shapeOf(Kind kind) {
        return onGrid_ ? gridShape(random_, kind, center_, 4) : randomShape(random_, kind, point(), size_);
    }

    Random& random_;
    bool onGrid_;
    float size_;
    Vec2 center_;
};

void numbers(Hashes& hashes, Random& random) {
    const float angle = random.uniform(-1000, 1000), fraction = random.uniform(0, 1);
    const Vec2 a = random.point(100), b = random.point(100);
    const Transform place = Transform::fromAngle(a, angle);
    hashes["trigonometry"].add(Vec2::fromAngle(angle), angleOf(a));
    hashes["vectors"].add(a.length(), a.normalized(), dot(a, b), cross(a, b), lerp(a, b, fraction), distance(a, b));
    hashes["transforms"].add(transformed(b, place), transformed(b, inverse(place) * Transform::fromAngle(b, fraction)));
    hashes["pointAt"].add(pointAt(Segment{a, b}, fraction), pointAt(Circle{a, fraction}, angle),
                          pointAt(rayToward(a, b), fraction), normalOf(Segment{a, b}), length(Segment{a, b}));
}

void oneShape(Hashes& hashes, Random& random) {
    Scene scene(random);
    const Shape shape = scene.anyShape();
    const Vec2 point = scene.point(), direction = random.direction();
    const Transform place = Transform::fromAngle(point, random.angle());
    const Mass mass = massOf(shape, 2);
    const Interval extent = project(shape, direction);
    hashes["validate"].add(validate(shape), isDegenerate(shape));
    hashes["boundsOf"].add(boundsOf(shape));
    hashes["measures"].add(area(shape), perimeter(shape), centroid(shape), mass.mass, mass.center, mass.inertia);
    hashes["transforms"].add(transformed(shape, place), translated(shape, point), scaled(shape, 1.7F),
                             mirroredX(shape));
    hashes["inflate"].add(inflate(shape, scene.size() / 4));
    hashes["support"].add(support(shape, direction), extent.min, extent.max);
    hashes["point queries"].add(overlaps(shape, point), contains(shape, point), closestPoint(shape, point),
                                signedDistance(shape, point), distance(point, shape));
    if (const auto* box = std::get_if<OBB>(&shape)) hashes["corners"].add(corners(*box));
    if (const auto* polygon = std::get_if<Polygon>(&shape)) {
        hashes["polygons"].add(isConvex(*polygon), signedArea(*polygon), turnAt(*polygon, 0));
        hashes["makeConvex"].add(makeConvex(*polygon));
    }
}

void twoShapes(Hashes& hashes, Random& random) {
    Scene scene(random);
    const Shape a = scene.anyShape(), b = scene.anyShape(), c = scene.convexShape(), d = scene.convexShape();
    const ClosestPoints closest = closestPoints(a, b);
    hashes["overlaps"].add(overlaps(a, b), overlaps(c, d));
    hashes["contains"].add(contains(a, b));
    hashes["collide"].add(collide(c, d), collide(d, c, scene.size() / 2));
    hashes["distance"].add(distance(a, b), closest.onA, closest.onB, closest.distance);
    const Segment first{scene.point(), scene.point()}, second{scene.point(), scene.point()};
    hashes["intersection"].add(intersection(first, second), intersection(boundsOf(a), boundsOf(b)));
}

/// Header-only, these have kernels of their own. With separate compilation, most go the way of a Shape.
void knownKinds(Hashes& hashes, Random& random) {
    Scene scene(random);
    const Vec2 point = scene.point(), motion = scene.step();
    const auto ball = scene.one<Circle>(Kind::circle);
    const auto box = scene.one<AABB>(Kind::aabb);
    const auto ask = [&](const auto& a, const auto& b) {
        hashes["known kinds"].add(overlaps(a, b), collide(a, b), distance(a, b), shapeCast(a, motion, b));
    };
    ask(ball, scene.one<Circle>(Kind::circle));
    ask(box, scene.one<AABB>(Kind::aabb));
    ask(ball, box);
    ask(box, point);
    const auto pill = scene.one<Capsule>(Kind::capsule);
    ask(pill, scene.one<OBB>(Kind::obb));
    const Ray ray = scene.ray();
    hashes["known kinds"].add(raycast(ray, ball), raycast(ray, box), area(ball), massOf(box).inertia);
}

void casts(Hashes& hashes, Random& random) {
    Scene scene(random);
    const Ray ray = scene.ray();
    const Vec2 motion = scene.step();
    const Shape mover = translated(scene.convexShape(), -motion);
    const std::vector<Shape> targets{scene.anyShape(), scene.anyShape(), scene.anyShape()};
    hashes["raycast"].add(raycast(ray, targets[0]), raycast(ray, targets[1], scene.size()), overlaps(ray, targets[2]));
    hashes["shapeCast"].add(shapeCast(mover, motion, targets[0]));
    std::vector<CastContact> contacts;
    shapeCastEarliest(mover, motion, targets, contacts);
    hashes["shapeCastEarliest"].add(contacts);
    shapeCastAll(mover, motion, targets, contacts);
    hashes["shapeCastAll"].add(contacts);
}

void turningCasts(Hashes& hashes, Random& random) {
    Scene scene(random);
    const auto sweepOf = [&](Shape& shape) {
        const Vec2 pivot = scene.point();
        shape = translated(shape, -pivot);
        return Sweep{{pivot}, scene.step(), random.uniform(-9, 9)};
    };
    const Vec2 offset = scene.step();
    Shape mover = translated(scene.convexShape(), offset), target = scene.anyShape();
    const Sweep sweep = sweepOf(mover);
    hashes["timeOfImpact"].add(timeOfImpact(mover, sweep, target), transformAt(sweep, 0.7F).axis);
    const Sweep targetSweep = sweepOf(target);
    hashes["timeOfImpact"].add(timeOfImpact(mover, sweep, target, targetSweep));
}

void joinedShapes(Hashes& hashes, Random& random) {
    Scene scene(random);
    const Shape shape = scene.anyShape(), mover = scene.convexShape();
    const std::vector<Shape> level{scene.anyShape(), scene.anyShape(), scene.anyShape()};
    std::vector<Collision> collisions;
    collideAll(shape, level[0], collisions);
    hashes["collideAll"].add(collisions);
    collideAll(shape, level, collisions, scene.size() / 4);
    hashes["collideAll"].add(collisions);
    hashes["pushOut"].add(pushOut(mover, level[0]), pushOut(mover, level));
}

template <class L>
void askLevel(Hash& hash, const L& level, Scene& scene) {
    const Shape shape = scene.anyShape(), mover = scene.convexShape();
    const Ray ray = scene.ray();
    const Vec2 motion = scene.step();
    const ClosestPoints closest = closestPoints(shape, level);
    const std::optional<RayHit> hit = raycast(ray, level);
    hash.add(boundsOf(level), closest.onA, closest.onB, closest.distance, contains(level, shape), hit);
    if (hit) hash.add(partAt(level, hit->point, hit->normal));
    forEachPart(level, shape, [&](std::uint32_t part) { hash.add(part); });
    std::vector<CastContact> contacts;
    shapeCastAll(mover, motion, level, contacts);
    std::vector<Collision> collisions;
    collideAll(shape, level, collisions);
    hash.add(contacts, collisions, shapeCast(mover, motion, level), pushOut(mover, level));
    hash.add(moveAndSlide(level, mover, motion, {.up = {0, 1}}));
    const Vec2 pivot = scene.point();
    hash.add(timeOfImpact(translated(mover, -pivot), {{pivot + motion}, -motion, 2}, level));
}

void levels(Hashes& hashes, Random& random) {
    Scene scene(random);
    const Vec2 middle = scene.point();
    TileGrid grid = *makeTileGrid(middle - Vec2{2, 2} * scene.size(), Vec2{0.5F, 0.5F} * scene.size(), 8, 8);
    grid.define(2, Polygon{{{0, 0}, {1, 0}, {1, 1}}});
    grid.define(3, Polygon{{{0, 0}, {1, 0}, {1, 1}, {0.5F, 0.3F}, {0, 1}}});
    grid.define(4, Circle{{0.5F, 0.5F}, 0.5F});
    for (int i = 0; i < 64; ++i) grid.set({i % 8, i / 8}, static_cast<std::uint8_t>(random.below(12)));
    askLevel(hashes["TileGrid"], grid, scene);

    const std::vector<Shape> shapes{scene.convexShape(), scene.convexShape(), scene.convexShape()};
    const Region region{starPolygon(random, 30, {0, 0}, scene.size(), 2 * scene.size()),
                        {starPolygon(random, 5, {0, 0}, scene.size() / 4, scene.size() / 2)}};
    const Compound body = transformed(*makeCompound(region), Transform::fromAngle(middle, random.angle()));
    askLevel(hashes["Compound"], body, scene);
    askLevel(hashes["Compound"], *makeCompound(shapes), scene);

    std::vector<Collision> collisions;
    collideAll(body, grid, collisions);
    hashes["two levels"].add(collisions, distance(translated(body, {9 * scene.size(), 0}), grid), massOf(body).inertia);
}

void outlines(Hashes& hashes, Random& random) {
    Scene scene(random);
    Polygon outline;
    std::vector<Polygon> holes;
    if (random.oneIn(2)) {
        // Mostly tangled, so that the faults and their places are hashed too.
        outline.points.resize(3 + random.below(6));
        for (Vec2& point : outline.points) point = scene.point();
    } else {
        const Vec2 center = scene.point();
        outline = redrawn(random, starPolygon(random, 8 + random.below(200), center, scene.size(), 3 * scene.size()));
        holes.push_back(starPolygon(random, 7, center, scene.size() / 4, scene.size() / 2));
    }
    hashes["convexHull"].add(convexHull(outline.points));
    hashes["inflate"].add(inflate(outline, scene.size() / 8));
    hashes["cleaned"].add(cleaned(outline), isSimple(outline), validate(outline));
    hashes["simplified"].add(simplified(outline, scene.size() / 2));
    hashes["enclosing shapes"].add(boundingCircle(outline.points), boundingOBB(outline.points));
    hashes["triangulate"].add(triangulate(outline, holes));
    hashes["decompose"].add(decompose(outline, holes));
}

void regions(Hashes& hashes, Random& random) {
    Scene scene(random);
    Polygon tangle;
    tangle.points.resize(3 + random.below(12));
    for (Vec2& point : tangle.points) point = scene.point();
    std::vector<Shape> shapes;
    for (const Kind kind : allKinds) {
        const Vec2 center = scene.point();
        shapes.push_back(randomShape(random, kind, center, scene.size() / 2));
    }
    hashes["booleans"].add(united(tangle, shapes), intersected(tangle, shapes), subtracted(tangle, shapes),
                           filled(tangle, FillRule::nonZero));
    const float amount = scene.size() * random.uniform(-0.1F, 0.3F);
    hashes["offset"].add(offset(shapes, amount, {static_cast<Join>(random.below(3)), 2}));
    for (const Region& region : traced(12, 12, [&](int, int) { return !random.oneIn(4); }))
        hashes["traced"].add(region, simplified(region, 1.2F));
}

void worlds(Hashes& hashes, Random& random) {
    constexpr float reach = 400;
    const auto scattered = [&](const auto& kinds) {
        const Kind kind = kinds[random.below(kinds.size())];
        return randomShape(random, kind, random.point(reach), 16);
    };
    World world;
    for (int i = 0; i < 500; ++i) world.add(scattered(allKinds), 1U << static_cast<unsigned>(i % 2));
    for (const float x : {-reach, 0.0F})
        for (int i = 0; i < 25; ++i) world.add(boxFromCenter({x + 16 * static_cast<float>(i), 0}, {8, 8}));
    world.add(starPolygon(random, 300, {reach / 2, reach / 2}, reach / 4, reach / 3));

    std::vector<CastContact> contacts;
    std::vector<WorldRayHit> hits;
    std::vector<Collision> collisions;
    for (int round = 0; round < 200; ++round) {
        const auto id = static_cast<Id>(random.below(500));
        if (!world.has(id)) hashes["World edits"].add(world.add(scattered(allKinds)));
        else if (random.oneIn(3)) world.remove(id);
        else world.set(id, scattered(allKinds));

        const Shape mover = scattered(convexKinds);
        const Vec2 motion = random.point(100);
        const Ray ray{random.point(reach), random.direction()};
        world.forEachOverlap(mover, [&](Id other) { hashes["World overlaps"].add(other); });
        hashes["World rays"].add(world.raycast(ray));
        hashes["World casts"].add(world.shapeCast(mover, motion));
        world.shapeCastEarliest(mover, motion, contacts);
        hashes["World casts"].add(contacts);
        world.shapeCastAll(mover, motion, contacts);
        hashes["World casts"].add(contacts);
        const Vec2 pivot = centroid(mover);
        world.timeOfImpactAll(translated(mover, -pivot), {{pivot}, motion, 3}, contacts);
        hashes["World timeOfImpact"].add(contacts,
                                         world.timeOfImpact(translated(mover, -pivot), {{pivot}, motion, -3}));
        world.raycastAll(ray, hits);
        hashes["World rays"].add(hits);
        hashes["World nearest"].add(world.nearest(mover, 50, {}, [](Id other) { return other % 3 != 0; }),
                                    world.anyOverlap(mover));
        world.collideAll(scattered(allKinds), collisions, round % 2 == 0 ? 0.0F : 2.0F);
        hashes["World collideAll"].add(collisions);
        hashes["World pushOut"].add(world.pushOut(mover));

        SlideOptions options;
        options.up = {0, round % 2 == 0 ? 1.0F : 0.0F};
        options.oneWayLayers = 2;
        options.snapDistance = 4;
        const Slide slide = moveAndSlide(world, mover, motion, options);
        hashes["moveAndSlide"].add(slide, clipped(motion, slide));

        if (round % 50 != 0) continue;
        const auto addPair = [&](Id a, Id b) { hashes["World pairs"].add(a, b); };
        world.forEachPair(addPair);
        world.forEachPair(addPair, Filter{1, noId}, Filter{2, noId}, 3);
    }
}

/// A character under random keys, among shapes and on a platform that swings and turns.
void characters(Hashes& hashes, Random& random) {
    const Vec2 up = random.oneIn(2) ? Vec2{0, -1} : random.direction();
    World world;
    for (int i = 0; i < 40; ++i) {
        const Kind kind = allKinds[random.below(allKinds.size())];
        world.add(randomShape(random, kind, random.point(90), 14), 1U << static_cast<unsigned>(i % 2));
    }
    const AABB deck{{-40, -3}, {40, 3}};
    std::array moved{MovedSolid{world.add(deck), {}, {}}};
    const Kind kind = convexKinds[random.below(convexKinds.size())];
    const Shape body = randomShape(random, kind, {0, 0}, 6);
    const SlideOptions options{{}, up, 0.8F, 2, 6, 6, 3, random.oneIn(2)};
    Character hero{.position = up * 30};
    for (int frame = 0; frame < 80; ++frame) {
        const Vec2 round = Vec2::fromAngle(static_cast<float>(frame) / 8);
        moved[0] = {moved[0].id, moved[0].to, Transform::fromAngle(round * 20, round.y / 2)};
        world.set(moved[0].id, deck, moved[0].to);
        const float rise = hero.ground && random.oneIn(12) ? 200 : dot(hero.velocity, up) - 30;
        hero.velocity = up * rise + up.perp() * (frame % 40 < 20 ? 90.0F : -90.0F);
        const Slide slide = moveCharacter(world, body, hero, 1.0F / 30, options, moved);
        hashes["moveCharacter"].add(slide, hero.position, hero.velocity, hero.wall, hero.ceiling);
    }
}

}  // namespace
}  // namespace flatland::test

int main() {
    using namespace flatland::test;
    Hashes hashes;
    const auto repeat = [&](int count, void (*round)(Hashes&, Random&)) {
        Random random(1);
        for (int i = 0; i < count; ++i) round(hashes, random);
    };
    repeat(4000, numbers);
    repeat(2000, oneShape);
    repeat(4000, twoShapes);
    repeat(1000, knownKinds);
    repeat(2000, casts);
    repeat(1000, turningCasts);
    repeat(500, joinedShapes);
    repeat(60, levels);
    repeat(100, outlines);
    repeat(100, regions);
    repeat(2, worlds);
    repeat(30, characters);
    hashes.print();
}
