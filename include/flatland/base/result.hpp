// How bad input is reported: what is wrong, where, and what to do about it.
#pragma once

#include "config.hpp"

#include <cstdint>
#include <string_view>
#include <utility>

namespace flatland {

/// An error code for bad data.
enum class Fault {
    none,
    notFinite,
    negativeSize,
    insideOut,
    notUnitLength,
    noArea,
    notConvex,
    tooManyCorners,
    edgesCross,
    holeOutside,
    tooLarge
};

/// An error code, and the indices of the points or edges at fault.
struct Problem {
    Fault fault = Fault::none;
    std::uint32_t at = 0, other = 0;

    /// Whether there is a fault.
    constexpr explicit operator bool() const { return fault != Fault::none; }
    bool operator==(const Problem&) const = default;
};

/// A sentence that gives the fault's cause and remedy. The text is static and ends in a null.
constexpr std::string_view describe(Fault fault) {
    switch (fault) {
    case Fault::none: return "Nothing is wrong.";
    case Fault::notFinite: return "A number is NaN or infinite: look for a division by zero where it was computed.";
    case Fault::negativeSize: return "A radius, a size or a count is negative: give zero or more.";
    case Fault::insideOut: return "The box's min is beyond its max: build it with boxFromCorners.";
    case Fault::notUnitLength: return "The direction's length is not 1: use normalized() or rayToward.";
    case Fault::noArea:
        return "The outline or cell has no area: give three points that are not on one line, or a size above zero.";
    case Fault::notConvex: return "The outline is not convex: split it with decompose, or take its convexHull.";
    case Fault::tooManyCorners:
        return "A ConvexPolygon holds at most 8 corners: split the outline with decompose, or keep it as a Polygon.";
    case Fault::edgesCross:
        return "Two edges cross or run along each other: move or reorder their points, or mend the rings with filled.";
    case Fault::holeOutside:
        return "A hole lies outside the outline or inside another hole: move it, or make it an outline of its own.";
    case Fault::tooLarge: return "There are too many points, shapes or cells: split it into parts, or thin it out.";
    }
    return "This is not a Fault that flatland knows: check where the value came from.";
}

namespace detail {
struct ResultAccess;
}

/// A value, or the Problem that prevented it. Reading the value of a failed Result breaks a precondition
/// (release: it reads as `T{}`).
template <class T>
class [[nodiscard]] Result {
public:
    /// A successful Result.
    Result(T value) : value_(std::move(value)) {}
    /// A failed Result.
    Result(Problem problem) : problem_(problem) {}

    /// Whether it holds a value.
    bool has_value() const { return !problem_; }
    /// Whether it holds a value.
    explicit operator bool() const { return has_value(); }
    /// The reason that there is no value. With a value, its fault is `none`.
    Problem error() const { return problem_; }

    /// The value, which must be there.
    const T& operator*() const& { return *operator->(); }
    T& operator*() & { return *operator->(); }
    /// The value, which must be there. A temporary gives it by value, so that `for (auto& piece : *decompose(outline))`
    /// does not dangle.
    T operator*() && { return std::move(*operator->()); }
    T operator*() const&& { return *operator->(); }

    /// The value, which must be there. As with std::optional, what this leads to lasts only as long as the Result.
    const T* operator->() const {
        expectValue();
        return &value_;
    }
    T* operator->() {
        expectValue();
        return &value_;
    }

private:
    friend struct detail::ResultAccess;

    void expectValue() const {
        FLATLAND_ASSERT(has_value(), "this Result holds a fault, not a value: test it first, and pass "
                                     "error().fault to describe() for the cause");
    }

    T value_{};
    Problem problem_{};
};

namespace detail {

/// For code below an entry point, which has tested the Result, and may not assert.
struct ResultAccess {
    template <class T>
    static const T& value(const Result<T>& result) {
        return result.value_;
    }
};

}  // namespace detail
}  // namespace flatland
