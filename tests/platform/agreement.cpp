// Brings pairs of shapes to where they just touch, and fails if overlaps, collide and distance then disagree. That is
// what happens when one formula is rounded differently at two places where it is inlined.
#include "../support/random.hpp"

#include <flatland/flatland.hpp>

#include <cstdio>
#include <type_traits>

namespace flatland::test {
namespace {

template <class S>
S someShape(Random& random) {
    const Vec2 at = random.point(0.1F), half{random.uniform(0.5F, 2), random.uniform(0.5F, 2)};
    const OBB box{at, half, random.uniform(-4, 4)};
    if constexpr (std::is_same_v<S, Circle>) return {at, half.x};
    else if constexpr (std::is_same_v<S, AABB>) return boxFromCenter(at, half);
    else if constexpr (std::is_same_v<S, Capsule>) return {at - half, at + half, random.uniform(0.5F, 2)};
    else if constexpr (std::is_same_v<S, ConvexPolygon>) return *makeConvex(box);
    else return box;
}

/// Keeps each query in a function of its own, as in a game, so that they share no arithmetic.
template <class Query>
[[gnu::noinline]] auto alone(Query query) {
    return query();
}

template <class A, class B>
bool agree(const A& a, const B& b) {
    const bool touching = alone([&] { return overlaps(a, b); });
    return alone([&] { return overlaps(b, a); }) == touching &&
           alone([&] { return collide(a, b); }).has_value() == touching &&
           (alone([&] { return distance(a, b); }) == 0) == touching;
}

/// Halves its way to the last place where the two overlap, and asks at every step.
template <class A, class B>
bool agreeAtTouch(Random& random) {
    const A a = someShape<A>(random);
    const B b = someShape<B>(random);
    const Vec2 away = Vec2::fromAngle(random.uniform(-4, 4));
    float inside = 0, outside = 16;
    for (int step = 0; step < 28; ++step) {
        const float middle = (inside + outside) / 2;
        const B moved = translated(b, away * middle);
        if (!agree(a, moved)) return false;
        (overlaps(a, moved) ? inside : outside) = middle;
    }
    return true;
}

template <class A, class B>
int disagreements(const char* name) {
    constexpr int pairs = 5000;
    Random random(1);
    int count = 0;
    for (int i = 0; i < pairs; ++i) count += agreeAtTouch<A, B>(random) ? 0 : 1;
    if (count > 0) std::printf("%s: the queries disagree on %d of %d pairs\n", name, count, pairs);
    return count;
}

/// The square of 1 + 2^-12 loses its last bit when it is rounded, and a fused subtraction would bring that back.
bool productsAreRounded() {
    const volatile float factor = 1 + 0x1p-12F;
    const detail::Float4 a(factor), b(factor);
    if (isEqual(a * b - (1 + 0x1p-11F), 0.0F).all()) return true;
    std::puts("a product of lanes is not rounded");
    return false;
}

}  // namespace
}  // namespace flatland::test

int main() {
    using namespace flatland;
    using test::disagreements;
    const int count = disagreements<Circle, Circle>("two circles") + disagreements<OBB, OBB>("two OBBs") +
                      disagreements<OBB, Circle>("OBB and circle") + disagreements<AABB, Circle>("AABB and circle") +
                      disagreements<OBB, AABB>("OBB and AABB") + disagreements<Capsule, Capsule>("two capsules") +
                      disagreements<ConvexPolygon, Capsule>("polygon and capsule");
    return test::productsAreRounded() && count == 0 ? 0 : 1;
}
