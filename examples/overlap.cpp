// The main job: does a player overlap anything in a level, and how is it pushed out?
#include <flatland/flatland.hpp>

#include <iostream>
#include <vector>

namespace fl = flatland;

struct Obstacle {
    const char* name;
    fl::Shape shape;
};

int main() {
    // Pixels, with y down. Any unit and either "up" would do.
    const std::vector<Obstacle> level{
        {"floor", fl::AABB{.min = {0, 200}, .max = {400, 220}}},
        {"crate", fl::OBB{.center = {138, 165}, .half = {25, 25}, .angle = 0.3F}},
        {"ball", fl::Circle{.center = {40, 180}, .radius = 20}},
        {"ramp", fl::Polygon{{{250, 200}, {400, 200}, {400, 120}}}},
    };
    fl::Capsule player{.a = {100, 150}, .b = {100, 190}, .radius = 16};

    for (const auto& [name, shape] : level) {
        if (const auto contact = fl::collide(shape, player)) {
            // The normal points from the first shape toward the second, so this is the player's shortest way out.
            const fl::Vec2 push = contact->normal * contact->depth;
            player = fl::translated(player, push);
            std::cout << "The player is " << contact->depth << " deep in the " << name << ": pushed by (" << push.x
                      << ", " << push.y << ").\n";
        } else {
            std::cout << "The player is " << fl::distance(shape, player) << " from the " << name << ".\n";
        }
    }

    // Concave outlines need no preparation to be tested for overlap.
    const fl::Polygon lava{{{60, 100}, {140, 100}, {140, 190}, {125, 190}, {125, 115}, {60, 115}}};
    std::cout << "The player " << (fl::overlaps(player, lava) ? "is in" : "is clear of") << " the lava.\n";
}
