// Plays the platformer from end to end with no window and no clock, by its controls alone, checking every tick.
#include "../../examples/platformer/game.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr Controls idle{}, left{.run = -1}, right{.run = 1};
constexpr float skin = 0.1F;  // shapes that overlap by less than this only touch

bool isAbout(float value, float expected, float margin = 0.5F) { return std::abs(value - expected) <= margin; }

/// The game, and what has been seen of it.
struct Play {
    Game game;
    std::vector<std::string> events;
    int ticksInAir = 0;
    float highest = 0;  // the least y of the feet

    float x() const { return game.player.position.x; }
    float feet() const { return fl::boundsOf(game.playerBody()).max.y; }
    bool isOn(std::string_view name) const { return is(game.player.ground, name); }
    bool isAgainst(std::string_view name) const { return is(game.player.wall, name); }
    bool is(const std::optional<fl::SlideContact>& contact, std::string_view name) const {
        return contact && game.level.nameOf(*contact) == name;
    }
    auto countOf(std::string_view event) const { return std::count(events.begin(), events.end(), event); }
    fl::Transform poseOf(std::string_view name) const {
        for (const Platform& platform : game.level.platforms)
            if (platform.name == name) return platform.poseAt(game.time);
        fail("there is no such platform");
    }

    [[noreturn]] void fail(std::string_view claim) const {
        std::cerr << "FAILED: " << claim << "\n  at " << game.time << " s, with the feet at " << x() << ", " << feet()
                  << ", after:\n";
        for (const std::string& event : events) std::cerr << "    " << event << '\n';
        std::exit(1);
    }
    void check(std::string_view claim, bool holds) const {
        if (!holds) fail(claim);
        std::cout << "ok: " << claim << '\n';
    }

    void startWatching() {
        ticksInAir = 0;
        highest = feet();
    }

    void step(const Controls& controls) {
        game.step(controls);
        events.insert(events.end(), game.events.begin(), game.events.end());
        if (!game.player.ground) ++ticksInAir;
        highest = std::min(highest, feet());
        fl::Capsule inner = game.playerBody();
        inner.radius -= skin;
        if (game.level.world.anyOverlap(inner, {.mask = layer::solid | layer::crate}))
            fail("the player is never inside a solid");
    }
    void hold(const Controls& controls, float seconds) {
        for (const float end = game.time + seconds; game.time < end;) step(controls);
    }
    template <class Done>
    void holdUntil(const Controls& controls, Done done) {
        for (const float end = game.time + 20; !done(); step(controls))
            if (game.time > end) fail("the player gets there in time");
    }

    Controls towards(float goal) const {
        if (isAbout(x(), goal, 1.5F)) return idle;
        return goal < x() ? left : right;
    }
    void runTo(float goal) {
        holdUntil(towards(goal),
                  [&, way = towards(goal).run] { return (goal - x()) * way <= 0 && game.player.ground; });
    }
    /// Steers for `goal` in the air, and lands.
    void jumpTo(float goal) {
        step({.jump = true});
        while (!game.player.ground) step(towards(goal));
    }
    void fire() {
        step({.fire = true});
        hold(idle, 0.1F);
    }
};

void ledges(Play& play) {
    play.hold(idle, 0.1F);
    play.jumpTo(165);
    play.jumpTo(195);
    play.jumpTo(260);
    play.jumpTo(345);
    play.check("three jumps climb the one-way platforms", play.isOn("one-way platform") && isAbout(play.feet(), 180));
    play.runTo(240);
    play.holdUntil({.drop = true}, [&] { return play.feet() > 300 && play.game.player.ground; });
}

void glassAndFerry(Play& play) {
    play.hold(right, 1.5F);
    play.check("glass stops the player", isAbout(play.x(), 364));
    play.fire();
    play.check("a bullet breaks it", play.countOf("broke the glass") > 0);
    play.runTo(430);
    play.holdUntil(idle, [&] { return play.poseOf("ferry").position.x < 535; });
    play.jumpTo(530);
    const float seat = play.x() - play.poseOf("ferry").position.x;
    play.startWatching();
    play.hold(idle, 3);
    play.check("the ferry carries the player",
               play.x() > 700 && isAbout(play.x() - play.poseOf("ferry").position.x, seat) && play.ticksInAir == 0);
    play.jumpTo(645);
    play.runTo(810);
}

void stairs(Play& play) {
    for (const float goal : {1110.0F, 810.0F, 1110.0F}) {
        play.startWatching();
        play.runTo(goal);
        play.check("the player runs up and down the stairs, with ground on every tick",
                   isAbout(play.highest, 390) && isAbout(play.feet(), 450) && play.ticksInAir == 0);
    }
    play.runTo(945);
    play.jumpTo(945);
    play.runTo(1110);
}

void cliff(Play& play) {
    play.jumpTo(1220);
    play.holdUntil(right, [&] { return play.isAgainst("cliff"); });
    play.startWatching();
    play.hold(right, 2);
    play.check("running at the cliff does not climb it", isAbout(play.highest, 480) && play.ticksInAir == 0);
    play.hold({.run = 1, .jump = true}, 3);
    play.check("nor does jumping at it", isAbout(play.highest, 480 - 115, 2));
    play.holdUntil(right, [&] { return play.game.player.ground.has_value(); });
    play.check("the player slides back to its foot", isAbout(play.feet(), 480));
}

void crate(Play& play) {
    const fl::Vec2& at = play.game.crate.position;
    play.runTo(1270);
    play.jumpTo(1165);
    play.hold(idle, 0.5F);
    play.check("the player stands on the crate, which has not moved",
               play.isOn("crate") && isAbout(at.x, Level::crateStart.x, 0.01F));
    play.runTo(1110);
    play.holdUntil(right, [&] { return play.isAgainst("crate"); });
    play.hold(idle, 0.2F);
    play.check("touching it does not push it", isAbout(at.x, Level::crateStart.x, 0.01F));
    play.hold(right, 0.5F);
    play.check("pushing moves it at a steady speed", isAbout(at.x, Level::crateStart.x + 65, 2));
    play.hold(right, 3);
    play.check("it falls off the ledge, and stops at the cliff", isAbout(at.x, 1413.4F - 25) && isAbout(at.y, 455));
    play.jumpTo(1400);
    play.jumpTo(1525);
    play.runTo(1525);
    play.check("a jump from the crate clears the cliff", isAbout(play.feet(), 330) && play.game.checkpoint == 1);
}

void crusher(Play& play) {
    const auto waitForRoom = [&] { play.holdUntil(idle, [&] { return play.poseOf("crusher").position.y < 175; }); };
    waitForRoom();
    play.runTo(1590);
    play.check("nothing has crushed the player so far", play.countOf("crushed") == 0);
    play.holdUntil(idle, [&] { return play.countOf("crushed") > 0; });
    play.check("the crusher does, as it reaches the head", isAbout(play.poseOf("crusher").position.y + 30, 288, 2));
    play.hold(idle, 0.5F);
    play.check("the player is back at the checkpoint", isAbout(play.x(), 1520) && play.isOn("tiles"));
    waitForRoom();
    play.runTo(1645);
}

void turningPlatform(Play& play) {
    const auto pose = [&] { return play.poseOf("turning platform"); };
    const auto seat = [&] { return fl::transformed(play.game.playerBody().b, fl::inverse(pose())); };
    play.holdUntil(idle, [&] { return isAbout(pose().axis.y / pose().axis.x, -0.6F, 0.02F); });
    play.jumpTo(1720);
    const fl::Vec2 before = seat();
    const float landed = play.feet();
    play.startWatching();
    play.hold(idle, 1.5F);
    play.check("the turning platform carries the player round, on one spot",
               play.isOn("turning platform") && play.ticksInAir == 0 && play.feet() < landed - 20 &&
                   (seat() - before).length() < 0.5F);
    play.jumpTo(1755);
    play.holdUntil(idle, [&] { return play.isOn("tiles"); });
    play.check("it tips the player off when it is too steep", isAbout(play.feet(), 450));
}

void liftAndGlassRoom(Play& play) {
    play.runTo(2140);
    play.holdUntil(idle, [&] { return play.poseOf("lift").position.y > 442.5F; });
    play.startWatching();
    play.runTo(2190);
    play.holdUntil(idle, [&] { return play.poseOf("lift").position.y < 217.2F; });
    play.check("the player steps on the lift and rides it up", isAbout(play.feet(), 210) && play.ticksInAir == 0);
    play.runTo(2100);
    const fl::TileGrid& grid = play.game.level.grid();
    play.check("glass that no bullet hit is still there", grid.at({68, 5}) == tile::glass);
    play.fire();
    play.runTo(1995);
    play.jumpTo(1995);
}

void platformsKeepClear(const Play& play) {
    const Level& level = play.game.level;
    bool isClear = true;
    for (const Platform& platform : level.platforms)
        for (int tenths = 0; tenths < 160; ++tenths) {
            fl::OBB box = fl::transformed(platform.local(), platform.poseAt(0.1F * static_cast<float>(tenths)));
            box.half -= fl::Vec2{skin, skin};
            isClear = isClear && !level.world.anyOverlap(box, {.mask = layer::solid},
                                                         [&](fl::Id id) { return id != platform.id; });
        }
    play.check("no platform passes through the level", isClear);
}

}  // namespace

int main() {
    Play play;
    platformsKeepClear(play);
    for (const auto part : {ledges, glassAndFerry, stairs, cliff, crate, crusher, turningPlatform, liftAndGlassRoom})
        part(play);
    play.check("every coin can be collected", play.game.coins == static_cast<int>(play.game.level.coinCount));
    play.check("the player was crushed only once", play.countOf("crushed") == 1);
}
