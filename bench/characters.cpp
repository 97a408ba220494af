// Characters: what the hard cases of moveAndSlide cost, and what moveCharacter adds to it.
#include "memory.hpp"
#include "rows.hpp"

#include <flatland/flatland.hpp>

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace flatland::bench {
namespace {

const std::array<std::pair<std::string, Shape>, 2> movers{
    {{"a capsule", Capsule{{0, 6}, {0, 18}, 6}}, {"a box", AABB{{-6, 0}, {6, 24}}}}};

constexpr float stepTime = 1.0F / 60;
constexpr SlideOptions everyOption{
    .up = {0, 1}, .oneWayLayers = 2, .snapDistance = 8, .stepHeight = 8, .cornerCorrection = 4};

/// Ground that is 20 tiles deep, with a cliff as high from x = 0 on.
World cliffOfTiles() {
    World world;
    for (int column = -100; column < 100; ++column)
        for (int row = -20; row < (column < 0 ? 0 : 20); ++row)
            world.add(
                translated(AABB{{0, 0}, {16, 16}}, Vec2{static_cast<float>(column), static_cast<float>(row)} * 16));
    return world;
}

void addHardCaseRows() {
    const auto stepFrom = [](const Shape& local, Vec2 feet) {
        return [mover = translated(local, feet)](const World& world) {
            return moveAndSlide(world, mover, {2.3F, -1}, {.up = {0, 1}});
        };
    };
    for (const auto& [name, mover] : movers) {
        for (const auto& [what, feet] :
             {std::pair(" presses on a wall", Vec2{-6, 0}), std::pair(" is sunk in a corner", Vec2{-4, -2}),
              std::pair(" is buried 5 tiles deep", Vec2{-203, -80})}) {
            const std::string row = "Characters on tiles: " + name + what;
            addLevelRow(row, "flatland", cliffOfTiles, stepFrom(mover, feet));
            addLevelRow(row, "walking", cliffOfTiles, stepFrom(mover, {-203, 0}));
        }
    }
}

/// moveCharacter has every option on. moveAndSlide makes the same move with only an up.
void addFlatStepRows() {
    constexpr Vec2 feet{-203, 0}, velocity{138, -15};
    for (const auto& [name, local] : movers) {
        const std::string row = "A step on the flat: " + name;
        addLevelRow(row, "flatland", cliffOfTiles,
                    [local = local, hero = std::make_shared<Character>(), feet, velocity](const World& world) {
                        hero->position = feet;
                        hero->velocity = velocity;
                        return moveCharacter(world, local, *hero, stepTime, everyOption);
                    });
        addLevelRow(row, "moveAndSlide", cliffOfTiles, [mover = translated(local, feet), velocity](const World& world) {
            return moveAndSlide(world, mover, velocity * stepTime, {.up = {0, 1}});
        });
    }
}

/// 500 characters that pace to and fro, and 50 platforms that go round in circles, of which half rock as well.
class PacingCrowd {
public:
    /// The first `riders` characters are on the platforms, and the rest on the tiles below.
    PacingCrowd(const Shape& local, std::size_t riders, bool platformsMove)
        : local_(local), platformsMove_(platformsMove) {
        for (int column = -10; column < 800; ++column)
            world_.add(translated(AABB{{0, -16}, {16, 0}}, {16 * static_cast<float>(column), 0}));
        for (std::size_t i = 0; i < platformCount; ++i)
            platforms_.push_back({world_.add(transformed(deck, poseOf(i))), poseOf(i), poseOf(i)});
        for (std::size_t i = 0; i < 500; ++i) {
            const std::size_t seat = i / platformCount;
            const Vec2 onDeck = poseOf(i % platformCount).position + Vec2{8 * static_cast<float>(seat) - 40, 20};
            characters_.push_back({.position = i < riders ? onDeck : Vec2{25 * static_cast<float>(i), 0}});
        }
    }

    void step() {
        ++frame_;
        for (std::size_t i = 0; i < platformCount && platformsMove_; ++i) {
            platforms_[i] = {platforms_[i].id, platforms_[i].to, poseOf(i)};
            world_.set(platforms_[i].id, deck, platforms_[i].to);
        }
        moveCharacters();
    }

    void moveCharacters() {
        const std::span<const MovedSolid> moved(platforms_.data(), platformsMove_ ? platformCount : 0);
        for (Character& character : characters_) {
            character.velocity = {frame_ % 40 < 20 ? 60.0F : -60.0F, character.velocity.y - 900 * stepTime};
            moveCharacter(world_, local_, character, stepTime, everyOption, moved);
        }
    }

    std::size_t riders() const {
        std::size_t count = 0;
        for (const Character& each : characters_) count += each.ground && each.ground->id >= platforms_[0].id ? 1 : 0;
        return count;
    }

private:
    static constexpr std::size_t platformCount = 50;
    static constexpr AABB deck{{-100, -8}, {100, 0}};

    Transform poseOf(std::size_t platform) const {
        const auto index = static_cast<float>(platform);
        const Vec2 round = Vec2::fromAngle(index + 0.05236F * static_cast<float>(frame_ % 120));
        return Transform::fromAngle(Vec2{250 * index, 90} + round * 15, platform % 2 == 0 ? 0 : 0.1F * round.y);
    }

    Shape local_;
    bool platformsMove_;
    int frame_ = 0;
    World world_;
    std::vector<MovedSolid> platforms_;
    std::vector<Character> characters_;
};

void addCrowdRow(const std::string& row, const Shape& local, std::size_t riders, bool platformsMove) {
    const std::string name = row + (platformsMove ? "/flatland" : "/platforms at rest");
    benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
        PacingCrowd crowd(local, riders, platformsMove);
        for (int frame = 0; frame < 60; ++frame) crowd.step();
        for ([[maybe_unused]] auto round : state) crowd.step();
        if (crowd.riders() != riders) state.SkipWithError("a rider fell off");
        takePeakBytes();
        const std::size_t bytes = bytesInUse();
        crowd.moveCharacters();
        if (takePeakBytes() > bytes) state.SkipWithError("moveCharacter allocated");
        state.SetItemsProcessed(state.iterations());
    });
}

[[maybe_unused]] const bool characterRowsAdded = [] {
    addHardCaseRows();
    addFlatStepRows();
    for (const auto& [name, local] : movers)
        for (const std::size_t riders : {std::size_t{100}, std::size_t{500}})
            for (const bool platformsMove : {true, false})
                addCrowdRow("500 characters and 50 platforms: " + name + ", " + std::to_string(riders) + " riding",
                            local, riders, platformsMove);
    return true;
}();

}  // namespace
}  // namespace flatland::bench
