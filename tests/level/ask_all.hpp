// Every query on a TileGrid, a Compound and a World of both, for checks that do not look at the answers one by one.
#pragma once

#include <flatland/flatland.hpp>

#include <vector>

namespace flatland::test {

class AskAll {
public:
    AskAll(const TileGrid& grid, const Compound& compound) {
        world_.add(grid);
        world_.add(compound);
        casts_.reserve(1000);
        collisions_.reserve(4000);
    }

    /// Of the answers so far.
    float sum() const { return sum_; }

    void about(const Shape& shape, const Ray& ray, Vec2 motion, float margin) {
        const TileGrid& grid = *world_.grid(0);
        const Compound& compound = *world_.compound(1);
        ask(grid, shape, ray, motion, margin);
        ask(compound, shape, ray, motion, margin);

        collideAll(compound, grid, collisions_, margin);
        add(collisions_.size(), closestPoints(grid, compound).distance, contains(grid, compound),
            massOf(compound).mass);
        world_.forEachOverlap(shape, [&](Id id) { add(id); });
        world_.forEachPair([&](Id a, Id b) { add(a, b); }, {}, {}, margin);
        world_.shapeCastAll(shape, motion, casts_);
        add(casts_.size(), world_.raycast(ray).has_value(), world_.pushOut(shape).x);
        add(moveAndSlide(world_, shape, motion, {.up = {0, 1}, .oneWayLayers = 1}).count, grid.at(grid.cellAt(motion)));
    }

private:
    template <class... Numbers>
    void add(Numbers... numbers) {
        sum_ += (static_cast<float>(numbers) + ...);
    }

    template <class L>
    void ask(const L& level, const Shape& shape, const Ray& ray, Vec2 motion, float margin) {
        add(boundsOf(level).max.x, closestPoints(shape, level).distance, contains(level, shape),
            contains(shape, level));
        add(raycast(ray, level).has_value(), raycast(ray, level, margin).has_value(),
            partAt(level, ray.origin, ray.dir) % 64);
        forEachPart(level, shape, [&](std::uint32_t part) { add(part); });
        shapeCastAll(shape, motion, level, casts_);
        collideAll(level, shape, collisions_, margin);
        add(casts_.size(), collisions_.size(), shapeCast(shape, motion, level).has_value(), pushOut(shape, level).y);
        add(moveAndSlide(level, shape, motion, {.up = {0, 1}}).moved.x);
    }

    World world_;
    std::vector<CastContact> casts_;
    std::vector<Collision> collisions_;
    float sum_ = 0;
};

}  // namespace flatland::test
