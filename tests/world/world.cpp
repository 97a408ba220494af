// World: worked cases, and random runs of edits against a plain loop.
#include "../support/allocations.hpp"
#include "../support/shapes.hpp"
#include "mirror.hpp"

#include <doctest/doctest.h>

#include <functional>
#include <limits>
#include <thread>

using namespace flatland;
using namespace flatland::test;

namespace {

using Ids = std::vector<Id>;

/// Circles of radius 2, 3 apart along x, so that each overlaps only its neighbours.
World chainOf(int count) {
    World world;
    for (int i = 0; i < count; ++i) world.add(Circle{{3 * static_cast<float>(i), 0}, 2});
    return world;
}

/// Edits and queries at random in a square field.
class RandomRun {
public:
    RandomRun(std::uint64_t seed, Vec2 center, float reach, bool onGrid)
        : random_(seed), center_(center), reach_(reach), onGrid_(onGrid) {}

    void grow(std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) mirror_.add(shape(allKinds), layers());
    }

    void edit() {
        const auto id = static_cast<Id>(random_.below(mirror_.idCount() + 1));
        if (!mirror_.has(id)) return grow(1);
        switch (random_.below(9)) {
        case 0: return mirror_.remove(id);
        case 1: return mirror_.set(id, shape(allKinds));
        case 2: return mirror_.setLayers(id, layers());
        case 3: return put(random_.oneIn(2) ? id : static_cast<Id>(random_.below(mirror_.idCount() + 9)));
        default: return nudge(id);
        }
    }

    void nudgeAll() {
        for (Id id = 0; id < mirror_.idCount(); ++id)
            if (mirror_.has(id)) nudge(id);
    }

    void removeMost() {
        for (Id id = 0; id < mirror_.idCount(); ++id)
            if (mirror_.has(id) && !random_.oneIn(8)) mirror_.remove(id);
    }

    void replaceByCopy() { mirror_.world = World(mirror_.world); }

    void checkQueries() {
        const AABB region = boxFromCenter(place(), onGrid_ ? random_.gridPoint(6) : random_.point(6));
        REQUIRE(mirror_.agreesOnOverlaps(region, filter()));
        REQUIRE(mirror_.agreesOnOverlaps(shape(allKinds), filter()));
        const Vec2 origin = place();
        const Ray ray = rayToward(origin, origin + motion());
        REQUIRE(mirror_.agreesOnOverlaps(origin, filter()));
        REQUIRE(mirror_.agreesOnOverlaps(ray, filter()));
        const float length = random_.oneIn(2) ? detail::infinity : static_cast<float>(random_.whole(0, 9));
        REQUIRE(mirror_.agreesOnRay(ray, length, filter()));
        REQUIRE(mirror_.agreesOnAllHits(ray, length, filter()));
        REQUIRE(mirror_.agreesOnNearest(origin, length, filter()));
        const Shape probe = translated(shape(allKinds), random_.oneIn(4) ? motion() * reach_ : Vec2{0, 0});
        REQUIRE(mirror_.agreesOnNearest(probe, length, filter()));
        const Shape mover = shape(convexKinds);
        const Vec2 by = motion();
        REQUIRE(mirror_.agreesOnCasts(mover, by, filter()));
    }

    void checkPairs() {
        REQUIRE(mirror_.agreesOnMembers());
        const Filter first = filter(), second = filter();
        REQUIRE(mirror_.agreesOnIds(first));
        REQUIRE(mirror_.agreesOnPairs(first, first, 0));
        REQUIRE(mirror_.agreesOnPairs(first, second, random_.oneIn(2) ? 0 : 0.7654F));
    }

private:
    Vec2 place() { return center_ + (onGrid_ ? random_.gridPoint(static_cast<int>(reach_)) : random_.point(reach_)); }
    Vec2 motion() { return onGrid_ ? random_.gridPoint(2) * 4 : random_.point(9); }
    std::uint32_t layers() { return random_.oneIn(20) ? 0 : 1U << random_.below(3) | (random_.bits() & 0x80000000U); }
    Filter filter() {
        if (random_.oneIn(2)) return {};
        return {layers() | 1U << random_.below(3), static_cast<Id>(random_.below(mirror_.idCount() + 1))};
    }

    template <class Kinds>
    Shape shape(const Kinds& kinds) {
        const Kind kind = kinds[random_.below(kinds.size())];
        const Vec2 at = place();
        const float size = random_.oneIn(60) ? reach_ : 1.5F;
        return onGrid_ ? gridShape(random_, kind, at, 2) : randomShape(random_, kind, at, size);
    }

    void put(Id id) {
        const Shape added = shape(allKinds);
        mirror_.put(id, added, layers());
    }
    void nudge(Id id) { mirror_.transform(id, {onGrid_ ? random_.gridPoint(1) : random_.point(0.3F)}); }

    Mirror mirror_;
    Random random_;
    Vec2 center_;
    float reach_;
    bool onGrid_;
};

void runEdits(RandomRun run, std::size_t size) {
    run.grow(size);
    for (int round = 0; round < 150; ++round) {
        INFO("round " << round);
        for (int i = round % 7; i >= 0; --i) run.edit();
        if (round % 10 == 3) run.nudgeAll();
        if (round % 50 == 20) run.replaceByCopy();
        if (round == 110) run.removeMost();
        run.checkQueries();
        if (round % 15 == 3) run.checkPairs();
    }
}

/// How many of the tree's nodes have a box that touches the region: the work that a query there has to do.
std::size_t nodesTouching(const World& world, const AABB& region) {
    detail::AcceptAll any;
    const detail::BvhView tree = detail::WorldAccess::seen(world, {}, any).members().all.tree.view();
    std::vector<detail::NodeRef> nodes{tree.root};
    for (std::size_t i = 0; i < nodes.size(); ++i)
        for (unsigned lane = 0; lane < 4 && !detail::isLeaf(nodes[i]); ++lane)
            if (tree[nodes[i]].children[lane] != noId && overlaps(tree[nodes[i]].box(lane), region))
                nodes.push_back(tree[nodes[i]].children[lane]);
    return nodes.size();
}

constexpr int fieldSide = 64;
Circle fieldCircle(int i) {
    const int column = i % fieldSide, row = i / fieldSide;
    return {{3 * static_cast<float>(column), 3 * static_cast<float>(row)}, 1};
}

World field() {
    World world;
    for (int i = 0; i < fieldSide * fieldSide; ++i) world.add(fieldCircle(i));
    return world;
}

/// For a query at a shape of the field.
std::size_t meanWork(const World& world) {
    std::size_t total = 0;
    for (int i = 0; i < 100; ++i) total += nodesTouching(world, boundsOf(fieldCircle(i * 41)));
    return total / 100;
}

}  // namespace

TEST_CASE("a World gives ids from 0, reuses them, and keeps shapes and layers") {
    World world;
    CHECK_FALSE(world.raycast({{0, 0}, {1, 0}}));
    CHECK(pairsIn(world).empty());
    const Polygon arrow{{{0, 0}, {4, 0}, {2, 1}, {0, 4}}};
    CHECK(world.add(Circle{{0, 0}, 1}) == 0);
    CHECK(world.add(arrow, 6) == 1);
    CHECK(world.shape(1) == Shape(arrow));
    CHECK(world.layers(0) == 1);
    CHECK(idsOverlapping(world, Vec2{0.5F, 0.5F}) == Ids{0, 1});
    CHECK(idsOverlapping(world, Vec2{2, 1.5F}).empty());

    world.remove(0);
    CHECK_FALSE(world.has(0));
    CHECK(world.add(AABB{{-1, -1}, {1, 1}}) == 0);
    world.set(0, AABB{{-1, -2}, {1, 2}}, Transform{{10, 0}});
    CHECK(world.shape(0) == Shape(OBB{{10, 0}, {1, 2}, 0}));
    world.set(1, arrow, Transform{{0, 5}, {0, 1}});
    CHECK(world.shape(1) == Shape(Polygon{{{0, 5}, {0, 9}, {-1, 7}, {-4, 5}}}));
    CHECK(world.layers(1) == 6);

    world.clear();
    CHECK(world.size() == 0);
    CHECK(idsOverlapping(world, AABB{{-99, -99}, {99, 99}}).empty());
    CHECK(world.add(arrow) == 0);
}

TEST_CASE("a World's ties go to the lower id") {
    World world;
    for (int i = 0; i < 30; ++i) world.add(AABB{{5, -1 - static_cast<float>(i % 7)}, {6, 1}});
    world.remove(0);
    const auto hit = world.raycast({{0, 0}, {1, 0}}, 5);
    REQUIRE(hit);
    CHECK((hit->id == 1 && hit->t == 5 && hit->normal == Vec2{-1, 0}));
    CHECK(world.shapeCast(Circle{{0, 0}, 0.5F}, {9, 0}, {.ignore = 1})->id == 2);
}

TEST_CASE("a ray that starts on a member that is one point does not start inside") {
    for (const Vec2 place : {Vec2{5, 5}, Vec2{0, 0}}) {
        World world;
        world.add(Shape(Circle{place, 0}));
        const auto hit = world.raycast({place, {1, 0}});
        CHECK((!hit || !hit->startedInside));
    }
}

TEST_CASE("shapeCast keeps the same one of two repeated contacts as shapeCastEarliest" *
          doctest::test_suite("strict")) {
    Random random(8);
    std::vector<CastContact> contacts;
    for (int i = 0; i < 3000; ++i) {
        World world;
        world.add(gridShape(random, Kind::tangled, {0, 0}, 3));
        const Shape mover = gridShape(random, Kind::aabb, random.gridPoint(5), 2);
        const Vec2 motion = random.gridPoint(6);
        world.shapeCastEarliest(mover, motion, contacts);
        if (!contacts.empty()) REQUIRE(world.shapeCast(mover, motion) == contacts.front());
    }
}

TEST_CASE("a World finds what a ray hits even if its dir was typed with few digits") {
    World world;
    world.add(Circle{{1001, 0}, 1});
    CHECK(world.raycast({{0, 0}, {0.9996F, 0}}, 1000.1F));
}

TEST_CASE("a World and a list give the same contacts with a huge target" * doctest::test_suite("strict")) {
    // The walls' tolerance is over 2, so they count as flush, and a point does not pass between them.
    const std::vector<Shape> walls{AABB{{5, 0.25F}, {1e6F, 1e6F}}, AABB{{5, -1e6F}, {1e6F, -0.25F}}};
    World world;
    for (const Shape& wall : walls) world.add(wall);
    std::vector<CastContact> fromWorld, fromList;
    world.shapeCastAll(Vec2{0, 0}, {50, 0}, fromWorld);
    shapeCastAll(Vec2{0, 0}, {50, 0}, walls, fromList);
    CHECK(fromWorld.size() == 2);
    CHECK(fromList == fromWorld);
}

TEST_CASE("pairs come in the order of their filters, and within the margin") {
    World world = chainOf(4);
    world.setLayers(2, 2);
    CHECK(pairsIn(world) == IdPairs{{0, 1}, {1, 2}, {2, 3}});
    CHECK(pairsIn(world, Filter{1}) == IdPairs{{0, 1}});
    CHECK(pairsIn(world, Filter{2}, Filter{1}) == IdPairs{{2, 1}, {2, 3}});
    CHECK(pairsIn(world, Filter{2}, Filter{}, 2.0F) == IdPairs{{2, 0}, {2, 1}, {2, 3}});
    CHECK(asserts("negative margin", [&] { return pairsIn(world, Filter{}, Filter{}, -1.0F); }));
}

TEST_CASE("a callback may stop the search or query the World, but not change it") {
    World world = chainOf(3000);
    const AABB everywhere{{-9, -9}, {1e4F, 9}};
    CHECK(idsOverlapping(world, everywhere).size() == 3000);
    int calls = 0;
    world.forEachOverlap(everywhere, [&](Id) { return ++calls < 700; });
    world.forEachPair([&](Id, Id) { return ++calls < 1400; });
    world.forEachOverlap(Ray{{0, 0}, {1, 0}}, [&](Id) { return ++calls < 1500; });
    CHECK(calls == 1500);

    std::size_t neighbours = 0;
    world.forEachOverlap(Vec2{30, 0}, [&](Id id) {
        neighbours = idsOverlapping(world, world.shape(id), {~0U, id}).size();
    });
    CHECK(neighbours == 2);
    CHECK(asserts("callback changed", [&] { world.forEachOverlap(everywhere, [&](Id id) { world.remove(id); }); }));
    CHECK(world.size() == 2999);
}

TEST_CASE("a callback that assigns to its World, moves from it, swaps it or edits it ends the search") {
    static_assert(std::is_nothrow_move_constructible_v<World> && std::is_nothrow_move_assignable_v<World>);
    using Change = void (*)(World & world, World & twin);
    const std::vector<Change> changes{[](World& world, World& twin) { world = twin; },
                                      [](World& world, World& twin) { world = std::move(twin); },
                                      [](World& world, World& twin) { twin = std::move(world); },
                                      [](World& world, World& twin) { std::swap(world, twin); },
                                      [](World& world, World& twin) { std::swap(twin, world); },
                                      [](World& world, World&) { world = std::as_const(world); },
                                      [](World& world, World&) { const World taken = std::move(world); },
                                      [](World& world, World&) { world = World(); },
                                      [](World& world, World&) { world.put(3, Circle{}); },
                                      [](World& world, World&) { world.clear(); }};
    using Call = std::function<void()>;
    using Search = void (*)(const World&, const Call&);
    const std::vector<Search> searches{
        [](const World& world, const Call& call) {
            world.forEachOverlap(AABB{{-9, -9}, {1e4F, 9}}, [&](Id) { call(); });
        },
        [](const World& world, const Call& call) {
            world.forEachOverlap(Ray{{0, 0}, {1, 0}}, [&](Id) { call(); });
        },
        [](const World& world, const Call& call) { world.forEach([&](Id) { call(); }); },
        [](const World& world, const Call& call) { world.forEachPair([&](Id, Id) { call(); }); },
        [](const World& world, const Call& call) { world.forEachPair([&](Id, Id) { call(); }, {}, {}, 1); },
        [](const World& world, const Call& call) {
            world.forEachPair([&](Id, Id) { world.forEachOverlap(Vec2{4, 0}, [&](Id) { call(); }); });
        }};
    for (const Search search : searches) {
        for (const Change change : changes) {
            World world = chainOf(700), twin = chainOf(700);  // made by as many edits
            int calls = 0;
            const Call call = [&] {
                if (++calls == 1) change(world, twin);
            };
            CHECK(asserts("callback changed", [&] { search(world, call); }));
            CHECK(calls == 1);
            const Id added = world.add(Circle{{0, 50}, 1});
            CHECK((added == 0 || added == 700));
            CHECK(idsOverlapping(world, Vec2{0, 50}) == Ids{added});
        }
    }
}

TEST_CASE("a callback may copy its World") {
    const World world = chainOf(5);
    std::vector<World> saved(1);
    world.forEachPair([&](Id, Id) { saved.push_back(saved[0] = world); });
    CHECK(saved.size() == 5);
}

TEST_CASE("a stale id trips the assertion and changes nothing") {
    World world = chainOf(3);
    world.remove(1);
    for (const Id id : {Id{1}, Id{3}, noId}) {
        CHECK(asserts("no shape with this id", [&] { world.remove(id); }));
        CHECK(asserts("no shape with this id", [&] { world.set(id, Circle{{0, 0}, 9}); }));
        CHECK(asserts("no shape with this id", [&] { world.set(id, Polygon{{{0, 0}}}, {}); }));
        CHECK(asserts("no shape with this id", [&] { world.setLayers(id, 1); }));
        CHECK(asserts("no shape with this id", [&] { CHECK(world.shape(id) == Shape(Polygon{})); }));
        CHECK(asserts("no shape with this id", [&] { CHECK(world.layers(id) == 0); }));
    }
    CHECK(idsOverlapping(world, AABB{{-9, -9}, {9, 9}}) == Ids{0, 2});
    CHECK(world.add(Circle{}) == 1);
    CHECK(world.add(Circle{}) == 3);
}

TEST_CASE("an unusable shape or ray trips the assertion at once, but a NaN does not" * doctest::test_suite("strict")) {
    World world = chainOf(1);
    const auto refuses = [&](std::string_view word, const auto& shape) {
        CHECK(asserts(word, [&] { return World{}.add(shape); }));
        CHECK(asserts(word, [&] { world.set(0, shape); }));
        CHECK(asserts(word, [&] { world.put(0, Shape(shape)); }));
        CHECK(asserts(word, [&] { return World{}.nearest(Shape(shape)); }));
        CHECK(asserts(word, [&] { return World{}.anyOverlap(Shape(shape)); }));
        CHECK(asserts(word, [&] { world.set(0, shape, Transform::fromAngle({1, 2}, 1)); }));
        CHECK(asserts(word, [&] { World{}.forEachOverlap(shape, [](Id) {}); }));
    };
    refuses("min is beyond its max", AABB{{4, 4}, {0, 0}});
    refuses("negative radius", Circle{{0, 0}, -1});
    refuses("negative radius", Shape(Capsule{{0, 0}, {1, 0}, -1}));
    refuses("negative half-size", Shape(OBB{{0, 0}, {1, -1}, 0}));
    CHECK(asserts("length 1", [] { return World{}.raycast({{0, 0}, {5, 0}}); }));
    CHECK(asserts("length 1", [] { World{}.forEachOverlap(Ray{{0, 0}, {5, 0}}, [](Id) {}); }));

    const float nan = std::numeric_limits<float>::quiet_NaN();
    std::vector<Shape> unusable;
    unusable.emplace_back(AABB{{nan, 0}, {1, 1}});
    unusable.emplace_back(AABB{{0, 0}, {nan, nan}});
    unusable.emplace_back(Circle{{0, 0}, nan});
    unusable.emplace_back(OBB{{0, 0}, {nan, 1}, 0});
    for (const Shape& shape : unusable) CHECK(assertionFrom([&] { world.set(world.add(shape), shape); }).empty());
}

TEST_CASE("a World takes whatever converts to a Shape") {
    struct Tile : AABB {};
    struct Sprite {
        operator Shape() const { return Circle{{1, 2}, 3}; }
    };
    const Tile tile{{{0, 0}, {1, 1}}};
    World world;
    CHECK(world.shape(world.add(tile)) == Shape(AABB{{0, 0}, {1, 1}}));
    CHECK(world.layers(world.add(Sprite{}, 4)) == 4);
    world.set(0, Sprite{});
    CHECK(world.shape(0) == Shape(Circle{{1, 2}, 3}));
    world.set(1, Sprite{}, Transform::fromAngle({10, 0}, 0));
    CHECK(world.shape(1) == Shape(Circle{{11, 2}, 3}));
    world.put(5, Sprite{}, 8);
    CHECK((world.shape(5) == Shape(Circle{{1, 2}, 3}) && world.layers(5) == 8));

    static_assert(IdCallback<void (*)(Id), Id> && IdCallback<bool (*)(Id, Id), Id, Id>);
    static_assert(!IdCallback<Vec2 (*)(Id), Id> && !IdCallback<void (*)(Id), Id, Id>);
}

TEST_CASE("a copied World is its own, and a moved one leaves an empty World") {
    World world = chainOf(50);
    World copy = world;
    world.remove(1);
    CHECK(pairsIn(copy).size() == 49);
    copy = world;
    CHECK(pairsIn(copy).size() == 47);
    world.remove(10);
    const World taken = std::move(world);
    CHECK(pairsIn(taken).size() == 45);
    CHECK(world.add(Circle{{0, 0}, 1}) == 0);  // NOLINT(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
    CHECK(idsOverlapping(world, Ray{{0, 0}, {1, 0}}) == Ids{0});
}

TEST_CASE("random edits leave the same answers as a plain loop" * doctest::test_suite("strict")) {
    runEdits({1, {0, 0}, 30, false}, 300);
    runEdits({2, {0, 0}, 4, false}, 0);
    runEdits({3, {0, 0}, 20, true}, 150);
    runEdits({4, {50000, -50000}, 25, false}, 100);
    runEdits({5, {-50000, 50000}, 8, true}, 20);
}

TEST_CASE("a shape with a NaN or an infinity spoils nothing" * doctest::test_suite("strict")) {
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        const std::vector<Shape> broken{Segment{{bad, 0}, {1, 1}},
                                        Circle{{0, 0}, bad},
                                        AABB{{0, 0}, {bad, 1}},
                                        OBB{{0, 0}, {1, 1}, bad},
                                        Capsule{{0, 0}, {1, bad}, 1},
                                        translated(*makeConvex(AABB{{0, 0}, {1, 1}}), {0, bad}),
                                        Polygon{{{-5, -5}, {bad, 0}, {5, -5}, {0, 5}}}};
        World world = chainOf(40);
        for (const Shape& shape : broken) {
            const Id id = world.add(shape);
            world.set(20, shape);
            CHECK(world.has(id));
            CHECK(pairsIn(world).size() == 37);
            CHECK(world.raycast({{-9, 0}, {1, 0}})->t == 7);
            CHECK(world.shapeCast(Circle{{0, -9}, 1}, {0, 9})->id == 0);
            CHECK(world.nearest(Vec2{0, -9}) == Nearest{0, {0, -2}, 7});
            CHECK(idsIn(world).back() == id);
            world.set(20, Circle{{60, 0}, 2});
            CHECK(pairsIn(world).size() == 39);
        }
    }
}

TEST_CASE("no order or mix of shapes makes queries elsewhere slow") {
    World world = field();
    const std::size_t usual = meanWork(world);
    CHECK(usual <= 10);

    SUBCASE("added in sorted order, with a query after each") {
        world.clear();
        for (int i = 0; i < fieldSide * fieldSide; ++i) {
            world.add(fieldCircle(i));
            REQUIRE(idsOverlapping(world, fieldCircle(i).center).size() == 1);
        }
    }
    SUBCASE("10,000 on one spot") {
        for (int i = 0; i < 10000; ++i) world.add(Circle{{-5, 100}, 1});
        CHECK(idsOverlapping(world, Vec2{-5, 100}).size() == 10000);
        CHECK(world.raycast({{-9, 100}, {1, 0}})->id == fieldSide * fieldSide);
    }
    SUBCASE("far outliers, at every scale") {
        for (int i = 0; i < 300; ++i) world.add(Circle{{std::ldexp(-9.0F, i % 120), 0}, 1});
    }
    SUBCASE("huge shapes among small ones") {
        for (int i = 0; i < 300; ++i) world.add(Circle{fieldCircle(i * 13).center, i % 75 == 0 ? 1e4F : 1});
    }
    SUBCASE("every shape has wandered to another's place, a step and a query at a time") {
        for (int step = 1; step <= 12; ++step) {
            for (int i = 0; i < fieldSide * fieldSide; ++i) {
                const Vec2 to = fieldCircle(i * 1237 % (fieldSide * fieldSide)).center;
                const Vec2 at = lerp(fieldCircle(i).center, to, static_cast<float>(step) / 12);
                world.set(static_cast<Id>(i), Circle{at, 1});
                bool found = false;
                world.forEachOverlap(at, [&](Id id) { found = found || id == static_cast<Id>(i); });
                REQUIRE(found);
            }
        }
    }
    CHECK(meanWork(world) <= 3 * usual);
}

TEST_CASE("once warm, a frame of edits and queries allocates nothing") {
    Random random(7);
    std::vector<Shape> shapes;
    World world;
    for (std::size_t i = 0; i < 450; ++i) {
        shapes.push_back(randomShape(random, allKinds[i % allKinds.size()], {0, 0}, 1));
        world.add(shapes.back());
    }
    std::vector<CastContact> contacts;
    contacts.reserve(256);
    std::size_t found = 0;
    const auto frame = [&](std::size_t moving) {
        for (Id id = 0; id < moving; ++id) world.set(id, shapes[id], Transform{random.point(30), random.direction()});
        world.remove(8);
        world.add(shapes[8]);
        world.forEachPair([&](Id, Id) { ++found; });
        world.forEachOverlap(shapes[7], [&](Id) { ++found; });
        found += world.raycast({{0, 0}, random.direction()}) ? 1U : 0U;
        world.shapeCastAll(shapes[6], {20, 5}, contacts);
    };
    frame(shapes.size());
    for (std::size_t i = 0; i < 60; ++i)
        CHECK(allocationsIn([&] { frame(i % 20 == 0 ? shapes.size() : i); }).count == 0);
    CHECK(found > 1000);
}

TEST_CASE("many threads may query or copy a World straight after its edits" * doctest::test_suite("threads")) {
    World world = chainOf(600);
    for (Id round = 0; round < 20; ++round) {
        for (Id id = 0; id < (round % 2 == 0 ? 600 : 5); ++id)
            world.set(id, Circle{{3 * static_cast<float>(id), round % 4 == 0 ? 0 : 0.5F}, 2});
        std::array<std::size_t, 4> counts{};
        std::array threads{std::thread([&] { counts[0] = pairsIn(world).size(); }),
                           std::thread([&] { counts[1] = pairsIn(World(world)).size(); }), std::thread([&] {
                               counts[2] = idsOverlapping(world, AABB{{3, -1}, {2000, 1}}).size();
                           }),
                           std::thread([&] {
                               counts[3] = std::size_t{world.layers(9)} * world.raycast({{2000, 0}, {-1, 0}})->id;
                           })};
        for (std::thread& thread : threads) thread.join();
        CHECK(counts == std::array<std::size_t, 4>{599, 599, 599, 599});
    }
}
