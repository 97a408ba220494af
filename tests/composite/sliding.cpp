// A rigid body slides over a level's seams as it would over one smooth shape.
#include "levels.hpp"
#include "solver.hpp"

#include <doctest/doctest.h>

#include <flatland/outline/decompose.hpp>

#include <algorithm>
#include <cmath>

namespace flatland::test {
namespace {

/// Its surface is y = bend * x * x, and it is ridden from `start` to `finish` in x.
struct Track {
    std::vector<Shape> shapes;
    float bend, start, finish;

    float heightAt(float x) const { return bend * x * x; }
    Vec2 tangentAt(float x) const { return Vec2{1, 2 * bend * x}.normalized(); }
};

Track tiledTrack() {
    Track track{{}, 0, -498, 498};
    for (int i = -500; i < 500; ++i)
        track.shapes.emplace_back(boxFromCenter({static_cast<float>(i) + 0.5F, -0.5F}, {0.5F, 0.5F}));
    return track;
}

Track segmentTrack() {
    Track track{{}, 0, -98, 98};
    for (int i = -100; i < 100; ++i)
        track.shapes.emplace_back(Segment{{static_cast<float>(i), 0}, {static_cast<float>(i + 1), 0}});
    return track;
}

/// It is hollow, so a body never leaves it, and it bends so little at each corner that no speed is lost there.
Track rampTrack() {
    Track track{{}, 1.0F / 512, -98, -2};
    Polygon outline{{{0, -4}, {-100, -4}}};
    for (int i = -200; i <= 0; ++i) {
        const float x = static_cast<float>(i) / 2;
        outline.points.push_back({x, track.heightAt(x)});
    }
    const Result<std::vector<ConvexPolygon>> pieces = decompose(outline);
    track.shapes.assign(pieces->begin(), pieces->end());
    return track;
}

/// Each is 1 high.
std::vector<RigidBody> ballAndBox() {
    return {{Circle{{0, 0}, 0.5F}, 0.125F, {}, {}}, {OBB{{0, 0}, {0.75F, 0.5F}, 0}, 3.25F / 12, {}, {}}};
}

using FindContacts = void (*)(const World&, const Shape&, float, std::vector<Collision>&);

void contactsAsOneSolid(const World& world, const Shape& shape, float margin, std::vector<Collision>& out) {
    world.collideAll(shape, out, margin);
}

void contactsOneByOne(const World& world, const Shape& shape, float margin, std::vector<Collision>& out) {
    out.clear();
    const AABB box = boundsOf(shape);
    world.forEachOverlap(AABB{box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}}, [&](Id id) {
        if (const auto manifold = collide(shape, world.shape(id), margin)) out.push_back({id, 0, 0, *manifold});
    });
}

/// The worst of a ride, and how it ended.
struct Ride {
    float speedError = 0;  // as a share of the speed that energy predicts
    float hop = 0, sinking = 0;
    float lastSpeed = 1;  // as the same share
    bool finished = false;
};

Ride ride(RigidBody body, const Track& track, float margin, FindContacts findContacts) {
    constexpr float startSpeed = 17.13F;  // so that the steps end at every distance from a seam
    const Vec2 tangent = track.tangentAt(track.start);
    body.position = Vec2{track.start, track.heightAt(track.start)} + tangent.perp() * (0.5F - Solver::slop);
    body.velocity = tangent * startSpeed;
    body.angle = angleOf(tangent);
    const float startHeight = body.position.y;

    const World world = worldOf(track.shapes);
    Solver solver;
    std::vector<Collision> contacts;
    Ride worst;
    for (int step = 0; step < 4000 && !worst.finished; ++step) {
        findContacts(world, body.shape(), margin, contacts);
        solver.step(body, contacts);
        const auto [x, y] = body.position;
        const float predicted = std::sqrt(startSpeed * startSpeed + 2 * Solver::gravity * (startHeight - y));
        const float speed = body.velocity.length() / predicted;
        const float clearance = (y - track.heightAt(x)) * track.tangentAt(x).x - 0.5F;
        worst = {std::max(worst.speedError, std::abs(speed - 1)), std::max(worst.hop, clearance),
                 std::max(worst.sinking, -clearance), speed, x >= track.finish};
    }
    return worst;
}

void checkSmoothRides(const Track& track, float speedError) {
    for (const RigidBody& body : ballAndBox()) {
        for (const float margin : {0.0F, 0.4F}) {
            INFO(text(body.local), " with a margin of ", margin);
            const Ride worst = ride(body, track, margin, contactsAsOneSolid);
            CHECK(worst.finished);
            CHECK_LE(worst.speedError, speedError);
            CHECK_LE(worst.hop, Solver::slop / 2);
            CHECK_LE(worst.sinking, 3 * Solver::slop);
        }
    }
}

TEST_CASE("a ball and a box slide over 1,000 tiles at one speed") { checkSmoothRides(tiledTrack(), 1e-4F); }

TEST_CASE("a ball and a box slide over Segments at one speed") { checkSmoothRides(segmentTrack(), 1e-4F); }

TEST_CASE("a ball and a box slide down a decomposed ramp at the speed that energy predicts") {
    const Track ramp = rampTrack();
    REQUIRE_GE(ramp.shapes.size(), 100);
    checkSmoothRides(ramp, 5e-3F);
}

TEST_CASE("on a loop of collide, the same ball and box catch on the tiles and lose speed") {
    Track track = tiledTrack();
    track.finish = track.start + 100;
    for (const RigidBody& body : ballAndBox()) {
        for (const float margin : {0.0F, 0.4F}) {
            INFO(text(body.local), " with a margin of ", margin);
            CHECK_LE(ride(body, track, margin, contactsOneByOne).lastSpeed, 0.99F);
        }
    }
}

}  // namespace
}  // namespace flatland::test
