// Two edges that run along each other through the solid, as the slit to a keyhole does, are no part of the boundary.
#include "worked.hpp"

namespace flatland::test {
namespace {

/// The square from (0, 0) to (20, 20), with a hole from (14, 8) to (18, 12), reached by a slit along y = 10.
Shape keyhole() {
    return Polygon{{{0, 0},
                    {20, 0},
                    {20, 20},
                    {0, 20},
                    {0, 10},
                    {14, 10},
                    {14, 12},
                    {18, 12},
                    {18, 8},
                    {14, 8},
                    {14, 10},
                    {0, 10}}};
}

TEST_CASE("a slit is not the boundary") {
    CHECK(area(keyhole()) == 384);
    CHECK(signedDistance(keyhole(), {6, 10}) == -6);
    CHECK(signedDistance(keyhole(), {11, 9}) == -3);
    CHECK(contains(keyhole(), Shape(Circle{{7, 10}, 6})));
    CHECK_FALSE(contains(keyhole(), Shape(Circle{{9, 10}, 6})));
}

TEST_CASE("what starts in a slit starts inside") {
    const std::optional<RayHit> ray = raycast(Ray{{6, 10}, {0, 1}}, keyhole());
    CHECK((ray && ray->startedInside));
    const std::optional<CastHit> cast = shapeCast(Shape(Segment{{2, 10}, {4, 10}}), {1, 0}, keyhole());
    CHECK((cast && cast->startedInside));
}

TEST_CASE("a spike that sticks out of the solid is the boundary") {
    const Shape flag = Polygon{{{0, 0}, {4, 0}, {4, 2}, {9, 2}, {1, 2}, {4, 2}, {4, 4}, {0, 4}}};
    CHECK(signedDistance(flag, {8, 3}) == 1);
    CHECK(signedDistance(flag, {2, 2}) == -2);
}

TEST_CASE("a line that lies along one edge and across another is inside") {
    const Polygon bowTie{{{0, -3}, {0, 3}, {-3, -3}, {0, 0}, {2, 2}}};
    CHECK_EQ(brokenCastLaws(AABB{{0, -3}, {0, 1}}, {-4, -6}, bowTie, Rigour::grid), "");
}

}  // namespace
}  // namespace flatland::test
