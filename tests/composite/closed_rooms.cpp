// Bullets that ricochet in rooms whose walls have no thickness.
#include "../support/print.hpp"
#include "../support/reference.hpp"
#include "../support/shapes.hpp"

#include <flatland/flatland.hpp>

#include <doctest/doctest.h>

#include <optional>
#include <vector>

namespace flatland::test {
namespace {

enum class Drawn { segments, capsules, convexPolygons, polygons, thereAndBack };

std::vector<Shape> wallsRound(const Polygon& room, Drawn drawn) {
    std::vector<Shape> walls;
    if (drawn == Drawn::thereAndBack) {
        Polygon line = room;
        line.points.push_back(room.points[0]);
        line.points.insert(line.points.end(), room.points.rbegin(), room.points.rend());
        return {line};
    }
    for (const Segment wall : edges(room)) {
        if (drawn == Drawn::segments) walls.emplace_back(wall);
        else if (drawn == Drawn::capsules) walls.emplace_back(Capsule{wall.a, wall.b, 1e-9F * length(wall)});
        else if (drawn == Drawn::convexPolygons) walls.emplace_back(*makeConvex({wall.a, wall.b}));
        else walls.emplace_back(Polygon{{wall.a, lerp(wall.a, wall.b, 0.3F), wall.b}});
    }
    return walls;
}

/// A bullet's stop on its way.
struct Bounce {
    float travel;
    Vec2 place, normal;
};

/// The ways in which a game may move a bullet.
enum class Flight { worldRay, worldPoint, fromContact, rayAtEach, pointAtEach };

struct Range {
    std::vector<Shape> walls;
    World world;

    explicit Range(std::vector<Shape> shapes) : walls(std::move(shapes)) {
        for (const Shape& wall : walls) world.add(wall);
    }

    std::optional<Bounce> firstBounce(Flight flight, Vec2 from, Vec2 way, float reach) const {
        std::optional<Bounce> first;
        const Vec2 motion = way * reach;
        const auto offer = [&](const Bounce& bounce) {
            if (!first || bounce.travel < first->travel) first = bounce;
        };
        if (flight == Flight::worldRay) {
            if (const auto hit = world.raycast({from, way}, reach)) offer({hit->t, hit->point, hit->normal});
        } else if (flight == Flight::rayAtEach) {
            for (const Shape& wall : walls)
                if (const auto hit = raycast({from, way}, wall, reach)) offer({hit->t, hit->point, hit->normal});
        } else if (flight == Flight::pointAtEach) {
            for (const Shape& wall : walls)
                if (const auto hit = shapeCast(from, motion, wall))
                    offer({hit->t * reach, from + motion * hit->t, hit->normal});
        } else if (const auto hit = world.shapeCast(from, motion)) {
            offer({hit->t * reach, flight == Flight::fromContact ? hit->point : from + motion * hit->t, hit->normal});
        }
        return first;
    }
};

/// A step that ends within a few floats of a corner, or of somewhere on a wall, and then two more.
std::string escapeFrom(const Polygon& room, const Range& range, Flight flight, Random& random) {
    const AABB box = boundsOf(room);
    const Figure inside = figureOf(Shape(room));
    const float size = box.max.x - box.min.x, rounding = 1e-7F * (detail::manhattan(box.max) + size);
    const Segment wall = edges(room)[random.below(room.points.size())];
    // A point only touches the tip of a lone wall, so no corner of two lone walls holds it.
    const float along = flight == Flight::pointAtEach ? random.uniform(0.01F, 0.99F)
                        : random.oneIn(2)             ? 0
                                                      : random.uniform(0, 1);
    const Vec2 aim = pointAt(wall, along) + random.point(4 * rounding),
               middle = centroid(room) + random.point(size / 4);
    const Vec2 start = lerp(aim, middle, random.oneIn(2) ? 0.02F : 1);
    if (!(signedDistanceTo(inside, start) < -precise(8 * rounding))) return "";

    std::string steps;
    Vec2 at = start, way = (aim - start).normalized();
    for (float left : {distance(start, aim) + random.uniform(-4, 4) * rounding, 3 * rounding, size / 8}) {
        for (int bounces = 0; bounces < 12; ++bounces) {
            const Vec2 from = at;
            const std::optional<Bounce> bounce = range.firstBounce(flight, from, way, left);
            at = bounce ? bounce->place : from + way * left;
            steps += "\n  from " + text(from) + " along " + text(way) + " for " + text(left);
            if (!ringsMeet(inside, figureOf(Point(at))) && signedDistanceTo(inside, at) > precise(size / 1000))
                return text(room) + steps;
            if (!bounce) break;
            left = detail::maxOf(left - bounce->travel, 0.0F);
            way = (way - bounce->normal * (2 * dot(way, bounce->normal))).normalized();
        }
    }
    return "";
}

template <class MakeRoom>
void checkRooms(std::initializer_list<Flight> flights, MakeRoom makeRoom) {
    Random random(12);
    for (const Drawn drawn :
         {Drawn::segments, Drawn::capsules, Drawn::convexPolygons, Drawn::polygons, Drawn::thereAndBack}) {
        for (const float reach : {0.0F, 1500.0F, 50000.0F}) {
            const Polygon room = makeRoom(random, random.point(reach));
            const Range range(wallsRound(room, drawn));
            for (const Flight flight : flights) {
                INFO("drawn " << static_cast<int>(drawn) << ", flight " << static_cast<int>(flight));
                for (int bullet = 0; bullet < 60; ++bullet) REQUIRE_EQ(escapeFrom(room, range, flight, random), "");
            }
        }
    }
}

constexpr Segment slanted{{700.3F, 910.7F}, {803.1F, 861.9F}};

TEST_SUITE("strict") {
    TEST_CASE("no bullet leaves a World's closed room, however sharp its corners") {
        checkRooms({Flight::worldRay, Flight::worldPoint, Flight::fromContact}, [](Random& random, Vec2 middle) {
            return starPolygon(random, 3 + random.below(9), middle, 10, 200);
        });
        checkRooms({Flight::worldRay, Flight::worldPoint, Flight::fromContact}, [](Random& /*random*/, Vec2 middle) {
            const std::array<Vec2, 4> points = corners(boxFromCenter(middle, {64, 48}));
            return Polygon{{points.begin(), points.end()}};
        });
    }

    TEST_CASE("a bullet that is cast at each wall in turn stays in a room with blunt corners") {
        checkRooms({Flight::rayAtEach, Flight::pointAtEach}, [](Random& random, Vec2 middle) {
            Polygon room;
            for (const float angle : {0.0F, 1.2F, 2.5F, 3.7F, 5.0F})
                room.points.push_back(middle + Vec2::fromAngle(angle) * random.uniform(90, 110));
            return room;
        });
    }

    TEST_CASE("a ray or a point that starts one float short of a Segment hits it") {
        const Segment wall{{1000, -50}, {1000, 50}};
        const Vec2 start{std::nextafter(1000.0F, 0.0F), 7};
        CHECK(raycast({start, {0.6F, 0.8F}}, wall));
        CHECK(shapeCast(start, {3, 4}, wall));
        CHECK_FALSE(raycast({start, {-0.6F, 0.8F}}, wall));
        CHECK_FALSE(shapeCast(start, {0, 4}, wall));
        // From beside the wall's end, at a fine angle.
        CHECK(shapeCast(Vec2{start.x, 50}, {0.3F, -8}, wall));
    }

    TEST_CASE("a point that cuts a wall's tip by under tol/4 only touches a lone wall, but hits one in a World") {
        const Segment wall{{1000, -50}, {1000, 50}};  // tol is 4.5e-4
        World world;
        world.add(wall);
        for (const float x : {998.0F, std::nextafter(1000.0F, 0.0F)}) {
            CHECK_FALSE(shapeCast(Vec2{x, 49.99997F}, {3, 0}, wall));
            CHECK(shapeCast(Vec2{x, 49.9998F}, {3, 0}, wall));
            CHECK(world.shapeCast(Vec2{x, 49.99997F}, {3, 0}));
        }
    }

    TEST_CASE("a ray that only its rounded end takes past a wall's tip hits at the tip") {
        const Ray ray{{-0.13268429F, -0.452005446F}, {0.599495888F, 0.800377846F}};
        const Segment wall{{1.09123552F, 1.31365204F}, {-0.0300175473F, -0.314936638F}};
        CHECK(distance(raycast(ray, wall, 0.171324879F).value().point, wall.b) < 4e-6F);
    }

    TEST_CASE("a ray that ends short of a wall, but at a place that rounds onto it, hits") {
        const Segment wall{{4096, -50}, {4096, 50}};  // floats are 1/4096 apart before it
        CHECK(raycast({{4095, 0}, {1, 0}}, wall, 0.9999F));
        CHECK_FALSE(raycast({{4095, 0}, {1, 0}}, wall, 0.9998F));
        CHECK(raycast({{4095, 0}, {1, 0}}, AABB{{4096, -1}, {4096.0005F, 1}}, 0.9999F));
    }

    TEST_CASE("a hit's point is in front of a Segment, so a ricochet misses and going on hits again") {
        Random random(3);
        for (const Segment wall : {slanted, Segment{{0, -40}, {0, 60}}, Segment{{-9, 512}, {90, 512}}}) {
            for (int i = 0; i < 200; ++i) {
                const Vec2 target = pointAt(wall, random.uniform(0.01F, 0.99F));
                const Vec2 side = normalOf(wall) * (i % 2 == 0 ? 30.0F : -30.0F);
                const Ray ray = rayToward(target + side + random.point(20), target);
                const RayHit hit = raycast(ray, wall).value();
                CHECK(distance(hit.point, target) < 1e-3F);
                CHECK(raycast({hit.point, ray.dir}, wall));
                CHECK_FALSE(raycast({hit.point, ray.dir - hit.normal * (2 * dot(ray.dir, hit.normal))}, wall));
            }
        }
    }

    TEST_CASE("a point beside the joint of two Segments is free to leave it") {
        const std::array<Segment, 2> walls{{{{-60, -30}, {0, 0}}, {{0, 0}, {160, -70}}}};
        std::vector<CastContact> contacts;
        shapeCastEarliest(Vec2{1e-4F, 1e-5F}, {-8, 26}, walls, contacts);
        CHECK(contacts.empty());
    }
}

}  // namespace
}  // namespace flatland::test
