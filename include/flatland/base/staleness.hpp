// A flag that lets the first of many reading threads bring something up to date, while the others wait.
#pragma once

#include "config.hpp"

// <atomic> takes half as long to compile as the rest of the standard library that flatland uses, so it is the fallback.
#if defined(__GNUC__) && (defined(__unix__) || defined(__APPLE__))
#include <sched.h>

namespace flatland::detail {

class SharedInt {
public:
    int load() const { return __atomic_load_n(&value_, __ATOMIC_ACQUIRE); }
    void storeAlone(int to) { value_ = to; }
    void publish(int to) { __atomic_store_n(&value_, to, __ATOMIC_RELEASE); }
    bool replace(int from, int to) {
        return __atomic_compare_exchange_n(&value_, &from, to, false, __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE);
    }
    void waitWhile(int value) const {
        while (load() == value) sched_yield();
    }

private:
    int value_ = 0;
};

}  // namespace flatland::detail
#else
#include <atomic>

namespace flatland::detail {

class SharedInt {
public:
    int load() const { return value_.load(std::memory_order_acquire); }
    void storeAlone(int to) { value_.store(to, std::memory_order_relaxed); }
    void publish(int to) {
        value_.store(to, std::memory_order_release);
        value_.notify_all();
    }
    bool replace(int from, int to) { return value_.compare_exchange_strong(from, to, std::memory_order_acquire); }
    void waitWhile(int value) const { value_.wait(value, std::memory_order_acquire); }

private:
    std::atomic<int> value_ = 0;
};

}  // namespace flatland::detail
#endif

namespace flatland::detail {

class Staleness {
public:
    bool isStale() const { return state_.load() != current; }

    /// For a writer, who has the object to itself.
    void setStale(bool isStale) { state_.storeAlone(isStale ? stale : current); }

    /// For readers. When it returns, one of them has called `catchUp`.
    template <class CatchUp>
    void endBy(CatchUp catchUp) {
        if (state_.replace(stale, catchingUp)) {
            catchUp();
            state_.publish(current);
        } else {
            state_.waitWhile(catchingUp);
        }
    }

private:
    static constexpr int current = 0, stale = 1, catchingUp = 2;

    SharedInt state_;
};

}  // namespace flatland::detail
