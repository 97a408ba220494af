// Whole levels: terrain beside Box2D's edges in its tree, and ties.
#include "box2d_level.hpp"
#include "rows.hpp"
#include "support/shapes.hpp"
#include "terrain.hpp"

#include <flatland/flatland.hpp>

#include <memory>
#include <string>
#include <vector>

namespace flatland::bench {
namespace {

std::shared_ptr<World> worldWith(const Polygon& outline) {
    auto world = std::make_shared<World>();
    world->add(outline);
    return world;
}

void addTerrainRows() {
    const Polygon ground = terrainOf(10'000);
    const std::vector<Shot> shots = shotsOver(10'000);
    const auto world = worldWith(ground);
    const std::string table = "Terrain of 10,000 points: ";
    addTiming(table + "a ray", "flatland", shots,
              [world](const Shot& shot) { return world->raycast(shot.ray, shot.length); });
    addTiming(table + "a capsule's cast", "flatland", shots,
              [world](const Shot& shot) { return world->shapeCast(shot.capsule(), shot.motion()); });
    const Compound compound = *makeCompound(ground);
    addTiming(table + "a ray", "a Compound", shots,
              [compound](const Shot& shot) { return raycast(shot.ray, compound, shot.length); });
    addTiming(table + "a capsule's cast", "a Compound", shots,
              [compound](const Shot& shot) { return shapeCast(shot.capsule(), shot.motion(), compound); });
#ifdef FLATLAND_BENCH_BOX2D
    const auto chain = std::make_shared<peer::Level<Segment>>(chainOf(ground));
    addTiming(table + "a ray", "Box2D", shots,
              [chain](const Shot& shot) { return chain->raycast(shot.ray, shot.length); });
    addTiming(table + "a capsule's cast", "Box2D", shots,
              [chain](const Shot& shot) { return chain->shapeCast(shot.capsule(), shot.motion()); });
#endif
}

void addGrowthRows(const char* who, int scale) {
    const std::string table = "Ten times the level: ";
    const auto terrain = [scale] { return *worldWith(terrainOf(10'000 * scale)); };
    addLevelRow(table + "a step on terrain of 100,000 points", who, terrain, [](const World& world) {
        const Vec2 feet{3, heightAt(3) + 0.5F};
        return moveAndSlide(world, Capsule{feet, feet + Vec2{0, 1}, 0.3F}, {0.1F, -0.4F}, {.up = {0, 1}});
    });
    addLevelRow(table + "collideAll with it", who, terrain,
                [contacts = std::make_shared<std::vector<Collision>>()](const World& world) {
                    world.collideAll(Circle{{3, heightAt(3) + 0.4F}, 0.5F}, *contacts);
                    return contacts->size();
                });
    addLevelRow(table + "move it and cast a ray", who, terrain, [ground = terrainOf(10'000 * scale)](World& world) {
        world.set(0, ground, Transform::fromAngle({0, 1}, 0.001F));
        return world.raycast({{3, 20}, {0, -1}});
    });

    const int ties = 100 * scale;
    const auto spikes = [ties] {
        World world;
        for (int i = 0; i < ties; ++i)
            world.add(translated(*makeConvex({{0, 0}, {1, 0}, {0.5F, 1}}), {static_cast<float>(i), 0}));
        return world;
    };
    addLevelRow(table + "a slab lands on 1,000 spikes", who, spikes,
                [ties, contacts = std::make_shared<std::vector<CastContact>>()](const World& world) {
                    world.shapeCastEarliest(AABB{{0, 2}, {static_cast<float>(ties), 3}}, {0, -2}, *contacts);
                    return contacts->size();
                });
}

[[maybe_unused]] const bool levelRowsAdded = [] {
    addTerrainRows();
    addGrowthRows("flatland", 10);
    addGrowthRows("a tenth", 1);
    return true;
}();

}  // namespace
}  // namespace flatland::bench
