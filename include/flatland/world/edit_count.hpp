// Catches a callback that changes the World that called it.
#pragma once

#include <cstddef>

namespace flatland::detail {

/// Counts the changes to its owner. Being assigned to or moved from is a change, so the count is never copied.
class EditCount {
public:
    EditCount() = default;
    EditCount(const EditCount& /*other*/) {}
    EditCount(EditCount&& other) noexcept { ++other; }
    EditCount& operator=(const EditCount& /*other*/) {  // NOLINT(bugprone-unhandled-self-assignment): it counts too
        ++*this;
        return *this;
    }
    EditCount& operator=(EditCount&& other) noexcept {
        ++*this;
        ++other;
        return *this;
    }
    ~EditCount() = default;

    void operator++() { ++count_; }
    std::size_t value() const { return count_; }

private:
    std::size_t count_ = 0;
};

}  // namespace flatland::detail
