#include <flatland/debug.hpp>

#include "../support/random.hpp"
#include "../support/shapes.hpp"

#include <doctest/doctest.h>

#include <cstdio>
#include <cstdlib>
#include <iomanip>
#include <limits>
#include <sstream>
#include <string>

namespace {

namespace fl = flatland;

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

int occurrences(const std::string& text, const std::string& part) {
    int count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

/// With its two margins of 24, the drawing is 100 pixels across.
fl::Svg hundredPixels(bool yUp = false) { return fl::Svg({.size = 148, .yUp = yUp}); }

struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\1"; }
};

}  // namespace

TEST_CASE("a shape prints as the C++ that makes it") {
    CHECK(fl::toString(fl::Vec2{0.1F, -2}) == "{0.1, -2}");
    CHECK(fl::toString(fl::Segment{{1, 2}, {3, 4}}) == "Segment{{1, 2}, {3, 4}}");
    CHECK(fl::toString(fl::Ray{{1, 2}, {0, 1}}) == "Ray{{1, 2}, {0, 1}}");
    CHECK(fl::toString(fl::Shape{fl::Circle{{1, 2}, 3}}) == "Circle{{1, 2}, 3}");
    CHECK(fl::toString(fl::AABB{{1, 2}, {3, 4}}) == "AABB{{1, 2}, {3, 4}}");
    CHECK(fl::toString(fl::OBB{{1, 2}, {3, 4}, 0.5F}) == "OBB{{1, 2}, {3, 4}, 0.5}");
    CHECK(fl::toString(fl::Capsule{{1, 2}, {3, 4}, 5}) == "Capsule{{1, 2}, {3, 4}, 5}");
    CHECK(fl::toString(fl::Polygon{{{0, 0}, {4, 0}, {0, 3}}}) == "Polygon{{{0, 0}, {4, 0}, {0, 3}}}");
    CHECK(fl::toString(fl::makeConvex({{0, 0}, {4, 0}, {0, 3}}, 1)) == "*makeConvex({{0, 0}, {4, 0}, {0, 3}}, 1)");
    CHECK(fl::toString(fl::Sweep{{}, {3, 4}, 2}) == "Sweep{Transform{{0, 0}, {1, 0}}, {3, 4}, 2}");
    CHECK(fl::toString(fl::Nearest{7, {3, 4}, 5}) == "Nearest{id 7, point {3, 4}, distance 5}");
    CHECK(fl::toString(fl::Transform{}) == "Transform{{0, 0}, {1, 0}}");
    CHECK(fl::toString(fl::Interval{1, 2}) == "Interval{1, 2}");
}

TEST_CASE("a result prints its members by name, and only the entries in use") {
    const fl::Manifold manifold{{1, 0}, 2, 1, {{{{3, 4}, 2, 7}, {{9, 9}, 9, 9}}}};
    CHECK(fl::toString(std::optional{manifold}) ==
          "Manifold{normal {1, 0}, depth 2, points {ContactPoint{point {3, 4}, depth 2, feature 7}}}");
    CHECK(fl::toString(std::optional<fl::Manifold>{}) == "nothing");
    CHECK(fl::toString(fl::RayHit{0, {1, 2}, {0, 1}, true}) ==
          "RayHit{t 0, point {1, 2}, normal {0, 1}, startedInside}");
    CHECK(fl::toString(fl::CastHit{1, {0, 1}, 99, {}, false}) ==
          "CastHit{t 1, points {{0, 0}, {0, 0}}, normal {0, 1}}");
    CHECK(fl::toString(std::vector{fl::CastContact{1, 5, {1, 2}, {0, 1}, false}}) ==
          "{CastContact{t 1, id 5, point {1, 2}, normal {0, 1}}}");
    CHECK(fl::toString(fl::WorldRayHit{1, 5, {1, 2}, {0, 1}, false}) ==
          "WorldRayHit{t 1, id 5, point {1, 2}, normal {0, 1}}");
    CHECK(fl::toString(fl::ClosestPoints{{0, 0}, {3, 4}, 5}) == "ClosestPoints{onA {0, 0}, onB {3, 4}, distance 5}");
    CHECK(fl::toString(fl::Mass{1, {2, 3}, 4}) == "Mass{mass 1, center {2, 3}, inertia 4}");
    CHECK(fl::toString(fl::Slide{{1, 2}, 0, {}, fl::SlideContact{3, {4, 5}, {0, 1}}, true}) ==
          "Slide{moved {1, 2}, contacts {}, ground SlideContact{id 3, point {4, 5}, normal {0, 1}}, stuck}");
    CHECK(fl::toString(fl::Character{.position = {1, 2}, .crushed = true}) ==
          "Character{position {1, 2}, velocity {0, 0}, ground nothing, wall nothing, ceiling nothing, crushed}");
    CHECK(fl::toString(fl::MovedSolid{3, {}, {}}) ==
          "MovedSolid{id 3, from " + fl::toString(fl::Transform{}) + ", to " + fl::toString(fl::Transform{}) + "}");

    using Triangles = fl::Result<std::vector<fl::Triangle>>;
    CHECK(fl::toString(Triangles(std::vector<fl::Triangle>{{0, 1, 2}})) == "{{0, 1, 2}}");
    CHECK(fl::toString(Triangles(fl::Problem{fl::Fault::edgesCross, 1, 3})) ==
          "Problem{fault edgesCross, at 1, other 3}");
    static_assert(!fl::Printable<std::vector<int>> && !fl::Printable<std::optional<float>>);
}

TEST_CASE("a stream's fixed format and width apply, and its locale does not") {
    std::ostringstream out;
    out.imbue(std::locale(out.getloc(), new DecimalComma));
    const fl::Vec2 point{1234.567F, 0};
    out << point << std::fixed << std::setprecision(1) << std::setw(15) << point;
    CHECK(out.str() == "{1234.567, 0}  {1234.6, 0.0}");
}

TEST_CASE("printed numbers read back as the same floats" * doctest::test_suite("strict")) {
    fl::test::Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const float value = i % 2 == 0 ? random.wildFloat() : random.uniform(-1000, 1000);
        const std::string text = fl::toString(fl::Vec2{value, 0});
        const float read = std::strtof(text.c_str() + 1, nullptr);
        INFO(text);
        CHECK((read == value || (std::isnan(read) && std::isnan(value))));
    }
}

TEST_CASE("an SVG scales its shapes to fit, at any size and place") {
    const std::string path = R"(d="M0 0L100 0L100 50L0 50Z")";
    for (const fl::AABB box : {fl::AABB{{0, 0}, {2, 1}}, fl::AABB{{0, 0}, {0x2p-20F, 0x1p-20F}},
                               fl::AABB{{8'000'000, -8'000'001}, {8'000'002, -8'000'000}}}) {
        const std::string text = hundredPixels().add(box).str();
        CHECK(has(text, path));
        CHECK(has(text, R"(viewBox="-24 -24 148 98")"));
        CHECK(has(text, "<title>" + fl::toString(box) + "</title>"));
    }
    CHECK(has(hundredPixels(true).add(fl::Segment{{0, 0}, {2, 1}}).str(), R"(d="M0 50L100 0")"));
    CHECK(has(fl::Svg({.size = 148, .view = fl::AABB{{1, 0}, {2, 1}}}).add(fl::Segment{{0, 0}, {2, 1}}).str(),
              R"(d="M-100 0L100 100")"));
}

TEST_CASE("rounded corners are arcs that bulge outward, whichever way y runs") {
    const fl::Capsule capsule{{1, 1}, {3, 1}, 1};
    CHECK(has(hundredPixels().add(capsule).str(), R"(d="M25 50A25 25 0 0 1 25 0L75 0A25 25 0 0 1 75 50Z")"));
    CHECK(has(hundredPixels(true).add(capsule).str(), R"(d="M25 0A25 25 0 0 0 25 50L75 50A25 25 0 0 0 75 0Z")"));
}

TEST_CASE("a label's UTF-8 is written as it is") {
    const std::string label = "caf\xc3\xa9 \xe7\xae\xb1";
    CHECK(fl::Svg().text({0, 0}, {.label = label}).str().find(">" + label + "</text>") != std::string::npos);
}

TEST_CASE("labels stay text, once each, and cannot break the document") {
    const std::vector<fl::Circle> circles{{{0, 0}, 1}, {{3, 0}, 1}};
    const std::string text = fl::Svg().add(circles, {.label = "a<b & \"c\"\n", .color = "\"><"}).str();
    CHECK(occurrences(text, ">a&lt;b &amp; &quot;c&quot; </text>") == 1);
    CHECK(has(text, R"(fill="&quot;&gt;&lt;")"));
    CHECK(occurrences(text, "<") == occurrences(text, ">"));
}

TEST_CASE("results draw one mark for each contact, and a fault is described") {
    const auto marks = [](const auto& thing) { return occurrences(fl::Svg().add(thing).str(), "<title>"); };
    CHECK(marks(fl::Manifold{{1, 0}, 1, 2, {}}) == 2);
    CHECK(marks(fl::CastHit{0, {1, 0}, 1, {}, false}) == 1);
    CHECK(marks(fl::Slide{{0, 0}, 3, {}, {}, false}) == 3);
    CHECK(marks(fl::ClosestPoints{{0, 0}, {1, 0}, 1}) == 3);
    CHECK(marks(std::optional<fl::RayHit>{}) == 0);
    CHECK(marks(fl::Polygon{}) == 0);
    CHECK(marks(fl::Ray{{0, 0}, {0, 0}}) == 1);
    CHECK(has(fl::Svg().add(fl::makeConvex({{0, 0}, {4, 0}, {1, 1}, {0, 4}})).str(), "split it with decompose"));
}

TEST_CASE("what is not finite is listed, and spoils nothing else" * doctest::test_suite("strict")) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::string text = hundredPixels().add(fl::Circle{{nan, 0}, 1}).add(fl::Segment{{0, 0}, {2, 1}}).str();
    CHECK(has(text, ">Not finite: Circle{{NAN, 0}, 1}</text>"));
    CHECK(has(text, R"(d="M0 0L100 50")"));

    fl::test::Random random(2);
    for (int i = 0; i < 20; ++i) {
        for (const fl::test::Kind kind : fl::test::allKinds) {
            fl::Svg svg({.size = random.wildFloat()});
            svg.add(fl::test::wildShape(random, kind), {.fill = random.wildFloat()});
            svg.add(fl::Ray{{random.wildFloat(), 0}, {random.wildFloat(), random.wildFloat()}});
            const std::string wild = svg.str();
            INFO(wild);
            CHECK_FALSE((has(wild, "nan") || has(wild, "inf")));
        }
    }
}

TEST_CASE("save writes the document, and says when it cannot") {
    const fl::Svg svg = fl::Svg().add(fl::Circle{{0, 0}, 1});
    CHECK_FALSE(svg.save("no such folder/picture.svg"));
    // Several builds of the tests may run in one folder at once.
    std::ostringstream name, read;
    name << "flatland-test-" << &svg << ".svg";
    REQUIRE(svg.save(name.str()));
    read << std::ifstream(name.str(), std::ios_base::binary).rdbuf();
    CHECK(read.str() == svg.str());
    CHECK(std::remove(name.str().c_str()) == 0);
}

TEST_CASE("a level prints as what it is made of") {
    const fl::Region region{{{{0, 0}, {9, 0}, {0, 9}}}, {{{{1, 1}, {2, 1}, {1, 2}}}}};
    const std::string drawn = "Region{Polygon{{{0, 0}, {9, 0}, {0, 9}}}, {Polygon{{{1, 1}, {2, 1}, {1, 2}}}}}";
    CHECK(fl::toString(region) == drawn);
    CHECK(fl::toString(fl::makeCompound(region)) == "*makeCompound(std::vector<Region>{" + drawn + "})");
    const fl::Polyline line{{{0, 0}, {4, 0}}};
    CHECK(fl::toString(line) == "Polyline{{{0, 0}, {4, 0}}}");
    CHECK(fl::toString(fl::translated(*fl::makeCompound(line), {1, 2})) ==
          "transformed(*makeCompound(std::vector<Shape>{Segment{{0, 0}, {4, 0}}}), Transform{{1, 2}, {1, 0}})");

    fl::TileGrid grid = *fl::makeTileGrid({1, 2}, {16, 8}, 4, 2);
    grid.define(2, fl::AABB{{0, 0}, {1, 0.5F}});
    grid.set({3, 0}, 2);
    CHECK(fl::toString(grid) == "TileGrid{origin {1, 2}, cellSize {16, 8}, columns 4, rows 2, "
                                "tile 2 AABB{{0, 0}, {1, 0.5}}, cells {3x0 2, 4x0}}");
    CHECK(fl::toString(fl::Cell{3, -1}) == "Cell{3, -1}");
}

TEST_CASE("a level is drawn with its holes, its open ends and its runs of tiles") {
    const fl::Region region{{{{0, 0}, {10, 0}, {0, 10}}}, {{{{1, 1}, {2, 1}, {1, 2}}}}};
    const std::string path = R"(d="M0 0L100 0L0 100ZM10 10L20 10L10 20Z")";
    CHECK(has(hundredPixels().add(region).str(), path));
    CHECK(has(hundredPixels().add(fl::translated(*fl::makeCompound(region), {50, 50})).str(), path));
    CHECK(has(hundredPixels().add(fl::Polyline{region.outline.points}).str(),
              R"(d="M0 0L100 0L0 100" fill-opacity="0")"));

    fl::TileGrid grid = *fl::makeTileGrid({0, 0}, {1, 1}, 4, 1);
    grid.define(2, fl::Polygon{{{0, 0}, {1, 1}, {0, 1}}});
    for (int column = 0; column < 4; ++column) grid.set({column, 0}, column < 3 ? 1 : 2);
    const std::string picture = hundredPixels().add(grid, {.label = "floor"}).str();
    CHECK(has(picture, R"(d="M0 0L75 0L75 25L0 25Z")"));
    CHECK(has(picture, R"(<title>Cell{3, 0}: tile 2</title><path d="M75 0L100 25L75 25Z")"));
    CHECK(occurrences(picture, "floor") == 1);
}
