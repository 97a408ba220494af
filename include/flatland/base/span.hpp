// The library's own std::span: list.hpp says why.
#pragma once

#include <cstddef>

namespace flatland::detail {

template <class T>
class Span {
public:
    constexpr Span() = default;
    constexpr Span(T* items, std::size_t size) : items_(items), size_(size) {}

    /// From any container that keeps its items side by side.
    template <class Items>
    requires requires(Items& items, T* first) { first = items.data(); }
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): on another Span it makes the same copy
    constexpr Span(Items&& items) : items_(items.data()), size_(items.size()) {}

    constexpr std::size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr T* data() const { return items_; }
    constexpr T* begin() const { return items_; }
    constexpr T* end() const { return items_ + size_; }
    constexpr T& operator[](std::size_t i) const { return items_[i]; }
    constexpr T& front() const { return items_[0]; }
    constexpr T& back() const { return items_[size_ - 1]; }
    constexpr Span first(std::size_t count) const { return {items_, count}; }
    constexpr Span subspan(std::size_t start, std::size_t count) const { return {items_ + start, count}; }

private:
    T* items_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace flatland::detail
