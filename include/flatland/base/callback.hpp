// What a query that calls back takes.
#pragma once

#include "config.hpp"
#include "id.hpp"

#include <type_traits>

namespace flatland {
namespace detail {

template <class Result>
inline constexpr bool isTruth = std::is_convertible_v<Result, bool>;
template <class Result>
inline constexpr bool isVoidOrTruth = std::is_void_v<Result> || isTruth<Result>;

/// Calls back, and says whether the search is to go on.
template <class Callback, class... Ids>
FLATLAND_INLINE bool wantsMore(Callback& callback, Ids... ids) {
    if constexpr (std::is_void_v<decltype(callback(ids...))>) {
        callback(ids...);
        return true;
    } else {
        return callback(ids...);
    }
}

}  // namespace detail

/// A callback that takes an id or a pair of ids, and returns nothing, or false to stop the query. A World's may query
/// the world, but not change it: assigning to it, swapping it and moving from it are changes too.
template <class F, class... Ids>
concept IdCallback = detail::isVoidOrTruth<std::invoke_result_t<F&, Ids...>>;

/// A query's `accept`: a callable that takes an id, and returns false to ignore that member. One query may ask about a
/// member many times, and must get the same answer. It may query the world, but not change it.
template <class F>
concept IdPredicate = detail::isTruth<std::invoke_result_t<F&, Id>>;

}  // namespace flatland
