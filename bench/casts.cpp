// Ray casts and shape casts, beside Box2D.
#include "box2d_shapes.hpp"
#include "cases.hpp"

namespace flatland::bench {
namespace {

constexpr float rayLength = 8;

template <class S>
void addRayRow(const std::string& name) {
    test::Random random(7);
    std::vector<std::pair<Ray, S>> cases;
    while (cases.size() < caseCount) {
        const Vec2 center = random.point(100), origin = center + random.direction() * 4;
        const Ray ray = rayToward(origin, center + random.point(1.5F));
        const S shape = shapeAt<S>(random, center);
        if (raycast(ray, Shape(shape)).has_value() == (cases.size() % 2 == 0)) cases.emplace_back(ray, shape);
    }
    const std::string row = "Casts: raycast, " + name;
    addTiming(row, "flatland", cases, [](const auto& each) { return raycast(each.first, each.second, rayLength); });
#ifdef FLATLAND_BENCH_BOX2D
    const auto inputOf = [](const Ray& ray) {
        return b2RayCastInput{fromVec2<b2Vec2>(ray.origin), fromVec2<b2Vec2>(pointAt(ray, rayLength)), 1};
    };
    if constexpr (std::same_as<S, AABB>) {
        const auto boxes = converted(cases, [&](const auto& each) {
            return std::pair(inputOf(each.first),
                             b2AABB{fromVec2<b2Vec2>(each.second.min), fromVec2<b2Vec2>(each.second.max)});
        });
        addTiming(row, "Box2D", boxes, [](const auto& each) {
            b2RayCastOutput output;
            return each.second.RayCast(&output, each.first);
        });
    } else if constexpr (!std::same_as<S, Capsule>) {
        const auto shapes = converted(
            cases, [&](const auto& each) { return std::pair(inputOf(each.first), peer::shapeOf(each.second)); });
        addTiming(row, "Box2D", shapes, [](const auto& each) {
            b2RayCastOutput output;
            return each.second.RayCast(&output, each.first, peer::unmoved, 0);
        });
    }
#endif
}

template <class A, class B>
void addCastRow(const std::string& name) {
    const auto cases = castCases<A, B>();
    addTiming("Casts: shapeCast, " + name, "flatland", cases, askShapeCast);
#ifdef FLATLAND_BENCH_BOX2D
    addTiming("Casts: shapeCast, " + name, "Box2D", peer::casesOf(cases),
              [](const auto& pair) { return peer::casts(pair.a, pair.motion, pair.b); });
#endif
}

/// A capsule crosses a patch of 16 polygons. Box2D has no such call, so it casts at each polygon in turn.
void addContactRows() {
    test::Random random(8);
    std::vector<PairCase<Capsule, std::vector<ConvexPolygon>>> cases;
    while (cases.size() < caseCount / 8) {
        const Vec2 center = random.point(100), offset = random.direction() * 9;
        cases.push_back({shapeAt<Capsule>(random, center + offset), {}, offset * -2});
        for (int i = 0; i < 16; ++i) cases.back().b.push_back(shapeAt<ConvexPolygon>(random, center + random.point(5)));
    }
    const std::string earliest = "Casts: shapeCastEarliest, Capsule at 16 ConvexPolygons";
    const std::string all = "Casts: shapeCastAll, Capsule at 16 ConvexPolygons";
    static std::vector<CastContact> contacts;
    addTiming(earliest, "flatland", cases, [](const auto& each) {
        shapeCastEarliest(each.a, each.motion, each.b, contacts);
        return !contacts.empty();
    });
    addTiming(all, "flatland", cases, [](const auto& each) {
        shapeCastAll(each.a, each.motion, each.b, contacts);
        return !contacts.empty();
    });
#ifdef FLATLAND_BENCH_BOX2D
    const auto prepared = converted(cases, [](const auto& each) {
        const auto targets = converted(each.b, [](const ConvexPolygon& target) { return peer::shapeOf(target); });
        return PairCase<b2PolygonShape, std::vector<b2PolygonShape>>{peer::shapeOf(each.a), targets, each.motion};
    });
    for (const std::string& row : {earliest, all}) {
        addTiming(row, "Box2D", prepared, [](const auto& each) {
            int hits = 0;
            for (const b2PolygonShape& target : each.b) hits += peer::casts(each.a, each.motion, target) ? 1 : 0;
            return hits > 0;
        });
    }
#endif
}

const bool castRowsAdded = [] {
    addRayRow<Circle>("Circle");
    addRayRow<AABB>("AABB");
    addRayRow<Capsule>("Capsule");
    addRayRow<ConvexPolygon>("ConvexPolygon");
    addCastRow<Circle, Circle>("Circle at Circle");
    addCastRow<AABB, AABB>("AABB at AABB");
    addCastRow<Circle, ConvexPolygon>("Circle at ConvexPolygon");
    addCastRow<Capsule, ConvexPolygon>("Capsule at ConvexPolygon");
    addCastRow<ConvexPolygon, ConvexPolygon>("ConvexPolygon at ConvexPolygon");
    addContactRows();
    return true;
}();

}  // namespace
}  // namespace flatland::bench
