// overlaps, collide and distance, beside Box2D.
#include "box2d_shapes.hpp"
#include "cases.hpp"

namespace flatland::bench {
namespace {

template <class A, class B>
void addPairRows(const std::string& name) {
    const auto cases = pairCases<A, B>();
    addTiming("Pairs: overlaps, " + name, "flatland", cases, askOverlaps);
    addTiming("Pairs: collide, " + name, "flatland", cases, askCollide);
    addTiming("Pairs: distance, " + name, "flatland", cases, askDistance);
#ifdef FLATLAND_BENCH_BOX2D
    const auto prepared = peer::casesOf(cases);
    // Box2D's manifolds are its quickest test of overlap, but they square off a capsule's ends.
    if constexpr (std::same_as<B, Capsule>) {
        addTiming("Pairs: overlaps, " + name, "Box2D", prepared,
                  [](const auto& pair) { return peer::askDistance(pair) < 1e-6F; });
        addBaseline("Pairs: collide, " + name, "Box2D", prepared, peer::askCollide);
    } else {
        addTiming("Pairs: overlaps, " + name, "Box2D", prepared, peer::askOverlaps);
        addTiming("Pairs: collide, " + name, "Box2D", prepared, peer::askCollide);
    }
    addTiming("Pairs: distance, " + name, "Box2D", prepared, peer::askDistance);
#endif
}

/// Each side starts from the boxes' angles, and so pays for two sines and cosines.
void addTurnedBoxRows() {
    const auto cases = pairCases<OBB, OBB>();
    addTiming("Pairs: overlaps, two OBBs", "flatland", cases, askOverlaps);
    addTiming("Pairs: collide, two OBBs", "flatland", cases, askCollide);
#ifdef FLATLAND_BENCH_BOX2D
    struct Body {
        b2PolygonShape shape;
        b2Vec2 center;
        float angle;

        explicit Body(const OBB& box)
            : shape(peer::shapeOf(AABB{-box.half, box.half})), center(fromVec2<b2Vec2>(box.center)), angle(box.angle) {}
        b2Transform place() const { return {center, b2Rot(angle)}; }
    };
    const auto bodies = converted(cases, [](const auto& pair) { return std::pair(Body(pair.a), Body(pair.b)); });
    addTiming("Pairs: overlaps, two OBBs", "Box2D", bodies, [](const std::pair<Body, Body>& pair) {
        return peer::manifoldOf(pair.first.shape, pair.first.place(), pair.second.shape, pair.second.place())
                   .pointCount > 0;
    });
    addTiming("Pairs: collide, two OBBs", "Box2D", bodies, [](const std::pair<Body, Body>& pair) {
        return peer::contactsOf(pair.first.shape, pair.first.place(), pair.second.shape, pair.second.place());
    });
#endif
}

/// Polygons that are kept about their own centres and placed by a transform on each call, as a physics engine's are.
void addPlacedRow() {
    struct Placed {
        ConvexPolygon a, b;
        Transform placeA, placeB;
    };
    test::Random random(5);
    const auto cases = converted(pairCases<ConvexPolygon, ConvexPolygon>(), [&](const auto& pair) {
        const Transform placeA{centroid(pair.a), random.direction()}, placeB{centroid(pair.b), random.direction()};
        return Placed{transformed(pair.a, inverse(placeA)), transformed(pair.b, inverse(placeB)), placeA, placeB};
    });
    const std::string row = "Pairs: transformed and collide, two ConvexPolygons";
    addTiming(row, "flatland", cases, [](const Placed& pair) {
        return collide(transformed(pair.a, pair.placeA), transformed(pair.b, pair.placeB));
    });
#ifdef FLATLAND_BENCH_BOX2D
    struct Prepared {
        b2PolygonShape a, b;
        b2Transform placeA, placeB;
    };
    const auto prepared = converted(cases, [](const Placed& pair) {
        const auto placeOf = [](Transform t) {
            return b2Transform(fromVec2<b2Vec2>(t.position), b2Rot(angleOf(t.axis)));
        };
        return Prepared{peer::shapeOf(pair.a), peer::shapeOf(pair.b), placeOf(pair.placeA), placeOf(pair.placeB)};
    });
    addTiming(row, "Box2D", prepared,
              [](const Prepared& pair) { return peer::contactsOf(pair.a, pair.placeA, pair.b, pair.placeB); });
#endif
}

void addPlainPolygonRows() {
    const auto cases = pairCases<Polygon, Polygon>();
    addTiming("Plain Polygons: collide, 3 to 8 corners", "flatland", cases, askCollide);
#ifdef FLATLAND_BENCH_BOX2D
    addTiming("Plain Polygons: collide, 3 to 8 corners", "Box2D, prepared", peer::casesOf(cases), peer::askCollide);
#endif
    for (const std::size_t count : {100U, 1000U}) {
        const std::string row = "Plain Polygons: collide, " + std::to_string(count) + " corners/flatland";
        benchmark::RegisterBenchmark(row.c_str(), [count](benchmark::State& state) {
            test::Random random(6);
            std::vector<PairCase<Polygon, Polygon>> large;
            for (const float apart : {1.0F, 1.9F, 2.1F, 2.5F}) {
                const Vec2 center = random.direction() * apart;
                large.push_back({test::starPolygon(random, count, {0, 0}, 1, 1),
                                 test::starPolygon(random, count, center, 1, 1),
                                 {}});
            }
            timeCases(state, large, askCollide);
        });
    }
}

const bool pairRowsAdded = [] {
    addPairRows<Circle, Circle>("two Circles");
    addPairRows<AABB, Circle>("AABB and Circle");
    addPairRows<Capsule, Capsule>("two Capsules");
    addTurnedBoxRows();
    addPairRows<ConvexPolygon, Circle>("ConvexPolygon and Circle");
    addPairRows<ConvexPolygon, Capsule>("ConvexPolygon and Capsule");
    addPairRows<ConvexPolygon, ConvexPolygon>("two ConvexPolygons");
    addPlacedRow();
    addPlainPolygonRows();
    return true;
}();

}  // namespace
}  // namespace flatland::bench
