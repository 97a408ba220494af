// The rules of the game. Nothing here knows about SDL.
#pragma once

#include "level.hpp"

#include <iostream>
#include <string_view>
#include <vector>

struct Controls {
    float run = 0;  // -1 for left, 1 for right
    bool jump = false, drop = false, fire = false;
};

struct Bullet {
    fl::Circle body;
    fl::Vec2 velocity;
    int bouncesLeft = 2;
};

/// Where a bullet has just been.
struct Trail {
    fl::Segment path;
    float time;
};

class Game {
public:
    static constexpr fl::Vec2 size{960, 540};
    static constexpr float tick = 1.0F / 120, trailLife = 0.25F;
    static constexpr fl::Capsule start{{105, 410}, {105, 430}, 11};

    Level level;
    fl::Capsule player = start;
    fl::Slide slide{};  // what the player's last move met
    std::vector<Trail> trails;
    float facing = 1, time = 0;
    int coins = 0;

    void step(const Controls& controls) {
        const fl::Vec2 carried = movePlatforms();
        movePlayer(controls, carried);
        collectCoins();
        if (controls.fire) bullets_.push_back({{player.a, 2}, {facing * bulletSpeed, 0}});
        for (Bullet& bullet : bullets_) moveBullet(bullet);
        std::erase_if(bullets_, [](const Bullet& bullet) { return bullet.bouncesLeft < 0; });
        std::erase_if(trails, [this](const Trail& trail) { return time - trail.time > trailLife; });
    }

private:
    // Pixels and seconds. A bullet crosses more than a tile in each tick.
    static constexpr float runSpeed = 230, jumpSpeed = 620, gravity = 1700, bulletSpeed = 6000;

    /// Returns how far the ground has moved sideways under the player. A rising platform pushes by itself, and the
    /// player snaps to a sinking one.
    fl::Vec2 movePlatforms() {
        fl::Vec2 carried{0, 0};
        for (const Platform& platform : level.platforms) {
            const fl::Vec2 offset = platform.offsetAt(time + tick);
            level.world.set(platform.id, fl::translated(platform.home, offset));
            if (slide.ground && slide.ground->id == platform.id) carried.x = offset.x - platform.offsetAt(time).x;
        }
        time += tick;
        return carried;
    }

    void movePlayer(const Controls& controls, fl::Vec2 carried) {
        const bool jumps = controls.jump && slide.ground, walks = slide.ground && !jumps;
        if (controls.run != 0) facing = controls.run;
        velocity_.x = controls.run * runSpeed;
        velocity_.y = jumps ? -jumpSpeed : velocity_.y + gravity * tick;

        slide = fl::moveAndSlide(level.world, player, velocity_ * tick + carried,
                                 {.filter = {.mask = controls.drop ? layer::solid : layer::solid | layer::oneWay},
                                  .up = {0, -1},
                                  .oneWayLayers = layer::oneWay,
                                  .snapDistance = walks ? 6.0F : 0.0F});
        player = fl::translated(player, slide.moved);
        velocity_ = slide.ground ? fl::Vec2{0, 0} : fl::clipped(velocity_, slide);

        if (slide.stuck) {
            report("crushed");
            player = start;
        } else if (slide.ground && nameOf(*slide.ground) != footing_) {
            footing_ = nameOf(*slide.ground);
            report("on the ", footing_);
        }
    }

    std::string_view nameOf(const fl::SlideContact& ground) const {
        if (ground.id == level.hillsId) return "terrain";
        if (ground.id == level.ledgesId) return "one-way platform";
        if (ground.id != level.gridId) return "moving platform";
        const std::uint8_t kind = level.grid().at(level.cellHit(ground.point, ground.normal));
        return kind == tile::slopeUp || kind == tile::slopeDown ? "slope" : "tiles";
    }

    void collectCoins() {
        std::vector<fl::Id> touched;  // a callback may not change the world
        level.world.forEachOverlap(player, [&](fl::Id id) { touched.push_back(id); }, {.mask = layer::pickup});
        for (const fl::Id id : touched) {
            level.world.remove(id);
            report("coins: ", ++coins);
        }
    }

    /// One cast covers the whole step, so even glass with no thickness is hit.
    void moveBullet(Bullet& bullet) {
        const fl::Vec2 from = bullet.body.center, motion = bullet.velocity * tick;
        const auto hit = level.world.shapeCast(bullet.body, motion, {.mask = layer::solid});
        bullet.body = fl::translated(bullet.body, motion * (hit ? hit->t : 1));
        trails.push_back({{from, bullet.body.center}, time});
        if (!hit || breakGlass(*hit)) return;
        bullet.velocity -= hit->normal * (2 * fl::dot(bullet.velocity, hit->normal));
        --bullet.bouncesLeft;
    }

    /// Returns whether the hit was on glass.
    bool breakGlass(const fl::CastContact& hit) {
        if (hit.id != level.gridId) return false;
        const fl::Cell cell = level.cellHit(hit.point, hit.normal);
        if (level.grid().at(cell) != tile::glass) return false;
        level.world.setTile(level.gridId, cell, tile::empty);
        report("broke the glass");
        return true;
    }

    template <class... Parts>
    void report(const Parts&... parts) const {
        (std::cout << ... << parts) << '\n' << std::flush;
    }

    fl::Vec2 velocity_{0, 0};
    std::string_view footing_;
    std::vector<Bullet> bullets_;
};
