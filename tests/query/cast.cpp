// shapeCast against one target.
#include "worked.hpp"

namespace flatland::test {
namespace {

std::optional<CastHit> sweep(const Shape& mover, Vec2 motion, const Shape& target) {
    return shapeCast(mover, motion, target);
}

bool stopsAt(const std::optional<CastHit>& hit, double t, Vec2 normal) {
    return hit && !hit->startedInside && isAbout(hit->t, t) && isAbout(hit->normal, normal, 1e-4);
}

/// Each is 2 across and stands on y = 0 at x = 0.
std::vector<Shape> standingMovers() {
    std::vector<Shape> movers = spellingsOf(AABB{{-1, 0}, {1, 2}});
    movers.insert(movers.end(),
                  {Circle{{0, 1}, 1}, Capsule{{0, 1}, {0, 3}, 1}, *makeConvex(AABB{{-0.5F, 0.5F}, {0.5F, 2}}, 0.5F)});
    return movers;
}

TEST_CASE("casts worked on paper") {
    const std::optional<CastHit> balls = sweep(Circle{{-10, 3}, 2}, {12, 0}, Circle{{0, 0}, 3});
    REQUIRE(stopsAt(balls, 0.5, {-0.8F, 0.6F}));
    CHECK(balls->count == 1);
    CHECK(isAbout(balls->points[0], {-2.4F, 1.8F}, 1e-4));

    for (const Shape& box : spellingsOf(AABB{{0, -4}, {8, 0}})) {
        INFO(text(box));
        CHECK(stopsAt(sweep(Circle{{-14, 3}, 5}, {20, 0}, box), 0.5, {-0.8F, 0.6F}));
        const std::optional<CastHit> flat = sweep(AABB{{6, 5}, {10, 7}}, {0, -20}, box);
        REQUIRE(stopsAt(flat, 0.25, {0, 1}));
        REQUIRE(flat->count == 2);
        const AABB touched = boundsOf(flat->points);
        CHECK((isAbout(touched.min, {6, 0}, 1e-4) && isAbout(touched.max, {8, 0}, 1e-4)));
    }
    const std::optional<CastHit> slot = sweep(AABB{{2, 7}, {4, 8}}, {0, -10}, letterU());
    REQUIRE(stopsAt(slot, 0.5, {0, 1}));
    CHECK(slot->count == 2);
}

TEST_CASE("a mover that touches hits only if it pushes in") {
    std::vector<Shape> floors = spellingsOf(AABB{{-8, -4}, {8, 0}});
    floors.insert(floors.end(),
                  {Segment{{-8, 0}, {8, 0}}, Capsule{{-8, -1}, {8, -1}, 1}, translated(letterU(), {-1, -6})});
    for (const Shape& mover : standingMovers()) {
        for (const Shape& floor : floors) {
            INFO(text(mover), ", ", text(floor));
            CHECK_FALSE(sweep(mover, {30, 0}, floor));
            CHECK_FALSE(sweep(translated(mover, {-20, 0}), {40, 0}, floor));
            CHECK_FALSE(sweep(mover, {1, 1}, floor));
            CHECK_FALSE(sweep(mover, {0, 0}, floor));
            CHECK(stopsAt(sweep(mover, {1, -1}, floor), 0, {0, 1}));
            CHECK(stopsAt(sweep(translated(mover, {0, 4}), {0, -4}, floor), 1, {0, 1}));
            CHECK_FALSE(sweep(translated(mover, {0, 4}), {0, -3.99F}, floor));
        }
    }
}

TEST_CASE("a mover that starts inside hits at once, with the way out") {
    std::vector<Shape> floors = spellingsOf(AABB{{-8, -4}, {8, 0.5F}});
    floors.emplace_back(translated(scaled(letterU(), 5), {-15, -9.5F}));
    for (const Shape& mover : standingMovers()) {
        for (const Shape& floor : floors) {
            for (const Vec2 motion : {Vec2{0, 0}, Vec2{0, 9}, Vec2{3, -1}}) {
                INFO(text(mover), ", ", text(motion), ", ", text(floor));
                const CastHit hit = sweep(mover, motion, floor).value_or(CastHit{});
                CHECK((hit.startedInside && hit.t == 0 && isAbout(hit.normal, {0, 1})));
            }
        }
    }
    // Deep in a concave target, where no edge is touched.
    const CastHit buried = sweep(Circle{{0.75F, 4}, 0.25F}, {1, 0}, letterU()).value_or(CastHit{});
    CHECK((buried.startedInside && isAbout(buried.normal, {-1, 0})));
}

TEST_CASE("a bullet does not pass through a wall with no thickness") {
    std::vector<Shape> bullets = spellingsOf(Vec2{0, 0});
    bullets.insert(bullets.end(),
                   {Circle{{-0.01F, 0}, 0.01F}, Segment{{-1, 0}, {0, 0}}, Segment{{0, -0.1F}, {0, 0.1F}}});
    for (const Shape& bullet : bullets) {
        for (const Shape& wall : spellingsOf(AABB{{50, -1}, {50, 1}})) {
            INFO(text(bullet), ", ", text(wall));
            const std::optional<CastHit> hit = sweep(bullet, {1e5F, 0}, wall);
            REQUIRE(hit);
            CHECK(isAbout(hit->normal, {-1, 0}));
            CHECK(isAbout(hit->t * 1e5F, 49.9, 0.1001));
        }
    }
}

TEST_CASE("a mover that is inside is so however little it moves") {
    for (const float step : {1e-19F, 1e-23F, 1e-30F}) {
        for (const Shape& target : {Shape(Circle{{0, 0}, 1e5F}), Shape(AABB{{-1e5F, 0}, {1e5F, 1e5F}})}) {
            for (const Shape& mover : {Shape(Circle{{0, 1.5e5F}, 1e5F}), Shape(Capsule{{0, 1.5e5F}, {0, 2e5F}, 1e5F})})
                CHECK(sweep(mover, {step, 0}, target).value_or(CastHit{}).startedInside);
        }
    }
}

TEST_CASE("a box that meets another corner to corner is turned as little as it can be") {
    const AABB tile{{0, 0}, {16, 16}};
    const std::optional<CastHit> hit = sweep(AABB{{-20, 18}, {-4, 34}}, {8, -4}, tile);
    REQUIRE(stopsAt(hit, 0.5, {0, 1}));
    CHECK((hit->count == 1 && isAbout(hit->points[0], {0, 16}, 1e-4)));
    CHECK(stopsAt(sweep(AABB{{-16, 16}, {0, 32}}, {1, -3}, tile), 0, {-1, 0}));
    CHECK_FALSE(sweep(AABB{{-16, 16}, {0, 32}}, {3, 1}, tile));
}

TEST_CASE("boxes and circles that rest on a tile do not need the exact path") {
    const auto verdictOf = [](const Shape& mover, Vec2 motion, const Shape& tile) {
        CastHit hit{};
        detail::LaneCast cast{motion, 0, false, hit};
        return detail::castProxiesInLanes(detail::ShapeProxy(mover), detail::ShapeProxy(tile), cast);
    };
    const AABB tile{{160, 0}, {176, 16}};
    for (const Shape& mover : {Shape(AABB{{162, 16}, {174, 28}}), Shape(Circle{{168, 22}, 6})}) {
        INFO(text(mover));
        CHECK(verdictOf(mover, {3, 0}, tile) == detail::Verdict::miss);
        CHECK(verdictOf(mover, {3, 1}, tile) == detail::Verdict::miss);
        CHECK(verdictOf(mover, {3, -1}, tile) == detail::Verdict::hit);
        CHECK(verdictOf(mover, {30, 0}, translated(tile, {16, 0})) == detail::Verdict::miss);
    }
    CHECK(verdictOf(AABB{{144, 16}, {160, 32}}, {3, -1}, tile) == detail::Verdict::hit);
    CHECK(verdictOf(AABB{{144, 16}, {160, 32}}, {0, 0}, tile) == detail::Verdict::miss);
    CHECK(verdictOf(Circle{{157, 20}, 5}, {1, -1}, tile) == detail::Verdict::hit);
    CHECK(verdictOf(Circle{{157, 20}, 5}, {-1, 1}, tile) == detail::Verdict::miss);
}

TEST_CASE("a mover must be convex") {
    CHECK(asserts("decompose", [] { return sweep(letterU(), {1, 0}, Circle{{9, 0}, 1}); }));
}

TEST_SUITE("strict") {
    TEST_CASE("a depth of a quarter of the tolerance is touching, and one past it is inside") {
        for (const Shape& mover : standingMovers()) {
            for (const Shape& floor : spellingsOf(AABB{{-80, -4}, {80, 0}})) {
                const auto tol = static_cast<float>(toleranceFor(figureOf(mover), figureOf(floor)));
                INFO(text(mover), ", ", text(floor));
                CHECK_FALSE(sweep(translated(mover, {0, -0.24F * tol}), {5, 0}, floor));
                CHECK(sweep(translated(mover, {0, -1.01F * tol}), {5, 0}, floor).value_or(CastHit{}).startedInside);
            }
        }
    }

    TEST_CASE("after a long cast, short ones neither start inside nor creep through") {
        Random random(9);
        int landings = 0;
        for (int round = 0; round < 6000; ++round) {
            const Vec2 center = random.point(round % 2 == 0 ? 1 : 20000), heading = random.direction();
            const float away = round % 3 == 0 ? 30 : 30000;
            Shape mover = randomShape(random, convexKinds[random.below(7)], center - heading * away, 2);
            const Shape target = randomShape(random, allKinds[random.below(8)], center, 5);
            const Figure figure = figureOf(target);
            INFO(text(mover), ", ", text(heading), " * 2 * ", text(away), ", ", text(target));

            Vec2 motion = heading * (2 * away);
            std::optional<CastHit> hit = sweep(mover, motion, target);
            if (!hit || dot(hit->normal, heading) > -0.2F) continue;
            ++landings;
            for (const float step : {1e-4F, 0.1F, 1e-6F, 0.1F}) {
                mover = translated(mover, motion * (hit ? hit->t : 1));
                motion = heading * step;
                hit = sweep(mover, motion, target);
                REQUIRE_FALSE((hit && hit->startedInside));
            }
            const Figure stopped = swept(figureOf(mover), {0, 0});
            CHECK(gapBetween(stopped, figure) >= -toleranceFor(stopped, figure));
        }
        CHECK(landings > 5000);
    }

    TEST_CASE("nothing tunnels through an outline that is only a few tolerances wide") {
        const Polygon dart{{{243255504.0F, -209956960.0F},
                            {243255600.0F, -209957152.0F},
                            {243255280.0F, -209957136.0F},
                            {243255568.0F, -209956192.0F}}};
        CHECK(sweep(Circle{{243256240.0F, -209956944.0F}, 510.646667F}, {-1919.7948F, 0.853187144F}, dart));
    }

    TEST_CASE("a mover that is mostly through an outline's edge does not go on in") {
        // The long path makes the tolerance 10. The mover is 9 deep, and 4 short of being past the edge.
        const Polygon hook{{{0, -500}, {0, 500}, {300, 600}, {-900, 600}, {-900, -500}}};
        const std::optional<CastHit> hit = shapeCast(AABB{{-9, 0}, {4, 13}}, {-4.5e6F, 0}, hook);
        REQUIRE(hit);
        CHECK((hit->t == 0 && hit->normal == Vec2{1, 0}));
    }

    TEST_CASE("a segment that lies in a slit of an outline cannot move sideways") {
        const Polygon slit{{{2, -3}, {-3, 2}, {2, 2}, {-3, -3}, {2, 2}}};
        CHECK_EQ(brokenCastLaws(Segment{{0, 0}, {2, 2}}, {-2, 0}, slit, Rigour::strict), "");
    }

    TEST_CASE("a flat polygon that is drawn to and fro is still a mover once rounding has bent it") {
        const Polygon flat{{{-2, -1}, {-4, -3}, {-3, -2}, {-5, -4}, {-3.5F, -2.5F}, {-2, -1}}};
        Random random(14);
        for (int round = 0; round < 100; ++round) {
            const Polygon bent = translated(flat, random.point(6));
            INFO(text(bent));
            REQUIRE(assertionFrom([&] { return sweep(bent, {6, -1}, Circle{{0, 0}, 2}); }).empty());
        }
    }

    TEST_CASE("a mover with no width does not get in at a corner of an outline") {
        const auto broken = [](const Operand& mover, Vec2 motion, const Shape& target) {
            return brokenCastLaws(mover, motion, target, Rigour::grid) + brokenContactLaws(mover, motion, {&target, 1});
        };
        const Polygon stepped{{{-4, -3}, {3, -3}, {3, 3}, {-3, 3}, {-3, -2}, {-4, 3}}};
        CHECK_EQ(broken(Vec2{-3, -2}, {4, 0}, stepped), "");
        CHECK_EQ(broken(Vec2{0, 3}, {0, -4}, notchedBlock()), "");
        CHECK_EQ(broken(Vec2{3, 3}, {-4, -4}, notchedBlock()), "");
        CHECK_EQ(broken(Segment{{-4, 0}, {4, 0}}, {-1, 0}, notchedBlock()), "");
        CHECK_EQ(broken(Segment{{0, 10}, {-2, 4}}, {-10, 0},
                        Polygon{{{-6, -2}, {-7, -2}, {-7, -3}, {-1, -3}, {-1, 7}, {-3.5F, 2.5F}}}),
                 "");
        const Polygon ell{{{5, 2}, {5, 8}, {4, 8}, {4, 7}, {-6, 7}, {-6, 2}}};
        CHECK_EQ(broken(Segment{{-2, 7}, {5, 7}}, {-1, 1}, ell), "");
        CHECK_EQ(broken(Polygon{{{-2, 7}, {5, 7}, {1.5F, 7}}}, {-1, 1}, ell), "");

        // Where an outline crosses itself, the inside changes sides along an edge.
        CHECK_EQ(broken(Vec2{0, 0}, {4, 0}, Polygon{{{0, 0}, {3, -2}, {0, 3}, {-1, -3}}}), "");
        CHECK_EQ(broken(Vec2{-1, 0}, {4, -3}, Polygon{{{0, 2}, {-3, 1}, {-1, 0}, {4, 3}, {-2, -1}}}), "");
    }
}

}  // namespace
}  // namespace flatland::test
