// A column of equal boxes stands, under a solver that is too weak to hold it unless impulses carry over by feature.
#include <doctest/doctest.h>

#include <flatland/flatland.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace flatland::test {
namespace {

/// Unit boxes of mass 1, with friction, on one that is fixed. Sequential impulses, warm started, as in Box2D-Lite.
class Column {
public:
    static constexpr int stepsPerSecond = 60;

    Column(const Shape& local, std::size_t count) : local_(local), boxes_(count + 1) {
        for (std::size_t i = 1; i <= count; ++i)
            boxes_[i] = {.position = {i % 2 == 0 ? 1e-5F : -1e-5F, static_cast<float>(i)}, .perMass = 1};
    }

    Vec2 top() const { return boxes_.back().position; }

    void step() {
        for (Box& box : boxes_) box.velocity.y -= box.perMass * gravity * timeStep;
        findContacts();
        for (auto& [key, contact] : contacts_)
            push(contact, contact.normal * contact.press + contact.normal.perp() * contact.rub);
        for (int pass = 0; pass < passes; ++pass)
            for (auto& [key, contact] : contacts_) solve(contact);
        for (Box& box : boxes_) {
            box.position += box.velocity * timeStep;
            box.angle += box.spin * timeStep;
        }
    }

private:
    static constexpr float timeStep = 1.0F / stepsPerSecond, gravity = 10, friction = 0.5F, slop = 0.005F,
                           perInertia = 6;
    static constexpr int passes = 14;

    struct Box {
        Vec2 position{}, velocity{};
        float angle = 0, spin = 0, perMass = 0;

        Vec2 velocityAt(Vec2 point) const { return velocity + (point - position).perp() * spin; }
        float giveAt(Vec2 point, Vec2 along) const {
            const float lever = cross(point - position, along);
            return perMass * (1 + perInertia * lever * lever);
        }
        void push(Vec2 point, Vec2 impulse) {
            velocity += impulse * perMass;
            spin += perMass * perInertia * cross(point - position, impulse);
        }
    };
    struct Contact {
        std::size_t lower;
        Vec2 point, normal;
        float depth, press = 0, rub = 0;
    };
    using Contacts = std::map<std::pair<std::size_t, std::uint32_t>, Contact>;  // by the lower box and the feature

    void findContacts() {
        const auto shapeOf = [&](const Box& box) {
            return transformed(local_, Transform::fromAngle(box.position, box.angle));
        };
        const Contacts before = std::exchange(contacts_, {});
        for (std::size_t i = 0; i + 1 < boxes_.size(); ++i) {
            const Manifold manifold =
                collide(shapeOf(boxes_[i]), shapeOf(boxes_[i + 1]), 4 * slop).value_or(Manifold{});
            for (const ContactPoint& end : std::span(manifold.points).first(static_cast<std::size_t>(manifold.count))) {
                Contact& contact = contacts_[{i, end.feature}] = {i, end.point, manifold.normal, end.depth};
                if (const auto old = before.find({i, end.feature}); old != before.end()) {
                    contact.press = old->second.press;
                    contact.rub = old->second.rub;
                }
            }
        }
    }

    void push(const Contact& contact, Vec2 impulse) {
        boxes_[contact.lower].push(contact.point, -impulse);
        boxes_[contact.lower + 1].push(contact.point, impulse);
    }

    /// Changes `total`, within its limits, so that the boxes part along `along` at `speed`.
    void solveAlong(const Contact& contact, Vec2 along, float speed, float& total, Interval limits) {
        const Box &lower = boxes_[contact.lower], &upper = boxes_[contact.lower + 1];
        const float now = dot(upper.velocityAt(contact.point) - lower.velocityAt(contact.point), along);
        const float wanted = (speed - now) / (lower.giveAt(contact.point, along) + upper.giveAt(contact.point, along));
        const float before = std::exchange(total, std::clamp(total + wanted, limits.min, limits.max));
        push(contact, along * (total - before));
    }

    void solve(Contact& contact) {
        const float toUndo = contact.depth < 0 ? contact.depth : 0.2F * std::max(contact.depth - slop, 0.0F);
        solveAlong(contact, contact.normal, toUndo / timeStep, contact.press, {0, FLT_MAX});
        solveAlong(contact, contact.normal.perp(), 0, contact.rub,
                   {-friction * contact.press, friction * contact.press});
    }

    Shape local_;
    std::vector<Box> boxes_;
    Contacts contacts_;
};

TEST_CASE("a column of 12 equal boxes stands for 20 seconds") {
    const AABB box{{-0.5F, -0.5F}, {0.5F, 0.5F}};
    const std::array<Vec2, 4> p = corners(box);
    for (const Shape& local : std::vector<Shape>{box, *makeConvex(box), Polygon{{p[3], p[2], p[1], p[0]}}}) {
        Column column(local, 12);
        for (int step = 0; step < 20 * Column::stepsPerSecond; ++step) column.step();
        CHECK_LT(std::abs(column.top().x), 0.1F);
        CHECK_LT(std::abs(column.top().y - 12), 0.1F);
    }
}

}  // namespace
}  // namespace flatland::test
