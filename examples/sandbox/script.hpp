// Playing the sandbox from text, with no window and no clock. The same script always gives the same output.
#pragma once

#include "sandbox.hpp"

#include <cmath>
#include <cstddef>
#include <iostream>
#include <sstream>
#include <string>
#include <variant>

/// A line for the ground, and one for each body. `depth` is how far that has sunk into the ground.
inline void show(const Sandbox& sandbox) {
    std::size_t holes = 0;
    for (const fl::Region& region : sandbox.ground.regions) holes += region.holes.size();
    std::cout << "ground area " << sandbox.ground.area() << " regions " << sandbox.ground.regions.size() << " holes "
              << holes << " bodies " << sandbox.bodies.size() << '\n';
    for (const Body& body : sandbox.bodies)
        std::cout << (std::holds_alternative<fl::Circle>(body.local) ? "ball" : "crate") << " x " << body.position.x
                  << " y " << body.position.y << " angle " << body.angle << " speed " << body.topSpeed() << " depth "
                  << fl::pushOut(body.shape(), sandbox.ground.collider).length() << '\n';
}

/// Returns false for a line that is not a command.
inline bool obey(Sandbox& sandbox, const std::string& line) {
    std::istringstream words(line);
    std::string verb;
    fl::Vec2 at{};
    float seconds = 0;
    if (!(words >> verb)) return true;
    if (verb == "blast" && words >> at.x >> at.y) sandbox.blast(at);
    else if (verb == "ball" && words >> at.x >> at.y) sandbox.add(ball(at));
    else if (verb == "crate" && words >> at.x >> at.y) sandbox.add(crate(at));
    else if (verb == "clear") sandbox.bodies.clear();
    else if (verb == "show") show(sandbox);
    else if (verb == "wait" && words >> seconds)
        for (long ticks = std::lround(seconds / Solver::tick); ticks > 0; --ticks) sandbox.step();
    else return false;
    return true;
}

/// Obeys the standard input, and returns the program's exit status.
inline int runScript() {
    Sandbox sandbox;
    for (std::string line; std::getline(std::cin, line);)
        if (!obey(sandbox, line)) {
            std::cerr << "Cannot read \"" << line
                      << "\". Give blast X Y, ball X Y, crate X Y, clear, wait SECONDS or show.\n";
            return 2;
        }
    return 0;
}
