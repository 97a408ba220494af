// traced, and the outline functions on a Region.
#include "../support/shapes.hpp"
#include "region_laws.hpp"

#include <doctest/doctest.h>

namespace flatland::test::regions {
namespace {

/// Blobs with ragged edges and specks, as a sprite has.
std::vector<int> blobs(Random& random, int side) {
    std::vector<int> cells;
    const Vec2 phase = random.point(3);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Vec2 at = Vec2{static_cast<float>(column), static_cast<float>(row)} / 5 + phase;
            cells.push_back(Vec2::fromAngle(at.x).x + Vec2::fromAngle(at.y).y + random.uniform(-0.3F, 0.3F) > -0.6F &&
                            !random.oneIn(25));
        }
    }
    return cells;
}

Regions tracedSquare(const std::vector<int>& cells, int side) {
    std::size_t next = 0;  // it asks row by row
    return traced(side, side, [&](int /*column*/, int /*row*/) { return cells[next++]; });
}

}  // namespace

TEST_CASE("traced covers just the solid cells, with clean Regions") {
    Random random(1);
    for (int round = 0; round < 150; ++round) {
        const int side = 1 + round % 9;
        std::vector<int> cells(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
        for (int& cell : cells) cell = random.whole(0, 9) < 2 + round % 7 ? 1 : 0;
        const Regions regions = tracedSquare(cells, side);
        REQUIRE(uncleanness(regions) == "");
        double count = 0;
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side, solid = cells[static_cast<std::size_t>(i)];
            REQUIRE(coversOf(regions, {i % side + 0.5, row + 0.5}) == solid);
            count += solid;
        }
        REQUIRE(areaOf(regions) == count);
    }
}

TEST_CASE("traced asks once about each cell, and joins none at a corner") {
    std::vector<Cell> asked;
    const Regions board = traced(3, 2, [&](int column, int row) mutable {
        asked.push_back({column, row});
        return (column + row) % 2 == 0;
    });
    CHECK(board.size() == 3);
    CHECK(asked == std::vector<Cell>{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}});
    const auto all = [](int, int) { return true; };
    CHECK(traced(700, 300, all) == *united(AABB{{0, 0}, {700, 300}}));
    CHECK(traced(0, 5, all).empty());
    CHECK(asserts("negative count", [&] { return traced(-1, 5, all); }));
}

TEST_CASE("a traced sprite can be thinned and then decomposed" * doctest::test_suite("strict")) {
    Random random(2);
    for (const float tolerance : {0.0F, 0.8F, 1.5F, 3.0F, 50.0F}) {
        for (int round = 0; round < 4; ++round) {
            std::size_t before = 0, after = 0;
            for (const Region& region : tracedSquare(blobs(random, 40), 40)) {
                const Region thin = simplified(region, tolerance);
                INFO("within " << tolerance << ": " << sourceOf(ringsIn({region})));
                REQUIRE((decompose(thin) && thin.holes.size() == region.holes.size()));
                const Rings given = ringsIn({region}), kept = ringsIn({thin});
                for (std::size_t i = 0; i < given.size(); ++i) {
                    REQUIRE((outline::twiceArea(kept[i]) > 0) == (i == 0));
                    for (const Vec2 point : given[i].points)
                        REQUIRE(outline::distanceToEdges(kept[i], point) <= precise(tolerance) + 1e-6);
                }
                before += pointsIn({region});
                after += pointsIn({thin});
            }
            if (tolerance > 1) CHECK(after < before * 3 / 4);
        }
    }
}

TEST_CASE("simplified does not cut a small hole off with the bump that it is in") {
    const Polygon bumpy{{{0, 0}, {50, -1}, {100, 0}, {100, 40}, {55, 40}, {50, 48}, {45, 40}, {0, 40}}};
    const Region region{bumpy, {{{{49, 42}, {51, 42}, {50, 44}}}, {{{1, 1}, {2, 2}}}}};
    CHECK(simplified(bumpy, 10).points.size() == 4);
    const Region thin = simplified(region, 10);
    CHECK((triangulate(thin) && thin.holes.size() == 1 && thin.outline.points.size() < bumpy.points.size()));
    CHECK(asserts("negative tolerance", [&] { return simplified(region, -1); }));
}

TEST_CASE("a Region is measured, moved and split as its rings are") {
    const Region frame{{{{0, 0}, {0, 4}, {6, 4}, {6, 0}}}, {outlineOf(AABB{{1, 1}, {3, 2}})}};
    CHECK((area(frame) == 22 && area(Region{}) == 0 && boundsOf(frame) == AABB{{0, 0}, {6, 4}}));
    CHECK(*triangulate(frame) == *triangulate(frame.outline, frame.holes));
    CHECK(decompose(frame)->size() == decompose(frame.outline, frame.holes)->size());
    CHECK(translated(frame, {1, 2}).holes[0] == outlineOf(AABB{{2, 3}, {4, 4}}));
    CHECK(scaled(frame, 2).holes[0] == outlineOf(AABB{{2, 2}, {6, 4}}));
    CHECK((area(Regions{frame, frame}) == 44 && boundsOf(mirroredX(frame).holes[0]) == AABB{{-3, 1}, {-1, 2}}));
    const Region turned = transformed(frame, {{10, 0}, {0, 1}});
    CHECK((boundsOf(turned) == AABB{{6, 0}, {10, 6}} && boundsOf(turned.holes[0]) == AABB{{8, 1}, {9, 3}}));
}

}  // namespace flatland::test::regions
