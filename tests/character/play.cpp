// Long runs of moveCharacter under random keys, with the manual's promises checked on every step.
#include "../support/shapes.hpp"
#include "scene.hpp"

namespace flatland::test::character {
namespace {

constexpr int caveSide = 20;
enum class Storage { loose, compound };

/// What may fill a cell of 16 pixels: a block, two slopes, a cliff, a low and a high step, and a bump.
std::vector<Shape> caveTiles() {
    return {AABB{{0, 0}, {16, 16}},
            *makeConvex({{0, 0}, {16, 0}, {16, 16}}),
            *makeConvex({{0, 0}, {16, 0}, {0, 8}}),
            *makeConvex({{8, 0}, {16, 0}, {16, 16}}),
            AABB{{0, 0}, {16, 3}},
            AABB{{0, 0}, {16, 8}},
            Circle{{8, 4}, 4}};
}

/// A closed room of tiles, with none near its middle.
void addCave(Scene& scene, Random& random, Storage storage) {
    const std::vector<Shape> tiles = caveTiles();
    std::vector<Shape> shapes;
    for (int row = 0; row < caveSide; ++row) {
        for (int column = 0; column < caveSide; ++column) {
            const bool isBorder = row % (caveSide - 1) == 0 || column % (caveSide - 1) == 0;
            const bool isClear = std::abs(row - caveSide / 2) < 3 && std::abs(column - caveSide / 2) < 2;
            if (!isBorder && (isClear || !random.oneIn(row == 1 ? 2 : 12))) continue;
            const Vec2 corner = Vec2{static_cast<float>(column), static_cast<float>(row)} * 16;
            shapes.push_back(scene.placed(translated(tiles[isBorder ? 0 : random.below(tiles.size())], corner)));
        }
    }
    if (storage == Storage::compound) scene.world.add(*makeCompound(shapes));
    else
        for (const Shape& shape : shapes) scene.world.add(shape);
    for (int i = 0; i < 6; ++i)
        scene.add(translated(AABB{{0, 0}, {48, 2}}, {random.uniform(16, 250), random.uniform(20, 200)}), Scene::oneWay);
}

/// A solid that swings to and fro, and may turn.
struct Swinger {
    Shape shape;
    Id id;
    Vec2 middle, swing;
    float pace, spin;

    Swinger(Scene& scene, Random& random)
        : shape(boxFromCenter({0, 0}, {random.uniform(4, 30), random.uniform(0.5F, 6)})),
          id(scene.add(shape, random.oneIn(3) ? Scene::oneWay : 1)), middle{random.uniform(40, 280),
                                                                            random.uniform(30, 120)},
          swing(random.point(60)), pace(random.uniform(1, 5)), spin(random.oneIn(2) ? 0 : random.uniform(-2, 2)) {}

    void moveTo(Scene& scene, float time) const {
        scene.move(id, shape, middle + swing * Vec2::fromAngle(pace * time).y, spin * time);
    }
};

float depthInSolids(const Scene& scene) {
    std::vector<Collision> collisions;
    scene.world.collideAll(scene.heroShape(), collisions, 0, {.mask = 1});
    float depth = 0;
    for (const Collision& collision : collisions) depth = detail::maxOf(collision.manifold.depth, depth);
    return depth / scene.length(1);
}

void checkContacts(const Scene& scene) {
    const Character& hero = scene.hero;
    const auto uprightness = [&](const SlideContact& contact) { return dot(contact.normal, scene.options.up); };
    const float least = std::cos(scene.options.maxSlope);
    if (hero.ground) REQUIRE(uprightness(*hero.ground) > least - 1e-5F);
    if (hero.ceiling) REQUIRE(uprightness(*hero.ceiling) < 1e-5F - least);
    if (hero.wall) REQUIRE(std::abs(uprightness(*hero.wall)) < least + 1e-5F);
    for (const std::optional<SlideContact>& contact : {hero.ground, hero.wall, hero.ceiling})
        if (contact) REQUIRE(distance(scene.heroShape(), contact->point) < scene.length(2 * scene.slop()));
}

void playAtRandom(Scene& scene, Random& random, const std::vector<Swinger>& swingers, int steps) {
    const Vec2 spawn{160, 160};
    scene.put(spawn);
    float run = 0;
    for (int i = 1; i <= steps; ++i) {
        if (random.oneIn(20)) run = random.oneIn(4) ? 0 : random.uniform(-300, 300) * (random.oneIn(10) ? 8.0F : 1.0F);
        const bool jumps = scene.hero.ground && random.oneIn(25);
        const Vec2 wish{run, jumps ? random.uniform(50, 450) : scene.velocity().y - Scene::gravity * scene.dt()};
        const Character before = scene.hero;
        const Vec2 from = scene.feet();
        for (const Swinger& swinger : swingers) swinger.moveTo(scene, scene.dt() * static_cast<float>(i));
        scene.stepAt(wish);
        INFO("step " << i << " at " << text(wish) << " from " << text(from) << " to " << text(scene.feet()));

        REQUIRE(scene.slide.moved == scene.hero.position - before.position);
        REQUIRE(contains(AABB{{10, 15}, {310, 305}}, scene.feet()));
        if (scene.hero.crushed) {
            REQUIRE_FALSE(swingers.empty());
            scene.put(spawn);
            continue;
        }
        REQUIRE(depthInSolids(scene) < scene.slop());
        REQUIRE(scene.velocity().y <= detail::maxOf(wish.y, 0.0F) + 0.01F);
        if (scene.hero.ground) REQUIRE(scene.velocity().y > -0.01F);
        checkContacts(scene);
        if (!swingers.empty()) continue;
        const float rise = scene.feet().y - from.y, asked = wish.length() * scene.dt();
        if (!before.ground || wish.y > 0) REQUIRE(std::abs(rise) <= 1.5F * asked + scene.slop());
        if (before.ground && wish.y <= 0 && run == 0) REQUIRE((scene.hero.ground && scene.isAt(from)));
    }
}

}  // namespace

TEST_CASE("a character keeps every promise among tiles, slopes and steps" * doctest::test_suite("strict")) {
    Random random(1);
    for (const Storage storage : {Storage::loose, Storage::compound}) {
        inEveryStaging([&](Scene& scene) {
            addCave(scene, random, storage);
            scene.options.stepHeight = scene.length(random.oneIn(4) ? 0 : 8);
            scene.options.cornerCorrection = scene.length(4);
            scene.options.constantSpeed = random.oneIn(2);
            playAtRandom(scene, random, {}, 1200);
        });
    }
}

TEST_CASE("a character keeps every promise among solids that swing and turn" * doctest::test_suite("strict")) {
    Random random(2);
    inEveryStaging([&](Scene& scene) {
        addCave(scene, random, Storage::loose);
        std::vector<Swinger> swingers;
        for (int i = 0; i < 6; ++i) swingers.emplace_back(scene, random).moveTo(scene, 0);
        scene.step(0);
        scene.options.stepHeight = scene.length(8);
        playAtRandom(scene, random, swingers, 1200);
    });
}

TEST_CASE("a lone solid never crushes, and pushes whatever it would have passed through" *
          doctest::test_suite("strict")) {
    Random random(3);
    const auto sweepPast = [&](Scene& scene) {
        if (random.oneIn(2)) scene.options.up = {0, 0};
        for (int i = 0; i < 12; ++i) {
            const Shape solid = randomShape(random, convexKinds[random.below(convexKinds.size())], {0, 0}, 30);
            const Vec2 from = random.direction() * random.uniform(20, 90), to = random.point(40) - from * 0.5F;
            const float turn = random.oneIn(2) ? 0 : random.uniform(-3, 3);
            INFO(text(solid) << " from " << text(from) << " to " << text(to) << " turning " << turn);
            scene.world.clear();
            const Id id = scene.add(solid);
            scene.move(id, solid, from);
            scene.put({999, 999});
            scene.stepAt({0, 0});
            scene.put({0, 0});
            const Shape start = scene.heroShape();
            if (distance(start, scene.world.shape(id)) < scene.length(0.5F)) continue;

            float deepest = -1;  // by a slow look at many moments
            for (int moment = 0; moment <= 200; ++moment) {
                const float t = static_cast<float>(moment) / 200;
                const Shape then = scene.placed(transformed(solid, Transform::fromAngle(lerp(from, to, t), turn * t)));
                if (const auto hit = collide(start, then, scene.length(1)))
                    deepest = detail::maxOf(hit->depth / scene.length(1), deepest);
            }
            scene.move(id, solid, to, turn);
            scene.stepAt({0, 0});
            REQUIRE_FALSE(scene.hero.crushed);
            REQUIRE(depthInSolids(scene) < scene.slop());
            if (deepest > 1) REQUIRE(scene.feet().length() > 0.5F);
            if (deepest == -1) REQUIRE(scene.feet().length() < scene.slop());
        }
    };
    inEveryStaging(sweepPast, everyKindOfBody());
}

}  // namespace flatland::test::character
