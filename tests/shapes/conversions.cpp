// Other libraries' types, by their members' names. tests/platform/conversions.cpp has the real GLM, SDL and SFML.
#include <doctest/doctest.h>

#include <flatland/shapes/conversions.hpp>
#include <flatland/shapes/corners.hpp>

#include <climits>
#include <cstdint>
#include <forward_list>

namespace flatland::test {
namespace {

template <class T>
struct Point2 {
    T x, y;
};
struct CapitalPoint {
    double X, Y;
};
template <class T>
struct ShortRect {
    T x, y, w, h;
};
struct LongRect {
    float width, height, x, y;
};
struct TopLeftRect {
    short left, top, width, height;
};
struct PlacedRect {
    Point2<int> position;
    Point2<unsigned> size;
};

static_assert(!RectangleLike<AABB> && !RectangleLike<Vec2> && !PointLike<float> && !PointLikeRange<std::vector<float>>);
static_assert(!PointLikeRange<std::vector<ShortRect<int>>>, "a list of rectangles is not an outline");
static_assert(toAABB(ShortRect<int>{1, 2, 3, 4}) == AABB{{1, 2}, {4, 6}});

TEST_CASE("other libraries' vectors convert both ways") {
    struct Precise {
        double z, y, x;
    };
    CHECK(toVec2(Precise{9, 2.5, 1.5}) == Vec2{1.5F, 2.5F});
    CHECK(toVec2(Point2<int>{3, -4}) == Vec2{3, -4});
    CHECK(toVec2(CapitalPoint{1.5, 2.5}) == Vec2{1.5F, 2.5F});
    CHECK(fromVec2<Precise>({1.5F, 2.5F}).x == 1.5);
    CHECK(fromVec2<Precise>({1.5F, 2.5F}).z == 0);
    CHECK(fromVec2<Point2<int>>({3.9F, -4.9F}).y == -4);
    CHECK(fromVec2<CapitalPoint>({1.5F, 2.5F}).X == 1.5);
    CHECK(fromVec2<CapitalPoint>({1.5F, 2.5F}).Y == 2.5);
}

TEST_CASE("a box from a position and a size has its corners in order") {
    CHECK(boxFromSize({10, 20}, {3, 4}) == AABB{{10, 20}, {13, 24}});
    CHECK(boxFromSize({10, 20}, {-3, 0}) == AABB{{7, 20}, {10, 20}});
}

TEST_CASE("a rectangle converts by its members' names, whatever their order and types") {
    const AABB box{{-10, 20}, {-7, 24}};
    CHECK(toAABB(ShortRect<double>{-10, 20, 3, 4}) == box);
    CHECK(toAABB(ShortRect<float>{-7, 24, -3, -4}) == box);
    CHECK(toAABB(LongRect{3, 4, -10, 20}) == box);
    CHECK(toAABB(TopLeftRect{-10, 20, 3, 4}) == box);
    CHECK(toAABB(PlacedRect{{-10, 20}, {3, 4}}) == box);

    CHECK(toAABB(fromAABB<ShortRect<double>>(box)) == box);
    CHECK(toAABB(fromAABB<TopLeftRect>(box)) == box);
    const auto wide = fromAABB<LongRect>(box);
    CHECK((wide.x == -10 && wide.y == 20 && wide.width == 3 && wide.height == 4));
    const auto placed = fromAABB<PlacedRect>(box);
    CHECK((placed.position.x == -10 && placed.position.y == 20 && placed.size.x == 3 && placed.size.y == 4));
}

TEST_CASE("rectangles of doubles that share a side still do as boxes") {
    for (int i = 0; i < 100; ++i) {
        const double x = 0.1 * i;
        CHECK(toAABB(ShortRect<double>{x, 0, 0.1, 1}).max.x == toAABB(ShortRect<double>{x + 0.1, 0, 0.1, 1}).min.x);
    }
}

TEST_CASE("a rectangle of integers is the smallest that holds the box") {
    const auto pixels = fromAABB<ShortRect<int>>({{-0.5F, 1.75F}, {2.25F, 3}});
    CHECK((pixels.x == -1 && pixels.y == 1 && pixels.w == 4 && pixels.h == 2));
}

TEST_CASE("integers stop at their limits" * doctest::test_suite("strict")) {
    constexpr float endless = std::numeric_limits<float>::infinity();
    const auto point = fromVec2<Point2<int>>({3e9F, -endless});
    CHECK((point.x == INT_MAX && point.y == INT_MIN));
    CHECK(fromVec2<Point2<std::uint64_t>>({endless, -1}).x == UINT64_MAX);
    CHECK(fromVec2<Point2<std::uint8_t>>({std::numeric_limits<float>::quiet_NaN(), 0}).x == 0);

    const auto clipped = fromAABB<ShortRect<std::uint8_t>>({{-5, 10}, {20, 1000}});
    CHECK((clipped.x == 0 && clipped.y == 10 && clipped.w == 20 && clipped.h == 255));
    CHECK(toAABB(ShortRect<int>{INT_MAX, 0, INT_MAX, 1}).max.x == 4294967296.0F);

    const AABB nothing{{endless, endless}, {-endless, -endless}};
    CHECK(fromAABB<ShortRect<int>>(nothing).w == 0);
    CHECK(fromAABB<ShortRect<float>>(nothing).h == 0);
}

TEST_CASE("any range of points makes a Polygon") {
    const Polygon square{{{0, 0}, {4, 0}, {4, 3}, {0, 3}}};
    CHECK(toPolygon(std::forward_list<CapitalPoint>{{0, 0}, {4, 0}, {4, 3}, {0, 3}}) == square);
    CHECK(toPolygon(corners(AABB{{0, 0}, {4, 3}})) == square);
    CHECK(toPolygon({{0, 0}, {4, 0}, {4, 3}, {0, 3}}) == square);
    CHECK(toPolygon(std::vector<Point2<int>>{}).points.empty());
}

}  // namespace
}  // namespace flatland::test
