// Ground to cast at, and the casts.
#pragma once

#include "rows.hpp"

#include <flatland/flatland.hpp>

#include <cmath>
#include <vector>

namespace flatland::bench {

inline float heightAt(float x) { return 6 * std::sin(x / 25) + 1.5F * std::sin(x / 4); }

/// Rough ground with a point every half metre, centred on the origin.
inline Polygon terrainOf(int points) {
    test::Random random(3);
    const float half = static_cast<float>(points) / 4;
    Polygon ground{{{-half, -20}, {half, -20}}};
    for (int i = 0; i < points; ++i) {
        const float x = half - static_cast<float>(i) / 2;
        ground.points.push_back({x, heightAt(x) + random.uniform(-0.1F, 0.1F)});
    }
    return ground;
}

inline std::vector<Segment> chainOf(const Polygon& outline) {
    std::vector<Segment> chain;
    chain.reserve(outline.points.size());
    for (const Segment edge : edges(outline)) chain.push_back(edge);
    return chain;
}

/// A little above the ground, and heading down or along it.
struct Shot {
    Ray ray;
    float length;

    Capsule capsule() const { return {ray.origin, ray.origin + Vec2{0, 1}, 0.3F}; }
    Vec2 motion() const { return ray.dir * (length / 4); }
};

inline std::vector<Shot> shotsOver(int points) {
    test::Random random(4);
    std::vector<Shot> shots(caseCount);
    for (Shot& shot : shots) {
        const float x = random.uniform(-0.2F, 0.2F) * static_cast<float>(points);
        shot = {{{x, heightAt(x) + random.uniform(1, 4)}, Vec2::fromAngle(random.uniform(-3.1F, 0))},
                random.uniform(4, 24)};
    }
    return shots;
}

}  // namespace flatland::bench
