#include "../support/random.hpp"

#include <flatland/math/radix_sort.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

namespace flatland::test {
namespace {

TEST_CASE("radixSort orders floats as the standard stable sort does") {
    Random random(31);
    for (const std::uint32_t count : {0U, 1U, 48U, 49U, 3000U}) {
        std::vector<float> values;
        std::vector<std::uint32_t> expected;
        std::vector<detail::Keyed> items, spare(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            values.push_back(random.oneIn(2) ? random.uniform(-1e6F, 1e6F)
                                             : random.gridPoint(2).x * random.gridPoint(1).x);
            expected.push_back(i);
            items.push_back(detail::Keyed::of(detail::sortKeyOf(values[i]), i));
        }
        std::stable_sort(expected.begin(), expected.end(), [&](auto a, auto b) { return values[a] < values[b]; });
        detail::radixSort(items, spare.data());
        CHECK(std::equal(items.begin(), items.end(), expected.begin(),
                         [](detail::Keyed item, std::uint32_t index) { return item.index() == index; }));
    }
}

}  // namespace
}  // namespace flatland::test
