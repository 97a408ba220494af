// Generated outlines, for the tests and the benchmarks. The big ones have about `count` points.
#pragma once

#include "../support/random.hpp"

#include <flatland/shapes/primitives.hpp>

namespace flatland::test::outline {

inline float shareOf(std::size_t i, std::size_t count) { return static_cast<float>(i) / static_cast<float>(count); }

inline Polygon square(Vec2 low, float size) {
    return {{low, low + Vec2{size, 0}, low + Vec2{size, size}, low + Vec2{0, size}}};
}

/// Each radius is drawn afresh, within `roughness` of 1000, so the more points, the thinner the spikes.
inline Polygon noisyRing(Random& random, std::size_t count, float roughness) {
    Polygon ring;
    for (std::size_t i = 0; i < count; ++i)
        ring.points.push_back(Vec2::fromAngle(6.2831853F * shareOf(i, count)) *
                              (1000 * (1 + random.uniform(-roughness, roughness))));
    return ring;
}

/// A band as wide as the gaps between its turns.
inline Polygon spiral(std::size_t count, std::size_t turns) {
    Polygon band{std::vector<Vec2>(count / 2 * 2)};
    const float pitch = 1000 / static_cast<float>(turns + 1);
    for (std::size_t i = 0; i < count / 2; ++i) {
        const float turned = static_cast<float>(turns) * shareOf(i, count / 2);
        const Vec2 direction = Vec2::fromAngle(6.2831853F * (turned - std::floor(turned)));
        band.points[i] = direction * (pitch * (turned + 1));
        band.points[band.points.size() - 1 - i] = direction * (pitch * (turned + 0.5F));
    }
    return band;
}

/// Teeth 1 wide, 1 apart and 100 long.
inline Polygon comb(std::size_t count) {
    Polygon teeth;
    for (std::size_t i = 0; i < count / 4; ++i) {
        const auto x = static_cast<float>(2 * i);
        teeth.points.insert(teeth.points.end(), {{x, 0}, {x, 100}, {x + 1, 100}, {x + 1, 0}});
    }
    teeth.points.front().y = teeth.points.back().y = -10;
    return teeth;
}

/// A square, then four-cornered holes, each somewhere in its own cell of a grid.
inline std::vector<Polygon> sieve(Random& random, std::size_t count) {
    const auto side = static_cast<int>(std::sqrt(static_cast<float>(count) / 4));
    std::vector<Polygon> rings{square({0, 0}, static_cast<float>(10 * side))};
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Vec2 center =
                Vec2{static_cast<float>(10 * column + 5), static_cast<float>(10 * row + 5)} + random.point(1);
            const Vec2 arm = random.direction() * 3;
            rings.push_back({{center + arm, center + arm.perp(), center - arm, center - arm.perp()}});
        }
    }
    return rings;
}

/// A square, then square holes in exact rows and columns.
inline std::vector<Polygon> lattice(std::size_t count) {
    const auto side = static_cast<int>(std::sqrt(static_cast<float>(count) / 4));
    std::vector<Polygon> rings{square({0, 0}, static_cast<float>(10 * side))};
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            rings.push_back(square({static_cast<float>(10 * column + 2), static_cast<float>(10 * row + 2)}, 5));
    return rings;
}

/// Rough at every scale, with bays and headlands. The rougher and longer it is, the likelier to cross itself.
inline Polygon coastline(Random& random, std::size_t count, float roughness) {
    Polygon coast = square({-700, -700}, 1400);
    while (coast.points.size() < count) {
        Polygon finer;
        for (std::size_t i = 0; i < coast.points.size(); ++i) {
            const Vec2 a = coast.points[i], b = coast.points[(i + 1) % coast.points.size()];
            finer.points.push_back(a);
            if (coast.points.size() + i < count)
                finer.points.push_back(lerp(a, b, 0.5F) + (b - a).perp() * random.uniform(-roughness, roughness));
        }
        coast = finer;
    }
    return coast;
}

}  // namespace flatland::test::outline
