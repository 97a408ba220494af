// The conversions, against other libraries' own headers.
#include <SDL2/SDL_rect.h>
#include <SFML/Graphics/Rect.hpp>
#include <box2d/b2_math.h>
#include <doctest/doctest.h>
#include <glm/glm.hpp>

#include <flatland/flatland.hpp>

#include <vector>

namespace fl = flatland;

TEST_CASE_TEMPLATE("a vector of floats converts both ways without loss", V, glm::vec2, glm::dvec2, SDL_FPoint,
                   sf::Vector2f, b2Vec2) {
    const fl::Vec2 ours{0.1F, -3e9F};
    const V theirs = fl::fromVec2<V>(ours);
    CHECK(theirs.x == static_cast<decltype(theirs.x)>(ours.x));
    CHECK(theirs.y == static_cast<decltype(theirs.y)>(ours.y));
    CHECK(fl::toVec2(theirs) == ours);
    CHECK(fl::toVec2(V{1.5, -2}) == fl::Vec2{1.5F, -2});
}

TEST_CASE_TEMPLATE("a vector of whole numbers is cut toward zero", V, glm::ivec2, SDL_Point, sf::Vector2i) {
    const V theirs = fl::fromVec2<V>({2.9F, -2.9F});
    CHECK(theirs.x == 2);
    CHECK(theirs.y == -2);
    CHECK(fl::toVec2(theirs) == fl::Vec2{2, -2});
}

TEST_CASE_TEMPLATE("a rectangle is a position and a size", R, SDL_Rect, SDL_FRect, sf::IntRect, sf::FloatRect) {
    const fl::AABB box{{10, -20}, {40, 20}};
    CHECK(fl::toAABB(R{10, -20, 30, 40}) == box);
    CHECK(fl::toAABB(R{40, 20, -30, -40}) == box);
    const auto [x, y, width, height] = fl::fromAABB<R>(box);
    CHECK((x == 10 && y == -20 && width == 30 && height == 40));
}

TEST_CASE("SFML's rectangle of integers holds every point of the box") {
    const fl::AABB box{{-0.5F, 1.5F}, {2.25F, 3.75F}};
    const auto pixels = fl::fromAABB<sf::IntRect>(box);
    CHECK(pixels == sf::IntRect(-1, 1, 4, 3));
    for (const fl::Vec2 corner : fl::corners(box))
        CHECK(sf::FloatRect(pixels).contains(fl::fromVec2<sf::Vector2f>(corner)));
}

TEST_CASE_TEMPLATE("points make a Polygon", V, glm::vec2, glm::ivec2, SDL_Point, SDL_FPoint, sf::Vector2f, b2Vec2) {
    const fl::Polygon triangle{{{0, 0}, {4, 0}, {0, 3}}};
    const V array[]{{0, 0}, {4, 0}, {0, 3}};
    CHECK(fl::toPolygon(array) == triangle);
    CHECK(fl::toPolygon(std::vector<V>(array, array + 3)) == triangle);
    CHECK(fl::toPolygon({array[0], array[1], array[2]}) == triangle);
}

TEST_CASE("a third coordinate is dropped on the way in, and zero on the way out") {
    CHECK(fl::toVec2(glm::vec3{1, 2, 3}) == fl::Vec2{1, 2});
    CHECK(fl::fromVec2<glm::vec3>({1, 2}) == glm::vec3{1, 2, 0});
}

TEST_CASE("GLM's functions and flatland's stay apart when both namespaces are open") {
    using namespace flatland;
    using namespace glm;
    CHECK(dot(Vec2{1, 2}, Vec2{3, 4}) == dot(vec2{1, 2}, vec2{3, 4}));
    CHECK(distance(Vec2{0, 0}, Vec2{3, 4}) == distance(vec2{0, 0}, vec2{3, 4}));
}
