#include "../support/random.hpp"

#include <doctest/doctest.h>

#include <flatland/base/heap_sort.hpp>

#include <algorithm>
#include <vector>

namespace flatland::test {
namespace {

TEST_CASE("heapSort sorts, and loses nothing even when the order is nonsense") {
    Random random(1);
    for (std::size_t count = 0; count < 70; ++count) {
        std::vector<int> items(count);
        for (int& item : items) item = random.whole(0, 20);
        std::vector<int> expected = items;
        std::sort(expected.begin(), expected.end());

        detail::heapSort(items.data(), count, [&](int, int) { return random.oneIn(2); });
        detail::heapSort(items.data(), count, [](int a, int b) { return a < b; });
        CHECK(items == expected);
    }
}

}  // namespace
}  // namespace flatland::test
