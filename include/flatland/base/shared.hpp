// The library's own std::shared_ptr<const T>, since <memory> would add a fifth to the time that including flatland
// takes.
#pragma once

#include "config.hpp"
#include "shared_int.hpp"

#include <utility>

namespace flatland::detail {

/// Only a file that makes one needs T's code.
template <class T>
class Shared {
public:
    Shared() = default;
    explicit Shared(T&& value) {
        struct Block : Owners {
            T value;
        };
        auto* const block = new Block{{{}, [](Owners* all) { delete static_cast<Block*>(all); }}, std::move(value)};
        owners_ = block;
        value_ = &block->value;
    }
    Shared(const Shared& other) noexcept : owners_(other.owners_), value_(other.value_) {
        if (owners_ != nullptr) owners_->others.add(1);
    }
    Shared(Shared&& other) noexcept { swap(other); }
    Shared& operator=(Shared other) noexcept {
        swap(other);
        return *this;
    }
    ~Shared() { release(owners_); }

    /// Null by default, and once it has been moved from.
    const T* get() const { return value_; }

private:
    struct Owners {
        SharedInt others;
        void (*destroy)(Owners*);
    };

    static FLATLAND_NOINLINE void release(Owners* owners) {
        if (owners != nullptr && owners->others.add(-1) < 0) owners->destroy(owners);
    }

    void swap(Shared& other) noexcept {
        std::swap(owners_, other.owners_);
        std::swap(value_, other.value_);
    }

    Owners* owners_ = nullptr;
    const T* value_ = nullptr;
};

}  // namespace flatland::detail
