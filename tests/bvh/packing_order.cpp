#include "../support/random.hpp"

#include <flatland/bvh/packing_order.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <vector>

namespace flatland::test {
namespace {

/// Memory for the packing order of some items.
struct Room {
    std::vector<detail::Keyed> rows;
    std::vector<Id> order;

    explicit Room(std::size_t count) : rows(3 * count), order(count) {}
    operator detail::PackingOrder<>::Room() { return {rows.data(), order.data()}; }
};

/// The longest side of the box round any of the first `groups` runs of `size` items, in packing order.
float widestRun(const std::vector<detail::Extent>& items, std::size_t size, std::size_t groups) {
    Room room(items.size());
    const std::span<const Id> order = detail::PackingOrder<>().of(items, room);
    const std::set<Id> seen(order.begin(), order.end());
    REQUIRE((order.size() == items.size() && seen.size() == items.size()));

    float widest = 0;
    for (std::size_t group = 0; group < groups; ++group) {
        AABB box = detail::noBox;
        for (const Id id : order.subspan(group * size, size)) box = merged(box, items[id].box);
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

TEST_CASE("the packing order is the same however often the work is stopped") {
    Random random(1);
    std::vector<detail::Extent> items;
    for (int i = 0; i < 600; ++i) {
        // A field, a dense cluster, a crowd on one spot, a few large boxes and some that are absent.
        const Vec2 center = random.point(i % 3 == 0 ? 1000.0F : i % 3 == 1 ? 0.01F : 0.0F);
        items.push_back({boxFromCenter(center, {i % 50 == 0 ? 5000.0F : 1.0F, 1}), i % 7 == 0 ? 0U : 1U});
    }
    Room whole(items.size()), sliced(items.size());
    detail::PackingOrder<> inSlices;
    detail::Budget budget;
    int slices = 0;
    for (; !inSlices.advance(items, sliced, budget); ++slices) budget.add(random.whole(1, 40));
    CHECK(slices > 100);
    CHECK(detail::PackingOrder<>().of(items, whole).size() == inSlices.count());
    CHECK(sliced.order == whole.order);
}

}  // namespace
}  // namespace flatland::test
