// Working storage. Each kind of std::vector that a header so much as names adds about a hundredth of a second to every
// file that includes it, and the outline functions need a dozen.
#pragma once

#include "../base/config.hpp"
#include "../math/scalar.hpp"

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace flatland::detail {

/// As much of std::vector as plain data needs. It moves, but does not copy.
template <class T>
class List {
public:
    List() = default;
    explicit List(std::size_t count, T item = {}) { resize(count, item); }
    List(List&& other) noexcept { swap(other); }
    List& operator=(List&& other) noexcept {
        swap(other);
        return *this;
    }
    ~List() { ::operator delete(items_); }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* data() { return items_; }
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
    void push_back(T item) {
        reserve(size_ + 1);
        ::new (items_ + size_++) T(item);
    }
    void resize(std::size_t count, T item = {}) {
        reserve(count);
        for (std::size_t i = size_; i < count; ++i) ::new (items_ + i) T(item);
        size_ = count;
    }
    void reserve(std::size_t count) {
        if (count > capacity_) moveTo(maxOf(count, maxOf(2 * capacity_, leastCapacity)));
    }

    void swap(List& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

private:
    static constexpr std::size_t leastCapacity = 8;

    FLATLAND_NOINLINE void moveTo(std::size_t capacity) {
        static_assert(std::is_trivially_copyable_v<T>);
        // A size that would overflow asks for more than there can be, and fails as any allocation does.
        T* const moved = static_cast<T*>(::operator new(minOf(capacity, PTRDIFF_MAX / sizeof(T)) * sizeof(T)));
        if (size_ > 0) std::memcpy(moved, items_, size_ * sizeof(T));
        ::operator delete(items_);
        items_ = moved;
        capacity_ = capacity;
    }

    T* items_ = nullptr;
    std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace flatland::detail
