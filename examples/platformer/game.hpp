// The rules of the game. Nothing here knows about the window.
#pragma once

#include "bullet.hpp"
#include "level.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

struct Controls {
    float run = 0;  // -1 for left, 1 for right
    bool jump = false, drop = false, fire = false;
};

class Game {
public:
    static constexpr fl::Vec2 size{960, 540};  // of the window
    static constexpr float tick = 1.0F / 120, trailLife = 0.25F;
    static constexpr fl::Capsule playerShape{{0, -10}, {0, 10}, 11};

    Level level;
    fl::Character player{.position = Level::checkpoints[0]}, crate{.position = Level::crateStart};
    std::vector<Trail> trails;
    std::vector<std::string> events;  // what happened in the last step, in words
    std::size_t checkpoint = 0;
    float facing = 1, time = 0;
    int coins = 0;

    /// Whatever can carry or push a character moves before that character does.
    void step(const Controls& controls) {
        events.clear();
        moved_.clear();
        movePlatforms();
        moveCrate(controls);
        movePlayer(controls);
        moveBullets(controls);
        collectCoins();
        noteProgress();
        if (player.crushed) respawn();
        time += tick;
    }

    fl::Capsule playerBody() const { return fl::translated(playerShape, player.position); }

private:
    // Pixels and seconds. A bullet crosses more than a tile in each tick.
    static constexpr float runSpeed = 230, pushSpeed = 130, jumpSpeed = 620, gravity = 1700, bulletSpeed = 6000;
    static constexpr fl::Vec2 up{0, -1};

    void movePlatforms() {
        for (const Platform& platform : level.platforms) {
            const fl::Transform from = platform.poseAt(time), to = platform.poseAt(time + tick);
            level.world.set(platform.id, platform.local(), to);
            moved_.push_back({platform.id, from, to});
        }
    }

    /// The crate is a character to the level, and a moving solid to the player. Its own layer keeps it from meeting
    /// itself.
    void moveCrate(const Controls& controls) {
        const bool isBeside = player.ground && player.wall && player.wall->id == level.crateId;
        const bool isPushed = isBeside && controls.run * player.wall->normal.x < 0;
        crate.velocity.x = isPushed ? controls.run * pushSpeed : 0;
        crate.velocity.y += gravity * tick;

        const fl::Transform from{crate.position};
        fl::moveCharacter(level.world, Level::crateShape, crate, tick, {.filter = {.mask = layer::solid}, .up = up},
                          moved_);
        level.world.set(level.crateId, fl::translated(Level::crateShape, crate.position));
        moved_.push_back({level.crateId, from, {crate.position}});
    }

    void movePlayer(const Controls& controls) {
        if (controls.run != 0) facing = controls.run;
        player.velocity.x = controls.run * runSpeed;
        player.velocity.y += gravity * tick;
        if (controls.jump && player.ground) player.velocity.y = -jumpSpeed;

        const fl::SlideOptions options{
            .filter = {.mask = layer::solid | layer::crate | (controls.drop ? 0 : layer::oneWay)},
            .up = up,
            .oneWayLayers = layer::oneWay,
            .snapDistance = 16,  // down a stair
            .stepHeight = 16,    // up one
            .cornerCorrection = 6,
            .constantSpeed = true,
        };
        fl::moveCharacter(level.world, playerShape, player, tick, options, moved_);
    }

    void moveBullets(const Controls& controls) {
        if (controls.fire) bullets_.push_back({{playerBody().a, 3}, {facing * bulletSpeed, 0}});
        for (Bullet& bullet : bullets_) {
            const fl::Vec2 from = bullet.body.center;
            if (bullet.fly(level, tick)) events.emplace_back("broke the glass");
            trails.push_back({{from, bullet.body.center}, time});
        }
        std::erase_if(bullets_, [](const Bullet& bullet) { return bullet.bouncesLeft < 0; });
        std::erase_if(trails, [this](const Trail& trail) { return time - trail.time > trailLife; });
    }

    void collectCoins() {
        std::vector<fl::Id> touched;  // a callback may not change the world
        level.world.forEachOverlap(playerBody(), [&](fl::Id id) { touched.push_back(id); }, {.mask = layer::pickup});
        for (const fl::Id id : touched) {
            level.world.remove(id);
            events.push_back("coins: " + std::to_string(++coins));
        }
    }

    void noteProgress() {
        if (!player.ground) return;
        if (const std::string_view name = level.nameOf(*player.ground); name != footing_) {
            footing_ = name;
            events.push_back("on the " + std::string(name));
        }
        if (checkpoint + 1 < Level::checkpoints.size() && player.position.x >= Level::checkpoints[checkpoint + 1].x) {
            ++checkpoint;
            events.emplace_back("checkpoint");
        }
    }

    void respawn() {
        events.emplace_back("crushed");
        player = {.position = Level::checkpoints[checkpoint]};
    }

    std::vector<fl::MovedSolid> moved_;  // in this step
    std::vector<Bullet> bullets_;
    std::string_view footing_;
};
