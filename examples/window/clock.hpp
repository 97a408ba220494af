// Turns real time into fixed ticks, so that a game plays the same at any frame rate.
#pragma once

#include <algorithm>
#include <chrono>

class Clock {
public:
    /// A tick of 0 never comes.
    explicit Clock(float tick) : tick_(tick) {}

    /// How many have passed since the last call. After a stall, the lost time is dropped.
    int ticksDue() {
        if (tick_ == 0) return 0;
        const auto now = std::chrono::steady_clock::now();
        owed_ = std::min(owed_ + std::chrono::duration<float>(now - then_).count(), longestFrame);
        then_ = now;
        const int ticks = static_cast<int>(owed_ / tick_);
        owed_ -= static_cast<float>(ticks) * tick_;
        return ticks;
    }

private:
    static constexpr float longestFrame = 0.25F;

    float tick_, owed_ = 0;  // in seconds
    std::chrono::steady_clock::time_point then_ = std::chrono::steady_clock::now();
};
