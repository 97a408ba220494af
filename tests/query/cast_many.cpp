// shapeCastEarliest and shapeCastAll.
#include "worked.hpp"

#include <algorithm>

namespace flatland::test {
namespace {

using ContactList = std::vector<CastContact>;

ContactList earliestOf(const Shape& mover, Vec2 motion, const std::vector<Shape>& targets) {
    ContactList contacts(3);
    shapeCastEarliest(mover, motion, std::span(targets), contacts);
    return contacts;
}

ContactList allOf(const Shape& mover, Vec2 motion, const std::vector<Shape>& targets) {
    ContactList contacts(3);
    shapeCastAll(mover, motion, std::span(targets), contacts);
    return contacts;
}

bool hasContact(const ContactList& contacts, double t, std::uint32_t id, Vec2 point, Vec2 normal) {
    return std::any_of(contacts.begin(), contacts.end(), [&](const CastContact& c) {
        return isAbout(c.t, t) && c.id == id && isAbout(c.point, point, 1e-4) && isAbout(c.normal, normal, 1e-4);
    });
}

std::vector<std::uint32_t> idsOf(const ContactList& contacts) {
    std::vector<std::uint32_t> ids;
    for (const CastContact& contact : contacts) ids.push_back(contact.id);
    return ids;
}

TEST_CASE("a circle into a corner touches both walls") {
    const ContactList contacts =
        earliestOf(Circle{{5, 5}, 1}, {-8, -8}, {AABB{{-1, 0}, {0, 9}}, Circle{{9, 9}, 1}, Segment{{0, 0}, {9, 0}}});
    CHECK(idsOf(contacts) == std::vector<std::uint32_t>{0, 2});
    CHECK(hasContact(contacts, 0.5, 0, {0, 1}, {1, 0}));
    CHECK(hasContact(contacts, 0.5, 2, {1, 0}, {0, 1}));
}

TEST_CASE("a circle into a notch touches both its sides") {
    const Circle ball{{0, 7}, 2 * rootHalf};
    for (const ContactList& contacts :
         {earliestOf(ball, {0, -10}, {notchedBlock()}), allOf(ball, {0, -10}, {notchedBlock()})}) {
        CHECK(contacts.size() == 2);
        CHECK(hasContact(contacts, 0.5, 0, {-1, 1}, {rootHalf, rootHalf}));
        CHECK(hasContact(contacts, 0.5, 0, {1, 1}, {-rootHalf, rootHalf}));
    }
}

TEST_CASE("a flat contact gives both its ends, and a corner of an outline gives one") {
    const ContactList flat = earliestOf(AABB{{1, 10}, {5, 11}}, {0, -8}, {letterU()});
    CHECK(flat.size() == 4);
    for (const float x : {1.0F, 2.0F, 4.0F, 5.0F}) CHECK(hasContact(flat, 0.5, 0, {x, 6}, {0, 1}));

    const ContactList corner = earliestOf(Circle{{12, 14}, 5}, {-6, -8}, {letterU()});
    CHECK(corner.size() == 1);
    CHECK(hasContact(corner, 0.5, 0, {6, 6}, {0.6F, 0.8F}));
}

TEST_CASE("shapeCastAll gives each target's first contacts, by t and then id") {
    const std::vector<Shape> targets{Circle{{9, 0}, 1}, Circle{{4, 0}, 1},  Circle{{4, 9}, 1},
                                     Circle{{4, 0}, 1}, Circle{{-1, 0}, 1}, Circle{{13, 0}, 1}};
    const ContactList contacts = allOf(Circle{{0, 0}, 1}, {10, 0}, targets);
    REQUIRE(idsOf(contacts) == std::vector<std::uint32_t>{4, 1, 3, 0});
    CHECK(contacts[0].startedInside);
    CHECK(hasContact(contacts, 0.7, 0, {8, 0}, {-1, 0}));
    CHECK(idsOf(earliestOf(Circle{{0, 0}, 1}, {10, 0}, targets)) == std::vector<std::uint32_t>{4});
}

TEST_CASE("no targets, no motion and no mover are ordinary input") {
    const std::vector<Shape> targets{Circle{{2, 0}, 1}, Polygon{}, Circle{{0, 1}, 1}};
    CHECK(earliestOf(Circle{{0, 0}, 1}, {1, 0}, {}).empty());
    CHECK(allOf(Circle{{0, 0}, 1}, {1, 0}, {}).empty());
    CHECK(allOf(Polygon{}, {1, 0}, targets).empty());
    CHECK(idsOf(allOf(Circle{{0, 0}, 1}, {0, 0}, targets)) == std::vector<std::uint32_t>{2});
}

TEST_CASE("the targets may be any contiguous range of one kind of shape") {
    const std::array<AABB, 2> boxes{{{{8, -1}, {9, 1}}, {{4, -1}, {5, 1}}}};
    const Segment walls[]{{{3, -1}, {3, 1}}};
    ContactList contacts;
    shapeCastAll(Circle{{0, 0}, 1}, {10, 0}, boxes, contacts);
    CHECK(idsOf(contacts) == std::vector<std::uint32_t>{1, 0});
    shapeCastEarliest(Vec2{0, 0}, {10, 0}, walls, contacts);
    CHECK(hasContact(contacts, 0.3, 0, {3, 0}, {-1, 0}));
}

TEST_CASE("a box slides along 1,000 flush tiles and meets only the wall at the end") {
    for (const float tile : {16.0F, 0.3F}) {
        std::vector<Shape> level;
        for (std::size_t i = 0; i < 1000; ++i) {
            const auto x = static_cast<float>(i);
            level.push_back(spellingsOf(AABB{{x * tile, -tile}, {(x + 1) * tile, 0}})[i % 5]);
        }
        level.emplace_back(Segment{{999 * tile, 0}, {999 * tile, 5 * tile}});
        for (const Shape& unit :
             {Shape(AABB{{0, 0}, {1, 2}}), Shape(Capsule{{0, 1}, {0, 2}, 1}), Shape(Circle{{0, 1}, 1})}) {
            Shape mover = scaled(unit, tile);
            INFO(text(mover));
            const ContactList whole = allOf(mover, {1000 * tile, 0}, level);
            REQUIRE_FALSE(whole.empty());
            for (const CastContact& contact : whole) CHECK(contact.id == 1000);

            // And in the steps of a game, after landing from above.
            mover = translated(mover, {0, 3.3F * tile});
            const Vec2 fall{0.7F * tile, -5 * tile}, stride{9.37F * tile, 0};
            mover = translated(mover, fall * earliestOf(mover, fall, level).at(0).t);
            for (int step = 0; step < 100; ++step, mover = translated(mover, stride))
                REQUIRE(earliestOf(mover, stride, level).empty());
        }
    }
}

TEST_CASE("a mover with no width does not slip between flush targets") {
    std::vector<Shape> needles = spellingsOf(Vec2{0, 5});
    needles.emplace_back(Segment{{0, 5}, {0, 8}});
    for (const Shape& needle : needles) {
        for (const Shape& left : spellingsOf(AABB{{-4, -4}, {0, 0}})) {
            const std::vector<Shape> tiles{left, AABB{{0, -4}, {4, 0}}};
            INFO(text(needle), ", ", text(left));
            for (const ContactList& contacts : {earliestOf(needle, {0, -10}, tiles), allOf(needle, {0, -10}, tiles)})
                CHECK((hasContact(contacts, 0.5, 0, {0, 0}, {0, 1}) || hasContact(contacts, 0.5, 1, {0, 0}, {0, 1})));
            // With one side open it only slides.
            CHECK(earliestOf(needle, {0, -10}, {left}).empty());
        }
        CHECK_FALSE(earliestOf(needle, {0, -10}, {Segment{{-4, 0}, {0, 0}}, Segment{{0, 0}, {4, 1}}}).empty());
        CHECK_FALSE(earliestOf(needle, {0, -10}, {AABB{{-4, -4}, {0, 3}}, AABB{{0, -4}, {4, 0}}}).empty());
    }
    // A point slides along the top of a floor, over its seam.
    CHECK(earliestOf(Circle{{-3, 0}, 0}, {6, 0}, {AABB{{-4, -4}, {0, 0}}, AABB{{0, -4}, {4, 0}}}).empty());
    // A box that just fits a gap has width, and goes through.
    CHECK(earliestOf(AABB{{0, 5}, {1, 6}}, {0, -20}, {AABB{{-4, -4}, {0, 0}}, AABB{{1, -4}, {4, 0}}}).empty());
}

TEST_SUITE("strict") {
    TEST_CASE("ties survive turning and moving the whole scene") {
        Random random(10);
        for (int round = 0; round < 300; ++round) {
            const Transform place{random.point(round % 2 == 0 ? 1 : 1000), random.direction()};
            const auto placed = [&](const Shape& shape) { return transformed(shape, place); };
            const Vec2 down = place.axis.perp() * -10;
            const Shape left = placed(Polygon{{{-4, -4}, {0, -4}, {0, 0}, {-4, 0}}});
            const Shape right = placed(Polygon{{{0, -4}, {4, -4}, {4, 0}, {0, 0}}});
            INFO(text(place.position), ", ", text(place.axis));
            CHECK(earliestOf(placed(Circle{{0, 7}, 1}), down, {placed(notchedBlock())}).size() == 2);
            CHECK(idsOf(earliestOf(placed(AABB{{-1, 5}, {1, 7}}), down, {left, right})) ==
                  std::vector<std::uint32_t>{0, 0, 1, 1});
            const ContactList seam = earliestOf(placed(Circle{{0, 5}, 0}), down, {left, right});
            CHECK((!seam.empty() && isAbout(seam[0].t, 0.5, 1e-3)));
        }
    }

    TEST_CASE("a tie is within the tolerance along the path") {
        const auto idsWithStep = [](float step) {
            return idsOf(
                earliestOf(Circle{{0, 5}, 1}, {0, -10}, {Segment{{-5, -step}, {5, -step}}, Segment{{-5, 0}, {5, 0}}}));
        };
        // The tolerance here is 2.55e-5.
        CHECK(idsWithStep(2e-5F) == std::vector<std::uint32_t>{0, 1});
        CHECK(idsWithStep(1e-4F) == std::vector<std::uint32_t>{1});
    }
}

TEST_CASE("a flat mover that comes out of one target still meets another on its surface") {
    const Polygon tangle{{{-1, 0}, {-2, -2}, {-1, -1}, {2, 0}, {-2, -2}, {-1, -1}, {2, -3}, {-3, -3}}};
    const std::vector<Shape> targets{tangle, Segment{{-3, -3}, {-3, -3}}};
    std::vector<CastContact> all;
    shapeCastAll(Segment{{-3, -1}, {1, -1}}, {-6, -6}, targets, all);
    REQUIRE(all.size() == 2);
    CHECK(all[0].startedInside);
    CHECK(all[1].id == 1);
    CHECK(std::abs(all[1].t - 1.0F / 3) < 1e-5F);
}

}  // namespace
}  // namespace flatland::test
