// A small platformer on World and moveCharacter: the keys. The rules are in game.hpp.
#include "../window/window.hpp"
#include "draw.hpp"
#include "game.hpp"

#include <iostream>
#include <set>
#include <string>
#include <utility>

namespace {

class Platformer final : public Program {
public:
    Platformer() : Program("Platformer", Game::size, Game::tick) {}

    void onKey(const Key& key) override {
        if (key.action == Key::Action::release) held_.erase(key.place);
        if (key.action != Key::Action::press) return;
        held_.insert(key.place);
        jump_ = jump_ || key.place == "Space" || key.place == "Up" || key.place == "W";
        fire_ = fire_ || key.place == "X";
        if (key.place == "R") game_ = Game{};
    }

    void step() override {
        const bool left = held_.contains("Left") || held_.contains("A");
        const bool right = held_.contains("Right") || held_.contains("D");
        Controls controls{.run = (right ? 1.0F : 0.0F) - (left ? 1.0F : 0.0F)};
        controls.drop = held_.contains("Down") || held_.contains("S");
        controls.jump = std::exchange(jump_, false);
        controls.fire = std::exchange(fire_, false);
        game_.step(controls);
        for (const std::string& event : game_.events) std::cout << event << '\n' << std::flush;
    }

    void show(Surface& surface) const override { draw(game_, Canvas(surface)); }

private:
    Game game_;
    std::set<std::string> held_;
    bool jump_ = false, fire_ = false;  // a tap waits for the next tick, however short it was
};

}  // namespace

int main(int argc, char** argv) { return launch(argc, argv, std::make_unique<Platformer>()); }
