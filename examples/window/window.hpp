// What an example needs of a window. There are two back ends: sdl.cpp for the desktop, and web.cpp for a browser.
#pragma once

#include "surface.hpp"

#include <memory>
#include <string>

/// The mouse with its left button, or a finger.
struct Pointer {
    enum class Action { press, move, release };

    Action action;
    fl::Vec2 at;
    float radius = 0;  // of a finger, in the scene's pixels
};

/// Keys are called "A" to "Z", "Space", "Left", "Right", "Up" and "Down".
struct Key {
    enum class Action { press, repeat, release };

    Action action;
    std::string name;   // what is printed on it
    std::string place;  // what a US keyboard has there, so that WASD is the same four keys on any layout
};

class Program {
public:
    const char* const title;
    const fl::Vec2 size;  // the scene is scaled to fit the window, and keeps its proportions
    const float tick;     // the seconds between calls of step(); 0 if nothing moves by itself

    Program(const char* windowTitle, fl::Vec2 sceneSize, float secondsPerStep = 0)
        : title(windowTitle), size(sceneSize), tick(secondsPerStep) {}
    virtual ~Program() = default;

    virtual void onPointer(const Pointer& /*pointer*/) {}
    virtual void onKey(const Key& /*key*/) {}
    virtual void step() {}
    virtual void show(Surface& surface) const = 0;
};

/// Runs the program until Esc is pressed, and returns main's exit status. On the desktop, `--screenshot FILE.bmp` saves
/// its first frame instead.
int launch(int argc, char** argv, std::unique_ptr<Program> program);
