// A member that `accept` refuses is not there, to any query.
#include "../support/allocations.hpp"
#include "../support/assertion.hpp"
#include "../support/print.hpp"
#include "../support/shapes.hpp"
#include "mirror.hpp"

#include <doctest/doctest.h>

#include <functional>
#include <tuple>

namespace flatland::test::accepts {
namespace {

using Accept = std::function<bool(Id)>;

struct Question {
    Shape mover;
    Vec2 motion;
    Filter filter;
    Compound body;
};

/// A query fills in the field that suits it.
struct Answers {
    bool overlaps = false;
    std::optional<Nearest> nearest;
    std::vector<WorldRayHit> hits;
    std::optional<CastContact> first;
    std::vector<CastContact> casts;
    std::vector<Collision> contacts;
    Vec2 wayOut{0, 0};
    Slide slide{};

    auto fields() const {
        return std::tie(overlaps, nearest, first, casts, contacts, wayOut, slide.moved, slide.count, slide.contacts,
                        slide.ground, slide.stuck);
    }
    bool operator==(const Answers& other) const { return fields() == other.fields() && areSameHits(hits, other.hits); }
};
constexpr int queryCount = 14;

/// `accept` is one callable or none.
template <class... Callable>
void ask(int query, const World& world, const Question& question, Answers& out, Callable&... accept) {
    const auto& [mover, motion, filter, body] = question;
    const Vec2 at = centroid(boundsOf(mover));
    const Ray ray = rayToward(at, at + motion);
    const Sweep sweep{{at}, motion, 2};
    const Shape arm = Capsule{{-1, 0}, {1, 0}, 0.25F};
    const SlideOptions options{.filter = filter, .up = {0, 1}, .oneWayLayers = 2, .snapDistance = 1};
    switch (query) {
    case 0: out.overlaps = world.anyOverlap(mover, filter, accept...); break;
    case 1: out.nearest = world.nearest(mover, 9, filter, accept...); break;
    case 2:
        if (const auto hit = world.raycast(ray, 30, filter, accept...)) out.hits.assign(1, *hit);
        break;
    case 3: world.raycastAll(ray, out.hits, 30, filter, accept...); break;
    case 4: out.first = world.shapeCast(mover, motion, filter, accept...); break;
    case 5: world.shapeCastEarliest(mover, motion, out.casts, filter, accept...); break;
    case 6: world.shapeCastAll(mover, motion, out.casts, filter, accept...); break;
    case 7: out.first = world.timeOfImpact(arm, sweep, filter, accept...); break;
    case 8: world.timeOfImpactAll(arm, sweep, out.casts, filter, accept...); break;
    case 9: world.collideAll(mover, out.contacts, 0.5F, filter, accept...); break;
    case 10: world.collideAll(translated(body, at), out.contacts, 0.5F, filter, accept...); break;
    case 11: out.wayOut = world.pushOut(mover, filter, accept...); break;
    case 12: out.slide = moveAndSlide(world, mover, motion, options, accept...); break;
    default: out.slide = moveAndSlide(world, at, motion, options, accept...);
    }
}

Compound dart() { return *makeCompound(Polygon{{{-1, -1}, {2, 0}, {-1, 1}, {0, 0}}}); }

/// A floor of loose tiles, loose shapes above it, and one member of each kind that has an index.
World clutter(Random& random) {
    World world;
    for (int i = -6; i < 6; ++i) world.add(Shape(translated(AABB{{0, -10}, {2, -8}}, {2 * static_cast<float>(i), 0})));
    for (std::size_t i = 0; i < 27; ++i) {
        const Kind kind = allKinds[i % allKinds.size()];
        const Vec2 at = random.gridPoint(10);
        world.add(i % 2 == 0 ? gridShape(random, kind, at, 2) : randomShape(random, kind, at, 2), i % 5 == 0 ? 2 : 1);
    }
    TileGrid grid = *makeTileGrid({-12, -8}, {2, 2}, 3, 6);
    for (int i = 0; i < 18; ++i) grid.set({i % 3, i / 3}, random.oneIn(2) ? 0 : 1);
    world.add(grid);
    world.add(translated(dart(), random.gridPoint(8)));
    world.add(Shape(starPolygon(random, 40, {6, 6}, 2, 4)));
    return world;
}

/// A wall in the way of every query of `intoWall`, as member 0, and another behind it.
World twoWalls() {
    World world;
    world.add(Shape(AABB{{0.5F, -9}, {2, 9}}));
    world.add(Shape(AABB{{4, -9}, {6, 9}}));
    return world;
}
Question intoWall() { return {Circle{{0, 0}, 1}, {9, 0}, {}, dart()}; }

bool isOdd(Id id) { return id % 2 == 1; }

TEST_CASE("with accept, every query answers as a World without the refused members does" *
          doctest::test_suite("strict")) {
    Random random(1);
    for (Id round = 0; round < 6; ++round) {
        const World world = clutter(random);
        const Accept accept = [round](Id id) { return id % 3 != round % 3; };
        World rest = world;
        for (const Id id : idsIn(world))
            if (!accept(id)) rest.remove(id);

        for (std::size_t i = 0; i < 21; ++i) {
            const Kind kind = convexKinds[i % convexKinds.size()];
            const Vec2 at = random.gridPoint(10);
            const Question question{i % 2 == 0 ? gridShape(random, kind, at, 1) : randomShape(random, kind, at, 1),
                                    random.gridPoint(8), i % 3 == 0 ? Filter{1, 4 + round} : Filter{}, dart()};
            for (int query = 0; query < queryCount; ++query) {
                INFO("round ", round, ", query ", query, ": ", text(question.mover), " by ", text(question.motion));
                Answers expected, found;
                ask(query, rest, question, expected);
                ask(query, world, question, found, accept);
                CHECK(found == expected);
            }
        }
    }
}

TEST_CASE("accept may be a function or a mutable lambda, is not copied, and allocates nothing") {
    const World world = twoWalls();
    World rest = world;
    rest.remove(0);
    const Question question = intoWall();
    for (int query = 0; query < queryCount; ++query) {
        INFO("query ", query);
        Answers unfiltered, expected, byFunction, byLambda;
        ask(query, world, question, unfiltered);
        ask(query, rest, question, expected);
        CHECK(unfiltered != expected);
        ask(query, world, question, byFunction, isOdd);
        CHECK(byFunction == expected);

        int lastCount = 0;
        auto counting = [calls = 0, &lastCount](Id id) mutable {
            lastCount = ++calls;
            return isOdd(id);
        };
        ask(query, world, question, byLambda, counting);
        CHECK(byLambda == expected);
        const int firstCount = lastCount;
        CHECK(allocationsIn([&] { ask(query, world, question, byLambda, counting); }).count == 0);
        CHECK((firstCount > 0 && lastCount == 2 * firstCount));
    }
    CHECK(world.raycast({{0, 0}, {1, 0}}, 9, {}, &isOdd).value().id == 1);
    CHECK(world.nearest(Vec2{0, 0}, 9, {}, [calls = 0](Id id) mutable { return ++calls > 0 && id > 0; }).value().id ==
          1);
    static_assert(!IdPredicate<void (*)(Id)> && !IdPredicate<bool (*)(Id, Id)>);
}

TEST_CASE("accept is asked only about members that pass the filter, and may query the World") {
    World world = twoWalls();
    world.add(world.shape(0), 2);
    Question question = intoWall();
    question.filter = {.mask = 1, .ignore = 0};
    const Accept accept = [&](Id id) {
        CHECK(id == 1);
        return world.anyOverlap(world.shape(id));
    };
    for (int query = 0; query < queryCount; ++query) {
        Answers expected, found;
        ask(query, world, question, expected);
        ask(query, world, question, found, accept);
        CHECK(found == expected);
    }
}

TEST_CASE("an accept that edits the World trips the assertion") {
    for (int query = 0; query < queryCount; ++query) {
        INFO("query ", query);
        World world = twoWalls();
        const Accept accept = [&](Id id) {
            world.setLayers(id, 1);  // an edit that moves nothing, so that the query can go on here
            return true;
        };
        Answers answers;
        CHECK(asserts("accept changed the World", [&] { ask(query, world, intoWall(), answers, accept); }));
    }
}

}  // namespace
}  // namespace flatland::test::accepts
