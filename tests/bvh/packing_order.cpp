#include <flatland/bvh/packing_order.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <vector>

namespace flatland::test {
namespace {

/// The longest side of the box round any of the first `groups` runs of `size` items, in packing order.
float widestRun(const std::vector<detail::Extent>& items, std::size_t size, std::size_t groups) {
    detail::PackingOrder<> packer;
    const std::span<const detail::Keyed> order = packer.of(items);
    std::set<Id> seen;
    for (const detail::Keyed item : order) seen.insert(item.index());
    REQUIRE((order.size() == items.size() && seen.size() == items.size()));

    float widest = 0;
    for (std::size_t group = 0; group < groups; ++group) {
        AABB box = detail::noBox;
        for (const detail::Keyed item : order.subspan(group * size, size)) box = merged(box, items[item.index()].box);
        widest = std::max({widest, box.max.x - box.min.x, box.max.y - box.min.y});
    }
    return widest;
}

TEST_CASE("a grid of tiles is packed in squares, even beside a far outlier or a crowd on one spot") {
    std::vector<detail::Extent> tiles;
    for (int i = 0; i < 256; ++i) {
        const int place = i * 77 % 256, row = place / 16;
        const Vec2 corner{static_cast<float>(place % 16), static_cast<float>(row)};
        tiles.push_back({{corner, corner + Vec2{1, 1}}, 1});
    }
    for (const std::size_t others : {0U, 1U, 300U}) {
        CAPTURE(others);
        tiles.resize(256 + others, {{{1e9F, 1e9F}, {1e9F, 1e9F}}, 1});
        CHECK(widestRun(tiles, 4, 64) == 2);
        CHECK(widestRun(tiles, 16, 16) == 4);
        CHECK(widestRun(tiles, 64, 4) == 8);
    }
}

}  // namespace
}  // namespace flatland::test
