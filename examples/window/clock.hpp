// Turns real time into fixed ticks, so that a game plays the same at any frame rate.
#pragma once

#include <SDL3/SDL.h>

#include <algorithm>

class Clock {
public:
    explicit Clock(float tick) : tick_(tick) {}

    /// How many have passed since the last call. After a stall, the lost time is dropped.
    int ticksDue() {
        const Uint64 now = SDL_GetTicksNS();
        owed_ = std::min(owed_ + static_cast<float>(now - then_) / 1e9F, longestFrame);
        then_ = now;
        const int ticks = static_cast<int>(owed_ / tick_);
        owed_ -= static_cast<float>(ticks) * tick_;
        return ticks;
    }

private:
    static constexpr float longestFrame = 0.25F;

    float tick_, owed_ = 0;  // in seconds
    Uint64 then_ = SDL_GetTicksNS();
};
