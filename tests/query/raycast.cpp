#include "worked.hpp"

namespace flatland::test {
namespace {

std::optional<RayHit> shoot(Vec2 origin, Vec2 dir, const Shape& target, float maxDistance = FLT_MAX) {
    return raycast(Ray{origin, dir}, target, maxDistance);
}

bool hitsAt(const std::optional<RayHit>& hit, double t, Vec2 point, Vec2 normal) {
    return hit && !hit->startedInside && isAbout(hit->t, t) && isAbout(hit->point, point) &&
           isAbout(hit->normal, normal);
}

TEST_CASE("rays worked on paper") {
    CHECK(hitsAt(shoot({-10, 3}, {1, 0}, Circle{{0, 0}, 5}), 6, {-4, 3}, {-0.8F, 0.6F}));
    CHECK(hitsAt(shoot({4, 9}, {0, -1}, Capsule{{0, 0}, {8, 0}, 2}), 7, {4, 2}, {0, 1}));
    CHECK(hitsAt(shoot({20, 0}, {-1, 0}, Capsule{{0, 0}, {8, 0}, 2}), 10, {10, 0}, {1, 0}));
    CHECK(hitsAt(shoot({0, 1}, {1, 0}, Segment{{3, 0}, {3, 4}}), 3, {3, 1}, {-1, 0}));
    CHECK(hitsAt(shoot({9, 1}, {-1, 0}, Segment{{3, 0}, {3, 4}}), 6, {3, 1}, {1, 0}));
    CHECK(hitsAt(shoot({0, 0}, {1, 0}, Segment{{7, 0}, {3, 0}}), 3, {3, 0}, {-1, 0}));
    CHECK(hitsAt(shoot({3, 9}, {0, -1}, letterU()), 7, {3, 2}, {0, 1}));
    CHECK(hitsAt(shoot({0, 0}, {0, 1}, pentagram()), 3, {0, 3}, {0, -1}));
    CHECK_FALSE(shoot({10, 0}, {1, 0}, Circle{{0, 0}, 5}));
}

TEST_CASE("a ray reaches as far as maxDistance, and no further") {
    for (const Shape& box : spellingsOf(AABB{{4, -1}, {6, 1}})) {
        INFO(text(box));
        CHECK(hitsAt(raycast(Ray{{0, 0}, {1, 0}}, box), 4, {4, 0}, {-1, 0}));
        CHECK(hitsAt(shoot({0, 0}, {1, 0}, box, 4), 4, {4, 0}, {-1, 0}));
        CHECK_FALSE(shoot({0, 0}, {1, 0}, box, 3.99F));
        CHECK_FALSE(shoot({0, 0}, {1, 0}, box, -1));
    }
    CHECK(shoot({0, 0}, {1, 0}, Circle{{7, 0}, 3}, 4));
    CHECK(shoot({0, -2}, {0, 1}, Polygon{{{0, 1}, {1, 1}, {0, 1}, {0, 0}}}, 2));  // the tip of a spike, end on
}

TEST_CASE("a ray that starts inside hits at once, and one on the surface only if it goes in") {
    std::vector<Shape> targets = spellingsOf(AABB{{0, 0}, {2, 2}});
    targets.insert(targets.end(), {Circle{{1, 1}, 1}, Capsule{{1, 0}, {1, 5}, 1}, letterU()});
    for (const Shape& target : targets) {
        INFO(text(target));
        CHECK(shoot({1, 1}, {0.6F, 0.8F}, target) == RayHit{0, {1, 1}, {-0.6F, -0.8F}, true});
        CHECK(shoot({1, 1}, {1, 0}, target, 0));
        CHECK(hitsAt(shoot({0, 1}, {0.6F, 0.8F}, target), 0, {0, 1}, {-1, 0}));
        CHECK_FALSE(shoot({0, 1}, {-0.6F, 0.8F}, target));

        // With no direction, a ray is its origin.
        CHECK(shoot({1, 1}, {0, 0}, target).value_or(RayHit{}).startedInside);
        CHECK_FALSE(shoot({-1, 1}, {0, 0}, target));
    }
    CHECK(hitsAt(shoot({2, 4}, {1, 0}, letterU()), 2, {4, 4}, {-1, 0}));
}

TEST_CASE("a ray's dir must have length 1") {
    CHECK(asserts("rayToward", [] { return shoot({0, 0}, {3, 4}, Circle{{9, 9}, 1}); }));
}

TEST_SUITE("strict") {
    TEST_CASE("a ricochet does not hit what it bounced off") {
        Random random(7);
        int bounces = 0;
        for (int round = 0; round < 600; ++round) {
            for (const Kind kind : convexKinds) {
                const Vec2 center = random.point(round % 2 == 0 ? 1 : 5000);
                const Shape target = randomShape(random, kind, center, 10);
                const Vec2 from = center + random.direction() * (round % 3 == 0 ? 3000.0F : 30.0F);
                const Ray ray = rayToward(from, center + random.point(5));
                const std::optional<RayHit> hit = raycast(ray, target);
                if (!hit || dot(ray.dir, hit->normal) > -0.01F) continue;
                INFO(text(ray), ", ", text(target));
                const Vec2 reflected = (ray.dir - hit->normal * (2 * dot(ray.dir, hit->normal))).normalized();
                CHECK_FALSE(shoot(hit->point, reflected, target));
                ++bounces;
            }
        }
        CHECK(bounces > 3000);
    }

    TEST_CASE("a ricochet does not hit the edge of an outline that it bounced off") {
        const Polygon ground{{{0, 0}, {320, 0}, {320, 50.1F}, {54, 62.4F}, {50, 61.5F}, {0, 68.8F}}};
        for (int i = 0; i < 2000; ++i) {
            const RayHit hit = shoot({58 + static_cast<float>(i) / 10, 96}, {0, -1}, ground).value();
            REQUIRE_FALSE(shoot(hit.point, (Vec2{0, -1} + hit.normal * (2 * hit.normal.y)).normalized(), ground));
        }
    }

    TEST_CASE("a ray that runs along an edge and on into the solid hits at once") {
        const Polygon hook{{{576.644043F, 223.317291F},
                            {370.265381F, 636.961182F},
                            {122.079086F, 513.133972F},
                            {163.354828F, 430.405182F},
                            {246.083588F, 471.680908F},
                            {411.186523F, 140.765823F}}};
        const RayHit hit =
            shoot({369.910767F, 223.494598F}, {-0.44644627F, 0.894810438F}, hook).value_or(RayHit{9, {}, {}, true});
        CHECK((hit.t == 0 && !hit.startedInside));
    }

    TEST_CASE("a ray that starts just under an outline's corner and leaves by the other edge misses") {
        // The tolerance is 2.25e-5: the origin is 1e-5 under the top, and 2e-5 from the side.
        const Polygon step{{{0, 0}, {0, -10}, {10, -10}, {10, -5}, {5, -5}, {5, 0}}};
        CHECK_FALSE(shoot({2e-5F, -1e-5F}, {-0.96F, 0.28F}, step));
    }

    TEST_CASE("a ray that starts on an outline and slowly sinks in stops where the edge ends") {
        const Polygon notch{{{0, 0}, {4, 0}, {4, 3}, {3, 3}, {3, 1}, {2, 1}, {2, 3}, {0, 3}}};
        for (const float sinking : {1e-7F, 1e-6F, 2.5e-6F, 4e-6F, 1e-5F}) {
            CAPTURE(sinking);
            CHECK(shoot({3, 3}, {sinking, -1}, notch).value_or(RayHit{9, {}, {}, false}).t < 2.001F);
        }
    }

    TEST_CASE("a ray from a corner of an outline, along its edge, hits at once") {
        const Polygon step{{{0, 0}, {0, -10}, {10, -10}, {10, -5}, {5, -5}, {5, 0}}};
        CHECK(hitsAt(shoot({0, 0}, {1, 0}, step), 0, {0, 0}, {-1, 0}));
    }

    TEST_CASE("a ray that starts just outside an outline and clips its corner hits") {
        const Polygon step{{{0, 0}, {0, -10}, {10, -10}, {10, -5}, {5, -5}, {5, 0}}};
        CHECK(hitsAt(shoot({2e-5F, 2e-6F}, {-0.8F, -0.6F}, step), 0, {2e-5F, 2e-6F}, {0, 1}));
    }

    TEST_CASE("a ray that runs along an outline gets the outward normal") {
        const Polygon step{{{0, 0}, {0, -10}, {10, -10}, {10, -5}, {5, -5}, {5, 0}}};
        for (const float side : {1.0F, -1.0F}) {
            const Polygon outline = side > 0 ? step : mirroredX(step);
            for (const float way : {1.0F, -1.0F})
                CHECK(hitsAt(shoot({2 * side, 0}, {way, 0}, outline), 0, {2 * side, 0}, {0, 1}));
        }
    }

    TEST_CASE("no ray slips through the corner between two edges") {
        Random random(8);
        for (int round = 0; round < 300; ++round) {
            const Polygon outline =
                round % 2 == 0 ? convexPolygon(random, 7, {3, 3}, 10) : starPolygon(random, 12, {3, 3}, 7, 10);
            for (const Vec2 corner : outline.points) {
                const Vec2 from = lerp({3, 3}, corner, 3);
                const Ray ray = rayToward(from, corner);
                INFO(text(ray), ", ", text(outline));
                CHECK(isAbout(shoot(ray.origin, ray.dir, outline).value_or(RayHit{}).t, precise(distance(from, corner)),
                              1e-3));
            }
        }
    }
}

}  // namespace
}  // namespace flatland::test
