// Casts that turn, beside Box2D's b2TimeOfImpact.
#include "box2d_shapes.hpp"
#include "cases.hpp"

#ifdef FLATLAND_BENCH_BOX2D
#include <box2d/b2_time_of_impact.h>
#endif

#include <tuple>

namespace flatland::bench {
namespace {

template <class A, class B>
struct TurningCase {
    A a;
    Sweep ofA;
    B b;
    Sweep ofB;
};

/// Box2D's own limit on the turn in one step.
constexpr float quarterTurn = 1.5707963F;

/// Movers that start clear of their targets and pass near them. Exactly half hit.
template <class A, class B>
std::vector<TurningCase<A, B>> turningCases(bool bothMove) {
    test::Random random(9);
    const auto sweepFrom = [&](Vec2 start, Vec2 motion) {
        const Transform from = Transform::fromAngle(start, random.angle());
        return Sweep{from, motion, random.uniform(-quarterTurn, quarterTurn)};
    };
    std::vector<TurningCase<A, B>> cases;
    while (cases.size() < caseCount) {
        const Vec2 center = random.point(100), offset = random.direction() * 4, aim = random.point(2);
        const TurningCase<A, B> pair{shapeAt<A>(random, {0, 0}), sweepFrom(center + offset, (aim - offset) * 1.5F),
                                     shapeAt<B>(random, bothMove ? Vec2{0, 0} : center),
                                     bothMove ? sweepFrom(center, random.point(1)) : Sweep{}};
        if (timeOfImpact(pair.a, pair.ofA, pair.b, pair.ofB).has_value() == (cases.size() % 2 == 0))
            cases.push_back(pair);
    }
    return cases;
}

#ifdef FLATLAND_BENCH_BOX2D
b2Sweep sweepOf(const Sweep& sweep) {
    const float angle = angleOf(sweep.from.axis);
    return {{0, 0},
            fromVec2<b2Vec2>(sweep.from.position),
            fromVec2<b2Vec2>(sweep.from.position + sweep.motion),
            angle,
            angle + sweep.turn,
            0};
}
#endif

template <class A, class B>
void addTurningRow(const std::string& name, bool bothMove = false) {
    const auto cases = turningCases<A, B>(bothMove);
    const std::string row = "Casts that turn: " + name;
    addTiming(row, "flatland", cases,
              [](const auto& pair) { return timeOfImpact(pair.a, pair.ofA, pair.b, pair.ofB); });
#ifdef FLATLAND_BENCH_BOX2D
    const auto prepared = converted(cases, [](const auto& pair) {
        return std::tuple(peer::shapeOf(pair.a), sweepOf(pair.ofA), peer::shapeOf(pair.b), sweepOf(pair.ofB));
    });
    addTiming(row, "Box2D", prepared, [](const auto& pair) {
        b2TOIInput input;
        input.proxyA.Set(&std::get<0>(pair), 0);
        input.sweepA = std::get<1>(pair);
        input.proxyB.Set(&std::get<2>(pair), 0);
        input.sweepB = std::get<3>(pair);
        input.tMax = 1;
        b2TOIOutput output;
        b2TimeOfImpact(&output, &input);
        return output.state == b2TOIOutput::e_touching;
    });
#endif
}

const bool turningRowsAdded = [] {
    addTurningRow<Capsule, Circle>("Capsule at Circle");
    addTurningRow<Capsule, Capsule>("Capsule at Capsule");
    addTurningRow<Capsule, ConvexPolygon>("Capsule at ConvexPolygon");
    addTurningRow<ConvexPolygon, ConvexPolygon>("ConvexPolygon at ConvexPolygon");
    addTurningRow<Capsule, ConvexPolygon>("Capsule and ConvexPolygon, both turning", true);
    addTurningRow<ConvexPolygon, ConvexPolygon>("two ConvexPolygons, both turning", true);
    return true;
}();

}  // namespace
}  // namespace flatland::bench
