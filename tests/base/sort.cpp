#include "../support/allocations.hpp"
#include "../support/random.hpp"

#include <doctest/doctest.h>

#include <flatland/base/list.hpp>
#include <flatland/base/sort.hpp>

#include <algorithm>
#include <vector>

namespace flatland::test {
namespace {

TEST_CASE("partitionPoint counts the early items") {
    for (std::vector<std::size_t> items; items.size() < 20; items.push_back(items.size()))
        for (std::size_t early = 0; early <= items.size(); ++early)
            CHECK(detail::partitionPoint(items, [early](std::size_t item) { return item < early; }) == early);
}

TEST_CASE("stableSort sorts, and loses nothing even when the order is nonsense") {
    Random random(1);
    for (std::size_t count = 0; count < 140; ++count) {
        std::vector<int> items(count);
        for (int& item : items) item = random.whole(0, 20);
        std::vector<int> expected = items;
        std::sort(expected.begin(), expected.end());

        detail::stableSort(items, [&](int, int) { return random.oneIn(2); });
        detail::stableSort(items, [](int, int) { return true; });
        detail::stableSort(items, [](int a, int b) { return a < b; });
        CHECK(items == expected);
    }
}

TEST_CASE("stableSort keeps equal items in order, in a List too") {
    Random random(2);
    const auto byHundreds = [](int a, int b) { return a / 100 < b / 100; };
    for (std::size_t count = 0; count < 140; ++count) {
        detail::List<int> items(count);
        for (int& item : items) item = random.whole(0, 999);
        std::vector<int> expected(items.begin(), items.end());
        std::stable_sort(expected.begin(), expected.end(), byHundreds);

        detail::stableSort(items, byHundreds);
        CHECK(std::equal(items.begin(), items.end(), expected.begin(), expected.end()));
    }
}

TEST_CASE("stableSort allocates nothing for a handful of items, nor for a vector that it has sorted before") {
    const auto allocationsToSort = [](std::vector<int>& items) {
        return allocationsIn([&] { detail::stableSort(items, [](int a, int b) { return a < b; }); }).count;
    };
    std::vector<int> few(16), many(500);
    CHECK(allocationsToSort(few) == 0);
    CHECK(allocationsToSort(many) <= 1);
    CHECK(allocationsToSort(many) == 0);
}

}  // namespace
}  // namespace flatland::test
