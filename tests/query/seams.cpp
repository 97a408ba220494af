// Sharp corners that lie flush with another target: the faces that are buried there give no normal.
#include "worked.hpp"

namespace flatland::test {
namespace {

/// Whether the cast meets something, and every normal is one of those allowed.
bool meetsOnly(const Shape& mover, Vec2 motion, const std::vector<Shape>& targets, const std::vector<Vec2>& allowed) {
    std::vector<CastContact> contacts;
    shapeCastEarliest(mover, motion, targets, contacts);
    std::size_t matches = 0;
    for (const CastContact& contact : contacts)
        for (const Vec2 normal : allowed) matches += isAbout(contact.normal, normal.normalized(), 1e-4) ? 1 : 0;
    return !contacts.empty() && matches == contacts.size();
}

TEST_CASE("a box that is pressed down meets the ramp and the floor, and not the ramp's buried side") {
    const AABB box{{-12, 0}, {0, 20}};
    const Shape floor = AABB{{-99, -16}, {0, 0}}, column = Polygon{{{0, 0}, {0, -16}, {16, -16}, {16, 16}}};
    for (const float gravity : {0.25F, 1.0F, 4.0F}) {
        CAPTURE(gravity);
        CHECK(meetsOnly(box, {1, -gravity}, {floor, column}, {{0, 1}, {-1, 1}}));
        CHECK(meetsOnly(box, {1, -gravity}, {floor, Polygon{{{0, 0}, {16, 0}, {16, 16}}}, AABB{{0, -16}, {16, 0}}},
                        {{0, 1}, {-1, 1}}));
        CHECK(meetsOnly(box, {1, -gravity}, {Segment{{-16, -8}, {0, 0}}, Segment{{0, 0}, {16, 8}}}, {{-1, 2}}));
        CHECK(meetsOnly(
            box, {1, -gravity},
            {Polygon{{{-16, -8}, {-16, -16}, {0, -16}, {0, 0}}}, Polygon{{{0, 0}, {0, -16}, {16, -16}, {16, 8}}}},
            {{-1, 2}}));
    }
}

TEST_CASE("a floor of triangles is flat") {
    const std::vector<Shape> floor{Polygon{{{0, 0}, {16, 0}, {0, -16}}}, Polygon{{{16, -16}, {16, 0}, {0, -16}}},
                                   Polygon{{{16, 0}, {32, 0}, {16, -16}}}};
    CHECK(meetsOnly(AABB{{0, 0}, {16, 16}}, {1, -8}, floor, {{0, 1}}));
    CHECK(meetsOnly(AABB{{0, 0}, {16, 16}}, {8, -1}, floor, {{0, 1}}));
}

TEST_CASE("a diamond or a point that lands on a seam meets the floor") {
    const std::vector<Shape> tiles{AABB{{-16, -16}, {0, 0}}, AABB{{0, -16}, {16, 0}}};
    CHECK(meetsOnly(Polygon{{{0, 4}, {2, 6}, {0, 8}, {-2, 6}}}, {0, -8}, tiles, {{0, 1}}));
    CHECK(meetsOnly(Circle{{3, 4}, 0}, {-6, -8}, tiles, {{0, 1}}));
    CHECK(meetsOnly(Circle{{-4, 3}, 0}, {8, -6}, tiles, {{0, 1}}));
}

}  // namespace
}  // namespace flatland::test
