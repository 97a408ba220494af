// Ray casts and shape casts, beside Box2D.
#include "box2d_shapes.hpp"
#include "cases.hpp"

#include <algorithm>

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

/// What the textbook's casts give. They know nothing of touching, of rounding or of contact points.
struct PlainHit {
    float t;
    Vec2 normal;
};

std::optional<PlainHit> plainCast(const AABB& mover, Vec2 motion, const AABB& target) {
    const Vec2 perStep{1 / motion.x, 1 / motion.y}, low = target.min - mover.max, high = target.max - mover.min;
    const float x0 = low.x * perStep.x, x1 = high.x * perStep.x, y0 = low.y * perStep.y, y1 = high.y * perStep.y;
    const float enterX = std::min(x0, x1), enterY = std::min(y0, y1);
    const float enter = std::max({enterX, enterY, 0.0F}), leave = std::min({std::max(x0, x1), std::max(y0, y1), 1.0F});
    if (enter > leave) return std::nullopt;
    return PlainHit{enter, enterX > enterY ? Vec2{std::copysign(1.0F, -motion.x), 0}
                                           : Vec2{0, std::copysign(1.0F, -motion.y)}};
}

std::optional<PlainHit> plainCast(const Circle& mover, Vec2 motion, const Circle& target) {
    const Vec2 apart = mover.center - target.center;
    const float radii = mover.radius + target.radius;
    const float a = motion.lengthSq(), b = dot(apart, motion), c = apart.lengthSq() - radii * radii;
    const float discriminant = b * b - a * c;
    if (discriminant < 0) return std::nullopt;
    const float t = (-b - std::sqrt(discriminant)) / a;
    if (t < 0 || t > 1) return std::nullopt;
    return PlainHit{t, (apart + motion * t) / radii};
}

template <class S>
void addPlainCastRow(const std::string& name, const char* method) {
    const auto cases = castCases<S, S>();
    const std::string row = "The textbook's cast: shapeCast, " + name;
    addTiming(row, "flatland", cases, askShapeCast);
    addTiming(row, method, cases, [](const auto& pair) { return plainCast(pair.a, pair.motion, pair.b); });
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
    addCastRow<Circle, AABB>("Circle at AABB");
    addCastRow<AABB, Circle>("AABB at Circle");
    addCastRow<Circle, ConvexPolygon>("Circle at ConvexPolygon");
    addCastRow<Capsule, ConvexPolygon>("Capsule at ConvexPolygon");
    addCastRow<ConvexPolygon, ConvexPolygon>("ConvexPolygon at ConvexPolygon");
    addContactRows();
    addPlainCastRow<AABB>("AABB at AABB", "slabs");
    addPlainCastRow<Circle>("Circle at Circle", "quadratic");
    return true;
}();

}  // namespace
}  // namespace flatland::bench
