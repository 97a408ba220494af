// Whole levels: terrain beside Box2D's edges in its tree, and ties.
#include "box2d_shapes.hpp"
#include "rows.hpp"
#include "support/shapes.hpp"
#include "terrain.hpp"

#include <flatland/flatland.hpp>

#include <memory>
#include <string>
#include <vector>

namespace flatland::bench {
namespace {

#ifdef FLATLAND_BENCH_BOX2D
/// What Box2D makes of a chain: each edge is a leaf of its tree.
class Box2dChain {
public:
    explicit Box2dChain(const Polygon& outline) {
        for (const Segment edge : edges(outline))
            edges_.emplace_back().SetTwoSided(fromVec2<b2Vec2>(edge.a), fromVec2<b2Vec2>(edge.b));
        for (b2EdgeShape& edge : edges_) {
            b2AABB box;
            edge.m_radius = 0;
            edge.ComputeAABB(&box, peer::unmoved, 0);
            tree_.CreateProxy(box, &edge);
        }
    }

    bool raycast(const Shot& shot) const {
        Search search{tree_};
        tree_.RayCast(&search,
                      {fromVec2<b2Vec2>(shot.ray.origin), fromVec2<b2Vec2>(pointAt(shot.ray, shot.length)), 1});
        return search.found;
    }

    bool shapeCast(const Shot& shot) const {
        const Capsule capsule = shot.capsule();
        b2EdgeShape mover;
        mover.SetTwoSided(fromVec2<b2Vec2>(capsule.a), fromVec2<b2Vec2>(capsule.b));
        mover.m_radius = capsule.radius;
        const AABB swept = merged(boundsOf(capsule), boundsOf(translated(capsule, shot.motion())));
        Search search{tree_, &mover, shot.motion()};
        tree_.Query(&search, {fromVec2<b2Vec2>(swept.min), fromVec2<b2Vec2>(swept.max)});
        return search.found;
    }

private:
    // NOLINTBEGIN(readability-identifier-naming): Box2D calls these by name
    struct Search {
        const b2DynamicTree& tree;
        const b2Shape* mover = nullptr;
        Vec2 motion{0, 0};
        bool found = false;

        const b2EdgeShape& edgeOf(int proxy) const { return *static_cast<b2EdgeShape*>(tree.GetUserData(proxy)); }
        float RayCastCallback(const b2RayCastInput& ray, int proxy) {
            b2RayCastOutput hit;
            if (!edgeOf(proxy).b2EdgeShape::RayCast(&hit, ray, peer::unmoved, 0)) return -1;
            found = true;
            return hit.fraction;
        }
        bool QueryCallback(int proxy) {
            found = peer::casts(*mover, motion, edgeOf(proxy)) || found;
            return true;
        }
    };
    // NOLINTEND(readability-identifier-naming)

    std::vector<b2EdgeShape> edges_;
    b2DynamicTree tree_;
};
#endif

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
    const auto chain = std::make_shared<Box2dChain>(ground);
    addTiming(table + "a ray", "Box2D", shots, [chain](const Shot& shot) { return chain->raycast(shot); });
    addTiming(table + "a capsule's cast", "Box2D", shots, [chain](const Shot& shot) { return chain->shapeCast(shot); });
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
