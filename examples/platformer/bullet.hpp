// A bullet, which bounces off solids and breaks glass.
#pragma once

#include "level.hpp"

struct Bullet {
    fl::Circle body;
    fl::Vec2 velocity;
    int bouncesLeft = 2;

    /// One cast covers the whole step, so even glass with no thickness is hit. Returns whether it broke any.
    bool fly(Level& level, float dt) {
        const fl::Vec2 motion = velocity * dt;
        const auto hit = level.world.shapeCast(body, motion, {.mask = layer::solid | layer::crate});
        body = fl::translated(body, motion * (hit ? hit->t : 1));
        if (!hit) return false;

        if (hit->id == level.gridId) {
            const fl::Cell cell = level.cellHit(hit->point, hit->normal);
            if (level.grid().at(cell) == tile::glass) {
                level.world.setTile(level.gridId, cell, tile::empty);
                return true;
            }
        }
        velocity -= hit->normal * (2 * fl::dot(velocity, hit->normal));
        --bouncesLeft;
        return false;
    }
};

/// Where a bullet has just been.
struct Trail {
    fl::Segment path;
    float time;
};
