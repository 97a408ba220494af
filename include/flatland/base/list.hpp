// The library's own std::vector. Each kind of std::vector, std::span or std::optional that a header so much as names
// adds a hundredth of a second to every file that includes it. So inside the library, List, Span and Maybe stand for
// them.
#pragma once

#include "config.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace flatland::detail {

/// As much of std::vector as plain data needs.
template <class T>
class List {
public:
    List() = default;
    explicit List(std::size_t count, const T& item = {}) { resize(count, item); }
    List(const List& other) { *this = other; }
    List(List&& other) noexcept { swap(other); }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it does, but a delayed parse does not see the body
    FLATLAND_NOINLINE List& operator=(const List& other) {
        if (this == &other) return *this;
        reserve(other.size_);
        size_ = other.size_;
        if (size_ > 0) std::memcpy(items_, other.items_, size_ * sizeof(T));
        return *this;
    }
    List& operator=(List&& other) noexcept {
        swap(other);
        return *this;
    }
    ~List() { release(); }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* data() { return items_; }
    const T* data() const { return items_; }
    T* begin() { return items_; }
    T* end() { return items_ + size_; }
    const T* begin() const { return items_; }
    const T* end() const { return items_ + size_; }
    T& operator[](std::size_t i) { return items_[i]; }
    const T& operator[](std::size_t i) const { return items_[i]; }
    T& back() { return items_[size_ - 1]; }
    const T& back() const { return items_[size_ - 1]; }

    void clear() { size_ = 0; }
    void pop_back() { --size_; }
    void push_back(const T& item) {
        const T copy = item;  // in case it is one of those that are about to move
        growTo(size_ + 1);
        ::new (items_ + size_++) T(copy);
    }
    /// `item` must not be in the list.
    void resize(std::size_t count, const T& item = {}) {
        growTo(count);
        for (std::size_t i = size_; i < count; ++i) ::new (items_ + i) T(item);
        size_ = count;
    }
    /// Takes no time for each item: new ones are not set, and must be written before they are read.
    void resizeForOverwrite(std::size_t count) {
        growTo(count);
        size_ = count;
    }
    void reserve(std::size_t count) {
        if (count > capacity_) moveTo(count);
    }

    void swap(List& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

private:
    static constexpr std::size_t leastCapacity = 8;

    static constexpr bool isOverAligned = alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__;

    void growTo(std::size_t count) {
        if (count <= capacity_) return;
        const std::size_t doubled = capacity_ < leastCapacity ? leastCapacity : 2 * capacity_;
        moveTo(count > doubled ? count : doubled);
    }

    FLATLAND_NOINLINE void moveTo(std::size_t capacity) {
        static_assert(std::is_trivially_copyable_v<T>);
        // A size that would overflow asks for more than there can be, and fails as any allocation does.
        const std::size_t most = PTRDIFF_MAX / sizeof(T), bytes = (capacity < most ? capacity : most) * sizeof(T);
        void* const moved =
            isOverAligned ? ::operator new (bytes, std::align_val_t{alignof(T)}) : ::operator new(bytes);
        if (size_ > 0) std::memcpy(moved, items_, size_ * sizeof(T));
        release();
        items_ = static_cast<T*>(moved);
        capacity_ = capacity;
    }

    void release() {
        if constexpr (isOverAligned) ::operator delete (items_, std::align_val_t{alignof(T)});
        else ::operator delete(items_);
    }

    T* items_ = nullptr;
    std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace flatland::detail
