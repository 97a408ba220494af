// What exactness and convenience cost: shapes that only just touch, calls through Shape, and the plainest test of all.
#include "cases.hpp"

namespace flatland::bench {
namespace {

/// A shape whose lowest part is the lower side of `box`.
template <class S>
S standingIn(const AABB& box) {
    const Vec2 center = (box.min + box.max) / 2, half = halfSize(box);
    if constexpr (std::same_as<S, AABB>) return box;
    else if constexpr (std::same_as<S, OBB>) return {center, half, 0};
    else if constexpr (std::same_as<S, ConvexPolygon>) return *makeConvex(box);
    else if constexpr (std::same_as<S, Circle>) return {center, half.y};
    else return {{center.x, box.min.y + half.x}, {center.x, box.max.y + half.x}, half.x};
}

/// A 16-pixel tile, and any of its eight neighbours.
template <class S>
std::vector<PairCase<S, S>> flushCases() {
    test::Random random(9);
    std::vector<PairCase<S, S>> cases;
    while (cases.size() < caseCount) {
        const Vec2 center = random.gridPoint(100) * 16, step = random.gridPoint(1) * 16;
        if (step == Vec2{0, 0}) continue;
        cases.push_back({standingIn<S>(boxFromCenter(center + step, {8, 8})),
                         standingIn<S>(boxFromCenter(center, {8, 8})),
                         {0, 0}});
    }
    return cases;
}

/// A mover anywhere on top of a tile, that walks along it or is pulled down onto it. Half stand exactly on it. The
/// others are where a cast left them, on a tile that slopes if it can.
template <class A, class B>
std::vector<PairCase<A, B>> restingCases() {
    test::Random random(10);
    std::vector<PairCase<A, B>> cases;
    while (cases.size() < caseCount) {
        const Vec2 top = random.gridPoint(100) * 16, foot = top + Vec2{random.uniform(-7, 7), 0};
        PairCase<A, B> pair{standingIn<A>({foot - Vec2{6, 0}, foot + Vec2{6, 12}}),
                            standingIn<B>({top - Vec2{8, 16}, top + Vec2{8, 0}}),
                            {random.uniform(-3, 3), random.oneIn(2) ? 0 : -1.0F}};
        if (cases.size() % 2 == 0) {
            if constexpr (std::same_as<B, ConvexPolygon>)
                pair.b = *makeConvex({top + Vec2{-8, -16}, top + Vec2{8, -16}, top + Vec2{8, 0}, top + Vec2{-8, -8}});
            const Vec2 fall{0, -random.uniform(20, 30)};
            pair.a = translated(pair.a, {0, random.uniform(1, 5)});
            pair.a = translated(pair.a, fall * shapeCast(Shape(pair.a), fall, Shape(pair.b)).value_or(CastHit{}).t);
        }
        cases.push_back(pair);
    }
    return cases;
}

template <class A, class B>
void addTouchingRows(const std::string& name, const std::vector<PairCase<A, B>>& touching) {
    const auto add = [&](const char* query, auto ask, const std::vector<PairCase<A, B>>& ordinary) {
        const std::string row = std::string("Only just touching: ") + query + ", " + name;
        addBaseline(row, "flatland", touching, ask);
        addBaseline(row, "ordinary", ordinary, ask);
    };
    add("overlaps", askOverlaps, pairCases<A, B>());
    add("collide", askCollide, pairCases<A, B>());
    if (touching[0].motion != Vec2{0, 0}) add("shapeCast", askShapeCast, castCases<A, B>());
}

template <class A, class B, class Ask>
void addShapeRow(const std::string& name, const std::vector<PairCase<A, B>>& cases, Ask ask) {
    const auto boxed = converted(cases, [](const auto& pair) {
        return PairCase<Shape, Shape>{pair.a, pair.b, pair.motion};
    });
    addTiming("Through Shape: " + name, "flatland", boxed, ask);
    addTiming("Through Shape: " + name, "typed", cases, ask);
}

template <class A, class B>
void addShapeRows(const std::string& name) {
    addShapeRow("overlaps, " + name, pairCases<A, B>(), askOverlaps);
    addShapeRow("collide, " + name, pairCases<A, B>(), askCollide);
    addShapeRow("shapeCast, " + name, castCases<A, B>(), askShapeCast);
}

void addPlainBoxRow() {
    using Boxes = PairCase<AABB, AABB>;
    const std::string row = "Four comparisons: overlaps, two AABBs";
    const std::vector<Boxes> cases = pairCases<AABB, AABB>();
    addTiming(row, "flatland", cases, askOverlaps);
    addTiming(row, "joined by &&", cases, [](const Boxes& pair) {
        const auto& [a, b, motion] = pair;
        return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
    });
    addTiming(row, "joined by &", cases, [](const Boxes& pair) {
        const auto& [a, b, motion] = pair;
        return (int{a.min.x <= b.max.x} & int{b.min.x <= a.max.x} & int{a.min.y <= b.max.y} &
                int{b.min.y <= a.max.y}) != 0;
    });
}

/// One circle against 256 bullets, in a loop that only counts the hits.
void addBulletRow() {
    test::Random random(11);
    std::vector<PairCase<std::vector<Circle>, Circle>> cases(8);
    for (auto& each : cases) {
        each.b = {random.point(100), 1};
        while (each.a.size() < 256) each.a.push_back({each.b.center + random.point(2), random.uniform(0.3F, 0.9F)});
    }
    const auto add = [&](const char* who, auto touch) {
        const auto count = [touch](const auto& each) {
            const Circle target = each.b;
            int hits = 0;
            for (const Circle& bullet : each.a) hits += int{touch(bullet, target)};
            return hits;
        };
        addTiming("A loop with no branch: overlaps, 256 Circles", who, cases, count, [](int hits) { return hits; });
    };
    add("flatland", [](const Circle& a, const Circle& b) { return overlaps(a, b); });
    add("squared distance", [](const Circle& a, const Circle& b) {
        return (a.center - b.center).lengthSq() <= (a.radius + b.radius) * (a.radius + b.radius);
    });
}

const bool overheadRowsAdded = [] {
    addTouchingRows("flush AABBs", flushCases<AABB>());
    addTouchingRows("flush OBBs", flushCases<OBB>());
    addTouchingRows("flush ConvexPolygons", flushCases<ConvexPolygon>());
    addTouchingRows("AABB on AABB", restingCases<AABB, AABB>());
    addTouchingRows("Circle on AABB", restingCases<Circle, AABB>());
    addTouchingRows("Capsule on ConvexPolygon", restingCases<Capsule, ConvexPolygon>());
    addTouchingRows("ConvexPolygon on ConvexPolygon", restingCases<ConvexPolygon, ConvexPolygon>());

    addShapeRows<Circle, Circle>("two Circles");
    addShapeRows<AABB, AABB>("two AABBs");
    addShapeRows<Circle, AABB>("Circle and AABB");
    addShapeRows<Capsule, ConvexPolygon>("Capsule and ConvexPolygon");
    addShapeRows<ConvexPolygon, ConvexPolygon>("two ConvexPolygons");

    addPlainBoxRow();
    addBulletRow();
    return true;
}();

}  // namespace
}  // namespace flatland::bench
