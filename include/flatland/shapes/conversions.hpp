// From and to other libraries' points, rectangles and outlines. They are known by their members' names, so no header of
// theirs is needed.
#pragma once

#include "primitives.hpp"
#include "shape.hpp"

#include <cmath>
#include <initializer_list>
#include <limits>
#include <type_traits>

namespace flatland {

/// Anything with numbers named `x` and `y`.
template <class V>
concept HasXY = requires(const V& v) {
    static_cast<float>(v.x);
    static_cast<float>(v.y);
};

namespace detail {

template <class V>
concept HasCapitalXY = requires(const V& v) {
    static_cast<float>(v.X);
    static_cast<float>(v.Y);
};

template <class T>
concept Number = std::is_constructible_v<double, const T&>;

/// Never called: a concept names it to ask whether some members are there, and are numbers.
void numbers(const Number auto&...);

template <class R>
concept HasXYWH = requires(const R& r) {
    detail::numbers(r.x, r.y, r.w, r.h);
};
template <class R>
concept HasXYWidthHeight = requires(const R& r) {
    detail::numbers(r.x, r.y, r.width, r.height);
};
template <class R>
concept HasLeftTopWidthHeight = requires(const R& r) {
    detail::numbers(r.left, r.top, r.width, r.height);
};
template <class R>
concept HasPositionAndSize = requires(const R& r) {
    detail::numbers(r.position.x, r.position.y, r.size.x, r.size.y);
};

/// Calls `use(x, y, width, height)` with a rectangle's own members.
template <class R, class Use>
constexpr auto withRectangleMembers(R& r, Use use) {
    if constexpr (HasXYWH<R>) return use(r.x, r.y, r.w, r.h);
    else if constexpr (HasXYWidthHeight<R>) return use(r.x, r.y, r.width, r.height);
    else if constexpr (HasLeftTopWidthHeight<R>) return use(r.left, r.top, r.width, r.height);
    else return use(r.position.x, r.position.y, r.size.x, r.size.y);
}

/// A cast that stops at an integer's limits, where a plain one is undefined. A NaN gives the lower limit.
template <class To, class From>
constexpr To saturatingCast(From value) {
    if constexpr (std::is_integral_v<To>) {
        constexpr To least = std::numeric_limits<To>::lowest(), most = (std::numeric_limits<To>::max)();
        if (value >= static_cast<From>(most)) return most;
        if (!(value > static_cast<From>(least))) return least;
    }
    return static_cast<To>(value);
}

/// One axis of a rectangle that runs from `low` to `high`. Integers are rounded outward.
template <class Start, class Size>
constexpr void setExtent(Start& start, Size& size, double low, double high) {
    if constexpr (std::is_integral_v<Start>) low = std::floor(low);
    start = saturatingCast<Start>(low);
    double length = maxOf(high - static_cast<double>(start), 0.0);
    if constexpr (std::is_integral_v<Size>) length = std::ceil(length);
    size = saturatingCast<Size>(length);
}

}  // namespace detail

/// Another library's point or vector: anything with numbers named `x` and `y`, or `X` and `Y`.
template <class V>
concept PointLike = HasXY<V> || detail::HasCapitalXY<V>;

/// Another library's rectangle: anything with `x y w h`, `x y width height`, `left top width height`, or `position` and
/// `size`.
template <class R>
concept RectangleLike = detail::HasXYWH<R> || detail::HasXYWidthHeight<R> || detail::HasLeftTopWidthHeight<R> ||
    detail::HasPositionAndSize<R>;

/// A container, array or view of any library's points.
template <class R>
concept PointLikeRange = PointLike<detail::ElementOf<R>> && !RectangleLike<detail::ElementOf<R>>;

/// Another library's point as a Vec2. A third coordinate is dropped.
template <PointLike V>
constexpr Vec2 toVec2(const V& point) {
    if constexpr (HasXY<V>) return {static_cast<float>(point.x), static_cast<float>(point.y)};
    else return {static_cast<float>(point.X), static_cast<float>(point.Y)};
}

/// A Vec2 as another library's point. Integer coordinates are cut toward zero, and stop at their type's limits.
template <PointLike V>
constexpr V fromVec2(Vec2 point) {
    V converted{};
    if constexpr (HasXY<V>) {
        converted.x = detail::saturatingCast<std::remove_cvref_t<decltype(converted.x)>>(point.x);
        converted.y = detail::saturatingCast<std::remove_cvref_t<decltype(converted.y)>>(point.y);
    } else {
        converted.X = detail::saturatingCast<std::remove_cvref_t<decltype(converted.X)>>(point.x);
        converted.Y = detail::saturatingCast<std::remove_cvref_t<decltype(converted.Y)>>(point.y);
    }
    return converted;
}

/// Another library's rectangle as an AABB. A negative width or height reaches the other way.
template <RectangleLike R>
constexpr AABB toAABB(const R& rectangle) {
    return detail::withRectangleMembers(rectangle, [](auto x, auto y, auto width, auto height) {
        // In double, integers cannot overflow, and a side that two rectangles share is rounded alike for both.
        const auto sum = [](auto a, auto b) { return detail::narrow(static_cast<double>(a) + static_cast<double>(b)); };
        return boxFromCorners({sum(x, 0), sum(y, 0)}, {sum(x, width), sum(y, height)});
    });
}

/// An AABB as another library's rectangle. One of integers is the smallest that holds the box, within its type's
/// limits. The bounds of nothing give a size of 0.
template <RectangleLike R>
constexpr R fromAABB(const AABB& box) {
    R rectangle{};
    detail::withRectangleMembers(rectangle, [&](auto& x, auto& y, auto& width, auto& height) {
        detail::setExtent(x, width, detail::widen(box.min.x), detail::widen(box.max.x));
        detail::setExtent(y, height, detail::widen(box.min.y), detail::widen(box.max.y));
    });
    return rectangle;
}

namespace detail {

template <class Points>
Polygon polygonOfPoints(Points& points) {
    Polygon polygon;
    if constexpr (requires { std::size(points); }) polygon.points.reserve(static_cast<std::size_t>(std::size(points)));
    for (const auto& point : points) polygon.points.push_back(flatland::toVec2(point));
    return polygon;
}

}  // namespace detail

/// Another library's points as a Polygon, in the order given.
template <PointLikeRange R>
Polygon toPolygon(R&& points) {
    return detail::polygonOfPoints(points);
}
template <PointLike V = Vec2>
Polygon toPolygon(std::initializer_list<V> points) {
    return detail::polygonOfPoints(points);
}

}  // namespace flatland
