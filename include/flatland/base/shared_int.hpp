// An atomic int.
#pragma once

// <atomic> takes half as long to compile as the rest of the standard library that flatland uses, so it is the fallback.
#if defined(__GNUC__) && (defined(__unix__) || defined(__APPLE__))
#include <sched.h>

namespace flatland::detail {

class SharedInt {
public:
    int load() const { return __atomic_load_n(&value_, __ATOMIC_ACQUIRE); }
    void storeAlone(int to) { value_ = to; }
    void publish(int to) { __atomic_store_n(&value_, to, __ATOMIC_RELEASE); }
    /// Returns the sum.
    int add(int amount) { return __atomic_add_fetch(&value_, amount, __ATOMIC_ACQ_REL); }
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
    int add(int amount) { return value_.fetch_add(amount, std::memory_order_acq_rel) + amount; }
    bool replace(int from, int to) { return value_.compare_exchange_strong(from, to, std::memory_order_acquire); }
    void waitWhile(int value) const { value_.wait(value, std::memory_order_acquire); }

private:
    std::atomic<int> value_ = 0;
};

}  // namespace flatland::detail
#endif
