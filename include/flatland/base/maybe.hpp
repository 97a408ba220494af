// The library's own std::optional, for plain data: list.hpp says why.
#pragma once

#include <optional>

namespace flatland::detail {

template <class T>
class Maybe {
public:
    Maybe() : none_() {}
    Maybe(std::nullopt_t /*none*/) : none_() {}
    Maybe(const T& value) : value_(value), hasValue_(true) {}

    explicit operator bool() const { return hasValue_; }
    bool has_value() const { return hasValue_; }
    const T& operator*() const { return value_; }
    const T* operator->() const { return &value_; }
    T value_or(const T& other) const { return hasValue_ ? value_ : other; }
    std::optional<T> toOptional() const { return hasValue_ ? std::optional<T>(value_) : std::nullopt; }

    bool operator==(const Maybe& other) const {
        return hasValue_ == other.hasValue_ && (!hasValue_ || value_ == other.value_);
    }

private:
    union {
        char none_;
        T value_;
    };
    bool hasValue_ = false;
};

}  // namespace flatland::detail
