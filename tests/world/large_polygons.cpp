// A World indexes the edges of a large Polygon. That must change none of its answers, but for the rounding of those
// at a convex one, which the free functions take whole.
#include "../support/about.hpp"
#include "../support/allocations.hpp"
#include "../support/print.hpp"
#include "../support/shapes.hpp"
#include "mirror.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <thread>

namespace flatland::test {
namespace {

constexpr float largeRadius = 40;

/// Concave, self-crossing or convex, as `sort` counts up.
Polygon largePolygon(Random& random, std::size_t sort, Vec2 center) {
    const std::size_t count = 100 + random.below(200);
    if (sort % 3 == 2) return convexPolygon(random, count, center, largeRadius);
    Polygon outline = starPolygon(random, count, center, 0.8F * largeRadius, largeRadius);
    if (sort % 3 == 1)
        for (std::size_t i = 0; i + 5 < count; i += 16) std::swap(outline.points[i], outline.points[i + 5]);
    return outline;
}

/// The tolerance of a query that spans the whole scene.
constexpr double largeTolerance = 1e-3;

/// `found` may have more contacts than `expected`, since one that nearly ties is a close call.
bool areAlike(const std::vector<CastContact>& found, const std::vector<CastContact>& expected, Vec2 motion) {
    const auto ties = [&](const CastContact& a, const CastContact& b) {
        return a.id == b.id && a.startedInside == b.startedInside &&
               isAbout(motion * a.t, motion * b.t, largeTolerance);
    };
    // One that starts inside has no one point, and if it is deep, no one way out.
    const auto matches = [&](const CastContact& a, const CastContact& b) {
        return ties(a, b) &&
               (a.startedInside || (isAbout(a.point, b.point, largeTolerance) && isAbout(a.normal, b.normal, 1e-3)));
    };
    const auto allAreIn = [](const auto& some, const auto& others, const auto& same) {
        return std::all_of(some.begin(), some.end(), [&](const CastContact& a) {
            return std::any_of(others.begin(), others.end(), [&](const CastContact& b) { return same(a, b); });
        });
    };
    return allAreIn(expected, found, matches) && allAreIn(found, expected, ties);
}

/// Three large Polygons, with ids 0 to 2, among small shapes.
class LargeScene {
public:
    LargeScene(std::uint64_t seed, bool hasConvex) : random_(seed), sorts_(hasConvex ? 3 : 2) {
        for (std::size_t i = 0; i < 3; ++i) add(largePolygon(random_, i % sorts_, random_.point(2 * largeRadius)));
        for (int i = 0; i < 12; ++i) add(shapeNearRim(allKinds[random_.below(allKinds.size())]));
    }

    /// Sets a large Polygon again, moves it, removes it, or copies the World, as `sort` counts up.
    void edit(std::size_t sort) {
        const auto id = static_cast<Id>(random_.below(3));
        const Vec2 center = random_.point(2 * largeRadius);
        const Polygon another = largePolygon(random_, random_.below(sorts_), center);
        if (!mirror_.has(id)) add(another);
        else if (sort % 4 == 0) mirror_.set(id, shapes_[id] = another);
        else if (sort % 4 == 1) move(id);
        else if (sort % 4 == 2) remove(id);
        else mirror_.world = World(mirror_.world);
    }

    void checkPairs() const {
        CHECK(mirror_.agreesOnMembers());
        CHECK(mirror_.agreesOnPairs({}, {}, 0));
        CHECK(mirror_.agreesOnPairs({}, {}, 3));
    }

    void checkQueries() {
        const Shape any = shapeNearRim(allKinds[random_.below(allKinds.size())]);
        const Shape mover = shapeNearRim(convexKinds[random_.below(convexKinds.size())]);
        const Vec2 motion = random_.point(largeRadius);
        const Ray ray{pointNearRim(), random_.direction()};
        INFO(text(any), ", ", text(mover), " by ", text(motion), ", ", text(ray));
        CHECK(mirror_.agreesOnOverlaps(any, {}));
        CHECK(mirror_.agreesOnOverlaps(ray, {}));
        CHECK(mirror_.agreesOnRay(ray, 4 * largeRadius, {}));
        CHECK(mirror_.agreesOnAllHits(ray, 4 * largeRadius, {}));
        CHECK(mirror_.agreesOnNearest(any, largeRadius, {}));
        CHECK(mirror_.agreesOnNearest(ray.origin, largeRadius, {}));
        if (sorts_ == 3) {
            checkMovesAreAlike(mover, motion);
        } else {
            CHECK(mirror_.agreesOnCasts(mover, motion, {}));
            CHECK(mirror_.world.pushOut(mover) == pushOut(mover, shapes_));
        }

        const float margin = random_.oneIn(2) ? 0 : 1;
        std::vector<Collision> expected, found;
        collideAll(any, shapes_, expected, margin);
        mirror_.world.collideAll(any, found, margin);
        CHECK(found == expected);
    }

private:
    void checkMovesAreAlike(const Shape& mover, Vec2 motion) const {
        std::vector<CastContact> expected, found;
        shapeCastEarliest(mover, motion, shapes_, expected);
        mirror_.world.shapeCastEarliest(mover, motion, found);
        CHECK(areAlike(found, expected, motion));
        shapeCastAll(mover, motion, shapes_, expected);
        mirror_.world.shapeCastAll(mover, motion, found);
        CHECK(areAlike(found, expected, motion));

        const Vec2 plain = pushOut(mover, shapes_), indexed = mirror_.world.pushOut(mover);
        const Vec2 half = halfSize(boundsOf(mover));
        if (plain.length() <= 2 * std::max(half.x, half.y)) CHECK(isAbout(indexed, plain, largeTolerance));
        else CHECK((indexed.length() <= 2 * plain.length() && plain.length() <= 2 * indexed.length()));
    }

    void add(const Shape& shape) {
        const Id id = mirror_.add(shape, 1);
        shapes_.resize(mirror_.idCount());
        shapes_[id] = shape;
    }
    void move(Id id) {
        const Transform by{random_.point(8), random_.direction()};
        mirror_.transform(id, by);
        shapes_[id] = transformed(shapes_[id], by);
    }
    void remove(Id id) {
        mirror_.remove(id);
        shapes_[id] = Polygon{};
    }

    Vec2 pointNearRim() {
        const std::vector<Vec2>& rim = std::get<Polygon>(shapes_[random_.below(3)]).points;
        const Vec2 corner = rim.empty() ? Vec2{0, 0} : rim[random_.below(rim.size())];
        return corner + random_.point(6);
    }
    Shape shapeNearRim(Kind kind) { return randomShape(random_, kind, pointNearRim(), 3); }

    Random random_;
    std::size_t sorts_;  // of largePolygon
    Mirror mirror_;
    std::vector<Shape> shapes_;  // by id, and empty where there is none
};

/// One query of each kind, on the rim of a large Polygon at the origin.
struct RimAnswers {
    std::size_t overlaps = 0, pairs = 0;
    float rayDistance = 0;
    Vec2 wayOut{0, 0};
    std::vector<CastContact> hits;
    std::vector<Collision> contacts;

    void ask(const World& world) {
        const Shape onRim = Circle{{largeRadius - 2, 0}, 4}, outside = Circle{{2 * largeRadius, 0}, 4};
        overlaps = pairs = 0;
        world.forEachOverlap(onRim, [&](Id) { ++overlaps; });
        world.forEachPair([&](Id, Id) { ++pairs; }, {}, {}, 1);
        rayDistance = world.raycast({{2 * largeRadius, 0}, {-1, 0}}).value_or(WorldRayHit{}).t;
        wayOut = world.pushOut(onRim);
        world.shapeCastEarliest(outside, {-2 * largeRadius, 0}, hits);
        world.collideAll(onRim, contacts, 1);
    }
    bool operator==(const RimAnswers&) const = default;
};

World twoLargePolygons(const Polygon& first, const Polygon& second) {
    World world;
    world.add(first);
    world.add(translated(second, {-largeRadius, 0}));
    return world;
}

TEST_CASE("a World of large Polygons gives the answers of the free functions" * doctest::test_suite("strict")) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        LargeScene scene(seed, seed % 2 == 0);
        for (std::size_t edits = 0; edits < 8; ++edits) {
            INFO("seed ", seed, " after ", edits, " edits");
            for (int i = 0; i < 6; ++i) scene.checkQueries();
            scene.checkPairs();
            scene.edit(edits);
        }
    }
}

TEST_CASE("a warm World allocates nothing to set, move or query large Polygons") {
    Random random(1);
    for (std::size_t sort = 0; sort < 3; ++sort) {
        const Polygon outline = largePolygon(random, sort, {0, 0});
        World world = twoLargePolygons(outline, outline);
        RimAnswers answers;
        const auto frame = [&] {
            world.set(0, outline, Transform::fromAngle({0, 0}, 1));
            answers.ask(world);
            world.set(0, outline);
            answers.ask(world);
        };
        frame();
        CHECK_EQ(allocationsIn(frame).count, 0);
        CHECK_EQ(answers.pairs, 1);
    }
}

TEST_CASE("many threads may query or copy large Polygons straight after an edit" * doctest::test_suite("threads")) {
    Random random(1);
    const Polygon fixed = largePolygon(random, 0, {0, 0});
    World world = twoLargePolygons(fixed, fixed);
    for (std::size_t round = 0; round < 12; ++round) {
        const Polygon outline = largePolygon(random, round, {0, 0});
        const Transform turn = Transform::fromAngle({0, 0}, random.angle());
        if (round % 2 == 0) world.set(0, outline, turn);
        else world.set(0, transformed(outline, turn));
        std::array<RimAnswers, 4> found;
        std::array threads{std::thread([&] { found[0].ask(world); }), std::thread([&] { found[1].ask(World(world)); }),
                           std::thread([&] { found[2].ask(world); }), std::thread([&] { found[3].ask(World(world)); })};
        for (std::thread& thread : threads) thread.join();

        // A new World of the points as stored: with fused multiply-adds, `set` and `transformed` may round differently.
        RimAnswers expected;
        expected.ask(twoLargePolygons(std::get<Polygon>(world.shape(0)), fixed));
        for (const RimAnswers& answers : found) CHECK(answers == expected);
    }
}

}  // namespace
}  // namespace flatland::test
