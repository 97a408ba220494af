// Contact features: they last while the same parts touch, whichever path answers.
#include "worked.hpp"

#include <map>
#include <set>

namespace flatland::test {
namespace {

/// The features seen at each place. Every point must keep its own.
class FeatureLog {
public:
    /// Points are told apart by their x in `frame`: left of its origin, at it, or right of it.
    void note(const std::optional<Manifold>& manifold, Transform frame = {}) {
        CHECK(manifold);
        if (!manifold) return;
        for (const ContactPoint& end : std::span(manifold->points).first(static_cast<std::size_t>(manifold->count))) {
            const float x = transformed(end.point, inverse(frame)).x;
            seen_[int{x > 0.1F} - int{x < -0.1F}].insert(end.feature);
        }
    }

    bool isSteady() const {
        std::set<std::uint32_t> all;
        for (const auto& [place, features] : seen_) {
            if (features.size() != 1) return false;
            all.insert(*features.begin());
        }
        return all.size() == seen_.size();
    }

private:
    std::map<int, std::set<std::uint32_t>> seen_;
};

/// It has a corner at (0, -1) and, if `count` is even, at (0, 1).
Polygon wheelOf(int count, float winding) {
    Polygon wheel;
    for (int i = 0; i < count; ++i)
        wheel.points.push_back(
            Vec2::fromAngle(winding * 6.2831853F * static_cast<float>(i) / static_cast<float>(count)).perp() * -1);
    return wheel;
}

/// Shapes with a flat top at y = 1 and a flat bottom at y = -1, from x = -half to half.
std::vector<Shape> flatKinds(float half) {
    const AABB box{{-half, -1}, {half, 1}};
    const std::array<Vec2, 4> p = corners(box);
    const float wide = half + 0.2F, wider = half + 0.3F;
    return {OBB{{0, 0}, {1, half}, 1.5707963F},
            *makeConvex(box),
            *makeConvex(AABB{{-half, -0.75F}, {half, 0.75F}}, 0.25F),
            Capsule{{-half, 0}, {half, 0}, 1},
            Polygon{{p[2], p[1], p[0], p[3]}},
            Polygon{{p[2], p[1], p[1], {0.3F * half, -1}, p[0], p[3], p[2]}},
            Polygon{{p[0],
                     {0.3F * half, -1},
                     p[1],
                     {wide, -0.6F},
                     {wider, 0},
                     {wide, 0.6F},
                     p[2],
                     p[2],
                     {0, 1},
                     p[3],
                     {-wide, 0.6F},
                     {-wider, 0},
                     {-wide, -0.6F},
                     p[0]}}};
}

/// Shapes with a tip at (0, -1).
std::vector<Shape> pointedKinds() {
    return {Circle{{0, 0}, 1},        Capsule{{0, -0.5F}, {0, 2}, 0.5F},
            Segment{{0, -1}, {0, 1}}, wheelOf(4, 1),
            wheelOf(7, -1),           wheelOf(9, 1),
            wheelOf(14, -1)};
}

std::optional<Manifold> onExactPath(const Shape& a, const Shape& b, float margin) {
    const detail::ShapeProxy first(a), second(b);
    const detail::ConvexProxy coreA = detail::convexOf(first), coreB = detail::convexOf(second);
    const detail::Separation apart = detail::separationOf(coreA, coreB);
    return detail::collideExactly(coreA, coreB, apart, apart.gap <= 0, margin);
}

/// Zero, or up to 0.001 either way, with every scale as likely as any other.
float jitter(Random& random) {
    const float digits = random.uniform(-1, 1);
    return random.oneIn(5) ? 0 : std::ldexp(digits, -random.whole(10, 24));
}

TEST_CASE("equal boxes keep their features as they shift past flush") {
    for (const Shape& lower : spellingsOf(AABB{{-1, -2}, {1, 0}})) {
        for (const Shape& upper : spellingsOf(AABB{{-1, 0}, {1, 2}})) {
            INFO(text(lower), ", ", text(upper));
            FeatureLog log;
            for (const float shift : {-0.25F, -0x1p-18F, 0.0F, 0x1p-18F, 0.25F})
                log.note(collide(lower, translated(upper, {shift, -0.125F})));
            CHECK(log.isSteady());
        }
    }
}

TEST_CASE("the end that stays down keeps its feature when the other lifts off") {
    const Shape lower = OBB{{0, 0}, {1, 1}, 0};
    FeatureLog log;
    for (const float tilt : {-0.1F, -0.02F, 0.0F, 0.02F, 0.1F})
        for (const float shift : {-0.2F, 0.0F, 0.2F})
            log.note(collide(lower, Shape(OBB{{shift, 1.99F}, {1, 1}, tilt})));
    CHECK(log.isSteady());
}

TEST_CASE("a crate's corner keeps its feature from one face over to the next") {
    const Shape floor = OBB{{0, -1}, {9, 1}, 0}, crate = AABB{{0, 0}, {2, 1}};
    FeatureLog log;
    for (int step = 1; step < 157; ++step)
        log.note(
            collide(floor, transformed(crate, Transform::fromAngle({0, -0.001F}, static_cast<float>(step) / 100))));
    CHECK(log.isSteady());
}

TEST_CASE("a ball has one feature for each corner of a large Polygon") {
    for (const int count : {5, 10, 40}) {
        for (const float winding : {1.0F, -1.0F}) {
            const Polygon wheel = wheelOf(count, winding);
            std::set<std::uint32_t> features;
            for (const Vec2 corner : wheel.points) {
                for (int step = -20; step <= 20; ++step) {
                    const Vec2 out = transformed(corner, Transform::fromAngle({0, 0}, static_cast<float>(step) / 300));
                    const Shape ball = Circle{corner + out * 0.49F, 0.5F};
                    features.insert(collide(Shape(wheel), ball).value_or(Manifold{}).points[0].feature);
                }
            }
            CHECK(features.size() == wheel.points.size());
        }
    }
}

TEST_CASE("features last while any shape jitters on any other, on either path") {
    Random random(21);
    std::vector<Shape> uppers = flatKinds(1);
    for (const Shape& pointed : pointedKinds()) uppers.push_back(pointed);
    std::vector<Collision> all;
    for (const float half : {1.0F, 1.25F, 4.0F}) {
        for (const Shape& lower : flatKinds(half)) {
            for (const Shape& upper : uppers) {
                const Transform frame{random.point(8), random.oneIn(2) ? Vec2{1, 0} : random.direction()};
                const float margin = random.oneIn(2) ? 0 : 0.02F,
                            height = margin > 0 && random.oneIn(2) ? 2.01F : 1.99F;
                // Where they are unequal, a flat shape is flush at one end.
                const float along = &upper < &uppers[flatKinds(1).size()] ? half - 1 : 0;
                const Transform seen = frame * Transform{{along, 0}};
                INFO(text(lower), ", ", text(upper), ", ", text(frame.position), ", ", text(frame.axis), ", ", margin);
                FeatureLog forward, backward;
                for (int round = 0; round < 24; ++round) {
                    const Vec2 wobble{jitter(random), jitter(random)};
                    const Shape a = transformed(lower, frame);
                    const Shape b = transformed(upper, seen * Transform::fromAngle({wobble.x, height}, wobble.y));
                    forward.note(collide(a, b, margin), seen);
                    forward.note(onExactPath(a, b, margin), seen);
                    collideAll(a, b, all, margin);
                    for (const Collision& each : all) forward.note(each.manifold, seen);
                    backward.note(collide(b, a, margin), seen);
                    backward.note(onExactPath(b, a, margin), seen);
                }
                CHECK(forward.isSteady());
                CHECK(backward.isSteady());
            }
        }
    }
}

TEST_CASE("a side with a collinear point touches along its whole length, however it is turned") {
    const Polygon plank{{{-2, 0}, {0.7F, 0}, {2, 0}, {2, 1}, {-2, 1}}};
    Random random(22);
    for (int round = 0; round < 200; ++round) {
        const Transform place{random.point(20), random.direction()};
        const Shape floor = transformed(AABB{{-5, -2}, {5, 0.1F}}, place), turned = transformed(plank, place);
        const Manifold manifold = collide(floor, turned).value_or(Manifold{});
        CHECK(isAbout(distance(manifold.points[0].point, manifold.points[1].point), 4, 1e-3));
    }
}

}  // namespace
}  // namespace flatland::test
